//! Where heads come from when an annotation does not give them.
//!
//! Two mentions of the same words must get the same head, or a perfect response would not match under `--match head`.
//! So all sides take the heads that they lack from one source: the first word, another side's mention of the same
//! words, or else one parse.

use foldhash::HashMap;

use super::Side;
use crate::model::{Document, Extent, NodeId};
use crate::settings::Wanted;
use crate::{Code, Diagnostic, Format};

pub(super) enum Heads<'s> {
    /// Every mention's head is its first word, whatever a side says.
    FirstWord,
    /// A mention has its own head, or else the one that another side gives the same nodes, or else the parse's.
    Annotated(HashMap<&'s Extent, NodeId>),
}

impl<'s> Heads<'s> {
    /// The first of `sides` plays the key.
    pub fn of(sides: &'s [Side], wanted: Wanted) -> Self {
        let is_headless_conllu =
            |side: &Side| side.document().provenance.format == Some(Format::Conllu) && !has_heads(side.document());
        if wanted.first_word_heads && !has_heads(sides[0].document()) && sides.iter().any(is_headless_conllu) {
            return Self::FirstWord;
        }
        let mut by_extent = HashMap::default();
        if sides.iter().any(|side| lacks_a_head(side.document())) {
            for side in sides.iter().rev() {
                for id in side.mentions() {
                    if let Some(head) = side.document().mention(id).head.and_then(|head| side.shared_node(head)) {
                        by_extent.insert(side.extent(id), head);
                    }
                }
            }
        }
        Self::Annotated(by_extent)
    }
}

fn has_heads(document: &Document) -> bool {
    document.mentions().iter().any(|mention| mention.head.is_some())
}

fn lacks_a_head(document: &Document) -> bool {
    document.mentions().iter().any(|mention| mention.head.is_none() && mention.extent.size() > 1)
}

/// The warning, if some of `keys` had their first words taken for their heads.
pub(crate) fn first_word_warning<'s>(mut keys: impl Iterator<Item = &'s Side<'s>>) -> Option<Diagnostic> {
    let key = keys.find(|key| key.has_first_word_heads && lacks_a_head(key.document()))?;
    let message = "mentions have no `head`: as in the official scorer, their first words are taken, on every side";
    let problem = Diagnostic::new(Code::FirstWordHeads, message).at(key.document().place.clone());
    Some(problem.remedy("for heads from the parse, pass --match head --singletons drop instead of --preset"))
}
