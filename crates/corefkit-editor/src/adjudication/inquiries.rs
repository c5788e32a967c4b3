//! What the page asks about a gold without changing it.

use corefkit::adjudicate::{PlacedAnnotation, Response, Status};
use corefkit::internal::counterparts;
use corefkit::{Id, Log};

use super::Gold;
use super::document::GoldDocument;
use super::effect::{Effect, Tense};
use super::following::Keys;
use super::item_views::{antecedent_name, antecedents, group_rows, group_view, item_view};
use super::messages::{AnnotationView, Choice, Inquiry, Preview};
use crate::annotation::{EntityKey, Mention, Referent, Tables};
use crate::assistant::{Finding, Reviewed, guess_language};
use crate::edit::Refusal;
use crate::project::DocumentKey;
use crate::project::messages::Answer;

impl Gold<'_> {
    pub(super) fn inquire(&self, key: DocumentKey, inquiry: Inquiry) -> Result<Answer, Refusal> {
        Ok(match inquiry {
            Inquiry::Items => {
                Answer::Items { rows: self.documents.iter().flat_map(|document| &document.rows).cloned().collect() }
            }
            Inquiry::Item { item } => {
                let document = self.document(item.document)?;
                Answer::Item(Box::new(item_view(document.item(item.id)?, document, &self.documents)))
            }
            Inquiry::Preview { choice } => Answer::Preview(self.preview(choice)?),
            Inquiry::Groups => Answer::Groups { groups: group_rows(&self.documents) },
            Inquiry::Group { title } => Answer::Group(group_view(title, &self.documents)),
            Inquiry::Annotations => {
                let placed = self.adjudicator.annotations(key.index()).map_err(Refusal::of)?;
                let document = &self.documents[key];
                Answer::Annotations {
                    annotations: placed.into_iter().map(|one| annotation_view(one, document)).collect(),
                }
            }
        })
    }

    /// It makes the decision on a copy, so it cannot differ from what the decision would do.
    fn preview(&self, Choice { item: key, reading }: Choice) -> Result<Preview, Refusal> {
        let document = self.document(key.document)?;
        let item = document.item(key.id)?;
        let response = Response::Choose { item: key.id, reading, remarks: item.remarks.clone() };
        let settled =
            self.adjudicator.respond(key.document.index(), &document.settled, &[response]).map_err(Refusal::of)?;
        let changes = document.changes_towards(&settled, &antecedents(item, &document.prose));
        let effect = Effect::of(&changes);
        Ok(Preview {
            sentence: effect.sentence(document, Tense::Conditional, antecedent_name(item, reading)),
            passages: effect.passages(),
        })
    }

    /// The findings on what nobody has decided, above all on what the annotators agree on.
    pub(super) fn review(&self, key: DocumentKey) -> Result<Vec<Finding>, Refusal> {
        let document = &self.documents[key];
        let gold = &document.settled.document;
        let parse = match &self.inputs.parse {
            Some(parse) => counterparts(&[gold], parse, &mut Log::default()).map_err(Refusal::of)?[0],
            None => None,
        };
        let reviewed =
            Reviewed { document: gold.clone(), nodes: &document.prose.nodes, annotation: &document.annotation, parse };
        let language = self.job.input.language.or_else(|| guess_language(std::slice::from_ref(gold)));
        let mut findings = reviewed.findings(None, language).map_err(Refusal::of)?;
        let decided = document.rows.iter().filter(|row| matches!(row.status, Status::Decided | Status::Edited));
        let mut passages: Vec<_> = decided.filter_map(|row| row.passage.as_ref()).collect();
        passages.sort_unstable();
        findings.retain(|finding| passages.binary_search(&&finding.passage).is_err());
        Ok(findings)
    }
}

/// An entity that is like one of the gold has that one's number and colour, so that differences stand out.
fn annotation_view(placed: PlacedAnnotation, document: &GoldDocument) -> AnnotationView {
    let mut mentions = Vec::new();
    for (extent, entity) in placed.mentions {
        let referent = entity.map_or(Referent::Nothing, |entity| Referent::Entity(EntityKey::new(entity.number())));
        mentions.push(Mention::new(document.prose.passage_of(&extent), referent));
    }
    let keys = Keys::new(&document.annotation, &Tables::of_mentions(&mentions), &[]);
    for mention in &mut mentions {
        keys.translate(mention);
    }
    AnnotationView { annotator: placed.annotator, mentions }
}
