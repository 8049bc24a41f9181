//! Numbers that may have been rounded: their exact values, and the simplest fractions that round to them.

use super::fraction::Fraction;
use super::{Decimal, Rational};
use malachite_base::num::arithmetic::traits::{Abs, Pow, PowerOf2};
use malachite_base::num::conversion::traits::{IntegerMantissaAndExponent, RoundingFrom};
use malachite_base::rounding_modes::RoundingMode;
use malachite_nz::{integer::Integer, natural::Natural};
use malachite_q::Rational as Wide;
use malachite_q::rational::arithmetic::traits::SimplestRationalInInterval;
use std::fmt;

/// A binary float. It is only ever taken apart, never computed with.
#[derive(Clone, Copy)]
pub enum Binary {
    Single(f32),
    Double(f64),
}

impl Binary {
    /// The number as stored, unless it is NaN or infinite.
    pub fn value(self) -> Option<Rational> {
        let float = match self {
            Self::Single(float) => f64::from(float),
            Self::Double(float) => float,
        };
        if !float.is_finite() || float == 0.0 {
            return float.is_finite().then_some(Rational::ZERO);
        }
        // The mantissa is odd, so the fraction is in lowest terms.
        let (mantissa, exponent): (u64, i64) = float.abs().integer_mantissa_and_exponent();
        let numerator = Integer::from_sign_and_abs(float > 0.0, Natural::from(mantissa) << exponent.max(0));
        Some(Fraction { numerator, denominator: Natural::power_of_2(exponent.min(0).unsigned_abs()) }.into())
    }

    /// The simplest fraction that rounds to this float, whose value is `exact`.
    pub fn simplest(self, exact: &Rational) -> Rational {
        // Two fractions this short are further apart than two neighbouring floats.
        let simplest = match self {
            _ if exact.bits() <= 10 => None,
            // Among whole numbers the simplest has the fewest digits, which is how a float prints.
            _ if exact.is_integer() => {
                return Decimal::parse(&self.to_string(), '.').map_or(exact.clone(), |short| short.value());
            }
            Self::Single(float) => Wide::try_from_float_simplest(float).ok(),
            Self::Double(float) => Wide::try_from_float_simplest(float).ok(),
        };
        simplest.map_or_else(|| exact.clone(), Rational::from)
    }
}

impl fmt::Display for Binary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Single(float) => write!(out, "{float:?}"),
            Self::Double(float) => write!(out, "{float:?}"),
        }
    }
}

impl Decimal<'_> {
    /// The simplest fraction that rounds to these digits, at once or by way of a 64-bit float.
    ///
    /// R prints 1/3 as 0.333333333333333, which is not the nearest float to 1/3. NumPy prints 1/10 as
    /// 0.1000000000000000056, which is not the nearest decimal. So both ways are needed.
    pub fn simplest(&self) -> Rational {
        let written = self.value();
        let value = written.wide();
        let slack = Wide::from(10u32).pow(self.last_place()) >> 1u32;
        let direct = Wide::simplest_rational_in_closed_interval(&(&value - &slack), &(&value + &slack));
        let (float, _) = f64::rounding_from(&value, RoundingMode::Nearest);
        let prints_so = Wide::try_from(float).is_ok_and(|exact| (exact - &value).abs() <= slack);
        if written.is_integer() {
            let float = Binary::Double(float);
            return float.value().filter(|_| prints_so).map_or(written, |stored| float.simplest(&stored));
        }
        match Wide::try_from_float_simplest(float) {
            Ok(by_float) if prints_so && by_float.cmp_complexity(&direct).is_lt() => by_float.into(),
            _ => direct.into(),
        }
    }
}
