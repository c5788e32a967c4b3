//! Runs an agreement study: each document on its own, then the sums.

use super::alpha::{Alpha, AlphaSettings, DocumentAlpha};
use super::ambiguity::Ambiguity;
use super::classes::{Breakdown, Group};
use super::document::{ComparedDocument, DocumentComparer};
use super::options::{AgreeOptions, Markables};
use super::pair_tally::PairScorer;
use super::result::Agreement;
use super::totals::{Totals, mean_figures, mean_link_types, mean_metrics};
use crate::diagnostic::quoted;
use crate::disputes::{
    AlignedAnnotations, Guidelines, Omissions, PairChecks, PairedAnnotators, QuotedDispute, Range, check_annotators,
};
use crate::score::supported_measures;
use crate::settings::{Metrics, Settings};
use crate::{Code, Corpus, Diagnostic, Input, Log, Monitor, Result};

/// The attributes of Versley's table 2.
const DEFAULT_ATTRIBUTES: [&str; 2] = ["class", "number"];

/// Measures how far `corpora`, one for each annotator, agree. Each may have done different documents.
pub fn agree(
    corpora: &[Corpus],
    parse: Option<&Corpus>,
    settings: &Settings,
    options: &AgreeOptions,
    monitor: &dyn Monitor,
) -> Result<Agreement> {
    check_annotators(corpora)?;
    let guidelines = Guidelines::read(options.rules.guidelines.as_deref())?;
    let mut log = Log::new(settings.repair);
    guidelines.check_names(corpora, &mut log);
    let mut paired = PairedAnnotators::new(corpora, parse, settings)?;
    paired.keep_shared_documents()?;
    let markables = match &options.markables {
        None => None,
        Some(Markables::Syntax) => Some(paired.find_markables(crate::disputes::Markables::Syntax, monitor)?),
        Some(Markables::File(path)) => {
            let corpus = crate::read(&Input::path(path), &options.markables_reading, monitor)?;
            Some(paired.find_markables(crate::disputes::Markables::Corpus(&corpus), monitor)?)
        }
    };
    log.warnings.append(&mut paired.log.warnings);
    let attributes =
        if options.by.is_empty() { DEFAULT_ATTRIBUTES.map(String::from).into() } else { options.by.clone() };
    let measures = supported_measures(&corpora.iter().collect::<Vec<_>>(), parse, settings)?;
    let scorer = PairScorer::new(&measures, attributes, settings, monitor);
    let alpha_settings = AlphaSettings { distance: options.distance, chains: options.chains, seed: options.seed };
    let min_votes = options.rules.min_votes();
    let comparer =
        DocumentComparer { settings, scorer: &scorer, alpha_settings, guidelines: &guidelines, min_votes, monitor };
    let documents =
        log.each(monitor, "comparing", paired.documents.iter().enumerate().collect(), |(number, document), log| {
            let markables = markables.as_ref().map(|markables| &markables.documents[number]);
            let mut annotations = AlignedAnnotations::align(document, markables, corpora, settings, log)?;
            if let Some(range) = options.range {
                annotations.restrict_to(range);
            }
            if !options.rules.finished {
                annotations.find_omissions();
            }
            annotations.warn_of_omissions(consequence_of_omissions, log);
            comparer.compare(number, &annotations)
        })?;
    let range = match options.range {
        Some(Range::Done) => "|range:done".into(),
        Some(Range::Words(first, last)) => format!("|range:{first}-{last}"),
        None => String::new(),
    };
    let markables = markables.as_ref().map_or(String::new(), |markables| format!("|markables:{}", markables.source));
    let AlphaSettings { distance, chains, seed } = alpha_settings;
    let signature = format!(
        "{}|distance:{distance}|chains:{chains}|seed:{seed}{range}{markables}{}",
        settings.signature_for(corpora, parse),
        options.rules.signature()
    );
    Study { corpora, settings, by: &options.by, alpha_settings, scorer: &scorer, monitor }
        .sum(documents, signature, log)
}

/// What it means for the figures that an annotator has not finished.
fn consequence_of_omissions(omissions: &Omissions) -> &'static str {
    if omissions.limits_comparison() {
        "they are compared on the rest"
    } else {
        "only the figures on mentions say anything of them"
    }
}

struct Study<'a> {
    corpora: &'a [Corpus],
    settings: &'a Settings,
    by: &'a [String],
    alpha_settings: AlphaSettings,
    scorer: &'a PairScorer<'a>,
    monitor: &'a dyn Monitor,
}

impl Study<'_> {
    fn sum(&self, documents: Vec<ComparedDocument>, signature: String, mut log: Log) -> Result<Agreement> {
        let Self { corpora, settings, scorer, .. } = *self;
        let mut checks = PairChecks::default();
        for document in &documents {
            checks.add(&document.checks);
        }
        log.warnings.extend(checks.judge(corpora)?);

        let totals = Totals { corpora, settings, scorer, documents: &documents };
        let by = totals.breakdowns();
        check_attributes(self.by, &by, &corpora[0])?;
        let pairs = totals.pairs();
        let annotators = totals.annotators(&pairs);
        let alphas: Vec<&DocumentAlpha> = documents.iter().map(|document| &document.alpha).collect();
        let alpha = Alpha::from_documents(&alphas, self.alpha_settings, self.monitor)?;

        let mut summaries = Vec::new();
        let mut disputes = Vec::new();
        let mut ambiguous = Vec::new();
        for document in documents {
            summaries.push(document.summary);
            disputes.extend(document.disputes);
            ambiguous.extend(document.ambiguous);
        }
        disputes.sort_by_cached_key(QuotedDispute::rank);
        Ok(Agreement {
            signature,
            means: mean_figures(&pairs),
            mean_metrics: mean_metrics(&pairs, scorer.plan.measures()),
            alpha,
            link_types: mean_link_types(&pairs),
            by,
            annotators,
            pairs,
            documents: summaries,
            items: disputes,
            ambiguity: Ambiguity::count(ambiguous),
            warnings: log.warnings,
            per_document: false,
            lists_metrics: settings.metrics != Metrics::default(),
        })
    }
}

/// Refuses `attributes` that were asked for and tabulate nothing. The first of `breakdowns` are theirs.
fn check_attributes(attributes: &[String], breakdowns: &[Breakdown], first_corpus: &Corpus) -> Result<()> {
    for (name, breakdown) in attributes.iter().zip(breakdowns) {
        let problem = if breakdown.groups.is_empty() {
            Diagnostic::new(Code::MissingLayer, "--by tabulates linked noun phrases, and no mention is known to be one")
                .remedy("tell them from pronouns with --language, or with a parse given with --syntax")
        } else if breakdown.groups.iter().all(Group::is_unknown) {
            Diagnostic::new(Code::MissingLayer, format!("--by names {}, which no linked noun phrase has", quoted(name)))
                .remedy(format!("check the name, give it as an attribute, or name its column as in --columns {name}=8"))
        } else {
            continue;
        };
        return Err(problem.at(first_corpus.place.clone()).into());
    }
    Ok(())
}
