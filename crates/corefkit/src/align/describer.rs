//! Finds the traits of mentions, from whichever annotation has the syntax.
//!
//! A response often has no parse, or not even words. Its mentions are then taken through the shared coordinates to
//! the nodes of an annotation that has them, are looked at there, and the results are taken back.

use super::heads::HeadSource;
use super::side::Side;
use super::traits::Traits;
use crate::grammar::{MentionType, Profile, Tagged};
use crate::model::{Document, Extent, MentionId, NodeId, Span};
use crate::settings::Wanted;
use crate::{Id, IdVec, parallel};

/// Gives `sides` their traits. The syntax is that of `parsed`, or else of the first side that has the most.
pub fn describe<'a>(sides: &mut [Side<'a>], parsed: Option<&Side<'a>>, wanted: Wanted) {
    let has_empty_nodes = sides.iter().any(|side| !side.document().text().empty_nodes().is_empty());
    if !(wanted.heads || wanted.maximal || wanted.profiles || has_empty_nodes) {
        return;
    }
    let Some(syntax_side) = parsed.or(first_with_most_syntax(sides)) else { return };
    let tagged = Tagged::of(syntax_side.document());
    let heads = HeadSource::choose(sides, wanted);
    let mut traits_of_sides = Vec::new();
    for side in sides.iter() {
        let words_side = side_with_words(side, sides);
        let describer = Describer { side, syntax_side, words_side, tagged: &tagged, heads: &heads, wanted };
        traits_of_sides.push(describer.traits_of_all_mentions());
    }
    let is_parsed = tagged.parse.is_some();
    let has_first_word_heads = matches!(heads, HeadSource::FirstWord);
    for (side, traits) in sides.iter_mut().zip(traits_of_sides) {
        side.traits = Some(std::sync::Arc::new(traits));
        side.is_parsed = is_parsed;
        side.has_first_word_heads = has_first_word_heads;
    }
}

/// A parse counts for more than tags.
fn first_with_most_syntax<'s, 'a>(sides: &'s [Side<'a>]) -> Option<&'s Side<'a>> {
    // Backwards, since `max_by_key` takes the last of equals.
    sides.iter().rev().max_by_key(|side| {
        let syntax = side.document().syntax();
        (syntax.has_parse(), syntax.has_tags())
    })
}

/// `side` itself, unless it has no words and another has.
fn side_with_words<'s, 'a>(side: &'s Side<'a>, sides: &'s [Side<'a>]) -> &'s Side<'a> {
    if side.document().text().has_words() {
        return side;
    }
    sides.iter().find(|other| other.document().text().has_words()).unwrap_or(side)
}

/// Describes the mentions of one side.
struct Describer<'a> {
    side: &'a Side<'a>,
    /// The annotation whose syntax is used.
    syntax_side: &'a Side<'a>,
    /// The annotation whose words are used.
    words_side: &'a Side<'a>,
    /// The tags and the parse of `syntax_side`.
    tagged: &'a Tagged<'a>,
    heads: &'a HeadSource<'a>,
    wanted: Wanted,
}

/// A mention's head, as far as it is known without a parse.
struct GivenHead {
    /// Among the nodes of the mention's document. None if the head is from another side.
    in_document: Option<NodeId>,
    shared: Option<NodeId>,
}

/// A mention among the nodes of the document that has the syntax.
struct MentionInSyntax {
    extent: Extent,
    head: NodeId,
}

