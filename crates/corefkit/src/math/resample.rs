//! Seeded resampling. Each replicate has a stream of its own, so the number of threads changes nothing.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Monitor, Result};

/// The replicates that one thread makes at a time.
const BATCH: usize = 250;

/// The generator of stream `stream` under `seed`.
pub(crate) fn generator(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    generator.set_stream(stream);
    generator
}

/// Calls `replicate` for each number below `count`, in parallel batches.
///
/// Each batch collects its results in a state from `new_state`. Gives those states, in order.
pub(crate) fn replicates<S: Send>(
    count: usize,
    monitor: &dyn Monitor,
    new_state: impl Fn() -> S + Sync,
    replicate: impl Fn(&mut S, usize) + Sync,
) -> Result<Vec<S>> {
    let batch_starts = (0..count).step_by(BATCH).collect();
    monitor.map("resampling", batch_starts, |start| {
        let mut state = new_state();
        for number in start..count.min(start + BATCH) {
            replicate(&mut state, number);
        }
        Ok(state)
    })
}

/// The indices of `count` items that are drawn, with replacement, for a replicate.
pub(crate) fn draws(count: usize, seed: u64, replicate: usize) -> impl Iterator<Item = usize> {
    let mut generator = generator(seed, replicate as u64);
    (0..count).map(move |_| generator.random_range(0..count as u32) as usize)
}

/// The lower and the upper bound of the central 95% of `values`, if there are any. Reorders them.
pub(crate) fn interval(values: &mut [f64]) -> Option<[f64; 2]> {
    if values.is_empty() {
        return None;
    }
    Some([quantile(values, 0.025), quantile(values, 0.975)])
}

/// The value that is nearest to `share` of the way from the least to the greatest, by rank.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    let rank = (share * (values.len() - 1) as f64).round() as usize;
    let (_, value, _) = values.select_nth_unstable_by(rank, f64::total_cmp);
    *value
}
