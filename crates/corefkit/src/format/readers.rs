//! Which reader belongs to which format, and which format a file has.

use super::{
    ReadContext, brat, conll, conllu, crac, export_xml, json, label_studio, mmax2, muc, text, universal_anaphora,
    webanno, xmi,
};
use crate::model::Document;
use crate::source::{File, Source};
use crate::{Format, Log, Result};

/// What the module of a format provides.
struct Functions {
    /// Whether a file's content is in this format.
    recognises: fn(&Source) -> bool,
    read: fn(&ReadContext, &mut Log) -> Result<Vec<Document>>,
}

impl Format {
    /// The order in which formats are tried: the more particular first.
    const BY_PRECEDENCE: [Self; 12] = {
        use Format::*;
        [LabelStudio, Jsonl, Webanno, Xmi, Mmax2, ExportXml, Muc, Brat, UniversalAnaphora, Conllu, Crac, Conll]
    };

    fn functions(self) -> Functions {
        match self {
            Self::Conll => Functions { recognises: conll::recognises, read: conll::read },
            Self::Conllu => Functions { recognises: conllu::recognises, read: conllu::read },
            Self::UniversalAnaphora => {
                Functions { recognises: universal_anaphora::recognises, read: universal_anaphora::read }
            }
            Self::Crac => Functions { recognises: crac::recognises, read: crac::read },
            Self::Jsonl => Functions { recognises: json::recognises, read: json::read },
            Self::Webanno => Functions { recognises: webanno::recognises, read: webanno::read },
            Self::Xmi => Functions { recognises: xmi::recognises, read: xmi::read },
            Self::Brat => Functions { recognises: brat::recognises, read: brat::read },
            Self::Mmax2 => Functions { recognises: mmax2::recognises, read: mmax2::read },
            Self::LabelStudio => Functions { recognises: label_studio::recognises, read: label_studio::read },
            Self::Muc => Functions { recognises: muc::recognises, read: muc::read },
            Self::ExportXml => Functions { recognises: export_xml::recognises, read: export_xml::read },
            Self::Text => Functions { recognises: |_| false, read: text::read },
        }
    }

    /// The documents of a file in this format.
    pub(super) fn read(self, context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
        let Functions { read, .. } = self.functions();
        read(context, log)
    }

    /// The format that a file's content shows.
    pub(super) fn detect(source: &Source, file: &File) -> Option<Self> {
        for format in Self::BY_PRECEDENCE {
            let Functions { recognises, .. } = format.functions();
            if recognises(source) {
                return Some(format);
            }
        }
        // brat writes an empty file where nothing is marked.
        (file.extension() == "ann").then_some(Self::Brat)
    }
}
