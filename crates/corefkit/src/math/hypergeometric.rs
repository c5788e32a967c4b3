//! An expectation under the hypergeometric distribution.

/// Terms this much smaller than the mode's cannot change a sum of doubles.
const NEGLIGIBLE: f64 = 1e-20;

/// The expected `n · log2(n)`, where `n` is the overlap of two random subsets of `a` and `b` out of `total`.
///
/// The likeliest overlap gets the weight 1. The other weights follow outwards from it by their ratios, until they
/// vanish, and the sum is divided by the total weight. That needs no factorials.
///
/// `n_log_n` holds the function's values up to `min(a, b)`.
pub(crate) fn expected_n_log_n(a: u32, b: u32, total: u32, n_log_n: &[f64]) -> f64 {
    let least = (a + b).saturating_sub(total);
    let most = a.min(b);
    let distribution = Hypergeometric { a: f64::from(a), b: f64::from(b), total: f64::from(total) };
    let mode = distribution.mode().clamp(least, most);
    let mut total_weight = 1.0;
    let mut sum = n_log_n[mode as usize];

    let mut weight = 1.0;
    for overlap in mode..most {
        weight *= distribution.ratio_to_next(overlap);
        if weight <= NEGLIGIBLE {
            break;
        }
        total_weight += weight;
        sum += weight * n_log_n[overlap as usize + 1];
    }

    let mut weight = 1.0;
    for overlap in (least..mode).rev() {
        weight /= distribution.ratio_to_next(overlap);
        if weight <= NEGLIGIBLE {
            break;
        }
        total_weight += weight;
        sum += weight * n_log_n[overlap as usize];
    }
    sum / total_weight
}

#[derive(Clone, Copy)]
struct Hypergeometric {
    a: f64,
    b: f64,
    total: f64,
}

impl Hypergeometric {
    fn mode(self) -> u32 {
        ((self.a + 1.0) * (self.b + 1.0) / (self.total + 2.0)) as u32
    }

    /// P(overlap + 1) / P(overlap).
    fn ratio_to_next(self, overlap: u32) -> f64 {
        let Self { a, b, total } = self;
        let n = f64::from(overlap);
        (a - n) * (b - n) / ((n + 1.0) * (total - a - b + n + 1.0))
    }
}
