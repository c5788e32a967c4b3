//! The texts of a report, with each side's mentions and the places to look at.

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use corefkit::agreement::Agreement;
use corefkit::align::{Alignment, Side, Wanted, align_tokens, describe};
use corefkit::analysis::errors::{DocumentMistakes, bits_each, find_mistakes};
use corefkit::disputes::{AlignedAnnotators, QuotedDispute};
use corefkit::model::{Extent, Span, Text};
use corefkit::phrases::words;
use corefkit::{Document, Id, Log, Measure, Monitor, Party, Result, ScoredCorpus, Settings};

/// All that the page of a report is sent.
#[derive(Default, Serialize)]
pub struct View {
    /// The key and the systems, or the annotators.
    pub names: Vec<String>,
    /// What one mark is called.
    noun: &'static str,
    /// What each of a document's figures is.
    figures: Vec<String>,
    documents: Vec<DocumentView>,
}

/// Positions count `words`, and spans are half-open.
#[derive(Serialize)]
pub struct DocumentView {
    name: String,
    figures: Vec<Option<f64>>,
    #[serde(serialize_with = "spelled")]
    words: Text,
    /// The words that have no space before them.
    glued: Vec<u32>,
    /// Where each sentence starts.
    sentences: Vec<u32>,
    sides: Vec<SideView>,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct SideView {
    name: String,
    entities: Vec<String>,
    /// Each is its entity, then the start and end of each part.
    mentions: Vec<Vec<u32>>,
    /// The first side's entity, this side's, their shared mentions, and the bits that each of those loses and adds.
    shares: Vec<(u32, u32, u32, f32, f32)>,
}

/// An error or a disagreement.
#[derive(Clone, Serialize)]
struct Mark {
    kind: String,
    span: [u32; 2],
    /// In mentions' worth of B³.
    cost: f32,
    /// Who, and what they did.
    lines: Vec<[String; 2]>,
}

impl View {
    /// Of some systems that were scored against one key.
    pub fn of_systems(systems: &[ScoredCorpus], monitor: &dyn Monitor) -> Result<Self> {
        let mut mistakes = Vec::new();
        for system in systems {
            mistakes.push(find_mistakes(system.aligned(), monitor)?);
        }
        Self::of_explained(systems, &mistakes.iter().map(Vec::as_slice).collect::<Vec<_>>(), monitor)
    }

    /// Of one system whose `mistakes` have been found already.
    pub fn of_mistakes(system: &ScoredCorpus, mistakes: &[DocumentMistakes], monitor: &dyn Monitor) -> Result<Self> {
        Self::of_explained(std::slice::from_ref(system), &[mistakes], monitor)
    }

    fn of_explained(systems: &[ScoredCorpus], found: &[&[DocumentMistakes]], monitor: &dyn Monitor) -> Result<Self> {
        let mut names = vec![systems[0].aligned().corpora().key.name.clone()];
        let mut scores = Vec::new();
        for system in systems {
            names.push(system.aligned().corpora().response.name.clone());
            scores.push(system.scores_by_document(Measure::Conll, monitor)?);
        }
        let documents = monitor.map("drawing", (0..found[0].len()).collect(), |number| {
            let alignments: Vec<_> = found.iter().map(|documents| documents[number].alignment).collect();
            let figures = scores.iter().map(|scores| scores[number].value()).collect();
            let mut marks = Vec::new();
            for (documents, name) in found.iter().zip(&names[1..]) {
                marks.extend(documents[number].mistakes.iter().map(|mistake| Mark {
                    kind: words(mistake.kind),
                    span: half_open(mistake.mention.nodes),
                    cost: mistake.cost as f32,
                    lines: vec![[name.clone(), mistake.description.clone()]],
                }));
            }
            Ok(DocumentView::new(&alignments, None, names.clone(), figures, marks))
        })?;
        let figure = |name| if names.len() > 2 { format!("CoNLL F1: {name}") } else { "CoNLL F1".into() };
        Ok(Self { figures: names[1..].iter().map(figure).collect(), names, noun: "error", documents })
    }

