//! Merging, splitting and naming entities, and what happens when one loses its last mention.

use corefkit::internal::{Accepted, counted};

use super::editing::{Editing, Outcome, Refusal, quoted};
use crate::annotation::{Anchor, Entity, EntityKey, Mention, MentionKey, Referent, value_of};

/// The most characters of a name.
const LONGEST_NAME: usize = 200;

impl Editing<'_> {
    pub fn merge(&mut self, from: EntityKey, into: EntityKey) -> Outcome {
        if from == into {
            return Err(Refusal::new("Choose another entity to merge with."));
        }
        let source = self.entity(from)?;
        let mut target = self.entity(into)?;
        let description = format!("Merged {} into {}", self.name(from), self.name(into));
        target.name = target.name.or(source.name);
        for attribute in &source.attributes {
            if value_of(&target.attributes, &attribute.name).is_none() {
                target.attributes.push(attribute.clone());
            }
        }
        for (key, mut mention) in self.copies_of_mentions(from) {
            mention.keep_attributes(&source.attributes, &target.attributes);
            mention.referent = Referent::Entity(into);
            self.drop_links(&mut mention, Anchor::Entity(into));
            self.put_mention(key, Some(mention));
        }
        self.put_entity(into, Some(target));
        self.retire_if_empty(from, Referent::Entity(into));
        Ok(description)
    }

    pub fn split(&mut self, key: MentionKey) -> Outcome {
        let first = self.mention(key)?;
        let old = first.entity().ok_or_else(|| Refusal::new("This mention is in no entity that could be split."))?;
        let mut later = self.copies_of_mentions(old);
        later.retain(|(_, mention)| mention.passage >= first.passage);
        if later.len() == self.annotation.count_of(first.referent) {
            return Err(Refusal::new("This is the entity's first mention. Select the first one that should leave it."));
        }
        let description = format!("Split {} off {}", counted(later.len(), "mention"), self.name(old));
        let new = self.add_entity(Entity { attributes: self.entity(old)?.attributes, ..Entity::default() });
        for (key, mut mention) in later {
            mention.referent = Referent::Entity(new);
            mention.set_accepted(Accepted { entity: false, ..mention.accepted() });
            self.put_mention(key, Some(mention));
        }
        Ok(description)
    }

    pub fn rename(&mut self, key: EntityKey, name: &str) -> Outcome {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.chars().count() > LONGEST_NAME {
            return Err(Refusal(format!("A name can have at most {LONGEST_NAME} characters.")));
        }
        let mut entity = self.entity(key)?;
        let old_name = self.name(key);
        entity.name = (!name.is_empty()).then(|| name.clone());
        self.put_entity(key, Some(entity));
        Ok(format!("Renamed {old_name} to {}", if name.is_empty() { self.name(key) } else { quoted(&name) }))
    }

    pub fn copies_of_mentions(&self, entity: EntityKey) -> Vec<(MentionKey, Mention)> {
        self.annotation.mentions_of(Referent::Entity(entity)).map(|(key, mention)| (key, mention.clone())).collect()
    }

    /// Removes `entity` if it has no mention left. If those went to another entity, that is its heir: it gets the
    /// members, and all that pointed to `entity` points to it.
    pub fn retire_if_empty(&mut self, entity: EntityKey, went_to: Referent) {
        if self.annotation.count_of(Referent::Entity(entity)) > 0 {
            return;
        }
        let heir = if let Referent::Entity(heir) = went_to { Some(heir) } else { None };
        self.redirect_mentions(entity, heir);
        self.redirect_plurals(entity, heir);
        let members = self.entity(entity).expect("it had mentions until now").members;
        self.put_entity(entity, None);
        match heir {
            Some(heir) => self.add_members(heir, members),
            None => self.dropped_links += members.len(),
        }
    }

    /// Afterwards, `key` is not among its own members, however indirectly.
    fn add_members(&mut self, key: EntityKey, members: Vec<EntityKey>) {
        let mut plural = self.entity(key).expect("an heir exists");
        for member in members {
            if !plural.members.contains(&member) {
                plural.members.push(member);
            }
        }
        let count_before = plural.members.len();
        plural.members.retain(|&member| !self.includes(member, key));
        self.dropped_links += count_before - plural.members.len();
        self.put_entity(key, Some(plural));
    }

    fn redirect_mentions(&mut self, old: EntityKey, heir: Option<EntityKey>) {
        let pointing =
            self.annotation.tables().mentions().filter(|(_, mention)| mention.points_to(Anchor::Entity(old)));
        let copies: Vec<(MentionKey, Mention)> = pointing.map(|(key, mention)| (key, mention.clone())).collect();
        for (key, mut mention) in copies {
            match heir {
                Some(heir) if mention.entity() != Some(heir) => {
                    replace_in(&mut mention.alternatives, old, heir);
                    for link in mention.links.iter_mut().filter(|link| link.anchor == Anchor::Entity(old)) {
                        link.anchor = Anchor::Entity(heir);
                    }
                    mention.links.dedup();
                }
                _ => self.drop_links(&mut mention, Anchor::Entity(old)),
            }
            self.put_mention(key, Some(mention));
        }
    }

    fn redirect_plurals(&mut self, old: EntityKey, heir: Option<EntityKey>) {
        let plurals = self.annotation.tables().entities().filter(|(_, entity)| entity.members.contains(&old));
        let copies: Vec<(EntityKey, Entity)> = plurals.map(|(key, entity)| (key, entity.clone())).collect();
        for (key, mut plural) in copies {
            match heir {
                Some(heir) if heir != key => replace_in(&mut plural.members, old, heir),
                _ => {
                    plural.members.retain(|&member| member != old);
                    self.dropped_links += 1;
                }
            }
            self.put_entity(key, Some(plural));
        }
    }
}

/// Afterwards, `new` is there once if `old` was.
fn replace_in(entities: &mut Vec<EntityKey>, old: EntityKey, new: EntityKey) {
    let Some(place) = entities.iter().position(|&entity| entity == old) else { return };
    if !entities.contains(&new) {
        entities[place] = new;
    }
    entities.retain(|&entity| entity != old);
}
