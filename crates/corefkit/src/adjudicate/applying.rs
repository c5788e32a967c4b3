//! What each of a person's decisions does to the gold.
//!
//! A decision applies in two steps. First, each mention that it names is found, and its existence and its boundaries
//! are set:
//!
//! | Decision | At words that nobody marked | Keeps or removes the mention | Sets its boundaries |
//! |---|---|---|---|
//! | A free edit | Adds a mention, unless it is `no_mention` | As the action says | Yes |
//! | An answer on whether it is a mention | Finds nothing | As the action says | No |
//! | An answer on its boundaries | Finds the mention at a rejected span | Keeps it only if it rejects no span, as in version 1 | Yes |
//! | Any other answer, and a remark | Finds nothing | Neither | No |
//!
//! Then the action has its [`Effect`] on those mentions. An answer on their entity also moves their dependants. A
//! target is only ever looked up: it is not added, kept or given other boundaries.

use super::anchor::Anchor;
use super::decisions::{Action, DecidedLink, Decision};
use super::gold::{Alternative, GoldDraft, GoldMention, GoldMentionId};
use super::ledger::{DecisionId, Entry, Ledger, Topic};
use super::upgrade::spell_out_toggle;
use crate::model::Extent;

/// What an action does to its mentions, apart from their existence and their boundaries.
enum Effect {
    Nothing,
    Resize(Extent),
    /// They join the entity of this mention, or else a new one.
    Link(Option<GoldMentionId>),
    /// Each gets an entity of its own.
    Isolate,
    Merge(GoldMentionId),
    SetAttribute,
    AddAlternative(GoldMentionId),
    RemoveAlternative(GoldMentionId),
    SetLinks(Vec<DecidedLink<GoldMentionId>>),
    SetMembers(Vec<GoldMentionId>),
    Name,
}

/// Applies each decision as far as it can be, and notes in the ledger those that cannot.
pub(super) fn apply_decisions(gold: &mut GoldDraft, ledger: &mut Ledger) {
    for id in ledger.decisions.ids() {
        spell_out_toggle(gold, &mut ledger.decisions[id]);
        let decision = ledger.decisions[id].clone();
        if let Err(reason) = apply(gold, ledger, id, &decision) {
            ledger.breaches[id] = Some(reason.into());
        }
    }
}

fn apply(gold: &mut GoldDraft, ledger: &mut Ledger, id: DecisionId, decision: &Decision) -> Result<(), String> {
    // This comes first, so that a decision without its target changes nothing.
    let effect = find_effect(gold, decision);
    let mut lost_places = Vec::new();
    for (place, anchor) in decision.mentions.iter().enumerate() {
        let Some(mention) = find_mention(gold, anchor, decision, effect.is_ok()) else {
            lost_places.push(place);
            continue;
        };
        let mut topics: Vec<Topic> = Topic::answered_by(decision).into_iter().collect();
        if effect.is_ok() {
            topics.extend(mark(gold, mention, anchor.extent(), decision));
            topics.extend(topic_of_action(decision));
        }
        for topic in topics {
            ledger.enter(mention, topic, Entry { decision: id, place });
        }
        ledger.found[id].push(mention);
    }
    // A new answer on the mentions that are left replaces what was said of the others too.
    if let (Some(&left), Some(topic)) = (ledger.found[id].first(), Topic::answered_by(decision)) {
        for place in lost_places {
            ledger.enter(left, topic.clone(), Entry { decision: id, place });
        }
    }
    if let Some(first) = decision.mentions.first()
        && ledger.found[id].is_empty()
        && effect.is_ok()
    {
        // What is not there needs no removing, and a remark on it does no harm.
        let is_harmless = matches!(decision.action, Action::NoMention | Action::Remark);
        return if is_harmless && gold.text.extent_of(first).is_some() { Ok(()) } else { Err(absence(gold, first)) };
    }
    take_effect(gold, effect?, &ledger.found[id], decision);
    Ok(())
}

