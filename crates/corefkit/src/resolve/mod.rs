//! Entities for given mentions: crude baselines, and a small resolver by rules.

mod baselines;
mod markable;
mod result;
mod rules;
mod speakers;

pub(crate) use baselines::baseline;
use markable::{Given, Words};
pub use result::Resolution;

use crate::align::{Partition, Side, Wanted, align_tokens, describe};
use crate::choice::choice;
use crate::grammar::{MentionType, Profile, class_attribute, noun_phrases};
use crate::math::Components;
use crate::model::{Entity, Mention};
use crate::score::companions;
use crate::{Choice, Code, Corpus, Diagnostic, Document, Log, Monitor, Result, Settings};

choice! {
    /// A way to put mentions into entities.
    #[derive(Default)]
    pub enum Method {
        /// By rules, which never see the input's entities.
        #[default]
        Rules = "rules",
        /// Each mention alone.
        Singletons = "singletons",
        /// All mentions together.
        OneEntity = "one-entity",
        /// The input's entities, but with all pronouns in one of their own.
        PronounsApart = "pronouns-apart",
        /// At random, into entities of the input's sizes.
        Random = "random",
    }
}

choice! {
    /// Why the rules linked a mention.
    pub enum Rule {
        /// It has the same words.
        String = "string",
        /// One name is part of the other.
        Name = "name",
        /// It has the same head, and no new modifier.
        Head = "head",
        /// It describes someone who was just named.
        Description = "description",
        /// It is an apposition.
        Apposition = "apposition",
        /// It is a predicate noun.
        Copula = "copula",
        /// It is a relative pronoun.
        Relative = "relative",
        /// It is a reflexive.
        Reflexive = "reflexive",
        /// It is the same speaker or hearer.
        Speaker = "speaker",
        /// It is a pronoun, and that is the most salient mention that agrees.
        Pronoun = "pronoun",
    }
}

/// The attribute that names the rules which linked a mention.
pub const RULE: &str = "rule";

/// The mentions of `corpus` in new entities. If it has none at all, they are the noun phrases of its parse.
pub fn resolve(
    corpus: &Corpus,
    method: Method,
    seed: u64,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Corpus> {
    let mut log = Log::new(settings.repair);
    log.warnings.clone_from(&corpus.warnings);
    let all: Vec<&Document> = corpus.documents.iter().collect();
    let parses = settings.syntax.as_deref().map(|syntax| companions(&all, syntax, "--syntax", &mut log)).transpose()?;
    let is_bare = corpus.mention_count() == 0;
    let documents =
        log.each(monitor, "resolving", all.into_iter().enumerate().collect(), |(number, document), log| {
            let parse = parses.as_ref().map(|parses| parses[number]);
            let found = is_bare.then(|| markables(parse.unwrap_or(document), log)).transpose()?;
            let (document, parse) = found.as_ref().map_or((document, parse), |found| (found, None));
            Resolving { method, settings, stream: (seed, number as u64) }.document(document, parse, log)
        })?;
    Ok(Corpus { name: method.to_string(), documents, warnings: log.warnings, ..Corpus::default() })
}

struct Resolving<'a> {
    method: Method,
    settings: &'a Settings,
    /// The seed, and the document's number.
    stream: (u64, u64),
}

