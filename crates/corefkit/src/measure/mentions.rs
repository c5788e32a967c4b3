//! Mention detection: the share of each side's mentions that are matched, whatever their entities.

use super::Definition;
use super::ratio::ratio;

pub(super) const MENTIONS: Definition =
    ratio("Mentions", |evidence| evidence.both_ways(|side| [evidence.table.matched().into(), side.mentions()]));
