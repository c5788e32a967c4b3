//! The page of `agree`: the headline, then what to look at.

use super::page::{Case, Cell, Grid, Page, Report, percent};
use crate::agreement::{
    Agreement, Ambiguity, Breakdown, DisputeKind, Figures, Group, LinkType, Outcome, QuotedDispute, Rule, Verdict,
};
use crate::choice::words;
use crate::diagnostic::{counted, grouped, listed};
use crate::{Choice, Diagnostic};

/// Of more pairs or documents than this, only those with least agreement are listed.
const LISTED: usize = 15;

const FIGURES: [&str; 3] = ["Mentions", "Links", "Both"];

impl Report for Agreement {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        page.table(headline(self));
        page.note(advice(self));
        if let Some(note) = unfinished_note(self).or_else(|| singletons_note(self)) {
            page.note(note);
        }
        if self.lists_metrics {
            page.table(metrics(self));
        }
        if self.annotators.len() > 2 {
            page.table(annotators(self));
            page.table(pairs(self));
        }
        if self.documents.len() > 1 {
            page.table(documents(self));
        }
        if self.annotators.len() > 2 || self.documents.len() > 1 {
            page.note(
                "Mentions is mention F1, Links is MUC F1 on shared mentions, and Both is CoNLL F1 on all mentions.",
            );
        }
        link_types(self, &mut page);
        self.by.iter().for_each(|breakdown| by_attribute(breakdown, self.annotators.len() > 2, &mut page));
        ambiguity(self, &mut page);
        if !self.items.is_empty() {
            let count = |&kind: &DisputeKind| (self.items.iter().filter(|item| item.kind == kind).count(), kind);
            let kinds = DisputeKind::ALL
                .iter()
                .map(count)
                .filter(|&(count, _)| count > 0)
                .map(|(count, kind)| format!("{} {}", grouped(count), words(kind)));
            page.note(format!(
                "They differ on {}: {}.",
                counted(self.items.len(), "decision"),
                kinds.collect::<Vec<_>>().join(", ")
            ));
            page.cases("The costliest decisions", self.items.iter().map(|item| case(item, self.documents.len() > 1)));
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn headline(agreement: &Agreement) -> Grid {
    let (means, alpha) = (&agreement.means, &agreement.alpha);
    let compared = || agreement.pairs.iter().filter(|pair| pair.documents > 0);
    let per_pair =
        |count: fn(&crate::agreement::Pair) -> usize| compared().map(count).sum::<usize>() / compared().count().max(1);
    let (all, shared) =
        (per_pair(|pair| (pair.mentions[0] + pair.mentions[1]) / 2), per_pair(|pair| pair.shared_mentions));
    let alpha_name = format!("Krippendorff's alpha ({}, {})", alpha.distance, alpha.chains);
    let rows = [
        ("Mentions", "F1", means.mentions, all, true),
        ("Mentions", "F1, with all modifiers", means.mentions_maximal, all, false),
        ("Mentions", "F1, where any overlap counts", means.mentions_overlap, all, true),
        ("Links", "MUC F1 on shared mentions", means.muc_shared, shared, true),
        ("Links", "CoNLL F1 on shared mentions", means.conll_shared, shared, true),
        ("Both", "MUC F1", means.muc, all, true),
        ("Both", "MUC F1, with all modifiers", means.muc_maximal, all, false),
        ("Both", "CoNLL F1", means.conll, all, true),
        ("Both", "CoNLL F1, with all modifiers", means.conll_maximal, all, false),
        ("Both", &alpha_name, alpha.value, alpha.units, true),
        ("Both", "The same alpha after shuffling", alpha.shuffled, alpha.units, false),
    ];
    let rows = rows.into_iter().filter(|&(.., value, _, always)| always || value.is_some());
    let rows =
        rows.map(|(on, name, value, count, _)| vec![on.into(), name.into(), Cell::percent(value), Cell::Count(count)]);
    let title = format!(
        "{} on {}",
        counted(agreement.annotators.len(), "annotator"),
        counted(agreement.documents.len(), "document")
    );
    let mean = if agreement.annotators.len() > 2 {
        format!("; F1 and its mentions are means over {}", counted(compared().count(), "pair"))
    } else {
        String::new()
    };
    Grid::new(["Agreement on", "Measure", "%", "Mentions"], rows).titled(title + &mean)
}

/// The measures that were asked for.
fn metrics(agreement: &Agreement) -> Grid {
    let rows = agreement.mean_metrics.iter().map(|&(measure, mean)| vec![measure.title().into(), Cell::percent(mean)]);
    let title = if agreement.annotators.len() > 2 { "Each measure, as a mean over pairs" } else { "Each measure" };
    Grid::new(["Measure", "F1/value"], rows).titled(title)
}

fn unfinished_note(agreement: &Agreement) -> Option<String> {
    let unfinished = agreement.annotators.iter().filter(|annotator| annotator.unfinished > 0);
    let who = listed(
        unfinished.map(|annotator| format!("{} in {}", annotator.name, counted(annotator.unfinished, "document"))),
    );
    (!who.is_empty())
        .then(|| format!("Some work is not finished: that of {who}. The warnings say which part is compared."))
}

/// Says so if some annotators mark singletons and others do not, which lowers every figure that counts mentions.
fn singletons_note(agreement: &Agreement) -> Option<String> {
    /// With fewer than this, the other annotator may have had none to mark.
    const TELLING: usize = 5;

    let with = agreement.annotators.iter().find(|annotator| annotator.singletons >= TELLING)?;
    let without = agreement.annotators.iter().find(|annotator| annotator.singletons == 0 && annotator.entities > 0)?;
    Some(format!(
        "{} has {} and {} has none, so each counts as a disagreement; --singletons drop leaves them out.",
        with.name,
        counted(with.singletons, "singleton"),
        without.name,
    ))
}

fn advice(agreement: &Agreement) -> String {
    let mut sentences = Vec::new();
    if let Some([low, high]) = agreement.alpha.interval {
        sentences.push(format!("Alpha's 95% interval over documents is {} to {}.", percent(low), percent(high)));
    }
    if let (Some(mentions), Some(links)) = (agreement.means.mentions, agreement.means.muc_shared) {
        sentences.push(match mentions < links {
            _ if agreement.items.is_empty() => "They agree on everything.".into(),
            true => "They differ more on what is a mention than on links.".into(),
            false => "They differ more on links than on what is a mention.".into(),
        });
    }
    let types = agreement.link_types.iter().filter(|(kind, _)| !matches!(kind, LinkType::All | LinkType::Unknown));
    let disputed = |links: &crate::agreement::LinkAgreement| {
        links.markables - (links.no_link + links.same_antecedent).min(links.markables)
    };
    if let Some((kind, links)) = types.max_by_key(|(_, links)| disputed(links)).filter(|(_, links)| disputed(links) > 0)
    {
        sentences.push(format!(
            "Most disputed links start from {kind} markables (F1 {}).",
            percent(links.f1.unwrap_or(0.0))
        ));
    }
    let outlier = agreement
        .annotators
        .iter()
        .filter_map(|annotator| Some((annotator.alpha_without?, &annotator.name)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((alpha, name)) =
        outlier.filter(|&(without, _)| agreement.alpha.value.is_some_and(|alpha| without > alpha + 0.01))
    {
        sentences.push(format!("{name} is furthest from the others: without them, alpha is {}.", percent(alpha)));
    }
    sentences.join(" ")
}

fn cells(figures: &Figures) -> [Cell; 3] {
    [figures.mentions, figures.muc_shared, figures.conll].map(Cell::percent)
}

/// All rows, or those with least agreement if there are many.
fn least_agreeing(mut rows: Vec<(&Figures, Vec<Cell>)>, noun: &str, lists_all: bool) -> (String, Vec<Vec<Cell>>) {
    let mut title = format!("Each {noun}");
    if rows.len() > LISTED && !lists_all {
        title = format!("The {LISTED} of {} with least agreement; --per-document lists all", counted(rows.len(), noun));
        rows.sort_by(|a, b| a.0.conll.unwrap_or(2.0).total_cmp(&b.0.conll.unwrap_or(2.0)));
        rows.truncate(LISTED);
    }
    (title, rows.into_iter().map(|(_, row)| row).collect())
}

fn annotators(agreement: &Agreement) -> Grid {
    let rows = agreement.annotators.iter().map(|annotator| {
        let counts = [annotator.documents, annotator.mentions, annotator.entities].map(Cell::Count);
        [Cell::from(&annotator.name)]
            .into_iter()
            .chain(counts)
            .chain(cells(&annotator.figures))
            .chain([Cell::percent(annotator.alpha_without)])
            .collect()
    });
    Grid::new([&["Annotator", "Documents", "Marked", "Entities"][..], &FIGURES, &["Alpha without"]].concat(), rows)
        .titled("Each annotator against the others")
}

fn pairs(agreement: &Agreement) -> Grid {
    let rows = agreement.pairs.iter().filter(|pair| pair.documents > 0).map(|pair| {
        let start = [
            Cell::from(&pair.annotators[0]),
            Cell::from(&pair.annotators[1]),
            Cell::Count(pair.documents),
            Cell::Count(pair.shared_mentions),
        ];
        (&pair.figures, start.into_iter().chain(cells(&pair.figures)).collect())
    });
    let (title, rows) = least_agreeing(rows.collect(), "pair", agreement.per_document);
    Grid::new([&["First", "Second", "Documents", "Shared"][..], &FIGURES].concat(), rows).titled(title)
}

fn documents(agreement: &Agreement) -> Grid {
    let rows = agreement.documents.iter().map(|document| {
        let start = [Cell::from(&document.name), Cell::Count(document.annotators.len()), Cell::Count(document.units)];
        (
            &document.figures,
            start.into_iter().chain(cells(&document.figures)).chain([Cell::percent(document.alpha)]).collect(),
        )
    });
    let (title, rows) = least_agreeing(rows.collect(), "document", agreement.per_document);
    Grid::new([&["Document", "Annotators", "Units"][..], &FIGURES, &["Alpha"]].concat(), rows).titled(title)
}

fn link_types(agreement: &Agreement, page: &mut Page) {
    let of = |kind: LinkType| &agreement.link_types[kind as usize].1;
    let (all, unknown) = (of(LinkType::All).markables, of(LinkType::Unknown).markables);
    let shown = agreement
        .link_types
        .iter()
        .filter(|(kind, links)| links.markables > 0 && (*kind == LinkType::All || unknown < all));
    let rows = shown.clone().map(|(kind, links)| {
        let kappa = links.kappa.filter(|_| links.is_skewed).map_or(Cell::percent(links.kappa), Cell::Marked);
        vec![
            kind.name().into(),
            Cell::Count(links.markables),
            Cell::percent(links.f1),
            Cell::percent(links.agreement),
            kappa,
        ]
    });
    page.table(
        Grid::new(["Link type", "Markables", "F1", "Agreement", "Link kappa"], rows).titled("Agreement by link type"),
    );
    if shown.into_iter().any(|(_, links)| links.is_skewed) {
        page.note("* Nearly all of these markables are linked, or nearly none, so chance agreement is high and kappa misleads: go by F1.");
    }
    if of(LinkType::All).kappa.is_none() {
        page.note("Link kappa needs the markables that nobody linked. Mark singletons, or give them with --markables.");
    }
    if 20 * unknown > all {
        page.note("For link types, give a parse with --syntax, or name the language of the pronouns with --language.");
    }
}

fn by_attribute(breakdown: &Breakdown, is_mean: bool, page: &mut Page) {
    let name = breakdown.attributes.join(" and ");
    let remedy = format!("Give it as an attribute, or name its column as in --columns {name}=8.");
    let is_known = |column: usize| breakdown.groups.iter().any(|group| group.values[column] != "unknown");
    if !(0..breakdown.attributes.len()).all(is_known) {
        if breakdown.attributes.len() == 1 && !breakdown.groups.is_empty() {
            page.note(format!("No noun phrase has a {name}. {remedy}"));
        }
        return;
    }
    let has_test = breakdown.chi_square.is_some();
    let rows = breakdown.groups.iter().map(|group| {
        let counts = [group.total, group.disagreements]
            .map(|count| if is_mean { Cell::Number(count, 1) } else { Cell::Count(count as usize) });
        let residual = has_test.then(|| group.residual.map_or(Cell::Blank, |residual| Cell::Number(residual, 2)));
        group
            .values
            .iter()
            .map(Cell::from)
            .chain(counts)
            .chain([Cell::Percent(group.error_rate)])
            .chain(residual)
            .collect()
    });
    let header = breakdown
        .attributes
        .iter()
        .map(String::as_str)
        .chain(["Total", "Disagree", "Error rate"])
        .chain(has_test.then_some("Residual"));
    page.table(Grid::new(header, rows).titled(format!(
        "Disagreement on full noun phrases by {name}{}",
        if is_mean { ", in the mean pair" } else { "" }
    )));
    if let Some(test) = &breakdown.chi_square {
        let p = if test.p < 0.001 { "p < 0.001".into() } else { format!("p = {:.3}", test.p) };
        let caution =
            if test.has_small_counts { " Some expected counts are under 5, so p is only a rough guide." } else { "" };
        page.note(format!("By {name}: χ² = {:.2}, df = {}, {p}.{caution}", test.statistic, test.degrees_of_freedom));
        let total = |groups: &mut dyn Iterator<Item = &Group>| groups.map(|group| group.total).sum::<f64>();
        if 2.0 * total(&mut breakdown.groups.iter().filter(|group| group.is_unknown()))
            > total(&mut breakdown.groups.iter())
        {
            page.note(format!("That test leaves out most noun phrases, which have no {name}. {remedy}"));
        }
    }
}

/// The ambiguous mentions, and what the guidelines make of the disagreements.
fn ambiguity(agreement: &Agreement, page: &mut Page) {
    let Ambiguity { explicit, implicit, both, contested, .. } = agreement.ambiguity;
    let kinds = [
        ("explicit", explicit, "an annotator marked another reading"),
        ("implicit", implicit, "two readings each have enough votes"),
        ("both", both, ""),
        ("contested", contested, "disputed, among too few annotators to tell why"),
    ];
    let rows = kinds
        .into_iter()
        .filter(|kind| kind.1 > 0)
        .map(|(name, count, meaning)| vec![name.into(), Cell::Count(count), meaning.into()]);
    let mut verdicts = std::collections::BTreeMap::<(Rule, Outcome), usize>::new();
    for Verdict { rule, outcome, .. } in
        agreement.items.iter().map(|item| &item.verdict).filter(|own| own.rule != Rule::Preference)
    {
        *verdicts.entry((*rule, *outcome)).or_default() += 1;
    }
    let verdicts = verdicts
        .into_iter()
        .map(|((rule, outcome), count)| vec![words(rule).into(), words(outcome).into(), Cell::Count(count)]);
    let grids =
        [Grid::new(["Ambiguity", "Mentions", "Meaning"], rows), Grid::new(["Rule", "Outcome", "Items"], verdicts)];
    grids.into_iter().filter(|grid| !grid.rows.is_empty()).for_each(|grid| page.table(grid));
}

pub(super) fn case(item: &QuotedDispute, names_document: bool) -> Case {
    let place = if names_document { format!("{}, ", item.document) } else { String::new() };
    let reading = |reading: &crate::agreement::QuotedReading| {
        (
            reading.annotators.join(", "),
            reading.reading.clone(),
            reading.context.clone().filter(|_| item.kind != DisputeKind::Boundary),
        )
    };
    Case {
        heading: format!("{} (cost {:.1}; {place}word {})", words(item.kind), item.cost, item.mention.nodes[0] + 1),
        quote: item.mention.clone(),
        lines: item
            .readings
            .iter()
            .map(reading)
            .chain(item.verdict.ruling().map(|[label, text]| (label, text, None)))
            .collect(),
    }
}
