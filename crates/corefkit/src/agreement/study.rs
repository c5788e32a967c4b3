//! Runs an agreement study: each document on its own, then the sums.

use super::alpha::{Disagreement, DocumentAlpha};
use super::ambiguity::{self, Ambiguity, Ambiguous};
use super::classes::ClassCounts;
use super::disputes::Disputes;
use super::guidelines::{Evidence, Guidelines, Judge};
use super::items::Wording;
use super::omissions::Omissions;
use super::pair::{MentionCounts, PairTally, Plans};
use super::pair_checks::PairChecks;
use super::panel::{AlignedAnnotations, Annotations, check_annotators, groups};
use super::result::mean;
use super::units::Units;
use super::{
    AgreeOptions, Agreement, Alpha, Annotator, Breakdown, DocumentAgreement, Figures, Group, LinkAgreement, LinkType,
    Markables, Pair, QuotedDispute, Range,
};
use crate::align::Alignment;
use crate::diagnostic::{counted, quoted};
use crate::grammar::noun_phrases;
use crate::math::all_pairs;
use crate::model::{Corpus, Document};
use crate::score::{companions, supported_measures};
use crate::settings::{Mentions, Metrics, Settings, Singletons};
use crate::{Choice, Code, Diagnostic, Input, Log, Monitor, Result};

/// Measures how far `corpora`, one for each annotator, agree. Each may have done different documents.
pub fn agree(
    corpora: &[Corpus],
    settings: &Settings,
    options: &AgreeOptions,
    monitor: &dyn Monitor,
) -> Result<Agreement> {
    check_annotators(corpora)?;
    let (guidelines, mut log) = (Guidelines::read(options.rules.guidelines.as_deref())?, Log::new(settings.repair));
    guidelines.check_names(corpora, &mut log);
    let mut groups: Vec<Annotations> = groups(corpora, settings, &mut log)?;
    keep_shared(&mut groups, corpora, &mut log)?;
    let markables = markables(&groups, options, monitor, &mut log)?;
    groups.iter_mut().zip(&markables).for_each(|(group, markables)| group.markables = Some(markables));
    let attributes = if options.by.is_empty() { vec!["class".into(), "number".into()] } else { options.by.clone() };
    let plans = Plans::new(&supported_measures(&corpora.iter().collect::<Vec<_>>(), settings)?);
    let study = Study { corpora, settings, options, guidelines, attributes, plans, monitor };
    let documents = log.each(monitor, "comparing", groups.iter().enumerate().collect(), |(number, group), log| {
        study.document(number, group, log)
    })?;
    study.sum(documents, log)
}

/// Leaves out the documents that only one annotator did.
fn keep_shared(groups: &mut Vec<Annotations>, corpora: &[Corpus], log: &mut Log) -> Result<()> {
    let is_alone = |group: &mut Annotations| group.documents.len() < 2;
    let alone: Vec<_> = groups
        .extract_if(.., is_alone)
        .map(|group| group.documents[0])
        .filter(|(_, document)| !document.mentions().is_empty())
        .collect();
    let Some(&(annotator, first)) = alone.first() else { return Ok(()) };
    let (who, name) = (&corpora[annotator].name, first.name.plain());
    let message = format!(
        "only one annotator did {}, such as {who} `{name}`; nothing is compared there",
        counted(alone.len(), "document")
    );
    let problem = Diagnostic::new(Code::UnpairedDocument, message)
        .at(first.place.clone())
        .remedy("if others did too, give it the same name for all");
    if groups.is_empty() {
        return Err(problem.into());
    }
    log.warn(problem);
    Ok(())
}

/// For each group, the annotation whose mentions are markables too; none without that option.
fn markables(
    groups: &[Annotations],
    options: &AgreeOptions,
    monitor: &dyn Monitor,
    log: &mut Log,
) -> Result<Vec<Document>> {
    let of_parse = |group: &Annotations| {
        let mut parsed = group.parse.into_iter().chain(group.documents.iter().map(|&(_, document)| document));
        let missing = || {
            let problem = Diagnostic::new(Code::MissingLayer, "--markables syntax needs a parse with tags");
            problem.at(group.documents[0].1.place.clone()).remedy("give a CoNLL-U parse of the same text with --syntax")
        };
        parsed.find_map(noun_phrases).ok_or_else(missing)?.finish(&mut Log::default())
    };
    match &options.markables {
        None => Ok(Vec::new()),
        Some(Markables::Syntax) => monitor.map("parsing", groups.iter().collect(), of_parse),
        Some(Markables::File(path)) => {
            let corpus = crate::read(&Input::path(path), &options.markables_reading, monitor)?;
            log.warnings.extend_from_slice(&corpus.warnings);
            let firsts: Vec<_> = groups.iter().map(|group| group.documents[0].1).collect();
            Ok(companions(&firsts, &corpus, "--markables", log)?.into_iter().cloned().collect())
        }
    }
}

