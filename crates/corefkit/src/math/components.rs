//! The transitive closure of links between numbered things.

use petgraph::unionfind::UnionFind;

/// Things that are joined, directly or through others.
pub(crate) struct Components {
    sets: UnionFind<u32>,
}

impl Components {
    /// `count` things, each on its own.
    pub fn new(count: usize) -> Self {
        Self { sets: UnionFind::new(count) }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        self.sets.union(a, b);
    }

    pub fn are_joined(&mut self, a: u32, b: u32) -> bool {
        self.sets.find_mut(a) == self.sets.find_mut(b)
    }

    /// Each thing's component, numbered in order of first appearance, and the number of components.
    pub fn numbered(self) -> (Vec<u32>, usize) {
        // At first a component is named by one of its members, its root.
        let mut components = self.sets.into_labeling();
        let mut number_of_root: Vec<Option<u32>> = vec![None; components.len()];
        let mut count = 0;
        for component in &mut components {
            let root = *component as usize;
            if let Some(number) = number_of_root[root] {
                *component = number;
            } else {
                number_of_root[root] = Some(count);
                *component = count;
                count += 1;
            }
        }
        (components, count as usize)
    }
}
