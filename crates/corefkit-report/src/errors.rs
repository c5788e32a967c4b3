//! The page of `errors`: what fixing would gain, where links go wrong, then the costliest errors.

use std::cmp::Reverse;

use crate::cases::{ListedCase, whereabouts};
use crate::grid::{Cell, Grid};
use crate::groups::groups_table;
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, grouped, percent, words};
use corefkit::analysis::errors::{Breakdown, DocumentErrors, EntityCost, Explanation, Fix, LinkErrors, Mistake};
use corefkit::{Diagnostic, Measure};

/// The measures whose gains fit a terminal. JSON has all.
const USUAL_MEASURES: [Measure; 6] =
    [Measure::Conll, Measure::Muc, Measure::Bcub, Measure::Ceafe, Measure::Lea, Measure::H];

/// How many rows a ranking of documents or entities has.
const LISTED: usize = 5;

/// How many parts of an entity's projection are named.
const NAMED_PARTS: usize = 3;

/// How many characters of an entity's name are shown.
const NAME_LENGTH: usize = 18;

impl Report for Explanation {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        page.add_table(gains_table(self));
        page.add_note(links_note(self));
        if let Some(groups) = &self.groups {
            page.add_table(groups_table(groups));
        }
        if self.errors.is_empty() {
            return page;
        }
        for breakdown in &self.breakdowns {
            if has_known_values(breakdown) {
                page.add_table(breakdown_table(breakdown));
            }
        }
        if lacks_mention_types(self) {
            page.add_note(
                "For mention types, give a parse with --syntax, or name the pronouns' language with --language.",
            );
        }
        if self.documents.len() > 1 {
            page.add_table(documents_table(self, options.lists_all));
        }
        page.add_table_if_it_has_rows(entities_table(self, EntityFault::Divided));
        page.add_table_if_it_has_rows(entities_table(self, EntityFault::Conflated));
        page.add_cases("The costliest errors", self.errors.iter().map(|error| error_case(error, self.documents.len())));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The measures that tables and charts show gains in.
pub(crate) fn shown_measures(explanation: &Explanation) -> Vec<Measure> {
    let (_, any_fix) = explanation.kinds.first().expect("every kind of error is listed");
    let scored: Vec<Measure> = any_fix.gains.iter().map(|&(measure, _)| measure).collect();
    let usual: Vec<Measure> = USUAL_MEASURES.into_iter().filter(|measure| scored.contains(measure)).collect();
    if scored.len() > USUAL_MEASURES.len() && !usual.is_empty() { usual } else { scored }
}

pub(crate) fn gain(fix: &Fix, measure: Measure) -> Option<f64> {
    let &(_, gain) = fix.gains.iter().find(|&&(other, _)| other == measure)?;
    gain
}

fn gains_table(explanation: &Explanation) -> Grid {
    let measures = shown_measures(explanation);
    let mut grid = Grid::new(["Kind", "Errors"]).titled("Points gained by fixing one kind of error");
    grid.add_columns(measures.iter().map(|measure| measure.title()));
    for (kind, fix) in &explanation.kinds {
        let mut row = vec![words(*kind).into(), Cell::Count(fix.count)];
        row.extend(measures.iter().map(|&measure| Cell::percent(gain(fix, measure))));
        grid.add_row(row);
    }
    let mut unfixed = vec!["score as it is".into(), Cell::Count(explanation.errors.len())];
    unfixed.extend(measures.iter().map(|&measure| Cell::percent(explanation.metrics[measure].value())));
    grid.headline_follows();
    grid.add_row(unfixed);
    grid
}

fn links_note(explanation: &Explanation) -> String {
    let LinkErrors { key_links, r_errors, response_links, p_errors } = explanation.links;
    format!(
        "The response misses {} of the key's {} (r-errors), and {} of its own {} are wrong (p-errors). \
         Conflating loses {:.1} bits, and dividing adds {:.1}.",
        grouped(r_errors),
        counted(key_links, "link"),
        grouped(p_errors),
        grouped(response_links),
        explanation.bits.lost,
        explanation.bits.added
    )
}

fn has_known_values(breakdown: &Breakdown) -> bool {
    breakdown.rows.iter().any(|row| !row.value.contains("unknown"))
}

/// Whether there are links, but none from a mention whose type is known.
fn lacks_mention_types(explanation: &Explanation) -> bool {
    let by_type = explanation.breakdowns.first();
    by_type.is_none_or(|by_type| !by_type.rows.is_empty() && !has_known_values(by_type))
}

fn breakdown_table(breakdown: &Breakdown) -> Grid {
    let name = match breakdown.by {
        "type" => "Mention type",
        "types" => "Anaphor after antecedent",
        "class" => "Class",
        "entity_size" => "Entity size",
        _ => "Distance in words",
    };
    let mut grid = Grid::new([name, "Key links", "Missed", "%", "Response links", "Wrong", "%"]);
    for row in &breakdown.rows {
        let LinkErrors { key_links, r_errors, response_links, p_errors } = row.links;
        grid.add_row(vec![
            Cell::from(&row.value),
            Cell::Count(key_links),
            Cell::Count(r_errors),
            Cell::percent(error_rate(r_errors, key_links)),
            Cell::Count(response_links),
            Cell::Count(p_errors),
            Cell::percent(error_rate(p_errors, response_links)),
        ]);
    }
    grid
}

pub(crate) fn error_rate(errors: usize, links: usize) -> Option<f64> {
    (links > 0).then(|| errors as f64 / links as f64)
}

fn documents_table(explanation: &Explanation, lists_all: bool) -> Grid {
    let mut documents: Vec<&DocumentErrors> = explanation.documents.iter().collect();
    let mut title = String::from("Each document");
    if documents.len() > LISTED && !lists_all {
        let total = counted(documents.len(), "document");
        title = format!("The {LISTED} of {total} with most errors; --per-document lists all");
        documents.sort_by_key(|document| Reverse(document.errors));
        documents.truncate(LISTED);
    }
    let mut grid = Grid::new(["Document", "Errors", "r-errors", "p-errors", "Bits lost", "Bits added"]).titled(title);
    for document in documents {
        grid.add_row(vec![
            Cell::from(&document.name),
            Cell::Count(document.errors),
            Cell::Count(document.links.r_errors),
            Cell::Count(document.links.p_errors),
            Cell::Number(document.bits.lost, 1),
            Cell::Number(document.bits.added, 1),
        ]);
    }
    grid
}

/// What can go wrong with an entity as a whole.
#[derive(Clone, Copy)]
enum EntityFault {
    /// A key entity is spread over several of the response's.
    Divided,
    /// A response entity joins several of the key's.
    Conflated,
}

struct FaultyEntity<'a> {
    entity: &'a EntityCost,
    /// What the fault costs.
    bits: f64,
    /// The entities of the other side, which its projection points to.
    other_side: &'a [EntityCost],
    document: &'a str,
}

