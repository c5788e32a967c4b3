//! Finds each mention's head, maximal span and profile, from whichever annotation has the syntax.

use super::Side;
use super::heads::Heads;
use crate::grammar::{MentionType, Profile, Tagged};
use crate::model::{Extent, MentionId, NodeId, Span};
use crate::parallel;
use crate::settings::Wanted;

/// What is known of a mention beyond its nodes. Positions are in the shared coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The annotated head, or else the parse's.
    pub head: Option<NodeId>,
    /// The mention with all its head's modifiers.
    pub maximal: Option<Span>,
    /// Whether its head is an empty node.
    pub is_zero: bool,
    /// Its type, number and class.
    pub profile: Profile,
}

/// Gives `sides` their traits. The syntax is that of `parsed`, or else of the first side that has the most.
pub fn describe<'a>(sides: &mut [Side<'a>], parsed: Option<&Side<'a>>, wanted: Wanted) {
    let has_empty_nodes = sides.iter().any(|side| !side.document().text().empty_nodes().is_empty());
    if !(wanted.heads || wanted.maximal || wanted.profiles || has_empty_nodes) {
        return;
    }
    let richness = |side: &&Side| (side.document().syntax().has_parse(), side.document().syntax().has_tags());
    // Of equals, the last is taken.
    let Some(source) = parsed.or(sides.iter().rev().max_by_key(richness)) else { return };
    let tagged = Tagged::of(source.document());
    let heads = Heads::of(sides, wanted);
    let first_with_words = sides.iter().find(|side| side.document().text().has_words());
    let mut found = Vec::new();
    for side in sides.iter() {
        let worded = if side.document().text().has_words() { side } else { first_with_words.unwrap_or(side) };
        let describer = Describer { side, source, worded, tagged: &tagged, heads: &heads, wanted };
        let mut traits = parallel::map(side.document().mentions().len(), |id| describer.traits(id as MentionId));
        if wanted.profiles {
            share_within_entities(side, &mut traits);
        }
        found.push(traits);
    }
    let is_parsed = tagged.parse.is_some();
    let has_first_word_heads = matches!(heads, Heads::FirstWord);
    for (side, traits) in sides.iter_mut().zip(found) {
        side.traits = traits;
        side.is_parsed = is_parsed;
        side.has_first_word_heads = has_first_word_heads;
    }
}

struct Describer<'a> {
    side: &'a Side<'a>,
    /// The annotation whose syntax is used.
    source: &'a Side<'a>,
    /// The annotation whose words are used.
    worded: &'a Side<'a>,
    tagged: &'a Tagged<'a>,
    heads: &'a Heads<'a>,
    wanted: Wanted,
}

impl Describer<'_> {
    /// A mention's nodes in another annotation's own coordinates.
    fn seen_by(&self, other: &Side, id: MentionId) -> Option<Extent> {
        let is_own = std::ptr::eq(other, self.side);
        if is_own {
            Some(self.side.document().mention(id).extent.clone())
        } else {
            other.own_extent(self.side.extent(id))
        }
    }

    /// A mention's head as far as that needs no parse: among its document's nodes, and in the shared coordinates.
    fn given_head(&self, id: MentionId) -> (Option<NodeId>, Option<NodeId>) {
        let side = self.side;
        let mention = side.document().mention(id);
        let span = mention.extent.span();
        match self.heads {
            Heads::FirstWord => {
                // An empty node at the start does not count if another side's format cannot have one there.
                let first = side.extent(id).span().start;
                let node = mention.extent.nodes().find(|&node| side.shared_node(node) == Some(first));
                (node, Some(first))
            }
            Heads::Annotated(by_extent) => match mention.head.or((span.len() == 1).then_some(span.start)) {
                Some(head) => (Some(head), side.shared_node(head)),
                None => (None, by_extent.get(side.extent(id)).copied()),
            },
        }
    }

    fn traits(&self, id: MentionId) -> Traits {
        let Self { side, source, wanted, .. } = *self;
        let (mention, text) = (side.document().mention(id), side.document().text());
        let own_span = mention.extent.span();
        let (own_head, head) = self.given_head(id);
        let mut traits = Traits { head, ..Traits::default() };
        let needs_source = head.is_none() || wanted.maximal || wanted.profiles;
        let parsed = needs_source.then(|| self.seen_by(source, id)).flatten().map(|extent| {
            let annotated = traits.head.and_then(|head| source.own_extent(&Span::at(head).into()));
            let head = annotated.map_or_else(|| self.tagged.likely_head(&extent), |head| head.span().start);
            (extent, head)
        });
        if let (Some((extent, head)), Some(parse)) = (&parsed, &self.tagged.parse) {
            traits.head = traits.head.or(source.shared_node(*head));
            traits.maximal = wanted.maximal.then(|| source.shared_span(parse.maximal(extent, *head)));
        }
        let is_empty = |node| text.empty_node(node).is_some();
        traits.is_zero = own_head.map_or_else(|| mention.extent.nodes().all(is_empty), is_empty);
        if traits.is_zero {
            traits.head = traits.head.or(side.shared_node(own_span.start));
        }
        if wanted.profiles {
            let zero = Profile {
                kind: if traits.is_zero { MentionType::Zero } else { MentionType::Unknown },
                ..Profile::default()
            };
            let tags = parsed.map(|(extent, head)| self.tagged.profile(&extent, head)).unwrap_or_default();
            let words = wanted.language.zip(self.seen_by(self.worded, id));
            let listed =
                words.map(|(language, extent)| Profile::of_words(self.worded.document().text(), &extent, language));
            traits.profile = finer(zero.or(Profile::of_attributes(mention)), tags.or(listed.unwrap_or_default()));
        }
        traits
    }
}

/// What the annotation says comes first, but its "pronoun" may be a reflexive or a relative.
fn finer(annotated: Profile, found: Profile) -> Profile {
    let is_finer =
        annotated.kind == MentionType::Pronoun && matches!(found.kind, MentionType::Reflexive | MentionType::Relative);
    Profile { kind: if is_finer { found.kind } else { annotated.kind }, ..annotated }.or(found)
}

/// A mention without a number or a class takes that of the first mention of its entity that has one.
fn share_within_entities(side: &Side, traits: &mut [Traits]) {
    let entities = side.document().mentions().iter().map(|mention| mention.entity as usize);
    let mut known = vec![Profile::default(); side.document().entities().len()];
    entities.clone().zip(&*traits).for_each(|(entity, traits)| known[entity] = known[entity].or(traits.profile));
    for (entity, Traits { profile, .. }) in entities.zip(traits) {
        *profile = profile.or(Profile { kind: profile.kind, ..known[entity] });
    }
}
