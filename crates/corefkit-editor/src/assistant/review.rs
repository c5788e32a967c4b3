//! The findings of `review` for one document, each with the edit that would fix it.

use corefkit::align::Quote;
use corefkit::grammar::Language;
use corefkit::internal::Accepted;
use corefkit::review::{self, Action};
use corefkit::{Corpus, Document, Result, Settings};
use serde::Serialize;

use super::Assistant;
use super::reading::{DocumentForLearner, document_for_learner};
use crate::annotation::{Annotation, EntityKey, MentionKey, Referent};
use crate::edit::Command;
use crate::project::DocumentKey;
use crate::prose::{NodePlaces, Passage};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub struct Finding {
    pub passage: Passage,
    /// Why it is doubted.
    pub reason: String,
    /// What `fix` does, in words.
    pub advice: String,
    pub fix: Command,
}

impl Assistant<'_> {
    /// The most doubtful first.
    pub fn review(&self, key: DocumentKey, annotation: &Annotation) -> Result<Vec<Finding>> {
        let source = &self.sources[key];
        let DocumentForLearner { document, nodes, .. } = document_for_learner(annotation, source, usize::MAX)?;
        let reviewed = Reviewed { document, nodes: &nodes, annotation, parse: source.parse };
        reviewed.findings(self.inputs.training.as_ref(), self.language)
    }
}

/// An annotation, and the same as a document of the library.
pub struct Reviewed<'a> {
    pub document: Document,
    pub nodes: &'a NodePlaces,
    pub annotation: &'a Annotation,
    pub parse: Option<&'a Document>,
}

impl Reviewed<'_> {
    pub fn findings(self, training: Option<&Corpus>, language: Option<Language>) -> Result<Vec<Finding>> {
        if self.annotation.entity_count() == 0 {
            return Ok(Vec::new());
        }
        let corpus = Corpus { documents: vec![self.document], ..Corpus::default() };
        let parse = self.parse.map(|parse| Corpus { documents: vec![parse.clone()], ..Corpus::default() });
        let mut settings = Settings::default();
        settings.language = language;
        let review = review::review(&corpus, parse.as_ref(), training, 0, &settings, &())?;
        let places = Places { annotation: self.annotation, nodes: self.nodes };
        Ok(review.findings.iter().filter_map(|finding| places.finding(finding)).collect())
    }
}

/// Finds the mentions that a review quotes.
struct Places<'a> {
    annotation: &'a Annotation,
    nodes: &'a NodePlaces,
}

impl Places<'_> {
    /// Nothing for a finding that would mark words again which a person has marked without an entity.
    fn finding(&self, finding: &review::Finding) -> Option<Finding> {
        let passage = self.passage(&finding.mention);
        let target = finding.suggestion.target.as_ref();
        let assign = |referent: Option<EntityKey>, span| Command::Assign {
            passages: vec![passage.clone()],
            referent: referent.map(Referent::Entity),
            accepted: Accepted { span, entity: true },
        };
        let fix = match (finding.suggestion.action, target) {
            (Action::Mark, _) if self.annotation.mention_at(&passage).is_some() => return None,
            (Action::Mark, None) => assign(None, true),
            (Action::Mark, Some(target)) => assign(Some(self.entity(target)?), true),
            (Action::Detach, _) => assign(None, false),
            (Action::Move, _) => assign(Some(self.entity(target?)?), false),
            (Action::Merge, _) => Command::Merge { from: self.entity(&finding.mention)?, into: self.entity(target?)? },
            (Action::Resize, _) => {
                Command::Resize { mention: self.mention(&finding.mention)?, passage: self.passage(target?) }
            }
        };
        Some(Finding { passage, reason: finding.reason.clone(), advice: finding.suggestion.description.clone(), fix })
    }

    /// A quote has only its ends, so the mention with those may have gaps.
    fn passage(&self, quote: &Quote) -> Passage {
        let whole = Passage::from(self.nodes.run_of(quote.span()));
        if self.annotation.mention_at(&whole).is_some() {
            return whole;
        }
        let with_gaps = self.annotation.tables().mentions().find(|(_, mention)| mention.passage.hull() == whole.hull());
        with_gaps.map_or(whole, |(_, mention)| mention.passage.clone())
    }

    fn mention(&self, quote: &Quote) -> Option<MentionKey> {
        self.annotation.mention_at(&self.passage(quote))
    }

    fn entity(&self, quote: &Quote) -> Option<EntityKey> {
        self.annotation.tables().mention(self.mention(quote)?)?.entity()
    }
}
