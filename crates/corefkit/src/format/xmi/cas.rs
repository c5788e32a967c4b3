//! UIMA's common analysis structure: a text, and elements that point into it and at each other.

use std::borrow::Cow;

use foldhash::HashMap;
use roxmltree::Node;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::quoted;
use crate::format::xml;
use crate::model::utf16::Utf16Offsets;
use crate::model::{Bytes, Span};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

pub(super) type Element<'a> = Node<'a, 'a>;

/// An element's `xmi:id`; empty if it has none.
pub(super) fn xmi_id<'a>(element: Element<'a>) -> &'a str {
    let id = element.attributes().find(|attribute| attribute.name() == "id" && attribute.namespace().is_some());
    id.map_or("", |id| id.value())
}

/// The name of an element's type, without its package.
pub(super) fn type_name<'a>(element: Element<'a>) -> &'a str {
    element.tag_name().name()
}

/// Whether the package of an element's type has `part` in its path.
pub(super) fn is_from_package(element: Element, part: &str) -> bool {
    element.tag_name().namespace().is_some_and(|package| package.contains(part))
}

/// Whether an element marks some of the text. Only `end` tells, since some writers leave out an offset of 0.
pub(super) fn has_offsets(element: Element) -> bool {
    element.has_attribute("end")
}

pub(super) struct Cas<'a> {
    pub source: &'a Source<'a>,
    /// The text that the elements point into.
    pub content: Cow<'a, str>,
    offsets: Utf16Offsets,
    /// All but those that point into another text of the file.
    elements: Vec<Element<'a>>,
    by_id: HashMap<&'a str, Element<'a>>,
}

impl<'a> Cas<'a> {
    pub fn new(source: &'a Source<'a>, tree: &'a roxmltree::Document<'a>, log: &mut Log) -> Result<Self> {
        let root = tree.root_element();
        let mut elements: Vec<Element> = root.children().filter(Node::is_element).collect();
        let Some(sofa) = Sofa::find(&elements) else {
            let problem = source.problem(Code::MissingLayer, xml::written(root), "no `Sofa` holds a text");
            return Err(problem.remedy("export the document as UIMA CAS XMI").into());
        };
        let sofa_id = xmi_id(sofa.element);
        elements.retain(|element| element.attribute("sofa").is_none_or(|id| id == sofa_id));
        let content = match stated_length(&elements) {
            Some(length) => sofa.text_of_length(length, source, log)?,
            None => sofa.text.into(),
        };
        let by_id = elements.iter().map(|&element| (xmi_id(element), element)).collect();
        Ok(Self { source, offsets: Utf16Offsets::new(&content), content, elements, by_id })
    }

    pub fn elements(&self) -> impl Iterator<Item = Element<'a>> {
        self.elements.iter().copied()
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
        let mut ids = element.attribute(feature).unwrap_or("");
        if let Some(array) = self.get(ids)
            && type_name(array) == "FSArray"
        {
            ids = array.attribute("elements").unwrap_or("");
        }
        ids.split_ascii_whitespace().filter_map(|id| self.follow(element, id, log)).collect()
    }

    /// The one element that a feature points to.
    pub fn target(&self, element: Element<'a>, feature: &str, log: &mut Log) -> Option<Element<'a>> {
        self.follow(element, element.attribute(feature)?.trim(), log)
    }

    /// The element with the `id` that `pointing` names. Warns if there is none, unless the id is UIMA's null.
    fn follow(&self, pointing: Element, id: &str, log: &mut Log) -> Option<Element<'a>> {
        if matches!(id, "" | "0") {
            return None;
        }
        let target = self.get(id);
        if target.is_none() {
            let message = format!("no element has the id {}; the link to it is dropped", quoted(id));
            log.warn(self.problem(Code::DanglingLink, pointing, message).remedy("export the file again"));
        }
        target
    }

    /// Where an element is in the content, unless it is broken and dropped.
    pub fn bytes(&self, element: Element, log: &mut Log) -> Result<Option<Span<Bytes>>> {
        if let Some(begin) = offset(element, "begin")
            && let Some(end) = offset(element, "end")
            && let Some(bytes) = self.offsets.bytes(&self.content, begin, end)
        {
            return Ok(Some(bytes));
        }
        let problem = self.problem(Code::Span, element, "the span is reversed, outside the text or inside a character");
        log.broken(problem.remedy("correct `begin` and `end`, which count UTF-16 code units"))?;
        Ok(None)
    }
}

/// Nothing if it is no number. Some writers leave out an offset of 0.
fn offset(element: Element, feature: &str) -> Option<u32> {
    match element.attribute(feature) {
        Some(number) => number.trim().parse().ok(),
        None => Some(0),
    }
}

/// The length of the text in UTF-16 code units, if an annotation of the whole document gives it.
fn stated_length(elements: &[Element]) -> Option<usize> {
    let wholes =
        elements.iter().filter(|&&element| matches!(type_name(element), "DocumentMetaData" | "DocumentAnnotation"));
    let length = wholes.filter_map(|element| element.attribute("end")?.parse().ok()).max()?;
    (length > 0).then_some(length)
}

/// UIMA's "subject of analysis": an element that holds a text.
struct Sofa<'a> {
    element: Element<'a>,
    text: &'a str,
}

impl<'a> Sofa<'a> {
    /// That of the initial view, or else the first.
    fn find(elements: &[Element<'a>]) -> Option<Self> {
        let mut first = None;
        for &element in elements.iter().filter(|&&element| type_name(element) == "Sofa") {
            let Some(text) = element.attribute("sofaString") else { continue };
            if element.attribute("sofaID") == Some("_InitialView") {
                return Some(Self { element, text });
            }
            first = first.or(Some(Self { element, text }));
        }
        first
    }

    /// The text as it was when it had `length` code units.
    ///
    /// An editor that composes or decomposes accents moves the text under the offsets, which can be undone.
    fn text_of_length(&self, length: usize, source: &Source, log: &mut Log) -> Result<Cow<'a, str>> {
        if self.text.encode_utf16().count() == length {
            return Ok(self.text.into());
        }
        let composed: String = self.text.nfc().collect();
        let decomposed: String = self.text.nfd().collect();
        for form in [composed, decomposed] {
            if form.encode_utf16().count() == length {
                return Ok(form.into());
            }
        }
        let message = "the text is not as long as the file says, so the offsets may not fit it";
        let problem = source.problem(Code::TextDiffers, xml::written(self.element), message);
        log.broken(problem.remedy("export the file again, and do not save it from an editor"))?;
        Ok(self.text.into())
    }
}
