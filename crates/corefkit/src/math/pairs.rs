//! The pairs of numbered things.

/// Every pair of `count` things, in the order (0, 1), (0, 2), … (1, 2), …
pub(crate) fn all_pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
}

/// Where a pair is in that order. `a` must be less than `b`.
pub(crate) fn place_of_pair(count: usize, [a, b]: [usize; 2]) -> usize {
    // Thing 0 begins count − 1 pairs, thing 1 begins count − 2, and so on.
    let pairs_of_earlier_things = a * (2 * count - a - 1) / 2;
    pairs_of_earlier_things + b - a - 1
}
