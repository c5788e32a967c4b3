//! Tells plain text from an annotation, where a file may be either.
//!
//! A format is recognised loosely, so that its reader can report a bad line. Prose may pass such a test by chance, with
//! lines that end in `(1)` or a first line such as `[[Ann]] left`. This takes a second look.

use super::conll::BEGIN_DOCUMENT;
use super::row::{Row, rows};
use super::{Format, SAMPLE, brat, json};
use crate::source::{File, Source};

/// A file with one of these is an annotation, even if it is too broken to be recognised.
const ANNOTATION_EXTENSIONS: [&str; 14] = [
    "ann",
    "conllu",
    "conllua",
    "coref",
    "csv",
    "exml",
    "json",
    "jsonl",
    "jsonlines",
    "mmax",
    "sgml",
    "tsv",
    "xmi",
    "xml",
];

/// What a text may have been taken from, so that it lies beside it.
const ORIGINAL_EXTENSIONS: [&str; 12] =
    ["doc", "docx", "epub", "html", "jpg", "md", "mp3", "odt", "pdf", "png", "rtf", "wav"];

/// Whether a file is plain text unless its content shows a format: a `.txt`, or nearly any file that the user named.
pub(super) fn may_be_plain_text(file: &File, source: &Source) -> bool {
    let extension = file.extension();
    // OntoNotes has extensions such as `v4_gold_conll`.
    let names_annotation = extension.ends_with("conll") || ANNOTATION_EXTENSIONS.contains(&extension.as_str());
    let is_binary = source.text().contains('\0') || source.text().starts_with("%PDF-");
    (extension == "txt" || (file.chosen && !names_annotation)) && !is_binary
}

/// Whether a file is a document or a recording, and so no annotation of the `.txt` that has its name.
pub(super) fn is_original(file: &File) -> bool {
    ORIGINAL_EXTENSIONS.contains(&file.extension().as_str())
}

/// Whether a file that was recognised as `format` is prose after all.
pub(super) fn is_prose_like(format: Format, source: &Source) -> bool {
    match format {
        Format::Conll | Format::Conllu | Format::UniversalAnaphora => has_phrases_for_tokens(source),
        Format::Jsonl => !begins_as_json(json::after_remarks(source.text())),
        Format::Brat => !brat::quotes_a_span(source),
        Format::Muc => !has_muc_tags(source.text()),
        // Their marks do not come about by chance.
        Format::Crac
        | Format::ExportXml
        | Format::LabelStudio
        | Format::Mmax2
        | Format::Text
        | Format::Webanno
        | Format::Xmi => false,
    }
}

/// Whether lines that should be a token each are phrases: a third or more, with few placeholders among the rest.
fn has_phrases_for_tokens(source: &Source) -> bool {
    let mut tokens = 0;
    let mut phrases = 0;
    let mut with_placeholder = 0;
    for row in rows(source, source.text(), 1).take(SAMPLE) {
        if begins_document(&row) {
            return false;
        }
        if row.is_token() {
            tokens += 1;
            if row.last() == "-" || row.cells_from(1).any(|cell| matches!(cell.trim(), "_" | "*")) {
                with_placeholder += 1;
            } else if row.text().split('\t').any(is_phrase) {
                phrases += 1;
            }
        }
    }
    phrases > 0 && 3 * phrases >= tokens && 4 * with_placeholder < tokens
}

/// A heading in Markdown, such as `# Begin documenting`, does not.
fn begins_document(row: &Row) -> bool {
    row.directive(BEGIN_DOCUMENT).is_some() && (row.text().starts_with("#begin") || row.text().contains('('))
}

/// Whether there are two words in a row, or a word with its punctuation.
fn is_phrase(text: &str) -> bool {
    let pieces: Vec<&str> = text.split_whitespace().collect();
    pieces.array_windows().any(|[first, second]| is_word(first) && is_word(second))
        || pieces.iter().any(|piece| is_word(piece) && piece.ends_with([',', '.', '!', '?', ':', '。', '！', '？']))
}

/// Tags, names of documents and brackets are none, as `NNP`, `wsj_0001` and `(e1)`.
fn is_word(piece: &str) -> bool {
    piece.contains(|character: char| character.is_alphabetic() && !character.is_uppercase())
        && !piece.contains(|character: char| character.is_ascii_digit() || matches!(character, '_' | '=' | '(' | '|'))
}

/// Whether the first brackets are followed by a field's name, a list of words, or a line of numbers.
fn begins_as_json(text: &str) -> bool {
    let inside = text.trim_start_matches(|character: char| character.is_whitespace() || "[]{},".contains(character));
    for quote in ['"', '\''] {
        if let Some(quoted) = inside.strip_prefix(quote) {
            // A file that is cut off here is still JSON.
            let Some((_, after)) = quoted.split_once(quote) else { return true };
            return after.trim_start().starts_with([':', ',', ']']);
        }
    }
    !inside.lines().next().is_some_and(|line| line.contains(char::is_alphabetic))
}

/// A chat's `<Ann>` is markup too, at a glance, and someone in it may speak of a `<doc>`.
fn has_muc_tags(text: &str) -> bool {
    ["<COREF ", "<coref ", "</DOC>", "</doc>"].iter().any(|tag| text.contains(tag))
}
