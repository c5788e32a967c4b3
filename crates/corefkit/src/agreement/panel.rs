//! The annotators of one document, side by side.

use std::collections::{BTreeMap, BTreeSet};

use super::Range;
use super::omissions::Omissions;
use crate::align::{Alignment, Side, Wanted, align_tokens, describe, first_word_warning, pair_documents};
use crate::diagnostic::quoted;
use crate::math::all_pairs;
use crate::model::{Corpus, Document, Span, TextKind};
use crate::score::{check_traits, companions};
use crate::settings::{Mentions, Readings, Scope, Settings};
use crate::{Code, Diagnostic, Error, Log, Monitor, Result};

/// The annotations of one document, before they are aligned.
pub(crate) struct Annotations<'a> {
    /// Each with its annotator's number.
    pub documents: Vec<(usize, &'a Document)>,
    pub parse: Option<&'a Document>,
    /// Another annotation, whose mentions are markables too.
    pub markables: Option<&'a Document>,
}

/// Refuses annotations that leave nothing to compare.
pub(crate) fn check_annotators(corpora: &[Corpus]) -> Result<()> {
    if corpora.len() < 2 {
        return Err(Error::usage(
            "two or more annotators are needed",
            "name each one's file or folder; `folder/*` names all in a folder",
        ));
    }
    if corpora.iter().all(|corpus| corpus.mention_count() == 0) {
        let problem = Diagnostic::new(Code::NoMentions, "no annotator has any mention").at(corpora[0].place.clone());
        return Err(problem.remedy("check the files, their format and the layer that holds the entities").into());
    }
    Ok(())
}

/// The documents of `corpora`, each with those who annotated it. It may be just one.
pub(crate) fn groups<'a>(corpora: &'a [Corpus], settings: &'a Settings, log: &mut Log) -> Result<Vec<Annotations<'a>>> {
    if settings.scope == Scope::Corpus {
        return Err(Error::usage(
            "annotators are compared within documents",
            "leave out --scope corpus, or join the documents into one",
        ));
    }
    if settings.readings == Readings::Any {
        return Err(Error::usage("annotators are compared on their preferred readings", "leave out --readings"));
    }
    log.warnings.extend(corpora.iter().flat_map(|corpus| corpus.warnings.iter().cloned()));
    let paired = pair_documents(&corpora.iter().collect::<Vec<_>>(), log)?;
    let mut groups = Vec::new();
    for group in paired {
        let all = group.into_iter().enumerate().filter_map(|(annotator, document)| Some((annotator, document?)));
        let (mut documents, blank): (Vec<_>, Vec<_>) = all.partition(|(_, document)| !document.mentions().is_empty());
        if documents.is_empty() {
            documents.extend(blank.first());
        }
        for (annotator, document) in blank.into_iter().filter(|_| !documents[0].1.mentions().is_empty()) {
            let (who, name) = (&corpora[annotator].name, quoted(&document.name.plain()));
            let problem = Diagnostic::new(
                Code::NoMentions,
                format!("{who} marked nothing in {name}, which is left out for them"),
            );
            log.warn(problem.at(document.place.clone()).remedy("if they did annotate it, check the export"));
        }
        groups.push(Annotations { documents, parse: None, markables: None });
    }
    if let Some(syntax) = settings.syntax.as_deref() {
        let parses =
            companions(&groups.iter().map(|group| group.documents[0].1).collect::<Vec<_>>(), syntax, "--syntax", log)?;
        groups.iter_mut().zip(parses).for_each(|(group, parse)| group.parse = Some(parse));
    }
    Ok(groups)
}

/// The annotations of one document, in one set of coordinates.
pub(crate) struct AlignedAnnotations<'a> {
    /// The number of each side's annotator.
    pub annotators: Vec<usize>,
    pub sides: Vec<Side<'a>>,
    pub markables: Option<Side<'a>>,
    /// The parse that was given apart.
    pub parsed: Option<Side<'a>>,
    /// What each side has left out. It is nothing until that is [looked for](Self::find_omissions).
    pub omissions: Vec<Omissions>,
    /// The text of the gold standard, if that has some of the first annotator's words split.
    pub split_text: Option<Side<'a>>,
}

impl<'a> AlignedAnnotations<'a> {
    pub fn of(group: &Annotations<'a>, settings: &Settings, range: Option<Range>, log: &mut Log) -> Result<Self> {
        let (annotators, mut documents): (Vec<usize>, Vec<&Document>) = group.documents.iter().copied().unzip();
        documents.extend(group.markables.into_iter().chain(group.parse));
        let mut sides = align_tokens(&documents, log)?;
        let parsed = group.parse.and_then(|_| sides.pop());
        describe(
            &mut sides,
            parsed.as_ref(),
            Wanted { heads: true, maximal: true, profiles: true, ..settings.wanted() },
        );
        check_traits(&sides[..annotators.len()], settings.matching)?;
        log.warnings.extend(first_word_warning(sides.iter().take(1)));
        let markables = group.markables.and_then(|_| sides.pop());
        let omissions = vec![Omissions::default(); sides.len()];
        let mut panel = Self { annotators, sides, markables, parsed, omissions, split_text: None };
        if let Some(range) = range {
            let part = panel.span_of(range);
            for side in panel.sides.iter_mut().chain(&mut panel.markables) {
                side.restrict(|_, span| part.covers(span));
            }
        }
        Ok(panel)
    }

