//! What is known of each mention beyond its nodes: its head, its maximal span and its profile.

use crate::grammar::Profile;
use crate::model::{NodeId, Span};

/// What is known of a mention beyond its nodes. Positions are in the shared coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The annotated head, or else the parse's.
    pub head: Option<NodeId>,
    /// The mention with all its head's modifiers.
    pub maximal: Option<Span>,
    /// Whether its head is an empty node.
    pub is_zero: bool,
    /// Its type, number and class.
    pub profile: Profile,
}
