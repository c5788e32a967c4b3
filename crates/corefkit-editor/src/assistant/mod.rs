//! Suggests entities and mentions, from the learner and from a system's output.

mod first_steps;
mod reading;
mod review;
mod route;
mod system;

use corefkit::grammar::Language;
use corefkit::learn::{Learner, OpenText};
use corefkit::{Corpus, Diagnostic, IdVec, Monitor, Result};
use corefkit_commands::AnnotateInputs;

pub use first_steps::guess_language;
pub use review::{Finding, Reviewed};
pub use route::{Route, Stop};

use crate::annotation::{Annotation, Change, EntityKey, Referent};
use crate::edit::Command;
use crate::project::{DocumentKey, Sources, Work};
use crate::prose::{APOSTROPHES, Passage, Prose};
use reading::{Reading, document_for_learner};

/// One for each digit.
const MOST_SUGGESTIONS: usize = 9;

/// At the start, so many mentions of the work are studied. More would cost time, and teach little.
const ENOUGH_TO_STUDY: usize = 5_000;

/// An edit that changes more mentions than this was not decided for each of them.
const LARGEST_LESSON: usize = 10;

/// A mention around a proposal is looked for among so many before it.
const MENTIONS_AROUND: usize = 4;

/// What the learner takes from a change, apart from the change itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lesson {
    /// A person decided on these mentions.
    Decision,
    None,
}

impl Lesson {
    pub fn of(command: &Command) -> Self {
        match command {
            Command::Assign { .. } | Command::Remove { .. } | Command::Resize { .. } => Self::Decision,
            _ => Self::None,
        }
    }
}

pub struct Assistant<'a> {
    learner: Learner,
    sources: &'a Sources<'a>,
    inputs: &'a AnnotateInputs,
    language: Option<Language>,
    /// Of the documents that were opened in this sitting.
    readings: IdVec<DocumentKey, Option<Reading<'a>>>,
}

impl<'a> Assistant<'a> {
    pub fn new(sources: &'a Sources<'a>, inputs: &'a AnnotateInputs, language: Option<Language>) -> Self {
        Self { learner: Learner::new(0), sources, inputs, language, readings: sources.map(|_| None) }
    }

    /// Learns from the training corpus or else from a primer, and then from the `work` so far on `input`.
    ///
    /// It gives the warnings.
    pub fn study(
        &mut self,
        input: &Corpus,
        work: &IdVec<DocumentKey, Work>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Diagnostic>> {
        let warnings = match &self.inputs.training {
            Some(training) => {
                self.learner.train(training, input, self.inputs.parse.as_ref(), self.language, monitor)?
            }
            None => {
                first_steps::prime(&mut self.learner, self.language);
                Vec::new()
            }
        };
        let mut keys: Vec<DocumentKey> = work.ids().filter(|&key| work[key].annotation.entity_count() > 0).collect();
        // A person's own work counts for more than what the input came with.
        keys.sort_by_key(|&key| !work[key].is_begun);
        let mut documents = Vec::new();
        let mut room = ENOUGH_TO_STUDY;
        for key in keys {
            let (annotation, source) = (&work[key].annotation, &self.sources[key]);
            documents.push((document_for_learner(annotation, source, room)?.document, source.parse));
            room = room.saturating_sub(annotation.mention_count());
            if room == 0 {
                break;
            }
        }
        let texts = monitor.map("preparing", documents.iter().collect(), |(document, parse)| {
            OpenText::new(document, *parse, self.language)
        })?;
        self.learner.study(&texts, monitor)?;
        Ok(warnings)
    }

    /// From now on, each change to the document has to be [followed](Self::follow).
    pub fn open(&mut self, key: DocumentKey, annotation: &Annotation) -> Result<()> {
        if self.readings[key].is_none() {
            self.readings[key] = Some(Reading::new(annotation, &self.sources[key], self.language)?);
        }
        Ok(())
    }

    pub fn follow(&mut self, key: DocumentKey, changes: &[Change], lesson: Lesson) {
        let Some(reading) = &mut self.readings[key] else { return };
        let is_taught = lesson == Lesson::Decision && changes.len() <= LARGEST_LESSON;
        for change in changes {
            if let Change::Mention { key, before, after } = change {
                reading.follow(*key, before.as_deref(), after.as_deref(), is_taught.then_some(&mut self.learner));
            }
        }
    }

    /// The likely entities of `passage`, the likeliest first. None stands for a new one.
    pub fn suggest(&self, key: DocumentKey, passage: &Passage, annotation: &Annotation) -> Vec<Option<EntityKey>> {
        let mut suggestions = Vec::new();
        if let Some(output) = &self.sources[key].system {
            suggestions.extend(system::entity_for(passage, output, annotation));
        }
        let ranked = self.readings[key].iter().flat_map(|reading| reading.rank(passage, &self.learner));
        for entity in ranked {
            let exists = entity.is_none_or(|entity| annotation.count_of(Referent::Entity(entity)) > 0);
            if exists && !suggestions.contains(&entity) {
                suggestions.push(entity);
            }
        }
        suggestions.truncate(MOST_SUGGESTIONS);
        suggestions
    }

    /// Keeps `passage` from being proposed again in this sitting.
    pub fn dismiss(&mut self, key: DocumentKey, passage: &Passage) {
        if let Some(reading) = &mut self.readings[key] {
            reading.dismissed.insert(passage.clone());
        }
    }

    /// Up to `count` likely mentions after a passage that are neither marked nor dismissed, in reading order.
    fn proposals(
        &self,
        key: DocumentKey,
        after: Option<&Passage>,
        count: usize,
        annotation: &Annotation,
    ) -> Vec<Passage> {
        let Some(reading) = &self.readings[key] else { return Vec::new() };
        let is_wanted = |passage: &Passage| {
            Some(passage) > after && annotation.mention_at(passage).is_none() && !reading.dismissed.contains(passage)
        };
        match &self.sources[key].system {
            Some(output) => {
                output.passages_after(after).filter(|passage| is_wanted(passage)).take(count).cloned().collect()
            }
            None => {
                let start = after.map_or(0, |passage| passage.hull().start);
                let is_plausible = |passage: &Passage| !is_misshapen(passage, annotation, &self.sources[key].prose);
                reading.proposals(start, &self.learner).filter(is_wanted).filter(is_plausible).take(count).collect()
            }
        }
    }

    /// The last proposal before `passage` that was skipped, and is still not marked.
    fn skipped_before(&self, key: DocumentKey, passage: &Passage, annotation: &Annotation) -> Option<&Passage> {
        let mut earlier = self.readings[key].as_ref()?.dismissed.range(..passage);
        earlier.rfind(|skipped| annotation.mention_at(skipped).is_none())
    }
}

/// Whether a proposal begins with an ending such as `'s`, or reaches out of a mention that it begins in.
fn is_misshapen(proposal: &Passage, annotation: &Annotation, prose: &Prose) -> bool {
    let run = proposal.hull();
    let mut earlier = annotation.passages_before(proposal).take(MENTIONS_AROUND).map(Passage::hull);
    prose.text.slice(run).starts_with(APOSTROPHES)
        || earlier.any(|mention| mention.start < run.start && run.start < mention.end && mention.end < run.end)
}
