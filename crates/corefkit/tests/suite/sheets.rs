//! The round of `adjudicate` on disk: the sheet of open items, and the decisions beside the gold.

use std::fs;
use std::path::PathBuf;

use corefkit::adjudicate::Adjudication;
use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Input, ReadOptions, Result};
use corefkit_commands::{Adjudicate, Job};

use crate::support::*;

const FIRST: &str = "[a Ann] met [b Bea] and [a she] waved at [c Cy] and [c he] left";
const SECOND: &str = "[a Ann] met [b Bea] and [b she] waved at [c Cy] and [d he] left";

// The columns of a sheet.
const CHOICE: usize = 0;
const CAUSE: usize = 1;
const NOTE: usize = 2;
const PROVISIONAL: usize = 7;
const RULE: usize = 8;
const FIRST_READING: usize = 9;

struct Project(tempfile::TempDir);

impl Project {
    /// After a first run, which writes the sheet.
    fn new() -> Self {
        Self::with_annotators(&[("A", FIRST), ("B", SECOND)])
    }

    fn with_annotators(annotators: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.run(annotators).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run_to(&self, annotators: &[(&str, &str)], output: &str) -> Result<Adjudication> {
        let input = |&(name, text): &(&str, &str)| match write(&marked(text), OutputFormat::Jsonl, &()).unwrap().0 {
            Written::File(text) => Input::bytes(name, text),
            Written::Folder(_) => unreachable!(),
        };
        let mut job = Adjudicate { items: Some(self.path("open.csv")), ..Adjudicate::default() };
        job.gold.destination.output = self.path(output);
        job.gold.destination.to = output.ends_with("brat").then_some(OutputFormat::Brat);
        job.run(&annotators.iter().map(input).collect::<Vec<_>>(), &())
    }

    fn run(&self, annotators: &[(&str, &str)]) -> Result<Adjudication> {
        self.run_to(annotators, "gold.jsonl")
    }

    fn gold(&self, name: &str) -> String {
        entities(&corefkit::read(&Input::path(self.path(name)), &ReadOptions::default(), &()).unwrap())
    }

    /// Its rows, of which the first is the titles, the second about `she` and the third about `he`.
    fn sheet(&self) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(self.path("open.csv")).unwrap();
        reader.records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
    }

    /// With the readings chosen that the gold does not have.
    fn filled(&self) -> Vec<Vec<String>> {
        let mut rows = self.sheet();
        for row in &mut rows[1..] {
            let other_reading = if row[PROVISIONAL] == "1" { "2" } else { "1" };
            row[CHOICE] = other_reading.into();
        }
        rows
    }

    /// With the reading chosen, in each row, whose cell begins with one of `starts`.
    fn choosing(&self, starts: &[&str]) -> Vec<Vec<String>> {
        let mut rows = self.sheet();
        for row in &mut rows[1..] {
            let found =
                starts.iter().find_map(|start| row[FIRST_READING..].iter().position(|cell| cell.starts_with(start)));
            row[CHOICE] = found.map(|reading| (reading + 1).to_string()).unwrap_or_default();
        }
        rows
    }

    fn save(&self, rows: &[Vec<String>]) {
        fs::write(self.path("open.csv"), rows.iter().map(|row| row.join(";") + "\r\n").collect::<String>()).unwrap();
    }
}

#[test]
fn columns_may_be_moved_and_numbers_respelled() {
    let project = Project::new();
    let mut rows = project.filled();
    rows[1][CHOICE] += ".0";
    rows[0][CHOICE] = "Choice".into();
    for row in &mut rows {
        row.rotate_left(4);
    }
    project.save(&rows);
    assert!(project.run(&[("B", SECOND), ("A", FIRST)]).unwrap().warnings.is_empty());
    assert_eq!(project.gold("gold.jsonl"), "Ann, she; Bea; Cy; he");
}

