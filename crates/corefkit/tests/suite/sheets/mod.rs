//! The round of `adjudicate` on disk: the sheet of open items, and the decisions beside the gold.

mod answers;
mod conflicts;
mod files;
mod project;
mod released;
mod revisions;
mod workbooks;
