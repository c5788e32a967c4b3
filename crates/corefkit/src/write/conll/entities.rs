//! The last column, with brackets such as `(3|(7)`.

use std::borrow::Cow;
use std::iter::Peekable;
use std::vec;

use foldhash::HashMap;

use crate::model::{Corpus, Document, EntityId, NodeId};
use crate::write::documents::DocumentId;
use crate::write::labels::{LabelClaim, Labels, NewIds, is_number};
use crate::write::losses::{Feature, Losses};
use crate::write::nesting::{Bracket, Ends, Nesting, SpanId, brackets};
use crate::write::words::{MentionInWords, mentions_in_words};
use crate::{Id, IdVec};

/// What stands in the brackets of each entity of a document.
pub(super) type EntityIds<'a> = IdVec<EntityId, Cow<'a, str>>;

/// The reference scorer takes only numbers, so other labels get one.
pub(super) fn numeric_ids(corpus: &Corpus) -> IdVec<DocumentId, EntityIds<'_>> {
    let labels = Labels::new(corpus);
    let mut new_numbers = NewIds::new(&labels, String::new(), 0);
    let mut numbers_by_label: HashMap<&str, String> = HashMap::default();
    let mut ids = IdVec::new();
    for claims in &labels.claims {
        let mut in_document = EntityIds::with_capacity(claims.len());
        for &claim in claims {
            in_document.push(match claim {
                LabelClaim::First(label) | LabelClaim::Shared(label) if is_number(label) => label.into(),
                LabelClaim::First(label) | LabelClaim::Shared(label) => {
                    let number = numbers_by_label.entry(label).or_insert_with(|| new_numbers.take_next());
                    number.clone().into()
                }
                LabelClaim::Taken(_) | LabelClaim::Unlabelled => new_numbers.take_next().into(),
            });
        }
        ids.push(in_document);
    }
    ids
}

/// Writes the column of one document, cell by cell.
pub(super) struct EntityColumn<'a> {
    brackets: Peekable<vec::IntoIter<Bracket>>,
    entity_ids: IdVec<SpanId, &'a str>,
    /// As in the brackets, this counts words alone: the format has no other nodes.
    next_word: NodeId,
}

impl<'a> EntityColumn<'a> {
    pub fn new(document: &Document, ids: &'a EntityIds, losses: &mut Losses) -> Self {
        let mut nesting = Nesting::new(document.entities().len());
        let mut spans = IdVec::new();
        let mut entity_ids = IdVec::new();
        for MentionInWords { words, mention } in mentions_in_words(document, losses) {
            if nesting.admits(mention.entity, &words.into()) {
                spans.push(words);
                entity_ids.push(&*ids[mention.entity]);
            } else {
                losses.add(Feature::Crossing, 1);
            }
        }
        losses.add_unwritten_mentions(document, spans.len());
        Self { brackets: brackets(&spans).into_iter().peekable(), entity_ids, next_word: NodeId::new(0) }
    }

    pub fn push_next_cell(&mut self, out: &mut String) {
        let start = out.len();
        while let Some(bracket) = self.brackets.next_if(|bracket| bracket.node == self.next_word) {
            if out.len() > start {
                out.push('|');
            }
            if bracket.ends != Ends::Closes {
                out.push('(');
            }
            out.push_str(self.entity_ids[bracket.span]);
            if bracket.ends != Ends::Opens {
                out.push(')');
            }
        }
        if out.len() == start {
            out.push('-');
        }
        self.next_word = self.next_word.next();
    }
}
