//! The resolver that is trained: it reads the mentions once, and puts each into its likeliest entity so far.

use super::folds::{Dealt, FOLDS, FoldId, Folds};
use super::method::Method;
use super::output::with_entities;
use crate::describe::DocumentWithParse;
use crate::diagnostic::phrases::counted;
use crate::grammar::Language;
use crate::learn::{Answer, Course, Finder, MarkedForms, OpenText, Overlap, REPORT_EVERY, Ranker, Training, View};
use crate::model::{EntityId, Mention, MentionId, Span};
use crate::{Code, Corpus, Diagnostic, Document, Id, IdVec, Log, Monitor, Result, Settings};

/// What the probability of a new entity counts for. Doubt is often spread over several old entities, of which the
/// likeliest is then a better guess than a new one.
const WEIGHT_OF_NEW: f32 = 0.6;

/// A span is taken for a mention from this probability on.
const LIKELY_MENTION: f32 = 0.35;

/// The mentions of `corpus` in the entities that `training` teaches. The entities of `corpus` are never looked at.
///
/// If `corpus` has no mentions at all, it gets those that `training` teaches. A `parse` of its texts stands in for the
/// tags and the parse that it may lack. No text is resolved with what was learned from that same text.
pub fn resolve_learned(
    corpus: &Corpus,
    parse: Option<&Corpus>,
    training: &Corpus,
    seed: u64,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Corpus> {
    let mut log = Log::new(settings.repair);
    log.warnings.clone_from(&corpus.warnings);
    let inputs = DocumentWithParse::pair_up(corpus, parse, &mut log)?;
    let fitted = Training::new(training, corpus, parse, &mut log)?;
    let input_documents: Vec<&Document> = inputs.iter().map(|input| input.parse.unwrap_or(input.document)).collect();
    let training_documents: Vec<&Document> = fitted.documents.iter().map(AsRef::as_ref).collect();
    let (texts, folds) = rayon::join(
        || fitted.open(settings.language, &mut log, monitor),
        || Folds::deal(Overlap::find(&input_documents, &training_documents)),
    );
    let texts = texts?;
    if folds.shared_count() > 0 {
        log.warn(shared_texts_warning(folds.shared_count(), training));
    }

    let finds_mentions = corpus.mention_count() == 0;
    if !finds_mentions {
        log.warnings.extend(unmarked_documents_warning(corpus));
    }
    let models = monitor.map("learning", FOLDS.to_vec(), |fold| {
        let teaches = |text, node| folds.teaches(fold, text, node);
        let course = Course { texts: &texts, teaches: &teaches, seed, monitor };
        folds.is_needed(fold).then(|| Model::trained(course, finds_mentions)).transpose()
    })?;
    let resolver = Resolver { models: models.into(), language: settings.language, monitor };

    let dealt_inputs = inputs.into_iter().zip(folds.dealt).collect();
    let documents = log.each(monitor, "resolving", dealt_inputs, |(input, dealt), log| {
        if !finds_mentions {
            return resolver.link(input, dealt, log);
        }
        let marked = resolver.find_mentions(input.parse.unwrap_or(input.document), dealt, log)?;
        resolver.link(DocumentWithParse { document: &marked, parse: None }, dealt, log)
    })?;
    Ok(Corpus { name: Method::Learned.to_string(), documents, warnings: log.warnings, ..Corpus::default() })
}

fn shared_texts_warning(count: usize, training: &Corpus) -> Diagnostic {
    let message = format!(
        "the training texts overlap with {} of the input; no passage is resolved with what was learned from it",
        counted(count, "document")
    );
    let problem = Diagnostic::new(Code::SharedText, message).at(training.place.clone());
    problem.remedy("for a score to publish, train on other texts")
}

/// Where other documents have mentions, one without any may be meant so, and gets none.
fn unmarked_documents_warning(corpus: &Corpus) -> Option<Diagnostic> {
    let mut unmarked = corpus.documents.iter().filter(|document| document.mentions().is_empty());
    let first = unmarked.next()?;
    let count = counted(1 + unmarked.count(), "document");
    let message =
        format!("nothing is marked in {count} without mentions, such as `{}`, since others have some", first.name);
    let problem = Diagnostic::new(Code::NoMentions, message).at(first.place.clone());
    Some(problem.remedy("to have their mentions found, resolve them apart from the others"))
}

struct Model {
    ranker: Ranker,
    finder: Finder,
}

impl Model {
    fn trained(course: Course, finds_mentions: bool) -> Result<Self> {
        let mut model = Self { ranker: Ranker::new(), finder: Finder::new() };
        course.teach_links(&mut model.ranker, View::Onward)?;
        if finds_mentions {
            course.teach_mentions(&mut model.finder)?;
        }
        Ok(model)
    }
}

struct Resolver<'a> {
    /// One for each fold that the input has.
    models: IdVec<FoldId, Option<Model>>,
    language: Option<Language>,
    monitor: &'a dyn Monitor,
}

