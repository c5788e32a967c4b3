//! What a corpus holds: table 3 of Popescu-Belis 2002, the sizes of entities, and the distances of links.

use serde::Serialize;

use crate::align::{Wanted, align_tokens, describe};
use crate::grammar::MentionType;
use crate::measure::as_map;
use crate::model::{Corpus, Document};
use crate::score::companions;
use crate::settings::{Settings, VERSION};
use crate::{Choice, Diagnostic, Log, Monitor, Result};

/// Where each bin begins.
const SIZES: [u32; 7] = [1, 2, 3, 6, 11, 21, 101];
const SENTENCES: [u32; 6] = [0, 1, 2, 3, 6, 21];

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

/// How many values lie in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bin {
    /// The least value.
    pub from: u32,
    /// The greatest; none for the last bin.
    pub to: Option<u32>,
    /// The number of values.
    pub count: usize,
}

impl Bin {
    /// Counts `values` into the bins that begin at `starts`.
    pub(crate) fn all(starts: &[u32], values: impl IntoIterator<Item = u32>) -> Vec<Self> {
        let bin = |(at, &from): (usize, &u32)| Self { from, to: starts.get(at + 1).map(|next| next - 1), count: 0 };
        let mut bins: Vec<Self> = starts.iter().enumerate().map(bin).collect();
        values
            .into_iter()
            .for_each(|value| bins[starts.partition_point(|&start| start <= value).saturating_sub(1)].count += 1);
        bins
    }

    /// The range in words, as in `3–5` or `21+`.
    pub fn label(&self) -> String {
        match self.to {
            Some(to) if to == self.from => to.to_string(),
            Some(to) => format!("{}–{to}", self.from),
            None => format!("{}+", self.from),
        }
    }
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

/// What is kept of a document until it is summed.
struct Measured<'a> {
    document: &'a Document,
    kinds: Vec<MentionType>,
    sizes: Vec<u32>,
    /// In sentences and in nodes.
    distances: Vec<[u32; 2]>,
}

/// Describes `corpora`. Of `settings`, the parse, the language and `per_document` count.
pub fn stats(corpora: &[Corpus], settings: &Settings, monitor: &dyn Monitor) -> Result<Stats> {
    let mut log = Log::new(settings.repair);
    let (mut totals, mut documents) = (Vec::new(), Vec::new());
    for corpus in corpora {
        log.warnings.extend(corpus.warnings.iter().cloned());
        let own: Vec<&Document> = corpus.documents.iter().collect();
        let parses = settings
            .syntax
            .as_deref()
            .map(|syntax| companions(&own, syntax, "--syntax", &mut log))
            .transpose()?
            .unwrap_or_default();
        let measured =
            log.each(monitor, "counting", own.into_iter().enumerate().collect(), |(number, document), log| {
                Measured::of(document, parses.get(number).copied(), settings, log)
            })?;
        let name = |document: &Document| {
            if corpora.len() > 1 { format!("{}: {}", corpus.name, document.name) } else { document.name.plain() }
        };
        documents.extend(
            measured.chunks(1).filter(|_| settings.per_document).map(|one| CorpusStats::of(name(one[0].document), one)),
        );
        totals.push(CorpusStats::of(corpus.name.clone(), &measured));
    }
    Ok(Stats {
        signature: format!("{VERSION}{}", settings.links_signature()),
        corpora: totals,
        documents,
        warnings: log.warnings,
    })
}

impl<'a> Measured<'a> {
    fn of(document: &'a Document, parse: Option<&'a Document>, settings: &Settings, log: &mut Log) -> Result<Self> {
        let mut sides = align_tokens(&[document].into_iter().chain(parse).collect::<Vec<_>>(), log)?;
        let parsed = parse.and_then(|_| sides.pop());
        describe(
            &mut sides,
            parsed.as_ref(),
            Wanted { profiles: true, language: settings.language, ..Wanted::default() },
        );
        let mut measured =
            Self { document, kinds: Vec::new(), sizes: vec![0; document.entities().len()], distances: Vec::new() };
        let mut latest = vec![None; document.entities().len()];
        for id in sides[0].mentions().filter(|&id| !document.mention(id).detail().non_referring) {
            let (entity, start) = (document.mention(id).entity as usize, document.mention(id).extent.span().start);
            let place = [document.text().sentence_of(start) as u32, start];
            measured.distances.extend(
                latest[entity].replace(place).map(|before: [u32; 2]| [place[0] - before[0], place[1] - before[1]]),
            );
            measured.kinds.push(sides[0].traits(id).profile.kind);
            measured.sizes[entity] += 1;
        }
        measured.sizes.retain(|&size| size > 0);
        Ok(measured)
    }
}

impl CorpusStats {
    fn of(name: String, measured: &[Measured]) -> Self {
        let documents = || measured.iter().map(|measured| measured.document);
        let sizes = || measured.iter().flat_map(|measured| measured.sizes.iter().copied());
        let kinds = || measured.iter().flat_map(|measured| &measured.kinds);
        let with = |test: fn(&crate::model::Mention) -> bool| {
            documents().flat_map(Document::mentions).filter(|mention| test(mention)).count()
        };
        let in_sentences = measured
            .iter()
            .filter(|measured| measured.document.text().sentences().len() > 0)
            .flat_map(|measured| &measured.distances);
        let mut in_words: Vec<u32> =
            measured.iter().flat_map(|measured| &measured.distances).map(|distance| distance[1]).collect();
        let (mentions, entities, middle) = (kinds().count(), sizes().count(), in_words.len() / 2);
        Self {
            name,
            documents: measured.len(),
            sentences: documents().map(|document| document.text().sentences().len()).sum(),
            words: documents().map(|document| document.text().word_count() as usize).sum(),
            mentions,
            entities,
            singletons: sizes().filter(|&size| size == 1).count(),
            mentions_per_entity: (entities > 0).then(|| mentions as f64 / entities as f64),
            largest_entity: sizes().max().unwrap_or(0),
            mention_types: MentionType::ALL
                .iter()
                .map(|kind| (*kind, kinds().filter(|other| *other == kind).count()))
                .collect(),
            discontinuous: with(|mention| mention.extent.is_discontinuous()),
            ambiguous: with(|mention| mention.is_ambiguous()),
            non_referring: with(|mention| mention.detail().non_referring),
            other_links: documents()
                .map(|document| {
                    document.links().len()
                        + document.entities().iter().map(|entity| entity.members.len()).sum::<usize>()
                })
                .sum(),
            entity_sizes: Bin::all(&SIZES, sizes()),
            sentence_distances: Bin::all(&SENTENCES, in_sentences.map(|distance| distance[0])),
            median_word_distance: (!in_words.is_empty()).then(|| *in_words.select_nth_unstable(middle).1),
        }
    }
}
