//! Mentions written as labelled brackets, as in `(7 … 7)`.

use foldhash::HashMap;

use crate::diagnostic::{counted, quoted};
use crate::model::{Draft, EntityId, NodeId, Span};
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// About how many mentions an entity has.
const MENTIONS_PER_ENTITY: usize = 3;

/// Which ends of a mention a bracket marks. They sort in the order in which CoNLL's reference scorer takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ends {
    Both,
    Opens,
    Closes,
}

/// One bracket of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bracket<'a> {
    pub ends: Ends,
    /// What is written in it.
    pub label: &'a str,
    /// The label with its brackets, to point at.
    pub written: &'a str,
}

/// What may stand between the brackets of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Between {
    Nothing,
    BarsOrSpaces,
}

impl Between {
    #[inline(always)]
    fn allows(self, byte: u8) -> bool {
        self == Self::BarsOrSpaces && matches!(byte, b'|' | b' ')
    }
}

/// The brackets of a cell, from left to right: `3)|(1(2)` has `3)`, `(1` and `(2)`.
pub(crate) fn split(cell: &str, between: Between) -> Split<'_> {
    Split { rest: cell, between }
}

pub(crate) struct Split<'a> {
    rest: &'a str,
    between: Between,
}

impl<'a> Iterator for Split<'a> {
    /// An error holds text that is no bracket.
    type Item = Result<Bracket<'a>, &'a str>;

    // Inlined, `between` is a constant in each reader.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let between = self.between;
        let start = self.rest.bytes().position(|byte| !between.allows(byte))?;
        let text = &self.rest[start..];
        let opens = text.starts_with('(');
        let inside = &text[usize::from(opens)..];
        let label_end = inside.bytes().position(|byte| matches!(byte, b'(' | b')') || between.allows(byte));
        let (label, after_label) = inside.split_at(label_end.unwrap_or(inside.len()));
        let closes = after_label.starts_with(')');
        let (written, rest) = text.split_at(usize::from(opens) + label.len() + usize::from(closes));
        self.rest = rest;
        if label.is_empty() {
            return Some(Err(written));
        }
        let ends = match (opens, closes) {
            (true, true) => Ends::Both,
            (true, false) => Ends::Opens,
            (false, true) => Ends::Closes,
            (false, false) => return Some(Err(written)),
        };
        Some(Ok(Bracket { ends, label, written }))
    }
}

/// The entity that each label of one document stands for.
pub(super) struct EntityLabels<'a> {
    entities: HashMap<&'a str, EntityId>,
}

impl<'a> EntityLabels<'a> {
    /// With room for the entities that usually go with this many mentions.
    pub fn for_mentions(mentions: usize) -> Self {
        Self { entities: HashMap::with_capacity_and_hasher(mentions / MENTIONS_PER_ENTITY, Default::default()) }
    }

    pub fn get(&self, label: &str) -> Option<EntityId> {
        self.entities.get(label).copied()
    }

    /// The entity of `label`, which is added to `draft` if it is new.
    pub fn get_or_add(&mut self, label: &'a str, draft: &mut Draft) -> EntityId {
        *self.entities.entry(label).or_insert_with(|| draft.labelled_entity(label))
    }
}

/// The brackets that are still open, each with a `T` that the reader wants back when it closes.
///
/// A closer takes the latest opener of its label, so mentions of different labels may cross: `(1 (2 1) 2)`.
pub(super) struct OpenBrackets<'a, T> {
    source: &'a Source<'a>,
    stack: Vec<OpenBracket<'a, T>>,
}

struct OpenBracket<'a, T> {
    label: &'a str,
    written: &'a str,
    node: NodeId,
    value: T,
}

impl<'a, T> OpenBrackets<'a, T> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, stack: Vec::new() }
    }

    /// Notes that `opener` stands on `node`.
    pub fn open(&mut self, opener: &Bracket<'a>, node: NodeId, value: T, log: &mut Log) -> Result<()> {
        if self.stack.len() == limits::NESTING {
            let oldest = self.stack.remove(0).written;
            let message = format!("{} is still open under {}", quoted(oldest), counted(limits::NESTING, "bracket"));
            let problem = self.source.problem(Code::Limit, oldest, message);
            log.broken(problem.remedy("close it: brackets cannot be nested any deeper"))?;
        }
        self.stack.push(OpenBracket { label: opener.label, written: opener.written, node, value });
        Ok(())
    }

    /// The span from the opener up to `node`, on which `closer` stands, and the opener's value. Nothing if there is no
    /// opener, and repairing dropped the closer.
    ///
    /// A closer without a label takes the latest opener of all.
    pub fn close(&mut self, closer: &Bracket, node: NodeId, log: &mut Log) -> Result<Option<(Span, T)>> {
        let latest = self.stack.iter().rposition(|opener| opener.label == closer.label || closer.label.is_empty());
        let Some(latest) = latest else {
            let message = format!("{} was never opened", quoted(closer.written));
            let problem = self.source.problem(Code::Bracket, closer.written, message);
            log.broken(problem.remedy("open it at the mention's first word"))?;
            return Ok(None);
        };
        let opener = self.stack.remove(latest);
        Ok(Some((Span::from_to(opener.node, node), opener.value)))
    }

    /// Reports the brackets that never closed.
    pub fn finish(self, log: &mut Log) -> Result<()> {
        for OpenBracket { written, .. } in self.stack {
            let problem = self.source.problem(Code::Bracket, written, format!("{} never closes", quoted(written)));
            log.broken(problem.remedy("close it at the mention's last word"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_between_brackets_are_optional() {
        let brackets = split("3)|(1(a-2)", Between::BarsOrSpaces).flatten();
        let found: Vec<_> = brackets.map(|bracket| (bracket.ends, bracket.label)).collect();
        assert_eq!(found, [(Ends::Closes, "3"), (Ends::Opens, "1"), (Ends::Both, "a-2")]);
    }

    #[test]
    fn text_without_a_bracket_is_an_error() {
        let errors: Vec<_> = split("(1)|NN|()|)", Between::BarsOrSpaces).filter_map(Result::err).collect();
        assert_eq!(errors, ["NN", "()", ")"]);
    }
}
