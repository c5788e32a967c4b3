//! MMAX2: a `.mmax` file that names a file of words, and a file of markables for each level.

mod project;
mod words;

use foldhash::{HashMap, HashMapExt};
use roxmltree::Node;

use super::labels;
use super::layer_choice::is_called;
use super::links::Graph;
use super::{ReadContext, xml};
use crate::diagnostic::{listed, quoted};
use crate::model::{Document, Draft, Extent, Meaning, Mention, MentionId, Name, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};
pub(super) use project::hide_companions;
use project::{Paths, companion};
use words::Words;
pub(super) use words::extent;

/// The values that schemes give to an attribute that says nothing.
const UNSET: [&str; 5] = ["", "empty", "none", "unmarked", "not_specified"];

const UNAMBIGUOUS: [&str; 6] = ["not_ambig", "unambiguous", "not_ambiguous", "non_ambiguous", "no", "false"];

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<mmax_project"])
}

fn elements<'a, 'i>(root: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    root.descendants().filter(move |node| node.tag_name().name() == tag)
}

/// One layer of markables.
struct Level<'a> {
    name: &'a str,
    source: &'a Source<'a>,
    markables: Vec<Node<'a, 'a>>,
}

impl Level<'_> {
    /// Whether its markables are mentions even where nothing points to them, unlike sentences or chunks.
    fn holds_mentions(&self) -> bool {
        let tells = |attribute: roxmltree::Attribute| {
            let name = attribute.name();
            matches!(name, "np_form" | "referentiality") || role(name, attribute.value()) != Role::Plain
        };
        self.name.starts_with("coref") || self.markables.iter().any(|node| node.attributes().any(tells))
    }

    /// The words of a markable, unless it is broken and dropped.
    fn extent(&self, markable: Node, words: &Words, log: &mut Log) -> Result<Option<Extent>> {
        let span = markable.attribute("span").unwrap_or_default();
        let extent = words.extent(span);
        if extent.is_none() {
            let message = format!("the span {} is reversed, or names a word that is not there", quoted(span));
            let problem = self.source.problem(Code::Span, xml::written(markable), message);
            log.broken(problem.remedy("correct the span, or restore the file of words"))?;
        }
        Ok(extent)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Set,
    Pointer,
    Plain,
}

/// What an attribute does. Corpora are often passed on without their schemes, so the name and value decide.
fn role(name: &str, value: &str) -> Role {
    match name {
        "id" | "span" | "comment" => Role::Plain,
        "coref_class" | "coref_set" => Role::Set,
        _ if value.starts_with("set_") => Role::Set,
        _ if value.starts_with("markable_") || value.contains(":markable_") => Role::Pointer,
        _ if value == "empty" && name.ends_with("antecedent") => Role::Pointer,
        _ => Role::Plain,
    }
}

