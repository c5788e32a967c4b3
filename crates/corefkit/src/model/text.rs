//! The words, empty nodes and sentences of a document.

use unicode_normalization::char::is_combining_mark;

use super::{Bytes, Extent, NodeId, Span};
use crate::Id;

/// Nearly all words have at most this many bytes.
const SHORT_WORD: usize = 16;

/// The most words that a brief quote has.
const BRIEF: u32 = 24;

/// How much a document says about its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextKind {
    /// The words are given.
    Words,
    /// The number of words is given, but not their spelling.
    Unspelled,
    /// Nothing is given: mentions count words of a text that is elsewhere.
    #[default]
    Absent,
    /// There is no text. Each node is the name of one mention.
    Names,
}

/// An edge from an empty node to its parent.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Dependency {
    /// The parent; none for the root of the sentence.
    pub parent: Option<NodeId>,
    /// The relation, such as `nsubj`.
    pub relation: String,
}

/// A node without text, such as a dropped subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmptyNode {
    /// Its position among all nodes.
    pub node: NodeId,
    /// What is understood, if the annotation says.
    pub form: String,
    /// Its parents.
    pub dependencies: Vec<Dependency>,
}

/// A document's text, as a sequence of nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    kind: TextKind,
    content: String,
    nodes: Vec<Span<Bytes>>,
    /// The first node of each sentence.
    sentences: Vec<NodeId>,
    /// Whether the next node goes on with the last sentence.
    in_sentence: bool,
    /// In order.
    empty: Vec<EmptyNode>,
    /// Whether a mention holds the empty nodes between its ends, so that their absence counts too.
    allows_empty: bool,
    /// Whether `content` is the text as it was written, and not the words joined.
    is_running: bool,
}

impl Text {
    /// A text without nodes yet.
    pub fn new(kind: TextKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// A text of these sentences of words.
    pub fn from_sentences<S: AsRef<str>>(sentences: impl IntoIterator<Item = impl IntoIterator<Item = S>>) -> Self {
        let mut text = Self::new(TextKind::Words);
        for sentence in sentences {
            sentence.into_iter().for_each(|word| _ = text.push(word.as_ref()));
            text.end_sentence();
        }
        text
    }

    /// Running text, cut into words at spaces, around punctuation, and at the byte offsets `cuts`.
    ///
    /// Each line is a sentence.
    pub fn from_running(content: String, cuts: impl IntoIterator<Item = u32>) -> Self {
        let mut is_cut = vec![false; content.len() + 1];
        cuts.into_iter().for_each(|cut| is_cut[(cut as usize).min(content.len())] = true);
        let mut text = Self::new(TextKind::Words);
        let mut in_word = false;
        for (offset, character) in content.char_indices() {
            if character.is_whitespace() {
                in_word = false;
                text.in_sentence &= character != '\n';
                continue;
            }
            let end = (offset + character.len_utf8()) as u32;
            let is_letter = character.is_alphanumeric() || !character.is_ascii() && is_combining_mark(character);
            match text.nodes.last_mut() {
                Some(word) if in_word && is_letter && !is_cut[offset] => word.end = end,
                _ => _ = text.add(Span::new(offset as u32, end)),
            }
            in_word = is_letter;
        }
        Self { content, in_sentence: false, is_running: true, ..text }
    }

    /// These words and sentences in the running text `content`, if it has just those with white space between them.
    pub(crate) fn placed_in(&self, content: String) -> Option<Self> {
        let mut end = 0;
        let place = |node| {
            let start = content.len() - content[end..].trim_start().len();
            end = start + content[start..].starts_with(self.word(node)).then(|| self.word(node).len())?;
            Some(Span::new(start as u32, end as u32))
        };
        let nodes = (0..self.node_count()).map(place).collect::<Option<_>>()?;
        Some(Self { content, nodes, is_running: true, ..self.clone() })
    }

    /// This text with its words split at the byte offsets `cuts`, which are in order, and what became of each node.
    pub(super) fn split(&self, cuts: &[u32]) -> (Self, Vec<Span>) {
        let mut cuts = cuts.iter().copied().peekable();
        let mut nodes = Vec::new();
        let mut pieces = Vec::new();
        for word in &self.nodes {
            let first = nodes.len() as NodeId;
            let mut start = word.start;
            while let Some(cut) = cuts.next_if(|&cut| cut < word.end) {
                // A word may have spaces inside, as `New York`.
                let length = self.content[start as usize..cut as usize].trim_end().len();
                nodes.push(Span::new(start, start + length as u32));
                start = cut;
            }
            nodes.push(Span::new(start, word.end));
            pieces.push(Span::new(first, nodes.len() as NodeId));
        }
        let moved = |node: NodeId| pieces.get(node as usize).map_or(nodes.len() as NodeId, |span: &Span| span.start);
        let sentences = self.sentences.iter().map(|&start| moved(start)).collect();
        let mut empty = self.empty.clone();
        for empty in &mut empty {
            empty.node = moved(empty.node);
            for dependency in &mut empty.dependencies {
                dependency.parent = dependency.parent.map(moved);
            }
        }
        (Self { nodes, sentences, empty, ..self.clone() }, pieces)
    }

    /// Whether [`content`](Self::content) is the text as it was written, and not the words with spaces between them.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// From the first word of `extent` to its last, counting words alone. Nothing if it has only empty nodes.
    pub fn in_words(&self, extent: &Extent) -> Option<Span> {
        let mut words = extent.nodes().filter(|&node| self.empty_node(node).is_none());
        let number = |node: NodeId| node - self.empty.partition_point(|empty| empty.node < node) as u32;
        let first = words.next()?;
        Some(Span::new(number(first), number(words.next_back().unwrap_or(first)) + 1))
    }

    /// Makes room for about this many more nodes.
    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
        self.content.reserve(nodes * 6);
    }

