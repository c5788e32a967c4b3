//! The command, run as users run it.

mod compat;
mod convert;
mod docs;
mod learning;
mod messages;
mod outputs;
mod released;
mod score;
mod snapshots;
mod support;
