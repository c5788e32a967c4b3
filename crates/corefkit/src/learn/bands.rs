//! Counts and distances in bands, so that near values share a weight.

/// 0 to 5 stand for themselves. Then come two bands for each doubling: 6–7, 8–11, 12–15, 16–23 and so on.
pub(super) fn band(value: u32) -> u32 {
    if value <= 5 {
        return value;
    }
    let doublings = value.ilog2();
    let upper_half = (value >> (doublings - 1)) & 1;
    2 * doublings + upper_half + 1
}

/// 0, 1, 2–3, 4–7 and so on.
pub(super) fn wide_band(value: u32) -> u32 {
    value.bit_width()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_widen_and_skip_no_number() {
        assert_eq!([5, 6, 7, 8, 11, 12, 15, 16].map(band), [5, 6, 6, 7, 7, 8, 8, 9]);
        assert_eq!([0, 1, 2, 3, 4, 7, 8].map(wide_band), [0, 1, 2, 2, 3, 3, 4]);
    }
}
