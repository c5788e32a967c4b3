//! What must be true after any answers, withdrawals, edits, revisions and corrections.
//!
//! `CASES=20000 cargo test --test suite random_decisions` tries more of them.

use std::collections::BTreeSet;
use std::mem::discriminant;

use corefkit::Document;
use corefkit::adjudicate::{Action, Anchor, DecidedLink, Decision, Item, Response, Status};
use corefkit::model::{LinkKind, LinkTarget};
use proptest::prelude::*;

use crate::desk::{Desk, choice};
use crate::promises::{Claim, Gold, Promise};
use crate::random_annotators::*;
use crate::support::*;

const EDITS: [Action; 13] = [
    Action::Same,
    Action::Apart,
    Action::Merge,
    Action::Mention,
    Action::NoMention,
    Action::NonReferring,
    Action::Resize,
    Action::Attribute,
    Action::Alternative,
    Action::NoAlternative,
    Action::Links,
    Action::Members,
    Action::Name,
];

/// Each number picks one of whatever there is to pick from.
#[derive(Clone, Debug)]
enum Step {
    Answer { item: usize, reading: usize },
    Withdraw { item: usize },
    Edit { action: Action, mention: usize, target: usize },
    Revise { sentence: usize, annotator: usize, mark: Option<Mark> },
    Respell { sentence: usize, word: u32 },
    Insert { sentence: usize },
    Delete { sentence: usize },
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let pick = || 0..60usize;
    let step = prop_oneof![
        12 => (pick(), pick()).prop_map(|(item, reading)| Step::Answer { item, reading }),
        2 => pick().prop_map(|item| Step::Withdraw { item }),
        3 => (prop::sample::select(&EDITS[..]), pick(), pick())
            .prop_map(|(action, mention, target)| Step::Edit { action, mention, target }),
        4 => (pick(), pick(), marks()).prop_map(|(sentence, annotator, mark)| Step::Revise { sentence, annotator, mark }),
        1 => (pick(), 0..5u32).prop_map(|(sentence, word)| Step::Respell { sentence, word }),
        1 => pick().prop_map(|sentence| Step::Insert { sentence }),
        1 => pick().prop_map(|sentence| Step::Delete { sentence }),
    ];
    prop::collection::vec(step, 0..14)
}

fn cases() -> ProptestConfig {
    let count = std::env::var("CASES").map_or(60, |count| count.parse().unwrap());
    ProptestConfig { max_shrink_iters: 400, ..seeded(count) }
}

#[derive(Clone)]
struct Session {
    scene: Scene,
    desk: Desk,
    /// Of the answers so far, as far as nothing has replaced them.
    promises: Vec<Promise>,
    /// The sentences that have had two mentions, which a promise cannot tell apart, or one that does not refer.
    crowded: BTreeSet<Site>,
    /// A free edit keeps its mention, beside which a revision may put another.
    edited: BTreeSet<Site>,
    insertions: usize,
}

impl Session {
    fn new(scene: Scene) -> Self {
        let crowded = scene.sentences.iter().filter(|it| it.is_crowded()).map(|it| it.site).collect();
        Self {
            desk: Desk::of(scene.corpora()),
            scene,
            promises: Vec::new(),
            crowded,
            edited: BTreeSet::new(),
            insertions: 0,
        }
    }

    fn after(scene: Scene, steps: &[Step]) -> Self {
        let mut session = Self::new(scene);
        for step in steps {
            session.take(step);
        }
        session
    }

