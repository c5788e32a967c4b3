//! From the cells of one layer, and of the relations on it, to mentions and links.
//!
//! An annotation of several tokens is repeated in each of their rows. The first row makes the mention, and each
//! further row with the same key widens it. Links are made at the end, when all mentions are known.

use foldhash::HashMap;

use super::annotation::{AnnotatedRow, Annotation, AnnotationKey, malformed};
use super::cells::{self, stacked, unescaped};
use super::conventions;
use super::header::{CHAIN_FEATURE, ColumnId, DeclaredLayer, Feature, Header, LayerKind};
use super::relations::{RelationEnd, Relations};
use crate::diagnostic::{counted, quoted};
use crate::format::links::{self, Graph};
use crate::format::{ReadContext, labels};
use crate::model::MentionId;
use crate::source::Source;
use crate::{Code, Log, Result, limits};

/// What each column of the layer is read as.
struct LayerColumns<'a> {
    is_chain: bool,
    /// The one that should list all the annotations of a row: the links of a chain, or else the first feature.
    main: ColumnId,
    entity_id: Option<ColumnId>,
    /// The other features, by the names that they have as attributes.
    attributes: Vec<Feature<'a>>,
}

impl<'a> LayerColumns<'a> {
    fn new(layer: &DeclaredLayer<'a>, has_relations: bool) -> Self {
        let is_chain = layer.kind == LayerKind::Chain;
        let features = without_slots(&layer.features);
        let chain_links = if is_chain { features.iter().find(|feature| feature.name == CHAIN_FEATURE) } else { None };
        let entity_id = features.iter().find(|feature| conventions::is_entity_id(feature.name, has_relations));
        let main = chain_links.or(features.first()).or(layer.features.first());
        let mut attributes = Vec::new();
        for feature in &features {
            if !feature.name.is_empty() && Some(feature) != chain_links && Some(feature) != entity_id {
                attributes.push(Feature { name: conventions::attribute_name(layer.name, feature.name), ..*feature });
            }
        }
        Self {
            is_chain,
            main: main.expect("a layer has at least one column").column,
            entity_id: entity_id.map(|feature| feature.column),
            attributes,
        }
    }

    /// The cell that lists the annotations of `row`.
    fn listing_cell(&self, row: &AnnotatedRow<'a, '_>) -> &'a str {
        let main = row.cell(self.main);
        if self.is_chain || !cells::is_empty(main) {
            return main;
        }
        // Some tools write `_` for a feature without a value, so a span may show only in another column.
        let others = self.entity_id.into_iter().chain(self.attributes.iter().map(|attribute| attribute.column));
        others.map(|column| row.cell(column)).find(|cell| !cells::is_empty(cell)).unwrap_or(main)
    }
}

/// A slot feature, which is not read, takes two columns: one called `ROLE_…`, and the next for its target.
fn without_slots<'a>(features: &[Feature<'a>]) -> Vec<Feature<'a>> {
    let mut plain = Vec::new();
    let mut follows_role = false;
    for &feature in features {
        let is_role = feature.name.starts_with("ROLE_");
        if !is_role && !follows_role {
            plain.push(feature);
        }
        follows_role = is_role;
    }
    plain
}

struct ChainMember<'a> {
    key: AnnotationKey,
    mention: MentionId,
    /// That of its link to the next member.
    label: &'a str,
}

pub(super) struct Markables<'a> {
    source: &'a Source<'a>,
    columns: LayerColumns<'a>,
    graph: Graph<'a>,
    by_key: HashMap<AnnotationKey, MentionId>,
    /// What a relation means by a row alone: its span without a number, or else the first that begins there.
    by_address: HashMap<&'a str, MentionId>,
    chain_members: Vec<ChainMember<'a>>,
    relations: Relations<'a>,
}

impl<'a> Markables<'a> {
    pub fn new(context: &'a ReadContext<'a>, header: &Header<'a>, layer: &DeclaredLayer<'a>) -> Self {
        let relations = Relations::new(context, header, layer);
        Self {
            source: context.source,
            columns: LayerColumns::new(layer, relations.has_layers()),
            graph: Graph::new(context),
            by_key: HashMap::default(),
            by_address: HashMap::default(),
            chain_members: Vec::new(),
            relations,
        }
    }

