//! From the cells of one layer, and of the relations on it, to mentions and links.

use foldhash::HashMap;

use super::cells::{bracketed, pair, stacked, unescaped};
use super::header::{Kind, Layer};
use super::{Row, layers};
use crate::diagnostic::{counted, quoted};
use crate::format::labels;
use crate::format::links::Graph;
use crate::format::{ReadContext, layer_choice};
use crate::model::{Mention, MentionId, Span};
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// A relation, whose source may come later in the file. Each end is a row's address and a span's number, or 0.
struct Arc<'a> {
    source: (&'a str, u32),
    target: (&'a str, u32),
    label: &'a str,
    line: u32,
}

/// Where a row has its relations of one layer.
struct RelationColumns<'a> {
    layer: &'a str,
    label: Option<usize>,
    source: usize,
}

impl<'a> RelationColumns<'a> {
    fn of(relation: &Layer<'a>) -> Self {
        let source = relation.columns.end - 1;
        let features = &relation.features[..relation.features.len() - 1];
        let label = relation.columns.start + layers::label_feature(features.iter().copied());
        Self { layer: relation.name, label: (label < source).then_some(label), source }
    }
}

pub(super) struct Markables<'a> {
    source: &'a Source<'a>,
    layer: &'a Layer<'a>,
    /// The feature that shows which annotations a row has.
    lead: usize,
    /// The features that are kept, each with its attribute's name.
    kept: Vec<(usize, &'a str)>,
    entity_id: Option<usize>,
    relations: Vec<RelationColumns<'a>>,
    graph: Graph<'a>,
    /// By chain and link, or by 0 and a span's number.
    numbered: HashMap<(u32, u32), MentionId>,
    /// The first markable that begins in a row.
    by_address: HashMap<&'a str, MentionId>,
    links: Vec<((u32, u32), MentionId, &'a str)>,
    arcs: Vec<Arc<'a>>,
}

impl<'a> Markables<'a> {
    pub fn new(reading: &'a ReadContext<'a>, layer: &'a Layer<'a>, all: &[Layer<'a>]) -> Self {
        let mut relations: Vec<_> = all.iter().filter(|other| other.joins(layer)).map(RelationColumns::of).collect();
        layer_choice::keep_named_relation(&mut relations, |relation| relation.layer, reading.options);
        let is_slot =
            |index: usize| layer.features[index.saturating_sub(1)..=index].iter().any(|name| name.starts_with("ROLE_"));
        let plain = || layer.features.iter().copied().enumerate().filter(|&(index, _)| !is_slot(index));
        let link = plain().find(|&(_, name)| layer.kind == Kind::Chain && name == "referenceRelation");
        let entity_id = plain().find(|(_, name)| layers::is_entity_id(name, !relations.is_empty()));
        let kept = plain().filter(|&feature| !feature.1.is_empty() && ![link, entity_id].contains(&Some(feature)));
        Self {
            source: reading.source,
            layer,
            lead: link.or(plain().next()).map_or(0, |(index, _)| index),
            kept: kept.map(|(index, name)| (index, layers::attribute_name(layer.name, name))).collect(),
            entity_id: entity_id.map(|(index, _)| index),
            relations,
            graph: Graph::new(reading),
            numbered: HashMap::default(),
            by_address: HashMap::default(),
            links: Vec::new(),
            arcs: Vec::new(),
        }
    }

    fn malformed(&self, item: &str, expected: &str, log: &mut Log) -> Result<()> {
        let problem = self.source.problem(Code::Syntax, item, format!("{} is not {expected}", quoted(item)));
        log.broken(problem.remedy("export the file again"))
    }

    /// Reads the annotations of a row that stands for `nodes`.
    pub fn add(&mut self, row: &Row<'a>, cells: &[&'a str], nodes: Span, log: &mut Log) -> Result<()> {
        let own = &cells[self.layer.columns.clone()];
        // Some tools write `_` for a feature without a value, so the fullest cell counts.
        let lead = match self.layer.kind {
            Kind::Chain => own[self.lead],
            _ => {
                let features = [self.lead].into_iter().chain(self.entity_id).chain(self.kept.iter().map(|kept| kept.0));
                features.map(|index| own[index]).find(|cell| !matches!(*cell, "_" | "")).unwrap_or("_")
            }
        };
        for (position, item) in stacked(lead).enumerate() {
            // Each value is looked for among the others, so the limit cannot wait until the document is whole.
            if position >= limits::NESTING {
                let message = format!("more than {} cover one word", counted(limits::NESTING, "mention"));
                return Err(self.source.problem(Code::Limit, item, message).remedy("check where the spans end").into());
            }
            let (key, label) = if self.layer.kind == Kind::Chain {
                let arrow = item.bytes().rposition(|byte| byte == b'>');
                let link = arrow.and_then(|at| Some((pair(&item[at + 1..], b'-')?, item[..at].strip_suffix('-')?)));
                let Some((key, label)) = link else {
                    self.malformed(item, "a chain's link, such as `*->3-1`", log)?;
                    continue;
                };
                (Some(key), Some(label))
            } else {
                (bracketed(item).1.and_then(|number| Some((0, number.parse().ok()?))), None)
            };
            if let Some(&known) = key.and_then(|key| self.numbered.get(&key)) {
                let extent = &mut self.graph.mentions[known as usize].extent;
                *extent = extent.span().hull(nodes).into();
                continue;
            }
            let number = bracketed(item).1.filter(|_| label.is_none() && key.is_some());
            let value = |index: usize| {
                let mut values = stacked(own[index]).map(bracketed);
                let value =
                    if number.is_some() { values.find(|value| value.1 == number) } else { values.nth(position) };
                value.map(|value| value.0).filter(|value| !matches!(*value, "*" | "_" | "")).map(unescaped)
            };
            let mut mention = Mention::new(nodes, 0).on_line(row.number);
            for (name, value) in self.kept.iter().filter_map(|&(index, name)| Some((name, value(index)?))) {
                mention.detail_mut().attributes.push((name.into(), value.into()));
            }
            let mention = self.graph.add(mention);
            if let Some(id) = self.entity_id.and_then(value) {
                self.graph.put_in_typed(mention, &id);
            }
            self.numbered.extend(key.map(|key| (key, mention)));
            self.links.extend(key.zip(label).map(|(key, label)| (key, mention, label)));
            if !self.relations.is_empty() {
                let first = self.by_address.entry(row.address).or_insert(mention);
                *first = if key.is_none() { mention } else { *first };
            }
        }
        for relation in &self.relations {
            let mut written_labels = stacked(relation.label.map_or("", |column| cells[column]));
            for item in stacked(cells[relation.source]) {
                let (address, numbers) = bracketed(item);
                let (label, _) = bracketed(written_labels.next().unwrap_or(""));
                let label = layers::relation_label(label, relation.layer, self.relations.len() == 1);
                match numbers.map_or(Some((0, 0)), |numbers| pair(numbers, b'_')) {
                    Some((from, to)) if address.starts_with(|first: char| first.is_ascii_digit()) => {
                        self.arcs.push(Arc {
                            source: (address, from),
                            target: (row.address, to),
                            label,
                            line: row.number,
                        });
                    }
                    _ => self.malformed(item, "a relation's source, such as `2-5[7_3]`", log)?,
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self, log: &mut Log) -> Graph<'a> {
        self.links.sort_unstable_by_key(|&(key, ..)| key);
        for chain in self.links.chunk_by(|a, b| a.0.0 == b.0.0) {
            self.graph.put_in(chain[0].1, &chain[0].0.0.to_string());
            for (&(_, earlier, label), &(_, later, _)) in chain.iter().zip(&chain[1..]) {
                let line = self.graph.mentions[earlier as usize].line;
                layers::chain(&mut self.graph, earlier, later, &unescaped(label), line);
            }
        }
        let find = |(address, number): (&str, u32)| match number {
            0 => self.by_address.get(address).copied(),
            _ => self.numbered.get(&(0, number)).copied(),
        };
        for arc in &self.arcs {
            if let Some((anaphor, antecedent)) = find(arc.source).zip(find(arc.target)) {
                let label = unescaped(arc.label);
                self.graph.link(anaphor, antecedent, &label, labels::meaning(&label), arc.line);
            } else {
                let message =
                    format!("the relation from {} lacks a span at one end; it is dropped", quoted(arc.source.0));
                log.warn(
                    self.source
                        .problem(Code::DanglingLink, arc.source.0, message)
                        .remedy("draw it again, or delete it"),
                );
            }
        }
        self.graph
    }
}
