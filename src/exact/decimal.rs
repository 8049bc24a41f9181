//! Decimal numbers, read and written by their digits and never through a float.

use super::Rational;
use super::fraction::Fraction;
use crate::limits::{Limit, NUMBER_BITS};
use malachite_base::num::arithmetic::traits::{FloorSqrt, Pow};
use malachite_nz::{integer::Integer, natural::Natural};

/// A number such as `-12.50e-3`, split but not yet converted.
#[derive(Clone, Copy, Debug)]
pub struct Decimal<'a> {
    negative: bool,
    whole: &'a str,
    fractional: &'a str,
    exponent: i64,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum DecimalError {
    #[error("this is not a number")]
    Malformed,
    #[error(transparent)]
    TooLarge(#[from] Limit),
}

/// Whether `text` starts with a minus sign, and what follows its sign.
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.trim_prefix('+')),
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

impl<'a> Decimal<'a> {
    /// Splits `text`, in which `point` separates the whole part from the fractional part.
    pub fn parse(text: &'a str, point: char) -> Result<Self, DecimalError> {
        let (negative, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fractional, rest) = rest.strip_prefix(point).map_or(("", rest), split_digits);
        if whole.is_empty() && fractional.is_empty() {
            return Err(DecimalError::Malformed);
        }
        let exponent = match rest.strip_prefix(['e', 'E']).map(split_sign) {
            None if rest.is_empty() => 0,
            Some((negative, digits)) if !digits.is_empty() && split_digits(digits).1.is_empty() => {
                let size: i32 = digits.parse().map_err(|_| NUMBER_BITS)?;
                if negative { -i64::from(size) } else { i64::from(size) }
            }
            _ => return Err(DecimalError::Malformed),
        };
        // A digit is less than 10/3 bits.
        let digits = (whole.len() + fractional.len()).saturating_add(exponent.unsigned_abs() as usize);
        NUMBER_BITS.check(digits.saturating_mul(10) / 3)?;
        Ok(Self { negative, whole, fractional, exponent })
    }

    /// The power of ten that is written after the `e`.
    pub fn exponent(&self) -> i64 {
        self.exponent
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        self.whole.bytes().chain(self.fractional.bytes())
    }

    pub fn is_plain_integer(&self) -> bool {
        self.fractional.is_empty() && self.exponent == 0
    }

    pub fn significant_digits(&self) -> usize {
        self.digits().skip_while(|&digit| digit == b'0').count()
    }

    /// The power of ten that the last digit stands for.
    pub(super) fn last_place(&self) -> i64 {
        self.exponent - self.fractional.len() as i64
    }

    pub fn value(&self) -> Rational {
        let shift = self.last_place();
        if self.whole.len() + self.fractional.len() <= 18 && (-18..=0).contains(&shift) {
            let magnitude = self.digits().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
            let numerator = if self.negative { -magnitude } else { magnitude };
            return match shift {
                0 => Rational::integer(numerator),
                _ => Rational::of_words(numerator.into(), 10u64.pow(shift.unsigned_abs() as u32)),
            };
        }
        let magnitude: Natural = [self.whole, self.fractional].concat().parse().unwrap_or_default();
        let scale = Natural::from(10u32).pow(shift.unsigned_abs());
        if shift >= 0 {
            Integer::from_sign_and_abs(!self.negative, magnitude * scale).into()
        } else {
            Fraction::reduced(&Integer::from_sign_and_abs(!self.negative, magnitude), &scale).into()
        }
    }
}

impl Rational {
    /// The square root rounded down to a decimal, with enough places to show that it exceeds `floor`.
    pub fn root_in_digits_above(&self, floor: &Self) -> String {
        let mut places = 3;
        loop {
            let scale = Natural::from(10u32).pow(places as u64);
            let scaled = (self * &Self::from((&scale).pow(2))).floor();
            let root = scaled.fraction().numerator.unsigned_abs_ref().floor_sqrt();
            if Self::from(root.clone()) > floor * &Self::from(scale) || places > 40 {
                let digits = format!("{:0>width$}", root.to_string(), width = places + 1);
                let (whole, fractional) = digits.split_at(digits.len() - places);
                return format!("{whole}.{fractional}");
            }
            places += 3;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_exactly() {
        for (text, value) in [
            ("0.95", "19/20"),
            ("1e-3", "1/1000"),
            ("−1.50E+2", "-150"),
            ("-0", "0"),
            (".5", "1/2"),
            ("007", "7"),
            ("999999999999999999", "999999999999999999"),
            ("9999999999999999999", "9999999999999999999"),
            ("0.0000000000000000000005", "1/2000000000000000000000"),
        ] {
            assert_eq!(Decimal::parse(text, '.').unwrap().value().to_string(), value);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "-", ".", "e5", "1e", "1.2.3", "1,5", "--1", "1e+-2", "0x10", "1 "] {
            std::assert_matches!(Decimal::parse(text, '.'), Err(DecimalError::Malformed), "{text}");
        }
        for text in ["1e99999999", "1e-99999999999999999999"] {
            std::assert_matches!(Decimal::parse(text, '.'), Err(DecimalError::TooLarge(_)), "{text}");
        }
    }
}
