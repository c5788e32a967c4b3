//! The overall figures of an agreement, and what they suggest.

use crate::grid::{Cell, Grid};
use crate::page::Page;
use crate::wording::{counted, grouped, listed, percent};
use corefkit::agreement::{Agreement, LinkType, Pair};

/// With fewer singletons than this in one annotation, another annotator may have had none to mark.
const TELLING_SINGLETONS: usize = 5;

/// An annotator is named as an outlier if alpha rises by more than this without them.
const TELLING_RISE: f64 = 0.01;

pub(super) fn add_to(page: &mut Page, agreement: &Agreement, lists_metrics: bool) {
    page.add_table(headline_table(agreement));
    page.add_note(advice(agreement));
    if let Some(note) = unfinished_note(agreement).or_else(|| singletons_note(agreement)) {
        page.add_note(note);
    }
    if let Some(note) = suggestions_note(agreement) {
        page.add_note(note);
    }
    if lists_metrics {
        page.add_table(measures_table(agreement));
    }
}

/// The table of the overall figures. Each has what it is about, its measure, and the mentions that it rests on.
struct Headline {
    grid: Grid,
}

impl Headline {
    fn add(&mut self, subject: &str, measure: &str, value: Option<f64>, mentions: usize) {
        self.grid.add_row(vec![subject.into(), measure.into(), Cell::percent(value), Cell::Count(mentions)]);
    }

    fn add_if_defined(&mut self, subject: &str, measure: &str, value: Option<f64>, mentions: usize) {
        if value.is_some() {
            self.add(subject, measure, value, mentions);
        }
    }
}

fn headline_table(agreement: &Agreement) -> Grid {
    let Agreement { means, alpha, .. } = agreement;
    let pairs: Vec<&Pair> = agreement.pairs.iter().filter(|pair| pair.documents > 0).collect();
    let marked = mean_over_pairs(&pairs, |pair| pair.mentions.iter().sum::<usize>() / 2);
    let shared = mean_over_pairs(&pairs, |pair| pair.shared_mentions);
    let alpha_name = format!("Krippendorff's alpha ({}, {})", alpha.distance, alpha.chains);

    let annotators = counted(agreement.annotators.len(), "annotator");
    let mut title = format!("{annotators} on {}", counted(agreement.documents.len(), "document"));
    if agreement.annotators.len() > 2 {
        title += &format!("; F1 and its mentions are means over {}", counted(pairs.len(), "pair"));
    }

    let mut table = Headline { grid: Grid::new(["Agreement on", "Measure", "%", "Mentions"]).titled(title) };
    table.add("Mentions", "F1", means.mentions, marked);
    table.add_if_defined("Mentions", "F1, with all modifiers", means.mentions_maximal, marked);
    table.add("Mentions", "F1, where any overlap counts", means.mentions_overlap, marked);
    table.add("Links", "MUC F1 on shared mentions", means.muc_shared, shared);
    table.add("Links", "CoNLL F1 on shared mentions", means.conll_shared, shared);
    table.add("Both", "MUC F1", means.muc, marked);
    table.add_if_defined("Both", "MUC F1, with all modifiers", means.muc_maximal, marked);
    table.add("Both", "CoNLL F1", means.conll, marked);
    table.add_if_defined("Both", "CoNLL F1, with all modifiers", means.conll_maximal, marked);
    table.add("Both", &alpha_name, alpha.value, alpha.units);
    table.add_if_defined("Both", "The same alpha after shuffling", alpha.shuffled, alpha.units);
    table.grid
}

/// Rounded down. Without pairs, it is 0.
fn mean_over_pairs(pairs: &[&Pair], count: impl Fn(&Pair) -> usize) -> usize {
    pairs.iter().map(|pair| count(pair)).sum::<usize>() / pairs.len().max(1)
}

/// The measures that were asked for.
fn measures_table(agreement: &Agreement) -> Grid {
    let title = if agreement.annotators.len() > 2 { "Each measure, as a mean over pairs" } else { "Each measure" };
    let mut grid = Grid::new(["Measure", "F1/value"]).titled(title);
    for &(measure, mean) in &agreement.mean_metrics {
        grid.add_row(vec![measure.title().into(), Cell::percent(mean)]);
    }
    grid
}