#[test]
fn a_row_that_cannot_be_read_is_named_by_its_line() {
    let project = Project::new();
    let rows = project.filled();
    let faults = [(2, CHOICE, "7", 3), (1, CAUSE, "typo", 2), (0, NOTE, "remark", 1), (0, RULE, "mine", 2)];
    for (row, column, cell, line) in faults {
        let mut rows = rows.clone();
        rows[row][column] = cell.into();
        project.save(&rows);
        assert_eq!(problem(project.run(&[("A", FIRST), ("B", SECOND)])).place.line, Some(line), "{cell}");
    }
    fs::write(project.path("open.csv"), b"choice,cause\n1,\x93\n").unwrap();
    assert!(problem(project.run(&[("A", FIRST), ("B", SECOND)])).remedy.unwrap().contains("CSV UTF-8"));
}

#[test]
fn a_sheet_that_is_saved_again_adds_only_what_is_new() {
    let project = Project::new();
    let both = [("A", FIRST), ("B", SECOND)];
    let blank = project.sheet();
    let rows = project.filled();
    let import = |rows: &[Vec<String>]| {
        project.save(rows);
        let warnings = codes(&project.run(&both).unwrap().warnings);
        let stored = fs::read_to_string(project.path("gold.jsonl.decisions.toml")).unwrap();
        (stored.matches("[[decisions]]").count(), warnings, project.gold("gold.jsonl"))
    };
    assert_eq!(import(&rows), (2, vec![], "Ann, she; Bea; Cy; he".into()));
    assert_eq!(import(&rows), (2, vec![], "Ann, she; Bea; Cy; he".into()));
    let mut corrected = rows.clone();
    corrected[1][CHOICE] = blank[1][PROVISIONAL].clone();
    assert_eq!(import(&corrected), (3, vec![], "Ann; Bea, she; Cy; he".into()));
    assert_eq!(import(&rows), (3, vec![Code::StaleDecision], "Ann; Bea, she; Cy; he".into()));
}

#[test]
fn after_a_revision_the_other_choices_apply_and_none_is_lost() {
    let project = Project::new();
    let mut rows = project.filled();
    rows[2][NOTE] = "ask B".into();
    project.save(&rows);
    let revised = [("A", FIRST), ("B", &SECOND.replace("[d", "[c"))];
    for _ in 0..2 {
        assert_eq!(codes(&project.run(&revised).unwrap().warnings), [Code::StaleDecision]);
        assert_eq!(project.gold("gold.jsonl"), "Ann, she; Bea; Cy, he");
        let kept = &project.sheet()[1];
        assert_eq!([&kept[CHOICE], &kept[NOTE], &kept[FIRST_READING]], ["1", "ask B", "B: an entity of its own"]);
    }
}

#[test]
fn a_note_outlives_its_item() {
    let project = Project::new();
    let mut rows = project.sheet();
    rows.push(rows[2].clone());
    rows[2][NOTE] = "ask B".into();
    rows[3][NOTE] = "odd".into();
    project.save(&rows);
    project.run(&[("A", FIRST), ("B", FIRST)]).unwrap();
    assert_eq!([&project.sheet()[1][NOTE], &project.sheet()[1][RULE]], ["ask B; odd", "not open"]);
}

#[test]
fn the_same_gold_in_another_format_has_the_same_decisions() {
    let project = Project::new();
    let both = [("A", FIRST), ("B", SECOND)];
    project.save(&project.filled());
    project.run(&both).unwrap();
    assert!(project.run_to(&both, "gold.conllu").unwrap().decisions.unwrap().ends_with("gold.jsonl.decisions.toml"));
    assert_eq!(project.gold("gold.conllu"), project.gold("gold.jsonl"));
    for folder in ["gold.brat", "gold.brat", "second.brat", "gold.new_brat"] {
        assert_eq!(project.run_to(&both, folder).unwrap().decisions.is_some(), folder == "gold.brat");
    }
    assert_eq!(project.run_to(&both, "gold.second.conllu").unwrap().decisions, None);
    fs::write(project.path("gold.conll.decisions.toml"), "version = 1").unwrap();
    assert_eq!(problem(project.run_to(&both, "gold.conllu")).code, Code::Usage);
}