impl Resolving<'_> {
    fn document(&self, document: &Document, parse: Option<&Document>, log: &mut Log) -> Result<Document> {
        let mut sides = align_tokens(&[document].into_iter().chain(parse).collect::<Vec<_>>(), log)?;
        let parsed = parse.and_then(|_| sides.pop());
        let mut draft = document.without_entities();
        draft.mentions = document.mentions().iter().map(bare).collect();
        let referring: Vec<u32> =
            sides[0].mentions().filter(|&id| !document.mention(id).detail().non_referring).collect();
        let entities = if self.method == Method::Rules {
            by_rules(&sides[0], parsed.as_ref(), &referring, &mut draft.mentions, self.settings)
        } else {
            let (profiles, language) = (self.method == Method::PronounsApart, self.settings.language);
            describe(&mut sides, parsed.as_ref(), Wanted { profiles, language, ..Wanted::default() });
            self.crudely(&sides[0], &referring)?
        };
        // A mention that does not refer stays alone.
        let mut all: Vec<u32> = (0..draft.mentions.len() as u32).map(|id| referring.len() as u32 + 1 + id).collect();
        referring.iter().zip(entities).for_each(|(&id, entity)| all[id as usize] = entity);
        let numbered = Partition::new((0..).zip(all), 2 * draft.mentions.len() + 1);
        draft.mentions.iter_mut().zip(numbered.entities).for_each(|(mention, entity)| mention.entity = entity);
        draft.entities = vec![Entity::default(); numbered.sizes.len()].into();
        draft.finish(log)
    }

    /// The entity of each of the `referring` mentions under a baseline.
    fn crudely(&self, side: &Side, referring: &[u32]) -> Result<Vec<u32>> {
        let (document, kind) = (side.document(), |at: usize| side.traits(referring[at]).profile.kind);
        let lacks_types = !referring.is_empty() && (0..referring.len()).all(|at| kind(at) == MentionType::Unknown);
        if self.method == Method::PronounsApart && lacks_types {
            let problem = Diagnostic::new(Code::MissingLayer, "it is not known which mentions are pronouns");
            let remedy = "give a parse with --syntax, or name the language with --language";
            return Err(problem.at(document.place.clone()).remedy(remedy).into());
        }
        let given =
            Partition::new(referring.iter().map(|&id| (id, document.mention(id).entity)), document.entities().len());
        Ok(baseline(self.method, &given.entities, |at| kind(at).is_pronoun(), self.stream))
    }
}

fn markables(document: &Document, log: &mut Log) -> Result<Document> {
    let missing = || {
        let problem = Diagnostic::new(Code::NoMentions, "there are no mentions, and no parse to find them in");
        problem.at(document.place.clone()).remedy("give a CoNLL-U parse of the same text with --syntax")
    };
    noun_phrases(document).ok_or_else(missing)?.finish(log)
}

/// Of its attributes only the class stays, since others may describe the old entities.
fn bare(mention: &Mention) -> Mention {
    let mut bare = Mention::new(mention.extent.clone(), 0).on_line(mention.line);
    bare.head = mention.head;
    let (given, class) = (mention.detail(), class_attribute(mention));
    if given.minimal.is_some() || given.non_referring || class.is_some() {
        let detail = bare.detail_mut();
        (detail.minimal, detail.non_referring) = (given.minimal.clone(), given.non_referring);
        detail.attributes.extend(class.cloned());
    }
    bare
}

/// The entity of each of the `referring` mentions, which also get their rules.
fn by_rules(
    side: &Side,
    parsed: Option<&Side>,
    referring: &[u32],
    mentions: &mut [Mention],
    settings: &Settings,
) -> Vec<u32> {
    let source = parsed.unwrap_or(side);
    let given = |(at, &id): (u32, &u32)| {
        let (mention, extent) = (
            &mentions[id as usize],
            source.own_extent(side.extent(id)).filter(|_| source.document().text().has_words())?,
        );
        let label = mention.detail().attributes.first().map(|(_, label)| label.clone()).unwrap_or_default();
        // LitBank's labels hold the mention's form too.
        let label = if label.contains('_') { String::new() } else { label };
        Some((at, Given { extent, class: Profile::of_attributes(mention).class, label }))
    };
    let (places, given): (Vec<u32>, Vec<Given>) = (0..).zip(referring).filter_map(given).unzip();
    let mut words = Words::of(source.document(), settings.language);
    let markables: Vec<_> = given.iter().map(|given| words.markable(given)).collect();
    let mut components = Components::new(referring.len());
    for (&at, links) in places.iter().zip(rules::links(&words, &markables)).filter(|(_, links)| !links.is_empty()) {
        links.iter().for_each(|&(_, other)| components.join(at, places[other]));
        let rules: Vec<&str> = links.iter().map(|(rule, _)| rule.name()).collect();
        mentions[referring[at as usize] as usize].detail_mut().attributes.push((RULE.into(), rules.join("+")));
    }
    components.numbered().0
}
