//! CorefUD's `Entity`: brackets with [fields](super::fields), in numbered parts if a mention has gaps.
//!
//! ```text
//! a     (e7[1/2]-object-2
//! map   e7[1/2])
//! came  _
//! of    (e7[2/2]-object-2
//! Rome  e7[2/2])
//! ```
//!
//! While a part is open, its mention is kept with the open brackets. Between its parts it *waits*, until the next part
//! of that entity opens. It is added to the draft when its last part closes.

use super::fields::{Fields, InvalidHead};
use super::links::PendingLinks;
use super::notation::decoded;
use crate::diagnostic::{counted, quoted};
use crate::format::ReadContext;
use crate::format::brackets::{self, Between, Bracket, Ends, EntityLabels, OpenBrackets};
use crate::model::{Draft, EntityId, Extent, Mention, NodeId, Span};
use crate::{Code, Id, Log, Result, limits};

/// How the item of MISC begins that has the brackets.
pub(super) const ENTITY_ITEM: &str = "Entity=";

/// The id in a bracket, taken apart: `e7[2/3]` is part 2 of 3 of a mention of `e7`.
struct PartId<'a> {
    entity_label: &'a str,
    number: usize,
    part_count: usize,
}

impl<'a> PartId<'a> {
    /// An id without numbers is part 1 of 1.
    #[inline]
    fn parse(id: &'a str) -> Self {
        Self::parse_numbered(id).unwrap_or(Self { entity_label: id, number: 1, part_count: 1 })
    }

    #[inline]
    fn parse_numbered(id: &'a str) -> Option<Self> {
        let (entity_label, numbers) = id.strip_suffix(']')?.rsplit_once('[')?;
        let (number, part_count) = numbers.split_once('/')?;
        Some(Self { entity_label, number: number.parse().ok()?, part_count: part_count.parse().ok()? })
    }
}

/// A mention of which a part is open, or still to come.
struct UnfinishedMention<'a> {
    entity: EntityId,
    /// The opener of its latest part. The mention takes its fields from the last.
    opener: Bracket<'a>,
    closed_parts: Vec<Span>,
    part_count: usize,
}

impl UnfinishedMention<'_> {
    fn waits_for(&self, entity: EntityId, part: &PartId) -> bool {
        self.entity == entity && self.closed_parts.len() + 1 == part.number && self.part_count == part.part_count
    }
}

/// Reads the entities of one document into its draft.
pub(super) struct EntityReader<'a, 'd> {
    context: &'a ReadContext<'a>,
    /// None if the file declares none, which is fine as long as it has no brackets.
    fields: Option<&'a Fields<'a>>,
    draft: &'d mut Draft,
    labels: EntityLabels<'a>,
    open: OpenBrackets<'a, UnfinishedMention<'a>>,
    /// The mentions that are between two parts, oldest first.
    waiting: Vec<UnfinishedMention<'a>>,
    links: PendingLinks<'a>,
    first_word_heads: usize,
}

impl<'a, 'd> EntityReader<'a, 'd> {
    /// With room for the mentions of `cell_count` cells.
    pub fn new(
        context: &'a ReadContext<'a>,
        fields: Option<&'a Fields<'a>>,
        cell_count: usize,
        draft: &'d mut Draft,
    ) -> Self {
        draft.shares_labels = fields.is_some_and(Fields::has_global_ids);
        draft.mentions.as_mut_vec().reserve(cell_count);
        Self {
            context,
            fields,
            draft,
            labels: EntityLabels::for_mentions(cell_count),
            open: OpenBrackets::new(context.source),
            waiting: Vec::new(),
            links: PendingLinks::default(),
            first_word_heads: 0,
        }
    }

