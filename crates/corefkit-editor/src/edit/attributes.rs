//! Attributes of mentions and of whole entities. A note is an attribute too.

use corefkit::disputes::EditorGuidelines;
use corefkit::internal::counted;
use corefkit::model;

use super::command::Bearer;
use super::editing::{Editing, Outcome, Refusal, quoted};
use crate::annotation::{Attribute, EntityKey, MentionKey, set_value, value_of};

/// The most characters of a name or a value.
pub const LONGEST_VALUE: usize = 5000;

impl Editing<'_> {
    pub fn set_attribute(&mut self, of: &Bearer, name: &str, value: &str, guidelines: &EditorGuidelines) -> Outcome {
        let attribute = checked_attribute(name.trim(), value.trim(), guidelines)?;
        let bearer = match of {
            Bearer::Mentions(keys) => self.set_on_mentions(keys, &attribute)?,
            Bearer::Entity(key) => self.set_on_entity(*key, &attribute)?,
        };
        let Attribute { name, value } = attribute;
        Ok(match (name == model::Mention::NOTE, value.is_empty()) {
            (true, false) => format!("Wrote a note on {bearer}"),
            (true, true) => format!("Removed the note on {bearer}"),
            (false, false) => format!("Set {name} to {} on {bearer}", quoted(&value)),
            (false, true) => format!("Removed {name} from {bearer}"),
        })
    }

    fn set_on_mentions(&mut self, keys: &[MentionKey], attribute: &Attribute) -> Outcome {
        let mut mentions = Vec::with_capacity(keys.len());
        for &key in keys {
            let mut mention = self.mention(key)?;
            set_value(&mut mention.attributes, &attribute.name, &attribute.value);
            self.put_mention(key, Some(mention.clone()));
            mentions.push(mention);
        }
        Ok(self.words_or_count(&mentions))
    }

    /// The entity's value replaces those of its mentions. Removing its value leaves theirs.
    fn set_on_entity(&mut self, key: EntityKey, attribute: &Attribute) -> Outcome {
        let mut entity = self.entity(key)?;
        let is_removal = attribute.value.is_empty() && value_of(&entity.attributes, &attribute.name).is_some();
        set_value(&mut entity.attributes, &attribute.name, &attribute.value);
        self.put_entity(key, Some(entity));
        let bearer = format!("all of {}", self.name(key));
        if is_removal {
            return Ok(bearer);
        }
        let mut replaced = 0;
        for (mention_key, mut mention) in self.copies_of_mentions(key) {
            let old_value = value_of(&mention.attributes, &attribute.name);
            replaced += usize::from(old_value.is_some_and(|value| value != attribute.value));
            set_value(&mut mention.attributes, &attribute.name, "");
            self.put_mention(mention_key, Some(mention));
        }
        if replaced == 0 || attribute.value.is_empty() {
            return Ok(bearer);
        }
        Ok(format!("{bearer}, which replaced {}", counted(replaced, "other value")))
    }
}

/// The attribute as the guidelines spell it, if they allow it.
pub fn checked_attribute(name: &str, value: &str, guidelines: &EditorGuidelines) -> Result<Attribute, Refusal> {
    if name.is_empty() {
        return Err(Refusal::new("An attribute needs a name. Write it as name=value."));
    }
    if name.chars().count().max(value.chars().count()) > LONGEST_VALUE {
        return Err(Refusal(format!("An attribute or a note can have at most {LONGEST_VALUE} characters.")));
    }
    if name.eq_ignore_ascii_case(model::Mention::SUGGESTED) {
        return Err(Refusal(format!("The editor sets {} itself. Choose another name.", quoted(name))));
    }
    if value.is_empty() {
        return Ok(Attribute { name: name.into(), value: String::new() });
    }
    let listed = guidelines.attributes.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name));
    let Some((name, allowed)) = listed else {
        return Ok(Attribute { name: name.into(), value: value.into() });
    };
    match allowed.iter().find(|allowed| allowed.to_lowercase() == value.to_lowercase()) {
        Some(value) => Ok(Attribute { name: name.clone(), value: value.clone() }),
        None => {
            Err(Refusal(format!("{name} cannot be {}. The guidelines allow {}.", quoted(value), allowed.join(", "))))
        }
    }
}
