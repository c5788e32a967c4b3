//! A document that is whole in one input and in parts in another.
//!
//! By its name, `story` pairs with `story_0`. That is right if there is just this part. If `story_1` is left over and
//! `story` is long enough to hold it too, the rest of `story` would have nothing to be compared with.

use foldhash::HashMap;

use crate::align::documents::group::{DocumentGroup, is_complete};
use crate::diagnostic::quoted;
use crate::model::Document;
use crate::{Code, Diagnostic, Result};

/// Refuses a whole document that has paired with just the first of its parts.
pub(crate) fn check_parts(groups: &[DocumentGroup]) -> Result<()> {
    let mut left_over = HashMap::default();
    for group in groups.iter().filter(|group| !is_complete(group)) {
        for &document in group.iter().flatten() {
            left_over.insert(document.name.plain(), document);
        }
    }
    for group in groups {
        for whole in group.iter().flatten() {
            let name = whole.name.plain();
            if let Some(second_part) = left_over.get(&format!("{name}_1"))
                && let Some(first_part) = find_by_name(group, &format!("{name}_0"))
                && reaches_into_second_part(whole, first_part, second_part)
            {
                let message =
                    format!("{} is one document here, but is in parts at {}", quoted(&name), first_part.place);
                let problem = Diagnostic::new(Code::UnpairedDocument, message).at(whole.place.clone());
                return Err(problem.remedy("divide it in the same way in every input").into());
            }
        }
    }
    Ok(())
}

fn find_by_name<'a>(group: &DocumentGroup<'a>, plain_name: &str) -> Option<&'a Document> {
    group.iter().flatten().copied().find(|document| document.name.plain() == plain_name)
}

/// It must go past the middle of that, since a few words more may be due to its tokenisation.
fn reaches_into_second_part(whole: &Document, first_part: &Document, second_part: &Document) -> bool {
    whole.text().word_count() > first_part.text().word_count() + second_part.text().word_count() / 2
}
