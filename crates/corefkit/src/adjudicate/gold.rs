//! A gold standard in the making, and what each decision does to it.

use foldhash::{HashMap, HashSet};

use super::{Action, Anchor, Decision};
use crate::agreement::{AlignedAnnotations, DisputeKind, Disputes};
use crate::align::Side;
use crate::model::{Extent, Span};

/// A mention that the gold has, or could have. The first entries are the candidates, in their order.
pub(super) struct Entry {
    /// In the nodes of the gold's text; none if that lacks its words.
    pub extent: Option<Extent>,
    pub is_kept: bool,
    pub entity: usize,
    /// Other readings: an entry's entity, or none for one of its own.
    pub alternatives: Vec<Option<usize>>,
    /// Those that a person set, in order.
    pub attributes: Vec<(String, String)>,
    /// Whether a person decided on its being a mention, on its span, and on its entity.
    pub decided: [bool; 3],
    /// The entry for whose sake it is in its entity, and with which it goes when an answer moves that.
    pub leader: Option<usize>,
}

pub(super) struct Gold<'a> {
    pub entries: Vec<Entry>,
    /// Its text.
    worded: &'a Side<'a>,
    /// The first annotator's text, if the gold's has some of those words split.
    unsplit: Option<&'a Side<'a>>,
    /// For each span of `unsplit` that holds a mention, that mention's span in the gold.
    narrowed: HashMap<Span, Span>,
    /// Every span that someone marked, with its entry.
    spans: HashMap<Span, (usize, Extent)>,
    entities: usize,
    /// For an entry, those whose leader it has been.
    followers: HashMap<usize, Vec<usize>>,
}

/// Which of an entry's decisions answers an item of `kind`.
pub(super) fn question(kind: DisputeKind) -> usize {
    match kind {
        DisputeKind::MarkedOrNot => 0,
        DisputeKind::Boundary => 1,
        _ => 2,
    }
}

/// Shared nodes in the text of the gold, which is that of `worded`.
pub(super) fn placed(worded: &Side, shared: &Extent) -> Option<Extent> {
    if worded.document().text().node_count() == 0 { Some(shared.clone()) } else { worded.own_extent(shared) }
}

impl<'a> Gold<'a> {
    /// With each candidate kept, in an entity of its own.
    pub fn new(disputes: &Disputes, panel: &'a AlignedAnnotations<'a>) -> Self {
        let worded = panel.text_side();
        let mut gold = Self {
            entries: Vec::new(),
            worded,
            unsplit: panel.split_text.is_some().then(|| panel.first_with_words()),
            narrowed: HashMap::default(),
            spans: HashMap::default(),
            entities: 0,
            followers: HashMap::default(),
        };
        for (number, candidate) in disputes.candidates.iter().enumerate() {
            gold.add(placed(worded, disputes.extent(number)));
            for shared in candidate.units.iter().map(|&unit| disputes.units.extent(unit)) {
                let Some(extent) = placed(worded, shared) else { continue };
                if let Some(whole_words) = gold.unsplit.and_then(|unsplit| placed(unsplit, shared)) {
                    gold.narrowed.entry(whole_words.span()).or_insert(extent.span());
                }
                gold.spans.entry(extent.span()).or_insert((number, extent));
            }
        }
        gold
    }

    /// Where `anchor` is in the gold's text. It may have been made before words near it were split.
    pub fn find(&self, anchor: &Anchor) -> Option<Span> {
        if let Some(span) = anchor.find(self.worded.document().text()) {
            return Some(span);
        }
        let unsplit = self.unsplit?;
        let whole_words = anchor.find(unsplit.document().text())?;
        match self.narrowed.get(&whole_words) {
            Some(&span) => Some(span),
            None => Some(placed(self.worded, &unsplit.shared_span(whole_words).into())?.span()),
        }
    }

    fn add(&mut self, extent: Option<Extent>) -> usize {
        let (is_kept, entity) = (extent.is_some(), self.new_entity());
        let (alternatives, attributes, decided, leader) = Default::default();
        self.entries.push(Entry { is_kept, extent, entity, alternatives, attributes, decided, leader });
        self.entries.len() - 1
    }

    pub fn new_entity(&mut self) -> usize {
        self.entities += 1;
        self.entities - 1
    }

    pub fn entity_count(&self) -> usize {
        self.entities
    }

    pub fn entry_at(&self, span: Span) -> Option<usize> {
        self.spans.get(&span).map(|&(entry, _)| entry)
    }

