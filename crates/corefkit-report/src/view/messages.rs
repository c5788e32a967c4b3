//! What a page is sent, as JSON. A test writes the same types in TypeScript, for the modules in `web`.

use serde::{Deserialize, Serialize, Serializer};

use corefkit::model::{Span, Text};

/// All that the page of a report is sent. The default has no texts and no names, and suits only an audit.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub struct View {
    /// The key and the systems, or the annotators, for the report's title.
    #[serde(skip)]
    pub(crate) names: Vec<String>,
    /// What one case is called.
    pub(super) noun: &'static str,
    /// The title of each of a document's figures.
    pub(super) figures: Vec<String>,
    pub(super) documents: Vec<DocumentView>,
}

/// One text, with its annotations side by side. Every position in it counts its `words`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub struct DocumentView {
    pub(super) name: String,
    /// Each is at most 1, or is undefined.
    pub(super) figures: Vec<Option<f64>>,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub(super) words: Words,
    /// The words that have no space before them.
    pub(super) glued: Vec<u32>,
    /// Where each sentence starts.
    pub(super) sentences: Vec<u32>,
    /// The first is the one that the others are compared with.
    pub(super) sides: Vec<SideView>,
    /// In text order.
    pub(super) cases: Vec<Case>,
}

/// A text that is sent as the list of its words.
pub(super) struct Words {
    pub text: Text,
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = &self.text;
        let words = text.nodes().map(|node| if text.empty_node(node).is_some() { "∅" } else { text.word(node) });
        serializer.collect_seq(words)
    }
}

/// Some words of a [`DocumentView`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub struct WordSpan {
    /// The first, counted from 0.
    pub start: u32,
    /// The one after the last.
    pub end: u32,
}

impl From<Span> for WordSpan {
    fn from(span: Span) -> Self {
        Self { start: span.start, end: span.end }
    }
}

/// One annotation of the text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct SideView {
    pub name: String,
    /// What each entity is called. Mentions and shares refer to an entity by its place here.
    pub entities: Vec<String>,
    pub mentions: MentionColumns,
    /// Empty for the first side.
    pub shares: Vec<Share>,
}

/// The mentions of a side in text order, as a list for each field.
///
/// A book has tens of thousands. With the names of the fields repeated for each, its report would be a quarter larger.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct MentionColumns {
    pub entities: Vec<u32>,
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
    /// Few mentions have any.
    pub gaps: Vec<Gap>,
}

/// Words inside a mention that are no part of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct Gap {
    /// Its place in the columns.
    pub mention: usize,
    pub span: WordSpan,
}

/// The mentions that an entity of the first side and one of another side have in common.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct Share {
    /// The first side's entity.
    pub key: u32,
    /// The other side's.
    pub response: u32,
    /// Their number.
    pub mentions: u32,
    /// The bits that each of them loses.
    pub lost: f32,
    /// The bits that each of them adds.
    pub added: f32,
}

/// A place to look at: an error, a dispute or an ambiguous mention.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct Case {
    /// In words.
    pub kind: String,
    pub span: WordSpan,
    /// In mentions' worth of B³.
    pub cost: f32,
    /// Whether it is an ambiguous mention, which does not count as an error or a disagreement.
    pub ambiguous: bool,
    pub lines: Vec<Line>,
}

/// What someone did in a case.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "view.ts"))]
pub(super) struct Line {
    pub who: String,
    pub what: String,
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    #[test]
    fn write_typescript() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/generated");
        super::View::export_all(&Config::new().with_out_dir(folder)).unwrap();
    }
}
