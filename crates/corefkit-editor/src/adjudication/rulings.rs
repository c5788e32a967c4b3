//! A person's answers, remarks and rules.

use std::collections::{BTreeMap, HashMap};

use corefkit::Id;
use corefkit::adjudicate::{Cause, Item, ItemId, Remarks, Response, Status};
use corefkit::disputes::TestResult;
use corefkit::internal::counted;

use super::Gold;
use super::document::Resettled;
use super::effect::{Effect, Tense};
use super::history::Rewriting;
use super::item_views::{antecedent_name, antecedents, rule_in_words, short_reading};
use super::messages::{Choice, ItemKey, Ruling};
use crate::edit::{LONGEST_VALUE, Refusal, quoted};
use crate::project::DocumentKey;
use crate::project::messages::Update;

impl Gold<'_> {
    /// The update is for the page that has the document `shown`.
    pub(super) fn rule(&mut self, shown: DocumentKey, ruling: Ruling) -> Result<Update, Refusal> {
        match ruling {
            Ruling::Choose { choice: Choice { item: key, reading } } => {
                let remarks = self.item(key)?.remarks.clone();
                self.respond(shown, key, Response::Choose { item: key.id, reading, remarks })
            }
            Ruling::ChooseAll { choices, cause } => self.choose_all(shown, &choices, cause),
            Ruling::Test { item: key, test, answer } => {
                let item = self.item(key)?;
                if !item.tests.contains(&test) {
                    return Err(Refusal::new("That test does not fit this item."));
                }
                self.respond(shown, key, Response::to_test(item, TestResult { name: test, answer }))
            }
            Ruling::Remark { item: key, cause, note } => {
                if note.chars().count() > LONGEST_VALUE {
                    return Err(Refusal(format!("A note can have at most {LONGEST_VALUE} characters.")));
                }
                let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
                let remarks = Remarks { cause, note, test: self.item(key)?.remarks.test };
                self.respond(shown, key, Response::Remark { item: key.id, remarks })
            }
            Ruling::Withdraw { item: key } => self.respond(shown, key, Response::Withdraw(key.id)),
            Ruling::MakeRule { item: key } => self.make_rule(shown, key),
        }
    }

    fn item(&self, key: ItemKey) -> Result<&Item, Refusal> {
        self.document(key.document)?.item(key.id)
    }

    fn respond(&mut self, shown: DocumentKey, key: ItemKey, response: Response) -> Result<Update, Refusal> {
        let item = self.item(key)?;
        let document = &self.documents[key.document];
        let responses = [response];
        let settled =
            self.adjudicator.respond(key.document.index(), &document.settled, &responses).map_err(Refusal::of)?;
        let rule = settled.items.iter().find(|item| item.id == key.id).and_then(rule_in_words);
        let resettled = Resettled::new(document, settled, &antecedents(item, &document.prose));
        let effect = Effect::of(&resettled.changes);
        let words = match item.mentions.first() {
            Some(extent) => quoted(&document.prose.quote(&document.prose.passage_of(extent))),
            None => quoted(&item.dispute.mention.text),
        };
        let description = match responses[0] {
            Response::Choose { reading, .. } => {
                let sentence = effect.sentence(document, Tense::Past, antecedent_name(item, reading));
                format!("{words}: {}. {sentence}", short_reading(item, reading))
            }
            Response::Withdraw(_) => {
                format!("Withdrew the decision on {words}. {}", effect.sentence(document, Tense::Past, None))
            }
            _ => format!("Saved your remarks on {words}"),
        };
        let mut update = self.make_step(shown, vec![resettled], None, description, Some(key))?;
        update.items.get_or_insert_default().rule = rule;
        Ok(update)
    }

    fn choose_all(&mut self, shown: DocumentKey, choices: &[Choice], cause: Option<Cause>) -> Result<Update, Refusal> {
        let mut by_document = BTreeMap::<DocumentKey, HashMap<ItemId, usize>>::new();
        for Choice { item, reading } in choices {
            by_document.entry(item.document).or_default().insert(item.id, *reading);
        }
        let mut all_resettled = Vec::new();
        let mut changed_count = 0;
        for (key, readings) in by_document {
            let document = self.document(key)?;
            let mut responses = Vec::new();
            for item in &document.settled.items {
                let Some(&reading) = readings.get(&item.id) else { continue };
                let remarks = Remarks { cause: item.remarks.cause.or(cause), ..item.remarks.clone() };
                responses.push(Response::Choose { item: item.id, reading, remarks });
            }
            if responses.len() < readings.len() {
                return Err(Refusal::new("Some of these items are no longer there. Look at the group again."));
            }
            let settled = self.adjudicator.respond(key.index(), &document.settled, &responses).map_err(Refusal::of)?;
            let resettled = Resettled::new(document, settled, &[]);
            changed_count += Effect::of(&resettled.changes).count();
            all_resettled.push(resettled);
        }
        let description = format!(
            "Settled {} at once. That changed {}",
            counted(choices.len(), "item"),
            counted(changed_count, "mention")
        );
        self.make_step(shown, all_resettled, None, description, None)
    }

    fn make_rule(&mut self, shown: DocumentKey, key: ItemKey) -> Result<Update, Refusal> {
        let rule =
            self.item(key)?.precedent().ok_or_else(|| Refusal::new("Only the answer to a test can become a rule."))?;
        if self.adjudicator.guidelines().has_rule(&rule) {
            return Err(Refusal::new("The guidelines have that rule already."));
        }
        let rewriting =
            Rewriting { before: self.guidelines.text.clone(), after: Some(self.guidelines.text_with(&rule)?) };
        let resettled = self.under_guidelines(rewriting.after.as_deref())?;
        let ruled_before = self.documents.iter().flat_map(|document| &document.settled.items).filter(is_ruled).count();
        let ruled = resettled.iter().flat_map(|resettled| &resettled.settled.items).filter(is_ruled).count();
        let others = counted(ruled.saturating_sub(ruled_before), "other item");
        let description = format!("Added the rule to {}. It settled {others}", self.guidelines.path.display());
        self.make_step(shown, resettled, Some(rewriting), description, Some(key))
    }
}

fn is_ruled(item: &&Item) -> bool {
    item.status == Status::Ruled
}
