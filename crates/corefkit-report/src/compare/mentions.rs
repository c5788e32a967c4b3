//! The mentions that only one of two systems gets right.

use super::ranking::RankedPair;
use crate::cases::{ListedCase, whereabouts, word_number};
use crate::page::Page;
use crate::wording::{counted, grouped, quoted};
use corefkit::analysis::compare::{Contested, LISTED, Pair, Treatment};

pub(super) fn add_to(page: &mut Page, pair: RankedPair, document_count: usize) {
    page.add_note(counts_note(pair));
    let cases = pair.unranked.contrast.mentions.iter().map(|mention| case(mention, pair.unranked, document_count));
    page.add_cases("Mentions that only one of the two gets right", cases);
}

fn counts_note(pair: RankedPair) -> String {
    let [ahead, behind] = pair.names();
    let contrast = &pair.unranked.contrast;
    let [won, lost] = pair.ahead_and_behind(contrast.only_right);
    let mut note = format!(
        "{ahead} is right on {} where {behind} is wrong, and wrong on {} where {behind} is right. Both are wrong on {}.",
        counted(won, "mention"),
        grouped(lost),
        grouped(contrast.both_wrong),
    );
    if won.max(lost) > LISTED {
        note += &format!(" The list has the first {LISTED} of each.");
    }
    note
}

fn case(contested: &Contested, pair: &Pair, document_count: usize) -> ListedCase {
    let place = whereabouts(&contested.mention, &contested.document, document_count);
    let mut case = ListedCase::new(format!("{} is right ({place})", contested.right), &contested.mention);
    case.add_line("Key", in_words(&contested.key), None);
    for (system, treatment) in pair.systems.iter().zip(&contested.systems) {
        case.add_line(system, in_words(treatment), None);
    }
    case
}

fn in_words(treatment: &Treatment) -> String {
    match treatment {
        Treatment::Absent => "not a mention".into(),
        Treatment::First => "starts an entity".into(),
        Treatment::Linked(antecedent) => {
            format!("links to {} at word {}", quoted(&antecedent.text), word_number(antecedent))
        }
    }
}
