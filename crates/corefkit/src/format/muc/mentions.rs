//! From the `<COREF>` elements of a document to mentions and links.

use foldhash::{HashMap, HashMapExt};

use super::markable::Markable;
use crate::diagnostic::{counted, quoted};
use crate::format::links::{self, Graph};
use crate::format::offsets::Finder;
use crate::format::{ReadContext, labels};
use crate::model::{Extent, MentionId, Text};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Place, Result};

/// The `TYPE` of coreference, and of a `<COREF>` that has none.
const IDENTITY: &str = "IDENT";

/// The `TYPE` of the parts of an apposition in OntoNotes.
const APPOSITION: &str = "APPOS";

/// A `REF`, which may name a markable that comes later.
struct Reference<'a> {
    anaphor: MentionId,
    /// The ids of the antecedents, with spaces between them.
    targets: &'a str,
    label: &'a str,
    line: u32,
}

pub(super) struct Mentions<'a, 'text> {
    source: &'a Source<'a>,
    finder: Finder<'text>,
    is_ontonotes: bool,
    wants_appositions: bool,
    graph: Graph<'a>,
    /// The last mention with each `ID`.
    by_id: HashMap<&'a str, MentionId>,
    references: Vec<Reference<'a>>,
    /// How many of OntoNotes' traces and parts of appositions were passed over.
    left_out: usize,
}

impl<'a, 'text> Mentions<'a, 'text> {
    pub fn new(context: &'a ReadContext, text: &'text Text, is_ontonotes: bool, markable_count: usize) -> Self {
        let mut graph = Graph::new(context);
        if is_ontonotes {
            // Even if one does not occur, since the warning of spans that are left out recommends both.
            graph.note_set_label(IDENTITY);
            graph.note_set_label(APPOSITION);
        }
        Self {
            source: context.source,
            finder: Finder::new(text),
            is_ontonotes,
            wants_appositions: context.options.names_link(APPOSITION),
            graph,
            by_id: HashMap::with_capacity(markable_count),
            references: Vec::new(),
            left_out: 0,
        }
    }

    pub fn add(&mut self, markable: Markable<'a>, log: &mut Log) -> Result<()> {
        let nodes = self.finder.nodes_in(markable.span);
        // Traces are left out of the text, so a mention of only those has no words.
        let is_trace = self.is_ontonotes && nodes.is_empty();
        let is_apposition = self.is_ontonotes && markable.label == Some(APPOSITION);
        if is_trace || (is_apposition && !self.wants_appositions) {
            self.left_out += 1;
            return Ok(());
        }
        let id = match markable.id {
            Some(id) if !nodes.is_empty() => id,
            _ => {
                let problem =
                    self.source.problem(Code::Syntax, markable.written, "this <COREF> has no ID, or no words");
                return log.broken(problem.remedy("write <COREF ID=\"1\">the words</COREF>"));
            }
        };

        let mut mention = links::markable(nodes).on_line(markable.line);
        if let Some(minimal) = markable.minimal {
            mention.detail_mut().minimal = Extent::from_parts([self.finder.nodes_in(minimal)]);
        }
        if !markable.attributes.is_empty() {
            mention.detail_mut().attributes = markable.attributes;
        }
        let mention = self.graph.add(mention);

        let label = markable.label.unwrap_or(IDENTITY);
        let has_reference = !markable.targets.is_empty();
        if is_apposition {
            // An apposition's chain is another than the entity with the same ID.
            self.graph.put_in(mention, &format!("APPOS-{id}"));
        } else if let Some(namesake) = self.by_id.insert(id, mention) {
            self.graph.note_set_label(label);
            self.graph.put_in(namesake, id);
            self.graph.put_in(mention, id);
        } else if !has_reference {
            // An entity is called after the mention that points to no other.
            self.graph.put_in(mention, id);
        }
        if has_reference {
            self.references.push(Reference { anaphor: mention, targets: markable.targets, label, line: markable.line });
        }
        Ok(())
    }

    /// `place` is that of the document.
    pub fn finish(mut self, place: &Place, log: &mut Log) -> Graph<'a> {
        for reference in std::mem::take(&mut self.references) {
            self.follow(&reference, log);
        }
        if self.left_out > 0 {
            let spans = counted(self.left_out, "span");
            let message = format!("{spans} left out, as in CoNLL-2012: parts of appositions, or traces");
            let problem = Diagnostic::new(Code::Ignored, message).at(place.clone());
            log.warn(problem.remedy("option `links = IDENT,APPOS` reads the appositions"));
        }
        self.graph
    }

    /// Links the anaphor of `reference` to each of its targets.
    fn follow(&mut self, reference: &Reference, log: &mut Log) {
        let &Reference { anaphor, targets, label, line } = reference;
        let meaning = labels::meaning(label);
        for (position, target) in targets.split_ascii_whitespace().enumerate() {
            let Some(&antecedent) = self.by_id.get(target) else {
                let message = format!("REF names {}, which is no ID; the link is dropped", quoted(target));
                log.warn(self.source.problem(Code::DanglingLink, target, message).remedy("correct the REF"));
                continue;
            };
            self.graph.link_listed(anaphor, antecedent, position, label, meaning, line);
        }
    }
}
