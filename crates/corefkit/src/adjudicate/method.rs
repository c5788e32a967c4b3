//! The ways to find the entities.

use crate::choice::choice;

choice! {
    /// How the entities are found where there are three annotators or more.
    #[derive(Default)]
    pub enum Method {
        /// Weigh each annotator's votes by how often they miss links and make false ones.
        #[default]
        Weighted = "weighted",
        /// Link two mentions if most annotators do; chains of such links form the entities.
        Majority = "majority",
    }
}
