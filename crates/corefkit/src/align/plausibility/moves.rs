//! The common ways to miscount spans by one.

use crate::model::Span;

/// A change to the starts and ends of all the second side's spans, which would undo a common mistake.
pub(super) struct Move {
    pub start_by: i32,
    pub end_by: i32,
    /// It completes "… would match with this input's".
    pub description: &'static str,
    /// The mistake that it would undo.
    pub mistake: &'static str,
}

/// Of two that do equally well, the earlier is named.
pub(super) const MOVES: [Move; 5] = [
    Move { start_by: 0, end_by: -1, description: "ends one earlier", mistake: "its ends seem to be exclusive" },
    Move { start_by: 0, end_by: 1, description: "ends one later", mistake: "its ends seem to be inclusive" },
    Move {
        start_by: -1,
        end_by: -1,
        description: "starts and ends one earlier",
        mistake: "it seems to count from 1, or to count a start token such as [CLS]",
    },
    Move {
        start_by: 1,
        end_by: 1,
        description: "starts and ends one later",
        mistake: "it seems to skip a token, or the other to count from 1",
    },
    Move {
        start_by: -1,
        end_by: -2,
        description: "starts one and ends two earlier",
        mistake: "it seems to count from 1, with exclusive ends",
    },
];

impl Move {
    pub fn is_only_of_ends(&self) -> bool {
        self.start_by == 0
    }

    /// None if that would put it before the start of the text.
    pub fn apply(&self, span: Span) -> Option<Span> {
        let start = span.start.checked_add_signed(self.start_by)?;
        let end = span.end.checked_add_signed(self.end_by)?;
        Some(Span::new(start, end))
    }
}
