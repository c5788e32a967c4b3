//! TüBa-D/Z's ExportXML: parse trees, with a `<relation>` inside each anaphor.
//!
//! ```text
//! <exml-doc><body><text xml:id="t1" origin="T1">
//!   <sentence xml:id="s1">
//!     <node xml:id="n1" cat="NX">
//!       <word xml:id="w1" form="Die" pos="ART"/> <word xml:id="w2" form="Eulen" pos="NN" morph="npf"/>
//!     </node>
//!     <word xml:id="w3" form="sie" pos="PPER"><relation type="anaphoric" target="n1"/></word>
//!   </sentence>
//! </text></body></exml-doc>
//! ```
//!
//! Nothing is marked as a mention: the mentions are the elements at either end of a relation.

mod relations;
mod treebank;
mod trees;

use roxmltree::Node;

use super::{ReadContext, xml};
use crate::model::{Document, Name};
use crate::source::Source;
use crate::{Log, Result};
use trees::Trees;

/// The older XML, with `<anaphora>`, is recognised only to be refused by its name.
pub(super) fn recognises(source: &Source) -> bool {
    xml::begins_with_any(source, &["<exml-doc", "<anaphora>"])
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let tree = xml::parse(context.source)?;
    let root = tree.root_element();
    let body = root.children().find(|child| child.has_tag_name("body")).unwrap_or(root);
    log.each(context.monitor, "reading", texts_in(body), |text, log| read_text(context, text, log))
}

/// The outermost `<text>` elements in order, or else `body` itself. Another layer's markable may be around a text.
fn texts_in<'a>(body: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let mut texts = Vec::new();
    let mut waiting = vec![body];
    while let Some(element) = waiting.pop() {
        if element.has_tag_name("text") {
            texts.push(element);
        } else {
            waiting.extend(element.children().rev());
        }
    }
    if texts.is_empty() {
        texts.push(body);
    }
    texts
}

fn read_text<'a>(context: &ReadContext, text: Node<'a, 'a>, log: &mut Log) -> Result<Document> {
    let source = context.source;
    let trees = Trees::read(source, text)?;
    let graph = relations::read(context, &trees, log)?;
    let mut draft = treebank::draft(source, &trees);
    if let Some(name) = text.attribute("origin").or(trees::id_of(text)) {
        draft.name = Name::given(name);
    }
    draft.place = source.place(source.line_of(xml::written(text)));
    graph.finish(draft, log)
}
