//! The layers that a TSV file declares, and which of them hold coreference.

use std::ops::Range;

use super::layers::{is_about_reference, is_entity_id};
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

/// How a layer's annotations become entities, from the surest way to the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grouping {
    Chains,
    Relations,
    Ids,
    /// An export leaves out a relation layer that the document does not use.
    Singletons,
}

/// The layers that may hold the mentions, the likeliest first.
pub(super) fn candidates<'l, 'a>(layers: &'l [Layer<'a>]) -> Vec<(Grouping, &'l Layer<'a>)> {
    let candidate = |layer: &'l Layer<'a>| {
        let mut relations = layers.iter().filter(|relation| relation.joins(layer)).peekable();
        let grouping = match layer.kind {
            Kind::Relation => return None,
            Kind::Chain => Grouping::Chains,
            Kind::Span if relations.peek().is_some() => Grouping::Relations,
            Kind::Span if layer.features.iter().any(|name| is_entity_id(name, false)) => Grouping::Ids,
            Kind::Span if !layer.name.contains(".dkpro.") => Grouping::Singletons,
            Kind::Span => return None,
        };
        let is_named = relations.chain([layer]).any(|layer| is_about_reference(layer.name));
        Some(((grouping == Grouping::Singletons, !is_named, grouping), layer))
    };
    let mut candidates: Vec<_> = layers.iter().filter_map(candidate).collect();
    candidates.sort_by_key(|&(rank, _)| rank);
    candidates.into_iter().map(|((_, _, grouping), layer)| (grouping, layer)).collect()
}
