//! Sets of a-measures and the evidence about them, as plain data. A policy is written without its forced actions.

use super::{Excerpt, ShownVector};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownPoint {
    pub masses: ShownVector,
    pub b: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PolicySet {
    pub policy: String,
    pub points: Excerpt<ShownPoint>,
}

/// A point, and a utility to which it gives less than all of a set does.
#[derive(Clone, Debug, Serialize)]
pub struct Separated {
    pub point: ShownPoint,
    pub utility: ShownVector,
    pub of_point: String,
    pub of_set: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum InfraWitness {
    /// Between two hypotheses, it is at a policy.
    MissingPoint {
        #[serde(flatten)]
        separated: Separated,
        policy: Option<String>,
        inside: Option<String>,
        of_inside: Option<String>,
        outside: String,
    },
    /// The point is in the set of the first policy, and not in that of the second.
    NotPseudocausal {
        policies: [String; 2],
        #[serde(flatten)]
        separated: Separated,
    },
    NotCausal {
        policy: String,
        point: ShownPoint,
        others: Vec<String>,
    },
    NotNormalized {
        low: String,
        high: String,
    },
}
