//! One entry of a data file. A float has two readings, and none is chosen silently.

use super::Problem;
use super::error::quoted;
use crate::exact::{Binary, Decimal, DecimalError, Rational};
use crate::limits::DATA_EXPONENT;

/// How to read a number that may have been rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floats {
    /// As it is stored.
    Exact,
    /// As the simplest fraction that rounds to it.
    Simplest,
}

/// Programs print a float with at least this many significant digits, and people seldom type as many.
const FLOAT_DIGITS: usize = 15;

/// Whether this is how programs write NaN, an infinity or a missing value.
pub fn names_no_number(text: &str) -> bool {
    let word = text.trim_start_matches(['+', '-']);
    ["nan", "inf", "infinity", "∞", "na", "n/a", "<na>", "null"].iter().any(|name| word.eq_ignore_ascii_case(name))
        || (word.starts_with('#') && word.ends_with(['!', '?', 'A']))
}

fn choose(
    exact: Rational,
    simplest: impl FnOnce(&Rational) -> Rational,
    written: impl FnOnce() -> String,
    floats: Option<Floats>,
) -> Result<Rational, Problem> {
    if floats == Some(Floats::Exact) {
        return Ok(exact);
    }
    let simplest = simplest(&exact);
    if floats.is_none() && simplest != exact {
        let (exact, simplest) = (quoted(&exact.to_string()), quoted(&simplest.to_string()));
        return Err(Problem::Rounded { written: written(), exact, simplest });
    }
    Ok(simplest)
}

/// An integer, a fraction `a/b` or a decimal whose mark is `point`.
#[inline]
pub fn of_text(text: &str, point: char, floats: Option<Floats>) -> Result<Rational, Problem> {
    match text.parse() {
        Ok(integer) => Ok(Rational::integer(integer)),
        Err(_) => of_longer_text(text, point, floats),
    }
}

fn of_longer_text(text: &str, point: char, floats: Option<Floats>) -> Result<Rational, Problem> {
    let decimal = match (Decimal::parse(text, point), text.split_once('/')) {
        (Err(DecimalError::Malformed), Some((numerator, denominator))) => {
            let whole = |part: &str| {
                let parsed = Decimal::parse(part.trim(), point).map_err(|error| Problem::of_decimal(error, text))?;
                if parsed.is_plain_integer() { Ok(parsed.value()) } else { Err(Problem::NotANumber(quoted(text))) }
            };
            return Ok(&whole(numerator)? * &whole(denominator)?.reciprocal()?);
        }
        (decimal, _) => decimal.map_err(|error| Problem::of_decimal(error, text))?,
    };
    // A few bytes of the file must not stand for a megabyte of digits.
    DATA_EXPONENT.check(decimal.exponent().unsigned_abs() as usize)?;
    if decimal.significant_digits() < FLOAT_DIGITS || decimal.is_plain_integer() {
        return Ok(decimal.value());
    }
    choose(decimal.value(), |_| decimal.simplest(), || quoted(text), floats)
}

pub fn of_binary(float: Binary, floats: Option<Floats>) -> Result<Rational, Problem> {
    let exact = float.value().ok_or_else(|| Problem::NotFinite(float.to_string()))?;
    choose(exact, |exact| float.simplest(exact), || float.to_string(), floats)
}