    /// Puts `entries` in the entity of `target`, or else in a new one.
    pub fn put(&mut self, entries: &[usize], target: Option<usize>) {
        let entity = match target {
            Some(target) => self.entries[target].entity,
            None => self.new_entity(),
        };
        entries.iter().for_each(|&entry| self.entries[entry].entity = entity);
    }

    /// Notes that `entries` are where they are for the sake of `leader`, if of any entry.
    pub fn follow(&mut self, entries: &[usize], leader: Option<usize>) {
        entries.iter().for_each(|&entry| self.entries[entry].leader = leader);
        leader.into_iter().for_each(|leader| self.followers.entry(leader).or_default().extend(entries));
    }

    /// Applies as much of a decision as still holds, or says why not all of it does.
    pub fn apply(&mut self, decision: &Decision) -> Result<(), String> {
        let needs_target = matches!(decision.action, Action::Same | Action::Merge | Action::Alternative);
        let target = match &decision.target {
            None if needs_target => return Err("it has no target".into()),
            None => None,
            Some(anchor) => {
                let entry = self.find(anchor).and_then(|span| self.entry_at(span));
                Some(entry.ok_or_else(|| format!("nobody marks `{anchor}` any more"))?)
            }
        };
        let (mut entries, mut lost) = (Vec::new(), None);
        for anchor in &decision.mentions {
            match self.find(anchor).and_then(|span| self.mark(span, decision)) {
                Some(entry) => entries.push(entry),
                None => lost = Some(format!("`{anchor}` is not in the text, or nobody marks it any more")),
            }
        }
        match decision.action {
            Action::Same | Action::Apart => self.link(&entries, target, decision.settles.is_some()),
            Action::Merge => {
                let merged: HashSet<usize> = entries.iter().map(|&entry| self.entries[entry].entity).collect();
                let all: Vec<usize> =
                    (0..self.entries.len()).filter(|&entry| merged.contains(&self.entries[entry].entity)).collect();
                self.put(&all, target);
            }
            Action::Attribute => {
                let [name, value] = decision.attribute.clone().ok_or("it names no attribute")?;
                entries.iter().for_each(|&entry| self.entries[entry].attributes.push((name.clone(), value.clone())));
            }
            Action::Alternative => {
                for &entry in &entries {
                    let entity = |reading: &Option<usize>| reading.map(|other| self.entries[other].entity);
                    match self.entries[entry].alternatives.iter().position(|known| entity(known) == entity(&target)) {
                        Some(known) => _ = self.entries[entry].alternatives.remove(known),
                        None => self.entries[entry].alternatives.push(target),
                    }
                }
            }
            Action::Mention | Action::NoMention => {}
        }
        lost.map_or(Ok(()), Err)
    }

    /// The entry at `span`, once `decision` has said whether it is a mention. A free edit makes one where there is none.
    fn mark(&mut self, span: Span, decision: &Decision) -> Option<usize> {
        let is_removed = decision.action == Action::NoMention;
        if decision.settles.is_none() && !is_removed && !self.spans.contains_key(&span) {
            let entry = self.add(Some(span.into()));
            self.spans.insert(span, (entry, span.into()));
        }
        let (number, extent) = self.spans.get(&span)?;
        let entry = &mut self.entries[*number];
        let asked = decision.settles.map(question);
        let is_on_mention = is_removed || decision.action == Action::Mention;
        if asked.is_none_or(|asked| asked < 2) {
            (entry.is_kept, entry.decided[0]) = (!is_removed, entry.decided[0] || is_on_mention || !entry.is_kept);
        }
        if asked.is_none_or(|asked| asked == 1) {
            (entry.extent, entry.decided[1]) = (Some(extent.clone()), entry.decided[1] || is_on_mention);
        }
        Some(*number)
    }

    /// An answer takes along the followers that are still with their leader. A free edit moves just what it names.
    fn link(&mut self, entries: &[usize], target: Option<usize>, is_answer: bool) {
        let mut moved: HashSet<usize> = entries.iter().copied().collect();
        let (mut all, mut at) = (entries.to_vec(), 0);
        while let Some(&leader) = all.get(at).filter(|_| is_answer) {
            let follows = |&&follower: &&usize| {
                let own = &self.entries[follower];
                own.leader == Some(leader) && own.entity == self.entries[leader].entity && moved.insert(follower)
            };
            all.extend(self.followers.get(&leader).into_iter().flatten().filter(follows));
            at += 1;
        }
        self.put(&all, target);
        self.follow(entries, target.filter(|_| is_answer));
        entries.iter().for_each(|&entry| self.entries[entry].decided[2] = true);
    }
}
