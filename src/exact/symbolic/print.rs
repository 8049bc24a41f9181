//! Polynomials, functions and irrational numbers as people read them.

use super::roots::{Real, Root, real_roots};
use super::{End, Function, Polynomial};
use crate::exact::Rational;
use std::fmt::{self, Display, Formatter};

/// A longer polynomial is printed as it is, since factoring it may take long.
const FACTORED_UP_TO_BITS: usize = 12_000;
/// A longer one would bury the digits of its root.
const NAMED_UP_TO_BITS: usize = 3_000;

impl Polynomial {
    /// Its terms from the highest, each with whether it is negative.
    fn written_terms(&self) -> Vec<(bool, String)> {
        let mut terms = Vec::new();
        self.terms(&mut Vec::new(), &mut |number, powers| {
            let size = number.abs();
            let powers = powers
                .iter()
                .rev()
                .filter(|(_, power)| *power > 0)
                .map(|(variable, power)| raised(&variable.name, *power));
            let mut parts: Vec<String> = powers.collect();
            if size != Rational::ONE || parts.is_empty() {
                parts.insert(0, size.to_string());
            }
            terms.push((number.sign().is_lt(), parts.join("*")));
        });
        terms
    }

    /// [`Self::factors`], with the rational roots of those in one variable split off too.
    fn readable_factors(&self) -> (Rational, Vec<(Self, usize)>) {
        if self.bits() > FACTORED_UP_TO_BITS {
            return (Rational::ONE, vec![(self.clone(), 1)]);
        }
        let ((number, factors), mut finer) = (self.factors(), Vec::new());
        for (mut factor, power) in factors {
            let roots = if factor.numbers().is_some_and(|numbers| numbers.len() > 3) {
                real_roots(&factor)
            } else {
                Vec::new()
            };
            for root in roots.into_iter().map(Real::simplified) {
                let (Real::Exact(root), Some(variable)) = (root, factor.last_variable()) else { continue };
                let linear = Self::new(variable, vec![Self::Constant(-&root), Self::ONE]).normalized();
                factor = factor.without(&linear);
                finer.push((linear, power));
            }
            finer.extend(factor.constant().is_none().then_some((factor, power)));
        }
        finer.sort_by_cached_key(|(factor, _)| (factor.written_terms().len(), factor.to_string()));
        (number, finer)
    }
}

fn raised(base: &str, power: usize) -> String {
    if power == 1 { base.into() } else { format!("{base}^{power}") }
}

impl Display for Polynomial {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut terms = self.written_terms();
        // `1 - p` reads better than `-p + 1`.
        let first_positive = terms.iter().position(|(negative, _)| !negative).unwrap_or(0);
        terms.get_mut(..=first_positive).into_iter().for_each(|front| front.rotate_right(1));
        for (index, (negative, term)) in terms.iter().enumerate() {
            write!(out, "{}{term}", [["", "-"], [" + ", " - "]][index.min(1)][usize::from(*negative)])?;
        }
        if terms.is_empty() { out.write_str("0") } else { Ok(()) }
    }
}

/// In the language's own notation, so that it can be pasted into a claim.
impl Display for Function {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let ((top, mut above), (bottom, below)) =
            (self.numerator.readable_factors(), self.denominator.readable_factors());
        let mut number = &top * &bottom.reciprocal().map_err(|_| fmt::Error)?;
        let takes_the_sign = |(factor, power): &&mut (Polynomial, usize)| {
            *power == 1 && factor.written_terms().iter().any(|term| term.0)
        };
        if let Some((factor, _)) = above.iter_mut().find(takes_the_sign).filter(|_| number.sign().is_lt()) {
            (*factor, number) = (-&*factor, -&number);
        }
        if let ([(only, 1)], [], true) = (&above[..], &below[..], number == Rational::ONE) {
            return only.fmt(out);
        }
        let parts = |whole: String, factors: &[(Polynomial, usize)]| {
            let bracketed = |factor: &Polynomial| {
                if factor.written_terms().len() > 1 || factor.bits() > 1_000 {
                    format!("({factor})")
                } else {
                    factor.to_string()
                }
            };
            let factors = factors.iter().map(|(factor, power)| raised(&bracketed(factor), *power));
            Some(whole).filter(|whole| whole != "1").into_iter().chain(factors).collect::<Vec<_>>()
        };
        let fraction = number.fraction();
        let (above, below) = (
            parts(fraction.numerator.unsigned_abs_ref().to_string(), &above),
            parts(fraction.denominator.to_string(), &below),
        );
        write!(
            out,
            "{}{}",
            if number.sign().is_lt() { "-" } else { "" },
            if above.is_empty() { "1".into() } else { above.join("*") }
        )?;
        match &below[..] {
            [] => Ok(()),
            [only] => write!(out, "/{only}"),
            _ => write!(out, "/({})", below.join("*")),
        }
    }
}

/// As `0.707106… (a root of 2*g^2 - 1)`. The digits are cut off, not rounded.
impl Display for Root {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let step = Rational::of_words(1, 1_000_000);
        let real = Real::Root(self.clone()).within(&step);
        // The interval holds at most one multiple of the step. One comparison places a root however near to it.
        let last = (real.bounds()[1] * &Rational::integer(1_000_000)).floor();
        let side = real.compare(&Real::Exact(&last * &step));
        let below = if side.is_lt() { &last - &Rational::ONE } else { last };
        let is_negative = below.sign().is_lt();
        let digits = match is_negative {
            true if side.is_eq() => -&below,
            true => &-&below - &Rational::ONE,
            false => below,
        };
        let text = format!("{:0>7}", digits.to_string());
        let (whole, places) = text.split_at(text.len() - 6);
        let factors = self.polynomial.readable_factors().1.into_iter().map(|(factor, _)| factor);
        let own =
            factors.into_iter().find(|factor| self.is_root_of(factor)).unwrap_or_else(|| (*self.polynomial).clone());
        let own = if own.bits() > NAMED_UP_TO_BITS {
            format!("a polynomial of degree {}", own.numbers().map_or(0, |numbers| numbers.len() - 1))
        } else {
            own.to_string()
        };
        write!(out, "{}{whole}.{places}… (a root of {own})", if is_negative { "-" } else { "" })
    }
}

impl Display for End {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(out),
            Self::Root(root) => root.fmt(out),
        }
    }
}
