//! Fractions of big integers.
//!
//! malachite's own `Rational` takes a gcd in every constructor. A solver often knows that its
//! thousands of numerators are prime to their denominator, and that gcd would cost more than the solve.

use malachite_base::num::arithmetic::traits::{CheckedLogBase2, DivExact, Gcd, Pow};
use malachite_base::num::basic::traits::One;
use malachite_nz::{integer::Integer, natural::Natural};

/// In lowest terms, with a positive denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub numerator: Integer,
    pub denominator: Natural,
}

/// `value · factor`
pub fn times(value: &Integer, factor: &Natural) -> Integer {
    Integer::from_sign_and_abs(*value >= 0, value.unsigned_abs_ref() * factor)
}

/// `value / divisor`, where the division leaves no remainder.
pub fn over(value: &Integer, divisor: &Natural) -> Integer {
    Integer::from_sign_and_abs(*value >= 0, value.unsigned_abs_ref().div_exact(divisor))
}

impl Fraction {
    pub fn whole(numerator: Integer) -> Self {
        Self { numerator, denominator: Natural::ONE }
    }

    /// The denominator must not be zero.
    pub fn reduced(numerator: &Integer, denominator: &Natural) -> Self {
        // Whole numbers and binary floats need no gcd.
        if let Some(twos) = denominator.checked_log_base_2() {
            let shared = numerator.trailing_zeros().map_or(twos, |own| own.min(twos));
            return Self { numerator: numerator >> shared, denominator: denominator >> shared };
        }
        let common = numerator.unsigned_abs_ref().gcd(denominator);
        Self { numerator: over(numerator, &common), denominator: denominator.div_exact(common) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        if self.denominator == 1u32 && other.denominator == 1u32 {
            return Self::whole(&self.numerator + &other.numerator);
        }
        let shared = (&self.denominator).gcd(&other.denominator);
        let mine = (&self.denominator).div_exact(&shared);
        let theirs = (&other.denominator).div_exact(&shared);
        // Only a factor of both denominators can cancel.
        let sum = Self::reduced(&(times(&self.numerator, &theirs) + times(&other.numerator, &mine)), &shared);
        Self { numerator: sum.numerator, denominator: sum.denominator * mine * theirs }
    }

    pub fn times(&self, other: &Self) -> Self {
        if self.denominator == 1u32 && other.denominator == 1u32 {
            return Self::whole(&self.numerator * &other.numerator);
        }
        let left = Self::reduced(&self.numerator, &other.denominator);
        let right = Self::reduced(&other.numerator, &self.denominator);
        Self { numerator: left.numerator * right.numerator, denominator: left.denominator * right.denominator }
    }

    pub fn power(&self, exponent: u64) -> Self {
        Self { numerator: (&self.numerator).pow(exponent), denominator: (&self.denominator).pow(exponent) }
    }
}
