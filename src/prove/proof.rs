//! Proofs, and their recheck. It only substitutes and compares: there is no search and no elimination.

use super::form::Form;
use super::sequent::{Problem, Sequent};
use super::signature::Sort;

/// One use of a hypothesis. Its `sought` become the next elements, and its conclusions the next facts.
#[derive(Clone)]
pub struct Step {
    pub hypothesis: usize,
    pub given: Vec<Form>,
    /// For each premise, a combination of images of earlier facts that equals it.
    pub reasons: Vec<Form>,
}

/// The first elements and facts are the constants, and the goal's `given` and premises.
pub struct Proof {
    pub steps: Vec<Step>,
    pub witnesses: Vec<Form>,
    /// One for each conclusion of the goal.
    pub reasons: Vec<Form>,
}

/// A proof that has passed, with what it derives.
pub struct Checked<'a> {
    pub proof: &'a Proof,
    pub elements: Vec<Sort>,
    pub facts: Vec<Form>,
    pub conclusions: Vec<Form>,
}

impl Proof {
    pub fn checked(&self, problem: &Problem) -> Option<Checked<'_>> {
        let (mut elements, mut facts) = (problem.first_elements(), problem.goal.premises.clone());
        let mut goal_values: Vec<_> = (0..elements.len()).map(Form::bare).collect();
        for step in &self.steps {
            let Sequent { given, premises, sought, conclusions } = problem.hypotheses.get(step.hypothesis)?;
            let mut values = problem.values(&step.given);
            if !(lie_in(&step.given, given, &elements) && follow(&all_at(premises, &values), &step.reasons, &facts)) {
                return None;
            }
            values.extend((elements.len()..elements.len() + sought.len()).map(Form::bare));
            elements.extend(sought);
            facts.extend(all_at(conclusions, &values));
        }
        goal_values.extend(self.witnesses.iter().cloned());
        let conclusions = all_at(&problem.goal.conclusions, &goal_values);
        (lie_in(&self.witnesses, &problem.goal.sought, &elements) && follow(&conclusions, &self.reasons, &facts))
            .then_some(Checked { proof: self, elements, facts, conclusions })
    }
}

pub fn all_at(equations: &[Form], values: &[Form]) -> Vec<Form> {
    equations.iter().map(|equation| equation.at(values)).collect()
}

/// Without this, a hypothesis about one space could be used on another.
fn lie_in(forms: &[Form], sorts: &[Sort], elements: &[Sort]) -> bool {
    forms.len() == sorts.len()
        && forms.iter().zip(sorts).all(|(form, &sort)| form.keys().all(|term| term.sort(elements) == Some(sort)))
}

fn follow(equations: &[Form], reasons: &[Form], facts: &[Form]) -> bool {
    all_at(reasons, facts) == equations
}

#[cfg(test)]
mod tests {
    use super::super::chase::{Chase, End};
    use super::super::{Claim, Signature, Subspace};
    use super::*;
    use crate::exact::{Context, Rational};

    #[test]
    fn a_proof_does_not_survive_a_change() -> Result<(), Box<dyn std::error::Error>> {
        let (cx, mut signature) = (&Context::default(), Signature::default());
        let (x, y) = (signature.set("X"), signature.set("Y"));
        let is_zero = |axis| Claim::included(&Subspace::whole(axis), &Subspace::zero(axis), cx);
        let problem = Problem::new([&is_zero(&x)?].into_iter(), &is_zero(&x)?);
        let End::Proved(mut proof) = Chase::for_proof(&problem, 1000)?.run(None)? else { return Err("open".into()) };
        assert!(proof.checked(&problem).is_some());
        assert!(proof.checked(&Problem::new([&is_zero(&y)?].into_iter(), &is_zero(&x)?)).is_none());
        proof.reasons[0] = proof.reasons[0].scaled(&Rational::integer(2));
        assert!(proof.checked(&problem).is_none());
        Ok(())
    }
}
