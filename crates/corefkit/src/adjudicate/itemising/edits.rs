//! The items for decisions that belong to no dispute: free edits, and answers whose dispute a revision has ended.
//!
//! With these, every decision can be found and withdrawn, and is open if it does not hold.

use foldhash::HashSet;

use super::Itemiser;
use crate::IdVec;
use crate::adjudicate::anchor::Anchor;
use crate::adjudicate::decisions::{Action, Decision};
use crate::adjudicate::item::{Answer, Item, Record, Status};
use crate::adjudicate::item_id::ItemId;
use crate::adjudicate::ledger::{DecisionId, Entry};
use crate::align::Quote;
use crate::disputes::{DisputeKind, Outcome, QuotedDispute, Rule, Verdict};
use crate::grammar::Profile;

impl Itemiser<'_> {
    /// `disputes` are all other items.
    pub fn edit_items(&self, disputes: &[Item]) -> Vec<Item> {
        let decisions = &self.ledger.decisions;
        let mut is_shown: IdVec<DecisionId, bool> = IdVec::filled(false, decisions.len());
        for entry in disputes.iter().flat_map(|item| &item.record.entries) {
            is_shown[entry.decision] = decisions[entry.decision].settles.is_some();
        }
        let mut ids = HashSet::default();
        let mut items = Vec::new();
        for id in decisions.ids().filter(|&id| !is_shown[id]) {
            let mut item = self.edit_item(id);
            // The same edit may have been made twice.
            while !ids.insert(item.id) {
                item.id = ItemId::new(&item.id.to_string());
            }
            items.push(item);
        }
        items
    }

    fn edit_item(&self, id: DecisionId) -> Item {
        let gold = self.gold;
        let decision = &self.ledger.decisions[id];
        let found = &self.ledger.found[id];
        let mut mentions: Vec<_> = found.iter().map(|&mention| gold.extent(mention).clone()).collect();
        if found.is_empty() {
            mentions.extend(decision.mentions.iter().filter_map(|anchor| gold.text.extent_of(anchor)).cloned());
        }
        let mention = match mentions.first() {
            Some(extent) => Quote::new(gold.text.text(), extent),
            None => decision.mentions.first().map(Anchor::former_quote).unwrap_or_default(),
        };
        let breach = self.ledger.breaches[id].as_ref();
        let mut readings = vec![self.quoted_reading(&[], "withdraw the decision".into(), None)];
        let mut answers = vec![Answer::Withdraw];
        if breach.is_some() && !mentions.is_empty() && self.can_insist(decision) {
            readings.push(self.quoted_reading(&[], "keep it all the same".into(), None));
            answers.push(Answer::Insist);
        }
        let edit = decision.sentence();
        let anchors: Vec<String> = decision.mentions.iter().chain(&decision.target).map(Anchor::to_string).collect();
        let evidence = "a person's decision".into();
        Item {
            id: ItemId::new(&format!("{}\n{edit}\n{}", decision.document, anchors.join("\n"))),
            dispute: QuotedDispute {
                kind: decision.settles.unwrap_or(kind_of(decision.action)),
                document: gold.disputes.annotations().document_name(),
                mention,
                mentions: mentions.len(),
                cost: 0.0,
                readings,
                verdict: Verdict { rule: Rule::Preference, outcome: Outcome::Preferred, evidence, reading: 0 },
            },
            attribute: None,
            status: status_of(decision, breach.is_some()),
            reading: None,
            reopened: breach.map(|breach| format!("The decision no longer holds: {}.", breach.reason)),
            answers,
            true_answers: Vec::new(),
            mentions,
            remarks: decision.remarks(),
            notes: Vec::new(),
            tests: Vec::new(),
            profile: found.first().map_or(Profile::default(), |&mention| self.profile(mention)),
            edit: Some(edit),
            // Even a decision that names no mention needs an entry, to be withdrawn.
            record: Record {
                entries: (0..decision.mentions.len().max(1)).map(|place| Entry { decision: id, place }).collect(),
                ..Record::default()
            },
        }
    }

    /// A free edit makes its own mentions, but not those that it points to.
    fn can_insist(&self, decision: &Decision) -> bool {
        let link_targets = decision.links.iter().map(|link| &link.target);
        let mut targets = decision.target.iter().chain(&decision.members).chain(link_targets);
        decision.settles.is_some()
            && targets
                .all(|anchor| self.gold.mention_named(anchor).is_some_and(|id| self.gold.mentions[id].is_in_gold()))
    }
}

fn status_of(decision: &Decision, is_breached: bool) -> Status {
    if is_breached {
        Status::Open
    } else if decision.settles.is_some() && decision.action != Action::Remark {
        Status::Decided
    } else {
        Status::Edited
    }
}

fn kind_of(action: Action) -> DisputeKind {
    match action {
        Action::Mention | Action::NoMention | Action::NonReferring | Action::Remark => DisputeKind::MarkedOrNot,
        Action::Resize => DisputeKind::Boundary,
        Action::Same | Action::Alternative | Action::NoAlternative => DisputeKind::DifferentAntecedent,
        Action::Apart | Action::Merge => DisputeKind::SplitOrMerged,
        Action::Attribute | Action::Name => DisputeKind::Attribute,
        Action::Links => DisputeKind::Bridging,
        Action::Members => DisputeKind::SplitAntecedent,
    }
}
