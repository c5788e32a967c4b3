//! The measures as their papers state them, over sets and pairs, with no thought of speed.

use std::collections::BTreeSet;

pub type Entity = BTreeSet<usize>;

pub fn entities(labels: &[Option<u32>]) -> Vec<Entity> {
    let ids: BTreeSet<u32> = labels.iter().flatten().copied().collect();
    ids.into_iter().map(|id| (0..labels.len()).filter(|&word| labels[word] == Some(id)).collect()).collect()
}

fn size(entity: &Entity) -> f64 {
    entity.len() as f64
}

fn shared(a: &Entity, b: &Entity) -> f64 {
    a.intersection(b).count() as f64
}

fn total(entities: &[Entity], term: impl Fn(&Entity) -> f64) -> f64 {
    entities.iter().map(term).sum()
}

fn divide(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

fn links(entities: &[Entity]) -> f64 {
    total(entities, |entity| size(entity) - 1.0)
}

/// The pieces into which `other` cuts an entity. A mention that it lacks is a piece of its own.
pub fn pieces(entity: &Entity, other: &[Entity]) -> f64 {
    let found = total(other, |piece| shared(entity, piece));
    total(other, |piece| shared(entity, piece).min(1.0)) + size(entity) - found
}

pub fn mentions(key: &[Entity], response: &[Entity]) -> f64 {
    divide(total(key, |k| total(response, |r| shared(k, r))), total(key, size))
}

pub fn muc(key: &[Entity], response: &[Entity]) -> f64 {
    divide(total(key, |k| size(k) - pieces(k, response)), links(key))
}

pub fn bcub(key: &[Entity], response: &[Entity]) -> f64 {
    let earned = |k: &Entity, mention: &usize| {
        response.iter().find(|r| r.contains(mention)).map_or(0.0, |r| shared(k, r) / size(k))
    };
    divide(total(key, |k| k.iter().map(|mention| earned(k, mention)).sum()), total(key, size))
}

pub fn core(key: &[Entity], response: &[Entity]) -> f64 {
    divide(total(key, |k| response.iter().map(|r| shared(k, r) - 1.0).fold(0.0, f64::max)), links(key))
}

/// Tries every pairing.
fn best(key: &[Entity], response: &[Entity], similarity: fn(&Entity, &Entity) -> f64) -> f64 {
    let Some((first, rest)) = key.split_first() else { return 0.0 };
    let paired = |at: usize| {
        similarity(first, &response[at]) + best(rest, &[&response[..at], &response[at + 1..]].concat(), similarity)
    };
    (0..response.len()).map(paired).fold(best(rest, response, similarity), f64::max)
}

pub fn ceafm(key: &[Entity], response: &[Entity]) -> f64 {
    divide(best(key, response, shared), total(key, size))
}

pub fn ceafe(key: &[Entity], response: &[Entity]) -> f64 {
    divide(best(key, response, |k, r| 2.0 * shared(k, r) / (size(k) + size(r))), key.len() as f64)
}

pub fn exclusive_core(key: &[Entity], response: &[Entity]) -> f64 {
    divide(best(key, response, |k, r| shared(k, r) - 1.0), links(key))
}

/// The pairs of mentions that are, or are not, in one entity.
fn pairs(entities: &[Entity], together: bool) -> BTreeSet<(usize, usize)> {
    let mentions = || entities.iter().flatten().copied();
    let all = mentions().flat_map(|a| mentions().filter(move |&b| a < b).map(move |b| (a, b)));
    all.filter(|(a, b)| entities.iter().any(|entity| entity.contains(a) && entity.contains(b)) == together).collect()
}

pub fn lea(key: &[Entity], response: &[Entity]) -> f64 {
    let resolved = |k: &Entity| match pairs(std::slice::from_ref(k), true) {
        wanted if wanted.is_empty() => f64::from(response.contains(k)),
        wanted => wanted.intersection(&pairs(response, true)).count() as f64 / wanted.len() as f64,
    };
    divide(total(key, |k| size(k) * resolved(k)), total(key, size))
}

pub fn blanc_f1(key: &[Entity], response: &[Entity]) -> f64 {
    let classes = [true, false].map(|together| (pairs(key, together), pairs(response, together)));
    let classes = classes.iter().filter(|(key, _)| !key.is_empty());
    let f1s: Vec<f64> =
        classes.map(|(k, r)| 2.0 * k.intersection(r).count() as f64 / (k.len() + r.len()) as f64).collect();
    divide(f1s.iter().sum(), f1s.len() as f64)
}

/// Without the mentions that `other` lacks.
pub fn matched(entities: &[Entity], other: &[Entity]) -> Vec<Entity> {
    let theirs: Entity = other.iter().flatten().copied().collect();
    entities.iter().map(|entity| entity & &theirs).filter(|entity| !entity.is_empty()).collect()
}

pub fn entropy(entities: &[Entity]) -> f64 {
    let all = total(entities, size);
    total(entities, |entity| -size(entity) / all * (size(entity) / all).log2())
}

pub fn mutual_information(key: &[Entity], response: &[Entity]) -> f64 {
    let cells: Vec<Entity> =
        key.iter().flat_map(|k| response.iter().map(move |r| k & r)).filter(|cell| !cell.is_empty()).collect();
    entropy(key) + entropy(response) - entropy(&cells)
}

pub fn h(key: &[Entity], response: &[Entity]) -> f64 {
    let (k, r) = (matched(key, response), matched(response, key));
    mentions(key, response) * if r.len() < 2 { 1.0 } else { mutual_information(&k, &r) / entropy(&r) }
}

fn discounted(value: f64, key: &[Entity], response: &[Entity]) -> f64 {
    let f1 = 2.0 * total(&matched(key, response), size) / (total(key, size) + total(response, size));
    if value > 0.0 { value * f1 } else { value }
}

pub fn h_adjusted(key: &[Entity], response: &[Entity]) -> f64 {
    let (k, r) = (matched(key, response), matched(response, key));
    let all = total(&k, size);
    let choose =
        |n: f64, k: f64| (0..k as u32).map(|i| (n - f64::from(i)).max(0.0) / f64::from(i + 1)).product::<f64>();
    let expected_cell = |a: f64, b: f64| -> f64 {
        let chance = |n: f64| choose(a, n) * choose(all - a, b - n) / choose(all, b);
        (1..=a.min(b) as u32).map(f64::from).map(|n| chance(n) * n / all * (all * n / (a * b)).log2()).sum()
    };
    let expected = total(&k, |a| total(&r, |b| expected_cell(size(a), size(b))));
    let room = (entropy(&k) + entropy(&r)) / 2.0 - expected;
    discounted(if room < 1e-12 { 1.0 } else { (mutual_information(&k, &r) - expected) / room }, key, response)
}

pub fn kappa(key: &[Entity], response: &[Entity]) -> Option<f64> {
    let (k, r) = (matched(key, response), matched(response, key));
    let (possible, both) = (total(&k, size) - 1.0, muc(&k, &r) * links(&k));
    let observed = 1.0 - (links(&k) + links(&r) - 2.0 * both) / possible;
    let expected = (links(&k) * links(&r) + (possible - links(&k)) * (possible - links(&r))) / (possible * possible);
    (possible > 0.0 && expected < 1.0).then(|| discounted((observed - expected) / (1.0 - expected), key, response))
}
