//! A text with the mentions that are marked in it so far.

use foldhash::HashMap;

use super::ballot::{Answer, Ballot};
use super::candidates::Question;
use super::cues::{CueReader, Cues};
use super::features::{ballot, ballot_with};
use super::finder::{MarkedForms, NounPhrases, Spans};
use super::marks::{MarkId, Marks};
use crate::describe::{DocumentWithParse, SideWithParse};
use crate::diagnostic::phrases::counted;
use crate::grammar::Language;
use crate::id::id_type;
use crate::model::{EntityId, Extent, MentionId, NodeId, Span};
use crate::rules::GivenMention;
use crate::{Code, Diagnostic, Document, Error, IdVec, Log, Result};

/// For one new mention, the rules read so many marks before it, and after it.
const READ_BEFORE: usize = 40;
const READ_AFTER: usize = 10;

id_type! {
    /// The place of an open text among those of its corpus.
    pub(crate) struct TextId;
}

/// One change of an annotation. Extents are in the nodes of the document, and entities have any ids that the caller
/// likes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Puts a mention into an entity. If it is in another, it moves.
    Mark {
        /// The mention's nodes.
        extent: Extent,
        /// An entity without mentions is a new one.
        entity: EntityId,
    },
    /// Removes a mention, if there is one.
    Unmark {
        /// The mention's nodes.
        extent: Extent,
    },
    /// Moves all mentions of one entity to another.
    Merge {
        /// The entity that is left empty.
        from: EntityId,
        /// The entity that gets them.
        into: EntityId,
    },
}

/// A document that is being annotated, as a [`Learner`](super::Learner) sees it.
///
/// Opening takes time in step with the document. After that, a question or an edit takes about as long in a book as on
/// one page. If the words change, open it anew.
pub struct OpenText<'a> {
    pub(crate) aligned: SideWithParse<'a>,
    pub(crate) reader: CueReader<'a>,
    /// In the nodes of the parsed text. Only `add`, `remove` and `apply` change them.
    pub(crate) marks: Marks,
    /// The nodes of each mark in the document, where two may differ that a parse has as one.
    annotated_extents: IdVec<MarkId, Extent>,
    by_annotated_extent: HashMap<Extent, MarkId>,
    pub(super) marked_forms: MarkedForms,
    noun_phrases: NounPhrases,
    /// For each node of the parsed text, whether the finder was taught that unmarked spans from there are no mentions.
    pub(super) is_passed_over: IdVec<NodeId, bool>,
}

/// What an annotation says of one of its mentions, and what else it could have said.
pub(crate) struct AnsweredBallot {
    pub ballot: Ballot,
    /// The annotation's answer, which is on the ballot.
    pub given: Answer,
    /// Whether it is there only because it was given. Such ballots would teach that far-fetched answers are right.
    pub is_far_fetched: bool,
}

impl<'a> OpenText<'a> {
    /// Opens `document` with its mentions marked. A `parse` of the same text stands in for the tags that it may lack.
    pub fn new(document: &'a Document, parse: Option<&'a Document>, language: Option<Language>) -> Result<Self> {
        Self::open(DocumentWithParse { document, parse }, language, &mut Log::default())
    }

    /// The same, with nothing marked. Of the document's mentions only the classes are used, as each is marked again.
    pub fn unmarked(document: &'a Document, parse: Option<&'a Document>, language: Option<Language>) -> Result<Self> {
        Self::open_unmarked(DocumentWithParse { document, parse }, language, &mut Log::default())
    }

    pub(crate) fn open(input: DocumentWithParse<'a>, language: Option<Language>, log: &mut Log) -> Result<Self> {
        let mut text = Self::open_unmarked(input, language, log)?;
        for (mention, cues) in text.read_mentions(log) {
            let mention = input.document.mention(mention);
            text.add(mention.extent.clone(), cues, mention.entity);
        }
        Ok(text)
    }

    pub(crate) fn open_unmarked(
        input: DocumentWithParse<'a>,
        language: Option<Language>,
        log: &mut Log,
    ) -> Result<Self> {
        let aligned = input.align(log)?;
        let parsed = aligned.parsed_document();
        let is_empty = parsed.text().node_count() == 0 && input.document.mentions().is_empty();
        if !parsed.text().has_words() && !is_empty {
            let message = format!("the words of document `{}` are not given, and the learner needs them", parsed.name);
            let problem = Diagnostic::new(Code::MissingLayer, message).at(parsed.place.clone());
            return Err(problem.remedy("use a file that has the text").into());
        }
        Ok(Self {
            aligned,
            reader: CueReader::new(parsed, language),
            marks: Marks::default(),
            annotated_extents: IdVec::new(),
            by_annotated_extent: HashMap::default(),
            marked_forms: MarkedForms::default(),
            noun_phrases: NounPhrases::new(),
            is_passed_over: IdVec::filled(false, parsed.text().nodes().len()),
        })
    }