fn find_effect(gold: &GoldDraft, decision: &Decision) -> Result<Effect, String> {
    let target = decision.target.as_ref().ok_or("it has no target");
    Ok(match decision.action {
        Action::Mention | Action::NoMention | Action::Remark => Effect::Nothing,
        Action::Resize => {
            let words = target?;
            Effect::Resize(gold.text.extent_of(words).ok_or_else(|| absence(gold, words))?.clone())
        }
        Action::Same => Effect::Link(Some(find_target(gold, target?)?)),
        Action::Apart => Effect::Link(None),
        Action::NonReferring => Effect::Isolate,
        Action::Merge => Effect::Merge(find_target(gold, target?)?),
        Action::Attribute if decision.attribute.is_none() => return Err("it names no attribute".into()),
        Action::Attribute => Effect::SetAttribute,
        Action::Alternative => Effect::AddAlternative(find_target(gold, target?)?),
        Action::NoAlternative => Effect::RemoveAlternative(find_target(gold, target?)?),
        Action::Links => {
            let mut links = Vec::new();
            for link in &decision.links {
                links.push(link.with_target(find_target(gold, &link.target)?));
            }
            Effect::SetLinks(links)
        }
        Action::Members => {
            let members = decision.members.iter().map(|member| find_target(gold, member));
            Effect::SetMembers(members.collect::<Result<_, _>>()?)
        }
        Action::Name => Effect::Name,
    })
}

fn find_target(gold: &GoldDraft, anchor: &Anchor) -> Result<GoldMentionId, String> {
    gold.mention_named(anchor).ok_or_else(|| absence(gold, anchor))
}

/// Why there is no mention at `anchor`.
fn absence(gold: &GoldDraft, anchor: &Anchor) -> String {
    match gold.text.extent_of(anchor) {
        Some(_) => format!("nobody marks “{}” any more", anchor.words()),
        None => format!("the text has changed, and “{}” cannot be found in it for certain", anchor.words()),
    }
}

fn find_mention(gold: &mut GoldDraft, anchor: &Anchor, decision: &Decision, may_add: bool) -> Option<GoldMentionId> {
    let extent = gold.text.extent_of(anchor)?;
    match Topic::answered_by(decision) {
        None if may_add && decision.action != Action::NoMention => Some(gold.find_or_add(extent, decision.is_new)),
        Some(Topic::Span) => {
            let mut spans = std::iter::once(anchor).chain(&decision.rejected);
            spans.find_map(|span| gold.marked_at(gold.text.extent_of(span)?))
        }
        Some(Topic::Existence) => {
            gold.marked_at(extent).or(gold.mention_at(extent).filter(|&added| gold.mentions[added].is_kept))
        }
        // Such an answer names its mentions as they were marked, even if another has been resized to the same words.
        Some(Topic::Entity) => gold.marked_at(extent).or(gold.mention_at(extent)),
        _ => gold.mention_at(extent),
    }
}

/// The first step, as in the table above. It gives the topics that this decides.
fn mark(gold: &mut GoldDraft, id: GoldMentionId, extent: &Extent, decision: &Decision) -> Vec<Topic> {
    let answered = Topic::answered_by(decision);
    if decision.action == Action::Remark || !matches!(answered, None | Some(Topic::Existence | Topic::Span)) {
        return Vec::new();
    }
    if answered == Some(Topic::Span) && !decision.rejected.is_empty() {
        gold.set_extent(id, extent);
        return Vec::new();
    }
    let was_kept = gold.mentions[id].is_kept;
    set_existence(&mut gold.mentions[id], decision);
    // Setting an attribute, say, leaves the items on a mention's existence and its boundaries open.
    let is_about_marking = matches!(decision.action, Action::Mention | Action::NoMention | Action::NonReferring);
    let mut topics = Vec::new();
    if is_about_marking || !was_kept {
        topics.push(Topic::Existence);
    }
    // A free edit sets the boundaries too. Where those are disputed, the person chose just these words, and would
    // otherwise see the edit on others.
    if answered != Some(Topic::Existence) {
        gold.set_extent(id, extent);
        if is_about_marking {
            topics.push(Topic::Span);
        }
    }
    topics
}

fn set_existence(mention: &mut GoldMention, decision: &Decision) {
    match decision.action {
        // An item asks only whether it is a mention that refers.
        Action::NoMention if decision.settles.is_some() => mention.is_kept = false,
        Action::NoMention => {
            mention.is_kept = false;
            mention.is_non_referring = false;
        }
        Action::NonReferring => {
            mention.is_kept = false;
            mention.is_non_referring = true;
        }
        Action::Mention | Action::Same | Action::Apart | Action::Merge => {
            mention.is_kept = true;
            mention.is_non_referring = false;
        }
        _ => mention.is_kept = !mention.is_non_referring,
    }
}

