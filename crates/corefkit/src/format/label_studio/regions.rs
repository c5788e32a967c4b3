//! The stretches of text that an annotation marks.

use std::borrow::Cow;

use super::export::{Annotation, Item, string};
use crate::diagnostic::quoted;
use crate::format::offsets::StandoffSpan;
use crate::model::{Chars, Span};
use crate::source::Source;
use crate::{Code, Log, Result};

/// A region as one control describes it. With several controls, it comes several times under one id.
pub(super) struct Region<'a> {
    pub item: &'a Item<'a>,
    pub span: Span<Chars>,
    /// Its words, if the export has them.
    pub quote: Option<Cow<'a, str>>,
}

impl Region<'_> {
    pub fn standoff_span(&self) -> StandoffSpan<'_> {
        StandoffSpan { fragments: std::slice::from_ref(&self.span), quote: self.quote.as_deref() }
    }
}

pub(super) fn read<'a>(source: &Source, annotation: &'a Annotation, log: &mut Log) -> Result<Vec<Region<'a>>> {
    let mut regions: Vec<Region> = Vec::new();
    for item in &annotation.result {
        let Some(value) = &item.value else { continue };
        let Some(start) = value.start else { continue };
        if let Some(first) = regions.first()
            && first.item.to_name != item.to_name
        {
            let message =
                format!("regions are in two texts, {} and {}", quoted(&first.item.to_name), quoted(&item.to_name));
            log.broken(source.problem(Code::Span, start.get(), message).remedy("show one <Text> in each task"))?;
            continue;
        }
        let Some(span) = value.span() else {
            let problem = source.problem(Code::Span, start.get(), "a region is not a span of characters");
            log.broken(problem.remedy("annotate a <Text>, not <HyperText> or <Paragraphs>"))?;
            continue;
        };
        let mut quote = value.text.and_then(string);
        // A note has what was typed in place of the region's words. Those are in the item before it.
        if quote.is_none()
            && let Some(previous) = regions.last()
            && previous.span == span
        {
            quote = previous.quote.clone();
        }
        regions.push(Region { item, span, quote });
    }
    Ok(regions)
}
