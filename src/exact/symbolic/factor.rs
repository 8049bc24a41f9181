//! Greatest common divisors of polynomials, and the factors that are cheap to find.

use super::Polynomial::{self, Constant, In};
use super::long::LongPair;
use crate::exact::Rational;
use crate::exact::fraction::Fraction;
use malachite_base::num::arithmetic::traits::{CheckedSqrt, ModInverse, ModMul};
use malachite_base::num::conversion::traits::WrappingFrom;
use malachite_nz::natural::Natural;

/// Small enough that a product of two residues fits a word.
const PRIME: u64 = (1 << 31) - 1;

impl Polynomial {
    /// The multiple with coprime whole numbers and a positive highest term.
    pub(super) fn normalized(&self) -> Self {
        let mut numbers = Vec::new();
        self.terms(&mut Vec::new(), &mut |number, _| numbers.push(number));
        let factor = Rational::factor_to_coprime(numbers);
        self.scaled(&if self.leading_number().sign().is_lt() { -&factor } else { factor })
    }

    /// For a divisor that is known to divide.
    pub(super) fn without(&self, divisor: &Self) -> Self {
        let quotient = self.over(divisor);
        debug_assert!(quotient.is_some());
        quotient.unwrap_or_else(|| self.clone())
    }

    /// The part that does not depend on the last variable.
    fn content(&self) -> Self {
        let In(_, coefficients) = self else { return Self::ONE };
        common_divisor(coefficients.iter().cloned())
    }

    /// Its value modulo a prime at an arbitrary point, unless the prime divides a denominator.
    fn residue(&self) -> Option<u64> {
        match self {
            Constant(number) => {
                let Fraction { numerator, denominator } = &*number.fraction();
                let [size, denominator] = [numerator.unsigned_abs_ref(), denominator]
                    .map(|part| u64::wrapping_from(&(part % Natural::from(PRIME))));
                let numerator = if *numerator < 0 { PRIME - size } else { size };
                Some(numerator * Some(denominator).filter(|&residue| residue != 0)?.mod_inverse(PRIME)? % PRIME)
            }
            In(variable, coefficients) => {
                let point = (variable.index as u64 + 7).wrapping_mul(0x9e37_79b9_7f4a_7c15) % PRIME;
                coefficients
                    .iter()
                    .try_rfold(0, |sum: u64, inner| Some((sum.mod_mul(point, PRIME) + inner.residue()?) % PRIME))
            }
        }
    }

    /// Normalized, and zero only if both are.
    pub(super) fn gcd(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() || self == other {
            return if self.is_zero() { other } else { self }.normalized();
        }
        let (Some(variable), None) = (self.last_variable_with(other), self.constant().or(other.constant())) else {
            return Self::ONE;
        };
        let (mine, theirs) = (self.by_powers_of(variable), other.by_powers_of(variable));
        let content = common_divisor(mine.iter().chain(theirs).cloned());
        if mine.len() == 1 || theirs.len() == 1 || shown_coprime(mine, theirs) {
            return content;
        }
        if let Some(common) = LongPair::of(self, other).and_then(|pair| pair.gcd()) {
            return common;
        }
        // Euclid's algorithm, with each remainder freed of its content.
        let primitive = |polynomial: &Self| polynomial.without(&polynomial.content()).normalized();
        let (mut a, mut b) = (primitive(self), primitive(other));
        loop {
            let remainder = Self::new(variable, pseudo_remainder(a.by_powers_of(variable), b.by_powers_of(variable)));
            match remainder.by_powers_of(variable).len() {
                _ if remainder.is_zero() => return &content * &b,
                1 => return content,
                _ => (a, b) = (b, primitive(&remainder)),
            }
        }
    }

    /// A number, and normalized polynomials without repeated factors, each with its power.
    pub(super) fn factors(&self) -> (Rational, Vec<(Self, usize)>) {
        let (mut open, mut factors) = (vec![(self.normalized(), 1)], Vec::<(Self, usize)>::new());
        while let Some((polynomial, power)) = open.pop() {
            match (polynomial.split(), factors.iter_mut().find(|(known, _)| *known == polynomial)) {
                _ if polynomial.constant().is_some() => {}
                (Some((part, times)), _) => {
                    let rest = (0..times).fold(polynomial, |rest, _| rest.without(&part));
                    open.extend([(rest.normalized(), power), (part.normalized(), power * times)]);
                }
                (None, Some((_, known))) => *known += power,
                (None, None) => factors.push((polynomial, power)),
            }
        }
        let leading = factors.iter().flat_map(|(factor, power)| std::iter::repeat_n(factor.leading_number(), *power));
        let inverse = leading.fold(Rational::ONE, |product, number| &product * &number).reciprocal();
        (&self.leading_number() * &inverse.unwrap_or(Rational::ONE), factors)
    }

