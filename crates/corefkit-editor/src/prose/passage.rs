//! Places in a document's [`Prose`](super::Prose).

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

/// The characters from `start` up to, but not including, `end`. Both count UTF-16 code units, as a page does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// The characters of a mention: one run, or several if it has gaps. There is always at least one.
///
/// Passages sort in reading order: the earlier start first, then the longer one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Run>")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Passage(Vec<Run>);

impl Passage {
    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    /// From the first character to the last, gaps included.
    pub fn hull(&self) -> Run {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { unreachable!("a passage has a run") };
        Run { start: first.start, end: last.end }
    }

    /// The characters that `other` has too, if there are any.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let mut common = Vec::new();
        for &run in self.runs() {
            for limit in other.runs().iter().filter(|limit| limit.overlaps(run)) {
                common.push(Run { start: run.start.max(limit.start), end: run.end.min(limit.end) });
            }
        }
        common.try_into().ok()
    }
}

impl From<Run> for Passage {
    fn from(run: Run) -> Self {
        Self(vec![run])
    }
}

impl TryFrom<Vec<Run>> for Passage {
    type Error = &'static str;

    fn try_from(runs: Vec<Run>) -> Result<Self, Self::Error> {
        if runs.is_empty() { Err("a passage has no characters") } else { Ok(Self(runs)) }
    }
}

impl Ord for Passage {
    fn cmp(&self, other: &Self) -> Ordering {
        let (this, that) = (self.hull(), other.hull());
        (this.start, Reverse(this.end), &self.0).cmp(&(that.start, Reverse(that.end), &other.0))
    }
}

impl PartialOrd for Passage {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