    /// Reads the column MISC of `node`.
    pub fn read_cell(&mut self, node: NodeId, misc: &'a str, log: &mut Log) -> Result<()> {
        // As a list, the pattern avoids `memchr`, which items are too short for.
        for item in misc.split(['|']) {
            let Some(value) = item.strip_prefix(ENTITY_ITEM) else {
                self.links.read_item(node, item);
                continue;
            };
            for bracket in brackets::split(value, Between::Nothing) {
                match bracket {
                    Ok(bracket) => self.read_bracket(node, bracket, log)?,
                    Err(text) => {
                        let message = format!("{} is not an entity's bracket", quoted(text));
                        let problem = self.context.source.problem(Code::Syntax, text, message);
                        log.broken(problem.remedy("write `(e7-person-1`, `e7)` or `(e7-person-1)`"))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn read_bracket(&mut self, node: NodeId, bracket: Bracket<'a>, log: &mut Log) -> Result<()> {
        let Some(fields) = self.fields else {
            let message = "the fields of `Entity` are not declared";
            let remedy = "add a line such as `# global.Entity = eid-etype-head-other` at the top";
            return Err(self.context.source.problem(Code::Syntax, bracket.written, message).remedy(remedy).into());
        };
        // Openers and closers are paired by their ids, whatever their other fields.
        let id = fields.id_in(bracket.label);
        let id_bracket = Bracket { label: id, ..bracket };
        let ended = match bracket.ends {
            Ends::Both => self.begin_part(id, bracket, log)?.map(|mention| (Span::of_node(node), mention)),
            Ends::Opens => {
                if let Some(mention) = self.begin_part(id, bracket, log)? {
                    self.open.open(&id_bracket, node, mention, log)?;
                }
                None
            }
            Ends::Closes => self.open.close(&id_bracket, node, log)?,
        };
        if let Some((span, mention)) = ended {
            self.end_part(span, mention, log)?;
        }
        Ok(())
    }

    /// The mention that `opener` begins a part of: a new one, or the oldest that waits for this part.
    ///
    /// Nothing if none waits, and repairing dropped the opener.
    fn begin_part(&mut self, id: &'a str, opener: Bracket<'a>, log: &mut Log) -> Result<Option<UnfinishedMention<'a>>> {
        let part = PartId::parse(id);
        let entity = self.labels.get_or_add(part.entity_label, self.draft);
        if part.number == 1 {
            let part_count = part.part_count;
            return Ok(Some(UnfinishedMention { entity, opener, closed_parts: Vec::new(), part_count }));
        }
        let Some(oldest) = self.waiting.iter().position(|mention| mention.waits_for(entity, &part)) else {
            let message = format!("{} follows no earlier part", quoted(id));
            let problem = self.context.source.problem(Code::Bracket, opener.written, message);
            log.broken(problem.remedy("number a mention's parts from 1, in order"))?;
            return Ok(None);
        };
        Ok(Some(UnfinishedMention { opener, ..self.waiting.remove(oldest) }))
    }

    #[inline]
    fn end_part(&mut self, span: Span, mut mention: UnfinishedMention<'a>, log: &mut Log) -> Result<()> {
        // Nearly all mentions have one part, and need no list.
        if mention.part_count == 1 {
            return self.add_mention(Mention::new(span, mention.entity), mention.opener.label, log);
        }
        mention.closed_parts.push(span);
        if mention.closed_parts.len() == mention.part_count {
            let extent = Extent::from_parts(mention.closed_parts).expect("each part has a node");
            return self.add_mention(Mention::new(extent, mention.entity), mention.opener.label, log);
        }
        self.waiting.push(mention);
        if self.waiting.len() > limits::NESTING {
            self.drop_oldest_waiting(log)?;
        }
        Ok(())
    }

    fn drop_oldest_waiting(&mut self, log: &mut Log) -> Result<()> {
        let UnfinishedMention { opener, closed_parts, part_count, .. } = self.waiting.remove(0);
        let message = format!("this mention has {} of {part_count}", counted(closed_parts.len(), "part"));
        log.broken(self.context.source.problem(Code::Bracket, opener.written, message).remedy("mark the others"))
    }

    /// Adds `mention` to the draft, with what the text of its `opener` says of it.
    fn add_mention(&mut self, mut mention: Mention, opener: &str, log: &mut Log) -> Result<()> {
        let options = self.context.options;
        let fields = self.fields.expect("a bracket is only read once its fields are declared");
        if let Err(InvalidHead { written }) = fields.apply(opener, &mut mention, options) {
            let nodes = counted(mention.extent.size() as usize, "node");
            let message = format!("the head {} is not one of the mention's {nodes}", quoted(written));
            let problem = self.context.source.problem(Code::Span, written, message);
            return log.broken(problem.remedy("count its nodes from 1"));
        }
        let first = mention.extent.span().first();
        if options.first_word_heads && mention.head.is_none() {
            mention.head = Some(first);
            if mention.extent.size() > 1 {
                self.first_word_heads += 1;
            }
        }
        self.draft.mentions.push(mention.on_line(self.draft.lines[first.index()]));
        Ok(())
    }

    /// Adds the links, and reports the mentions that never ended.
    ///
    /// Gives the number of mentions of several nodes whose head was taken to be the first.
    pub fn finish(mut self, log: &mut Log) -> Result<usize> {
        // A parse may have links in a notation that is not read, and needs none.
        if !self.context.options.is_for_syntax {
            self.links.resolve(&self.labels, self.context.source, self.draft, log);
        }
        while !self.waiting.is_empty() {
            self.drop_oldest_waiting(log)?;
        }
        self.open.finish(log)?;
        Ok(self.first_word_heads)
    }
}

/// Gives the entities the labels that they had before the writer escaped them, and made them unique by `prefix`.
pub(super) fn restore_labels(draft: &mut Draft, prefix: &str) {
    for label in draft.entities.iter_mut().filter_map(|entity| entity.label.as_mut()) {
        let restored = decoded(label.strip_prefix(prefix).unwrap_or(label));
        // Both steps can only shorten a label, so one of the same length needs no new copy.
        if restored.len() < label.len() {
            *label = restored.into();
        }
    }
}
