//! Plain text, which has no mentions yet.

use super::ReadContext;
use crate::model::{Document, Draft, Name, Text};
use crate::{Log, Result};

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let text = Text::from_prose(context.source.text().into());
    let mut draft = Draft::new(Name::default(), text);
    draft.place = context.source.place(1);
    Ok(vec![draft.finish(log)?])
}
