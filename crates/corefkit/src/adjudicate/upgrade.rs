//! Brings a stored decision up to date: its anchors with the text, and its meaning with the file's latest version.
//!
//! Version 1 differs in two ways. An anchor has only a mention's ends, and stands for the first mention with those. And
//! `alternative` removes a reading that is there. Both can only be spelled out against the gold.

use super::anchor::Anchor;
use super::decisions::{Action, Decision};
use super::gold::GoldDraft;

/// An anchor that is not found stays as it is, in case its words come back.
pub(super) fn relocate_anchors(gold: &GoldDraft, decision: &mut Decision) {
    let text = gold.text.text();
    let is_version_1 = decision.is_version_1;
    for anchor in decision.anchors_mut() {
        if !is_version_1 && anchor.is_in_place(text) {
            continue;
        }
        let Some(mut extent) = gold.locate(anchor) else { continue };
        if is_version_1 && let Some(with_gaps) = gold.first_marked_between(extent.span()) {
            extent = with_gaps.clone();
        }
        if extent != *anchor.extent() || !anchor.is_in_place(text) {
            *anchor = Anchor::new(text, extent);
        }
    }
}

/// `gold` must be as the decisions before this one leave it.
pub(super) fn spell_out_toggle(gold: &GoldDraft, decision: &mut Decision) {
    if !std::mem::take(&mut decision.is_version_1) || decision.action != Action::Alternative {
        return;
    }
    if let Some(mention) = decision.mentions.first().and_then(|anchor| gold.mention_named(anchor))
        && let Some(target) = decision.target.as_ref().and_then(|anchor| gold.mention_named(anchor))
        && gold.has_alternative(mention, target)
    {
        decision.action = Action::NoAlternative;
    }
}
