//! The one place where a computation learns the sign of a number.

use super::{Result, Scalar};
use std::cmp::Ordering;

/// Answers every question on which exact arithmetic branches.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Context {}

impl Context {
    #[inline]
    pub fn compare(&self, left: &Scalar, right: &Scalar) -> Result<Ordering> {
        Ok(left.0.cmp(&right.0))
    }

    #[inline]
    pub fn equal(&self, left: &Scalar, right: &Scalar) -> Result<bool> {
        Ok(left.0 == right.0)
    }

    #[inline]
    pub fn sign(&self, number: &Scalar) -> Result<Ordering> {
        Ok(number.0.sign())
    }

    #[inline]
    pub fn is_zero(&self, number: &Scalar) -> Result<bool> {
        Ok(self.sign(number)?.is_eq())
    }

    pub fn reciprocal(&self, number: &Scalar) -> Result<Scalar> {
        number.0.reciprocal().map(Scalar)
    }

    pub fn divide(&self, dividend: &Scalar, divisor: &Scalar) -> Result<Scalar> {
        Ok(dividend * &self.reciprocal(divisor)?)
    }
}
