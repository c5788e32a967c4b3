//! Kappa (Passonneau 1997): agreement on the N − 1 possible links among the matched mentions, beyond chance.
//!
//! It is undefined when chance agreement is 1, and it can fall below −1.

use super::ratio::values;
use super::score::discounted;
use super::{Definition, MeasureInput, Score};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const KAPPA: Definition = Definition { title: "Kappa", width: 7, takes_plurals: false, tally, formula };

fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let matched = f64::from(table.matched());
    let links = |side: Margin| matched - side.matched_sizes().iter().filter(|&&size| size > 0).count() as f64;
    let both = matched - table.cells().len() as f64;
    let (key, response) = (table.key(), table.response());
    Ok(vec![(matched - 1.0).max(0.0), links(key), links(response), both, matched, key.mentions(), response.mentions()])
}

fn formula(tally: &[f64], _: ZeroDivision) -> Score {
    let [possible, key, response, both, matched, key_mentions, response_mentions] = values(tally);
    // 1 − observed and 1 − expected, both times the square of the possible links.
    let disagreement = (key + response - 2.0 * both) * possible;
    let by_chance = key * (possible - response) + response * (possible - key);
    let kappa = (by_chance > 0.0).then(|| 1.0 - disagreement / by_chance);
    Score::Value { value: kappa.map(|kappa| discounted(kappa, matched, key_mentions + response_mentions)) }
}
