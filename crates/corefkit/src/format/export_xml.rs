//! TüBa-D/Z's ExportXML: parse trees, with a `<relation>` inside each anaphor.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};
use roxmltree::Node;

use super::labels;
use super::links::Graph;
use super::{ReadContext, mmax2, xml};
use crate::diagnostic::quoted;
use crate::model::{
    Column, Document, Draft, Extent, Meaning, Mention, MentionId, Name, NodeId, Phrase, Span, Text, TextKind,
};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<exml-doc", "<anaphora>"])
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let tree = xml::parse(reading.source)?;
    let body = tree.root_element().children().find(|node| node.has_tag_name("body")).unwrap_or(tree.root_element());
    // Another layer's markable may be around a text.
    let (mut texts, mut waiting) = (Vec::new(), vec![body]);
    while let Some(node) = waiting.pop() {
        if node.has_tag_name("text") { texts.push(node) } else { waiting.extend(node.children().rev()) }
    }
    if texts.is_empty() {
        texts.push(body);
    }
    log.each(reading.monitor, "reading", texts, |text, log| read_text(reading, text, log))
}

/// `xml:id`, or a plain `id`.
fn id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "id").map(|id| id.value())
}

/// The elements of one text.
#[derive(Default)]
struct Trees<'a> {
    words: Vec<Node<'a, 'a>>,
    /// The sentences, constituents and names, each after those inside it, with the words inside it.
    groups: Vec<(Node<'a, 'a>, Span)>,
    /// Any element by its id, likewise.
    units: HashMap<&'a str, (Node<'a, 'a>, Span)>,
    relations: Vec<Node<'a, 'a>>,
}

impl<'a> Trees<'a> {
    fn of(source: &Source, text: Node<'a, 'a>) -> Result<Self> {
        let elements: Vec<_> = text.descendants().filter(Node::is_element).collect();
        let mut trees = Self { units: HashMap::with_capacity(elements.len()), ..Self::default() };
        // The open elements, each with its first word.
        let mut open: Vec<(Node, NodeId)> = Vec::new();
        for node in elements {
            while let Some((done, start)) = open.pop_if(|(last, _)| Some(*last) != node.parent()) {
                trees.close(source, done, start)?;
            }
            open.push((node, trees.words.len() as NodeId));
            match node.tag_name().name() {
                "word" => trees.words.push(node),
                "relation" | "splitRelation" => trees.relations.push(node),
                "anaphora" => {
                    let message = "this is TüBa-D/Z's older XML, which is not read";
                    let problem = source.problem(Code::UnknownFormat, xml::written(node), message);
                    return Err(problem.remedy("name the release's ExportXML file, whose root is <exml-doc>").into());
                }
                _ => {}
            }
        }
        open.into_iter().rev().try_for_each(|(done, start)| trees.close(source, done, start))?;
        Ok(trees)
    }

    fn close(&mut self, source: &Source, node: Node<'a, 'a>, start: NodeId) -> Result<()> {
        let inside = Span::new(start, self.words.len() as NodeId);
        if matches!(node.tag_name().name(), "sentence" | "node" | "ne") {
            self.groups.push((node, inside));
        }
        if let Some(id) = id(node).filter(|id| self.units.insert(id, (node, inside)).is_some()) {
            let problem = source.problem(Code::Syntax, xml::written(node), format!("{} is used twice", quoted(id)));
            return Err(problem.remedy("give each word and node its own id").into());
        }
        Ok(())
    }

    /// An element with a gap, or one that had to close early because it crosses another, has its words in `span`.
    fn extent(&self, node: Node, inside: Span) -> Option<Extent> {
        let word = |id: &str| self.units.get(id).filter(|(node, _)| node.has_tag_name("word")).map(|(_, at)| at.start);
        node.attribute("span").map_or_else(|| Extent::from_parts([inside]), |span| mmax2::extent(span, word))
    }

