//! CorefUD's entities: brackets with fields, in parts if a mention has gaps, and links between them.

use super::notation::{ENTITY_FIELDS, UNKNOWN_HEAD, decoded};
use crate::diagnostic::{counted, quoted};
use crate::format::ReadContext;
use crate::format::brackets::{self, Bracket, Ends, Labels, Open};
use crate::model::{Draft, EntityId, Extent, Link, LinkKind, LinkTarget, Mention, NodeId, Span};
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// The names of an opening bracket's fields, from `# global.Entity`.
pub(super) struct Fields<'a> {
    pub names: Vec<&'a str>,
    id: usize,
}

impl<'a> Fields<'a> {
    pub fn parse(source: &Source, declaration: &'a str) -> Result<Self> {
        let names: Vec<&str> = declaration.trim_start_matches('=').trim().split('-').collect();
        let missing = || {
            source.problem(Code::Syntax, declaration, "no field is `eid` or `GRP`").remedy("name the entity's id so")
        };
        let id = names.iter().position(|&name| matches!(name, "eid" | "GRP")).ok_or_else(missing)?;
        Ok(Self { names, id })
    }

    /// The id in a bracket. A closer may have only that.
    fn label<'t>(&self, text: &'t str) -> &'t str {
        values(text).nth(self.id).unwrap_or(text)
    }

    /// The items of an opener's field `other`.
    fn others<'t>(&self, opener: &'t str) -> impl Iterator<Item = &'t str> {
        let place = self.names.iter().position(|&name| name == "other");
        place.and_then(|place| values(opener).nth(place)).into_iter().flat_map(|value| value.split(','))
    }

    /// Whether an opener's head stands in for one that is not known. A tool that moves it may leave the mark.
    fn has_unknown_head(&self, opener: &str, head: &str) -> bool {
        head == "1" && opener.contains(UNKNOWN_HEAD) && self.others(opener).any(|item| item == UNKNOWN_HEAD)
    }

    /// Whether all mentions of an entity must agree on the field `name`.
    fn is_of_entity(&self, name: &str) -> bool {
        ENTITY_FIELDS.contains(&name) && self.names.contains(&name)
    }

    /// Whether `other` holds the mention's value for a field that holds its entity's.
    fn is_overridden(&self, opener: &str, name: &str) -> bool {
        self.is_of_entity(name) && self.others(opener).any(|item| name_and_value(item).0 == name)
    }

    fn add_others(&self, others: &str, mention: &mut Mention) {
        for item in others.split(',').filter(|&item| item != UNKNOWN_HEAD) {
            let (name, value) = name_and_value(item);
            let lacks_value_of_entity = value.is_empty() && self.is_of_entity(name);
            if !lacks_value_of_entity {
                mention.detail_mut().attributes.push((decoded(name).into(), decoded(value).into()));
            }
        }
    }
}

/// Splits at hyphens. As a list, the pattern avoids `memchr`, which fields are too short for.
fn values(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-'])
}

fn name_and_value(item: &str) -> (&str, &str) {
    item.split_once(':').unwrap_or((item, ""))
}

/// A mention of which a part is open, or still to come.
struct Begun<'a> {
    entity: EntityId,
    /// The fields of its latest part.
    opener: Bracket<'a>,
    closed: Vec<Span>,
    parts: usize,
}

/// Reads the entities of one document into its draft.
pub(super) struct Entities<'a, 'd> {
    reading: &'a ReadContext<'a>,
    fields: Option<Fields<'a>>,
    draft: &'d mut Draft,
    labels: Labels<'a>,
    open: Open<'a, (NodeId, Begun<'a>)>,
    unfinished: Vec<Begun<'a>>,
    /// `Bridge` and `SplitAnte` items: whether it is a bridge, its node, and its text.
    links: Vec<(bool, NodeId, &'a str)>,
    headless: usize,
}

impl<'a, 'd> Entities<'a, 'd> {
    pub fn new(reading: &'a ReadContext<'a>, fields: Option<Fields<'a>>, cells: usize, draft: &'d mut Draft) -> Self {
        draft.shares_labels = fields.as_ref().is_some_and(|fields| fields.names[fields.id] == "eid");
        draft.mentions.as_mut_vec().reserve(cells);
        let (labels, open) = (Labels::for_mentions(cells), Open::new(reading.source));
        Self { reading, fields, draft, labels, open, unfinished: Vec::new(), links: Vec::new(), headless: 0 }
    }

