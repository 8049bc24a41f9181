//! Long polynomials in one variable, whose arithmetic is that of whole numbers: their values at a power of two.

use super::{Polynomial, Variable};
use crate::exact::Rational;
use malachite_base::num::arithmetic::traits::{CanonicalPrimitivePart, Gcd, Height};
use malachite_base::polynomial::{BitPack, BitUnpack, Polynomial as _};
use malachite_nz::{integer::Integer, integer_polynomial::IntegerPolynomial};

/// Below this many coefficients, the plain methods are as quick.
const LONG: usize = 12;

/// Two polynomials in one variable, each as a number times one with coprime whole coefficients.
pub struct LongPair<'a> {
    variable: &'a Variable,
    numbers: [Rational; 2],
    whole: [IntegerPolynomial; 2],
}

impl<'a> LongPair<'a> {
    pub fn of(left: &'a Polynomial, right: &Polynomial) -> Option<Self> {
        let variable = left.last_variable()?;
        let is_long = |part: &Polynomial| part.by_powers_of(variable).len() >= LONG;
        if !(is_long(left) && is_long(right)) || left.only_variable()? != right.only_variable()? {
            return None;
        }
        let split = |part: &Polynomial| {
            let normal = part.normalized();
            let number = &part.leading_number() * &normal.leading_number().reciprocal().ok()?;
            Some((number, IntegerPolynomial::from_coefficients_asc(normal.whole_coefficients())))
        };
        let (left, right) = (split(left)?, split(right)?);
        Some(Self { variable, numbers: [left.0, right.0], whole: [left.1, right.1] })
    }

    fn polynomial(&self, whole: IntegerPolynomial) -> Polynomial {
        Polynomial::of_numbers(self.variable, whole.into_coefficients_asc().into_iter().map(Rational::from))
    }

    /// Wide enough for any coefficient of a factor, by Mignotte's bound.
    fn spacing(&self) -> u64 {
        self.whole.iter().map(|part| part.height_significant_bits() + part.len() + 16).max().unwrap_or(1)
    }

    fn divided(&self, dividend: &IntegerPolynomial, divisor: &IntegerPolynomial) -> Option<IntegerPolynomial> {
        let spacing = self.spacing();
        let quotient = IntegerPolynomial::bit_unpack(dividend.bit_pack(spacing) / divisor.bit_pack(spacing), spacing);
        (&quotient * divisor == *dividend).then_some(quotient)
    }

    pub fn product(&self) -> Polynomial {
        self.polynomial(&self.whole[0] * &self.whole[1]).scaled(&(&self.numbers[0] * &self.numbers[1]))
    }

    /// The quotient, if the division is shown to leave nothing over.
    pub fn quotient(&self) -> Option<Polynomial> {
        let quotient = self.polynomial(self.divided(&self.whole[0], &self.whole[1])?);
        Some(quotient.scaled(&(&self.numbers[0] * &self.numbers[1].reciprocal().ok()?)))
    }

    /// By the theorem of Char, Geddes and Gonnet, the digits of the gcd of the values give the gcd if they
    /// give a common divisor at all.
    pub fn gcd(&self) -> Option<Polynomial> {
        let spacing = self.spacing();
        let [left, right] = self.whole.each_ref().map(|part| part.bit_pack(spacing));
        let digits = Integer::from(left.unsigned_abs_ref().gcd(right.unsigned_abs_ref()));
        let common = IntegerPolynomial::bit_unpack(digits, spacing).canonical_primitive_part();
        self.whole.iter().all(|part| self.divided(part, &common).is_some()).then(|| self.polynomial(common))
    }
}
