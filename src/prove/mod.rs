//! Decides the core claims for all sets and all linear maps, by chasing elements.
//!
//! `sequent` translates the claims, `chase` searches, and `proof` rechecks what the search found. A counterexample
//! counts only once the caller has confirmed it on matrices. So a fault in the search cannot give a wrong verdict.

mod certify;
mod chase;
mod fold;
mod form;
mod instance;
mod map;
mod narrate;
mod proof;
mod prover;
mod relations;
mod sample;
mod sequent;
mod signature;
mod solve;
mod subspace;

pub use instance::Instance;
pub use map::Map;
pub use prover::Prover;
pub use signature::{Axis, Letter, Signature};
pub use subspace::Subspace;

pub type Claim = crate::linear::Claim<Map, Subspace>;

/// A claim that may be used, with the words that a proof cites it by.
#[derive(Clone)]
pub struct Hypothesis<'a> {
    pub claim: &'a Claim,
    pub name: String,
}

pub struct Proved {
    pub sentences: Vec<String>,
    /// `None` for a proof that needs a set to be empty, which is no linear fact.
    pub steps: Option<Box<crate::certificate::Proof>>,
}

pub enum Decision<C> {
    Proved(Proved),
    Refuted(C),
    Unknown(Stop),
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Stop {
    #[error("the search for a proof passed its bound of {} rounds", chase::ROUNDS)]
    Rounds,
    #[error("the search for a proof passed its bound of {} independent vectors", relations::WINDOW)]
    Window,
    #[error("the search for a proof passed its bound of {PROOF_WORK} steps of arithmetic")]
    Work,
    #[error("the parts of the claim together passed their bound of {CLAIM_WORK} steps of arithmetic")]
    Parts,
    #[error("a proof would have to multiply or divide by unknown numbers")]
    Scalars,
    #[error("what the search found did not pass its recheck")]
    Recheck,
}

const PROOF_WORK: usize = 2_000_000;
/// For all the inclusions and equations of one claim together.
const CLAIM_WORK: usize = 50_000_000;
/// The largest dimension that the search for a small counterexample tries.
pub const LARGEST_FOLD: usize = 4;
