//! One gold standard from several annotations: a consensus, the guidelines' verdicts, and a person's decisions.

mod assembly;
mod ballot;
mod decisions;
mod gold;
mod local_search;
mod losses;
mod novel;
mod reliability;
mod result;
mod settling;
mod standing;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use assembly::SUPPORT;
use ballot::Ballot;
pub use decisions::{Action, Anchor, Cause, Decision, read_decisions, write_decisions};
use reliability::Reliability;
pub(crate) use result::costliest_first;
pub use result::{AdjudicatedDispute, Adjudication, Novel, Settled, Status, Trust};
use serde::Deserialize;
use settling::Settling;

use crate::agreement::{AlignedAnnotations, Annotations, Disputes, Guidelines, PairChecks, RuleOptions, Units, groups};
use crate::align::SplitText;
use crate::choice::choice;
use crate::diagnostic::{counted, quoted};
use crate::model::Span;
use crate::{Choice, Code, Corpus, Diagnostic, Document, Log, Monitor, Result, Settings};

choice! {
    /// How the entities are found where there are three annotators or more.
    #[derive(Default)]
    pub enum Method {
        /// The partition that is likeliest, given how often each annotator finds and invents links.
        #[default]
        Weighted = "weighted",
        /// The links that most annotators made, closed transitively.
        Majority = "majority",
    }
}

/// How a gold standard is made.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Adjudication"))]
pub struct AdjudicateOptions {
    /// A person's decisions, which hold whatever the annotators say [default: OUT.decisions.toml, or those of the same gold in another format]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub decisions: Option<PathBuf>,
    /// How the entities are found
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub method: Method,
    /// The rules for disagreements.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: RuleOptions,
}

/// Annotations that are ready to be settled, a document at a time. One annotation alone is its own gold.
pub struct Adjudicator<'a> {
    corpora: &'a [Corpus],
    settings: &'a Settings,
    options: &'a AdjudicateOptions,
    guidelines: Guidelines,
    groups: Vec<Annotations<'a>>,
    reliability: Reliability,
    warnings: Vec<Diagnostic>,
}

impl<'a> Adjudicator<'a> {
    /// Pairs the documents of `corpora`, and estimates how reliable each annotator is.
    pub fn new(
        corpora: &'a [Corpus],
        settings: &'a Settings,
        options: &'a AdjudicateOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let (guidelines, mut log) = (Guidelines::read(options.rules.guidelines.as_deref())?, Log::new(settings.repair));
        guidelines.check_names(corpora, &mut log);
        let groups = groups(corpora, settings, &mut log)?;
        let is_alone = |group: &&Annotations| group.documents.len() == 1 && !group.documents[0].1.mentions().is_empty();
        let alone: Vec<_> = groups.iter().filter(is_alone).collect();
        if let Some(&(_, first)) = alone.first().map(|group| &group.documents[0]).filter(|_| corpora.len() > 1) {
            let (count, name) = (counted(alone.len(), "document"), quoted(&first.name.plain()));
            let problem = Diagnostic::new(
                Code::UnpairedDocument,
                format!("only one annotator did {count}, such as {name}; the gold has theirs"),
            );
            log.warn(problem.at(first.place.clone()).remedy("if others did too, give it the same name for all"));
        }
        let ballots =
            monitor.map("counting", groups.iter().filter(|group| group.documents.len() > 2).collect(), |group| {
                disputed(group, corpora, settings, options, monitor, |panel, disputes, _, _| {
                    let is_kept = |number: usize| {
                        let candidate = &disputes.candidates[number];
                        2 * candidate.support() >= candidate.voters(disputes.units).count()
                    };
                    Ok((panel.annotators.clone(), Ballot::of(disputes, is_kept)))
                })
            })?;
        let reliability = Reliability::estimate(&ballots, corpora.len(), monitor)?;
        Ok(Self { corpora, settings, options, guidelines, groups, reliability, warnings: log.warnings })
    }

    /// The annotations of the nth document, each with its annotator's name.
    pub fn annotations(&self, number: usize) -> impl Iterator<Item = (&'a str, &'a Document)> {
        self.groups[number]
            .documents
            .iter()
            .map(|&(annotator, document)| (self.corpora[annotator].name.as_str(), document))
    }

