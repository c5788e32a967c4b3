//! The signs that a score would not mean what the user thinks.

use std::iter::Sum;

use crate::align::Alignment;
use crate::diagnostic::{counted, grouped, quoted};
use crate::model::Document;
use crate::settings::{Mentions, Settings};
use crate::{Code, Diagnostic, Log, Place, Result};

/// Below this mention F1, something other than the system is probably wrong.
const SUSPICIOUS_F1: f64 = 0.1;

/// Moves of the response's starts and ends, each with the mistake that it would undo.
const MOVES: [(i32, i32, &str, &str); 4] = [
    (0, -1, "ends one earlier", "its ends seem to be exclusive: try --response-spans word-exclusive or char-exclusive"),
    (0, 1, "ends one later", "its ends seem to be inclusive: try --response-spans word-inclusive or char-inclusive"),
    (-1, -1, "starts and ends one earlier", "it seems to count from 1, or to count a start token such as [CLS]"),
    (1, 1, "starts and ends one later", "the key seems to count from 1, or the response to skip a token"),
];

pub(super) fn no_mentions(message: &str, place: &Place) -> Diagnostic {
    let remedy = "check the file, its format and the field or column that holds the entities";
    Diagnostic::new(Code::NoMentions, message).at(place.clone()).remedy(remedy)
}

/// Each key document with its response, which is `unanswered` if there is none.
pub(super) fn answered<'a>(
    groups: Vec<Vec<Option<&'a Document>>>,
    unanswered: &'a Document,
    log: &mut Log,
) -> Vec<[&'a Document; 2]> {
    let pair = |group: Vec<Option<&'a Document>>| {
        let (document, fate) = match (group[0], group[1]) {
            (Some(key), Some(response)) => return Some([key, response]),
            (Some(key), None) => (key, "is not in the response; it counts as unanswered"),
            (None, response) => (response?, "is not in the key; it is ignored"),
        };
        let problem = Diagnostic::new(Code::UnpairedDocument, format!("{} {fate}", quoted(&document.name.plain())));
        log.warn(problem.at(document.place.clone()).remedy("if both have it, give it the same name in both"));
        group[0].map(|key| [key, unanswered])
    };
    groups.into_iter().filter_map(pair).collect()
}

/// How many mentions match, and how many would if the response were off by one.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct NearMisses {
    matched: usize,
    /// Of both sides, before any was left out for being unmatched.
    mentions: usize,
    moved: [usize; MOVES.len()],
}

impl NearMisses {
    pub fn of(alignment: &Alignment) -> Self {
        let (matched, mentions) = (alignment.linking.pairs.len(), alignment.considered);
        // Where mention F1 is a half or more, no move can match far more.
        let count =
            |(start, end, _, _)| if 4 * matched < mentions { alignment.matches_if_moved(start, end) } else { 0 };
        Self { matched, mentions, moved: MOVES.map(count) }
    }
}

impl Sum for NearMisses {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| Self {
            matched: sum.matched + term.matched,
            mentions: sum.mentions + term.mentions,
            moved: std::array::from_fn(|index| sum.moved[index] + term.moved[index]),
        })
    }
}

/// Says so if too few mentions match, and why if that can be told.
///
/// `response` is where it is, and how many mentions it has.
pub(super) fn matches(
    near_misses: NearMisses,
    response: (&Place, usize),
    settings: &Settings,
) -> Result<Option<Diagnostic>> {
    let NearMisses { matched, mentions, moved } = near_misses;
    let problem = |code, message| Diagnostic::new(code, message).at(response.0.clone());
    let best = moved.into_iter().zip(MOVES).rev().max_by_key(|&(count, _)| count);
    let cause = best.filter(|&(count, _)| count > 2 * matched && count > 1 && 5 * count >= mentions);
    let f1 = 2.0 * matched as f64 / mentions.max(1) as f64;
    let warning = match cause {
        Some((count, (_, _, moved, remedy))) => {
            let (now, then) = (counted(matched, "mention"), grouped(count));
            Some(
                problem(Code::OffByOne, format!("{now} matched, but {then} would with the response's {moved}"))
                    .remedy(remedy),
            )
        }
        None if response.1 == 0 => Some(no_mentions("the response has no mentions, so it scores 0", response.0)),
        None => (f1 < SUSPICIOUS_F1).then(|| {
            let message = format!("hardly any mentions match: mention F1 is {:.2}%", 100.0 * f1);
            problem(Code::FewMatches, message).remedy("check that both sides count the same words in the same way")
        }),
    };
    if settings.mentions == Mentions::Shared && matched == 0 {
        let remedy = warning.and_then(|warning| warning.remedy).unwrap_or("leave out --mentions shared".into());
        return Err(problem(
            Code::FewMatches,
            "no mention matches, so --mentions shared leaves nothing to score".into(),
        )
        .remedy(remedy)
        .into());
    }
    Ok(warning)
}
