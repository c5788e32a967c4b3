//! Algorithms that know nothing of language.

mod assignment;
mod components;
mod diff;
mod groups;
mod hypergeometric;

pub(crate) use assignment::{Edge, assign};
pub(crate) use components::Components;
pub(crate) use diff::{Change, diff};
pub(crate) use groups::Groups;
pub(crate) use hypergeometric::expected_n_log_n;
