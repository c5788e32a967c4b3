//! The features that compare a mention with an entity's nearest mentions in one direction.

use crate::learn::ballot::Ballot;
use crate::learn::bands::{band, wide_band};
use crate::learn::candidates::{Direction, Question, Sighting};
use crate::learn::cues::Cues;
use crate::learn::marks::Position;
use crate::learn::voices::Quoting;
use crate::learn::words::Words;
use crate::math::Key;
use crate::model::Span;

/// Up to so many words between two mentions are a feature, as "is" or a comma can be.
const WORDS_BETWEEN: u32 = 3;

/// The nearest so many entities are close, and get a closer look.
const CLOSE_ENTITIES: u32 = 8;

/// How many of a close entity's mentions in one direction are asked who speaks them.
const VOICES: usize = 3;

/// What stands around a mention tells little once it is more sentences away than this.
const NEAR_SENTENCES: u32 = 2;

pub(super) struct NearbyFeatures<'a> {
    pub question: Question<'a>,
    pub words: &'a Words,
    pub direction: Direction,
    pub sighting: Sighting,
}

impl NearbyFeatures<'_> {
    /// `nearest_first` are the entity's marks in this direction, if it has any.
    pub fn add_to<'p>(&self, ballot: &mut Ballot, nearest_first: impl Iterator<Item = &'p Position>) {
        let marks = self.question.marks;
        for (place, position) in nearest_first.take(if self.is_close() { VOICES } else { 1 }).enumerate() {
            let other = marks.cues(position.mark);
            if place == 0 {
                self.add_nearest(ballot, other);
            }
            self.add_voices(ballot, other);
        }
        if let Some(alike) = self.sighting.alike
            && !self.question.cues.is_slight()
        {
            self.add_alike(ballot, marks.cues(alike));
        }
    }

    fn is_close(&self) -> bool {
        (1..=CLOSE_ENTITIES).contains(&self.sighting.rank)
    }

    fn sentences_to(&self, other: &Cues) -> u32 {
        self.question.cues.sentence.abs_diff(other.sentence)
    }

    fn add_nearest(&self, ballot: &mut Ballot, nearest: &Cues) {
        let Self { direction, sighting, .. } = *self;
        let cues = self.question.cues;
        let sentences = self.sentences_to(nearest);
        ballot.add(("rank", direction, band(sighting.rank)));
        ballot.add(("sentences", direction, band(sentences)));
        ballot.add(("salience", direction, band((20.0 * sighting.salience) as u32)));
        ballot.add(("gist", direction, nearest.gist, sentences.min(2)));
        ballot.add(("rank by form", direction, sighting.rank_by_form, wide_band(sentences).min(4)));
        if !cues.is_slight() {
            ballot.add(("rank by head", direction, sighting.rank_by_head, wide_band(sentences).min(4)));
            if nearest.stem == cues.stem {
                ballot.add(("its first word", direction, nearest.first_word));
            }
        }
        if sentences == 0 {
            ballot.add(("same sentence", direction, wide_band(sighting.rank), nearest.look));
        }
        if sentences <= 1 {
            ballot.add(("its word after", direction, nearest.word_after));
        }
        if matches!(sighting.rank, 1 | 2) {
            ballot.add(("rank, word before", direction, sighting.rank, cues.word_before));
            ballot.add(("rank, word after", direction, sighting.rank, cues.word_after));
        }
        if self.is_close() {
            self.add_surroundings(ballot, nearest);
        }
        self.add_grammar(ballot, nearest);
    }

    /// The words between the two mentions, and before the other one.
    fn add_surroundings(&self, ballot: &mut Ballot, other: &Cues) {
        let span = self.question.cues.span();
        let other_span = other.span();
        if span.overlap(other_span) > 0 {
            ballot.add("overlap");
            ballot.add(("nested", self.direction, span.start == other_span.start, span.end == other_span.end));
            ballot.add(("nested, head", other.head == self.question.cues.head, span.first() > other.head));
            ballot.add(("nested, word before", self.question.cues.word_before));
            return;
        }
        let between = Span::new(span.end.min(other_span.end), span.start.max(other_span.start));
        ballot.add(("words away", self.direction, band(between.len())));
        if between.len() <= WORDS_BETWEEN {
            ballot.add(("between", self.direction, self.words.key_of_all(between.nodes())));
        }
        if self.sentences_to(other) <= NEAR_SENTENCES {
            ballot.add(("its word before", self.direction, other.word_before));
        }
    }

    /// Whether the same person speaks: "I" stays with the speaker, and becomes "you" in the answer.
    fn add_voices(&self, ballot: &mut Ballot, other: &Cues) {
        let direction = self.direction;
        let cues = self.question.cues;
        let voice = &cues.voice;
        let quotations = voice.quotation.abs_diff(other.voice.quotation).min(3);
        let turns = voice.turn.abs_diff(other.voice.turn).min(3);
        if voice.quoting != Quoting::Outside || other.voice.quoting == Quoting::Inside {
            ballot.add(("quoted", direction, voice.quoting, other.voice.quoting, quotations, other.gist));
        }
        if cues.is_slight() && other.is_slight() {
            let are_quoted = (voice.quoting == Quoting::Inside, other.voice.quoting == Quoting::Inside);
            ballot.add(("voices", direction, are_quoted, quotations, turns, other.form == cues.form));
        }
        if voice.speaker != Key::NONE {
            let is_heading = other.voice.heading == Some(other.span().first());
            let is_speaker = other.voice.speaker == voice.speaker;
            let is_hearer = other.voice.speaker == voice.hearer;
            ballot.add(("turns", direction, turns, is_heading));
            ballot.add(("speakers", direction, is_speaker, is_hearer, other.gist));
        }
    }

    /// How a phrase differs from the nearest that shares its head or name: "the red plane" from "a blue plane".
    fn add_alike(&self, ballot: &mut Ballot, other: &Cues) {
        let cues = self.question.cues;
        let has_head = other.stem == cues.stem;
        ballot.add(("alike", has_head, words_only_in(cues, other).min(2), words_only_in(other, cues).min(2)));
        ballot.add(("alike, sentences", self.direction, has_head, wide_band(self.sentences_to(other))));
        ballot.add(("alike, head", has_head, other.head_word == cues.head_word, other.look));
        if !has_head {
            return;
        }
        ballot.add(("alike, first word", other.first_word == cues.first_word, other.word_count == 1));
        if let (Some(grammar), Some(others)) = (cues.grammar, other.grammar) {
            ballot.add(("alike, determiner", grammar.number == others.number, others.determiner));
            ballot.add(("alike, relation", others.relation));
        }
    }

    fn add_grammar(&self, ballot: &mut Ballot, other: &Cues) {
        let cues = self.question.cues;
        let (Some(grammar), Some(others)) = (&cues.grammar, &other.grammar) else { return };
        let sentences = self.sentences_to(other);
        ballot.add(("number", grammar.number.agrees_with(others.number)));
        ballot.add(("gender", grammar.genders.agree_with(others.genders), others.kind.is_full()));
        ballot.add(("person", grammar.person, others.person, others.number));
        if sentences <= NEAR_SENTENCES {
            ballot.add(("relations", self.direction, grammar.relation, others.relation, sentences == 0));
        }
        if grammar.parent == Some(other.head) {
            ballot.add(("hangs on", grammar.relation, other.given.label == cues.given.label));
        } else if grammar.parent.is_some() && grammar.parent == others.parent {
            ballot.add(("same parent", self.direction, grammar.relation));
        }
    }
}

/// How many telling words of `mention` the `other` lacks.
fn words_only_in(mention: &Cues, other: &Cues) -> usize {
    let stems = mention.telling_words.iter().map(|word| word.stem);
    stems.filter(|&stem| other.telling_words.iter().all(|word| word.stem != stem)).count()
}
