//! BLANC (Recasens and Hovy 2011; Luo et al. 2014): the mean over two classes of pairs of mentions,
//! those in one entity and those in different ones.
//!
//! A class of which the key has no pair is left out. With neither class, BLANC is 0.

use super::ratio::{sum, values};
use super::{Definition, MeasureInput, Ratio, Score};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::Margin;

pub(super) const BLANC: Definition = Definition { title: "BLANC", width: 8, takes_plurals: true, tally, formula };

fn pairs(mentions: f64) -> f64 {
    mentions * (mentions - 1.0).max(0.0) / 2.0
}

fn pairs_within(sizes: &[u32]) -> f64 {
    sum(sizes.iter().map(|&size| pairs(size.into())))
}

fn tally(evidence: &MeasureInput) -> Result<Vec<f64>> {
    let table = evidence.table;
    let together =
        sum(table.key().overlaps().map(|overlap| pairs(overlap.shared) + overlap.shared * overlap.joint_credit));
    // Twice the pairs that are apart on both sides: all, less those in one row or column, plus those in both.
    let squares = |side: Margin| {
        let mut totals = vec![0.0f64; side.sizes().len()];
        side.overlaps().for_each(|overlap| totals[overlap.entity as usize] += overlap.shared + overlap.joint_credit);
        sum(totals.into_iter().map(|total| total * total))
    };
    let cells = || table.key().overlaps().map(|overlap| overlap.shared + overlap.joint_credit);
    let apart = (sum(cells()).powi(2) - squares(table.key()) - squares(table.response())
        + sum(cells().map(|cell| cell * cell)))
    .max(0.0)
        / 2.0;
    let coreference = evidence.both_ways(|side| [together, pairs_within(side.sizes())])?;
    let non_coreference = evidence.both_ways(|side| [apart, pairs(side.mentions()) - pairs_within(side.sizes())])?;
    Ok([coreference, non_coreference].concat())
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    let [coreference, non_coreference] = [0, 4].map(|start| Ratio::of(values(&tally[start..]), undefined));
    let classes = [&coreference, &non_coreference].into_iter().filter(|class| class.recall_counts[1] > 0.0);
    let mean = |value: fn(&Ratio) -> f64| sum(classes.clone().map(value)) / classes.clone().count().max(1) as f64;
    Score::Blanc {
        recall: mean(|class| class.recall),
        precision: mean(|class| class.precision),
        f1: mean(|class| class.f1),
        coreference,
        non_coreference,
    }
}
