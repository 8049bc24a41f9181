//! The one place where a computation learns the sign of a number.

use super::symbolic::{Cell, Explorer};
use super::{Error, Result, Scalar};
use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

/// Answers every question on which exact arithmetic branches, for all values of the parameters in a cell.
#[derive(Debug, Default)]
pub struct Context {
    explorer: Option<Mutex<Explorer>>,
}

/// What became of a cell.
pub struct Explored {
    /// The part of it for which all the answers hold.
    pub cell: Cell,
    pub others: Vec<Cell>,
    /// A polynomial whose sign was asked for and not found.
    pub unsettled: Option<String>,
}

impl Context {
    /// For numbers that depend on no parameter.
    pub const CONSTANT: Self = Self { explorer: None };

    pub fn within(cell: Cell) -> Result<Self> {
        Ok(Self { explorer: Some(Mutex::new(Explorer::new(cell)?)) })
    }

    pub fn finish(self) -> Explored {
        let explorer = self.explorer.map(|explorer| explorer.into_inner().unwrap_or_else(PoisonError::into_inner));
        let Explorer { cell, others, unsettled, .. } = explorer.unwrap_or_default();
        Explored { cell, others, unsettled }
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
        number.constant().map_or_else(|| self.varying_sign(number), |number| Ok(number.sign()))
    }

    fn varying_sign(&self, number: &Scalar) -> Result<Ordering> {
        self.explorer.as_ref().ok_or(Error::Unsettled)?.lock().unwrap_or_else(PoisonError::into_inner).sign(number)
    }

    #[inline]
    pub fn is_zero(&self, number: &Scalar) -> Result<bool> {
        Ok(self.sign(number)?.is_eq())
    }

    pub fn reciprocal(&self, number: &Scalar) -> Result<Scalar> {
        if self.is_zero(number)? { Err(Error::DivisionByZero) } else { number.formal_reciprocal() }
    }

    pub fn divide(&self, dividend: &Scalar, divisor: &Scalar) -> Result<Scalar> {
        Ok(dividend * &self.reciprocal(divisor)?)
    }
}
