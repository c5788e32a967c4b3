//! Puts a suspicion into words: a reason, and a fix.

use super::naming::{Naming, quoted};
use super::result::{Action, Finding, FindingKind, Fix};
use super::suspicion::{Clash, Ground, Opinion, Suspicion, Usage};
use crate::diagnostic::phrases::{counted, grouped};
use crate::learn::{Answer, Look, MarkId, OpenText, Ranker, likeliest_first};
use crate::model::{EntityId, Extent, Span};
use crate::{Document, Place};

/// That an entity is never called by some words is worth saying only if it has this many other mentions.
const SEVERAL_MENTIONS: usize = 3;

/// Words the findings of one text.
pub(super) struct Wording<'a> {
    text: &'a OpenText<'a>,
    /// For the entity of words that are not marked.
    ranker: &'a Ranker,
    naming: Naming<'a>,
}

struct Explanation {
    kind: FindingKind,
    reason: String,
    fix: Fix,
}

impl<'a> Wording<'a> {
    pub fn new(text: &'a OpenText<'a>, ranker: &'a Ranker) -> Self {
        Self { text, ranker, naming: Naming::new(text) }
    }

    /// Nothing if the annotated document lacks the words, as it may those of its parse.
    pub fn finding(&mut self, suspicion: &Suspicion) -> Option<Finding> {
        let Explanation { kind, reason, fix } = match suspicion.ground {
            Ground::Link { mark, opinion } => self.link(mark, opinion),
            Ground::SameName { mark, opinion, other } => self.same_name(mark, opinion, other),
            Ground::Clash { mark, opinion, other, clash } => self.clash(mark, opinion, other, clash),
            Ground::Unmarked { span, usage } => self.unmarked(span, usage)?,
            Ground::Boundary { usual, usage, .. } => self.boundary(usual, usage)?,
            Ground::StrayEdge { usual, usage, .. } => self.stray_edge(usual, usage)?,
        };
        let extent = match suspicion.ground {
            Ground::Unmarked { span, .. } => self.text.aligned.to_annotated(&span.into())?,
            ground => self.text.annotated_extent(ground.mark()?).clone(),
        };
        let document = self.text.document();
        Some(Finding {
            document: document.name.to_string(),
            place: place_of(document, &extent),
            kind,
            doubt: suspicion.doubt.into(),
            mention: self.naming.quote(&extent),
            reason,
            suggestion: fix,
        })
    }

    fn link(&mut self, mark: MarkId, opinion: Opinion) -> Explanation {
        let mut reason = String::from("It is linked to ");
        let mut names_so_far = vec![self.naming.words_of(mark)];
        reason += &match opinion.given {
            Some(given) => self.describe(given, mark, &mut names_so_far),
            None => "nothing".into(),
        };
        reason += ". The rest of the annotation ";
        reason += if opinion.prefers_rival() { "points rather to " } else { "also points to " };
        reason += &match opinion.rival {
            Some(rival) => self.describe(rival, mark, &mut names_so_far),
            None => "an entity of its own".into(),
        };
        let kind = if opinion.given.is_some() { FindingKind::DoubtfulLink } else { FindingKind::MissingLink };
        Explanation { kind, reason: reason + ".", fix: self.relink(mark, opinion.rival) }
    }

    /// An entity's name, and the plainest things that speak for or against it: how near it is, and what it is called.
    fn describe(&mut self, entity: EntityId, mark: MarkId, names_so_far: &mut Vec<String>) -> String {
        let marks = &self.text.marks;
        let cues = marks.cues(mark);
        let mut facts = self.distance(mark, marks.nearest_to_mark(entity, mark));

        let name = self.naming.name(entity, Some(mark));
        let words = self.naming.words_of(mark);
        let is_marked_in = marks.entity(mark) == entity;
        if cues.look != Look::Zero && name != words {
            let same_words = marks.count_with_form(entity, cues.form) - u32::from(is_marked_in);
            if same_words > 0 {
                facts += &format!("; called {words} {}", elsewhere(same_words));
            } else if marks.of_entity(entity).len() - usize::from(is_marked_in) >= SEVERAL_MENTIONS {
                facts += &format!("; never called {words} elsewhere");
            }
        }

        let is_namesake = name.starts_with('“') && names_so_far.contains(&name);
        let description = format!("{}{name} ({facts})", if is_namesake { "another " } else { "" });
        names_so_far.push(name);
        description
    }

    /// As in `mentioned 3 words away`. Words are counted as in the input, where a punctuation mark is one.
    fn distance(&self, mark: MarkId, other: MarkId) -> String {
        let [span, other_span] = [mark, other].map(|mark| self.text.annotated_extent(mark).span());
        match span.distance(other_span) {
            _ if span.overlap(other_span) > 0 => "which it overlaps".into(),
            0 => "mentioned right beside it".into(),
            distance => format!("mentioned {} away", counted(distance as usize, "word")),
        }
    }

    fn relink(&mut self, mark: MarkId, answer: Answer) -> Fix {
        let Some(entity) = answer else {
            return Fix { action: Action::Detach, description: "Give it an entity of its own.".into(), target: None };
        };
        let target = self.text.marks.nearest_to_mark(entity, mark);
        let description = format!("Link it to {}.", self.point_at(target, Some(mark)));
        Fix { action: Action::Move, description, target: Some(self.naming.quote_mark(target)) }
    }

