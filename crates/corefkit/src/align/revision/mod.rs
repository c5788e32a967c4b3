//! Carries places from a text to a corrected version of it.
//!
//! Each version is reduced to its [`wording`]. Then [`sentences`] finds those that are unchanged, [`passages`] the
//! words that the others have kept, with the help of [`anchors`], and [`respelling`] the words that became similar
//! ones. Each find is a [`Link`].

mod anchors;
mod kinship;
mod passages;
mod respelling;
mod sentences;
mod wording;

use std::ops::Range;

use crate::math::diff;
use crate::model::{Bytes, Span};
use wording::Wording;

/// Letters of the old version, and those that they became: the same letters, or another spelling of a word.
#[derive(Clone, Debug)]
struct Link {
    old: Range<u32>,
    new: Range<u32>,
}

impl Link {
    fn same(old_start: u32, new_start: u32, length: u32) -> Self {
        Self { old: old_start..old_start + length, new: new_start..new_start + length }
    }
}

/// A link, with what is known once all are found.
struct PlacedLink {
    letters: Link,
    is_respelled: bool,
    /// How many links come before it in the new version.
    new_rank: usize,
}

/// How a text was changed. White space, case and the encoding of accents are no change.
///
/// ```
/// use corefkit::align::Revision;
/// use corefkit::model::Span;
///
/// let revision = Revision::between("Jon left.", "Then John left.");
/// assert_eq!(revision.carry(Span::new(0, 3)), Some(Span::new(5, 9)));
/// ```
pub struct Revision {
    old: Wording,
    new: Wording,
    new_text: String,
    /// In the order of the old version.
    links: Vec<PlacedLink>,
    is_same_text: bool,
}

impl Revision {
    /// Compares two versions.
    pub fn between(old: &str, new: &str) -> Self {
        let new_text = new.to_owned();
        let old = Wording::new(old);
        let new = Wording::new(new);
        let found = sentences::links_between(&old, &new);
        let is_same_text = kinship::is_same_text(&old, &new, &found);
        let mut new_starts: Vec<u32> = found.iter().map(|link| link.new.start).collect();
        new_starts.sort_unstable();
        let mut links = Vec::new();
        for letters in found {
            let is_respelled = old.spelling.slice(&letters.old) != new.spelling.slice(&letters.new);
            let new_rank = new_starts.partition_point(|&start| start < letters.new.start);
            links.push(PlacedLink { letters, is_respelled, new_rank });
        }
        Self { old, new, new_text, links, is_same_text }
    }

    /// Whether the two have enough in common to be versions of one text. Much may have been added or cut.
    pub fn is_same_text(&self) -> bool {
        self.is_same_text
    }

    /// Where a span of the old text is in the new one: from the first of its words that is left to the last.
    ///
    /// There is nothing if all its words are gone or replaced by unrelated ones, or if it has none. Of a span that was
    /// torn apart by a move, the longest part is kept.
    pub fn carry(&self, old: Span<Bytes>) -> Option<Span<Bytes>> {
        let first = self.old.clusters.partition_point(|cluster| cluster.end <= old.start) as u32;
        let end = self.old.clusters.partition_point(|cluster| cluster.start < old.end) as u32;
        if old.is_empty() || first >= end {
            return None;
        }
        let first_link = self.links.partition_point(|link| link.letters.old.end <= first);
        let end_link = self.links.partition_point(|link| link.letters.old.start < end);
        let parts = self.links[first_link..end_link].chunk_by(|link, next| link.new_rank + 1 == next.new_rank);
        let carried = parts.map(|part| self.new_start(&part[0], first)..self.new_end(&part[part.len() - 1], end));
        let letters = carried.filter(|letters| !letters.is_empty()).max_by_key(|letters| letters.len())?;
        let first_cluster = self.new.clusters[letters.start as usize];
        Some(first_cluster.hull(self.new.clusters[letters.end as usize - 1]))
    }

    /// The byte offset in the new text that is nearest to where `old_offset` was. It is between two characters.
    pub fn place_near(&self, old_offset: u32) -> u32 {
        let letter = self.old.clusters.partition_point(|cluster| cluster.end <= old_offset);
        let is_on_letter = self.old.clusters.get(letter).is_some_and(|cluster| cluster.contains(old_offset));
        let next_link = self.links.partition_point(|link| link.letters.old.end <= letter as u32);
        let link = self.links.get(next_link);
        if let Some(link) = link
            && is_on_letter
            && link.letters.old.contains(&(letter as u32))
        {
            let new_letter = self.new_start(link, letter as u32);
            if new_letter == link.letters.new.end {
                return self.new.clusters[new_letter as usize - 1].end;
            }
            return self.new.clusters[new_letter as usize].start;
        }
        // It is in white space, or in words that are gone. So it follows the last letter before it that is left.
        let begun_links = self.links.partition_point(|link| link.letters.old.start < letter as u32);
        let mut next_new_letter = 0;
        let mut offset = old_offset;
        if let Some(link) = self.links[..begun_links].last() {
            let old_end = link.letters.old.end.min(letter as u32);
            next_new_letter = self.new_end(link, old_end).max(link.letters.new.start + 1) as usize;
            let distance = old_offset - self.old.clusters[old_end as usize - 1].end;
            offset = self.new.clusters[next_new_letter - 1].end.saturating_add(distance);
        }
        if let Some(next_cluster) = self.new.clusters.get(next_new_letter) {
            offset = offset.min(next_cluster.start);
        }
        self.new_text.floor_char_boundary(offset as usize) as u32
    }

    /// The first new letter of what `link` has from the old letter `start` on.
    fn new_start(&self, link: &PlacedLink, start: u32) -> u32 {
        let Link { old, new } = &link.letters;
        if start <= old.start {
            return new.start;
        }
        new.start + self.place_inside(link, start - old.start, Edge::Start)
    }

    /// The end of the new letters of what `link` has before the old letter `end`.
    fn new_end(&self, link: &PlacedLink, end: u32) -> u32 {
        let Link { old, new } = &link.letters;
        if end >= old.end {
            return new.end;
        }
        new.start + self.place_inside(link, end - old.start, Edge::End)
    }

    /// Where an edge inside a link comes to be. Both are counted from the link's start.
    fn place_inside(&self, link: &PlacedLink, offset: u32, edge: Edge) -> u32 {
        if !link.is_respelled {
            return offset;
        }
        let old = self.old.spelling.slice(&link.letters.old);
        let new = self.new.spelling.slice(&link.letters.new);
        let mut place = offset;
        for change in diff(old.iter().copied(), new.iter().copied()) {
            // Letters that are inserted right at the edge stay outside.
            if offset < change.before.start || (offset == change.before.start && edge == Edge::End) {
                break;
            }
            if offset < change.before.end {
                return if edge == Edge::Start { change.after.start } else { change.after.end };
            }
            place = change.after.end + (offset - change.before.end);
        }
        place
    }
}

/// One end of a span.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Start,
    End,
}
