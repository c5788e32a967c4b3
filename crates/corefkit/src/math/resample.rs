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

/// Does `replicate` for each number below `count`, in batches that each have a `state` of their own.
pub(crate) fn replicates<S: Send>(
    count: usize,
    monitor: &dyn Monitor,
    state: impl Fn() -> S + Sync,
    replicate: impl Fn(&mut S, usize) + Sync,
) -> Result<Vec<S>> {
    monitor.map("resampling", (0..count).step_by(BATCH).collect(), |start| {
        let mut state = state();
        (start..count.min(start + BATCH)).for_each(|number| replicate(&mut state, number));
        Ok(state)
    })
}

/// The indices of `count` items that are drawn, with replacement, for a replicate.
pub(crate) fn draws(count: usize, seed: u64, replicate: usize) -> impl Iterator<Item = usize> {
    let mut generator = generator(seed, replicate as u64);
    (0..count).map(move |_| generator.random_range(0..count as u32) as usize)
}

/// The central 95% of `values`, which it reorders.
pub(crate) fn interval(values: &mut [f64]) -> Option<[f64; 2]> {
    let last = values.len().checked_sub(1)?;
    Some(
        [0.025, 0.975]
            .map(|share| *values.select_nth_unstable_by((share * last as f64).round() as usize, f64::total_cmp).1),
    )
}