    pub fn read_cell(&mut self, node: NodeId, cell: &'a str, log: &mut Log) -> Result<()> {
        for item in cell.split(['|']) {
            if let Some(value) = item.strip_prefix("Entity=") {
                brackets::split(value, false).try_for_each(|bracket| self.read_bracket(node, bracket, log))?;
            } else if let Some((name @ ("Bridge" | "SplitAnte" | "Split"), links)) =
                item.get(..10).and(item.split_once('='))
            {
                self.links.extend(links.split(',').map(|link| (name == "Bridge", node, link)));
            }
        }
        Ok(())
    }

    fn read_bracket(&mut self, node: NodeId, bracket: Result<Bracket<'a>, &'a str>, log: &mut Log) -> Result<()> {
        let source = self.reading.source;
        let (bracket, fields) = match (bracket, &self.fields) {
            (Ok(bracket), Some(fields)) => (bracket, fields),
            (Ok(bracket), None) => {
                let problem = source.problem(Code::Syntax, bracket.written, "the fields of `Entity` are not declared");
                return Err(problem
                    .remedy("add a line such as `# global.Entity = eid-etype-head-other` at the top")
                    .into());
            }
            (Err(text), _) => {
                let problem =
                    source.problem(Code::Syntax, text, format!("{} is not an entity's bracket", quoted(text)));
                return log.broken(problem.remedy("write `(e7-person-1`, `e7)` or `(e7-person-1)`"));
            }
        };
        let keyed = Bracket { label: fields.label(bracket.label), ..bracket };
        let ended = match bracket.ends {
            Ends::Closes => self.open.close(&keyed, log)?,
            Ends::Both => self.begin(keyed.label, bracket, log)?.map(|begun| (node, begun)),
            Ends::Opens => {
                return self
                    .begin(keyed.label, bracket, log)?
                    .map_or(Ok(()), |begun| self.open.open(&keyed, (node, begun), log));
            }
        };
        let Some((start, mut begun)) = ended else { return Ok(()) };
        let span = Span::new(start, node + 1);
        if begun.parts == 1 {
            return self.add(span.into(), &begun, log);
        }
        begun.closed.push(span);
        if begun.closed.len() == begun.parts {
            return Extent::from_parts(begun.closed.drain(..)).map_or(Ok(()), |extent| self.add(extent, &begun, log));
        }
        self.unfinished.push(begun);
        if self.unfinished.len() > limits::NESTING { self.lacks_parts(log) } else { Ok(()) }
    }

