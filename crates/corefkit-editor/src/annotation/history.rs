//! What was done to an annotation, so that it can be undone. The journal stores these types.

use serde::{Deserialize, Serialize};

use super::parts::{Entity, EntityKey, Mention, MentionKey};

/// One mention or entity before and after an edit. None stands for one that does not exist.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Mention { key: MentionKey, before: Option<Box<Mention>>, after: Option<Box<Mention>> },
    Entity { key: EntityKey, before: Option<Entity>, after: Option<Entity> },
}

/// All that one edit changed, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// As in "Removed “the well”".
    pub description: String,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// The last is the next to be undone.
    pub done: Vec<Step>,
    /// The last is the next to be redone.
    pub undone: Vec<Step>,
}

impl Change {
    pub fn reversed(&self) -> Self {
        match self.clone() {
            Self::Mention { key, before, after } => Self::Mention { key, before: after, after: before },
            Self::Entity { key, before, after } => Self::Entity { key, before: after, after: before },
        }
    }
}

impl Step {
    /// The changes that undo it.
    pub fn reversed(&self) -> Vec<Change> {
        self.changes.iter().rev().map(Change::reversed).collect()
    }
}

impl History {
    /// After a new edit, what was undone can no longer be redone.
    pub fn add(&mut self, step: Step) {
        self.undone.clear();
        self.done.push(step);
    }

    /// Moves the last step among the undone, and gives the changes that undo it.
    pub fn undo(&mut self) -> Option<Vec<Change>> {
        let step = self.done.pop()?;
        let changes = step.reversed();
        self.undone.push(step);
        Some(changes)
    }

    /// The reverse of [`undo`](Self::undo).
    pub fn redo(&mut self) -> Option<Vec<Change>> {
        let step = self.undone.pop()?;
        let changes = step.changes.clone();
        self.done.push(step);
        Some(changes)
    }

    /// Every state of a mention that any step has.
    pub fn mentions_mut(&mut self) -> Vec<&mut Mention> {
        let mut mentions = Vec::new();
        for step in self.done.iter_mut().chain(&mut self.undone) {
            for change in &mut step.changes {
                if let Change::Mention { before, after, .. } = change {
                    mentions.extend(before.as_deref_mut());
                    mentions.extend(after.as_deref_mut());
                }
            }
        }
        mentions
    }
}
