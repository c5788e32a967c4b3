//! H (Popescu-Belis 2002): how much of the information about entities gets from the key to the response.
//!
//! With I the mutual information of the matched mentions' partitions, recall is I / H(R) and
//! precision is I / H(K); an entropy of 0 gives 1. Our extension to different mention sets
//! multiplies them by mention recall and mention precision.

use super::ratio::{sum, values};
use super::score::harmonic_mean;
use super::{Definition, Entropies, MeasureInput, Ratio, Score};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const H: Definition = Definition { title: "H", width: 7, takes_plurals: false, tally, formula };

/// Entropies are tallied in bits for the whole document, so that documents are never pooled.
fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let matched = f64::from(table.matched());
    let bits = |part: f64, whole: f64| if part == 0.0 || part == whole { 0.0 } else { part * (whole / part).log2() };
    // The entropy of a side, and that of the other side given this one.
    let entropies = |side: Margin| {
        let sizes = side.matched_sizes();
        let given = side.overlaps().map(|overlap| bits(overlap.shared, sizes[overlap.entity as usize].into()));
        (sum(sizes.iter().map(|&size| bits(size.into(), matched))), sum(given))
    };
    let ((key, added), (response, lost)) = (entropies(table.key()), entropies(table.response()));
    Ok(vec![key, response, lost, added, matched, table.key().mentions(), table.response().mentions()])
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    let [key, response, lost, added, matched, key_mentions, response_mentions] = values(tally);
    let mentions = Ratio::of([matched, key_mentions, matched, response_mentions], undefined);
    let kept = |noise: f64, entropy: f64| if entropy > 0.0 { (1.0 - noise / entropy).max(0.0) } else { 1.0 };
    let (recall, precision) = (kept(added, response) * mentions.recall, kept(lost, key) * mentions.precision);
    let entropies = (matched > 0.0).then(|| Entropies {
        key: key / matched,
        response: response / matched,
        mutual: (key - lost).max(0.0) / matched,
        key_given_response: lost / matched,
        response_given_key: added / matched,
    });
    Score::Information { recall, precision, f1: harmonic_mean(recall, precision), entropies }
}
