//! Bridging, as in the Universal Anaphora scorer: one anchor for each anaphor, and exact spans.
//!
//! Recognition needs the anaphor. The markable level needs the same anchor too, and the entity level,
//! which is the headline, any anchor in the same key entity.

use foldhash::HashMap;

use super::ratio::parts;
use super::{Definition, MeasureInput};
use crate::Result;
use crate::align::Side;
use crate::model::{Extent, LinkKind, LinkTarget};

pub(super) const BRIDGING: Definition = Definition {
    title: "Bridging",
    width: 12,
    takes_plurals: false,
    tally,
    formula: |tally, undefined| parts(tally, ["recognition", "markable"].into_iter(), undefined),
};

/// Each anaphor's anchor; its last link wins. An anchor that is an entity stands at its nearest earlier mention.
fn anchors<'a>(side: &'a Side) -> HashMap<&'a Extent, &'a Extent> {
    let chains = std::cell::LazyCell::new(|| side.document().chains());
    let links = side.document().links().iter().filter(|link| link.kind == LinkKind::Bridging);
    let anchored = links.filter_map(|link| {
        let anchor = match link.target {
            LinkTarget::Mention(anchor) => anchor,
            LinkTarget::Entity(entity) => {
                let chain = &chains[entity as usize];
                *chain.get(chain.partition_point(|&mention| mention < link.source).saturating_sub(1))?
            }
        };
        Some((side.extent(link.source), side.extent(anchor)))
    });
    anchored.collect()
}

fn tally(evidence: &MeasureInput) -> Result<Vec<f64>> {
    let (mut wanted, mut given, mut right) = (0, 0, [0; 3]);
    for alignment in evidence.documents {
        let (key, response, side) = (anchors(alignment.key), anchors(alignment.response), alignment.key);
        let referring =
            side.mentions().filter(|&id| !key.is_empty() && !side.document().mention(id).detail().non_referring);
        let entities: HashMap<_, _> =
            referring.map(|id| (side.extent(id), side.document().mention(id).entity)).collect();
        (wanted, given) = (wanted + key.len(), given + response.len());
        for (ours, theirs) in key.iter().filter_map(|(anaphor, ours)| Some((ours, response.get(anaphor)?))) {
            let in_one_entity = entities.get(ours).is_some_and(|entity| entities.get(theirs) == Some(entity));
            right
                .iter_mut()
                .zip([ours == theirs || in_one_entity, true, ours == theirs])
                .for_each(|(count, is)| *count += usize::from(is));
        }
    }
    Ok(right.into_iter().flat_map(|right| [right, wanted, right, given]).map(|count| count as f64).collect())
}
