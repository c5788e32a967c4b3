//! The counts behind the figures of two annotators. They add up over documents, and are divided at the end.

use super::classes::ClassCounts;
use super::link_types::LinkCounts;
use super::result::Figures;
use crate::align::{Alignment, Linking, Partition, Side};
use crate::measure::{Measure, Plan, Ratio, Tally};
use crate::model::MentionId;
use crate::settings::{Match, Mentions, Settings, Singletons, ZeroDivision};
use crate::{IdVec, Monitor, Result};

/// Each annotator's mentions, and those that match.
#[derive(Clone, Copy, Default)]
pub(super) struct MentionCounts {
    pub first: usize,
    pub second: usize,
    pub matched: usize,
}

impl MentionCounts {
    fn count(alignment: &Alignment) -> Self {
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
        let matched = self.matched as f64;
        let counts = [matched, self.first as f64, matched, self.second as f64];
        (self.first + self.second > 0).then(|| Ratio::of(counts, undefined).f1)
    }
}

/// What a pair gives once each mention has all its modifiers.
#[derive(Clone)]
struct MaximalTally {
    mentions: MentionCounts,
    tally: Tally,
}

/// The counts of one pair of annotators, in one document or several.
#[derive(Clone)]
pub(super) struct PairTally {
    pub documents: usize,
    pub mentions: MentionCounts,
    /// Where any overlap is a match.
    overlapping: MentionCounts,
    /// As `score` counts.
    pub on_all_mentions: Tally,
    /// As `score` counts with the option `mentions = shared`.
    pub on_shared_mentions: Tally,
    /// For the figures on links alone. It differs from `on_shared_mentions` only if singletons are dropped, by keeping
    /// those that the other annotator links.
    on_links_alone: Tally,
    /// None unless every document has a parse.
    maximal: Option<MaximalTally>,
    pub links: LinkCounts,
    pub classes: ClassCounts,
}

impl PairTally {
    pub fn add(&mut self, other: &Self) {
        self.documents += other.documents;
        self.mentions.add(other.mentions);
        self.overlapping.add(other.overlapping);
        self.on_all_mentions += &other.on_all_mentions;
        self.on_shared_mentions += &other.on_shared_mentions;
        self.on_links_alone += &other.on_links_alone;
        if let (Some(sum), Some(term)) = (&mut self.maximal, &other.maximal) {
            sum.mentions.add(term.mentions);
            sum.tally += &term.tally;
        } else {
            self.maximal = None;
        }
        self.links.add(&other.links);
        self.classes.add(&other.classes, 1.0);
    }
}

/// Tallies pairs of annotators, and turns their tallies into figures.
pub(super) struct PairScorer<'a> {
    settings: &'a Settings,
    /// The measures that were asked for. It also tallies what the headline needs.
    pub plan: Plan,
    headline_plan: Plan,
    /// Those by which disagreement is tabulated.
    pub attributes: Vec<String>,
    monitor: &'a dyn Monitor,
}

impl<'a> PairScorer<'a> {
    pub fn new(
        measures: &[Measure],
        attributes: Vec<String>,
        settings: &'a Settings,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let headline = [Measure::Mentions, Measure::Conll];
        let plan = Plan::new(measures).also_tallying(&headline);
        Self { settings, plan, headline_plan: Plan::new(&headline), attributes, monitor }
    }

    /// Tallies one document. `scored` is the pair's alignment as `score` would make it.
    ///
    /// If singletons are dropped, that lacks each side's own singletons, so a link that only one has would look like a
    /// mention that only one has. The figures on mentions alone and on links alone need an alignment of their own then.
    pub fn tally(&self, scored: &Alignment, markables: Option<&Side>) -> Result<PairTally> {
        if self.settings.singletons != Singletons::Drop {
            return self.tally_alignments(scored, scored, markables);
        }
        let (first, second) = self.without_unlinked_mentions(scored)?;
        let marked = self.align(&first, &second, self.settings.matching, Singletons::Keep)?;
        self.tally_alignments(scored, &marked, markables)
    }

    /// `marked` has the mentions that count as marked, and `scored` those that `score` would count.
    fn tally_alignments(&self, scored: &Alignment, marked: &Alignment, markables: Option<&Side>) -> Result<PairTally> {
        let Self { settings, monitor, .. } = *self;
        let marked_by_both = marked.shared();
        let on_links_alone = self.plan.tally_of(&marked_by_both, settings, monitor)?;
        let on_shared_mentions = if settings.singletons == Singletons::Drop {
            self.plan.tally_of(&scored.shared(), settings, monitor)?
        } else {
            on_links_alone.clone()
        };
        let maximal = if scored.key.is_parsed() { Some(self.tally_maximal(scored, marked)?) } else { None };
        let overlapping =
            MentionCounts::count(&self.align(&marked.key, &marked.response, Match::Overlap, Singletons::Keep)?);
        let compared = if settings.mentions == Mentions::Shared { &marked_by_both } else { marked };
        let compared_mentions = compared.compared_mentions();
        Ok(PairTally {
            documents: 1,
            mentions: MentionCounts::count(marked),
            overlapping,
            on_all_mentions: self.plan.tally_of(scored, settings, monitor)?,
            on_shared_mentions,
            on_links_alone,
            maximal,
            links: LinkCounts::count(compared, &compared_mentions, markables),
            classes: ClassCounts::count(compared, &compared_mentions, &self.attributes),
        })
    }

