//! The options that say how to read just the key, or just the responses.

use corefkit::{Columns, Format, ReadOptions, Role, Spans};
use serde::Deserialize;

use crate::options::choices;

/// Where a key and a response are read differently.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "How to read one side")]
pub struct SideOptions {
    /// Like --field, for the key
    #[arg(long, value_name = "NAME")]
    pub key_field: Option<String>,
    /// Like --field, for the response
    #[arg(long, value_name = "NAME")]
    pub response_field: Option<String>,
    /// Like --spans, for the key
    #[arg(long, value_name = "UNIT", hide_possible_values = true, value_parser = choices::<Spans>())]
    pub key_spans: Option<Spans>,
    /// Like --spans, for the response
    #[arg(long, value_name = "UNIT", hide_possible_values = true, value_parser = choices::<Spans>())]
    pub response_spans: Option<Spans>,
    /// Like --format, for the key
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, value_parser = choices::<Format>())]
    pub key_format: Option<Format>,
    /// Like --format, for the response
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, value_parser = choices::<Format>())]
    pub response_format: Option<Format>,
    /// Like --columns, for the key
    #[arg(long, value_name = "LIST")]
    pub key_columns: Option<Columns>,
    /// Like --columns, for the response
    #[arg(long, value_name = "LIST")]
    pub response_columns: Option<Columns>,
}

impl SideOptions {
    /// How to read the input that plays `role`: as `both` says, unless these options say otherwise.
    pub fn read_options(&self, role: Role, both: &ReadOptions) -> ReadOptions {
        let (field, spans, format, columns) = match role {
            Role::Key => (&self.key_field, self.key_spans, self.key_format, &self.key_columns),
            Role::Response => (&self.response_field, self.response_spans, self.response_format, &self.response_columns),
            Role::Unstated => (&None, None, None, &None),
        };
        let mut options = both.clone();
        options.role = role;
        options.is_scored = true;
        options.is_compared = true;
        options.field = field.clone().or(options.field);
        options.spans = spans.or(options.spans);
        options.format = format.or(options.format);
        if let Some(columns) = columns {
            options.columns = columns.clone();
        }
        options
    }
}
