//! How each dispute stands in the gold, and the decisions that would settle it.

use super::gold::{Gold, placed, question};
use super::settling::Settling;
use super::{Action, AdjudicatedDispute, Anchor, Decision, Status};
use crate::agreement::{Choice, Dispute, DisputeKind, Outcome, QuotedDispute};

impl Settling<'_> {
    /// The mention that stands for a block: the first that the gold has, or else the first.
    pub(super) fn leader(&self, gold: &Gold, block: usize) -> usize {
        let candidates = &self.disputes.blocks[block].candidates;
        candidates.iter().copied().find(|&candidate| gold.entries[candidate].is_kept).unwrap_or(candidates[0])
    }

    /// The readings of a dispute that the gold has: several, if it has joined the rival antecedents.
    pub(super) fn holding(&self, gold: &Gold, dispute: &Dispute) -> impl Iterator<Item = usize> {
        let entry = &gold.entries[dispute.block.map_or(dispute.candidate, |block| self.leader(gold, block))];
        let is_with = move |block: usize| gold.entries[self.leader(gold, block)].entity == entry.entity;
        let is_led = entry.leader.is_some_and(|leader| gold.entries[leader].entity == entry.entity);
        (0..dispute.choices.len()).filter(move |&reading| match dispute.choices[reading].0 {
            Choice::Marked => entry.is_kept,
            Choice::Unmarked => !entry.is_kept,
            Choice::Span(unit) => placed(self.panel.text_side(), self.disputes.units.extent(unit)) == entry.extent,
            Choice::With(block) => is_with(block),
            Choice::Apart => !is_led && !dispute.antecedents().any(|(_, block)| is_with(block)),
        })
    }

    /// How a dispute stands. Unless a person or a rule decided it, its well-supported readings are kept as alternatives.
    pub(super) fn question(&self, gold: &mut Gold, dispute: &Dispute, item: QuotedDispute) -> AdjudicatedDispute {
        let (reading, mentions) = (self.holding(gold, dispute).next(), self.disputes.candidates_in(dispute));
        let mut kept = mentions
            .iter()
            .map(|&entry| &gold.entries[entry])
            .filter(|entry| entry.is_kept || dispute.kind == DisputeKind::MarkedOrNot)
            .peekable();
        let supported = dispute.supported(self.adjudicator.options.rules.min_votes());
        let is_clear = reading == Some(0) && supported == 1 && !dispute.is_contested();
        let status = match item.verdict.outcome {
            _ if kept.peek().is_none() || self.is_out_of_reach(gold, dispute) => Status::Moot,
            _ if kept.all(|entry| entry.decided[question(dispute.kind)]) => Status::Decided,
            Outcome::Justified | Outcome::Decided => Status::Ruled,
            Outcome::Labelled | Outcome::Preferred if is_clear => Status::Voted,
            _ => Status::Open,
        };
        for (rival, (choice, _)) in dispute.choices.iter().enumerate().filter(|&(rival, _)| Some(rival) != reading) {
            let is_implicit = status == Status::Open && supported > 1 && rival < supported;
            let is_justified = status == Status::Ruled && item.verdict.outcome == Outcome::Justified;
            let alternative = match *choice {
                Choice::With(block) if is_implicit || is_justified => Some(self.leader(gold, block)),
                Choice::Apart if is_implicit => None,
                _ => continue,
            };
            mentions.iter().for_each(|&entry| gold.entries[entry].alternatives.push(alternative));
        }
        AdjudicatedDispute { item, status, reading, answers: Vec::new(), holding: Vec::new(), unsplit: None }
    }

    /// Whether the gold's text lacks the words, or cannot tell the rival spans apart.
    fn is_out_of_reach(&self, gold: &Gold, dispute: &Dispute) -> bool {
        let place = |(choice, _): &(Choice, _)| match *choice {
            Choice::Span(unit) => placed(self.panel.text_side(), self.disputes.units.extent(unit)),
            _ => None,
        };
        let entry = &gold.entries[dispute.candidate];
        match dispute.kind {
            DisputeKind::MarkedOrNot => entry.extent.is_none(),
            DisputeKind::Boundary => {
                dispute.choices.iter().filter_map(place).all(|extent| Some(extent) == entry.extent)
            }
            _ => false,
        }
    }

    /// Gives a question that a person may answer the decision that takes each reading.
    pub(super) fn add_answers(&self, gold: &Gold, dispute: &Dispute, question: &mut AdjudicatedDispute) {
        if !matches!(question.status, Status::Open | Status::Decided) {
            return;
        }
        let (disputes, worded) = (self.disputes, self.panel.text_side());
        let anchor = |shared| placed(worded, shared).map(|own| Anchor::new(worded.document().text(), own.span()));
        let all: Vec<Anchor> =
            disputes.candidates_in(dispute).iter().filter_map(|&own| anchor(disputes.extent(own))).collect();
        let answer = |&(choice, _): &(Choice, _)| {
            let (action, mentions, target) = match choice {
                Choice::Marked => (Action::Mention, all.clone(), None),
                Choice::Unmarked => (Action::NoMention, all.clone(), None),
                Choice::Span(unit) => {
                    (Action::Mention, anchor(disputes.units.extent(unit)).into_iter().collect(), None)
                }
                Choice::With(block) => (Action::Same, all.clone(), anchor(disputes.extent(self.leader(gold, block)))),
                Choice::Apart => (Action::Apart, all.clone(), None),
            };
            Decision { target, settles: Some(dispute.kind), ..Decision::new(&question.item.document, action, mentions) }
        };
        question.answers = dispute.choices.iter().map(answer).collect();
        question.holding = self.holding(gold, dispute).collect();
    }
}
