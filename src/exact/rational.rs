//! Rational numbers: inline while they are small, shared once they are big.

use super::fraction::{Fraction, times};
use super::{Error, Result};
use crate::limits::NUMBER_BITS;
use malachite_base::num::arithmetic::traits::{AddMulAssign, DivRound, Gcd, GcdAssign, LcmAssign, Sign};
use malachite_base::num::basic::traits::{One, Zero};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_base::rounding_modes::RoundingMode;
use malachite_nz::{integer::Integer, natural::Natural};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::{fmt, sync::Arc};

/// An exact rational number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rational(Form);

/// Always in lowest terms, and `Small` whenever it fits, so equal numbers have equal forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Small { numerator: i64, denominator: u32 },
    Big(Arc<Fraction>),
}

impl Rational {
    pub const ZERO: Self = Self::integer(0);
    pub const ONE: Self = Self::integer(1);

    pub const fn integer(numerator: i64) -> Self {
        Self(Form::Small { numerator, denominator: 1 })
    }

    /// The denominator must not be zero.
    pub(super) fn of_words(numerator: i128, denominator: u64) -> Self {
        if let (Ok(numerator), Ok(denominator)) = (i64::try_from(numerator), u32::try_from(denominator)) {
            let remainder = (numerator.unsigned_abs() % u64::from(denominator)) as u32;
            let common = remainder.gcd(denominator);
            if common == 1 {
                return Self(Form::Small { numerator, denominator });
            }
            return Self(Form::Small { numerator: numerator / i64::from(common), denominator: denominator / common });
        }
        let magnitude = numerator.unsigned_abs();
        let remainder = match u64::try_from(magnitude) {
            Ok(word) => word % denominator,
            Err(_) => (magnitude % u128::from(denominator)) as u64,
        };
        let common = remainder.gcd(denominator);
        let (numerator, denominator) = match common {
            1 => (numerator, denominator),
            _ => (numerator / i128::from(common), denominator / common),
        };
        match (i64::try_from(numerator), u32::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => Self(Form::Small { numerator, denominator }),
            _ => Self(Form::Big(Arc::new(Fraction { numerator: numerator.into(), denominator: denominator.into() }))),
        }
    }

    /// The numerator and denominator, if they fit machine words.
    pub(super) fn small(&self) -> Option<(i64, u32)> {
        match self.0 {
            Form::Small { numerator, denominator } => Some((numerator, denominator)),
            Form::Big(_) => None,
        }
    }

    pub(super) fn fraction(&self) -> Cow<'_, Fraction> {
        match &self.0 {
            Form::Small { numerator, denominator } => {
                Cow::Owned(Fraction { numerator: (*numerator).into(), denominator: (*denominator).into() })
            }
            Form::Big(fraction) => Cow::Borrowed(fraction),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Small { numerator: 0, .. })
    }

    pub fn sign(&self) -> Ordering {
        match &self.0 {
            Form::Small { numerator, .. } => numerator.cmp(&0),
            Form::Big(fraction) => fraction.numerator.sign(),
        }
    }

    pub fn to_i64(&self) -> Option<i64> {
        self.small().and_then(|(numerator, denominator)| (denominator == 1).then_some(numerator))
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Form::Small { denominator, .. } => *denominator == 1,
            Form::Big(fraction) => fraction.denominator == 1u32,
        }
    }

    pub fn denominator(&self) -> Self {
        Self::from(self.fraction().denominator.clone())
    }

    /// The length of the longer of the numerator and the denominator.
    pub fn bits(&self) -> usize {
        match &self.0 {
            Form::Small { numerator, denominator } => {
                (numerator.unsigned_abs() | u64::from(*denominator)).significant_bits() as usize
            }
            Form::Big(big) => big.numerator.significant_bits().max(big.denominator.significant_bits()) as usize,
        }
    }

    /// About the memory that dropping it would free.
    #[inline]
    pub(super) fn own_bytes(&self) -> usize {
        const ALLOCATION: usize = 96;
        match &self.0 {
            Form::Big(big) if Arc::strong_count(big) == 1 => {
                ALLOCATION + (big.numerator.significant_bits() + big.denominator.significant_bits()) as usize / 8
            }
            _ => 0,
        }
    }

    /// Adds `left · right`. A long whole number that is not shared is changed in place.
    #[inline]
    pub(super) fn add_product(&mut self, left: &Self, right: &Self) {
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

    pub fn power(&self, exponent: u64) -> Result<Self> {
        // One bit less, so that 0 and ±1 may take any exponent.
        NUMBER_BITS.check((self.bits() - 1).saturating_mul(usize::try_from(exponent).unwrap_or(usize::MAX)))?;
        Ok(Self::from(self.fraction().power(exponent)))
    }
}

impl From<Fraction> for Rational {
    fn from(fraction: Fraction) -> Self {
        match (i64::try_from(&fraction.numerator), u32::try_from(&fraction.denominator)) {
            (Ok(numerator), Ok(denominator)) => Self(Form::Small { numerator, denominator }),
            _ => Self(Form::Big(Arc::new(fraction))),
        }
    }
}

impl From<Integer> for Rational {
    fn from(integer: Integer) -> Self {
        Fraction::whole(integer).into()
    }
}

impl From<Natural> for Rational {
    fn from(natural: Natural) -> Self {
        Integer::from(natural).into()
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

impl fmt::Display for Rational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fraction = self.fraction();
        write!(out, "{}", fraction.numerator)?;
        if fraction.denominator != 1u32 {
            write!(out, "/{}", fraction.denominator)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use malachite_base::num::arithmetic::traits::{Floor, Reciprocal};

    /// Numbers on both sides of every boundary of the inline form, each with malachite's copy.
    fn edges() -> Vec<(Rational, malachite_q::Rational)> {
        let magnitudes = [0, 1, 2, 6, (1 << 32) - 1, 1 << 32, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, 3 << 70];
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
