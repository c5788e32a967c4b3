//! Turns an edit of the page into the decision that makes it.

use corefkit::adjudicate::{Action, Anchor, DecidedLink, Decision};
use corefkit::disputes::EditorGuidelines;
use corefkit::model::LinkKind;

use super::document::GoldDocument;
use crate::annotation::{self, EntityKey, Link, Mention, MentionKey, Referent};
use crate::edit::{Bearer, Command, Refusal, checked_attribute};
use crate::prose::Passage;

/// The mentions and entities that `command` names are those before the edit.
pub fn decision_for(
    command: &Command,
    document: &GoldDocument,
    guidelines: &EditorGuidelines,
) -> Result<Decision, Refusal> {
    let gold = Names { document };
    Ok(match command {
        Command::Assign { passages, referent, .. } => gold.assign(passages, *referent)?,
        Command::Remove { mentions } => gold.decision(Action::NoMention, gold.mentions(mentions)?),
        Command::Resize { mention, passage } => {
            gold.pointing(Action::Resize, gold.mention(*mention)?, gold.words(passage)?)
        }
        Command::Merge { from, into } => gold.pointing(Action::Merge, gold.entity(*from)?, gold.entity(*into)?),
        Command::Split { mention } => gold.decision(Action::Apart, gold.with_later_ones(*mention)?),
        Command::Rename { entity, name } => {
            let name = Vec::from_iter(name.split_whitespace()).join(" ");
            Decision {
                name: (!name.is_empty()).then_some(name),
                ..gold.decision(Action::Name, vec![gold.entity(*entity)?])
            }
        }
        Command::SetAttribute { of, name, value } => {
            let attribute = checked_attribute(name.trim(), value.trim(), guidelines)?;
            let mentions = match of {
                Bearer::Mentions(keys) => gold.mentions(keys)?,
                Bearer::Entity(key) => {
                    gold.chain(*key).map(|mention| gold.words(&mention.passage)).collect::<Result<_, _>>()?
                }
            };
            Decision {
                attribute: Some([attribute.name, attribute.value]),
                ..gold.decision(Action::Attribute, mentions)
            }
        }
        Command::SetReading { mention, entity, holds } => {
            let action = if *holds { Action::Alternative } else { Action::NoAlternative };
            gold.pointing(action, gold.mention(*mention)?, gold.entity(*entity)?)
        }
        Command::SetMember { plural, member, holds } => gold.set_member(*plural, *member, *holds)?,
        Command::Bridge { mention, anchor } => {
            let anchor = annotation::Anchor::Entity(*anchor);
            let link = Link { kind: LinkKind::Bridging, label: String::new(), anchor };
            gold.set_links(*mention, gold.find(*mention)?.links.iter().chain([&link]))?
        }
        Command::Unlink { mention, link } => {
            gold.set_links(*mention, gold.find(*mention)?.links.iter().filter(|&known| known != link))?
        }
    })
}

/// Gives the anchors by which a decision names what the page knows by keys and passages.
struct Names<'a> {
    document: &'a GoldDocument,
}

impl Names<'_> {
    fn decision(&self, action: Action, mentions: Vec<Anchor>) -> Decision {
        Decision::new(&self.document.settled.names[0], action, mentions)
    }

    fn pointing(&self, action: Action, mention: Anchor, target: Anchor) -> Decision {
        Decision { target: Some(target), ..self.decision(action, vec![mention]) }
    }

    fn assign(&self, passages: &[Passage], referent: Option<Referent>) -> Result<Decision, Refusal> {
        let mentions = passages.iter().map(|passage| self.words(passage)).collect::<Result<_, _>>()?;
        let mut decision = self.decision(Action::Apart, mentions);
        decision.is_new = passages.iter().any(|passage| self.document.annotation.mention_at(passage).is_none());
        match referent {
            None => {}
            Some(Referent::Open) => return Err(Refusal::new("In a gold standard, each mention needs its entity now.")),
            Some(Referent::Nothing) => decision.action = Action::NonReferring,
            Some(Referent::Entity(entity)) => {
                decision.action = Action::Same;
                decision.target = Some(self.entity(entity)?);
            }
        }
        Ok(decision)
    }

    fn set_member(&self, plural: EntityKey, member: EntityKey, holds: bool) -> Result<Decision, Refusal> {
        let mut decision = self.decision(Action::Members, vec![self.entity(plural)?]);
        let known = self.document.annotation.tables().entity(plural).into_iter().flat_map(|entity| &entity.members);
        for &other in known.filter(|&&other| other != member) {
            decision.members.push(self.entity(other)?);
        }
        if holds {
            decision.members.push(self.entity(member)?);
        }
        Ok(decision)
    }

    fn set_links<'l>(&self, mention: MentionKey, links: impl Iterator<Item = &'l Link>) -> Result<Decision, Refusal> {
        let mut decision = self.decision(Action::Links, vec![self.mention(mention)?]);
        for link in links {
            let (target, is_to_entity) = match link.anchor {
                annotation::Anchor::Mention(key) => (self.mention(key)?, false),
                annotation::Anchor::Entity(key) => (self.entity(key)?, true),
            };
            decision.links.push(DecidedLink { kind: link.kind, label: link.label.clone(), target, is_to_entity });
        }
        Ok(decision)
    }

    fn words(&self, passage: &Passage) -> Result<Anchor, Refusal> {
        let GoldDocument { prose, settled, .. } = self.document;
        let passage = prose.tidy(passage.runs());
        let extent = passage.as_ref().and_then(|passage| prose.nodes.extent_of(passage));
        match extent {
            Some(extent) if Some(prose.passage_of(&extent)) == passage => {
                Ok(Anchor::new(settled.document.text(), extent))
            }
            _ => Err(Refusal::new(
                "The gold has the annotators' words, and a mention cannot divide one. Select whole words.",
            )),
        }
    }

    fn find(&self, key: MentionKey) -> Result<&Mention, Refusal> {
        self.document.annotation.tables().mention(key).ok_or_else(|| Refusal::new("That mention no longer exists."))
    }

    fn mention(&self, key: MentionKey) -> Result<Anchor, Refusal> {
        self.words(&self.find(key)?.passage)
    }

    fn mentions(&self, keys: &[MentionKey]) -> Result<Vec<Anchor>, Refusal> {
        keys.iter().map(|&key| self.mention(key)).collect()
    }

    fn chain(&self, entity: EntityKey) -> impl Iterator<Item = &Mention> {
        self.document.annotation.mentions_of(Referent::Entity(entity)).map(|(_, mention)| mention)
    }

    /// An entity is named by its first mention.
    fn entity(&self, key: EntityKey) -> Result<Anchor, Refusal> {
        match self.chain(key).map(|mention| &mention.passage).min() {
            Some(first) => self.words(first),
            None => Err(Refusal::new("That reading has no mention. It goes when you decide the item on this mention.")),
        }
    }

    /// A mention, and the later ones of its entity.
    fn with_later_ones(&self, key: MentionKey) -> Result<Vec<Anchor>, Refusal> {
        let first = self.find(key)?;
        let chain = first.entity().into_iter().flat_map(|entity| self.chain(entity));
        let mut later: Vec<&Passage> =
            chain.map(|mention| &mention.passage).filter(|&other| *other >= first.passage).collect();
        later.sort_unstable();
        later.into_iter().map(|passage| self.words(passage)).collect()
    }
}
