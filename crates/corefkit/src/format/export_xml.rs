//! TüBa-D/Z's ExportXML: parse trees, with a `<relation>` inside each anaphor.

use foldhash::HashMap;
use roxmltree::{NS_XML_URI, Node};

use super::links::{Graph, Meaning};
use super::{Reading, mmax2, xml};
use crate::diagnostic::quoted;
use crate::model::{Column, Document, Draft, Extent, Mention, MentionId, Name, NodeId, Phrase, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<exml-doc"])
}

pub(super) fn read(reading: &Reading, log: &mut Log) -> Result<Vec<Document>> {
    let tree = xml::parse(reading.source)?;
    let body = tree.root_element().children().find(|node| node.has_tag_name("body")).unwrap_or(tree.root_element());
    let mut texts: Vec<_> = body.children().filter(|node| node.has_tag_name("text")).collect();
    if texts.is_empty() {
        texts.push(body);
    }
    log.each(reading.monitor, "reading", texts, |text, log| read_text(reading, text, log))
}

fn id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute((NS_XML_URI, "id")).or_else(|| node.attribute("id"))
}

/// What one pass over a text finds.
#[derive(Default)]
struct Trees<'a> {
    draft: Draft,
    words: HashMap<&'a str, NodeId>,
    /// The words and constituents by their ids, each with the words inside it.
    units: HashMap<&'a str, (Node<'a, 'a>, Span)>,
    relations: Vec<Node<'a, 'a>>,
    /// The part of speech, lemma, morphology, features and class of name.
    columns: [Column; 5],
}

impl<'a> Trees<'a> {
    fn of(source: &Source, text: Node<'a, 'a>) -> Result<Self> {
        let mut trees = Self { draft: Draft::new(Name::default(), Text::new(TextKind::Words)), ..Self::default() };
        // The open elements, each with its first word and the class of the name that it is in.
        let mut open: Vec<(Node, NodeId, &str)> = Vec::new();
        for node in text.descendants().filter(Node::is_element) {
            while let Some((done, start, _)) = open.pop_if(|(last, ..)| Some(*last) != node.parent()) {
                trees.close(source, done, start)?;
            }
            let (start, mut class) = (trees.draft.text.node_count(), open.last().map_or("", |&(.., class)| class));
            match node.tag_name().name() {
                "word" => trees.add_word(node, class),
                "ne" => class = node.attribute("type").unwrap_or_default(),
                "relation" | "splitRelation" => trees.relations.push(node),
                _ => {}
            }
            open.push((node, start, class));
        }
        open.into_iter().rev().try_for_each(|(done, start, _)| trees.close(source, done, start))?;
        let names = [Column::POS, Column::LEMMA, "morph", Column::FEATURES, "ne"];
        for (name, column) in names.into_iter().zip(std::mem::take(&mut trees.columns)) {
            trees.draft.syntax.set(name, column);
        }
        Ok(trees)
    }

    fn add_word(&mut self, word: Node<'a, 'a>, class: &str) {
        let [form, pos, lemma, morph] =
            ["form", "pos", "lemma", "morph"].map(|name| word.attribute(name).unwrap_or_default());
        // Number is the second letter, after the case in `nsf` or the person in `3pis`.
        let features = match morph.as_bytes().get(1) {
            Some(b's') => "Number=Sing",
            Some(b'p') => "Number=Plur",
            _ => "",
        };
        self.columns
            .iter_mut()
            .zip([pos, lemma, morph, features, class])
            .for_each(|(column, value)| column.push(value));
        let node = self.draft.text.push(form.trim());
        self.words.extend(id(word).map(|id| (id, node)));
    }

    fn close(&mut self, source: &Source, node: Node<'a, 'a>, start: NodeId) -> Result<()> {
        let span = Span::new(start, self.draft.text.node_count());
        match node.tag_name().name() {
            "sentence" => self.draft.text.end_sentence(),
            "node" if !span.is_empty() => {
                self.draft
                    .syntax
                    .phrases
                    .push(Phrase { label: node.attribute("cat").unwrap_or_default().into(), span });
            }
            _ => {}
        }
        if let Some(id) = id(node).filter(|id| self.units.insert(id, (node, span)).is_some()) {
            let problem = source.problem(Code::Syntax, xml::written(node), format!("{} is used twice", quoted(id)));
            return Err(problem.remedy("give each word and node its own id").into());
        }
        Ok(())
    }

    /// A constituent whose words do not nest has them in its `span`.
    fn extent(&self, node: Node, inside: Span) -> Option<Extent> {
        node.attribute("span").map_or_else(|| Extent::from_parts([inside]), |span| mmax2::extent(span, &self.words))
    }
}

fn read_text<'a>(reading: &Reading, text: Node<'a, 'a>, log: &mut Log) -> Result<Document> {
    let source = reading.source;
    let mut trees = Trees::of(source, text)?;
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
            _ => Meaning::of(label),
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
    trees.draft.name = text.attribute("origin").or(id(text)).map(Name::given).unwrap_or_default();
    trees.draft.place = source.place(source.line_of(xml::written(text)));
    graph.finish(trees.draft, log)
}