    /// Appends a word.
    pub fn push(&mut self, word: &str) -> NodeId {
        self.push_from(word, word)
    }

    /// Appends `word`, which is a slice of `around`.
    #[inline(always)]
    pub(crate) fn push_from(&mut self, around: &str, word: &str) -> NodeId {
        self.separate();
        let bytes = append(&mut self.content, around, word);
        self.add(bytes)
    }

    /// Appends words that have one byte between them. `starts` are their offsets, and where another would begin.
    ///
    /// `openers` are the numbers of those after the first that begin a sentence.
    pub(crate) fn push_joined(&mut self, joined: &str, starts: &[u16], openers: &[u32]) {
        self.separate();
        let (base, first) = (self.content.len() as u32, self.node_count());
        self.content.push_str(joined);
        let mut words =
            starts.windows(2).map(|ends| Span::new(base + u32::from(ends[0]), base + u32::from(ends[1]) - 1));
        words.next().into_iter().for_each(|word| _ = self.add(word));
        self.nodes.extend(words);
        self.sentences.extend(openers.iter().map(|opener| first + opener));
    }

    /// Writes what comes before the next word.
    #[inline(always)]
    fn separate(&mut self) {
        if !self.content.is_empty() {
            if self.in_sentence { self.content.push(' ') } else { self.content.push('\n') }
        }
    }

    /// Appends an empty node.
    pub fn push_empty(&mut self, form: &str, dependencies: Vec<Dependency>) -> NodeId {
        let end = self.content.len() as u32;
        let node = self.add(Span::new(end, end));
        self.allows_empty = true;
        self.empty.push(EmptyNode { node, form: form.into(), dependencies });
        node
    }

    /// Appends an empty node that depends on the last word, in a way that is not known.
    pub fn push_dependent(&mut self, form: &str) -> NodeId {
        let parent = match self.empty_nodes().last() {
            Some(last) if last.node + 1 == self.node_count() => {
                last.dependencies.first().and_then(|first| first.parent)
            }
            _ => self.node_count().checked_sub(1),
        };
        self.push_empty(form, vec![Dependency { parent, relation: "_".into() }])
    }

