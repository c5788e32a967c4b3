//! What a corpus holds: table 3 of Popescu-Belis 2002, the sizes of entities, and the distances of links.

use serde::Serialize;

use super::bin::Bin;
use super::with_parse::DocumentWithParse;
use crate::grammar::{Language, MentionType};
use crate::measure::as_map;
use crate::model::{Corpus, Document, EntityId, NodeId, Text};
use crate::settings::{Settings, VERSION, links_signature};
use crate::{Choice, Diagnostic, Id, IdVec, Log, Monitor, Result};

/// Where each bin of entity sizes begins.
const SIZE_BINS: [u32; 7] = [1, 2, 3, 6, 11, 21, 101];

/// Where each bin of distances in sentences begins.
const DISTANCE_BINS: [u32; 6] = [0, 1, 2, 3, 6, 21];

/// Statistics of some corpora. It serialises to the JSON of `corefkit stats`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The version.
    pub signature: String,
    /// One for each input, or each annotator of an export.
    pub corpora: Vec<CorpusStats>,
    /// One for each document, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub documents: Vec<CorpusStats>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// The statistics of a corpus or a document.
#[derive(Clone, Debug, Serialize)]
pub struct CorpusStats {
    /// Its name.
    pub name: String,
    /// The number of documents.
    pub documents: usize,
    /// The number of sentences.
    pub sentences: usize,
    /// The number of words, without empty nodes.
    pub words: usize,
    /// The number of mentions that refer.
    pub mentions: usize,
    /// The number of entities.
    pub entities: usize,
    /// The number of entities with one mention.
    pub singletons: usize,
    /// The paper's coreference rate.
    pub mentions_per_entity: Option<f64>,
    /// The mentions of the largest entity.
    pub largest_entity: u32,
    /// The mentions of each type.
    #[serde(serialize_with = "as_map")]
    pub mention_types: Vec<(MentionType, usize)>,
    /// The mentions with gaps.
    pub discontinuous: usize,
    /// The mentions with another reading, or a mark of ambiguity.
    pub ambiguous: usize,
    /// The expressions that do not refer.
    pub non_referring: usize,
    /// The links that are not identity, split antecedents included.
    pub other_links: usize,
    /// Entities by their number of mentions.
    pub entity_sizes: Vec<Bin>,
    /// Mentions by the sentences since the previous mention of their entity.
    pub sentence_distances: Vec<Bin>,
    /// The median number of nodes between their starts.
    pub median_word_distance: Option<u32>,
}

/// Describes `corpora`, and under `per_document` each of their documents too.
///
/// The types of mentions come from their tags, from a `parse` of the same texts, or from the language in `settings`.
pub fn stats(
    corpora: &[Corpus],
    parse: Option<&Corpus>,
    settings: &Settings,
    per_document: bool,
    monitor: &dyn Monitor,
) -> Result<Stats> {
    let signature = format!("{VERSION}{}", links_signature(corpora));
    let mut log = Log::new(settings.repair);
    let mut corpus_stats = Vec::new();
    let mut document_stats = Vec::new();
    for corpus in corpora {
        log.warnings.extend(corpus.warnings.iter().cloned());
        let documents = DocumentWithParse::pair_up(corpus, parse, &mut log)?;
        let surveys =
            log.each(monitor, "counting", documents, |document, log| Survey::new(document, settings.language, log))?;
        if per_document {
            for survey in &surveys {
                let name = &survey.document.name;
                let name = if corpora.len() > 1 { format!("{}: {name}", corpus.name) } else { name.plain() };
                document_stats.push(CorpusStats::sum(name, std::slice::from_ref(survey)));
            }
        }
        corpus_stats.push(CorpusStats::sum(corpus.name.clone(), &surveys));
    }
    Ok(Stats { signature, corpora: corpus_stats, documents: document_stats, warnings: log.warnings })
}

/// What is found out about the referring mentions of one document, and kept until it is summed.
struct Survey<'a> {
    document: &'a Document,
    /// The type of each mention.
    types: Vec<MentionType>,
    /// The size of each entity that has a mention.
    entity_sizes: Vec<u32>,
    /// How far each mention is from the previous one of its entity, if there is one.
    distances: Vec<Distance>,
}

/// Where a mention begins.
#[derive(Clone, Copy)]
struct Position {
    sentence: u32,
    node: NodeId,
}

