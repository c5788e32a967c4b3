//! Which reader belongs to which format, and which format a file has.

use super::{
    ReadContext, brat, conll, conllu, crac, export_xml, json, label_studio, mmax2, muc, text, universal_anaphora,
    webanno, xmi,
};
use crate::model::Document;
use crate::source::{File, Source};
use crate::{Format, Log, Result};

type Recogniser = fn(&Source) -> bool;
type Reader = fn(&ReadContext, &mut Log) -> Result<Vec<Document>>;

impl Format {
    /// The order in which formats are tried: the more particular first.
    const BY_PRECEDENCE: [Self; 12] = {
        use Format::*;
        [LabelStudio, Jsonl, Webanno, Xmi, Mmax2, ExportXml, Muc, Brat, UniversalAnaphora, Conllu, Crac, Conll]
    };

    pub(super) fn functions(self) -> (Recogniser, Reader) {
        match self {
            Self::Conll => (conll::recognises, conll::read),
            Self::Conllu => (conllu::recognises, conllu::read),
            Self::UniversalAnaphora => (universal_anaphora::recognises, universal_anaphora::read),
            Self::Crac => (crac::recognises, crac::read),
            Self::Jsonl => (json::recognises, json::read),
            Self::Webanno => (webanno::recognises, webanno::read),
            Self::Xmi => (xmi::recognises, xmi::read),
            Self::Brat => (brat::recognises, brat::read),
            Self::Mmax2 => (mmax2::recognises, mmax2::read),
            Self::LabelStudio => (label_studio::recognises, label_studio::read),
            Self::Muc => (muc::recognises, muc::read),
            Self::ExportXml => (export_xml::recognises, export_xml::read),
            Self::Text => (|_| false, text::read),
        }
    }

    /// The format that a file's content shows. brat writes an empty file where nothing is marked.
    pub(super) fn of(source: &Source, file: &File) -> Option<Self> {
        let by_content = Self::BY_PRECEDENCE.into_iter().find(|format| format.functions().0(source));
        by_content.or((file.extension() == "ann").then_some(Self::Brat))
    }
}