fn unfinished_note(agreement: &Agreement) -> Option<String> {
    let mut unfinished = Vec::new();
    for annotator in &agreement.annotators {
        if annotator.unfinished > 0 {
            unfinished.push(format!("{} in {}", annotator.name, counted(annotator.unfinished, "document")));
        }
    }
    if unfinished.is_empty() {
        return None;
    }
    Some(format!("Some work is not finished: that of {}. The warnings say which part is compared.", listed(unfinished)))
}

/// Says so if some annotators mark singletons and others do not, which lowers every figure that counts mentions.
fn singletons_note(agreement: &Agreement) -> Option<String> {
    let with = agreement.annotators.iter().find(|annotator| annotator.singletons >= TELLING_SINGLETONS)?;
    let without = agreement.annotators.iter().find(|annotator| annotator.singletons == 0 && annotator.entities > 0)?;
    Some(format!(
        "{} has {} and {} has none, so each counts as a disagreement; --singletons drop leaves them out.",
        with.name,
        counted(with.singletons, "singleton"),
        without.name,
    ))
}

/// Says how much each annotator accepted from suggestions, if any did.
fn suggestions_note(agreement: &Agreement) -> Option<String> {
    let mut sentences = Vec::new();
    for annotator in &agreement.annotators {
        let Some(suggested) = annotator.suggested else { continue };
        sentences.push(format!(
            "{} accepted a suggested entity for {} of {} ({}%), and a suggested span for {} ({}%).",
            annotator.name,
            grouped(suggested.entities),
            counted(annotator.mentions, "mention"),
            percent(suggested.entity_share),
            grouped(suggested.spans),
            percent(suggested.span_share),
        ));
    }
    if sentences.is_empty() {
        return None;
    }
    sentences.push("Annotators who see the same suggestions can agree more than they would alone.".into());
    Some(sentences.join(" "))
}

fn advice(agreement: &Agreement) -> String {
    let sentences = [
        interval_sentence(agreement),
        mentions_or_links_sentence(agreement),
        link_type_sentence(agreement),
        outlier_sentence(agreement),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn interval_sentence(agreement: &Agreement) -> Option<String> {
    let [low, high] = agreement.alpha.interval?;
    Some(format!("Alpha's 95% interval over documents is {} to {}.", percent(low), percent(high)))
}

fn mentions_or_links_sentence(agreement: &Agreement) -> Option<String> {
    let on_mentions = agreement.means.mentions?;
    let on_links = agreement.means.muc_shared?;
    let sentence = if agreement.items.is_empty() {
        "They agree on everything."
    } else if on_mentions < on_links {
        "They differ more on what is a mention than on links."
    } else {
        "They differ more on links than on what is a mention."
    };
    Some(sentence.into())
}

fn link_type_sentence(agreement: &Agreement) -> Option<String> {
    let known = agreement.link_types.iter().filter(|(kind, _)| !matches!(kind, LinkType::All | LinkType::Unknown));
    let (kind, links) = known.max_by_key(|(kind, _)| count_disputed(&agreement.pairs, *kind))?;
    if count_disputed(&agreement.pairs, *kind) == 0 {
        return None;
    }
    Some(format!("Most disputed links start from {kind} markables (F1 {}).", percent(links.f1.unwrap_or(0.0))))
}

/// The sum over all pairs. The means will not do, since they are rounded.
fn count_disputed(pairs: &[Pair], wanted: LinkType) -> usize {
    let mut disputed = 0;
    for (kind, links) in pairs.iter().flat_map(|pair| &pair.link_types) {
        if *kind == wanted {
            disputed += links.only_first + links.only_second + links.different_antecedents;
        }
    }
    disputed
}

fn outlier_sentence(agreement: &Agreement) -> Option<String> {
    let alphas = agreement.annotators.iter().filter_map(|annotator| Some((annotator.alpha_without?, &annotator.name)));
    let (alpha_without, name) = alphas.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    let is_telling = alpha_without > agreement.alpha.value? + TELLING_RISE;
    is_telling
        .then(|| format!("{name} is furthest from the others: without them, alpha is {}.", percent(alpha_without)))
}
