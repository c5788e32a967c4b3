//! Kappa (Passonneau 1997): agreement on the N − 1 possible links among the matched mentions, beyond chance.
//!
//! It is undefined when chance agreement is 1, and it can fall below −1.

use super::definition::{Definition, MeasureInput, values};
use super::score::{Score, discounted};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const KAPPA: Definition =
    Definition { title: "Kappa", width: 7, takes_plurals: false, is_of_table: true, tally, formula };

fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    // Mentions that fall into some groups have as many links as mentions, less one for each group.
    let matched = f64::from(table.matched());
    let possible = (matched - 1.0).max(0.0);
    let in_key = matched - entities_with_a_match(table.key());
    let in_response = matched - entities_with_a_match(table.response());
    let in_both = matched - table.cells().len() as f64;
    Ok(vec![possible, in_key, in_response, in_both, matched, table.key().mentions(), table.response().mentions()])
}

fn entities_with_a_match(margin: Margin) -> f64 {
    margin.matched_sizes().iter().filter(|&&size| size > 0).count() as f64
}

fn formula(tally: &[f64], _: ZeroDivision) -> Score {
    let [possible, in_key, in_response, in_both, matched, key_mentions, response_mentions] = values(tally);
    // 1 − observed agreement and 1 − expected agreement, both times the square of the possible links.
    let disagreement = (in_key + in_response - 2.0 * in_both) * possible;
    let by_chance = in_key * (possible - in_response) + in_response * (possible - in_key);
    let kappa = (by_chance > 0.0).then(|| 1.0 - disagreement / by_chance);
    Score::Value { value: kappa.map(|kappa| discounted(kappa, matched, key_mentions + response_mentions)) }
}
