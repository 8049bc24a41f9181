//! Polynomials in several variables, with rational coefficients.

use super::long::LongPair;
use crate::exact::Rational;
use malachite_nz::integer::Integer;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// Variables are ordered by `index`, and the name is only printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub index: usize,
    pub name: Arc<str>,
}

/// Equal polynomials have equal forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Polynomial {
    Constant(Rational),
    /// By rising powers of its last variable: at least two coefficients, of which the last is not zero.
    In(Variable, Vec<Polynomial>),
}

use Polynomial::{Constant, In};

impl Polynomial {
    pub const ZERO: Self = Constant(Rational::ZERO);
    pub const ONE: Self = Constant(Rational::ONE);

    /// The coefficients hold only earlier variables.
    pub fn new(variable: &Variable, mut coefficients: Vec<Self>) -> Self {
        while coefficients.last().is_some_and(Self::is_zero) {
            coefficients.pop();
        }
        if coefficients.len() > 1 {
            In(variable.clone(), coefficients)
        } else {
            coefficients.pop().unwrap_or(Self::ZERO)
        }
    }

    pub fn of(variable: &Variable) -> Self {
        In(variable.clone(), vec![Self::ZERO, Self::ONE])
    }

    pub fn of_numbers(variable: &Variable, numbers: impl IntoIterator<Item = Rational>) -> Self {
        Self::new(variable, numbers.into_iter().map(Constant).collect())
    }

    pub fn is_zero(&self) -> bool {
        self.constant().is_some_and(Rational::is_zero)
    }

    pub fn constant(&self) -> Option<&Rational> {
        if let Constant(number) = self { Some(number) } else { None }
    }

    pub fn last_variable(&self) -> Option<&Variable> {
        if let In(variable, _) = self { Some(variable) } else { None }
    }

    /// Its variable, if it has exactly one.
    pub fn only_variable(&self) -> Option<&Variable> {
        let In(variable, coefficients) = self else { return None };
        coefficients.iter().all(|coefficient| coefficient.constant().is_some()).then_some(variable)
    }

    fn level(&self) -> Option<usize> {
        self.last_variable().map(|variable| variable.index)
    }

    /// The last variable of either.
    pub(super) fn last_variable_with<'a>(&'a self, other: &'a Self) -> Option<&'a Variable> {
        if self.level() >= other.level() { self.last_variable() } else { other.last_variable() }
    }

    /// The coefficients by powers of a variable that comes after none of this polynomial's.
    pub fn by_powers_of(&self, variable: &Variable) -> &[Self] {
        match self {
            In(own, coefficients) if own.index == variable.index => coefficients,
            _ => std::slice::from_ref(self),
        }
    }

    /// The coefficients, if they are all numbers.
    pub fn numbers(&self) -> Option<Vec<Rational>> {
        match self {
            Constant(number) => Some(vec![number.clone()]),
            In(_, coefficients) => coefficients.iter().map(|coefficient| coefficient.constant().cloned()).collect(),
        }
    }

    /// The coefficients of a normalized polynomial in one variable.
    pub(super) fn whole_coefficients(&self) -> Vec<Integer> {
        self.numbers().iter().flatten().map(|number| number.fraction().numerator.clone()).collect()
    }

    /// The coefficient of any power of any variable.
    pub(super) fn coefficient(&self, variable: &Variable, power: usize) -> Self {
        match self {
            In(own, coefficients) if own.index > variable.index => {
                Self::new(own, coefficients.iter().map(|inner| inner.coefficient(variable, power)).collect())
            }
            _ => self.by_powers_of(variable).get(power).cloned().unwrap_or(Self::ZERO),
        }
    }

