//! A document, or one part of it, as far as it is read.

use super::content::Content;
use super::markable::Markable;
use super::mentions::Mentions;
use super::sgml::Tag;
use crate::diagnostic::counted;
use crate::format::ReadContext;
use crate::id::id_type;
use crate::model::{Document, Draft, Name, Text};
use crate::source::{Source, offset_in};
use crate::{Code, IdVec, Log, Result, limits};

id_type! {
    /// The place of a markable in its part, by its opening tag.
    struct MarkableId;
}

pub(super) struct Part<'a> {
    pub name: Option<String>,
    /// The tag that opened it; none for what is between documents.
    pub opener: Option<&'a str>,
    pub content: Content,
    markables: IdVec<MarkableId, Markable<'a>>,
    /// The markables that have not closed, the innermost last.
    open: Vec<MarkableId>,
}

impl<'a> Part<'a> {
    pub fn new(content: Content) -> Self {
        Self { name: None, opener: None, content, markables: IdVec::new(), open: Vec::new() }
    }

    /// Text between documents is no document, unless something in it is marked.
    pub fn is_document(&self) -> bool {
        (self.opener.is_some() && !self.content.text.trim().is_empty()) || !self.markables.is_empty()
    }

    pub fn open_markable(&mut self, source: &Source, tag: &Tag<'a>, line: u32) -> Result<()> {
        if self.open.len() >= limits::NESTING {
            let message = format!("more than {} are open", counted(limits::NESTING, "mention"));
            return Err(source.problem(Code::Limit, tag.written, message).remedy("close each <COREF>").into());
        }
        let markable = self.markables.add(Markable::open(tag, line, &self.content));
        self.open.push(markable);
        Ok(())
    }

    pub fn close_markable(&mut self, source: &Source, tag: &Tag, log: &mut Log) -> Result<()> {
        let Some(innermost) = self.open.pop() else {
            let problem = source.problem(Code::Bracket, tag.written, "this </COREF> closes nothing");
            return log.broken(problem.remedy("remove it, or mend its opening tag"));
        };
        let markable = &mut self.markables[innermost];
        let start = offset_in(source.text(), markable.written) + markable.written.len();
        let end = offset_in(source.text(), tag.written);
        markable.close(&source.text()[start..end], &self.content);
        if markable.is_whole {
            return Ok(());
        }
        let problem = source.problem(Code::Span, markable.written, "S_OFF or E_OFF does not fit the mention's words");
        log.broken(problem.remedy("count the characters to leave out of the first and the last token"))
    }

    pub fn finish(self, context: &ReadContext, log: &mut Log) -> Result<Document> {
        let source = context.source;
        for &unclosed in &self.open {
            let problem = source.problem(Code::Bracket, self.markables[unclosed].written, "this <COREF> never closes");
            log.broken(problem.remedy("add </COREF> after the mention"))?;
        }
        let mut markables = self.markables.into_vec();
        markables.retain(|markable| markable.is_whole);
        let text = Text::from_running(self.content.text, markables.iter().flat_map(Markable::boundaries));
        let place = source.place(self.opener.map_or(1, |opener| source.line_of(opener)));

        let is_ontonotes = self.content.is_ontonotes;
        let mut mentions = Mentions::new(context, &text, is_ontonotes, markables.len());
        for markable in markables {
            mentions.add(markable, log)?;
        }
        let graph = mentions.finish(&place, log);
        let name = self.name.map_or_else(Name::default, Name::given);
        graph.finish(Draft { place, ..Draft::new(name, text) }, log)
    }
}
