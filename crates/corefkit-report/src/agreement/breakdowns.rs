//! Agreement by the type of a link, and by the attributes of a noun phrase.

use crate::grid::{Cell, Grid};
use crate::page::Page;
use corefkit::Choice;
use corefkit::agreement::{Agreement, Breakdown, ChiSquare, LinkAgreement, LinkType};

/// The page says how to get link types if more than one markable in this many has none.
const UNKNOWN_ONE_IN: usize = 20;

pub(super) fn add_to(page: &mut Page, agreement: &Agreement) {
    add_link_types(page, agreement);
    for breakdown in &agreement.by {
        add_breakdown(page, breakdown, agreement.annotators.len());
    }
}

fn add_link_types(page: &mut Page, agreement: &Agreement) {
    let overall = links_of_type(agreement, LinkType::All);
    let unknown = links_of_type(agreement, LinkType::Unknown);
    let is_any_type_known = unknown.markables < overall.markables;
    let mut grid = Grid::new(["Link type", "Markables", "F1", "Agreement", "Link kappa"]);
    let mut is_any_skewed = false;
    for (kind, links) in &agreement.link_types {
        if links.markables > 0 && (*kind == LinkType::All || is_any_type_known) {
            grid.add_row(link_type_row(*kind, links));
            is_any_skewed |= links.is_skewed;
        }
    }
    page.add_table(grid.titled("Agreement by link type"));
    if is_any_skewed {
        page.add_note(
            "* Nearly all of these markables are linked, or nearly none, so chance agreement is high and kappa \
             misleads: go by F1.",
        );
    }
    if overall.kappa.is_none() {
        page.add_note(
            "Link kappa needs the markables that nobody linked. Mark singletons, or give them with --markables.",
        );
    }
    if UNKNOWN_ONE_IN * unknown.markables > overall.markables {
        page.add_note(
            "For link types, give a parse with --syntax, or name the language of the pronouns with --language.",
        );
    }
}

fn links_of_type(agreement: &Agreement, wanted: LinkType) -> &LinkAgreement {
    let (_, links) = agreement.link_types.iter().find(|(kind, _)| *kind == wanted).expect("every link type is listed");
    links
}

fn link_type_row(kind: LinkType, links: &LinkAgreement) -> Vec<Cell> {
    let kappa = match links.kappa {
        Some(kappa) if links.is_skewed => Cell::Marked(kappa),
        kappa => Cell::percent(kappa),
    };
    vec![
        kind.name().into(),
        Cell::Count(links.markables),
        Cell::percent(links.f1),
        Cell::percent(links.agreement),
        kappa,
    ]
}

fn add_breakdown(page: &mut Page, breakdown: &Breakdown, annotator_count: usize) {
    let name = breakdown.attributes.join(" and ");
    let remedy = format!("Give it as an attribute, or name its column as in --columns {name}=8.");
    if !has_every_attribute(breakdown) {
        if breakdown.attributes.len() == 1 && !breakdown.groups.is_empty() {
            page.add_note(format!("No noun phrase has a {name}. {remedy}"));
        }
        return;
    }
    page.add_table(breakdown_table(breakdown, &name, annotator_count));
    if let Some(test) = &breakdown.chi_square {
        page.add_note(test_note(test, &name));
        if is_mostly_unknown(breakdown) {
            page.add_note(format!("That test leaves out most noun phrases, which have no {name}. {remedy}"));
        }
    }
}

/// Whether each attribute has a value in some noun phrase.
fn has_every_attribute(breakdown: &Breakdown) -> bool {
    (0..breakdown.attributes.len()).all(|place| breakdown.groups.iter().any(|group| group.values[place] != "unknown"))
}

fn is_mostly_unknown(breakdown: &Breakdown) -> bool {
    let total: f64 = breakdown.groups.iter().map(|group| group.total).sum();
    let unknown: f64 = breakdown.groups.iter().filter(|group| group.is_unknown()).map(|group| group.total).sum();
    2.0 * unknown > total
}

fn breakdown_table(breakdown: &Breakdown, name: &str, annotator_count: usize) -> Grid {
    let is_mean = annotator_count > 2;
    let has_test = breakdown.chi_square.is_some();
    let scope = if is_mean { ", in the mean pair" } else { "" };
    let mut grid =
        Grid::new(&breakdown.attributes).titled(format!("Disagreement on full noun phrases by {name}{scope}"));
    grid.add_columns(["Total", "Disagree", "Error rate"]);
    if has_test {
        grid.add_column("Residual");
    }
    for group in &breakdown.groups {
        let mut row: Vec<Cell> = group.values.iter().map(Cell::from).collect();
        for count in [group.total, group.disagreements] {
            row.push(if is_mean { Cell::Number(count, 1) } else { Cell::Count(count as usize) });
        }
        row.push(Cell::Percent(group.error_rate));
        if has_test {
            row.push(group.residual.map_or(Cell::Blank, |residual| Cell::Number(residual, 2)));
        }
        grid.add_row(row);
    }
    grid
}

fn test_note(test: &ChiSquare, name: &str) -> String {
    let p = if test.p < 0.001 { "p < 0.001".into() } else { format!("p = {:.3}", test.p) };
    let mut note = format!("By {name}: χ² = {:.2}, df = {}, {p}.", test.statistic, test.degrees_of_freedom);
    if test.has_small_counts {
        note += " Some expected counts are under 5, so p is only a rough guide.";
    }
    note
}
