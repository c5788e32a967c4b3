//! The annotations of one document, side by side.

use std::collections::{BTreeMap, BTreeSet};

use super::coverage::Coverage;
use super::ids::{AnnotatorId, IdPair, SideId};
use super::omissions::Omissions;
use super::paired::PairedAnnotations;
use super::range::Range;
use crate::align::{Alignment, GrammarOptions, Side, Wanted, align_tokens, check_traits, describe, first_word_warning};
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document, Span, TextKind};
use crate::settings::{Mentions, Settings};
use crate::{Code, Diagnostic, Id, IdVec, Log, Monitor, Result};

/// The annotations of one document, in shared coordinates.
pub struct AlignedAnnotations<'a> {
    /// The corpora of all annotators, whether or not they did this document.
    pub(crate) corpora: &'a [Corpus],
    pub(crate) annotators: IdVec<SideId, AnnotatorId>,
    /// One at least.
    pub(crate) sides: IdVec<SideId, Side<'a>>,
    /// Another annotation, whose mentions are markables too.
    pub(crate) markables: Option<Side<'a>>,
    /// The parse that was given apart.
    pub(crate) parse: Option<Side<'a>>,
    /// What each side has left out. It is nothing if they are taken for finished.
    pub(crate) omissions: IdVec<SideId, Omissions>,
    /// Those of aligning.
    warnings: Vec<Diagnostic>,
}

/// The part of a document that just some of its annotators have done.
pub(crate) struct TeamPart<'a> {
    /// Their sides in the whole document.
    pub team: Vec<SideId>,
    /// Their work on the part. Its sides are numbered afresh, in the order of `team`.
    pub annotations: AlignedAnnotations<'a>,
}

impl<'a> AlignedAnnotations<'a> {
    /// Aligns the annotations, and finds the part of the document on which each has a say.
    pub(super) fn new(
        paired: &'a PairedAnnotations<'a>,
        corpora: &'a [Corpus],
        grammar: GrammarOptions,
        settings: &Settings,
        coverage: Coverage,
    ) -> Result<Self> {
        let mut annotations = Self::align(paired, corpora, grammar, settings)?;
        if let Some(range) = coverage.range {
            annotations.restrict_to(range);
        }
        if !coverage.is_finished {
            annotations.find_omissions();
        }
        Ok(annotations)
    }

    fn align(
        paired: &'a PairedAnnotations<'a>,
        corpora: &'a [Corpus],
        grammar: GrammarOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let mut log = Log::new(settings.repair);
        let annotators = paired.annotations.map(|annotation| annotation.annotator);
        // The markables and the parse are aligned as two more sides, and taken off the end again.
        let mut documents: Vec<&Document> = paired.annotations.iter().map(|annotation| annotation.document).collect();
        documents.extend(&paired.markables);
        documents.extend(paired.parse);
        let mut sides = align_tokens(&documents, &mut log)?;
        let parse = if paired.parse.is_some() { sides.pop() } else { None };
        let wanted = Wanted { heads: true, maximal: true, ..grammar.wanted(settings) };
        describe(&mut sides, parse.as_ref(), wanted);
        let markables = if paired.markables.is_some() { sides.pop() } else { None };
        check_traits(&sides, settings.matching)?;
        if let Some(warning) = first_word_warning(sides.iter().take(1)) {
            log.warn(warning);
        }
        let omissions = IdVec::filled(Omissions::default(), sides.len());
        Ok(Self { corpora, annotators, sides: sides.into(), markables, parse, omissions, warnings: log.warnings })
    }

    /// Leaves out the mentions that are not inside `range`.
    fn restrict_to(&mut self, range: Range) {
        let part = range.shared_span(&self.sides, self.text_side());
        for side in self.sides.iter_mut().chain(&mut self.markables) {
            side.restrict(|_, span| part.covers(span));
        }
    }

    /// Finds what each annotator has not done.
    fn find_omissions(&mut self) {
        // Mentions that are names come in no order.
        let has_names = self.sides.iter().any(|side| side.document().text().kind() == TextKind::Names);
        if self.sides.len() > 1 && !has_names {
            self.omissions = Omissions::find(&self.sides).into();
        }
    }

