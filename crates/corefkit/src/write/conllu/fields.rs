//! The fields of an opening bracket. Readers take one declaration for the whole file.
//!
//! After `# global.Entity = eid-etype-head`, the bracket `(e7-person-2` opens a mention of the person `e7` whose head
//! is its second word.

use super::declarations::is_all_as_read;
use crate::Format;
use crate::model::{Corpus, Document};
use crate::write::layout::original;

/// The field with an id that holds in the whole file, as in CorefUD.
const FILE_ID: &str = "eid";

/// The field with an id that holds in its document, as in GUM.
const LOCAL_ID: &str = "GRP";

/// The fields that the validator wants after the id, in this order. The last may be left out.
const STANDARD: [&str; 3] = ["etype", "head", "other"];

/// The names that no field for an attribute may have. udapi would take `entity` for the type.
const RESERVED: [&str; 3] = ["other", "minspan", "entity"];

/// Each bracket may need a hyphen for every field, so attributes past this many go to `other`.
const MOST_FIELDS: usize = 32;

/// What a mention needs and the fields lack.
#[derive(Debug)]
pub(super) enum MissingField {
    Head,
    MinimalSpan,
    /// A place for the attribute of this name.
    Attribute(String),
}

#[derive(Clone)]
pub(super) struct Fields {
    /// The name of the first field, which has the entity's id.
    id: &'static str,
    after_id: Vec<String>,
}

impl Fields {
    /// The declaration of the sources, if they agree on one that may be kept.
    pub fn declared(corpus: &Corpus) -> Option<Self> {
        let mut declarations = corpus.documents.iter().filter_map(declaration);
        let names = declarations.next()?;
        if declarations.any(|other| other != names) || names.len() > MOST_FIELDS {
            return None;
        }
        let (id, after_id) = names.split_first().expect("a declaration is not empty");
        let id = [FILE_ID, LOCAL_ID].into_iter().find(|known| known == id)?;
        let fields = Self { id, after_id: after_id.to_vec() };
        fields.may_be_kept(corpus).then_some(fields)
    }

    fn may_be_kept(&self, corpus: &Corpus) -> bool {
        if !self.has_valid_names() {
            return false;
        }
        if self.has_local_ids() {
            is_all_in_local_ids(corpus) && (self.begin_as_standard() || !self.has("other") || is_all_as_read(corpus))
        } else {
            self.begin_as_standard()
        }
    }

    /// With one more field at the end, if a valid declaration can have the `missing` one there.
    pub fn extended(mut self, missing: MissingField) -> Option<Self> {
        // The validator wants `other` right after the head, and udapi fails if it follows a field for an attribute.
        let may_end_in_other = self.after_id.iter().all(|name| STANDARD.contains(&name.as_str()));
        let name = match missing {
            MissingField::Head => "head".into(),
            MissingField::MinimalSpan => "minspan".into(),
            MissingField::Attribute(_) if may_end_in_other => "other".into(),
            MissingField::Attribute(name) if RESERVED.contains(&name.as_str()) => return None,
            MissingField::Attribute(name) => name,
        };
        self.after_id.push(name);
        (self.after_id.len() < MOST_FIELDS && self.has_valid_names()).then_some(self)
    }

    /// Whether the names after the id all differ, and are words. GUM's notation may also have ones like `np_form`.
    fn has_valid_names(&self) -> bool {
        self.after_id.iter().enumerate().all(|(index, name)| {
            let is_allowed = if self.has_local_ids() { is_identifier(name) } else { is_word(name) };
            is_allowed && name != FILE_ID && name != LOCAL_ID && !self.after_id[..index].contains(name)
        })
    }

    fn begin_as_standard(&self) -> bool {
        let count = if self.has("other") { STANDARD.len() } else { STANDARD.len() - 1 };
        self.after_id.get(..count).is_some_and(|start| start == &STANDARD[..count])
    }

    /// CorefUD's fields, followed by the others that the sources declare.
    pub fn standard(corpus: &Corpus) -> Self {
        let mut fields = Self { id: FILE_ID, after_id: STANDARD.map(String::from).into() };
        for name in corpus.documents.iter().filter_map(declaration).flatten() {
            let has_room = 1 + fields.after_id.len() < MOST_FIELDS;
            // udapi would take `entity` for the type.
            if is_word(name) && name != "entity" && !fields.has(name) && has_room {
                fields.after_id.push(name.clone());
            }
        }
        let mut mentions = corpus.documents.iter().flat_map(Document::mentions);
        if !fields.has("minspan") && mentions.any(|mention| mention.detail().minimal.is_some()) {
            fields.after_id.push("minspan".into());
        }
        fields
    }

    pub fn has(&self, name: &str) -> bool {
        self.id == name || self.after_id.iter().any(|other| other == name)
    }

    /// Whether this is GUM's notation, in which an id holds within its document and CorefUD's rules do not apply.
    pub fn has_local_ids(&self) -> bool {
        self.id == LOCAL_ID
    }

    pub fn after_id(&self) -> &[String] {
        &self.after_id
    }

    pub fn declaration(&self) -> String {
        let mut declaration = String::from(self.id);
        for name in &self.after_id {
            declaration.push('-');
            declaration.push_str(name);
        }
        declaration
    }
}

fn declaration(document: &Document) -> Option<&[String]> {
    original(document, Format::Conllu).map(|original| &original.fields[..]).filter(|names| !names.is_empty())
}

fn is_word(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether all documents are in GUM's notation, and are not a new annotation of their texts.
fn is_all_in_local_ids(corpus: &Corpus) -> bool {
    let mut entities = corpus.documents.iter().flat_map(Document::entities);
    corpus.documents.iter().all(|document| declaration(document).is_some())
        && (is_all_as_read(corpus) || entities.any(|entity| entity.label.is_some()))
}
