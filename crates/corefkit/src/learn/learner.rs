//! The learner as an editor uses it: it ranks for one span, and learns from one edit.

use super::candidates::Question;
use super::features::ballot;
use super::finder::Finder;
use super::marks::MarkId;
use super::open_text::{Edit, OpenText};
use super::ranker::{Pace, Ranker, likeliest_first};
use super::study::{Course, View};
use super::training::Training;
use crate::grammar::Language;
use crate::model::{EntityId, Extent, Span};
use crate::{Corpus, Diagnostic, Log, Monitor, Result};

/// A mention is being revised if another is marked within so many nodes after it.
const AHEAD_NODES: u32 = 100;

/// A mention has enough after it to teach revising once so many more are marked.
const MARKS_AHEAD: usize = 20;

/// If a new mention is more nodes than this after the previous one, the text between was skipped and not read.
const MOST_PASSED_OVER: u32 = 100;

/// A span that is less likely to be a mention is not proposed.
const LEAST_PROPOSED: f32 = 0.2;

/// An entity that a mention may belong to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suggestion {
    /// None stands for a new entity.
    pub entity: Option<EntityId>,
    /// From 0 to 1. Those of one mention add up to 1.
    pub probability: f32,
}

/// Words that may be a mention.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// Their nodes in the document.
    pub extent: Extent,
    /// From 0 to 1.
    pub probability: f32,
}

/// Learns how mentions are marked and linked. One learner serves any number of texts.
pub struct Learner {
    /// What counts for an entity differs with whether the text goes on being marked, so each view has its ranker.
    onward: Ranker,
    around: Ranker,
    finder: Finder,
    seed: u64,
}

impl Learner {
    /// A learner that has seen nothing. The same seed and the same calls give the same results.
    pub fn new(seed: u64) -> Self {
        Self { onward: Ranker::new(), around: Ranker::new(), finder: Finder::new(), seed }
    }

    /// Learns from all that is marked in `texts`: a training corpus, or the work of an earlier sitting.
    pub fn study(&mut self, texts: &[OpenText], monitor: &dyn Monitor) -> Result<()> {
        let course = Course::of_all(texts, self.seed, monitor);
        let (onward, (around, mentions)) = rayon::join(
            || course.teach_links(&mut self.onward, View::Onward),
            || {
                rayon::join(
                    || course.teach_links(&mut self.around, View::Around),
                    || course.teach_mentions(&mut self.finder),
                )
            },
        );
        onward.and(around).and(mentions)
    }

