//! Turns what a person says to an item into decisions. The editor and the sheet both go through here.

use foldhash::{HashMap, HashSet};

use super::anchor::Anchor;
use super::decisions::{Action, Decision, Remarks};
use super::item::{Answer, Antecedent, Item, Status};
use super::item_id::ItemId;
use super::ledger::{DecisionId, Entry};
use super::result::AdjudicatedDocument;
use crate::disputes::{Consequence, DisputeKind, Test, TestResult};
use crate::model::{Extent, Text};
use crate::{Error, IdVec, Result};

/// The attribute that says which side of a blend a mention names.
const ASPECT: &str = "aspect";

/// What a person says in adjudicating a document.
#[derive(Clone, Debug)]
pub enum Response {
    /// Decides an item. That replaces any earlier answer and remark.
    Choose {
        /// What is decided.
        item: ItemId,
        /// Its place among the item's readings.
        reading: usize,
        /// All that is noted on the item from now on.
        remarks: Remarks,
    },
    /// Replaces the remarks on an item, and leaves it as open or decided as it is.
    Remark {
        /// What they are about.
        item: ItemId,
        /// All that is noted on it from now on.
        remarks: Remarks,
    },
    /// Chooses against an item's decision. The gold stays as it is, and the item is open until someone chooses again.
    Contest {
        /// What was decided twice.
        item: ItemId,
        /// The place of the second choice among the item's readings.
        reading: usize,
        /// Those that came with it.
        remarks: Remarks,
    },
    /// Takes back what was decided on an item. Its cause and its note stay, unless they are all that it has.
    Withdraw(ItemId),
    /// Changes the gold freely.
    Edit(Box<Decision>),
}

impl Response {
    /// Records how a test came out, and decides the item if that follows.
    pub fn to_test(item: &Item, result: TestResult) -> Self {
        let remarks = item.remarks_after(result);
        match item.readings_after(result) {
            Some(readings) => Self::Choose { item: item.id, reading: readings[0], remarks },
            None => Self::Remark { item: item.id, remarks },
        }
    }
}

/// The decisions of `settled` after `responses`, of which no two may choose on one item.
pub(super) fn decisions_after(settled: &AdjudicatedDocument, responses: &[Response]) -> Result<Vec<Decision>> {
    let items: HashMap<ItemId, &Item> = settled.items.iter().map(|item| (item.id, item)).collect();
    let find = |id: &ItemId| {
        items.get(id).copied().ok_or_else(|| Error::usage("that item is no longer there", "look at the items again"))
    };
    let mut amendment = Amendment {
        document: &settled.names[0],
        text: settled.document.text(),
        old: settled.decisions.clone().into(),
        struck: HashSet::default(),
        new: Vec::new(),
    };
    for response in responses {
        match response {
            Response::Choose { item, reading, remarks } => amendment.choose(find(item)?, *reading, remarks.clone())?,
            Response::Remark { item, remarks } => amendment.remark(find(item)?, remarks.clone()),
            Response::Contest { item, reading, remarks } => {
                amendment.contest(find(item)?, *reading, remarks.clone())?
            }
            Response::Withdraw(item) => amendment.withdraw(find(item)?),
            Response::Edit(decision) => amendment.new.push(Decision::clone(decision)),
        }
    }
    Ok(amendment.finish())
}

/// The changes to a document's decisions. The old ones keep their places until the end, since items point to those.
struct Amendment<'a> {
    document: &'a str,
    text: &'a Text,
    old: IdVec<DecisionId, Decision>,
    /// The mentions that go from old decisions. A revision may have spread one decision over several items.
    struck: HashSet<Entry>,
    new: Vec<Decision>,
}

