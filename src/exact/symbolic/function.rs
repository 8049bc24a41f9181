//! Quotients of polynomials, in lowest terms.

use super::{Polynomial, Variable};
use crate::exact::{Error, Result, Scalar};

/// The denominator is normalized, so equal functions have equal forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub numerator: Polynomial,
    pub denominator: Polynomial,
}

impl From<Polynomial> for Function {
    fn from(numerator: Polynomial) -> Self {
        Self { numerator, denominator: Polynomial::ONE }
    }
}

impl From<&Variable> for Scalar {
    fn from(variable: &Variable) -> Self {
        Function::from(Polynomial::of(variable)).into()
    }
}

impl Function {
    /// The denominator must not be the zero polynomial.
    pub fn reduced(numerator: &Polynomial, denominator: &Polynomial) -> Self {
        let common = numerator.gcd(denominator);
        Self::of_coprime(numerator.without(&common), &denominator.without(&common))
    }

    fn of_coprime(numerator: Polynomial, denominator: &Polynomial) -> Self {
        if *denominator == Polynomial::ONE || numerator.is_zero() {
            return numerator.into();
        }
        let normal = denominator.normalized();
        let factor = denominator.leading_number().reciprocal().map(|inverse| &inverse * &normal.leading_number());
        Self { numerator: factor.map_or(Polynomial::ZERO, |factor| numerator.scaled(&factor)), denominator: normal }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let shared = self.denominator.gcd(&other.denominator);
        let (mine, theirs) = (self.denominator.without(&shared), other.denominator.without(&shared));
        // Only a factor of both denominators can cancel.
        let sum = Self::reduced(&(&(&self.numerator * &theirs) + &(&other.numerator * &mine)), &shared);
        Self::of_coprime(sum.numerator, &(&(&sum.denominator * &mine) * &theirs))
    }

    pub fn times(&self, other: &Self) -> Self {
        let (left, right) =
            (Self::reduced(&self.numerator, &other.denominator), Self::reduced(&other.numerator, &self.denominator));
        Self::of_coprime(&left.numerator * &right.numerator, &(&left.denominator * &right.denominator))
    }

    /// The reciprocal as a function. Whether it has a value at some point is the context's question.
    pub fn reciprocal(&self) -> Result<Self> {
        if self.numerator.is_zero() {
            Err(Error::DivisionByZero)
        } else {
            Ok(Self::of_coprime(self.denominator.clone(), &self.numerator))
        }
    }

    pub fn bits(&self) -> usize {
        self.numerator.bits() + self.denominator.bits()
    }

    /// The function with a value in place of each variable.
    pub fn at(&self, value: &impl Fn(&Variable) -> Scalar) -> Result<Scalar> {
        Ok(&self.numerator.at(value) * &self.denominator.at(value).formal_reciprocal()?)
    }
}

impl Polynomial {
    pub fn at(&self, value: &impl Fn(&Variable) -> Scalar) -> Scalar {
        match self {
            Self::Constant(number) => number.clone().into(),
            Self::In(variable, coefficients) => {
                let point = value(variable);
                coefficients.iter().rfold(Scalar::ZERO, |sum, inner| &(&sum * &point) + &inner.at(value))
            }
        }
    }
}
