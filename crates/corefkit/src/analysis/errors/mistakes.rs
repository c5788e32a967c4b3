//! The errors of one document, each in words and with what it costs in B³.
//!
//! An entity of s mentions, m of them matched in pieces of n₁, n₂, …, loses (s² − Σ n²) / s. Each unmatched mention
//! pays 1 + m / s of that, and of any two pieces the smaller pays 2 n₁ n₂ / s. So the costs add up exactly.

use super::pieces::{Occurrence, Piece, Pieces};
use super::result::{ErrorKind, Mistake};
use crate::align::{AlignedCorpus, Alignment, ComparedMentionId, ComparedMentions, Quote, ScoredEntityId};
use crate::diagnostic::counted;
use crate::{Both, IdVec, Monitor, Party, Result, parallel};

/// The errors of one document, with what was worked out to find them.
pub struct DocumentMistakes<'a> {
    /// The document.
    pub alignment: &'a Alignment<'a>,
    /// In text order. Their costs are in mentions, since shares need the totals of the whole corpus.
    pub mistakes: Vec<Mistake>,
    /// What each entity is called in them.
    pub entity_names: Both<IdVec<ScoredEntityId, String>>,
    pub(super) mentions: ComparedMentions,
    pub(super) pieces: Pieces,
}

/// The errors in each of the key's documents.
pub fn find_mistakes<'a>(aligned: &'a AlignedCorpus, monitor: &dyn Monitor) -> Result<Vec<DocumentMistakes<'a>>> {
    monitor.map("explaining", aligned.documents().collect(), |alignment| DocumentMistakes::find(alignment, monitor))
}

impl<'a> DocumentMistakes<'a> {
    fn find(alignment: &'a Alignment<'a>, monitor: &dyn Monitor) -> Result<Self> {
        let ((mentions, pieces), entity_names) = parallel::join(
            alignment.linking.pairs.len(),
            || {
                let mentions = alignment.compared_mentions();
                let pieces = Pieces::cut(alignment, &mentions, monitor);
                (mentions, pieces)
            },
            || Both::from_fn(|party| alignment.entity_names(party)),
        );
        let mut found = Self { alignment, mistakes: Vec::new(), entity_names, mentions, pieces: pieces? };
        found.mistakes = found.list();
        Ok(found)
    }

    fn list(&self) -> Vec<Mistake> {
        let count = self.mentions.len();
        let (mut mistakes, (divided, conflated)) = parallel::join(
            count,
            || self.mention_errors(),
            || parallel::join(count, || self.piece_errors(Party::Key), || self.piece_errors(Party::Response)),
        );
        mistakes.extend(divided);
        mistakes.extend(conflated);
        mistakes.sort_by_cached_key(|mistake| mistake.mention.span().start);
        mistakes
    }

    /// Span errors, and the mentions and entities that only one side has.
    fn mention_errors(&self) -> Vec<Mistake> {
        let unmatched_costs = Both::from_fn(|party| self.costs_of_unmatched(party));
        let mut mistakes = Vec::new();
        for occurrence in &self.pieces.occurrences {
            let Some(kind) = self.pieces.error_of(occurrence) else { continue };
            let costs = Both::from_fn(|party| match occurrence.entities[party] {
                Some(entity) => unmatched_costs[party][entity],
                None => 0.0,
            });
            if kind == ErrorKind::SpanError {
                mistakes.push(self.span_error(occurrence, costs));
            } else {
                mistakes.extend(self.one_sided_error(kind, occurrence, costs));
            }
        }
        mistakes
    }

    /// What an unmatched mention of each entity costs.
    fn costs_of_unmatched(&self, party: Party) -> IdVec<ScoredEntityId, f64> {
        let mut costs = IdVec::new();
        for (entity, pieces) in self.pieces.by_entity[party].with_ids() {
            let matched: u32 = pieces.iter().map(|&piece| self.pieces.pieces[piece].matched).sum();
            costs.push(1.0 + f64::from(matched) / f64::from(self.size(party, entity)));
        }
        costs
    }