struct Study<'a> {
    corpora: &'a [Corpus],
    settings: &'a Settings,
    options: &'a AgreeOptions,
    guidelines: Guidelines,
    attributes: Vec<String>,
    plans: Plans,
    monitor: &'a dyn Monitor,
}

/// What one document gives.
struct Outcome {
    summary: DocumentAgreement,
    annotators: Vec<Workload>,
    pairs: Vec<([usize; 2], PairTally)>,
    alpha: DocumentAlpha,
    items: Vec<QuotedDispute>,
    ambiguous: Vec<Ambiguous>,
    checks: PairChecks,
}

/// What one annotator marked in one document.
#[derive(Clone, Copy)]
struct Workload {
    annotator: usize,
    mentions: usize,
    entities: usize,
    singletons: usize,
    is_finished: bool,
}

/// What it means for the figures that an annotator has not finished.
fn consequence(omissions: &Omissions) -> &'static str {
    match omissions.limits_comparison() {
        true => "they are compared on the rest",
        false => "only the figures on mentions say anything of them",
    }
}

impl Study<'_> {
    fn figures(&self, tally: &PairTally) -> Figures {
        tally.figures(&self.plans, self.settings.zero_division)
    }

    fn document(&self, number: usize, group: &Annotations, log: &mut Log) -> Result<Outcome> {
        let Self { corpora, settings, options, monitor, .. } = *self;
        let mut panel = AlignedAnnotations::of(group, settings, options.range, log)?;
        if !options.rules.finished {
            panel.find_omissions(corpora, consequence, log);
        }
        let alignments = panel.alignments(settings, monitor)?;
        let checks = PairChecks::of(&panel, &alignments, settings, corpora, monitor)?;
        let units = Units::of(&panel, &alignments);
        let pairs = all_pairs(panel.sides.len()).zip(&alignments).collect();
        let (tallies, (alpha, disagreements)) = rayon::join(
            || monitor.map("comparing", pairs, |(sides, alignment)| self.tally(&panel, sides, alignment)),
            || rayon::join(|| self.alpha(number, &panel, &units), || self.disagreements(&panel, &units)),
        );
        let alpha = alpha?;
        let (items, ambiguous) = disagreements?;
        let pairs: Vec<_> =
            all_pairs(panel.sides.len()).map(|sides| sides.map(|side| panel.annotators[side])).zip(tallies?).collect();
        let summary = DocumentAgreement {
            name: panel.sides[0].document().name.plain(),
            annotators: panel.annotators.iter().map(|&annotator| corpora[annotator].name.clone()).collect(),
            units: alpha.units,
            figures: Figures::mean(pairs.iter().map(|(_, tally)| self.figures(tally)).collect::<Vec<_>>().into_iter()),
            alpha: alpha.all.alpha(),
        };
        let mut annotators = Vec::new();
        for ((&annotator, sizes), omissions) in panel.annotators.iter().zip(&units.sizes).zip(&panel.omissions) {
            annotators.push(Workload {
                annotator,
                mentions: sizes.iter().sum::<u32>() as usize,
                entities: sizes.len(),
                singletons: sizes.iter().filter(|&&size| size == 1).count(),
                is_finished: omissions.is_finished(),
            });
        }
        Ok(Outcome { summary, annotators, pairs, alpha, items, ambiguous, checks })
    }

    /// Of the pair at the positions `sides`, on the part that both have done. `alignment` is theirs on the whole.
    fn tally(&self, panel: &AlignedAnnotations, sides: [usize; 2], alignment: &Alignment) -> Result<PairTally> {
        let Self { settings, monitor, .. } = *self;
        let tally = |alignment, panel: &AlignedAnnotations| {
            PairTally::of(alignment, panel.markables.as_ref(), &self.attributes, (&self.plans, settings), monitor)
        };
        match panel.on_common_part(&sides) {
            Some(part) => tally(&part.alignments(settings, monitor)?[0], &part),
            None => tally(alignment, panel),
        }
    }

    /// Each part counts as a document of those who have done it. `units` are those of the whole.
    fn alpha(&self, number: usize, panel: &AlignedAnnotations, units: &Units) -> Result<DocumentAlpha> {
        let Self { settings, options, monitor, .. } = *self;
        let Some(parts) = panel.parts() else {
            return Ok(DocumentAlpha::of(units, settings.mentions, options, number));
        };
        let mut sum = DocumentAlpha::empty(panel.sides.len());
        for (team, part) in &parts {
            let units = Units::of(part, &part.alignments(settings, monitor)?);
            sum.add_part(&DocumentAlpha::of(&units, settings.mentions, options, number), team);
        }
        Ok(sum)
    }

    fn disagreements(&self, panel: &AlignedAnnotations, units: &Units) -> Result<(Vec<QuotedDispute>, Vec<Ambiguous>)> {
        let Self { corpora, settings, options, monitor, .. } = *self;
        let mut with_singletons = None;
        if settings.singletons == Singletons::Drop {
            let keeping = Settings { singletons: Singletons::Keep, ..settings.clone() };
            with_singletons = Some(Units::of(panel, &panel.alignments(&keeping, monitor)?));
        }
        let disputes = Disputes::of(with_singletons.as_ref().unwrap_or(units), settings.singletons);
        let wording = Wording::new(panel, &disputes, corpora);
        let evidence = Evidence { disputes: &disputes, decided: Default::default() };
        let items = Judge::new(&self.guidelines, evidence, &wording).items();
        let ambiguous = ambiguity::mentions(&disputes, &items, &wording, options.rules.min_votes());
        Ok((items, ambiguous))
    }

    fn pair(&self, annotators: [usize; 2], tally: Option<&PairTally>) -> Pair {
        let scores = |tally: &crate::measure::Tally| self.plans.main.scores(tally, self.settings.zero_division);
        let MentionCounts { first, second, matched: shared_mentions } =
            tally.map(|tally| tally.mentions).unwrap_or_default();
        let shared_metrics = tally.filter(|_| shared_mentions > 0).map(|tally| scores(&tally.shared));
        Pair {
            annotators: annotators.map(|annotator| self.corpora[annotator].name.clone()),
            documents: tally.map_or(0, |tally| tally.documents),
            mentions: [first, second],
            shared_mentions,
            figures: tally.map(|tally| self.figures(tally)).unwrap_or_default(),
            metrics: if self.settings.mentions == Mentions::Shared {
                shared_metrics.clone()
            } else {
                tally.map(|tally| scores(&tally.all))
            },
            shared_metrics,
            link_types: tally.map(|tally| tally.links).unwrap_or_default().agreements(),
            by: tally.map(|tally| tally.classes.breakdowns(&self.attributes)).unwrap_or_default(),
        }
    }

    fn annotator(&self, annotator: usize, documents: &[Outcome], pairs: &[([usize; 2], Pair)]) -> Annotator {
        let side = |document: &Outcome| document.annotators.iter().position(|counts| counts.annotator == annotator);
        let counts = documents.iter().filter_map(|document| Some(document.annotators[side(document)?]));
        let without = documents
            .iter()
            .map(|document| side(document).map_or(document.alpha.all, |side| document.alpha.without[side]));
        Annotator {
            name: self.corpora[annotator].name.clone(),
            documents: counts.clone().count(),
            unfinished: counts.clone().filter(|counts| !counts.is_finished).count(),
            mentions: counts.clone().map(|counts| counts.mentions).sum(),
            entities: counts.clone().map(|counts| counts.entities).sum(),
            singletons: counts.map(|counts| counts.singletons).sum(),
            figures: Figures::mean(
                pairs.iter().filter(|(both, _)| both.contains(&annotator)).map(|(_, pair)| pair.figures),
            ),
            alpha_without: without.sum::<Disagreement>().alpha(),
        }
    }

    fn sum(&self, mut documents: Vec<Outcome>, mut log: Log) -> Result<Agreement> {
        let mut checks = PairChecks::default();
        for document in &documents {
            checks.add(&document.checks);
        }
        log.warnings.extend(checks.judge(self.corpora)?);
        let (mut tallies, mut classes) =
            (foldhash::HashMap::<[usize; 2], PairTally>::default(), ClassCounts::default());
        for document in &documents {
            for (annotators, tally) in &document.pairs {
                tallies.entry(*annotators).and_modify(|sum| sum.add(tally)).or_insert_with(|| tally.clone());
                // Each noun phrase counts about once, or the test would take repeats for evidence.
                classes.add(&tally.classes, 1.0 / document.pairs.len() as f64);
            }
        }
        let by = classes.breakdowns(&self.attributes);
        self.check_attributes(&by)?;
        let everyone = 0..self.corpora.len();

        let pairs: Vec<_> = all_pairs(everyone.len()).map(|both| (both, self.pair(both, tallies.get(&both)))).collect();
        let annotators = everyone.map(|annotator| self.annotator(annotator, &documents, &pairs)).collect();
        let pairs: Vec<Pair> = pairs.into_iter().map(|(_, pair)| pair).collect();
        let compared = || pairs.iter().filter(|pair| pair.documents > 0);
        let link_type = |&kind: &LinkType| {
            (kind, LinkAgreement::mean(&compared().map(|pair| pair.link_types[kind as usize].1).collect::<Vec<_>>()))
        };
        let metric =
            |&measure| (measure, mean(pairs.iter().filter_map(|pair| pair.metrics.as_ref()?.get(measure)?.value())));
        let mut items: Vec<QuotedDispute> =
            documents.iter_mut().flat_map(|document| std::mem::take(&mut document.items)).collect();
        items.sort_by_cached_key(QuotedDispute::rank);
        Ok(Agreement {
            signature: self.signature(),
            means: Figures::mean(pairs.iter().map(|pair| pair.figures)),
            mean_metrics: self.plans.main.measures().iter().map(metric).collect(),
            alpha: Alpha::of(
                &documents.iter().map(|document| &document.alpha).collect::<Vec<_>>(),
                self.options,
                self.monitor,
            )?,
            link_types: LinkType::ALL.iter().map(link_type).collect(),
            by,
            annotators,
            pairs,
            ambiguity: Ambiguity::of(
                documents.iter_mut().flat_map(|document| std::mem::take(&mut document.ambiguous)).collect(),
            ),
            documents: documents.into_iter().map(|document| document.summary).collect(),
            items,
            warnings: log.warnings,
            per_document: self.settings.per_document,
            lists_metrics: self.settings.metrics != Metrics::default(),
        })
    }

    /// Refuses a `--by` that would tabulate nothing. The first of `breakdowns` are those of its attributes.
    fn check_attributes(&self, breakdowns: &[Breakdown]) -> Result<()> {
        for (name, breakdown) in self.options.by.iter().zip(breakdowns) {
            let (message, remedy): (String, String) = if breakdown.groups.is_empty() {
                let remedy = "tell them from pronouns with --language, or with a parse given with --syntax";
                ("--by tabulates linked noun phrases, and no mention is known to be one".into(), remedy.into())
            } else if breakdown.groups.iter().all(Group::is_unknown) {
                let remedy =
                    format!("check the name, give it as an attribute, or name its column as in --columns {name}=8");
                (format!("--by names {}, which no linked noun phrase has", quoted(name)), remedy)
            } else {
                continue;
            };
            return Err(Diagnostic::new(Code::MissingLayer, message)
                .at(self.corpora[0].place.clone())
                .remedy(remedy)
                .into());
        }
        Ok(())
    }

    fn signature(&self) -> String {
        let AgreeOptions { distance, chains, seed, range, markables, .. } = self.options;
        let range = match range {
            Some(Range::Done) => "|range:done".into(),
            Some(Range::Words(first, last)) => format!("|range:{first}-{last}"),
            None => String::new(),
        };
        let markables = markables
            .as_ref()
            .map_or("", |source| if *source == Markables::Syntax { "|markables:syntax" } else { "|markables:file" });
        format!(
            "{}|distance:{distance}|chains:{chains}|seed:{seed}{range}{markables}{}",
            self.settings.signature(),
            self.options.rules.signature()
        )
    }
}
