//! Adjudicates a corpus: each document on its own, then the sums.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::decisions::{Cause, Decision};
use super::document::{DisputedDocument, FEWEST_TO_VOTE, Procedure};
use super::options::AdjudicateOptions;
use super::reliability::Reliability;
use super::result::{AdjudicatedDocument, Adjudication, Status, Trust, costliest_first};
use crate::diagnostic::{counted, quoted};
use crate::disputes::{AlignedAnnotations, AnnotatorId, Guidelines, PairChecks, PairedAnnotations, PairedAnnotators};
use crate::{Choice, Code, Corpus, Diagnostic, Document, Id, Log, Monitor, Result, Settings};

/// Annotations that are ready to be settled, a document at a time. One annotation alone is its own gold.
pub struct Adjudicator<'a> {
    corpora: &'a [Corpus],
    parse: Option<&'a Corpus>,
    settings: &'a Settings,
    options: &'a AdjudicateOptions,
    guidelines: Guidelines,
    documents: Vec<PairedAnnotations<'a>>,
    reliability: Reliability,
    warnings: Vec<Diagnostic>,
}

impl<'a> Adjudicator<'a> {
    /// Pairs the documents of `corpora`, and estimates how reliable each annotator is.
    pub fn new(
        corpora: &'a [Corpus],
        parse: Option<&'a Corpus>,
        settings: &'a Settings,
        options: &'a AdjudicateOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let guidelines = Guidelines::read(options.rules.guidelines.as_deref())?;
        let mut log = Log::new(settings.repair);
        guidelines.check_names(corpora, &mut log);
        let paired = PairedAnnotators::new(corpora, parse, settings)?;
        log.warnings.extend_from_slice(&paired.log.warnings);
        warn_of_lone_documents(&paired, &mut log);
        let documents = paired.documents;
        let voted = documents.iter().filter(|document| document.annotations.len() >= FEWEST_TO_VOTE);
        let ballots = monitor.map("counting", voted.collect(), |document| {
            let annotations = align(document, corpora, settings, options, &mut Log::new(settings.repair))?;
            Ok(DisputedDocument::new(&annotations, settings, monitor)?.ballot())
        })?;
        let reliability = Reliability::estimate(&ballots, corpora.len(), monitor)?;
        Ok(Self { corpora, parse, settings, options, guidelines, documents, reliability, warnings: log.warnings })
    }

    /// The annotations of the nth document, each with its annotator's name.
    pub fn annotations(&self, number: usize) -> impl Iterator<Item = (&'a str, &'a Document)> {
        let annotations = self.documents[number].annotations.iter();
        annotations.map(|annotation| (annotation.annotator.corpus(self.corpora).name.as_str(), annotation.document))
    }

    /// What its annotators call the nth document.
    fn document_names(&self, number: usize) -> Vec<String> {
        self.annotations(number).map(|(_, document)| document.name.plain()).collect()
    }

