//! One side of a document: its entities, its mentions, and what it shares with the first side.

use corefkit::align::{Alignment, ScoredEntityId, Side};
use corefkit::internal::bits_each;
use corefkit::model::Extent;
use corefkit::{Id, IdVec, Party};

use super::messages::{Gap, MentionColumns, Share, SideView, WordSpan};

/// A side that is to be shown. The first is the key of an alignment, and each other is the response of one.
pub(super) struct Column<'a> {
    pub name: &'a str,
    pub alignment: &'a Alignment<'a>,
    pub party: Party,
    pub entity_names: IdVec<ScoredEntityId, String>,
    /// The side in whose text the mentions are shown.
    pub text_side: &'a Side<'a>,
}

impl<'a> Column<'a> {
    /// A column for each of the `names`. The `alignments` are of the first side with each other one.
    pub fn all(names: &[&'a str], alignments: &'a [Alignment<'a>], text_side: &'a Side<'a>) -> Vec<Self> {
        let mut columns = Vec::new();
        for (place, name) in names.iter().enumerate() {
            let party = if place == 0 { Party::Key } else { Party::Response };
            let alignment = &alignments[place.saturating_sub(1)];
            columns.push(Self { name, alignment, party, entity_names: alignment.entity_names(party), text_side });
        }
        columns
    }

    pub fn into_view(self) -> SideView {
        let mentions = self.mentions();
        let shares = match self.party {
            Party::Key => Vec::new(),
            Party::Response => shares(self.alignment),
        };
        SideView { name: self.name.into(), entities: self.entity_names.into_vec(), mentions, shares }
    }

    fn mentions(&self) -> MentionColumns {
        let scored = self.alignment.scored()[self.party];
        let has_words = self.text_side.document().text().has_words();
        let mut mentions = MentionColumns::default();
        for (mention, &entity) in self.alignment.linking.partition(self.party).entities.with_ids() {
            let shared = scored.extent(mention);
            // A mention of words that the shown text lacks has no place in it.
            if !has_words {
                add_mention(&mut mentions, entity, shared);
            } else if let Some(extent) = self.text_side.document_extent(shared) {
                add_mention(&mut mentions, entity, &extent);
            }
        }
        mentions
    }
}

fn add_mention(mentions: &mut MentionColumns, entity: ScoredEntityId, extent: &Extent) {
    let mention = mentions.entities.len();
    mentions.entities.push(entity.number());
    mentions.starts.push(extent.span().start);
    mentions.ends.push(extent.span().end);
    for [before, after] in extent.parts().array_windows() {
        mentions.gaps.push(Gap { mention, span: WordSpan { start: before.end, end: after.start } });
    }
}

fn shares(alignment: &Alignment) -> Vec<Share> {
    let table = alignment.linking.table();
    let mut shares = Vec::new();
    for cell in table.cells() {
        let bits = bits_each(&table, cell);
        shares.push(Share {
            key: cell.key.number(),
            response: cell.response.number(),
            mentions: cell.shared,
            lost: bits.lost as f32,
            added: bits.added as f32,
        });
    }
    shares
}
