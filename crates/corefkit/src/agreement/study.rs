//! Runs an agreement study: each document on its own, then the sums.

use super::alpha::{Alpha, DocumentAlpha};
use super::ambiguity::Ambiguity;
use super::classes::{Breakdown, Group};
use super::document::{ComparedDocument, DocumentComparer};
use super::options::AgreeOptions;
use super::pair_tally::PairScorer;
use super::result::Agreement;
use super::totals::{StudyTotals, mean_figures, mean_link_types, mean_metrics};
use crate::diagnostic::quoted;
use crate::disputes::{
    AlignedAnnotators, Coverage, Omissions, PairChecks, PairedAnnotators, QuotedDispute, check_annotators,
};
use crate::score::supported_measures;
use crate::{Code, Corpus, Diagnostic, Log, Monitor, Result, Settings};

/// Measures how far `corpora`, one for each annotator, agree. Each may have done different documents.
///
/// To add a parse or more markables, or to compare just a part of each document, use [`Agreement::measure`].
pub fn agree(
    corpora: &[Corpus],
    settings: &Settings,
    options: &AgreeOptions,
    monitor: &dyn Monitor,
) -> Result<Agreement> {
    check_annotators(corpora)?;
    let mut paired = PairedAnnotators::new(corpora, None, settings)?;
    paired.keep_shared_documents()?;
    let aligned = AlignedAnnotators::new(&paired, Coverage::default(), monitor)?;
    Agreement::measure(&aligned, options, monitor)
}

impl Agreement {
    /// Measures how far some annotators agree, on the documents that two or more of them did.
    pub fn measure(aligned: &AlignedAnnotators, options: &AgreeOptions, monitor: &dyn Monitor) -> Result<Self> {
        let corpora = aligned.corpora();
        let settings = aligned.settings();
        check_annotators(corpora)?;
        let measures = supported_measures(&Vec::from_iter(corpora), aligned.parse(), settings)?;
        let scorer = PairScorer::new(&measures, options.attributes(), settings, monitor);
        let study = Study { aligned, options, scorer, monitor };

        let mut log = Log::new(settings.repair);
        log.warnings.extend(options.rules.guidelines.unknown_annotator_warnings(corpora));
        log.warnings.extend_from_slice(aligned.warnings());
        let documents = study.compare_documents(&mut log)?;
        log.warnings.extend(PairChecks::sum(documents.iter().map(|document| &document.checks)).judge(corpora)?);
        study.sum(documents, log.warnings)
    }
}

struct Study<'a> {
    aligned: &'a AlignedAnnotators<'a>,
    options: &'a AgreeOptions,
    scorer: PairScorer<'a>,
    monitor: &'a dyn Monitor,
}

impl Study<'_> {
    fn compare_documents(&self, log: &mut Log) -> Result<Vec<ComparedDocument>> {
        let comparer = DocumentComparer {
            settings: self.aligned.settings(),
            scorer: &self.scorer,
            alpha_settings: self.options.alpha_settings(),
            rules: &self.options.rules,
            monitor: self.monitor,
        };
        let documents = self.aligned.shared_documents().enumerate().collect();
        log.each(self.monitor, "comparing", documents, |(number, annotations), log| {
            let annotations = annotations?;
            log.warnings.extend(annotations.warnings(consequence_of_omissions));
            comparer.compare(number, annotations)
        })
    }

    fn sum(&self, documents: Vec<ComparedDocument>, warnings: Vec<Diagnostic>) -> Result<Agreement> {
        let corpora = self.aligned.corpora();
        let totals =
            StudyTotals { corpora, settings: self.aligned.settings(), scorer: &self.scorer, documents: &documents };
        let by = totals.breakdowns();
        check_attributes(&self.options.by, &by, &corpora[0])?;
        let pairs = totals.pairs();
        let annotators = totals.annotators(&pairs);
        let alphas: Vec<&DocumentAlpha> = documents.iter().map(|document| &document.alpha).collect();
        let alpha = Alpha::from_documents(&alphas, self.options.alpha_settings(), self.monitor)?;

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
            signature: self.signature(),
            means: mean_figures(&pairs),
            mean_metrics: mean_metrics(&pairs, self.scorer.plan.measures()),
            alpha,
            link_types: mean_link_types(&pairs),
            by,
            annotators,
            pairs,
            documents: summaries,
            items: disputes,
            ambiguity: Ambiguity::count(ambiguous),
            warnings,
        })
    }

    fn signature(&self) -> String {
        let AgreeOptions { distance, chains, seed, rules, .. } = self.options;
        self.aligned.signature(&format!("|distance:{distance}|chains:{chains}|seed:{seed}"), rules)
    }
}

/// What it means for the figures that an annotator has not finished.
fn consequence_of_omissions(omissions: &Omissions) -> &'static str {
    if omissions.limits_comparison() {
        "they are compared on the rest"
    } else {
        "only the figures on mentions are meaningful for them"
    }
}

/// Refuses `attributes` that were asked for and tabulate nothing. The first of `breakdowns` are theirs.
fn check_attributes(attributes: &[String], breakdowns: &[Breakdown], first_corpus: &Corpus) -> Result<()> {
    for (name, breakdown) in attributes.iter().zip(breakdowns) {
        let problem = if breakdown.groups.is_empty() {
            Diagnostic::new(
                Code::MissingLayer,
                "option `by` tabulates linked noun phrases, and no mention is known to be one",
            )
            .remedy("tell them from pronouns with option `language`, or with a parse given with option `syntax`")
        } else if breakdown.groups.iter().all(Group::is_unknown) {
            Diagnostic::new(
                Code::MissingLayer,
                format!("option `by` names {}, which no linked noun phrase has", quoted(name)),
            )
            .remedy(format!(
                "check the name, give it as an attribute, or name its column as in option `columns = {name}=8`"
            ))
        } else {
            continue;
        };
        return Err(problem.at(first_corpus.place.clone()).into());
    }
    Ok(())
}
