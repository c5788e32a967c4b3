//! MOR, the mention overlap ratio of the CRAC shared tasks: mentions are paired one to one for the most
//! shared nodes, whatever the matching mode, and those are divided by each side's summed lengths.

use super::definition::{Definition, MeasureInput, sum};
use crate::align::{ScoredMentionId, ScoredMentions, overlapping};
use crate::math::{Edge, assign};
use crate::{Both, Monitor, Result};

pub(super) const MOR: Definition = Definition::ratio("MOR", tally);

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let mut shared = 0.0;
    let mut key_nodes = 0.0;
    let mut response_nodes = 0.0;
    for alignment in input.documents {
        let scored = alignment.scored();
        shared += most_shared_nodes(scored, input.monitor)?;
        key_nodes += summed_sizes(scored.key);
        response_nodes += summed_sizes(scored.response);
    }
    Ok(vec![shared, key_nodes, shared, response_nodes])
}

fn most_shared_nodes(scored: Both<ScoredMentions>, monitor: &dyn Monitor) -> Result<f64> {
    let all: Both<Vec<ScoredMentionId>> = scored.map(|mentions| mentions.ids().collect());
    let mut edges = Vec::new();
    for pair in overlapping(scored, all.as_ref().map(Vec::as_slice)) {
        let shared = scored.key.extent(pair.key).overlap(scored.response.extent(pair.response));
        edges.push(Edge::between(pair, shared.into()));
    }
    let chosen = assign(all.key.len(), all.response.len(), &edges, monitor)?;
    Ok(sum(chosen.into_iter().map(|index| edges[index as usize].weight)))
}

fn summed_sizes(scored: ScoredMentions) -> f64 {
    sum(scored.ids().map(|mention| scored.extent(mention).size().into()))
}
