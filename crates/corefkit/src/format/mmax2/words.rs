//! The base data: the words, which markables name by their ids.

use foldhash::{HashMap, HashMapExt};
use roxmltree::Node;

use crate::format::xml;
use crate::model::{Extent, NodeId, Span};
use crate::source::Source;
use crate::{Code, Id, IdVec, Result};

pub(super) struct Words<'a> {
    pub forms: IdVec<NodeId, &'a str>,
    ids: WordIds<'a>,
}

enum WordIds<'a> {
    /// `word_1`, `word_2` and so on, as MMAX2 makes them. These need no table, which is faster.
    Numbered,
    Arbitrary(HashMap<&'a str, NodeId>),
}

impl<'a> Words<'a> {
    pub fn read(source: &Source, root: Node<'a, '_>) -> Result<Self> {
        let mut forms = IdVec::new();
        let mut is_numbered = true;
        for word in xml::elements(root, "word") {
            let node = forms.add(xml::trimmed_text(word));
            is_numbered &= id_of(word).and_then(numbered_node) == Some(node);
        }
        if is_numbered {
            return Ok(Self { forms, ids: WordIds::Numbered });
        }
        let mut by_id = HashMap::with_capacity(forms.len());
        for (node, word) in forms.ids().zip(xml::elements(root, "word")) {
            let has_new_id = match id_of(word) {
                Some(id) => by_id.insert(id, node).is_none(),
                None => false,
            };
            if !has_new_id {
                let problem = source.problem(Code::Syntax, xml::written(word), "a word has no id of its own");
                return Err(problem.remedy("give each word one").into());
            }
        }
        Ok(Self { forms, ids: WordIds::Arbitrary(by_id) })
    }

    /// The words in the value of a `span` attribute, unless it is broken.
    pub fn extent(&self, span: &str) -> Option<Extent> {
        parse_extent(span, |id| self.node(id))
    }

    fn node(&self, id: &str) -> Option<NodeId> {
        match &self.ids {
            WordIds::Numbered => numbered_node(id).filter(|node| node.index() < self.forms.len()),
            WordIds::Arbitrary(by_id) => by_id.get(id).copied(),
        }
    }
}

fn id_of<'a>(word: Node<'a, '_>) -> Option<&'a str> {
    word.attribute("id").map(str::trim_ascii)
}

/// The node that an id would have, if the words are numbered in order from 1.
fn numbered_node(id: &str) -> Option<NodeId> {
    let number: u32 = id.strip_prefix("word_")?.parse().ok()?;
    number.checked_sub(1).map(NodeId::new)
}

/// The words of a span such as `word_1..word_3,word_7`, unless it is reversed or `node_of` lacks one of its ids.
pub(in crate::format) fn parse_extent(span: &str, node_of: impl Fn(&str) -> Option<NodeId>) -> Option<Extent> {
    // Nearly every span is continuous, and needs no list of parts.
    if !span.contains(',') {
        return parse_part(span, &node_of).map(Extent::from);
    }
    let parts: Vec<Span> = span.split(',').map(|part| parse_part(part, &node_of)).collect::<Option<_>>()?;
    Extent::from_parts(parts)
}

/// Reads `word_7`, `word_1..word_3`, or `word_1..3`, which MMAX2 also takes.
fn parse_part(part: &str, node_of: impl Fn(&str) -> Option<NodeId>) -> Option<Span> {
    // A part is short, so a plain loop beats `split_once`.
    let (first_id, last_id) = match part.as_bytes().windows(2).position(|pair| pair == b"..") {
        Some(dots) => (part[..dots].trim_ascii(), part[dots + 2..].trim_ascii()),
        None => (part.trim_ascii(), part.trim_ascii()),
    };
    let first = node_of(first_id)?;
    let last = match node_of(last_id) {
        Some(last) => last,
        None => {
            let (prefix, _number) = first_id.rsplit_once('_')?;
            node_of(&format!("{prefix}_{last_id}"))?
        }
    };
    (first <= last).then(|| Span::from_to(first, last))
}
