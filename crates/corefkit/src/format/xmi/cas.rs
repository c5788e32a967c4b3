//! UIMA's common analysis structure: a text, and elements that point into it and at each other.

use std::borrow::Cow;

use foldhash::HashMap;
use roxmltree::Node;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::quoted;
use crate::format::webanno::layers::{Utf16, push_cut};
use crate::format::{offsets, xml};
use crate::model::{Bytes, Draft, Extent, Mention, Name, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

pub(super) type Element<'a> = Node<'a, 'a>;

/// An element's `xmi:id`.
pub(super) fn id<'a>(element: Element<'a>) -> &'a str {
    let id = element.attributes().find(|attribute| attribute.name() == "id" && attribute.namespace().is_some());
    id.map_or("", |id| id.value())
}

pub(super) fn name<'a>(element: Element<'a>) -> &'a str {
    element.tag_name().name()
}

/// Whether the package of an element's type has `part` in its path.
pub(super) fn is_from(element: Element, part: &str) -> bool {
    element.tag_name().namespace().is_some_and(|package| package.contains(part))
}

pub(super) struct Cas<'a> {
    source: &'a Source<'a>,
    /// All but the annotations of other views.
    pub elements: Vec<Element<'a>>,
    by_id: HashMap<&'a str, Element<'a>>,
    content: Cow<'a, str>,
    offsets: Utf16,
}

impl<'a> Cas<'a> {
    pub fn new(source: &'a Source<'a>, tree: &'a roxmltree::Document<'a>, log: &mut Log) -> Result<Self> {
        let mut elements: Vec<_> = tree.root_element().children().filter(Node::is_element).collect();
        let sofas = elements.iter().filter(|&&element| name(element) == "Sofa");
        let sofas = sofas.filter_map(|&sofa| Some((sofa, sofa.attribute("sofaString")?)));
        let Some((sofa, content)) = sofas.min_by_key(|(sofa, _)| sofa.attribute("sofaID") != Some("_InitialView"))
        else {
            let problem =
                source.problem(Code::MissingLayer, xml::written(tree.root_element()), "no `Sofa` holds a text");
            return Err(problem.remedy("export the document as UIMA CAS XMI").into());
        };
        elements.retain(|element| element.attribute("sofa").is_none_or(|own| own == id(sofa)));
        let whole =
            elements.iter().filter(|&&element| matches!(name(element), "DocumentMetaData" | "DocumentAnnotation"));
        let stated = whole.filter_map(|element| element.attribute("end")?.parse::<usize>().ok()).max();
        let mut content = Cow::from(content);
        if let Some(stated) = stated.filter(|&stated| stated > 0 && stated != content.encode_utf16().count()) {
            // An editor that composes or decomposes accents moves the text under the offsets.
            let forms: [String; 2] = [content.nfc().collect(), content.nfd().collect()];
            match forms.into_iter().find(|form| form.encode_utf16().count() == stated) {
                Some(form) => content = form.into(),
                None => {
                    let message = "the text is not as long as the file says, so the offsets may not fit it";
                    let problem = source.problem(Code::TextDiffers, xml::written(sofa), message);
                    log.broken(problem.remedy("export the file again, and do not save it from an editor"))?;
                }
            }
        }
        let by_id = elements.iter().map(|&element| (id(element), element)).collect();
        Ok(Self { source, elements, by_id, offsets: Utf16::new(&content), content })
    }