fn meaning(name: &str, markable: Node) -> Meaning {
    let name = name.to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_bridging =
        ["type", "anaphor_type"].iter().any(|&key| markable.attribute(key).is_some_and(|kind| kind.contains("bridg")));
    match labels::meaning(&name) {
        _ if has(&["bridg", "related"]) => Meaning::Bridging,
        _ if name.ends_with("_2") => Meaning::Alternative,
        _ if has(&["split", "multiple"]) => Meaning::Member,
        _ if is_bridging => Meaning::Bridging,
        _ if has(&["antecedent", "pointer"]) => Meaning::Identity,
        meaning => meaning,
    }
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let paths = Paths::read(reading)?;
    let load = |path| companion(reading, path).and_then(|file| Ok((file.bytes()?, file.name)));
    let all_paths = [&paths.words].into_iter().chain(paths.levels.iter().map(|(_, path)| path));
    let files = all_paths.map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    let sources = files.iter().map(|(bytes, name)| Source::decode(name.clone(), bytes, reading.options.encoding.0));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let trees = sources.iter().map(xml::parse).collect::<Result<Vec<_>>>()?;
    let levels = paths.levels.iter().zip(sources.iter().zip(&trees).skip(1));
    let levels: Vec<_> = levels
        .map(|((name, _), (source, tree))| Level {
            name,
            source,
            markables: elements(tree.root(), "markable").collect(),
        })
        .collect();

    let words = Words::read(&sources[0], trees[0].root())?;
    let text = text(&sources[0], &words, &levels);
    let mut markables = Markables::new(reading, &levels, &words, log)?;
    let chosen = reading.options.layer.as_deref();
    let is_read = |level: &Level| chosen.map_or_else(|| level.holds_mentions(), |name| is_called(level.name, name));
    if let Some(name) = chosen.filter(|_| !levels.iter().any(is_read)) {
        let names = listed(levels.iter().map(|level| quoted(level.name)));
        let problem = Diagnostic::new(Code::MissingLayer, format!("no level is called {}, only {names}", quoted(name)));
        return Err(problem.at(reading.source.place(0)).remedy("correct --layer").into());
    }
    for (index, level) in levels.iter().enumerate().filter(|(_, level)| is_read(level)) {
        for &markable in &level.markables {
            markables.connect(index, markable, log)?;
        }
    }
    let draft = Draft { place: reading.source.place(0), ..Draft::new(Name::default(), text) };
    Ok(vec![markables.graph.finish(draft, log)?])
}

fn text(source: &Source, words: &Words, levels: &[Level]) -> Text {
    let mut ends_sentence = vec![false; words.forms.len()];
    let sentences = levels.iter().filter(|level| level.name.starts_with("sentence")).flat_map(|level| &level.markables);
    for sentence in sentences.filter_map(|sentence| words.extent(sentence.attribute("span")?)) {
        ends_sentence[sentence.span().end as usize - 1] = true;
    }
    let mut text = Text::new(TextKind::Words);
    text.reserve(words.forms.len());
    for (form, ends_sentence) in words.forms.iter().zip(ends_sentence) {
        text.push_from(source.text(), form);
        if ends_sentence {
            text.end_sentence();
        }
    }
    text
}

/// The markables of all levels, which become mentions as they are needed.
struct Markables<'a> {
    graph: Graph<'a>,
    levels: &'a [Level<'a>],
    words: &'a Words<'a>,
    /// By level and id, with the mention once it is made.
    by_id: HashMap<(usize, &'a str), (Node<'a, 'a>, Option<MentionId>)>,
    /// The first member of each set that is not known to mean identity, by level, attribute and name.
    other_sets: HashMap<(usize, &'a str, &'a str), MentionId>,
}

impl<'a> Markables<'a> {
    fn new(reading: &'a ReadContext, levels: &'a [Level], words: &'a Words, log: &mut Log) -> Result<Self> {
        let mut by_id = HashMap::with_capacity(levels.iter().map(|level| level.markables.len()).sum());
        for (index, level) in levels.iter().enumerate() {
            for &node in &level.markables {
                if node.attribute("id").is_none_or(|id| by_id.insert((index, id.trim()), (node, None)).is_some()) {
                    let problem =
                        level.source.problem(Code::Syntax, xml::written(node), "a markable has no id of its own");
                    log.broken(problem.remedy("give each markable of a level one"))?;
                }
            }
        }
        Ok(Self { graph: Graph::new(reading), levels, words, by_id, other_sets: HashMap::default() })
    }

    fn mention(&mut self, level: usize, id: &'a str, log: &mut Log) -> Result<Option<MentionId>> {
        let Some((node, made)) = self.by_id.get_mut(&(level, id.trim())) else { return Ok(None) };
        if made.is_none() {
            let Some(extent) = self.levels[level].extent(*node, self.words, log)? else {
                self.by_id.remove(&(level, id.trim()));
                return Ok(None);
            };
            *made = Some(self.graph.add(describe(Mention::new(extent, 0), *node, self.words)));
        }
        Ok(*made)
    }