    fn gold(&self) -> Gold<'_> {
        Gold { scene: &self.scene, document: self.desk.gold() }
    }

    fn take(&mut self, step: &Step) {
        let items = &self.desk.settled.items;
        match *step {
            Step::Answer { item, reading } => {
                if let Some(item) = picked(items.iter(), item).cloned() {
                    self.answer(&item, reading % item.answers.len());
                }
            }
            Step::Withdraw { item } => {
                if let Some(item) = picked(items.iter().filter(|item| item.has_decisions()), item).cloned() {
                    self.release(&item);
                    self.desk.respond(&[Response::Withdraw(item.id)]);
                }
            }
            Step::Edit { action, mention, target } => self.edit(action, mention, target),
            _ => self.change_inputs(step),
        }
    }

    fn answer(&mut self, item: &Item, reading: usize) {
        let promise = Promise::new(item, reading, self.gold());
        match &promise {
            Some(promise) => self.supersede(promise),
            None => self.release(item),
        }
        self.desk.respond(&[choice(item, reading)]);
        self.forget_joined_rivals();
        self.promises.extend(promise);
    }

    fn supersede(&mut self, later: &Promise) {
        let gold = Gold { scene: &self.scene, document: self.desk.gold() };
        for promise in &mut self.promises {
            let is_restored = |site| matches!(later.claim, Claim::Entity { with, .. } if with == Some(site));
            match (&promise.claim, &later.claim) {
                (Claim::Unmarked(_), _) if is_restored(promise.sites[0]) => promise.sites.clear(),
                (Claim::Entity { .. }, _)
                    if is_restored(promise.sites[0]) && gold.mention(promise.sites[0]).is_none() =>
                {
                    promise.sites.clear();
                }
                (Claim::Unmarked(_), Claim::Marked) if promise.sites == later.sites => promise.sites.clear(),
                (_, Claim::Unmarked(_)) if promise.all_sites().contains(&later.sites[0]) => promise.sites.clear(),
                (Claim::Members(_), Claim::Members(_)) => {
                    promise.sites.retain(|&site| !gold.are_together(site, later.sites[0]));
                }
                (earlier, claim) if discriminant(earlier) == discriminant(claim) => {
                    promise.sites.retain(|site| !later.sites.contains(site));
                }
                _ => {}
            }
        }
        self.promises.retain(|promise| !promise.sites.is_empty());
    }

    /// Forgets what was promised of an item's mentions.
    fn release(&mut self, item: &Item) {
        let mut sites: Vec<Site> = item.mentions.iter().map(|extent| self.scene.site_of(extent)).collect();
        if item.dispute.kind == corefkit::disputes::DisputeKind::SplitAntecedent {
            let all = self.scene.sentences.iter().map(|sentence| sentence.site);
            sites =
                all.filter(|&site| sites.iter().any(|&it| it == site || self.gold().are_together(site, it))).collect();
        }
        self.promises.retain(|promise| !sites.is_empty() && !promise.sites.iter().any(|site| sites.contains(site)));
    }

    fn forget_joined_rivals(&mut self) {
        for promise in &mut self.promises {
            promise.forget_joined_rivals(Gold { scene: &self.scene, document: self.desk.gold() });
        }
    }

    fn edit(&mut self, action: Action, mention: usize, target: usize) {
        let gold = self.desk.gold();
        let Some(mention) = picked(gold.mentions().iter(), mention).map(|it| it.extent.clone()) else { return };
        let site = self.scene.site_of(&mention);
        self.edited.insert(site);
        self.crowded.extend((action == Action::NonReferring).then_some(site));
        let target = if action == Action::Resize {
            extent(self.scene.sentences.iter().position(|it| it.site == site).unwrap(), target % SHAPES.len())
        } else {
            picked(gold.mentions().iter(), target).unwrap().extent.clone()
        };
        let target = Anchor::new(gold.text(), target);
        let mut decision = Decision::new("story", action, vec![Anchor::new(gold.text(), mention)]);
        match action {
            Action::Attribute => decision.attribute = Some(["kind".into(), "thing".into()]),
            Action::Name => decision.name = Some("Al".into()),
            Action::Members => decision.members = vec![target],
            Action::Links => {
                let link = DecidedLink { kind: LinkKind::Bridging, label: String::new(), target, is_to_entity: false };
                decision.links = vec![link];
            }
            Action::Mention | Action::NoMention | Action::NonReferring | Action::Apart => {}
            _ => decision.target = Some(target),
        }
        let is_removed = matches!(action, Action::NoMention | Action::NonReferring);
        let gold = Gold { scene: &self.scene, document: gold };
        self.promises.retain(|promise| match promise.claim {
            _ if is_removed => !promise.all_sites().contains(&site),
            Claim::Members(_) if action == Action::Members => !gold.are_together(promise.sites[0], site),
            _ => !promise.sites.contains(&site),
        });
        self.desk.respond(&[Response::Edit(Box::new(decision))]);
        self.forget_joined_rivals();
    }

    fn change_inputs(&mut self, step: &Step) {
        let sentences = &mut self.scene.sentences;
        // The last sentence stays, and gives each annotator a mention.
        let count = sentences.len() - 1;
        let annotators = sentences[0].marks.len();
        match *step {
            Step::Revise { sentence, annotator, ref mark } => {
                let sentence = &mut sentences[sentence % count];
                sentence.marks[annotator % annotators] = mark.clone();
                if sentence.is_crowded() || self.edited.contains(&sentence.site) {
                    self.crowded.insert(sentence.site);
                }
            }
            _ if !self.scene.has_words => {}
            Step::Respell { sentence, word } => sentences[sentence % count].respelled = Some(word),
            Step::Insert { sentence } => {
                self.insertions += 1;
                let new = Sentence { site: 100 + self.insertions, marks: vec![None; annotators], respelled: None };
                sentences.insert(sentence % count, new);
            }
            Step::Delete { sentence } if count > 1 => drop(sentences.remove(sentence % count)),
            _ => {}
        }
        self.desk = Desk::of(self.scene.corpora()).under(&self.desk.settled.decisions);
    }

    fn can_check(&self, promise: &Promise) -> bool {
        !promise.all_sites().iter().any(|site| self.crowded.contains(site))
    }

    /// An item whose words are gone has no mentions.
    fn is_reopened(&self, promise: &Promise) -> bool {
        let mut reopened = self.desk.open_items().into_iter().filter(|item| item.reopened.is_some());
        reopened.any(|item| {
            let mut sites = item.mentions.iter().map(|extent| self.scene.site_of(extent));
            item.mentions.is_empty()
                || sites.any(|site| {
                    promise
                        .sites
                        .iter()
                        .any(|&it| it == site || self.gold().are_together(it, site) && is_plural(promise))
                })
        })
    }

    /// All that it takes to understand a failure.
    fn story(&self) -> String {
        let mut story = String::new();
        for corpus in self.scene.corpora() {
            story += &format!("annotator: {}\n", outline(&corpus.documents[0]));
        }
        story += &format!("gold: {}\n", outline(self.desk.gold()));
        story + &item_lines(&self.desk).join("\n") + "\n" + &self.desk.file()
    }
}

