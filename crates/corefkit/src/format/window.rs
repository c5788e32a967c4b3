//! Finds bytes in a short stretch of text all at once, with SIMD.
//!
//! Lines and words are too short for `memchr` to earn back its call, and their lengths defeat branch
//! prediction. A mask with one bit for each byte has neither cost: the commas of `a,b,,` are `0b11010`.
//! Each method is a few instructions, and is always inlined so that the window stays in registers.

use wide::u8x16;

/// The bytes that one instruction compares.
const CHUNK_BYTES: usize = 16;

/// The greatest control character below the space.
const LAST_CONTROL: u8 = 0x1f;

/// `CHUNKS` times 16 bytes of a text, at most 64.
#[derive(Clone, Copy)]
pub(super) struct Window<const CHUNKS: usize> {
    chunks: [u8x16; CHUNKS],
}

impl<const CHUNKS: usize> Window<CHUNKS> {
    /// The bytes of `text` from `offset` on. Past its end they are line feeds.
    #[inline(always)]
    pub fn at(text: &str, offset: usize) -> Self {
        let mut padded;
        let bytes = match text.as_bytes().get(offset..offset + CHUNK_BYTES * CHUNKS) {
            Some(bytes) => bytes,
            None => {
                // The window may even begin past the end.
                let rest = text.as_bytes().get(offset..).unwrap_or(&[]);
                padded = [[b'\n'; CHUNK_BYTES]; CHUNKS];
                pad(padded.as_flattened_mut(), rest);
                padded.as_flattened()
            }
        };
        Self::of(bytes)
    }

    /// The start of `bytes`, which must be long enough.
    #[inline(always)]
    pub fn of(bytes: &[u8]) -> Self {
        let (chunks, _) = bytes.as_chunks::<CHUNK_BYTES>();
        Self { chunks: std::array::from_fn(|index| u8x16::from_array(chunks[index])) }
    }

    /// Bit i says whether byte i is `byte`.
    #[inline(always)]
    pub fn equal(&self, byte: u8) -> u64 {
        self.mask(|chunk| equal_in(chunk, byte))
    }

    /// Bit i says whether byte i is a control character, `a` or `b`.
    #[inline(always)]
    pub fn control_or(&self, [a, b]: [u8; 2]) -> u64 {
        self.mask(|chunk| controls_in(chunk) | equal_in(chunk, a) | equal_in(chunk, b))
    }

    /// Bit i says whether `test` sets the bits of byte i.
    #[inline(always)]
    fn mask(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let mut mask = 0;
        for (index, &chunk) in self.chunks.iter().enumerate() {
            mask |= u64::from(test(chunk).to_bitmask()) << (CHUNK_BYTES * index);
        }
        mask
    }
}

#[inline(always)]
fn equal_in(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.simd_eq(u8x16::splat(byte))
}

/// SSE2 cannot order unsigned bytes, but x ≤ limit is the same as min(x, limit) = x.
#[inline(always)]
fn controls_in(chunk: u8x16) -> u8x16 {
    chunk.min(u8x16::splat(LAST_CONTROL)).simd_eq(chunk)
}

/// Puts `rest`, the end of a text, at the start of `window`. That is rare, so it is kept out of the callers' loops.
#[cold]
#[inline(never)]
pub(super) fn pad(window: &mut [u8], rest: &[u8]) {
    window[..rest.len()].copy_from_slice(rest);
}
