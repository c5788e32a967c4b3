//! How a message names an option.
//!
//! The library does not know whether its caller types flags or keywords. So a message says ``option `repair` `` or
//! ``option `match = head` ``, and each interface puts its own spelling in the place of that.
//!
//! A message is plain text, so input that it quotes is respelled too if that has just this form: "option", a space, and
//! a name in backticks. Counting backticks cannot tell the two apart, since corpora have backticks as words.

use super::problem::{Diagnostic, Error};

const OPENING: &str = "option `";

/// An option that a message names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedOption<'a> {
    /// Its name, in snake case.
    pub name: &'a str,
    /// The value that the message gives it.
    pub value: Option<&'a str>,
}

impl<'a> NamedOption<'a> {
    /// From what stands between the backticks.
    fn parse(written: &'a str) -> Option<Self> {
        let (name, value) = match written.split_once(" = ") {
            Some((name, value)) => (name, Some(value)),
            None => (written, None),
        };
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        is_name.then_some(Self { name, value })
    }
}

/// Gives the words by which an interface's users know an option.
pub type OptionSpelling = fn(NamedOption) -> String;

/// Puts each option that `text` names in another `spelling`.
pub fn respell_options(text: &mut String, spelling: OptionSpelling) {
    let mut searched = 0;
    while let Some(found) = text[searched..].find(OPENING) {
        let start = searched + found;
        searched = start + OPENING.len();
        if let Some((written, _)) = text[searched..].split_once('`')
            && let Some(option) = NamedOption::parse(written)
        {
            let end = searched + written.len() + 1;
            let spelled = spelling(option);
            text.replace_range(start..end, &spelled);
            searched = start + spelled.len();
        }
    }
}

impl Diagnostic {
    /// Puts the options that the message and the remedy name in another `spelling`.
    pub fn respell_options(&mut self, spelling: OptionSpelling) {
        respell_options(&mut self.message, spelling);
        if let Some(remedy) = &mut self.remedy {
            respell_options(remedy, spelling);
        }
    }
}

impl Error {
    /// This error, with the options that it names in another `spelling`.
    pub fn with_options_respelled(mut self, spelling: OptionSpelling) -> Self {
        if let Self::Input(problem) | Self::Usage(problem) = &mut self {
            problem.respell_options(spelling);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_capitals(text: &str) -> String {
        let mut text = text.to_owned();
        respell_options(&mut text, |option| format!("{}({})", option.name.to_uppercase(), option.value.unwrap_or("")));
        text
    }

    #[test]
    fn each_option_is_respelled_with_its_value() {
        assert_eq!(in_capitals("use option `match = head` or option `repair`"), "use MATCH(head) or REPAIR()");
        assert_eq!(in_capitals("as in option `columns = word=1`"), "as in COLUMNS(word=1)");
    }

    #[test]
    fn quotes_from_the_input_stay_as_they_are() {
        assert_eq!(
            in_capitals("`repair` and `the option` need option `syntax`"),
            "`repair` and `the option` need SYNTAX()"
        );
        assert_eq!(in_capitals("`the option ` is open"), "`the option ` is open");
    }
}
