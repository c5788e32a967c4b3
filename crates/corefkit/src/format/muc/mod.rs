//! `<COREF>` tags in running text. MUC's point to their antecedent with `REF`; OntoNotes' share their entity's `ID`.

mod sgml;

use foldhash::HashMap;

use super::links::{Graph, Meaning};
use super::{Reading, xml};
use crate::diagnostic::{counted, quoted};
use crate::model::{Bytes, Document, Draft, Extent, Mention, Name, Span, Text};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result, limits};
use sgml::Tag;

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<DOC>", "<DOC ", "<doc>", "<COREF ", "<coref "])
}

/// A document, or one part of it, as far as it is read.
#[derive(Default)]
struct Part<'a> {
    name: Option<String>,
    /// The tag that opened it, while it is open.
    opener: Option<&'a str>,
    is_ontonotes: bool,
    /// Whether `<s>` marks the sentences, so that line ends do not.
    has_sentence_tags: bool,
    content: String,
    open: Vec<(Tag<'a>, u32)>,
    markables: Vec<(Tag<'a>, Span<Bytes>)>,
}

pub(super) fn read(reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let has_sentence_tags = ["</s>", "</S>"].iter().any(|tag| source.text().contains(tag));
    let fresh = || Part { has_sentence_tags, ..Part::default() };
    let (mut parts, mut part, mut document) = (Vec::new(), fresh(), None);
    for (text, tag) in sgml::pieces(source.text()) {
        if tag.as_ref().is_some_and(|tag| tag.closes && (tag.is("DOCNO") || tag.is("DOCID"))) {
            part.name = Some(text.trim().into()).filter(|name: &String| !name.is_empty());
            continue;
        }
        part.push(text);
        let Some(tag) = tag else { break };
        if tag.is("COREF") {
            part.add(source, tag, log)?;
        } else if tag.is("DOC") || tag.is("TEXT") && tag.attribute("PARTNO").is_some() {
            if tag.is("DOC") && !tag.closes {
                check_closed(source, part.opener, log)?;
                // OntoNotes appends the genre and the language, which its CoNLL names lack.
                document = tag.attribute("DOCNO").and_then(|name| name.split('@').next());
            }
            parts.push(std::mem::replace(&mut part, fresh()));
            (part.opener, part.is_ontonotes) = ((!tag.closes).then_some(tag.written), document.is_some());
            part.name = document.map(|name| match tag.attribute("PARTNO") {
                Some(number) => format!("({name}); part {number}"),
                None => name.into(),
            });
        } else {
            part.content.push(if ["s", "p", "HL", "TEXT", "TXT"].iter().any(|name| tag.is(name)) { '\n' } else { ' ' });
        }
    }
    check_closed(source, part.opener, log)?;
    parts.push(part);
    // Text between documents is no document, unless something in it is marked.
    parts.retain(|part| {
        part.opener.is_some() && !part.content.trim().is_empty() || !part.markables.is_empty() || !part.open.is_empty()
    });
    log.each(reading.monitor, "reading", parts, |part, log| part.finish(reading, log))
}

fn check_closed(source: &Source, opener: Option<&str>, log: &mut Log) -> Result<()> {
    let Some(opener) = opener else { return Ok(()) };
    log.broken(
        source.problem(Code::CutOff, opener, "this document has no </DOC>").remedy("check that the file is whole"),
    )
}

/// Whether a token is one of the treebank's null elements, such as `*PRO*` or `*T*-1`.
fn is_trace(token: &str) -> bool {
    let bare = token.trim_end_matches(|character: char| character.is_ascii_digit() || character == '-');
    bare.starts_with('*')
        && bare.ends_with('*')
        && bare.bytes().all(|byte| byte.is_ascii_alphabetic() || b"*?".contains(&byte))
}

impl<'a> Part<'a> {
    /// Appends text, with one space or line end between words.
    fn push(&mut self, text: &str) {
        for piece in sgml::unescaped(text).split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if !(self.is_ontonotes && is_trace(word)) {
                self.content.push_str(word);
            }
            if word.len() < piece.len() {
                let was_line_end = self.content.ends_with([' ', '\n']) && self.content.pop() == Some('\n');
                let is_line_end = piece.ends_with(['\n', '\r']) && !self.has_sentence_tags;
                self.content.push(if was_line_end || is_line_end { '\n' } else { ' ' });
            }
        }
    }

    fn add(&mut self, source: &Source, tag: Tag<'a>, log: &mut Log) -> Result<()> {
        let offset = self.content.len() as u32;
        if !tag.closes {
            if self.open.len() >= limits::NESTING {
                let message = format!("more than {} are open", counted(limits::NESTING, "mention"));
                return Err(source.problem(Code::Limit, tag.written, message).remedy("close each <COREF>").into());
            }
            self.open.push((tag, offset));
        } else if let Some((opener, start)) = self.open.pop() {
            self.markables.push((opener, Span::new(start, offset)));
        } else {
            let problem = source.problem(Code::Bracket, tag.written, "this </COREF> closes nothing");
            log.broken(problem.remedy("remove it, or mend its opening tag"))?;
        }
        Ok(())
    }

    /// Where a markable's `MIN` is. Of several, separated by bars, the first that is there.
    fn minimal(&self, tag: &Tag, span: Span<Bytes>) -> Option<Span<Bytes>> {
        let choices = sgml::unescaped(tag.attribute("MIN")?);
        let words = self.content[span.range()].replace('\n', " ");
        choices.split('|').find_map(|choice| {
            let choice = choice.split_whitespace().collect::<Vec<_>>().join(" ");
            let is_whole = |&at: &usize| {
                !words[..at].ends_with(char::is_alphanumeric)
                    && !words[at + choice.len()..].starts_with(char::is_alphanumeric)
            };
            let at = words.match_indices(&choice).map(|(at, _)| at).find(is_whole).or_else(|| words.find(&choice))?;
            Some(Span::new(span.start + at as u32, span.start + (at + choice.len()) as u32))
        })
    }

    fn finish(mut self, reading: &Reading, log: &mut Log) -> Result<Document> {
        let source = reading.source;
        for (tag, _) in &self.open {
            let problem = source.problem(Code::Bracket, tag.written, "this <COREF> never closes");
            log.broken(problem.remedy("add </COREF> after the mention"))?;
        }
        let place = source.place(self.opener.map_or(1, |opener| source.line_of(opener)));
        let minimal: Vec<_> = self.markables.iter().map(|(tag, span)| self.minimal(tag, *span)).collect();
        let spans = self.markables.iter().map(|(_, span)| span).chain(minimal.iter().flatten());
        let text = Text::from_running(std::mem::take(&mut self.content), spans.flat_map(|span| [span.start, span.end]));
        let wants_appositions = reading.options.links.iter().any(|label| label.eq_ignore_ascii_case("appos"));
        let (mut graph, mut ids, mut pointers) = (Graph::new(reading), HashMap::default(), Vec::new());
        let mut left_out = 0;
        for ((tag, span), minimal) in self.markables.iter().zip(minimal) {
            let nodes = text.nodes_in(*span);
            let is_apposition = tag.attribute("TYPE") == Some("APPOS") && !wants_appositions;
            if self.is_ontonotes && (nodes.is_empty() || is_apposition) {
                left_out += 1;
                continue;
            }
            let Some(id) = tag.attribute("ID").filter(|_| !nodes.is_empty()) else {
                let problem = source.problem(Code::Syntax, tag.written, "this <COREF> has no ID, or no words");
                log.broken(problem.remedy("write <COREF ID=\"1\">the words</COREF>"))?;
                continue;
            };
            let mut mention = Mention::new(nodes, 0).on_line(source.line_of(tag.written));
            if let Some(minimal) = minimal {
                mention.detail_mut().minimal = Extent::from_parts([text.nodes_in(minimal)]);
            }
            let is_kept = |name: &str| {
                let is = |other: &str| name.eq_ignore_ascii_case(other);
                !(is("ID") || is("REF") || is("TYPE") || is("MIN") && minimal.is_some())
            };
            for (name, value) in tag.attributes().filter(|(name, _)| is_kept(name)) {
                mention.detail_mut().attributes.push((name.to_lowercase(), value.into()));
            }
            let mention = graph.add(mention);
            graph.put_in(mention, id);
            ids.insert(id, mention);
            pointers.extend(tag.attribute("REF").map(|targets| (mention, targets, tag)));
        }
        for (anaphor, targets, tag) in pointers {
            let (label, line) = (tag.attribute("TYPE").unwrap_or("IDENT"), graph.mentions[anaphor as usize].line);
            for (index, target) in targets.split_whitespace().enumerate() {
                match (ids.get(target), Meaning::of(label)) {
                    (Some(&other), Meaning::Identity) if index > 0 => {
                        graph.link(anaphor, other, "alternative", Meaning::Alternative, line);
                    }
                    (Some(&antecedent), meaning) => graph.link(anaphor, antecedent, label, meaning, line),
                    (None, _) => {
                        let message = format!("REF names {}, which is no ID; the link is dropped", quoted(target));
                        log.warn(source.problem(Code::DanglingLink, target, message).remedy("correct the REF"));
                    }
                }
            }
        }
        if left_out > 0 {
            let message =
                format!("{} left out, as in CoNLL-2012: parts of appositions, or traces", counted(left_out, "span"));
            let problem = Diagnostic::new(Code::Ignored, message).at(place.clone());
            log.warn(problem.remedy("--links IDENT,APPOS reads the appositions"));
        }
        graph.finish(Draft { place, ..Draft::new(self.name.map(Name::given).unwrap_or_default(), text) }, log)
    }
}
