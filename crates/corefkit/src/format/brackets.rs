//! Mentions written as labelled brackets, as in `(7 … 7)`.

use foldhash::HashMap;

use crate::diagnostic::{counted, quoted};
use crate::model::{Draft, EntityId};
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// Which ends of a mention a bracket marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    Both,
    Opens,
    Closes,
}

/// One bracket of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bracket<'a> {
    pub ends: Ends,
    /// What is written in it.
    pub label: &'a str,
    /// The label with its brackets, to point at.
    pub written: &'a str,
}

/// The brackets of a cell such as `3)|(1(2)`, from left to right. An error holds text that is no bracket.
///
/// `divides` says whether `|` may stand between brackets.
pub(super) fn split(cell: &str, divides: bool) -> impl Iterator<Item = Result<Bracket<'_>, &str>> + Clone {
    let is_divider = move |byte: u8| divides && matches!(byte, b'|' | b' ');
    let mut rest = cell;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            rest = &rest[rest.bytes().position(|byte| !is_divider(byte))?..];
            let opens = rest.starts_with('(');
            let inside = &rest[usize::from(opens)..];
            let end = inside.bytes().position(|byte| matches!(byte, b'(' | b')') || is_divider(byte));
            let (label, after) = inside.split_at(end.unwrap_or(inside.len()));
            let closes = after.starts_with(')');
            let written;
            (written, rest) = rest.split_at(usize::from(opens) + label.len() + usize::from(closes));
            Some(match (opens, closes) {
                _ if label.is_empty() => Err(written),
                (true, true) => Ok(Bracket { ends: Ends::Both, label, written }),
                (true, false) => Ok(Bracket { ends: Ends::Opens, label, written }),
                (false, true) => Ok(Bracket { ends: Ends::Closes, label, written }),
                (false, false) => Err(written),
            })
        },
    )
}

/// Numbers the labels of one document as its entities.
pub(super) struct Labels<'a>(HashMap<&'a str, EntityId>);

impl<'a> Labels<'a> {
    /// With room for the entities that usually go with this many mentions.
    pub fn for_mentions(mentions: usize) -> Self {
        Self(HashMap::with_capacity_and_hasher(mentions / 3, Default::default()))
    }
    pub fn known(&self, label: &str) -> Option<EntityId> {
        self.0.get(label).copied()
    }

    pub fn entity(&mut self, label: &'a str, draft: &mut Draft) -> EntityId {
        *self.0.entry(label).or_insert_with(|| draft.labelled_entity(label))
    }
}

/// The brackets that are still open. A closer takes the latest opener of its label, so labels may cross.
pub(super) struct Open<'a, T> {
    source: &'a Source<'a>,
    stack: Vec<(Bracket<'a>, T)>,
}

impl<'a, T> Open<'a, T> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, stack: Vec::new() }
    }

    /// Notes what `opener` begins.
    pub fn open(&mut self, opener: &Bracket<'a>, begun: T, log: &mut Log) -> Result<()> {
        if self.stack.len() == limits::NESTING {
            let (written, more) = (self.stack.remove(0).0.written, counted(limits::NESTING, "bracket"));
            let problem =
                self.source.problem(Code::Limit, written, format!("{} is still open under {more}", quoted(written)));
            log.broken(problem.remedy("close it: that is the limit of nesting"))?;
        }
        self.stack.push((*opener, begun));
        Ok(())
    }

    /// A closer without a label takes the latest opener.
    ///
    /// Gives what that began; nothing if there is none and the closer was dropped.
    pub fn close(&mut self, closer: &Bracket, log: &mut Log) -> Result<Option<T>> {
        let opener = self.stack.iter().rposition(|(opener, _)| opener.label == closer.label || closer.label.is_empty());
        if opener.is_none() {
            let message = format!("{} was never opened", quoted(closer.written));
            log.broken(
                self.source
                    .problem(Code::Bracket, closer.written, message)
                    .remedy("open it at the mention's first word"),
            )?;
        }
        Ok(opener.map(|at| self.stack.remove(at).1))
    }

    /// Reports the brackets that never closed.
    pub fn finish(self, log: &mut Log) -> Result<()> {
        self.stack.into_iter().try_for_each(|(Bracket { written, .. }, _)| {
            let problem = self.source.problem(Code::Bracket, written, format!("{} never closes", quoted(written)));
            log.broken(problem.remedy("close it at the mention's last word"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_between_brackets_are_optional() {
        let found: Vec<_> = split("3)|(1(a-2)", true).flatten().map(|bracket| (bracket.ends, bracket.label)).collect();
        assert_eq!(found, [(Ends::Closes, "3"), (Ends::Opens, "1"), (Ends::Both, "a-2")]);
    }

    #[test]
    fn text_without_a_bracket_is_an_error() {
        let errors: Vec<_> = split("(1)|NN|()|)", true).filter_map(Result::err).collect();
        assert_eq!(errors, ["NN", "()", ")"]);
    }
}
