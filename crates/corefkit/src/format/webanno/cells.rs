//! The values in a cell of TSV: stacked with `|`, numbered with `[7]`, escaped with `\`.

use std::borrow::Cow;

/// Whether the byte at `at` follows a backslash that is not itself escaped.
fn is_escaped(text: &str, at: usize) -> bool {
    text.as_bytes()[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// The stacked values of a cell.
pub(super) fn stacked(cell: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(cell).filter(|cell| !matches!(*cell, "_" | ""));
    std::iter::from_fn(move || {
        let cell = rest?;
        let bar = cell.bytes().enumerate().position(|(at, byte)| byte == b'|' && !is_escaped(cell, at));
        rest = bar.map(|bar| &cell[bar + 1..]);
        Some(cell[..bar.unwrap_or(cell.len())].trim_ascii())
    })
}

/// A value, and what is in the brackets after it.
pub(super) fn bracketed(item: &str) -> (&str, Option<&str>) {
    let open = item.strip_suffix(']').and_then(|item| item.bytes().rposition(|byte| byte == b'['));
    match open.filter(|&open| !is_escaped(item, open)) {
        Some(open) => (&item[..open], Some(&item[open + 1..item.len() - 1])),
        None => (item, None),
    }
}

/// The numbers on either side of `separator`.
pub(super) fn pair(text: &str, separator: u8) -> Option<(u32, u32)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((text[..at].parse().ok()?, text[at + 1..].parse().ok()?))
}

pub(super) fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| byte == b'\\') {
        return value.into();
    }
    let (mut plain, mut characters) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|&next| character == '\\' && "\\[]|_-;*tnr".contains(next));
        plain.push(match escaped {
            Some('t') => '\t',
            Some('n') => '\n',
            Some('r') => '\r',
            other => other.unwrap_or(character),
        });
    }
    plain.into()
}
