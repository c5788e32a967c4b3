//! The line that begins a document and names it: `#begin document (story); part 002`.

use crate::Format;
use crate::model::{Document, Original};
use crate::write::layout::{first_piece, original};
use crate::write::names::{Likeness, ProposedName};

/// A name as a header has it: `story_2` is part 2 of `story`.
pub(super) struct PartName<'a> {
    pub document: &'a str,
    pub part: u32,
}

impl<'a> PartName<'a> {
    /// A name that does not end in a plain number is part 0.
    pub fn parse(plain: &'a str) -> Self {
        if let Some((document, digits)) = plain.rsplit_once('_')
            && let Ok(part) = digits.parse::<u32>()
            && part.to_string() == digits
            && !document.is_empty()
        {
            return Self { document, part };
        }
        Self { document: plain, part: 0 }
    }

    pub fn header(&self) -> String {
        format!("#begin document ({}); part {:03}", self.document, self.part)
    }
}

/// The header that a document was read with.
pub(super) struct Header<'a> {
    pub line: &'a str,
    name: &'a str,
}

impl<'a> Header<'a> {
    pub fn find(original: &'a Original) -> Option<Self> {
        first_piece(original).lines().find_map(Self::parse)
    }

    fn parse(line: &'a str) -> Option<Self> {
        let comment = line.trim_start().strip_prefix('#')?;
        let name = comment.trim_start().strip_prefix("begin document")?;
        Some(Self { line, name: name.trim() })
    }

    /// Whether it still names the document. Reading renames documents of one name from different files.
    pub fn names(&self, document: &Document) -> bool {
        self.name == document.name.text
    }
}

pub(super) fn propose_name(document: &Document) -> ProposedName {
    let plain = document.name.plain();
    let header = original(document, Format::Conll).and_then(Header::find);
    let keeps_header = header.is_some_and(|header| header.names(document));
    let name = if keeps_header { plain.clone() } else { as_first_cell(&plain) };
    let part_name = PartName::parse(&name);
    let read_back = format!("{}_{}", part_name.document, part_name.part);
    let likeness = if read_back == plain {
        Likeness::Same
    } else if name == plain {
        Likeness::Equivalent
    } else {
        Likeness::Changed
    };
    // A suffix goes before the part 0 that is implied, so the key leaves that out.
    let key = if part_name.part == 0 { part_name.document.into() } else { read_back };
    ProposedName { name, key, likeness }
}

/// The name is also the first cell of each row, which may neither hold a space nor begin a comment.
fn as_first_cell(name: &str) -> String {
    match name.trim_start_matches('#') {
        "" => "document".into(),
        name => name.replace(char::is_whitespace, "_"),
    }
}
