//! A project's lightweight theory of reference (Versley 2008, section 4), applied to each dispute.

mod blend;
mod editor;
mod evidence;
mod file;
mod finding;
mod generic;
mod judge;
mod precedent;
mod preference;
mod sloppiness;
mod vague;

pub use editor::EditorGuidelines;
pub(crate) use evidence::{DecidedAttributes, Evidence};
pub use file::Guidelines;
pub(crate) use judge::{judge_disputes, verdicts};
pub use precedent::Precedent;
