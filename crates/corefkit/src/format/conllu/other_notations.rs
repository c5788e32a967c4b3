//! Coreference in CoNLL-U that is not written as CorefUD's `Entity`.

use crate::diagnostic::quoted;
use crate::format::clues::has_word_from;
use crate::format::row::{Row, rows};
use crate::source::Source;
use crate::{Code, Result};

/// How the names of such items begin: CorefUD 0.1 has `ClusterId`, and Stanza `CorefChains`.
const STEMS: [&str; 6] = ["coref", "cluster", "mention", "chain", "anaph", "anteced"];

/// Items that spell a word, which may be `(1)`.
const TEXT_ITEMS: [&str; 6] = ["CorrectForm", "Translit", "LTranslit", "Gloss", "GivenForm", "GivenLemma"];

/// For a file that gave no mention: refuses it if its last column seems to hold some all the same.
pub(super) fn check(source: &Source) -> Result<()> {
    for row in rows(source, source.text(), 1).filter(Row::is_token) {
        if let Some(item) = row.last().split('|').find(|item| is_about_coreference(item)) {
            let message = format!("{} seems to mark coreference, in a notation that is not read", quoted(item));
            let remedy = if item.starts_with("ClusterId") {
                "convert CorefUD 0.1 with `udapy -s read.OldCorefUD`"
            } else {
                "write it as CorefUD does, as in `Entity=(e1`; bare brackets are read with option `format = conll`"
            };
            return Err(source.problem(Code::UnknownFormat, item, message).remedy(remedy).into());
        }
    }
    Ok(())
}

fn is_about_coreference(item: &str) -> bool {
    let (name, value) = item.split_once('=').unwrap_or(("", item));
    // Under the option `repair`, the file may have had only broken brackets.
    if name == "Entity" {
        return false;
    }
    if opens_entity(value) && !TEXT_ITEMS.contains(&name) {
        return true;
    }
    !matches!(value, "" | "_" | "-") && has_word_from(name, &STEMS)
}

/// Whether `value` begins with a bracket whose id ends in a digit, as `(7)` and `(e7-person` do.
fn opens_entity(value: &str) -> bool {
    let Some(inside) = value.strip_prefix('(') else { return false };
    let id = inside.split_once(['-', ')']).map_or(inside, |(id, _)| id);
    id.ends_with(|last: char| last.is_ascii_digit())
}
