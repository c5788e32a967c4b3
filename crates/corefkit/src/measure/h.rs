//! H (Popescu-Belis 2002): how much of the information about entities gets from the key to the response.
//!
//! With I the mutual information of the matched mentions' partitions, recall is I / H(R) and
//! precision is I / H(K); an entropy of 0 gives 1. Our extension to different mention sets
//! multiplies them by mention recall and mention precision.

use super::definition::{Definition, MeasureInput, sum, values};
use super::score::{Entropies, Ratio, Score, harmonic_mean};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const H: Definition =
    Definition { title: "H", width: 7, takes_plurals: false, is_of_table: true, tally, formula };

/// Entropies are tallied in bits for the whole document, so that documents are never pooled.
fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let matched = f64::from(table.matched());
    let key_bits = entropy(table.key(), matched);
    let response_bits = entropy(table.response(), matched);
    let lost = entropy_of_other_side(table.response());
    let added = entropy_of_other_side(table.key());
    Ok(vec![key_bits, response_bits, lost, added, matched, table.key().mentions(), table.response().mentions()])
}

/// The bits that it takes to say which entity of `margin` each of the `matched` mentions is in.
fn entropy(margin: Margin, matched: f64) -> f64 {
    sum(margin.matched_sizes().iter().map(|&size| bits(size.into(), matched)))
}

/// The bits that it takes to say that for the other side, once it is known for `margin`.
fn entropy_of_other_side(margin: Margin) -> f64 {
    let sizes = margin.matched_sizes();
    sum(margin.overlaps().map(|overlap| bits(overlap.shared, sizes[overlap.entity].into())))
}

/// What it costs to single out `part` of `whole` mentions.
fn bits(part: f64, whole: f64) -> f64 {
    if part == 0.0 || part == whole { 0.0 } else { part * (whole / part).log2() }
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    let [key_bits, response_bits, lost, added, matched, key_mentions, response_mentions] = values(tally);
    let mentions = Ratio::of([matched, key_mentions, matched, response_mentions], undefined);
    let recall = share_that_is_mutual(response_bits, added) * mentions.recall;
    let precision = share_that_is_mutual(key_bits, lost) * mentions.precision;
    let entropies = (matched > 0.0).then(|| Entropies {
        key: key_bits / matched,
        response: response_bits / matched,
        mutual: (key_bits - lost).max(0.0) / matched,
        key_given_response: lost / matched,
        response_given_key: added / matched,
    });
    Score::Information { recall, precision, f1: harmonic_mean(recall, precision), entropies }
}

/// I / H, where I is one side's `entropy` less the `noise` that the other side does not explain.
fn share_that_is_mutual(entropy: f64, noise: f64) -> f64 {
    if entropy > 0.0 { (1.0 - noise / entropy).max(0.0) } else { 1.0 }
}
