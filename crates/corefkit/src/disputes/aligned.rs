//! The corpora of several annotators, with their documents paired and their tokens aligned.

use super::annotations::AlignedAnnotations;
use super::coverage::Coverage;
use super::paired::PairedAnnotators;
use super::rule_settings::RuleSettings;
use crate::align::GrammarOptions;
use crate::{Corpus, Diagnostic, Error, Monitor, Result, Settings};

/// The corpora of several annotators, with each document's annotations in one set of coordinates.
///
/// It is made once. Agreement, adjudication and reports all work from it. Mentions are not matched yet: that is done for
/// each pair of annotators, and so takes too much room to be kept for a whole corpus.
pub struct AlignedAnnotators<'a> {
    paired: &'a PairedAnnotators<'a>,
    coverage: Coverage,
    /// One for each paired document.
    documents: Vec<Result<AlignedAnnotations<'a>>>,
}

impl<'a> AlignedAnnotators<'a> {
    /// Aligns the tokens of each document.
    ///
    /// This fails only if it is cancelled. A document that cannot be aligned keeps its error until it is worked on, so
    /// that users hear of the first document with a problem, whichever step finds that.
    pub fn new(paired: &'a PairedAnnotators<'a>, coverage: Coverage, monitor: &dyn Monitor) -> Result<Self> {
        let documents = monitor.map("aligning", paired.documents.iter().collect(), |document| {
            let grammar = GrammarOptions { parse: paired.parse, needs_profiles: true };
            Ok(AlignedAnnotations::new(document, paired.corpora, grammar, paired.settings, coverage))
        })?;
        Ok(Self { paired, coverage, documents })
    }

    /// One corpus for each annotator.
    pub fn corpora(&self) -> &'a [Corpus] {
        self.paired.corpora
    }

    /// The parse that was given apart.
    pub fn parse(&self) -> Option<&'a Corpus> {
        self.paired.parse
    }

    /// The settings that it was aligned under.
    pub fn settings(&self) -> &'a Settings {
        self.paired.settings
    }

    /// The documents that two or more annotators did, in order; for one that cannot be aligned, the reason.
    #[doc(hidden)]
    pub fn shared_documents(&self) -> impl Iterator<Item = Result<&AlignedAnnotations<'a>>> {
        let documents = self.paired.documents.iter().zip(self.documents());
        documents.filter(|(paired, _)| paired.is_shared()).map(|(_, aligned)| aligned)
    }

    /// All documents, in the order of the paired ones.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<&AlignedAnnotations<'a>>> {
        self.documents.iter().map(|document| document.as_ref().map_err(Error::clone))
    }

    pub(crate) fn paired(&self) -> &'a PairedAnnotators<'a> {
        self.paired
    }

    /// The warnings of reading and pairing. Each document has those of aligning it.
    pub(crate) fn warnings(&self) -> &'a [Diagnostic] {
        &self.paired.log.warnings
    }

    /// The signature of a result. `method` has the fields that say how it was computed, as in `|method:majority`.
    pub(crate) fn signature(&self, method: &str, rules: &RuleSettings) -> String {
        let mut signature = self.settings().signature_for(self.corpora(), self.parse());
        signature += method;
        if let Some(range) = self.coverage.range {
            signature += &format!("|range:{range}");
        }
        if let Some(source) = self.paired.markable_source {
            signature += &format!("|markables:{source}");
        }
        signature += &rules.signature();
        if self.coverage.is_finished {
            signature += "|finished:yes";
        }
        signature
    }
}
