//! Decides the core claims for all sets and all linear maps, by chasing elements.
//!
//! `sequent` translates the claims, `chase` searches, and `proof` rechecks what the search found. A counterexample
//! counts only once the caller has confirmed it on matrices. So a fault in the search cannot give a wrong verdict.

mod chase;
mod fold;
mod form;
mod instance;
mod map;
mod narrate;
mod proof;
mod relations;
mod sequent;
mod signature;
mod solve;
mod subspace;

pub use instance::Instance;
pub use map::Map;
pub use signature::{Axis, Letter, Signature};
pub use subspace::Subspace;

use chase::{Chase, End};
use sequent::Problem;

pub type Claim = crate::linear::Claim<Map, Subspace>;

/// A claim that may be used, with the words that a proof cites it by.
pub struct Hypothesis<'a> {
    pub claim: &'a Claim,
    pub name: String,
}

pub enum Decision<C> {
    /// The sentences of the proof.
    Proved(Vec<String>),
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
    #[error("a proof would have to multiply or divide by unknown numbers")]
    Scalars,
    #[error("what the search found did not pass its recheck")]
    Recheck,
}

const PROOF_WORK: usize = 2_000_000;
/// The largest dimension that the search for a small counterexample tries.
pub const LARGEST_FOLD: usize = 4;

/// Whether the goal follows from the hypotheses. `confirm` rechecks a counterexample, and gives the evidence.
pub fn decide<C>(
    signature: &Signature,
    hypotheses: &[Hypothesis],
    goal: &Claim,
    mut confirm: impl FnMut(&Instance) -> Option<C>,
) -> Decision<C> {
    let problem = Problem::new(hypotheses.iter().map(|hypothesis| hypothesis.claim), goal);
    let (free, mut stop) = match Chase::for_proof(&problem, PROOF_WORK).and_then(|mut chase| chase.run(None)) {
        Ok(End::Proved(proof)) => {
            return match proof.checked(&problem) {
                Some(checked) => Decision::Proved(narrate::sentences(&checked, &problem, signature, hypotheses)),
                None => Decision::Unknown(Stop::Recheck),
            };
        }
        Ok(End::Closed(instance)) => (instance, Stop::Scalars),
        Err(stop) => (None, stop),
    };
    let largest =
        free.as_ref().map_or(LARGEST_FOLD, |free| LARGEST_FOLD.min(free.largest_dimension().saturating_sub(1)));
    for instance in fold::counterexamples(&problem, largest).chain(free) {
        match confirm(&instance) {
            Some(evidence) => return Decision::Refuted(evidence),
            None => stop = Stop::Recheck,
        }
    }
    Decision::Unknown(stop)
}
