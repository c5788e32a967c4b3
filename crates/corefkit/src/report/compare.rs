//! The page of `compare`.

use super::groups::groups_table;
use super::page::{Case, Cell, Grid, Page, Report, percent};
use crate::analysis::compare::{
    Comparison, Concurrence, Contested, Difference, LISTED, Pair, Resampling, System, Treatment,
};
use crate::diagnostic::{counted, grouped, quoted};
use crate::{Diagnostic, Measure, Scores};

/// A difference is called significant if its p-value is below this.
const LEVEL: f64 = 0.05;

impl Report for Comparison {
    fn page(&self, top: usize) -> Page {
        let (mut page, view) = (Page::new(&self.signature, top), View::of(self));
        let leaders = view.pairs().next();
        if let Some(pair) = leaders {
            page.note(view.verdict(pair));
        }
        page.table(view.scores_table());
        match leaders {
            Some(pair) if self.systems.len() == 2 => page.table(view.differences_table(pair)),
            Some(_) => page.table(view.pairs_table()),
            None => {}
        }
        page.note(view.method());
        view.breakdowns().for_each(|grid| page.table(grid));
        if let Some(pair) = leaders {
            page.note(acts_note(pair));
            let cases = pair.pair.acts.mentions.iter().map(|mention| case(mention, pair.pair, self.key.documents > 1));
            page.cases("Mentions that only one of the two gets right", cases);
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A comparison with its systems ranked.
struct View<'a> {
    comparison: &'a Comparison,
    /// Where the headline is among the measures.
    headline: usize,
    /// The positions of the systems, best first.
    ranking: Vec<usize>,
    is_resampled: bool,
}

/// A pair with its better system first.
#[derive(Clone, Copy)]
struct Ranked<'a> {
    pair: &'a Pair,
    is_turned: bool,
}

impl Ranked<'_> {
    fn ordered<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.is_turned { [b, a] } else { [a, b] }
    }

    fn names(&self) -> [&String; 2] {
        self.ordered(self.pair.systems.each_ref())
    }

    fn difference(&self, at: usize) -> Difference {
        let (own, sign) = (self.pair.metrics[at].1, if self.is_turned { -1.0 } else { 1.0 });
        let interval = own.interval.map(|ends| self.ordered(ends.map(|end| sign * end)));
        Difference { difference: own.difference.map(|difference| sign * difference), interval, ..own }
    }
}

impl<'a> View<'a> {
    fn of(comparison: &'a Comparison) -> Self {
        let metrics = &comparison.systems[0].metrics;
        let headline = metrics.iter().position(|(measure, _)| *measure == comparison.headline).unwrap_or(0);
        let value = |system: usize| comparison.systems[system].metrics[headline].1.score.value().unwrap_or(f64::MIN);
        let mut ranking: Vec<usize> = (0..comparison.systems.len()).collect();
        ranking.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        Self { comparison, headline, ranking, is_resampled: matches!(comparison.resampling, Resampling::Done { .. }) }
    }

