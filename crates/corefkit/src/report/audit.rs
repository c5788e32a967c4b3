//! The page of `audit`.

use super::page::{Cell, Grid, Page, Report};
use crate::analysis::audit::{Audit, Behaviour, Damage};
use crate::diagnostic::counted;
use crate::{Choice, Diagnostic, Measure};

pub(super) fn damage_name(damage: Damage) -> String {
    damage.name().replace('_', "-")
}

impl Report for Audit {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let crude = self.measures.iter().map(|&(measure, _)| {
            let values = self.responses.iter().map(|(_, scores)| Cell::percent(scores[measure].value()));
            [measure.title().into()].into_iter().chain(values).collect()
        });
        let header =
            ["Measure".into()].into_iter().chain(self.responses.iter().map(|(name, _)| name.replace('_', " ")));
        let (mentions, entities) = (counted(self.key.mentions, "mention"), counted(self.key.entities, "entity"));
        page.table(
            Grid::new(header, crude).titled(format!("F1 or value of crude responses, on {mentions} in {entities}")),
        );
        if self.responses.iter().all(|(name, _)| *name != "pronouns_apart") {
            page.note("No pronoun was found. To set them apart, give a parse with --syntax, or name the --language.");
        }
        let list = |names: Vec<String>| Cell::from(if names.is_empty() { "none".into() } else { names.join(", ") });
        let row = |(measure, own): &(Measure, Behaviour)| {
            vec![
                measure.title().into(),
                if own.only_perfect_at_top { "yes" } else { "no" }.into(),
                Cell::percent(own.floor),
                list(own.rises_under.iter().copied().map(damage_name).collect()),
                list(own.more_indulgent_than.iter().map(|other| other.title().into()).collect()),
            ]
        };
        let header = ["Measure", "Only perfect at top", "Floor", "Rises under", "More indulgent than"];
        page.table(
            Grid::new(header, self.measures.iter().map(row))
                .titled("Over those and a key that is damaged step by step"),
        );
        page.note("Every response has the key's mentions. These are findings on this key, not proofs; --html plots the steps.");
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
