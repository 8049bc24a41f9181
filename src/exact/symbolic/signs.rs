//! Signs within a cell. Where a sign would change, the cell is cut: this run goes on in the first part, and
//! the others are left to be run afresh. Cutting only shrinks the cell, so earlier answers stay true.
//!
//! Where all that matters is that a polynomial in the first parameter is not zero, one run serves for all the
//! intervals between its roots. Those cuts wait until the run is over.

use super::roots::{Real, real_roots};
use super::{Cell, End, Function, Polynomial, Range, Variable};
use crate::exact::{Error, Rational, Result, Scalar};
use crate::limits::DEGREE;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Ordering::{self, Equal, Greater, Less};

#[derive(Debug, Default)]
pub struct Explorer {
    pub cell: Cell,
    /// The parts that were cut off.
    pub others: Vec<Cell>,
    /// The first polynomial whose sign could not be found. The cell then has no verdict.
    pub unsettled: Option<String>,
    /// At an irrational point: whether some answer could differ at another root of its polynomial.
    pub tells_roots_apart: bool,
    values: Vec<Scalar>,
    /// Polynomials in the first parameter that the run took not to be zero.
    avoided: FxHashSet<Polynomial>,
    known: FxHashMap<Polynomial, Ordering>,
}

fn product(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}

fn degree(polynomial: &Polynomial) -> usize {
    polynomial.last_variable().map_or(0, |variable| polynomial.by_powers_of(variable).len() - 1)
}

impl Explorer {
    pub fn new(cell: Cell) -> Result<Self> {
        Ok(Self { values: cell.values()?, cell, ..Self::default() })
    }

    pub fn sign(&mut self, number: &Scalar) -> Result<Ordering> {
        let number = self.with_points(number)?;
        let Function { numerator, denominator } = &*number.function();
        match self.of_polynomial(numerator)? {
            Equal => Ok(Equal),
            sign => Ok(product(sign, self.of_polynomial(denominator)?)),
        }
    }

    pub fn is_zero(&mut self, number: &Scalar) -> Result<bool> {
        let number = self.with_points(number)?;
        let numerator = &number.function().numerator;
        match numerator.only_variable().map(|variable| (variable.index, &self.cell.ranges[variable.index].1)) {
            Some((_, Range::Point(End::Root(root)))) => {
                let common = root.polynomial.gcd(numerator);
                self.tells_roots_apart |= common != Polynomial::ONE && common != *root.polynomial;
                Ok(root.is_root_of_factor(&common))
            }
            Some((0, Range::Between(..))) => {
                if degree(numerator) > DEGREE.most {
                    DEGREE.check(numerator.factors().1.iter().map(|(factor, _)| degree(factor)).max().unwrap_or(0))?;
                }
                self.avoided.insert(numerator.normalized());
                Ok(false)
            }
            _ => Ok(self.of_polynomial(numerator)?.is_eq()),
        }
    }

    /// A polynomial that is zero where the variable is, if that is a number.
    pub fn vanishing_at(&self, variable: &Variable) -> Option<Polynomial> {
        match (&self.cell.ranges[variable.index].1, self.values[variable.index].constant()) {
            (Range::Point(End::Root(root)), _) => Some((*root.polynomial).clone()),
            (_, point) => Some(Polynomial::of_numbers(variable, [-point?, Rational::ONE]).normalized()),
        }
    }

    /// Makes the cuts that have waited, and gives the parts for which all the answers hold.
    pub fn finish(&mut self) -> Vec<Cell> {
        let Some((_, Range::Between(low, high))) = self.cell.ranges.first().cloned() else {
            return vec![self.cell.clone()];
        };
        let is_inside = |root: &Real| {
            let is_past =
                |end: &Option<End>, side| end.iter().filter_map(End::real).all(|end| root.compare(&end) == side);
            is_past(&low, Greater) && is_past(&high, Less)
        };
        let factors = self.avoided.iter().flat_map(|polynomial| polynomial.factors().1).map(|(factor, _)| factor);
        let mut factors = Vec::from_iter(factors.collect::<FxHashSet<_>>());
        // A root that two share is then described by the simpler.
        factors.sort_by_key(Polynomial::bits);
        let mut roots: Vec<Real> = factors.iter().flat_map(real_roots).filter(is_inside).collect();
        roots.sort_by(Real::compare);
        roots.dedup_by(|a, b| a.compare(b).is_eq());
        let cuts: Vec<_> = roots.into_iter().map(|root| End::from(root.simplified())).collect();
        self.others.extend(cuts.iter().rev().map(|cut| self.cell.with(0, Range::Point(cut.clone()))));
        let ends: Vec<_> = [low].into_iter().chain(cuts.into_iter().map(Some)).chain([high]).collect();
        ends.array_windows().map(|[low, high]| self.cell.with(0, Range::Between(low.clone(), high.clone()))).collect()
    }

    fn with_points(&self, number: &Scalar) -> Result<Scalar> {
        match self.cell.ranges.iter().any(|(_, range)| matches!(range, Range::Point(End::Value(_)))) {
            true => number.at(&|variable| self.values[variable.index].clone()),
            false => Ok(number.clone()),
        }
    }

