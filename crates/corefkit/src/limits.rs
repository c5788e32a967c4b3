//! The largest inputs that are accepted. Past a limit, reading stops with an error.

/// Mentions in one document.
pub const MENTIONS: usize = 10_000_000;

/// Bytes of text in one file, and in all the files of one archive, unpacked.
pub const TEXT_BYTES: u64 = u32::MAX as u64;

/// Mentions that cover any one word.
pub const NESTING: usize = 1_000;

/// Archives inside one another.
pub const ARCHIVE_DEPTH: usize = 3;

/// The most resamples of a comparison, whose scores are all held at once.
pub const RESAMPLES: usize = 1_000_000;

/// The bytes that any annotation may become when it is written.
pub const WRITTEN_BYTES: u64 = 32 << 20;

/// Beyond [`WRITTEN_BYTES`], how many times its own size an annotation may become.
pub const WRITTEN_GROWTH: u64 = 200;
