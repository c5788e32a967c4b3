//! The items on mentions, their boundaries and their entities.

use super::{Itemiser, Offer, Outline};
use crate::adjudicate::gold::GoldMentionId;
use crate::adjudicate::item::{Answer, Antecedent, Item, TellingWords};
use crate::adjudicate::ledger::Topic;
use crate::adjudicate::status::Assessment;
use crate::align::Quote;
use crate::diagnostic::counted;
use crate::disputes::{BlockId, CandidateId, Claim, Dispute, DisputeKind, SideId, Test, Verdict};
use crate::grammar::{Language, MentionType};
use crate::model::Extent;
use crate::{Choice, Id};

/// The nearest mention of a block is looked for among so many before the disputed one.
const MENTIONS_TRIED: usize = 16;

impl Itemiser<'_> {
    /// Of the nth dispute, which must not be moot.
    pub fn coreference_item(&self, number: usize, mut verdict: Verdict, assessment: Assessment) -> Item {
        let dispute = &self.gold.disputes.list[number];
        let subject = self.entities.subject(dispute);
        let mut offers = Vec::new();
        let mut reading_places = Vec::new();
        for (place, reading) in dispute.readings.iter().enumerate() {
            let is_true = assessment.true_readings.contains(&place);
            if let Some(offer) = self.offer(dispute, reading.claim, &reading.sides, is_true) {
                offers.push(Offer { is_true, ..offer });
                reading_places.push(place);
            }
        }
        verdict.reading = reading_places.iter().position(|&place| place == verdict.reading).unwrap_or(0);
        if !offers.iter().any(|offer| offer.is_true) {
            offers.push(Offer { is_true: true, ..self.offer_of_gold(dispute) });
        }
        let mut mentions = vec![subject];
        mentions.extend(self.entities.mentions_in(self.gold, dispute).into_iter().filter(|&other| other != subject));
        let has_first = self.gold.mention_of(dispute.candidate).extent.is_some();
        let mut item = self.item(Outline {
            kind: dispute.kind,
            attribute: None,
            mentions,
            namesake: if has_first { dispute.candidate.into() } else { subject },
            offers,
            cost: dispute.cost,
            verdict,
            status: assessment.status,
            said: assessment.said,
        });
        item.record.dispute = Some(number);
        item.record.reading_places = reading_places;
        if let Some(block) = dispute.block {
            self.add_tests(&mut item, dispute, block);
        }
        item
    }

    /// A pronoun says little of its class, so each block is judged by its most telling mention.
    fn add_tests(&self, item: &mut Item, dispute: &Dispute, block: BlockId) {
        let telling = self.wording.most_telling(block);
        item.profile = item.profile.or(self.evidence.profile(telling));
        let mut profile = item.profile;
        for antecedent in dispute.antecedents() {
            profile = profile.or(self.evidence.profile(self.wording.most_telling(antecedent.block)));
        }
        let telling_words = self.telling_words(telling);
        let mut words = vec![telling_words.words.as_str()];
        for (place, antecedent) in item.antecedents() {
            if !item.dispute.readings[place].annotators.is_empty() {
                words.push(&antecedent.telling.words);
            }
        }
        item.tests = Test::fitting(profile, words.len() - 1, &words);
        item.record.telling = Some(telling_words);
    }

    /// None if the gold's text cannot show it.
    fn offer(&self, dispute: &Dispute, claim: Claim, sides: &[SideId], is_true: bool) -> Option<Offer> {
        let gold = self.gold;
        let subject = self.entities.subject(dispute);
        let (words, answer) = match claim {
            Claim::Marked => ("a mention".into(), Answer::Mention),
            Claim::Unmarked => ("no mention".into(), Answer::NoMention),
            Claim::Span(unit) => {
                let extent = gold.text.place(gold.disputes.units.extent(unit))?;
                return (gold.marked_at(&extent) == Some(subject)).then(|| self.offer_of_span(extent, sides));
            }
            Claim::With(block) => {
                return self.offer_of_link(self.nearest(block, subject), self.wording.most_telling(block), sides);
            }
            Claim::Apart if dispute.kind == DisputeKind::SplitOrMerged => {
                let block = dispute.block.expect("only a block is split or merged");
                let size = if is_true { self.entities.chain(gold, subject).len() } else { self.size_apart(dispute) };
                let name = gold.words(self.titled(self.wording.most_telling(block), subject));
                (format!("an entity of its own: “{name}” ({})", counted(size, "mention")), Answer::Apart)
            }
            Claim::Apart => ("an entity of its own".into(), Answer::Apart),
        };
        Some(Offer { quoted: self.quoted_reading(sides, words, None), answer, is_true: false })
    }

    /// The number of mentions that would leave their entity with a disputed block.
    fn size_apart(&self, dispute: &Dispute) -> usize {
        let leaving = self.gold.with_dependants(&self.entities.mentions_in(self.gold, dispute), &[]);
        leaving.into_iter().filter(|&mention| self.gold.mentions[mention].is_kept).count()
    }

    /// For when the gold has a reading that no annotator has.
    fn offer_of_gold(&self, dispute: &Dispute) -> Offer {
        let gold = self.gold;
        if dispute.block.is_none() {
            return self.offer_of_span(gold.extent(dispute.candidate.into()).clone(), &[]);
        }
        let linked = self.entities.other_antecedent(gold, dispute).and_then(|antecedent| {
            self.offer_of_link(antecedent, gold.candidate_id(antecedent).unwrap_or(dispute.candidate), &[])
        });
        linked.or_else(|| self.offer(dispute, Claim::Apart, &[], true)).expect("a block can always be apart")
    }

    fn offer_of_span(&self, extent: Extent, sides: &[SideId]) -> Offer {
        let quote = Quote::new(self.gold.text.text(), &extent);
        let quoted = self.quoted_reading(sides, format!("“{}”", quote.text), Some(quote));
        Offer { quoted, answer: Answer::Span(extent), is_true: false }
    }

    /// `telling` names the entity, if it is in that.
    fn offer_of_link(&self, antecedent: GoldMentionId, telling: CandidateId, sides: &[SideId]) -> Option<Offer> {
        let gold = self.gold;
        let titled = self.titled(telling, antecedent);
        let is_in_gold = gold.mentions[antecedent].is_kept;
        let answer = Answer::With(Antecedent {
            name: gold.name_of(antecedent)?,
            extent: gold.extent(antecedent).clone(),
            is_in_gold,
            is_removed: !is_in_gold && self.ledger.decider(antecedent, &Topic::Existence).is_some(),
            title: gold.words(titled),
            title_name: if titled == antecedent { None } else { gold.name_of(titled) },
            entity: gold.mentions[antecedent].entity.number(),
            telling: self.telling_words(telling),
        });
        let size = if is_in_gold {
            counted(self.entities.chain(gold, antecedent).len(), "mention")
        } else {
            "no mention so far".into()
        };
        let words = format!("same as “{}” ({size})", gold.words(titled));
        Some(Offer { quoted: self.quoted_reading(sides, words, Some(gold.quote(antecedent))), answer, is_true: false })
    }

    /// The mention after which the entity of `mention` is called: `telling` if the gold has that there.
    fn titled(&self, telling: CandidateId, mention: GoldMentionId) -> GoldMentionId {
        let is_with_mention = self.gold.mention_of(telling).is_kept && self.gold.are_together(telling.into(), mention);
        if is_with_mention { telling.into() } else { mention }
    }

    /// The last mention of `block` before `mention` that the gold has with the rest of it, or else its representative.
    fn nearest(&self, block: BlockId, mention: GoldMentionId) -> GoldMentionId {
        let gold = self.gold;
        let representative = self.entities.representatives[block].into();
        let candidates = &gold.disputes.blocks[block].candidates;
        let earlier = &candidates[..candidates.partition_point(|&id| GoldMentionId::from(id) < mention)];
        let mut tried = earlier.iter().rev().take(MENTIONS_TRIED).map(|&id| GoldMentionId::from(id));
        let nearest = tried.find(|&other| {
            gold.mentions[other].is_kept && gold.are_together(other, representative) && gold.name_of(other).is_some()
        });
        nearest.unwrap_or(representative)
    }

    fn telling_words(&self, candidate: CandidateId) -> TellingWords {
        let words = self.wording.words(candidate);
        let is_pronoun = match self.evidence.profile(candidate).kind {
            MentionType::Unknown => Language::ALL.iter().any(|language| language.is_pronoun(&words)),
            kind => !kind.is_full(),
        };
        TellingWords { words, is_pronoun }
    }
}