    /// Begins a mention, or a later part of the oldest one that waits for it: `e7[2/3]`.
    fn begin(&mut self, label: &'a str, opener: Bracket<'a>, log: &mut Log) -> Result<Option<Begun<'a>>> {
        let numbered = label.strip_suffix(']').and_then(|label| {
            let (id, numbers) = label.rsplit_once('[')?;
            let (part, parts) = numbers.split_once('/')?;
            Some((id, part.parse::<usize>().ok()?, parts.parse::<usize>().ok()?))
        });
        let (id, part, parts) = numbered.unwrap_or((label, 1, 1));
        let entity = self.labels.entity(id, self.draft);
        if part == 1 {
            return Ok(Some(Begun { entity, opener, closed: Vec::new(), parts }));
        }
        let waits = |begun: &Begun| (begun.entity, begun.closed.len() + 1, begun.parts) == (entity, part, parts);
        let Some(oldest) = self.unfinished.iter().position(waits) else {
            let problem = self.reading.source.problem(
                Code::Bracket,
                opener.written,
                format!("{} follows no earlier part", quoted(label)),
            );
            return log.broken(problem.remedy("number a mention's parts from 1, in order")).map(|()| None);
        };
        Ok(Some(Begun { opener, ..self.unfinished.remove(oldest) }))
    }

    fn lacks_parts(&mut self, log: &mut Log) -> Result<()> {
        let Begun { opener, closed, parts, .. } = self.unfinished.remove(0);
        let message = format!("this mention has {} of {parts}", counted(closed.len(), "part"));
        log.broken(self.reading.source.problem(Code::Bracket, opener.written, message).remedy("mark the others"))
    }

    fn add(&mut self, extent: Extent, begun: &Begun, log: &mut Log) -> Result<()> {
        let (options, size) = (self.reading.options, extent.size() as usize);
        let mut mention =
            Mention::new(extent.clone(), begun.entity).on_line(self.draft.lines[extent.span().start as usize]);
        let nth = |number: &str| extent.nodes().nth(number.parse::<usize>().ok()?.checked_sub(1)?);
        let fields = self.fields.as_ref().expect("a bracket is only read once its fields are declared");
        let opener = begun.opener.label;
        for (&name, value) in fields.names.iter().zip(values(opener)).filter(|(_, value)| !value.is_empty()) {
            match name {
                "eid" | "GRP" => {}
                // The official scorer does not check the head of a single word.
                "head" if size == 1 => mention.head = Some(extent.span().start),
                "head" if fields.has_unknown_head(opener, value) => {}
                "head" if nth(value).is_none() => {
                    let message =
                        format!("the head {} is not one of the mention's {}", quoted(value), counted(size, "node"));
                    return log.broken(
                        self.reading.source.problem(Code::Span, value, message).remedy("count its nodes from 1"),
                    );
                }
                "head" => mention.head = nth(value),
                "minspan" => {
                    mention.detail_mut().minimal = Extent::from_parts(value.split(',').filter_map(nth).map(Span::at))
                }
                _ if !options.extras.tags => {}
                "other" => fields.add_others(value, &mut mention),
                _ if fields.is_overridden(opener, name) => {}
                _ => mention.detail_mut().attributes.push((name.into(), decoded(value).into())),
            }
        }
        if options.first_word_heads && mention.head.is_none() {
            mention.head = Some(extent.span().start);
            self.headless += usize::from(size > 1);
        }
        self.draft.mentions.push(mention);
        Ok(())
    }

    /// Gives the number of mentions whose head was taken to be their first word.
    pub fn finish(mut self, log: &mut Log) -> Result<usize> {
        self.add_links(log);
        while !self.unfinished.is_empty() {
            self.lacks_parts(log)?;
        }
        self.open.finish(log).map(|()| self.headless)
    }

    /// `Bridge=anchor<anaphor:relation` stands where the anaphor begins. `SplitAnte=member<plural` may stand anywhere.
    fn add_links(&mut self, log: &mut Log) {
        let mentions = (0..).zip(&self.draft.mentions).filter(|_| !self.links.is_empty());
        let mut starts: Vec<_> =
            mentions.map(|(id, mention)| (mention.entity, mention.extent.span().start, id)).collect();
        starts.sort_unstable();
        for &(is_bridge, node, text) in &self.links {
            let (pair, label) = text.split_once(':').unwrap_or((text, ""));
            let ends = pair.split_once('<').and_then(|(from, to)| self.labels.known(from).zip(self.labels.known(to)));
            let anaphor = |entity| {
                let latest =
                    starts.partition_point(|&(other, start, _)| (other, start) <= (entity, node)).checked_sub(1)?;
                (starts[latest].0 == entity).then_some(starts[latest].2)
            };
            match ends.and_then(|(from, to)| Some((from, to, anaphor(to)?))) {
                Some((from, _, source)) if is_bridge => {
                    self.draft.links.push(Link {
                        kind: LinkKind::Bridging,
                        label: decoded(label).into(),
                        source,
                        target: LinkTarget::Entity(from),
                    });
                }
                Some((from, to, _)) => self.draft.entities[to as usize].members.push(from),
                None => {
                    let message = format!(
                        "the link {} names an entity that this document does not have; it is dropped",
                        quoted(text)
                    );
                    log.warn(
                        self.reading.source.problem(Code::DanglingLink, text, message).remedy("correct or remove it"),
                    );
                }
            }
        }
    }
}

/// Gives the entities the labels that they had before they were made valid ids, and unique by `prefix`.
pub(super) fn restore_labels(draft: &mut Draft, prefix: &str) {
    for label in draft.entities.iter_mut().filter_map(|entity| entity.label.as_mut()) {
        let restored = decoded(label.strip_prefix(prefix).unwrap_or(label));
        if restored.len() < label.len() {
            *label = restored.into();
        }
    }
}
