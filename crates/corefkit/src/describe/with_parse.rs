//! One annotation beside the parse that the option `syntax` gives for its text.

use crate::align::companions;
use crate::align::{Side, Wanted, align_tokens, describe};
use crate::grammar::Language;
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
    /// The side, whose mentions have their types, numbers and classes.
    pub fn into_profiled_side(mut self, language: Option<Language>) -> Side<'a> {
        let wanted = Wanted { profiles: true, language, ..Wanted::default() };
        describe(std::slice::from_mut(&mut self.side), self.parse.as_ref(), wanted);
        self.side
    }
}