    /// Gives `visit` each term: its number, and its variables with their powers, from the last variable.
    pub(super) fn terms<'a>(
        &'a self,
        powers: &mut Vec<(&'a Variable, usize)>,
        visit: &mut impl FnMut(&'a Rational, &[(&'a Variable, usize)]),
    ) {
        match self {
            Constant(number) if number.is_zero() => {}
            Constant(number) => visit(number, powers),
            In(variable, coefficients) => {
                for (power, coefficient) in coefficients.iter().enumerate().rev() {
                    powers.push((variable, power));
                    coefficient.terms(powers, visit);
                    powers.pop();
                }
            }
        }
    }

    /// Each variable that occurs, with its highest power, from the first.
    pub fn degrees(&self) -> Vec<(Variable, usize)> {
        let mut degrees = std::collections::BTreeMap::new();
        self.terms(&mut Vec::new(), &mut |_, powers| {
            for &(variable, power) in powers {
                let known = &mut degrees.entry(variable.index).or_insert((variable.clone(), 0)).1;
                *known = power.max(*known);
            }
        });
        degrees.into_values().collect()
    }

    /// The number in the highest term.
    pub(super) fn leading_number(&self) -> Rational {
        match self {
            Constant(number) => number.clone(),
            In(_, coefficients) => coefficients.last().map_or(Rational::ZERO, Self::leading_number),
        }
    }

    /// A measure of the memory that it takes, in bits.
    pub(super) fn bits(&self) -> usize {
        match self {
            Constant(number) => 256 + number.bits(),
            In(_, coefficients) => coefficients.iter().map(Self::bits).sum(),
        }
    }

    pub fn scaled(&self, factor: &Rational) -> Self {
        match self {
            Constant(number) => Constant(number * factor),
            In(variable, coefficients) => {
                Self::new(variable, coefficients.iter().map(|inner| inner.scaled(factor)).collect())
            }
        }
    }

    /// By its last variable.
    pub(super) fn derivative(&self) -> Self {
        let In(variable, coefficients) = self else { return Self::ZERO };
        Self::new(
            variable,
            (1..).zip(&coefficients[1..]).map(|(power, inner)| inner.scaled(&Rational::integer(power))).collect(),
        )
    }

    /// The quotient, if the division leaves nothing over.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let (Some(variable), None) = (self.last_variable_with(divisor), divisor.constant()) else {
            return Some(self.scaled(&divisor.constant()?.reciprocal().ok()?));
        };
        if let Some(quotient) = LongPair::of(self, divisor).and_then(|pair| pair.quotient()) {
            return Some(quotient);
        }
        let (mut rest, divisor) = (self.by_powers_of(variable).to_vec(), divisor.by_powers_of(variable));
        let (leading, lower) = divisor.split_last()?;
        let mut quotient = Vec::new();
        while rest.len() >= divisor.len() {
            let factor = rest.pop()?.over(leading)?;
            for (entry, part) in rest.iter_mut().rev().zip(lower.iter().rev()) {
                *entry = &*entry - &(&factor * part);
            }
            quotient.push(factor);
        }
        quotient.reverse();
        rest.iter().all(Self::is_zero).then(|| Self::new(variable, quotient))
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        match (self, other, self.last_variable_with(other)) {
            (Constant(a), Constant(b), _) => Constant(a + b),
            (_, _, None) => Polynomial::ZERO,
            (_, _, Some(variable)) => {
                let (a, b) = (self.by_powers_of(variable), other.by_powers_of(variable));
                let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
                let sums = short.iter().zip(long).map(|(a, b)| a + b);
                Polynomial::new(variable, sums.chain(long[short.len()..].iter().cloned()).collect())
            }
        }
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        match (self, other, self.last_variable_with(other)) {
            (Constant(number), other, _) | (other, Constant(number), _) => other.scaled(number),
            (_, _, None) => Polynomial::ZERO,
            (_, _, Some(variable)) => {
                if let Some(pair) = LongPair::of(self, other) {
                    return pair.product();
                }
                let (a, b) = (self.by_powers_of(variable), other.by_powers_of(variable));
                let mut sums = vec![Polynomial::ZERO; a.len() + b.len() - 1];
                for (power, left) in a.iter().enumerate().filter(|(_, left)| !left.is_zero()) {
                    for (sum, right) in sums[power..].iter_mut().zip(b).filter(|(_, right)| !right.is_zero()) {
                        *sum = &*sum + &(left * right);
                    }
                }
                Polynomial::new(variable, sums)
            }
        }
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        self.scaled(&Rational::integer(-1))
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self + &-other
    }
}
