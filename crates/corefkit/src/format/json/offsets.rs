//! Entities that are lists of offsets, as they are written, before it is known what the offsets count.

use super::cursor::{Cursor, Parsed};
use crate::model::EntityId;
use crate::{Id, limits};

/// The most numbers of a span, as in `[sentence, start, end]`.
const MAX_OFFSETS: usize = 3;

/// About the bytes of JSON for each span, by which room is made before any is read.
const BYTES_PER_SPAN: usize = 16;
const MAX_RESERVED_SPANS: usize = 1 << 12;

/// A list of entities, each a list of spans.
pub(super) struct WrittenEntities {
    /// With those that have no span.
    pub entity_count: usize,
    /// Those of all entities, in the order of the file.
    pub spans: Vec<WrittenSpan>,
}

/// One mention: `[start, end]`, `[sentence, start, end]`, or something that is neither.
#[derive(Clone, Copy)]
pub(super) struct WrittenSpan {
    pub entity: EntityId,
    offsets: Offsets,
    /// The bytes from the start of the entities' JSON to this span, by which a message can show it.
    pub position: u32,
}

/// A list that needs no allocation.
#[derive(Clone, Copy, Default)]
struct Offsets {
    values: [u32; MAX_OFFSETS],
    count: u32,
}

impl WrittenEntities {
    pub fn read(cursor: &mut Cursor) -> Parsed<Self> {
        let start = cursor.position();
        let mut spans = Vec::with_capacity((cursor.size_hint() / BYTES_PER_SPAN).min(MAX_RESERVED_SPANS));
        let mut entity_count = 0;
        cursor.list(|cursor| {
            let entity = EntityId::from_index(entity_count);
            entity_count += 1;
            cursor.list(|cursor| {
                let position = (cursor.position() - start) as u32;
                let offsets = Offsets::read(cursor)?;
                // One past the limit is enough to refuse the document.
                if spans.len() <= limits::MENTIONS {
                    spans.push(WrittenSpan { entity, offsets, position });
                }
                Ok(())
            })
        })?;
        Ok(Self { entity_count, spans })
    }
}

impl WrittenSpan {
    /// Its numbers. There are none if it has too many, or anything that is no offset.
    #[inline]
    pub fn offsets(&self) -> &[u32] {
        &self.offsets.values[..self.offsets.count as usize]
    }
}

impl Offsets {
    /// Reads any value. It runs for each mention, and nearly all are plain pairs.
    #[inline(always)]
    fn read(cursor: &mut Cursor) -> Parsed<Self> {
        if let Some((start, end)) = cursor.plain_pair() {
            return Ok(Self { values: [start, end, 0], count: 2 });
        }
        if cursor.peek() == Some(b'[') {
            return Self::read_list(cursor);
        }
        cursor.skip()?;
        Ok(Self::default())
    }

    #[inline(always)]
    fn read_list(cursor: &mut Cursor) -> Parsed<Self> {
        let mut offsets = Self::default();
        let mut is_valid = true;
        cursor.list(|cursor| {
            if let Some(offset) = cursor.offset()?
                && let Some(free_slot) = offsets.values.get_mut(offsets.count as usize)
            {
                *free_slot = offset;
                offsets.count += 1;
            } else {
                is_valid = false;
            }
            Ok(())
        })?;
        Ok(if is_valid { offsets } else { Self::default() })
    }
}
