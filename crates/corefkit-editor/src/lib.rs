//! The editor of `corefkit annotate`: the gold standard that is open, each change to it, and the server of its page.

mod editor;
mod messages;
mod server;

pub use editor::{Editor, edit};
pub use server::Server;
