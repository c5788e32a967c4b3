//! What the annotators, and a person's decisions, say about the candidates of a document.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::agreement::disputes::Disputes;
use crate::align::Side;
use crate::grammar::Profile;
use crate::model::{Column, LinkTarget, MentionId};

pub(crate) struct Evidence<'a> {
    pub disputes: &'a Disputes<'a>,
    /// The attributes that a person gave to candidates.
    pub decided: HashMap<usize, Vec<(String, String)>>,
}

impl<'a> Evidence<'a> {
    pub fn mentions(&self, candidate: usize) -> impl Iterator<Item = (&'a Side<'a>, MentionId)> + Clone {
        self.disputes.mentions(candidate)
    }

    /// The values that anyone gave to an attribute, in lower case. A person's last word overrides the annotators'.
    pub fn values(&self, candidate: usize, name: &str) -> BTreeSet<String> {
        let decided =
            self.decided.get(&candidate).and_then(|all| all.iter().rfind(|own| own.0.eq_ignore_ascii_case(name)));
        let annotated = self.mentions(candidate).filter_map(|(side, id)| side.document().mention(id).attribute(name));
        let values = annotated.filter(|_| decided.is_none()).chain(decided.map(|own| own.1.as_str()));
        values.filter(|value| !value.is_empty()).map(str::to_lowercase).collect()
    }

    /// The same, over the mentions of a block and several attributes.
    pub fn block_values(&self, block: usize, names: &[String]) -> BTreeSet<String> {
        let candidates = self.disputes.blocks[block].candidates.iter();
        candidates.flat_map(|&candidate| names.iter().flat_map(move |name| self.values(candidate, name))).collect()
    }

    pub fn profile(&self, candidate: usize) -> Profile {
        self.mentions(candidate).map(|(side, id)| side.traits(id).profile).fold(Profile::default(), Profile::merge)
    }

    /// The lemma, or else the word, on which a candidate's head depends.
    pub fn governor(&self, candidate: usize) -> Option<String> {
        let head = self.mentions(candidate).find_map(|(side, id)| side.traits(id).head)?;
        self.disputes.units.parsed.into_iter().chain(self.disputes.units.sides).find_map(|side| {
            let (syntax, own) = (side.document().syntax(), side.own_extent(&crate::model::Span::at(head).into())?);
            let parent = (*syntax.parents.get(own.span().first())?)?;
            let lemma = Some(syntax.value(Column::LEMMA, parent)).filter(|lemma| !lemma.is_empty());
            Some(lemma.unwrap_or_else(|| side.document().text().word(parent)).to_lowercase())
        })
    }

    /// For each block, those that some annotator ties to it by a link that is not identity, or as its plural.
    pub fn related(&self) -> HashMap<usize, BTreeSet<usize>> {
        let mut related = HashMap::<usize, BTreeSet<usize>>::default();
        for (number, side) in self.disputes.units.sides.iter().enumerate() {
            let document = side.document();
            if document.links().is_empty() && document.entities().iter().all(|entity| entity.members.is_empty()) {
                continue;
            }
            let (mut of_mention, mut of_entity) = (HashMap::default(), HashMap::default());
            for (block, own) in self.disputes.blocks.iter().enumerate() {
                for mark in
                    own.candidates.iter().filter_map(|&candidate| self.disputes.candidates[candidate].marks[number])
                {
                    of_mention.insert(mark.mention, block);
                    of_entity.entry(document.mention(mark.mention).entity).or_insert(block);
                }
            }
            let links = document.links().iter().map(|link| match link.target {
                LinkTarget::Mention(target) => (of_mention.get(&link.source), of_mention.get(&target)),
                LinkTarget::Entity(target) => (of_mention.get(&link.source), of_entity.get(&target)),
            });
            let members = (0..)
                .zip(document.entities())
                .flat_map(|(id, entity)| entity.members.iter().map(move |member| (id, member)));
            for pair in links.chain(members.map(|(id, member)| (of_entity.get(&id), of_entity.get(member)))) {
                if let (Some(&a), Some(&b)) = pair {
                    related.entry(a).or_default().insert(b);
                    related.entry(b).or_default().insert(a);
                }
            }
        }
        related
    }
}
