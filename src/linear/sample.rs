//! What a few rows that stand for many were chosen from.

use sha2::{Digest, Sha256};
use std::fmt::Display;

/// A digest of all that the other rows depend on. Two samples can be compared row by row only if theirs agree.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Population([u8; 32]);

impl Population {
    /// Takes in one more fact.
    pub fn note(&mut self, fact: impl Display) {
        self.0 = Sha256::new().chain_update(self.0).chain_update(fact.to_string()).finalize().into();
    }

    /// For one map above another, if either is a sample.
    pub(super) fn stacked(parts: [Option<Self>; 2]) -> Option<Self> {
        let [upper, lower] = parts.map(|part| part.unwrap_or_default().0);
        let digest = Sha256::new().chain_update(upper).chain_update(lower).finalize();
        parts.iter().any(Option::is_some).then(|| Self(digest.into()))
    }
}
