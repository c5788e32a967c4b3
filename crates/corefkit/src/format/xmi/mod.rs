//! UIMA XMI, as INCEpTION and CorefAnnotator write it.

mod cas;
mod coref_annotator;
mod layers;

use super::{ReadContext, xml};
use crate::model::Document;
use crate::source::Source;
use crate::{Log, Result};
use cas::Cas;

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<xmi:XMI", "http://www.omg.org/XMI"])
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let (bytes, plain);
    let source = match without_controls(reading.source.text()) {
        None => reading.source,
        Some(text) => {
            bytes = text;
            plain = Source::decode(reading.file.name.clone(), &bytes, encoding_rs::UTF_8)?;
            &plain
        }
    };
    let tree = xml::parse(source)?;
    let cas = Cas::new(source, &tree, log)?;
    let is_coref_annotator = cas.elements.iter().copied().any(coref_annotator::is_mention);
    Ok(vec![if is_coref_annotator { coref_annotator::read(&cas, log)? } else { layers::read(reading, &cas, log)? }])
}

/// XML 1.1 may refer to control characters, which the parser refuses. Tabs in their place keep every offset.
fn without_controls(text: &str) -> Option<Vec<u8>> {
    let declaration = text.trim_start().strip_prefix("<?xml")?.split('>').next()?;
    if !declaration.contains("1.1") {
        return None;
    }
    let mut changed: Option<Vec<u8>> = None;
    for start in memchr::memmem::find_iter(text.as_bytes(), "&#").map(|at| at + 2) {
        let Some(length) = text[start..].bytes().take(10).position(|byte| byte == b';') else { continue };
        let digits = &text[start..start + length];
        let code = digits.strip_prefix('x').map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
        if matches!(code, Ok(1..=8 | 11 | 12 | 14..=31)) {
            let digits = &mut changed.get_or_insert_with(|| text.into())[start..start + length];
            digits.fill(b'0');
            digits[length - 1] = b'9';
        }
    }
    // The mark overrides whichever encoding the declaration names.
    changed.map(|bytes| ["\u{feff}".as_bytes(), &bytes].concat())
}
