//! Entities that reach across documents.

use foldhash::HashMap;

use crate::align::Side;
use crate::model::EntityId;
use crate::{Code, Diagnostic, Result};

/// The entities of a corpus, found by their labels.
pub(super) struct Labels {
    /// For each document, the id in the corpus of each of its entities.
    ids: Vec<Vec<EntityId>>,
    /// Each entity's number of mentions in the corpus.
    sizes: Vec<u32>,
}

impl Labels {
    pub fn of<'a>(sides: impl Iterator<Item = &'a Side<'a>>) -> Result<Self> {
        let mut known: HashMap<&str, EntityId> = HashMap::default();
        let mut labels = Self { ids: Vec::new(), sizes: Vec::new() };
        for side in sides {
            let document = side.document();
            let id = |entity: &'a crate::model::Entity| {
                let next = known.len() as EntityId;
                Some(*known.entry(entity.label.as_deref().filter(|_| document.shares_labels)?).or_insert(next))
            };
            let ids: Vec<EntityId> = document.entities().iter().map(id).collect::<Option<_>>().ok_or_else(|| {
                let problem =
                    Diagnostic::new(Code::MissingLayer, "--scope corpus needs entity ids that hold across documents");
                problem
                    .at(document.place.clone())
                    .remedy("use a format that has them, such as CoNLL-2012, or join the documents into one")
            })?;
            labels.sizes.resize(known.len(), 0);
            side.mentions().for_each(|id| labels.sizes[ids[document.mention(id).entity as usize] as usize] += 1);
            labels.ids.push(ids);
        }
        Ok(labels)
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn id(&self, document: usize, entity: EntityId) -> EntityId {
        self.ids[document][entity as usize]
    }

    pub fn size(&self, document: usize, entity: EntityId) -> u32 {
        self.sizes[self.id(document, entity) as usize]
    }
}
