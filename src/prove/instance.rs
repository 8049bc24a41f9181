//! Sizes and matrices for the arbitrary objects, and how to read them from a chase that has closed.

use super::form::{Form, Term};
use super::relations::{Relations, Window};
use super::sequent::Problem;
use super::signature::Sort;
use super::{Axis, Letter, Stop};
use crate::exact::{Matrix, Rational};
use crate::linear::{self, Map};
use std::collections::BTreeMap;

/// What the problem does not mention is empty or zero.
#[derive(Default)]
pub struct Instance {
    pub(super) dimensions: BTreeMap<Sort, usize>,
    pub(super) columns: BTreeMap<Letter, Vec<Vec<Rational>>>,
}

/// A basis of one space. In it, the vector of ones must have the entries that its name promises.
struct Basis<'a> {
    terms: &'a [Term],
    /// The position of a term that occurs in the vector of ones, and that vector. The basis vector there is
    /// the vector of ones less all the other terms.
    ones: Option<(usize, Form)>,
}

impl Basis<'_> {
    fn vector(&self, position: usize) -> Form {
        let Some((_, ones)) = self.ones.as_ref().filter(|(special, _)| *special == position) else {
            return Form::of(self.terms[position].clone());
        };
        let mut vector = ones.clone();
        let others = self.terms.iter().filter(|&term| *term != self.terms[position]);
        others.for_each(|term| vector.add_term(term.clone(), &Rational::integer(-1)));
        vector
    }

    fn coordinates(&self, form: &Form) -> Result<Vec<Rational>, Stop> {
        let plain = self.terms.iter().map(|term| form.coefficient(term));
        let Some((special, ones)) = &self.ones else { return Ok(plain.collect()) };
        let special = &self.terms[*special];
        let share = &form.coefficient(special) * &ones.coefficient(special).reciprocal().map_err(|_| Stop::Recheck)?;
        let shifts = self.terms.iter().map(|term| &share * &(&Rational::ONE - &ones.coefficient(term)));
        Ok(plain.zip(shifts).map(|(entry, shift)| &entry + &shift).collect())
    }
}

impl Instance {
    /// `None` where the numbers are more than a line, or a set that is not empty has lost its vector of ones.
    pub(super) fn of(problem: &Problem, window: &Window, relations: &mut Relations) -> Result<Option<Self>, Stop> {
        let numbers = window.of(Sort::Scalars);
        if numbers.len() > 1 {
            return Ok(None);
        }
        let mut bases: BTreeMap<_, _> =
            window.terms.iter().map(|(&sort, terms)| (sort, Basis { terms, ones: None })).collect();
        for &letter in problem.letters.iter().filter(|letter| letter.is_ones()) {
            let Some(basis) = bases.get_mut(&letter.to) else { continue };
            let ones =
                relations.normal(numbers.first().map(|one| Form::of(one.then(&[letter]))).unwrap_or_default())?;
            let Some(special) = basis.terms.iter().rposition(|term| !ones.coefficient(term).is_zero()) else {
                return Ok(None);
            };
            basis.ones = Some((special, ones));
        }
        let mut column = |form: Form, sort| match bases.get(&sort) {
            Some(basis) => basis.coordinates(&relations.normal(form)?),
            None => Ok(Vec::new()),
        };
        let mut columns = BTreeMap::new();
        for (element, &letter) in problem.constants.iter().enumerate() {
            columns.insert(letter, vec![column(Form::bare(element), letter.to)?]);
        }
        for &letter in &problem.letters {
            let Some(basis) = bases.get(&letter.from) else { continue };
            let images = (0..basis.terms.len()).map(|position| {
                let mut image = Form::default();
                image.add_image(&Rational::ONE, &[letter], &basis.vector(position));
                column(image, letter.to)
            });
            columns.insert(letter, images.collect::<Result<_, _>>()?);
        }
        Ok(Some(Self { dimensions: window.terms.iter().map(|(&sort, terms)| (sort, terms.len())).collect(), columns }))
    }

    pub(super) fn dimension(&self, sort: Sort) -> usize {
        if sort == Sort::Scalars { 1 } else { self.dimensions.get(&sort).copied().unwrap_or(0) }
    }

    pub(super) fn largest_dimension(&self) -> usize {
        self.dimensions.values().copied().max().unwrap_or(0)
    }

    /// Whether the object matters here.
    pub fn mentions(&self, letter: Letter) -> bool {
        self.columns.contains_key(&letter)
    }

    pub fn size(&self, set: &Axis) -> usize {
        set.sorts.iter().map(|&sort| self.dimension(sort)).sum()
    }

    /// The matrix of a map, the column of a vector, or the equations of a subspace.
    pub fn matrix(&self, letter: Letter) -> linear::Result<Map> {
        let columns = self.columns.get(&letter).map_or(&[][..], Vec::as_slice);
        let row = |row: usize| {
            let entries = columns.iter().enumerate().filter_map(move |(at, column)| Some((at, column.get(row)?)));
            entries.filter(|(_, entry)| !entry.is_zero()).map(|(at, entry)| (at, entry.clone().into()))
        };
        Ok(Map::bare(Matrix::from_rows(self.dimension(letter.from), (0..self.dimension(letter.to)).map(row))?))
    }
}
