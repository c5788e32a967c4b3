//! Groups of open items that a person can settle with one answer.
//!
//! Two items can be answered alike if their readings take the same *stances*, such as "a mention" and "no mention", or
//! "the longer span" and "the shorter span". Any item can also be left as the gold has it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::item::{Answer, Item, Status};
use super::item_id::ItemId;
use crate::choice::choice;
use crate::disputes::DisputeKind;

const AS_IN_GOLD: &str = "as the gold has it now";

choice! {
    /// What the items of a group have in common.
    pub enum Likeness {
        /// More than half of the annotators have the gold's reading.
        Majority = "majority",
        /// One annotator differs from most others in the same way.
        Habit = "habit",
        /// They ask the same of the same words.
        Words = "words",
    }
}

/// Open items that are alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ItemGroup {
    /// How they are alike.
    pub likeness: Likeness,
    /// The same in words. No other group has it.
    pub title: String,
    /// The answers that can be given to all of them, in words.
    pub ways: Vec<String>,
    /// In the order in which they were given.
    pub members: Vec<Member>,
}

/// An item in a group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub item: ItemId,
    /// For each of the group's ways, the place of the reading that it takes.
    pub readings: Vec<usize>,
}

/// A reading that some other items have too, in other words.
struct Way {
    stance: String,
    reading: usize,
}

#[derive(Default)]
struct Grouping {
    groups: BTreeMap<(Likeness, String, Vec<String>), Vec<Member>>,
}

/// The groups among `items`, the largest first. Some have just one item: other documents may add to those.
///
/// An item may be in several. One that was reopened is in none, since it needs a look of its own.
pub fn alike_items<'a>(items: impl IntoIterator<Item = &'a Item>) -> Vec<ItemGroup> {
    let mut grouping = Grouping::default();
    for item in items {
        if let (Status::Open, None, Some(in_gold)) = (item.status, &item.reopened, item.reading) {
            let stances = stances(item);
            grouping.by_majority(item, in_gold);
            grouping.by_habit(item, &stances);
            grouping.by_words(item, in_gold, stances);
        }
    }
    let mut groups = Vec::new();
    for ((likeness, title, ways), members) in grouping.groups {
        groups.push(ItemGroup { likeness, title, ways, members });
    }
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups
}

impl Grouping {
    fn add(&mut self, likeness: Likeness, title: String, item: &Item, ways: Vec<Way>) {
        let (stances, readings) = ways.into_iter().map(|way| (way.stance, way.reading)).unzip();
        self.groups.entry((likeness, title, stances)).or_default().push(Member { item: item.id, readings });
    }

    fn by_majority(&mut self, item: &Item, in_gold: usize) {
        let readings = &item.dispute.readings;
        let voters: usize = readings.iter().map(|reading| reading.annotators.len()).sum();
        if 2 * readings[in_gold].annotators.len() > voters {
            let ways = vec![Way { stance: "as the majority has it".into(), reading: in_gold }];
            self.add(Likeness::Majority, format!("A majority agrees on {}", subject(item)), item, ways);
        }
    }

    /// In a tie, as between two annotators, the habit is that of those who take the second stance.
    fn by_habit(&mut self, item: &Item, stances: &[Way]) {
        let [first, second] = stances else { return };
        let readings = &item.dispute.readings;
        let is_first_fewer = readings[first.reading].annotators.len() < readings[second.reading].annotators.len();
        let (fewer, others) = if is_first_fewer { (first, second) } else { (second, first) };
        for annotator in &readings[fewer.reading].annotators {
            let title = format!("{annotator} has {}, where others have {}", fewer.stance, others.stance);
            let ways = [others, fewer].map(|way| Way { stance: way.stance.clone(), reading: way.reading });
            self.add(Likeness::Habit, title, item, ways.into());
        }
    }

    fn by_words(&mut self, item: &Item, in_gold: usize, mut ways: Vec<Way>) {
        let words = item.dispute.mention.text.to_lowercase();
        let title = match &ways[..] {
            [first, second] => format!("“{words}”: {} or {}", first.stance, second.stance),
            _ => format!("“{words}”: several readings of {}", subject(item)),
        };
        ways.push(Way { stance: AS_IN_GOLD.into(), reading: in_gold });
        self.add(Likeness::Words, title, item, ways);
    }
}

/// What an item is about, as in "A majority agrees on …".
fn subject(item: &Item) -> String {
    match (item.dispute.kind, &item.attribute) {
        (_, Some(name)) => format!("the attribute {name}"),
        (DisputeKind::MarkedOrNot, _) => "whether it is a mention".into(),
        (DisputeKind::Boundary, _) => "the boundaries".into(),
        (DisputeKind::Bridging, _) => "the bridging".into(),
        (DisputeKind::SplitAntecedent, _) => "the split antecedents".into(),
        _ => "the entity".into(),
    }
}

/// The two stances of an item, in a fixed order. There are none unless it has just two readings, and those differ so.
fn stances(item: &Item) -> Vec<Way> {
    let [first, second] = &item.answers[..] else { return Vec::new() };
    let mut ways = vec![
        Way { stance: stance(item, first, second), reading: 0 },
        Way { stance: stance(item, second, first), reading: 1 },
    ];
    if ways[0].stance == ways[1].stance {
        return Vec::new();
    }
    ways.sort_by(|a, b| a.stance.cmp(&b.stance));
    ways
}

fn stance(item: &Item, answer: &Answer, other: &Answer) -> String {
    let stance = match (answer, other) {
        (Answer::Mention, _) => "a mention",
        (Answer::NoMention, _) => "no mention",
        (Answer::Span(span), Answer::Span(other)) if span.size() > other.size() => "the longer span",
        (Answer::Span(_), _) => "the shorter span",
        (Answer::With(_), _) => "a link",
        (Answer::Apart, _) => "an entity of its own",
        (Answer::Value(value), _) => &format!("{} = {value}", item.attribute.as_deref().unwrap_or("value")),
        (Answer::Links(links), _) if links.is_empty() => "no bridging or other link",
        (Answer::Links(_), _) => "a bridging or other link",
        (Answer::Members(members), _) if members.is_empty() => "no split antecedents",
        (Answer::Members(_), _) => "split antecedents",
        (Answer::Withdraw | Answer::Insist, _) => "",
    };
    stance.into()
}
