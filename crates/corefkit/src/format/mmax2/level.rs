//! A level: one file of markables, such as coreference, chunks or sentences.

use roxmltree::{Attribute, Node};

use super::attributes::Connection;
use super::words::Words;
use crate::diagnostic::quoted;
use crate::format::xml;
use crate::id::id_type;
use crate::model::Extent;
use crate::source::Source;
use crate::{Code, IdVec, Log, Result};

id_type! {
    /// The place of a level among those that the project lists.
    pub(super) struct LevelId;
}

pub(super) type Levels<'a> = IdVec<LevelId, Level<'a>>;

pub(super) struct Level<'a> {
    pub name: &'a str,
    pub source: &'a Source<'a>,
    pub markables: Vec<Node<'a, 'a>>,
}

impl Level<'_> {
    /// Whether its markables are mentions even where nothing points to them, unlike sentences or chunks.
    pub fn holds_mentions(&self) -> bool {
        self.name.starts_with("coref") || self.markables.iter().flat_map(Node::attributes).any(is_about_reference)
    }

    /// The words of a markable, unless it is broken and dropped.
    pub fn extent(&self, markable: Node, words: &Words, log: &mut Log) -> Result<Option<Extent>> {
        let span = markable.attribute("span").unwrap_or("");
        let extent = words.extent(span);
        if extent.is_none() {
            let message = format!("the span {} is reversed, or names a word that is not there", quoted(span));
            let problem = self.source.problem(Code::Span, xml::written(markable), message);
            log.broken(problem.remedy("correct the span, or restore the file of words"))?;
        }
        Ok(extent)
    }
}

fn is_about_reference(attribute: Attribute) -> bool {
    let name = attribute.name();
    matches!(name, "np_form" | "referentiality") || Connection::detect(name, attribute.value()).is_some()
}
