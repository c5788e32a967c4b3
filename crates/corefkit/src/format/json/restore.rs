//! Reads the field `corefkit` back into a draft that was read from the common fields.
//!
//! Another tool may have changed the file since corefkit wrote it, so nothing in the field is trusted. If the tool
//! changed `clusters`, those stand. If the field no longer fits the text, the functions here give `None`.

use super::stored::{FirstAndLast, Stored, StoredEmpty, StoredMention, VERSION, clusters, is_default};
use crate::diagnostic::counted;
use crate::model::{Detail, Draft, Extent, Mention, Name, NodeId, OtherField, Phrase, Span, Syntax, Text, TextKind};
use crate::source::Source;
use crate::{Code, Id, Log, Result};

/// What became of `clusters` after corefkit wrote it.
enum Clusters {
    Unchanged,
    /// The stored mentions, entities and links are out of date.
    Changed,
}

/// Adds what `json`, the value of the field `corefkit`, holds.
pub(super) fn restore(source: &Source, json: &str, draft: &mut Draft, log: &mut Log) -> Result<()> {
    let stored: Option<Stored> = serde_json::from_str(json).ok();
    if stored.as_ref().is_some_and(|stored| stored.version > VERSION) {
        let problem = source.problem(Code::Field, json, "a later version of corefkit wrote this");
        return Err(problem.remedy("upgrade corefkit").into());
    }
    match stored.and_then(|stored| add_to_draft(stored, draft)) {
        Some(Clusters::Unchanged) => {
            drop_minimal_spans_outside_text(source, json, draft, log);
            Ok(())
        }
        Some(Clusters::Changed) => {
            let message = "`clusters` was changed after corefkit wrote it, \
                so the zeros, gaps, attributes and links beside it are not read";
            let problem = source.problem(Code::Ignored, json, message);
            log.warn(problem.remedy("if the change was intended, remove the field `corefkit`"));
            Ok(())
        }
        None => {
            let problem = source.problem(Code::Field, json, "the field `corefkit` does not fit this document");
            Err(problem.remedy("if another tool changed the text, remove that field").into())
        }
    }
}

/// These are not refused, since corefkit 0.2.0 stored any minimal span that it was given.
fn drop_minimal_spans_outside_text(source: &Source, json: &str, draft: &mut Draft, log: &mut Log) {
    let node_limit = draft.node_limit();
    let mut dropped = 0;
    for mention in &mut draft.mentions {
        if mention.detail().minimal.as_ref().is_some_and(|minimal| minimal.span().end > node_limit) {
            mention.detail_mut().minimal = None;
            dropped += 1;
        }
    }
    if dropped > 0 {
        let message = format!("{} outside the text not read", counted(dropped, "minimal span"));
        log.warn(source.problem(Code::Ignored, json, message).remedy("correct `minimal` in the field `corefkit`"));
    }
}

fn add_to_draft(mut stored: Stored, draft: &mut Draft) -> Option<Clusters> {
    let clusters_in_file = clusters(&draft.text, &draft.mentions, draft.entities.len());
    draft.text = restored_text(&mut stored, &draft.text)?;
    let node_count = draft.text.node_count();
    // A `doc_key` that was changed stands.
    if let Some(name) = stored.name.take().map(Name::given)
        && name.plain() == draft.name.text
    {
        draft.name = name;
    }
    move_syntax(&mut stored, &mut draft.syntax);
    if !syntax_fits(&draft.syntax, node_count) {
        return None;
    }

    let mut mentions = Vec::with_capacity(stored.mentions.len());
    for mention in stored.mentions {
        mentions.push(restored_mention(mention, node_count)?);
    }
    if stored.entities.is_empty() {
        // Nothing was stored, since `clusters` says everything.
        move_mentions_past_empty_nodes(draft)?;
        return Some(Clusters::Unchanged);
    }
    if clusters(&draft.text, &mentions, stored.entities.len()) != clusters_in_file {
        move_mentions_past_empty_nodes(draft)?;
        return Some(Clusters::Changed);
    }
    draft.mentions = mentions.into();
    draft.entities = stored.entities.into();
    draft.links = stored.links;
    draft.shares_labels = stored.shares_labels;
    Some(Clusters::Unchanged)
}

/// `words`, as `sentences` has them, with the stored empty nodes or in the stored running text.
fn restored_text(stored: &mut Stored, words: &Text) -> Option<Text> {
    if let Some(empty_nodes) = stored.empty_nodes.take() {
        let mut text = with_empty_nodes(words, empty_nodes)?;
        if stored.spans_skip_empty_nodes {
            text.ignore_empty_nodes_in_spans();
        } else {
            text.allow_empty_nodes();
        }
        return Some(text);
    }
    match stored.text.take() {
        Some(content) => words.placed_in(content),
        None => Some(words.clone()),
    }
}

