//! The options that several commands share, as users give them on the command line or as keywords.

mod input;
mod measures;
mod refusal;
mod sides;

pub use input::InputOptions;
pub use measures::MeasureOptions;
pub(crate) use refusal::refuse_given;
pub use sides::SideOptions;