    #[inline(always)]
    fn add(&mut self, bytes: Span<Bytes>) -> NodeId {
        let node = self.nodes.len() as NodeId;
        if !std::mem::replace(&mut self.in_sentence, true) {
            self.sentences.push(node);
        }
        self.nodes.push(bytes);
        node
    }

    /// Appends a sentence without nodes.
    pub(crate) fn push_empty_sentence(&mut self) {
        self.sentences.push(self.node_count());
        self.in_sentence = false;
    }

    /// Makes the next node the first of a sentence.
    pub fn end_sentence(&mut self) {
        self.in_sentence = false;
    }

    /// Notes that the format could have written empty nodes, so that their absence counts.
    pub fn allow_empty_nodes(&mut self) {
        self.allows_empty = true;
    }

    /// Notes that empty nodes may be mentions, but are no part of longer ones.
    pub(crate) fn ignore_empty_nodes_in_spans(&mut self) {
        self.allows_empty = false;
    }

    /// Sets the parents of the empty node at `node`.
    pub(crate) fn set_dependencies(&mut self, node: NodeId, dependencies: Vec<Dependency>) {
        if let Ok(index) = self.empty.binary_search_by_key(&node, |empty| empty.node) {
            self.empty[index].dependencies = dependencies;
        }
    }

    /// Treats a text whose words are all masked as one whose words are not given.
    ///
    /// Corpora whose text is under licence come so: OntoNotes' skeletons have `[WORD]`, and GUM an `_` for each letter.
    pub(crate) fn forget_placeholders(&mut self) {
        let is_mask = |word: &str| matches!(word, "-" | "[WORD]" | "[MASK]") || word.bytes().all(|byte| byte == b'_');
        if self.kind == TextKind::Words && self.words().all(|node| is_mask(self.word(node))) {
            self.kind = TextKind::Unspelled;
        }
    }

    /// How much is known of the text.
    pub fn kind(&self) -> TextKind {
        self.kind
    }

    /// Whether the words are given.
    pub fn has_words(&self) -> bool {
        self.kind == TextKind::Words
    }

    /// The whole text.
    pub fn content(&self) -> &str {
        &self.content
    }

