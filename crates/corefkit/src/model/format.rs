//! The names of the formats, and of the ways in which they count spans.

use crate::choice::choice;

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

impl Format {
    /// The formats whose markables have attributes that their project has defined.
    pub(crate) const OF_TOOLS: [Self; 5] = [Self::Webanno, Self::Xmi, Self::Brat, Self::Mmax2, Self::LabelStudio];
}

choice! {
    /// What the two numbers of a JSON span count.
    pub enum Spans {
        /// The first and the last word.
        WordInclusive = "word-inclusive",
        /// The first word, and the one after the last.
        WordExclusive = "word-exclusive",
        /// The first and the last character.
        CharInclusive = "char-inclusive",
        /// The first character, and the one after the last.
        CharExclusive = "char-exclusive",
    }
}
