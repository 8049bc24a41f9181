//! Signs within a cell. Where a sign would change, the cell is cut: this run goes on in the first part, and
//! the others are left to be run afresh. Cutting only shrinks the cell, so earlier answers stay true.

use super::roots::real_roots;
use super::{Cell, End, Function, Polynomial, Range, Variable};
use crate::exact::{Error, Rational, Result, Scalar};
use rustc_hash::FxHashMap;
use std::cmp::Ordering::{self, Equal, Greater, Less};

#[derive(Debug, Default)]
pub struct Explorer {
    pub cell: Cell,
    /// The parts that were cut off.
    pub others: Vec<Cell>,
    /// The first polynomial whose sign could not be found. The cell then has no verdict.
    pub unsettled: Option<String>,
    values: Vec<Scalar>,
    known: FxHashMap<Polynomial, Ordering>,
}

fn product(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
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
            let mut other = self.cell.clone();
            other.ranges[variable.index].1 = range;
            self.others.push(other);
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
                // Only the ends of other ranges can hold it here, and the difference of two positive numbers is any.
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
