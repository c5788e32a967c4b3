//! The tables of a comparison.

use super::notes::{LEAST_P, titles};
use super::ranking::{RankedPair, Ranking};
use crate::grid::{Cell, Grid};
use crate::groups::groups_table;
use crate::wording::percent;
use corefkit::analysis::compare::{Concurrence, Difference, Estimate};
use corefkit::{DocumentScores, Grouped};

/// For one or two systems: a row for each measure, and a column for each system.
pub(super) fn scores_by_measure(ranking: &Ranking) -> Grid {
    let mut grid = Grid::new(["Measure"]).titled("F1 or value");
    for system in &ranking.systems {
        add_estimate_columns(&mut grid, &system.name, ranking);
    }
    for (place, measure) in ranking.measures.iter().enumerate() {
        let mut row = vec![measure.title().into()];
        for system in &ranking.systems {
            let (_, estimate) = &system.metrics[place];
            row.extend(estimate_cells(estimate, ranking));
        }
        grid.add_row(row);
    }
    grid.headline = Some(ranking.headline_place);
    grid
}

/// For more systems: a row for each. The headline measure comes first, and it alone has an interval.
pub(super) fn scores_by_system(ranking: &Ranking) -> Grid {
    let mut grid = Grid::new(["System"]).titled("F1 or value, best first");
    add_estimate_columns(&mut grid, ranking.comparison.headline.title(), ranking);
    for (place, measure) in ranking.measures.iter().enumerate() {
        if place != ranking.headline_place {
            grid.add_column(measure.title());
        }
    }
    grid.headline_follows();
    for system in &ranking.systems {
        let mut row = vec![Cell::from(&system.name)];
        let (_, headline) = &system.metrics[ranking.headline_place];
        row.extend(estimate_cells(headline, ranking));
        for (place, (_, estimate)) in system.metrics.iter().enumerate() {
            if place != ranking.headline_place {
                row.push(Cell::percent(estimate.score.value()));
            }
        }
        grid.add_row(row);
    }
    grid
}

fn add_estimate_columns(grid: &mut Grid, title: &str, ranking: &Ranking) {
    grid.add_column(title);
    if ranking.is_resampled() {
        grid.add_column("95% interval");
    }
}

fn estimate_cells(estimate: &Estimate, ranking: &Ranking) -> Vec<Cell> {
    let mut cells = vec![Cell::percent(estimate.score.value())];
    if ranking.is_resampled() {
        cells.push(interval_cell(estimate.interval));
    }
    cells
}

fn interval_cell(interval: Option<[f64; 2]>) -> Cell {
    match interval {
        Some([low, high]) => format!("[{}, {}]", percent(low), percent(high)).into(),
        None => Cell::Undefined,
    }
}

/// For two systems: a row for each measure.
pub(super) fn differences_by_measure(ranking: &Ranking, pair: RankedPair) -> Grid {
    let [ahead, behind] = pair.names();
    let mut grid = Grid::new(["Measure"]).titled(format!("{ahead} minus {behind}"));
    add_difference_columns(&mut grid, ranking);
    for &(measure, difference) in &pair.unranked.metrics {
        let mut row = vec![measure.title().into()];
        row.extend(difference_cells(pair.lead(difference), ranking));
        grid.add_row(row);
    }
    grid.headline = Some(ranking.headline_place);
    grid
}

/// For more systems: a row for each pair, on the headline measure.
pub(super) fn differences_by_pair(ranking: &Ranking) -> Grid {
    let title = format!("Each pair on {} (--json has every measure)", ranking.comparison.headline.title());
    let mut grid = Grid::new(["Ahead", "Behind"]).titled(title);
    add_difference_columns(&mut grid, ranking);
    grid.add_column("Measures concur");
    for &pair in &ranking.pairs {
        let [ahead, behind] = pair.names();
        let mut row = vec![ahead.into(), behind.into()];
        row.extend(difference_cells(ranking.headline_difference(pair), ranking));
        row.push(concurrence_cell(&pair.unranked.concurrence));
        grid.add_row(row);
    }
    grid
}

/// With several pairs, p-values are corrected for their number.
fn has_corrected_p(ranking: &Ranking) -> bool {
    ranking.is_resampled() && ranking.systems.len() > 2
}

fn add_difference_columns(grid: &mut Grid, ranking: &Ranking) {
    add_estimate_columns(grid, "Difference", ranking);
    if ranking.is_resampled() {
        grid.add_column("p");
    }
    if has_corrected_p(ranking) {
        grid.add_column("Holm p");
    }
}

fn difference_cells(difference: Difference, ranking: &Ranking) -> Vec<Cell> {
    let mut cells = vec![Cell::percent(difference.difference)];
    if ranking.is_resampled() {
        cells.push(interval_cell(difference.interval));
        cells.push(p_cell(difference.p));
    }
    if has_corrected_p(ranking) {
        cells.push(p_cell(difference.p_holm));
    }
    cells
}

/// Rounding must not show a p-value as 0.
fn p_cell(p: Option<f64>) -> Cell {
    p.map_or(Cell::Undefined, |p| Cell::Number(p.max(LEAST_P), 4))
}

fn concurrence_cell(concurrence: &Concurrence) -> Cell {
    if concurrence.ahead.is_none() {
        "all tie".into()
    } else if concurrence.concur {
        "yes".into()
    } else {
        format!("all but {}", titles(&concurrence.dissenting)).into()
    }
}

/// A row for each group, if groups were asked for. Every system has the same ones.
pub(super) fn groups(ranking: &Ranking) -> Option<Grid> {
    let by_system: Vec<&Grouped> =
        ranking.systems.iter().map(|system| system.groups.as_ref()).collect::<Option<_>>()?;
    let any_system = by_system.first()?;
    if by_system.len() == 1 {
        return Some(groups_table(any_system));
    }
    let headline = ranking.comparison.headline;
    let mut grid = with_system_columns("Group", ranking);
    for (place, group) in any_system.groups.iter().enumerate() {
        let mut row = vec![Cell::from(&group.name)];
        row.extend(by_system.iter().map(|grouped| Cell::percent(grouped.groups[place].metrics[headline].value())));
        grid.add_row(row);
    }
    let mut means = vec!["Macro average".into()];
    for grouped in &by_system {
        let (_, mean) = grouped.macro_average[ranking.headline_place];
        means.push(Cell::percent(mean));
    }
    grid.headline_follows();
    grid.add_row(means);
    Some(grid)
}

/// A row for each of the key's documents, if they were asked for.
pub(super) fn documents(ranking: &Ranking) -> Option<Grid> {
    let by_system: Vec<&[DocumentScores]> =
        ranking.systems.iter().map(|system| system.documents.as_deref()).collect::<Option<_>>()?;
    let headline = ranking.comparison.headline;
    let mut grid = with_system_columns("Document", ranking);
    for (place, document) in by_system.first()?.iter().enumerate() {
        let mut row = vec![Cell::from(&document.name)];
        row.extend(by_system.iter().map(|documents| Cell::percent(documents[place].metrics[headline].value())));
        grid.add_row(row);
    }
    Some(grid)
}

/// An empty table of the headline measure, with a column for each system.
fn with_system_columns(row_noun: &str, ranking: &Ranking) -> Grid {
    let title = format!("{} of each {}", ranking.comparison.headline.title(), row_noun.to_lowercase());
    let mut grid = Grid::new([row_noun]).titled(title);
    grid.add_columns(ranking.systems.iter().map(|system| &system.name));
    grid
}
