//! From the `<relation>` and `<splitRelation>` elements of a text to mentions and links.

use foldhash::HashMap;
use roxmltree::Node;

use super::trees::{Trees, id_of};
use crate::diagnostic::quoted;
use crate::format::links::{self, Graph};
use crate::format::{ReadContext, labels, xml};
use crate::model::{Meaning, MentionId};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

pub(super) fn read<'a>(context: &'a ReadContext, trees: &'a Trees, log: &mut Log) -> Result<Graph<'a>> {
    let mut reader =
        RelationReader { source: context.source, trees, graph: Graph::new(context), mentions: HashMap::default() };
    for &relation in &trees.relations {
        reader.add(relation, log)?;
    }
    Ok(reader.graph)
}

struct RelationReader<'a> {
    source: &'a Source<'a>,
    trees: &'a Trees<'a>,
    graph: Graph<'a>,
    /// The mentions that were made so far, by the ids of their elements.
    mentions: HashMap<&'a str, MentionId>,
}

impl<'a> RelationReader<'a> {
    /// Links the element around `relation` to each target.
    fn add(&mut self, relation: Node<'a, 'a>, log: &mut Log) -> Result<()> {
        let line = self.source.line_of(xml::written(relation));
        // An anaphor without an id is reported as missing.
        let anaphor_id = relation.parent().and_then(id_of).unwrap_or("");
        let Some(anaphor) = self.mention(anaphor_id, line, log)? else { return Ok(()) };
        let label = relation.attribute("type").unwrap_or("").trim();
        if matches!(label, "expletive" | "inherent_reflexive") {
            self.graph.mentions[anaphor].detail_mut().non_referring = true;
            return Ok(());
        }
        let meaning = meaning(relation, label);
        let target_ids = relation.attribute("target").unwrap_or("").split_whitespace();
        for (position, target_id) in target_ids.enumerate() {
            let Some(target) = self.mention(target_id, line, log)? else { continue };
            self.graph.link_listed(anaphor, target, position, label, meaning, line);
        }
        Ok(())
    }

    /// The mention of the element `id`, which a relation on `line` needs. Reports why if there can be none.
    fn mention(&mut self, id: &'a str, line: u32, log: &mut Log) -> Result<Option<MentionId>> {
        if let Some(&mention) = self.mentions.get(id) {
            return Ok(Some(mention));
        }
        let Some(&subtree) = self.trees.by_id.get(id) else {
            let message = format!("{} is not in this text; the link is dropped", quoted(id));
            log.warn(self.problem(Code::DanglingLink, line, message));
            return Ok(None);
        };
        let Some(extent) = self.trees.extent(subtree) else {
            log.broken(self.problem(Code::Span, line, format!("{} has no words, or a broken span", quoted(id))))?;
            return Ok(None);
        };
        let mention_line = self.source.line_of(xml::written(subtree.element));
        let mention = self.graph.add(links::markable(extent).on_line(mention_line));
        self.mentions.insert(id, mention);
        Ok(Some(mention))
    }

    fn problem(&self, code: Code, line: u32, message: String) -> Diagnostic {
        Diagnostic::new(code, message).at(self.source.place(line)).remedy("correct the relation")
    }
}

fn meaning(relation: Node, label: &str) -> Meaning {
    if relation.has_tag_name("splitRelation") {
        return Meaning::Member;
    }
    match label {
        "bound" => Meaning::Identity,
        "instance" => Meaning::Other,
        _ => labels::meaning(label),
    }
}
