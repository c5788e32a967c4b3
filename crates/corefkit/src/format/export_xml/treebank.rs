//! The words of a text, with their sentences, tags, names and parse.

use std::cmp::Reverse;
use std::iter::Peekable;
use std::vec;

use roxmltree::Node;

use super::trees::Trees;
use crate::IdVec;
use crate::model::{Column, Draft, Extent, Name, NodeId, Phrase, Span, Syntax, Text, TextKind};
use crate::source::Source;

/// A draft with all but the coreference.
pub(super) fn draft(source: &Source, trees: &Trees) -> Draft {
    let structure = Structure::collect(trees);
    let mut draft = Draft::new(Name::default(), Text::new(TextKind::Words));
    let mut names = NameSweep::new(structure.names);
    let mut columns = WordColumns::default();
    for (node, &element) in trees.words.with_ids() {
        let word = Word::read(element);
        columns.push(&word, names.class_at(node));
        draft.text.push_from(source.text(), word.form.trim());
        if structure.ends_sentence[node] {
            draft.text.end_sentence();
        }
    }
    columns.store_in(&mut draft.syntax);
    draft.syntax.phrases = structure.phrases;
    draft
}

/// What the elements around the words say.
struct Structure<'a> {
    ends_sentence: IdVec<NodeId, bool>,
    /// Each after those inside it.
    phrases: Vec<Phrase>,
    /// In the order of their closing tags.
    names: Vec<NamePart<'a>>,
}

/// A name, or a continuous part of one that has gaps.
struct NamePart<'a> {
    span: Span,
    /// Such as `PER`.
    class: &'a str,
}

impl<'a> Structure<'a> {
    fn collect(trees: &Trees<'a>) -> Self {
        let mut ends_sentence = IdVec::filled(false, trees.words.len());
        let mut phrases = Vec::new();
        let mut names = Vec::new();
        for &group in &trees.groups {
            // A broken `span` is an error only in a mention. Here the words between the tags will do.
            let Some(extent) = trees.extent(group).or_else(|| Extent::from_parts([group.inside])) else { continue };
            match group.element.tag_name().name() {
                "sentence" => ends_sentence[extent.span().last()] = true,
                "ne" => {
                    let class = group.element.attribute("type").unwrap_or("");
                    names.extend(extent.parts().iter().map(|&span| NamePart { span, class }));
                }
                _ => {
                    let label = group.element.attribute("cat").unwrap_or("");
                    phrases.push(Phrase { label: label.into(), span: extent.span() });
                }
            }
        }
        phrases.sort_by_key(|phrase| (phrase.span.end, Reverse(phrase.span.start)));
        Self { ends_sentence, phrases, names }
    }
}

/// Finds the innermost name around each word, going through the words in order.
struct NameSweep<'a> {
    /// The names that have not begun, outer ones before inner ones.
    waiting: Peekable<vec::IntoIter<NamePart<'a>>>,
    /// Those that have, the innermost last.
    open: Vec<NamePart<'a>>,
}

impl<'a> NameSweep<'a> {
    /// `names` are in the order of their closing tags.
    fn new(mut names: Vec<NamePart<'a>>) -> Self {
        // Of two with the same words, the outer is the one that closed later.
        names.reverse();
        names.sort_by_key(|name| (name.span.start, Reverse(name.span.end)));
        Self { waiting: names.into_iter().peekable(), open: Vec::new() }
    }

    /// Empty if `node` is in no name.
    fn class_at(&mut self, node: NodeId) -> &'a str {
        while let Some(name) = self.waiting.next_if(|name| name.span.first() <= node) {
            self.open.push(name);
        }
        while self.open.last().is_some_and(|name| name.span.last() < node) {
            self.open.pop();
        }
        self.open.last().map_or("", |innermost| innermost.class)
    }
}

/// The attributes of a `<word>`. Those that it lacks are empty.
#[derive(Default)]
struct Word<'a> {
    form: &'a str,
    part_of_speech: &'a str,
    lemma: &'a str,
    morphology: &'a str,
}

impl<'a> Word<'a> {
    fn read(element: Node<'a, '_>) -> Self {
        let mut word = Self::default();
        for attribute in element.attributes() {
            match attribute.name() {
                "form" => word.form = attribute.value(),
                "pos" => word.part_of_speech = attribute.value(),
                "lemma" => word.lemma = attribute.value(),
                "morph" => word.morphology = attribute.value(),
                _ => {}
            }
        }
        word
    }

    /// Number is the second letter, after the case in `nsf` or the person in `3pis`.
    fn number_feature(&self) -> &'static str {
        match self.morphology.as_bytes().get(1) {
            Some(b's') => "Number=Sing",
            Some(b'p') => "Number=Plur",
            _ => "",
        }
    }
}

#[derive(Default)]
struct WordColumns {
    parts_of_speech: Column,
    lemmas: Column,
    morphology: Column,
    features: Column,
    name_classes: Column,
}

impl WordColumns {
    fn push(&mut self, word: &Word, name_class: &str) {
        self.parts_of_speech.push(word.part_of_speech);
        self.lemmas.push(word.lemma);
        self.morphology.push(word.morphology);
        self.features.push(word.number_feature());
        self.name_classes.push(name_class);
    }

    fn store_in(self, syntax: &mut Syntax) {
        syntax.set(Column::POS, self.parts_of_speech);
        syntax.set(Column::LEMMA, self.lemmas);
        syntax.set("morph", self.morphology);
        syntax.set(Column::FEATURES, self.features);
        syntax.set("ne", self.name_classes);
    }
}
