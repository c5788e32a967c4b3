//! The editor as its page meets it: through calls and replies, on real files.

mod corrections;
mod edits;
mod gold;
mod gold_and_files;
mod harness;
mod random_edits;
mod random_rulings;
mod storage;
mod suggestions;
mod team;
mod texts;