    /// Adds a markable with its sets and pointers. Where it has several, the first is the preferred reading.
    fn connect(&mut self, level: usize, markable: Node<'a, 'a>, log: &mut Log) -> Result<()> {
        let Some(mention) = self.mention(level, markable.attribute("id").unwrap_or_default(), log)? else {
            return Ok(());
        };
        let mut has_set = false;
        for attribute in markable.attributes() {
            let (name, value) = (attribute.name(), attribute.value().trim());
            let role = role(name, value);
            if role == Role::Plain {
                continue;
            }
            let values = value.split([';', ',', ' ']).filter(|value| !UNSET.contains(value));
            for (index, value) in values.enumerate() {
                if role == Role::Pointer {
                    let Some(target) = self.target(level, markable, value, log)? else { continue };
                    match meaning(name, markable) {
                        Meaning::Member => self.graph.link(mention, target, name, Meaning::Member, 0),
                        Meaning::Identity if index > 0 => {
                            self.graph.link(mention, target, "alternative", Meaning::Alternative, 0);
                        }
                        meaning => self.graph.link(mention, target, name, meaning, 0),
                    }
                } else if name.starts_with("coref") || name == "member" {
                    // Each level numbers its own sets.
                    let set = [self.levels[level].name, ":", value].concat();
                    if has_set {
                        self.graph.maybe_in(mention, &set)
                    } else {
                        self.graph.put_in(mention, &set)
                    }
                    has_set = true;
                } else if let Some(&first) = self.other_sets.get(&(level, name, value)) {
                    // `coreference_set` only says that it is a set.
                    let meaning = match labels::meaning(name) {
                        Meaning::Doubtful => Meaning::Identity,
                        meaning => meaning,
                    };
                    self.graph.link(mention, first, name, meaning, 0);
                } else {
                    self.other_sets.insert((level, name, value), mention);
                }
            }
        }
        Ok(())
    }

    /// What a pointer such as `markable_3` or `groups:markable_3` points to.
    fn target(&mut self, own: usize, markable: Node, pointer: &'a str, log: &mut Log) -> Result<Option<MentionId>> {
        let (level, id) = match pointer.split_once(':') {
            Some((name, id)) => (self.levels.iter().position(|level| level.name.eq_ignore_ascii_case(name)), id),
            None => (Some(own), pointer),
        };
        let target = level.map_or(Ok(None), |level| self.mention(level, id, log))?;
        if target.is_none() {
            let message = format!("a pointer names {}, which is no markable; it is dropped", quoted(pointer));
            let problem = self.levels[own].source.problem(Code::DanglingLink, xml::written(markable), message);
            log.warn(problem.remedy("remove or correct the pointer"));
        }
        Ok(target)
    }
}

/// Gives a mention its markable's attributes.
fn describe(mut mention: Mention, markable: Node, words: &Words) -> Mention {
    for attribute in markable.attributes() {
        match (attribute.name(), attribute.value().trim()) {
            ("id" | "span" | "mmax_level", _) => {}
            (name, value) if UNSET.contains(&value) || role(name, value) != Role::Plain => {}
            ("min_ids", span) => mention.detail_mut().minimal = words.extent(span),
            ("reference" | "referentiality", "non_referring" | "non-referring" | "expletive") => {
                mention.detail_mut().non_referring = true;
            }
            // ParCorFull's name for it.
            ("type", "pleonastic") if markable.attribute("coref_class").is_none_or(|set| UNSET.contains(&set)) => {
                mention.detail_mut().non_referring = true;
            }
            (name, value) if name.eq_ignore_ascii_case("ambiguity") => {
                if !UNAMBIGUOUS.iter().any(|plain| plain.eq_ignore_ascii_case(value)) {
                    mention.detail_mut().attributes.push(("ambiguity".into(), value.into()));
                }
            }
            (name, value) => mention.detail_mut().attributes.push((name.into(), value.into())),
        }
    }
    mention
}