    /// Of the annotators on whom `agreement` was measured.
    pub fn of_annotators(aligned: &AlignedAnnotators, agreement: &Agreement, monitor: &dyn Monitor) -> Result<Self> {
        let marks_by_document = marks_by_document(agreement);
        let compared = aligned.shared_documents().zip(&agreement.documents).collect();
        let documents = monitor.map("drawing", compared, |(annotations, summary)| {
            let annotations = annotations?;
            let mut alignments = Vec::new();
            for side in annotations.sides().iter().skip(1) {
                alignments.push(Alignment::new(annotations.first_side(), side, aligned.settings(), monitor)?);
            }
            let names = summary.annotators.clone();
            let figures = vec![summary.figures.mentions, summary.figures.muc_shared, summary.alpha];
            let marks = marks_by_document.get(summary.name.as_str()).map_or_else(Vec::new, Vec::clone);
            Ok(DocumentView::new(&Vec::from_iter(&alignments), Some(annotations.text_side()), names, figures, marks))
        })?;
        Ok(Self {
            names: aligned.corpora().iter().map(|corpus| corpus.name.clone()).collect(),
            noun: "disagreement",
            figures: ["Mention F1", "Link F1", "Alpha"].map(String::from).into(),
            documents,
        })
    }
}

/// The disputes and then the ambiguous mentions, by the name of their document.
fn marks_by_document(agreement: &Agreement) -> HashMap<&str, Vec<Mark>> {
    let mut marks: HashMap<&str, Vec<Mark>> = HashMap::default();
    for dispute in &agreement.items {
        marks.entry(&dispute.document).or_default().push(dispute_mark(dispute));
    }
    for ambiguous in &agreement.ambiguity.mentions {
        // One that is just contested has the mark of its dispute.
        if ambiguous.implicit || !ambiguous.marked_by.is_empty() {
            let span = half_open(ambiguous.mention.nodes);
            let mark = Mark { kind: "ambiguous".into(), span, cost: 0.0, lines: ambiguous.readings.clone() };
            marks.entry(&ambiguous.document).or_default().push(mark);
        }
    }
    marks
}

fn dispute_mark(dispute: &QuotedDispute) -> Mark {
    let mut lines = Vec::new();
    for reading in &dispute.readings {
        lines.push([reading.annotators.join(", "), reading.reading.clone()]);
    }
    if let Some(ruling) = dispute.verdict.ruling() {
        lines.push(["rule".into(), ruling]);
    }
    Mark { kind: words(dispute.kind), span: half_open(dispute.mention.nodes), cost: dispute.cost as f32, lines }
}

fn spelled<S: Serializer>(text: &Text, serializer: S) -> Result<S::Ok, S::Error> {
    let word = |node| if text.empty_node(node).is_some() { "∅" } else { text.word(node) };
    serializer.collect_seq(text.nodes().map(word))
}

fn half_open([first, last]: [u32; 2]) -> [u32; 2] {
    [first, last.saturating_add(1)]
}

impl DocumentView {
    /// Of a gold standard, with the annotations that it was made from beside it.
    pub fn of_gold(
        gold: &Document,
        others: &[(&str, &Document)],
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let (names, documents): (Vec<&str>, Vec<&Document>) = [("gold", gold)].iter().chain(others).copied().unzip();
        let mut sides = align_tokens(&documents, &mut Log::new(settings.repair))?;
        describe(&mut sides, None, Wanted { profiles: true, ..settings.wanted() });
        // Alone, it is aligned with itself.
        let with_gold = |side| Alignment::new(&sides[0], side, settings, monitor);
        let alignments = sides[others.len().min(1)..].iter().map(with_gold).collect::<Result<Vec<_>>>()?;
        Ok(Self::new(
            &alignments.iter().collect::<Vec<_>>(),
            Some(&sides[0]),
            names.into_iter().map(Into::into).collect(),
            Vec::new(),
            Vec::new(),
        ))
    }

    /// `alignments` are of the first side with each other one. If they all share coordinates, `worded` has the text.
    fn new(
        alignments: &[&Alignment],
        worded: Option<&Side>,
        names: Vec<String>,
        figures: Vec<Option<f64>>,
        marks: Vec<Mark>,
    ) -> Self {
        let columns = [(&alignments[0], Party::Key)]
            .into_iter()
            .chain(alignments.iter().map(|alignment| (alignment, Party::Response)));
        let sides = columns.zip(names).map(|((alignment, side), name)| {
            SideView::new(name, alignment, side, worded.unwrap_or(alignment.text_side()))
        });
        let (name, sides) = (alignments[0].key.document().name.plain(), sides.collect());
        let mut view =
            Self { name, figures, words: Text::default(), glued: Vec::new(), sentences: vec![0], sides, marks };
        view.marks.sort_by_key(|mark| mark.span);
        let mut texts = worded
            .into_iter()
            .chain(alignments.iter().map(|alignment| alignment.text_side()))
            .map(|side| side.document().text());
        match texts.find(|text| text.has_words()) {
            Some(text) => view.spell(text),
            None => view.number(),
        }
        view
    }

    fn spell(&mut self, text: &Text) {
        self.words = text.clone();
        let touches = |&node: &u32| text.offsets()[node as usize - 1].end == text.offsets()[node as usize].start;
        self.glued = (1..text.node_count()).filter(|_| text.is_running()).filter(touches).collect();
        self.sentences = text.sentences().map(|sentence| sentence.start).collect();
    }

    /// Without words, each stretch between two boundaries stands as its positions, however far apart they are.
    fn number(&mut self) {
        let mentions = self.sides.iter_mut().flat_map(|side| &mut side.mentions).flat_map(|mention| &mut mention[1..]);
        let ends: Vec<&mut u32> = mentions.chain(self.marks.iter_mut().flat_map(|mark| &mut mark.span)).collect();
        let mut cuts: Vec<u32> = ends.iter().map(|end| **end).collect();
        cuts.sort_unstable();
        cuts.dedup();
        ends.into_iter().for_each(|end| *end = cuts.partition_point(|cut| cut < end) as u32);
        let positions = Text::default();
        self.words =
            Text::from_sentences([cuts.windows(2).map(|ends| positions.quote(&Span::new(ends[0], ends[1]).into()))]);
    }
}

impl SideView {
    fn new(name: String, alignment: &Alignment, side: Party, worded: &Side) -> Self {
        let (offered, table) = (alignment.scored()[side], alignment.linking.table());
        let has_words = worded.document().text().has_words();
        let mention = |(at, &entity): (_, &corefkit::align::ScoredEntityId)| {
            let shared = offered.extent(at);
            // A mention of words that the shown text lacks has no place in it.
            let extent: Extent = if has_words { worded.document_extent(shared)? } else { shared.clone() };
            Some(
                [entity.number()]
                    .into_iter()
                    .chain(extent.parts().iter().flat_map(|part| [part.start, part.end]))
                    .collect(),
            )
        };
        let shares = table.cells().iter().filter(|_| side == Party::Response).map(|cell| {
            let bits = bits_each(&table, cell);
            (cell.key.number(), cell.response.number(), cell.shared, bits.lost as f32, bits.added as f32)
        });
        let mentions = alignment.linking.partition(side).entities.with_ids().filter_map(mention).collect();
        Self { name, entities: alignment.entity_names(side).into_vec(), mentions, shares: shares.collect() }
    }
}
