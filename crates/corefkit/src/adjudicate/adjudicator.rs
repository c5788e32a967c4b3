//! Adjudicates a corpus: each document on its own, then the sums.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::decisions::{Cause, Decision};
use super::document::{DisputedDocument, FEWEST_TO_VOTE, Procedure};
use super::options::AdjudicateOptions;
use super::reliability::Reliability;
use super::result::{AdjudicatedDocument, Adjudication, Status, Trust, costliest_first};
use crate::diagnostic::{counted, quoted};
use crate::disputes::{AlignedAnnotators, AnnotatorId, PairChecks};
use crate::{Choice, Code, Corpus, Diagnostic, Document, Error, Id, Monitor, Result};

/// Annotations that are ready to be settled, a document at a time. One annotation alone is its own gold.
///
/// It keeps each document's disputes, so a document is quickly settled again under other decisions.
pub struct Adjudicator<'a> {
    aligned: &'a AlignedAnnotators<'a>,
    options: &'a AdjudicateOptions,
    /// As in `aligned`, a document keeps its error until it is worked on.
    documents: Vec<Result<DisputedDocument<'a>>>,
    reliability: Reliability,
}

impl<'a> Adjudicator<'a> {
    /// Finds the disputes of each document, and estimates how reliable each annotator is.
    pub fn new(
        aligned: &'a AlignedAnnotators<'a>,
        options: &'a AdjudicateOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let documents = monitor.map("comparing", aligned.documents().collect(), |annotations| {
            Ok(annotations.and_then(|annotations| DisputedDocument::new(annotations, aligned.settings(), monitor)))
        })?;
        let mut voted_on = Vec::new();
        for (paired, document) in aligned.paired().documents.iter().zip(&documents) {
            if paired.annotations.len() >= FEWEST_TO_VOTE {
                voted_on.push(document.as_ref().map_err(Error::clone)?);
            }
        }
        let ballots = monitor.map("counting", voted_on, |document| Ok(document.ballot()))?;
        let reliability = Reliability::estimate(&ballots, aligned.corpora().len(), monitor)?;
        Ok(Self { aligned, options, documents, reliability })
    }

    /// The annotations of the nth document, each with its annotator's name.
    pub fn annotations(&self, number: usize) -> impl Iterator<Item = (&'a str, &'a Document)> {
        let corpora = self.aligned.corpora();
        let annotations = self.aligned.paired().documents[number].annotations.iter();
        annotations.map(|annotation| (annotation.annotator.corpus(corpora).name.as_str(), annotation.document))
    }

    /// What its annotators call the nth document. A decision is about it if it has any of these names.
    pub fn document_names(&self, number: usize) -> Vec<String> {
        self.annotations(number).map(|(_, document)| document.name.plain()).collect()
    }

    /// The gold of the nth document, under those of `decisions` that are about it.
    pub fn settle<'d>(
        &self,
        number: usize,
        decisions: impl IntoIterator<Item = &'d Decision>,
    ) -> Result<AdjudicatedDocument> {
        let names = self.document_names(number);
        let decisions: Vec<&Decision> =
            decisions.into_iter().filter(|decision| names.contains(&decision.document)).collect();
        let document = self.documents[number].as_ref().map_err(Error::clone)?;
        let procedure =
            Procedure { options: self.options, reliability: &self.reliability, repair: self.aligned.settings().repair };
        document.adjudicate(&procedure, &decisions)
    }

    /// The gold of every document. It is an error if the annotations as a whole show that one was misread.
    pub fn settle_all(&self, decisions: &[Decision], monitor: &dyn Monitor) -> Result<Vec<AdjudicatedDocument>> {
        // With this index, no document goes through all decisions.
        let mut positions_by_name = HashMap::<&str, Vec<usize>>::default();
        for (position, decision) in decisions.iter().enumerate() {
            positions_by_name.entry(&decision.document).or_default().push(position);
        }
        let mut documents = monitor.map("settling", (0..self.documents.len()).collect(), |number| {
            let mut positions = BTreeSet::<usize>::new();
            for name in self.document_names(number) {
                positions.extend(positions_by_name.get(name.as_str()).into_iter().flatten());
            }
            self.settle(number, positions.into_iter().map(|position| &decisions[position]))
        })?;
        // No document has an error, since all were settled.
        let checks = PairChecks::sum(self.documents.iter().flatten().map(|document| &document.checks));
        if let Some(first) = documents.first_mut() {
            first.warnings.extend(checks.judge(self.aligned.corpora())?);
        }
        Ok(documents)
    }

    /// The gold as one corpus, and how it was made. `documents` are all of them, as settled under `decisions`.
    pub fn sum(&self, documents: Vec<AdjudicatedDocument>, decisions: &[Decision]) -> (Corpus, Adjudication) {
        let mut gold = Corpus { name: "gold".into(), ..Corpus::default() };
        let annotators = AnnotatorId::all(self.aligned.corpora().len());
        let mut result = Adjudication {
            signature: self.signature(),
            documents: documents.len(),
            mentions: 0,
            annotators: annotators.map(|annotator| self.trust(annotator)).collect(),
            exact_searches: 0,
            local_searches: 0,
            counts: Status::ALL.iter().map(|&status| (status, count_with_status(&documents, status))).collect(),
            causes: Cause::ALL.iter().map(|&cause| (cause, count_with_cause(decisions, cause))).collect(),
            open: Vec::new(),
            ruled: Vec::new(),
            novel_entities: Vec::new(),
            decisions: None,
            items: None,
            warnings: self.corpus_warnings(),
        };
        for adjudicated in documents {
            result.exact_searches += adjudicated.searches.exact;
            result.local_searches += adjudicated.searches.local;
            result.mentions += adjudicated.document.mentions().len();
            result.novel_entities.extend(adjudicated.novel);
            result.warnings.extend(adjudicated.warnings);
            for dispute in adjudicated.disputes {
                match dispute.status {
                    Status::Open => result.open.push(dispute),
                    Status::Ruled => result.ruled.push(dispute),
                    Status::Voted | Status::Decided | Status::Moot => {}
                }
            }
            gold.documents.push(adjudicated.document);
        }
        result.open = costliest_first(result.open);
        result.warnings.extend(self.unknown_document_warnings(decisions));
        (gold, result)
    }

    fn signature(&self) -> String {
        self.aligned.signature(&format!("|method:{}", self.options.method), &self.options.rules)
    }

    /// The warnings that come before those of any one document.
    fn corpus_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.options.rules.guidelines.unknown_annotator_warnings(self.aligned.corpora());
        warnings.extend_from_slice(self.aligned.warnings());
        warnings.extend(lone_document_warning(self.aligned));
        warnings
    }

    fn trust(&self, annotator: AnnotatorId) -> Trust {
        let rates = self.reliability.rates(annotator);
        Trust {
            name: annotator.corpus(self.aligned.corpora()).name.clone(),
            hit_rate: rates.map(|rates| rates.hit),
            false_link_rate: rates.map(|rates| rates.false_link),
        }
    }

    fn unknown_document_warnings(&self, decisions: &[Decision]) -> Vec<Diagnostic> {
        let names: HashSet<String> = (0..self.documents.len()).flat_map(|number| self.document_names(number)).collect();
        let mut warnings = Vec::new();
        for decision in decisions.iter().filter(|decision| !names.contains(&decision.document)) {
            let message = format!("a decision is on {}, which no annotator has", quoted(&decision.document));
            let problem = Diagnostic::new(Code::StaleDecision, message);
            warnings.push(problem.remedy("correct the name in the decisions file"));
        }
        warnings
    }
}

/// With several annotators, a document that only one did may just have different names.
fn lone_document_warning(aligned: &AlignedAnnotators) -> Option<Diagnostic> {
    if aligned.corpora().len() < 2 {
        return None;
    }
    let lone = aligned.paired().lone_annotations();
    let example = lone.first()?;
    let count = counted(lone.len(), "document");
    let name = quoted(&example.document.name.plain());
    let message = format!("only one annotator did {count}, such as {name}; the gold copies their annotation");
    let problem = Diagnostic::new(Code::UnpairedDocument, message).at(example.document.place.clone());
    Some(problem.remedy("if others annotated it too, give the document the same name in every input"))
}

fn count_with_status(documents: &[AdjudicatedDocument], status: Status) -> usize {
    let disputes = documents.iter().flat_map(|document| &document.disputes);
    disputes.filter(|dispute| dispute.status == status).count()
}

fn count_with_cause(decisions: &[Decision], cause: Cause) -> usize {
    decisions.iter().filter(|decision| decision.cause == Some(cause)).count()
}