struct Distance {
    sentences: u32,
    nodes: u32,
}

impl Position {
    fn new(node: NodeId, text: &Text) -> Self {
        Self { sentence: text.sentence_of(node) as u32, node }
    }

    fn distance_from(self, earlier: Self) -> Distance {
        Distance { sentences: self.sentence - earlier.sentence, nodes: self.node.number() - earlier.node.number() }
    }
}

impl<'a> Survey<'a> {
    fn new(input: DocumentWithParse<'a>, language: Option<Language>, log: &mut Log) -> Result<Self> {
        let document = input.document;
        let side = input.align(log)?.into_profiled_side(language);
        let mut types = Vec::new();
        let mut distances = Vec::new();
        let mut sizes: IdVec<EntityId, u32> = IdVec::filled(0, document.entities().len());
        let mut latest: IdVec<EntityId, Option<Position>> = IdVec::filled(None, document.entities().len());
        for id in side.mentions() {
            let mention = document.mention(id);
            if mention.detail().non_referring {
                continue;
            }
            let position = Position::new(mention.extent.span().first(), document.text());
            if let Some(previous) = latest[mention.entity] {
                distances.push(position.distance_from(previous));
            }
            latest[mention.entity] = Some(position);
            types.push(side.traits(id).profile.kind);
            sizes[mention.entity] += 1;
        }
        let mut entity_sizes = sizes.into_vec();
        entity_sizes.retain(|&size| size > 0);
        Ok(Self { document, types, entity_sizes, distances })
    }

    fn has_sentences(&self) -> bool {
        self.document.text().sentences().len() > 0
    }
}

impl CorpusStats {
    fn sum(name: String, surveys: &[Survey]) -> Self {
        let documents = surveys.iter().map(|survey| survey.document);
        let marked = documents.clone().flat_map(Document::mentions);
        let sizes = surveys.iter().flat_map(|survey| survey.entity_sizes.iter().copied());
        let mentions = surveys.iter().map(|survey| survey.types.len()).sum();
        let entities = sizes.clone().count();
        Self {
            name,
            documents: surveys.len(),
            sentences: documents.clone().map(|document| document.text().sentences().len()).sum(),
            words: documents.clone().map(|document| document.text().word_count() as usize).sum(),
            mentions,
            entities,
            singletons: sizes.clone().filter(|&size| size == 1).count(),
            mentions_per_entity: (entities > 0).then(|| mentions as f64 / entities as f64),
            largest_entity: sizes.clone().max().unwrap_or(0),
            mention_types: count_types(surveys),
            discontinuous: marked.clone().filter(|mention| mention.extent.is_discontinuous()).count(),
            ambiguous: marked.clone().filter(|mention| mention.is_ambiguous()).count(),
            non_referring: marked.filter(|mention| mention.detail().non_referring).count(),
            other_links: documents.map(count_other_links).sum(),
            entity_sizes: Bin::all(&SIZE_BINS, sizes),
            sentence_distances: bin_sentence_distances(surveys),
            median_word_distance: median_word_distance(surveys),
        }
    }
}

fn count_types(surveys: &[Survey]) -> Vec<(MentionType, usize)> {
    let mut counts = Vec::new();
    for &kind in MentionType::ALL {
        let count = surveys.iter().flat_map(|survey| &survey.types).filter(|&&other| other == kind).count();
        counts.push((kind, count));
    }
    counts
}

fn count_other_links(document: &Document) -> usize {
    let split_antecedents: usize = document.entities().iter().map(|entity| entity.members.len()).sum();
    document.links().len() + split_antecedents
}

fn bin_sentence_distances(surveys: &[Survey]) -> Vec<Bin> {
    let distances = surveys.iter().filter(|survey| survey.has_sentences()).flat_map(|survey| &survey.distances);
    Bin::all(&DISTANCE_BINS, distances.map(|distance| distance.sentences))
}

/// Of an even number of distances, the greater of the two in the middle.
fn median_word_distance(surveys: &[Survey]) -> Option<u32> {
    let mut distances: Vec<u32> =
        surveys.iter().flat_map(|survey| &survey.distances).map(|distance| distance.nodes).collect();
    if distances.is_empty() {
        return None;
    }
    let middle = distances.len() / 2;
    let (_, &mut median, _) = distances.select_nth_unstable(middle);
    Some(median)
}
