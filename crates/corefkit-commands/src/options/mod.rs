//! The options of the commands, as users give them on the command line or as keywords.

mod adjudication;
mod agreement;
mod choices;
mod input;
mod measures;
mod refusal;
mod rules;
mod sides;
mod training;

pub use adjudication::AdjudicationArguments;
pub use agreement::{AgreementArguments, MarkableSource};
pub use choices::choices;
pub use input::InputOptions;
pub use measures::MeasureOptions;
pub use refusal::refuse_given;
pub use rules::RuleOptions;
pub use sides::SideOptions;
pub use training::TrainingOptions;
