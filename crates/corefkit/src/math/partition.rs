//! The best partition of a few things, given what each pair gains by being together.

/// Each thing's part, named by its first member. It takes 3ⁿ steps for n things.
pub(crate) fn best_partition(count: usize, gain: impl Fn(usize, usize) -> f64) -> Vec<usize> {
    let members = |set: usize| (0..count).filter(move |thing| set >> thing & 1 == 1);
    let gains: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| if a < b { gain(a, b) } else { 0.0 }).collect()).collect();
    // For each set: its gain as one part, and the gain and first part of its best partition.
    let (mut whole, mut best) = (vec![0.0; 1 << count], vec![(0.0, 0); 1 << count]);
    for set in 1..1usize << count {
        let (first, rest) = (set.trailing_zeros() as usize, set & (set - 1));
        whole[set] = whole[rest] + members(rest).map(|other| gains[first][other]).sum::<f64>();
        best[set] = (best[rest].0, set ^ rest);
        let mut others = rest;
        while others > 0 {
            let part = others | 1 << first;
            if whole[part] + best[set ^ part].0 > best[set].0 {
                best[set] = (whole[part] + best[set ^ part].0, part);
            }
            others = (others - 1) & rest;
        }
    }
    let (mut parts, mut left) = (vec![0; count], (1usize << count) - 1);
    while left > 0 {
        members(best[left].1).for_each(|thing| parts[thing] = left.trailing_zeros() as usize);
        left ^= best[left].1;
    }
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn it_equals_brute_force(count in 1..6usize, gains in prop::collection::vec(-5..6i32, 25)) {
            let gain = |a: usize, b: usize| f64::from(gains[5 * a + b]);
            let total = |parts: &[usize]| -> f64 {
                (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).filter(|&(a, b)| parts[a] == parts[b]).map(|(a, b)| gain(a, b)).sum()
            };
            let labelling = |number: usize| (0..count as u32).map(|digit| number / count.pow(digit) % count).collect::<Vec<_>>();
            let best = (0..count.pow(count as u32)).map(|number| total(&labelling(number))).fold(0.0, f64::max);
            prop_assert_eq!(total(&best_partition(count, gain)), best);
        }
    }
}
