//! The gold of one document, as the page is shown it.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use corefkit::adjudicate::{AdjudicatedDocument, Item, ItemGroup, ItemId, Status, alike_items};

use super::following::changes_towards;
use super::item_views::row;
use super::messages::{ItemKey, ItemRow, ItemsUpdate};
use crate::annotation::{Annotation, Change, import, tables_of};
use crate::edit::Refusal;
use crate::project::DocumentKey;
use crate::project::messages::{self, Summary};
use crate::prose::{Passage, Prose};
use crate::storage::Bookmark;

pub struct GoldDocument {
    pub key: DocumentKey,
    pub settled: AdjudicatedDocument,
    /// No decision changes the text.
    pub prose: Prose,
    /// The settled document, with keys that last while the editor runs.
    pub annotation: Annotation,
    pub bookmark: Bookmark,
    /// One for each item, as the page has them.
    pub rows: Vec<ItemRow>,
    /// By their titles. They are found when first asked for.
    groups: OnceLock<BTreeMap<String, ItemGroup>>,
}

/// A document's gold under other decisions, which the page does not have yet.
pub struct Resettled {
    pub key: DocumentKey,
    pub settled: AdjudicatedDocument,
    pub changes: Vec<Change>,
    rows: Vec<ItemRow>,
}

impl Resettled {
    pub fn new(document: &GoldDocument, settled: AdjudicatedDocument, staying: &[Passage]) -> Self {
        let key = document.key;
        let (changes, rows) =
            rayon::join(|| document.changes_towards(&settled, staying), || rows_of(key, &settled, &document.prose));
        Self { key, settled, changes, rows }
    }
}

fn rows_of(key: DocumentKey, settled: &AdjudicatedDocument, prose: &Prose) -> Vec<ItemRow> {
    settled.items.iter().map(|item| row(key, item, prose)).collect()
}

impl GoldDocument {
    pub fn new(key: DocumentKey, settled: AdjudicatedDocument) -> Self {
        let prose = Prose::new(&settled.document);
        Self {
            key,
            annotation: import(&settled.document, &prose, false),
            rows: rows_of(key, &settled, &prose),
            settled,
            prose,
            bookmark: Bookmark::default(),
            groups: OnceLock::new(),
        }
    }

    pub fn item(&self, id: ItemId) -> Result<&Item, Refusal> {
        self.settled
            .items
            .iter()
            .find(|item| item.id == id)
            .ok_or_else(|| Refusal::new("That item is no longer there."))
    }

    pub fn groups(&self) -> &BTreeMap<String, ItemGroup> {
        self.groups.get_or_init(|| {
            alike_items(&self.settled.items).into_iter().map(|group| (group.title.clone(), group)).collect()
        })
    }

    /// What would make the annotation that of `settled`. The entities of the mentions that are `staying` keep their keys.
    pub fn changes_towards(&self, settled: &AdjudicatedDocument, staying: &[Passage]) -> Vec<Change> {
        changes_towards(&self.annotation, tables_of(&settled.document, &self.prose, false), staying)
    }

    /// Makes it `resettled`, and adds what that does to the list to `update`. It gives the changes to its annotation.
    pub fn replace(&mut self, resettled: Resettled, update: &mut ItemsUpdate) -> Vec<Change> {
        let Resettled { settled, changes, rows, .. } = resettled;
        for change in &changes {
            self.annotation.apply(change);
        }
        let mut old_rows: HashMap<ItemId, ItemRow> = self.rows.drain(..).map(|row| (row.key.id, row)).collect();
        for row in &rows {
            if old_rows.remove(&row.key.id).as_ref() != Some(row) {
                update.changed.push(row.clone());
            }
        }
        self.rows = rows;
        update.removed.extend(old_rows.into_keys().map(|id| ItemKey { document: self.key, id }));
        self.settled = settled;
        self.groups = OnceLock::new();
        changes
    }

    pub fn open_items(&self) -> usize {
        self.settled.items.iter().filter(|item| item.status == Status::Open).count()
    }

    pub fn summary(&self) -> Summary {
        let open = self.open_items();
        let status = match (open, self.settled.decisions.len()) {
            (0, _) => messages::Status::Finished,
            (_, 0) => messages::Status::New,
            _ => messages::Status::Begun,
        };
        Summary {
            name: self.settled.document.name.plain(),
            status,
            words: self.settled.document.text().word_count(),
            mentions: self.annotation.mention_count(),
            entities: self.annotation.entity_count(),
            open: 0,
            lost: 0,
            open_items: open,
        }
    }
}
