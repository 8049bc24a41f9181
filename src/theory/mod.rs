//! The papers as typed Rust. Each notion is stated once, as [core claims](crate::linear::Claim).

mod belief;
mod contenders;
mod diagram;
mod distribution;
pub mod infra;
mod lattice;
pub mod learning;
mod paths;
mod policy;
mod spanning;
mod world;

pub use belief::{Model, row_constancy};
pub use contenders::Contest;
pub use diagram::{Arrow, Diagram, Disagreement, Node, Object};
pub use distribution::{Distribution, Posterior};
pub use lattice::{Class, Lattice};
pub use paths::Path;
pub use policy::{Plan, Policy};
pub use spanning::{Annotated, Annotation};
pub use world::{Dynamics, TrajectoryPart, World};

use crate::exact;
use crate::limits::Limit;
use crate::linear;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Linear(#[from] linear::Error),
    #[error(transparent)]
    Infra(#[from] infra::Error),
    #[error("this is not a distribution: its probabilities sum to {sum}, not 1")]
    WrongSum { sum: String },
    #[error("this is not a distribution: {outcome} has the negative probability {probability}")]
    Negative { outcome: String, probability: String },
    #[error("{state} is not one of the states {states}")]
    NotAState { state: String, states: String },
    #[error("there is no action to take in the state {state}, and the episode does not stop there")]
    NoAction { state: String },
    #[error("the policy plays {action} in the state {state}, where that action is not available")]
    Unavailable { action: String, state: String },
    #[error("the observation {observation} has probability 0, so there is no posterior given it")]
    ImpossibleObservation { observation: String },
    #[error("the plan runs out: the episode can go on at time {actions}, and the plan has no action for it")]
    PlanRunsOut { actions: usize },
    #[error("the policy plays {action} after {history}, where that action is not available")]
    UnavailableAfter { action: String, history: String },
    #[error("the history {history} cannot occur, because of {item} at index {position}")]
    ImpossibleHistory { history: String, item: String, position: usize },
    #[error("`learn` gives weight to {name}, which is not one of the rewards {names}")]
    UnknownReward { name: String, names: String },
    #[error("`reward` must always give the same names, but it gives {first} at first and {later} on reaching {after}")]
    RewardNames { first: String, later: String, after: String },
    #[error(
        "`by: \"state\"` needs a fully observed world, and the state {state} has no certain observation of its own"
    )]
    PartlyObserved { state: String },
    #[error("{0}; with `by: \"state\"`, a learner lists none")]
    TooManyHistories(Limit),
    #[error("{0}; a `plan` lists none")]
    TooManyPolicyHistories(Limit),
    #[error("{0}; `spanning_rows` finds the ambiguity without listing the trajectories")]
    TooManyTrajectories(Limit),
}

impl From<exact::Error> for Error {
    fn from(error: exact::Error) -> Self {
        Self::Linear(error.into())
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Linear(limit.into())
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// A value as an error message quotes it.
fn quoted(value: &impl std::fmt::Display) -> String {
    linear::brief(value, 200)
}