    /// Reads the annotations of a row.
    pub fn add(&mut self, row: &AnnotatedRow<'a, '_>, log: &mut Log) -> Result<()> {
        for (depth, written) in stacked(self.columns.listing_cell(row)).enumerate() {
            // Each value is looked for among the others, so the limit cannot wait until the document is whole.
            if depth >= limits::NESTING {
                let message = format!("more than {} cover one word", counted(limits::NESTING, "mention"));
                let problem = self.source.problem(Code::Limit, written, message);
                return Err(problem.remedy("check where the spans end").into());
            }
            if !self.columns.is_chain {
                self.add_annotation(Annotation::parse_span(written), depth, row);
            } else if let Some(annotation) = Annotation::parse_in_chain(written) {
                self.add_annotation(annotation, depth, row);
            } else {
                log.broken(malformed(self.source, written, "a chain's link, such as `*->3-1`"))?;
            }
        }
        self.relations.add(row, self.source, log)
    }

    /// `depth` is the number of annotations before it in the row's stack.
    fn add_annotation(&mut self, annotation: Annotation<'a>, depth: usize, row: &AnnotatedRow<'a, '_>) {
        if let Some(key) = annotation.key()
            && let Some(&begun) = self.by_key.get(&key)
        {
            let extent = &mut self.graph.mentions[begun].extent;
            *extent = extent.span().hull(row.nodes).into();
            return;
        }
        let mention = self.add_mention(annotation, depth, row);
        if let Some(key) = annotation.key() {
            self.by_key.insert(key, mention);
        }
        if let Annotation::InChain { key, label } = annotation {
            self.chain_members.push(ChainMember { key, mention, label });
        }
        if self.relations.has_layers() {
            let meant = self.by_address.entry(row.address).or_insert(mention);
            if annotation.key().is_none() {
                *meant = mention;
            }
        }
    }

    fn add_mention(&mut self, annotation: Annotation, depth: usize, row: &AnnotatedRow) -> MentionId {
        let mut mention = links::markable(row.nodes).on_line(row.line);
        for attribute in &self.columns.attributes {
            if let Some(value) = annotation.value_in(row.cell(attribute.column), depth) {
                mention.detail_mut().attributes.push((attribute.name.into(), value.into()));
            }
        }
        let mention = self.graph.add(mention);
        if let Some(column) = self.columns.entity_id
            && let Some(entity_id) = annotation.value_in(row.cell(column), depth)
        {
            self.graph.put_in_typed(mention, &entity_id);
        }
        mention
    }

    pub fn finish(mut self, log: &mut Log) -> Graph<'a> {
        self.link_chains();
        self.link_relations(log);
        self.graph
    }

    fn link_chains(&mut self) {
        self.chain_members.sort_unstable_by_key(|member| member.key);
        for chain in self.chain_members.chunk_by(|a, b| a.key.chain == b.key.chain) {
            let (first, further) = chain.split_first().expect("a chunk is never empty");
            // The chain's number becomes its entity's label.
            self.graph.put_in(first.mention, &first.key.chain.to_string());
            for (earlier, later) in chain.iter().zip(further) {
                let label = unescaped(earlier.label);
                let line = self.graph.mentions[earlier.mention].line;
                conventions::link_in_chain(&mut self.graph, earlier.mention, later.mention, &label, line);
            }
        }
    }

    fn link_relations(&mut self, log: &mut Log) {
        for relation in &self.relations.found {
            if let Some(anaphor) = self.mention_at(relation.anaphor)
                && let Some(antecedent) = self.mention_at(relation.antecedent)
            {
                let label = unescaped(relation.label);
                self.graph.link(anaphor, antecedent, &label, labels::meaning(&label), relation.line);
            } else {
                let address = relation.anaphor.address;
                let message = format!("the relation from {} lacks a span at one end; it is dropped", quoted(address));
                let problem = self.source.problem(Code::DanglingLink, address, message);
                log.warn(problem.remedy("draw it again, or delete it"));
            }
        }
    }

    fn mention_at(&self, end: RelationEnd) -> Option<MentionId> {
        match end.key {
            Some(key) => self.by_key.get(&key).copied(),
            None => self.by_address.get(end.address).copied(),
        }
    }
}
