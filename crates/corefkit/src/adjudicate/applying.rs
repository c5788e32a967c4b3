//! What each of a person's decisions does to the gold.
//!
//! A decision is either an *answer* to a dispute, and then says which kind it `settles`, or a *free edit*. An answer
//! changes only what the dispute is about. A free edit also makes mentions of the spans that it names.

use foldhash::HashSet;

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use super::gold::{Alternative, GoldDraft, GoldEntityId, GoldMentionId, Topic};

/// Applies as much of a decision as still holds. If that is not all of it, the error says why.
pub(super) fn apply_decision(gold: &mut GoldDraft, decision: &Decision) -> Result<(), String> {
    let target = find_target(gold, decision)?;
    let mut mentions = Vec::new();
    let mut last_lost = None;
    for anchor in &decision.mentions {
        match decide_on_mention(gold, anchor, decision) {
            Some(mention) => mentions.push(mention),
            None => last_lost = Some(anchor),
        }
    }
    match decision.action {
        // Finding the mentions has done all that these do.
        Action::Mention | Action::NoMention => {}
        Action::Same | Action::Apart => link(gold, &mentions, target, decision),
        Action::Merge => merge(gold, &mentions, target),
        Action::Attribute => {
            let [name, value] = decision.attribute.as_ref().ok_or("it names no attribute")?;
            for mention in mentions {
                gold.mentions[mention].attributes.push((name.clone(), value.clone()));
            }
        }
        Action::Alternative => {
            for mention in mentions {
                toggle_alternative(gold, mention, Alternative::with_or_apart(target));
            }
        }
    }
    match last_lost {
        Some(anchor) => Err(format!("`{anchor}` is not in the text, or nobody marks it any more")),
        None => Ok(()),
    }
}

fn find_target(gold: &GoldDraft, decision: &Decision) -> Result<Option<GoldMentionId>, String> {
    let Some(anchor) = &decision.target else {
        let needs_target = matches!(decision.action, Action::Same | Action::Merge | Action::Alternative);
        return if needs_target { Err("it has no target".into()) } else { Ok(None) };
    };
    match gold.text.find(anchor).and_then(|span| gold.mention_at(span)) {
        Some(target) => Ok(Some(target)),
        None => Err(format!("nobody marks `{anchor}` any more")),
    }
}

/// Finds the mention at `anchor`, and applies what `decision` says of its existence and its span.
fn decide_on_mention(gold: &mut GoldDraft, anchor: &Anchor, decision: &Decision) -> Option<GoldMentionId> {
    let span = gold.text.find(anchor)?;
    let topic = decision.settles.map(Topic::from);
    let is_free_edit = topic.is_none();
    let removes = decision.action == Action::NoMention;
    if is_free_edit && !removes {
        gold.add_if_unmarked(span);
    }
    let id = gold.mention_at(span)?;
    // Another action, such as setting an attribute, leaves the disputes over a mention that the gold has open.
    let is_about_mention = removes || decision.action == Action::Mention;
    if topic != Some(Topic::Entity) {
        let mention = &mut gold.mentions[id];
        mention.decided.existence |= is_about_mention || !mention.is_kept;
        mention.is_kept = !removes;
    }
    if is_free_edit || topic == Some(Topic::Span) {
        gold.choose_span(span);
        gold.mentions[id].decided.span |= is_about_mention;
    }
    Some(id)
}

/// Puts `mentions` in the entity of `target`, or else in a new one.
///
/// An answer also moves the mentions that depend on them. A free edit moves just what it names.
fn link(gold: &mut GoldDraft, mentions: &[GoldMentionId], target: Option<GoldMentionId>, decision: &Decision) {
    let is_answer = decision.settles.is_some();
    if is_answer {
        gold.move_to(&gold.with_dependants(mentions), target);
    } else {
        gold.move_to(mentions, target);
    }
    let antecedent = if is_answer { target } else { None };
    for &mention in mentions {
        gold.set_dependence(mention, antecedent);
        gold.mentions[mention].decided.entity = true;
    }
}

/// Moves the whole entities of `mentions` into that of `target`.
fn merge(gold: &mut GoldDraft, mentions: &[GoldMentionId], target: Option<GoldMentionId>) {
    let entities: HashSet<GoldEntityId> = mentions.iter().map(|&mention| gold.mentions[mention].entity).collect();
    let members: Vec<GoldMentionId> =
        gold.mentions.ids().filter(|&mention| entities.contains(&gold.mentions[mention].entity)).collect();
    gold.move_to(&members, target);
}

/// Adds an alternative reading, or removes it if the mention has one with the same entity.
fn toggle_alternative(gold: &mut GoldDraft, mention: GoldMentionId, alternative: Alternative) {
    let entity = entity_of_alternative(gold, alternative);
    let known =
        gold.mentions[mention].alternatives.iter().position(|&known| entity_of_alternative(gold, known) == entity);
    let alternatives = &mut gold.mentions[mention].alternatives;
    if let Some(position) = known {
        alternatives.remove(position);
    } else {
        alternatives.push(alternative);
    }
}

fn entity_of_alternative(gold: &GoldDraft, alternative: Alternative) -> Option<GoldEntityId> {
    match alternative {
        Alternative::With(other) => Some(gold.mentions[other].entity),
        Alternative::Apart => None,
    }
}
