//! What a user can do about spans that are off by one.

use serde::{Deserialize, Serialize};

use super::moves::Move;
use super::roles::Roles;
use crate::Spans;
use crate::model::Counting;

/// What the spans of each side were taken to count.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Countings {
    pub first: Counting,
    pub second: Counting,
}

impl Countings {
    /// How to make `change` to the second side, how to make its opposite to the first, and how to insist on neither.
    pub fn remedy(self, change: &Move, roles: Roles) -> String {
        let mut remedies = vec![self.moving_second(change, roles)];
        remedies.extend(self.moving_first(change, roles));
        remedies.extend(self.moving_neither(roles));
        remedies.join("; ")
    }

    fn moving_second(self, change: &Move, roles: Roles) -> String {
        if change.is_only_of_ends()
            && let Some(unit) = unit_with_moved_ends(self.second, change.end_by)
        {
            return match roles {
                Roles::Response => format!("say so with option `response_spans = {unit}`"),
                Roles::Annotators => format!("rewrite it by running `convert` with option `spans = {unit}`"),
            };
        }
        "correct the spans".into()
    }

    fn moving_first(self, change: &Move, roles: Roles) -> Option<String> {
        if !change.is_only_of_ends() {
            return None;
        }
        let unit = unit_with_moved_ends(self.first, -change.end_by)?;
        Some(match roles {
            Roles::Response => format!("if it is the key that differs, pass option `key_spans = {unit}`"),
            Roles::Annotators => format!("if it is the other input that differs, rewrite that with {unit}"),
        })
    }

    fn moving_neither(self, roles: Roles) -> Option<String> {
        let unit = present_unit(self.second)?;
        match roles {
            Roles::Response => {
                Some(format!("if the spans are right, option `response_spans = {unit}` takes them as they are"))
            }
            // One option holds for all annotators, so it must suit both.
            Roles::Annotators if present_unit(self.first) == Some(unit) => {
                Some(format!("if the spans are right, option `spans = {unit}` takes them as they are"))
            }
            Roles::Annotators => None,
        }
    }
}

/// The value of the option `spans` that changes nothing. With a `subtoken_map` there is none, since any would turn that off.
fn present_unit(counting: Counting) -> Option<Spans> {
    match counting {
        Counting::Marks => Some(Spans::WordInclusive),
        Counting::Offsets(unit) => Some(unit),
        Counting::Subwords => None,
    }
}

/// The value of the option `spans` that moves every end by `end_by` words, and changes nothing else.
fn unit_with_moved_ends(counting: Counting, end_by: i32) -> Option<Spans> {
    match (counting, end_by) {
        (Counting::Offsets(Spans::WordInclusive), -1) => Some(Spans::WordExclusive),
        (Counting::Offsets(Spans::WordExclusive), 1) => Some(Spans::WordInclusive),
        _ => None,
    }
}
