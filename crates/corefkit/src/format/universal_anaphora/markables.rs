//! The markables of the column of identity.

use foldhash::HashMap;

use super::cells::{closers, item, openers};
use crate::format::brackets::{Bracket, Ends, OpenBrackets};
use crate::id::id_type;
use crate::model::{NodeId, Span};
use crate::source::Source;
use crate::{Code, IdVec, Log, Result};

id_type! {
    /// The place of a markable among those of its document, in the order in which they first open.
    pub(super) struct MarkableId;
}

/// A mention as it is written. A `MarkableID` that opens again adds a part to it.
pub(super) struct Markable<'a> {
    /// The opener of its first part.
    pub opener: &'a str,
    /// Its `EntityID`.
    pub entity_label: &'a str,
    pub parts: Vec<Span>,
}

#[derive(Default)]
pub(super) struct Markables<'a> {
    pub list: IdVec<MarkableId, Markable<'a>>,
    /// The markable that each `MarkableID` names.
    pub by_name: HashMap<&'a str, MarkableId>,
}

pub(super) struct MarkableReader<'a> {
    source: &'a Source<'a>,
    markables: Markables<'a>,
    open: OpenBrackets<'a, MarkableId>,
}

impl<'a> MarkableReader<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, markables: Markables::default(), open: OpenBrackets::new(source) }
    }

    pub fn read_cell(&mut self, node: NodeId, cell: &'a str, log: &mut Log) -> Result<()> {
        for closer in closers(cell) {
            self.read_closer(node, closer, log)?;
        }
        for opener in openers(cell) {
            self.read_opener(node, opener, log)?;
        }
        Ok(())
    }

    /// A bare `)` ends the latest markable, and `m1)` the one that it names.
    fn read_closer(&mut self, node: NodeId, written: &str, log: &mut Log) -> Result<()> {
        let closer = Bracket { ends: Ends::Closes, label: written.strip_suffix(')').unwrap_or(written), written };
        if let Some((span, markable)) = self.open.close(&closer, node, log)? {
            self.markables.list[markable].parts.push(span);
        }
        Ok(())
    }

    fn read_opener(&mut self, node: NodeId, opener: &'a str, log: &mut Log) -> Result<()> {
        let (Some(name), Some(entity_label)) = (item(opener, "MarkableID"), item(opener, "EntityID")) else {
            let problem = self.source.problem(Code::Syntax, opener, "this markable lacks an id");
            return log.broken(problem.remedy("write `(EntityID=1|MarkableID=m1`"));
        };
        let Markables { list, by_name } = &mut self.markables;
        let markable =
            *by_name.entry(name).or_insert_with(|| list.add(Markable { opener, entity_label, parts: Vec::new() }));
        if opener.ends_with(')') {
            list[markable].parts.push(Span::of_node(node));
        } else {
            self.open.open(&Bracket { ends: Ends::Opens, label: name, written: opener }, node, markable, log)?;
        }
        Ok(())
    }

    pub fn finish(self, log: &mut Log) -> Result<Markables<'a>> {
        self.open.finish(log)?;
        Ok(self.markables)
    }
}
