//! A decision in words.

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use crate::diagnostic::counted;

impl Decision {
    /// What it says.
    pub fn sentence(&self) -> String {
        let mut words = quoted(&self.mentions[..self.mentions.len().min(1)]);
        if self.mentions.len() > 1 {
            words += &format!(", with {},", counted(self.mentions.len() - 1, "other mention"));
        }
        let target = quoted(self.target.as_slice());
        match (self.action, &self.attribute, &self.name) {
            (Action::Mention, ..) => format!("{words} is a mention."),
            (Action::NoMention, ..) => format!("{words} is no mention."),
            (Action::NonReferring, ..) => format!("{words} does not refer."),
            (Action::Resize, ..) => format!("{words} is resized to {target}."),
            (Action::Same, ..) => format!("{words} is the same as {target}."),
            (Action::Apart, ..) => format!("{words} is an entity of its own."),
            (Action::Merge, ..) => format!("The entity of {words} is merged into that of {target}."),
            (Action::Attribute, Some([name, value]), _) if value.is_empty() => format!("{words} has no {name}."),
            (Action::Attribute, Some([name, value]), _) => format!("{words} has {name} = {value}."),
            (Action::Attribute, None, _) => format!("{words} has an attribute."),
            (Action::Alternative, ..) => format!("{words} may also be {target}."),
            (Action::NoAlternative, ..) => format!("{target} is no other reading of {words}."),
            (Action::Links, ..) => {
                let targets: Vec<Anchor> = self.links.iter().map(|link| link.target.clone()).collect();
                format!("{words} is linked to {}.", quoted(&targets))
            }
            (Action::Members, ..) => format!("{words} is made up of {}.", quoted(&self.members)),
            (Action::Name, _, Some(name)) => format!("The entity of {words} is called “{name}”."),
            (Action::Name, _, None) => format!("The entity of {words} has no name."),
            (Action::Remark, ..) => format!("A remark on {words}."),
        }
    }
}

fn quoted(anchors: &[Anchor]) -> String {
    let words: Vec<String> = anchors.iter().map(|anchor| format!("“{}”", anchor.words())).collect();
    if words.is_empty() { "nothing".into() } else { words.join(" and ") }
}
