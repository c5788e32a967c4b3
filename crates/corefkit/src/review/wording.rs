//! Puts a suspicion into words: a reason, and a fix.

use foldhash::HashMap;

use super::result::{Action, Finding, FindingKind, Fix};
use super::suspicion::{Ground, Opinion, Suspicion, Usage};
use crate::align::Quote;
use crate::diagnostic::phrases::{counted, grouped};
use crate::learn::{Answer, Look, MarkId, OpenText, Ranker, likeliest_first};
use crate::model::{EntityId, Extent, Span};
use crate::{Document, Place};

/// An entity's name is cut after this many characters.
const NAME_LENGTH: usize = 40;

/// Words the findings of one text.
pub(super) struct Wording<'a> {
    text: &'a OpenText<'a>,
    /// For the entity of words that are not marked.
    ranker: &'a Ranker,
    /// The two most telling mentions of each entity that was named so far.
    namers: HashMap<EntityId, Vec<MarkId>>,
}

struct Explanation {
    kind: FindingKind,
    reason: String,
    fix: Fix,
}

impl<'a> Wording<'a> {
    pub fn new(text: &'a OpenText<'a>, ranker: &'a Ranker) -> Self {
        Self { text, ranker, namers: HashMap::default() }
    }

    /// Nothing if the annotated document lacks the words, as it may those of its parse.
    pub fn finding(&mut self, suspicion: &Suspicion) -> Option<Finding> {
        let document = self.text.document();
        let extent = match suspicion.ground {
            Ground::Link { mark, .. } | Ground::SameName { mark, .. } | Ground::Clash { mark, .. } => {
                self.text.mention_of(mark).extent.clone()
            }
            _ => self.text.aligned.to_annotated(&suspicion.extent)?,
        };
        let Explanation { kind, reason, fix } = match suspicion.ground {
            Ground::Link { mark, opinion } => self.link(mark, opinion),
            Ground::SameName { mark, opinion, other } => self.same_name(mark, opinion, other),
            Ground::Clash { mark, opinion, other } => self.clash(mark, opinion, other),
            Ground::Unmarked { usage } => self.unmarked(&extent, &suspicion.extent, usage),
            Ground::Boundary { usual, usage } => self.boundary(usual, usage)?,
        };
        Some(Finding {
            document: document.name.to_string(),
            place: place_of(document, &extent),
            kind,
            doubt: suspicion.doubt.into(),
            mention: self.quote(&extent),
            reason,
            suggestion: fix,
        })
    }

    fn link(&mut self, mark: MarkId, opinion: Opinion) -> Explanation {
        let kind = if opinion.given.is_some() { FindingKind::DoubtfulLink } else { FindingKind::MissingLink };
        let mut reason = match opinion.given {
            Some(given) => format!("It is linked to {}", self.describe(given, mark)),
            None => "It is linked to nothing".into(),
        };
        let verdict = if opinion.prefers_rival() { "points rather" } else { "also points" };
        reason += &match opinion.rival {
            Some(rival) => format!(". The rest of the annotation {verdict} to {}.", self.describe(rival, mark)),
            None => format!(". The rest of the annotation {verdict} to an entity of its own."),
        };
        Explanation { kind, reason, fix: self.relink(mark, opinion.rival) }
    }

    /// An entity's name, and the plainest things that speak for or against it: how near it is, and what it is called.
    fn describe(&mut self, entity: EntityId, mark: MarkId) -> String {
        let marks = &self.text.marks;
        let cues = marks.cues(mark);
        let name = self.name(entity, Some(mark));
        let nearest = marks.cues(marks.nearest(entity, cues.extent()).expect("an answer has other mentions")).span();
        let place = match nearest.distance(cues.span()) {
            _ if nearest.overlap(cues.span()) > 0 => "which it overlaps".into(),
            0 => "mentioned right beside it".into(),
            distance => format!("mentioned {} away", counted(distance as usize, "word")),
        };

        let is_marked_in = marks.entity(mark) == entity;
        let size = marks.of_entity(entity).len() - usize::from(is_marked_in);
        let words = self.words_of(mark);
        match marks.count_with_form(entity, cues.form) - u32::from(is_marked_in) {
            _ if name == words => format!("another {name} ({place})"),
            0 if size < 3 => format!("{name} ({place})"),
            0 => format!("{name} ({place}; never called {words} elsewhere)"),
            count => format!("{name} ({place}; called {words} {})", elsewhere(count)),
        }
    }

    fn relink(&mut self, mark: MarkId, answer: Answer) -> Fix {
        let Some(entity) = answer else {
            return Fix { action: Action::Detach, description: "Give it an entity of its own.".into(), target: None };
        };
        let description = format!("Link it to {}.", self.name(entity, Some(mark)));
        Fix { action: Action::Move, description, target: self.nearest(entity, self.text.marks.cues(mark).extent()) }
    }

