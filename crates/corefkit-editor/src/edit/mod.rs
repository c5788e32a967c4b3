//! Turns a [`Command`] into the changes that carry it out, or refuses it in words.
//!
//! After every edit these hold: no two mentions have the same passage; nothing points to what does not exist; and an
//! entity goes with its last mention. Each function of an [`Editing`] gives the edit's description.

mod attributes;
mod command;
mod editing;
mod entities;
mod mentions;
mod relations;

use corefkit::disputes::EditorGuidelines;

pub use attributes::{LONGEST_VALUE, checked_attribute};
pub use command::{Bearer, Command};
pub use editing::{Refusal, quoted};

use crate::annotation::{Annotation, Step};
use crate::prose::Prose;
use editing::{Editing, Outcome};

/// Carries out `command`, and gives the step, or nothing if all was so already.
///
/// It is shown to `store` first. If that or the command is refused, the annotation stays as it was.
pub fn perform(
    command: &Command,
    annotation: &mut Annotation,
    prose: &Prose,
    guidelines: &EditorGuidelines,
    store: impl FnOnce(&Step) -> Result<(), Refusal>,
) -> Result<Option<Step>, Refusal> {
    let mut editing = Editing::new(annotation, prose);
    let described = dispatch(command, &mut editing, guidelines);
    editing.finish(described, store)
}

fn dispatch(command: &Command, editing: &mut Editing, guidelines: &EditorGuidelines) -> Outcome {
    match *command {
        Command::Assign { ref passages, referent, accepted } => editing.assign(passages, referent, accepted),
        Command::Remove { ref mentions } => editing.remove(mentions),
        Command::Resize { mention, ref passage } => editing.resize(mention, passage),
        Command::Merge { from, into } => editing.merge(from, into),
        Command::Split { mention } => editing.split(mention),
        Command::Rename { entity, ref name } => editing.rename(entity, name),
        Command::SetAttribute { ref of, ref name, ref value } => editing.set_attribute(of, name, value, guidelines),
        Command::SetReading { mention, entity, holds } => editing.set_reading(mention, entity, holds),
        Command::SetMember { plural, member, holds } => editing.set_member(plural, member, holds),
        Command::Bridge { mention, anchor } => editing.bridge(mention, anchor),
        Command::Unlink { mention, ref link } => editing.unlink(mention, link),
    }
}
