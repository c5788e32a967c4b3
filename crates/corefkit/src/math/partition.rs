//! The best partition of a few things, given what each pair gains by being together.
//!
//! This is dynamic programming over subsets. The first member of a set must be in some part. So the set's best
//! partition is the best, over all such parts, of the part together with the best partition of what is left. For
//! {0, 1, 2}, the parts to try are {0}, {0, 1, 2}, {0, 2} and {0, 1}, in this order. The first wins a tie.

/// A set of things: bit i says whether it has thing i. A subset is a smaller number, so counting up meets it first.
type Set = usize;

/// The best partition of a set.
#[derive(Clone, Copy)]
struct Best {
    gain: f64,
    /// The part with the set's first member. The other parts are the best partition of what is left.
    first_part: Set,
}

/// Each thing's part, named by its first member. It takes 3ⁿ steps for n things.
pub(crate) fn best_partition(count: usize, gain: impl Fn(usize, usize) -> f64) -> Vec<usize> {
    let pair_gains: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| if a < b { gain(a, b) } else { 0.0 }).collect()).collect();
    let best = best_of_each_set(count, &pair_gains);
    let mut parts = vec![0; count];
    let mut left: Set = (1 << count) - 1;
    while left != 0 {
        let part = best[left].first_part;
        for thing in members(part, count) {
            parts[thing] = first_member(part);
        }
        left ^= part;
    }
    parts
}

fn best_of_each_set(count: usize, pair_gains: &[Vec<f64>]) -> Vec<Best> {
    let set_count: usize = 1 << count;
    let mut gain_as_one_part = vec![0.0; set_count];
    let mut best = vec![Best { gain: 0.0, first_part: 0 }; set_count];
    for set in 1..set_count {
        let first = first_member(set);
        let first_alone: Set = 1 << first;
        let rest = set ^ first_alone;
        let gain_of_first: f64 = members(rest, count).map(|other| pair_gains[first][other]).sum();
        gain_as_one_part[set] = gain_as_one_part[rest] + gain_of_first;

        best[set] = Best { gain: best[rest].gain, first_part: first_alone };
        let mut companions = rest;
        while companions != 0 {
            let part = first_alone | companions;
            let gain = gain_as_one_part[part] + best[set ^ part].gain;
            if gain > best[set].gain {
                best[set] = Best { gain, first_part: part };
            }
            // The next smaller subset of `rest`.
            companions = (companions - 1) & rest;
        }
    }
    best
}

fn first_member(set: Set) -> usize {
    set.trailing_zeros() as usize
}

fn members(set: Set, count: usize) -> impl Iterator<Item = usize> {
    (0..count).filter(move |thing| (set >> thing) & 1 == 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::pairs::all_pairs;

    fn total_gain(parts: &[usize], gain: impl Fn(usize, usize) -> f64) -> f64 {
        all_pairs(parts.len()).filter(|&[a, b]| parts[a] == parts[b]).map(|[a, b]| gain(a, b)).sum()
    }

    /// Every way to put `count` things in as many parts: the digits of each number in base `count`.
    fn all_labellings(count: usize) -> impl Iterator<Item = Vec<usize>> {
        let digits = count as u32;
        (0..count.pow(digits)).map(move |number| (0..digits).map(|digit| number / count.pow(digit) % count).collect())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn it_equals_brute_force(count in 1..6usize, gains in prop::collection::vec(-5..6i32, 25)) {
            let gain = |a: usize, b: usize| f64::from(gains[5 * a + b]);
            let best = all_labellings(count).map(|parts| total_gain(&parts, gain)).fold(0.0, f64::max);
            prop_assert_eq!(total_gain(&best_partition(count, gain), gain), best);
        }
    }
}
