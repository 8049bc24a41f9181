//! From core claims to statements about elements: for all x̄ that satisfy some equations, some ȳ satisfy others.
//!
//! Proofs are rechecked against this translation, so it is the part that must be trusted.

use super::form::{Form, Term};
use super::signature::Sort;
use super::subspace::Shape;
use super::{Axis, Claim, Letter, Map, Subspace};
use crate::exact::Rational;
use crate::linear::{LinearMap, LinearSpace};
use std::collections::{BTreeMap, BTreeSet};

/// Variables are numbered through the constants of the problem, then `given`, then `sought`.
pub struct Sequent {
    pub given: Vec<Sort>,
    pub premises: Vec<Form>,
    pub sought: Vec<Sort>,
    pub conclusions: Vec<Form>,
}

pub struct Problem {
    /// The vectors that are plain elements. The others stay maps from the numbers, which costs far more.
    pub constants: Vec<Letter>,
    pub hypotheses: Vec<Sequent>,
    pub goal: Sequent,
    /// The maps that occur.
    pub letters: BTreeSet<Letter>,
    /// The same maps, by their domain.
    pub leaving: BTreeMap<Sort, Vec<Letter>>,
}

/// The vectors in a claim about single vectors, u = v or v ∈ S, and the vectors whose spans it takes.
fn vectors_of(claim: &Claim) -> [Vec<Letter>; 2] {
    let parts = match claim {
        Claim::Equal(left, right) => [left.letters().chain(right.letters()).collect(), Vec::new()],
        Claim::Included(inner, outer) => match inner.as_line() {
            Some(vector) => [vector.letters().collect(), outer.letters()],
            None => [Vec::new(), [inner.letters(), outer.letters()].concat()],
        },
    };
    parts.map(|letters| letters.into_iter().filter(|letter| letter.from == Sort::Scalars).collect())
}

/// The vectors that are never spanned, and never stand in one equation with a vector that is.
fn constants_of(claims: &[&Claim]) -> Vec<Letter> {
    let vectors: Vec<_> = claims.iter().map(|claim| vectors_of(claim)).collect();
    let singles = || vectors.iter().map(|[single, _]| single);
    let mut constants: BTreeSet<Letter> = singles().flatten().copied().filter(|letter| !letter.is_ones()).collect();
    constants.retain(|letter| vectors.iter().all(|[_, spanned]| !spanned.contains(letter)));
    loop {
        let is_mixed = |single: &&Vec<Letter>| {
            let plain = single.iter().filter(|letter| constants.contains(letter)).count();
            0 < plain && plain < single.len()
        };
        let Some(mixed) = singles().find(is_mixed) else { return constants.into_iter().collect() };
        constants.retain(|letter| !mixed.contains(letter));
    }
}

impl Problem {
    pub fn new<'a>(hypotheses: impl Iterator<Item = &'a Claim>, goal: &'a Claim) -> Self {
        let mut claims: Vec<_> = hypotheses.chain([goal]).collect();
        let constants = constants_of(&claims);
        claims.pop();
        let hypotheses: Vec<_> = claims.iter().map(|claim| Sequent::new(claim, &constants)).collect();
        let goal = Sequent::new(goal, &constants);
        let equations = hypotheses.iter().chain([&goal]).flat_map(|part| part.premises.iter().chain(&part.conclusions));
        let letters: BTreeSet<_> = equations.flat_map(Form::keys).flat_map(|term| &term.word).copied().collect();
        let mut leaving = BTreeMap::<_, Vec<_>>::new();
        letters.iter().for_each(|&letter| leaving.entry(letter.from).or_default().push(letter));
        Self { constants, hypotheses, goal, letters, leaving }
    }

    /// What the translation takes, in steps of arithmetic.
    pub fn cost(&self) -> usize {
        let size = |part: &Sequent| 4 + part.premises.iter().chain(&part.conclusions).map(Form::weight).sum::<usize>();
        self.hypotheses.iter().chain([&self.goal]).map(|part| 8 * size(part)).sum()
    }

    /// The spaces of the elements that a chase starts with.
    pub fn first_elements(&self) -> Vec<Sort> {
        self.constants.iter().map(|letter| letter.to).chain(self.goal.given.iter().copied()).collect()
    }

    /// The values of the constants, followed by these.
    pub fn values(&self, given: &[Form]) -> Vec<Form> {
        (0..self.constants.len()).map(Form::bare).chain(given.iter().cloned()).collect()
    }
}

