//! Cells: for each parameter a point or an open interval, whose ends may depend on the earlier ones.

use super::Variable;
use super::roots::{Real, Root};
use crate::exact::{Rational, Result, Scalar};
use crate::limits::PARAMETER_CASES;
use std::sync::Arc;

/// A real number left open. A missing end is infinite, and a `true` end belongs to the range.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    pub low: Option<(Rational, bool)>,
    pub high: Option<(Rational, bool)>,
}

#[derive(Clone, Debug)]
pub enum End {
    /// A number, or a function of the earlier parameters that has a value all over the cell.
    Value(Scalar),
    /// An irrational number.
    Root(Root),
}

#[derive(Clone, Debug)]
pub enum Range {
    Point(End),
    Between(Option<End>, Option<End>),
}

/// It is never empty: at every point of the earlier ranges, each interval has its ends in order.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub ranges: Vec<(Variable, Range)>,
}

impl From<Real> for End {
    fn from(real: Real) -> Self {
        match real {
            Real::Exact(number) => Self::Value(number.into()),
            Real::Root(root) => Self::Root(root),
        }
    }
}

impl End {
    /// The number, if it depends on no parameter.
    pub(super) fn real(&self) -> Option<Real> {
        match self {
            Self::Value(value) => value.constant().cloned().map(Real::Exact),
            Self::Root(root) => Some(Real::Root(root.clone())),
        }
    }
}

impl Parameter {
    pub fn admits(&self, number: &Rational) -> bool {
        self.low.as_ref().is_none_or(|(low, closed)| low < number || (*closed && low == number))
            && self.high.as_ref().is_none_or(|(high, closed)| number < high || (*closed && high == number))
    }

    fn ranges(&self) -> impl Iterator<Item = Range> {
        let end = |end: &Option<(Rational, bool)>| end.as_ref().map(|(number, _)| End::Value(number.clone().into()));
        let point = |given: &Option<(Rational, bool)>| {
            end(given).filter(|_| matches!(given, Some((_, true)))).map(Range::Point)
        };
        [point(&self.low), Some(Range::Between(end(&self.low), end(&self.high))), point(&self.high)]
            .into_iter()
            .flatten()
    }
}

impl Cell {
    /// The cells that make up all values of the parameters, in this order of them.
    pub fn covering(parameters: &[Parameter]) -> Result<Vec<Self>> {
        parameters.iter().enumerate().try_fold(vec![Self::default()], |cells, (index, parameter)| {
            PARAMETER_CASES.check(cells.len() * parameter.ranges().count())?;
            let variable = Variable { index, name: parameter.name.clone() };
            let longer =
                |cell: &Self, range| Self { ranges: [&cell.ranges[..], &[(variable.clone(), range)]].concat() };
            Ok(cells.iter().flat_map(|cell| parameter.ranges().map(|range| longer(cell, range))).collect())
        })
    }

    /// The cell with another range for one parameter.
    pub(super) fn with(&self, index: usize, range: Range) -> Self {
        let mut other = self.clone();
        other.ranges[index].1 = range;
        other
    }

    pub fn variables(&self) -> Vec<Scalar> {
        self.ranges.iter().map(|(variable, _)| variable.into()).collect()
    }

    /// What each parameter stands for: its point, or else itself.
    pub fn values(&self) -> Result<Vec<Scalar>> {
        let mut values: Vec<Scalar> = Vec::new();
        for (variable, range) in &self.ranges {
            values.push(match range {
                Range::Point(End::Value(point)) => point.at(&|earlier| values[earlier.index].clone())?,
                _ => variable.into(),
            });
        }
        Ok(values)
    }

    /// How many of its ranges are intervals.
    pub fn dimension(&self) -> usize {
        self.ranges.iter().filter(|(_, range)| matches!(range, Range::Between(..))).count()
    }

    pub(in crate::exact) fn is_irrational_point(&self) -> bool {
        self.dimension() == 0 && self.ranges.iter().any(|(_, range)| matches!(range, Range::Point(End::Root(_))))
    }

    /// A part of the cell in which each interval, as far as that is easy, has become a simple point.
    pub fn sample(&self) -> Self {
        let mut sample = self.clone();
        for index in 0..self.ranges.len() {
            let (Ok(values), Range::Between(low, high)) = (sample.values(), &self.ranges[index].1) else { continue };
            let fixed = |end: &Option<End>| match end {
                Some(End::Value(value)) => {
                    End::Value(value.at(&|earlier| values[earlier.index].clone()).ok()?).real().map(Some)
                }
                other => Some(other.as_ref().and_then(End::real)),
            };
            if let (Some(low), Some(high)) = (fixed(low), fixed(high)) {
                sample.ranges[index].1 = Range::Point(End::Value(simple_between(low, high).into()));
            }
        }
        sample
    }
}

fn simple_between(mut low: Option<Real>, mut high: Option<Real>) -> Rational {
    loop {
        let (above, below) =
            (low.as_ref().map(|low| low.bounds()[1].clone()), high.as_ref().map(|high| high.bounds()[0].clone()));
        match (above, below) {
            (None, None) => return Rational::ZERO,
            (Some(above), None) => return &above.floor() + &Rational::ONE,
            (None, Some(below)) => return &below.floor() - &Rational::ONE,
            (Some(above), Some(below)) => match Rational::simplest_between(&above, &below) {
                Some(simple) => return simple,
                None => (low, high) = (low.map(Real::halved), high.map(Real::halved)),
            },
        }
    }
}
