//! Goes through the documents of a corpus.

use super::losses::Losses;
use crate::id::id_type;
use crate::model::{Corpus, Document};
use crate::{Id, IdVec, Monitor, Result};

id_type! {
    /// The place of a document in the corpus that is written.
    pub(super) struct DocumentId;
}

impl DocumentId {
    /// Its place from 1, as in the `d2` of made-up ids.
    pub fn ordinal(self) -> usize {
        self.index() + 1
    }
}

pub(super) fn with_ids(corpus: &Corpus) -> impl Iterator<Item = (DocumentId, &Document)> {
    DocumentId::all(corpus.documents.len()).zip(&corpus.documents)
}

/// Does `work` on each document, in parallel, and adds up what is lost.
pub(super) fn each_document<'a, T: Send>(
    corpus: &'a Corpus,
    monitor: &dyn Monitor,
    losses: &mut Losses,
    work: impl Fn(DocumentId, &'a Document, &mut Losses) -> T + Sync,
) -> Result<IdVec<DocumentId, T>> {
    let results = monitor.map("writing", with_ids(corpus).collect(), |(id, document)| {
        let mut lost = Losses::default();
        let value = work(id, document, &mut lost);
        Ok((value, lost))
    })?;
    let mut values = IdVec::with_capacity(results.len());
    for (value, lost) in results {
        values.push(value);
        losses.join(lost);
    }
    Ok(values)
}
