//! Settles one document: mentions by vote, entities by consensus, then the guidelines, then a person's decisions.

use foldhash::{HashMap, HashSet};

use super::assembly::Assembly;
use super::ballot::{Ballot, Weights};
use super::gold::{Gold, placed, question};
use super::{Action, Adjudicator, Anchor, Decision, Method, Novel, Question, Settled, Status};
use crate::agreement::{Choice, Dispute, Disputes, Evidence, Item, Judge, Kind, Outcome, Panel, Wording};
use crate::{Code, Diagnostic, Log, Result};

pub(super) struct Settling<'a> {
    pub adjudicator: &'a Adjudicator<'a>,
    pub panel: &'a Panel<'a>,
    pub disputes: &'a Disputes<'a>,
}

impl Settling<'_> {
    pub fn settle(&self, weights: &Weights, decisions: &[&Decision], mut log: Log) -> Result<Settled> {
        let Self { adjudicator, panel, disputes } = *self;
        let (worded, wording) = (panel.worded(), Wording::new(panel, disputes, adjudicator.corpora));
        let mut gold = Gold::new(disputes, worded);
        let judge = Judge::new(&adjudicator.guidelines, self.evidence(&gold, decisions), &wording);
        let items: Vec<Item> =
            disputes.disputes.iter().map(|dispute| wording.item(dispute, judge.verdict(dispute))).collect();
        let all = || disputes.disputes.iter().zip(&items);

        all().for_each(|(dispute, item)| self.vote(&mut gold, dispute, item.verdict.reading));
        let searches = self.link(&mut gold, weights, &items);
        all().for_each(|(dispute, item)| self.follow_verdict(&mut gold, dispute, item));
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
        let questions = disputes
            .disputes
            .iter()
            .zip(items)
            .map(|(dispute, item)| self.question(&mut gold, dispute, item))
            .collect();
        let unplaced = |&candidate: &usize| gold.entries[candidate].extent.is_none();
        if let Some(candidate) = (0..disputes.candidates.len()).find(unplaced) {
            let message =
                format!("mentions of words that this text lacks are left out, such as `{}`", disputes.words(candidate));
            log.warn(
                Diagnostic::new(Code::Lost, message)
                    .at(worded.document().place.clone())
                    .remedy("name the annotator with the right text first"),
            );
        }
        let names: Vec<&str> = (0..panel.sides.len()).map(|side| wording.annotator(side)).collect();
        let document = Assembly { disputes, worded, names: &names }.draft(&gold).finish(&mut log)?;
        Ok(Settled { document, questions, novel: self.novel(&gold, &wording), searches, warnings: log.warnings })
    }

    fn evidence(&self, gold: &Gold, decisions: &[&Decision]) -> Evidence<'_> {
        let mut decided = HashMap::<usize, Vec<(String, String)>>::default();
        for (decision, [name, value]) in decisions.iter().filter_map(|own| Some((own, own.attribute.as_ref()?))) {
            let spans =
                decision.mentions.iter().filter_map(|anchor| anchor.find(self.panel.worded().document().text()));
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
                entry.extent = placed(self.panel.worded(), self.disputes.units.extent(unit)).or(entry.extent.take())
            }
            _ => {}
        }
    }

    fn link(&self, gold: &mut Gold, weights: &Weights, items: &[Item]) -> [usize; 2] {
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
    fn by_preference(&self, items: &[Item]) -> Vec<usize> {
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

    /// The mention that stands for a block: the first that the gold has, or else the first.
    fn leader(&self, gold: &Gold, block: usize) -> usize {
        let candidates = &self.disputes.blocks[block].candidates;
        candidates.iter().copied().find(|&candidate| gold.entries[candidate].is_kept).unwrap_or(candidates[0])
    }

    /// Which of a dispute's readings the gold has, if any.
    fn reading(&self, gold: &Gold, dispute: &Dispute) -> Option<usize> {
        let entry = &gold.entries[dispute.block.map_or(dispute.candidate, |block| self.leader(gold, block))];
        let is_with = |block: usize| gold.entries[self.leader(gold, block)].entity == entry.entity;
        dispute.choices.iter().position(|&(choice, _)| match choice {
            Choice::Marked => entry.is_kept,
            Choice::Unmarked => !entry.is_kept,
            Choice::Span(unit) => placed(self.panel.worded(), self.disputes.units.extent(unit)) == entry.extent,
            Choice::With(block) => is_with(block),
            Choice::Apart => !dispute.antecedents().any(|(_, block)| is_with(block)),
        })
    }

    fn follow_verdict(&self, gold: &mut Gold, dispute: &Dispute, item: &Item) {
        let Some(block) = dispute.block else { return };
        let is_with_one =
            self.reading(gold, dispute).is_some_and(|reading| dispute.choices[reading].0 != Choice::Apart);
        let target = match item.verdict.outcome {
            Outcome::Decided => dispute.antecedents().find(|&(reading, _)| reading == item.verdict.reading),
            Outcome::Justified if !is_with_one => dispute.antecedents().next(),
            _ => None,
        };
        if let Some((_, other)) = target {
            gold.put(&self.disputes.blocks[block].candidates, Some(self.leader(gold, other)));
        }
    }

    /// Every alternative reading that an annotator marked is kept.
    fn keep_marked_readings(&self, gold: &mut Gold) {
        for (number, side) in self.panel.sides.iter().enumerate() {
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

    /// How a dispute stands. Unless a person or a rule decided it, its well-supported readings are kept as alternatives.
    fn question(&self, gold: &mut Gold, dispute: &Dispute, item: Item) -> Question {
        let (reading, own) = (self.reading(gold, dispute), [dispute.candidate]);
        let mentions = dispute.block.map_or(&own[..], |block| &self.disputes.blocks[block].candidates);
        let mut kept = mentions
            .iter()
            .map(|&entry| &gold.entries[entry])
            .filter(|entry| entry.is_kept || dispute.kind == Kind::MarkedOrNot)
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
        let answers = dispute
            .choices
            .iter()
            .filter(|_| status == Status::Open)
            .map(|&(choice, _)| self.answer(gold, dispute, mentions, choice, &item));
        Question { answers: answers.collect(), item, status, reading }
    }

    /// Whether the gold's text lacks the words, or cannot tell the rival spans apart.
    fn is_out_of_reach(&self, gold: &Gold, dispute: &Dispute) -> bool {
        let place = |(choice, _): &(Choice, _)| match *choice {
            Choice::Span(unit) => placed(self.panel.worded(), self.disputes.units.extent(unit)),
            _ => None,
        };
        let entry = &gold.entries[dispute.candidate];
        match dispute.kind {
            Kind::MarkedOrNot => entry.extent.is_none(),
            Kind::Boundary => dispute.choices.iter().filter_map(place).all(|extent| Some(extent) == entry.extent),
            _ => false,
        }
    }

    /// The decision that takes one reading.
    fn answer(&self, gold: &Gold, dispute: &Dispute, mentions: &[usize], choice: Choice, item: &Item) -> Decision {
        let worded = self.panel.worded();
        let anchor = |shared| placed(worded, shared).map(|own| Anchor::new(worded.document().text(), own.span()));
        let all = || mentions.iter().filter_map(|&candidate| anchor(self.disputes.extent(candidate))).collect();
        let (action, mentions, target) = match choice {
            Choice::Marked => (Action::Mention, all(), None),
            Choice::Unmarked => (Action::NoMention, all(), None),
            Choice::Span(unit) => {
                (Action::Mention, anchor(self.disputes.units.extent(unit)).into_iter().collect(), None)
            }
            Choice::With(block) => (Action::Same, all(), anchor(self.disputes.extent(self.leader(gold, block)))),
            Choice::Apart => (Action::Apart, all(), None),
        };
        Decision { target, settles: Some(dispute.kind), ..Decision::new(&item.document, action, mentions) }
    }

    /// The entities whose mentions no annotator has in one entity, as far as they have them at all.
    fn novel(&self, gold: &Gold, wording: &Wording) -> Vec<Novel> {
        let mut chains = std::collections::BTreeMap::<usize, Vec<usize>>::new();
        for (candidate, entry) in
            gold.entries.iter().enumerate().take(self.disputes.candidates.len()).filter(|(_, entry)| entry.is_kept)
        {
            chains.entry(entry.entity).or_default().push(candidate);
        }
        let is_made = |chain: &[usize], side: usize| {
            let own: Vec<u32> = chain
                .iter()
                .filter_map(|&candidate| Some(self.disputes.candidates[candidate].marks[side]?.entity))
                .collect();
            own.len() >= chain.len().min(2) && own.iter().collect::<HashSet<_>>().len() == 1
        };
        let sides = self.panel.sides.len();
        let novel = chains.values().filter(|chain| sides > 1 && !(0..sides).any(|side| is_made(chain, side)));
        let document = self.panel.sides[0].document().name.plain();
        novel
            .map(|chain| Novel { document: document.clone(), mention: wording.quote(chain[0]), mentions: chain.len() })
            .collect()
    }
}