/// A revision can bring mentions into one item that the gold has in different entities. Any answer then joins those.
fn is_divided(item: &Item, gold: &Document) -> bool {
    let mentions = item.mentions.iter().filter_map(|extent| gold.mention_with(extent));
    BTreeSet::from_iter(mentions.map(|mention| gold.mention(mention).entity)).len() > 1
}

fn is_plural(promise: &Promise) -> bool {
    matches!(promise.claim, Claim::Members(_))
}

fn picked<T>(mut all: impl Iterator<Item = T> + Clone, number: usize) -> Option<T> {
    all.nth(number.checked_rem(all.clone().count())?)
}

/// The mentions and entities of a document, as nodes.
fn chains(document: &Document) -> Vec<String> {
    let mut chains = Vec::new();
    for chain in document.chains().iter().filter(|chain| !chain.is_empty()) {
        chains.push(chain.iter().map(|&mention| nodes(document, mention)).collect::<Vec<_>>().join(" "));
    }
    chains.sort();
    chains
}

fn nodes(document: &Document, mention: MentionId) -> String {
    document.mention(mention).extent.nodes().map(|node| node.number().to_string()).collect::<Vec<_>>().join(".")
}

/// All that a document says, whatever its entities' ids.
fn outline(document: &Document) -> String {
    let all_chains = document.chains();
    let first = |entity: EntityId| all_chains[entity].first().map_or("none".into(), |&it| nodes(document, it));
    let mut facts = BTreeSet::new();
    for (id, mention) in document.mentions().with_ids() {
        let name = nodes(document, id);
        facts.extend(mention.attribute("kind").map(|kind| format!("{name} is a {kind}")));
        facts.extend(mention.detail().non_referring.then(|| format!("{name} does not refer")));
        facts.extend(mention.detail().alternatives.iter().map(|&other| format!("{name} or {}", first(other))));
    }
    for link in document.links() {
        let LinkTarget::Mention(target) = link.target else { unreachable!("all links are to mentions") };
        facts.insert(format!("{} to {}", nodes(document, link.source), nodes(document, target)));
    }
    for (id, entity) in document.entities().with_ids() {
        facts.extend(entity.members.iter().map(|&member| format!("{} has {}", first(id), first(member))));
        facts.extend(entity.name.iter().map(|name| format!("{} is called {name}", first(id))));
    }
    format!("{:?} {facts:?}", chains(document))
}

