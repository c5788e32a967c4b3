//! The Generalised Sloppiness Hypothesis (Versley 2008, section 4.3).

use std::collections::BTreeSet;

use super::Outcome;
use super::rules::{Finding, Judge, same};
use crate::agreement::disputes::Dispute;

impl Judge<'_> {
    /// The type that a candidate's context selects.
    fn selected(&self, candidate: usize) -> Option<String> {
        let rule = &self.guidelines.sloppiness;
        self.evidence.values(candidate, &rule.attribute).pop_first().or_else(|| {
            let governor = (!rule.selects.is_empty()).then(|| self.evidence.governor(candidate))??;
            rule.selects.iter().find(|(lemma, _)| same(lemma, &governor)).map(|(_, kind)| kind.to_lowercase())
        })
    }

    /// The entities of type `kind` that coercing a block gives.
    fn wholes(&self, block: usize, kind: &str) -> BTreeSet<String> {
        let (rule, disputes) = (&self.guidelines.sloppiness, self.evidence.disputes);
        let is_named = |part: &String| {
            disputes.blocks[block].candidates.iter().any(|&candidate| same(part, &self.wording.words(candidate)))
        };
        let declared = rule.wholes.iter().filter(|whole| same(&whole.kind, kind) && whole.parts.iter().any(is_named));
        let linked = self.related.get(&block).into_iter().flatten().filter(|&&other| self.types(other).contains(kind));
        let linked = linked.map(|&other| {
            let first = disputes.blocks[other].candidates[0];
            format!("{} (word {})", self.wording.words(first), disputes.extent(first).span().start + 1)
        });
        let given = self.evidence.block_values(block, std::slice::from_ref(&rule.whole_attribute));
        declared.map(|whole| whole.name.clone()).chain(linked).chain(given).collect()
    }

    pub(super) fn sloppiness(&self, dispute: &Dispute) -> Option<Finding> {
        let rivals: Vec<(usize, usize)> = dispute.antecedents().collect();
        let mentions = &self.evidence.disputes.blocks[dispute.block.filter(|_| rivals.len() > 1)?].candidates;
        let fitting =
            |kind: &str| -> Vec<_> { rivals.iter().filter(|rival| self.types(rival.1).contains(kind)).collect() };
        for &later in &mentions[1..] {
            let Some(kind) = self.selected(later) else { continue };
            if let [&(reading, block)] = fitting(&kind)[..] {
                let (words, entity) = (self.wording.words(later), self.wording.entity(block));
                return Finding::decided(
                    reading,
                    format!("the later “{words}” needs the type {kind}, which only {entity} has"),
                );
            }
        }
        let kind = self.selected(dispute.candidate)?;
        let labelled = |why: String| Finding::of(Outcome::Labelled, format!("the context selects {kind}, but {why}"));
        if let Some(&&(_, block)) = fitting(&kind).first() {
            return labelled(format!("{} needs no coercion", self.wording.entity(block)));
        }
        let coercions = &self.guidelines.sloppiness.coercions;
        let coerces = |block| {
            coercions.iter().any(|[from, to]| same(to, &kind) && self.types(block).contains(&from.to_lowercase()))
        };
        if let Some(&(_, block)) = rivals.iter().find(|rival| !coerces(rival.1)) {
            return labelled(format!("no coercion of {} is declared", self.wording.entity(block)));
        }
        match rivals.iter().map(|rival| self.wholes(rival.1, &kind)).reduce(|a, b| &a & &b)?.first() {
            Some(whole) => Finding::of(
                Outcome::Justified,
                format!("the context selects {kind}, and each antecedent is coerced to “{whole}”"),
            ),
            None => labelled(format!("the antecedents are not known to give the same {kind}")),
        }
    }
}
