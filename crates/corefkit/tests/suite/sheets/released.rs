//! Sheets as corefkit 0.2.0 wrote them, without ids.

use corefkit::Code;

use super::project::*;
use crate::support::*;

const TITLES: &str = "choice,cause,note,document,word,kind,context,provisional,rule,reading 1,reading 2";

/// It chooses Ann for `she`.
fn sheet_on(document: &str) -> String {
    let item = "5.0,different_antecedent,Ann met Bea and [she] waved at Cy and he left,2,";
    format!("{TITLES}\n1,,,{document},{item},A: same as “Ann” (1 mention),B: same as “Bea” (1 mention)\n")
}

fn project_with(names: &[&str]) -> Project {
    Project::of_corpora([FIRST, SECOND].map(|text| corpus(names.iter().map(|name| document(name, text)))).into())
}

#[test]
fn a_document_that_was_retyped_as_a_number_still_matches() {
    for retyped in ["1", "1.0", "001"] {
        let project = project_with(&["001", "002"]);
        assert!(project.submit_text(&sheet_on(retyped)).unwrap().warnings.is_empty());
        assert_eq!(project.decisions()[0].document, "001");
    }
}

#[test]
fn a_number_that_fits_two_documents_matches_neither() {
    let project = project_with(&["001", "1"]);
    assert!(project.submit_text(&sheet_on("1")).unwrap().warnings[0].message.contains("several documents"));
    assert_eq!(project.decisions(), []);
    assert!(project.submit_text(&sheet_on("001")).unwrap().warnings.is_empty());
}

#[test]
fn a_row_on_an_unknown_document_says_so_and_stays() {
    let project = Project::new();
    let warnings = project.submit_text(&sheet_on("tale")).unwrap().warnings;
    assert!(warnings[0].message.ends_with("no input has a document `tale`"));
    assert_eq!(codes(&project.run().unwrap().warnings), [Code::StaleDecision]);
}

#[test]
fn a_choice_never_passes_to_a_namesake() {
    let [b, c] = ["b", "c"].map(|entity| format!("[a John] met [b John] and [c Bill] and [{entity} he] left"));
    let project = Project::of(&[&b, &c]);
    let item = "story,7,different_antecedent,John met John and Bill and [he] left,1,";
    let sheet = format!("{TITLES}\n1,,,{item},A: same as “John” (1 mention) at word 1,\n");
    assert!(project.submit_text(&sheet).unwrap().warnings[0].message.ends_with("its readings have changed"));
    assert_eq!(project.decisions(), []);
}

#[test]
fn it_does_not_override_a_later_decision() {
    let project = Project::new();
    project.submit(&project.sheet().choosing("she", "“Bea”")).unwrap();
    for _ in 0..2 {
        assert_eq!(codes(&project.submit_text(&sheet_on("story")).unwrap().warnings), [Code::ConflictingDecisions]);
        assert!(project.gold().contains("Bea, she"));
    }
}
