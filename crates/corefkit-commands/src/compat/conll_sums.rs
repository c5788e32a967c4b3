//! Scores with the rounding errors of `scorer.pl`.
//!
//! It prints 15 digits and truncates percentages, so its rounding errors show. They depend on the order in which it
//! adds up the numerators of B³ and CEAF-e, so those are added up again here, term by term in its order.

use corefkit::align::{Alignment, GrammarOptions};
use corefkit::internal::{PairedEntity, ceafe_pairs};
use corefkit::measure::Ratio;
use corefkit::settings::ZeroDivision;
use corefkit::{Corpus, Measure, Monitor, Result, ScoredCorpus, Scoring, Settings};
use foldhash::HashMap;

/// A scoring, and the documents that it was made from.
pub(super) struct PerlScoring<'a> {
    pub scoring: Scoring,
    scored: ScoredCorpus<'a>,
}

impl<'a> PerlScoring<'a> {
    pub fn new(key: &'a Corpus, response: &'a Corpus, settings: &'a Settings, monitor: &dyn Monitor) -> Result<Self> {
        let scored = ScoredCorpus::new(key, response, GrammarOptions::default(), settings, monitor)?;
        Ok(Self { scoring: scored.scoring()?, scored })
    }

    /// The `ratio` of `measure`, with its numerators as scorer.pl has them.
    pub fn resummed(&self, measure: Measure, ratio: Ratio, monitor: &dyn Monitor) -> Result<Ratio> {
        if !matches!(measure, Measure::Bcub | Measure::Ceafe) {
            return Ok(ratio);
        }
        let of_documents = monitor.map("scoring", self.scored.aligned().documents().collect(), |alignment| {
            if measure == Measure::Ceafe { sum_ceafe(alignment, monitor) } else { Ok(sum_bcub(alignment)) }
        })?;
        let total = Numerators::sum(of_documents);
        Ok(Ratio::of([total.recall, ratio.wanted(), total.precision, ratio.given()], ZeroDivision::Zero))
    }
}

#[derive(Clone, Copy, Default)]
struct Numerators {
    recall: f64,
    precision: f64,
}

impl Numerators {
    fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for term in terms {
            sum.recall += term.recall;
            sum.precision += term.precision;
        }
        sum
    }

    /// Adds up terms in the order of the keys that they come with.
    fn sum_in_order<Order: Ord + Copy>(mut terms: Vec<(Order, Self)>) -> Self {
        terms.sort_by_key(|&(order, _)| order);
        Self::sum(terms.into_iter().map(|(_, term)| term))
    }
}

/// A term for each pair of entities, in the order of the key's entities in the input.
fn sum_ceafe(alignment: &Alignment, monitor: &dyn Monitor) -> Result<Numerators> {
    let linking = &alignment.linking;
    let mut terms = Vec::new();
    for PairedEntity { key, similarity } in ceafe_pairs(&linking.table(), monitor)? {
        // scorer.pl turns a similarity into a cost and back, which rounds it.
        let similarity = 1.0 - (1.0 - similarity);
        terms.push((linking.key.origins[key], Numerators { recall: similarity, precision: similarity }));
    }
    Ok(Numerators::sum_in_order(terms))
}

/// A term for each matched mention: by the response's entities in the input, and within each as the brackets close.
fn sum_bcub(alignment: &Alignment) -> Numerators {
    let linking = &alignment.linking;
    let key = &linking.key;
    let response = &linking.response;
    let shared_by_entities: HashMap<_, _> =
        linking.table().cells().iter().map(|cell| ((cell.key, cell.response), f64::from(cell.shared))).collect();
    let mut terms = Vec::with_capacity(linking.pairs.len());
    for pair in &linking.pairs {
        let key_entity = key.entities[pair.key];
        let response_entity = response.entities[pair.response];
        let shared = shared_by_entities[&(key_entity, response_entity)];
        let term = Numerators {
            recall: shared / f64::from(key.sizes[key_entity]),
            precision: shared / f64::from(response.sizes[response_entity]),
        };
        let span = alignment.response.extent(response.mentions[pair.response]).span();
        let order = (response.origins[response_entity], span.end, span.len());
        terms.push((order, term));
    }
    Numerators::sum_in_order(terms)
}
