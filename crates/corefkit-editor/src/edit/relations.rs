//! Other readings, bridging links and split antecedents. Each points to an entity, so it stays when mentions move.

use corefkit::model::LinkKind;

use super::editing::{Editing, Outcome, Refusal};
use crate::annotation::{Anchor, EntityKey, Link, MentionKey};

impl Editing<'_> {
    pub fn set_reading(&mut self, key: MentionKey, entity: EntityKey, holds: bool) -> Outcome {
        let mut mention = self.mention(key)?;
        self.entity(entity)?;
        let (words, name) = (self.words(&mention), self.name(entity));
        if holds && mention.entity() == Some(entity) {
            return Err(Refusal(format!("{words} is in {name} already. Choose another entity.")));
        }
        set_presence(&mut mention.alternatives, entity, holds);
        self.put_mention(key, Some(mention));
        Ok(if holds {
            format!("Noted that {words} may also be {name}")
        } else {
            format!("Removed the reading {name} of {words}")
        })
    }

    pub fn set_member(&mut self, key: EntityKey, member: EntityKey, holds: bool) -> Outcome {
        let mut plural = self.entity(key)?;
        self.entity(member)?;
        let (whole, part) = (self.name(key), self.name(member));
        if holds && self.includes(member, key) {
            return Err(Refusal(format!("{whole} would then be a member of itself. Choose another entity.")));
        }
        set_presence(&mut plural.members, member, holds);
        self.put_entity(key, Some(plural));
        Ok(if holds { format!("Made {part} a member of {whole}") } else { format!("Took {part} out of {whole}") })
    }

    /// Whether `part` is `whole`, a member of it, a member of such a member, and so on.
    pub fn includes(&self, whole: EntityKey, part: EntityKey) -> bool {
        let mut seen = vec![whole];
        let mut waiting = vec![whole];
        while let Some(key) = waiting.pop() {
            for &member in self.annotation.tables().entity(key).into_iter().flat_map(|entity| &entity.members) {
                if !seen.contains(&member) {
                    seen.push(member);
                    waiting.push(member);
                }
            }
        }
        seen.contains(&part)
    }

    pub fn bridge(&mut self, key: MentionKey, anchor: EntityKey) -> Outcome {
        let mut mention = self.mention(key)?;
        self.entity(anchor)?;
        let (words, name) = (self.words(&mention), self.name(anchor));
        if mention.entity() == Some(anchor) {
            return Err(Refusal(format!("{words} is in {name} itself. Choose another entity.")));
        }
        let link = Link { kind: LinkKind::Bridging, label: String::new(), anchor: Anchor::Entity(anchor) };
        if !mention.links.iter().any(|known| known.kind == link.kind && known.anchor == link.anchor) {
            mention.links.push(link);
        }
        self.put_mention(key, Some(mention));
        Ok(format!("Bridged {words} to {name}"))
    }

    pub fn unlink(&mut self, key: MentionKey, link: &Link) -> Outcome {
        let mut mention = self.mention(key)?;
        mention.links.retain(|known| known != link);
        let description = format!("Removed a link of {}", self.words(&mention));
        self.put_mention(key, Some(mention));
        Ok(description)
    }
}

fn set_presence(entities: &mut Vec<EntityKey>, entity: EntityKey, is_present: bool) {
    if !is_present {
        entities.retain(|&known| known != entity);
    } else if !entities.contains(&entity) {
        entities.push(entity);
    }
}
