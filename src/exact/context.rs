//! The one place where a computation learns the sign of a number.

use super::symbolic::{Cell, End, Explorer, Polynomial, Range, Variable};
use super::{Error, Result, Scalar};
use std::cmp::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Answers every question on which exact arithmetic branches, for all values of the parameters in a cell.
#[derive(Debug, Default)]
pub struct Context {
    explorer: Option<Mutex<Explorer>>,
}

/// What became of a cell.
pub struct Explored {
    /// The parts of it for which all the answers hold: at least one.
    pub alike: Vec<Cell>,
    pub others: Vec<Cell>,
    /// A polynomial whose sign was asked for and not found.
    pub unsettled: Option<String>,
    tells_roots_apart: bool,
}

impl Explored {
    /// Whether all the answers also hold in another cell, which is at another root of the same polynomial.
    pub fn also_serves(&self, other: &Cell) -> bool {
        let polynomial = |cell: &Cell| match &cell.ranges[..] {
            [(_, Range::Point(End::Root(root)))] => Some(root.polynomial.clone()),
            _ => None,
        };
        !self.tells_roots_apart
            && polynomial(other).is_some_and(|own| self.alike.first().and_then(polynomial) == Some(own))
    }
}

impl Context {
    /// For numbers that depend on no parameter.
    pub const CONSTANT: Self = Self { explorer: None };

    pub fn within(cell: Cell) -> Result<Self> {
        Ok(Self { explorer: Some(Mutex::new(Explorer::new(cell)?)) })
    }

    pub fn finish(self) -> Explored {
        let explorer = self.explorer.map(|explorer| explorer.into_inner().unwrap_or_else(PoisonError::into_inner));
        let mut explorer = explorer.unwrap_or_default();
        let (alike, Explorer { others, unsettled, tells_roots_apart, .. }) = (explorer.finish(), explorer);
        Explored { alike, others, unsettled, tells_roots_apart }
    }

    fn explorer(&self) -> Result<MutexGuard<'_, Explorer>> {
        Ok(self.explorer.as_ref().ok_or(Error::Unsettled)?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A polynomial that is zero where the parameter is, if the cell fixes it at a number.
    pub(super) fn vanishing_at(&self, variable: &Variable) -> Option<Polynomial> {
        self.explorer().ok()?.vanishing_at(variable)
    }

    #[inline]
    pub fn compare(&self, left: &Scalar, right: &Scalar) -> Result<Ordering> {
        match (left.constant(), right.constant()) {
            (Some(left), Some(right)) => Ok(left.cmp(right)),
            _ => self.sign(&(left - right)),
        }
    }

    #[inline]
    pub fn equal(&self, left: &Scalar, right: &Scalar) -> Result<bool> {
        match (left.constant(), right.constant()) {
            (Some(left), Some(right)) => Ok(left == right),
            _ => self.is_zero(&(left - right)),
        }
    }

    #[inline]
    pub fn sign(&self, number: &Scalar) -> Result<Ordering> {
        number.constant().map_or_else(|| self.explorer()?.sign(number), |number| Ok(number.sign()))
    }

    #[inline]
    pub fn is_zero(&self, number: &Scalar) -> Result<bool> {
        number.constant().map_or_else(|| self.explorer()?.is_zero(number), |number| Ok(number.is_zero()))
    }

    /// Whether to leave the number out in print. A formula stays, unless it stands for 0 at an irrational point.
    pub fn is_printed_as_zero(&self, number: &Scalar) -> Result<bool> {
        let is_irrational = || self.explorer().is_ok_and(|explorer| explorer.cell.is_irrational_point());
        Ok((number.constant().is_some() || is_irrational()) && self.is_zero(number)?)
    }

    pub fn greatest(&self, numbers: impl IntoIterator<Item = Scalar>) -> Result<Option<Scalar>> {
        self.extreme(numbers, Ordering::Greater)
    }

    pub fn least(&self, numbers: impl IntoIterator<Item = Scalar>) -> Result<Option<Scalar>> {
        self.extreme(numbers, Ordering::Less)
    }

    pub fn extreme(&self, numbers: impl IntoIterator<Item = Scalar>, better: Ordering) -> Result<Option<Scalar>> {
        numbers.into_iter().try_fold(None, |best, number| match best {
            Some(best) if self.compare(&number, &best)? != better => Ok(Some(best)),
            _ => Ok(Some(number)),
        })
    }

    pub fn reciprocal(&self, number: &Scalar) -> Result<Scalar> {
        if self.is_zero(number)? { Err(Error::DivisionByZero) } else { number.formal_reciprocal() }
    }

    pub fn divide(&self, dividend: &Scalar, divisor: &Scalar) -> Result<Scalar> {
        Ok(dividend * &self.reciprocal(divisor)?)
    }
}
