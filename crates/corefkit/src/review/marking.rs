//! Finds words that are marked otherwise than elsewhere: not at all, or with other boundaries.
//!
//! The occurrences of each phrase are counted by how they are marked, and the rarer way is doubted. The more often the
//! usual way occurs, and the fewer others share the rare one, the greater is the doubt.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::occurrences::{Occurrence, Phrase, Phrases};
use super::suspicion::{Ground, Suspicion, Usage};
use crate::IdVec;
use crate::learn::{MarkId, OpenText, TextId};
use crate::math::Key;
use crate::model::Span;

/// How much each usual occurrence counts against an odd one. A name is more surely a mention than other words are.
const AGAINST_UNMARKED: f32 = 0.01;
const AGAINST_UNMARKED_NAME: f32 = 0.05;
const AGAINST_BOUNDARY: f32 = 0.03;

/// Words that are marked only in other texts must be marked at least so often there.
const LEAST_IN_OTHER_TEXTS: u32 = 5;

/// The occurrences of one phrase, by how they are marked.
#[derive(Default)]
struct Counts {
    /// Of those outside any longer mention, and those inside one. Annotations often treat the two differently.
    free: Marked,
    nested: Marked,
    /// Marked, with no mention of its core inside.
    whole: u32,
    /// Only a core is marked.
    shortened: u32,
    /// The first such core, counted from the phrase's first node.
    core: Option<Span>,
}

#[derive(Clone, Copy, Default)]
struct Marked {
    yes: u32,
    no: u32,
}

impl Counts {
    fn add(&mut self, occurrence: &Occurrence, text: &OpenText) {
        let marked = if occurrence.is_nested { &mut self.nested } else { &mut self.free };
        if occurrence.mark.is_some() {
            marked.yes += 1;
            self.whole += u32::from(occurrence.core.is_none());
            return;
        }
        marked.no += 1;
        if let Some(core) = occurrence.core {
            self.shortened += 1;
            let start = occurrence.span.start;
            let span = text.marks.cues(core).span();
            self.core.get_or_insert(Span::new(span.start - start, span.end - start));
        }
    }
}

pub(super) fn suspect(texts: &IdVec<TextId, OpenText>) -> Vec<Suspicion> {
    let mut phrases = Phrases::default();
    for text in texts {
        phrases.add(text);
    }
    let by_text: Vec<Vec<Occurrence>> = texts.par_iter().map(|text| phrases.find_in(text)).collect();
    let mut counts: HashMap<Key, Counts> = HashMap::default();
    for (text, occurrences) in texts.iter().zip(&by_text) {
        for occurrence in occurrences {
            counts.entry(occurrence.phrase).or_default().add(occurrence, text);
        }
    }

    let mut suspicions = Vec::new();
    for ((id, text), occurrences) in texts.with_ids().zip(&by_text) {
        let marked_here: HashSet<Key> =
            occurrences.iter().filter(|found| found.mark.is_some()).map(|found| found.phrase).collect();
        // Of phrases that end on the same word, as "Ida Berg" and "Berg" do, only the longest is reported.
        let mut reported_ends = HashSet::default();
        for occurrence in occurrences {
            let case = Case {
                text,
                occurrence,
                phrase: &phrases.by_key[&occurrence.phrase],
                counts: &counts[&occurrence.phrase],
                is_marked_in_text: marked_here.contains(&occurrence.phrase),
            };
            if let Some((doubt, ground)) = case.judge()
                && reported_ends.insert(occurrence.span.end)
            {
                suspicions.push(Suspicion { text: id, doubt, ground });
            }
        }
    }
    suspicions
}

/// One occurrence, and what is known of its phrase.
struct Case<'a> {
    text: &'a OpenText<'a>,
    occurrence: &'a Occurrence,
    phrase: &'a Phrase,
    counts: &'a Counts,
    is_marked_in_text: bool,
}

impl Case<'_> {
    /// The doubt and its ground, if the occurrence is odd.
    fn judge(&self) -> Option<(f32, Ground)> {
        let Occurrence { span, mark, core, .. } = *self.occurrence;
        let Counts { whole, shortened, .. } = *self.counts;
        match (mark, core) {
            (Some(mark), None) if whole < shortened => {
                let core = self.counts.core.expect("some are shortened");
                let usual = Span::new(span.start + core.start, span.start + core.end);
                self.boundary(mark, usual, Usage { as_here: whole, otherwise: shortened })
            }
            (Some(_), _) => None,
            (None, Some(core)) if whole > 0 && self.may_be_called(core, span) => {
                self.boundary(core, span, Usage { as_here: shortened, otherwise: whole })
            }
            (None, _) => self.unmarked(),
        }
    }

    /// Whether the entity of `mark` has the words at `span` too. Else they refer to something else, as "them" and "one
    /// of them" do.
    fn may_be_called(&self, mark: MarkId, span: Span) -> bool {
        let form = self.text.reader.form_of(span);
        self.text.marks.count_with_form(self.text.marks.entity(mark), form) > 0
    }

    fn boundary(&self, mark: MarkId, usual: Span, usage: Usage) -> Option<(f32, Ground)> {
        if !self.may_be_called(mark, usual) {
            return None;
        }
        Some((usage.doubt(AGAINST_BOUNDARY)?, Ground::Boundary { mark, usual, usage }))
    }

    fn unmarked(&self) -> Option<(f32, Ground)> {
        let marked = if self.occurrence.is_nested { self.counts.nested } else { self.counts.free };
        if !self.is_marked_in_text && marked.yes < LEAST_IN_OTHER_TEXTS {
            return None;
        }
        let usage = Usage { as_here: marked.no, otherwise: marked.yes };
        let doubt = usage.doubt(if self.phrase.is_name { AGAINST_UNMARKED_NAME } else { AGAINST_UNMARKED })?;
        Some((doubt, Ground::Unmarked { span: self.occurrence.span, usage }))
    }
}
