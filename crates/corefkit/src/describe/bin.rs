//! The bins of a histogram.

use serde::Serialize;

/// How many values lie in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bin {
    /// The least value.
    pub from: u32,
    /// The greatest; none for the last bin.
    pub to: Option<u32>,
    /// The number of values.
    pub count: usize,
}

impl Bin {
    /// Counts `values` into the bins that begin at `starts`. The first bin also takes any lower value.
    pub(crate) fn all(starts: &[u32], values: impl IntoIterator<Item = u32>) -> Vec<Self> {
        let mut bins = Vec::with_capacity(starts.len());
        for (place, &from) in starts.iter().enumerate() {
            let to = starts.get(place + 1).map(|next_start| next_start - 1);
            bins.push(Self { from, to, count: 0 });
        }
        for value in values {
            let place = starts.partition_point(|&start| start <= value).saturating_sub(1);
            bins[place].count += 1;
        }
        bins
    }

    /// The range in words, as in `3–5` or `21+`.
    pub fn label(&self) -> String {
        match self.to {
            Some(to) if to == self.from => to.to_string(),
            Some(to) => format!("{}–{to}", self.from),
            None => format!("{}+", self.from),
        }
    }
}
