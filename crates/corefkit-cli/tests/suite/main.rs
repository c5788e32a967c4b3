//! The command, run as users run it.

mod docs;
mod score;
mod support;