fn item_lines(desk: &Desk) -> Vec<String> {
    let mut lines = Vec::new();
    for item in &desk.settled.items {
        let Item { id, status, reading, reopened, dispute, .. } = item;
        let readings = crate::desk::readings(item);
        lines.push(format!(
            "{id} {} {:?} {status} {readings:?} {reading:?} {reopened:?}",
            dispute.kind, dispute.mention.nodes
        ));
    }
    lines
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn each_answer_holds_or_is_open_with_a_reason(scene in scenes(), steps in steps()) {
        let mut session = Session::new(scene);
        for step in &steps {
            session.take(step);
            for promise in session.promises.iter().filter(|promise| session.can_check(promise)) {
                let is_deleted = session.scene.sentences.iter().all(|it| !promise.sites.contains(&it.site));
                let is_kept = is_deleted || promise.holds(session.gold()) || session.is_reopened(promise);
                prop_assert!(is_kept, "{promise:?}\n{}", session.story());
            }
        }
    }

    #[test]
    fn a_fresh_answer_holds(scene in scenes(), steps in steps(), pick in 0..60usize) {
        let before = Session::after(scene, &steps);
        let disputes = before.desk.settled.items.iter().filter(|item| item.edit.is_none());
        let Some(item) = picked(disputes, pick) else { return Ok(()) };
        for reading in 0..item.answers.len() {
            let mut after = before.clone();
            after.answer(item, reading);
            let promise = after.promises.last().unwrap();
            let is_settled = after.desk.open_items().iter().all(|open| open.id != item.id);
            let holds = !after.can_check(promise) || promise.holds(after.gold());
            prop_assert!(is_settled && holds, "{} {promise:?}\n{}\nAFTER\n{}", item.id, before.story(), after.story());
        }
    }

    #[test]
    fn confirming_the_golds_reading_changes_no_mention_or_entity(scene in scenes(), steps in steps()) {
        let before = Session::after(scene, &steps);
        let is_revised = steps.iter().any(|step| matches!(step, Step::Revise { .. } | Step::Delete { .. }));
        for item in before.desk.settled.items.iter().filter(|item| item.edit.is_none()) {
            if is_revised && is_divided(item, before.desk.gold()) {
                continue;
            }
            let mut after = before.clone();
            after.answer(item, item.reading.unwrap());
            let is_same = chains(after.desk.gold()) == chains(before.desk.gold());
            prop_assert!(is_same, "{}\n{}\nAFTER\n{}", item.id, before.story(), after.story());
        }
    }

    #[test]
    fn confirming_all_at_once_changes_nothing_and_leaves_nothing_open(scene in scenes()) {
        let before = Session::new(scene);
        let mut after = before.clone();
        let open = before.desk.open_items();
        after.desk.respond(&Vec::from_iter(open.iter().map(|item| choice(item, item.reading.unwrap()))));
        let is_same = chains(after.desk.gold()) == chains(before.desk.gold());
        prop_assert!(is_same && after.desk.open_items().is_empty(), "{}\nAFTER\n{}", before.story(), after.story());
    }

    #[test]
    fn answering_until_nothing_is_open_ends(scene in scenes(), steps in steps(), pick in 0..6usize) {
        let mut session = Session::after(scene, &steps);
        for _ in 0..100 {
            let Some(item) = session.desk.result().open.into_iter().next() else { break };
            // Who insists on answers that contradict each other is asked for ever.
            let kept = item.reading.filter(|_| item.reopened.is_some());
            session.answer(&item, kept.unwrap_or(pick % item.answers.len()));
        }
        let is_stale = codes(&session.desk.settled.warnings).contains(&corefkit::Code::StaleDecision);
        prop_assert!(session.desk.open_items().is_empty() && !is_stale, "{}", session.story());
    }

    #[test]
    fn applying_a_decision_twice_changes_nothing(scene in scenes(), steps in steps()) {
        let once = Session::after(scene, &steps);
        let doubled: Vec<Decision> = once.desk.settled.decisions.iter().flat_map(|it| [it.clone(), it.clone()]).collect();
        prop_assert_eq!(outline(once.desk.under(&doubled).gold()), outline(once.desk.gold()), "{}", once.story());
    }

    #[test]
    fn the_file_gives_the_same_gold_and_items(scene in scenes(), steps in steps()) {
        let session = Session::after(scene, &steps);
        let replayed = session.desk.under_file(&session.desk.file());
        prop_assert_eq!(outline(replayed.gold()), outline(session.desk.gold()), "{}", session.story());
        prop_assert_eq!(item_lines(&replayed), item_lines(&session.desk), "{}", session.story());
        prop_assert_eq!(replayed.file(), session.desk.file());
    }

    #[test]
    fn items_have_ids_of_their_own_and_a_true_reading(scene in scenes(), steps in steps()) {
        let session = Session::after(scene, &steps);
        let mut ids = BTreeSet::new();
        for item in &session.desk.settled.items {
            prop_assert!(ids.insert(item.id), "{}", session.story());
            prop_assert!(item.reopened.is_none() || item.status == Status::Open);
            if item.edit.is_none() {
                let mut promise = Promise::new(item, item.reading.unwrap(), session.gold()).unwrap();
                promise.forget_joined_rivals(session.gold());
                let is_true = !session.can_check(&promise) || is_divided(item, session.desk.gold()) || promise.holds(session.gold());
                prop_assert!(is_true, "{} {promise:?}\n{}", item.id, session.story());
            }
        }
    }
}