    /// The number of nodes, empty ones included.
    pub fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// All nodes, empty ones included, in order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone + use<> {
        (0..self.node_count()).map(NodeId::new)
    }

    /// The id that the next node will have.
    pub fn next_node(&self) -> NodeId {
        NodeId::from_index(self.nodes.len())
    }

    /// The number of nodes that are not empty.
    pub fn word_count(&self) -> u32 {
        self.node_count() - self.empty_nodes().len() as u32
    }

    /// The nodes that are not empty, in order.
    pub fn words(&self) -> impl Iterator<Item = NodeId> + Clone + '_ {
        let mut empty = self.empty_nodes().iter().peekable();
        (0..self.node_count()).filter(move |&node| empty.next_if(|empty| empty.node == node).is_none())
    }

    /// The spelling of a node: nothing if it is empty or not given.
    pub fn word(&self, node: NodeId) -> &str {
        self.nodes.get(node as usize).map_or("", |bytes| &self.content[bytes.range()])
    }

    /// Where each node is in [`content`](Self::content).
    pub fn offsets(&self) -> &[Span<Bytes>] {
        &self.nodes
    }

    /// Where one node is in [`content`](Self::content). The text must have it.
    #[inline]
    pub fn bytes_of(&self, node: NodeId) -> Span<Bytes> {
        self.nodes[node.index()]
    }

    /// The nodes that have a byte in `bytes`.
    pub fn nodes_in(&self, bytes: Span<Bytes>) -> Span {
        let start = self.nodes.partition_point(|node| node.end <= bytes.start);
        let end = self.nodes.partition_point(|node| node.start < bytes.end);
        Span::new(start as u32, end as u32)
    }

    /// Whether the format can write empty nodes inside mentions.
    pub fn allows_empty_nodes(&self) -> bool {
        self.allows_empty
    }

    /// The empty nodes, in order.
    pub fn empty_nodes(&self) -> &[EmptyNode] {
        &self.empty
    }

    /// The empty node at `node`, if that is one.
    pub fn empty_node(&self, node: NodeId) -> Option<&EmptyNode> {
        let empty = self.empty_nodes();
        empty.binary_search_by_key(&node, |empty| empty.node).ok().map(|index| &empty[index])
    }

    /// The sentences, in order.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = Span> + '_ {
        (0..self.sentences.len()).map(|index| self.sentence(index))
    }

    /// The nodes of a sentence: none if there is no such sentence.
    pub fn sentence(&self, index: usize) -> Span {
        let start_of = |index: usize| self.sentences.get(index).copied().unwrap_or(self.node_count());
        Span::new(start_of(index), start_of(index.saturating_add(1)))
    }

    /// The index of the sentence that holds `node`.
    pub fn sentence_of(&self, node: NodeId) -> usize {
        self.sentences.partition_point(|&start| start <= node).saturating_sub(1)
    }

    /// The text of some nodes, as it is written.
    pub fn slice(&self, span: Span) -> &str {
        match self.nodes.get(span.range()) {
            Some(nodes @ [first, ..]) => &self.content[first.start as usize..nodes[nodes.len() - 1].end as usize],
            _ => "",
        }
    }

    /// The words of an extent, with `…` for a gap and `∅` for a part without words.
    ///
    /// If the words are not given, their positions stand in for them.
    pub fn quote(&self, extent: &Extent) -> String {
        let spelled = matches!(self.kind, TextKind::Words | TextKind::Names);
        let part = |&part: &Span| match self.slice(part).trim() {
            _ if !spelled => format!("[{}, {}]", part.start, part.end - 1),
            "" => "∅".into(),
            words => on_one_line(words),
        };
        extent.parts().iter().map(part).reduce(|before, part| before + " … " + &part).unwrap_or_default()
    }

    /// The same, but of a long extent only the first and the last words.
    pub(crate) fn quote_briefly(&self, extent: &Extent) -> String {
        let Span { start, end, .. } = extent.span();
        let ends = [Span::new(start, start + BRIEF / 2), Span::new(end.saturating_sub(BRIEF / 3), end)];
        let is_long = extent.span().len() > BRIEF && self.has_words();
        self.quote(is_long.then(|| Extent::from_parts(ends)).flatten().as_ref().unwrap_or(extent))
    }
}

/// `text` with spaces for its line ends.
pub(crate) fn on_one_line(text: &str) -> String {
    // Replacing one byte by another is far quicker than replacing any of several.
    let text = text.replace('\n', " ");
    if text.contains('\r') { text.replace('\r', " ") } else { text }
}

/// Copying a fixed length from `around` and cutting it back is faster than copying a length that varies.
#[inline(always)]
fn append(content: &mut String, around: &str, word: &str) -> Span<Bytes> {
    let (start, from) = (content.len(), (word.as_ptr() as usize).wrapping_sub(around.as_ptr() as usize));
    match around.get(from..from.wrapping_add(SHORT_WORD)).filter(|_| word.len() <= SHORT_WORD) {
        Some(window) => content.push_str(window),
        None => content.push_str(word),
    }
    content.truncate(start + word.len());
    Span::new(start as u32, (start + word.len()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_text_is_cut_at_punctuation_and_where_asked() {
        let text = Text::from_running("Zoe\u{308}'s  bookshop.\nIt shut".into(), [13]);
        let words: Vec<_> = text.words().map(|node| text.word(node)).collect();
        assert_eq!(words, ["Zoe\u{308}", "'", "s", "book", "shop", ".", "It", "shut"]);
        assert_eq!(text.sentences().collect::<Vec<_>>(), [Span::new(0, 6), Span::new(6, 8)]);
        assert_eq!(text.nodes_in(Span::new(7, 17)), Span::new(3, 5));
    }
}
