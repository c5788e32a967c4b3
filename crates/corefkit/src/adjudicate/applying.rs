//! What each of a person's decisions does to the gold.
//!
//! A decision is either an *answer* to a dispute, and then says which kind it `settles`, or a *free edit*. It applies in
//! two steps. First, each mention that it names is found, and its existence and its boundaries are set:
//!
//! | Decision | At a span that nobody marked | Keeps or removes the mention | Sets its boundaries |
//! |---|---|---|---|
//! | A free edit, other than `no_mention` | Adds a mention | Keeps | Yes |
//! | The free edit `no_mention` | Is stale | Removes | Yes |
//! | An answer on whether it is a mention | Is stale | As the action says | No |
//! | An answer on its boundaries | Is stale | Keeps, unless the action is `no_mention` | Yes |
//! | An answer on its entity | Is stale | Neither | No |
//!
//! Then the action has its [`Effect`] on those mentions. An answer on their entity also moves their dependants. A
//! target is only ever looked up: it is not added, kept or given other boundaries.

use foldhash::HashSet;

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use super::gold::{Alternative, GoldDraft, GoldEntityId, GoldMentionId, Topic};
use crate::model::Span;

/// What an action does to its mentions, apart from their existence and their boundaries.
enum Effect<'a> {
    Nothing,
    /// They join the entity of this mention, or else a new one.
    Link(Option<GoldMentionId>),
    Merge(GoldMentionId),
    SetAttribute {
        name: &'a str,
        value: &'a str,
    },
    ToggleAlternative(GoldMentionId),
}

/// Applies as much of a decision as still holds. If that is not all of it, the error says why.
pub(super) fn apply_decision(gold: &mut GoldDraft, decision: &Decision) -> Result<(), String> {
    // This comes first, so that a decision without its target or its attribute changes nothing.
    let effect = find_effect(gold, decision)?;
    let mut mentions = Vec::new();
    let mut last_lost = None;
    for anchor in &decision.mentions {
        match decide_on_mention(gold, anchor, decision) {
            Some(mention) => mentions.push(mention),
            None => last_lost = Some(anchor),
        }
    }
    match effect {
        Effect::Nothing => {}
        Effect::Link(target) => link(gold, &mentions, target, decision),
        Effect::Merge(target) => merge(gold, &mentions, target),
        Effect::SetAttribute { name, value } => {
            for mention in mentions {
                gold.mentions[mention].attributes.push((name.into(), value.into()));
            }
        }
        Effect::ToggleAlternative(target) => {
            for mention in mentions {
                toggle_alternative(gold, mention, Alternative::With(target));
            }
        }
    }
    match last_lost {
        Some(anchor) => Err(format!("`{anchor}` is not in the text, or nobody marks it any more")),
        None => Ok(()),
    }
}

/// An action that needs no target ignores one.
fn find_effect<'a>(gold: &GoldDraft, decision: &'a Decision) -> Result<Effect<'a>, String> {
    Ok(match decision.action {
        Action::Mention | Action::NoMention => Effect::Nothing,
        Action::Same => Effect::Link(Some(find_target(gold, decision)?)),
        Action::Apart => Effect::Link(None),
        Action::Merge => Effect::Merge(find_target(gold, decision)?),
        Action::Attribute => {
            let [name, value] = decision.attribute.as_ref().ok_or("it names no attribute")?;
            Effect::SetAttribute { name, value }
        }
        Action::Alternative => Effect::ToggleAlternative(find_target(gold, decision)?),
    })
}

fn find_target(gold: &GoldDraft, decision: &Decision) -> Result<GoldMentionId, String> {
    let anchor = decision.target.as_ref().ok_or("it has no target")?;
    let target = gold.text.find(anchor).and_then(|span| gold.mention_at(span));
    target.ok_or_else(|| format!("nobody marks `{anchor}` any more"))
}

/// The first step, as in the table above, for the mention at `anchor`. None if the anchor is stale.
fn decide_on_mention(gold: &mut GoldDraft, anchor: &Anchor, decision: &Decision) -> Option<GoldMentionId> {
    let span = gold.text.find(anchor)?;
    let mention = find_or_add_mention(gold, span, decision)?;
    match decision.settles.map(Topic::from) {
        // A free edit sets the boundaries too. Where those are disputed, the person chose just these words, and would
        // otherwise see the edit on others.
        None | Some(Topic::Span) => {
            set_existence(gold, mention, decision.action);
            set_span(gold, mention, span, decision.action);
        }
        Some(Topic::Existence) => set_existence(gold, mention, decision.action),
        Some(Topic::Entity) => {}
    }
    Some(mention)
}

fn find_or_add_mention(gold: &mut GoldDraft, span: Span, decision: &Decision) -> Option<GoldMentionId> {
    let is_free_edit = decision.settles.is_none();
    if is_free_edit && decision.action != Action::NoMention {
        gold.add_if_unmarked(span);
    }
    gold.mention_at(span)
}

fn set_existence(gold: &mut GoldDraft, mention: GoldMentionId, action: Action) {
    let mention = &mut gold.mentions[mention];
    // Any action that brings a mention back has decided that it is one.
    if decides_marking(action) || !mention.is_kept {
        mention.decided.existence = true;
    }
    mention.is_kept = action != Action::NoMention;
}

fn set_span(gold: &mut GoldDraft, mention: GoldMentionId, span: Span, action: Action) {
    gold.choose_span(span);
    if decides_marking(action) {
        gold.mentions[mention].decided.span = true;
    }
}

/// Whether an action closes disputes over existence and boundaries. Setting an attribute, say, leaves them open.
fn decides_marking(action: Action) -> bool {
    matches!(action, Action::Mention | Action::NoMention)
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
///
/// No mention's entity counts as decided by this. The person has said that two entities are one, but not that each of
/// their mentions belongs there, so the disputes over those stay open.
fn merge(gold: &mut GoldDraft, mentions: &[GoldMentionId], target: GoldMentionId) {
    let entities: HashSet<GoldEntityId> = mentions.iter().map(|&mention| gold.mentions[mention].entity).collect();
    let members: Vec<GoldMentionId> =
        gold.mentions.ids().filter(|&mention| entities.contains(&gold.mentions[mention].entity)).collect();
    gold.move_to(&members, Some(target));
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