impl Resolver<'_> {
    fn model_at(&self, dealt: Dealt, span: Span) -> &Model {
        self.models[dealt.fold_at(span.first())].as_ref().expect("each fold of the input has a model")
    }

    fn link(&self, input: DocumentWithParse, dealt: Dealt, log: &mut Log) -> Result<Document> {
        let mut text = OpenText::open_unmarked(input, self.language, log)?;
        let mentions = text.read_mentions(log);
        let total = mentions.len();
        let mut entities: IdVec<MentionId, Option<EntityId>> = IdVec::filled(None, input.document.mentions().len());
        let mut unused = EntityId::new(0);
        for (done, (mention, cues)) in mentions.into_iter().enumerate() {
            if (done + 1) % REPORT_EVERY == 0 {
                self.monitor.step("resolving", done, total)?;
            }
            let ballot = text.ballot_of_new(&cues);
            let probabilities = self.model_at(dealt, cues.span()).ranker.probabilities(&ballot);
            let entity = choose(ballot.answers(), &probabilities).unwrap_or(unused);
            if entity == unused {
                unused = unused.next();
            }
            entities[mention] = Some(entity);
            text.add(input.document.mention(mention).extent.clone(), cues, entity);
        }
        with_entities(input.document, &entities).finish(log)
    }

    /// The document with its likely mentions, each in an entity of its own. No two of them cross.
    fn find_mentions(&self, document: &Document, dealt: Dealt, log: &mut Log) -> Result<Document> {
        let text = OpenText::open_unmarked(DocumentWithParse { document, parse: None }, self.language, log)?;
        let spans = text.spans();
        let mut draft = document.without_entities();
        let mut found = MarkedForms::default();
        // The mentions that have begun and not ended, the outermost first.
        let mut open: Vec<Span> = Vec::new();
        for first in document.text().nodes() {
            if (first.index() + 1) % REPORT_EVERY == 0 {
                self.monitor.step("finding mentions", first.index(), document.text().nodes().len())?;
            }
            open.retain(|outer| outer.has_node(first));
            for span in spans.starting_at(first).into_iter().rev() {
                let crosses = open.last().is_some_and(|outer| !outer.covers(span));
                if !crosses && self.model_at(dealt, span).finder.probability(&spans, span, &found) >= LIKELY_MENTION {
                    open.push(span);
                    found.add(&spans, span);
                    let entity = draft.new_entity();
                    draft.mentions.push(Mention::new(span, entity));
                }
            }
        }
        draft.finish(log)
    }
}

/// Of equally likely answers, it is the first.
fn choose(answers: &[Answer], probabilities: &[f32]) -> Answer {
    let mut best = None;
    let mut best_weight = 0.0;
    for (&answer, &probability) in answers.iter().zip(probabilities) {
        let weight = if answer.is_none() { WEIGHT_OF_NEW * probability } else { probability };
        if weight > best_weight {
            best = answer;
            best_weight = weight;
        }
    }
    best
}
