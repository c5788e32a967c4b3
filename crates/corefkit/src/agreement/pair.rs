//! What two annotators' versions of some documents give, before it is divided.

use super::classes::ClassCounts;
use super::link_types::LinkCounts;
use super::result::Figures;
use crate::align::{Alignment, Side};
use crate::measure::{Measure, Plan, Ratio, Tally};
use crate::settings::{Match, Mentions, Settings, ZeroDivision};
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

/// It adds up over documents.
#[derive(Clone)]
pub(super) struct PairTally {
    pub documents: usize,
    /// Each annotator's mentions, and those that match.
    pub mentions: [usize; 3],
    overlapping: usize,
    pub all: Tally,
    pub shared: Tally,
    /// Under `--match maximal`, if every document has a parse.
    maximal: Option<Tally>,
    pub links: LinkCounts,
    pub classes: ClassCounts,
}

impl PairTally {
    pub fn of(
        alignment: &Alignment,
        markables: Option<&Side>,
        attributes: &[String],
        (plans, settings): (&Plans, &Settings),
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let (linking, shared) = (&alignment.linking, alignment.shared());
        let under = |matching| {
            let settings = Settings { matching, mentions: Mentions::All, preset: None, ..settings.clone() };
            Alignment::new(alignment.key, alignment.response, &settings, monitor)
        };
        let maximal =
            (alignment.key.is_parsed() && alignment.response.is_parsed()).then(|| under(Match::Maximal)).transpose()?;
        let compared = if settings.mentions == Mentions::Shared { &shared } else { alignment };
        let acts = compared.acts();
        Ok(Self {
            documents: 1,
            mentions: [linking.key.mentions.len(), linking.response.mentions.len(), linking.pairs.len()],
            overlapping: under(Match::Overlap)?.linking.pairs.len(),
            all: plans.main.tally_of(alignment, settings, monitor)?,
            shared: plans.main.tally_of(&shared, settings, monitor)?,
            maximal: maximal.map(|maximal| plans.headline.tally_of(&maximal, settings, monitor)).transpose()?,
            links: LinkCounts::of(compared, &acts, markables),
            classes: ClassCounts::of(compared, &acts, attributes),
        })
    }

    pub fn add(&mut self, other: &Self) {
        self.documents += other.documents;
        self.mentions = std::array::from_fn(|index| self.mentions[index] + other.mentions[index]);
        self.overlapping += other.overlapping;
        self.all += &other.all;
        self.shared += &other.shared;
        self.maximal = self.maximal.take().zip(other.maximal.as_ref()).map(|(mut sum, term)| {
            sum += term;
            sum
        });
        self.links.add(&other.links);
        self.classes.add(&other.classes, 1.0);
    }

    pub fn figures(&self, plans: &Plans, undefined: ZeroDivision) -> Figures {
        // Where nobody has anything to agree on, there is no figure.
        let value = |plan: &Plan, tally: &Tally, measure| {
            Some(plan.score(measure, tally, undefined)).filter(|score| score.divides_by_zero() != [true; 2])?.value()
        };
        let [first, second, _] = self.mentions.map(|count| count as f64);
        let overlap = Ratio::of([self.overlapping as f64, first, self.overlapping as f64, second], undefined);
        let maximal = |measure| value(&plans.headline, self.maximal.as_ref()?, measure);
        let mentions = value(&plans.main, &self.all, Measure::Mentions);
        Figures {
            mentions,
            mentions_overlap: mentions.and(Some(overlap.f1)),
            mentions_maximal: maximal(Measure::Mentions),
            muc_shared: value(&plans.main, &self.shared, Measure::Muc),
            conll_shared: value(&plans.main, &self.shared, Measure::Conll).filter(|_| self.mentions[2] > 0),
            muc: value(&plans.main, &self.all, Measure::Muc),
            conll: mentions.and(value(&plans.main, &self.all, Measure::Conll)),
            muc_maximal: maximal(Measure::Muc),
            conll_maximal: mentions.and(maximal(Measure::Conll)),
        }
    }
}
