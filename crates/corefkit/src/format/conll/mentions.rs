//! Pairs the brackets of a document into mentions.

use super::layout::MarkedLine;
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::format::brackets::{self, Between, Bracket, Ends, EntityLabels, OpenBrackets};
use crate::model::{Draft, EntityId, Mention, Span};
use crate::{Code, Diagnostic, Id, Log, Result};

/// Adds the mentions of the `marked` lines to `draft`.
pub(super) fn read<'a>(
    context: &ReadContext<'a>,
    marked: &[MarkedLine<'a>],
    draft: &mut Draft,
    log: &mut Log,
) -> Result<()> {
    let mut labels = EntityLabels::for_mentions(marked.len());
    let mut open = OpenBrackets::new(context.source);
    draft.mentions.as_mut_vec().reserve(marked.len());
    // One list serves all cells, to spare an allocation for each.
    let mut cell_brackets = Vec::new();
    for &MarkedLine { node, cell, .. } in marked {
        for bracket in brackets::split(cell, Between::BarsOrSpaces) {
            match bracket {
                Ok(bracket) if !is_parse_bit(bracket.label) => cell_brackets.push(bracket),
                Ok(Bracket { written, .. }) | Err(written) => log.broken(not_a_bracket(context, written))?,
            }
        }
        // As in the reference scorer, openers come before closers, whatever their order in the cell.
        cell_brackets.sort_by_key(|bracket| bracket.ends);
        for bracket in cell_brackets.drain(..) {
            let ended = match bracket.ends {
                Ends::Both => Some((Span::of_node(node), labels.get_or_add(bracket.label, draft))),
                Ends::Opens => {
                    let entity = labels.get_or_add(bracket.label, draft);
                    open.open(&bracket, node, entity, log)?;
                    None
                }
                Ends::Closes => open.close(&bracket, node, log)?,
            };
            if let Some((span, entity)) = ended {
                add_mention(context, span, entity, bracket.label, draft);
            }
        }
    }
    open.finish(log)
}

/// Labels are too short for `contains` to earn back its call.
fn is_parse_bit(label: &str) -> bool {
    label.bytes().any(|byte| byte == b'*')
}

#[cold]
fn not_a_bracket(context: &ReadContext, written: &str) -> Diagnostic {
    let message = format!("{} is not an entity's bracket", quoted(written));
    let option = context.options.option_name("columns");
    let remedy = format!("write `(7`, `7)`, `(7)` or `-`, or name another column with option `{option} = coref=N`");
    context.source.problem(Code::Syntax, written, message).remedy(remedy)
}

#[inline]
fn add_mention(context: &ReadContext, span: Span, entity: EntityId, label: &str, draft: &mut Draft) {
    let mut mention = Mention::new(span, entity).on_line(draft.lines[span.first().index()]);
    if context.options.layers.tags
        && let Some(class) = class_in(label)
    {
        mention.detail_mut().attributes.push(("etype".into(), class.into()));
    }
    draft.mentions.push(mention);
}

/// The `person` of GUM's label `person-1-Name`.
fn class_in(label: &str) -> Option<&str> {
    let (class, rest) = label.split_once('-')?;
    let is_word = class.len() > 2 && class.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_word && rest.starts_with(|character: char| character.is_ascii_digit()) { Some(class) } else { None }
}