    /// The gold of the nth document, under those of `decisions` that are about it.
    pub fn settle<'d>(
        &self,
        number: usize,
        decisions: impl IntoIterator<Item = &'d Decision>,
        monitor: &dyn Monitor,
    ) -> Result<Settled> {
        let names = self.names(number);
        let own: Vec<&Decision> = decisions.into_iter().filter(|decision| names.contains(&decision.document)).collect();
        let Self { corpora, settings, options, .. } = *self;
        disputed(&self.groups[number], corpora, settings, options, monitor, |panel, disputes, checks, log| {
            let weights = self.reliability.weights(&panel.annotators);
            Ok(Settled { checks, ..Settling { adjudicator: self, panel, disputes }.settle(&weights, &own, log)? })
        })
    }

    /// What its annotators call the nth document.
    fn names(&self, number: usize) -> Vec<String> {
        self.annotations(number).map(|(_, document)| document.name.plain()).collect()
    }

    /// The gold of every document. It is an error if the annotations as a whole show that one was misread.
    pub fn settle_all(&self, decisions: &[Decision], monitor: &dyn Monitor) -> Result<Vec<Settled>> {
        let mut by_name = foldhash::HashMap::<&str, Vec<usize>>::default();
        decisions.iter().enumerate().for_each(|(at, own)| by_name.entry(&own.document).or_default().push(at));
        let mut settled = monitor.map("settling", (0..self.groups.len()).collect(), |number| {
            let own: BTreeSet<usize> =
                self.names(number).iter().filter_map(|name| by_name.get(name.as_str())).flatten().copied().collect();
            self.settle(number, own.into_iter().map(|at| &decisions[at]), monitor)
        })?;
        let mut checks = PairChecks::default();
        for document in &settled {
            checks.add(&document.checks);
        }
        if let Some(first) = settled.first_mut() {
            first.warnings.extend(checks.judge(self.corpora)?);
        }
        Ok(settled)
    }

    /// The gold as one corpus, and how it was made.
    pub fn sum(&self, mut settled: Vec<Settled>, decisions: &[Decision]) -> (Corpus, Adjudication) {
        let mut warnings = self.warnings.clone();
        warnings.extend(settled.iter().flat_map(|own| own.warnings.iter().cloned()));
        let names: foldhash::HashSet<String> = (0..self.groups.len()).flat_map(|number| self.names(number)).collect();
        for decision in decisions.iter().filter(|decision| !names.contains(&decision.document)) {
            let problem = Diagnostic::new(
                Code::StaleDecision,
                format!("a decision is on {}, which no annotator has", quoted(&decision.document)),
            );
            warnings.push(problem.remedy("correct the name in the decisions file"));
        }
        let questions = settled.iter_mut().flat_map(|own| std::mem::take(&mut own.questions));
        let mut having = vec![Vec::new(); Status::ALL.len()];
        questions.for_each(|question| having[question.status as usize].push(question));
        let counts = Status::ALL.iter().copied().zip(having.iter().map(Vec::len)).collect();
        let [open, ruled] = [Status::Open, Status::Ruled].map(|status| std::mem::take(&mut having[status as usize]));
        let trust = |(annotator, corpus): (usize, &Corpus)| {
            let rates = self.reliability.rates(annotator);
            Trust {
                name: corpus.name.clone(),
                hit_rate: rates.map(|rates| rates[1]),
                false_link_rate: rates.map(|rates| rates[0]),
            }
        };
        let adjudication = Adjudication {
            signature: format!(
                "{}|method:{}{}",
                self.settings.signature(),
                self.options.method,
                self.options.rules.signature()
            ),
            documents: settled.len(),
            mentions: settled.iter().map(|own| own.document.mentions().len()).sum(),
            annotators: self.corpora.iter().enumerate().map(trust).collect(),
            exact_searches: settled.iter().map(|own| own.searches[0]).sum(),
            local_searches: settled.iter().map(|own| own.searches[1]).sum(),
            counts,
            causes: Cause::ALL
                .iter()
                .map(|&cause| (cause, decisions.iter().filter(|own| own.cause == Some(cause)).count()))
                .collect(),
            open: costliest_first(open),
            ruled,
            novel_entities: settled.iter().flat_map(|own| own.novel.iter().cloned()).collect(),
            decisions: None,
            items: None,
            warnings,
        };
        let documents = settled.into_iter().map(|own| own.document).collect();
        (Corpus { name: "gold".into(), documents, ..Corpus::default() }, adjudication)
    }
}

/// Finds the disputes of one document, for `work`.
fn disputed<T>(
    group: &Annotations,
    corpora: &[Corpus],
    settings: &Settings,
    options: &AdjudicateOptions,
    monitor: &dyn Monitor,
    work: impl FnOnce(&AlignedAnnotations, &Disputes, PairChecks, Log) -> Result<T>,
) -> Result<T> {
    let mut log = Log::new(settings.repair);
    let mut panel = AlignedAnnotations::of(group, settings, None, &mut log)?;
    if !options.rules.finished {
        panel.find_omissions(corpora, |_| "they have no vote there", &mut log);
    }
    let voters = |node| panel.omissions.iter().filter(|omissions| omissions.has_marked(Span::at(node))).count();
    let split_text = SplitText::of(panel.text_side(), &panel.sides, voters);
    let panel = AlignedAnnotations { split_text: split_text.as_ref().map(SplitText::side), ..panel };
    let alignments = panel.alignments(settings, monitor)?;
    let checks = PairChecks::of(&panel, &alignments, settings, corpora, monitor)?;
    work(&panel, &Disputes::of(&Units::of(&panel, &alignments), settings.singletons), checks, log)
}
