//! The sheet as an `.xlsx` file.

use std::fs;

use calamine::{Reader, Xlsx, open_workbook};
use corefkit::Code;
use corefkit::adjudicate::Adjudication;
use rust_xlsxwriter::{Note, Workbook};

use super::project::*;
use crate::support::*;

fn with_workbook(mut project: Project) -> Project {
    project.sheet_name = "open.xlsx";
    project.run().unwrap();
    project
}

fn open(project: &Project) -> Xlsx<std::io::BufReader<fs::File>> {
    open_workbook(project.path("open.xlsx")).unwrap()
}

fn cells(project: &Project) -> Sheet {
    let range = open(project).worksheet_range("items").unwrap();
    Sheet(range.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect())
}

/// As a spreadsheet would make it: numbers are numbers.
fn workbook(sheet: &Sheet, first_row: u32) -> Workbook {
    let mut workbook = Workbook::new();
    let worksheet = workbook.add_worksheet();
    for (row, cells) in (first_row..).zip(&sheet.0) {
        for (column, cell) in (0..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => worksheet.write(row, column, number).unwrap(),
                Err(_) => worksheet.write(row, column, cell).unwrap(),
            };
        }
    }
    workbook
}

fn submit(project: &Project, mut workbook: Workbook) -> corefkit::Result<Adjudication> {
    workbook.save(project.path("open.xlsx")).unwrap();
    project.run()
}

fn part(project: &Project, name: &str) -> String {
    let mut archive = zip::ZipArchive::new(fs::File::open(project.path("open.xlsx")).unwrap()).unwrap();
    std::io::read_to_string(archive.by_name(name).unwrap()).unwrap()
}

#[test]
fn a_workbook_is_filled_in_and_read() {
    let project = with_workbook(Project::new());
    let sheet = cells(&project).filled().with("he", "minutes", "3");
    assert!(submit(&project, workbook(&sheet, 2)).unwrap().warnings.is_empty());
    assert_eq!(project.gold(), CHOSEN);
    assert_eq!(cells(&project).get("he", "minutes"), "3");
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let project = with_workbook(Project::new());
    let bytes = fs::read(project.path("open.xlsx")).unwrap();
    assert!(project.run().unwrap().warnings.is_empty());
    assert_eq!(fs::read(project.path("open.xlsx")).unwrap(), bytes);
    assert!(part(&project, "docProps/core.xml").contains("2000-01-01"));
}

#[test]
fn each_row_offers_just_its_readings() {
    let text = |she: &str, he: &str| format!("[a Ann] met [b Bea] and [{she} she] waved at [c Cy] and [{he} he] left");
    let project = with_workbook(Project::of(&[&text("a", "c"), &text("b", "d"), &text("e", "c")]));
    let sheet = cells(&project);
    let worksheet = part(&project, "xl/worksheets/sheet1.xml");
    for (mention, list) in [("she", "1,2,3"), ("he", "1,2")] {
        let validation = format!("sqref=\"A{}\"><formula1>\"{list}\"", sheet.row(mention) + 1);
        assert!(worksheet.contains(&validation), "{worksheet}");
    }
    for wanted in ["mistake,structural,referential", "yes,no", "state=\"frozen\"", "<autoFilter"] {
        assert!(worksheet.contains(wanted), "{wanted}");
    }
    assert!(part(&project, "xl/sharedStrings.xml").contains("<b/>"));
}

#[test]
fn no_text_becomes_a_formula_or_breaks_a_limit() {
    let long = "😀".repeat(20_000);
    let text = |entity: &str| format!("=1+1 \u{1}\u{ffff} [a Ann] met [b Bea] {long} and [{entity} she] left");
    let project =
        with_workbook(Project::of_corpora(["a", "b"].map(|entity| corpus([document("=A1", &text(entity))])).into()));
    assert!(open(&project).worksheet_formula("items").unwrap().is_empty());
    let mut sheet = cells(&project);
    assert_eq!(sheet.0[1][sheet.column("document")], "=A1");
    assert!(
        sheet.0[1].iter().all(|cell| cell.encode_utf16().count() <= 32_767 && !cell.contains(['\u{1}', '\u{ffff}']))
    );
    sheet.0[1][0] = "1".into();
    assert!(submit(&project, workbook(&sheet, 0)).unwrap().open.is_empty());
}

#[test]
fn a_copy_is_kept_of_other_worksheets_comments_and_formulas() {
    let project = with_workbook(Project::new());
    let mut saved = workbook(&cells(&project).filled(), 0);
    let items = saved.worksheet_from_index(0).unwrap();
    items.insert_note(1, 0, &Note::new("hard")).unwrap().write_formula(1, 30, "=1+1").unwrap();
    saved.add_worksheet().set_name("plan").unwrap().write(900_000, 16_000, "rest").unwrap();
    saved.add_worksheet().set_name("empty").unwrap();
    saved.worksheets_mut().swap(0, 1);
    let [warning] = &submit(&project, saved).unwrap().warnings[..] else { panic!() };
    assert!(warning.message.contains("lacks comments, formulas and the worksheet `plan`;"), "{warning:?}");
    assert!(project.path("open.xlsx.old1/open.xlsx").exists());
    assert_eq!(project.gold(), CHOSEN);
}

#[test]
fn a_bad_cell_is_named_by_its_row() {
    let project = with_workbook(Project::new());
    let sheet = cells(&project).with("he", "choice", "9");
    let place = problem(submit(&project, workbook(&sheet, 4))).place;
    assert_eq!(place.line, Some(sheet.row("he") as u32 + 5));
    assert!(place.file.unwrap().ends_with("open.xlsx"));
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_refused() {
    let mut project = with_workbook(Project::new());
    let bytes = fs::read(project.path("open.xlsx")).unwrap();
    for broken in [&bytes[..bytes.len() / 2], b"choice,cause,note"] {
        fs::write(project.path("open.xlsx"), broken).unwrap();
        assert_eq!(problem(project.run()).code, Code::Syntax);
    }
    project.sheet_name = "open.csv";
    fs::write(project.path("open.csv"), bytes).unwrap();
    assert!(problem(project.run()).message.contains("is a workbook"));
    for name in ["open.xls", "open.ODS"] {
        project.sheet_name = name;
        assert!(problem(project.run()).remedy.unwrap().contains("open.xlsx"));
    }
}
