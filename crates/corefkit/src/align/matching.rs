//! Matches mentions one to one: zeros by their dependencies, then identical mentions, then the rest by a mode.

use std::cmp::Ordering;

use super::Side;
use crate::math::{Components, Edge, assign};
use crate::model::{Extent, MentionId, NodeId, Span};
use crate::settings::{Match, Settings, Zeros};
use crate::{Monitor, Result};

/// What being earlier adds to a pair's weight at most: far less than any real difference.
const TIE_BREAK: f64 = 1e-9;

/// The mentions of one side that are offered for matching. They are known by their positions here.
#[derive(Clone, Copy)]
pub(crate) struct ScoredMentions<'a> {
    pub side: &'a Side<'a>,
    pub mentions: &'a [MentionId],
}

impl<'a> ScoredMentions<'a> {
    pub fn extent(&self, at: u32) -> &'a Extent {
        self.side.extent(self.mentions[at as usize])
    }

    fn traits(&self, at: u32) -> super::Traits {
        self.side.traits(self.mentions[at as usize])
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.mentions.len() as u32
    }

    /// The order in which ties are won: by first node, last node and length.
    pub fn precedence(&self, at: u32) -> (Span, u32) {
        (self.extent(at).span(), self.extent(at).size())
    }

    /// The parents of a zero's head, each with its relation. A root is known by its sentence.
    fn parents(&self, at: u32) -> Vec<((bool, NodeId), &'a str)> {
        let (document, side) = (self.side.document(), self.side);
        let (mention, text) = (document.mention(self.mentions[at as usize]), document.text());
        let head = mention.head.unwrap_or(mention.extent.span().start);
        let first_word =
            || text.sentence(text.sentence_of(head)).positions().find(|&node| text.empty_node(node).is_none());
        let edges = text.empty_node(head).into_iter().flat_map(|empty| &empty.dependencies);
        let shared = |edge: &'a crate::model::Dependency| {
            Some(((edge.parent.is_none(), side.shared_node(edge.parent.or_else(first_word)?)?), edge.relation.as_str()))
        };
        let mut parents: Vec<_> = edges.filter_map(shared).collect();
        parents.sort_unstable();
        parents.dedup();
        parents
    }
}

/// The pairs so far.
pub(super) struct Matching<'a> {
    key: ScoredMentions<'a>,
    response: ScoredMentions<'a>,
    monitor: &'a dyn Monitor,
    /// Whether ties are looked for.
    finds_ties: bool,
    pub pairs: Vec<(u32, u32)>,
    /// The key mentions that another way to break ties would pair differently.
    pub tied: Vec<u32>,
    /// The key zeros that were paired with a zero elsewhere, although one of the two has a twin in its place.
    pub moved: Vec<u32>,
}

impl<'a> Matching<'a> {
    pub fn of(
        key: ScoredMentions<'a>,
        response: ScoredMentions<'a>,
        settings: &Settings,
        monitor: &'a dyn Monitor,
    ) -> Result<Self> {
        let finds_ties = settings.mirrors_corefud();
        let mut matching =
            Self { key, response, monitor, finds_ties, pairs: Vec::new(), tied: Vec::new(), moved: Vec::new() };
        let mut twins = identical(key.all().map(|at| key.extent(at)), response.all().map(|at| response.extent(at)));
        if settings.matching == Match::Head {
            twins.retain(|&(k, r)| key.traits(k).head == response.traits(r).head);
        }
        if settings.zeros == Zeros::Dependency && [key, response].iter().all(|offered| offered.side.has_zeros()) {
            matching.pair_zeros(&twins)?;
            let [key_free, response_free] = matching.free();
            twins.retain(|&(k, r)| key_free[k as usize] && response_free[r as usize]);
        }
        twins.append(&mut matching.pairs);
        matching.pairs = twins;
        if settings.matching != Match::Exact {
            matching.pair_rest(settings.matching)?;
        }
        matching.pairs.sort();
        Ok(matching)
    }

