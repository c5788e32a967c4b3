//! Says in words what a decision does to the gold.

use corefkit::internal::counted;

use super::document::GoldDocument;
use crate::annotation::{Change, Mention, entity_name};
use crate::edit::quoted;
use crate::prose::Passage;

const MOST_NAMED: usize = 3;

#[derive(Clone, Copy)]
pub enum Tense {
    Past,
    Conditional,
}

/// The mentions that some changes touch, by what happens to them.
#[derive(Default)]
pub struct Effect<'a> {
    added: Vec<&'a Mention>,
    removed: Vec<&'a Mention>,
    moved: Vec<&'a Mention>,
    /// Those that only gain another reading.
    made_ambiguous: Vec<&'a Mention>,
    relinked: Vec<&'a Mention>,
    /// Those whose attributes change.
    relabelled: Vec<&'a Mention>,
    has_other_members: bool,
}

impl<'a> Effect<'a> {
    pub fn of(changes: &'a [Change]) -> Self {
        let mut effect = Self::default();
        for change in changes {
            match change {
                Change::Mention { before: None, after: Some(mention), .. } => effect.added.push(mention),
                Change::Mention { before: Some(mention), after: None, .. } => effect.removed.push(mention),
                Change::Mention { before: Some(before), after: Some(after), .. } => {
                    if before.referent != after.referent {
                        effect.moved.push(after);
                    } else if before.links != after.links {
                        effect.relinked.push(after);
                    } else if before.attributes != after.attributes {
                        effect.relabelled.push(after);
                    } else if before.alternatives.len() < after.alternatives.len() {
                        effect.made_ambiguous.push(after);
                    }
                }
                Change::Entity { before: Some(before), after: Some(after), .. } => {
                    effect.has_other_members |= before.members != after.members;
                }
                Change::Mention { .. } | Change::Entity { .. } => {}
            }
        }
        effect
    }

    /// Of mentions. One that is resized counts once.
    pub fn count(&self) -> usize {
        self.added.len().max(self.removed.len()) + self.moved.len() + self.relinked.len() + self.relabelled.len()
    }

    pub fn passages(&self) -> Vec<Passage> {
        let lists = [&self.added, &self.removed, &self.moved, &self.relinked, &self.relabelled];
        lists.into_iter().flatten().map(|mention| mention.passage.clone()).collect()
    }

    /// `document` must be as it was before the changes. `joined` is what to call the entity that mentions move to.
    pub fn sentence(&self, document: &GoldDocument, tense: Tense, joined: Option<String>) -> String {
        let words = |mentions: &[&Mention]| listed(mentions, document);
        let verb = |past, plain| match tense {
            Tense::Past => past,
            Tense::Conditional => plain,
        };
        let mut clauses = Vec::new();
        if self.is_resizing() {
            clauses.push(format!("{} {} to {}", verb("resized", "resize"), words(&self.removed), words(&self.added)));
        } else {
            if !self.added.is_empty() {
                let place = destination(&self.added, document);
                clauses.push(format!("{} {} to {place}", verb("added", "add"), words(&self.added)));
            }
            if !self.removed.is_empty() {
                clauses.push(format!("{} {}", verb("removed", "remove"), words(&self.removed)));
            }
        }
        if !self.moved.is_empty() {
            let place = joined.unwrap_or_else(|| destination(&self.moved, document));
            clauses.push(format!("{} {} to {place}", verb("moved", "move"), words(&self.moved)));
        }
        let change = verb("changed", "change");
        for (what, mentions) in [("the links", &self.relinked), ("an attribute", &self.relabelled)] {
            if !mentions.is_empty() {
                clauses.push(format!("{change} {what} of {}", words(mentions)));
            }
        }
        if clauses.is_empty() && self.has_other_members {
            clauses.push(format!("{change} the split antecedents"));
        }
        if clauses.is_empty() && !self.made_ambiguous.is_empty() {
            clauses.push(format!("{} {} another reading", verb("gave", "give"), words(&self.made_ambiguous)));
        }
        match (clauses.is_empty(), tense) {
            (true, Tense::Past) => "Nothing moved".into(),
            (true, Tense::Conditional) => "Nothing would move".into(),
            (false, Tense::Past) => format!("That {}", clauses.join(" and ")),
            (false, Tense::Conditional) => format!("That would {}", clauses.join(" and ")),
        }
    }

    fn is_resizing(&self) -> bool {
        matches!((&self.removed[..], &self.added[..]), ([old], [new]) if old.passage.within(&new.passage).is_some())
    }
}

/// The words of a few mentions, or else their number.
fn listed(mentions: &[&Mention], document: &GoldDocument) -> String {
    if mentions.len() > MOST_NAMED {
        return counted(mentions.len(), "mention");
    }
    Vec::from_iter(mentions.iter().map(|mention| quoted(&document.prose.quote(&mention.passage)))).join(", ")
}

/// The entity that `mentions` get. There must be one at least.
fn destination(mentions: &[&Mention], document: &GoldDocument) -> String {
    let first = mentions[0];
    if mentions.iter().any(|mention| mention.referent != first.referent) {
        return "several entities".into();
    }
    match first.entity() {
        None => "those that do not refer".into(),
        Some(entity) if document.annotation.tables().entity(entity).is_none() => "a new entity".into(),
        Some(entity) => quoted(&entity_name(entity, &document.annotation, &document.prose)),
    }
}
