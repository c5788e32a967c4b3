//! Non-referring expressions, as in the Universal Anaphora scorer: the first markable of each
//! non-referring entity, matched by its exact span.

use foldhash::HashSet;

use super::Definition;
use super::ratio::ratio;
use crate::align::Side;
use crate::model::Extent;

pub(super) const NON_REFERRING: Definition = ratio("Non-referring", |evidence| {
    let (mut right, mut wanted, mut given) = (0, 0, 0);
    for [key, response] in evidence.documents.iter().map(|alignment| [alignment.key, alignment.response].map(markables))
    {
        (right, wanted, given) =
            (right + key.intersection(&response).count(), wanted + key.len(), given + response.len());
    }
    Ok([right, wanted, right, given].map(|count| count as f64).into())
});

fn markables<'a>(side: &'a Side) -> HashSet<&'a Extent> {
    let mut seen = HashSet::default();
    let mention = |id| side.document().mention(id);
    side.mentions()
        .filter(|&id| mention(id).detail().non_referring && seen.insert(mention(id).entity))
        .map(|id| side.extent(id))
        .collect()
}
