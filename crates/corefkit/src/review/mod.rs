//! Finds likely slips in a text that was annotated once, by holding each decision against all the others.

mod edges;
mod links;
mod marking;
mod names;
mod naming;
mod occurrences;
mod opinions;
mod pronouns;
mod result;
mod suspicion;
mod wording;

pub use result::{Action, Finding, FindingKind, Fix, Review};

use std::borrow::Cow;

use foldhash::HashSet;

use opinions::Judge;
use pronouns::Companionship;
use suspicion::Suspicion;
use wording::Wording;

use crate::describe::DocumentWithParse;
use crate::diagnostic::phrases::counted;
use crate::learn::{Course, MarkId, OpenText, Overlap, Ranker, TextId, Training, View};
use crate::settings::signature::{VERSION, learning_signature, links_signature};
use crate::{Choice, Code, Corpus, Diagnostic, Document, IdVec, Log, Monitor, Result, Settings};

/// The list goes down to one finding for so many mentions, and further while the doubt is at least [`LEAST_DOUBT`].
const MENTIONS_PER_FINDING: usize = 10;
const LEAST_DOUBT: f32 = 0.05;

/// The likely slips in `corpus`, the most doubtful first.
///
/// A `parse` of its texts stands in for the tags and the parse that it may lack. The learner first learns from a
/// `training` corpus, if there is one. Of `settings`, only the language and `repair` count.
pub fn review(
    corpus: &Corpus,
    parse: Option<&Corpus>,
    training: Option<&Corpus>,
    seed: u64,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Review> {
    let mentions = corpus.mention_count();
    if mentions == 0 {
        let problem = Diagnostic::new(Code::NoMentions, "there are no mentions to review");
        return Err(problem.at(corpus.place.clone()).remedy("name an annotated text").into());
    }
    let mut log = Log::new(settings.repair);
    log.warnings.clone_from(&corpus.warnings);
    let mut inputs = DocumentWithParse::pair_up(corpus, parse, &mut log)?;
    inputs.retain(|input| !input.document.mentions().is_empty());
    let opened = log.each(monitor, "preparing", inputs, |input, log| OpenText::open(input, settings.language, log))?;
    let texts: IdVec<TextId, OpenText> = opened.into();

    let mut judge = Judge { ranker: Ranker::new(), experience: 0 };
    let mut companionship = Companionship::default();
    if let Some(training) = training {
        let mut fitted = Training::new(training, corpus, parse, &mut log)?;
        leave_out_reviewed(&mut fitted, &texts, training, &mut log);
        let studied = fitted.open(settings.language, &mut log, monitor)?;
        let course = Course::of_all(&studied, seed, monitor);
        course.teach_links(&mut judge.ranker, View::Around)?;
        judge.experience = course.mark_count();
        for text in &studied {
            companionship.add(text);
        }
    }

    let mut suspicions = suspect(&texts, &mut judge, companionship, seed, monitor)?;
    keep_most_doubtful(&mut suspicions, mentions.div_ceil(MENTIONS_PER_FINDING));
    let mut wordings = texts.map(|text| Wording::new(text, &judge.ranker));
    let findings: Vec<Finding> = suspicions.iter().filter_map(|found| wordings[found.text].finding(found)).collect();
    Ok(Review {
        signature: format!(
            "{VERSION}{}{}",
            learning_signature(seed, training, parse, settings),
            links_signature([corpus])
        ),
        documents: corpus.documents.len(),
        mentions,
        learned_from: judge.experience,
        kinds: count_kinds(&findings),
        findings,
        warnings: log.warnings,
    })
}

/// A copy of a reviewed text would vouch for its slips.
fn leave_out_reviewed(fitted: &mut Training, reviewed: &[OpenText], training: &Corpus, log: &mut Log) {
    let input: Vec<&Document> = reviewed.iter().map(|text| text.reader.document()).collect();
    let overlap = Overlap::find(&input, &fitted.documents.iter().map(Cow::as_ref).collect::<Vec<_>>());
    let mut left_out = 0;
    for (document, shared) in std::mem::take(&mut fitted.documents).into_iter().zip(overlap.in_training) {
        if shared.is_empty() {
            fitted.documents.push(document);
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        let message =
            format!("left out {} with text that is also under review", counted(left_out, "training document"));
        let problem = Diagnostic::new(Code::SharedText, message).at(training.place.clone());
        log.warn(problem.remedy("to compare two annotations of one text, use `agree`"));
    }
}

fn suspect(
    texts: &IdVec<TextId, OpenText>,
    judge: &mut Judge,
    mut companionship: Companionship,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Vec<Suspicion>> {
    let opinions = opinions::gather(texts, judge, seed, monitor)?;
    for text in texts {
        companionship.add(text);
    }
    let by_text = monitor.map("checking", texts.ids().collect(), |id| {
        Ok(links::suspect(id, &texts[id], &opinions[id], &companionship))
    })?;
    let (of_marking, mut of_edges) = rayon::join(|| marking::suspect(texts), || edges::suspect(texts));
    let resized: HashSet<_> = of_marking.iter().map(|found| (found.text, found.ground.mark())).collect();
    of_edges.retain(|found| !resized.contains(&(found.text, found.ground.mark())));

    let mut suspicions: Vec<Suspicion> = by_text.into_iter().flatten().chain(of_marking).chain(of_edges).collect();
    suspicions.retain(|found| !found.ground.mark().is_some_and(|mark| is_considered(&texts[found.text], mark)));
    Ok(suspicions)
}

/// Whoever noted an ambiguity, or gave a plural its split antecedents, has thought about its mentions.
fn is_considered(text: &OpenText, mark: MarkId) -> bool {
    let document = text.document();
    let Some(id) = document.mention_with(text.annotated_extent(mark)) else { return false };
    let mention = document.mention(id);
    let is_first = text.marks.of_entity(text.marks.entity(mark)).next() == Some(mark);
    mention.is_ambiguous() || (is_first && !document.entities()[mention.entity].members.is_empty())
}

/// Sorts them, and keeps at least `least_count`.
fn keep_most_doubtful(suspicions: &mut Vec<Suspicion>, least_count: usize) {
    suspicions.sort_by(|a, b| b.doubt.total_cmp(&a.doubt));
    let doubtful_count = suspicions.partition_point(|suspicion| suspicion.doubt >= LEAST_DOUBT);
    suspicions.truncate(doubtful_count.max(least_count));
}

fn count_kinds(findings: &[Finding]) -> Vec<(FindingKind, usize)> {
    let mut counts = Vec::new();
    for &kind in FindingKind::ALL {
        counts.push((kind, findings.iter().filter(|finding| finding.kind == kind).count()));
    }
    counts
}