    pub fn get(&self, id: &str) -> Option<Element<'a>> {
        self.by_id.get(id).copied()
    }

    pub fn line(&self, element: Element) -> u32 {
        self.source.line_of(xml::written(element))
    }

    pub fn problem(&self, code: Code, element: Element, message: impl Into<String>) -> Diagnostic {
        self.source.problem(code, xml::written(element), message)
    }

    /// The elements that a feature points to, directly or through an array.
    pub fn targets(&self, element: Element<'a>, feature: &str, log: &mut Log) -> Vec<Element<'a>> {
        let ids = element.attribute(feature).unwrap_or("");
        let array = self.get(ids).filter(|&array| name(array) == "FSArray");
        let ids = array.map_or(ids, |array| array.attribute("elements").unwrap_or(""));
        ids.split_ascii_whitespace().filter_map(|id| self.resolve(element, id, log)).collect()
    }

    /// The one element that a feature points to.
    pub fn target(&self, element: Element<'a>, feature: &str, log: &mut Log) -> Option<Element<'a>> {
        self.resolve(element, element.attribute(feature)?.trim(), log)
    }

    fn resolve(&self, element: Element, id: &str, log: &mut Log) -> Option<Element<'a>> {
        if matches!(id, "" | "0") {
            return None;
        }
        self.get(id).or_else(|| {
            let message = format!("no element has the id {}; the link to it is dropped", quoted(id));
            log.warn(self.problem(Code::DanglingLink, element, message).remedy("export the file again"));
            None
        })
    }

    /// Some writers leave out an offset of 0.
    fn bytes(&self, element: Element, log: &mut Log) -> Result<Option<Span<Bytes>>> {
        let offset = |name| element.attribute(name).map_or(Some(0), |offset: &str| offset.trim().parse().ok());
        let bytes =
            offset("begin").zip(offset("end")).and_then(|(begin, end)| self.offsets.bytes(&self.content, begin, end));
        if bytes.is_none() {
            let problem =
                self.problem(Code::Span, element, "the span is reversed, outside the text or inside a character");
            log.broken(problem.remedy("correct `begin` and `end`, which count UTF-16 code units"))?;
        }
        Ok(bytes)
    }

    fn segments(&self, kind: &str, log: &mut Log) -> Result<Vec<Span<Bytes>>> {
        let mut spans = Vec::new();
        for &element in
            self.elements.iter().filter(|&&element| name(element) == kind && is_from(element, "segmentation"))
        {
            spans.extend(self.bytes(element, log)?.filter(|span| !span.is_empty()));
        }
        spans.sort_unstable_by_key(|span| (span.start, !span.end));
        spans.dedup_by(|next, previous| next.start < previous.end);
        Ok(spans)
    }

    /// A draft with the text, and a mention for each of `markables` that holds any of it.
    ///
    /// `parts` are the elements with offsets, each after the index of its markable, in the order of those.
    pub fn mentions(
        &self,
        markables: &[Element],
        parts: &[(usize, Element)],
        log: &mut Log,
    ) -> Result<(Draft, Vec<Option<Mention>>)> {
        let (mut owners, mut marked) = (Vec::new(), Vec::new());
        for &(owner, part) in parts {
            if let Some(bytes) = self.bytes(part, log)? {
                owners.push(owner);
                marked.push(bytes);
            }
        }
        let (text, nodes) = self.text(&marked, log)?;
        let mut mentions = vec![None; markables.len()];
        let placed: Vec<_> = owners.into_iter().zip(nodes).collect();
        for parts in placed.chunk_by(|a, b| a.0 == b.0) {
            let (owner, markable) = (parts[0].0, markables[parts[0].0]);
            match Extent::from_parts(parts.iter().map(|&(_, nodes)| nodes)) {
                Some(extent) => mentions[owner] = Some(Mention::new(extent, 0).on_line(self.line(markable))),
                None => log.warn(offsets::wordless(self.source, xml::written(markable))),
            }
        }
        Ok((Draft { place: self.source.place(1), ..Draft::new(Name::default(), text) }, mentions))
    }

    /// The text, in the file's own tokens if it has any, and the nodes of each `marked` span.
    fn text(&self, marked: &[Span<Bytes>], log: &mut Log) -> Result<(Text, Vec<Span>)> {
        let mut tokens = self.segments("Token", log)?;
        let mut sentences: Vec<u32> = self.segments("Sentence", log)?.iter().map(|span| span.start).collect();
        if tokens.is_empty() {
            let running =
                Text::from_running(self.content.to_string(), marked.iter().flat_map(|span| [span.start, span.end]));
            if sentences.is_empty() {
                if !marked.iter().any(|span| span.is_empty()) {
                    let nodes = marked.iter().map(|&span| running.nodes_in(span)).collect();
                    return Ok((running, nodes));
                }
                sentences.extend(running.sentences().map(|sentence| running.offsets()[sentence.start as usize].start));
            }
            tokens = running.offsets().to_vec();
        }
        let mut text = Text::new(TextKind::Words);
        let nodes = push_cut(&mut text, &self.content, &tokens, &sentences, marked);
        Ok((text, nodes))
    }
}
