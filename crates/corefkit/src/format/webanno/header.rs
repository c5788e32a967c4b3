//! The layers that a TSV file declares, and which of them hold coreference.

use std::ops::Range;

use super::layers::is_entity_id;
use crate::format::layer_choice::{Candidate, chain_name, is_about_reference, short_name};
use crate::model;
use crate::source::Source;
use crate::{Code, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Span,
    Chain,
    Relation,
}

pub(super) struct Layer<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// One for each column. A layer without features still has a column.
    pub features: Vec<&'a str>,
    /// Counted from the first column after the word.
    pub columns: Range<usize>,
}

impl Layer<'_> {
    /// Whether this is a relation between the spans of `base`, other than syntax.
    pub fn joins(&self, base: &Layer) -> bool {
        self.kind == Kind::Relation
            && !self.name.contains(".syntax.")
            && self.features.last().and_then(|last| last.strip_prefix("BT_")) == Some(base.name)
    }
}

pub(super) fn layers<'a>(source: &'a Source) -> Result<Vec<Layer<'a>>> {
    let mut layers: Vec<Layer> = Vec::new();
    let lines = super::lines(source).map(|(_, line)| line);
    for line in lines.take_while(|line| line.starts_with('#') && !line.starts_with("#Text=")) {
        let (kind, declared) = match line.split_once('=') {
            Some(("#T_SP", declared)) => (Kind::Span, declared),
            Some(("#T_CH", declared)) => (Kind::Chain, declared),
            Some(("#T_RL", declared)) => (Kind::Relation, declared),
            _ => continue,
        };
        let (name, features) = declared.split_once('|').unwrap_or((declared, ""));
        let features: Vec<&str> = features.split('|').map(str::trim).collect();
        let is_whole = match kind {
            Kind::Span => true,
            Kind::Chain => features.contains(&"referenceRelation"),
            Kind::Relation => features.last().is_some_and(|last| last.starts_with("BT_")),
        };
        if !is_whole {
            let problem = source.problem(Code::Syntax, line, "the layer lacks the feature that holds its links");
            return Err(problem.remedy("export the file again as WebAnno TSV 3").into());
        }
        let start = layers.last().map_or(0, |layer| layer.columns.end);
        layers.push(Layer { kind, name: name.trim(), columns: start..start + features.len(), features });
    }
    Ok(layers)
}

/// Each layer that has annotations and may hold the mentions, with what speaks for it.
pub(super) fn candidates<'l, 'a>(source: &Source, layers: &'l [Layer<'a>]) -> (Vec<&'l Layer<'a>>, Vec<Candidate>) {
    let mut possible: Vec<(&Layer, Candidate)> =
        layers.iter().filter_map(|layer| Some((layer, candidate(layer, layers)?))).collect();
    let mut is_used = vec![false; possible.len()];
    let mut cells = Vec::new();
    for (_, line) in super::lines(source).filter(|(_, line)| !line.starts_with('#')) {
        if !is_used.contains(&false) {
            break;
        }
        super::split(line, &mut cells);
        for ((layer, _), is_used) in possible.iter().zip(&mut is_used) {
            let filled = cells.get(super::LEADING_COLUMNS..).and_then(|cells| cells.get(layer.columns.clone()));
            *is_used |= filled.is_some_and(|cells| cells.iter().any(|cell| !matches!(*cell, "_" | "")));
        }
    }
    let mut is_used = is_used.into_iter();
    possible.retain(|_| is_used.next() == Some(true));
    possible.into_iter().unzip()
}

fn candidate(layer: &Layer, all: &[Layer]) -> Option<Candidate> {
    let relations: Vec<&str> = all.iter().filter(|other| other.joins(layer)).map(|relation| relation.name).collect();
    let has_ids = layer.features.iter().any(|name| is_entity_id(name, false));
    // An export leaves out a relation layer that the document does not use, so a project's own spans count without.
    let is_joined = layer.kind == Kind::Chain || !relations.is_empty() || has_ids;
    if layer.kind == Kind::Relation || !is_joined && layer.name.contains(".dkpro.") {
        return None;
    }
    let name = if layer.kind == Kind::Chain { chain_name(layer.name) } else { short_name(layer.name) };
    let mut other_names: Vec<String> = relations.into_iter().chain([layer.name]).map(Into::into).collect();
    if layer.kind == Kind::Chain {
        other_names.push(format!("{name}Chain"));
    }
    let is_about_reference = other_names.iter().any(|name| is_about_reference(name));
    Some(Candidate { layer: model::Layer { name: name.into(), is_about_reference, is_joined }, other_names })
}