    /// Finds what each annotator has not done. Each warning ends with the `consequence` of that.
    pub fn find_omissions(&mut self, corpora: &[Corpus], consequence: fn(&Omissions) -> &'static str, log: &mut Log) {
        // Mentions that are names come in no order.
        if self.sides.len() < 2 || self.sides.iter().any(|side| side.document().text().kind() == TextKind::Names) {
            return;
        }
        self.omissions = Omissions::of_all(&self.sides);
        for ((side, omissions), &annotator) in self.sides.iter().zip(&self.omissions).zip(&self.annotators) {
            let Some(undone) = omissions.describe(self.text_side()) else { continue };
            let (who, name) = (&corpora[annotator].name, quoted(&side.document().name.plain()));
            let message = format!("{name} seems unfinished: {who} {undone}; {}", consequence(omissions));
            let problem = Diagnostic::new(Code::Unfinished, message).at(side.document().place.clone());
            log.warn(problem.remedy("have it finished; or if it is, pass --finished"));
        }
    }

    /// The annotators at the positions `sides`, on just the part that they have all done. None if that is everything.
    pub fn on_common_part(&self, sides: &[usize]) -> Option<Self> {
        if !sides.iter().any(|&side| self.omissions[side].limits_comparison()) {
            return None;
        }
        Some(self.restricted(sides, |span| sides.iter().all(|&side| self.omissions[side].is_compared(span))))
    }

    /// The document in parts, by who has done them: the positions of those annotators, and their work on that part.
    ///
    /// A part that only one has done is left out. None if everyone has done everything.
    pub fn parts(&self) -> Option<Vec<(Vec<usize>, Self)>> {
        if !self.omissions.iter().any(Omissions::limits_comparison) {
            return None;
        }
        let mut teams_by_start = BTreeMap::new();
        for side in &self.sides {
            for span in side.mentions().map(|id| side.extent(id).span()) {
                teams_by_start.entry(span.start).or_insert_with(|| self.team_at(span));
            }
        }
        let teams: BTreeSet<&Vec<usize>> = teams_by_start.values().filter(|team| team.len() > 1).collect();
        let mut parts = Vec::new();
        for team in teams {
            let part = self.restricted(team, |span| teams_by_start.get(&span.start) == Some(team));
            parts.push((team.clone(), part));
        }
        Some(parts)
    }

    /// The positions of the annotators who are compared at `span`.
    fn team_at(&self, span: Span) -> Vec<usize> {
        (0..self.sides.len()).filter(|&side| self.omissions[side].is_compared(span)).collect()
    }

    /// The annotators at the positions `sides`, with just the mentions whose spans are kept.
    fn restricted(&self, sides: &[usize], is_kept: impl Fn(Span) -> bool) -> Self {
        let restricted = |side: &Side<'a>| {
            let mut side = side.clone();
            side.restrict(|_, span| is_kept(span));
            side
        };
        Self {
            annotators: sides.iter().map(|&side| self.annotators[side]).collect(),
            sides: sides.iter().map(|&side| restricted(&self.sides[side])).collect(),
            markables: self.markables.as_ref().map(restricted),
            parsed: self.parsed.clone(),
            omissions: vec![Omissions::default(); sides.len()],
            split_text: None,
        }
    }

    /// The text whose words are quoted, and which a gold standard has.
    pub fn text_side(&self) -> &Side<'a> {
        self.split_text.as_ref().unwrap_or_else(|| self.first_with_words())
    }

    pub fn first_with_words(&self) -> &Side<'a> {
        self.sides.iter().find(|side| side.document().text().has_words()).unwrap_or(&self.sides[0])
    }

    /// Where each side's last mention ends.
    fn stops(&self) -> impl Iterator<Item = u32> {
        self.sides.iter().map(|side| side.mentions().map(|id| side.extent(id).span().end).max().unwrap_or(0))
    }

    fn span_of(&self, range: Range) -> Span {
        let (side, text) = (self.text_side(), self.text_side().document().text());
        let stop = self.stops().min().unwrap_or(0);
        let own = match range {
            Range::Words(first, last) if text.node_count() == 0 => return Span::new(first.saturating_sub(1), last),
            Range::Words(first, last) => {
                let node = |word: u32| text.words().nth(word as usize).unwrap_or(text.node_count());
                Span::new(node(first.saturating_sub(1)), node(last))
            }
            Range::Done => {
                // A text that is not divided into sentences ends at the mention itself.
                let last =
                    side.own_extent(&Span::at(stop.saturating_sub(1)).into()).filter(|_| text.sentences().len() > 1);
                let Some(last) = last else { return Span::new(0, stop) };
                Span::new(0, text.sentence(text.sentence_of(last.span().start)).end)
            }
        };
        if own.is_empty() { own } else { side.shared_span(own) }
    }

    /// The alignment of each pair on all its mentions, or that of a lone side with itself.
    pub fn alignments(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<Alignment<'_>>> {
        let settings = Settings { mentions: Mentions::All, ..settings.clone() };
        let pairs = if self.sides.len() == 1 { vec![[0, 0]] } else { all_pairs(self.sides.len()).collect() };
        monitor.map("matching", pairs, |[a, b]| Alignment::new(&self.sides[a], &self.sides[b], &settings, monitor))
    }
}
