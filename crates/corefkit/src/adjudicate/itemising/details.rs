//! The items on attributes, on links such as bridging, and on split antecedents.

use super::{Itemiser, Offer, Outline};
use crate::adjudicate::details::{AttributeVote, DetailVotes, GoldLink, Opinion, are_same_links, are_same_members};
use crate::adjudicate::gold::GoldMentionId;
use crate::adjudicate::item::{Answer, Item, Status};
use crate::adjudicate::ledger::Topic;
use crate::adjudicate::status::Said;
use crate::disputes::{DisputeKind, ENOUGH_ANNOTATORS, Outcome, Rule, SideId, Verdict};
use crate::model::{Extent, LinkKind};

impl Itemiser<'_> {
    pub fn detail_items(&self, votes: &DetailVotes) -> Vec<Item> {
        let mut items = Vec::new();
        for (&source, opinions) in votes.links.iter().filter(|(_, opinions)| opinions.len() > 1) {
            items.extend(self.links_item(source, opinions));
        }
        for (&plural, opinions) in votes.members.iter().filter(|(_, opinions)| opinions.len() > 1) {
            items.extend(self.members_item(plural, opinions));
        }
        items.extend(votes.attributes.iter().filter_map(|vote| self.attribute_item(vote)));
        items
    }

    fn links_item(&self, source: GoldMentionId, opinions: &[Opinion<Vec<GoldLink>>]) -> Option<Item> {
        let in_gold = self.gold.decided.links.get(&source).unwrap_or(&opinions[0].value);
        let offers = offers(
            opinions,
            in_gold,
            |a, b| are_same_links(self.gold, a, b),
            |links, sides| self.offer_of_links(links, sides),
        );
        self.detail_item(DisputeKind::Bridging, None, &[source], offers)
    }

    fn offer_of_links(&self, links: &[GoldLink], sides: &[SideId]) -> Offer {
        let mut phrases = Vec::new();
        for link in links {
            let label = match link.kind {
                _ if !link.label.is_empty() => &link.label,
                LinkKind::Bridging => "bridging",
                LinkKind::Other => "a link",
            };
            phrases.push(format!("{label} to “{}”", self.gold.words(link.target)));
        }
        let words = if links.is_empty() { "no such link".into() } else { phrases.join(", and ") };
        let quoted = self.quoted_reading(sides, words, links.first().map(|link| self.gold.quote(link.target)));
        let named = links.iter().map(|link| link.with_target(self.named(link.target))).collect();
        Offer { quoted, answer: Answer::Links(named), is_true: false }
    }

    fn members_item(&self, plural: GoldMentionId, opinions: &[Opinion<Vec<GoldMentionId>>]) -> Option<Item> {
        let gold = self.gold;
        let decided = gold.decided.members.iter().rfind(|(mention, _)| gold.are_together(*mention, plural));
        let in_gold = decided.map_or(&opinions[0].value, |(_, members)| members);
        let offers = offers(
            opinions,
            in_gold,
            |a, b| are_same_members(gold, a, b),
            |members, sides| self.offer_of_members(members, sides),
        );
        self.detail_item(DisputeKind::SplitAntecedent, None, self.entities.chain(gold, plural), offers)
    }

    fn offer_of_members(&self, members: &[GoldMentionId], sides: &[SideId]) -> Offer {
        let names: Vec<String> = members.iter().map(|&member| format!("“{}”", self.gold.words(member))).collect();
        let words = if members.is_empty() { "no split antecedents".into() } else { names.join(" and ") };
        let quoted = self.quoted_reading(sides, words, members.last().map(|&member| self.gold.quote(member)));
        let named = members.iter().map(|&member| self.named(member)).collect();
        Offer { quoted, answer: Answer::Members(named), is_true: false }
    }

    fn attribute_item(&self, vote: &AttributeVote) -> Option<Item> {
        let decided =
            self.gold.mentions[vote.mention].attributes.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(&vote.name));
        let in_gold = decided.map_or(&vote.opinions[0].value, |(_, value)| value);
        let offers = offers(&vote.opinions, in_gold, String::eq, |value, sides| {
            let words = if value.is_empty() { format!("no {}", vote.name) } else { format!("{} = {value}", vote.name) };
            Offer {
                quoted: self.quoted_reading(sides, words, None),
                answer: Answer::Value(value.clone()),
                is_true: false,
            }
        });
        self.detail_item(DisputeKind::Attribute, Some(vote.name.clone()), &[vote.mention], offers)
    }

    fn named(&self, mention: GoldMentionId) -> Extent {
        self.gold.name_of(mention).unwrap_or_else(|| self.gold.extent(mention).clone())
    }

    /// It is about the first of `mentions`, but a decision on any of them settles it. None if no answer could name it.
    fn detail_item(
        &self,
        kind: DisputeKind,
        attribute: Option<String>,
        mentions: &[GoldMentionId],
        offers: Vec<Offer>,
    ) -> Option<Item> {
        let subject = mentions[0];
        self.gold.name_of(subject)?;
        let said = Said::of(self.ledger, &Topic::new(kind, attribute.as_deref().unwrap_or("")), mentions, |_| false);
        let votes: Vec<usize> = offers.iter().map(|offer| offer.quoted.annotators.len()).collect();
        let supported = votes.iter().filter(|&&count| count >= self.min_votes).count();
        let is_won_by_vote = supported == 1 && votes.iter().sum::<usize>() >= ENOUGH_ANNOTATORS;
        let evidence = if votes[0] > votes[1] {
            "more votes"
        } else {
            "a tie, which goes to the fuller reading or else the first"
        };
        Some(self.item(Outline {
            kind,
            attribute,
            mentions: vec![subject],
            namesake: subject,
            offers,
            cost: self.gold.disputes.differing_share(votes.into_iter()),
            verdict: Verdict {
                rule: Rule::Preference,
                outcome: Outcome::Preferred,
                evidence: evidence.into(),
                reading: 0,
            },
            status: said.status(if is_won_by_vote { Status::Voted } else { Status::Open }),
            said,
        }))
    }
}

/// One for each opinion, and one more if the value `in_gold` is nobody's.
fn offers<Value>(
    opinions: &[Opinion<Value>],
    in_gold: &Value,
    is_same: impl Fn(&Value, &Value) -> bool,
    offer_of: impl Fn(&Value, &[SideId]) -> Offer,
) -> Vec<Offer> {
    let mut offers = Vec::new();
    for Opinion { value, sides } in opinions {
        offers.push(Offer { is_true: is_same(value, in_gold), ..offer_of(value, sides) });
    }
    if !offers.iter().any(|offer| offer.is_true) {
        offers.push(Offer { is_true: true, ..offer_of(in_gold, &[]) });
    }
    offers
}