/// What an action decides apart from existence. A merge says that two entities are one, but not that each of their
/// mentions belongs there, so the items on those stay open.
fn topic_of_action(decision: &Decision) -> Option<Topic> {
    match decision.action {
        Action::Resize => Some(Topic::Span),
        Action::Same | Action::Apart => Some(Topic::Entity),
        Action::Attribute => decision.attribute.as_ref().map(|[name, _]| Topic::Attribute(name.to_ascii_lowercase())),
        Action::Links => Some(Topic::Links),
        Action::Members => Some(Topic::Members),
        _ => None,
    }
}

fn take_effect(gold: &mut GoldDraft, effect: Effect, mentions: &[GoldMentionId], decision: &Decision) {
    match effect {
        Effect::Link(target) => link(gold, mentions, target, decision),
        Effect::Merge(target) => merge(gold, mentions, target),
        _ => {}
    }
    for &mention in mentions {
        match &effect {
            Effect::Nothing | Effect::Merge(_) => {}
            Effect::Isolate => gold.move_to(&[mention], None),
            Effect::Resize(extent) => gold.set_extent(mention, extent),
            Effect::Link(_) | Effect::SetAttribute => {
                if let Some([name, value]) = &decision.attribute {
                    gold.mentions[mention].attributes.push((name.clone(), value.clone()));
                }
                for anchor in &decision.alternatives {
                    if let Some(other) = gold.mention_named(anchor) {
                        add_alternative(gold, mention, other);
                    }
                }
            }
            &Effect::AddAlternative(other) => add_alternative(gold, mention, other),
            &Effect::RemoveAlternative(other) => gold.mentions[mention].refused_alternatives.push(other),
            Effect::SetLinks(links) => {
                gold.decided.links.insert(mention, links.clone());
            }
            Effect::SetMembers(members) => gold.decided.members.push((mention, members.clone())),
            Effect::Name => gold.decided.names.push((mention, decision.name.clone())),
        }
    }
}

/// Puts `mentions` in the entity of `target`, or else in a new one.
///
/// An answer also moves the mentions that depend on them. A free edit moves just what it names.
fn link(gold: &mut GoldDraft, mentions: &[GoldMentionId], target: Option<GoldMentionId>, decision: &Decision) {
    let is_answer = decision.settles.is_some();
    let rejected: Vec<GoldMentionId> =
        decision.rejected.iter().filter_map(|anchor| gold.mention_named(anchor)).collect();
    if !is_answer {
        gold.move_to(mentions, target);
    } else if !is_linked_so(gold, mentions, target, &rejected) {
        gold.move_to(&gold.with_dependants(mentions, &rejected), target);
    }
    for &mention in mentions {
        gold.set_dependence(mention, if is_answer { target } else { None });
        gold.mentions[mention].joined_to = target;
        gold.mentions[mention].is_moved_freely = !is_answer;
    }
}

/// Whether an answer only confirms the gold. It then moves nothing, not even what a person has added to the entity.
fn is_linked_so(
    gold: &GoldDraft,
    mentions: &[GoldMentionId],
    target: Option<GoldMentionId>,
    rejected: &[GoldMentionId],
) -> bool {
    let Some(&first) = mentions.first() else { return true };
    let is_with_first = |&other: &GoldMentionId| gold.are_together(first, other);
    let is_in_place = match target {
        Some(target) => is_with_first(&target),
        None => {
            let is_linked =
                gold.linked_to(first).is_some_and(|other| !mentions.contains(&other)) || gold.is_left_behind(first);
            !rejected.is_empty() && !rejected.iter().any(is_with_first) && !is_linked
        }
    };
    is_in_place && mentions.iter().all(is_with_first)
}

/// Moves the whole entities of `mentions` into that of `target`.
fn merge(gold: &mut GoldDraft, mentions: &[GoldMentionId], target: GoldMentionId) {
    for &mention in mentions {
        if gold.are_together(mention, target) {
            continue;
        }
        let members: Vec<GoldMentionId> = gold.mentions.ids().filter(|&id| gold.are_together(id, mention)).collect();
        for &member in &members {
            if gold.linked_to(member).is_none() {
                gold.mentions[member].joined_to = Some(target);
            }
        }
        gold.move_to(&members, Some(target));
    }
}

fn add_alternative(gold: &mut GoldDraft, mention: GoldMentionId, other: GoldMentionId) {
    let mut refused = std::mem::take(&mut gold.mentions[mention].refused_alternatives);
    refused.retain(|&refused| !gold.are_together(refused, other));
    gold.mentions[mention].refused_alternatives = refused;
    gold.mentions[mention].alternatives.push(Alternative::With(other));
}
