//! A question that adjudication puts to a person.

use serde::Serialize;

use super::decisions::{Cause, DecidedLink, Remarks};
use super::item_id::ItemId;
use super::ledger::{Entry, Topic};
use crate::choice::choice;
use crate::diagnostic::counted;
use crate::disputes::{Consequence, DisputeKind, Precedent, QuotedDispute, Test, TestAnswer, TestResult};
use crate::grammar::Profile;
use crate::model::Extent;

choice! {
    /// How an item stands.
    pub enum Status {
        /// A person should look at it. Its reading in the gold is provisional.
        Open = "open",
        /// Of four or more annotators, no other reading has enough votes.
        Voted = "voted",
        /// A rule of the guidelines settled it.
        Ruled = "ruled",
        /// A person settled it.
        Decided = "decided",
        /// It is about a mention or a word that the gold does not have.
        Moot = "moot",
        /// No disagreement, but a person's own change to the gold.
        Edited = "edited",
    }
}

/// A dispute as it stands in the gold, or a decision that belongs to no dispute. All extents are in the gold's nodes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub id: ItemId,
    /// What it is about, in the gold's words. If no annotator has the gold's reading, that comes last.
    #[serde(flatten)]
    pub dispute: QuotedDispute,
    /// The name of the attribute, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribute: Option<String>,
    /// How it stands.
    pub status: Status,
    /// The place among its readings of the one that the gold has. Only a decision without a dispute has none.
    pub reading: Option<usize>,
    /// Why it is open although a person had decided it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reopened: Option<String>,
    /// What each reading would do.
    #[serde(skip)]
    pub answers: Vec<Answer>,
    /// The places of all that are true of the gold: several, if it has joined rival antecedents.
    #[serde(skip)]
    pub true_answers: Vec<usize>,
    /// The mentions that it is about, and first the one that is quoted. There are none if their words are gone.
    #[serde(skip)]
    pub mentions: Vec<Extent>,
    /// What the adjudicating person noted.
    #[serde(skip)]
    pub remarks: Remarks,
    /// What the annotators noted on its mentions.
    #[serde(skip)]
    pub notes: Vec<AnnotatorNote>,
    /// Those of Versley's tests that fit, the best first.
    #[serde(skip)]
    pub tests: Vec<Test>,
    /// What is known of its mention.
    #[serde(skip)]
    pub profile: Profile,
    /// If it is a decision without a dispute, what that does.
    #[serde(skip)]
    pub edit: Option<String>,
    #[serde(skip)]
    pub(super) record: Record,
}

/// What it takes to make a decision on an item, or to withdraw one.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The mentions that an answer names, those that the gold lacks included.
    pub names: Vec<Extent>,
    /// Where the decisions so far name them, in order.
    pub entries: Vec<Entry>,
    pub conflict: Option<String>,
    pub ended_conflicts: u32,
    /// The words that tell best what they refer to.
    pub telling: Option<TellingWords>,
    /// If it is a dispute over coreference: its place among those, and the former place of each reading.
    pub dispute: Option<usize>,
    pub reading_places: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct TellingWords {
    pub words: String,
    pub is_pronoun: bool,
}

/// What one annotator noted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnnotatorNote {
    /// Their name.
    pub annotator: String,
    /// Their words.
    pub note: String,
}

/// What choosing a reading does to the mentions of an item.
#[derive(Clone, Debug)]
pub enum Answer {
    /// It is a mention.
    Mention,
    /// It is none.
    NoMention,
    /// It has these words.
    Span(Extent),
    /// They are in the entity of this mention.
    With(Antecedent),
    /// They are with none of the antecedents.
    Apart,
    /// The item's attribute has this value.
    Value(String),
    /// It has just these links.
    Links(Vec<DecidedLink<Extent>>),
    /// Its entity is made of the entities of these mentions.
    Members(Vec<Extent>),
    /// The decision is withdrawn.
    Withdraw,
    /// The decision is made again, as a free edit.
    Insist,
}

/// The mention to which a reading links.
#[derive(Clone, Debug)]
pub struct Antecedent {
    /// Its words.
    pub extent: Extent,
    /// If it is not, choosing it makes it a mention.
    pub is_in_gold: bool,
    /// Whether that is because a person has said so.
    pub is_removed: bool,
    /// What the reading calls its entity.
    pub title: String,
    /// The words by which a decision names it.
    pub(super) name: Extent,
    /// Those of the mention that has the title, if that is another one.
    pub(super) title_name: Option<Extent>,
    /// It is the same for antecedents that the gold has in one entity.
    pub(super) entity: u32,
    pub(super) telling: TellingWords,
}

impl Item {
    /// What the person is asked, in plain words.
    pub fn question(&self) -> String {
        self.question_about(&self.dispute.mention.text)
    }

