//! Command-line values that are one of the library's [`Choice`]s.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use corefkit::Choice;

/// Parses a value by its name. Help lists each name with its summary.
pub fn choices<T: Choice>() -> impl TypedValueParser<Value = T> {
    let names = T::ALL.iter().map(|value| PossibleValue::new(value.name()).help(value.summary()));
    PossibleValuesParser::new(names).map(|name| T::from_name(&name).expect("clap accepts only these names"))
}
