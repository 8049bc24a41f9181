//! Rational numbers: inline while they are small, shared once they are big.

mod arithmetic;

use super::fraction::Fraction;
use malachite_base::num::arithmetic::traits::{Gcd, Sign};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};
use malachite_q::Rational as Wide;
use std::borrow::Cow;
use std::cmp::Ordering;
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
    #[inline]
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

    /// The same number as malachite holds it.
    pub(super) fn wide(&self) -> Wide {
        let Fraction { numerator, denominator } = self.fraction().into_owned();
        Wide::from_integers(numerator, denominator.into())
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Small { numerator: 0, .. })
    }

    #[inline]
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
    #[inline]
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
}

impl From<Fraction> for Rational {
    fn from(fraction: Fraction) -> Self {
        match (i64::try_from(&fraction.numerator), u32::try_from(&fraction.denominator)) {
            (Ok(numerator), Ok(denominator)) => Self(Form::Small { numerator, denominator }),
            _ => Self(Form::Big(Arc::new(fraction))),
        }
    }
}

impl From<Wide> for Rational {
    fn from(wide: Wide) -> Self {
        let positive = wide >= 0u32;
        let (magnitude, denominator) = wide.into_numerator_and_denominator();
        Fraction { numerator: Integer::from_sign_and_abs(positive, magnitude), denominator }.into()
    }
}

impl From<i128> for Rational {
    #[inline]
    fn from(whole: i128) -> Self {
        i64::try_from(whole).map_or_else(|_| Integer::from(whole).into(), Self::integer)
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

impl fmt::Display for Rational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Form::Small { numerator, denominator: 1 } => write!(out, "{numerator}"),
            Form::Small { numerator, denominator } => write!(out, "{numerator}/{denominator}"),
            Form::Big(big) if big.denominator == 1u32 => write!(out, "{}", big.numerator),
            Form::Big(big) => write!(out, "{}/{}", big.numerator, big.denominator),
        }
    }
}
