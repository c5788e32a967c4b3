//! Builds a text node by node, as the readers of tokenised formats do.
//!
//! The content is then the words with a space between them, and a line end between sentences.

use super::{Dependency, EmptyNode, Text, TextKind};
use crate::Id;
use crate::model::{Bytes, NodeId, Span};

/// Nearly all words have at most this many bytes.
const SHORT_WORD: usize = 16;

/// The bytes of an average word with the space after it.
const BYTES_PER_NODE: usize = 6;

impl Text {
    /// A text of these sentences of words.
    pub fn from_sentences<S: AsRef<str>>(sentences: impl IntoIterator<Item = impl IntoIterator<Item = S>>) -> Self {
        let mut text = Self::new(TextKind::Words);
        for sentence in sentences {
            for word in sentence {
                text.push(word.as_ref());
            }
            text.end_sentence();
        }
        text
    }

    /// Makes room for about this many more nodes.
    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.nodes.as_mut_vec().reserve(nodes);
        self.content.reserve(nodes * BYTES_PER_NODE);
    }

    /// Appends a word.
    pub fn push(&mut self, word: &str) -> NodeId {
        self.push_from(word, word)
    }

    /// Appends `word`. This is faster than [`push`](Self::push) if `word` is a slice of `around`, such as its file.
    ///
    /// It is inlined with all that it calls, since the readers run it for every word.
    #[inline(always)]
    pub(crate) fn push_from(&mut self, around: &str, word: &str) -> NodeId {
        self.push_separator();
        let bytes = append_word(&mut self.content, around, word);
        self.add_node(bytes)
    }

    /// Appends many words in one copy. In `joined`, they have one byte between them.
    ///
    /// `starts` are their offsets, and last where another word would begin. `openers` are the numbers of the words
    /// that begin a sentence, apart from the first. So `"It shut\nWhy"` has the starts 0, 3, 8, 12 and the opener 2.
    pub(crate) fn push_joined(&mut self, joined: &str, starts: &[u16], openers: &[u32]) {
        self.push_separator();
        let bytes_before = self.content.len() as u32;
        let nodes_before = self.node_count();
        self.content.push_str(joined);
        let mut words = starts.array_windows().map(|&[start, next_start]| {
            Span::new(bytes_before + u32::from(start), bytes_before + u32::from(next_start) - 1)
        });
        // The first word begins a sentence if the last one was ended.
        if let Some(first_word) = words.next() {
            self.add_node(first_word);
        }
        self.nodes.extend(words);
        self.sentence_starts.extend(openers.iter().map(|opener| NodeId::new(nodes_before + opener)));
    }

    /// Writes what comes before the next word.
    #[inline(always)]
    fn push_separator(&mut self) {
        if self.content.is_empty() {
            return;
        }
        // Pushing a constant is faster than pushing a character that was chosen first.
        if self.in_sentence {
            self.content.push(' ');
        } else {
            self.content.push('\n');
        }
    }

    /// Appends an empty node.
    pub fn push_empty(&mut self, form: &str, dependencies: Vec<Dependency>) -> NodeId {
        let end = self.content.len() as u32;
        let node = self.add_node(Span::new(end, end));
        self.allows_empty_nodes = true;
        self.empty_nodes.push(EmptyNode { node, form: form.into(), dependencies });
        node
    }

    /// Appends an empty node that depends on the last word, in a way that is not known.
    pub fn push_dependent(&mut self, form: &str) -> NodeId {
        let last_node = self.last_node();
        let parent = match self.empty_nodes.last() {
            // Empty nodes in a row share their parent.
            Some(empty) if Some(empty.node) == last_node => empty.dependencies.first().and_then(|first| first.parent),
            _ => last_node,
        };
        self.push_empty(form, vec![Dependency { parent, relation: "_".into() }])
    }

    /// Adds the node at `bytes` of the content, and begins a sentence with it if none is open.
    #[inline(always)]
    pub(super) fn add_node(&mut self, bytes: Span<Bytes>) -> NodeId {
        if !self.in_sentence {
            self.sentence_starts.push(self.nodes.next_id());
            self.in_sentence = true;
        }
        self.nodes.add(bytes)
    }

    /// Appends a sentence without nodes.
    pub(crate) fn push_empty_sentence(&mut self) {
        self.sentence_starts.push(self.next_node());
        self.end_sentence();
    }

    /// Makes the next node the first of a sentence.
    pub fn end_sentence(&mut self) {
        self.in_sentence = false;
    }

    /// Notes that the format could have written empty nodes, so that their absence counts.
    pub fn allow_empty_nodes(&mut self) {
        self.allows_empty_nodes = true;
    }

    /// Notes that empty nodes may be mentions, but are no part of longer ones.
    pub(crate) fn ignore_empty_nodes_in_spans(&mut self) {
        self.allows_empty_nodes = false;
    }

    /// Sets the parents of the empty node at `node`, if that is one.
    pub(crate) fn set_dependencies(&mut self, node: NodeId, dependencies: Vec<Dependency>) {
        if let Some(position) = self.position_of_empty_node(node) {
            self.empty_nodes[position].dependencies = dependencies;
        }
    }

    /// Treats a text whose words are all masked as one whose words are not given.
    pub(crate) fn forget_placeholders(&mut self) {
        if self.kind == TextKind::Words && self.words().all(|node| is_mask(self.word(node))) {
            self.kind = TextKind::Unspelled;
        }
    }
}

/// Corpora whose text is under licence mask it: OntoNotes' skeletons have `[WORD]`, and GUM an `_` for each letter.
fn is_mask(word: &str) -> bool {
    matches!(word, "-" | "[WORD]" | "[MASK]") || word.bytes().all(|byte| byte == b'_')
}

/// Appends `word` to `content`, and tells where it is there.
///
/// Copying a fixed length is faster than copying one that varies. So a short word is copied with what follows it in
/// `around`, and the surplus is cut off again.
#[inline(always)]
fn append_word(content: &mut String, around: &str, word: &str) -> Span<Bytes> {
    let start = content.len();
    let end = start + word.len();
    // If `word` is no slice of `around`, this is out of its range.
    let offset = word.as_ptr().addr().wrapping_sub(around.as_ptr().addr());
    if word.len() <= SHORT_WORD
        && let Some(word_with_surplus) = around.get(offset..offset.wrapping_add(SHORT_WORD))
    {
        content.push_str(word_with_surplus);
    } else {
        content.push_str(word);
    }
    content.truncate(end);
    Span::new(start as u32, end as u32)
}
