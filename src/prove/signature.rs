//! The arbitrary objects of a theorem. They have names, and neither sizes nor entries.

use super::{Map, Subspace};
use crate::linear::{Mismatch, Result};
use std::sync::Arc;

/// One vector space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    /// The numbers. A vector v is the map c ↦ c·v from here.
    Scalars,
    /// R^X, by the number of the set X.
    Set(u32),
    /// The quotient by an arbitrary subspace, which is the kernel of the map into it.
    Quotient(u32),
}

/// An arbitrary map. The vector of ones has the number of its set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter {
    pub(super) number: u32,
    pub(super) from: Sort,
    pub(super) to: Sort,
}

/// An arbitrary set, or several side by side.
#[derive(Clone)]
pub struct Axis {
    pub(super) sorts: Vec<Sort>,
    /// How many sets the upper part has, for each `stack`. Other brackets give other labels, so another set.
    brackets: Vec<usize>,
    name: Arc<str>,
}

#[derive(Default)]
pub struct Signature {
    names: Vec<String>,
}

impl Letter {
    pub(super) fn is_ones(self) -> bool {
        self.to == Sort::Set(self.number)
    }
}

impl Axis {
    fn single(sort: Sort, name: &str) -> Self {
        Self { sorts: vec![sort], brackets: Vec::new(), name: name.into() }
    }

    pub(super) fn scalars() -> Self {
        Self::single(Sort::Scalars, "the numbers")
    }

    pub fn is_single(&self) -> bool {
        self.sorts.len() == 1
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn followed_by(&self, other: &Self) -> Self {
        Self {
            sorts: [&self.sorts[..], &other.sorts].concat(),
            brackets: [&[self.sorts.len()][..], &self.brackets, &other.brackets].concat(),
            name: format!("({} + {})", self.name, other.name).into(),
        }
    }

    fn mismatch(&self, other: &str) -> crate::linear::Error {
        let right = if other == self.name() { format!("the other {other}") } else { self.name().into() };
        Box::new(Mismatch::Arbitrary { left: other.into(), right }).into()
    }

    pub fn must_be(&self, wanted: &Self) -> Result<()> {
        let is_same = self.sorts == wanted.sorts && self.brackets == wanted.brackets;
        is_same.ok_or_else(|| self.mismatch(wanted.name()))
    }

    pub(super) fn sort(&self) -> Result<Sort> {
        if let [sort] = self.sorts[..] { Ok(sort) } else { Err(self.mismatch("a single set")) }
    }

    /// The vector that is 1 everywhere.
    pub fn ones(&self) -> Result<Map> {
        let ones = |&to: &Sort| match to {
            Sort::Set(number) => Ok(Letter { number, from: Sort::Scalars, to }),
            _ => Err(self.mismatch("a declared set")),
        };
        Ok(Map::of_vectors(self.sorts.iter().map(ones).collect::<Result<Vec<_>>>()?.into_iter(), self))
    }
}

impl Signature {
    fn add(&mut self, name: &str) -> u32 {
        self.names.push(name.into());
        self.names.len() as u32 - 1
    }

    pub(super) fn name(&self, number: u32) -> &str {
        self.names.get(number as usize).map_or("?", String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    pub fn set(&mut self, name: &str) -> Axis {
        Axis::single(Sort::Set(self.add(name)), name)
    }

    /// X, if the letter is ones(X).
    pub(super) fn set_of_ones(&self, letter: Letter) -> Option<Axis> {
        letter.is_ones().then(|| Axis::single(letter.to, self.name(letter.number)))
    }

    pub fn map(&mut self, name: &str, domain: &Axis, codomain: &Axis) -> Result<(Letter, Map)> {
        let letter = Letter { number: self.add(name), from: domain.sort()?, to: codomain.sort()? };
        Ok((letter, Map::of_letter(letter, domain, codomain)))
    }

    pub fn vector(&mut self, name: &str, axis: &Axis) -> Result<(Letter, Map)> {
        self.map(name, &Axis::scalars(), axis)
    }

    /// As a kernel, so that membership is an equation.
    pub fn subspace(&mut self, name: &str, axis: &Axis) -> Result<(Letter, Subspace)> {
        let number = self.add(name);
        let letter = Letter { number, from: axis.sort()?, to: Sort::Quotient(number) };
        let quotient = Axis::single(letter.to, name);
        Ok((letter, Subspace::kernel_of(&Map::of_letter(letter, axis, &quotient))))
    }
}