impl Describer<'_> {
    fn traits_of_all_mentions(&self) -> IdVec<MentionId, Traits> {
        let document = self.side.document();
        let mut traits: IdVec<MentionId, Traits> =
            parallel::map(document.mentions().len(), |index| self.traits(MentionId::from_index(index))).into();
        if self.wanted.profiles {
            share_within_entities(document, &mut traits);
        }
        traits
    }

    fn traits(&self, id: MentionId) -> Traits {
        let given_head = self.given_head(id);
        let is_zero = self.is_zero(id, &given_head);
        let mut traits = Traits { head: given_head.shared, is_zero, ..Traits::default() };
        let needs_syntax = traits.head.is_none() || self.wanted.maximal || self.wanted.profiles;
        let in_syntax = if needs_syntax { self.find_in_syntax(id, given_head.shared) } else { None };
        if let Some(MentionInSyntax { extent, head }) = &in_syntax
            && let Some(parse) = &self.tagged.parse
        {
            if traits.head.is_none() {
                traits.head = self.syntax_side.shared_node(*head);
            }
            if self.wanted.maximal {
                traits.maximal = Some(self.syntax_side.shared_span(parse.maximal(extent, *head)));
            }
        }
        // A zero needs a head to be matched by, even without a parse.
        if is_zero && traits.head.is_none() {
            let first_node = self.side.document().mention(id).extent.span().first();
            traits.head = self.side.shared_node(first_node);
        }
        if self.wanted.profiles {
            let annotated = self.annotated_profile(id, &traits);
            traits.profile = combine_profiles(annotated, self.inferred_profile(id, in_syntax.as_ref()));
        }
        traits
    }

    fn given_head(&self, id: MentionId) -> GivenHead {
        let side = self.side;
        let mention = side.document().mention(id);
        match self.heads {
            HeadSource::FirstWord => {
                // An empty node at the start does not count if another side's format cannot have one there.
                let shared = Some(side.extent(id).span().first());
                let in_document = mention.extent.nodes().find(|&node| side.shared_node(node) == shared);
                GivenHead { in_document, shared }
            }
            HeadSource::Annotated(heads_of_all_sides) => match mention.head.or(only_node(&mention.extent)) {
                Some(head) => GivenHead { in_document: Some(head), shared: side.shared_node(head) },
                None => GivenHead { in_document: None, shared: heads_of_all_sides.get(side.extent(id)).copied() },
            },
        }
    }

    /// Whether its head is an empty node. If its document gives no head, all its nodes must be empty.
    fn is_zero(&self, id: MentionId, head: &GivenHead) -> bool {
        let document = self.side.document();
        let text = document.text();
        match head.in_document {
            Some(head) => text.empty_node(head).is_some(),
            None => document.mention(id).extent.nodes().all(|node| text.empty_node(node).is_some()),
        }
    }

    /// Its head there is `shared_head`, if that is given and has a node there. Otherwise the syntax suggests one.
    fn find_in_syntax(&self, id: MentionId, shared_head: Option<NodeId>) -> Option<MentionInSyntax> {
        let extent = self.extent_in(self.syntax_side, id)?;
        let given_head = shared_head.and_then(|head| self.syntax_side.document_extent(&Span::of_node(head).into()));
        let head = match given_head {
            Some(nodes) => nodes.span().first(),
            None => self.tagged.likely_head(&extent),
        };
        Some(MentionInSyntax { extent, head })
    }

    /// A mention's extent among the nodes of the document of `other`.
    fn extent_in(&self, other: &Side, id: MentionId) -> Option<Extent> {
        if std::ptr::eq(other, self.side) {
            return Some(self.side.document().mention(id).extent.clone());
        }
        other.document_extent(self.side.extent(id))
    }

    /// What the annotation itself says of a mention.
    fn annotated_profile(&self, id: MentionId, traits: &Traits) -> Profile {
        let mut profile = Profile::of_attributes(self.side.document().mention(id));
        if traits.is_zero {
            profile.kind = MentionType::Zero;
        }
        profile
    }

    /// What the tags say of a mention and, where they say nothing, the language's list of pronouns.
    fn inferred_profile(&self, id: MentionId, in_syntax: Option<&MentionInSyntax>) -> Profile {
        let from_tags = match in_syntax {
            Some(mention) => self.tagged.profile(&mention.extent, mention.head),
            None => Profile::default(),
        };
        let Some(language) = self.wanted.language else { return from_tags };
        let Some(extent) = self.extent_in(self.words_side, id) else { return from_tags };
        from_tags.or(Profile::of_words(self.words_side.document().text(), &extent, language))
    }
}

fn only_node(extent: &Extent) -> Option<NodeId> {
    let span = extent.span();
    (span.len() == 1).then_some(span.first())
}

/// What the annotation says comes first, but its "pronoun" may turn out to be a reflexive or a relative.
fn combine_profiles(annotated: Profile, inferred: Profile) -> Profile {
    let mut profile = annotated.or(inferred);
    if annotated.kind == MentionType::Pronoun && matches!(inferred.kind, MentionType::Reflexive | MentionType::Relative)
    {
        profile.kind = inferred.kind;
    }
    profile
}

/// A mention without a number or a class takes that of the first mention of its entity that has one.
fn share_within_entities(document: &Document, traits: &mut IdVec<MentionId, Traits>) {
    let mut entity_profiles = document.entities().map(|_| Profile::default());
    for (id, mention) in document.mentions().with_ids() {
        let of_entity = &mut entity_profiles[mention.entity];
        *of_entity = of_entity.or(traits[id].profile);
    }
    for (id, mention) in document.mentions().with_ids() {
        let profile = &mut traits[id].profile;
        // The type is not shared: an entity's mentions may be names, nominals and pronouns.
        *profile = Profile { kind: profile.kind, ..profile.or(entity_profiles[mention.entity]) };
    }
}
