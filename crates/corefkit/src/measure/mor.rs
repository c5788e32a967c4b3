//! MOR, the mention overlap ratio of the CRAC shared tasks: mentions are paired one to one for the most
//! shared nodes, whatever the matching mode, and those are divided by each side's summed lengths.

use super::ratio::{ratio, sum};
use super::{Definition, MeasureInput};
use crate::Result;
use crate::align::overlapping;
use crate::math::{Edge, assign};

pub(super) const MOR: Definition = ratio("MOR", tally);

fn tally(evidence: &MeasureInput) -> Result<Vec<f64>> {
    let (mut shared, mut key_nodes, mut response_nodes) = (0.0, 0.0, 0.0);
    for [key, response] in evidence.documents.iter().map(|alignment| alignment.offered()) {
        let [keys, responses] = [key, response].map(|offered| offered.all().collect::<Vec<_>>());
        let edge =
            |(row, column)| Edge { row, column, weight: key.extent(row).overlap(response.extent(column)).into() };
        let edges: Vec<Edge> = overlapping(key, &keys, response, &responses).into_iter().map(edge).collect();
        let chosen = assign(keys.len(), responses.len(), &edges, evidence.monitor)?;
        shared += sum(chosen.into_iter().map(|index| edges[index as usize].weight));
        key_nodes += sum(key.all().map(|at| key.extent(at).size().into()));
        response_nodes += sum(response.all().map(|at| response.extent(at).size().into()));
    }
    Ok(vec![shared, key_nodes, shared, response_nodes])
}
