//! Whether one of two numbers looks like the other, rounded.

use crate::exact::{Rational, Scalar};
use crate::outcome::Hint;

const PLACES: std::ops::RangeInclusive<usize> = 2..=20;

/// The decimals that a claim spells out, without their signs.
pub struct Decimals(Vec<String>);

fn shifted(number: &Rational, places: usize) -> Option<Rational> {
    Some(number * &Rational::integer(10).power(places as u64).ok()?)
}

/// The fewest places that write the number.
fn places_of(number: &Rational) -> Option<usize> {
    (0..=*PLACES.end()).find(|&places| shifted(number, places).is_some_and(|whole| whole.is_integer()))
}

/// The digits of `decimal` without a sign, if it is `exact` rounded or cut off at so many places.
fn digits_if_rounded(decimal: &Rational, exact: &Rational, places: usize) -> Option<String> {
    let sign = if exact.sign().is_lt() { -&Rational::ONE } else { Rational::ONE };
    let (written, size) = (&shifted(decimal, places)? * &sign, &shifted(exact, places)? * &sign);
    let digits = format!("{:0>1$}", written.to_string(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    [size.floor(), size.nearest()].contains(&written).then(|| format!("{whole}.{fraction}"))
}

impl Decimals {
    pub fn written_in(claim: &str) -> Self {
        let numerals = claim.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        Self(numerals.filter(|numeral| numeral.contains('.')).map(String::from).collect())
    }

    pub fn rounding(&self, [left, right]: &[Scalar; 2], at: &Option<String>) -> Option<Hint> {
        let (left, right) = (left.constant()?, right.constant()?);
        [(left, right), (right, left)].into_iter().find_map(|(decimal, exact)| {
            let fewest = places_of(decimal)?;
            let rounded = |places| digits_if_rounded(decimal, exact, places).filter(|_| PLACES.contains(&places));
            let as_written = (fewest..=*PLACES.end()).filter_map(rounded).find(|digits| self.0.contains(digits));
            // A decimal from elsewhere is taken for a rounding only where some rounding was needed.
            let digits = as_written.or_else(|| rounded(fewest).filter(|_| places_of(exact).is_none()))?;
            let sign = if exact.sign().is_lt() { "-" } else { "" };
            Some(Hint::Rounded { at: at.clone(), decimal: format!("{sign}{digits}"), exact: exact.to_string() })
        })
    }
}
