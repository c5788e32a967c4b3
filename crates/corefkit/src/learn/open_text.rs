//! A text with the mentions that are marked in it so far.

use super::ballot::{Answer, Ballot};
use super::candidates::Question;
use super::cues::{CueReader, Cues};
use super::features::ballot;
use super::finder::{MarkedForms, NounPhrases, Spans};
use super::marks::{MarkId, Marks};
use crate::describe::{DocumentWithParse, SideWithParse};
use crate::grammar::Language;
use crate::model::{EntityId, Extent, Mention, MentionId, Span};
use crate::rules::GivenMention;
use crate::{Code, Diagnostic, Document, Error, Id, IdVec, Log, Result, limits};

/// For one new mention, the rules read so many marks before it, and after it.
const READ_BEFORE: usize = 40;
const READ_AFTER: usize = 10;

/// One change of an annotation. Extents are in the nodes of the document, and entities have any ids that the caller
/// likes, counted from 0.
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
/// one page.
pub struct OpenText<'a> {
    pub(crate) aligned: SideWithParse<'a>,
    pub(crate) reader: CueReader<'a>,
    /// In the nodes of the parsed text, as is all else here.
    pub(crate) marks: Marks,
    /// The mentions of the document that were marked on opening it.
    opened: IdVec<MarkId, MentionId>,
    pub(super) marked_forms: MarkedForms,
    noun_phrases: NounPhrases,
    /// The spans that begin before this node were learned from, as marked or passed over.
    pub(super) learned_up_to: u32,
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
        for (mention, cues) in text.read_mentions() {
            text.opened.push(mention);
            text.learned_up_to = cues.span().start;
            text.add(cues, input.document.mention(mention).entity);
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
            opened: IdVec::new(),
            marked_forms: MarkedForms::default(),
            noun_phrases: NounPhrases::new(),
            learned_up_to: 0,
        })
    }

    /// The annotated document, which may have other nodes than the parsed one.
    pub(crate) fn document(&self) -> &'a Document {
        self.aligned.side.document()
    }

    /// `mark` must have been made on opening.
    pub(crate) fn mention_of(&self, mark: MarkId) -> &'a Mention {
        self.document().mention(self.opened[mark])
    }

    /// The cues of the document's mentions that refer, in text order.
    pub(crate) fn read_mentions(&self) -> Vec<(MentionId, Cues)> {
        let (ids, given) = self.aligned.given_mentions();
        ids.into_iter().zip(self.reader.read_all(&given)).collect()
    }

    /// Changes the marks, and teaches nobody anything. That suits an undo.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Mark { ref extent, entity } => {
                self.mark(extent, entity)?;
            }
            Edit::Unmark { ref extent } => {
                if let Some(mark) = self.marks.find(&self.parsed_extent(extent)?) {
                    self.remove(mark);
                }
            }
            Edit::Merge { from, into } => {
                check_entity(into)?;
                self.marks.merge(from, into);
            }
        }
        Ok(())
    }

    /// The entity of the mention with these nodes, if it is marked.
    pub fn entity_at(&self, extent: &Extent) -> Option<EntityId> {
        let mark = self.marks.find(&self.parsed_extent(extent).ok()?)?;
        Some(self.marks.entity(mark))
    }

    pub(super) fn mark(&mut self, extent: &Extent, entity: EntityId) -> Result<MarkId> {
        check_entity(entity)?;
        let parsed = self.parsed_extent(extent)?;
        let Some(mark) = self.marks.find(&parsed) else {
            let cues = self.read_new(extent, parsed);
            return Ok(self.add(cues, entity));
        };
        self.marks.move_to(mark, entity);
        Ok(mark)
    }

    pub(crate) fn add(&mut self, cues: Cues, entity: EntityId) -> MarkId {
        self.marked_forms.add(&Spans { reader: &self.reader, noun_phrases: &self.noun_phrases }, cues.span());
        self.marks.add(cues, entity)
    }

    fn remove(&mut self, mark: MarkId) {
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

    /// The cues of a mention that is not marked. It is at `extent` in the document, and at `parsed` in the parsed text.
    pub(crate) fn read_new(&self, extent: &Extent, parsed: Extent) -> Cues {
        let around = self.marks.around(self.marks.new_position(&parsed));
        let before = &around.before[around.before.len().saturating_sub(READ_BEFORE)..];
        let after = &around.after[..around.after.len().min(READ_AFTER)];
        let mut given = Vec::with_capacity(before.len() + 1 + after.len());
        given.extend(before.iter().map(|position| self.marks.cues(position.mark).given.clone()));
        given.push(match self.document().mention_with(extent) {
            Some(mention) => GivenMention::new(self.document().mention(mention), parsed),
            None => GivenMention::without_class(parsed),
        });
        given.extend(after.iter().map(|position| self.marks.cues(position.mark).given.clone()));
        self.reader.read_one(&given, before.len())
    }

    /// The ballot of a mention that is not marked.
    pub(crate) fn ballot_of_new(&self, cues: &Cues) -> Ballot {
        ballot(Question::of_new(&self.marks, cues), &self.reader.words, None)
    }

    /// The ballot of a marked mention, as if it were not marked, and the annotation's answer, which is on it.
    pub(crate) fn ballot_of_mark(&self, mark: MarkId) -> (Ballot, Answer) {
        let question = Question::of_mark(&self.marks, mark);
        let given = question.answer_for(self.marks.entity(mark));
        (ballot(question, &self.reader.words, given), given)
    }

    pub(crate) fn spans(&self) -> Spans<'_> {
        Spans { reader: &self.reader, noun_phrases: &self.noun_phrases }
    }

    pub(super) fn is_marked(&self, span: Span) -> bool {
        self.marks.find(&span.into()).is_some()
    }
}

/// Entities are kept in a list by their ids, which must therefore not be vast.
fn check_entity(entity: EntityId) -> Result<()> {
    if entity.index() > limits::MENTIONS {
        return Err(Error::usage(format!("there cannot be an entity {}", entity.number()), "count entities from 0"));
    }
    Ok(())
}