    /// The annotated document, which may have other nodes than the parsed one.
    pub(crate) fn document(&self) -> &'a Document {
        self.aligned.side.document()
    }

    pub(crate) fn annotated_extent(&self, mark: MarkId) -> &Extent {
        &self.annotated_extents[mark]
    }

    /// The cues of the document's mentions that refer, in text order. It warns of those that a parse has no nodes for.
    pub(crate) fn read_mentions(&self, log: &mut Log) -> Vec<(MentionId, Cues)> {
        let (ids, given) = self.aligned.given_mentions();
        let missing = self.aligned.referring().len() - ids.len();
        if missing > 0 {
            let message =
                format!("the parse has no words for {}, which the learner leaves alone", counted(missing, "mention"));
            let problem = Diagnostic::new(Code::Ignored, message).at(self.document().place.clone());
            log.warn(problem.remedy("give a parse with the same empty nodes, or leave out option `syntax`"));
        }
        ids.into_iter().zip(self.reader.read(&given, 0..given.len())).collect()
    }

    /// Changes the marks, and teaches nobody anything. That suits an undo.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Mark { ref extent, entity } => match self.mark_at(extent) {
                Some(mark) => self.marks.move_to(mark, entity),
                None => self.add(extent.clone(), self.read_new(extent)?, entity),
            },
            Edit::Unmark { ref extent } => self.remove(extent),
            Edit::Merge { from, into } => self.marks.merge(from, into),
        }
        Ok(())
    }

    /// The entity of the mention with these nodes, if it is marked.
    pub fn entity_at(&self, extent: &Extent) -> Option<EntityId> {
        Some(self.marks.entity(self.mark_at(extent)?))
    }

    pub(super) fn mark_at(&self, annotated: &Extent) -> Option<MarkId> {
        self.by_annotated_extent.get(annotated).copied()
    }

    /// The extent must not be marked yet.
    pub(crate) fn add(&mut self, annotated: Extent, cues: Cues, entity: EntityId) {
        self.marked_forms.add(&Spans { reader: &self.reader, noun_phrases: &self.noun_phrases }, cues.span());
        let mark = self.marks.add(cues, entity);
        self.annotated_extents.push(annotated.clone());
        self.by_annotated_extent.insert(annotated, mark);
    }

    fn remove(&mut self, annotated: &Extent) {
        let Some(mark) = self.by_annotated_extent.remove(annotated) else { return };
        let spans = Spans { reader: &self.reader, noun_phrases: &self.noun_phrases };
        self.marked_forms.remove(&spans, self.marks.cues(mark).span());
        self.marks.remove(mark);
    }

    /// The nodes of the parsed text at some of the document's.
    pub(super) fn parsed_extent(&self, extent: &Extent) -> Result<Extent> {
        let span = extent.span();
        let is_in_text = !span.is_empty() && span.end <= self.document().text().node_count();
        let parsed = if is_in_text { self.aligned.to_parsed(extent) } else { None };
        parsed.ok_or_else(|| {
            let message = format!("document `{}` has no words at {span:?}", self.document().name);
            Error::usage(message, "give a span inside the text")
        })
    }

    /// The cues of a mention of the document that is not marked.
    pub(crate) fn read_new(&self, annotated: &Extent) -> Result<Cues> {
        let parsed = self.parsed_extent(annotated)?;
        let around = self.marks.around(self.marks.new_position(&parsed));
        let before = &around.before[around.before.len().saturating_sub(READ_BEFORE)..];
        let after = &around.after[..around.after.len().min(READ_AFTER)];
        let mut given = Vec::with_capacity(before.len() + 1 + after.len());
        given.extend(before.iter().map(|position| self.marks.cues(position.mark).given.clone()));
        given.push(match self.document().mention_with(annotated) {
            Some(mention) => GivenMention::new(self.document().mention(mention), parsed),
            None => GivenMention::without_class(parsed),
        });
        given.extend(after.iter().map(|position| self.marks.cues(position.mark).given.clone()));
        Ok(self.reader.read(&given, before.len()..before.len() + 1).remove(0))
    }

    /// The ballot of a mention that is not marked.
    pub(crate) fn ballot_of_new(&self, cues: &Cues) -> Ballot {
        ballot(Question::of_new(&self.marks, cues), &self.reader.words)
    }

    /// The ballot is that of the mention as if it were not marked.
    pub(crate) fn answered_ballot(&self, mark: MarkId) -> AnsweredBallot {
        let question = Question::of_mark(&self.marks, mark);
        let given = question.answer_for(self.marks.entity(mark));
        let (ballot, is_far_fetched) = ballot_with(given, question, &self.reader.words);
        AnsweredBallot { ballot, given, is_far_fetched }
    }

    pub(crate) fn spans(&self) -> Spans<'_> {
        Spans { reader: &self.reader, noun_phrases: &self.noun_phrases }
    }

    /// `span` is in the nodes of the parsed text.
    pub(crate) fn is_marked(&self, span: Span) -> bool {
        self.marks.find(&span.into()).is_some()
    }
}
