//! What the page and the server say to each other, as JSON. A test writes the same types in TypeScript, for the
//! modules in `web/adjudication`. A type from another crate is named there by the file that has it.

use corefkit::Document;
use corefkit::adjudicate::{Action, AdjudicatedDispute, Cause};
use corefkit::align::Quote;
use corefkit::disputes::{DisputeKind, Rule};
use corefkit::internal::words;
use corefkit_report::view::{DocumentView, WordSpan};
use serde::{Deserialize, Serialize};

/// The page asks for a document, perhaps after a change to it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Call {
    pub document: usize,
    /// The number of changes that the page has seen.
    pub revision: u64,
    pub change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub enum Change {
    /// Takes one reading of an open item.
    Answer {
        /// Its place among the document's open items.
        item: usize,
        /// The reading's place in the item.
        reading: usize,
        /// Why the annotators differed.
        #[cfg_attr(test, ts(type = "import('./choices.ts').Cause | null"))]
        cause: Option<Cause>,
    },
    Edit(Edit),
    /// Takes back the document's last decision.
    Undo,
}

/// A change that answers no item.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Edit {
    /// What it does.
    #[cfg_attr(test, ts(type = "import('./choices.ts').Action"))]
    pub action: Action,
    /// What it does that to.
    #[cfg_attr(test, ts(type = "import('./view.ts').WordSpan[]"))]
    pub spans: Vec<WordSpan>,
    /// A mention of the other entity.
    #[cfg_attr(test, ts(type = "import('./view.ts').WordSpan | null"))]
    pub target: Option<WordSpan>,
    pub attribute: Option<Attribute>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Attribute {
    pub name: String,
    pub value: String,
}

/// The server's answer to a call.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Reply {
    /// The number of changes so far.
    pub revision: u64,
    /// Why the change was not made.
    pub refusal: Option<String>,
    pub screen: Screen,
}

/// One document as the editor shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Screen {
    /// All that can be opened.
    pub documents: Vec<DocumentEntry>,
    #[cfg_attr(test, ts(type = "import('./view.ts').DocumentView"))]
    pub text: DocumentView,
    /// The costliest first.
    pub items: Vec<OpenItem>,
    pub details: Vec<Details>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct DocumentEntry {
    pub name: String,
    pub open_items: usize,
}

/// A dispute that a person has yet to decide.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct OpenItem {
    /// In words.
    kind: String,
    #[cfg_attr(test, ts(type = "import('./view.ts').WordSpan"))]
    span: WordSpan,
    context: Context,
    readings: Vec<Reading>,
    /// The place of the reading that the gold has for now.
    provisional: Option<usize>,
    /// None if only the preferences apply.
    rule: Option<AppliedRule>,
}

/// A mention between the words around it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
struct Context {
    before: String,
    text: String,
    after: String,
}

/// What some annotators decided.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
struct Reading {
    annotators: Vec<String>,
    /// In words.
    reading: String,
    /// The nearest mention of the entity that they chose.
    context: Option<Context>,
}

/// A rule of the guidelines that bears on an item.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
struct AppliedRule {
    name: String,
    evidence: String,
}

/// The attributes and other readings of a mention.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "adjudication.ts"))]
pub struct Details {
    #[cfg_attr(test, ts(type = "import('./view.ts').WordSpan"))]
    span: WordSpan,
    attributes: Vec<Attribute>,
    /// The first mention of each other entity that it may refer to.
    alternatives: Vec<String>,
}

impl OpenItem {
    pub fn new(adjudicated: &AdjudicatedDispute) -> Self {
        let quoted = &adjudicated.dispute;
        let mut readings = Vec::new();
        for reading in &quoted.readings {
            // The reading of a boundary quotes its words already.
            let context = if quoted.kind == DisputeKind::Boundary { None } else { reading.context.as_ref() };
            readings.push(Reading {
                annotators: reading.annotators.clone(),
                reading: reading.reading.clone(),
                context: context.map(Context::new),
            });
        }
        let rule = match quoted.verdict.rule {
            Rule::Preference => None,
            rule => Some(AppliedRule { name: words(rule), evidence: quoted.verdict.evidence.clone() }),
        };
        Self {
            kind: words(quoted.kind),
            span: quoted.mention.span().into(),
            context: Context::new(&quoted.mention),
            readings,
            provisional: adjudicated.reading,
            rule,
        }
    }
}

impl Context {
    fn new(quote: &Quote) -> Self {
        Self { before: quote.before.clone(), text: quote.text.clone(), after: quote.after.clone() }
    }
}

impl Details {
    /// Of each mention that has any.
    pub fn all(document: &Document) -> Vec<Self> {
        let chains = document.chains();
        let mut all = Vec::new();
        for mention in document.mentions() {
            let detail = mention.detail();
            if detail.attributes.is_empty() && detail.alternatives.is_empty() {
                continue;
            }
            let mut alternatives = Vec::new();
            for &entity in &detail.alternatives {
                alternatives.push(match chains[entity].first() {
                    Some(&first) => document.text().quote(&document.mention(first).extent),
                    None => "an entity of its own".into(),
                });
            }
            let attributes = detail.attributes.iter().cloned().map(|(name, value)| Attribute { name, value }).collect();
            all.push(Self { span: mention.extent.span().into(), attributes, alternatives });
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use corefkit::Choice;
    use ts_rs::{Config, TS};

    use super::{Action, Call, Cause, Reply};

    fn union<T: Choice>(name: &str) -> String {
        let values: Vec<String> = T::ALL.iter().map(|value| format!("{:?}", value.name())).collect();
        format!("export type {name} = {};\n", values.join(" | "))
    }

    #[test]
    fn write_typescript() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/generated");
        let config = Config::new().with_out_dir(folder).with_large_int("number");
        Call::export_all(&config).unwrap();
        Reply::export_all(&config).unwrap();
        let choices = [union::<Action>("Action"), union::<Cause>("Cause")];
        std::fs::write(format!("{folder}/choices.ts"), choices.concat()).unwrap();
    }
}
