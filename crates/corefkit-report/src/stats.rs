//! The page of `stats`.

use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use corefkit::describe::{Bin, CorpusStats, Stats};
use corefkit::grammar::MentionType;
use corefkit::{Choice, Diagnostic};

impl Report for Stats {
    fn page_with(&self, options: PageOptions) -> Page {
        let corpora = &self.corpora;
        let mut page = Page::new(&self.signature, options.top);
        page.add_table_if_it_has_rows(documents_table(&self.documents));
        page.add_table(characteristics_table(corpora));
        if corpora.iter().any(|stats| count_types(stats, |kind| kind != MentionType::Unknown) > 0) {
            page.add_table(types_table(corpora));
        } else {
            page.add_note("For mention types, give a parse with --syntax, or name the language with --language.");
        }
        page.add_table_if_it_has_rows(bins_table("Entities by size", corpora, |stats| &stats.entity_sizes));
        let distances = bins_table("Links by distance in sentences", corpora, |stats| &stats.sentence_distances);
        page.add_table_if_it_has_rows(distances);
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A table with a column for each corpus.
struct CorpusTable<'a> {
    corpora: &'a [CorpusStats],
    grid: Grid,
}

impl<'a> CorpusTable<'a> {
    fn new(first_column: &str, corpora: &'a [CorpusStats]) -> Self {
        let mut grid = Grid::new([first_column]);
        grid.add_columns(corpora.iter().map(|stats| &stats.name));
        Self { corpora, grid }
    }

    fn add_row(&mut self, name: &str, cell: impl Fn(&CorpusStats) -> Cell) {
        let mut row = vec![name.into()];
        row.extend(self.corpora.iter().map(cell));
        self.grid.add_row(row);
    }

    /// Adds a row of counts, unless all are 0.
    fn add_counts(&mut self, name: &str, count: impl Fn(&CorpusStats) -> usize) {
        if self.corpora.iter().any(|stats| count(stats) > 0) {
            self.add_row(name, |stats| Cell::Count(count(stats)));
        }
    }
}

fn documents_table(documents: &[CorpusStats]) -> Grid {
    let mut grid = Grid::new(["Document", "Words", "Mentions", "Entities", "Singletons", "Mentions per entity"]);
    for stats in documents {
        grid.add_row(vec![
            Cell::from(&stats.name),
            Cell::Count(stats.words),
            Cell::Count(stats.mentions),
            Cell::Count(stats.entities),
            Cell::Count(stats.singletons),
            mentions_per_entity(stats),
        ]);
    }
    grid
}

fn characteristics_table(corpora: &[CorpusStats]) -> Grid {
    let mut table = CorpusTable::new("Characteristic", corpora);
    table.add_counts("Documents", |stats| stats.documents);
    table.add_counts("Sentences", |stats| stats.sentences);
    table.add_counts("Words", |stats| stats.words);
    table.add_row("Mentions", |stats| Cell::Count(stats.mentions));
    table.add_counts("Entities", |stats| stats.entities);
    table.add_row("Mentions per entity", mentions_per_entity);
    table.add_counts("Noun phrase mentions", |stats| count_types(stats, MentionType::is_full));
    table.add_counts("Pronoun mentions", |stats| count_types(stats, MentionType::is_pronoun));
    table.add_counts("Discontinuous mentions", |stats| stats.discontinuous);
    table.add_counts("Ambiguous mentions", |stats| stats.ambiguous);
    table.add_counts("Non-referring expressions", |stats| stats.non_referring);
    table.add_counts("Other links", |stats| stats.other_links);
    table.add_counts("Mentions of the largest entity", |stats| stats.largest_entity as usize);
    // A corpus without links has no median, and shows 0.
    table.add_counts("Median words to the antecedent", |stats| stats.median_word_distance.unwrap_or(0) as usize);
    table.grid
}

fn types_table(corpora: &[CorpusStats]) -> Grid {
    let mut table = CorpusTable::new("Mentions by type", corpora);
    for &kind in MentionType::ALL {
        table.add_counts(kind.name(), |stats| count_types(stats, |other| other == kind));
    }
    table.grid
}

fn bins_table(first_column: &str, corpora: &[CorpusStats], bins_of: fn(&CorpusStats) -> &[Bin]) -> Grid {
    let mut table = CorpusTable::new(first_column, corpora);
    // Every corpus has the same bins.
    if let Some(first) = corpora.first() {
        for (place, bin) in bins_of(first).iter().enumerate() {
            table.add_counts(&bin.label(), |stats| bins_of(stats)[place].count);
        }
    }
    table.grid
}

/// The number of mentions whose type is wanted.
fn count_types(stats: &CorpusStats, is_wanted: impl Fn(MentionType) -> bool) -> usize {
    stats.mention_types.iter().filter(|&&(kind, _)| is_wanted(kind)).map(|(_, count)| count).sum()
}

fn mentions_per_entity(stats: &CorpusStats) -> Cell {
    stats.mentions_per_entity.map_or(Cell::Undefined, |rate| Cell::Number(rate, 2))
}
