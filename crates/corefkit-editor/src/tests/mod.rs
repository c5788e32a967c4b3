//! The editor as its page meets it: through calls and replies, on real files.

mod corrections;
mod edits;
mod harness;
mod random_edits;
mod storage;
mod suggestions;
mod texts;
