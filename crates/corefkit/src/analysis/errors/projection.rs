//! How the entities of each side project onto the other's, and what that costs in bits (Popescu-Belis 2002).

use std::cmp::Reverse;

use foldhash::HashMap;

use super::result::{Bits, EntityCost, MentionCost, Share};
use crate::align::{Alignment, ComparedMentions, ScoredEntityId};
use crate::math::Groups;
use crate::table::{Cell, Table};
use crate::{Both, Id, IdVec, Party};

/// What each mention of `cell` costs: the bits that it takes to find the cell in its column, and in its row.
pub fn bits_each(table: &Table, cell: &Cell) -> Bits {
    let shared = f64::from(cell.shared);
    let in_column = f64::from(table.response().matched_sizes()[cell.response]);
    let in_row = f64::from(table.key().matched_sizes()[cell.key]);
    Bits { lost: (in_column / shared).log2(), added: (in_row / shared).log2() }
}

/// Each entity of one side, with the entities of the other side that its mentions are in.
pub(super) fn entity_costs(table: &Table, party: Party, names: IdVec<ScoredEntityId, String>) -> Vec<EntityCost> {
    let cells = table.cells();
    let by_entity =
        Groups::new(names.len(), cells.iter().enumerate().map(|(index, cell)| (cell.entities()[party], index)));
    let sizes = table.margin(party).sizes();
    let mut costs = Vec::with_capacity(names.len());
    for ((entity, cell_indices), name) in by_entity.with_ids().zip(names) {
        let mut projection = Vec::with_capacity(cell_indices.len());
        for &index in cell_indices {
            let cell = &cells[index];
            projection.push(Share {
                entity: cell.entities()[party.other()].index(),
                mentions: cell.shared as usize,
                bits: bits_each(table, cell).times(cell.shared),
            });
        }
        projection.sort_by_key(|share| Reverse(share.mentions));
        let bits = projection.iter().map(|share| share.bits).sum();
        costs.push(EntityCost { name, mentions: sizes[entity] as usize, bits, projection });
    }
    costs
}

/// The mentions that are r-errors or p-errors, or cost any bits.
pub(super) fn mention_costs(alignment: &Alignment, table: &Table, mentions: &ComparedMentions) -> Vec<MentionCost> {
    let bits_by_cell: HashMap<Both<ScoredEntityId>, Bits> =
        table.cells().iter().map(|cell| (cell.entities(), bits_each(table, cell))).collect();
    let mut costs = Vec::new();
    for mention in mentions {
        let bits = mention.entities.complete().map(|entities| bits_by_cell[&entities]);
        if mention.is_linked_differently() || bits.is_some_and(|bits| bits != Bits::default()) {
            costs.push(MentionCost {
                nodes: alignment.text_side().nodes(alignment.extent_of(mention)),
                key_entity: mention.entities.key.map(Id::number),
                response_entity: mention.entities.response.map(Id::number),
                r_error: mention.has_unshared_link(Party::Key),
                p_error: mention.has_unshared_link(Party::Response),
                bits,
            });
        }
    }
    costs
}
