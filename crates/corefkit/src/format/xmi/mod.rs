//! UIMA XMI, as INCEpTION and CorefAnnotator write it.
//!
//! A file is a flat list of elements. One, the `Sofa`, holds the text. The others point into it with `begin` and
//! `end`, and at each other by `xmi:id`. An element's name is its *type*, and its attributes are its *features*.
//!
//! ```text
//! <xmi:XMI xmlns:xmi="http://www.omg.org/XMI" …>
//!   <coref:CoreferenceLink xmi:id="1" sofa="9" begin="0" end="4" next="2"/>
//!   <coref:CoreferenceLink xmi:id="2" sofa="9" begin="10" end="15"/>
//!   <coref:CoreferenceChain xmi:id="3" sofa="9" first="1"/>
//!   <cas:Sofa xmi:id="9" sofaID="_InitialView" sofaString="Bees feed their queen"/>
//! </xmi:XMI>
//! ```
//!
//! Each tool has types of its own: see [`inception`] and [`coref_annotator`].

mod cas;
mod coref_annotator;
mod inception;
mod layers;
mod placing;

use std::ops::Range;

use super::{ReadContext, xml};
use crate::model::Document;
use crate::source::Source;
use crate::{Log, Result};
use cas::Cas;

/// How far after `&#` the `;` of a reference is looked for.
const LONGEST_NUMBER: usize = 10;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<xmi:XMI", "http://www.omg.org/XMI"])
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let document = match without_controls(context.source.text()) {
        Some(bytes) => {
            let source = Source::decode(context.file.name.clone(), &bytes, encoding_rs::UTF_8)?;
            read_document(context, &source, log)?
        }
        None => read_document(context, context.source, log)?,
    };
    Ok(vec![document])
}

fn read_document(context: &ReadContext, source: &Source, log: &mut Log) -> Result<Document> {
    let tree = xml::parse(source)?;
    let cas = Cas::new(source, &tree, log)?;
    if cas.elements().any(coref_annotator::is_mention) {
        coref_annotator::read(&cas, log)
    } else {
        inception::read(context, &cas, log)
    }
}

/// The file with tabs for its control characters, if it has any. XML 1.1 may refer to those, but the parser refuses it.
///
/// `&#12;` becomes `&#09;`, which keeps every offset, both in the file and in its text.
fn without_controls(text: &str) -> Option<Vec<u8>> {
    let declaration = text.trim_start().strip_prefix("<?xml")?.split('>').next()?;
    if !declaration.contains("1.1") {
        return None;
    }
    let mut changed: Option<Vec<u8>> = None;
    for reference in memchr::memmem::find_iter(text.as_bytes(), "&#") {
        let Some(number) = control_number(text, reference + "&#".len()) else { continue };
        let bytes = changed.get_or_insert_with(|| text.into());
        bytes[number.clone()].fill(b'0');
        bytes[number.end - 1] = b'9';
    }
    // The mark overrides whichever encoding the declaration names.
    changed.map(|bytes| [BYTE_ORDER_MARK.as_bytes(), &bytes].concat())
}

/// The bytes of the number that begins at `start`, as `12` or `xC`, if it is that of a character that XML 1.0 lacks.
fn control_number(text: &str, start: usize) -> Option<Range<usize>> {
    let end = start + text[start..].bytes().take(LONGEST_NUMBER).position(|byte| byte == b';')?;
    let number = &text[start..end];
    let code = match number.strip_prefix('x') {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
        None => number.parse(),
    };
    matches!(code, Ok(1..=8 | 11 | 12 | 14..=31)).then_some(start..end)
}
