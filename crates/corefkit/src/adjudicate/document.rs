//! Adjudicates one document: mentions by vote, entities by consensus, then the guidelines, then a person's decisions.

use super::answers::add_answers;
use super::applying::apply_decision;
use super::assembly::assemble;
use super::ballot::Ballot;
use super::consensus::{find_dependences, follow_verdict, keep_marked_alternatives, set_entities, vote_on_mention};
use super::decisions::{Action, Decision};
use super::gold::GoldDraft;
use super::gold_text::GoldText;
use super::losses::check_losses;
use super::method::Method;
use super::novel::novel_entities;
use super::options::AdjudicateOptions;
use super::partition::BlockPartition;
use super::reliability::{DocumentBallot, Reliability};
use super::result::{AdjudicatedDispute, AdjudicatedDocument, Searches};
use super::status::keep_rival_readings;
use crate::align::SplitText;
use crate::disputes::{
    AlignedAnnotations, CandidateId, DecidedAttributes, Disputes, Evidence, PairAlignments, PairChecks, QuotedDispute,
    Units, Wording, judge_disputes,
};
use crate::model::{NodeId, Span};
use crate::{Code, Diagnostic, Id, Log, Monitor, Result, Settings};

/// Fewer annotators cannot outvote each other, and their reliability cannot be estimated.
pub(super) const FEWEST_TO_VOTE: usize = 3;

/// What is the same for every document.
pub(super) struct Procedure<'a> {
    pub options: &'a AdjudicateOptions,
    pub reliability: &'a Reliability,
    /// Whether to go on with a warning if the gold's text lacks many mentions.
    pub repair: bool,
}

/// All about one document that does not depend on a person's decisions.
pub(super) struct DisputedDocument<'a> {
    disputes: Disputes<'a>,
    /// The gold's text, if that has some of the first annotator's words split.
    split_text: Option<SplitText>,
    pub checks: PairChecks,
}

impl<'a> DisputedDocument<'a> {
    pub fn new(annotations: &'a AlignedAnnotations<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let split_text =
            SplitText::of(annotations.text_side(), &annotations.sides, |node| voters_at(annotations, node));
        let alignments = PairAlignments::new(annotations, settings, monitor)?;
        let checks = PairChecks::new(annotations, &alignments.common_parts(settings, monitor)?, settings)?;
        let disputes = Disputes::find(Units::new(&alignments), settings.singletons);
        Ok(Self { disputes, split_text, checks })
    }

    /// The votes from which reliability is estimated: those on candidates that at least half of the voters marked.
    pub fn ballot(&self) -> DocumentBallot {
        let disputes = &self.disputes;
        let ballot = Ballot::count(disputes, |id| {
            let candidate = &disputes.candidates[id];
            2 * candidate.mentions().count() >= candidate.voters(&disputes.units).count()
        });
        DocumentBallot { annotators: disputes.annotations().annotators.clone(), ballot }
    }

    /// The gold under `decisions`, which must be about this document.
    pub fn adjudicate(&self, procedure: &Procedure, decisions: &[&Decision]) -> Result<AdjudicatedDocument> {
        let disputes = &self.disputes;
        let rules = &procedure.options.rules;
        let mut log = Log::new(procedure.repair);
        log.warnings.extend(disputes.annotations().warnings(|_| "they have no vote there"));
        let split_side = self.split_text.as_ref().map(SplitText::side);
        let mut gold = GoldDraft::new(disputes, GoldText::new(disputes, split_side.as_ref()));
        let wording = Wording::new(disputes, gold.text.side);
        let evidence = Evidence::new(disputes, &rules.guidelines, decided_attributes(&gold, decisions));
        let quoted = judge_disputes(&evidence, &wording);

        let searches = find_consensus(&mut gold, &quoted, procedure);
        for decision in decisions {
            if let Err(reason) = apply_decision(&mut gold, decision) {
                log.warn(stale_warning(decision, &reason));
            }
        }
        let mut adjudicated = adjudicate_disputes(&mut gold, quoted, &wording, rules.min_votes());
        check_losses(&gold, &mut log)?;
        let (document, ()) = rayon::join(
            || assemble(&gold).finish(&mut log),
            || {
                for (dispute, adjudicated) in disputes.list.iter().zip(&mut adjudicated) {
                    add_answers(&gold, dispute, adjudicated);
                }
            },
        );
        Ok(AdjudicatedDocument {
            document: document?,
            disputes: adjudicated,
            novel: novel_entities(&gold, &wording),
            searches,
            warnings: log.warnings,
        })
    }
}

