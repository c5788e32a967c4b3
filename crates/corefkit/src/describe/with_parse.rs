//! One annotation beside the parse that the option `syntax` gives for its text.

use crate::align::companions;
use crate::align::{Side, Wanted, align_tokens, describe};
use crate::grammar::Language;
use crate::model::{Extent, MentionId};
use crate::rules::GivenMention;
use crate::{Corpus, Document, Log, Result};

/// A document, and another of the same text whose syntax is to be used, if one was given.
#[derive(Clone, Copy)]
pub(crate) struct DocumentWithParse<'a> {
    pub document: &'a Document,
    pub parse: Option<&'a Document>,
}

impl<'a> DocumentWithParse<'a> {
    /// Each document of `corpus` with its counterpart in `syntax`, which must have them all.
    pub fn pair_up(corpus: &'a Corpus, syntax: Option<&'a Corpus>, log: &mut Log) -> Result<Vec<Self>> {
        let Some(syntax) = syntax else {
            return Ok(corpus.documents.iter().map(|document| Self { document, parse: None }).collect());
        };
        let documents: Vec<&Document> = corpus.documents.iter().collect();
        let parses = companions(&documents, syntax, "syntax", log)?;
        Ok(documents.into_iter().zip(parses).map(|(document, parse)| Self { document, parse: Some(parse) }).collect())
    }

    pub fn align(self, log: &mut Log) -> Result<SideWithParse<'a>> {
        let mut documents = vec![self.document];
        documents.extend(self.parse);
        let mut sides = align_tokens(&documents, log)?.into_iter();
        let side = sides.next().expect("each document has a side");
        Ok(SideWithParse { side, parse: sides.next() })
    }
}

/// A document and its parse in shared coordinates.
pub(crate) struct SideWithParse<'a> {
    pub side: Side<'a>,
    pub parse: Option<Side<'a>>,
}

impl<'a> SideWithParse<'a> {
    /// The document whose tags and parse are to be used.
    pub fn parsed_document(&self) -> &'a Document {
        self.parse.as_ref().unwrap_or(&self.side).document()
    }

    /// The mentions that refer, in text order.
    pub fn referring(&self) -> Vec<MentionId> {
        let document = self.side.document();
        self.side.mentions().filter(|&id| !document.mention(id).detail().non_referring).collect()
    }

    /// Those of them that the parsed document has nodes for: their ids, and what a resolver may know of each.
    pub fn given_mentions(&self) -> (Vec<MentionId>, Vec<GivenMention>) {
        let mut ids = Vec::new();
        let mut given = Vec::new();
        for id in self.referring() {
            let mention = self.side.document().mention(id);
            if let Some(extent) = self.to_parsed(&mention.extent) {
                ids.push(id);
                given.push(GivenMention::new(mention, extent));
            }
        }
        (ids, given)
    }

    /// The nodes of the parsed document at some of the annotated one's, if it has any there.
    pub fn to_parsed(&self, annotated: &Extent) -> Option<Extent> {
        self.parse.as_ref().unwrap_or(&self.side).document_extent(&self.side.shared_extent(annotated))
    }

    /// The reverse of [`to_parsed`](Self::to_parsed).
    pub fn to_annotated(&self, parsed: &Extent) -> Option<Extent> {
        self.side.document_extent(&self.parse.as_ref().unwrap_or(&self.side).shared_extent(parsed))
    }

    /// The side, whose mentions have their types, numbers and classes.
    pub fn into_profiled_side(mut self, language: Option<Language>) -> Side<'a> {
        let wanted = Wanted { profiles: true, language, ..Wanted::default() };
        describe(std::slice::from_mut(&mut self.side), self.parse.as_ref(), wanted);
        self.side
    }
}
