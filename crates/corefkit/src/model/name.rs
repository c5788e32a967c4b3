//! The name of a document.

use std::fmt;

/// What a document is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    /// The name, as written.
    pub text: String,
    /// Whether the input gave it. If not, it was made from the file's name.
    pub given: bool,
}

impl Name {
    /// A name that the input gave.
    pub fn given(text: impl Into<String>) -> Self {
        Self { text: text.into(), given: true }
    }

    /// The document and the part in a CoNLL-2012 name such as `(story); part 002`.
    pub fn parts(&self) -> (&str, Option<u32>) {
        let (name, part) = split_off_part(&self.text).unwrap_or((&self.text, None));
        (without_parentheses(name.trim()), part)
    }

    /// The name as jsonlines would have it: `(story); part 002` is `story_2`.
    pub fn plain(&self) -> String {
        match self.parts() {
            (name, Some(part)) => format!("{name}_{part}"),
            (name, None) => name.into(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.plain())
    }
}

/// What is before the `;` and the part's number after it, if `text` ends in `; part 002` or in just `;`.
fn split_off_part(text: &str) -> Option<(&str, Option<u32>)> {
    let (name, suffix) = text.rsplit_once(';')?;
    let suffix = suffix.trim();
    if suffix.is_empty() {
        return Some((name, None));
    }
    let part = suffix.strip_prefix("part")?.trim().parse().ok()?;
    Some((name, Some(part)))
}

fn without_parentheses(name: &str) -> &str {
    let inside = name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(name: &str) -> String {
        Name::given(name).plain()
    }

    #[test]
    fn conll_names_have_a_plain_form() {
        assert_eq!(plain("(a/b); part 002"), "a/b_2");
        assert_eq!(plain("(a);"), "a");
        assert_eq!(plain("(a)"), "a");
        assert_eq!(plain("a;part 0 "), "a_0");
        assert_eq!(plain("salt; pepper"), "salt; pepper");
    }
}
