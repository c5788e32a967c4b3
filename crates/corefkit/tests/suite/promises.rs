//! What an answer promises of the gold. It is checked against the finished document alone, not as the library does it.

use std::collections::BTreeSet;

use corefkit::Document;
use corefkit::adjudicate::{Answer, Item};
use corefkit::model::{Extent, LinkTarget, Mention};

use crate::random_annotators::{Scene, Site, shape_of};

#[derive(Clone, Debug)]
pub struct Promise {
    /// The mentions that it is about.
    pub sites: Vec<Site>,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub enum Claim {
    Marked,
    /// With these words.
    Unmarked(Vec<u32>),
    Shape(Vec<u32>),
    Entity {
        with: Option<Site>,
        without: Vec<Site>,
    },
    Value(String),
    Links(Vec<Site>),
    Members(Vec<Site>),
}

/// A gold standard, with its text.
#[derive(Clone, Copy)]
pub struct Gold<'a> {
    pub scene: &'a Scene,
    pub document: &'a Document,
}

impl<'a> Gold<'a> {
    pub fn mention(self, site: Site) -> Option<&'a Mention> {
        let mut referring = self.document.mentions().iter().filter(|mention| !mention.detail().non_referring);
        referring.find(|mention| self.scene.site_of(&mention.extent) == site)
    }

    pub fn are_together(self, a: Site, b: Site) -> bool {
        self.mention(a).zip(self.mention(b)).is_some_and(|(a, b)| a.entity == b.entity)
    }

    fn entities(self, sites: &[Site]) -> BTreeSet<corefkit::model::EntityId> {
        sites.iter().filter_map(|&site| self.mention(site)).map(|mention| mention.entity).collect()
    }
}

impl Promise {
    /// None for an item that is no dispute. `gold` is the one before the answer.
    pub fn new(item: &Item, reading: usize, gold: Gold) -> Option<Self> {
        let site = |extent: &Extent| gold.scene.site_of(extent);
        let mut rivals: Vec<Site> = item.antecedents().map(|(_, antecedent)| site(&antecedent.extent)).collect();
        let claim = match &item.answers[reading] {
            Answer::Mention => Claim::Marked,
            Answer::NoMention => Claim::Unmarked(shape_of(&item.mentions[0])),
            Answer::Span(extent) => Claim::Shape(shape_of(extent)),
            Answer::With(antecedent) => {
                let chosen = site(&antecedent.extent);
                rivals.retain(|&rival| rival != chosen && !gold.are_together(rival, chosen));
                Claim::Entity { with: Some(chosen), without: rivals }
            }
            Answer::Apart => Claim::Entity { with: None, without: rivals },
            Answer::Value(value) => Claim::Value(value.clone()),
            Answer::Links(links) => Claim::Links(links.iter().map(|link| site(&link.target)).collect()),
            Answer::Members(members) => Claim::Members(members.iter().map(site).collect()),
            Answer::Withdraw | Answer::Insist => return None,
        };
        Some(Self { sites: item.mentions.iter().map(site).collect(), claim })
    }

    /// Its own mentions, and those that it points to.
    pub fn all_sites(&self) -> Vec<Site> {
        let others = match &self.claim {
            Claim::Entity { with, without } => without.iter().chain(with).copied().collect(),
            Claim::Links(sites) | Claim::Members(sites) => sites.clone(),
            Claim::Marked | Claim::Unmarked(_) | Claim::Shape(_) | Claim::Value(_) => Vec::new(),
        };
        [&self.sites[..], &others].concat()
    }

    /// Who joins the chosen antecedent to a rejected one no longer rejects that.
    pub fn forget_joined_rivals(&mut self, gold: Gold) {
        if let Claim::Entity { with: Some(_), without } = &mut self.claim {
            without.retain(|&rival| !self.sites.iter().any(|&site| gold.are_together(rival, site)));
        }
    }

    pub fn holds(&self, gold: Gold) -> bool {
        let present: Vec<Site> = self.sites.iter().copied().filter(|&site| gold.mention(site).is_some()).collect();
        let Some(&site) = present.first() else { return matches!(self.claim, Claim::Unmarked(_)) };
        let mention = gold.mention(site).unwrap();
        match &self.claim {
            Claim::Marked => true,
            Claim::Unmarked(shape) => shape_of(&mention.extent) != *shape,
            Claim::Shape(shape) => shape_of(&mention.extent) == *shape,
            Claim::Entity { with, without } => {
                // An antecedent that is gone leaves the rest of its entity, if there is any.
                let size = gold.document.chains()[mention.entity].len();
                let has_antecedent = with.is_none_or(|with| {
                    gold.are_together(site, with) || (gold.mention(with).is_none() && size > present.len())
                });
                has_antecedent
                    && present.iter().all(|&other| gold.are_together(site, other))
                    && without.iter().all(|&rival| !gold.are_together(site, rival))
            }
            Claim::Value(value) => mention.attribute("kind").unwrap_or("") == value,
            Claim::Links(targets) => {
                let links = gold.document.links().iter().filter(|link| gold.document.mention(link.source) == mention);
                let in_gold = links.map(|link| match link.target {
                    LinkTarget::Mention(target) => gold.document.mention(target).entity,
                    LinkTarget::Entity(entity) => entity,
                });
                targets.iter().all(|&target| gold.mention(target).is_some())
                    && gold.entities(targets) == in_gold.collect()
            }
            Claim::Members(members) => {
                let in_gold = gold.document.entities()[mention.entity].members.iter().copied();
                members.iter().all(|&member| gold.mention(member).is_some())
                    && gold.entities(members) == in_gold.collect()
            }
        }
    }
}
