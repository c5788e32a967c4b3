//! The editor of `corefkit annotate`: the gold standard that is open, each change to it, and the server of its page.

mod editor;
mod server;

pub use editor::{Change, Editor, Screen, edit};
pub use server::Server;
