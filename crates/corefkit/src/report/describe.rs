//! The pages of `check`, `stats` and `convert`.

use super::page::{Cell, Grid, Page, Report};
use crate::describe::{Bin, Check, CorpusStats, Stats};
use crate::diagnostic::counted;
use crate::grammar::MentionType;
use crate::write::Conversion;
use crate::{Choice, Diagnostic};

impl Report for Check {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let severities = self
            .errors
            .iter()
            .map(|problem| ("error", problem))
            .chain(self.warnings.iter().map(|problem| ("warning", problem)));
        let rows = severities.map(|(severity, problem)| {
            let remedy = problem.remedy.as_deref().unwrap_or_default();
            vec![
                problem.place.to_string().into(),
                severity.into(),
                problem.code.name().into(),
                format!("{}; {remedy}", problem.message).into(),
            ]
        });
        if self.errors.len() + self.warnings.len() > 0 {
            page.table(Grid::new(["Place", "Severity", "Code", "Problem"], rows));
        }
        for input in &self.inputs {
            let links = if input.links.is_empty() {
                String::new()
            } else {
                format!("; links taken for coreference: {}", input.links.join(", "))
            };
            let (documents, mentions) = (counted(input.documents, "document"), counted(input.mentions, "mention"));
            page.note(format!("{} ({}): {documents}, {mentions}{links}.", input.name, input.formats.join(", ")));
        }
        page.note(format!("{} and {}.", counted(self.errors.len(), "error"), counted(self.warnings.len(), "warning")));
        page
    }

    /// They are the result itself.
    fn warnings(&self) -> &[Diagnostic] {
        &[]
    }
}

impl Report for Stats {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        if !self.documents.is_empty() {
            let row = |stats: &CorpusStats| {
                let counts = [stats.words, stats.mentions, stats.entities, stats.singletons].map(Cell::Count);
                [Cell::from(&stats.name)].into_iter().chain(counts).chain([rate(stats)]).collect()
            };
            page.table(Grid::new(
                ["Document", "Words", "Mentions", "Entities", "Singletons", "Mentions per entity"],
                self.documents.iter().map(row),
            ));
        }
        let grid = |first: &str, rows: Vec<Vec<Cell>>| {
            Grid::new([first].into_iter().chain(self.corpora.iter().map(|stats| stats.name.as_str())), rows)
        };
        let row = |name: &str, cell: &dyn Fn(&CorpusStats) -> Cell| -> Vec<Cell> {
            [name.into()].into_iter().chain(self.corpora.iter().map(cell)).collect()
        };
        let counts = |name: &str, count: &dyn Fn(&CorpusStats) -> usize| {
            self.corpora.iter().any(|stats| count(stats) > 0).then(|| row(name, &|stats| Cell::Count(count(stats))))
        };
        let of_types = |stats: &CorpusStats, test: &dyn Fn(MentionType) -> bool| {
            stats.mention_types.iter().filter(|&&(kind, _)| test(kind)).map(|(_, count)| count).sum()
        };
        let rows = [
            counts("Documents", &|stats| stats.documents),
            counts("Sentences", &|stats| stats.sentences),
            counts("Words", &|stats| stats.words),
            Some(row("Mentions", &|stats| Cell::Count(stats.mentions))),
            counts("Entities", &|stats| stats.entities),
            Some(row("Mentions per entity", &rate)),
            counts("Noun phrase mentions", &|stats| of_types(stats, &MentionType::is_full)),
            counts("Pronoun mentions", &|stats| {
                of_types(stats, &|kind| !kind.is_full() && kind != MentionType::Unknown)
            }),
            counts("Discontinuous mentions", &|stats| stats.discontinuous),
            counts("Ambiguous mentions", &|stats| stats.ambiguous),
            counts("Non-referring expressions", &|stats| stats.non_referring),
            counts("Other links", &|stats| stats.other_links),
            counts("Mentions of the largest entity", &|stats| stats.largest_entity as usize),
            counts("Median words to the antecedent", &|stats| stats.median_word_distance.unwrap_or(0) as usize),
        ];
        page.table(grid("Characteristic", rows.into_iter().flatten().collect()));
        if self.corpora.iter().any(|stats| of_types(stats, &|kind| kind != MentionType::Unknown) > 0) {
            let rows = MentionType::ALL
                .iter()
                .filter_map(|&kind| counts(kind.name(), &|stats| of_types(stats, &|other| other == kind)));
            page.table(grid("Mentions by type", rows.collect()));
        } else {
            page.note("For mention types, give a parse with --syntax, or name the language with --language.");
        }
        type Bins = fn(&CorpusStats) -> &[Bin];
        for (title, bins) in [
            ("Entities by size", (|stats| &stats.entity_sizes) as Bins),
            ("Links by distance in sentences", |stats| &stats.sentence_distances),
        ] {
            let labels = self.corpora.iter().take(1).flat_map(bins).map(Bin::label).enumerate();
            let rows: Vec<_> =
                labels.filter_map(|(at, label)| counts(&label, &|stats| bins(stats)[at].count)).collect();
            if !rows.is_empty() {
                page.table(grid(title, rows));
            }
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn rate(stats: &CorpusStats) -> Cell {
    stats.mentions_per_entity.map_or(Cell::Undefined, |rate| Cell::Number(rate, 2))
}

impl Report for Conversion {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let (documents, mentions) = (counted(self.documents, "document"), counted(self.mentions, "mention"));
        page.note(format!("Wrote {documents} with {mentions} to {} as {}.", self.output, self.format));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
