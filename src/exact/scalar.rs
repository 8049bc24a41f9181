//! The numbers that matrices and users' values hold.

use super::{Rational, Result};
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// An exact real number.
///
/// It has no `Eq`, `Ord` or `is_zero` on purpose. Every test and division goes through a
/// [`Context`](super::Context), which is therefore the only place where a computation can branch on a value.
#[derive(Clone, Debug)]
pub struct Scalar(pub(super) Rational);

impl Scalar {
    pub const ZERO: Self = Self(Rational::ZERO);
    pub const ONE: Self = Self(Rational::ONE);

    /// The number, if it is the same in every context.
    pub fn constant(&self) -> Option<&Rational> {
        Some(&self.0)
    }

    /// Whether this is zero in every context, so that a sparse matrix may leave it out.
    pub fn vanishes(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether the two are plainly the same, so that work on one serves for the other.
    #[inline]
    pub fn is_written_like(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    /// The sum. A run of equal terms, as in a uniform distribution, costs one product.
    pub fn total(terms: &[Self]) -> Self {
        terms.chunk_by(Self::is_written_like).fold(Self::ZERO, |sum, run| &sum + &(&run[0] * &run.len().into()))
    }

    pub fn bits(&self) -> usize {
        self.0.bits()
    }

    pub fn power(&self, exponent: u64) -> Result<Self> {
        self.0.power(exponent).map(Self)
    }
}

impl From<Rational> for Scalar {
    fn from(number: Rational) -> Self {
        Self(number)
    }
}

impl From<i64> for Scalar {
    fn from(integer: i64) -> Self {
        Self(Rational::integer(integer))
    }
}

impl From<u64> for Scalar {
    fn from(natural: u64) -> Self {
        match i64::try_from(natural) {
            Ok(integer) => integer.into(),
            Err(_) => Self(Rational::of_words(natural.into(), 1)),
        }
    }
}

impl From<usize> for Scalar {
    fn from(count: usize) -> Self {
        (count as u64).into()
    }
}

impl Add for &Scalar {
    type Output = Scalar;

    #[inline]
    fn add(self, other: Self) -> Scalar {
        Scalar(&self.0 + &other.0)
    }
}

impl AddAssign<&Scalar> for Scalar {
    #[inline]
    fn add_assign(&mut self, other: &Scalar) {
        *self = &*self + other;
    }
}

impl Sub for &Scalar {
    type Output = Scalar;

    fn sub(self, other: Self) -> Scalar {
        Scalar(&self.0 - &other.0)
    }
}

impl Mul for &Scalar {
    type Output = Scalar;

    #[inline]
    fn mul(self, other: Self) -> Scalar {
        Scalar(&self.0 * &other.0)
    }
}

impl Neg for &Scalar {
    type Output = Scalar;

    fn neg(self) -> Scalar {
        Scalar(-&self.0)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
