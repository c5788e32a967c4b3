//! `<COREF>` tags in running text.
//!
//! MUC's point to their antecedent with `REF`:
//!
//! ```text
//! <DOC><DOCNO> mill-1 </DOCNO>
//! <COREF ID="1" MIN="mill">The old mill</COREF> shut. <COREF ID="2" TYPE="IDENT" REF="1">It</COREF> is gone.
//! </DOC>
//! ```
//!
//! OntoNotes' share their entity's `ID`, and each part of a `<DOC>` is a document of its own:
//!
//! ```text
//! <DOC DOCNO="nw/mill@1@nw@en"><TEXT PARTNO="000">
//! <COREF ID="1" TYPE="IDENT">The old mill</COREF> shut . <COREF ID="1" TYPE="IDENT">It</COREF> is gone .
//! </TEXT></DOC>
//! ```
//!
//! One pass over the tags cuts the file into [`Part`]s, which then become documents in parallel.

mod content;
mod markable;
mod mentions;
mod part;
mod sgml;

use super::{ReadContext, xml};
use crate::model::Document;
use crate::source::{Source, offset_in};
use crate::{Code, Log, Result};
use content::{Boundary, Content};
use part::Part;
use sgml::{Piece, Tag};

/// The tags that end a sentence. Any other only ends a word.
const SENTENCE_TAGS: [&str; 5] = ["s", "p", "HL", "TEXT", "TXT"];

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<DOC>", "<DOC ", "<doc>", "<COREF ", "<coref "])
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let mut splitter = Splitter::new(context.source);
    for piece in sgml::pieces(context.source.text()) {
        splitter.add(piece, log)?;
    }
    let parts = splitter.finish(log)?;
    log.each(context.monitor, "reading", parts, |part, log| part.finish(context, log))
}

/// Cuts a file into parts, at each `<DOC>`, `</DOC>` and `<TEXT PARTNO>`.
struct Splitter<'a> {
    source: &'a Source<'a>,
    finished: Vec<Part<'a>>,
    current: Part<'a>,
    /// The name in the last `<DOC>` tag, if it had one.
    document_name: Option<&'a str>,
    lines: LineCounter,
}

impl<'a> Splitter<'a> {
    fn new(source: &'a Source) -> Self {
        let has_sentence_tags = source.text().contains("</s>") || source.text().contains("</S>");
        let current = Part::new(Content { has_sentence_tags, ..Content::default() });
        Self { source, finished: Vec::new(), current, document_name: None, lines: LineCounter { offset: 0, line: 1 } }
    }

    fn add(&mut self, piece: Piece<'a>, log: &mut Log) -> Result<()> {
        let Some(tag) = piece.tag else {
            self.current.content.push(piece.text);
            return Ok(());
        };
        // What is inside `<DOCNO>` is a name, and no part of the text.
        if tag.closes && (tag.is("DOCNO") || tag.is("DOCID")) {
            let name = piece.text.trim();
            self.current.name = (!name.is_empty()).then(|| name.into());
            return Ok(());
        }
        self.current.content.push(piece.text);
        if tag.is("COREF") && tag.closes {
            self.current.close_markable(self.source, &tag, log)?;
        } else if tag.is("COREF") {
            let line = self.lines.advance_to(self.source, tag.written);
            self.current.open_markable(self.source, &tag, line)?;
        } else if tag.is("DOC") || (tag.is("TEXT") && tag.attribute("PARTNO").is_some()) {
            self.begin_part(&tag, log)?;
        } else if SENTENCE_TAGS.iter().any(|name| tag.is(name)) {
            self.current.content.separate(Boundary::Sentence);
        } else {
            self.current.content.separate(Boundary::Word);
        }
        Ok(())
    }

    /// OntoNotes is told by `<DOC DOCNO>`, or by numbered parts in a named document.
    fn begin_part(&mut self, tag: &Tag<'a>, log: &mut Log) -> Result<()> {
        let mut content = Content { text: String::new(), ..self.current.content };
        if tag.is("DOC") && !tag.closes {
            self.check_closed(log)?;
            self.document_name = document_name(tag);
            content.is_ontonotes = tag.attribute("DOCNO").is_some();
        } else if tag.is("TEXT") && self.document_name.is_some() {
            content.is_ontonotes = true;
        }
        let mut part = Part::new(content);
        part.opener = (!tag.closes).then_some(tag.written);
        part.name = self.document_name.map(|document| part_name(document, tag));
        self.finished.push(std::mem::replace(&mut self.current, part));
        Ok(())
    }

    fn check_closed(&self, log: &mut Log) -> Result<()> {
        let Some(opener) = self.current.opener else { return Ok(()) };
        let problem = self.source.problem(Code::CutOff, opener, "this document has no </DOC>");
        log.broken(problem.remedy("check that the file is whole"))
    }

    /// The parts that are documents.
    fn finish(mut self, log: &mut Log) -> Result<Vec<Part<'a>>> {
        self.check_closed(log)?;
        self.finished.push(self.current);
        self.finished.retain(Part::is_document);
        Ok(self.finished)
    }
}

/// OntoNotes appends the genre and the language after an `@`, which its CoNLL names lack.
fn document_name<'a>(tag: &Tag<'a>) -> Option<&'a str> {
    let name = tag.attribute("DOCNO").or(tag.attribute("DOCID"))?;
    name.split('@').next()
}

/// As in CoNLL-2012.
fn part_name(document: &str, tag: &Tag) -> String {
    match tag.attribute("PARTNO") {
        Some(number) => format!("({document}); part {number}"),
        None => document.into(),
    }
}

/// Finds the lines of places that come in order, which is faster than a search for each with [`Source::line_of`].
struct LineCounter {
    offset: usize,
    /// The line that holds `offset`.
    line: u32,
}

impl LineCounter {
    /// The line on which `written` begins.
    fn advance_to(&mut self, source: &Source, written: &str) -> u32 {
        let offset = offset_in(source.text(), written);
        self.line += source.count_lines(&source.text()[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}
