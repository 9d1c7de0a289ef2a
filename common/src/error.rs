/// What can go wrong in this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a colour.
    #[error("{0:?} is not a colour: write RRGGBB or RRGGBBAA in hexadecimal, with or without a leading #")]
    Color(String),
}
