//! The elements of one `<text>`, and the words that each stands for.

use foldhash::{HashMap, HashMapExt};
use roxmltree::Node;

use crate::diagnostic::quoted;
use crate::format::{mmax2, xml};
use crate::model::{Extent, NodeId, Span};
use crate::source::Source;
use crate::{Code, Id, IdVec, Result};

/// `xml:id`, or a plain `id`.
pub(super) fn id_of<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element.attributes().find(|attribute| attribute.name() == "id").map(|id| id.value())
}

/// An element, with the words between its tags.
#[derive(Clone, Copy)]
pub(super) struct Subtree<'a> {
    pub element: Node<'a, 'a>,
    pub inside: Span,
}

/// An element whose end has not been reached.
struct OpenElement<'a> {
    element: Node<'a, 'a>,
    first_word: NodeId,
}

#[derive(Default)]
pub(super) struct Trees<'a> {
    pub words: IdVec<NodeId, Node<'a, 'a>>,
    /// The sentences, constituents and names, each after those inside it.
    pub groups: Vec<Subtree<'a>>,
    pub by_id: HashMap<&'a str, Subtree<'a>>,
    pub relations: Vec<Node<'a, 'a>>,
}

impl<'a> Trees<'a> {
    /// Walks through the elements in the order of their opening tags, with a stack of those that are open.
    pub fn read(source: &Source, text: Node<'a, 'a>) -> Result<Self> {
        let elements: Vec<Node> = text.descendants().filter(Node::is_element).collect();
        let mut trees = Self { by_id: HashMap::with_capacity(elements.len()), ..Self::default() };
        let mut open: Vec<OpenElement> = Vec::new();
        for element in elements {
            // All that was opened since this element's parent has ended.
            while let Some(ended) = open.pop_if(|innermost| Some(innermost.element) != element.parent()) {
                trees.close(source, ended)?;
            }
            open.push(OpenElement { element, first_word: trees.words.next_id() });
            match element.tag_name().name() {
                "word" => trees.words.push(element),
                "relation" | "splitRelation" => trees.relations.push(element),
                "anaphora" => {
                    let message = "this is TüBa-D/Z's older XML, which is not read";
                    let problem = source.problem(Code::UnknownFormat, xml::written(element), message);
                    return Err(problem.remedy("name the release's ExportXML file, whose root is <exml-doc>").into());
                }
                _ => {}
            }
        }
        while let Some(ended) = open.pop() {
            trees.close(source, ended)?;
        }
        Ok(trees)
    }

    fn close(&mut self, source: &Source, ended: OpenElement<'a>) -> Result<()> {
        let element = ended.element;
        let subtree = Subtree { element, inside: Span::new(ended.first_word.number(), self.words.next_id().number()) };
        if matches!(element.tag_name().name(), "sentence" | "node" | "ne") {
            self.groups.push(subtree);
        }
        let Some(id) = id_of(element) else { return Ok(()) };
        if self.by_id.insert(id, subtree).is_some() {
            let problem = source.problem(Code::Syntax, xml::written(element), format!("{} is used twice", quoted(id)));
            return Err(problem.remedy("give each word and node its own id").into());
        }
        Ok(())
    }

    /// The words that an element stands for, unless it has none or they are broken.
    ///
    /// One with a gap, or one that had to close early because it crosses another, lists them as in `span="w5,w7..w9"`.
    pub fn extent(&self, subtree: Subtree) -> Option<Extent> {
        match subtree.element.attribute("span") {
            Some(span) => mmax2::parse_extent(span, |id| self.word(id)),
            None => Extent::from_parts([subtree.inside]),
        }
    }

    fn word(&self, id: &str) -> Option<NodeId> {
        let subtree = self.by_id.get(id)?;
        subtree.element.has_tag_name("word").then(|| subtree.inside.first())
    }
}
