//! Compares the annotators of one document.

use super::alpha::{AlphaSettings, DocumentAlpha};
use super::ambiguity::{Ambiguous, ambiguous_mentions};
use super::pair_tally::{PairScorer, PairTally};
use super::result::{DocumentAgreement, Figures};
use super::suggested::SuggestedCounts;
use crate::disputes::{
    AlignedAnnotations, AnnotatorId, CommonPart, DecidedAttributes, Disputes, Evidence, IdPair, PairAlignments,
    PairChecks, QuotedDispute, RuleSettings, SideId, Units, Wording, judge_disputes,
};
use crate::settings::{Settings, Singletons};
use crate::{IdVec, Monitor, Result};

/// All that one document adds to an agreement study.
pub(super) struct ComparedDocument {
    pub summary: DocumentAgreement,
    pub workloads: IdVec<SideId, Workload>,
    pub tallies: Vec<(IdPair<AnnotatorId>, PairTally)>,
    pub alpha: DocumentAlpha,
    pub disputes: Vec<QuotedDispute>,
    pub ambiguous: Vec<Ambiguous>,
    pub checks: PairChecks,
}

impl ComparedDocument {
    /// None if they did not do this document.
    pub fn side_of(&self, annotator: AnnotatorId) -> Option<SideId> {
        self.workloads.ids().find(|&side| self.workloads[side].annotator == annotator)
    }
}

/// What one annotator marked in one document.
pub(super) struct Workload {
    pub annotator: AnnotatorId,
    pub mentions: usize,
    pub entities: usize,
    pub singletons: usize,
    pub suggested: SuggestedCounts,
    pub is_finished: bool,
}

impl Workload {
    fn count(units: &Units, side: SideId) -> Self {
        let sizes = &units.entity_sizes[side];
        let document = units.annotations.sides[side].document();
        let mut suggested = SuggestedCounts::default();
        for mention in units.ids().filter_map(|unit| units.mention(unit, side)) {
            suggested.count(document.mention(mention.id));
        }
        Self {
            annotator: units.annotations.annotators[side],
            mentions: sizes.iter().sum::<u32>() as usize,
            entities: sizes.len(),
            singletons: sizes.iter().filter(|&&size| size == 1).count(),
            suggested,
            is_finished: units.annotations.omissions[side].is_finished(),
        }
    }
}

/// What is needed to compare any document.
pub(super) struct DocumentComparer<'a> {
    pub settings: &'a Settings,
    pub scorer: &'a PairScorer<'a>,
    pub alpha_settings: AlphaSettings,
    pub rules: &'a RuleSettings,
    pub monitor: &'a dyn Monitor,
}

impl DocumentComparer<'_> {
    /// `number` is the document's place among those that are compared.
    pub fn compare(&self, number: usize, annotations: &AlignedAnnotations) -> Result<ComparedDocument> {
        let alignments = PairAlignments::new(annotations, self.settings, self.monitor)?;
        let common_parts = alignments.common_parts(self.settings, self.monitor)?;
        let checks = PairChecks::new(annotations, &common_parts, self.settings)?;
        let units = Units::new(&alignments);
        // These run side by side, since a corpus may be one long document.
        let (tallies, (alpha, disputed)) = rayon::join(
            || self.tally_pairs(annotations, &common_parts),
            || rayon::join(|| self.alpha(number, &units), || self.disputes_and_ambiguities(&units)),
        );
        let alpha = alpha?;
        let (disputes, ambiguous) = disputed?;
        let tallies = tallies?;
        let figures: Vec<Figures> = tallies.iter().map(|(_, tally)| self.scorer.figures(tally)).collect();
        let summary = DocumentAgreement {
            name: annotations.document_name(),
            annotators: annotations.sides.ids().map(|side| annotations.annotator_name(side).into()).collect(),
            units: alpha.units,
            figures: Figures::mean(&figures),
            alpha: alpha.of_everyone.alpha(),
        };
        let workloads = annotations.sides.ids().map(|side| Workload::count(&units, side)).collect();
        Ok(ComparedDocument { summary, workloads, tallies, alpha, disputes, ambiguous, checks })
    }

    fn tally_pairs(
        &self,
        annotations: &AlignedAnnotations,
        parts: &[CommonPart],
    ) -> Result<Vec<(IdPair<AnnotatorId>, PairTally)>> {
        self.monitor.map("comparing", parts.iter().collect(), |part| {
            let tally = self.scorer.tally(part.alignment(), part.markables.as_ref())?;
            Ok((annotations.annotators_of(part.sides), tally))
        })
    }

    /// If someone has not finished, each part counts as a document of those who have done it.
    fn alpha(&self, number: usize, units: &Units) -> Result<DocumentAlpha> {
        let mentions = self.settings.mentions;
        let Some(parts) = units.annotations.team_parts() else {
            return Ok(DocumentAlpha::compute(units, mentions, self.alpha_settings, number));
        };
        let mut sum = DocumentAlpha::empty(units.side_count());
        for part in &parts {
            let units_of_part = Units::new(&PairAlignments::new(&part.annotations, self.settings, self.monitor)?);
            sum.add_part(&DocumentAlpha::compute(&units_of_part, mentions, self.alpha_settings, number), &part.team);
        }
        Ok(sum)
    }

    fn disputes_and_ambiguities(&self, units: &Units) -> Result<(Vec<QuotedDispute>, Vec<Ambiguous>)> {
        let annotations = units.annotations;
        let with_singletons = if self.settings.singletons == Singletons::Drop {
            let keeping = Settings { singletons: Singletons::Keep, ..self.settings.clone() };
            Units::new(&PairAlignments::new(annotations, &keeping, self.monitor)?)
        } else {
            units.clone()
        };
        let disputes = Disputes::find(with_singletons, self.settings.singletons);
        let wording = Wording::new(&disputes, annotations.text_side());
        let evidence = Evidence::new(&disputes, &self.rules.guidelines, DecidedAttributes::default());
        let quoted = judge_disputes(&evidence, &wording);
        let ambiguous = ambiguous_mentions(&disputes, &quoted, &wording, self.rules.min_votes());
        Ok((quoted, ambiguous))
    }
}
