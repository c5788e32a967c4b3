//! The ways in which an annotation tool may have counted a text's characters.

use unicode_normalization::char::{compose, decompose_canonical};

/// In UTF-8, a byte from this one up begins a character that takes two units in UTF-16.
const FOUR_BYTE_LEAD: u8 = 0xF0;

/// A way of counting characters. The default counts each code point of the text at hand once.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct CharCounting {
    /// What every line end counted for, if not as it is now.
    line_end_width: Option<usize>,
    accents: Accents,
    counts_byte_order_mark: bool,
    counts_utf16_units: bool,
    skips_trailing_spaces: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Accents {
    #[default]
    Unchanged,
    Composed,
    Decomposed,
}

impl CharCounting {
    /// Every way but the default that could make a difference to `text`. Of two that fit equally, the earlier wins.
    pub fn alternatives(text: &str) -> impl Iterator<Item = Self> + use<> {
        let other_width = if text.contains("\r\n") { 1 } else { 2 };
        let mut countings = vec![Self::default(), Self { line_end_width: Some(other_width), ..Self::default() }];
        add_variants(&mut countings, |counting| Self { counts_byte_order_mark: true, ..counting });
        if text.bytes().any(|byte| byte >= FOUR_BYTE_LEAD) {
            add_variants(&mut countings, |counting| Self { counts_utf16_units: true, ..counting });
        }
        if text.contains(" \n") || text.contains(" \r") {
            add_variants(&mut countings, |counting| Self { skips_trailing_spaces: true, ..counting });
        }
        if !text.is_ascii() {
            let with_unchanged_accents = countings.clone();
            for accents in [Accents::Composed, Accents::Decomposed] {
                countings.extend(with_unchanged_accents.iter().map(|&counting| Self { accents, ..counting }));
            }
        }
        countings.into_iter().skip(1)
    }

    /// The byte at which each counted position begins, and then the end of the text.
    ///
    /// A character that counted twice has its byte there twice, and one that did not count is left out.
    pub fn starts(self, text: &str) -> Vec<u32> {
        let mut starts = Vec::with_capacity(text.len() + 2);
        if self == Self::default() {
            // Nearly every text needs only this, which is much faster than the general way.
            starts.extend(text.char_indices().map(|(start, _)| start as u32));
        } else {
            self.push_starts(text, &mut starts);
        }
        starts.push(text.len() as u32);
        starts
    }

    fn push_starts(self, text: &str, starts: &mut Vec<u32>) {
        if self.counts_byte_order_mark {
            starts.push(0);
        }
        let mut previous = '\0';
        let mut skips_these_spaces = false;
        for (start, mut character) in text.char_indices() {
            // It is decided at the first of several spaces, so that each is looked at only twice.
            if self.skips_trailing_spaces && character == ' ' && previous != ' ' {
                skips_these_spaces = text[start..].trim_start_matches(' ').starts_with(['\n', '\r']);
            }
            let mut width = if self.counts_utf16_units { character.len_utf16() } else { 1 };
            if character == ' ' && skips_these_spaces {
                width = 0;
            } else if character == '\n'
                && let Some(line_end_width) = self.line_end_width
            {
                // A carriage return before it has counted already.
                width = line_end_width - usize::from(previous == '\r');
            } else if self.accents == Accents::Composed
                && let Some(composed) = compose(previous, character)
            {
                width = 0;
                // A further accent may compose with the two.
                character = composed;
            } else if self.accents == Accents::Decomposed {
                width += decomposed_length(character) - 1;
            }
            for _ in 0..width {
                starts.push(start as u32);
            }
            previous = character;
        }
    }
}

/// Appends a changed copy of each of `countings`.
fn add_variants(countings: &mut Vec<CharCounting>, change: fn(CharCounting) -> CharCounting) {
    let variants: Vec<CharCounting> = countings.iter().copied().map(change).collect();
    countings.extend(variants);
}

fn decomposed_length(character: char) -> usize {
    let mut length = 0;
    decompose_canonical(character, |_| length += 1);
    length
}
