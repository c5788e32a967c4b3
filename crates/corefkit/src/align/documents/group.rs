//! The annotations of one document.

use crate::id::id_type;
use crate::model::Document;

/// One document, as each input has it or lacks it. At least one input has it.
pub(super) type DocumentGroup<'a> = Vec<Option<&'a Document>>;

id_type! {
    /// The place of a [`DocumentGroup`] in order of first appearance.
    pub(super) struct GroupId;
}

/// The document that began the group, and that stands for it.
pub(super) fn first_document<'a>(group: &DocumentGroup<'a>) -> &'a Document {
    group.iter().flatten().next().expect("a group has a document")
}

/// Whether every input has the document.
pub(super) fn is_complete(group: &DocumentGroup) -> bool {
    group.iter().all(Option::is_some)
}
