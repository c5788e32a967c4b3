//! The layers that a TSV file declares, and which of them may hold coreference.

use super::cells;
use super::conventions::may_be_entity_id;
use super::lines::{LEADING_COLUMNS, lines};
use crate::format::layer_choice::{PossibleLayer, chain_name, short_name};
use crate::id::id_type;
use crate::source::Source;
use crate::{Code, Id, Result};

/// The feature of a chain layer whose cells are like `*->3-2`.
pub(super) const CHAIN_FEATURE: &str = "referenceRelation";

/// A relation layer's last feature is this, and then the name of the layer whose spans it joins.
const BASE_PREFIX: &str = "BT_";

id_type! {
    /// The place of a column among those after the word.
    pub(super) struct ColumnId;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Span,
    Chain,
    Relation,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Feature<'a> {
    pub name: &'a str,
    pub column: ColumnId,
}

/// A layer as a line of the header declares it, such as `#T_SP=webanno.custom.Referent|entity|infstat`.
pub(super) struct DeclaredLayer<'a> {
    pub kind: LayerKind,
    pub name: &'a str,
    /// Never empty: a layer without features still has a column, whose name is empty.
    pub features: Vec<Feature<'a>>,
}

impl<'a> DeclaredLayer<'a> {
    /// The layer that `line` declares, if it declares one, with its columns from `first_column` on.
    fn parse(line: &'a str, first_column: ColumnId) -> Option<Self> {
        let (keyword, declaration) = line.split_once('=')?;
        let kind = match keyword {
            "#T_SP" => LayerKind::Span,
            "#T_CH" => LayerKind::Chain,
            "#T_RL" => LayerKind::Relation,
            _ => return None,
        };
        let (name, feature_names) = declaration.split_once('|').unwrap_or((declaration, ""));
        let mut features = Vec::new();
        let mut column = first_column;
        for feature_name in feature_names.split('|') {
            features.push(Feature { name: feature_name.trim(), column });
            column = column.next();
        }
        Some(Self { kind, name: name.trim(), features })
    }

    pub fn last_feature(&self) -> Feature<'a> {
        *self.features.last().expect("a layer has at least one column")
    }

    fn lacks_link_feature(&self) -> bool {
        match self.kind {
            LayerKind::Span => false,
            LayerKind::Chain => !self.features.iter().any(|feature| feature.name == CHAIN_FEATURE),
            LayerKind::Relation => !self.last_feature().name.starts_with(BASE_PREFIX),
        }
    }

    /// Whether this is a relation between the spans of `base`, other than syntax.
    fn joins(&self, base: &Self) -> bool {
        self.kind == LayerKind::Relation
            && !self.name.contains(".syntax.")
            && self.last_feature().name.strip_prefix(BASE_PREFIX) == Some(base.name)
    }

    /// Whether a row has an annotation in this layer. `cells` are those after its word, and may be too few.
    fn is_used_in(&self, cells: &[&str]) -> bool {
        self.last_feature().column.index() < cells.len()
            && self.features.iter().any(|feature| !cells::is_empty(cells[feature.column.index()]))
    }
}

pub(super) struct Header<'a> {
    layers: Vec<DeclaredLayer<'a>>,
    /// The number of columns after the word.
    pub column_count: usize,
}

impl<'a> Header<'a> {
    pub fn parse(source: &'a Source) -> Result<Self> {
        let mut header = Self { layers: Vec::new(), column_count: 0 };
        for line in lines(source).take_while(|line| !line.is_row() && !line.text.starts_with("#Text=")) {
            let first_column = ColumnId::from_index(header.column_count);
            let Some(layer) = DeclaredLayer::parse(line.text, first_column) else { continue };
            if layer.lacks_link_feature() {
                let message = "the layer lacks the feature that holds its links";
                let problem = source.problem(Code::Syntax, line.text, message);
                return Err(problem.remedy("export the file again as WebAnno TSV 3").into());
            }
            header.column_count += layer.features.len();
            header.layers.push(layer);
        }
        Ok(header)
    }

    /// The layers of relations between the spans of `base`.
    pub fn relations_on(&self, base: &DeclaredLayer<'a>) -> impl Iterator<Item = &DeclaredLayer<'a>> {
        self.layers.iter().filter(|layer| layer.joins(base))
    }

    /// Each layer that has annotations and may hold the mentions.
    pub fn possible_layers(&self, source: &Source) -> Vec<PossibleLayer<&DeclaredLayer<'a>>> {
        let possible: Vec<_> = self.layers.iter().filter_map(|layer| self.as_possible(layer)).collect();
        let mut is_used = vec![false; possible.len()];
        let mut fields = Vec::new();
        for row in lines(source).filter(|line| line.is_row()) {
            // The first few rows usually settle it.
            if !is_used.contains(&false) {
                break;
            }
            row.split_into(&mut fields);
            let Some(cells) = fields.get(LEADING_COLUMNS..) else { continue };
            for (layer, is_used) in possible.iter().zip(&mut is_used) {
                *is_used |= layer.handle.is_used_in(cells);
            }
        }
        possible.into_iter().zip(is_used).filter_map(|(layer, is_used)| is_used.then_some(layer)).collect()
    }

    fn as_possible<'l>(&self, layer: &'l DeclaredLayer<'a>) -> Option<PossibleLayer<&'l DeclaredLayer<'a>>> {
        if layer.kind == LayerKind::Relation {
            return None;
        }
        let mut other_names: Vec<String> = self.relations_on(layer).map(|relation| relation.name.into()).collect();
        let has_relations = !other_names.is_empty();
        let has_ids = layer.features.iter().any(|feature| may_be_entity_id(feature.name));
        let is_joined = layer.kind == LayerKind::Chain || has_relations || has_ids;
        // An export leaves out a relation layer that the document does not use. So a project's own spans count even if
        // nothing joins them, unlike a built-in layer such as the parts of speech.
        let is_built_in = layer.name.contains(".dkpro.");
        if is_built_in && !is_joined {
            return None;
        }
        other_names.push(layer.name.into());
        let mut name = short_name(layer.name);
        if layer.kind == LayerKind::Chain {
            name = chain_name(layer.name);
            other_names.push(format!("{name}Chain"));
        }
        Some(PossibleLayer { handle: layer, name: name.into(), other_names, is_joined })
    }
}