    fn span_error(&self, occurrence: &Occurrence, costs: Both<f64>) -> Mistake {
        let mentions = occurrence.mentions.complete().expect("both sides have a span error");
        let words = mentions.map(|id| self.alignment.text_side().words(self.alignment.extent_of(&self.mentions[id])));
        let description = if words.key == words.response {
            "The response's span differs by an empty node, or inside a word.".into()
        } else {
            format!("The response has “{}”.", words.response)
        };
        self.mistake(ErrorKind::SpanError, mentions.key, 1, costs, description)
    }

    /// None for a later mention of an entity that the other side lacks: that is listed once, at its first mention.
    fn one_sided_error(&self, kind: ErrorKind, occurrence: &Occurrence, costs: Both<f64>) -> Option<Mistake> {
        let party = if occurrence.entities.key.is_some() { Party::Key } else { Party::Response };
        let mention = occurrence.mentions[party].expect("one side has the mention");
        let entity = occurrence.entities[party].expect("a mention has an entity");
        let lacking = party.other().name();
        if matches!(kind, ErrorKind::MissingMention | ErrorKind::ExtraMention) {
            let entity = self.entity_in_words(party, entity);
            let description = format!("The {lacking} lacks it; the {} puts it with {entity}.", party.name());
            return Some(self.mistake(kind, mention, 1, costs, description));
        }
        if self.mentions[mention].antecedents[party].is_some() {
            return None;
        }
        let size = self.size(party, entity);
        let description = format!("The {lacking} has nothing of {}.", self.entity_in_words(party, entity));
        Some(self.mistake(kind, mention, size, costs.map(|cost| cost * f64::from(size)), description))
    }

    /// Each piece of an entity but its main one: divided from that in the key, or conflated with it in the response.
    fn piece_errors(&self, party: Party) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for (entity, pieces) in self.pieces.by_entity[party].with_ids() {
            let Some((&main, others)) = pieces.split_first() else { continue };
            let main = &self.pieces.pieces[main];
            let mut in_larger_pieces = f64::from(main.matched);
            for &piece in others {
                let piece = &self.pieces.pieces[piece];
                let mut costs = Both { key: 0.0, response: 0.0 };
                costs[party] = 2.0 * f64::from(piece.matched) * in_larger_pieces / f64::from(self.size(party, entity));
                in_larger_pieces += f64::from(piece.matched);
                mistakes.push(self.piece_error(party, piece, main, costs));
            }
        }
        mistakes
    }

    fn piece_error(&self, party: Party, piece: &Piece, main: &Piece, costs: Both<f64>) -> Mistake {
        let mut moved = self.entity_in_words(Party::Key, piece.entities.key);
        if piece.size != self.size(Party::Key, piece.entities.key) {
            moved = format!("{} of {moved}", piece.size);
        }
        let (kind, description) = match party {
            Party::Key => (ErrorKind::DividedEntity, format!("The response parts {moved} from the rest.")),
            Party::Response => {
                let other = self.entity_in_words(Party::Key, main.entities.key);
                (ErrorKind::ConflatedEntities, format!("The response joins {moved} to {other}."))
            }
        };
        let mistake = self.mistake(kind, piece.first, piece.size, costs, description);
        Mistake { other: Some(self.quote(main.first)), ..mistake }
    }

    /// What it `costs` the key is lost in recall, and what it costs the response in precision.
    fn mistake(
        &self,
        kind: ErrorKind,
        first: ComparedMentionId,
        mentions: u32,
        costs: Both<f64>,
        description: String,
    ) -> Mistake {
        Mistake {
            kind,
            document: self.alignment.key.document().name.plain(),
            mention: self.quote(first),
            other: None,
            mentions: mentions as usize,
            description,
            cost: (costs.key + costs.response) / 2.0,
            recall_cost: costs.key,
            precision_cost: costs.response,
        }
    }

    fn quote(&self, mention: ComparedMentionId) -> Quote {
        self.alignment.text_side().quote(self.alignment.extent_of(&self.mentions[mention]))
    }

    fn size(&self, party: Party, entity: ScoredEntityId) -> u32 {
        self.alignment.linking.partition(party).sizes[entity]
    }

    fn entity_in_words(&self, party: Party, entity: ScoredEntityId) -> String {
        format!("“{}” ({})", self.entity_names[party][entity], counted(self.size(party, entity) as usize, "mention"))
    }
}
