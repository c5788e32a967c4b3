//! What the layers of a WebAnno or INCEpTION project mean, whether they come as TSV or as XMI.

use crate::format::labels;
use crate::format::layer_choice::{is_about_reference, short_name};
use crate::format::links::Graph;
use crate::model::{Meaning, MentionId};

/// Names of features that hold an entity's id, in lower case and without underscores.
const ID_FEATURES: [&str; 11] = [
    "entityid",
    "eid",
    "corefid",
    "coref",
    "corefchain",
    "chainid",
    "chain",
    "clusterid",
    "cluster",
    "referentid",
    "id",
];

/// The feature that ties a span to an entry of a knowledge base.
const KNOWLEDGE_BASE_FEATURE: &str = "identifier";

/// A relation's feature with one of these in its name holds its label.
const LABEL_WORDS: [&str; 4] = ["type", "label", "rel", "value"];

/// Whether spans that agree in this feature corefer. Entries of a knowledge base count only in a layer without links.
pub fn is_entity_id(feature: &str, has_links: bool) -> bool {
    if has_links { is_id_feature(feature) } else { may_be_entity_id(feature) }
}

/// Whether spans that agree in this feature corefer, at least if nothing links them.
pub fn may_be_entity_id(feature: &str) -> bool {
    is_id_feature(feature) || feature == KNOWLEDGE_BASE_FEATURE
}

fn is_id_feature(feature: &str) -> bool {
    let letters = feature.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    ID_FEATURES.iter().any(|name| letters.clone().eq(name.bytes()))
}

/// The label of a relation. One without a label is called after its layer, unless that is the layer for coreference.
///
/// `layer_count` is the number of relation layers on the same spans.
pub fn relation_label<'a>(label: &'a str, layer: &'a str, layer_count: usize) -> &'a str {
    if !labels::is_blank(label) {
        return label;
    }
    let layer = short_name(layer);
    let is_for_coreference = match labels::meaning(layer) {
        Meaning::Identity => true,
        Meaning::Doubtful => layer_count == 1,
        Meaning::Unknown => layer_count == 1 || is_about_reference(layer),
        _ => false,
    };
    if is_for_coreference { label } else { layer }
}

/// The position of the feature that holds a relation's label: the first whose name says so, or else the first of all.
pub fn label_position<'a>(mut feature_names: impl Iterator<Item = &'a str>) -> usize {
    feature_names.position(|name| LABEL_WORDS.iter().any(|word| contains_in_any_case(name, word))).unwrap_or(0)
}

fn contains_in_any_case(name: &str, word: &str) -> bool {
    name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// The name under which a feature is kept.
pub fn attribute_name<'a>(layer: &str, feature: &'a str) -> &'a str {
    if feature == "value" && layer.ends_with("NamedEntity") { "class" } else { feature }
}

/// Joins neighbours in a chain. The tool keeps their `label` with the earlier one.
pub fn link_in_chain(graph: &mut Graph, earlier: MentionId, later: MentionId, label: &str, line: u32) {
    graph.link(later, earlier, label, labels::meaning_in_chain(label), line);
}