    /// Learns from a `training` corpus, for work on `input` and perhaps its `parse`. It gives the warnings.
    ///
    /// Unlike [`study`](Self::study), it leaves out the tags and classes that the input lacks.
    pub fn train(
        &mut self,
        training: &Corpus,
        input: &Corpus,
        parse: Option<&Corpus>,
        language: Option<Language>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Diagnostic>> {
        let mut log = Log::default();
        let fitted = Training::new(training, input, parse, &mut log)?;
        self.study(&fitted.open(language, &mut log, monitor)?, monitor)?;
        Ok(log.warnings)
    }

    /// The likely entities of the words at `extent`, the likeliest first. A new entity is always among them.
    ///
    /// If those words are marked already, that counts for nothing, and their entity is listed if it has other mentions.
    pub fn rank(&self, text: &OpenText, extent: &Extent) -> Result<Vec<Suggestion>> {
        let ranker = match view_at(text, text.parsed_extent(extent)?.span()) {
            View::Onward => &self.onward,
            View::Around => &self.around,
        };
        let ballot = match text.mark_at(extent) {
            Some(mark) => text.answered_ballot(mark).ballot,
            None => text.ballot_of_new(&text.read_new(extent)?),
        };
        let probabilities = ranker.probabilities(&ballot);
        let mut suggestions = Vec::with_capacity(probabilities.len());
        for index in likeliest_first(&probabilities) {
            suggestions.push(Suggestion { entity: ballot.answers()[index], probability: probabilities[index] });
        }
        Ok(suggestions)
    }

    /// The likely mentions that begin among the nodes `within` and are not marked, in text order.
    pub fn propose(&self, text: &OpenText, within: Span) -> Vec<Proposal> {
        let in_text = Span::new(within.start, within.end.min(text.document().text().node_count()));
        let Ok(parsed) = text.parsed_extent(&in_text.into()) else { return Vec::new() };
        let spans = text.spans();
        let mut proposals = Vec::new();
        for first in parsed.nodes() {
            for span in spans.starting_at(first).into_iter().rev() {
                let probability = self.finder.probability(&spans, span, &text.marked_forms);
                if probability >= LEAST_PROPOSED
                    && !text.is_marked(span)
                    && let Some(extent) = text.aligned.to_annotated(&span.into())
                {
                    proposals.push(Proposal { extent, probability });
                }
            }
        }
        proposals
    }

    /// Applies `edit` to `text`, and learns from it.
    pub fn learn(&mut self, text: &mut OpenText, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Mark { ref extent, .. } => {
                let is_new = text.mark_at(extent).is_none();
                text.apply(edit)?;
                let mark = text.mark_at(extent).expect("it was just marked");
                self.learn_link(text, mark);
                if is_new {
                    self.learn_passed_over(text, mark);
                    self.learn_span(text, text.marks.cues(mark).span());
                }
            }
            Edit::Unmark { ref extent } => {
                let Some(mark) = text.mark_at(extent) else { return Ok(()) };
                text.apply(edit)?;
                self.learn_span(text, text.marks.cues(mark).span());
            }
            Edit::Merge { from, into } => {
                let firsts = [from, into].map(|entity| text.marks.of_entity(entity).next());
                text.apply(edit)?;
                // The later of the two was taken for a new entity, and was not one.
                if let [Some(a), Some(b)] = firsts {
                    let is_a_later = text.marks.position(a) > text.marks.position(b);
                    self.learn_link(text, if is_a_later { a } else { b });
                }
            }
        }
        Ok(())
    }

    fn learn_link(&mut self, text: &OpenText, mark: MarkId) {
        if view_at(text, text.marks.cues(mark).span()) == View::Around {
            learn_mark(&mut self.around, text, mark);
            return;
        }
        learn_mark(&mut self.onward, text, mark);
        // A first reading teaches revising too, so that suggestions are good when someone first goes back.
        if let Some(earlier) = text.marks.around(text.marks.position(mark)).before.iter().rev().nth(MARKS_AHEAD) {
            learn_mark(&mut self.around, text, earlier.mark);
        }
    }

    /// The unmarked spans between a new mention and the one before it were read and passed over, unless it was a jump.
    fn learn_passed_over(&mut self, text: &mut OpenText, mark: MarkId) {
        let previous = text.marks.around(text.marks.position(mark)).before.last();
        let start = previous.map_or(0, |previous| text.marks.cues(previous.mark).span().start);
        let between = Span::new(start, text.marks.cues(mark).span().start);
        if between.len() > MOST_PASSED_OVER {
            return;
        }
        for first in between.nodes() {
            if std::mem::replace(&mut text.is_passed_over[first], true) {
                continue;
            }
            for span in text.spans().starting_at(first).into_iter().filter(|&span| !text.is_marked(span)) {
                self.learn_span(text, span);
            }
        }
    }

    fn learn_span(&mut self, text: &OpenText, span: Span) {
        let is_mention = text.is_marked(span);
        let marked_elsewhere = text.marked_forms.count(&text.spans(), span) - u32::from(is_mention);
        self.finder.learn(&text.spans(), span, marked_elsewhere, is_mention);
    }
}

fn view_at(text: &OpenText, parsed: Span) -> View {
    let end = parsed.end;
    let next = text.marks.around(text.marks.new_position(&Span::at(end - 1).into())).after.first();
    match next {
        Some(position) if text.marks.cues(position.mark).span().start < end + AHEAD_NODES => View::Around,
        _ => View::Onward,
    }
}

fn learn_mark(ranker: &mut Ranker, text: &OpenText, mark: MarkId) {
    let question = Question::of_mark(&text.marks, mark);
    let right = question.answer_for(text.marks.entity(mark));
    ranker.learn(&ballot(question, &text.reader.words), right, Pace::Quick);
}
