//! `<COREF>` tags in running text. MUC's point to their antecedent with `REF`; OntoNotes' share their entity's `ID`.

mod content;
mod markable;
mod sgml;

use foldhash::{HashMap, HashMapExt};

use super::labels;
use super::links::Graph;
use super::offsets::Finder;
use super::{ReadContext, xml};
use crate::diagnostic::{counted, quoted};
use crate::model::{Document, Draft, Extent, Meaning, Mention, MentionId, Name, Text};
use crate::source::{Source, offset_in};
use crate::{Code, Diagnostic, Log, Result, limits};
use content::Content;
use markable::Markable;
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
    content: Content,
    markables: Vec<Markable<'a>>,
    /// The indices of the markables that have not closed.
    open: Vec<usize>,
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = reading.source;
    let has_sentence_tags = ["</s>", "</S>"].iter().any(|tag| source.text().contains(tag));
    let fresh = || Part { content: Content { has_sentence_tags, ..Content::default() }, ..Part::default() };
    let (mut parts, mut part, mut document, mut is_ontonotes) = (Vec::new(), fresh(), None, false);
    let (mut line, mut line_ends) = (1, memchr::memchr_iter(source.newline(), source.text().as_bytes()).peekable());
    for (text, tag) in sgml::pieces(source.text()) {
        if tag.as_ref().is_some_and(|tag| tag.closes && (tag.is("DOCNO") || tag.is("DOCID"))) {
            part.name = Some(text.trim().into()).filter(|name: &String| !name.is_empty());
            continue;
        }
        part.content.push(text);
        let Some(tag) = tag else { break };
        if tag.is("COREF") && tag.closes {
            part.close(source, &tag, log)?;
        } else if tag.is("COREF") {
            let offset = offset_in(source.text(), tag.written);
            line += std::iter::from_fn(|| line_ends.next_if(|&end| end < offset)).count() as u32;
            part.open(source, &tag, line)?;
        } else if tag.is("DOC") || tag.is("TEXT") && tag.attribute("PARTNO").is_some() {
            if tag.is("DOC") && !tag.closes {
                check_closed(source, part.opener, log)?;
                // OntoNotes appends the genre and the language, which its CoNLL names lack.
                document = tag.attribute("DOCNO").or(tag.attribute("DOCID")).and_then(|name| name.split('@').next());
                is_ontonotes = tag.attribute("DOCNO").is_some();
            }
            is_ontonotes |= document.is_some() && tag.is("TEXT");
            parts.push(std::mem::replace(&mut part, fresh()));
            (part.opener, part.content.is_ontonotes) = ((!tag.closes).then_some(tag.written), is_ontonotes);
            part.name = document.map(|name| match tag.attribute("PARTNO") {
                Some(number) => format!("({name}); part {number}"),
                None => name.into(),
            });
        } else {
            let ends_sentence = ["s", "p", "HL", "TEXT", "TXT"].iter().any(|name| tag.is(name));
            part.content.separate(ends_sentence);
        }
    }
    check_closed(source, part.opener, log)?;
    parts.push(part);
    // Text between documents is no document, unless something in it is marked.
    parts.retain(|part| part.opener.is_some() && !part.content.text.trim().is_empty() || !part.markables.is_empty());
    log.each(reading.monitor, "reading", parts, |part, log| part.finish(reading, log))
}

fn check_closed(source: &Source, opener: Option<&str>, log: &mut Log) -> Result<()> {
    let Some(opener) = opener else { return Ok(()) };
    log.broken(
        source.problem(Code::CutOff, opener, "this document has no </DOC>").remedy("check that the file is whole"),
    )
}

impl<'a> Part<'a> {
    fn open(&mut self, source: &Source, tag: &Tag<'a>, line: u32) -> Result<()> {
        if self.open.len() >= limits::NESTING {
            let message = format!("more than {} are open", counted(limits::NESTING, "mention"));
            return Err(source.problem(Code::Limit, tag.written, message).remedy("close each <COREF>").into());
        }
        self.open.push(self.markables.len());
        self.markables.push(Markable::open(tag, line, &self.content));
        Ok(())
    }