    fn systems(&self) -> impl Iterator<Item = &'a System> {
        self.ranking.iter().map(|&system| &self.comparison.systems[system])
    }

    /// The best against each of the others, then the second, and so on.
    fn pairs(&self) -> impl Iterator<Item = Ranked<'a>> {
        let ranks = self.ranking.iter().enumerate();
        ranks.flat_map(|(rank, &a)| self.ranking[rank + 1..].iter().map(move |&b| (a, b))).filter_map(|(a, b)| {
            let pair = self.comparison.comparisons.iter().find(|pair| pair.positions == [a.min(b), a.max(b)])?;
            Some(Ranked { pair, is_turned: a > b })
        })
    }

    fn verdict(&self, pair: Ranked) -> String {
        let ([ahead, behind], title) = (pair.names(), self.comparison.headline.title());
        let Difference { difference, p, p_holm, .. } = pair.difference(self.headline);
        let lead = match difference {
            Some(0.0) => format!("{ahead} and {behind} are level on {title}"),
            Some(lead) => format!("{ahead} leads {behind} by {} {title} points", percent(lead)),
            None => format!("{title} is undefined for {behind}"),
        };
        let test = p_holm.or(p).map_or(String::new(), |p| {
            let (not, holm) = (if p < LEVEL { "" } else { "not " }, p_holm.map_or("", |_| " after Holm's correction"));
            let shown = if p < 1e-4 { "< 0.0001".into() } else { format!("= {p:.4}") };
            format!(", which is {not}significant at {LEVEL} (p {shown}{holm})")
        });
        let Concurrence { ahead, agreeing, dissenting, tied, .. } = &pair.pair.concurrence;
        if agreeing.len() + dissenting.len() + tied.len() < 2 {
            return format!("{lead}{test}.");
        }
        let measures = match ahead {
            None => "No measure prefers either".into(),
            Some(ahead) if !dissenting.is_empty() => {
                let other = &pair.pair.systems[usize::from(*ahead == pair.pair.systems[0])];
                format!("The measures do not concur: {other} is ahead on {}", titles(dissenting))
            }
            Some(ahead) if tied.is_empty() => format!("The measures concur: all prefer {ahead}"),
            Some(ahead) => format!("The measures concur: all prefer {ahead}, but for ties on {}", titles(tied)),
        };
        format!("{lead}{test}. {measures}.")
    }

    /// A row for each measure and a column for each system; with many systems, the other way round.
    fn scores_table(&self) -> Grid {
        let measures = &self.comparison.systems[0].metrics;
        let value = |system: &System, at: usize| Cell::percent(system.metrics[at].1.score.value());
        let estimate = |system: &System, at: usize| {
            [value(system, at)].into_iter().chain(self.is_resampled.then(|| range(system.metrics[at].1.interval)))
        };
        let heading = |name: &'a str| [name].into_iter().chain(self.is_resampled.then_some("95% interval"));
        if self.ranking.len() <= 2 {
            let header = ["Measure"].into_iter().chain(self.systems().flat_map(|system| heading(&system.name)));
            let row = |at: usize| {
                let estimates = self.systems().flat_map(|system| estimate(system, at));
                [measures[at].0.title().into()].into_iter().chain(estimates).collect()
            };
            let grid = Grid::new(header, (0..measures.len()).map(row)).titled("F1 or value");
            return Grid { headline: Some(self.headline), ..grid };
        }
        let others = || (0..measures.len()).filter(|&at| at != self.headline);
        let header = ["System"].into_iter().chain(heading(self.comparison.headline.title()));
        let row = |system: &System| {
            let values = estimate(system, self.headline).chain(others().map(|at| value(system, at)));
            [Cell::from(&system.name)].into_iter().chain(values).collect()
        };
        let grid = Grid::new(header.chain(others().map(|at| measures[at].0.title())), self.systems().map(row));
        Grid { headline: Some(0), ..grid.titled("F1 or value, best first") }
    }

    /// How many of a difference's cells are shown: it, its interval, p and the corrected p.
    fn columns(&self) -> usize {
        if self.is_resampled { 3 + usize::from(self.ranking.len() > 2) } else { 1 }
    }

    fn difference_header(&self) -> impl Iterator<Item = &'static str> {
        ["Difference", "95% interval", "p", "Holm p"].into_iter().take(self.columns())
    }

    fn difference_cells(
        &self,
        Difference { difference, interval, p, p_holm }: Difference,
    ) -> impl Iterator<Item = Cell> {
        // Rounding must not show a p-value as 0.
        let [p, p_holm] = [p, p_holm].map(|p| p.map_or(Cell::Undefined, |p| Cell::Number(p.max(1e-4), 4)));
        [Cell::percent(difference), range(interval), p, p_holm].into_iter().take(self.columns())
    }

    fn differences_table(&self, pair: Ranked) -> Grid {
        let row = |(at, (measure, _)): (usize, &(Measure, Difference))| {
            [measure.title().into()].into_iter().chain(self.difference_cells(pair.difference(at))).collect()
        };
        let ([ahead, behind], header) = (pair.names(), ["Measure"].into_iter().chain(self.difference_header()));
        let grid = Grid::new(header, pair.pair.metrics.iter().enumerate().map(row));
        Grid { headline: Some(self.headline), ..grid.titled(format!("{ahead} minus {behind}")) }
    }

    fn pairs_table(&self) -> Grid {
        let row = |pair: Ranked| {
            let measures = match &pair.pair.concurrence {
                Concurrence { ahead: None, .. } => "all tie".into(),
                Concurrence { concur: true, .. } => "yes".into(),
                Concurrence { dissenting, .. } => format!("all but {}", titles(dissenting)),
            };
            let difference = self.difference_cells(pair.difference(self.headline));
            pair.names().map(Cell::from).into_iter().chain(difference).chain([measures.into()]).collect()
        };
        let header = ["Ahead", "Behind"].into_iter().chain(self.difference_header()).chain(["Measures concur"]);
        let title = format!("Each pair on {} (--json has every measure)", self.comparison.headline.title());
        Grid::new(header, self.pairs().map(row)).titled(title)
    }

    fn method(&self) -> String {
        match self.comparison.resampling {
            Resampling::Impossible { ref reason } => format!("There are no intervals and no p-values: {reason}."),
            Resampling::Done { resamples, swaps, exact } => {
                let documents = counted(self.comparison.key.documents, "document");
                let intervals =
                    format!("Intervals are from {} of {documents}", counted(resamples, "bootstrap resample"));
                let swaps = if exact { format!("all {} swaps", grouped(swaps)) } else { counted(swaps, "random swap") };
                match self.ranking.len() {
                    1 => format!("{intervals}."),
                    _ => format!("{intervals}; p is from a two-sided paired randomisation test over {swaps}."),
                }
            }
        }
    }

    /// The tables of groups and of documents, if they were asked for.
    fn breakdowns(&self) -> impl Iterator<Item = Grid> {
        let headline = self.comparison.headline;
        let value = |scores: &Scores| Cell::percent(scores[headline].value());
        let grid = |what: &str, names: Vec<&str>, columns: Vec<Vec<Cell>>| {
            let header = [what].into_iter().chain(self.systems().map(|system| system.name.as_str()));
            let row = |(at, name): (usize, &str)| {
                [name.into()].into_iter().chain(columns.iter().map(|column| column[at].clone())).collect()
            };
            let title = format!("{} of each {}", headline.title(), what.to_lowercase());
            Grid::new(header, names.into_iter().enumerate().map(row)).titled(title)
        };
        let first = &self.comparison.systems[0];
        let groups = first.groups.as_ref().map(|own| {
            if self.ranking.len() == 1 {
                return groups_table(own);
            }
            let columns = self.systems().flat_map(|system| &system.groups).map(|grouped| {
                let mean = Cell::percent(grouped.macro_average[self.headline].1);
                grouped.groups.iter().map(|group| value(&group.metrics)).chain([mean]).collect()
            });
            let names = own.groups.iter().map(|group| group.name.as_str()).chain(["Macro average"]);
            Grid { headline: Some(own.groups.len()), ..grid("Group", names.collect(), columns.collect()) }
        });
        let documents = first.documents.as_ref().map(|own| {
            let columns = self.systems().flat_map(|system| &system.documents);
            let columns = columns.map(|documents| documents.iter().map(|document| value(&document.metrics)).collect());
            grid("Document", own.iter().map(|document| document.name.as_str()).collect(), columns.collect())
        });
        groups.into_iter().chain(documents)
    }
}

