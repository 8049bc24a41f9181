//! Arithmetic and order, in machine words where both sides are inline.

use super::{Form, Rational, Wide};
use crate::exact::fraction::{Fraction, times};
use crate::exact::{Error, Result};
use crate::limits::NUMBER_BITS;
use malachite_base::num::arithmetic::traits::{AddMulAssign, DivRound, GcdAssign, LcmAssign};
use malachite_base::num::basic::traits::{One, Zero};
use malachite_base::rounding_modes::RoundingMode;
use malachite_nz::{integer::Integer, natural::Natural};
use malachite_q::rational::arithmetic::traits::SimplestRationalInInterval;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

impl Rational {
    /// Adds `left · right`. A long whole number that is not shared is changed in place.
    #[inline]
    pub(in crate::exact) fn add_product(&mut self, left: &Self, right: &Self) {
        if let Form::Big(big) = &mut self.0
            && big.denominator == 1u32
            && left.is_integer()
            && right.is_integer()
            && let Some(sum) = Arc::get_mut(big)
        {
            sum.numerator.add_mul_assign(&left.fraction().numerator, &right.fraction().numerator);
            if let Ok(small) = i64::try_from(&sum.numerator) {
                *self = Self::integer(small);
            }
        } else {
            *self = &*self + &(left * right);
        }
    }

    /// The positive factor that makes these numbers whole and coprime.
    pub fn factor_to_coprime<'a>(numbers: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut shared, mut denominator) = (Natural::ZERO, Natural::ONE);
        for number in numbers {
            if shared != 1u32 {
                shared.gcd_assign(number.fraction().numerator.unsigned_abs_ref());
            }
            if !number.is_integer() {
                denominator.lcm_assign(&number.fraction().denominator);
            }
        }
        Fraction { numerator: denominator.into(), denominator: shared.max(Natural::ONE) }.into()
    }

    pub fn abs(&self) -> Self {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    pub fn reciprocal(&self) -> Result<Self> {
        Ok(match &self.0 {
            Form::Small { numerator: 0, .. } => return Err(Error::DivisionByZero),
            Form::Small { numerator, denominator } => {
                Self::of_words(i128::from(*denominator) * i128::from(numerator.signum()), numerator.unsigned_abs())
            }
            Form::Big(big) => Self::from(Fraction {
                numerator: Integer::from_sign_and_abs_ref(big.numerator > 0, &big.denominator),
                denominator: big.numerator.unsigned_abs_ref().clone(),
            }),
        })
    }

    pub fn floor(&self) -> Self {
        if let Some((numerator, denominator)) = self.small() {
            return Self::integer(numerator.div_euclid(denominator.into()));
        }
        let fraction = self.fraction();
        let (floor, _) = (&fraction.numerator).div_round(Integer::from(&fraction.denominator), RoundingMode::Floor);
        Self::from(floor)
    }

    /// The nearest whole number. A half goes up.
    pub fn nearest(&self) -> Self {
        (self + &Self::of_words(1, 2)).floor()
    }

    /// The simplest fraction strictly between two, if they are in order.
    pub(in crate::exact) fn simplest_between(low: &Self, high: &Self) -> Option<Self> {
        (low < high).then(|| Wide::simplest_rational_in_open_interval(&low.wide(), &high.wide()).into())
    }

    pub fn power(&self, exponent: u64) -> Result<Self> {
        // One bit less, so that 0 and ±1 may take any exponent.
        NUMBER_BITS.check((self.bits() - 1).saturating_mul(usize::try_from(exponent).unwrap_or(usize::MAX)))?;
        Ok(Self::from(self.fraction().power(exponent)))
    }
}

impl Add for &Rational {
    type Output = Rational;

    #[inline]
    fn add(self, other: Self) -> Rational {
        let (Some((a, b)), Some((c, d))) = (self.small(), other.small()) else {
            return self.fraction().plus(&other.fraction()).into();
        };
        match (a, b, c, d, a.checked_add(c)) {
            (_, 1, _, 1, Some(sum)) => return Rational::integer(sum),
            (0, ..) => return other.clone(),
            (_, _, 0, ..) => return self.clone(),
            (.., Some(sum)) if b == d => return Rational::of_words(sum.into(), b.into()),
            _ => {}
        }
        Rational::of_words(i128::from(a) * i128::from(d) + i128::from(c) * i128::from(b), u64::from(b) * u64::from(d))
    }
}

impl Mul for &Rational {
    type Output = Rational;

    #[inline]
    fn mul(self, other: Self) -> Rational {
        match (self.small(), other.small()) {
            (Some((1, 1)), _) => other.clone(),
            (_, Some((1, 1))) => self.clone(),
            (Some((a, b)), Some((c, d))) => match (b, d, a.checked_mul(c)) {
                (1, 1, Some(product)) => Rational::integer(product),
                _ => Rational::of_words(i128::from(a) * i128::from(c), u64::from(b) * u64::from(d)),
            },
            _ => self.fraction().times(&other.fraction()).into(),
        }
    }
}

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        if let Some((numerator, denominator)) = self.small()
            && let Some(numerator) = numerator.checked_neg()
        {
            return Rational(Form::Small { numerator, denominator });
        }
        let Fraction { numerator, denominator } = self.fraction().into_owned();
        Fraction { numerator: -numerator, denominator }.into()
    }
}

impl Sub for &Rational {
    type Output = Rational;

    fn sub(self, other: Self) -> Rational {
        self + &-other
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some((a, b)), Some((c, d))) = (self.small(), other.small()) {
            return (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)));
        }
        let (left, right) = (self.fraction(), other.fraction());
        times(&left.numerator, &right.denominator).cmp(&times(&right.numerator, &left.denominator))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use malachite_base::num::arithmetic::traits::{Abs, Floor, Reciprocal};

    /// Numbers on both sides of every boundary of the inline form, each with malachite's copy.
    fn edges() -> Vec<(Rational, malachite_q::Rational)> {
        let magnitudes = [0, 1, 2, 6, (1 << 32) - 1, 1 << 32, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, 3 << 70, 1 << 90];
        let numerators = magnitudes.iter().flat_map(|&m: &i128| [m, -m]);
        let pairs = numerators.flat_map(|n| magnitudes[1..].iter().map(move |&d| (n, d)));
        pairs
            .map(|(n, d)| {
                let ours = Fraction::reduced(&n.into(), &d.unsigned_abs().into()).into();
                (ours, malachite_q::Rational::from_signeds(n, d))
            })
            .collect()
    }

    #[track_caller]
    fn assert_same(ours: Rational, theirs: malachite_q::Rational) {
        assert_eq!(ours.to_string(), theirs.to_string());
        assert_eq!(ours, Rational::from(ours.fraction().into_owned()), "not in its canonical form");
    }

    #[test]
    fn arithmetic_agrees_with_malachite_at_the_edges_of_machine_words() {
        let edges = edges();
        for (a, big_a) in &edges {
            assert_same(a.floor(), big_a.floor().into());
            assert_same(a.abs(), big_a.abs());
            match a.reciprocal() {
                Ok(reciprocal) => assert_same(reciprocal, big_a.reciprocal()),
                Err(_) => assert_eq!(*big_a, 0),
            }
            for (b, big_b) in &edges {
                assert_same(a + b, big_a + big_b);
                assert_same(a - b, big_a - big_b);
                assert_same(a * b, big_a * big_b);
                assert_eq!(a.cmp(b), big_a.cmp(big_b));
            }
        }
    }
}
