//! Writes a proof for a certificate, with only the hypotheses that it uses.

use super::form::Form;
use super::proof::Proof;
use super::sequent::{Problem, Sequent};
use super::signature::{Letter, Sort};
use crate::certificate;
use indexmap::IndexSet;

#[derive(Default)]
struct Numbering {
    sorts: IndexSet<Sort>,
    letters: IndexSet<Letter>,
}

impl Numbering {
    fn sorts(&mut self, sorts: impl IntoIterator<Item = Sort>) -> Vec<usize> {
        sorts.into_iter().map(|sort| self.sorts.insert_full(sort).0).collect()
    }

    fn forms(&mut self, forms: &[Form]) -> Vec<certificate::Form> {
        let mut word = |word: &[Letter]| word.iter().map(|&letter| self.letters.insert_full(letter).0).collect();
        forms
            .iter()
            .map(|form| form.iter().map(|(term, factor)| (factor.to_string(), word(&term.word), term.base)).collect())
            .collect()
    }

    fn sequent(&mut self, Sequent { given, premises, sought, conclusions }: &Sequent) -> certificate::Sequent {
        certificate::Sequent {
            given: self.sorts(given.iter().copied()),
            premises: self.forms(premises),
            sought: self.sorts(sought.iter().copied()),
            conclusions: self.forms(conclusions),
        }
    }
}

impl Proof {
    pub(super) fn certified(&self, problem: &Problem) -> certificate::Proof {
        let (mut numbering, mut used) = (Numbering::default(), IndexSet::new());
        let steps = self.steps.iter().map(|step| certificate::Step {
            hypothesis: used.insert_full(step.hypothesis).0,
            given: numbering.forms(&step.given),
            reasons: numbering.forms(&step.reasons),
        });
        certificate::Proof {
            steps: steps.collect(),
            constants: numbering.sorts(problem.constants.iter().map(|letter| letter.to)),
            hypotheses: used.iter().map(|&hypothesis| numbering.sequent(&problem.hypotheses[hypothesis])).collect(),
            goal: numbering.sequent(&problem.goal),
            witnesses: numbering.forms(&self.witnesses),
            reasons: numbering.forms(&self.reasons),
            maps: (numbering.letters.iter())
                .map(|letter| (numbering.sorts.insert_full(letter.from).0, numbering.sorts.insert_full(letter.to).0))
                .collect(),
        }
    }
}
