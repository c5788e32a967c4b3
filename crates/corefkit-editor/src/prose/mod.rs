//! A document's text as the editor shows it: one string, with a line for each paragraph.
//!
//! Mentions are held as [`Passage`]s of that string, and not as nodes. So they can begin and end inside a word, and
//! nothing has to be renumbered when they do. Words are only split in a copy, by [`Prose::split`], which is why
//! removing such a mention makes the word whole again.

mod clitics;
mod indexed;
mod layout;
mod nodes;
mod passage;

use std::collections::BTreeSet;

use corefkit::model::{Draft, Extent};
use corefkit::{Document, IdVec};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

pub use clitics::APOSTROPHES;
pub use indexed::IndexedText;
pub use layout::ZERO;
pub use nodes::NodePlaces;
pub use passage::{Passage, Run};

/// Quoted words are cut after this many characters.
const LONGEST_QUOTE: usize = 40;

pub struct Prose {
    pub text: IndexedText,
    /// Of the document that it was made from.
    pub nodes: NodePlaces,
}

impl Prose {
    pub fn new(document: &Document) -> Self {
        let (text, runs) = layout::lay_out(document);
        Self { text: IndexedText::new(text), nodes: NodePlaces { runs } }
    }

    /// The one way to write the characters of `runs`: in order, without white space at an edge, and with a gap only
    /// where something is left out. Nothing if they are blank, leave the text, or part a character.
    pub fn tidy(&self, runs: &[Run]) -> Option<Passage> {
        let mut sorted = Vec::with_capacity(runs.len());
        for &run in runs {
            if run.start > run.end || !self.is_between_characters(run.start) || !self.is_between_characters(run.end) {
                return None;
            }
            sorted.extend(self.trimmed(run));
        }
        sorted.sort_unstable();
        let mut joined: Vec<Run> = Vec::with_capacity(sorted.len());
        for run in sorted {
            match joined.last_mut() {
                Some(last) if self.trimmed(Run { start: last.end, end: run.start }).is_none() => {
                    last.end = last.end.max(run.end);
                }
                _ => joined.push(run),
            }
        }
        joined.try_into().ok()
    }

    /// A character is what a reader takes for one, such as a letter with its accents or a joined emoji.
    fn is_between_characters(&self, position: u32) -> bool {
        let text = self.text.as_str();
        let byte = self.text.byte_of(position);
        if self.text.position_of(byte) != position {
            return false;
        }
        // The input may have a word that begins with an accent.
        let is_edge_of_node = self.nodes.node_around(position).is_none();
        is_edge_of_node || GraphemeCursor::new(byte as usize, text.len(), true).is_boundary(text, 0) == Ok(true)
    }

    /// Nothing if `run` is blank.
    fn trimmed(&self, run: Run) -> Option<Run> {
        let words = self.text.slice(run);
        let without_start = words.trim_start();
        if without_start.is_empty() {
            return None;
        }
        let start = run.start + indexed::length(&words[..words.len() - without_start.len()]);
        let end = run.end - indexed::length(&words[words.trim_end().len()..]);
        Some(Run { start, end })
    }

    /// The passage of an `extent` of the document. Its words may have white space at their edges, which is left out.
    pub fn passage_of(&self, extent: &Extent) -> Passage {
        let passage = self.nodes.passage_of(extent);
        self.tidy(passage.runs()).unwrap_or(passage)
    }

    /// The words of `passage` on one line, with `…` for a gap, and cut short if they are many.
    pub fn quote(&self, passage: &Passage) -> String {
        quote(&self.text, passage)
    }

    /// `run`, and so many nodes after it if the text has those.
    pub fn with_next_words(&self, run: Run, count: u32) -> Run {
        let mut nodes = self.nodes.span_of(run);
        nodes.end = (nodes.end + count).min(self.nodes.runs.len() as u32);
        self.nodes.run_of(nodes)
    }

    /// The positions inside words at which a mention often begins or ends. See [`clitics`].
    pub fn seams(&self) -> Vec<u32> {
        let mut seams = Vec::new();
        for (byte, _) in self.text.as_str().match_indices(APOSTROPHES) {
            let position = self.text.position_of(byte as u32);
            let Some(node) = self.nodes.node_around(position) else { continue };
            let run = self.nodes.runs[node];
            let word = self.text.slice(run);
            seams.extend(clitics::seam(word).map(|seam| run.start + indexed::length(&word[..seam])));
        }
        seams.dedup();
        seams
    }

    /// The positions at which a selection may end although there is no space, in order.
    pub fn word_breaks(&self) -> Vec<u32> {
        let mut breaks = self.seams();
        for [node, next] in self.nodes.runs.array_windows() {
            if node.end == next.start {
                breaks.push(node.end);
            }
        }
        breaks.sort_unstable();
        breaks
    }

    /// The text of `document`, which this prose is of, with its words split at `positions`. Also the new nodes' places.
    pub fn split(&self, document: &Document, positions: impl IntoIterator<Item = u32>) -> (Draft, NodePlaces) {
        let cuts: BTreeSet<u32> = positions.into_iter().filter_map(|position| self.cut_at(position)).collect();
        let mut cut_bytes = Vec::with_capacity(cuts.len());
        let mut runs = IdVec::with_capacity(self.nodes.runs.len() + cuts.len());
        let mut cuts = cuts.into_iter().peekable();
        for (node, &word) in self.nodes.runs.with_ids() {
            let mut start = word.start;
            while let Some(cut) = cuts.next_if(|&cut| cut < word.end) {
                let bytes_before = self.text.slice(Run { start: word.start, end: cut }).len() as u32;
                cut_bytes.push(document.text().bytes_of(node).start + bytes_before);
                runs.push(self.trimmed(Run { start, end: cut }).expect("a cut has a character before it"));
                start = cut;
            }
            runs.push(Run { start, end: word.end });
        }
        let mut draft = if cut_bytes.is_empty() {
            document.without_entities()
        } else {
            document.with_words_split(&cut_bytes).without_entities()
        };
        draft.shares_labels = document.shares_labels;
        (draft, NodePlaces { runs })
    }

    /// Where a word has to be cut so that a piece begins or ends at `position`. Nothing if it need not be.
    ///
    /// A word may have spaces inside, as `New York` has. The cut is then after them.
    fn cut_at(&self, position: u32) -> Option<u32> {
        let word = self.nodes.runs[self.nodes.node_around(position)?];
        self.trimmed(Run { start: word.start, end: position })?;
        Some(self.trimmed(Run { start: position, end: word.end })?.start)
    }
}

/// See [`Prose::quote`].
pub fn quote(text: &IndexedText, passage: &Passage) -> String {
    let parts: Vec<&str> = passage.runs().iter().map(|&run| text.slice(run)).collect();
    let words = parts.join(" … ").replace('\n', " ");
    match words.grapheme_indices(true).nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("{}…", words[..cut].trim_end()),
        None => words,
    }
}