    /// The same, with its mention spelled so.
    pub fn question_about(&self, mention: &str) -> String {
        if let Some(edit) = &self.edit {
            return if self.status == Status::Open {
                format!("What is to become of this decision? {edit}")
            } else {
                edit.clone()
            };
        }
        let words = format!("“{mention}”");
        match self.dispute.kind {
            DisputeKind::MarkedOrNot => format!("Is {words} a mention?"),
            DisputeKind::Boundary => format!("Where does the mention {words} begin and end?"),
            DisputeKind::Bridging => format!("What is {words} linked to, other than by identity?"),
            DisputeKind::SplitAntecedent => format!("Which entities make up {words}?"),
            DisputeKind::Attribute => {
                format!("Which {} does {words} have?", self.attribute.as_deref().unwrap_or("value"))
            }
            _ if self.mentions.len() > 1 => {
                let others = counted(self.mentions.len() - 1, "other mention");
                format!("Which entity do {words} and {others} belong to?")
            }
            _ if self.antecedents().count() > 1 => format!("What does {words} refer to?"),
            _ => format!("Is {words} the same as another mention, or new?"),
        }
    }

    /// The mentions to which its readings link, each with the place of its reading.
    pub fn antecedents(&self) -> impl Iterator<Item = (usize, &Antecedent)> {
        self.answers.iter().enumerate().filter_map(|(place, answer)| match answer {
            Answer::With(antecedent) => Some((place, antecedent)),
            _ => None,
        })
    }

    /// Whether there is a decision or a remark to withdraw.
    pub fn has_decisions(&self) -> bool {
        !self.record.entries.is_empty()
    }

    /// The key by which [`most_urgent_first`] sorts.
    pub fn urgency(&self) -> impl Ord + use<> {
        (self.reopened.is_none(), self.dispute.rank())
    }

    /// Whether it is open because a sheet chose against its decision.
    pub fn has_conflict(&self) -> bool {
        self.record.conflict.is_some()
    }

    /// The reading that the sheet chose, in the words that it had then.
    pub fn conflict(&self) -> Option<&str> {
        self.record.conflict.as_deref()
    }

    /// What it asks about its mentions.
    pub fn topic(&self) -> Topic {
        Topic::new(self.dispute.kind, self.attribute.as_deref().unwrap_or(""))
    }

    /// How often a person has ended such a conflict by choosing again.
    pub fn ended_conflicts(&self) -> u32 {
        self.record.ended_conflicts
    }

    /// The readings that agree with how a test came out, and first the one that it settles on. None if it settles nothing.
    pub fn readings_after(&self, result: TestResult) -> Option<Vec<usize>> {
        let mut places: Vec<usize> = match result.consequence()? {
            Consequence::Apart => {
                self.answers.iter().position(|answer| matches!(answer, Answer::Apart)).into_iter().collect()
            }
            // The test was about what the annotators link it to, and not about a reading that only the gold has.
            Consequence::OneEntity | Consequence::AllReadings => {
                let places = self.antecedents().map(|(place, _)| place);
                places.filter(|&place| !self.dispute.readings[place].annotators.is_empty()).collect()
            }
        };
        places.sort_by_key(|&place| Some(place) != self.reading);
        (!places.is_empty()).then_some(places)
    }

    /// Its remarks once a test has come out so. Each test asks for a referential ambiguity, which a yes thus finds.
    pub fn remarks_after(&self, result: TestResult) -> Remarks {
        let was_from_test = self.remarks.test.is_some_and(|earlier| earlier.answer == TestAnswer::Yes);
        let cause = match result.answer {
            TestAnswer::Yes => Some(Cause::Referential),
            TestAnswer::No if was_from_test => None,
            TestAnswer::No => self.remarks.cause,
        };
        Remarks { cause, test: Some(result), note: self.remarks.note.clone() }
    }

    /// The rule that says of the same words what the test has said of this item.
    ///
    /// There is none unless a test settled it. Nor is there if it would rest on a pronoun, which can mean anything. Only
    /// between rival antecedents is that no matter, since those say what the case is.
    pub fn precedent(&self) -> Option<Precedent> {
        let result = self.remarks.test.filter(|result| result.consequence().is_some())?;
        let subject = self.record.telling.as_ref()?;
        let mut antecedents = Vec::new();
        for (place, antecedent) in self.antecedents() {
            if antecedent.telling.is_pronoun {
                return None;
            }
            if !self.dispute.readings[place].annotators.is_empty() {
                antecedents.push(antecedent.telling.words.clone());
            }
        }
        if subject.is_pronoun && antecedents.len() < 2 {
            return None;
        }
        Some(Precedent { test: result.name, answer: result.answer, words: subject.words.clone(), antecedents })
    }
}

/// Puts those that were reopened first, and then the costliest. Those that cost the same keep their order.
pub fn most_urgent_first(items: &mut [Item]) {
    items.sort_by_cached_key(Item::urgency);
}
