//! What can be told about a mention from its words: its head, type, number and semantic class.

mod class;
mod constituents;
mod mention_type;
mod noun_phrases;
mod number;
mod parse;
mod person;
mod profile;
mod pronouns;
mod speech;
mod tagged;
mod tags;

pub use class::Class;
pub use mention_type::MentionType;
pub(crate) use noun_phrases::{find_noun_phrases, noun_phrases};
pub use number::Number;
pub(crate) use parse::Parse;
pub(crate) use person::{Genders, Person, PersonAndGender};
pub use profile::Profile;
pub(crate) use profile::{class_attribute, has_type_attribute, is_profile_attribute};
pub use pronouns::Language;
pub(crate) use speech::{QuotationId, Speech};
pub(crate) use tagged::Tagged;
pub(crate) use tags::Category;