    fn close(&mut self, source: &Source, tag: &Tag, log: &mut Log) -> Result<()> {
        let Some(markable) = self.open.pop().map(|index| &mut self.markables[index]) else {
            let problem = source.problem(Code::Bracket, tag.written, "this </COREF> closes nothing");
            return log.broken(problem.remedy("remove it, or mend its opening tag"));
        };
        let [start, end] = [markable.written, tag.written].map(|written| offset_in(source.text(), written));
        markable.close(&source.text()[start + markable.written.len()..end], &self.content);
        if markable.is_whole {
            return Ok(());
        }
        let problem = source.problem(Code::Span, markable.written, "S_OFF or E_OFF does not fit the mention's words");
        log.broken(problem.remedy("count the characters to leave out of the first and the last token"))
    }

    fn finish(mut self, reading: &ReadContext, log: &mut Log) -> Result<Document> {
        let (source, is_ontonotes) = (reading.source, self.content.is_ontonotes);
        for &index in &self.open {
            let problem = source.problem(Code::Bracket, self.markables[index].written, "this <COREF> never closes");
            log.broken(problem.remedy("add </COREF> after the mention"))?;
        }
        self.markables.retain(|markable| markable.is_whole);
        let place = source.place(self.opener.map_or(1, |opener| source.line_of(opener)));
        let spans = self.markables.iter().flat_map(|markable| [markable.span].into_iter().chain(markable.minimal));
        let text = Text::from_running(self.content.text, spans.flat_map(|span| [span.start, span.end]));
        let wants_appositions = reading.options.links.iter().any(|label| label.eq_ignore_ascii_case("appos"));
        let (mut graph, mut finder) = (Graph::new(reading), Finder::new(&text));
        let (mut ids, mut pointers) = (HashMap::with_capacity(self.markables.len()), Vec::new());
        let mut left_out = 0;
        for markable in &mut self.markables {
            let nodes = finder.nodes_in(markable.span);
            let is_apposition = is_ontonotes && markable.kind == Some("APPOS");
            if is_ontonotes && nodes.is_empty() || is_apposition && !wants_appositions {
                left_out += 1;
                continue;
            }
            let Some(id) = markable.id.filter(|_| !nodes.is_empty()) else {
                let problem = source.problem(Code::Syntax, markable.written, "this <COREF> has no ID, or no words");
                log.broken(problem.remedy("write <COREF ID=\"1\">the words</COREF>"))?;
                continue;
            };
            let mut mention = Mention::new(nodes, 0).on_line(markable.line);
            if markable.minimal.is_some() || !markable.attributes.is_empty() {
                let detail = mention.detail_mut();
                detail.minimal = markable.minimal.and_then(|minimal| Extent::from_parts([finder.nodes_in(minimal)]));
                detail.attributes = std::mem::take(&mut markable.attributes);
            }
            let mention = graph.add(mention);
            if is_apposition {
                // An apposition's chain is another than the entity with the same ID.
                graph.put_in(mention, &format!("APPOS-{id}"));
            } else if let Some(namesake) = ids.insert(id, mention) {
                [namesake, mention].into_iter().for_each(|mention| graph.put_in(mention, id));
            } else if markable.targets.is_empty() {
                graph.put_in(mention, id);
            }
            pointers.push((mention, &*markable));
        }
        for (anaphor, markable) in pointers {
            link(source, anaphor, markable, &ids, &mut graph, log);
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

/// Follows a markable's `REF`. Of several antecedents, the first is the preferred reading.
fn link(
    source: &Source,
    anaphor: MentionId,
    markable: &Markable,
    ids: &HashMap<&str, MentionId>,
    graph: &mut Graph,
    log: &mut Log,
) {
    let (label, line) = (markable.kind.unwrap_or("IDENT"), markable.line);
    for (index, target) in markable.targets.split_ascii_whitespace().enumerate() {
        match (ids.get(target), labels::meaning(label)) {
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
