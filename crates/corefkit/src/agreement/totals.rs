//! Adds up the documents of an agreement study: for each pair, for each annotator, and over all.

use foldhash::HashMap;

use super::alpha::Disagreement;
use super::classes::{Breakdown, ClassCounts};
use super::document::ComparedDocument;
use super::link_types::{LinkAgreement, LinkCounts, LinkType};
use super::mean::mean;
use super::pair_tally::{PairScorer, PairTally};
use super::result::{Annotator, Figures, Pair};
use super::suggested::SuggestedCounts;
use crate::disputes::{AnnotatorId, IdPair};
use crate::measure::Measure;
use crate::settings::{Mentions, Settings};
use crate::{Choice, Corpus, Id};

pub(super) struct StudyTotals<'a> {
    pub corpora: &'a [Corpus],
    pub settings: &'a Settings,
    pub scorer: &'a PairScorer<'a>,
    pub documents: &'a [ComparedDocument],
}

impl StudyTotals<'_> {
    /// Disagreement by attribute, over all pairs.
    pub fn breakdowns(&self) -> Vec<Breakdown> {
        let mut classes = ClassCounts::default();
        for document in self.documents {
            // Each noun phrase counts about once, or the test would take repeats for evidence.
            let weight = 1.0 / document.tallies.len() as f64;
            for (_, tally) in &document.tallies {
                classes.add(&tally.classes, weight);
            }
        }
        classes.breakdowns(&self.scorer.attributes)
    }

    /// Every pair of annotators, in the order of [`IdPair::all`].
    pub fn pairs(&self) -> Vec<Pair> {
        let mut tallies = HashMap::<IdPair<AnnotatorId>, PairTally>::default();
        for document in self.documents {
            for (annotators, tally) in &document.tallies {
                tallies.entry(*annotators).and_modify(|sum| sum.add(tally)).or_insert_with(|| tally.clone());
            }
        }
        let mut pairs = Vec::new();
        for annotators in IdPair::<AnnotatorId>::all(self.corpora.len()) {
            let names = [self.name(annotators.first), self.name(annotators.second)];
            pairs.push(match tallies.get(&annotators) {
                Some(tally) => self.compared_pair(names, tally),
                None => pair_without_documents(names),
            });
        }
        pairs
    }

    fn compared_pair(&self, annotators: [String; 2], tally: &PairTally) -> Pair {
        let plan = &self.scorer.plan;
        let undefined = self.settings.zero_division;
        let shared_metrics = (tally.mentions.matched > 0).then(|| plan.scores(&tally.on_shared_mentions, undefined));
        let metrics = match self.settings.mentions {
            Mentions::Shared => shared_metrics.clone(),
            Mentions::All => Some(plan.scores(&tally.on_all_mentions, undefined)),
        };
        Pair {
            annotators,
            documents: tally.documents,
            mentions: [tally.mentions.first, tally.mentions.second],
            shared_mentions: tally.mentions.matched,
            figures: self.scorer.figures(tally),
            metrics,
            shared_metrics,
            link_types: tally.links.agreements(),
            by: tally.classes.breakdowns(&self.scorer.attributes),
        }
    }

    /// Each annotator against the others. `pairs` are those of [`Self::pairs`].
    pub fn annotators(&self, pairs: &[Pair]) -> Vec<Annotator> {
        AnnotatorId::all(self.corpora.len()).map(|annotator| self.annotator(annotator, pairs)).collect()
    }

    fn annotator(&self, id: AnnotatorId, pairs: &[Pair]) -> Annotator {
        let mut figures = Vec::new();
        for (annotators, pair) in IdPair::all(self.corpora.len()).zip(pairs) {
            if annotators.contains(id) {
                figures.push(pair.figures);
            }
        }
        let mut annotator = Annotator {
            name: self.name(id),
            documents: 0,
            unfinished: 0,
            mentions: 0,
            entities: 0,
            singletons: 0,
            suggested: None,
            figures: Figures::mean(&figures),
            alpha_without: None,
        };
        let mut among_others = Disagreement::default();
        let mut suggested = SuggestedCounts::default();
        for document in self.documents {
            let Some(side) = document.side_of(id) else {
                among_others += document.alpha.of_everyone;
                continue;
            };
            among_others += document.alpha.without[side];
            let workload = &document.workloads[side];
            annotator.documents += 1;
            annotator.unfinished += usize::from(!workload.is_finished);
            annotator.mentions += workload.mentions;
            annotator.entities += workload.entities;
            annotator.singletons += workload.singletons;
            suggested.add(workload.suggested);
        }
        annotator.suggested = suggested.among(annotator.mentions);
        annotator.alpha_without = among_others.alpha();
        annotator
    }

    fn name(&self, annotator: AnnotatorId) -> String {
        annotator.corpus(self.corpora).name.clone()
    }
}

fn pair_without_documents(annotators: [String; 2]) -> Pair {
    Pair {
        annotators,
        documents: 0,
        mentions: [0, 0],
        shared_mentions: 0,
        figures: Figures::default(),
        metrics: None,
        shared_metrics: None,
        link_types: LinkCounts::default().agreements(),
        by: Vec::new(),
    }
}

pub(super) fn mean_figures(pairs: &[Pair]) -> Figures {
    Figures::mean(&pairs.iter().map(|pair| pair.figures).collect::<Vec<_>>())
}

pub(super) fn mean_metrics(pairs: &[Pair], measures: &[Measure]) -> Vec<(Measure, Option<f64>)> {
    let mut means = Vec::new();
    for &measure in measures {
        means.push((measure, mean(pairs, |pair| pair.metrics.as_ref()?.get(measure)?.value())));
    }
    means
}

/// Over the pairs that have a document in common.
pub(super) fn mean_link_types(pairs: &[Pair]) -> Vec<(LinkType, LinkAgreement)> {
    let mut means = Vec::new();
    for (position, &link_type) in LinkType::ALL.iter().enumerate() {
        let mut agreements = Vec::new();
        for pair in pairs.iter().filter(|pair| pair.documents > 0) {
            let (_, agreement) = pair.link_types[position];
            agreements.push(agreement);
        }
        means.push((link_type, LinkAgreement::mean(&agreements)));
    }
    means
}
