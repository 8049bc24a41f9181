//! The real roots of polynomials in one variable, each in an interval that holds no other.

use super::Polynomial;
use crate::exact::Rational;
use crate::exact::fast::shows_no_rational_root;
use malachite_base::num::arithmetic::traits::Sign;
use malachite_base::num::basic::traits::{One, Zero};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};
use std::cmp::Ordering;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Real {
    Exact(Rational),
    Root(Root),
}

/// The only root of a polynomial between two numbers, neither of which is a root.
#[derive(Clone, Debug)]
pub struct Root {
    /// Normalized, and without repeated factors.
    pub polynomial: Arc<Polynomial>,
    pub low: Rational,
    pub high: Rational,
}

fn sign_at(polynomial: &Polynomial, point: &Rational) -> Ordering {
    let point = point.fraction();
    let (denominator, mut scale, mut sum) = (Integer::from(&point.denominator), Integer::ONE, Integer::ZERO);
    for coefficient in polynomial.whole_coefficients().iter().rev() {
        sum = sum * &point.numerator + coefficient * &scale;
        scale *= &denominator;
    }
    sum.sign()
}

pub fn midpoint(low: &Rational, high: &Rational) -> Rational {
    &(low + high) * &Rational::of_words(1, 2)
}

/// Replaces x by x + 1.
fn shifted(mut coefficients: Vec<Integer>) -> Vec<Integer> {
    for start in 0..coefficients.len() {
        for index in (start..coefficients.len() - 1).rev() {
            let (lower, upper) = coefficients.split_at_mut(index + 1);
            lower[index] += &upper[0];
        }
    }
    coefficients
}

/// Descartes' bound on the number of roots strictly between 0 and 1. It is exact if it is 0 or 1.
fn roots_in_unit_interval(coefficients: &[Integer]) -> usize {
    let mut signs: Vec<_> = shifted(coefficients.iter().rev().cloned().collect())
        .iter()
        .map(Sign::sign)
        .filter(|sign| sign.is_ne())
        .collect();
    signs.dedup();
    signs.len().saturating_sub(1)
}

/// All real roots of a normalized polynomial without repeated factors, in no order.
pub fn real_roots(polynomial: &Polynomial) -> Vec<Real> {
    let (coefficients, shared) = (polynomial.whole_coefficients(), Arc::new(polynomial.clone()));
    let bits = |number: &Integer| number.significant_bits();
    let Some((leading, lower)) = coefficients.split_last() else { return Vec::new() };
    if let Some([constant, slope]) = polynomial.numbers().as_deref()
        && let Ok(inverse) = slope.reciprocal()
    {
        return vec![Real::Exact(&-constant * &inverse)];
    }
    // By Fujiwara's bound, every root is below 2^reach in size.
    let reach = 2
        + (1..)
            .zip(lower.iter().rev())
            .map(|(gap, number)| (bits(number) + 1).saturating_sub(bits(leading)).div_ceil(gap))
            .max()
            .unwrap_or(0);
    let bound = Rational::from(Natural::ONE << reach);
    let stretched = |sign: i32| {
        (0..)
            .zip(&coefficients)
            .map(|(power, number): (u64, _)| (number << (reach * power)) * Integer::from(sign.pow(power as u32 % 2)))
            .collect()
    };
    // Each polynomial here has, between 0 and 1, the roots that the given one has from its start to its end.
    let mut open: Vec<(Vec<Integer>, Rational, Rational)> =
        vec![(stretched(1), Rational::ZERO, bound.clone()), (stretched(-1), Rational::ZERO, -&bound)];
    let mut roots = Vec::from_iter((coefficients[0] == 0).then_some(Real::Exact(Rational::ZERO)));
    while let Some((part, start, end)) = open.pop() {
        let has_root_at_an_end = part[0] == 0 || part.iter().sum::<Integer>() == 0;
        match roots_in_unit_interval(&part) {
            0 => {}
            1 if !has_root_at_an_end => {
                roots.push(Real::Root(Root {
                    polynomial: shared.clone(),
                    low: start.clone().min(end.clone()),
                    high: start.max(end),
                }));
            }
            _ => {
                let near: Vec<Integer> =
                    part.iter().zip((0..part.len()).rev()).map(|(number, shift)| number << shift).collect();
                let (far, middle) = (shifted(near.clone()), midpoint(&start, &end));
                roots.extend((far[0] == 0).then(|| Real::Exact(middle.clone())));
                open.extend([(near, start, middle.clone()), (far, middle, end)]);
            }
        }
    }
    roots
}

