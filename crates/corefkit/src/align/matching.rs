//! Matches mentions one to one, in three steps:
//!
//! 1. Zeros are paired by their dependencies, if the settings say so.
//! 2. *Twins*, which are mentions of the same nodes, are paired.
//! 3. Unless matching is exact, the rest are paired as the mode allows, for the greatest overlap in all.
//!
//! Steps 1 and 3 are assignment problems. Where several solutions are equally good, the earlier mentions win: each
//! pair gets a tiny bonus that grows with how early its two mentions are. Solving again with that bonus negated shows
//! whether there was such a tie.

use super::linking::MentionPair;
use super::partition::ScoredMentionId;
use super::scored::{ScoredMentions, identical, overlapping, with_equal_values};
use super::traits::Traits;
use super::zeros;
use crate::math::{Components, Edge, assign};
use crate::model::Span;
use crate::settings::{Match, Settings, Zeros};
use crate::{Both, Id, IdVec, Monitor, Party, Result};

/// What being earlier adds to a pair's weight at most: far less than any real difference.
const TIE_BREAK: f64 = 1e-9;

/// Which mentions match.
#[derive(Default)]
pub(super) struct Matches {
    pub pairs: Vec<MentionPair>,
    /// The key mentions that another way to break ties would pair differently, where the settings ask to know.
    pub tied: Vec<ScoredMentionId>,
    /// The key zeros that were paired with a zero elsewhere, although one of the two has a twin.
    pub moved: Vec<ScoredMentionId>,
}

/// The pairs come in the key's order.
pub(super) fn match_mentions(
    scored: Both<ScoredMentions>,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Matches> {
    let mut matcher = Matcher { scored, monitor, finds_ties: settings.mirrors_corefud(), found: Matches::default() };
    let mut twins = identical(scored.key.extents(), scored.response.extents());
    if settings.matching == Match::Head {
        twins.retain(|twin| scored.key.traits(twin.key).head == scored.response.traits(twin.response).head);
    }
    if settings.zeros == Zeros::Dependency && scored.key.side.has_zeros() && scored.response.side.has_zeros() {
        matcher.pair_zeros(&twins)?;
        let is_free = matcher.unpaired();
        twins.retain(|twin| is_free.key[twin.key] && is_free.response[twin.response]);
    }
    // The few zeros join the many twins, so that those are not copied.
    twins.append(&mut matcher.found.pairs);
    matcher.found.pairs = twins;
    if settings.matching != Match::Exact {
        matcher.pair_rest(settings.matching)?;
    }
    matcher.found.pairs.sort();
    Ok(matcher.found)
}

struct Matcher<'a> {
    scored: Both<ScoredMentions<'a>>,
    monitor: &'a dyn Monitor,
    finds_ties: bool,
    found: Matches,
}

