//! Pending.
pub(super) fn write(_: &crate::Document) -> String {
    String::new()
}