    fn same_name(&mut self, mark: MarkId, opinion: Opinion, other: MarkId) -> Explanation {
        let marks = &self.text.marks;
        let entity = marks.entity(other);
        let count = marks.count_with_form(entity, marks.cues(mark).form);
        let mut reason = format!("{} is in another entity {}.", self.words_of(mark), elsewhere(count));
        reason += &match opinion.given {
            Some(given) => format!(" Here it is linked to {}.", self.name(given, Some(mark))),
            None => " Here it is linked to nothing.".into(),
        };

        // If the name is all that its entity is called by, the pronouns belong with it.
        let names_its_entity = opinion.given.is_some_and(|given| {
            let namer = marks.cues(self.namer(given, Some(mark)));
            namer.look != Look::Name || namer.form == marks.cues(mark).form
        });
        let (action, description) = if names_its_entity {
            (Action::Merge, "Merge the two entities.")
        } else {
            (Action::Move, "Link it to that entity.")
        };
        let target = Some(self.quote(&self.text.mention_of(other).extent));
        Explanation {
            kind: FindingKind::SameName,
            reason,
            fix: Fix { action, description: description.into(), target },
        }
    }

    fn clash(&mut self, mark: MarkId, opinion: Opinion, other: MarkId) -> Explanation {
        let marks = &self.text.marks;
        let entity = marks.entity(mark);
        let reason = format!(
            "It is linked to {}, which is called {} {}. That does not go with {}.",
            self.name(entity, Some(mark)),
            self.words_of(other),
            elsewhere(marks.count_with_form(entity, marks.cues(other).form)),
            self.words_of(mark),
        );
        Explanation { kind: FindingKind::ClashingPronouns, reason, fix: self.relink(mark, opinion.rival) }
    }

    fn unmarked(&mut self, extent: &Extent, parsed: &Extent, usage: Usage) -> Explanation {
        let words = quoted(&self.quote(extent).text);
        let others = match usage.as_here {
            1 => String::new(),
            count => format!(", nor in {}", counted(count as usize - 1, "other place")),
        };
        let reason = format!("{words} is marked {}, but not here{others}.", elsewhere(usage.otherwise));

        let ballot = self.text.ballot_of_new(&self.text.read_new(extent, parsed.clone()));
        let answer = ballot.answers()[likeliest_first(&self.ranker.probabilities(&ballot))[0]];
        let fix = match answer {
            Some(entity) => Fix {
                action: Action::Mark,
                description: format!("Mark it, and link it to {}.", self.name(entity, None)),
                target: self.nearest(entity, parsed),
            },
            None => Fix { action: Action::Mark, description: "Mark it.".into(), target: None },
        };
        Explanation { kind: FindingKind::Unmarked, reason, fix }
    }

    fn boundary(&self, usual: Span, usage: Usage) -> Option<Explanation> {
        let target = self.quote(&self.text.aligned.to_annotated(&usual.into())?);
        let words = quoted(&target.text);
        let as_here = match usage.as_here {
            1 => "only here".into(),
            count => format!("in {}", counted(count as usize, "place")),
        };
        let reason =
            format!("The same words are marked as {words} {}, and like this {as_here}.", elsewhere(usage.otherwise));
        let fix = Fix { action: Action::Resize, description: format!("Mark {words} instead."), target: Some(target) };
        Some(Explanation { kind: FindingKind::Boundary, reason, fix })
    }

    /// `extent` is in the nodes of the annotated document.
    fn quote(&self, extent: &Extent) -> Quote {
        let side = &self.text.aligned.side;
        side.quote(&side.shared_extent(extent))
    }

    /// The mention of `entity` that is nearest to some nodes of the parsed text.
    fn nearest(&self, entity: EntityId, parsed: &Extent) -> Option<Quote> {
        let mark = self.text.marks.nearest(entity, parsed)?;
        Some(self.quote(&self.text.mention_of(mark).extent))
    }

    fn words_of(&self, mark: MarkId) -> String {
        quoted(&self.text.document().text().quote_briefly(&self.text.mention_of(mark).extent))
    }

    fn name(&mut self, entity: EntityId, apart_from: Option<MarkId>) -> String {
        let namer = self.namer(entity, apart_from);
        self.words_of(namer)
    }

    /// The entity's most telling mention, and of equals the first. It must have one apart from `apart_from`.
    fn namer(&mut self, entity: EntityId, apart_from: Option<MarkId>) -> MarkId {
        let marks = &self.text.marks;
        let namers = self.namers.entry(entity).or_insert_with(|| {
            let mut ranked: Vec<MarkId> = marks.of_entity(entity).collect();
            ranked.sort_by_key(|&mark| vagueness(marks.cues(mark).look));
            ranked.truncate(2);
            ranked
        });
        *namers.iter().find(|&&mark| Some(mark) != apart_from).expect("the entity has another mention")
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

fn vagueness(look: Look) -> u8 {
    match look {
        Look::Name => 0,
        Look::CapitalisedPhrase | Look::Phrase | Look::Number => 1,
        Look::Word => 2,
        Look::Short => 3,
        Look::Zero => 4,
    }
}

fn quoted(words: &str) -> String {
    match words.char_indices().nth(NAME_LENGTH) {
        Some((cut, _)) => format!("“{}…”", words[..cut].trim_end()),
        None => format!("“{words}”"),
    }
}

fn elsewhere(count: u32) -> String {
    match count {
        1 => "once elsewhere".into(),
        2 => "twice elsewhere".into(),
        _ => format!("{} times elsewhere", grouped(count as usize)),
    }
}
