//! The mean of a figure that some pairs of annotators lack.

/// The mean of `figure` over the `pairs` that have it; none if none does.
pub(super) fn mean<T>(pairs: &[T], figure: impl Fn(&T) -> Option<f64>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0;
    for value in pairs.iter().filter_map(figure) {
        sum += value;
        count += 1;
    }
    (count > 0).then(|| sum / f64::from(count))
}
