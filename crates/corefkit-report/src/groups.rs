//! The table of `--group`.

use crate::grid::{Cell, Grid};
use corefkit::Grouped;

/// A row for each group and one for their macro average, with a column for each measure.
pub(crate) fn groups_table(grouped: &Grouped) -> Grid {
    let mut grid = Grid::new(["Group", "Documents"]).titled("F1 or value of each group");
    grid.add_columns(grouped.macro_average.iter().map(|(measure, _)| measure.title()));
    for group in &grouped.groups {
        let mut row = vec![Cell::from(&group.name), Cell::Count(group.documents)];
        row.extend(group.metrics.iter().map(|(_, score)| Cell::percent(score.value())));
        grid.add_row(row);
    }
    let mut means = vec!["Macro average".into(), Cell::Blank];
    means.extend(grouped.macro_average.iter().map(|&(_, mean)| Cell::percent(mean)));
    grid.headline_follows();
    grid.add_row(means);
    grid
}
