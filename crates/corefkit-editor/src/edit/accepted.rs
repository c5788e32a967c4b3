//! How a mention records what was accepted from a suggestion: in an attribute, so that it reaches `agree`.

use corefkit::model;

use super::command::Accepted;
use crate::annotation::{Mention, set_value, value_of};

impl Accepted {
    pub fn of(mention: &Mention) -> Self {
        let value = value_of(&mention.attributes, model::Mention::SUGGESTED).unwrap_or("");
        Self { span: value.contains("span"), entity: value.contains("entity") }
    }

    pub fn record_in(self, mention: &mut Mention) {
        if self == Self::of(mention) {
            return;
        }
        let value = match (self.span, self.entity) {
            (true, true) => "span+entity",
            (true, false) => "span",
            (false, true) => "entity",
            (false, false) => "",
        };
        set_value(&mut mention.attributes, model::Mention::SUGGESTED, value);
    }
}
