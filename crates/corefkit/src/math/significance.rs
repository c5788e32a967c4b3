//! The paired randomisation test, and Holm's correction.

use rand::RngExt;

use super::generator;

/// The ways to swap some of several pairs that a test tries.
#[derive(Clone, Copy)]
pub(crate) struct Swaps {
    pub count: usize,
    /// Whether these are all the ways, and not a sample.
    pub is_exact: bool,
    seed: u64,
}

impl Swaps {
    /// All the ways for `pairs`, if there are at most `most`; otherwise that many at random.
    pub fn new(pairs: usize, most: usize, seed: u64) -> Self {
        let is_exact = most.checked_ilog2().is_some_and(|bits| pairs <= bits as usize);
        Self { count: if is_exact { 1 << pairs } else { most }, is_exact, seed }
    }

    /// Puts the number of each pair in `order`, and gives those that way `number` keeps and those that it swaps.
    pub fn divide<'a>(&self, number: usize, order: &'a mut [usize]) -> (&'a [usize], &'a [usize]) {
        // The bootstrap counts its streams from the other end.
        let mut random = generator(self.seed, !(number as u64));
        let (mut bits, mut front, mut back) = (number as u64, 0, order.len());
        for pair in 0..order.len() {
            if !self.is_exact && pair % 64 == 0 {
                bits = random.random();
            }
            // Writing at both ends spares a branch that cannot be predicted.
            (order[front], order[back - 1]) = (pair, pair);
            let swapped = (bits & 1) as usize;
            (front, back, bits) = (front + 1 - swapped, back - swapped, bits >> 1);
        }
        order.split_at(front)
    }

    /// The p-value, if `extreme` of the ways give at least the observed difference.
    pub fn p(&self, extreme: usize) -> f64 {
        // A sample is joined by the way that was observed.
        let observed = usize::from(!self.is_exact);
        (extreme + observed) as f64 / (self.count + observed) as f64
    }
}

/// Holm's step-down correction of one family of p-values. Those that are none do not count as tests.
pub(crate) fn holm(values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut tests: Vec<(usize, f64)> = values.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?))).collect();
    tests.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut corrected, mut highest) = (vec![None; values.len()], 0.0f64);
    for (rank, &(at, p)) in tests.iter().enumerate() {
        highest = highest.max(p * (tests.len() - rank) as f64);
        corrected[at] = Some(highest.min(1.0));
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::holm;

    #[test]
    fn holm_steps_down_never_falls_and_stops_at_one() {
        let corrected = holm(&[Some(0.125), None, Some(0.03125), Some(0.140625), Some(0.75), Some(0.625)]);
        assert_eq!(corrected, [Some(0.5), None, Some(0.15625), Some(0.5), Some(1.0), Some(1.0)]);
    }
}
