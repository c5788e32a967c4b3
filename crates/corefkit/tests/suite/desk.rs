//! A person adjudicating one document, for the tests of decisions and items.

use corefkit::adjudicate::{
    Action, AdjudicateOptions, AdjudicatedDocument, Adjudication, Adjudicator, Anchor, Decision, DecisionsFile, Item,
    Remarks, Response, Status,
};
use corefkit::disputes::{AlignedAnnotators, Coverage, DisputeKind, Guidelines, PairedAnnotators};
use corefkit::model::{Draft, Extent, Span};
use corefkit::{Corpus, Document, Log, Settings};

use crate::adjudication::named;
use crate::support::*;

#[derive(Clone)]
pub struct Desk {
    corpora: Vec<Corpus>,
    options: AdjudicateOptions,
    pub settled: AdjudicatedDocument,
}

fn with_adjudicator<T>(corpora: &[Corpus], options: &AdjudicateOptions, work: impl FnOnce(Adjudicator) -> T) -> T {
    let settings = Settings::default();
    let paired = PairedAnnotators::new(corpora, None, &settings).unwrap();
    let aligned = AlignedAnnotators::new(&paired, with(|coverage: &mut Coverage| coverage.is_finished = true), &());
    work(Adjudicator::new(&aligned.unwrap(), options, &()).unwrap())
}

impl Desk {
    /// The annotators are called A, B and so on.
    pub fn of(corpora: impl IntoIterator<Item = Corpus>) -> Self {
        let corpora = named(corpora);
        let options = AdjudicateOptions::default();
        let settled = with_adjudicator(&corpora, &options, |adjudicator| adjudicator.settle(0, Vec::new()).unwrap());
        Self { corpora, options, settled }
    }

    /// Of texts in the notation of [`document`].
    pub fn new(texts: &[impl AsRef<str>]) -> Self {
        Self::of(texts.iter().map(|text| marked(text.as_ref())))
    }

    /// The same annotations under other `decisions`.
    pub fn under(&self, decisions: &[Decision]) -> Self {
        let settled = with_adjudicator(&self.corpora, &self.options, |it| it.settle(0, decisions.to_vec()).unwrap());
        Self { corpora: self.corpora.clone(), options: self.options.clone(), settled }
    }

    /// The same under the decisions in the text of a file.
    pub fn under_file(&self, text: &str) -> Self {
        self.under(DecisionsFile::read(&file(text)).unwrap().decisions())
    }

    /// The same under the text of a guidelines file.
    pub fn guided_by(&self, text: &str) -> Self {
        let mut guided = self.clone();
        guided.options.rules.guidelines = Guidelines::read(&file(text)).unwrap();
        guided.under(&self.settled.decisions)
    }

    /// The same decisions on other annotations.
    pub fn revised(&self, texts: &[impl AsRef<str>]) -> Self {
        Self::new(texts).under(&self.settled.decisions)
    }

    pub fn respond(&mut self, responses: &[Response]) {
        let settled = &self.settled;
        self.settled = with_adjudicator(&self.corpora, &self.options, |it| it.respond(0, settled, responses).unwrap());
    }

    /// Answers the item on `words` as `annotator` has it.
    pub fn side_with(&mut self, annotator: &str, words: &str) {
        let item = self.item(words);
        self.respond(&[choice(item, reading_of(item, annotator))]);
    }

    /// A free edit on the first occurrences of some words.
    pub fn edit(&mut self, action: Action, words: &str, target: Option<&str>) {
        let target = target.map(|target| self.anchor(target));
        let decision = Decision { target, ..Decision::new("story", action, vec![self.anchor(words)]) };
        self.respond(&[Response::Edit(Box::new(decision))]);
    }

    pub fn anchor(&self, words: &str) -> Anchor {
        Anchor::new(self.gold().text(), extent_of(self.gold(), words))
    }

    pub fn gold(&self) -> &Document {
        &self.settled.document
    }

    pub fn entities(&self) -> String {
        entities(&corpus([self.gold().clone()]))
    }

    /// The one item that quotes `words`.
    pub fn item(&self, words: &str) -> &Item {
        let items: Vec<&Item> = self.settled.items.iter().filter(|item| item.dispute.mention.text == words).collect();
        assert_eq!(items.len(), 1, "“{words}” in {:#?}", self.settled.items);
        items[0]
    }

    pub fn item_of_kind(&self, kind: DisputeKind) -> &Item {
        self.settled.items.iter().find(|item| item.dispute.kind == kind).unwrap()
    }

    pub fn open_items(&self) -> Vec<&Item> {
        self.settled.items.iter().filter(|item| item.status == Status::Open).collect()
    }

    /// Why each item that was decided is open again.
    pub fn reasons(&self) -> Vec<&str> {
        self.settled.items.iter().filter_map(|item| item.reopened.as_deref()).collect()
    }

    pub fn result(&self) -> Adjudication {
        let settled = &self.settled;
        with_adjudicator(&self.corpora, &self.options, |it| it.sum(vec![settled.clone()], &settled.decisions).1)
    }

    /// The text of a new decisions file.
    pub fn file(&self) -> String {
        self.saved_in(DecisionsFile::default())
    }

    pub fn saved_in(&self, mut file: DecisionsFile) -> String {
        file.take_in([&self.settled]);
        file.to_text()
    }
}

pub fn choice(item: &Item, reading: usize) -> Response {
    Response::Choose { item: item.id, reading, remarks: Remarks::default() }
}

pub fn reading_of(item: &Item, annotator: &str) -> usize {
    item.dispute.readings.iter().position(|reading| reading.annotators.iter().any(|name| name == annotator)).unwrap()
}

pub fn readings(item: &Item) -> Vec<&str> {
    item.dispute.readings.iter().map(|reading| reading.reading.as_str()).collect()
}

/// The first occurrence of `words`. A gap is written as in `The old … women`.
pub fn extent_of(document: &Document, words: &str) -> Extent {
    let text = document.text();
    let mut parts: Vec<Span> = Vec::new();
    for part in words.split(" … ") {
        let length = part.split(' ').count() as u32;
        let starts = parts.last().map_or(0, |last| last.end)..=text.node_count() - length;
        let mut spans = starts.map(|start| Span::new(start, start + length));
        parts.push(spans.find(|&span| text.slice(span) == part).unwrap());
    }
    Extent::from_parts(parts).unwrap()
}

/// A text in the notation of [`document`], with some more that this cannot express.
pub fn amended(text: &str, amend: impl FnOnce(&mut Draft, &Document)) -> Corpus {
    let plain = document("story", text);
    let mut draft = plain.without_entities();
    draft.mentions = plain.mentions().clone();
    draft.entities = plain.entities().clone();
    amend(&mut draft, &plain);
    corpus([draft.finish(&mut Log::default()).unwrap()])
}

pub fn mention_of(document: &Document, words: &str) -> MentionId {
    document.mention_with(&extent_of(document, words)).unwrap()
}
