//! Small counterexamples: the chase again, with guessed equations that keep every dimension under a cap.

use super::chase::{Chase, End};
use super::form::{Form, Term};
use super::sequent::Problem;
use super::signature::Sort;
use super::{Instance, Stop};
use crate::exact::{Dice, Rational};

const TRIES: u64 = 12;
const WORK: usize = 40_000;
pub const WORK_PER_DIMENSION: usize = TRIES as usize * WORK;
/// How many guesses in a row may fail.
const UNDOS: usize = 12;

pub struct Folder {
    cap: usize,
    dice: Dice,
}

/// Candidates with no dimension above `largest`, the smallest first.
pub fn counterexamples(problem: &Problem, largest: usize) -> impl Iterator<Item = Instance> {
    let folders = (1..=largest)
        .flat_map(|cap| (0..TRIES).map(move |seed| Folder { cap, dice: Dice::new(seed * 8 + cap as u64) }));
    folders.filter_map(|mut folder| {
        let mut chase = Chase::for_counterexample(problem, WORK).ok()?;
        let elements = &mut chase.relations.elements;
        if problem.letters.iter().any(|letter| letter.from == Sort::Scalars) && !elements.contains(&Sort::Scalars) {
            elements.push(Sort::Scalars);
        }
        if let Ok(End::Closed(instance)) = chase.run(Some(&mut folder)) { instance } else { None }
    })
}

impl Folder {
    fn guess(&mut self, terms: &[Term]) -> Form {
        let (mut equation, mut unused) = (Form::default(), terms.to_vec());
        for _ in 0..terms.len().min(1 + self.dice.below(3)) {
            let term = unused.swap_remove(self.dice.below(unused.len()));
            equation.add_term(term, &Rational::integer([1, -1, 1, -1, 2][self.dice.below(5)]));
        }
        equation
    }

    /// Guesses equations until every space is small enough. It undoes those that leave no counterexample.
    pub fn fold(&mut self, chase: &mut Chase) -> Result<(), Stop> {
        let mut undos = 0;
        while undos < UNDOS {
            let window = chase.window()?;
            let is_too_large = |(sort, terms): &(&Sort, &Vec<Term>)| match sort {
                Sort::Scalars => terms.len() > 1,
                Sort::Set(_) => terms.len() > self.cap,
                Sort::Quotient(_) => false,
            };
            let Some((_, terms)) = window.terms.iter().find(is_too_large) else { return Ok(()) };
            let mut folded = chase.clone();
            folded.relations.add(self.guess(terms))?;
            folded.saturate()?;
            if folded.proof()?.is_none() && has_its_ones(&mut folded)? {
                (*chase, undos) = (folded, 0);
            } else {
                (chase.relations.work_left, undos) = (folded.relations.work_left, undos + 1);
            }
        }
        Err(Stop::Rounds)
    }
}

/// Whether no vector of ones has become 0 in a space that has not.
fn has_its_ones(chase: &mut Chase) -> Result<bool, Stop> {
    let (problem, window) = (chase.problem, chase.window()?);
    for &ones in problem.letters.iter().filter(|letter| letter.is_ones() && !window.of(letter.to).is_empty()) {
        let mut is_left = false;
        for number in window.of(Sort::Scalars) {
            is_left |= !chase.relations.normal(Form::of(number.then(&[ones])))?.is_zero();
        }
        if !is_left {
            return Ok(false);
        }
    }
    Ok(true)
}
