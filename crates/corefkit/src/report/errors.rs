//! The page of `errors`: what fixing would gain, where links go wrong, then the costliest errors.

use super::page::{Case, Cell, Grid, Page, Report, percent};
use crate::analysis::errors::{
    Breakdown, DocumentErrors, EntityCost, ErrorKind, Explanation, Fix, LinkErrors, Mistake,
};
use crate::choice::words;
use crate::diagnostic::{counted, grouped};
use crate::{Diagnostic, Measure};

/// The measures whose gains fit a terminal. JSON has all.
const SHOWN: [Measure; 6] = [Measure::Conll, Measure::Muc, Measure::Bcub, Measure::Ceafe, Measure::Lea, Measure::H];

/// How many rows a ranking of documents or entities has, and how many parts of a projection are named.
const LISTED: usize = 5;

impl Report for Explanation {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        page.table(kinds(self));
        let LinkErrors { key_links, r_errors, response_links, p_errors } = self.acts;
        page.note(format!(
            "The response misses {} of the key's {} (r-errors), and {} of its own {} are wrong (p-errors). \
             Conflating loses {:.1} bits, and dividing adds {:.1}.",
            grouped(r_errors),
            counted(key_links, "link"),
            grouped(p_errors),
            grouped(response_links),
            self.bits.lost,
            self.bits.added
        ));
        self.groups.iter().for_each(|groups| page.table(super::groups::groups_table(groups)));
        if self.errors.is_empty() {
            return page;
        }
        let is_known = |breakdown: &&Breakdown| breakdown.rows.iter().any(|row| !row.value.contains("unknown"));
        self.breakdowns.iter().filter(is_known).for_each(|breakdown| page.table(links(breakdown)));
        if !self.breakdowns.first().is_some_and(|types| is_known(&types) || types.rows.is_empty()) {
            page.note("For mention types, give a parse with --syntax, or name the pronouns' language with --language.");
        }
        if self.documents.len() > 1 {
            page.table(documents(self));
        }
        entities(self).into_iter().for_each(|grid| page.table(grid));
        page.cases("The costliest errors", self.errors.iter().map(|error| case(error, self.documents.len() > 1)));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The measures that tables and charts show gains in.
pub(super) fn shown(explanation: &Explanation) -> Vec<Measure> {
    let all: Vec<Measure> = explanation.kinds[0].1.gains.iter().map(|&(measure, _)| measure).collect();
    let usual: Vec<Measure> = SHOWN.into_iter().filter(|measure| all.contains(measure)).collect();
    if all.len() > SHOWN.len() && !usual.is_empty() { usual } else { all }
}

pub(super) fn gain(fix: &Fix, measure: Measure) -> Option<f64> {
    fix.gains.iter().find(|&&(known, _)| known == measure)?.1
}

fn kinds(explanation: &Explanation) -> Grid {
    let measures = shown(explanation);
    let row = |(kind, fix): &(ErrorKind, Fix)| {
        let gains = measures.iter().map(|&measure| Cell::percent(gain(fix, measure)));
        [words(*kind).into(), Cell::Count(fix.count)].into_iter().chain(gains).collect()
    };
    let scores = measures.iter().map(|&measure| Cell::percent(explanation.metrics[measure].value()));
    let now = ["score as it is".into(), Cell::Count(explanation.errors.len())].into_iter().chain(scores).collect();
    let header = ["Kind", "Errors"].into_iter().chain(measures.iter().map(|measure| measure.title()));
    let grid = Grid::new(header, explanation.kinds.iter().map(row).chain([now]));
    Grid { headline: Some(explanation.kinds.len()), ..grid.titled("Points gained by fixing one kind of error") }
}

fn links(breakdown: &Breakdown) -> Grid {
    let name = match breakdown.by {
        "type" => "Mention type",
        "types" => "Anaphor after antecedent",
        "class" => "Class",
        "entity_size" => "Entity size",
        _ => "Distance in words",
    };
    let cells = |links: usize, errors: usize| {
        [Cell::Count(links), Cell::Count(errors), Cell::percent((links > 0).then(|| errors as f64 / links as f64))]
    };
    let rows = breakdown.rows.iter().map(|row| {
        let LinkErrors { key_links, r_errors, response_links, p_errors } = row.acts;
        [&[Cell::from(&row.value)][..], &cells(key_links, r_errors), &cells(response_links, p_errors)].concat()
    });
    Grid::new([name, "Key links", "Missed", "%", "Response links", "Wrong", "%"], rows)
}

fn documents(explanation: &Explanation) -> Grid {
    let mut documents: Vec<&DocumentErrors> = explanation.documents.iter().collect();
    let mut title = "Each document".into();
    if documents.len() > LISTED && !explanation.per_document {
        title = format!(
            "The {LISTED} of {} with most errors; --per-document lists all",
            counted(documents.len(), "document")
        );
        documents.sort_by_key(|document| std::cmp::Reverse(document.errors));
        documents.truncate(LISTED);
    }
    let row = |document: &DocumentErrors| {
        let counts = [document.errors, document.acts.r_errors, document.acts.p_errors].map(Cell::Count);
        let bits = [document.bits.lost, document.bits.added].map(|bits| Cell::Number(bits, 1));
        [&[Cell::from(&document.name)][..], &counts, &bits].concat()
    };
    let header = ["Document", "Errors", "r-errors", "p-errors", "Bits lost", "Bits added"];
    Grid::new(header, documents.into_iter().map(row)).titled(title)
}

/// The key entities that are most divided, and the response entities that conflate most.
fn entities(explanation: &Explanation) -> Vec<Grid> {
    let grid = |is_key: bool| {
        let bits = |entity: &EntityCost| if is_key { entity.bits.added } else { entity.bits.lost };
        let all = explanation.documents.iter().flat_map(|document| {
            let (key, response) = (&document.key_entities, &document.response_entities);
            let (own, others) = if is_key { (key, response) } else { (response, key) };
            own.iter().filter(|entity| bits(entity) > 0.0).map(move |entity| (entity, others, &document.name))
        });
        let mut all: Vec<_> = all.collect();
        all.sort_by(|a, b| bits(b.0).total_cmp(&bits(a.0)));
        let several = explanation.documents.len() > 1;
        let rows = all.iter().take(LISTED).map(|&(entity, others, document)| {
            let parts = entity
                .projection
                .iter()
                .map(|share| format!("{} {}", share.mentions, short(&others[share.entity].name)));
            let more = (entity.projection.len() > 3).then(|| format!("{} more", entity.projection.len() - 3));
            let projection = parts.take(3).chain(more).collect::<Vec<_>>().join(", ");
            let cells = [
                short(&entity.name).into(),
                Cell::Count(entity.mentions),
                Cell::Number(bits(entity), 1),
                projection.into(),
            ];
            cells.into_iter().chain(several.then(|| document.into())).collect()
        });
        let (title, header) = match is_key {
            true => ("The most divided key entities", ["Entity", "Mentions", "Bits added", "In the response"]),
            false => ("The most conflated response entities", ["Entity", "Mentions", "Bits lost", "In the key"]),
        };
        (!all.is_empty())
            .then(|| Grid::new(header.into_iter().chain(several.then_some("Document")), rows).titled(title))
    };
    [true, false].into_iter().filter_map(grid).collect()
}

fn short(name: &str) -> String {
    name.char_indices().nth(18).map_or_else(|| format!("“{name}”"), |(cut, _)| format!("“{}…”", &name[..cut]))
}

fn case(error: &Mistake, names_document: bool) -> Case {
    let place = if names_document { format!("{}, ", error.document) } else { String::new() };
    let (kind, cost, word) = (words(error.kind), percent(error.cost), error.mention.nodes[0] + 1);
    Case {
        heading: format!("{kind} ({cost} B³ points; {place}word {word})"),
        quote: error.mention.clone(),
        lines: vec![(String::new(), error.description.clone(), error.other.clone())],
    }
}
