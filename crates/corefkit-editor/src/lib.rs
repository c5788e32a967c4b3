//! The editor of `corefkit annotate`, and the server of its page.
//!
//! With one input, it opens a *project*. From the bottom up:
//!
//! | Module | Job |
//! |---|---|
//! | `prose` | A document's text as it is shown, and places in that |
//! | `annotation` | Mentions and entities with lasting keys, and the changes between their states |
//! | `edit` | From what a person asks for to those changes |
//! | `storage` | The journal, the output, and the lock on it |
//! | `assistant` | Suggestions, proposals and the review |
//! | `project` | Puts those together, and answers the page |
//!
//! With several inputs, `adjudication` serves their gold standard to the same page. Its record is the decisions file.

mod adjudication;
mod annotation;
mod assistant;
mod edit;
mod project;
mod prose;
mod server;
mod sitting;
mod storage;
#[cfg(test)]
mod tests;

pub use sitting::annotate;
