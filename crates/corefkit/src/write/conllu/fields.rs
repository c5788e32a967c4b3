//! The fields of an opening bracket. Readers take one declaration for the whole file.

use crate::Format;
use crate::model::{Corpus, Document};
use crate::write::original;

/// The fields that the validator wants first, in this order. The last may be left out.
const STANDARD: [&str; 4] = ["eid", "etype", "head", "other"];

/// Each bracket may need a hyphen for every field, so attributes past this many go to `other`.
const MOST_FIELDS: usize = 32;

pub(super) struct Fields {
    /// The first is the entity's id.
    names: Vec<String>,
}

impl Fields {
    /// The declaration of the sources, if they agree on one that may be kept.
    pub fn declared(corpus: &Corpus) -> Option<Self> {
        let mut declarations = corpus.documents.iter().filter_map(declaration);
        let names = declarations.next()?;
        let may_be_kept = declarations.all(|other| other == names)
            && names.len() <= MOST_FIELDS
            && are_distinct_words(&names[1..])
            && match names[0].as_str() {
                "eid" => begin_as_standard(names),
                "GRP" => is_all_in_local_ids(corpus) && (begin_as_standard(names) || !has_other(names)),
                _ => false,
            };
        may_be_kept.then(|| Self { names: names.to_vec() })
    }

    /// CorefUD's fields, followed by the others that the sources declare.
    pub fn standard(corpus: &Corpus) -> Self {
        let mut fields = Self { names: STANDARD.map(String::from).into() };
        for name in corpus.documents.iter().filter_map(declaration).flatten() {
            // udapi would take `entity` for the type.
            if is_word(name) && name != "entity" && !fields.has(name) && fields.names.len() < MOST_FIELDS {
                fields.names.push(name.clone());
            }
        }
        let mut mentions = corpus.documents.iter().flat_map(Document::mentions);
        if !fields.has("minspan") && mentions.any(|mention| mention.detail().minimal.is_some()) {
            fields.names.push("minspan".into());
        }
        fields
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|other| other == name)
    }

    /// Whether this is GUM's notation, in which an id holds within its document and CorefUD's rules do not apply.
    pub fn has_local_ids(&self) -> bool {
        self.names[0] == "GRP"
    }

    pub fn after_id(&self) -> &[String] {
        &self.names[1..]
    }

    pub fn declaration(&self) -> String {
        self.names.join("-")
    }
}

fn declaration(document: &Document) -> Option<&[String]> {
    original(document, Format::Conllu).map(|original| &original.fields[..]).filter(|names| !names.is_empty())
}

fn is_word(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether the names that follow the id are valid.
fn are_distinct_words(names: &[String]) -> bool {
    names.iter().enumerate().all(|(index, name)| is_word(name) && name != "eid" && !names[..index].contains(name))
}

fn has_other(names: &[String]) -> bool {
    names.iter().any(|name| name == "other")
}

fn begin_as_standard(names: &[String]) -> bool {
    let count = if has_other(names) { STANDARD.len() } else { STANDARD.len() - 1 };
    names.get(1..count).is_some_and(|start| start == &STANDARD[1..count])
}

/// Whether all documents are in GUM's notation, and their entities are not all new.
fn is_all_in_local_ids(corpus: &Corpus) -> bool {
    let mut entities = corpus.documents.iter().flat_map(Document::entities);
    corpus.documents.iter().all(|document| declaration(document).is_some())
        && entities.any(|entity| entity.label.is_some())
}