    /// The words, with their tags and parse.
    fn draft(&self, source: &Source) -> Draft {
        let mut draft = Draft::new(Name::default(), Text::new(TextKind::Words));
        let (mut ends_sentence, mut names) = (vec![false; self.words.len()], Vec::new());
        for &(node, inside) in &self.groups {
            let Some(extent) = self.extent(node, inside).or_else(|| Extent::from_parts([inside])) else { continue };
            let span = extent.span();
            match node.tag_name().name() {
                "sentence" => ends_sentence[span.end as usize - 1] = true,
                "ne" => names.extend(extent.parts().iter().map(|&part| (part, node.attribute("type").unwrap_or("")))),
                _ => draft.syntax.phrases.push(Phrase { label: node.attribute("cat").unwrap_or("").into(), span }),
            }
        }
        draft.syntax.phrases.sort_by_key(|phrase| (phrase.span.end, Reverse(phrase.span.start)));
        // Of the names around a word, the innermost gives its class.
        names.reverse();
        names.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let (mut names, mut open) = (names.into_iter().peekable(), Vec::new());
        let mut columns: [Column; 5] = Default::default();
        for ((node, word), ends_sentence) in (0..).zip(&self.words).zip(ends_sentence) {
            open.extend(std::iter::from_fn(|| names.next_if(|(span, _)| span.start <= node)));
            while open.pop_if(|(span, _)| span.end <= node).is_some() {}
            let [form, pos, lemma, morph] = describe(word);
            // Number is the second letter, after the case in `nsf` or the person in `3pis`.
            let features = match morph.as_bytes().get(1) {
                Some(b's') => "Number=Sing",
                Some(b'p') => "Number=Plur",
                _ => "",
            };
            let values = [pos, lemma, morph, features, open.last().map_or("", |&(_, class)| class)];
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
            draft.text.push_from(source.text(), form.trim());
            if ends_sentence {
                draft.text.end_sentence();
            }
        }
        for (name, column) in [Column::POS, Column::LEMMA, "morph", Column::FEATURES, "ne"].into_iter().zip(columns) {
            draft.syntax.set(name, column);
        }
        draft
    }
}

/// A word's form, part of speech, lemma and morphology.
fn describe<'a>(word: &Node<'a, '_>) -> [&'a str; 4] {
    let mut values = [""; 4];
    for attribute in word.attributes() {
        if let Some(index) = ["form", "pos", "lemma", "morph"].iter().position(|&name| name == attribute.name()) {
            values[index] = attribute.value();
        }
    }
    values
}

fn read_text<'a>(reading: &ReadContext, text: Node<'a, 'a>, log: &mut Log) -> Result<Document> {
    let source = reading.source;
    let trees = Trees::of(source, text)?;
    let mut graph = Graph::new(reading);
    let mut made: HashMap<&str, MentionId> = HashMap::default();
    let mut mention = |id: &'a str, graph: &mut Graph| -> Result<MentionId, Diagnostic> {
        if let Some(&mention) = made.get(id) {
            return Ok(mention);
        }
        let dangling =
            || Diagnostic::new(Code::DanglingLink, format!("{} is not in this text; the link is dropped", quoted(id)));
        let &(node, inside) = trees.units.get(id).ok_or_else(dangling)?;
        let wordless = || Diagnostic::new(Code::Span, format!("{} has no words, or a broken span", quoted(id)));
        let extent = trees.extent(node, inside).ok_or_else(wordless)?;
        let mention = graph.add(Mention::new(extent, 0).on_line(source.line_of(xml::written(node))));
        Ok(*made.entry(id).or_insert(mention))
    };
    for &relation in &trees.relations {
        let line = source.line_of(xml::written(relation));
        let mut find = |id, graph: &mut Graph| match mention(id, graph) {
            Ok(mention) => Ok(Some(mention)),
            Err(problem) => {
                let problem = problem.at(source.place(line)).remedy("correct the relation");
                if problem.code == Code::DanglingLink {
                    log.warn(problem)
                } else {
                    log.broken(problem)?
                }
                Result::<_>::Ok(None)
            }
        };
        let Some(anaphor) = find(relation.parent().and_then(id).unwrap_or_default(), &mut graph)? else { continue };
        let label = relation.attribute("type").unwrap_or_default().trim();
        let meaning = match label {
            "expletive" | "inherent_reflexive" => {
                graph.mentions[anaphor as usize].detail_mut().non_referring = true;
                continue;
            }
            _ if relation.has_tag_name("splitRelation") => Meaning::Member,
            "bound" => Meaning::Identity,
            "instance" => Meaning::Other,
            _ => labels::meaning(label),
        };
        for (index, target) in relation.attribute("target").unwrap_or_default().split_whitespace().enumerate() {
            let Some(target) = find(target, &mut graph)? else { continue };
            match meaning {
                Meaning::Identity if index > 0 => {
                    graph.link(anaphor, target, "alternative", Meaning::Alternative, line)
                }
                _ => graph.link(anaphor, target, label, meaning, line),
            }
        }
    }
    let name = text.attribute("origin").or(id(text)).map(Name::given).unwrap_or_default();
    let place = source.place(source.line_of(xml::written(text)));
    graph.finish(Draft { name, place, ..trees.draft(source) }, log)
}
