//! Short ways to write annotations.

pub use corefkit::Id;
use corefkit::model::{Draft, Mention, Name, Span, Text, TextKind};
pub use corefkit::model::{EntityId, MentionId, NodeId};
use corefkit::settings::Metrics;
use corefkit::{Code, Corpus, Diagnostic, Document, Input, Log, Measure, ReadOptions, Result, Scoring, Settings};
use corefkit_commands::Job;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The default value, with some changes.
pub fn with<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    change(&mut value);
    value
}

/// A document written as `[a Ann] met [b the man]`, with a sentence on each line.
pub fn document(name: &str, marked: &str) -> Document {
    let mut draft = Draft::new(Name::given(name), Text::new(TextKind::Words));
    draft.shares_labels = true;
    let mut open = Vec::new();
    for sentence in marked.lines() {
        for token in sentence.split_whitespace() {
            if let Some(label) = token.strip_prefix('[') {
                let known = draft.entities.iter().position(|entity| entity.label.as_deref() == Some(label));
                let entity = known.map_or_else(|| draft.labelled_entity(label), EntityId::from_index);
                open.push((entity, draft.text.node_count()));
                continue;
            }
            let word = token.trim_end_matches(']');
            let last = draft.text.push(word);
            for (entity, first) in open.split_off(open.len() - (token.len() - word.len())) {
                draft.mentions.push(Mention::new(Span::new(first, last.next().number()), entity));
            }
        }
        draft.text.end_sentence();
    }
    draft.finish(&mut Log::default()).unwrap()
}

pub fn corpus(documents: impl IntoIterator<Item = Document>) -> Corpus {
    Corpus { documents: documents.into_iter().collect(), ..Corpus::default() }
}

/// A corpus of one document in the notation of [`document`].
pub fn marked(text: &str) -> Corpus {
    corpus([document("story", text)])
}

/// For each word, the entity that it is a mention of, if any.
pub type Labels = Vec<Option<u32>>;

pub fn labelled(name: &str, labels: &[Option<u32>]) -> Document {
    let entities = 0..=labels.iter().flatten().copied().max().unwrap_or(0);
    let spans =
        |entity| (0..).zip(labels).filter(move |(_, label)| **label == Some(entity)).map(|(word, _)| Span::at(word));
    Document::from_spans(name, entities.map(spans), &mut Log::default()).unwrap()
}

/// `sides` annotations of the same words. Each word is a mention with probability `density`, and the first always is.
pub fn annotations(sides: usize, density: f64) -> impl Strategy<Value = Vec<Labels>> {
    (1..14usize, 1..6u32).prop_flat_map(move |(words, entities)| {
        let label = (0.0..1.0, 0..entities).prop_map(move |(luck, entity)| (luck < density).then_some(entity));
        let side = prop::collection::vec(label, words).prop_map(|mut labels| {
            labels[0] = labels[0].or(Some(0));
            labels
        });
        prop::collection::vec(side, sides)
    })
}

pub fn every_measure() -> Settings {
    with(|settings: &mut Settings| settings.metrics = Metrics::All)
}

pub fn score_labels(key: &[Option<u32>], response: &[Option<u32>], settings: &Settings) -> Scoring {
    corefkit::score(&corpus([labelled("a", key)]), &corpus([labelled("a", response)]), settings, &()).unwrap()
}

pub fn score(key: &Corpus, response: &Corpus) -> Scoring {
    corefkit::score(key, response, &Settings::default(), &()).unwrap()
}

pub fn value(scoring: &Scoring, measure: Measure) -> f64 {
    scoring.metrics[measure].value().unwrap()
}

pub fn parts(scoring: &Scoring, measure: Measure) -> [f64; 2] {
    scoring.metrics[measure].recall_and_precision().unwrap()
}

pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-9
}

pub fn read_with(content: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Corpus> {
    corefkit::read(&Input::bytes("file", content), options, &())
}

pub fn read(content: impl Into<Vec<u8>>) -> Corpus {
    read_with(content, &ReadOptions::default()).unwrap()
}

pub fn repaired(content: &str) -> Corpus {
    read_with(content, &with(|options: &mut ReadOptions| options.repair = true)).unwrap()
}

/// The problem behind an error, which must come with a remedy.
pub fn problem<T: std::fmt::Debug>(result: Result<T>) -> Diagnostic {
    let problem = result.unwrap_err().diagnostic().unwrap().clone();
    assert!(problem.remedy.is_some(), "{problem}");
    problem
}

/// The code and line of the error in reading `content`.
pub fn refusal(content: impl Into<Vec<u8>>) -> (Code, u32) {
    let problem = problem(read_with(content, &ReadOptions::default()));
    (problem.code, problem.place.line.unwrap_or(0))
}

pub fn codes(warnings: &[Diagnostic]) -> Vec<Code> {
    warnings.iter().map(|warning| warning.code).collect()
}

/// The entities of the first document, as in `Ann, her; the man`.
pub fn entities(corpus: &Corpus) -> String {
    let document = &corpus.documents[0];
    let mut chains = document.chains().into_vec();
    chains.retain(|chain| !chain.is_empty());
    chains.sort();
    let quote = |&mention: &MentionId| document.text().quote(&document.mention(mention).extent);
    chains.iter().map(|chain| chain.iter().map(quote).collect::<Vec<_>>().join(", ")).collect::<Vec<_>>().join("; ")
}

/// CoNLL-U from lines of `id form upos feats head deprel entity`. An empty node has its DEPS as its head.
pub fn conllu(short: &str) -> String {
    let line = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [id, form, upos, feats, head, relation, entity] if !id.starts_with('#') => {
            let misc = if entity == "_" { "_".into() } else { format!("Entity={entity}") };
            let (head, deps) = if id.contains('.') { ("_", head) } else { (head, "_") };
            [id, form, "_", upos, "_", feats, head, relation, deps, &misc].join("\t") + "\n"
        }
        _ => format!("{}\n", line.trim()),
    };
    format!(
        "# newdoc id = story\n# global.Entity = eid-etype-head-other\n{}\n",
        short.trim().lines().map(line).collect::<String>()
    )
}

pub fn score_with(key: &Corpus, response: &Corpus, change: impl FnOnce(&mut Settings)) -> Scoring {
    corefkit::score(key, response, &with(change), &()).unwrap()
}

pub fn names(corpus: &Corpus) -> Vec<String> {
    corpus.documents.iter().map(|document| document.name.plain()).collect()
}

/// An input that has `files`, each a path and its text.
pub fn folder(files: &[(&str, &str)]) -> Input {
    let files: Vec<(&str, &[u8])> = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    Input::bytes("folder.zip", crate::sources::zip(&files))
}

/// A file with `text`.
pub fn file(text: &str) -> Input {
    Input::bytes("file", text)
}

/// Runs `score` as the command does. `options` are its keywords as JSON.
pub fn run_score(key: Input, response: Input, options: serde_json::Value) -> Result<Scoring> {
    serde_json::from_value::<corefkit_commands::Score>(options).unwrap().run(&[key, response], &())
}

/// The CoNLL score that the command gives without options.
pub fn conll(key: Input, response: Input) -> Result<f64> {
    run_score(key, response, serde_json::json!({})).map(|scoring| value(&scoring, Measure::Conll))
}

/// The message and the remedy of an error.
pub fn complaint<T: std::fmt::Debug>(result: Result<T>) -> String {
    problem(result).to_string()
}
