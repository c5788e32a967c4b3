//! Matches rows by the anchors in their keys.

use corefkit::Result;
use corefkit::adjudicate::{AdjudicatedDocument, Adjudicator, Anchor, Answer, Item, ItemId, Topic};
use corefkit::model::{EntityId, Extent};
use foldhash::{HashMap, HashSet};

use super::{ItemPlace, Match, Matched, NO_SUCH_ITEM, sole};
use crate::sheet::key::{Claim, RowKey};

/// For the rows of one document.
pub(super) struct Finder<'a> {
    number: usize,
    settled: &'a AdjudicatedDocument,
    /// Where the anchors of those rows are now, if anywhere.
    located: HashMap<Anchor, Extent>,
    /// For the boundaries that some annotator drew, those that the gold has instead.
    gold_boundaries: HashMap<&'a Extent, &'a Extent>,
    by_id: HashMap<ItemId, usize>,
    /// By the mention that an item quotes.
    by_mention: HashMap<(Topic, &'a Extent), Vec<usize>>,
    /// Those that go with the quoted one in an item on their entity.
    unquoted_mentions: HashSet<&'a Extent>,
}

impl<'a> Finder<'a> {
    pub fn new<'k>(
        adjudicator: &Adjudicator,
        number: usize,
        settled: &'a AdjudicatedDocument,
        keys: impl Iterator<Item = &'k RowKey>,
    ) -> Result<Self> {
        let anchors: HashSet<&Anchor> = keys.flat_map(RowKey::anchors).collect();
        let anchors: Vec<Anchor> = anchors.into_iter().cloned().collect();
        let extents = adjudicator.locate(number, &anchors)?;
        let located = anchors.into_iter().zip(extents).filter_map(|(anchor, extent)| Some((anchor, extent?))).collect();
        let mut finder = Self {
            number,
            settled,
            located,
            gold_boundaries: HashMap::default(),
            by_id: HashMap::default(),
            by_mention: HashMap::default(),
            unquoted_mentions: HashSet::default(),
        };
        for (place, item) in settled.items.iter().enumerate() {
            finder.by_id.insert(item.id, place);
            let (None, Some(mention)) = (&item.edit, item.mentions.first()) else { continue };
            finder.by_mention.entry((item.topic(), mention)).or_default().push(place);
            finder.unquoted_mentions.extend(&item.mentions[1..]);
            for answer in &item.answers {
                if let Answer::Span(drawn) = answer {
                    finder.gold_boundaries.insert(drawn, mention);
                }
            }
        }
        Ok(finder)
    }

    pub fn find(&self, key: &RowKey) -> Matched {
        let place = self.find_item(key)?;
        let item = &self.settled.items[place];
        let claims: Vec<_> =
            key.readings.iter().map(|claim| claim.renamed(|anchor| self.located.get(anchor).cloned())).collect();
        let mut readings = Vec::new();
        for claim in &claims {
            readings.push(claim.as_ref().and_then(|claim| self.find_reading(item, claim, &claims)));
        }
        Ok(Match { item: ItemPlace { document: self.number, item: place }, readings })
    }

    fn find_item(&self, key: &RowKey) -> Result<usize, &'static str> {
        let with_id = self.by_id.get(&key.id).copied();
        let Some(anchor) = &key.mention else { return with_id.ok_or("the decision that it asks about is gone") };
        let extent = self.located.get(anchor).ok_or("its words are no longer in the text, or fit several places")?;
        // Once the text has shifted, the id may be that of another mention with the same words.
        let is_in_place = Anchor::new(self.settled.document.text(), extent.clone()) == *anchor;
        if let Some(place) = with_id
            && is_in_place
        {
            return Ok(place);
        }
        let mention = self.in_gold(extent);
        if let Some(places) = self.by_mention.get(&(key.topic.clone(), mention)) {
            return sole(places.iter().copied()).ok_or("it fits several items");
        }
        Err(if key.topic == Topic::Entity && self.unquoted_mentions.contains(mention) {
            "its mention now belongs to an item about other mentions too"
        } else {
            NO_SUCH_ITEM
        })
    }

    /// `claims` are all those of the row, as far as their words were found.
    fn find_reading(&self, item: &Item, claim: &Claim<Extent>, claims: &[Option<Claim<Extent>>]) -> Option<usize> {
        let present: Vec<Claim<Extent>> =
            item.answers.iter().map(|answer| self.comparable(&Claim::of(answer))).collect();
        let claim = self.comparable(claim);
        if let Some(place) = sole((0..present.len()).filter(|&place| present[place] == claim)) {
            return Some(place);
        }
        // A reading shows the nearest mention of its entity, and that may be another one now.
        let Claim::With(antecedent) = &claim else { return None };
        let entity = self.entity_of(antecedent)?;
        let is_in_entity =
            |claim: &Claim<Extent>| matches!(claim, Claim::With(other) if self.entity_of(other) == Some(entity));
        let has_joined_rival = claims.iter().flatten().filter(|claim| is_in_entity(claim)).count() > 1;
        if has_joined_rival || item.mentions.contains(antecedent) {
            return None;
        }
        sole((0..present.len()).filter(|&place| is_in_entity(&present[place])))
    }

    /// It does not depend on the boundaries of the mentions that it points to.
    fn comparable(&self, claim: &Claim<Extent>) -> Claim<Extent> {
        if let Claim::Span(_) = claim {
            return claim.clone();
        }
        claim.renamed(|extent| Some(self.in_gold(extent).clone())).expect("every extent is renamed")
    }

    /// The same mention, with the boundaries that it has in the gold.
    fn in_gold<'b>(&'b self, extent: &'b Extent) -> &'b Extent {
        if self.settled.document.mention_with(extent).is_some() {
            return extent;
        }
        self.gold_boundaries.get(extent).copied().unwrap_or(extent)
    }

    fn entity_of(&self, extent: &Extent) -> Option<EntityId> {
        let gold = &self.settled.document;
        Some(gold.mention(gold.mention_with(self.in_gold(extent))?).entity)
    }
}
