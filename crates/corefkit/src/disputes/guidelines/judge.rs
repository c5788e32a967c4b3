//! Applies the rules to each dispute.

use rayon::prelude::*;

use super::blend::BlendRule;
use super::evidence::Evidence;
use super::finding::Finding;
use super::generic::generic_or_specific;
use super::precedent::PrecedentRule;
use super::preference::preferred_reading;
use super::sloppiness::SloppinessRule;
use super::vague::VagueRule;
use crate::disputes::dispute::Dispute;
use crate::disputes::quoted::QuotedDispute;
use crate::disputes::verdict::{Outcome, Rule, Verdict};
use crate::disputes::wording::Wording;

/// Fewer disputes than this are not worth a thread.
const BATCH: usize = 64;

/// Each dispute of a document in words, with its verdict.
pub(crate) fn judge_disputes(evidence: &Evidence, wording: &Wording) -> Vec<QuotedDispute> {
    let judge = Judge::new(evidence, wording);
    let disputes = evidence.disputes.list.par_iter().with_min_len(BATCH);
    disputes.map(|dispute| wording.quote_dispute(dispute, judge.verdict(dispute))).collect()
}

/// Just the verdicts.
pub(crate) fn verdicts(evidence: &Evidence, wording: &Wording) -> Vec<Verdict> {
    let judge = Judge::new(evidence, wording);
    evidence.disputes.list.par_iter().with_min_len(BATCH).map(|dispute| judge.verdict(dispute)).collect()
}

struct Judge<'a> {
    evidence: &'a Evidence<'a>,
    precedent: PrecedentRule<'a>,
    sloppiness: SloppinessRule<'a>,
    blend: BlendRule<'a>,
    vague: VagueRule<'a>,
}

impl<'a> Judge<'a> {
    fn new(evidence: &'a Evidence<'a>, wording: &'a Wording<'a>) -> Self {
        Self {
            evidence,
            precedent: PrecedentRule::new(evidence, wording),
            sloppiness: SloppinessRule::new(evidence, wording),
            blend: BlendRule::new(evidence, wording),
            vague: VagueRule::new(evidence),
        }
    }

    /// Where no rule decides on a reading, the preferences pick one.
    fn verdict(&self, dispute: &Dispute) -> Verdict {
        let preferred = preferred_reading(self.evidence, dispute);
        match self.precedent.apply(dispute).or_else(|| self.strongest_finding(dispute)) {
            Some((rule, finding)) => Verdict {
                rule,
                outcome: finding.outcome,
                evidence: finding.reason,
                reading: finding.reading.unwrap_or(preferred.reading),
            },
            None => Verdict {
                rule: Rule::Preference,
                outcome: Outcome::Preferred,
                evidence: preferred.reason,
                reading: preferred.reading,
            },
        }
    }

    /// The first rule that does more than label the dispute, or else the first that labels it.
    fn strongest_finding(&self, dispute: &Dispute) -> Option<(Rule, Finding)> {
        let findings = [
            (Rule::Sloppiness, self.sloppiness.apply(dispute)),
            (Rule::Blend, self.blend.apply(dispute)),
            (Rule::Vague, self.vague.apply(dispute)),
            (Rule::Generic, generic_or_specific(self.evidence, dispute)),
        ];
        let mut first_label = None;
        for (rule, finding) in findings {
            let Some(finding) = finding else { continue };
            if finding.outcome != Outcome::Labelled {
                return Some((rule, finding));
            }
            first_label.get_or_insert((rule, finding));
        }
        first_label
    }
}
