//! The command, run as users run it.

mod compat;
mod convert;
mod docs;
mod score;
mod support;
