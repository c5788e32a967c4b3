//! The table of `--group`.

use super::page::{Cell, Grid};
use crate::score::{GroupScores, Grouped};

/// A row for each group and one for their macro average, with a column for each measure.
pub(super) fn groups_table(grouped: &Grouped) -> Grid {
    let titles = grouped.macro_average.iter().map(|(measure, _)| measure.title());
    let row = |group: &GroupScores| {
        let values = group.metrics.iter().map(|(_, score)| Cell::percent(score.value()));
        [Cell::from(&group.name), Cell::Count(group.documents)].into_iter().chain(values).collect()
    };
    let mut grid = Grid::new(["Group", "Documents"].into_iter().chain(titles), grouped.groups.iter().map(row));
    let means = grouped.macro_average.iter().map(|&(_, mean)| Cell::percent(mean));
    grid.headline = Some(grid.rows.len());
    grid.rows.push(["Macro average".into(), Cell::Blank].into_iter().chain(means).collect());
    grid.titled("F1 or value of each group")
}
