//! The values in a cell of TSV: stacked with `|`, numbered with `[7]`, escaped with `\`.
//!
//! Cells are short, so plain loops over their bytes beat the searches of `str`.

use std::borrow::Cow;

/// What may follow a backslash.
const ESCAPED: &str = "\\[]|_-;*tnr";

/// Whether a cell has no annotation.
pub(super) fn is_empty(cell: &str) -> bool {
    matches!(cell, "_" | "")
}

/// Whether the byte at `offset` follows a backslash that is not itself escaped.
fn is_escaped(text: &str, offset: usize) -> bool {
    let backslashes = text.as_bytes()[..offset].iter().rev().take_while(|&&byte| byte == b'\\').count();
    backslashes % 2 == 1
}

/// The values of a cell, one for each annotation on its token: `a[1]` and `b[2]` in `a[1]|b[2]`.
pub(super) fn stacked(cell: &str) -> Stacked<'_> {
    Stacked { rest: if is_empty(cell) { None } else { Some(cell) } }
}

pub(super) struct Stacked<'a> {
    /// None once the last value is given.
    rest: Option<&'a str>,
}

impl<'a> Iterator for Stacked<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.take()?;
        for (offset, byte) in rest.bytes().enumerate() {
            if byte == b'|' && !is_escaped(rest, offset) {
                self.rest = Some(&rest[offset + 1..]);
                return Some(rest[..offset].trim_ascii());
            }
        }
        Some(rest.trim_ascii())
    }
}

/// One of the stacked values, such as `animal[7]`.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub text: &'a str,
    /// What is in the brackets after the text.
    pub brackets: Option<&'a str>,
}

impl<'a> Value<'a> {
    pub fn parse(written: &'a str) -> Self {
        if let Some(unclosed) = written.strip_suffix(']')
            && let Some(open) = unclosed.bytes().rposition(|byte| byte == b'[')
            && !is_escaped(written, open)
        {
            return Self { text: &unclosed[..open], brackets: Some(&unclosed[open + 1..]) };
        }
        Self { text: written, brackets: None }
    }
}

/// The numbers on either side of `separator`, as in `31-36`.
pub(super) fn number_pair(text: &str, separator: u8) -> Option<(u32, u32)> {
    let offset = text.bytes().position(|byte| byte == separator)?;
    Some((text[..offset].parse().ok()?, text[offset + 1..].parse().ok()?))
}

/// A backslash that escapes nothing stays.
pub(super) fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| byte == b'\\') {
        return value.into();
    }
    let mut plain = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
            continue;
        }
        plain.push(match characters.next_if(|&next| ESCAPED.contains(next)) {
            Some('t') => '\t',
            Some('n') => '\n',
            Some('r') => '\r',
            Some(literal) => literal,
            None => '\\',
        });
    }
    plain.into()
}