#[test]
fn a_choice_never_passes_to_a_namesake() {
    let linked = |entity: &str| format!("[a John] met [b John] and [c Bill] and [{entity} he] left");
    let [a, b, c] = ["a", "b", "c"].map(linked);
    let project = Project::with_annotators(&[("A", &a), ("B", &b), ("C", &c)]);
    let rows = project.choosing(&["A: same as “John” (1 mention) at word 1"]);
    for revised in [[("A", &*c), ("B", &b), ("C", &c)], [("A", &b), ("B", &a), ("C", &c)]] {
        project.save(&rows);
        let result = project.run(&revised).unwrap();
        assert_eq!((codes(&result.warnings), result.decisions), (vec![Code::StaleDecision], None));
    }
}

#[test]
fn the_order_of_rows_changes_nothing() {
    let annotators = [
        ("A", "the man said [a he] left"),
        ("B", "[a the man] said [a he] left"),
        ("C", "the [a man] said [a he] left"),
    ];
    for is_reversed in [false, true] {
        let project = Project::with_annotators(&annotators);
        let mut rows = project.choosing(&["A: no mention", "B: “the man”"]);
        assert_eq!(rows.iter().filter(|row| row[CHOICE].len() == 1).count(), 2);
        if is_reversed {
            rows[1..].reverse();
        }
        project.save(&rows);
        project.run(&annotators).unwrap();
        assert_eq!(project.gold("gold.jsonl"), "he");
    }
}

#[test]
fn a_choice_still_holds_when_its_rival_does_too() {
    let linked = |[first, second]: [&str; 2]| format!("[a Ann] and [b Bea] saw [{first} her] and [{second} she] left");
    let [a, b, c] = [["c", "c"], ["a", "b"], ["b", "a"]].map(linked);
    let annotators = [("A", &*a), ("B", &b), ("C", &c)];
    let project = Project::with_annotators(&annotators);
    let rows = project.choosing(&["A: same as “her”", "B: same as “Ann”"]);
    for _ in 0..2 {
        project.save(&rows);
        assert_eq!(codes(&project.run(&annotators).unwrap().warnings), []);
        assert_eq!(project.gold("gold.jsonl"), "Ann, her, she; Bea");
    }
}

#[test]
fn two_rows_may_not_contradict_each_other() {
    let project = Project::new();
    project.save(&[project.choosing(&["A: "]), project.choosing(&["B: "])[1..].into()].concat());
    assert_eq!(problem(project.run(&[("A", FIRST), ("B", SECOND)])).place.line, Some(4));
}

#[test]
fn a_note_that_is_part_of_another_is_kept() {
    let project = Project::new();
    let mut rows = project.sheet();
    rows.push(rows[2].clone());
    rows[2][NOTE] = "not sure".into();
    rows[3][NOTE] = "sure".into();
    project.save(&rows);
    project.run(&[("A", FIRST), ("B", SECOND)]).unwrap();
    assert_eq!(project.sheet()[2][NOTE], "not sure; sure");
}

#[test]
fn a_choice_made_on_whole_words_holds_after_they_are_split() {
    let whole = "[a Ann] met [b Zoë's] dog and [a she] ran";
    let project = Project::with_annotators(&[("A", whole), ("B", "[a Ann] met [b Zoë's] dog and [b she] ran")]);
    project.save(&project.choosing(&["A:"]));
    let result = project.run(&[("A", whole), ("B", "[a Ann] met [b Zoë] 's dog and [b she] ran")]).unwrap();
    assert_eq!(codes(&result.warnings), []);
    assert!(project.gold("gold.jsonl").starts_with("Ann, she;"));
}
