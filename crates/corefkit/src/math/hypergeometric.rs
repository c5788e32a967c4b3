//! An expectation under the hypergeometric distribution.

/// Terms this much smaller than the mode's cannot change a sum of doubles.
const NEGLIGIBLE: f64 = 1e-20;

/// The expected `n · log2(n)`, where `n` is the overlap of two random subsets of `a` and `b` out of `total`.
///
/// Probabilities are built outwards from the mode by their ratios and then normalised, which needs
/// no factorials and stops where they vanish. `n_log_n` holds the function's values up to `min(a, b)`.
pub(crate) fn expected_n_log_n(a: u32, b: u32, total: u32, n_log_n: &[f64]) -> f64 {
    let (least, most) = ((a + b).saturating_sub(total), a.min(b));
    let (a, b, total) = (f64::from(a), f64::from(b), f64::from(total));
    // P(n + 1) / P(n)
    let ratio = |n: u32| {
        let n = f64::from(n);
        (a - n) * (b - n) / ((n + 1.0) * (total - a - b + n + 1.0))
    };
    let mode = (((a + 1.0) * (b + 1.0) / (total + 2.0)) as u32).clamp(least, most);
    let above = (mode..most).scan(1.0, |weight, n| {
        *weight *= ratio(n);
        (*weight > NEGLIGIBLE).then_some((n + 1, *weight))
    });
    let below = (least..mode).rev().scan(1.0, |weight, n| {
        *weight /= ratio(n);
        (*weight > NEGLIGIBLE).then_some((n, *weight))
    });
    let add = |(mass, sum), (n, weight): (u32, f64)| (mass + weight, sum + weight * n_log_n[n as usize]);
    let (mass, sum) = above.chain(below).fold((1.0, n_log_n[mode as usize]), add);
    sum / mass
}
