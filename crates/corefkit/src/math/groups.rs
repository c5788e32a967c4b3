//! Items sorted into numbered groups, in linear time and two allocations.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::Id;

/// Lists of items, one for each number up to a count. Each keeps its items in their order.
pub(crate) struct Groups<I, T> {
    starts: Vec<u32>,
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T: Copy + Default> Groups<I, T> {
    pub fn new(count: usize, items: impl Iterator<Item = (I, T)> + Clone) -> Self {
        // Counted two places up, so that filling leaves each start where it belongs.
        let mut starts = vec![0u32; count + 2];
        items.clone().for_each(|(group, _)| starts[group.index() + 2] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut sorted = vec![T::default(); starts[count + 1] as usize];
        for (group, item) in items {
            let next = &mut starts[group.index() + 1];
            sorted[*next as usize] = item;
            *next += 1;
        }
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
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

impl<I: Id, T> Index<I> for Groups<I, T> {
    type Output = [T];

    fn index(&self, group: I) -> &[T] {
        &self.items[self.starts[group.index()] as usize..self.starts[group.index() + 1] as usize]
    }
}

impl<I: Id, T> IndexMut<I> for Groups<I, T> {
    fn index_mut(&mut self, group: I) -> &mut [T] {
        &mut self.items[self.starts[group.index()] as usize..self.starts[group.index() + 1] as usize]
    }
}
