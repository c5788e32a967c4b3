//! Finds words that are marked otherwise than elsewhere: not at all, or with other boundaries.
//!
//! The occurrences of each phrase are counted by how they are marked, and the rarer way is doubted. The more often the
//! usual way occurs, and the fewer others share the rare one, the greater is the doubt.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::occurrences::{Occurrence, Phrase, Phrases};
use super::suspicion::{Ground, Suspicion, Usage};
use crate::learn::OpenText;
use crate::math::Key;
use crate::model::Span;

/// How much each usual occurrence counts against an odd one. A name is more surely a mention than other words are.
const AGAINST_UNMARKED: f32 = 0.02;
const AGAINST_UNMARKED_NAME: f32 = 0.1;
const AGAINST_BOUNDARY: f32 = 0.06;

/// What an odd occurrence has for it when no other is like it. Each that is adds 1.
const FOR_ODD_ONE: f32 = 0.3;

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
    fn add(&mut self, occurrence: &Occurrence) {
        let marked = if occurrence.is_nested { &mut self.nested } else { &mut self.free };
        if occurrence.is_marked {
            marked.yes += 1;
            self.whole += u32::from(occurrence.core.is_none());
            return;
        }
        marked.no += 1;
        if let Some(core) = occurrence.core {
            self.shortened += 1;
            let start = occurrence.span.start;
            self.core.get_or_insert(Span::new(core.start - start, core.end - start));
        }
    }
}

pub(super) fn suspect(texts: &[OpenText]) -> Vec<Suspicion> {
    let mut phrases = Phrases::default();
    for text in texts {
        phrases.add(text);
    }
    let by_text: Vec<Vec<Occurrence>> = texts.par_iter().map(|text| phrases.find_in(text)).collect();
    let mut counts: HashMap<Key, Counts> = HashMap::default();
    for occurrence in by_text.iter().flatten() {
        counts.entry(occurrence.phrase).or_default().add(occurrence);
    }

    let mut suspicions = Vec::new();
    for (index, occurrences) in by_text.iter().enumerate() {
        let marked_here: HashSet<Key> =
            occurrences.iter().filter(|found| found.is_marked).map(|found| found.phrase).collect();
        let mut found = Vec::new();
        for occurrence in occurrences {
            let case = Case {
                text: index,
                occurrence,
                phrase: &phrases.by_key[&occurrence.phrase],
                counts: &counts[&occurrence.phrase],
                is_marked_in_text: marked_here.contains(&occurrence.phrase),
            };
            found.extend(case.suspicion());
        }
        suspicions.extend(without_overlaps(found));
    }
    suspicions
}

/// One occurrence, and what is known of its phrase.
struct Case<'a> {
    text: usize,
    occurrence: &'a Occurrence,
    phrase: &'a Phrase,
    counts: &'a Counts,
    is_marked_in_text: bool,
}

impl Case<'_> {
    fn suspicion(&self) -> Option<Suspicion> {
        let Occurrence { span, is_marked, core, .. } = *self.occurrence;
        let Counts { whole, shortened, .. } = *self.counts;
        match (is_marked, core) {
            (true, None) if whole < shortened => {
                let core = self.counts.core.expect("some are shortened");
                let usual = Span::new(span.start + core.start, span.start + core.end);
                self.boundary(span, usual, Usage { as_here: whole, otherwise: shortened })
            }
            (true, _) => None,
            (false, Some(core)) if whole > 0 => {
                self.boundary(core, span, Usage { as_here: shortened, otherwise: whole })
            }
            (false, _) => self.unmarked(),
        }
    }

    fn boundary(&self, marked: Span, usual: Span, usage: Usage) -> Option<Suspicion> {
        let doubt = doubt(usage, AGAINST_BOUNDARY)?;
        Some(Suspicion { text: self.text, extent: marked.into(), doubt, ground: Ground::Boundary { usual, usage } })
    }

    fn unmarked(&self) -> Option<Suspicion> {
        let marked = if self.occurrence.is_nested { self.counts.nested } else { self.counts.free };
        if !self.is_marked_in_text && marked.yes < LEAST_IN_OTHER_TEXTS {
            return None;
        }
        let usage = Usage { as_here: marked.no, otherwise: marked.yes };
        let doubt = doubt(usage, if self.phrase.is_name { AGAINST_UNMARKED_NAME } else { AGAINST_UNMARKED })?;
        Some(Suspicion {
            text: self.text,
            extent: self.occurrence.span.into(),
            doubt,
            ground: Ground::Unmarked { usage },
        })
    }
}

/// Nothing if the way at hand is the more usual one.
fn doubt(usage: Usage, against: f32) -> Option<f32> {
    if usage.as_here > usage.otherwise {
        return None;
    }
    let for_slip = against * usage.otherwise as f32;
    let for_intent = FOR_ODD_ONE + (usage.as_here - 1) as f32;
    Some(for_slip / (for_slip + for_intent))
}

/// Of suspicions that end on the same word, as "Ida Berg" and "Berg" do, only the longest stays.
fn without_overlaps(mut suspicions: Vec<Suspicion>) -> Vec<Suspicion> {
    suspicions.sort_by_key(|suspicion| (suspicion.extent.span().end, suspicion.extent.span().start));
    suspicions.dedup_by_key(|suspicion| suspicion.extent.span().end);
    suspicions
}
