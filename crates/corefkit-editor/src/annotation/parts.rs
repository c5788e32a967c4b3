//! Mentions and entities as the editor holds them. The journal stores them, so their fields are a file format.

use corefkit::id_type;
use corefkit::internal::Accepted;
use corefkit::model::{self, LinkKind};
use serde::{Deserialize, Serialize};

use crate::prose::{Passage, Run};

id_type! {
    /// Names a mention of one document for good: resizing keeps it, and no later mention gets it.
    #[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
    pub struct MentionKey;
}

id_type! {
    /// Names an entity of one document for good. Its number and its colour follow from this.
    #[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
    pub struct EntityKey;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts", optional_fields))]
pub struct Mention {
    pub passage: Passage,
    pub referent: Referent,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Attribute>,
    /// Its other readings. Its own entity is never among them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<EntityKey>,
    /// The links of which it is the anaphor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minimal: Option<Passage>,
    /// If it came without an entity, the id that the input gave it all the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Set if a correction of the text took its words away. Its passage is then empty, and where they stood.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost: Option<Box<LostWords>>,
}

/// What a mention was before its words were taken away. It is enough to find them, should they come back.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct LostWords {
    /// Cut short if they were many.
    pub quote: String,
    /// All of them, with some text before and after.
    pub context: String,
    /// The mention's place in that.
    pub passage: Passage,
}

/// What a mention refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Referent {
    /// Nobody has said yet. In the output, the mention is alone in an entity.
    Open,
    /// It does not refer, like the subject of "it rains".
    Nothing,
    #[serde(untagged)]
    Entity(EntityKey),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Attribute {
    pub name: String,
    pub value: String,
}

/// A relation other than identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Link {
    #[cfg_attr(test, ts(type = "'bridging' | 'other'"))]
    pub kind: LinkKind,
    pub label: String,
    pub anchor: Anchor,
}

/// What a link points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Anchor {
    Mention(MentionKey),
    Entity(EntityKey),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entity {
    /// What a person has called it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its id in the input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// These hold for each of its mentions, later ones too, that has no value of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Attribute>,
    /// Its split antecedents.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<EntityKey>,
}

impl Mention {
    pub fn new(passage: Passage, referent: Referent) -> Self {
        Self {
            passage,
            referent,
            attributes: Vec::new(),
            alternatives: Vec::new(),
            links: Vec::new(),
            head: None,
            minimal: None,
            label: None,
            lost: None,
        }
    }

    pub fn entity(&self) -> Option<EntityKey> {
        match self.referent {
            Referent::Entity(entity) => Some(entity),
            Referent::Open | Referent::Nothing => None,
        }
    }

    pub fn is_lost(&self) -> bool {
        self.lost.is_some()
    }

    /// What of it came from a suggestion. That is kept in an attribute, so that it reaches `agree`.
    pub fn accepted(&self) -> Accepted {
        Accepted::parse(value_of(&self.attributes, model::Mention::SUGGESTED))
    }

    pub fn set_accepted(&mut self, accepted: Accepted) {
        if accepted != self.accepted() {
            set_value(&mut self.attributes, model::Mention::SUGGESTED, accepted.value());
        }
    }

    /// Whether another reading or a link of it points to `anchor`.
    pub fn points_to(&self, anchor: Anchor) -> bool {
        self.links.iter().any(|link| link.anchor == anchor)
            || self.alternatives.iter().any(|&entity| Anchor::Entity(entity) == anchor)
    }

    /// Makes its own what it `inherited` from an entity that is going, unless its next entity has the same.
    pub fn keep_attributes(&mut self, inherited: &[Attribute], of_next_entity: &[Attribute]) {
        for attribute in inherited {
            if !of_next_entity.contains(attribute) && value_of(&self.attributes, &attribute.name).is_none() {
                self.attributes.push(attribute.clone());
            }
        }
    }

    /// Gives it other words. Of a head or a minimal span, what is among them stays.
    pub fn move_to(&mut self, passage: Passage) {
        self.head = self.head.filter(|&head| passage.runs().iter().any(|run| run.overlaps(head)));
        self.minimal = self.minimal.take().and_then(|minimal| minimal.within(&passage));
        self.lost = None;
        self.passage = passage;
    }
}

impl Attribute {
    /// The case of a name does not matter.
    pub fn has_name(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// The value of the attribute `name`.
pub fn value_of<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a str> {
    Some(&attributes.iter().find(|attribute| attribute.has_name(name))?.value)
}

/// Makes `value` the only one of the attribute `name`, which keeps its place. An empty value removes it.
pub fn set_value(attributes: &mut Vec<Attribute>, name: &str, value: &str) {
    let place = attributes.iter().position(|attribute| attribute.has_name(name));
    attributes.retain(|attribute| !attribute.has_name(name));
    if !value.is_empty() {
        attributes.insert(place.unwrap_or(attributes.len()), Attribute { name: name.into(), value: value.into() });
    }
}
