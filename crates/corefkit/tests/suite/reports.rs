//! Text from a corpus stays text in every style.

use corefkit::align::GrammarOptions;
use corefkit::{ScoredCorpus, Settings};
use corefkit_report::{Page, Report, Style};

use crate::support::*;

fn page_of(name: &str) -> Page {
    let key = corpus([document(name, "[a Ada] sang")]);
    let settings = Settings::default();
    let scored = ScoredCorpus::new(&key, &key, GrammarOptions::default(), &settings, &()).unwrap();
    let mut scoring = scored.scoring().unwrap();
    scoring.documents = scored.document_scores();
    scoring.page(10)
}

#[test]
fn names_are_escaped() {
    assert!(page_of("=SUM(A1,B1)").write(Style::Csv).contains("\n\"'=SUM(A1,B1)\",1,100.00,"));
    assert!(page_of("a|<b>*").write(Style::Markdown).contains(r"| a\|\<b\>\* | 1 |"));
    assert!(page_of(r"\input{x}_5%").write(Style::Latex).contains(r"\textbackslash{}input\{x\}\_5\% & 1 &"));
    assert!(page_of("\x1b[2Jx").terminal(false).contains("\u{fffd}[2Jx"));
}

#[test]
fn no_style_passes_on_a_control_character() {
    let page = page_of("a\x1b]0;x\x07\0\x7f\u{9b}\u{202e}\r\t\u{2028}z");
    let styles = [Style::Csv, Style::Markdown, Style::Latex, Style::Html];
    for table in styles.map(|style| page.write(style)).into_iter().chain([page.terminal(false)]) {
        assert!(table.contains("0;x\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}   z"), "{table}");
        assert!(!table.contains(|character: char| character.is_control() && character != '\n'), "{table}");
    }
}

#[test]
fn a_division_by_zero_is_marked() {
    let table = page_of("a").terminal(false);
    assert!(table.contains("0.00*") && table.contains("* 0/0, set by --zero-division: MUC recall"), "{table}");
}
