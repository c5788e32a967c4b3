//! How findings name and quote mentions and entities.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::names::is_sure_name;
use crate::align::Quote;
use crate::learn::{Look, MarkId, OpenText};
use crate::model::{EntityId, Extent};

/// Quoted words are cut after this many characters.
const MOST_CHARACTERS: usize = 40;

/// Names the entities of one text.
pub(super) struct Naming<'a> {
    text: &'a OpenText<'a>,
    /// The two most telling mentions of each entity that was named so far.
    most_telling: HashMap<EntityId, Vec<MarkId>>,
}

impl<'a> Naming<'a> {
    pub fn new(text: &'a OpenText<'a>) -> Self {
        Self { text, most_telling: HashMap::default() }
    }

    /// `extent` is in the nodes of the annotated document.
    pub fn quote(&self, extent: &Extent) -> Quote {
        let side = &self.text.aligned.side;
        side.quote(&side.shared_extent(extent))
    }

    pub fn quote_mark(&self, mark: MarkId) -> Quote {
        self.quote(self.text.annotated_extent(mark))
    }

    /// A mention's words, in quotation marks.
    pub fn words_of(&self, mark: MarkId) -> String {
        if self.text.marks.cues(mark).look == Look::Zero {
            return "a dropped word".into();
        }
        quoted(&self.text.document().text().quote_briefly(self.text.annotated_extent(mark)))
    }

    /// The words of the entity's [`namer`](Self::namer).
    pub fn name(&mut self, entity: EntityId, apart_from: Option<MarkId>) -> String {
        let namer = self.namer(entity, apart_from);
        self.words_of(namer)
    }

    /// The entity's most telling mention: a name before a phrase before a pronoun, then the most frequent, then the
    /// first. The entity must have one apart from `apart_from`.
    pub fn namer(&mut self, entity: EntityId, apart_from: Option<MarkId>) -> MarkId {
        let text = self.text;
        let most_telling = self.most_telling.entry(entity).or_insert_with(|| {
            let mut marks: Vec<MarkId> = text.marks.of_entity(entity).collect();
            marks.sort_by_cached_key(|&mark| {
                (vagueness(text, mark), Reverse(text.marks.count_with_form(entity, text.marks.cues(mark).form)))
            });
            marks.truncate(2);
            marks
        });
        *most_telling.iter().find(|&&mark| Some(mark) != apart_from).expect("the entity has another mention")
    }
}

fn vagueness(text: &OpenText, mark: MarkId) -> u8 {
    let cues = text.marks.cues(mark);
    match cues.look {
        _ if is_sure_name(text, cues) => 0,
        Look::CapitalisedPhrase | Look::Phrase | Look::Number => 1,
        Look::Name | Look::Word => 2,
        Look::Short => 3,
        Look::Zero => 4,
    }
}

pub(super) fn quoted(words: &str) -> String {
    match words.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("“{}…”", words[..cut].trim_end()),
        None => format!("“{words}”"),
    }
}
