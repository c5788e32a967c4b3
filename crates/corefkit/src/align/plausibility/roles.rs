//! Whom the two annotations are from.

/// Who is compared, which decides the options that a remedy can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Roles {
    /// The first side is a key, and the second a response.
    Response,
    /// Both are annotators.
    Annotators,
}