    /// Whether each key and each response mention is still unpaired.
    fn free(&self) -> [Vec<bool>; 2] {
        let [mut key, mut response] = [self.key, self.response].map(|offered| vec![true; offered.mentions.len()]);
        self.pairs.iter().for_each(|&(k, r)| (key[k as usize], response[r as usize]) = (false, false));
        [key, response]
    }

    fn pair_zeros(&mut self, twins: &[(u32, u32)]) -> Result<()> {
        let (key, response) = (self.key, self.response);
        let by_parent = |offered: ScoredMentions| -> Vec<_> {
            let zeros = offered.all().filter(|&at| offered.traits(at).is_zero);
            zeros.flat_map(|at| offered.parents(at).into_iter().map(move |(parent, _)| (parent, at))).collect()
        };
        let mut candidates = equal_keys(by_parent(key), by_parent(response));
        candidates.sort_unstable();
        candidates.dedup();
        self.choose(candidates, |k, r| {
            let (ours, theirs) = (key.parents(k), response.parents(r));
            let bare = |edges: &[(_, &str)]| -> Vec<(bool, NodeId)> {
                edges.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0).collect()
            };
            10.0 * dice(&ours, &theirs) + dice(&bare(&ours), &bare(&theirs))
        })?;
        let has_twin = |&(k, r): &(u32, u32)| {
            twins.binary_search_by_key(&k, |twin| twin.0).is_ok()
                || twins.binary_search_by_key(&r, |twin| twin.1).is_ok()
        };
        self.moved = self
            .pairs
            .iter()
            .filter(|pair| twins.binary_search(pair).is_err() && has_twin(pair))
            .map(|pair| pair.0)
            .collect();
        Ok(())
    }

    fn pair_rest(&mut self, mode: Match) -> Result<()> {
        let (key, response) = (self.key, self.response);
        let [key_left, response_left] =
            self.free().map(|free| (0..).zip(free).filter_map(|(at, free)| free.then_some(at)).collect::<Vec<u32>>());
        let same = |identity: fn(super::Traits) -> Option<Span>| {
            let keyed = |offered: ScoredMentions, left: &[u32]| {
                left.iter().filter_map(|&at| Some((identity(offered.traits(at))?, at))).collect()
            };
            equal_keys(keyed(key, &key_left), keyed(response, &response_left))
        };
        let mut candidates = match mode {
            Match::Head => same(|traits| traits.head.map(Span::at)),
            Match::Maximal => same(|traits| traits.maximal),
            _ => overlapping(key, &key_left, response, &response_left),
        };
        candidates.retain(|&(k, r)| {
            let (ours, theirs) = (key.extent(k), response.extent(r));
            match mode {
                Match::Partial => ours.covers(theirs) && key.traits(k).head.is_some_and(|head| theirs.contains(head)),
                Match::Min => {
                    ours.covers(theirs)
                        && key.side.minimal(key.mentions[k as usize]).is_some_and(|least| theirs.covers(&least))
                }
                _ => true,
            }
        });
        self.choose(candidates, |k, r| {
            let (ours, theirs) = (key.extent(k), response.extent(r));
            let whole =
                if mode == Match::Overlap { f64::from(ours.size() + theirs.size()) / 2.0 } else { ours.size().into() };
            f64::from(ours.overlap(theirs)) / whole
        })
    }

    /// Pairs `candidates` for the greatest total weight. On a tie the earlier mentions win, and keep their order.
    fn choose(&mut self, candidates: Vec<(u32, u32)>, weight: impl Fn(u32, u32) -> f64) -> Result<()> {
        let weighed = candidates.into_iter().map(|(row, column)| Edge { row, column, weight: weight(row, column) });
        let edges: Vec<Edge> = weighed.filter(|edge| edge.weight > 0.0).collect();
        let (rows, columns) = (self.key.mentions.len(), self.response.mentions.len());
        let mut components = Components::new(rows + columns);
        edges.iter().for_each(|edge| components.join(edge.row, rows as u32 + edge.column));
        let (components, _) = components.numbered();
        let early_key = earliness(self.key, &components[..rows], edges.iter().map(|edge| edge.row));
        let early_response = earliness(self.response, &components[rows..], edges.iter().map(|edge| edge.column));
        let solve = |bonus: f64| {
            let favoured = |edge: &Edge| Edge {
                weight: edge.weight + bonus * early_key[edge.row as usize] * early_response[edge.column as usize],
                ..*edge
            };
            assign(rows, columns, &edges.iter().map(favoured).collect::<Vec<_>>(), self.monitor)
        };
        let chosen = solve(TIE_BREAK)?;
        if self.finds_ties && chosen.len() < edges.len() {
            let other = solve(-TIE_BREAK)?;
            self.tied.extend(
                chosen
                    .iter()
                    .filter(|index| other.binary_search(index).is_err())
                    .map(|&index| edges[index as usize].row),
            );
        }
        self.pairs.extend(chosen.into_iter().map(|index| (edges[index as usize].row, edges[index as usize].column)));
        Ok(())
    }
}