    /// A proper factor and a power of it that divides, if one is cheap to find.
    fn split(&self) -> Option<(Self, usize)> {
        let In(last, coefficients) = self else { return None };
        let zeros = coefficients.iter().take_while(|coefficient| coefficient.is_zero()).count();
        if zeros > 0 && *self != Self::of(last) {
            return Some((Self::of(last), zeros));
        }
        let is_proper = |part: &Self| part.constant().is_none();
        let content_in =
            |(variable, degree)| common_divisor((0..=degree).map(|power| self.coefficient(&variable, power)));
        let repeated = || Some(self.gcd(&self.derivative())).filter(is_proper).map(|repeated| self.without(&repeated));
        let by_formula = || {
            let [c, b, a] = &coefficients[..] else { return None };
            let root = (&(b * b) - &(a * c).scaled(&Rational::integer(4))).square_root()?;
            let multiple = Self::new(last, vec![b + &root, a + a]);
            Some(multiple.without(&multiple.content()))
        };
        self.degrees()
            .into_iter()
            .map(content_in)
            .find(is_proper)
            .or_else(repeated)
            .or_else(by_formula)
            .map(|part| (part, 1))
    }

    fn square_root(&self) -> Option<Self> {
        let (number, factors) = self.factors();
        let number = Some(number.fraction()).filter(|number| number.numerator >= 0)?;
        let [numerator, denominator] = [number.numerator.unsigned_abs_ref(), &number.denominator]
            .map(|part| part.checked_sqrt().map(Rational::from));
        let start = Constant(&numerator? * &denominator?.reciprocal().ok()?);
        factors.iter().try_fold(start, |root, (factor, power)| {
            (power % 2 == 0).then(|| (0..power / 2).fold(root, |root, _| &root * factor))
        })
    }
}

fn common_divisor(mut polynomials: impl Iterator<Item = Polynomial>) -> Polynomial {
    let found = polynomials
        .try_fold(Polynomial::ZERO, |common, next| Some(common.gcd(&next)).filter(|common| *common != Polynomial::ONE));
    found.unwrap_or(Polynomial::ONE)
}

/// The remainder of a multiple of `a` by `b`, both by rising powers.
fn pseudo_remainder(a: &[Polynomial], b: &[Polynomial]) -> Vec<Polynomial> {
    let (mut rest, Some((leading, lower))) = (a.to_vec(), b.split_last()) else { return Vec::new() };
    while rest.len() >= b.len() {
        let Some(top) = rest.pop().filter(|top| !top.is_zero()) else { continue };
        rest.iter_mut().for_each(|entry| *entry = &*entry * leading);
        for (entry, part) in rest.iter_mut().rev().zip(lower.iter().rev()) {
            *entry = &*entry - &(&top * part);
        }
    }
    rest
}

/// Whether one point modulo a prime proves that no common factor holds the last variable.
/// A common factor would survive there with its degree, as long as the highest coefficients do.
fn shown_coprime(a: &[Polynomial], b: &[Polynomial]) -> bool {
    let image = |coefficients: &[Polynomial]| {
        coefficients
            .iter()
            .map(Polynomial::residue)
            .collect::<Option<Vec<u64>>>()
            .filter(|image| image.last() != Some(&0))
    };
    let (Some(mut a), Some(mut b)) = (image(a), image(b)) else { return false };
    while let Some(inverse) = b.last().and_then(|leading| leading.mod_inverse(PRIME)) {
        while a.len() >= b.len() {
            let factor = PRIME - a.pop().unwrap_or(0).mod_mul(inverse, PRIME);
            for (entry, part) in a.iter_mut().rev().zip(b.iter().rev().skip(1)) {
                *entry = (*entry + factor * part) % PRIME;
            }
        }
        while a.last() == Some(&0) {
            a.pop();
        }
        std::mem::swap(&mut a, &mut b);
    }
    a.len() == 1
}