impl Root {
    fn compare_with(&self, number: &Rational) -> Ordering {
        if *number <= self.low || *number >= self.high {
            return if *number <= self.low { Ordering::Greater } else { Ordering::Less };
        }
        match sign_at(&self.polynomial, number) {
            Ordering::Equal => Ordering::Equal,
            sign if sign == sign_at(&self.polynomial, &self.low) => Ordering::Greater,
            _ => Ordering::Less,
        }
    }

    /// Whether a polynomial in the same variable is zero here.
    pub(super) fn is_root_of(&self, other: &Polynomial) -> bool {
        self.is_root_of_factor(&self.polynomial.gcd(other))
    }

    /// The same, for a normalized factor of its own polynomial.
    pub(super) fn is_root_of_factor(&self, factor: &Polynomial) -> bool {
        sign_at(factor, &self.low) != sign_at(factor, &self.high)
    }
}

impl Real {
    pub fn bounds(&self) -> [&Rational; 2] {
        match self {
            Self::Exact(number) => [number; 2],
            Self::Root(root) => [&root.low, &root.high],
        }
    }

    /// The same number, within half the interval.
    pub fn halved(self) -> Self {
        let Self::Root(root) = self else { return self };
        let middle = midpoint(&root.low, &root.high);
        match root.compare_with(&middle) {
            Ordering::Equal => Self::Exact(middle),
            Ordering::Less => Self::Root(Root { high: middle, ..root }),
            Ordering::Greater => Self::Root(Root { low: middle, ..root }),
        }
    }

    pub fn within(mut self, width: &Rational) -> Self {
        while self.bounds()[1] - self.bounds()[0] >= *width {
            self = self.halved();
        }
        self
    }

    /// The same number, as a fraction if it is one. Its denominator then divides the highest coefficient.
    pub fn simplified(self) -> Self {
        let Self::Root(root) = &self else { return self };
        if root.polynomial.numbers().is_some_and(|numbers| shows_no_rational_root(&numbers)) {
            return self;
        }
        let leading = root.polynomial.leading_number();
        let Ok(step) = leading.reciprocal() else { return self };
        let narrow = self.within(&step);
        let candidate = &(narrow.bounds()[1] * &leading).floor() * &step;
        if narrow.compare(&Self::Exact(candidate.clone())).is_eq() { Self::Exact(candidate) } else { narrow }
    }

    /// Both must be roots of polynomials in one and the same variable.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a.cmp(b),
            (Self::Root(root), Self::Exact(number)) => root.compare_with(number),
            (Self::Exact(number), Self::Root(root)) => root.compare_with(number).reverse(),
            (Self::Root(a), Self::Root(b)) => {
                let inside = |root: &Root| a.compare_with(&root.low).is_gt() && a.compare_with(&root.high).is_lt();
                if inside(b) && a.is_root_of(&b.polynomial) {
                    return Ordering::Equal;
                }
                // They differ, so the other's interval leaves this one behind in the end.
                let mut other = other.clone();
                while let Self::Root(narrow) = &other {
                    if !inside(narrow) {
                        return if a.compare_with(&narrow.low).is_le() { Ordering::Less } else { Ordering::Greater };
                    }
                    other = other.halved();
                }
                self.compare(&other)
            }
        }
    }
}