/// The entities with this fault, the costliest first.
fn faulty_entities(explanation: &Explanation, fault: EntityFault) -> Vec<FaultyEntity<'_>> {
    let mut faulty = Vec::new();
    for document in &explanation.documents {
        let (entities, other_side) = match fault {
            EntityFault::Divided => (&document.key_entities, &document.response_entities),
            EntityFault::Conflated => (&document.response_entities, &document.key_entities),
        };
        for entity in entities {
            let bits = match fault {
                EntityFault::Divided => entity.bits.added,
                EntityFault::Conflated => entity.bits.lost,
            };
            if bits > 0.0 {
                faulty.push(FaultyEntity { entity, bits, other_side, document: &document.name });
            }
        }
    }
    faulty.sort_by(|a, b| b.bits.total_cmp(&a.bits));
    faulty
}

fn entities_table(explanation: &Explanation, fault: EntityFault) -> Grid {
    let mut grid =
        match fault {
            EntityFault::Divided => Grid::new(["Entity", "Mentions", "Bits added", "In the response"])
                .titled("The most divided key entities"),
            EntityFault::Conflated => Grid::new(["Entity", "Mentions", "Bits lost", "In the key"])
                .titled("The most conflated response entities"),
        };
    let names_documents = explanation.documents.len() > 1;
    if names_documents {
        grid.add_column("Document");
    }
    for faulty in faulty_entities(explanation, fault).iter().take(LISTED) {
        let mut row = vec![
            short_name(faulty.entity).into(),
            Cell::Count(faulty.entity.mentions),
            Cell::Number(faulty.bits, 1),
            projection_in_words(faulty).into(),
        ];
        if names_documents {
            row.push(faulty.document.into());
        }
        grid.add_row(row);
    }
    grid
}

/// As in `7 “Ida”, 2 “the pilot”, 1 “she”, 4 more`.
fn projection_in_words(faulty: &FaultyEntity) -> String {
    let shares = &faulty.entity.projection;
    let mut parts = Vec::new();
    for share in shares.iter().take(NAMED_PARTS) {
        parts.push(format!("{} {}", share.mentions, short_name(&faulty.other_side[share.entity])));
    }
    if shares.len() > NAMED_PARTS {
        parts.push(format!("{} more", shares.len() - NAMED_PARTS));
    }
    parts.join(", ")
}

fn short_name(entity: &EntityCost) -> String {
    let name = &entity.name;
    match name.char_indices().nth(NAME_LENGTH) {
        Some((cut, _)) => format!("“{}…”", &name[..cut]),
        None => format!("“{name}”"),
    }
}

fn error_case(error: &Mistake, document_count: usize) -> ListedCase {
    let place = whereabouts(&error.mention, &error.document, document_count);
    let heading = format!("{} ({} B³ points; {place})", words(error.kind), percent(error.cost));
    let mut case = ListedCase::new(heading, &error.mention);
    case.add_line("", &error.description, error.other.as_ref());
    case
}
