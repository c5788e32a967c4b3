//! The ambiguous mentions, what the guidelines make of the disputes, and the disputes themselves.

use std::collections::BTreeMap;

use crate::cases::{ListedCase, whereabouts};
use crate::grid::{Cell, Grid};
use crate::page::Page;
use crate::wording::{counted, grouped, words};
use corefkit::agreement::{Agreement, Ambiguity};
use corefkit::disputes::{DisputeKind, Outcome, QuotedDispute, Rule};

pub(super) fn add_to(page: &mut Page, agreement: &Agreement) {
    let disputes = &agreement.items;
    page.add_table_if_it_has_rows(ambiguity_table(&agreement.ambiguity));
    page.add_table_if_it_has_rows(verdicts_table(disputes));
    if !disputes.is_empty() {
        page.add_note(kinds_note(disputes));
        let cases = disputes.iter().map(|dispute| dispute_case(dispute, agreement.documents.len()));
        page.add_cases("The costliest decisions", cases);
    }
}

fn ambiguity_table(ambiguity: &Ambiguity) -> Grid {
    let mut grid = Grid::new(["Ambiguity", "Mentions", "Meaning"]);
    for (name, count, meaning) in [
        ("explicit", ambiguity.explicit, "an annotator marked another reading"),
        ("implicit", ambiguity.implicit, "two readings each have enough votes"),
        ("both", ambiguity.both, ""),
        ("contested", ambiguity.contested, "disputed, among too few annotators to tell why"),
    ] {
        if count > 0 {
            grid.add_row(vec![name.into(), Cell::Count(count), meaning.into()]);
        }
    }
    grid
}

fn verdicts_table(disputes: &[QuotedDispute]) -> Grid {
    let mut counts = BTreeMap::<(Rule, Outcome), usize>::new();
    for dispute in disputes {
        let verdict = &dispute.verdict;
        if verdict.rule != Rule::Preference {
            *counts.entry((verdict.rule, verdict.outcome)).or_default() += 1;
        }
    }
    let mut grid = Grid::new(["Rule", "Outcome", "Items"]);
    for ((rule, outcome), count) in counts {
        grid.add_row(vec![words(rule).into(), words(outcome).into(), Cell::Count(count)]);
    }
    grid
}

fn kinds_note(disputes: &[QuotedDispute]) -> String {
    let mut kinds = Vec::new();
    for kind in DisputeKind::OF_COREFERENCE {
        let count = disputes.iter().filter(|dispute| dispute.kind == kind).count();
        if count > 0 {
            kinds.push(format!("{} {}", grouped(count), words(kind)));
        }
    }
    format!("They differ on {}: {}.", counted(disputes.len(), "decision"), kinds.join(", "))
}

/// With a line for each reading, in their order, and then one for the guidelines if they have something to say.
pub(crate) fn dispute_case(dispute: &QuotedDispute, document_count: usize) -> ListedCase {
    let place = whereabouts(&dispute.mention, &dispute.document, document_count);
    let heading = format!("{} (cost {:.1}; {place})", words(dispute.kind), dispute.cost);
    let mut case = ListedCase::new(heading, &dispute.mention);
    for reading in &dispute.readings {
        // The readings of a boundary are all at the place that is quoted already.
        let context = if dispute.kind == DisputeKind::Boundary { None } else { reading.context.as_ref() };
        case.add_line(reading.annotators.join(", "), &reading.reading, context);
    }
    if let Some(ruling) = dispute.verdict.ruling() {
        case.add_line("rule", ruling, None);
    }
    case
}