/// The number of annotators who have done the text at a shared node.
fn voters_at(annotations: &AlignedAnnotations, node: NodeId) -> usize {
    annotations.omissions.iter().filter(|omissions| omissions.has_marked(Span::of_node(node))).count()
}

/// The attributes that `decisions` set. The rules need them before any decision is applied.
fn decided_attributes(gold: &GoldDraft, decisions: &[&Decision]) -> DecidedAttributes {
    let mut decided = DecidedAttributes::default();
    for decision in decisions.iter().filter(|decision| decision.action == Action::Attribute) {
        let Some([name, value]) = &decision.attribute else { continue };
        for anchor in &decision.mentions {
            let Some(mention) = gold.text.find(anchor).and_then(|span| gold.mention_at(span)) else { continue };
            // So far, the gold's mentions are just the candidates.
            decided.entry(CandidateId::new(mention.number())).or_default().push((name.clone(), value.clone()));
        }
    }
    decided
}

/// Makes the gold what the annotators and the guidelines say. `quoted` has the verdict on each dispute.
fn find_consensus(gold: &mut GoldDraft, quoted: &[QuotedDispute], procedure: &Procedure) -> Searches {
    let disputes = &gold.disputes.list;
    for (dispute, quoted) in disputes.iter().zip(quoted) {
        vote_on_mention(gold, dispute, &quoted.verdict);
    }
    let partition = partition_blocks(gold, quoted, procedure);
    set_entities(gold, &partition.entities);
    for (dispute, quoted) in disputes.iter().zip(quoted) {
        follow_verdict(gold, dispute, &quoted.verdict);
    }
    find_dependences(gold);
    keep_marked_alternatives(gold);
    partition.searches
}

fn partition_blocks(gold: &GoldDraft, quoted: &[QuotedDispute], procedure: &Procedure) -> BlockPartition {
    let annotators = &gold.disputes.annotations().annotators;
    if annotators.len() < FEWEST_TO_VOTE {
        return BlockPartition::by_preference(gold.disputes, quoted);
    }
    let ballot = Ballot::count(gold.disputes, |candidate| gold.mention_of(candidate).is_kept);
    match procedure.options.method {
        Method::Majority => BlockPartition::by_majority(&ballot),
        Method::Weighted => BlockPartition::by_weights(&ballot, &procedure.reliability.document_weights(annotators)),
    }
}

/// Finds how each dispute stands, and adds the alternative readings that follow from that to the gold.
fn adjudicate_disputes(
    gold: &mut GoldDraft,
    quoted: Vec<QuotedDispute>,
    wording: &Wording,
    min_votes: usize,
) -> Vec<AdjudicatedDispute> {
    let unsplit_wording = gold.text.unsplit.map(|side| wording.in_text_of(side));
    let mut adjudicated_disputes = Vec::with_capacity(quoted.len());
    for (dispute, quoted) in gold.disputes.list.iter().zip(quoted) {
        let mut adjudicated = AdjudicatedDispute::new(gold, dispute, quoted, min_votes);
        keep_rival_readings(gold, dispute, &adjudicated, min_votes);
        if let Some(wording) = &unsplit_wording {
            adjudicated.unsplit = Some(Box::new(wording.quote_dispute(dispute, adjudicated.dispute.verdict.clone())));
        }
        adjudicated_disputes.push(adjudicated);
    }
    adjudicated_disputes
}

fn stale_warning(decision: &Decision, reason: &str) -> Diagnostic {
    let message =
        format!("a decision ({}) on `{}` no longer applies in full: {reason}", decision.action, decision.document);
    Diagnostic::new(Code::StaleDecision, message).remedy("decide again, and remove it from the decisions file")
}
