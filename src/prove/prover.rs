//! The order in which proofs and counterexamples are tried, and the bound on their work.

use super::chase::{Chase, End};
use super::proof::Proof;
use super::sequent::Problem;
use super::{
    CLAIM_WORK, Claim, Decision, Hypothesis, Instance, LARGEST_FOLD, Map, PROOF_WORK, Proved, Signature, Stop, Subspace,
};
use super::{fold, narrate, sample};
use std::iter::once_with;

/// Decides the parts of one claim, which share a bound on their work.
pub struct Prover {
    work_left: usize,
}

impl Default for Prover {
    fn default() -> Self {
        Self { work_left: CLAIM_WORK }
    }
}

/// Why a search gave no proof, and the instance that it closed on, if any.
type Unproved = (Stop, Option<Instance>);

impl Prover {
    pub fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// The translation, and a proof that has not been rechecked.
    fn search(&mut self, hypotheses: &[&Claim], goal: &Claim) -> (Problem, Result<Proof, Unproved>) {
        let problem = Problem::new(hypotheses.iter().copied(), goal);
        let end = Chase::for_proof(&problem, PROOF_WORK).and_then(|mut chase| {
            let end = chase.run(None);
            self.spend(PROOF_WORK - chase.relations.work_left);
            end
        });
        self.spend(problem.cost());
        let found = match end {
            Ok(End::Proved(proof)) => Ok(proof),
            Ok(End::Closed(instance)) => Err((Stop::Scalars, instance)),
            Err(stop) => Err((stop, None)),
        };
        (problem, found)
    }

    /// Whether a proof is found. It looks for no counterexample.
    pub fn proves(&mut self, hypotheses: &[&Claim], goal: &Claim) -> bool {
        !self.is_spent()
            && matches!(self.search(hypotheses, goal), (problem, Ok(proof)) if proof.checked(&problem).is_some())
    }

    /// A proof that has passed its recheck.
    fn proof(&mut self, signature: &Signature, hypotheses: &[Hypothesis], goal: &Claim) -> Attempt {
        let (problem, found) = self.search(&claims_of(hypotheses), goal);
        let proved = found.and_then(|proof| {
            let checked = proof.checked(&problem).ok_or((Stop::Recheck, None))?;
            let sentences = narrate::sentences(&checked, &problem, signature, hypotheses);
            Ok(Proved { sentences, steps: Some(proof.certified(&problem).into()) })
        });
        (problem, proved)
    }

    /// Whether the goal follows from the hypotheses. `confirm` rechecks a counterexample, and gives the evidence.
    pub fn decide<C>(
        &mut self,
        signature: &Signature,
        hypotheses: &[Hypothesis],
        goal: &Claim,
        mut confirm: impl FnMut(&Instance) -> Option<C>,
    ) -> Decision<C> {
        let (problem, (mut stop, free)) = match self.proof(signature, hypotheses, goal) {
            (_, Ok(proved)) => return Decision::Proved(proved),
            (problem, Err(unproved)) => (problem, unproved),
        };
        self.spend(LARGEST_FOLD * fold::WORK_PER_DIMENSION + sample::WORK);
        let largest =
            free.as_ref().map_or(LARGEST_FOLD, |free| LARGEST_FOLD.min(free.largest_dimension().saturating_sub(1)));
        let sampled = once_with(|| sample::counterexample(&claims_of(hypotheses), goal)).flatten();
        for instance in fold::counterexamples(&problem, largest).chain(free).chain(sampled) {
            match confirm(&instance) {
                Some(evidence) => return Decision::Refuted(evidence),
                None => stop = Stop::Recheck,
            }
        }
        self.proof_by_emptiness(&problem, signature, hypotheses, goal).map_or(Decision::Unknown(stop), Decision::Proved)
    }

    /// A set whose vector of ones is 0 is empty. That is no linear fact, so the chase has to be told.
    fn proof_by_emptiness(
        &mut self,
        problem: &Problem,
        signature: &Signature,
        hypotheses: &[Hypothesis],
        goal: &Claim,
    ) -> Option<Proved> {
        let (mut sentences, mut lemmas) = (Vec::new(), Vec::new());
        let mut sets: Vec<_> = problem.letters.iter().filter_map(|&letter| signature.set_of_ones(letter)).collect();
        let mut position = 0;
        while let Some(set) = sets.get(position).filter(|_| !self.is_spent()) {
            position += 1;
            let vanishes = Claim::Equal(set.ones().ok()?, Map::zero_vector(set));
            let (_, Ok(proof)) = self.proof(signature, &with_lemmas(hypotheses, &lemmas), &vanishes) else { continue };
            let (name, is_empty) = (set.name(), Claim::Included(Subspace::whole(set), Subspace::zero(set)));
            sentences.push(format!("The set {name} is empty, because ones({name}) = 0:"));
            sentences.extend(proof.sentences.iter().map(|sentence| format!("    {sentence}")));
            lemmas.push((is_empty, format!("the emptiness of {name}")));
            // One empty set may be why another is.
            sets.remove(position - 1);
            position = 0;
        }
        if lemmas.is_empty() {
            return None;
        }
        sentences.extend(self.proof(signature, &with_lemmas(hypotheses, &lemmas), goal).1.ok()?.sentences);
        Some(Proved { sentences, steps: None })
    }
}

type Attempt = (Problem, Result<Proved, Unproved>);

fn claims_of<'a>(hypotheses: &[Hypothesis<'a>]) -> Vec<&'a Claim> {
    hypotheses.iter().map(|hypothesis| hypothesis.claim).collect()
}

fn with_lemmas<'a>(hypotheses: &[Hypothesis<'a>], lemmas: &'a [(Claim, String)]) -> Vec<Hypothesis<'a>> {
    let lemmas = lemmas.iter().map(|(claim, name)| Hypothesis { claim, name: name.clone() });
    lemmas.chain(hypotheses.iter().cloned()).collect()
}
