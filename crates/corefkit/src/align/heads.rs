//! Where heads come from when an annotation does not give them.
//!
//! Two mentions of the same words must get the same head, or a perfect response would not match under the option `match = head`.
//! So all sides take the heads that they lack from one source: the first word, another side's mention of the same
//! words, or else one parse.

use foldhash::HashMap;

use super::side::Side;
use crate::model::{Document, Extent, NodeId};
use crate::settings::Wanted;
use crate::{Code, Diagnostic, Format};

pub(super) enum HeadSource<'s> {
    /// Every mention's head is its first word, whatever a side says.
    FirstWord,
    /// A mention has its own head, or else the one that another side gives the same nodes, or else the parse's.
    ///
    /// It holds the heads that the sides give, by extent. Both are in the shared coordinates.
    Annotated(HashMap<&'s Extent, NodeId>),
}

impl<'s> HeadSource<'s> {
    /// The first of `sides` plays the key.
    pub fn choose(sides: &'s [Side], wanted: Wanted) -> Self {
        if wanted.first_word_heads && scorer_takes_first_words(sides) {
            return Self::FirstWord;
        }
        // They are needed only if some mention lacks its head.
        if !sides.iter().any(|side| lacks_a_head(side.document())) {
            return Self::Annotated(HashMap::default());
        }
        Self::Annotated(annotated_heads(sides))
    }
}

/// The official scorer does so for CoNLL-U without heads. If the key has heads, those are used instead.
fn scorer_takes_first_words(sides: &[Side]) -> bool {
    let Some(key) = sides.first() else { return false };
    !has_heads(key.document()) && sides.iter().any(|side| is_conllu_without_heads(side.document()))
}

fn is_conllu_without_heads(document: &Document) -> bool {
    document.provenance.format == Some(Format::Conllu) && !has_heads(document)
}

fn annotated_heads<'s>(sides: &'s [Side]) -> HashMap<&'s Extent, NodeId> {
    let mut heads = HashMap::default();
    // Backwards, so that an earlier side's head replaces a later one's.
    for side in sides.iter().rev() {
        for id in side.mentions() {
            if let Some(head) = side.document().mention(id).head
                && let Some(shared_head) = side.shared_node(head)
            {
                heads.insert(side.extent(id), shared_head);
            }
        }
    }
    heads
}

fn has_heads(document: &Document) -> bool {
    document.mentions().iter().any(|mention| mention.head.is_some())
}

/// A mention of one node is its own head.
fn lacks_a_head(document: &Document) -> bool {
    document.mentions().iter().any(|mention| mention.head.is_none() && mention.extent.size() > 1)
}

/// The warning, if some of `keys` had their first words taken for their heads.
pub(crate) fn first_word_warning<'s>(mut keys: impl Iterator<Item = &'s Side<'s>>) -> Option<Diagnostic> {
    let key = keys.find(|key| key.has_first_word_heads && lacks_a_head(key.document()))?;
    let message = "mentions have no `head`: as in the official scorer, their first words are taken, on every side";
    let problem = Diagnostic::new(Code::FirstWordHeads, message).at(key.document().place.clone());
    Some(problem.remedy(
        "for heads from the parse, pass option `match = head` and option `singletons = drop` instead of option `preset`",
    ))
}
