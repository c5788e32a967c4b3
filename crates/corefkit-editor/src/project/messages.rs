//! What the page and the server say to each other, as JSON. A test writes the same types in TypeScript, for the
//! modules in `web/editor`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::saving::OutputStatus;
use super::source::DocumentKey;
use crate::adjudication::messages::{
    AnnotationView, GroupRow, GroupView, Inquiry, ItemRow, ItemView, ItemsUpdate, Preview, Ruling,
};
use crate::annotation::{Attribute, EntityKey, Mention, MentionKey};
use crate::assistant::{Finding, Stop};
use crate::edit::Command;
use crate::prose::Passage;
use crate::storage::Bookmark;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Call {
    pub document: DocumentKey,
    /// Of the document as the page has it. A change is refused unless that is the latest.
    pub revision: u64,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Request {
    Project,
    Document,
    Edit {
        command: Command,
        /// Asks for the next stop after this passage too, so that the page can show both at once.
        go_on_from: Option<Passage>,
    },
    Undo,
    Redo,
    Finish {
        is_finished: bool,
    },
    Suggestions {
        passage: Passage,
    },
    /// The next thing to decide after a passage, or from the start. If that `is_skipped`, it is not proposed again.
    Next {
        after: Option<Passage>,
        is_skipped: bool,
    },
    Previous {
        before: Passage,
    },
    Review,
    Bookmark {
        bookmark: Bookmark,
    },
    /// Copies an output that another program has changed, and then writes it again.
    SetOutputAside,
    /// This and the next are for adjudicating.
    Inquire {
        inquiry: Inquiry,
    },
    Rule {
        ruling: Ruling,
    },
    /// Only what every reply says.
    Status,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Reply {
    /// Of the document, after the request.
    pub revision: u64,
    pub output: OutputStatus,
    pub answer: Answer,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Answer {
    Project(ProjectView),
    Document(DocumentView),
    Update(Update),
    /// The likeliest first. None stands for a new entity.
    Suggestions {
        entities: Vec<Option<EntityKey>>,
    },
    Stop {
        stop: Option<Stop>,
    },
    Findings {
        findings: Vec<Finding>,
    },
    Items {
        rows: Vec<ItemRow>,
    },
    Item(Box<ItemView>),
    Preview(Preview),
    Groups {
        groups: Vec<GroupRow>,
    },
    Group(GroupView),
    Annotations {
        annotations: Vec<AnnotationView>,
    },
    Done,
    Refusal {
        reason: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct ProjectView {
    pub documents: Vec<Summary>,
    /// The one that was open last.
    pub current: DocumentKey,
    pub has_suggestions: bool,
    /// Those whose work is adjudicated. There are none for one input.
    pub annotators: Vec<String>,
    /// The values that the guidelines list for some attributes.
    pub attributes: BTreeMap<String, Vec<String>>,
    /// What was doubtful at the start.
    pub warnings: Vec<String>,
}

/// How far a document is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Summary {
    pub name: String,
    pub status: Status,
    pub words: u32,
    pub mentions: usize,
    pub entities: usize,
    /// The mentions that wait for an entity.
    pub open: usize,
    /// Those that wait for new words.
    pub lost: usize,
    /// The items of adjudication that wait for a decision.
    pub open_items: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Status {
    New,
    Begun,
    Finished,
}

/// A whole document. It is sent once, and from then on only [`Update`]s.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct DocumentView {
    /// With a line for each paragraph.
    pub text: String,
    /// Where words end although no space follows.
    pub word_breaks: Vec<u32>,
    /// It makes the document out of nothing.
    pub contents: Update,
    /// The descriptions of the steps that can be undone, and of those that can be redone. The last is the next.
    pub done: Vec<String>,
    pub undone: Vec<String>,
    pub bookmark: Bookmark,
}

/// The mentions and entities that a change touched, as they are now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Update {
    pub mentions: Vec<MentionUpdate>,
    pub entities: Vec<EntityUpdate>,
    pub summary: Summary,
    /// Of a new step.
    pub description: Option<String>,
    /// If an edit asked for it, and there is one.
    pub stop: Option<Stop>,
    /// In adjudicating.
    pub items: Option<ItemsUpdate>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct MentionUpdate {
    pub key: MentionKey,
    /// None if it is removed.
    pub mention: Option<Mention>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct EntityUpdate {
    pub key: EntityKey,
    /// None if it is removed.
    pub entity: Option<EntityView>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct EntityView {
    pub name: String,
    /// Whether a person gave the name.
    pub is_named: bool,
    pub attributes: Vec<Attribute>,
    pub members: Vec<EntityKey>,
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::{Call, Reply};

    #[test]
    fn write_typescript() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/generated");
        let config = Config::new().with_out_dir(folder).with_large_int("number");
        Call::export_all(&config).unwrap();
        Reply::export_all(&config).unwrap();
    }
}
