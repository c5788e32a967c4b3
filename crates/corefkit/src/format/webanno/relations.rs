//! The cells of a relation layer.
//!
//! A relation is written in the row of its target, the antecedent, and names the row of its source, the anaphor. In
//! `2-5[7_3]` that row is `2-5`, the source is span 7, and the target span 3. A span without a number has 0 there, and
//! if both have none, the brackets are left out.

use super::annotation::{AnnotatedRow, AnnotationKey, malformed};
use super::cells::{Value, number_pair, stacked};
use super::conventions;
use super::header::{ColumnId, DeclaredLayer, Header};
use crate::format::{ReadContext, layer_choice};
use crate::source::Source;
use crate::{Log, Result};

/// A relation as it is written. Its source may come later in the file.
pub(super) struct Relation<'a> {
    pub anaphor: RelationEnd<'a>,
    pub antecedent: RelationEnd<'a>,
    pub label: &'a str,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub(super) struct RelationEnd<'a> {
    /// The row in which the span begins.
    pub address: &'a str,
    /// None for a span without a number.
    pub key: Option<AnnotationKey>,
}

impl<'a> RelationEnd<'a> {
    fn new(address: &'a str, number: u32) -> Self {
        Self { address, key: (number != 0).then(|| AnnotationKey::for_span(number)) }
    }
}

impl<'a> Relation<'a> {
    /// Reads a value such as `2-5[7_3]` in `row`, unless it is malformed.
    fn parse(written: &'a str, label: &'a str, row: &AnnotatedRow<'a, '_>) -> Option<Self> {
        let Value { text: address, brackets } = Value::parse(written);
        if !address.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let (anaphor_number, antecedent_number) = match brackets {
            Some(numbers) => number_pair(numbers, b'_')?,
            None => (0, 0),
        };
        Some(Self {
            anaphor: RelationEnd::new(address, anaphor_number),
            antecedent: RelationEnd::new(row.address, antecedent_number),
            label,
            line: row.line,
        })
    }
}

/// Where a row has its relations of one layer.
struct RelationLayer<'a> {
    name: &'a str,
    /// None if the layer has no feature but the source.
    label_column: Option<ColumnId>,
    source_column: ColumnId,
}

impl<'a> RelationLayer<'a> {
    fn new(layer: &DeclaredLayer<'a>) -> Self {
        let (source, features) = layer.features.split_last().expect("a layer has at least one column");
        let label = features.get(conventions::label_position(features.iter().map(|feature| feature.name)));
        Self { name: layer.name, label_column: label.map(|label| label.column), source_column: source.column }
    }
}

/// Collects the relations between the spans of one layer.
pub(super) struct Relations<'a> {
    layers: Vec<RelationLayer<'a>>,
    pub found: Vec<Relation<'a>>,
}

impl<'a> Relations<'a> {
    pub fn new(context: &ReadContext, header: &Header<'a>, base: &DeclaredLayer<'a>) -> Self {
        let mut layers = header.relations_on(base).map(RelationLayer::new).collect();
        layer_choice::keep_named_relation(&mut layers, |layer: &RelationLayer| layer.name, context.options);
        Self { layers, found: Vec::new() }
    }

    pub fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Reads the relations whose target begins in `row`.
    pub fn add(&mut self, row: &AnnotatedRow<'a, '_>, source: &Source, log: &mut Log) -> Result<()> {
        for layer in &self.layers {
            // Labels are stacked in the same order as sources, but may be missing.
            let mut labels = stacked(layer.label_column.map_or("", |column| row.cell(column)));
            for written in stacked(row.cell(layer.source_column)) {
                let written_label = labels.next().map_or("", |label| Value::parse(label).text);
                let label = conventions::relation_label(written_label, layer.name, self.layers.len());
                match Relation::parse(written, label, row) {
                    Some(relation) => self.found.push(relation),
                    None => log.broken(malformed(source, written, "a relation's source, such as `2-5[7_3]`"))?,
                }
            }
        }
        Ok(())
    }
}
