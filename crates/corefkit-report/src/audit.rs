//! The page of `audit`.

use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, spaced};
use corefkit::analysis::audit::{Audit, Damage};
use corefkit::{Choice, Diagnostic};

impl Report for Audit {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        page.add_table(crude_responses_table(self));
        if self.responses.iter().all(|(name, _)| *name != "pronouns_apart") {
            page.add_note(
                "No pronoun was found. To set them apart, give a parse with --syntax, or name the --language.",
            );
        }
        page.add_table(behaviour_table(self));
        page.add_note(
            "Every response has the key's mentions. These are findings on this key, not proofs; --html plots the steps.",
        );
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

pub(crate) fn damage_name(damage: Damage) -> String {
    damage.name().replace('_', "-")
}

fn crude_responses_table(audit: &Audit) -> Grid {
    let mentions = counted(audit.key.mentions, "mention");
    let entities = counted(audit.key.entities, "entity");
    let mut grid =
        Grid::new(["Measure"]).titled(format!("F1 or value of crude responses, on {mentions} in {entities}"));
    grid.add_columns(audit.responses.iter().map(|(name, _)| spaced(name)));
    for &(measure, _) in &audit.measures {
        let mut row = vec![measure.title().into()];
        row.extend(audit.responses.iter().map(|(_, scores)| Cell::percent(scores[measure].value())));
        grid.add_row(row);
    }
    grid
}

fn behaviour_table(audit: &Audit) -> Grid {
    let mut grid = Grid::new(["Measure", "Only perfect at top", "Floor", "Rises under", "More indulgent than"]);
    for (measure, behaviour) in &audit.measures {
        grid.add_row(vec![
            measure.title().into(),
            Cell::from(if behaviour.only_perfect_at_top { "yes" } else { "no" }),
            Cell::percent(behaviour.floor),
            list_or_none(behaviour.rises_under.iter().copied().map(damage_name).collect()),
            list_or_none(behaviour.more_indulgent_than.iter().map(|other| other.title().into()).collect()),
        ]);
    }
    grid.titled("Over those and a key that is damaged step by step")
}

fn list_or_none(names: Vec<String>) -> Cell {
    if names.is_empty() { "none".into() } else { names.join(", ").into() }
}
