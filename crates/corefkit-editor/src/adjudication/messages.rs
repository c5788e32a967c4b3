//! What the page and the server say to each other only in adjudicating. See `project/messages.rs` for the rest.

use corefkit::adjudicate::{Cause, ItemId, Status};
use corefkit::disputes::{DisputeKind, Test, TestAnswer};
use serde::{Deserialize, Serialize};

use crate::annotation::Mention;
use crate::project::DocumentKey;
use crate::prose::Passage;

/// Names an item among those of all documents.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ItemKey {
    pub document: DocumentKey,
    #[cfg_attr(test, ts(type = "string"))]
    pub id: ItemId,
}

/// A reading of an item, by its place.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Choice {
    pub item: ItemKey,
    pub reading: usize,
}

/// What changes nothing.
#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Inquiry {
    Items,
    Item { item: ItemKey },
    Preview { choice: Choice },
    Groups,
    Group { title: String },
    Annotations,
}

/// What changes the decisions or the guidelines.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Ruling {
    Choose {
        choice: Choice,
    },
    /// One step that settles several items.
    ChooseAll {
        choices: Vec<Choice>,
        #[cfg_attr(test, ts(type = "string | null"))]
        cause: Option<Cause>,
    },
    Test {
        item: ItemKey,
        #[cfg_attr(test, ts(type = "string"))]
        test: Test,
        #[cfg_attr(test, ts(type = "'yes' | 'no'"))]
        answer: TestAnswer,
    },
    Remark {
        item: ItemKey,
        #[cfg_attr(test, ts(type = "string | null"))]
        cause: Option<Cause>,
        note: String,
    },
    Withdraw {
        item: ItemKey,
    },
    MakeRule {
        item: ItemKey,
    },
}

/// An item as the list shows it.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ItemRow {
    pub key: ItemKey,
    #[cfg_attr(test, ts(type = "string"))]
    pub kind: DisputeKind,
    #[cfg_attr(test, ts(type = "'open' | 'voted' | 'ruled' | 'decided' | 'edited'"))]
    pub status: Status,
    pub is_reopened: bool,
    /// None if its words are gone.
    pub passage: Option<Passage>,
    pub excerpt: Excerpt,
    /// The gold's reading, in short.
    pub outcome: String,
    /// The annotators who have another.
    pub dissenters: Vec<String>,
    pub cost: f64,
}

/// Some words in their context.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Excerpt {
    pub before: String,
    pub words: String,
    pub after: String,
}

/// What a change did to the list.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ItemsUpdate {
    pub changed: Vec<ItemRow>,
    pub removed: Vec<ItemKey>,
    /// The item that the change was about.
    pub subject: Option<ItemKey>,
    /// The rule that can now be made of the answer to that, in words.
    pub rule: Option<String>,
}

/// An item as it is put to the person.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ItemView {
    pub row: ItemRow,
    pub question: String,
    /// Why it is open again, or what a rule says of it.
    pub explanation: Option<String>,
    /// The other mentions that go with the one that is asked about.
    pub companions: Vec<Passage>,
    pub readings: Vec<ReadingView>,
    /// The place of the gold's.
    pub in_gold: Option<usize>,
    pub annotator_notes: Vec<NoteView>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub cause: Option<Cause>,
    pub note: String,
    pub tests: Vec<TestView>,
    pub rule: Option<String>,
    pub can_withdraw: bool,
    /// Those that it is in.
    pub groups: Vec<GroupRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ReadingView {
    pub words: String,
    pub annotators: Vec<String>,
    /// Its antecedents, or its span.
    pub passages: Vec<Passage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct NoteView {
    pub annotator: String,
    pub note: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct TestView {
    #[cfg_attr(test, ts(type = "string"))]
    pub test: Test,
    pub question: &'static str,
    pub example: &'static str,
    /// What follows from each answer.
    pub if_yes: &'static str,
    pub if_no: &'static str,
    #[cfg_attr(test, ts(type = "'yes' | 'no' | null"))]
    pub answer: Option<TestAnswer>,
}

/// What a choice would do.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Preview {
    pub sentence: String,
    /// Of the mentions that would change.
    pub passages: Vec<Passage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct GroupRow {
    pub title: String,
    pub count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct GroupView {
    pub title: String,
    /// The answers that all its items can get.
    pub ways: Vec<String>,
    pub members: Vec<MemberView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct MemberView {
    pub item: ItemKey,
    pub excerpt: Excerpt,
    /// One for each way.
    pub readings: Vec<MemberReading>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct MemberReading {
    /// Its place among the item's.
    pub place: usize,
    pub words: String,
    pub annotators: Vec<String>,
    /// The antecedent that it takes, or else one that it rejects.
    pub antecedent: Option<Excerpt>,
    pub rejects_antecedent: bool,
    pub is_in_gold: bool,
}

/// One annotator's work on a document.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct AnnotationView {
    pub annotator: String,
    pub mentions: Vec<Mention>,
}
