//! The columns after those of CoNLL-U, and the openers in them, such as `(EntityID=1|MarkableID=m1|Min=2`.

/// The columns of the layers, counted from 0.
pub(super) const IDENTITY: usize = 10;
pub(super) const BRIDGING: usize = 11;
pub(super) const DISCOURSE_DEIXIS: usize = 12;
pub(super) const REFERENCE: usize = 13;
pub(super) const NOM_SEM: usize = 14;

/// The openers of a cell, each without its `(`.
pub(super) fn openers(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('(').skip(1)
}

/// The closers of a cell, each with its `)`. They stand before its openers.
pub(super) fn closers(cell: &str) -> impl Iterator<Item = &str> {
    let before_openers = cell.split_once('(').map_or(cell, |(before, _)| before);
    let closers = if before_openers == "_" { "" } else { before_openers };
    closers.split_inclusive(')')
}

/// The `name=value` items of an opener.
pub(super) fn items(opener: &str) -> impl Iterator<Item = (&str, &str)> {
    opener.trim_end_matches(')').split('|').filter_map(|item| item.split_once('='))
}

/// The value of an opener's item `name`.
pub(super) fn item<'a>(opener: &'a str, name: &str) -> Option<&'a str> {
    items(opener).find(|&(other, _)| other == name).map(|(_, value)| value)
}