/// Merges `empty_nodes`, which are in order, into `words`. Each must come to stand at its node and in its sentence.
fn with_empty_nodes(words: &Text, empty_nodes: Vec<StoredEmpty>) -> Option<Text> {
    // Without any word, `sentences` says nothing, and there are at most as many sentences as empty nodes.
    let is_wordless = words.node_count() == 0 && !empty_nodes.is_empty();
    let sentence_count = if is_wordless { empty_nodes.len() } else { words.sentences().len() };
    let mut text = Text::new(if is_wordless { TextKind::Unspelled } else { words.kind() });
    let mut empty_left = empty_nodes.into_iter().peekable();
    for sentence in 0..sentence_count {
        let mut words_left = words.sentence(sentence).nodes();
        loop {
            let next_node = text.next_node();
            if let Some(empty) = empty_left.next_if(|empty| empty.node == next_node && empty.sentence == sentence) {
                text.push_empty(&empty.form, empty.dependencies);
            } else if let Some(word) = words_left.next() {
                text.push(words.word(word));
            } else {
                break;
            }
        }
        text.end_sentence();
    }
    let are_all_placed = empty_left.next().is_none();
    (are_all_placed && has_parents_of_empty_nodes(&text)).then_some(text)
}

fn has_parents_of_empty_nodes(text: &Text) -> bool {
    let dependencies = text.empty_nodes().iter().flat_map(|empty| &empty.dependencies);
    dependencies.filter_map(|dependency| dependency.parent).all(|parent| parent.number() < text.node_count())
}

fn move_syntax(stored: &mut Stored, syntax: &mut Syntax) {
    for (name, json) in stored.other_fields.drain(..) {
        syntax.other_fields.push(OtherField { name, json, is_set_aside: true });
    }
    for (name, values) in stored.columns.drain(..) {
        syntax.set(name, values.iter().collect());
    }
    let phrases = stored.phrases.drain(..).map(|(label, ends)| Phrase { label: label.into(), span: to_span(ends) });
    syntax.phrases = phrases.collect();
    syntax.parents = std::mem::take(&mut stored.parents).into();
    syntax.original = stored.original.take();
}

/// Whether `syntax` can be that of a text with so many nodes.
fn syntax_fits(syntax: &Syntax, node_count: u32) -> bool {
    let Syntax { parents, phrases, original, .. } = syntax;
    (parents.is_empty() || parents.len() == node_count as usize)
        && parents.iter().flatten().all(|parent| parent.number() < node_count)
        && phrases.iter().all(|phrase| !phrase.span.is_empty() && phrase.span.end <= node_count)
        && original.as_ref().is_none_or(|original| original.pieces.len() == node_count as usize + 1)
}

fn restored_mention(stored: StoredMention, node_count: u32) -> Option<Mention> {
    let StoredMention { nodes, entity, head, minimal, attributes, alternatives, non_referring } = stored;
    let extent = to_extent(nodes)?;
    // Without a text, a mention may be anywhere.
    if node_count > 0 && extent.span().end > node_count {
        return None;
    }
    let mut mention = Mention::new(extent, entity);
    mention.head = head;
    let detail = Detail { minimal: to_extent(minimal), attributes, alternatives, non_referring };
    // Most mentions have no detail, and need no room for one.
    if !is_default(&detail) {
        *mention.detail_mut() = detail;
    }
    Some(mention)
}

/// The mentions from `clusters` count only words. Makes them count all nodes of the restored text.
fn move_mentions_past_empty_nodes(draft: &mut Draft) -> Option<()> {
    if draft.text.empty_nodes().is_empty() {
        return Some(());
    }
    let node_of_word: Vec<NodeId> = draft.text.words().collect();
    for mention in &mut draft.mentions {
        let words = mention.extent.span();
        let first = *node_of_word.get(words.first().index())?;
        let last = *node_of_word.get(words.last().index())?;
        mention.extent = Span::from_to(first, last).into();
    }
    Some(())
}

fn to_span([first, last]: FirstAndLast) -> Span {
    Span::new(first, last.saturating_add(1))
}

/// Nothing if the parts have no node.
fn to_extent(parts: Vec<FirstAndLast>) -> Option<Extent> {
    Extent::from_parts(parts.into_iter().map(to_span))
}