    fn tally_maximal(&self, scored: &Alignment, marked: &Alignment) -> Result<MaximalTally> {
        let alignment = self.align(&scored.key, &scored.response, Match::Maximal, self.settings.singletons)?;
        let mentions = if self.settings.singletons == Singletons::Drop {
            MentionCounts::count(&self.align(&marked.key, &marked.response, Match::Maximal, Singletons::Keep)?)
        } else {
            MentionCounts::count(&alignment)
        };
        Ok(MaximalTally { mentions, tally: self.headline_plan.tally_of(&alignment, self.settings, self.monitor)? })
    }

    /// Aligns two sides on all their mentions, in another way than the settings say.
    fn align<'s>(
        &self,
        first: &'s Side<'s>,
        second: &'s Side<'s>,
        matching: Match,
        singletons: Singletons,
    ) -> Result<Alignment<'s>> {
        let settings =
            Settings { matching, singletons, mentions: Mentions::All, preset: None, ..self.settings.clone() };
        Alignment::new(first, second, &settings, self.monitor)
    }

    /// The two sides of `scored`, without the mentions that neither annotator links.
    fn without_unlinked_mentions<'s>(&self, scored: &Alignment<'s>) -> Result<(Side<'s>, Side<'s>)> {
        let with_singletons = self.align(&scored.key, &scored.response, self.settings.matching, Singletons::Keep)?;
        let Linking { key, response, pairs } = with_singletons.linking;
        let mut first_keeps = linked_mentions(&key, &scored.key);
        let mut second_keeps = linked_mentions(&response, &scored.response);
        for pair in pairs {
            let first_mention = key.mentions[pair.key];
            let second_mention = response.mentions[pair.response];
            let either_links = first_keeps[first_mention] || second_keeps[second_mention];
            first_keeps[first_mention] = either_links;
            second_keeps[second_mention] = either_links;
        }
        let mut first = scored.key.clone();
        let mut second = scored.response.clone();
        first.restrict(|mention, _| first_keeps[mention]);
        second.restrict(|mention, _| second_keeps[mention]);
        Ok((first, second))
    }

    pub fn figures(&self, tally: &PairTally) -> Figures {
        let undefined = self.settings.zero_division;
        let mut figures = Figures {
            mentions: tally.mentions.f1(undefined),
            mentions_overlap: tally.overlapping.f1(undefined),
            muc_shared: self.figure(&self.plan, &tally.on_links_alone, Measure::Muc),
            muc: self.figure(&self.plan, &tally.on_all_mentions, Measure::Muc),
            ..Figures::default()
        };
        // The CoNLL score is a mean, which has a value even where there are no mentions to agree on.
        let has_mentions = figures.mentions.is_some();
        if has_mentions {
            figures.conll = self.figure(&self.plan, &tally.on_all_mentions, Measure::Conll);
        }
        if tally.mentions.matched > 0 {
            figures.conll_shared = self.figure(&self.plan, &tally.on_links_alone, Measure::Conll);
        }
        if let Some(maximal) = &tally.maximal {
            figures.mentions_maximal = maximal.mentions.f1(undefined);
            figures.muc_maximal = self.figure(&self.headline_plan, &maximal.tally, Measure::Muc);
            if has_mentions {
                figures.conll_maximal = self.figure(&self.headline_plan, &maximal.tally, Measure::Conll);
            }
        }
        figures
    }

    /// None where nobody has anything to agree on, so that both recall and precision are 0/0.
    fn figure(&self, plan: &Plan, tally: &Tally, measure: Measure) -> Option<f64> {
        let score = plan.score(measure, tally, self.settings.zero_division);
        if score.divides_by_zero() == [true, true] { None } else { score.value() }
    }
}

/// For each mention of `side`, whether it is in an entity of two or more.
fn linked_mentions(partition: &Partition, side: &Side) -> IdVec<MentionId, bool> {
    let mut is_linked = IdVec::filled(false, side.document().mentions().len());
    for (&mention, &entity) in partition.mentions.iter().zip(&partition.entities) {
        is_linked[mention] = partition.sizes[entity] > 1;
    }
    is_linked
}
