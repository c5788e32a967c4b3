//! Random annotators of a text that can be corrected, in which each mention can be told by its sentence.

use corefkit::model::{Draft, Extent, Link, LinkKind, LinkTarget, Mention, Name, Span, Text, TextKind};
use corefkit::{Corpus, Log};
use proptest::prelude::*;

use crate::support::*;

/// The words of each sentence. Mentions are among the first three.
const SENTENCE_LENGTH: u32 = 5;
const ENTITIES: u32 = 4;

/// The words that a mention can have in its sentence.
pub const SHAPES: [&[u32]; 3] = [&[0, 1, 2], &[1, 2], &[0, 2]];

/// Names a sentence, however the text changes.
pub type Site = usize;

/// What one annotator has in one sentence.
#[derive(Clone, Debug)]
pub struct Mark {
    shape: usize,
    entity: u32,
    /// The entity of a second mention, which has the next shape.
    second: Option<u32>,
    class: Option<&'static str>,
    bridge: Option<Site>,
    members: Option<[u32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub site: Site,
    /// One for each annotator.
    pub marks: Vec<Option<Mark>>,
    /// The place of a word that has gained a letter.
    pub respelled: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub sentences: Vec<Sentence>,
    pub has_words: bool,
}

pub fn marks() -> impl Strategy<Value = Option<Mark>> {
    use prop::option::weighted;

    let shape = prop_oneof![4 => Just(0), 1 => 1..SHAPES.len()];
    let class = weighted(0.2, prop::sample::select(&["person", "place"][..]));
    let members = weighted(0.06, [0..ENTITIES, 0..ENTITIES]);
    let fields = (shape, 0..ENTITIES, weighted(0.03, 0..ENTITIES), class, weighted(0.1, 0..8usize), members);
    let mark = fields.prop_map(|(shape, entity, second, class, bridge, members)| Mark {
        shape,
        entity,
        second,
        class,
        bridge,
        members,
    });
    weighted(0.8, mark)
}

/// Two to five annotators, who often do as the one before them did.
pub fn scenes() -> impl Strategy<Value = Scene> {
    let rows = prop::collection::vec(prop::collection::vec(prop::option::weighted(0.6, marks()), 5), 2..10);
    (2..6usize, rows, prop::bool::weighted(0.1)).prop_map(|(annotators, rows, is_wordless)| {
        let mut sentences = Vec::new();
        for (site, row) in rows.into_iter().enumerate() {
            let mut marks: Vec<Option<Mark>> = Vec::new();
            for mark in row.into_iter().take(annotators) {
                marks.push(mark.unwrap_or(marks.last().cloned().flatten()));
            }
            sentences.push(Sentence { site, marks, respelled: None });
        }
        // An annotation without any mention is refused.
        let first = Mark { shape: 0, entity: 0, second: None, class: None, bridge: None, members: None };
        sentences.push(Sentence { site: 99, marks: vec![Some(first); annotators], respelled: None });
        Scene { sentences, has_words: !is_wordless }
    })
}

impl Sentence {
    /// Whether it may have several mentions.
    pub fn is_crowded(&self) -> bool {
        self.marks.iter().flatten().any(|mark| mark.second.is_some())
    }

    /// No two words of a text are alike.
    fn word(&self, place: u32) -> String {
        let mut number = (self.site as u64 * u64::from(SENTENCE_LENGTH) + u64::from(place) + 1) * 2_654_435_761;
        let mut word = String::new();
        for _ in 0..6 {
            word.push(char::from(b'a' + (number % 26) as u8));
            number /= 26;
        }
        if self.respelled == Some(place) {
            word.insert(3, 'h');
        }
        word
    }
}

impl Scene {
    pub fn corpora(&self) -> Vec<Corpus> {
        (0..self.sentences[0].marks.len()).map(|annotator| self.corpus(annotator)).collect()
    }

    fn corpus(&self, annotator: usize) -> Corpus {
        let mut draft = Draft::new(Name::given("story"), self.text());
        let entities: Vec<EntityId> = (0..ENTITIES).map(|_| draft.new_entity()).collect();
        let mut marked = Vec::new();
        for (place, sentence) in self.sentences.iter().enumerate() {
            let Some(mark) = &sentence.marks[annotator] else { continue };
            let mut mention = Mention::new(extent(place, mark.shape), entities[mark.entity as usize]);
            mention.detail_mut().attributes.extend(mark.class.map(|class| ("kind".into(), class.into())));
            marked.push((sentence.site, mark, draft.mentions.add(mention)));
            if let Some(entity) = mark.second {
                let second = extent(place, (mark.shape + 1) % SHAPES.len());
                draft.mentions.push(Mention::new(second, entities[entity as usize]));
            }
        }
        for &(site, mark, source) in &marked {
            if let Some(&(_, _, target)) = marked.iter().find(|other| other.0 != site && Some(other.0) == mark.bridge) {
                let target = LinkTarget::Mention(target);
                draft.links.push(Link { kind: LinkKind::Bridging, label: String::new(), source, target });
            }
            if let Some([first, second]) = mark.members
                && first < second
                && second < mark.entity
            {
                let members = vec![entities[first as usize], entities[second as usize]];
                draft.entities[entities[mark.entity as usize]].members = members;
            }
        }
        corpus([draft.finish(&mut Log::default()).unwrap()])
    }

    fn text(&self) -> Text {
        if !self.has_words {
            return Text::new(TextKind::Absent);
        }
        let mut text = Text::new(TextKind::Words);
        for sentence in &self.sentences {
            for place in 0..SENTENCE_LENGTH {
                text.push(&sentence.word(place));
            }
            text.end_sentence();
        }
        text
    }

    pub fn site_of(&self, extent: &Extent) -> Site {
        self.sentences[(extent.span().start / SENTENCE_LENGTH) as usize].site
    }
}

/// Of a mention in the nth sentence.
pub fn extent(sentence: usize, shape: usize) -> Extent {
    Extent::from_parts(SHAPES[shape].iter().map(|word| Span::at(sentence as u32 * SENTENCE_LENGTH + word))).unwrap()
}

/// The words that a mention has in its sentence.
pub fn shape_of(extent: &Extent) -> Vec<u32> {
    extent.nodes().map(|node| node.number() % SENTENCE_LENGTH).collect()
}