    /// The gold of the nth document, under those of `decisions` that are about it.
    pub fn settle<'d>(
        &self,
        number: usize,
        decisions: impl IntoIterator<Item = &'d Decision>,
        monitor: &dyn Monitor,
    ) -> Result<AdjudicatedDocument> {
        let names = self.document_names(number);
        let decisions: Vec<&Decision> =
            decisions.into_iter().filter(|decision| names.contains(&decision.document)).collect();
        let mut log = Log::new(self.settings.repair);
        let annotations = align(&self.documents[number], self.corpora, self.settings, self.options, &mut log)?;
        let procedure = Procedure {
            method: self.options.method,
            guidelines: &self.guidelines,
            min_votes: self.options.rules.min_votes(),
            reliability: &self.reliability,
        };
        DisputedDocument::new(&annotations, self.settings, monitor)?.adjudicate(&procedure, &decisions, log)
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
            self.settle(number, positions.into_iter().map(|position| &decisions[position]), monitor)
        })?;
        let mut checks = PairChecks::default();
        for document in &documents {
            checks.add(&document.checks);
        }
        if let Some(first) = documents.first_mut() {
            first.warnings.extend(checks.judge(self.corpora)?);
        }
        Ok(documents)
    }

    /// The gold as one corpus, and how it was made.
    pub fn sum(&self, documents: Vec<AdjudicatedDocument>, decisions: &[Decision]) -> (Corpus, Adjudication) {
        let mut gold = Corpus { name: "gold".into(), ..Corpus::default() };
        let mut result = Adjudication {
            signature: self.signature(),
            documents: documents.len(),
            mentions: 0,
            annotators: AnnotatorId::all(self.corpora.len()).map(|annotator| self.trust(annotator)).collect(),
            exact_searches: 0,
            local_searches: 0,
            counts: Status::ALL.iter().map(|&status| (status, count_with_status(&documents, status))).collect(),
            causes: Cause::ALL.iter().map(|&cause| (cause, count_with_cause(decisions, cause))).collect(),
            open: Vec::new(),
            ruled: Vec::new(),
            novel_entities: Vec::new(),
            decisions: None,
            items: None,
            warnings: self.warnings.clone(),
        };
        for adjudicated in documents {
            let [exact_searches, local_searches] = adjudicated.searches;
            result.exact_searches += exact_searches;
            result.local_searches += local_searches;
            result.mentions += adjudicated.document.mentions().len();
            result.novel_entities.extend(adjudicated.novel);
            result.warnings.extend(adjudicated.warnings);
            for dispute in adjudicated.questions {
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
        format!(
            "{}|method:{}{}",
            self.settings.signature_for(self.corpora, self.parse),
            self.options.method,
            self.options.rules.signature()
        )
    }

    fn trust(&self, annotator: AnnotatorId) -> Trust {
        let rates = self.reliability.rates(annotator);
        Trust {
            name: annotator.corpus(self.corpora).name.clone(),
            hit_rate: rates.map(|rates| rates.hit),
            false_link_rate: rates.map(|rates| rates.false_link),
        }
    }

    fn unknown_document_warnings(&self, decisions: &[Decision]) -> Vec<Diagnostic> {
        let names: HashSet<String> = (0..self.documents.len()).flat_map(|number| self.document_names(number)).collect();
        let mut warnings = Vec::new();
        for decision in decisions.iter().filter(|decision| !names.contains(&decision.document)) {
            let message = format!("a decision is on {}, which no annotator has", quoted(&decision.document));
            warnings
                .push(Diagnostic::new(Code::StaleDecision, message).remedy("correct the name in the decisions file"));
        }
        warnings
    }
}

fn align<'a>(
    document: &PairedAnnotations<'a>,
    corpora: &'a [Corpus],
    settings: &Settings,
    options: &AdjudicateOptions,
    log: &mut Log,
) -> Result<AlignedAnnotations<'a>> {
    let mut annotations = AlignedAnnotations::align(document, None, corpora, settings, log)?;
    if !options.rules.finished {
        annotations.find_omissions();
    }
    annotations.warn_of_omissions(|_| "they have no vote there", log);
    Ok(annotations)
}

/// With several annotators, a document that only one did may just have different names.
fn warn_of_lone_documents(paired: &PairedAnnotators, log: &mut Log) {
    if paired.corpora.len() < 2 {
        return;
    }
    let lone = paired.lone_annotations();
    let Some(example) = lone.first() else { return };
    let count = counted(lone.len(), "document");
    let name = quoted(&example.document.name.plain());
    let message = format!("only one annotator did {count}, such as {name}; the gold has theirs");
    let problem = Diagnostic::new(Code::UnpairedDocument, message).at(example.document.place.clone());
    log.warn(problem.remedy("if others did too, give it the same name for all"));
}

fn count_with_status(documents: &[AdjudicatedDocument], status: Status) -> usize {
    let disputes = documents.iter().flat_map(|document| &document.questions);
    disputes.filter(|dispute| dispute.status == status).count()
}

fn count_with_cause(decisions: &[Decision], cause: Cause) -> usize {
    decisions.iter().filter(|decision| decision.cause == Some(cause)).count()
}
