//! BLANC (Recasens and Hovy 2011; Luo et al. 2014): the mean over two classes of pairs of mentions,
//! those in one entity and those in different ones.
//!
//! A class of which the key has no pair is left out. With neither class, BLANC is 0.

use super::definition::{Definition, MeasureInput, sum, values};
use super::ratio::{Fraction, RATIO_WIDTH, both_ways};
use super::score::{Ratio, Score};
use crate::Result;
use crate::settings::ZeroDivision;
use crate::table::{Margin, Overlap, Table};

/// The tally is a ratio for each class.
pub(super) const BLANC: Definition =
    Definition { title: "BLANC", width: 2 * RATIO_WIDTH, takes_plurals: true, is_of_table: true, tally, formula };

fn tally(&MeasureInput { table, .. }: &MeasureInput) -> Result<Vec<f64>> {
    let together = pairs_together_on_both_sides(table);
    let apart = pairs_apart_on_both_sides(table);
    let coreference = both_ways(table, |margin| Fraction { earned: together, possible: pairs_within_entities(margin) });
    let non_coreference = both_ways(table, |margin| Fraction {
        earned: apart,
        possible: pairs(margin.mentions()) - pairs_within_entities(margin),
    });
    Ok([coreference, non_coreference].concat())
}

fn pairs(mentions: f64) -> f64 {
    mentions * (mentions - 1.0).max(0.0) / 2.0
}

fn pairs_within_entities(margin: Margin) -> f64 {
    sum(margin.sizes().iter().map(|&size| pairs(size.into())))
}

fn pairs_together_on_both_sides(table: &Table) -> f64 {
    sum(table.key().overlaps().map(|overlap| pairs(overlap.shared) + overlap.shared * overlap.joint_credit))
}

/// All pairs of matched mentions, less those in one row and those in one column, plus those in one cell, which were
/// taken away twice. Squares count ordered pairs, so the result is halved.
fn pairs_apart_on_both_sides(table: &Table) -> f64 {
    let all = sum(table.key().overlaps().map(matched)).powi(2);
    let in_one_row = squared_totals(table.key());
    let in_one_column = squared_totals(table.response());
    let in_one_cell = sum(table.key().overlaps().map(matched).map(|count| count * count));
    (all - in_one_row - in_one_column + in_one_cell).max(0.0) / 2.0
}

fn matched(overlap: Overlap) -> f64 {
    overlap.shared + overlap.joint_credit
}

/// The sum of the squares of each entity's matched mentions.
fn squared_totals(margin: Margin) -> f64 {
    let mut totals = margin.sizes().map(|_| 0.0);
    for overlap in margin.overlaps() {
        totals[overlap.entity] += matched(overlap);
    }
    sum(totals.into_iter().map(|total| total * total))
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    let coreference = Ratio::of(values(tally), undefined);
    let non_coreference = Ratio::of(values(&tally[RATIO_WIDTH..]), undefined);
    let classes = [&coreference, &non_coreference];
    Score::Blanc {
        recall: mean_over_key_classes(classes, |class| class.recall),
        precision: mean_over_key_classes(classes, |class| class.precision),
        f1: mean_over_key_classes(classes, |class| class.f1),
        coreference,
        non_coreference,
    }
}

fn mean_over_key_classes(classes: [&Ratio; 2], value: fn(&Ratio) -> f64) -> f64 {
    let in_key = classes.into_iter().filter(|class| class.wanted() > 0.0);
    sum(in_key.clone().map(value)) / in_key.count().max(1) as f64
}
