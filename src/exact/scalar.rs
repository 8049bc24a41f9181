//! The numbers that matrices and users' values hold.

use super::symbolic::{Function, Polynomial, Variable};
use super::{Rational, Result};
use crate::limits::NUMBER_BITS;
use std::borrow::Cow;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};
use std::{fmt, sync::Arc};

/// An exact real number, which may depend on parameters.
///
/// It has no `Eq`, `Ord` or `is_zero` on purpose. Every test and division goes through a
/// [`Context`](super::Context), which is therefore the only place where a computation can branch on a value.
#[derive(Clone, Debug)]
pub struct Scalar(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Constant(Rational),
    /// Never a constant function.
    Varying(Arc<Function>),
}

use Form::{Constant, Varying};

impl Scalar {
    pub const ZERO: Self = Self(Constant(Rational::ZERO));
    pub const ONE: Self = Self(Constant(Rational::ONE));

    /// The number, if it is the same in every context.
    #[inline]
    pub fn constant(&self) -> Option<&Rational> {
        if let Constant(number) = &self.0 { Some(number) } else { None }
    }

    pub(super) fn function(&self) -> Cow<'_, Function> {
        match &self.0 {
            Constant(number) => Cow::Owned(Polynomial::Constant(number.clone()).into()),
            Varying(function) => Cow::Borrowed(function),
        }
    }

    /// Whether this is zero in every context, so that a sparse matrix may leave it out.
    #[inline]
    pub fn vanishes(&self) -> bool {
        self.constant().is_some_and(Rational::is_zero)
    }

    /// Whether the two are plainly the same, so that work on one serves for the other.
    #[inline]
    pub fn is_written_like(&self, other: &Self) -> bool {
        // The derived comparison is too long to be inlined.
        match [self, other].map(|number| number.constant().and_then(Rational::small)) {
            [None, None] => self.0 == other.0,
            [own, other] => own == other,
        }
    }

    /// Adds `left · right`.
    #[inline]
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        match (&mut self.0, &left.0, &right.0) {
            (Constant(sum), Constant(left), Constant(right)) => sum.add_product(left, right),
            _ => *self += &(left * right),
        }
    }

    /// The sum. A run of equal terms, as in a uniform distribution, costs one product.
    pub fn total(terms: &[Self]) -> Self {
        terms.chunk_by(Self::is_written_like).fold(Self::ZERO, |sum, run| &sum + &(&run[0] * &run.len().into()))
    }

    #[inline]
    pub fn bits(&self) -> usize {
        match &self.0 {
            Constant(number) => number.bits(),
            Varying(function) => function.bits(),
        }
    }

    /// About the memory that dropping it would free.
    #[inline]
    pub(super) fn own_bytes(&self) -> usize {
        match &self.0 {
            Constant(number) => number.own_bytes(),
            Varying(function) if Arc::strong_count(function) == 1 => function.bits() / 8,
            Varying(_) => 0,
        }
    }

    /// The product of all the factors, which is refused as soon as it is too long.
    pub fn product<'a>(factors: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        factors.into_iter().try_fold(Self::ONE, |product, factor| {
            let product = &product * factor;
            NUMBER_BITS.check(product.bits())?;
            Ok(product)
        })
    }

    pub fn power(&self, exponent: u64) -> Result<Self> {
        if let Constant(number) = &self.0 {
            return number.power(exponent).map(Self::from);
        }
        (0..exponent.bit_width()).rev().try_fold(Self::ONE, |power, bit| {
            // A product of polynomials is longer than both together, and takes the square of their length.
            NUMBER_BITS.check(8 * power.bits())?;
            let square = &power * &power;
            Ok(if exponent >> bit & 1 == 1 { &square * self } else { square })
        })
    }

    /// The reciprocal as a function, whether or not the number is zero at some values.
    pub(super) fn formal_reciprocal(&self) -> Result<Self> {
        match &self.0 {
            Constant(number) => number.reciprocal().map(Self::from),
            Varying(function) => function.reciprocal().map(Self::from),
        }
    }

    /// The number with a value in place of each parameter.
    pub(super) fn at(&self, value: &impl Fn(&Variable) -> Self) -> Result<Self> {
        if let Varying(function) = &self.0 { function.at(value) } else { Ok(self.clone()) }
    }
}

impl From<Rational> for Scalar {
    #[inline]
    fn from(number: Rational) -> Self {
        Self(Constant(number))
    }
}

impl From<Function> for Scalar {
    fn from(function: Function) -> Self {
        match function {
            Function { numerator: Polynomial::Constant(number), denominator: Polynomial::Constant(_) } => number.into(),
            _ => Self(Varying(Arc::new(function))),
        }
    }
}

impl From<i64> for Scalar {
    fn from(integer: i64) -> Self {
        Rational::integer(integer).into()
    }
}

impl From<u64> for Scalar {
    fn from(natural: u64) -> Self {
        Rational::from(i128::from(natural)).into()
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
        match (&self.0, &other.0) {
            (Constant(a), Constant(b)) => (a + b).into(),
            _ if self.vanishes() => other.clone(),
            _ => self.function().plus(&other.function()).into(),
        }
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
        self + &-other
    }
}

impl Mul for &Scalar {
    type Output = Scalar;

    #[inline]
    fn mul(self, other: Self) -> Scalar {
        match (&self.0, &other.0) {
            (Constant(a), Constant(b)) => (a * b).into(),
            (Constant(number), Varying(function)) | (Varying(function), Constant(number)) if !number.is_zero() => {
                Function { numerator: function.numerator.scaled(number), denominator: function.denominator.clone() }
                    .into()
            }
            _ => self.function().times(&other.function()).into(),
        }
    }
}

impl Neg for &Scalar {
    type Output = Scalar;

    fn neg(self) -> Scalar {
        self.constant().map_or_else(|| self * &Scalar::from(-1i64), |number| (-number).into())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Constant(number) => number.fmt(out),
            Varying(function) => function.fmt(out),
        }
    }
}