/// For each mention, 1 if it is the first of its component, and nearer 0 the later it comes.
fn earliness(offered: ScoredMentions, components: &[u32], mentions: impl Iterator<Item = u32>) -> Vec<f64> {
    let mut is_known = vec![false; components.len()];
    let distinct = mentions.filter(|&at| !std::mem::replace(&mut is_known[at as usize], true));
    let mut ordered: Vec<_> = distinct.map(|at| (components[at as usize], offered.precedence(at), at)).collect();
    ordered.sort_unstable();
    let mut earliness = vec![0.0; components.len()];
    for component in ordered.chunk_by(|a, b| a.0 == b.0) {
        for (rank, &(.., at)) in component.iter().enumerate() {
            earliness[at as usize] = 1.0 - rank as f64 / component.len() as f64;
        }
    }
    earliness
}

/// The Dice coefficient of two sorted sets.
fn dice<T: Ord>(a: &[T], b: &[T]) -> f64 {
    2.0 * a.iter().filter(|item| b.binary_search(item).is_ok()).count() as f64 / (a.len() + b.len()) as f64
}

/// The positions of equal extents in two sorted lists.
pub(crate) fn identical<'a>(
    key: impl Iterator<Item = &'a Extent>,
    response: impl Iterator<Item = &'a Extent>,
) -> Vec<(u32, u32)> {
    let mut pairs = Vec::with_capacity(key.size_hint().0);
    let mut response = (0..).zip(response).peekable();
    for (k, wanted) in (0..).zip(key) {
        while let Some(&(r, found)) = response.peek() {
            match found.cmp(wanted) {
                Ordering::Less => _ = response.next(),
                Ordering::Greater => break,
                Ordering::Equal => {
                    pairs.push((k, r));
                    response.next();
                    break;
                }
            }
        }
    }
    pairs
}

/// Every pair of mentions with the same key.
fn equal_keys<K: Ord + Copy>(key: Vec<(K, u32)>, mut response: Vec<(K, u32)>) -> Vec<(u32, u32)> {
    response.sort_unstable();
    let partners = |(wanted, k): (K, u32)| {
        let from = response.partition_point(|&(found, _)| found < wanted);
        response[from..].iter().take_while(move |&&(found, _)| found == wanted).map(move |&(_, r)| (k, r))
    };
    key.into_iter().flat_map(partners).collect()
}

/// Every pair of the listed mentions whose spans overlap.
pub(crate) fn overlapping(
    key: ScoredMentions,
    keys: &[u32],
    response: ScoredMentions,
    responses: &[u32],
) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    // Of two spans that overlap, one begins inside the other.
    let mut beginning_inside =
        |outer: ScoredMentions, outers: &[u32], inner: ScoredMentions, inners: &[u32], is_key: bool| {
            let mut rest = inners;
            for &at in outers {
                let span = outer.extent(at).span();
                let start = |&other: &u32| inner.extent(other).span().start;
                rest = &rest[rest.iter().take_while(|other| start(other) < span.start + u32::from(!is_key)).count()..];
                pairs.extend(
                    rest.iter()
                        .take_while(|other| start(other) < span.end)
                        .map(|&other| if is_key { (at, other) } else { (other, at) }),
                );
            }
        };
    beginning_inside(key, keys, response, responses, true);
    beginning_inside(response, responses, key, keys, false);
    pairs
}
