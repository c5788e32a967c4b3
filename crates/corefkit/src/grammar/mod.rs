//! What can be told about a mention from its words: its head, type, number and semantic class.

mod class;
mod constituents;
mod noun_phrases;
mod parse;
mod profile;
mod pronouns;
mod tags;

pub use class::Class;
pub(crate) use noun_phrases::noun_phrases;
pub(crate) use parse::Parse;
pub(crate) use profile::is_profile_attribute;
pub use profile::{MentionType, Number, Profile};
pub(crate) use profile::{Tagged, class_attribute, has_type_attribute};
pub use pronouns::Language;
pub(crate) use tags::Category;
