//! Quick ways to take rows apart and to put them together.
//!
//! These run several times for each word. Cells are so short that `write!` and `split` spend more on setting up
//! than on the work.

/// Appends a number.
#[inline]
pub(super) fn push_number(number: usize, out: &mut String) {
    if number >= 100 {
        push_hundreds(number / 100, out);
    }
    if number >= 10 {
        push_last_digit(number / 10, out);
    }
    push_last_digit(number, out);
}

/// Apart, so that [`push_number`] is not recursive and can be inlined.
#[inline(never)]
fn push_hundreds(hundreds: usize, out: &mut String) {
    push_number(hundreds, out);
}

#[inline]
fn push_last_digit(number: usize, out: &mut String) {
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// `split_once` for a `divider` that is ASCII.
#[inline]
pub(super) fn split_once_at(text: &str, divider: u8) -> Option<(&str, &str)> {
    let position = text.bytes().position(|byte| byte == divider)?;
    Some((&text[..position], &text[position + 1..]))
}

/// `split` for a `divider` that is ASCII.
#[inline]
pub(super) fn split_at_each(text: &str, divider: u8) -> impl Iterator<Item = &str> {
    pieces(Some(text), divider)
}

/// Like [`split_at_each`], but an empty `text` has no pieces.
#[inline]
pub(super) fn split_list(text: &str, divider: u8) -> impl Iterator<Item = &str> {
    pieces((!text.is_empty()).then_some(text), divider)
}

#[inline]
fn pieces(mut rest: Option<&str>, divider: u8) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let Some((piece, after)) = split_once_at(rest?, divider) else { return rest.take() };
        rest = Some(after);
        Some(piece)
    })
}

/// The lines above the last line of `text`, and that line.
#[inline]
pub(super) fn split_off_last_line(text: &str) -> (&str, &str) {
    match memchr::memrchr(b'\n', text.as_bytes()) {
        Some(position) => (&text[..position], &text[position + 1..]),
        None => ("", text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_usual() {
        for number in (0..1_100).chain([10_000, 100_203, usize::MAX]) {
            let mut written = String::new();
            push_number(number, &mut written);
            assert_eq!(written, number.to_string());
        }
    }

    #[test]
    fn text_is_split_as_usual() {
        for text in ["", "|", "a", "é|b", "|a||b|"] {
            assert!(split_at_each(text, b'|').eq(text.split('|')), "{text}");
        }
    }
}
