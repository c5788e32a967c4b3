//! The names that the known dialects give their fields.

/// The fields that name a document, by precedence.
pub(super) const NAME_FIELDS: [&str; 5] = ["doc_key", "document_id", "doc_id", "id", "name"];

/// The fields that may hold a list of tokens, by precedence.
pub(super) const TOKEN_FIELDS: [&str; 6] = ["cased_words", "sentences", "document", "tokens", "words", "text"];

/// Where a system writes its entities, beside a copy of the key's.
pub(in crate::format) const PREDICTED: [&str; 2] = ["predicted_clusters", "predict_clusters"];

/// Each dialect's field of entities, by precedence.
pub(super) const ENTITY_FIELDS: [&str; 5] =
    ["span_clusters", "clusters_token_offsets", "mention_clusters", "coref_chains", "clusters"];

/// The fields in which a dialect says the same about its entities in another way.
pub(super) const COMPANIONS: [&str; 7] = [
    "head_clusters",
    "word_clusters",
    "clusters_strings",
    "clusters_char_offsets",
    "clusters_token_text",
    "clusters_char_text",
    "clusters_text_mentions",
];

/// The dialects' other layers. Some have the shape of entities, and are none.
const OTHER_LAYERS: [&str; 18] = [
    "corefkit",
    "speakers",
    "speaker",
    "sentence_map",
    "subtoken_map",
    "sent_id",
    "pos",
    "deprel",
    "dependencies",
    "offset_mapping",
    "head",
    "head2span",
    "constituents",
    "ner",
    "relations",
    "events",
    "srl",
    "pronouns",
];

/// Whether any dialect has a field of this name.
pub(super) fn is_known(name: &str) -> bool {
    holds_entities(name)
        || COMPANIONS.contains(&name)
        || OTHER_LAYERS.contains(&name)
        || TOKEN_FIELDS.contains(&name)
        || NAME_FIELDS.contains(&name)
}

/// Whether a dialect has the key's entities or a system's under this name.
pub(super) fn holds_entities(name: &str) -> bool {
    ENTITY_FIELDS.contains(&name) || PREDICTED.contains(&name)
}

/// Whether a dialect's field `name` only names the document, divides its text, or gives its entities in another way.
pub(crate) fn repeats_what_is_read(name: &str) -> bool {
    NAME_FIELDS.contains(&name) || COMPANIONS.contains(&name) || matches!(name, "part_id" | "sent_id")
}
