//! Puts a draft's mentions in text order.

use rayon::prelude::*;

use crate::model::{EntityId, Link, LinkTarget, Mention, MentionId, Span};
use crate::{Id, IdVec};

/// Below this many mentions, one thread sorts faster than several.
const PARALLEL_SORT: usize = 1 << 16;

/// A mention's start and its id, packed into one number so that they compare in one step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u64);

impl SortKey {
    fn new(start: u32, mention: MentionId) -> Self {
        Self((u64::from(start) << 32) | u64::from(mention.number()))
    }

    fn start(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn mention(self) -> MentionId {
        MentionId::new(self.0 as u32)
    }
}

/// Sorts `mentions` by extent, and makes `links` follow them. Those with the same extent keep their order.
///
/// It sorts small keys and moves each mention once, which is faster than sorting the mentions.
pub(super) fn sort(mentions: &mut IdVec<MentionId, Mention>, links: &mut [Link]) {
    if mentions.is_sorted_by(|a, b| a.extent <= b.extent) {
        return;
    }
    let keys = sorted_keys(mentions);
    if !links.is_empty() {
        let mut new_ids = IdVec::filled(MentionId::default(), keys.len());
        for (position, key) in keys.iter().enumerate() {
            new_ids[key.mention()] = MentionId::from_index(position);
        }
        renumber_links(links, &new_ids);
    }
    *mentions = keys.iter().map(|key| take(&mut mentions[key.mention()])).collect();
}

fn sorted_keys(mentions: &IdVec<MentionId, Mention>) -> Vec<SortKey> {
    let mut keys: Vec<SortKey> =
        mentions.with_ids().map(|(id, mention)| SortKey::new(mention.extent.span().start, id)).collect();
    if keys.len() < PARALLEL_SORT {
        keys.sort_unstable();
    } else {
        keys.par_sort_unstable();
    }
    for same_start in keys.chunk_by_mut(|a, b| a.start() == b.start()) {
        if same_start.len() > 1 {
            same_start.sort_by_key(|key| &mentions[key.mention()].extent);
        }
    }
    keys
}

/// Moves a mention out of its list without copying what it owns.
fn take(mention: &mut Mention) -> Mention {
    let placeholder = Mention::new(Span::at(0), EntityId::default());
    std::mem::replace(mention, placeholder)
}

/// `new_ids` has the new id for each old one.
pub(super) fn renumber_links(links: &mut [Link], new_ids: &IdVec<MentionId, MentionId>) {
    for link in links {
        link.source = new_ids[link.source];
        if let LinkTarget::Mention(target) = &mut link.target {
            *target = new_ids[*target];
        }
    }
}
