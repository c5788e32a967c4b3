//! Entities for given mentions: crude baselines, a small resolver by rules, and one that is trained.

mod baselines;
mod by_rules;
mod folds;
mod learned;
mod method;
mod output;
mod result;

pub use crate::rules::Rule;
pub(crate) use baselines::baseline;
pub use learned::resolve_learned;
pub use method::{Method, RULE};
pub use result::Resolution;

use output::{number_by_first_mention, with_entities};

use crate::describe::{DocumentWithParse, SideWithParse};
use crate::grammar::{Language, MentionType, noun_phrases};
use crate::model::{EntityId, MentionId};
use crate::{Code, Corpus, Diagnostic, Document, Error, IdVec, Log, Monitor, Result, Settings};

/// The mentions of `corpus` in new entities. If it has none at all, they are the noun phrases of its parse.
///
/// A `parse` of the same texts stands in for the tags and the parse that `corpus` may lack. For
/// [`Method::Learned`], call [`resolve_learned`].
pub fn resolve(
    corpus: &Corpus,
    parse: Option<&Corpus>,
    method: Method,
    seed: u64,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Corpus> {
    if method == Method::Learned {
        let message = "option `method = learned` needs annotated texts to learn from";
        return Err(Error::usage(message, "name them with option `train`"));
    }
    let task = Task { method, seed, language: settings.language };
    let has_mentions = corpus.mention_count() > 0;

    let mut log = Log::new(settings.repair);
    log.warnings.clone_from(&corpus.warnings);
    let inputs = DocumentWithParse::pair_up(corpus, parse, &mut log)?;
    // Each document has a random stream of its own, so that the threads' order does not matter.
    let inputs_with_streams = inputs.into_iter().zip(0..).collect();
    let documents = log.each(monitor, "resolving", inputs_with_streams, |(input, stream), log| {
        if has_mentions {
            return task.resolve(input, stream, log);
        }
        let marked = mark_noun_phrases(input.parse.unwrap_or(input.document), log)?;
        task.resolve(DocumentWithParse { document: &marked, parse: None }, stream, log)
    })?;
    Ok(Corpus { name: method.to_string(), documents, warnings: log.warnings, ..Corpus::default() })
}

/// What is to be done with every document.
struct Task {
    method: Method,
    seed: u64,
    language: Option<Language>,
}

impl Task {
    fn resolve(&self, input: DocumentWithParse, stream: u64, log: &mut Log) -> Result<Document> {
        let document = input.document;
        let aligned = input.align(log)?;
        if self.method == Method::Rules {
            return by_rules::resolve(&aligned, self.language).finish(log);
        }
        with_entities(document, &self.resolve_by_baseline(aligned, stream)?).finish(log)
    }

    /// The entity of every mention that refers.
    fn resolve_by_baseline(&self, aligned: SideWithParse, stream: u64) -> Result<IdVec<MentionId, Option<EntityId>>> {
        let document = aligned.side.document();
        let referring = aligned.referring();
        // Only this baseline needs the mentions' types, and finding them can fail.
        let types =
            if self.method == Method::PronounsApart { self.find_types(aligned, &referring)? } else { Vec::new() };
        let given = referring.iter().map(|&id| Some(document.mention(id).entity));
        let given = number_by_first_mention(given, document.entities().len());
        let crude = baseline(self.method, &given, |place| types[place].is_pronoun(), (self.seed, stream));

        let mut entities = IdVec::filled(None, document.mentions().len());
        for (&id, entity) in referring.iter().zip(crude) {
            entities[id] = Some(entity);
        }
        Ok(entities)
    }

    /// The types of the `referring` mentions. It is an error if all are unknown.
    fn find_types(&self, aligned: SideWithParse, referring: &[MentionId]) -> Result<Vec<MentionType>> {
        let side = aligned.into_profiled_side(self.language);
        let types: Vec<MentionType> = referring.iter().map(|&id| side.traits(id).profile.kind).collect();
        if !types.is_empty() && types.iter().all(|&kind| kind == MentionType::Unknown) {
            let problem = Diagnostic::new(Code::MissingLayer, "it is not known which mentions are pronouns");
            let remedy = "give a parse with option `syntax`, or name the language with option `language`";
            return Err(problem.at(side.document().place.clone()).remedy(remedy).into());
        }
        Ok(types)
    }
}

/// The document with its noun phrases as mentions.
fn mark_noun_phrases(document: &Document, log: &mut Log) -> Result<Document> {
    let Some(draft) = noun_phrases(document) else {
        let problem = Diagnostic::new(Code::NoMentions, "there are no mentions, and no parse to find them in");
        let remedy = "give a CoNLL-U parse of the same text with option `syntax`";
        return Err(problem.at(document.place.clone()).remedy(remedy).into());
    };
    draft.finish(log)
}
