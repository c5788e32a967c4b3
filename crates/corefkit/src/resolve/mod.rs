//! Entities for given mentions: crude baselines, and a small resolver by rules.

mod baselines;
mod method;
mod result;
mod rules;

pub(crate) use baselines::baseline;
pub use method::{Method, RULE, Rule};
pub use result::Resolution;

use crate::describe::{DocumentWithParse, SideWithParse};
use crate::grammar::{Language, MentionType, class_attribute, noun_phrases};
use crate::model::{Entity, EntityId, Mention, MentionId};
use crate::{Code, Corpus, Diagnostic, Document, Id, IdVec, Log, Monitor, Result, Settings};

/// The mentions of `corpus` in new entities. If it has none at all, they are the noun phrases of its parse.
///
/// A `parse` of the same texts stands in for the tags and the parse that `corpus` may lack.
pub fn resolve(
    corpus: &Corpus,
    parse: Option<&Corpus>,
    method: Method,
    seed: u64,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Corpus> {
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
        // Mentions that do not refer are not linked, and each becomes a singleton.
        let referring: Vec<MentionId> =
            aligned.side.mentions().filter(|&id| !document.mention(id).detail().non_referring).collect();

        let mut draft = document.without_entities();
        draft.mentions = document.mentions().map(without_coreference);
        let entities = if self.method == Method::Rules {
            rules::resolve(&aligned, &referring, &mut draft.mentions, self.language)
        } else {
            self.resolve_by_baseline(aligned, &referring, stream)?
        };
        let entity_count = entities.iter().max().map_or(0, |last| last.index() + 1);
        draft.entities = IdVec::filled(Entity::default(), entity_count);
        for (mention, entity) in draft.mentions.iter_mut().zip(entities) {
            mention.entity = entity;
        }
        draft.finish(log)
    }

    /// The entity of every mention, numbered by first mention.
    fn resolve_by_baseline(
        &self,
        aligned: SideWithParse,
        referring: &[MentionId],
        stream: u64,
    ) -> Result<IdVec<MentionId, EntityId>> {
        let document = aligned.side.document();
        // Only this baseline needs the mentions' types, and finding them can fail.
        let types =
            if self.method == Method::PronounsApart { self.find_types(aligned, referring)? } else { Vec::new() };
        let given = referring.iter().map(|&id| Some(document.mention(id).entity));
        let given = number_by_first_mention(given, document.entities().len());
        let crude = baseline(self.method, &given, |place| types[place].is_pronoun(), (self.seed, stream));

        let mut entities: IdVec<MentionId, Option<EntityId>> = IdVec::filled(None, document.mentions().len());
        for (&id, entity) in referring.iter().zip(crude) {
            entities[id] = Some(entity);
        }
        Ok(number_by_first_mention(entities.into_iter(), referring.len() + 1).into())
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

/// Renumbers the entities of some mentions, whose ids are below `id_limit`. A mention without one gets its own.
///
/// `7, none, 3, 7` becomes `0, 1, 2, 0`.
fn number_by_first_mention(entities: impl Iterator<Item = Option<EntityId>>, id_limit: usize) -> Vec<EntityId> {
    let mut new_ids: IdVec<EntityId, Option<EntityId>> = IdVec::filled(None, id_limit);
    let mut unused = EntityId::new(0);
    let mut renumbered = Vec::new();
    for entity in entities {
        let new_id = match entity {
            Some(old_id) => *new_ids[old_id].get_or_insert(unused),
            None => unused,
        };
        if new_id == unused {
            unused = unused.next();
        }
        renumbered.push(new_id);
    }
    renumbered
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

/// A copy whose entity is still to be set.
///
/// Of the attributes only the class stays, since others may describe the old entities.
fn without_coreference(mention: &Mention) -> Mention {
    let mut copy = Mention::new(mention.extent.clone(), EntityId::new(0)).on_line(mention.line);
    copy.head = mention.head;
    let given = mention.detail();
    let class = class_attribute(mention);
    // Asking for the detail allocates it, and most mentions need none.
    if given.minimal.is_some() || given.non_referring || class.is_some() {
        let detail = copy.detail_mut();
        detail.minimal = given.minimal.clone();
        detail.non_referring = given.non_referring;
        detail.attributes.extend(class.cloned());
    }
    copy
}
