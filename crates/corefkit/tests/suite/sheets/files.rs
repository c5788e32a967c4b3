//! CSV files as people really save them.

use std::fs;

use corefkit::Code;

use super::project::*;
use crate::support::*;

#[test]
fn any_delimiter_and_any_rows_above_the_header_are_read() {
    let starts = [
        ("sep=;\r\n", b';'),
        ("\u{feff}\"sep=|\"\n", b'|'),
        ("Items; to do, by Friday\n", b'\t'),
        ("\n;;;\r\n\r\n", b';'),
        ("\u{feff}", b','),
    ];
    for (start, delimiter) in starts {
        let project = Project::new();
        let text = format!("{start}{}", project.sheet().filled().to_csv(delimiter));
        assert!(project.submit_text(&text).unwrap().warnings.is_empty(), "{start}");
        assert_eq!(project.gold(), CHOSEN, "{start}");
        assert_eq!(project.sheet().0[0][0], if start.starts_with("Items") { start.trim() } else { "choice" });
    }
}

#[test]
fn columns_may_be_moved_and_numbers_respelled() {
    let project = Project::of_corpora([FIRST, SECOND].map(|text| corpus([document("001", text)])).into());
    let mut sheet = project.sheet().filled().with("she", "document", "1").with("he", "document", "1");
    sheet.0[1][0] += ".0";
    sheet.0[2][0] += ",00";
    sheet.0[0][0] = "Choice".into();
    for row in &mut sheet.0 {
        row.rotate_left(4);
    }
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.gold(), CHOSEN);
}

#[test]
fn either_the_id_or_the_key_is_enough() {
    for title in ["id", "key"] {
        let project = Project::new();
        assert_eq!(project.warnings(&project.sheet().filled().without(title).without("document")), []);
        assert_eq!(project.gold(), CHOSEN);
    }
}

#[test]
fn added_columns_follow_their_rows() {
    let project = Project::new();
    let mut sheet = project.sheet().with("she", "Who", "Kim").with("he", "Who", "-7").choosing("she", "“Ann”");
    let row = sheet.row("he");
    sheet.0[row].push("stray".into());
    sheet.0[1..].reverse();
    let untitled = format!("column {}", sheet.0[0].len() + 1);
    for _ in 0..2 {
        assert_eq!(project.warnings(&sheet), []);
        sheet = project.sheet();
        assert_eq!(
            [sheet.get("she", "Who"), sheet.get("he", "Who"), sheet.get("he", &untitled)],
            ["Kim", "-7", "stray"]
        );
        assert!(sheet.get("she", "attention").starts_with("Settled"));
        assert_eq!(sheet.row("she"), 2);
    }
}

#[test]
fn a_row_that_a_person_added_stays() {
    let project = Project::new();
    let mut sheet = project.sheet().filled();
    sheet.0.insert(2, vec!["got this far".into()]);
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.sheet().0[1][0], "got this far");
}

#[test]
fn a_copy_is_kept_of_what_was_written_in_other_cells() {
    let project = Project::new();
    let sheet = project.sheet().filled().with("she", "attention", "look here");
    assert_eq!(project.warnings(&sheet), [Code::Replaced]);
    assert!(fs::read_to_string(project.path("open.csv.old1/open.csv")).unwrap().contains("look here"));
    assert_eq!(project.gold(), CHOSEN);
}

#[test]
fn an_answer_under_provisional_is_not_lost() {
    let project = Project::new();
    assert_eq!(project.warnings(&project.sheet().with("she", "provisional", "7")), [Code::Replaced]);
}

#[test]
fn a_choice_is_not_applied_if_some_columns_were_sorted_alone() {
    let project = Project::new();
    let mut sheet = project.sheet().filled();
    let id = sheet.column("id");
    let [_, first, second] = &mut sheet.0[..] else { panic!() };
    first[id..].swap_with_slice(&mut second[id..]);
    assert_eq!(project.warnings(&sheet), [Code::StaleDecision, Code::StaleDecision, Code::Replaced]);
    assert_eq!(project.decisions(), []);
}

#[test]
fn a_row_that_cannot_be_read_is_named_by_its_line() {
    let project = Project::new();
    let sheet = project.sheet().filled();
    let line = sheet.row("he") as u32 + 2;
    for (title, cell) in [("choice", "7"), ("choice", "0"), ("choice", "1.5"), ("cause", "typo"), ("test answer", "hm")]
    {
        let text = format!("sep=;\n{}", sheet.clone().with("he", title, cell).to_csv(b';'));
        assert_eq!(problem(project.submit_text(&text)).place.line, Some(line), "{cell}");
        assert_eq!(fs::read_to_string(project.path("open.csv")).unwrap(), text);
    }
    assert!(problem(project.submit(&sheet.clone().without("note"))).message.contains("no column `note`"));
    let mut repeated = sheet.with("he", "Choice", "1");
    assert!(problem(project.submit(&repeated)).message.contains("two columns"));
    repeated.0.remove(0);
    assert!(problem(project.submit(&repeated)).message.contains("not a sheet"));
    fs::write(project.path("open.csv"), b"choice,cause\n1,\x93\n").unwrap();
    assert!(problem(project.run()).remedy.unwrap().contains("CSV UTF-8"));
}

#[test]
fn a_sheet_that_is_cut_off_anywhere_causes_no_panic() {
    let project = Project::new();
    let text = project.sheet().filled().to_csv(b',');
    for (end, _) in text.char_indices().step_by(23) {
        _ = project.submit_text(&text[..end]);
    }
}
