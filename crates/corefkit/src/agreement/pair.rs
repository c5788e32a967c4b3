//! What two annotators' versions of some documents give, before it is divided.

use super::classes::ClassCounts;
use super::link_types::LinkCounts;
use super::result::Figures;
use crate::align::{Alignment, Linking, Partition, Side};
use crate::measure::{Measure, Plan, Ratio, Tally};
use crate::settings::{Match, Mentions, Settings, Singletons, ZeroDivision};
use crate::{Monitor, Result};

/// The measures of each part of a pair's tally.
pub(super) struct Plans {
    /// What was asked for, and what the headline needs.
    pub main: Plan,
    headline: Plan,
}

impl Plans {
    pub fn new(measures: &[Measure]) -> Self {
        let headline = [Measure::Mentions, Measure::Conll];
        Self { main: Plan::new(measures).also_tallying(&headline), headline: Plan::new(&headline) }
    }
}

/// Each annotator's mentions, and those that match.
#[derive(Clone, Copy, Default)]
pub(super) struct MentionCounts {
    pub first: usize,
    pub second: usize,
    pub matched: usize,
}

impl MentionCounts {
    fn of(alignment: &Alignment) -> Self {
        let Linking { key, response, pairs } = &alignment.linking;
        Self { first: key.mentions.len(), second: response.mentions.len(), matched: pairs.len() }
    }

    fn add(&mut self, other: Self) {
        self.first += other.first;
        self.second += other.second;
        self.matched += other.matched;
    }

    /// None where nobody has anything to agree on.
    fn f1(self, undefined: ZeroDivision) -> Option<f64> {
        let counts = [self.matched, self.first, self.matched, self.second].map(|count| count as f64);
        (self.first + self.second > 0).then(|| Ratio::of(counts, undefined).f1)
    }
}

/// It adds up over documents.
#[derive(Clone)]
pub(super) struct PairTally {
    pub documents: usize,
    pub mentions: MentionCounts,
    overlapping: MentionCounts,
    /// As `score` counts, on all mentions and on those that match.
    pub all: Tally,
    pub shared: Tally,
    /// The same as `shared`, but with the singletons that the other annotator links, if singletons are dropped.
    linking: Tally,
    /// Under `--match maximal`, if every document has a parse.
    maximal: Option<(MentionCounts, Tally)>,
    pub links: LinkCounts,
    pub classes: ClassCounts,
}

impl PairTally {
    pub fn of(
        scored: &Alignment,
        markables: Option<&Side>,
        attributes: &[String],
        (plans, settings): (&Plans, &Settings),
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let under = |matching, singletons| Settings {
            matching,
            singletons,
            mentions: Mentions::All,
            preset: None,
            ..settings.clone()
        };
        let drops_singletons = settings.singletons == Singletons::Drop;
        let trimmed = drops_singletons
            .then(|| without_unlinked(scored, &under(settings.matching, Singletons::Keep), monitor))
            .transpose()?;
        let [first, second] = trimmed.as_ref().map_or([scored.key, scored.response], <[Side; 2]>::each_ref);
        let align = |matching| Alignment::new(first, second, &under(matching, Singletons::Keep), monitor);
        let realigned = drops_singletons.then(|| align(settings.matching)).transpose()?;
        let marked = realigned.as_ref().unwrap_or(scored);

        let marked_by_both = marked.shared();
        let linking = plans.main.tally_of(&marked_by_both, settings, monitor)?;
        let shared =
            if drops_singletons { plans.main.tally_of(&scored.shared(), settings, monitor)? } else { linking.clone() };
        let mut maximal = None;
        if scored.key.is_parsed() {
            let alignment =
                Alignment::new(scored.key, scored.response, &under(Match::Maximal, settings.singletons), monitor)?;
            let mentions = if drops_singletons {
                MentionCounts::of(&align(Match::Maximal)?)
            } else {
                MentionCounts::of(&alignment)
            };
            maximal = Some((mentions, plans.headline.tally_of(&alignment, settings, monitor)?));
        }
        let compared = if settings.mentions == Mentions::Shared { &marked_by_both } else { marked };
        let acts = compared.acts();
        Ok(Self {
            documents: 1,
            mentions: MentionCounts::of(marked),
            overlapping: MentionCounts::of(&align(Match::Overlap)?),
            all: plans.main.tally_of(scored, settings, monitor)?,
            shared,
            linking,
            maximal,
            links: LinkCounts::of(compared, &acts, markables),
            classes: ClassCounts::of(compared, &acts, attributes),
        })
    }

