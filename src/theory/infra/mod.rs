//! Finite infra-Bayesian belief functions, after Diffractor's "Proofs Section 2.3 (Updates, Decision Theory)".

mod conditions;
mod generators;
mod hypothesis;
mod measures;
mod point;
mod policy;
mod tree;
mod utility;

pub use conditions::{Acausality, Leak};
pub use hypothesis::{Hypothesis, Observed};
pub use measures::{Measures, Outlier};
pub use point::{Point, Separation};
pub use policy::{Choices, glue};
pub use tree::Tree;
pub use utility::Utility;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("a set of histories cannot be empty")]
    NoHistories,
    #[error("{0} is not a history (a1, o1, …), which is a sequence of even length")]
    NotAHistory(String),
    #[error("the histories are not a tree: {whole} is complete, but {longer} goes on from it")]
    NotATree { whole: String, longer: String },
    #[error("{0} is not one of the histories, nor the start of one")]
    UnknownHistory(String),
    #[error("the utility has the key {0}, which is not a complete history")]
    NotComplete(String),
    #[error("the utility of {history} is {utility}, which is outside [0, 1]")]
    UtilityOutOfRange { history: String, utility: String },
    #[error("the policy picks nothing after {0}, and the utility depends on what follows")]
    UtilityBeyondPolicy(String),
    #[error("the policy plays {action} after {history}, where that action is not available")]
    Unavailable { action: String, history: String },
    #[error("the policy picks an action after {later}, but none after {earlier}; a policy lists forced actions too")]
    Gap { earlier: String, later: String },
    #[error("the `off` policy cannot reach {0}")]
    OffAvoids(String),
    #[error("the `off` policy picks nothing after {0}")]
    OffIsPartial(String),
    #[error("these a-measures belong to a policy that does not go on from the given one")]
    NotAnExtension,
    #[error("the mass on {history} is {mass}, which is negative")]
    NegativeMass { history: String, mass: String },
    #[error("b is {0}, which is negative")]
    NegativeConstant(String),
    #[error("there is mass on {0}, which is not an outcome that the policy can reach")]
    Unreachable(String),
    #[error("a set of a-measures needs at least one point")]
    NoPoints,
    #[error("the two are about different histories: only one has {0}")]
    DifferentHistories(String),
    #[error("the weight {0} is negative")]
    NegativeWeight(String),
}
