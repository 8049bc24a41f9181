//! Replays the proof of a claim about arbitrary maps, by substituting and comparing.

use super::BigRational;
use super::matrix::{Budget, number, words};
use super::{Result, item, require};
use crate::certificate::{Form, Proof};
use num_traits::One;
use std::collections::BTreeMap;

/// The factor of each word of maps applied to an element.
type Vector = BTreeMap<(usize, Vec<usize>), BigRational>;

struct Replay<'a> {
    maps: &'a [(usize, usize)],
    budget: &'a Budget,
    /// The space of each element.
    elements: Vec<usize>,
    /// Vectors that are known to be 0.
    facts: Vec<Vector>,
}

impl Replay<'_> {
    fn new_elements(&mut self, spaces: &[usize]) -> Result<Vec<Vector>> {
        self.budget.store(8 * spaces.len() as u64)?;
        let first = self.elements.len();
        self.elements.extend(spaces);
        Ok((first..self.elements.len()).map(|element| [((element, Vec::new()), BigRational::one())].into()).collect())
    }

    /// Each form with these values for what its terms act on.
    fn at(&self, forms: &[Form], values: &[Vector]) -> Result<Vec<Vector>> {
        let substituted = |form: &Form| {
            let mut sum = Vector::new();
            for (factor, word, position) in form {
                let factor = number(factor, self.budget)?;
                for ((element, first), own) in item(values, *position)? {
                    self.budget.store(words(own) + words(&factor) + (first.len() + word.len()) as u64)?;
                    self.budget.add(&mut sum, (*element, [&first[..], word].concat()), [&factor, own])?;
                }
            }
            Ok(sum)
        };
        self.budget.store(forms.len() as u64)?;
        forms.iter().map(substituted).collect()
    }

    /// Without this, a hypothesis about one space could be used on another.
    fn must_lie_in(&self, vectors: &[Vector], spaces: &[usize]) -> Result<()> {
        require(vectors.len() == spaces.len(), "a variable has no value, or a value no variable")?;
        for (vector, wanted) in vectors.iter().zip(spaces) {
            for (element, word) in vector.keys() {
                let mut space = *item(&self.elements, *element)?;
                for map in word {
                    let (domain, codomain) = *item(self.maps, *map)?;
                    require(domain == space, "two maps do not compose")?;
                    space = codomain;
                }
                require(space == *wanted, "a value lies in another space than its variable")?;
            }
        }
        Ok(())
    }

    fn must_follow(&self, equations: &[Form], values: &[Vector], reasons: &[Form]) -> Result<()> {
        require(self.at(equations, values)? == self.at(reasons, &self.facts)?, "a reason does not give its equation")
    }
}

pub fn check(proof: &Proof, budget: &Budget) -> Result<()> {
    let mut replay = Replay { maps: &proof.maps, budget, elements: Vec::new(), facts: Vec::new() };
    let constants = replay.new_elements(&proof.constants)?;
    let mut elements = [constants.clone(), replay.new_elements(&proof.goal.given)?].concat();
    let start = elements.clone();
    replay.facts = replay.at(&proof.goal.premises, &start)?;
    for step in &proof.steps {
        let (hypothesis, given) = (item(&proof.hypotheses, step.hypothesis)?, replay.at(&step.given, &elements)?);
        replay.must_lie_in(&given, &hypothesis.given)?;
        budget.store(8 * constants.len() as u64)?;
        let mut values = [constants.clone(), given].concat();
        replay.must_follow(&hypothesis.premises, &values, &step.reasons)?;
        let sought = replay.new_elements(&hypothesis.sought)?;
        values.extend(sought.iter().cloned());
        elements.extend(sought);
        replay.facts.extend(replay.at(&hypothesis.conclusions, &values)?);
    }
    let witnesses = replay.at(&proof.witnesses, &elements)?;
    replay.must_lie_in(&witnesses, &proof.goal.sought)?;
    replay.must_follow(&proof.goal.conclusions, &[start, witnesses].concat(), &proof.reasons)
}