    pub fn add(&mut self, other: &Self) {
        self.documents += other.documents;
        self.mentions.add(other.mentions);
        self.overlapping.add(other.overlapping);
        self.all += &other.all;
        self.shared += &other.shared;
        self.linking += &other.linking;
        match (&mut self.maximal, &other.maximal) {
            (Some((mentions, tally)), Some((more_mentions, term))) => {
                mentions.add(*more_mentions);
                *tally += term;
            }
            _ => self.maximal = None,
        }
        self.links.add(&other.links);
        self.classes.add(&other.classes, 1.0);
    }

    pub fn figures(&self, plans: &Plans, undefined: ZeroDivision) -> Figures {
        // Where nobody has anything to agree on, there is no figure.
        let value = |plan: &Plan, tally: &Tally, measure| {
            Some(plan.score(measure, tally, undefined)).filter(|score| score.divides_by_zero() != [true; 2])?.value()
        };
        let maximal = |measure| value(&plans.headline, &self.maximal.as_ref()?.1, measure);
        let mentions = self.mentions.f1(undefined);
        Figures {
            mentions,
            mentions_overlap: self.overlapping.f1(undefined),
            mentions_maximal: self.maximal.as_ref().and_then(|(mentions, _)| mentions.f1(undefined)),
            muc_shared: value(&plans.main, &self.linking, Measure::Muc),
            conll_shared: value(&plans.main, &self.linking, Measure::Conll).filter(|_| self.mentions.matched > 0),
            muc: value(&plans.main, &self.all, Measure::Muc),
            conll: mentions.and(value(&plans.main, &self.all, Measure::Conll)),
            muc_maximal: maximal(Measure::Muc),
            conll_maximal: mentions.and(maximal(Measure::Conll)),
        }
    }
}

/// The two sides of `alignment` without the mentions that neither links. `keeping` are the settings with singletons.
///
/// Dropping each side's own singletons would make a link that only one has look like a mention that only one has.
fn without_unlinked<'a>(alignment: &Alignment<'a>, keeping: &Settings, monitor: &dyn Monitor) -> Result<[Side<'a>; 2]> {
    let Linking { key, response, pairs } = Alignment::new(alignment.key, alignment.response, keeping, monitor)?.linking;
    let mut first_links = linked_mentions(&key, alignment.key);
    let mut second_links = linked_mentions(&response, alignment.response);
    for (ours, theirs) in pairs {
        let ours = key.mentions[ours as usize] as usize;
        let theirs = response.mentions[theirs as usize] as usize;
        first_links[ours] |= second_links[theirs];
        second_links[theirs] |= first_links[ours];
    }
    let mut sides = [alignment.key.clone(), alignment.response.clone()];
    for (side, is_linked) in sides.iter_mut().zip([first_links, second_links]) {
        side.restrict(|mention, _| is_linked[mention as usize]);
    }
    Ok(sides)
}

/// For each mention of `side`, whether it is in an entity of two or more.
fn linked_mentions(partition: &Partition, side: &Side) -> Vec<bool> {
    let mut is_linked = vec![false; side.document().mentions().len()];
    for (&mention, &entity) in partition.mentions.iter().zip(&partition.entities) {
        is_linked[mention as usize] = partition.sizes[entity as usize] > 1;
    }
    is_linked
}
