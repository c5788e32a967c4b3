//! Universal Anaphora's exploded format: the columns of CoNLL-U, then one for each layer of markables.

use foldhash::HashMap;

use super::ReadContext;
use super::brackets::{Bracket, Ends, Labels, Open};
use super::conllu::nodes::Nodes;
use super::parts::{Part, divide};
use super::row::{Row, rows};
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, Draft, Extent, Link, LinkKind, LinkTarget, Mention, MentionId, NodeId, Span};
use crate::source::Source;
use crate::{Code, Log, Result};

const IDENTITY: usize = 10;
const BRIDGING: usize = 11;
const DISCOURSE_DEIXIS: usize = 12;
const REFERENCE: usize = 13;
const NOM_SEM: usize = 14;

pub(super) fn recognises(source: &Source) -> bool {
    let is_marked = |row: Row| match row.directive("global.columns") {
        Some(columns) => columns.contains("IDENTITY"),
        None => row.is_token() && row.text().contains("MarkableID="),
    };
    rows(source, source.text(), 1).take(super::SAMPLE).any(is_marked)
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let parts = divide(reading.source, "newdoc", Row::is_token);
    log.each(reading.monitor, "reading", parts, |part, log| read_document(reading, &part, log))
}

/// The `name=value` items of an opener.
fn items(opener: &str) -> impl Iterator<Item = (&str, &str)> {
    opener.trim_end_matches(')').split('|').filter_map(|item| item.split_once('='))
}

fn item<'a>(opener: &'a str, name: &str) -> Option<&'a str> {
    items(opener).find(|&(other, _)| other == name).map(|(_, value)| value)
}

/// A markable. An id that opens again adds a part to it.
struct Markable<'a> {
    opener: &'a str,
    parts: Vec<Span>,
}

/// What a document has that is not read, with the text of each place.
#[derive(Default)]
struct Unread<'a> {
    /// Its markables form entities of their own, apart from those of identity, which a document has no room for.
    deixis: Vec<&'a str>,
    further_columns: Vec<&'a str>,
    /// Openers that say more about a markable which the column of identity does not have.
    strays: Vec<&'a str>,
    minimal_spans: Vec<&'a str>,
}

