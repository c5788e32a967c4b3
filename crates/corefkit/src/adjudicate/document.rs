//! Adjudicates one document: mentions by vote, entities by consensus, then the guidelines, then a person's decisions.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::anchor::Anchor;
use super::applying::apply_decisions;
use super::assembly::assemble;
use super::ballot::Ballot;
use super::checking::check_answers;
use super::consensus::{find_dependences, follow_verdict, keep_marked_alternatives, set_entities, vote_on_mention};
use super::decisions::{Action, Decision};
use super::details::{DetailVotes, SideInGold};
use super::gold::GoldDraft;
use super::gold_entities::GoldEntities;
use super::gold_text::GoldText;
use super::item::{Item, Status};
use super::item_id::ItemId;
use super::itemising::Itemiser;
use super::ledger::Ledger;
use super::losses::check_losses;
use super::method::Method;
use super::novel::novel_joins;
use super::options::AdjudicateOptions;
use super::partition::BlockPartition;
use super::reliability::{DocumentBallot, Reliability};
use super::result::{AdjudicatedDocument, PlacedAnnotation, Searches};
use super::status::{Assessment, StatusFinder, rival_readings};
use super::upgrade::relocate_anchors;
use crate::align::SplitText;
use crate::diagnostic::quoted;
use crate::disputes::{
    AlignedAnnotations, DecidedAttributes, Disputes, Evidence, Outcome, PairAlignments, PairChecks, QuotedDispute,
    Units, Verdict, Wording, verdicts,
};
use crate::model::{Extent, NodeId, Span};
use crate::{Code, Diagnostic, Log, Monitor, Result, Settings};

/// Fewer disputes than this are not worth a thread.
const BATCH: usize = 64;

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
    first_partition: OnceLock<KnownPartition>,
}

/// The search for entities is costly, and no answer changes what it finds. Only other guidelines may, by keeping other
/// candidates.
struct KnownPartition {
    is_kept: Vec<bool>,
    partition: BlockPartition,
}

