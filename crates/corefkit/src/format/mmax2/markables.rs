//! From markables, with their sets and pointers, to mentions and links.
//!
//! A markable becomes a mention when it is first needed: because its level is read, or because a pointer leads to it.
//! So a chunk is a mention only if it is someone's antecedent.

use foldhash::{HashMap, HashMapExt};
use roxmltree::Node;

use super::attributes::{self, Connection};
use super::level::{LevelId, Levels};
use super::words::Words;
use crate::diagnostic::quoted;
use crate::format::links::{self, Graph};
use crate::format::{ReadContext, xml};
use crate::model::MentionId;
use crate::{Code, Log, Result};

/// Links are reported without a line, since a document is spread over several files.
const NO_LINE: u32 = 0;

/// Each level numbers its own markables.
#[derive(PartialEq, Eq, Hash)]
struct MarkableKey<'a> {
    level: LevelId,
    id: &'a str,
}

struct Markable<'a> {
    element: Node<'a, 'a>,
    /// Its mention, once that is made.
    mention: Option<MentionId>,
}

#[derive(PartialEq, Eq, Hash)]
struct SetKey<'a> {
    level: LevelId,
    attribute: &'a str,
    set: &'a str,
}

/// The markable whose sets and pointers are being read.
#[derive(Clone, Copy)]
struct Anaphor<'a> {
    level: LevelId,
    element: Node<'a, 'a>,
    mention: MentionId,
}

/// The markables of all levels.
pub(super) struct Markables<'a> {
    pub graph: Graph<'a>,
    levels: &'a Levels<'a>,
    words: &'a Words<'a>,
    by_id: HashMap<MarkableKey<'a>, Markable<'a>>,
    /// The first member of each set that is not known to be an entity.
    other_sets: HashMap<SetKey<'a>, MentionId>,
}

impl<'a> Markables<'a> {
    pub fn new(context: &'a ReadContext, levels: &'a Levels, words: &'a Words, log: &mut Log) -> Result<Self> {
        let by_id = HashMap::with_capacity(levels.iter().map(|level| level.markables.len()).sum());
        let mut markables = Self { graph: Graph::new(context), levels, words, by_id, other_sets: HashMap::default() };
        for level in levels.ids() {
            for &element in &levels[level].markables {
                markables.register(level, element, log)?;
            }
        }
        Ok(markables)
    }

    fn register(&mut self, level: LevelId, element: Node<'a, 'a>, log: &mut Log) -> Result<()> {
        if let Some(id) = element.attribute("id") {
            let namesake = self.by_id.insert(MarkableKey { level, id: id.trim() }, Markable { element, mention: None });
            if namesake.is_none() {
                return Ok(());
            }
        }
        let source = self.levels[level].source;
        let problem = source.problem(Code::Syntax, xml::written(element), "a markable has no id of its own");
        log.broken(problem.remedy("give each markable of a level one"))
    }

    /// Makes each markable of a level a mention, with its sets and pointers.
    pub fn add_level(&mut self, level: LevelId, log: &mut Log) -> Result<()> {
        for &element in &self.levels[level].markables {
            // Under the option `repair`, a markable may lack its id.
            let id = element.attribute("id").unwrap_or("");
            if let Some(mention) = self.mention(level, id, log)? {
                self.connect(Anaphor { level, element, mention }, log)?;
            }
        }
        Ok(())
    }

    /// The mention of a markable, unless there is no such markable or it is broken.
    fn mention(&mut self, level: LevelId, id: &'a str, log: &mut Log) -> Result<Option<MentionId>> {
        let key = MarkableKey { level, id: id.trim() };
        let Some(markable) = self.by_id.get_mut(&key) else { return Ok(None) };
        if markable.mention.is_none() {
            let Some(extent) = self.levels[level].extent(markable.element, self.words, log)? else {
                // It is reported only once.
                self.by_id.remove(&key);
                return Ok(None);
            };
            let mut mention = links::markable(extent);
            attributes::describe(&mut mention, markable.element, self.words);
            markable.mention = Some(self.graph.add(mention));
        }
        Ok(markable.mention)
    }

    /// Reads the sets and pointers of a markable. Of several entities, the first is the preferred reading.
    fn connect(&mut self, anaphor: Anaphor<'a>, log: &mut Log) -> Result<()> {
        let mut has_entity = false;
        for attribute in anaphor.element.attributes() {
            let name = attribute.name();
            let value = attribute.value().trim();
            match Connection::detect(name, value) {
                Some(Connection::Pointer) => self.follow_pointers(anaphor, name, value, log)?,
                Some(Connection::Set) if attributes::holds_entities(name) => {
                    for set in attributes::listed_ids(value) {
                        self.graph.note_set_label(name);
                        // Each level numbers its own sets.
                        let entity = [self.levels[anaphor.level].name, ":", set].concat();
                        if has_entity {
                            self.graph.maybe_in(anaphor.mention, &entity);
                        } else {
                            self.graph.put_in(anaphor.mention, &entity);
                        }
                        has_entity = true;
                    }
                }
                Some(Connection::Set) => self.join_other_sets(anaphor, name, value),
                None => {}
            }
        }
        Ok(())
    }

    /// Links a markable to the first member of each set in `value`. The option `links` can choose what that means.
    fn join_other_sets(&mut self, anaphor: Anaphor, attribute: &'a str, value: &'a str) {
        for set in attributes::listed_ids(value) {
            let key = SetKey { level: anaphor.level, attribute, set };
            if let Some(&first) = self.other_sets.get(&key) {
                self.graph.link(anaphor.mention, first, attribute, attributes::set_meaning(attribute), NO_LINE);
            } else {
                self.other_sets.insert(key, anaphor.mention);
            }
        }
    }

    /// Links a markable to each markable in `value`.
    fn follow_pointers(&mut self, anaphor: Anaphor, attribute: &str, value: &'a str, log: &mut Log) -> Result<()> {
        for (position, pointer) in attributes::listed_ids(value).enumerate() {
            let Some(target) = self.target(anaphor, pointer, log)? else { continue };
            let meaning = attributes::pointer_meaning(attribute, anaphor.element);
            self.graph.link_listed(anaphor.mention, target, position, attribute, meaning, NO_LINE);
        }
        Ok(())
    }

    /// What a pointer leads to: `markable_3` in the anaphor's level, or `groups:markable_3` in another.
    fn target(&mut self, anaphor: Anaphor, pointer: &'a str, log: &mut Log) -> Result<Option<MentionId>> {
        let target = match pointer.split_once(':') {
            None => self.mention(anaphor.level, pointer, log)?,
            Some((level_name, id)) => match self.level_called(level_name) {
                Some(level) => self.mention(level, id, log)?,
                None => None,
            },
        };
        if target.is_none() {
            let source = self.levels[anaphor.level].source;
            let message = format!("a pointer names {}, which is no markable; it is dropped", quoted(pointer));
            let problem = source.problem(Code::DanglingLink, xml::written(anaphor.element), message);
            log.warn(problem.remedy("remove or correct the pointer"));
        }
        Ok(target)
    }

    fn level_called(&self, name: &str) -> Option<LevelId> {
        self.levels.ids().find(|&level| self.levels[level].name.eq_ignore_ascii_case(name))
    }
}
