//! Settles one document: mentions by vote, entities by consensus, then the guidelines, then a person's decisions.

use foldhash::HashMap;

use super::assembly::Assembly;
use super::ballot::{Ballot, Weights};
use super::gold::{Gold, placed};
use super::novel::novel;
use super::{Adjudicator, Decision, Method, Settled, losses};
use crate::agreement::{
    AlignedAnnotations, Choice, Dispute, Disputes, Evidence, Judge, Outcome, QuotedDispute, Wording,
};
use crate::align::Side;
use crate::model::Mention;
use crate::{Code, Diagnostic, Log, Result};

pub(super) struct Settling<'a> {
    pub adjudicator: &'a Adjudicator<'a>,
    pub panel: &'a AlignedAnnotations<'a>,
    pub disputes: &'a Disputes<'a>,
}

impl Settling<'_> {
    pub fn settle(&self, weights: &Weights, decisions: &[&Decision], mut log: Log) -> Result<Settled> {
        let Self { adjudicator, panel, disputes } = *self;
        let (worded, wording) = (panel.text_side(), Wording::new(panel, disputes, adjudicator.corpora));
        let mut gold = Gold::new(disputes, panel);
        let judge = Judge::new(&adjudicator.guidelines, self.evidence(&gold, decisions), &wording);
        let items = judge.items();
        let all = || disputes.disputes.iter().zip(&items);

        all().for_each(|(dispute, item)| self.vote(&mut gold, dispute, item.verdict.reading));
        let searches = self.link(&mut gold, weights, &items);
        all().for_each(|(dispute, item)| self.follow_verdict(&mut gold, dispute, item));
        self.find_leaders(&mut gold);
        self.keep_marked_readings(&mut gold);
        for decision in decisions {
            if let Err(why) = gold.apply(decision) {
                let message = format!(
                    "a decision ({}) on `{}` no longer applies in full: {why}",
                    decision.action, decision.document
                );
                log.warn(
                    Diagnostic::new(Code::StaleDecision, message)
                        .remedy("decide again, and remove it from the decisions file"),
                );
            }
        }
        let mut questions: Vec<_> = disputes
            .disputes
            .iter()
            .zip(items)
            .map(|(dispute, item)| self.question(&mut gold, dispute, item))
            .collect();
        if panel.split_text.is_some() {
            let unsplit = wording.in_text(panel.first_with_words());
            for (question, dispute) in questions.iter_mut().zip(&disputes.disputes) {
                question.unsplit = Some(Box::new(unsplit.item(dispute, question.item.verdict.clone())));
            }
        }
        losses::check(&gold, panel, disputes, &mut log)?;
        let names: Vec<&str> = (0..panel.sides.len()).map(|side| wording.annotator(side)).collect();
        let (document, ()) = rayon::join(
            || Assembly { disputes, worded, names: &names }.draft(&gold).finish(&mut log),
            || {
                questions
                    .iter_mut()
                    .zip(&disputes.disputes)
                    .for_each(|(own, dispute)| self.add_answers(&gold, dispute, own))
            },
        );
        Ok(Settled {
            document: document?,
            questions,
            novel: novel(&gold, disputes, &wording),
            searches,
            warnings: log.warnings,
            checks: Default::default(),
        })
    }

    fn evidence(&self, gold: &Gold, decisions: &[&Decision]) -> Evidence<'_> {
        let mut decided = HashMap::<usize, Vec<(String, String)>>::default();
        for (decision, [name, value]) in decisions.iter().filter_map(|own| Some((own, own.attribute.as_ref()?))) {
            let spans = decision.mentions.iter().filter_map(|anchor| gold.find(anchor));
            spans
                .filter_map(|span| gold.entry_at(span))
                .for_each(|entry| decided.entry(entry).or_default().push((name.clone(), value.clone())));
        }
        Evidence { disputes: self.disputes, decided }
    }

    /// Whether something is a mention, and its span, go by vote. The preferences break a tie.
    fn vote(&self, gold: &mut Gold, dispute: &Dispute, preferred: usize) {
        let votes = |reading: usize| dispute.choices[reading].1.len();
        let entry = &mut gold.entries[dispute.candidate];
        match dispute.choices[if votes(preferred) == votes(0) { preferred } else { 0 }].0 {
            Choice::Unmarked => entry.is_kept = false,
            Choice::Span(unit) => {
                entry.extent = placed(self.panel.text_side(), self.disputes.units.extent(unit)).or(entry.extent.take())
            }
            _ => {}
        }
    }

    fn link(&self, gold: &mut Gold, weights: &Weights, items: &[QuotedDispute]) -> [usize; 2] {
        let ballot = || Ballot::of(self.disputes, |candidate| gold.entries[candidate].is_kept);
        let outcome = match self.adjudicator.options.method {
            _ if self.panel.sides.len() < 3 => {
                super::ballot::Outcome { entities: self.by_preference(items), searches: [0, 0] }
            }
            Method::Majority => ballot().majority(),
            Method::Weighted => ballot().best(weights),
        };
        for (block, entity) in self.disputes.blocks.iter().zip(outcome.entities) {
            block.candidates.iter().for_each(|&candidate| gold.entries[candidate].entity = entity);
        }
        outcome.searches
    }

    /// Each block takes its preferred reading, unless the entity would then be part of neither annotator's.
    fn by_preference(&self, items: &[QuotedDispute]) -> Vec<usize> {
        let blocks = &self.disputes.blocks;
        let mut entities: Vec<usize> = (0..blocks.len()).collect();
        // For each entity so far, each side's: none yet, one, or several.
        let mut made: Vec<Vec<Option<Option<u32>>>> =
            blocks.iter().map(|block| block.entities.iter().map(|own| own.map(Some)).collect()).collect();
        for (dispute, item) in self.disputes.disputes.iter().zip(items) {
            let (Some(block), Choice::With(other)) = (dispute.block, dispute.choices[item.verdict.reading].0) else {
                continue;
            };
            let entity = entities[other];
            let joined = made[entity]
                .iter()
                .zip(&made[block])
                .map(|(&a, &b)| if a.zip(b).is_some_and(|(a, b)| a != b) { Some(None) } else { a.or(b) });
            let joined: Vec<_> = joined.collect();
            if joined.iter().any(|own| own.flatten().is_some()) {
                (entities[block], made[entity]) = (entity, joined);
            }
        }
        entities
    }

    fn follow_verdict(&self, gold: &mut Gold, dispute: &Dispute, item: &QuotedDispute) {
        let Some(block) = dispute.block else { return };
        let is_with_one =
            self.holding(gold, dispute).next().is_some_and(|reading| dispute.choices[reading].0 != Choice::Apart);
        let target = match item.verdict.outcome {
            Outcome::Decided => dispute.antecedents().find(|&(reading, _)| reading == item.verdict.reading),
            Outcome::Justified if !is_with_one => dispute.antecedents().next(),
            _ => None,
        };
        if let Some((_, other)) = target {
            gold.put(&self.disputes.blocks[block].candidates, Some(self.leader(gold, other)));
        }
    }

    /// A block follows the first of its antecedents that the gold has it with, or else its entity's first block. So
    /// an answer moves all that hangs on its block, and one that confirms the gold's reading changes nothing.
    fn find_leaders(&self, gold: &mut Gold) {
        let mut firsts = vec![None; gold.entity_count()];
        for (number, block) in self.disputes.blocks.iter().enumerate() {
            let entity = gold.entries[block.candidates[0]].entity;
            let is_with = |&&other: &&usize| gold.entries[self.disputes.blocks[other].candidates[0]].entity == entity;
            let first = *firsts[entity].get_or_insert(number);
            let antecedent = self.disputes.antecedents[number as u32].iter().find(is_with).copied();
            let leader = antecedent.or((first != number).then_some(first));
            gold.follow(&block.candidates, leader.map(|other| self.disputes.blocks[other].candidates[0]));
        }
    }

    /// Every alternative reading that an annotator marked is kept.
    fn keep_marked_readings(&self, gold: &mut Gold) {
        let has_readings = |(_, side): &(usize, &Side)| side.document().mentions().iter().any(Mention::is_ambiguous);
        for (number, side) in self.panel.sides.iter().enumerate().filter(has_readings) {
            let marks = self.disputes.candidates.iter().enumerate();
            let own = marks.filter_map(|(entry, candidate)| {
                Some((entry, side.document().mention(candidate.marks[number]?.mention)))
            });
            let firsts: HashMap<_, _> = own
                .clone()
                .rev()
                .filter(|(entry, _)| gold.entries[*entry].is_kept)
                .map(|(entry, mention)| (mention.entity, entry))
                .collect();
            for (entry, mention) in own {
                gold.entries[entry]
                    .alternatives
                    .extend(mention.detail().alternatives.iter().map(|entity| firsts.get(entity).copied()));
            }
        }
    }
}