fn range(interval: Option<[f64; 2]>) -> Cell {
    interval.map_or(Cell::Undefined, |[low, high]| format!("[{}, {}]", percent(low), percent(high)).into())
}

fn titles(measures: &[Measure]) -> String {
    measures.iter().map(|measure| measure.title()).collect::<Vec<_>>().join(", ")
}

fn acts_note(pair: Ranked) -> String {
    let ([ahead, behind], acts) = (pair.names(), &pair.pair.acts);
    let [won, lost] = pair.ordered(acts.only_right);
    let cap = if won.max(lost) > LISTED { format!(" The list has the first {LISTED} of each.") } else { String::new() };
    format!(
        "{ahead} is right on {} where {behind} is wrong, and wrong on {} where {behind} is right. Both are wrong on {}.{cap}",
        counted(won, "mention"),
        grouped(lost),
        grouped(acts.both_wrong),
    )
}

fn case(contested: &Contested, pair: &Pair, names_document: bool) -> Case {
    let line = |(who, treatment): (&str, &Treatment)| {
        let text = match treatment {
            Treatment::Absent => "not a mention".into(),
            Treatment::First => "starts an entity".into(),
            Treatment::Linked(antecedent) => {
                format!("links to {} at word {}", quoted(&antecedent.text), antecedent.nodes[0] + 1)
            }
        };
        (who.to_string(), text, None)
    };
    let place = if names_document { format!("{}, ", contested.document) } else { String::new() };
    let systems = pair.systems.iter().map(String::as_str).zip(&contested.systems);
    Case {
        heading: format!("{} is right ({place}word {})", contested.right, contested.mention.nodes[0] + 1),
        quote: contested.mention.clone(),
        lines: [("Key", &contested.key)].into_iter().chain(systems).map(line).collect(),
    }
}
