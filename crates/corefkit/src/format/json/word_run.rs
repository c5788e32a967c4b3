//! Reads plain words many at a time, since they are most of a corpus.
//!
//! The JSON is looked at in windows of 64 bytes. One mask marks every quote, backslash and control character of a
//! window, so its lowest bit is where the present word stops:
//!
//! ```text
//! JSON     "Ann", "left"], ["She", "ran"]]
//! window    Ann", "left"], ["She", "ran"]]
//! stops        1  1    1    1   1  1   1
//! joined    Ann left\nShe ran
//! ```
//!
//! If the stop is a quote, the word is copied. If a usual separator follows, two bits are cleared, for the closing
//! quote and the next opening one, and the lowest bit is again the end of a word. Anything else ends the run: an
//! escape, a long word, unusual spacing, or the end of the list. The caller reads that in the slow way, and starts
//! another run.

use crate::format::window::{Window, pad};
use crate::model::Text;

const WINDOW: usize = 64;

/// The bytes that are copied for every word, since a fixed length is copied fastest. A longer word ends the run.
const LONGEST_WORD: usize = 32;

/// What stands between two words, with their quotes.
const BETWEEN_WORDS: &[u8] = b"\", \"";
const BETWEEN_WORDS_COMPACT: &[u8] = b"\",\"";
const BETWEEN_SENTENCES: &[u8] = b"\"], [\"";
const BETWEEN_SENTENCES_COMPACT: &[u8] = b"\"],[\"";
const LONGEST_SEPARATOR: usize = BETWEEN_SENTENCES.len();

/// A window with enough bytes after it that nothing which is compared or copied reaches past them.
const PADDED_WINDOW: usize = WINDOW + LONGEST_SEPARATOR + LONGEST_WORD;

/// The most bytes of a run. Indices are always below it, and are taken modulo it only to spare their bounds checks.
const CAPACITY: usize = 1024;

/// How far a run may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// To the end of the list that it begins in.
    OneList,
    /// On into the lists that follow, each of which is a sentence.
    AcrossSentences,
}

/// Some consecutive words that have no escapes and share a line.
pub(super) struct WordRun {
    /// The words, each followed by a space, or by a line feed if it ends a sentence.
    joined: [u8; CAPACITY + LONGEST_WORD],
    /// Where each word begins in `joined`, and then where another would. The first is always 0.
    word_starts: [u16; CAPACITY],
    word_count: usize,
    /// For each sentence but the first, the number of words before it.
    sentence_starts: Vec<u32>,
}

/// How far a run has got. It is apart from [`WordRun`] so that it stays in registers.
struct Progress {
    /// Where the present window begins in the JSON: just after a word's opening quote.
    window_start: usize,
    /// The bytes of JSON up to and with the closing quote of the last word that was taken.
    bytes_read: usize,
    joined_length: usize,
    word_count: usize,
}

impl WordRun {
    pub fn new() -> Self {
        Self { joined: [0; _], word_starts: [0; _], word_count: 0, sentence_starts: Vec::new() }
    }

    /// Takes the words that `json` begins with, in place of those that it had.
    ///
    /// Gives the bytes up to and with the last word's closing quote: 0 for no word.
    #[inline(never)]
    pub fn read(&mut self, json: &str, reach: Reach) -> usize {
        self.sentence_starts.clear();
        let mut progress = Progress { window_start: 1, bytes_read: 0, joined_length: 0, word_count: 0 };
        let begins_with_word = json.starts_with('"');
        // A window adds at most its own length.
        while begins_with_word && progress.joined_length < CAPACITY - WINDOW - 1 {
            let rest = &json.as_bytes()[progress.window_start..];
            let mut padded;
            let window = match rest.first_chunk() {
                Some(window) => window,
                None => {
                    padded = [b'\n'; PADDED_WINDOW];
                    pad(&mut padded, rest);
                    &padded
                }
            };
            let Some(next_word) = self.read_window(window, reach, &mut progress) else { break };
            progress.window_start += next_word;
        }
        self.word_count = progress.word_count;
        // A sentence of which no word was taken is left to the caller.
        self.sentence_starts.pop_if(|words_before| *words_before as usize == progress.word_count);
        progress.bytes_read
    }

    /// Takes the words that end inside `window`. Gives where in it the next word begins, or nothing if the run is over.
    #[inline(always)]
    fn read_window(&mut self, window: &[u8; PADDED_WINDOW], reach: Reach, progress: &mut Progress) -> Option<usize> {
        let mut stops = Window::<4>::of(window).control_or(*b"\"\\");
        let mut start = 0;
        loop {
            let end = stops.trailing_zeros() as usize;
            if end == WINDOW && start > 0 {
                return Some(start);
            }
            if end.wrapping_sub(start) > LONGEST_WORD || window[end] != b'"' {
                return None;
            }
            self.push_word(&window[start..][..LONGEST_WORD], end - start, progress);
            progress.bytes_read = progress.window_start + end + 1;
            start = end + self.read_separator(&window[end..][..LONGEST_SEPARATOR], reach, progress)?;
            // Clears this word's closing quote, and the next one's opening quote if that is in the window.
            stops &= stops - 1;
            stops &= stops.wrapping_sub(1);
        }
    }

    /// Takes the first `length` of `bytes` as a word. The others are copied too, and are overwritten by what follows.
    #[inline(always)]
    fn push_word(&mut self, bytes: &[u8], length: usize, progress: &mut Progress) {
        self.joined[progress.joined_length % CAPACITY..][..LONGEST_WORD].copy_from_slice(bytes);
        progress.joined_length += length;
        self.joined[progress.joined_length % CAPACITY] = b' ';
        progress.joined_length += 1;
        progress.word_count += 1;
        self.word_starts[progress.word_count % CAPACITY] = progress.joined_length as u16;
    }

    /// The length of the separator that `bytes` begin with, if it is a usual one. Notes where a sentence ends.
    #[inline(always)]
    fn read_separator(&mut self, bytes: &[u8], reach: Reach, progress: &Progress) -> Option<usize> {
        if bytes.starts_with(BETWEEN_WORDS) {
            return Some(BETWEEN_WORDS.len());
        }
        if bytes.starts_with(BETWEEN_WORDS_COMPACT) {
            return Some(BETWEEN_WORDS_COMPACT.len());
        }
        if reach == Reach::OneList {
            return None;
        }
        let length = if bytes.starts_with(BETWEEN_SENTENCES) {
            BETWEEN_SENTENCES.len()
        } else if bytes.starts_with(BETWEEN_SENTENCES_COMPACT) {
            BETWEEN_SENTENCES_COMPACT.len()
        } else {
            return None;
        };
        self.joined[(progress.joined_length - 1) % CAPACITY] = b'\n';
        self.sentence_starts.push(progress.word_count as u32);
        Some(length)
    }

    /// Appends the words, of which there must be one at least.
    pub fn add_to(&self, text: &mut Text) {
        let word_starts = &self.word_starts[..=self.word_count];
        let last_word_end = usize::from(word_starts[self.word_count]) - 1;
        let joined = str::from_utf8(&self.joined[..last_word_end]).expect("the words were cut from a str at quotes");
        text.push_joined(joined, word_starts, &self.sentence_starts);
    }
}
