//! The commands' own words for the options that the library's messages name.

use corefkit::adjudicate::Adjudication;
use corefkit::agreement::Agreement;
use corefkit::analysis::audit::Audit;
use corefkit::analysis::compare::{Comparison, Resampling};
use corefkit::analysis::errors::Explanation;
use corefkit::describe::{Check, Stats};
use corefkit::resolve::Resolution;
use corefkit::review::Review;
use corefkit::write::Conversion;
use corefkit::{Diagnostic, Error, NamedOption, Scoring, respell_options};

/// As in `--key-spans word-exclusive`.
fn flag(option: NamedOption) -> String {
    let name = option.name.replace('_', "-");
    match option.value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}

/// `error` as the users of a command read it.
pub fn with_flags(error: Error) -> Error {
    error.with_options_respelled(flag)
}

/// Something with messages from the library.
pub trait Messages {
    /// Makes them name each option by its flag. Doing it twice changes nothing more.
    fn spell_flags(&mut self);
}

impl Messages for Vec<Diagnostic> {
    fn spell_flags(&mut self) {
        for diagnostic in self {
            diagnostic.respell_options(flag);
        }
    }
}

impl Messages for Check {
    fn spell_flags(&mut self) {
        self.errors.spell_flags();
        self.warnings.spell_flags();
    }
}

impl Messages for Comparison {
    fn spell_flags(&mut self) {
        self.warnings.spell_flags();
        if let Resampling::Impossible { reason } = &mut self.resampling {
            respell_options(reason, flag);
        }
    }
}

/// For the results whose only messages are their warnings.
macro_rules! messages_are_warnings {
    ($($result:ty),+) => {
        $(impl Messages for $result {
            fn spell_flags(&mut self) {
                self.warnings.spell_flags();
            }
        })+
    };
}

messages_are_warnings!(Adjudication, Agreement, Audit, Conversion, Explanation, Resolution, Review, Scoring, Stats);
