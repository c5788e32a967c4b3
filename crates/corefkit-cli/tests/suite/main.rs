//! The command, run as users run it.

mod compat;
mod docs;
mod score;
mod support;
