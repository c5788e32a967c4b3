//! From the text of a file to documents: one module per format.

mod brackets;
mod brat;
mod clues;
mod conll;
mod conllu;
mod corpus;
mod crac;
mod export_xml;
mod files;
mod inception;
mod json;
mod label_studio;
mod labels;
mod layer_choice;
mod links;
mod misreadings;
mod mmax2;
mod muc;
mod namesakes;
mod offsets;
mod options;
mod original;
mod parts;
mod row;
mod text;
mod universal_anaphora;
mod webanno;
mod window;
mod xmi;
mod xml;

pub(crate) use conll::{BRACKET_COLUMN_NAMES, WORD_COLUMN_NAMES};
pub(crate) use conllu::notation;
pub use corpus::{read, read_annotators};
pub(crate) use json::repeats_what_is_read;
pub(crate) use json::stored::{Stored, clusters};
pub use options::{Columns, Encoding, Layers, ReadOptions, Role, Spans};

use crate::choice::choice;
use crate::model::Document;
use crate::source::{File, Files, Source};
use crate::{Log, Monitor, Result};

choice! {
    /// A file format that can be read.
    #[non_exhaustive]
    pub enum Format {
        /// CoNLL-2012 or SemEval-2010: brackets in the last column.
        Conll = "conll",
        /// CoNLL-U with CorefUD's entities.
        Conllu = "conllu",
        /// Universal Anaphora's exploded columns.
        UniversalAnaphora = "ua",
        /// CRAC's plain text with tags, a document on each line.
        Crac = "crac",
        /// JSON or jsonlines, in any known dialect.
        Jsonl = "jsonl",
        /// WebAnno and INCEpTION TSV 3.
        Webanno = "webanno",
        /// UIMA XMI, from INCEpTION or CorefAnnotator.
        Xmi = "xmi",
        /// brat standoff: an .ann file beside its .txt.
        Brat = "brat",
        /// An MMAX2 project's .mmax file.
        Mmax2 = "mmax2",
        /// A Label Studio JSON export.
        LabelStudio = "label-studio",
        /// MUC SGML, or OntoNotes .coref.
        Muc = "muc",
        /// TüBa-D/Z ExportXML.
        ExportXml = "exportxml",
        /// Plain text, to annotate.
        Text = "text",
    }
}

/// The lines that are looked at to recognise a file, or to find its columns.
const SAMPLE: usize = 200;

/// What a reader works with.
struct Reading<'a> {
    source: &'a Source<'a>,
    /// The file that `source` is the text of.
    file: &'a File,
    /// Every file of the input, for formats that spread a document over several.
    files: &'a Files,
    options: &'a ReadOptions,
    monitor: &'a dyn Monitor,
}

type Recogniser = fn(&Source) -> bool;
type Reader = fn(&Reading, &mut Log) -> Result<Vec<Document>>;

impl Format {
    /// The formats whose markables have attributes that their project has defined.
    pub(crate) const OF_TOOLS: [Self; 5] = [Self::Webanno, Self::Xmi, Self::Brat, Self::Mmax2, Self::LabelStudio];

    /// The order in which formats are tried: the more particular first.
    const BY_PRECEDENCE: [Self; 12] = {
        use Format::*;
        [LabelStudio, Jsonl, Webanno, Xmi, Mmax2, ExportXml, Muc, Brat, UniversalAnaphora, Conllu, Crac, Conll]
    };

    fn functions(self) -> (Recogniser, Reader) {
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
    fn of(source: &Source, file: &File) -> Option<Self> {
        let by_content = Self::BY_PRECEDENCE.into_iter().find(|format| format.functions().0(source));
        by_content.or((file.extension() == "ann").then_some(Self::Brat))
    }
}
