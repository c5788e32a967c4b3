//! Learning from whole annotations.
//!
//! Each mention is one example. After a first pass, the closest calls of each are rehearsed in a random order, with
//! some of their features hidden. This *dropout* keeps the ranker from leaning on any one feature.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::ballot::{Answer, Ballot};
use super::candidates::Question;
use super::features::ballot;
use super::finder::{Finder, MarkedForms};
use super::marks::{MarkId, Marks};
use super::open_text::{OpenText, TextId};
use super::ranker::{Pace, Ranker, shortlist};
use crate::math::{Key, generator};
use crate::model::{NodeId, Span};
use crate::{Id, Monitor, Result};

const REHEARSALS: usize = 2;

/// How many of the likeliest answers are rehearsed.
const SHORTLIST: usize = 6;

/// In a rehearsal, one feature in so many is hidden.
const HIDDEN_ONE_IN: u32 = 5;

/// No more examples than this are kept to rehearse. That bounds the memory.
const MOST_REHEARSED: usize = 100_000;

/// Progress is reported after so many examples.
pub(crate) const REPORT_EVERY: usize = 512;

/// Which of the other mentions are marked when one is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    /// Those before it, as in a first reading.
    Onward,
    /// All, as in a revision.
    Around,
}

/// Annotations to learn from.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub texts: &'a [OpenText<'a>],
    /// Whether to learn from what begins at a node of a text. The rest only serves as surroundings.
    pub teaches: &'a (dyn Fn(TextId, NodeId) -> bool + Sync),
    pub seed: u64,
    pub monitor: &'a dyn Monitor,
}

struct Example {
    ballot: Ballot,
    right: Answer,
}

/// Goes through the marks of one text in order.
struct Replay<'a> {
    text: &'a OpenText<'a>,
    view: View,
    /// In the onward view, the marks that were passed.
    so_far: Marks,
}

impl Replay<'_> {
    fn example(&self, mark: MarkId) -> Example {
        let marks = &self.text.marks;
        let question = match self.view {
            View::Onward => Question::of_new(&self.so_far, marks.cues(mark)),
            View::Around => Question::of_mark(marks, mark),
        };
        Example { ballot: ballot(question, &self.text.reader.words), right: question.answer_for(marks.entity(mark)) }
    }

    fn pass(&mut self, mark: MarkId) {
        if self.view == View::Onward {
            self.so_far.add(self.text.marks.cues(mark).clone(), self.text.marks.entity(mark));
        }
    }
}

impl<'a> Course<'a> {
    /// A course in which every mention teaches.
    pub fn of_all(texts: &'a [OpenText<'a>], seed: u64, monitor: &'a dyn Monitor) -> Self {
        Self { texts, teaches: &|_, _| true, seed, monitor }
    }

    pub fn mark_count(&self) -> usize {
        self.texts.iter().map(|text| text.marks.all().len()).sum()
    }

    pub fn teach_links(&self, ranker: &mut Ranker, view: View) -> Result<()> {
        let total = self.mark_count();
        let mut done = 0;
        let mut kept = Vec::new();
        let mut examples = self.examples(view);
        let mut batch = Vec::new();
        loop {
            self.monitor.step("learning", done, total)?;
            done += batch.len();
            // One thread makes the next examples while another learns from the last.
            (batch, ()) = rayon::join(
                || examples.by_ref().take(REPORT_EVERY).collect(),
                || learn_and_keep(ranker, batch, &mut kept),
            );
            if batch.is_empty() {
                return self.rehearse(ranker, kept);
            }
        }
    }

    /// In the order of the texts and their marks. Each is made only when it is asked for.
    fn examples(&self, view: View) -> impl Iterator<Item = Example> + Send {
        self.texts.iter().zip(TextId::all(self.texts.len())).flat_map(move |(text, id)| {
            let mut replay = Replay { text, view, so_far: Marks::default() };
            text.marks.all().filter_map(move |mark| {
                let teaches = (self.teaches)(id, text.marks.cues(mark).span().first());
                let example = teaches.then(|| replay.example(mark));
                replay.pass(mark);
                example
            })
        })
    }

    fn rehearse(&self, ranker: &mut Ranker, mut examples: Vec<Example>) -> Result<()> {
        let mut generator = generator(self.seed, 0);
        for round in 0..REHEARSALS {
            self.monitor.step("rehearsing", round, REHEARSALS)?;
            examples.shuffle(&mut generator);
            for example in &examples {
                // A feature is hidden from all answers or from none, so that they stay comparable.
                let draw: u32 = generator.random();
                let is_shown = |feature| !Key::of((feature, draw)).shortened().is_multiple_of(HIDDEN_ONE_IN);
                ranker.learn(&example.ballot.with_features(is_shown), example.right, Pace::Slow);
            }
        }
        Ok(())
    }

    /// What follows a text's last mention teaches nothing, since the annotation may not have got there.
    pub fn teach_mentions(&self, finder: &mut Finder) -> Result<()> {
        for (index, text) in self.texts.iter().enumerate() {
            let Some(last) = text.marks.all().next_back() else { continue };
            let spans = text.spans();
            let mut so_far = MarkedForms::default();
            let annotated = Span::new(0, text.marks.cues(last).span().start + 1);
            for (done, first) in annotated.nodes().enumerate() {
                if done % REPORT_EVERY == 0 {
                    self.monitor.step("learning", index, self.texts.len())?;
                }
                for span in spans.starting_at(first) {
                    let is_mention = text.is_marked(span);
                    if (self.teaches)(TextId::from_index(index), first) {
                        finder.learn(&spans, span, so_far.count(&spans, span), is_mention);
                    }
                    if is_mention {
                        so_far.add(&spans, span);
                    }
                }
            }
        }
        Ok(())
    }
}

fn learn_and_keep(ranker: &mut Ranker, batch: Vec<Example>, kept: &mut Vec<Example>) {
    for Example { ballot, right } in batch {
        let probabilities = ranker.learn(&ballot, right, Pace::Slow);
        if kept.len() < MOST_REHEARSED {
            let indices = shortlist(&ballot, &probabilities, right, SHORTLIST);
            kept.push(Example { ballot: ballot.with_answers(&indices), right });
        }
    }
}
