//! Items sorted into numbered groups, in linear time and two allocations.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use crate::Id;

/// A list of items for each id, like a `Vec<Vec<T>>`, but stored end to end.
///
/// The groups `[a, b]`, `[]` and `[c]` are the items `[a, b, c]` with the starts `[0, 2, 2, 3]`.
pub(crate) struct Groups<I, T> {
    /// Where each group begins in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T: Copy + Default> Groups<I, T> {
    /// Sorts `items` into `count` groups, by counting sort. Within a group, they keep their order.
    pub fn new(count: usize, items: impl Iterator<Item = (I, T)> + Clone) -> Self {
        // The size of group g is counted in slot g + 2, so that the running sums put its start in slot g + 1.
        let mut starts = vec![0u32; count + 2];
        // Callers pass nested iterators, which `for_each` runs faster than a `for` loop does. So both passes use it.
        items.clone().for_each(|(group, _)| starts[group.index() + 2] += 1);
        for slot in 1..starts.len() {
            starts[slot] += starts[slot - 1];
        }
        // Slot g + 1 then moves along group g as that fills. It stops at the start of group g + 1, as it should.
        let item_count = starts[count + 1] as usize;
        let mut sorted = vec![T::default(); item_count];
        items.for_each(|(group, item)| {
            let next = &mut starts[group.index() + 1];
            sorted[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items: sorted, id: PhantomData }
    }
}

impl<I, T> Default for Groups<I, T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Groups<I, T> {
    /// Adds a group after the others.
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }

    /// Each group with its id.
    pub fn with_ids(&self) -> impl Iterator<Item = (I, &[T])> + Clone {
        self.iter().enumerate().map(|(index, items)| (I::from_index(index), items))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.array_windows().map(|&[start, end]| &self.items[start as usize..end as usize])
    }

    /// Where a group is in `items`.
    #[inline]
    fn range(&self, group: I) -> Range<usize> {
        self.starts[group.index()] as usize..self.starts[group.index() + 1] as usize
    }
}

impl<I: Id, T> Index<I> for Groups<I, T> {
    type Output = [T];

    fn index(&self, group: I) -> &[T] {
        &self.items[self.range(group)]
    }
}

impl<I: Id, T> IndexMut<I> for Groups<I, T> {
    fn index_mut(&mut self, group: I) -> &mut [T] {
        let range = self.range(group);
        &mut self.items[range]
    }
}