impl<'a> DisputedDocument<'a> {
    pub fn new(annotations: &'a AlignedAnnotations<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let split_text =
            SplitText::of(annotations.text_side(), &annotations.sides, |node| voters_at(annotations, node));
        let alignments = PairAlignments::new(annotations, settings, monitor)?;
        let checks = PairChecks::new(annotations, &alignments.common_parts(settings, monitor)?, settings)?;
        let disputes = Disputes::find(Units::new(&alignments), settings.singletons);
        Ok(Self { disputes, split_text, checks, first_partition: OnceLock::new() })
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

    /// Hands `work` the gold as it is before any vote.
    fn with_draft<T>(&self, work: impl FnOnce(GoldDraft) -> T) -> T {
        let split_side = self.split_text.as_ref().map(SplitText::side);
        work(GoldDraft::new(&self.disputes, GoldText::new(&self.disputes, split_side.as_ref())))
    }

    /// The gold under `decisions`, which must be about this document.
    pub fn adjudicate(&self, procedure: &Procedure, decisions: Vec<Decision>) -> Result<AdjudicatedDocument> {
        self.with_draft(|gold| adjudicate(gold, procedure, &self.first_partition, decisions))
    }

    pub fn locate(&self, anchors: &[Anchor]) -> Vec<Option<Extent>> {
        self.with_draft(|gold| anchors.iter().map(|anchor| gold.locate(anchor)).collect())
    }

    pub fn annotations(&self) -> Vec<PlacedAnnotation> {
        let annotations = self.disputes.annotations();
        self.with_draft(|gold| {
            let mut placed = Vec::new();
            for (id, side) in annotations.sides.with_ids() {
                let mut mentions = Vec::new();
                for (mention, annotated) in side.mentions().map(|id| (id, side.document().mention(id))) {
                    let entity = (!annotated.detail().non_referring).then_some(annotated.entity);
                    mentions.extend(gold.text.place(side.extent(mention)).map(|extent| (extent, entity)));
                }
                placed.push(PlacedAnnotation { annotator: annotations.annotator_name(id).into(), mentions });
            }
            placed
        })
    }

    /// See [`Adjudicator::released_wordings`](super::Adjudicator::released_wordings).
    pub fn released_wordings(&self, items: &[Item]) -> Vec<(ItemId, QuotedDispute)> {
        self.with_draft(|gold| {
            let mut wordings = Vec::new();
            for side in std::iter::once(gold.text.side).chain(gold.text.unsplit) {
                let wording = Wording::new(gold.disputes, side);
                for item in items {
                    let Some(number) = item.record.dispute else { continue };
                    let mut quoted = wording.quote_dispute(&gold.disputes.list[number], item.dispute.verdict.clone());
                    quoted.readings =
                        item.record.reading_places.iter().map(|&place| quoted.readings[place].clone()).collect();
                    wordings.push((item.id, quoted));
                }
            }
            wordings
        })
    }
}

fn adjudicate(
    mut gold: GoldDraft,
    procedure: &Procedure,
    known: &OnceLock<KnownPartition>,
    mut decisions: Vec<Decision>,
) -> Result<AdjudicatedDocument> {
    let disputes = gold.disputes;
    let annotations = disputes.annotations();
    let rules = &procedure.options.rules;
    let min_votes = rules.min_votes();
    let mut log = Log::new(procedure.repair);
    log.warnings.extend(annotations.warnings(|_| "they have no vote there"));

    for decision in &mut decisions {
        relocate_anchors(&gold, decision);
    }
    let wording = Wording::new(disputes, gold.text.side);
    let evidence = Evidence::new(disputes, &rules.guidelines, decided_attributes(&gold, &decisions));
    let verdicts = verdicts(&evidence, &wording);
    let searches = find_consensus(&mut gold, &verdicts, procedure, known);

    let mut ledger = Ledger::new(decisions);
    apply_decisions(&mut gold, &mut ledger);
    let entities = GoldEntities::new(&gold);
    check_answers(&gold, &entities, &mut ledger);
    let assessments = assess_disputes(&mut gold, &entities, &ledger, &verdicts, min_votes);
    let moot_items = assessments.iter().filter(|assessment| assessment.status == Status::Moot).count();

    check_losses(&gold, &mut log)?;
    let in_gold = SideInGold::all(&gold);
    let votes = DetailVotes::count(&gold, &entities, &in_gold);
    let itemiser = Itemiser {
        gold: &gold,
        entities: &entities,
        ledger: &ledger,
        evidence: &evidence,
        wording: &wording,
        min_votes,
    };
    let (document, items) = rayon::join(
        || assemble(&gold, &votes, &in_gold).finish(&mut log),
        || make_items(&itemiser, verdicts, assessments, &votes),
    );
    log.warnings.extend(decision_warnings(&ledger, &items));
    Ok(AdjudicatedDocument {
        document: document?,
        names: annotations.sides.iter().map(|side| side.document().name.plain()).collect(),
        items,
        moot_items,
        novel: novel_joins(&gold, &entities),
        searches,
        warnings: log.warnings,
        decisions: ledger.decisions.into_vec(),
        breaches: ledger.breaches.into_vec(),
    })
}

/// The number of annotators who have done the text at a shared node.
fn voters_at(annotations: &AlignedAnnotations, node: NodeId) -> usize {
    annotations.omissions.iter().filter(|omissions| omissions.has_marked(Span::of_node(node))).count()
}

/// The attributes that `decisions` set. The rules need them before any decision is applied.
fn decided_attributes(gold: &GoldDraft, decisions: &[Decision]) -> DecidedAttributes {
    let mut decided = DecidedAttributes::default();
    for decision in decisions.iter().filter(|decision| decision.action == Action::Attribute) {
        let Some([name, value]) = &decision.attribute else { continue };
        for anchor in &decision.mentions {
            if let Some(candidate) = gold.mention_named(anchor).and_then(|mention| gold.candidate_id(mention)) {
                decided.entry(candidate).or_default().push((name.clone(), value.clone()));
            }
        }
    }
    decided
}

/// Makes the gold what the annotators and the guidelines say. There is a verdict on each dispute.
fn find_consensus(
    gold: &mut GoldDraft,
    verdicts: &[Verdict],
    procedure: &Procedure,
    known: &OnceLock<KnownPartition>,
) -> Searches {
    let disputes = &gold.disputes.list;
    for (dispute, verdict) in disputes.iter().zip(verdicts) {
        vote_on_mention(gold, dispute, verdict);
    }
    let partition = partition_blocks(gold, verdicts, procedure, known);
    set_entities(gold, &partition.entities);
    find_dependences(gold);
    if verdicts.iter().any(|verdict| matches!(verdict.outcome, Outcome::Decided | Outcome::Justified)) {
        for (dispute, verdict) in disputes.iter().zip(verdicts) {
            follow_verdict(gold, dispute, verdict);
        }
        find_dependences(gold);
    }
    keep_marked_alternatives(gold);
    partition.searches
}

fn partition_blocks(
    gold: &GoldDraft,
    verdicts: &[Verdict],
    procedure: &Procedure,
    known: &OnceLock<KnownPartition>,
) -> BlockPartition {
    let annotators = &gold.disputes.annotations().annotators;
    if annotators.len() < FEWEST_TO_VOTE {
        return BlockPartition::by_preference(gold.disputes, verdicts);
    }
    let is_kept: Vec<bool> = gold.mentions.iter().map(|mention| mention.is_kept).collect();
    if let Some(known) = known.get()
        && known.is_kept == is_kept
    {
        return known.partition.clone();
    }
    let ballot = Ballot::count(gold.disputes, |candidate| gold.mention_of(candidate).is_kept);
    let partition = match procedure.options.method {
        Method::Majority => BlockPartition::by_majority(&ballot),
        Method::Weighted => BlockPartition::by_weights(&ballot, &procedure.reliability.document_weights(annotators)),
    };
    known.get_or_init(|| KnownPartition { is_kept, partition: partition.clone() });
    partition
}

/// Finds how each dispute stands, and adds the alternative readings that follow from that to the gold.
fn assess_disputes(
    gold: &mut GoldDraft,
    entities: &GoldEntities,
    ledger: &Ledger,
    verdicts: &[Verdict],
    min_votes: usize,
) -> Vec<Assessment> {
    let disputes = gold.disputes;
    let finder = StatusFinder::new(gold, entities, ledger, min_votes);
    let assessments: Vec<Assessment> =
        disputes.list.iter().zip(verdicts).map(|(dispute, verdict)| finder.assess(dispute, verdict)).collect();
    for ((dispute, verdict), assessment) in disputes.list.iter().zip(verdicts).zip(&assessments) {
        let rivals = rival_readings(entities, dispute, verdict, assessment, min_votes);
        for &candidate in disputes.candidates_in(dispute) {
            gold.mention_of_mut(candidate).alternatives.extend(&rivals);
        }
    }
    assessments
}

fn make_items(
    itemiser: &Itemiser,
    verdicts: Vec<Verdict>,
    assessments: Vec<Assessment>,
    votes: &DetailVotes,
) -> Vec<Item> {
    let disputes = verdicts.into_par_iter().zip(assessments).enumerate().with_min_len(BATCH);
    let mut items: Vec<Item> = disputes
        .filter(|(_, (_, assessment))| assessment.status != Status::Moot)
        .map(|(number, (verdict, assessment))| itemiser.coreference_item(number, verdict, assessment))
        .collect();
    items.extend(itemiser.detail_items(votes));
    items.extend(itemiser.edit_items(&items));
    items
}

fn decision_warnings(ledger: &Ledger, items: &[Item]) -> Vec<Diagnostic> {
    const REMEDY: &str = "it is among the first open items: decide it again";

    let mut warnings = Vec::new();
    for (decision, breach) in ledger.decisions.iter().zip(&ledger.breaches) {
        let Some(breach) = breach else { continue };
        let document = quoted(&decision.document);
        let message =
            format!("a decision on {document} no longer holds: {}. It was: {}", breach.reason, decision.sentence());
        warnings.push(Diagnostic::new(Code::StaleDecision, message).remedy(REMEDY));
    }
    for item in items.iter().filter(|item| item.has_conflict()) {
        let QuotedDispute { document, mention, .. } = &item.dispute;
        let message = format!("a sheet and an earlier decision differ on “{}” in {}", mention.text, quoted(document));
        warnings.push(Diagnostic::new(Code::ConflictingDecisions, message).remedy(REMEDY));
    }
    warnings
}
