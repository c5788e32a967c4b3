//! Pending.

use super::Reading;
use crate::model::Document;
use crate::source::Source;
use crate::{Log, Result};

pub(super) fn recognises(_source: &Source) -> bool {
    false
}

pub(super) fn read(_reading: &Reading, _log: &mut Log) -> Result<Vec<Document>> {
    Ok(Vec::new())
}
