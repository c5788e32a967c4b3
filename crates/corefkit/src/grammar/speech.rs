//! Who speaks, and what is quoted.

use crate::id::id_type;
use crate::model::{Document, NodeId, Text};
use crate::{Id, IdVec};

id_type! {
    /// A stretch of text in quotation marks.
    pub(crate) struct QuotationId;
}

/// The turns and the quotations of one text.
pub(crate) struct Speech<'a> {
    /// One for each sentence.
    pub turns: Vec<Turn<'a>>,
    pub quotations: IdVec<NodeId, Option<QuotationId>>,
}

impl<'a> Speech<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { turns: find_turns(document), quotations: find_quotations(document.text()) }
    }
}

/// Who says a sentence. A name that is not known is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn<'a> {
    pub speaker: &'a str,
    addressee: &'a str,
    /// Who spoke before this speaker began.
    previous_speaker: &'a str,
}

impl<'a> Turn<'a> {
    /// Without an addressee, a speaker is taken to answer the previous one.
    pub fn hearer(&self) -> &'a str {
        if self.addressee.is_empty() { self.previous_speaker } else { self.addressee }
    }
}

/// The turn of each sentence, from CoNLL-U's comments or the column `speaker`.
fn find_turns(document: &Document) -> Vec<Turn<'_>> {
    let mut turns = Vec::new();
    let mut last = Turn::default();
    for sentence in document.text().sentences() {
        let first = sentence.first();
        let speaker = comment(document, first, "speaker").unwrap_or_else(|| document.syntax().value("speaker", first));
        let addressee = comment(document, first, "addressee").unwrap_or("");
        let has_changed = !last.speaker.is_empty() && speaker != last.speaker;
        let previous_speaker = if has_changed { last.speaker } else { last.previous_speaker };
        last = Turn { speaker, addressee, previous_speaker };
        turns.push(last);
    }
    turns
}

/// The value in a line `# name = value` just before `node`.
fn comment<'a>(document: &'a Document, node: NodeId, name: &str) -> Option<&'a str> {
    let original = document.syntax().original.as_ref()?;
    let text_before = original.pieces.get(node.index())?;
    text_before.lines().find_map(|line| line.strip_prefix("# ")?.strip_prefix(name)?.strip_prefix(" = "))
}

enum QuotationMark {
    Opening,
    Closing,
}

/// The quotation that each node is in. They do not nest, and the marks themselves are outside.
fn find_quotations(text: &Text) -> IdVec<NodeId, Option<QuotationId>> {
    let mut quotations = IdVec::with_capacity(text.nodes().len());
    let mut open = None;
    let mut unused = QuotationId::new(0);
    for node in text.nodes() {
        let Some(mark) = quotation_mark(text, node, open) else {
            quotations.push(open);
            continue;
        };
        quotations.push(None);
        match mark {
            QuotationMark::Opening => {
                open = Some(unused);
                unused = unused.next();
            }
            QuotationMark::Closing => open = None,
        }
    }
    quotations
}

fn quotation_mark(text: &Text, node: NodeId, open: Option<QuotationId>) -> Option<QuotationMark> {
    match text.word(node) {
        // The English opening mark is the German closing one.
        "“" if open.is_some() && follows_end_of_clause(text, node) => Some(QuotationMark::Closing),
        "\"" if open.is_some() => Some(QuotationMark::Closing),
        "“" | "„" | "«" | "``" | "\"" => Some(QuotationMark::Opening),
        "”" | "»" | "''" => Some(QuotationMark::Closing),
        _ => None,
    }
}

fn follows_end_of_clause(text: &Text, node: NodeId) -> bool {
    node.previous().is_some_and(|previous| text.word(previous).ends_with(['.', ',', '!', '?']))
}
