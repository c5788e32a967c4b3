//! The paired randomisation test, and Holm's correction.

use rand::RngExt;

use super::resample::generator;

/// The ways in which a test swaps the members of some pairs, and keeps those of the others.
///
/// A way has a bit for each pair, which is set if that is swapped: `0b101` swaps pairs 0 and 2. If all ways are tried,
/// these are the bits of the way's number. Otherwise they are random.
#[derive(Clone, Copy)]
pub(crate) struct Swaps {
    /// The number of ways.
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

    /// The pairs that way `number` keeps, and those that it swaps. `order` is room for them, with a slot for each pair.
    pub fn divide<'a>(&self, number: usize, order: &'a mut [usize]) -> (&'a [usize], &'a [usize]) {
        // The bootstrap takes streams from 0 upwards, so these go downwards from the last.
        let mut random = generator(self.seed, !(number as u64));
        let mut bits = number as u64;
        // Kept pairs fill `order` from the front, and swapped ones from the back.
        let mut front = 0;
        let mut back = order.len();
        for pair in 0..order.len() {
            if !self.is_exact && pair % 64 == 0 {
                bits = random.random();
            }
            // Writing at both ends and moving only one spares a branch that cannot be predicted.
            order[front] = pair;
            order[back - 1] = pair;
            let swapped = (bits & 1) as usize;
            front += 1 - swapped;
            back -= swapped;
            bits >>= 1;
        }
        order.split_at(front)
    }

    /// The p-value, if `extreme` of the ways give at least the observed difference.
    pub fn p(&self, extreme: usize) -> f64 {
        // The way that was observed counts too. A sample need not have it, so it is added.
        let observed = usize::from(!self.is_exact);
        (extreme + observed) as f64 / (self.count + observed) as f64
    }
}

/// Holm's step-down correction of one family of p-values. Those that are none do not count as tests.
///
/// Of n values, the least is multiplied by n, the next by n − 1, and so on. No result is less than the one before it.
pub(crate) fn holm(values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut tests = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        if let Some(p) = value {
            tests.push((index, p));
        }
    }
    tests.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut corrected = vec![None; values.len()];
    let mut highest = 0.0f64;
    for (rank, &(index, p)) in tests.iter().enumerate() {
        highest = highest.max(p * (tests.len() - rank) as f64);
        corrected[index] = Some(highest.min(1.0));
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