impl<'a> Unread<'a> {
    fn look_at(&mut self, cells: &[&'a str]) {
        if let Some(cell) = cells.get(DISCOURSE_DEIXIS) {
            self.deixis.extend(openers(cell));
        }
        self.further_columns.extend(cells.iter().skip(NOM_SEM + 1).filter(|cell| !matches!(**cell, "_" | "")));
    }

    fn report(&self, source: &Source, log: &mut Log) {
        let kinds = [
            (&self.deixis, "markable", "of discourse deixis", "to score them, put column 13 in the place of column 11"),
            (&self.further_columns, "cell", "after column 15", "write attributes in column 11, 14 or 15"),
            (&self.strays, "item", "about a markable that column 11 lacks", "correct its `MarkableID`"),
            (&self.minimal_spans, "minimal span", "outside the text", "count `Min` in the document's words, from 1"),
        ];
        for (places, noun, description, remedy) in kinds {
            if let Some(first) = places.first() {
                let message = format!("{} {description} left out", counted(places.len(), noun));
                log.warn(source.problem(Code::Ignored, first, message).remedy(remedy));
            }
        }
    }
}

fn openers(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('(').skip(1)
}

fn read_document(reading: &ReadContext, part: &Part, log: &mut Log) -> Result<Document> {
    let source = reading.source;
    let (mut nodes, mut open) = (Nodes::new(reading, part), Open::new(source));
    let (mut markables, mut ids) = (Vec::<Markable>::new(), HashMap::<&str, usize>::default());
    let mut layers = Vec::new();
    let mut unread = Unread::default();
    for row in part.rows(source) {
        let cells: Vec<&str> = if row.is_token() { row.cells_from(0).collect() } else { Vec::new() };
        if (1..=IDENTITY).contains(&cells.len()) {
            let problem = source.problem(
                Code::Syntax,
                row.text(),
                format!("this line has only {}", counted(cells.len(), "column")),
            );
            log.broken(problem.remedy("markables are in column 11; write `_` in empty columns"))?;
            continue;
        }
        let Some(node) = nodes.take(&row, log)? else { continue };
        for cell in [BRIDGING, REFERENCE, NOM_SEM].iter().filter_map(|&layer| cells.get(layer)) {
            layers.extend(openers(cell));
        }
        unread.look_at(&cells);
        let mut pieces = cells[IDENTITY].split('(');
        // Closers are bare and end the latest markable, unless they name theirs.
        for written in pieces.next().filter(|&closers| closers != "_").unwrap_or_default().split_inclusive(')') {
            let closer = Bracket { ends: Ends::Closes, label: written.strip_suffix(')').unwrap_or(written), written };
            if let Some((start, markable)) = open.close(&closer, log)? {
                let markable: &mut Markable = &mut markables[markable];
                markable.parts.push(Span::new(start, node + 1));
            }
        }
        for opener in pieces {
            let Some(id) = item(opener, "MarkableID").filter(|_| item(opener, "EntityID").is_some()) else {
                let problem = source.problem(Code::Syntax, opener, "this markable lacks an id");
                log.broken(problem.remedy("write `(EntityID=1|MarkableID=m1`"))?;
                continue;
            };
            let markable = *ids.entry(id).or_insert(markables.len());
            markables.extend((markable == markables.len()).then(|| Markable { opener, parts: Vec::new() }));
            match opener.ends_with(')') {
                true => markables[markable].parts.push(Span::at(node)),
                false => {
                    open.open(&Bracket { ends: Ends::Opens, label: id, written: opener }, (node, markable), log)?
                }
            }
        }
    }
    open.finish(log)?;
    let mut draft = nodes.finish();
    draft.text.ignore_empty_nodes_in_spans();
    let mentions = add_mentions(reading, &markables, &mut draft, &mut unread, log);
    let mention = |id: &str| mentions[*ids.get(id)?];
    for layer in layers {
        match (item(layer, "MarkableID").and_then(mention), item(layer, "MentionAnchor").map(mention)) {
            (Some(source), Some(Some(anchor))) => {
                let label = item(layer, "Rel").unwrap_or_default().into();
                draft.links.push(Link { kind: LinkKind::Bridging, label, source, target: LinkTarget::Mention(anchor) });
            }
            (Some(mention), None) if reading.options.extras.tags => {
                add_attributes(layer, &mut draft.mentions[mention as usize])
            }
            (_, Some(_)) => log.warn(dangling(source, layer)),
            (None, None) => unread.strays.push(layer),
            (Some(_), None) => {}
        }
    }
    unread.report(source, log);
    draft.finish(log)
}

fn dangling(source: &Source, text: &str) -> crate::Diagnostic {
    let message = format!("{} names what this document does not have; the link is dropped", quoted(text));
    source.problem(Code::DanglingLink, text, message).remedy("correct or remove it")
}

fn add_attributes(opener: &str, mention: &mut Mention) {
    let attributes =
        items(opener).filter(|(name, _)| !matches!(*name, "EntityID" | "MarkableID" | "Min" | "ElementOf"));
    attributes.for_each(|(name, value)| mention.detail_mut().attributes.push((name.into(), value.into())));
}

/// Gives each markable's mention, unless repairing dropped it.
fn add_mentions<'a>(
    reading: &ReadContext,
    markables: &[Markable<'a>],
    draft: &mut Draft,
    unread: &mut Unread<'a>,
    log: &mut Log,
) -> Vec<Option<MentionId>> {
    let words: Vec<NodeId> = draft.text.words().collect();
    let word = |number: &str| words.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied();
    let mut labels = Labels::for_mentions(markables.len());
    let mut plurals = Vec::new();
    let add = |markable: &Markable<'a>| {
        let (label, extent) = (item(markable.opener, "EntityID")?, Extent::from_parts(markable.parts.iter().copied())?);
        let line = draft.lines[extent.span().start as usize];
        let mut mention = Mention::new(extent, labels.entity(label, draft)).on_line(line);
        if let Some((first, last)) = item(markable.opener, "Min").map(|min| min.split_once(',').unwrap_or((min, min))) {
            let span = word(first).zip(word(last)).map(|(first, last)| Span::new(first, last + 1));
            mention.detail_mut().minimal = Extent::from_parts(span);
            if mention.detail().minimal.is_none() {
                unread.minimal_spans.push(first);
            }
        }
        if label.ends_with("-Pseudo") {
            mention.detail_mut().non_referring = true;
        }
        if reading.options.extras.tags {
            add_attributes(markable.opener, &mut mention);
        }
        plurals.extend(
            item(markable.opener, "ElementOf")
                .iter()
                .flat_map(|ids| ids.split(','))
                .map(|plural| (plural, mention.entity)),
        );
        draft.mentions.push(mention);
        Some(draft.mentions.len() as MentionId - 1)
    };
    let mentions = markables.iter().map(add).collect();
    for (plural, member) in plurals {
        match labels.known(plural) {
            Some(plural) => draft.entities[plural as usize].members.push(member),
            None => log.warn(dangling(reading.source, plural)),
        }
    }
    mentions
}
