//! An edit in the making: it changes the annotation at once, and keeps what it needs to take that back.

use corefkit::Error;
use corefkit::internal::counted;
use corefkit_commands::spelling::with_flags;

use crate::annotation::{Annotation, Change, Entity, EntityKey, Mention, MentionKey, Step, entity_name};
use crate::prose::{Passage, Prose};

/// Why something was not done, as a sentence for the person who asked.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl Refusal {
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }

    /// Says just what the command line would say.
    pub fn of(error: Error) -> Self {
        Self(with_flags(error).to_string())
    }
}

/// The description of an edit, or why it cannot be made.
pub(super) type Outcome = Result<String, Refusal>;

pub(super) struct Editing<'a> {
    pub annotation: &'a mut Annotation,
    pub prose: &'a Prose,
    /// The links, readings and split antecedents that had to go with what was removed.
    pub dropped_links: usize,
    changes: Vec<Change>,
    first_new_mention: MentionKey,
    first_new_entity: EntityKey,
}

impl<'a> Editing<'a> {
    pub fn new(annotation: &'a mut Annotation, prose: &'a Prose) -> Self {
        Self {
            first_new_mention: annotation.tables().next_mention(),
            first_new_entity: annotation.tables().next_entity(),
            annotation,
            prose,
            dropped_links: 0,
            changes: Vec::new(),
        }
    }

    /// A copy, to change and [`put`](Self::put_mention) back.
    pub fn mention(&self, key: MentionKey) -> Result<Mention, Refusal> {
        self.annotation.tables().mention(key).cloned().ok_or_else(|| Refusal::new("That mention no longer exists."))
    }

    pub fn entity(&self, key: EntityKey) -> Result<Entity, Refusal> {
        self.annotation.tables().entity(key).cloned().ok_or_else(|| Refusal::new("That entity no longer exists."))
    }

    pub fn tidy(&self, passage: &Passage) -> Result<Passage, Refusal> {
        self.prose.tidy(passage.runs()).ok_or_else(|| Refusal::new("Select some whole characters of the text first."))
    }

    /// None removes it.
    pub fn put_mention(&mut self, key: MentionKey, mention: Option<Mention>) {
        let before = self.annotation.tables().mention(key);
        if before != mention.as_ref() {
            self.make(Change::Mention { key, before: before.cloned().map(Box::new), after: mention.map(Box::new) });
        }
    }

    /// None removes it.
    pub fn put_entity(&mut self, key: EntityKey, entity: Option<Entity>) {
        let before = self.annotation.tables().entity(key);
        if before != entity.as_ref() {
            self.make(Change::Entity { key, before: before.cloned(), after: entity });
        }
    }

    pub fn add_entity(&mut self, entity: Entity) -> EntityKey {
        let key = self.annotation.tables().next_entity();
        self.put_entity(key, Some(entity));
        key
    }

    fn make(&mut self, change: Change) {
        self.annotation.apply(&change);
        self.changes.push(change);
    }

    /// A mention's words, in quotation marks.
    pub fn words(&self, mention: &Mention) -> String {
        match &mention.lost {
            Some(lost) => quoted(&lost.quote),
            None => quoted(&self.prose.quote(&mention.passage)),
        }
    }

    /// The words of the only one of `mentions`, or else their number.
    pub fn words_or_count(&self, mentions: &[Mention]) -> String {
        match mentions {
            [mention] => self.words(mention),
            _ => counted(mentions.len(), "mention"),
        }
    }

    /// An entity's name, in quotation marks.
    pub fn name(&self, entity: EntityKey) -> String {
        quoted(&entity_name(entity, self.annotation, self.prose))
    }

    /// See [`perform`](super::perform).
    pub fn finish(
        mut self,
        described: Outcome,
        store: impl FnOnce(&Step) -> Result<(), Refusal>,
    ) -> Result<Option<Step>, Refusal> {
        let mut step = Step { description: String::new(), changes: std::mem::take(&mut self.changes) };
        let stored = match described {
            Ok(_) if step.changes.is_empty() => return Ok(None),
            Ok(description) => {
                step.description = description;
                if self.dropped_links > 0 {
                    step.description += &format!(", and dropped {}", counted(self.dropped_links, "link"));
                }
                store(&step)
            }
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = stored {
            for change in step.reversed() {
                self.annotation.apply(&change);
            }
            self.annotation.release_keys(self.first_new_mention, self.first_new_entity);
            return Err(refusal);
        }
        Ok(Some(step))
    }
}

/// The marks that isolate `words` keep right-to-left text from reordering the sentence around it.
pub fn quoted(words: &str) -> String {
    if words.is_ascii() { format!("“{words}”") } else { format!("“\u{2068}{words}\u{2069}”") }
}
