//! What can go wrong with sets and labelled linear algebra.

use crate::exact;
use crate::limits::Limit;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "`spanning_rows` gives only some rows, and the answer to this depends on the others and on how many there are"
    )]
    Sample,
    #[error(transparent)]
    Exact(#[from] exact::Error),
    #[error(transparent)]
    Mismatch(#[from] Box<Mismatch>),
    #[error("{element} is not in {set}")]
    NotIn { element: String, set: String },
    /// Two elements that a set had to tell apart cannot be compared, for the given reason.
    #[error("{0}")]
    Incomparable(Box<str>),
}

/// Two index sets that had to be the same, and are not.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("the index sets {left} and {right} differ: {element} is in {inside} but not in {outside}")]
    Elements { left: String, right: String, element: String, inside: String, outside: String },
    #[error("the sizes differ: {left} against {right}")]
    Sizes { left: String, right: String },
    #[error("these rows come from `spanning_rows` with different arguments, so they say nothing of each other")]
    Samples,
    #[error("the arbitrary sets {left} and {right} need not be the same")]
    Arbitrary { left: String, right: String },
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Exact(limit.into())
    }
}

pub type Result<T> = std::result::Result<T, Error>;
