//! The annotations of one document, side by side.

use std::collections::{BTreeMap, BTreeSet};

use super::ids::{AnnotatorId, IdPair, SideId};
use super::omissions::Omissions;
use super::paired::PairedAnnotations;
use super::range::Range;
use crate::align::{Alignment, Side, Wanted, align_tokens, check_traits, describe, first_word_warning};
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document, Span, TextKind};
use crate::settings::{Mentions, Settings};
use crate::{Code, Diagnostic, Id, IdVec, Log, Monitor, Result};

/// The annotations of one document, in shared coordinates.
pub(crate) struct AlignedAnnotations<'a> {
    /// The corpora of all annotators, whether or not they did this document.
    pub corpora: &'a [Corpus],
    pub annotators: IdVec<SideId, AnnotatorId>,
    /// One at least.
    pub sides: IdVec<SideId, Side<'a>>,
    /// Another annotation, whose mentions are markables too.
    pub markables: Option<Side<'a>>,
    /// The parse that was given apart.
    pub parse: Option<Side<'a>>,
    /// What each side has left out. It is nothing until that is [looked for](Self::find_omissions).
    pub omissions: IdVec<SideId, Omissions>,
}

/// The part of a document that just some of its annotators have done.
pub(crate) struct TeamPart<'a> {
    /// Their sides in the whole document.
    pub team: Vec<SideId>,
    /// Their work on the part. Its sides are numbered afresh, in the order of `team`.
    pub annotations: AlignedAnnotations<'a>,
}

impl<'a> AlignedAnnotations<'a> {
    pub fn align(
        paired: &PairedAnnotations<'a>,
        markables: Option<&'a Document>,
        corpora: &'a [Corpus],
        settings: &Settings,
        log: &mut Log,
    ) -> Result<Self> {
        let annotators = paired.annotations.map(|annotation| annotation.annotator);
        // The markables and the parse are aligned as two more sides, and taken off the end again.
        let mut documents: Vec<&Document> = paired.annotations.iter().map(|annotation| annotation.document).collect();
        documents.extend(markables);
        documents.extend(paired.parse);
        let mut sides = align_tokens(&documents, log)?;
        let parse = if paired.parse.is_some() { sides.pop() } else { None };
        let grammar_wanted = settings.wanted();
        let first_word_heads = grammar_wanted.first_word_heads && parse.is_none();
        let wanted = Wanted { heads: true, maximal: true, profiles: true, first_word_heads, ..grammar_wanted };
        describe(&mut sides, parse.as_ref(), wanted);
        let markables = if markables.is_some() { sides.pop() } else { None };
        check_traits(&sides, settings.matching)?;
        if let Some(warning) = first_word_warning(sides.iter().take(1)) {
            log.warn(warning);
        }
        let omissions = IdVec::filled(Omissions::default(), sides.len());
        Ok(Self { corpora, annotators, sides: sides.into(), markables, parse, omissions })
    }

    /// Leaves out the mentions that are not inside `range`.
    pub fn restrict_to(&mut self, range: Range) {
        let part = range.shared_span(&self.sides, self.text_side());
        for side in self.sides.iter_mut().chain(&mut self.markables) {
            side.restrict(|_, span| part.covers(span));
        }
    }

    /// Finds what each annotator has not done.
    pub fn find_omissions(&mut self) {
        // Mentions that are names come in no order.
        let has_names = self.sides.iter().any(|side| side.document().text().kind() == TextKind::Names);
        if self.sides.len() > 1 && !has_names {
            self.omissions = Omissions::find(&self.sides).into();
        }
    }

    /// Warns of each annotator who has left something out. Each warning ends with the `consequence` of that.
    pub fn warn_of_omissions(&self, consequence: fn(&Omissions) -> &'static str, log: &mut Log) {
        for (side, omissions) in self.omissions.with_ids() {
            let Some(undone) = omissions.describe(self.text_side()) else { continue };
            let document = self.sides[side].document();
            let name = quoted(&document.name.plain());
            let who = self.annotator_name(side);
            let message = format!("{name} seems unfinished: {who} {undone}; {}", consequence(omissions));
            let problem = Diagnostic::new(Code::Unfinished, message).at(document.place.clone());
            log.warn(problem.remedy("have it finished; or if it is, pass --finished"));
        }
    }

    pub fn annotator_name(&self, side: SideId) -> &'a str {
        &self.annotators[side].corpus(self.corpora).name
    }

    pub fn annotators_of(&self, sides: IdPair<SideId>) -> IdPair<AnnotatorId> {
        IdPair { first: self.annotators[sides.first], second: self.annotators[sides.second] }
    }

    pub fn first_side(&self) -> &Side<'a> {
        &self.sides[SideId::new(0)]
    }

    /// What the first annotator calls the document.
    pub fn document_name(&self) -> String {
        self.first_side().document().name.plain()
    }

    /// The side whose words are quoted: the first that has any.
    pub fn text_side(&self) -> &Side<'a> {
        self.sides.iter().find(|side| side.document().text().has_words()).unwrap_or(self.first_side())
    }

    /// Matches the mentions of two sides, and keeps those without a match whatever `settings` say.
    pub fn match_pair(
        &self,
        pair: IdPair<SideId>,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Alignment<'_>> {
        let settings = Settings { mentions: Mentions::All, ..settings.clone() };
        Alignment::new(&self.sides[pair.first], &self.sides[pair.second], &settings, monitor)
    }

    /// Matches the mentions of the first two sides, which are all that a [common part](Self::common_part) has.
    pub fn match_only_pair(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Alignment<'_>> {
        debug_assert_eq!(self.sides.len(), 2);
        self.match_pair(IdPair { first: SideId::new(0), second: SideId::new(1) }, settings, monitor)
    }

    /// Two sides, on just the part that both have done. None if that is everything.
    pub fn common_part(&self, pair: IdPair<SideId>) -> Option<Self> {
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
    pub fn team_parts(&self) -> Option<Vec<TeamPart<'a>>> {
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
        };
        for side in part.sides.iter_mut().chain(&mut part.markables) {
            side.restrict(|_, span| is_kept(span));
        }
        part
    }
}