    fn of_polynomial(&mut self, polynomial: &Polynomial) -> Result<Ordering> {
        if let Some(number) = polynomial.constant() {
            return Ok(number.sign());
        }
        self.tells_roots_apart = true;
        if let Some(sign) = self.known.get(polynomial) {
            return Ok(*sign);
        }
        let (number, factors) = polynomial.factors();
        let mut sign = number.sign();
        for (factor, power) in factors {
            let own = match self.known.get(&factor) {
                Some(own) => *own,
                None => self.of_factor(&factor)?,
            };
            self.known.insert(factor, own);
            sign = product(sign, if power % 2 == 0 { product(own, own) } else { own });
            if sign == Equal {
                break;
            }
        }
        self.known.insert(polynomial.clone(), sign);
        Ok(sign)
    }

    fn of_factor(&mut self, factor: &Polynomial) -> Result<Ordering> {
        let Polynomial::In(variable, coefficients) = factor else { return self.of_polynomial(factor) };
        let by_roots = match &coefficients[..] {
            [b, a] => match self.of_polynomial(a)? {
                Equal => Some(self.of_polynomial(b)?),
                slope => {
                    self.side(variable, End::Value(Function::reduced(&-b, a).into()))?.map(|side| product(slope, side))
                }
            },
            // The highest coefficient is positive, and so is each pair of complex factors.
            _ if factor.numbers().is_some() => {
                DEGREE.check(degree(factor))?;
                let mut sign = Some(Greater);
                for root in real_roots(factor) {
                    sign = sign.zip(self.side(variable, root.into())?).map(|(sign, side)| product(sign, side));
                }
                sign
            }
            _ => None,
        };
        match by_roots {
            Some(sign) => Ok(sign),
            None => self.evident_sign(factor)?.ok_or_else(|| {
                self.unsettled.get_or_insert_with(|| factor.to_string());
                Error::Unsettled
            }),
        }
    }

    /// `None` where an irrational number meets an end that moves.
    fn compare(&mut self, left: &End, right: &End) -> Result<Option<Ordering>> {
        let fixed = |end: &End| match end {
            End::Value(value) => self.with_points(value).map(|value| End::Value(value).real()),
            End::Root(_) => Ok(end.real()),
        };
        match (left, right) {
            (End::Value(left), End::Value(right)) => self.sign(&(left - right)).map(Some),
            _ => Ok(fixed(left)?.zip(fixed(right)?).map(|(left, right)| left.compare(&right))),
        }
    }

    /// How the variable compares with `root`, after cutting the cell there if it lies inside.
    fn side(&mut self, variable: &Variable, root: End) -> Result<Option<Ordering>> {
        let (low, high) = match self.cell.ranges[variable.index].1.clone() {
            Range::Point(point) => return self.compare(&point, &root),
            Range::Between(low, high) => (low, high),
        };
        for (end, outwards) in [(&low, Less), (&high, Greater)] {
            let Some(end) = end else { continue };
            match self.compare(&root, end)? {
                None => return Ok(None),
                Some(order) if order != outwards.reverse() => return Ok(Some(outwards.reverse())),
                Some(_) => {}
            }
        }
        let root = root.real().map_or(root, |real| real.simplified().into());
        for range in [Range::Between(Some(root.clone()), high), Range::Point(root.clone())] {
            self.others.push(self.cell.with(variable.index, range));
        }
        self.cell.ranges[variable.index].1 = Range::Between(low, Some(root));
        Ok(Some(Less))
    }

    /// Writes each variable in terms of one that runs over the positive numbers. If all coefficients
    /// then have one sign, that is the sign.
    fn evident_sign(&mut self, factor: &Polynomial) -> Result<Option<Ordering>> {
        for (variable, _) in factor.degrees() {
            if matches!(self.cell.ranges[variable.index].1, Range::Between(None, None)) {
                self.side(&variable, End::Value(Scalar::ZERO))?;
            }
        }
        let mut values: Vec<Scalar> = Vec::new();
        for (variable, range) in &self.cell.ranges {
            let positive = Scalar::from(variable);
            // An irrational end is moved outwards to a fraction.
            let outer = |end: &End, side: usize| match end {
                End::Value(value) => value.at(&|earlier| values[earlier.index].clone()),
                End::Root(root) => Ok([&root.low, &root.high][side].clone().into()),
            };
            let between = |low: &End, high: &End| {
                Ok::<_, Error>(
                    &(&outer(low, 0)? + &(&outer(high, 1)? * &positive))
                        * &(&Scalar::ONE + &positive).formal_reciprocal()?,
                )
            };
            values.push(match range {
                Range::Point(point) => between(point, point)?,
                Range::Between(Some(low), Some(high)) => between(low, high)?,
                Range::Between(Some(low), None) => &outer(low, 0)? + &positive,
                Range::Between(None, Some(high)) => &outer(high, 1)? - &positive,
                // t - 1/t takes every value. Such a variable is not in the factor, but may be in the end of a range.
                Range::Between(None, None) => &positive - &positive.formal_reciprocal()?,
            });
        }
        let moved = factor.at(&|variable| values[variable.index].clone());
        let one_sign = |polynomial: &Polynomial| {
            let mut signs = Vec::new();
            polynomial.terms(&mut Vec::new(), &mut |number: &Rational, _| signs.push(number.sign()));
            signs.first().copied().filter(|first| signs.iter().all(|sign| sign == first))
        };
        let Function { numerator, denominator } = &*moved.function();
        Ok(one_sign(numerator).zip(one_sign(denominator)).map(|(a, b)| product(a, b)))
    }
}