    /// As in `“she” at word 12, a mention of “Ida”`.
    fn point_at(&mut self, target: MarkId, apart_from: Option<MarkId>) -> String {
        let words = self.naming.words_of(target);
        let word_number = self.text.annotated_extent(target).span().start + 1;
        let name = self.naming.name(self.text.marks.entity(target), apart_from);
        if name == words {
            format!("{words} at word {word_number}")
        } else {
            format!("{words} at word {word_number}, a mention of {name}")
        }
    }

    fn same_name(&mut self, mark: MarkId, opinion: Opinion, other: MarkId) -> Explanation {
        let marks = &self.text.marks;
        let form = marks.cues(mark).form;
        let words = self.naming.words_of(mark);
        let count = marks.count_with_form(marks.entity(other), form);
        let mut reason = format!("{words} is in another entity {}. Here it is ", elsewhere(count));

        // If its entity is called nothing else but by pronouns, those belong with the name.
        let mut merges = false;
        if let Some(given) = opinion.given {
            let namer = self.naming.namer(given, Some(mark));
            merges = marks.cues(namer).is_slight() || marks.cues(namer).form == form;
            reason += &format!("in one of {}", counted(marks.of_entity(given).len(), "mention"));
            reason += &if merges { ".".into() } else { format!(", with {}.", self.naming.words_of(namer)) };
        } else {
            reason += "linked to nothing.";
        }

        let pointer = self.point_at(other, None);
        let (action, description) = if merges {
            (Action::Merge, format!("Merge its entity with that of {pointer}."))
        } else {
            (Action::Move, format!("Link it to {pointer}."))
        };
        let fix = Fix { action, description, target: Some(self.naming.quote_mark(other)) };
        Explanation { kind: FindingKind::SameName, reason, fix }
    }

    fn clash(&mut self, mark: MarkId, opinion: Opinion, other: MarkId, clash: Clash) -> Explanation {
        let marks = &self.text.marks;
        let entity = marks.entity(mark);
        let words = self.naming.words_of(mark);
        let other_words = self.naming.words_of(other);
        let name = self.naming.name(entity, Some(mark));
        let subject = if name == other_words { "Its entity".into() } else { format!("It is linked to {name}, which") };
        let how_often = elsewhere(marks.count_with_form(entity, marks.cues(other).form));
        let mut reason = format!("{subject} is called {other_words} {how_often}. ");
        reason += &match clash {
            Clash::Gender => format!("That differs from {words} in gender."),
            Clash::Number => format!("That differs from {words} in number."),
            Clash::Usage => format!("Hardly any other entity is called both that and {words}."),
        };
        Explanation { kind: FindingKind::ClashingPronouns, reason, fix: self.relink(mark, opinion.rival) }
    }

    fn unmarked(&mut self, parsed: Span, usage: Usage) -> Option<Explanation> {
        let extent = self.text.aligned.to_annotated(&parsed.into())?;
        let words = quoted(&self.naming.quote(&extent).text);
        let others = match usage.as_here {
            1 => String::new(),
            count => format!(", nor in {}", counted(count as usize - 1, "other place")),
        };
        let reason = format!("{words} is marked {}, but not here{others}.", elsewhere(usage.otherwise));

        let cues = self.text.read_new(&extent).ok()?;
        let ballot = self.text.ballot_of_new(&cues);
        let mut fix = Fix { action: Action::Mark, description: "Mark it.".into(), target: None };
        if let Some(entity) = ballot.answers()[likeliest_first(&self.ranker.probabilities(&ballot))[0]] {
            let target = self.text.marks.nearest_to_new(entity, cues.extent());
            fix.description = format!("Mark it, and link it to {}.", self.point_at(target, None));
            fix.target = Some(self.naming.quote_mark(target));
        }
        Some(Explanation { kind: FindingKind::Unmarked, reason, fix })
    }

    fn boundary(&self, usual: Span, usage: Usage) -> Option<Explanation> {
        let (words, fix) = self.resize(usual)?;
        let as_here = match usage.as_here {
            1 => "only here".into(),
            count => format!("in {}", counted(count as usize, "place")),
        };
        let usually = elsewhere(usage.otherwise);
        let reason = format!("The same words are marked as {words} {usually}, and like this {as_here}.");
        Some(Explanation { kind: FindingKind::Boundary, reason, fix })
    }

    fn stray_edge(&self, usual: Span, usage: Usage) -> Option<Explanation> {
        let (words, fix) = self.resize(usual)?;
        let usually = elsewhere(usage.otherwise);
        let reason =
            format!("Its entity is called {words} {usually}, and no other mention has this extra word at its edge.");
        Some(Explanation { kind: FindingKind::Boundary, reason, fix })
    }

    /// The words of `usual` in quotation marks, and the fix that marks them.
    fn resize(&self, usual: Span) -> Option<(String, Fix)> {
        let target = self.naming.quote(&self.text.aligned.to_annotated(&usual.into())?);
        let words = quoted(&target.text);
        let description = format!("Mark {words} instead.");
        Some((words, Fix { action: Action::Resize, description, target: Some(target) }))
    }
}

/// The line is left out where it would only be that of the whole document, as in jsonlines.
fn place_of(document: &Document, extent: &Extent) -> Place {
    let mut place = match document.mention_with(extent).map(|mention| document.mention(mention).line) {
        Some(line) if line > 0 => document.place.on_line(line),
        _ => document.place_of(extent.span().first()),
    };
    if document.place.line == place.line && document.provenance.has_offsets() {
        place.line = None;
    }
    place
}

fn elsewhere(count: u32) -> String {
    match count {
        1 => "once elsewhere".into(),
        2 => "twice elsewhere".into(),
        _ => format!("{} times elsewhere", grouped(count as usize)),
    }
}