impl Matcher<'_> {
    /// Whether each mention is still without a partner.
    fn unpaired(&self) -> Both<IdVec<ScoredMentionId, bool>> {
        let mut is_free = self.scored.map(|scored| IdVec::filled(true, scored.mentions.len()));
        for pair in &self.found.pairs {
            is_free.key[pair.key] = false;
            is_free.response[pair.response] = false;
        }
        is_free
    }

    /// `twins` are in the order of both sides at once.
    fn pair_zeros(&mut self, twins: &[MentionPair]) -> Result<()> {
        let scored = self.scored;
        self.pair_best(zeros::with_common_parent(scored), |pair| zeros::similarity(scored, pair))?;
        for pair in &self.found.pairs {
            let are_twins = twins.binary_search(pair).is_ok();
            let key_has_twin = twins.binary_search_by_key(&pair.key, |twin| twin.key).is_ok();
            let response_has_twin = twins.binary_search_by_key(&pair.response, |twin| twin.response).is_ok();
            if !are_twins && (key_has_twin || response_has_twin) {
                self.found.moved.push(pair.key);
            }
        }
        Ok(())
    }

    fn pair_rest(&mut self, mode: Match) -> Result<()> {
        let scored = self.scored;
        let left: Both<Vec<ScoredMentionId>> =
            self.unpaired().map(|is_free| is_free.ids().filter(|&mention| is_free[mention]).collect());
        let left = left.as_ref().map(Vec::as_slice);
        let mut allowed = match mode {
            Match::Head => with_same(scored, left, |traits| traits.head.map(Span::of_node)),
            Match::Maximal => with_same(scored, left, |traits| traits.maximal),
            Match::Exact | Match::Partial | Match::Min | Match::Overlap => overlapping(scored, left),
        };
        match mode {
            Match::Partial => allowed.retain(|&pair| is_inside_with_head(scored, pair)),
            Match::Min => allowed.retain(|&pair| is_inside_with_minimal_span(scored, pair)),
            Match::Exact | Match::Head | Match::Maximal | Match::Overlap => {}
        }
        self.pair_best(allowed, |pair| overlap_share(scored, pair, mode))
    }

    /// Takes those of the `allowed` pairs that have the greatest total weight, and no mention twice.
    fn pair_best(&mut self, allowed: Vec<MentionPair>, weight: impl Fn(MentionPair) -> f64) -> Result<()> {
        let mut edges: Vec<Edge> = allowed.into_iter().map(|pair| Edge::between(pair, weight(pair))).collect();
        edges.retain(|edge| edge.weight > 0.0);
        let earliness = self.earliness(&edges);
        let chosen = self.solve(&edges, &earliness, TIE_BREAK)?;
        if self.finds_ties && chosen.len() < edges.len() {
            let chosen_if_later_wins = self.solve(&edges, &earliness, -TIE_BREAK)?;
            for index in &chosen {
                if chosen_if_later_wins.binary_search(index).is_err() {
                    self.found.tied.push(edges[*index as usize].ends().key);
                }
            }
        }
        for index in chosen {
            self.found.pairs.push(edges[index as usize].ends());
        }
        Ok(())
    }

    /// The indices of the best `edges`, once each has up to `bonus` more for being early.
    fn solve(&self, edges: &[Edge], earliness: &Both<IdVec<ScoredMentionId, f64>>, bonus: f64) -> Result<Vec<u32>> {
        let mut favoured = edges.to_vec();
        for edge in &mut favoured {
            let pair: MentionPair = edge.ends();
            edge.weight += bonus * earliness.key[pair.key] * earliness.response[pair.response];
        }
        assign(earliness.key.len(), earliness.response.len(), &favoured, self.monitor)
    }

    /// For each mention, 1 if it is the first of those that compete with it, and nearer 0 the later it comes.
    fn earliness(&self, edges: &[Edge]) -> Both<IdVec<ScoredMentionId, f64>> {
        // Mentions compete if edges connect them. In this graph, the response's mentions follow the key's.
        let key_count = self.scored.key.mentions.len();
        let mut graph = Components::new(key_count + self.scored.response.mentions.len());
        for edge in edges {
            graph.join(edge.row, key_count as u32 + edge.column);
        }
        let (components, _) = graph.numbered();
        let (key, response) = components.split_at(key_count);
        let components = Both { key, response };
        Both::from_fn(|party| earliness_of_side(party, self.scored[party], components[party], edges))
    }
}

/// `components` has the component of each of this side's mentions.
fn earliness_of_side(
    party: Party,
    scored: ScoredMentions,
    components: &[u32],
    edges: &[Edge],
) -> IdVec<ScoredMentionId, f64> {
    let mut is_listed = IdVec::filled(false, components.len());
    let mut ordered = Vec::new();
    for edge in edges {
        let mention: ScoredMentionId = edge.ends()[party];
        if !is_listed[mention] {
            is_listed[mention] = true;
            ordered.push((components[mention.index()], scored.precedence(mention), mention));
        }
    }
    ordered.sort_unstable();
    let mut earliness = IdVec::filled(0.0, components.len());
    for rivals in ordered.chunk_by(|(component, ..), (next_component, ..)| component == next_component) {
        for (rank, &(.., mention)) in rivals.iter().enumerate() {
            earliness[mention] = 1.0 - rank as f64 / rivals.len() as f64;
        }
    }
    earliness
}

/// The pairs of `listed` mentions for which `identity` gives the same span.
fn with_same(
    scored: Both<ScoredMentions>,
    listed: Both<&[ScoredMentionId]>,
    identity: fn(Traits) -> Option<Span>,
) -> Vec<MentionPair> {
    with_equal_values(Both::from_fn(|party| {
        let mut by_identity = Vec::new();
        for &mention in listed[party] {
            if let Some(span) = identity(scored[party].traits(mention)) {
                by_identity.push((span, mention));
            }
        }
        by_identity
    }))
}

/// Whether the response mention is inside the key mention, and holds that one's head.
fn is_inside_with_head(scored: Both<ScoredMentions>, pair: MentionPair) -> bool {
    let response = scored.response.extent(pair.response);
    scored.key.extent(pair.key).covers(response)
        && scored.key.traits(pair.key).head.is_some_and(|head| response.contains(head))
}

/// Whether the response mention is inside the key mention, and holds that one's minimal span.
fn is_inside_with_minimal_span(scored: Both<ScoredMentions>, pair: MentionPair) -> bool {
    let response = scored.response.extent(pair.response);
    scored.key.extent(pair.key).covers(response)
        && scored.key.side.minimal(scored.key.mentions[pair.key]).is_some_and(|minimal| response.covers(&minimal))
}

/// The nodes that a pair shares, as a share of the key mention's. Matching by overlap favours neither side, and takes
/// the mean size of the two.
fn overlap_share(scored: Both<ScoredMentions>, pair: MentionPair, mode: Match) -> f64 {
    let key = scored.key.extent(pair.key);
    let response = scored.response.extent(pair.response);
    let whole = if mode == Match::Overlap { f64::from(key.size() + response.size()) / 2.0 } else { key.size().into() };
    f64::from(key.overlap(response)) / whole
}
