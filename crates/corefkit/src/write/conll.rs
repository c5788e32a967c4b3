//! Pending.
pub(super) fn write(_: &crate::Document, _: &mut super::Losses) -> String {
    String::new()
}
