//! Parts of speech in three tag sets: Universal Dependencies, Penn and STTS.

use super::mention_type::MentionType;
use super::number::Number;
use crate::model::{Column, Document, NodeId, Text};

/// A part of speech, as far as mentions need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Noun,
    Name,
    /// A pronoun, or a determiner that may stand for one. Indefinite ones are nominal.
    Pronoun(MentionType),
    Verb,
    Adposition,
    Conjunction,
    Punctuation,
    Other,
    Untagged,
}

impl Category {
    pub fn is_noun_or_name(self) -> bool {
        matches!(self, Self::Noun | Self::Name)
    }
}

/// The tags of one document's words.
#[derive(Clone, Copy)]
pub(crate) struct Tags<'a> {
    text: &'a Text,
    universal: Option<&'a Column>,
    /// The tags of the corpus's own set, such as Penn's or STTS.
    specific: Option<&'a Column>,
    features: Option<&'a Column>,
}

impl<'a> Tags<'a> {
    pub fn new(document: &'a Document) -> Self {
        let syntax = document.syntax();
        Self {
            text: document.text(),
            universal: syntax.column(Column::UPOS),
            specific: syntax.column(Column::POS),
            features: syntax.column(Column::FEATURES),
        }
    }

    /// The tag in the corpus's own set, or an empty string.
    fn specific_tag(&self, node: NodeId) -> &'a str {
        self.specific.map_or("", |column| column.get(node))
    }

    /// The universal tag, or else the specific one.
    fn tag(&self, node: NodeId) -> &'a str {
        let universal = self.universal.map_or("", |column| column.get(node));
        if universal.is_empty() { self.specific_tag(node) } else { universal }
    }

    /// The value of a feature such as `Number`, or an empty string.
    pub fn feature(&self, node: NodeId, name: &str) -> &'a str {
        let Some(column) = self.features else { return "" };
        let mut features = column.get(node).split('|');
        features.find_map(|feature| feature.strip_prefix(name)?.strip_prefix('=')).unwrap_or("")
    }

    /// The three tag sets share no tag with different meanings, so one table serves them all.
    pub fn category(&self, node: NodeId) -> Category {
        use MentionType::{Nominal, Pronoun, Reflexive, Relative};
        match self.tag(node) {
            "" => Category::Untagged,
            "NOUN" | "NN" | "NNS" => Category::Noun,
            "PROPN" | "NNP" | "NNPS" | "NE" => Category::Name,
            "PRON" | "DET" => Category::Pronoun(self.pronoun_type(node)),
            "ADV" if self.feature(node, "PronType").contains("Rel") => Category::Pronoun(Relative),
            "ADV" if self.feature(node, "PronType") == "Dem" => Category::Pronoun(Pronoun),
            "PRP" if self.is_english_reflexive(node) => Category::Pronoun(Reflexive),
            "PRF" => Category::Pronoun(Reflexive),
            "WP" | "WP$" | "WDT" | "WRB" | "PRELS" | "PRELAT" => Category::Pronoun(Relative),
            "DT" if !self.is_english_demonstrative(node) => Category::Pronoun(Nominal),
            "PRP" | "PRP$" | "DT" | "PPER" | "PPOSAT" | "PPOSS" | "PDS" | "PDAT" | "ART" | "PROAV" | "PAV" | "PROP" => {
                Category::Pronoun(Pronoun)
            }
            "PIS" | "PIAT" | "PIDAT" | "PWS" | "PWAT" => Category::Pronoun(Nominal),
            "ADP" | "IN" | "TO" | "APPR" | "APPRART" | "APPO" => Category::Adposition,
            "CCONJ" | "CC" | "KON" => Category::Conjunction,
            "PUNCT" | "." | "," | ":" | "``" | "''" | "-LRB-" | "-RRB-" | "HYPH" | "$." | "$," | "$(" | "$[" => {
                Category::Punctuation
            }
            tag if tag.starts_with('V') || matches!(tag, "AUX" | "MD") => Category::Verb,
            _ => Category::Other,
        }
    }

    /// Penn's tags do not tell reflexives from other pronouns.
    fn is_english_reflexive(&self, node: NodeId) -> bool {
        let word = self.text.word(node).to_lowercase();
        word.ends_with("self") || word.ends_with("selves")
    }

    /// Penn's tags do not tell demonstratives from other determiners.
    fn is_english_demonstrative(&self, node: NodeId) -> bool {
        matches!(self.text.word(node).to_lowercase().as_str(), "this" | "that" | "these" | "those")
    }

    pub fn is_possessive(&self, node: NodeId) -> bool {
        self.feature(node, "Poss") == "Yes" || matches!(self.specific_tag(node), "PRP$" | "WP$" | "PPOSAT" | "PRELAT")
    }

    /// The type of a universal `PRON` or `DET`, from its features.
    fn pronoun_type(&self, node: NodeId) -> MentionType {
        let kinds = self.feature(node, "PronType");
        if self.feature(node, "Reflex") == "Yes" && self.feature(node, "Poss") != "Yes" {
            MentionType::Reflexive
        } else if kinds.contains("Rel") {
            MentionType::Relative
        } else if kinds.is_empty() || ["Prs", "Dem", "Rcp", "Art", "Emp"].iter().any(|kind| kinds.contains(kind)) {
            MentionType::Pronoun
        } else {
            MentionType::Nominal
        }
    }

    /// The number in the features. For a possessive such as "our", it is that of the possessor.
    pub fn number_in_features(&self, node: NodeId) -> Number {
        match Number::parse(self.feature(node, "Number[psor]")) {
            Number::Unknown => Number::parse(self.feature(node, "Number")),
            possessor => possessor,
        }
    }

    /// The number that a noun's tag has in Penn's set. In STTS, `NN` is a noun of any number.
    pub fn number_in_penn_tag(&self, node: NodeId) -> Number {
        match self.specific_tag(node) {
            "NNS" | "NNPS" => Number::Plural,
            "NN" | "NNP" => Number::Singular,
            _ => Number::Unknown,
        }
    }

    /// Whether the corpus's own tags are Penn's.
    pub fn are_penn(&self) -> bool {
        self.text.nodes().any(|node| matches!(self.specific_tag(node), "NNS" | "NNP" | "DT" | "PRP" | "VBD" | "VBZ"))
    }
}
