//! Non-referring expressions, as in the Universal Anaphora scorer: the first markable of each
//! non-referring entity, matched by its exact span.

use foldhash::HashSet;

use super::definition::{Definition, MeasureInput};
use super::ratio::Hits;
use crate::Result;
use crate::align::Side;
use crate::model::Extent;

pub(super) const NON_REFERRING: Definition = Definition::ratio("Non-referring", tally);

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let mut hits = Hits::default();
    for alignment in input.documents {
        let key = non_referring_extents(&alignment.key);
        let response = non_referring_extents(&alignment.response);
        hits.right += key.intersection(&response).count();
        hits.wanted += key.len();
        hits.given += response.len();
    }
    Ok(hits.tally().into())
}

fn non_referring_extents<'a>(side: &'a Side) -> HashSet<&'a Extent> {
    let mut seen_entities = HashSet::default();
    let mut extents = HashSet::default();
    for id in side.mentions() {
        let mention = side.document().mention(id);
        if mention.detail().non_referring && seen_entities.insert(mention.entity) {
            extents.insert(side.extent(id));
        }
    }
    extents
}
