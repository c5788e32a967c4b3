//! The ways to find the entities.

use crate::choice::choice;

choice! {
    /// How the entities are found where there are three annotators or more.
    #[derive(Default)]
    pub enum Method {
        /// The partition that is likeliest, given how often each annotator finds and invents links.
        #[default]
        Weighted = "weighted",
        /// The links that most annotators made, closed transitively.
        Majority = "majority",
    }
}