impl Amendment<'_> {
    fn choose(&mut self, item: &Item, reading: usize, mut remarks: Remarks) -> Result<()> {
        let answer = item.answers.get(reading).ok_or_else(no_such_reading)?;
        // The person has changed their mind since the test.
        remarks.test.take_if(|test| item.readings_after(*test).is_some_and(|agreeing| !agreeing.contains(&reading)));
        let earlier = self.last_answer(item).map(|id| self.old[id].origin);
        let mut decision = match answer {
            Answer::Withdraw => {
                self.struck.extend(&item.record.entries);
                return Ok(());
            }
            Answer::Insist => {
                let broken = self.old[item.record.entries[0].decision].clone();
                Decision { settles: None, rejected: Vec::new(), ..broken }
            }
            _ => self.answer(item, answer, remarks.test),
        };
        let is_confirmed =
            item.status == Status::Decided && item.reading == Some(reading) && remarks.test == item.remarks.test;
        if is_confirmed {
            self.confirm(item, decision, remarks);
            return Ok(());
        }
        decision.set_remarks(remarks);
        decision.ended_conflicts = item.ended_conflicts().saturating_add(item.has_conflict().into());
        decision.origin = earlier.unwrap_or(decision.origin);
        let answers = item.record.entries.iter().filter(|entry| self.old[entry.decision].settles.is_some());
        self.struck.extend(answers);
        self.new.push(decision);
        Ok(())
    }

    /// The earlier answers keep their places, since what else the gold has may rest on them.
    fn confirm(&mut self, item: &Item, mut decision: Decision, remarks: Remarks) {
        if let Some(last) = item.record.entries.last()
            && let earlier = &mut self.old[last.decision]
            && earlier.settles.is_some()
            && (earlier.action, &earlier.target) == (decision.action, &decision.target)
        {
            decision.rejected.retain(|anchor| !earlier.rejected.contains(anchor));
            earlier.rejected.append(&mut decision.rejected);
            self.remark(item, remarks);
        } else {
            self.remark(item, Remarks::default());
            decision.set_remarks(remarks);
            self.new.push(decision);
        }
    }

    fn answer(&mut self, item: &Item, answer: &Answer, test: Option<TestResult>) -> Decision {
        let mut decision = self.about(item);
        match answer {
            Answer::Mention => decision.action = Action::Mention,
            Answer::NoMention => decision.action = Action::NoMention,
            Answer::Span(chosen) => {
                decision.action = Action::Mention;
                decision.mentions = vec![self.anchor(chosen)];
                for other in &item.answers {
                    if let Answer::Span(other) = other
                        && other != chosen
                    {
                        decision.rejected.push(self.anchor(other));
                    }
                }
            }
            Answer::With(chosen) => self.link(&mut decision, item, chosen, test),
            Answer::Apart => {
                decision.action = Action::Apart;
                decision.rejected = item.antecedents().flat_map(|(_, other)| self.anchors_of(other)).collect();
            }
            Answer::Value(value) => {
                decision.action = Action::Attribute;
                decision.attribute = item.attribute.clone().map(|name| [name, value.clone()]);
            }
            Answer::Links(links) => {
                decision.action = Action::Links;
                decision.links = links.iter().map(|link| link.with_target(self.anchor(&link.target))).collect();
            }
            Answer::Members(members) => {
                decision.action = Action::Members;
                decision.members = members.iter().map(|member| self.anchor(member)).collect();
            }
            Answer::Withdraw | Answer::Insist => unreachable!("these answer no dispute"),
        }
        decision
    }

    fn link(&mut self, decision: &mut Decision, item: &Item, chosen: &Antecedent, test: Option<TestResult>) {
        let consequence = test.and_then(TestResult::consequence);
        let mut others = Vec::new();
        let mut to_part_from = Vec::new();
        for (_, other) in item.antecedents() {
            // A mention that the gold lacks has an entity all the same, but the person was not shown that.
            let is_hidden_partner = other.entity == chosen.entity && other.is_in_gold && !chosen.is_in_gold;
            if other.entity != chosen.entity || is_hidden_partner {
                others.push(other);
            }
            if is_hidden_partner {
                to_part_from.push(self.anchor(&other.name));
            }
        }
        if consequence == Some(Consequence::AllReadings) {
            decision.alternatives = others.into_iter().map(|other| self.anchor(&other.name)).collect();
        } else {
            decision.rejected = others.into_iter().flat_map(|other| self.anchors_of(other)).collect();
        }
        if test.is_some_and(|test| test.name == Test::Blend) && consequence == Some(Consequence::OneEntity) {
            decision.attribute = item.record.telling.as_ref().map(|telling| [ASPECT.into(), telling.words.clone()]);
        }
        decision.action = Action::Same;
        decision.target = Some(self.anchor(&chosen.name));
        if !chosen.is_in_gold {
            self.restore(chosen, to_part_from);
        }
    }

    /// Makes `antecedent` a mention, in an entity with none of the `rivals`.
    fn restore(&mut self, antecedent: &Antecedent, rivals: Vec<Anchor>) {
        let mentions = vec![self.anchor(&antecedent.name)];
        let restoring = Decision::new(self.document, Action::Mention, mentions.clone());
        self.new.push(Decision { settles: Some(DisputeKind::MarkedOrNot), ..restoring });
        if !rivals.is_empty() {
            let parting = Decision::new(self.document, Action::Apart, mentions);
            self.new.push(Decision { settles: Some(DisputeKind::NewOrOld), rejected: rivals, ..parting });
        }
    }

    fn withdraw(&mut self, item: &Item) {
        self.struck.extend(&item.record.entries);
        let has_decision = item.record.entries.iter().any(|entry| self.old[entry.decision].action != Action::Remark);
        let remarks = Remarks { test: None, ..item.remarks.clone() };
        if has_decision && item.edit.is_none() && remarks != Remarks::default() {
            let mut decision = self.about(item);
            decision.set_remarks(remarks);
            self.new.push(decision);
        }
    }

    /// The remarks go into the item's last decision, or else into one of their own.
    fn remark(&mut self, item: &Item, remarks: Remarks) {
        let holder = if item.edit.is_some() { Some(item.record.entries[0].decision) } else { self.last_answer(item) };
        for &entry in &item.record.entries {
            let decision = &mut self.old[entry.decision];
            if decision.settles.is_some() {
                decision.set_remarks(Remarks::default());
            }
            if decision.action == Action::Remark && decision.conflict.is_none() && remarks == Remarks::default() {
                self.struck.insert(entry);
            }
        }
        if let Some(holder) = holder {
            self.old[holder].set_remarks(remarks);
        } else if remarks != Remarks::default() {
            let mut decision = self.about(item);
            decision.set_remarks(remarks);
            self.new.push(decision);
        }
    }

    fn contest(&mut self, item: &Item, reading: usize, remarks: Remarks) -> Result<()> {
        let chosen = &item.dispute.readings.get(reading).ok_or_else(no_such_reading)?.reading;
        let mut decision = Decision { conflict: Some(chosen.clone()), ..self.about(item) };
        decision.set_remarks(remarks);
        let mut known = item.record.entries.iter().map(|entry| &self.old[entry.decision]);
        if !known.any(|known| known.conflict == decision.conflict && known.remarks() == decision.remarks()) {
            self.new.push(decision);
        }
        Ok(())
    }

    /// A remark counts as one, but a free edit does not.
    fn last_answer(&self, item: &Item) -> Option<DecisionId> {
        item.record.entries.iter().map(|entry| entry.decision).rfind(|&id| self.old[id].settles.is_some())
    }

    /// An empty remark on `item`.
    fn about(&self, item: &Item) -> Decision {
        let mentions = item.record.names.iter().map(|extent| self.anchor(extent)).collect();
        Decision {
            settles: Some(item.dispute.kind),
            attribute: item.attribute.clone().map(|name| [name, String::new()]),
            ..Decision::new(self.document, Action::Remark, mentions)
        }
    }

    /// A person who rejects a reading rejects both mentions that it showed: the nearest, and the one in its title.
    fn anchors_of(&self, antecedent: &Antecedent) -> Vec<Anchor> {
        antecedent.title_name.iter().chain([&antecedent.name]).map(|extent| self.anchor(extent)).collect()
    }

    fn anchor(&self, extent: &Extent) -> Anchor {
        Anchor::new(self.text, extent.clone())
    }

    fn finish(self) -> Vec<Decision> {
        let mut decisions = Vec::with_capacity(self.old.len() + self.new.len());
        for (id, mut decision) in self.old.ids().zip(self.old.into_vec()) {
            let is_struck = |place| self.struck.contains(&Entry { decision: id, place });
            let anchors = std::mem::take(&mut decision.mentions).into_iter().enumerate();
            decision.mentions = anchors.filter(|&(place, _)| !is_struck(place)).map(|(_, anchor)| anchor).collect();
            if !decision.mentions.is_empty() || !is_struck(0) {
                decisions.push(decision);
            }
        }
        decisions.extend(self.new);
        decisions
    }
}

fn no_such_reading() -> Error {
    Error::usage("the item has no such reading", "look at it again")
}