    /// The warnings of aligning, then one for each annotator who has left something out, with the `consequence` of that.
    pub(crate) fn warnings(&self, consequence: fn(&Omissions) -> &'static str) -> Vec<Diagnostic> {
        let mut warnings = self.warnings.clone();
        for (side, omissions) in self.omissions.with_ids() {
            let Some(undone) = omissions.describe(self.text_side()) else { continue };
            let document = self.sides[side].document();
            let name = quoted(&document.name.plain());
            let who = self.annotator_name(side);
            let message = format!("{name} seems unfinished: {who} {undone}; {}", consequence(omissions));
            let problem = Diagnostic::new(Code::Unfinished, message).at(document.place.clone());
            warnings.push(problem.remedy("ask the annotator to finish it; if it is complete, pass option `finished`"));
        }
        warnings
    }

    pub(crate) fn annotator_name(&self, side: SideId) -> &'a str {
        &self.annotators[side].corpus(self.corpora).name
    }

    pub(crate) fn annotators_of(&self, sides: IdPair<SideId>) -> IdPair<AnnotatorId> {
        IdPair { first: self.annotators[sides.first], second: self.annotators[sides.second] }
    }

    /// The side of each annotator who did the document, in the order of the corpora. There is one at least.
    pub fn sides(&self) -> &[Side<'a>] {
        &self.sides
    }

    /// The first annotator's side.
    pub fn first_side(&self) -> &Side<'a> {
        &self.sides[SideId::new(0)]
    }

    /// What the first annotator calls the document.
    pub(crate) fn document_name(&self) -> String {
        self.first_side().document().name.plain()
    }

    /// The side whose words are quoted: the first that has any.
    pub fn text_side(&self) -> &Side<'a> {
        self.sides.iter().find(|side| side.document().text().has_words()).unwrap_or(self.first_side())
    }

    /// Matches the mentions of two sides, and keeps those without a match whatever `settings` say.
    pub(super) fn match_pair(
        &self,
        pair: IdPair<SideId>,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Alignment<'a>> {
        let settings = Settings { mentions: Mentions::All, ..settings.clone() };
        Alignment::new(&self.sides[pair.first], &self.sides[pair.second], &settings, monitor)
    }

    /// Two sides, on just the part that both have done. None if that is everything.
    pub(super) fn common_part(&self, pair: IdPair<SideId>) -> Option<Self> {
        let first = &self.omissions[pair.first];
        let second = &self.omissions[pair.second];
        if !first.limits_comparison() && !second.limits_comparison() {
            return None;
        }
        Some(self.restricted(&[pair.first, pair.second], |span| first.is_compared(span) && second.is_compared(span)))
    }

    /// The document in parts, by who has done them. None if everyone has done everything.
    ///
    /// If C stopped halfway, the first half is a part of A, B and C, and the second a part of A and B. A part that only
    /// one has done is left out.
    pub(crate) fn team_parts(&self) -> Option<Vec<TeamPart<'a>>> {
        if !self.omissions.iter().any(Omissions::limits_comparison) {
            return None;
        }
        let mut teams_by_start = BTreeMap::new();
        for side in &self.sides {
            for span in side.mentions().map(|mention| side.extent(mention).span()) {
                teams_by_start.entry(span.start).or_insert_with(|| self.team_at(span));
            }
        }
        let teams: BTreeSet<&Vec<SideId>> = teams_by_start.values().filter(|team| team.len() > 1).collect();
        let mut parts = Vec::new();
        for team in teams {
            let annotations = self.restricted(team, |span| teams_by_start.get(&span.start) == Some(team));
            parts.push(TeamPart { team: team.clone(), annotations });
        }
        Some(parts)
    }

    /// The sides that are compared at `span`.
    fn team_at(&self, span: Span) -> Vec<SideId> {
        self.sides.ids().filter(|&side| self.omissions[side].is_compared(span)).collect()
    }

    /// Just `sides`, with just the mentions whose spans are kept.
    fn restricted(&self, sides: &[SideId], is_kept: impl Fn(Span) -> bool) -> Self {
        let mut part = Self {
            corpora: self.corpora,
            annotators: sides.iter().map(|&side| self.annotators[side]).collect(),
            sides: sides.iter().map(|&side| self.sides[side].clone()).collect(),
            markables: self.markables.clone(),
            parse: self.parse.clone(),
            omissions: IdVec::filled(Omissions::default(), sides.len()),
            warnings: Vec::new(),
        };
        for side in part.sides.iter_mut().chain(&mut part.markables) {
            side.restrict(|_, span| is_kept(span));
        }
        part
    }
}
