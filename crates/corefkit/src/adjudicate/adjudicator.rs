//! Adjudicates a corpus: each document on its own, then the sums.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::anchor::Anchor;
use super::causes::{CauseCounts, CausesBy};
use super::decisions::Decision;
use super::document::{DisputedDocument, FEWEST_TO_VOTE, Procedure};
use super::item::{Status, most_urgent_first};
use super::item_id::ItemId;
use super::options::AdjudicateOptions;
use super::reaffirming::{answers_to_repeat, forget_joined_rivals};
use super::reliability::Reliability;
use super::responding::{Response, decisions_after};
use super::result::{AdjudicatedDocument, Adjudication, PlacedAnnotation, Trust};
use crate::diagnostic::{counted, quoted};
use crate::disputes::{AlignedAnnotators, AnnotatorId, Guidelines, PairChecks, QuotedDispute};
use crate::model::Extent;
use crate::{Choice, Code, Corpus, Diagnostic, Error, Id, Monitor, Result};

/// Annotations that are ready to be settled, a document at a time. One annotation alone is its own gold.
///
/// It keeps each document's disputes, so a document is quickly settled again under other decisions.
pub struct Adjudicator<'a> {
    aligned: &'a AlignedAnnotators<'a>,
    options: AdjudicateOptions,
    /// As in `aligned`, a document keeps its error until it is worked on.
    documents: Vec<Result<DisputedDocument<'a>>>,
    reliability: Reliability,
}

impl<'a> Adjudicator<'a> {
    /// Finds the disputes of each document, and estimates how reliable each annotator is.
    pub fn new(aligned: &'a AlignedAnnotators<'a>, options: &AdjudicateOptions, monitor: &dyn Monitor) -> Result<Self> {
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
        Ok(Self { aligned, options: options.clone(), documents, reliability })
    }

    /// The rules that it goes by.
    pub fn guidelines(&self) -> &Guidelines {
        &self.options.rules.guidelines
    }

    /// The rules for all that is settled from now on.
    pub fn set_guidelines(&mut self, guidelines: Guidelines) {
        self.options.rules.guidelines = guidelines;
    }

    fn document(&self, number: usize) -> Result<&DisputedDocument<'a>> {
        self.documents[number].as_ref().map_err(Error::clone)
    }

    /// What its annotators call the nth document.
    fn document_names(&self, number: usize) -> impl Iterator<Item = String> {
        let annotations = self.aligned.paired().documents[number].annotations.iter();
        annotations.map(|annotation| annotation.document.name.plain())
    }

    /// Each annotator's work on the nth document.
    pub fn annotations(&self, number: usize) -> Result<Vec<PlacedAnnotation>> {
        Ok(self.document(number)?.annotations())
    }

    /// Where each of `anchors` is in the gold of the nth document, whose text may have been corrected since.
    pub fn locate(&self, number: usize, anchors: &[Anchor]) -> Result<Vec<Option<Extent>>> {
        Ok(self.document(number)?.locate(anchors))
    }

    /// The items of the nth document as a sheet of corefkit 0.2.0 worded them, with their readings in today's order.
    ///
    /// If the gold splits words, each comes twice: in the gold's words, and later in those of the first annotator.
    pub fn released_wordings(
        &self,
        number: usize,
        settled: &AdjudicatedDocument,
    ) -> Result<Vec<(ItemId, QuotedDispute)>> {
        Ok(self.document(number)?.released_wordings(&settled.items))
    }

    /// The gold of the nth document under `decisions`, which must be about it.
    pub fn settle(&self, number: usize, decisions: Vec<Decision>) -> Result<AdjudicatedDocument> {
        let repair = self.aligned.settings().repair;
        let procedure = Procedure { options: &self.options, reliability: &self.reliability, repair };
        self.document(number)?.adjudicate(&procedure, decisions)
    }

    /// The nth document, which was `settled` so, after `responses` to its items.
    pub fn respond(
        &self,
        number: usize,
        settled: &AdjudicatedDocument,
        responses: &[Response],
    ) -> Result<AdjudicatedDocument> {
        let mut after = self.settle(number, decisions_after(settled, responses)?)?;
        let is_withdrawal = responses.iter().any(|response| matches!(response, Response::Withdraw(_)));
        if !is_withdrawal && forget_joined_rivals(&mut after, settled) {
            after = self.settle(number, after.decisions)?;
        }
        if responses.iter().any(|response| matches!(response, Response::Edit(_))) {
            let repeated = answers_to_repeat(&after, settled);
            if !repeated.is_empty() {
                after = self.settle(number, decisions_after(&after, &repeated)?)?;
            }
        }
        Ok(after)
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
            self.settle(number, positions.into_iter().map(|position| decisions[position].clone()).collect())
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
            causes: Vec::new(),
            causes_by: CausesBy::default(),
            open: Vec::new(),
            ruled: Vec::new(),
            novel_entities: Vec::new(),
            decisions: None,
            items: None,
            warnings: self.corpus_warnings(),
        };
        let mut causes = CauseCounts::default();
        for adjudicated in documents {
            result.exact_searches += adjudicated.searches.exact;
            result.local_searches += adjudicated.searches.local;
            result.mentions += adjudicated.document.mentions().len();
            result.novel_entities.extend(adjudicated.novel);
            result.warnings.extend(adjudicated.warnings);
            for item in adjudicated.items {
                if let Some(cause) = item.remarks.cause {
                    causes.add(cause);
                    result.causes_by.add(&item, cause);
                }
                match item.status {
                    Status::Open => result.open.push(item),
                    Status::Ruled => result.ruled.push(item),
                    Status::Voted | Status::Decided | Status::Moot | Status::Edited => {}
                }
            }
            gold.documents.push(adjudicated.document);
        }
        result.causes = causes.0;
        most_urgent_first(&mut result.open);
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
    if status == Status::Moot {
        return documents.iter().map(|document| document.moot_items).sum();
    }
    documents.iter().flat_map(|document| &document.items).filter(|item| item.status == status).count()
}