/// One side of a sequent. A vector is a form for each set of its axis.
struct Side {
    first_variable: usize,
    variables: Vec<Sort>,
    equations: Vec<Form>,
}

impl Sequent {
    fn new(claim: &Claim, constants: &[Letter]) -> Self {
        let mut left = Side::new(constants.len());
        let is_about_constants = vectors_of(claim)[0].iter().any(|letter| constants.contains(letter));
        let value = |vector: &Map| as_element(vector, constants);
        let right = match claim {
            Claim::Equal(first, second) => {
                let (first, second) = if is_about_constants {
                    (value(first), value(second))
                } else {
                    let input = left.variable(first.domain());
                    (first.apply(&input), second.apply(&input))
                };
                let mut right = left.next();
                right.equate(first, &second);
                right
            }
            Claim::Included(inner, outer) => {
                let member = inner.as_line().filter(|_| is_about_constants).map_or_else(|| left.member(inner), value);
                let mut right = left.next();
                right.require(member, outer);
                right
            }
        };
        Self { given: left.variables, premises: left.equations, sought: right.variables, conclusions: right.equations }
    }
}

/// The value of a vector that is built from constants alone.
fn as_element(vector: &Map, constants: &[Letter]) -> Vec<Form> {
    let rebased = |form: &Form| {
        let mut element = Form::default();
        for (term, coefficient) in form.iter() {
            let start = term.word.first().and_then(|first| constants.iter().position(|constant| constant == first));
            debug_assert!(start.is_some(), "`constants_of` leaves no vector mixed");
            if let Some(base) = start {
                element.add_term(Term { base, word: term.word[1..].to_vec() }, coefficient);
            }
        }
        element
    };
    vector.apply(&[Form::bare(0)]).iter().map(rebased).collect()
}

impl Side {
    fn new(first_variable: usize) -> Self {
        Self { first_variable, variables: Vec::new(), equations: Vec::new() }
    }

    fn next(&self) -> Self {
        Self::new(self.first_variable + self.variables.len())
    }

    fn variable(&mut self, axis: &Axis) -> Vec<Form> {
        let first = self.first_variable + self.variables.len();
        self.variables.extend(&axis.sorts);
        (first..first + axis.sorts.len()).map(Form::bare).collect()
    }

    fn equate(&mut self, left: Vec<Form>, right: &[Form]) {
        self.equations.extend(combined(left, -1, right).into_iter().filter(|equation| !equation.is_zero()));
    }

    /// A vector that runs through the subspace as the new variables run through the solutions of the new equations.
    fn member(&mut self, space: &Subspace) -> Vec<Form> {
        match &*space.shape {
            Shape::Zero => vec![Form::default(); space.axis().sorts.len()],
            Shape::Image(map, source) => map.apply(&self.member(source)),
            Shape::Join(left, right) => combined(self.member(left), 1, &self.member(right)),
            Shape::Meet(left, right) => {
                // Starting from an image saves a variable.
                let (first, second) =
                    if matches!(*right.shape, Shape::Image(..)) { (right, left) } else { (left, right) };
                let member = self.member(first);
                self.require(member.clone(), second);
                member
            }
            Shape::Whole | Shape::Preimage(..) => {
                let member = self.variable(space.axis());
                self.require(member.clone(), space);
                member
            }
        }
    }

    /// Adds equations that can be solved for the new variables exactly when the vector is in the subspace.
    fn require(&mut self, vector: Vec<Form>, space: &Subspace) {
        match &*space.shape {
            Shape::Whole => {}
            Shape::Preimage(map, target) => self.require(map.apply(&vector), target),
            Shape::Meet(left, right) => {
                self.require(vector.clone(), left);
                self.require(vector, right);
            }
            Shape::Zero | Shape::Image(..) | Shape::Join(..) => {
                let member = self.member(space);
                self.equate(vector, &member);
            }
        }
    }
}

/// `left + factor · right`
fn combined(mut left: Vec<Form>, factor: i64, right: &[Form]) -> Vec<Form> {
    left.iter_mut().zip(right).for_each(|(left, right)| left.add(&Rational::integer(factor), right));
    left
}
