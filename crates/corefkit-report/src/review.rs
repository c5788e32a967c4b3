//! The page of `review`: the most doubtful places first, then how many there are of each kind.

use crate::cases::{ListedCase, bracketed, whereabouts, word_number};
use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, words};
use corefkit::review::{Finding, Review};
use corefkit::{Choice, Diagnostic};

/// From fewer mentions than this, the learner has learned little about links.
const FEW_MENTIONS: usize = 500;

impl Report for Review {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let cases = self.findings.iter().map(|finding| finding_case(finding, self.documents));
        page.add_cases_with_table("Likely slips", cases, Some(findings_table(self, options.top)));
        let mut kinds = Grid::new(["Kind", "Findings", "What it is"]);
        for &(kind, count) in self.kinds.iter().filter(|&&(_, count)| count > 0) {
            kinds.add_row(vec![words(kind).into(), Cell::Count(count), kind.summary().into()]);
        }
        page.add_table_if_it_has_rows(kinds);
        page.add_note(closing_note(self));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn finding_case(finding: &Finding, document_count: usize) -> ListedCase {
    let mut place = whereabouts(&finding.mention, &finding.document, document_count);
    if let Some(line) = finding.place.line {
        place += &format!(", line {line}");
    }
    let heading = format!("{} (doubt {:.0}%; {place})", words(finding.kind), 100.0 * finding.doubt);
    let mut case = ListedCase::new(heading, &finding.mention);
    case.add_line("Why", &finding.reason, None);
    case.add_line("Fix", &finding.suggestion.description, finding.suggestion.target.as_ref());
    case
}

/// With a row for each finding, so that a spreadsheet can sort them.
fn findings_table(review: &Review, top: usize) -> Grid {
    let mut grid =
        Grid::new(["File", "Line", "Document", "Word", "Kind", "Doubt, %", "Context", "Why", "Fix", "Its context"]);
    for finding in review.findings.iter().take(top) {
        grid.add_row(vec![
            finding.place.file.as_deref().unwrap_or("").into(),
            finding.place.line.map_or(String::new(), |line| line.to_string()).into(),
            Cell::from(&finding.document),
            word_number(&finding.mention).to_string().into(),
            words(finding.kind).into(),
            Cell::Number(100.0 * finding.doubt, 0),
            bracketed(&finding.mention).into(),
            Cell::from(&finding.reason),
            Cell::from(&finding.suggestion.description),
            finding.suggestion.target.as_ref().map_or(String::new(), bracketed).into(),
        ]);
    }
    grid
}

fn closing_note(review: &Review) -> String {
    let findings = counted(review.findings.len(), "finding");
    let mentions = counted(review.mentions, "mention");
    let mut note = format!("{findings} on {mentions}. A finding is a hint: many are right as they are.");
    if review.learned_from < FEW_MENTIONS {
        note += " So few mentions teach little about links. Review more texts at once, or name some with --train.";
    }
    note
}
