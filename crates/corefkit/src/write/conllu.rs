//! Pending.
pub(super) fn write(_: &crate::Document, _: usize, _: &mut super::Losses) -> String {
    String::new()
}
