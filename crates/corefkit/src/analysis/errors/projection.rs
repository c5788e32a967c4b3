//! How the entities of each side project onto the other's, and what that costs in bits (Popescu-Belis 2002).

use super::{Bits, EntityCost, MentionCost, Share};
use crate::align::{Alignment, ComparedMention};
use crate::math::Groups;
use crate::table::{Cell, Table};

/// What each mention of `cell` costs.
pub(crate) fn bits_each(table: &Table, cell: &Cell) -> Bits {
    let bits = |sizes: &[u32], entity: u32| (f64::from(sizes[entity as usize]) / f64::from(cell.shared)).log2();
    Bits {
        lost: bits(table.response().matched_sizes(), cell.response),
        added: bits(table.key().matched_sizes(), cell.key),
    }
}

/// Each entity of the key (0) or the response (1), with its projection.
pub(super) fn entities(table: &Table, side: usize, names: Vec<String>) -> Vec<EntityCost> {
    let cells = table.cells().iter().enumerate().map(|(index, cell)| ([cell.key, cell.response][side], index));
    let (cells, sizes) = (Groups::new(names.len(), cells), [table.key(), table.response()][side].sizes());
    let entity = |((name, &size), own): ((String, &u32), &[usize])| {
        let share = |cell: &Cell| Share {
            entity: [cell.response, cell.key][side] as usize,
            mentions: cell.shared as usize,
            bits: bits_each(table, cell).times(cell.shared),
        };
        let mut projection: Vec<Share> = own.iter().map(|&index| share(&table.cells()[index])).collect();
        projection.sort_by_key(|share| std::cmp::Reverse(share.mentions));
        EntityCost { name, mentions: size as usize, bits: projection.iter().map(|share| share.bits).sum(), projection }
    };
    names.into_iter().zip(sizes).zip(cells.iter()).map(entity).collect()
}

/// The acts that are errors or cost bits.
pub(super) fn mentions(alignment: &Alignment, table: &Table, acts: &[ComparedMention]) -> Vec<MentionCost> {
    let bits: foldhash::HashMap<_, _> =
        table.cells().iter().map(|cell| ([Some(cell.key), Some(cell.response)], bits_each(table, cell))).collect();
    let cost = |act: &ComparedMention| {
        let ([r_error, p_error], bits) = (act.errors(), bits.get(&act.entities).copied());
        (r_error || p_error || bits.is_some_and(|bits| bits != Bits::default())).then(|| MentionCost {
            nodes: alignment.text_side().nodes(alignment.extent_of(act)),
            key_entity: act.entities[0],
            response_entity: act.entities[1],
            r_error,
            p_error,
            bits,
        })
    };
    acts.iter().filter_map(cost).collect()
}
