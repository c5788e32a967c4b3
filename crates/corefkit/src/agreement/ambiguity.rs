//! Mentions with more than one reading (Versley 2008, sections 2 and 5).

use serde::Serialize;

use super::disputes::{Dispute, Disputes};
use super::items::{QuotedDispute, Wording};
use crate::align::Quote;

/// With fewer annotators, votes cannot tell an ambiguity from a slip.
const ENOUGH_ANNOTATORS: usize = 4;

/// The mentions that are ambiguous or contested.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ambiguity {
    /// The number that an annotator marked as ambiguous.
    pub explicit: usize,
    /// The number with two readings that each have enough votes.
    pub implicit: usize,
    /// The number that are both.
    pub both: usize,
    /// The number that are disputed where there are fewer than four annotators.
    pub contested: usize,
    /// All of them, in text order.
    pub mentions: Vec<Ambiguous>,
}

/// A mention with more than one reading. Of mentions that are disputed together, the first stands for all.
#[derive(Clone, Debug, Serialize)]
pub struct Ambiguous {
    /// The document's name.
    pub document: String,
    /// The mention.
    pub mention: Quote,
    /// The annotators who marked it as ambiguous.
    pub marked_by: Vec<String>,
    /// Whether two readings each have enough votes.
    pub implicit: bool,
    /// Whether it is disputed, among too few annotators to tell why.
    pub contested: bool,
    /// Each reading in words, with who chose or marked it.
    pub readings: Vec<[String; 2]>,
}

impl Dispute {
    /// Whether too few chose for their votes to mean anything.
    pub(crate) fn is_contested(&self) -> bool {
        self.choices.iter().map(|(_, sides)| sides.len()).sum::<usize>() < ENOUGH_ANNOTATORS
    }

    /// The readings with at least `min_votes`, which come first.
    pub(crate) fn supported(&self, min_votes: usize) -> usize {
        self.choices.iter().filter(|(_, sides)| sides.len() >= min_votes).count()
    }
}

/// Those of one document, whose disputes are put in words as `items`.
pub(super) fn mentions(
    disputes: &Disputes,
    items: &[QuotedDispute],
    wording: &Wording,
    min_votes: usize,
) -> Vec<Ambiguous> {
    let mut links = vec![None; disputes.candidates.len()];
    disputes
        .disputes
        .iter()
        .zip(items)
        .filter(|own| own.0.block.is_some())
        .for_each(|own| links[own.0.candidate] = Some(own));
    let (sides, mut firsts) = (disputes.units.sides, vec![None; disputes.units.sides.len()]);
    let ambiguous = |(candidate, dispute): (usize, Option<(&Dispute, &QuotedDispute)>)| {
        let marks = disputes.candidates[candidate].marks.iter().enumerate();
        let own = marks.filter_map(|(side, mark)| Some((side, sides[side].document().mention(mark.as_ref()?.mention))));
        let marked: Vec<_> = own.filter(|(_, mention)| mention.is_ambiguous()).collect();
        let implicit = dispute.is_some_and(|(dispute, _)| dispute.supported(min_votes) > 1);
        let contested = dispute.is_some() && !implicit && sides.len() < ENOUGH_ANNOTATORS;
        if marked.is_empty() && !implicit && !contested {
            return None;
        }
        let chosen = dispute.into_iter().flat_map(|(_, item)| &item.readings);
        let mut readings: Vec<_> = chosen.map(|own| [own.annotators.join(", "), own.reading.clone()]).collect();
        for &(side, mention) in &marked {
            let (document, who) = (sides[side].document(), || wording.annotator(side).to_owned());
            let chains: &crate::IdVec<_, _> = firsts[side].get_or_insert_with(|| document.chains());
            let other = |&entity: &u32| match chains[entity as usize].first() {
                Some(&first) => [who(), format!("or the same as “{}”", sides[side].words(sides[side].extent(first)))],
                None => [who(), "or an entity of its own".into()],
            };
            readings.extend(mention.attribute("ambiguity").map(|mark| [who(), format!("marked as {mark}")]));
            readings.extend(mention.detail().alternatives.iter().map(other));
        }
        Some(Ambiguous {
            document: sides[0].document().name.plain(),
            mention: wording.quote(candidate),
            marked_by: marked.iter().map(|&(side, _)| wording.annotator(side).into()).collect(),
            implicit,
            contested,
            readings,
        })
    };
    links.into_iter().enumerate().filter_map(ambiguous).collect()
}

impl Ambiguity {
    pub(super) fn of(mentions: Vec<Ambiguous>) -> Self {
        let count = |is: fn(&&Ambiguous) -> bool| mentions.iter().filter(is).count();
        Self {
            explicit: count(|own| !own.marked_by.is_empty()),
            implicit: count(|own| own.implicit),
            both: count(|own| own.implicit && !own.marked_by.is_empty()),
            contested: count(|own| own.contested),
            mentions,
        }
    }
}
