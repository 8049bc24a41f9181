//! Ranks, determinants and echelon forms of dense matrices in one parameter, by Cramer's rule.
//!
//! Elimination would cut the cell at each root of each pivot. Here the pivots are guessed, and only the
//! signs of minors prove them: the minor on the pivots is not zero, and each larger one is.

use super::{Function, Polynomial, Variable};
use crate::exact::elimination::is_odd;
use crate::exact::fast::{Coefficients, PolynomialMatrix};
use crate::exact::{Context, Echelon, Matrix, Rational, Result, Scalar};

const MOST_ENTRIES: usize = 50_000;
const MOST_DEGREE: usize = 2_000;
/// A guess fails by a rare accident, or because it was made at a root of another factor.
const MOST_GUESSES: usize = 12;

/// A matrix in which each row has been multiplied by its denominators, none of which is zero in the cell.
pub struct Dense {
    variable: Variable,
    whole: PolynomialMatrix,
    scales: Vec<Function>,
}

/// What elimination on some pivots leaves, times the minor on them.
struct Eliminated {
    minor: Polynomial,
    pivots: Vec<(usize, usize)>,
    free: Vec<usize>,
    /// In the free columns: first the rows of the pivots, then the others.
    entries: Vec<Polynomial>,
}

/// The parameter, if it is the only one.
fn only_variable(matrix: &Matrix) -> Option<Variable> {
    let mut found = None::<Variable>;
    for entry in matrix.palette().iter().filter(|entry| entry.constant().is_none()) {
        let Function { numerator, denominator } = &*entry.function();
        for part in [numerator, denominator].into_iter().filter(|part| part.constant().is_none()) {
            let variable = part.only_variable()?;
            if found.get_or_insert_with(|| variable.clone()).index != variable.index {
                return None;
            }
        }
    }
    found
}

/// A multiple of a row that has whole coefficients, with its factor.
fn cleared(row: &[Scalar]) -> Option<(Vec<Coefficients>, Function)> {
    let common = row.iter().fold(Polynomial::ONE, |common, entry| {
        let own = &entry.function().denominator;
        if *own == Polynomial::ONE { common } else { &common * &own.without(&common.gcd(own)) }
    });
    let multiple = |entry: &Scalar| match &*entry.function() {
        Function { numerator, denominator } if *denominator == common => numerator.numbers(),
        Function { numerator, denominator } => (numerator * &common.without(denominator)).numbers(),
    };
    let mut row: Vec<Coefficients> = row.iter().map(multiple).collect::<Option<_>>()?;
    let factor = Rational::factor_to_coprime(row.iter().flatten());
    row.iter_mut().flatten().for_each(|number| *number = &*number * &factor);
    Some((row, common.scaled(&factor).into()))
}

fn is_zero(polynomial: &Polynomial, cx: &Context) -> Result<bool> {
    cx.is_zero(&Function::from(polynomial.clone()).into())
}

fn all_zero<'a>(mut polynomials: impl Iterator<Item = &'a Polynomial>, cx: &Context) -> Result<bool> {
    polynomials.try_fold(true, |so_far, polynomial| Ok(so_far && is_zero(polynomial, cx)?))
}

impl Dense {
    /// `None` for a matrix of another kind. One with hardly more than an entry a row is quick to eliminate.
    pub fn of(matrix: &Matrix) -> Option<Self> {
        let (height, width) = (matrix.height(), matrix.width());
        let size = height.min(width);
        if size < 2 || height.saturating_mul(width) > MOST_ENTRIES || matrix.stored() < 2 * size {
            return None;
        }
        let (variable, mut entries, mut scales) = (only_variable(matrix)?, Vec::new(), Vec::new());
        for row in matrix.rows() {
            let (row, scale) = cleared(&(0..width).map(|column| row.get(column)).collect::<Vec<_>>())?;
            entries.extend(row);
            scales.push(scale);
        }
        let degree = entries.iter().map(Vec::len).max()? - 1;
        (size * degree <= MOST_DEGREE).then_some(Self { variable, whole: PolynomialMatrix { width, entries }, scales })
    }

    /// Keeps at most `most_free` of the other columns.
    fn eliminated(&self, pivots: Vec<(usize, usize)>, most_free: usize) -> Option<Eliminated> {
        let (mut rows, mut columns): (Vec<_>, Vec<_>) = pivots.iter().copied().unzip();
        let free: Vec<_> = (0..self.whole.width).filter(|column| !columns.contains(column)).take(most_free).collect();
        if !free.is_empty() {
            rows.extend((0..self.whole.height()).filter(|row| pivots.iter().all(|pivot| pivot.0 != *row)));
        }
        columns.extend(&free);
        let (minor, rest) = self.whole.select(&rows, &columns).bordered_minors(pivots.len())?;
        let polynomial = |numbers: Coefficients| Polynomial::of_numbers(&self.variable, numbers);
        Some(Eliminated {
            minor: polynomial(minor),
            pivots,
            free,
            entries: rest.entries.into_iter().map(polynomial).collect(),
        })
    }

    /// Gives `prove` one guess of the pivots within the cell after another, until it accepts one.
    fn by_guessing<T>(
        &self,
        prove: impl Fn(Vec<(usize, usize)>) -> Result<Option<T>>,
        cx: &Context,
    ) -> Result<Option<T>> {
        let (vanishing, mut tried) = (cx.vanishing_at(&self.variable).and_then(|zero| zero.numbers()), Vec::new());
        for pivots in self.whole.likely_pivots(vanishing.as_deref()).take(MOST_GUESSES) {
            if !tried.contains(&pivots) {
                tried.push(pivots.clone());
                if let Some(proved) = prove(pivots)? {
                    return Ok(Some(proved));
                }
            }
        }
        Ok(None)
    }

    pub fn rank(&self, cx: &Context) -> Result<Option<usize>> {
        let prove = |pivots: Vec<_>| {
            let most_free = if pivots.len() == self.whole.height() { 1 } else { usize::MAX };
            let Some(found) = self.eliminated(pivots, most_free) else { return Ok(None) };
            let (upper, lower) = found.split();
            // Where a common divisor of some minors is not zero, one of them is not. It has fewer roots to cut at.
            let common = upper.iter().take(4).fold(found.minor.clone(), |common, minor| common.gcd(minor));
            let holds_everywhere = lower.iter().all(Polynomial::is_zero);
            let is_enough = !is_zero(if holds_everywhere { &common } else { &found.minor }, cx)?;
            Ok((is_enough && all_zero(lower.iter(), cx)?).then_some(found.pivots.len()))
        };
        self.by_guessing(prove, cx)
    }

    /// The determinant of a square matrix, which needs no sign.
    pub fn determinant(&self) -> Result<Option<Scalar>> {
        let found = self.whole.likely_pivots(None).next().and_then(|pivots| self.eliminated(pivots, 1));
        let Some(found) = found else { return Ok(None) };
        if !found.free.is_empty() {
            return Ok(found.split().1.iter().all(Polynomial::is_zero).then_some(Scalar::ZERO));
        }
        let is_negated = is_odd(found.pivots.iter().map(|pivot| pivot.1).collect());
        let minor = Function::from(if is_negated { -&found.minor } else { found.minor });
        let quotient = self.scales.iter().try_fold(minor, |rest, scale| Result::Ok(rest.times(&scale.reciprocal()?)));
        Ok(Some(quotient?.into()))
    }

    /// The columns that are not combinations of earlier ones.
    pub fn pivots(&self, cx: &Context) -> Result<Option<Vec<usize>>> {
        Ok(self.reduced(cx)?.map(|found| found.by_column().iter().map(|(column, _)| *column).collect()))
    }

    pub fn echelon(&self, cx: &Context) -> Result<Option<Echelon>> {
        let Some(found) = self.reduced(cx)? else { return Ok(None) };
        let (mut pivots, mut rows) = (Vec::new(), Matrix::new(self.whole.width));
        for (pivot, entries) in found.by_column() {
            let later = found.free.iter().zip(entries).filter(|(column, _)| **column > pivot);
            let later = later.map(|(column, entry)| (*column, Function::reduced(entry, &found.minor).into()));
            rows.push_row([(pivot, Scalar::ONE)].into_iter().chain(later))?;
            pivots.push(pivot);
        }
        Ok(Some(Echelon { pivots, rows }))
    }

    fn reduced(&self, cx: &Context) -> Result<Option<Eliminated>> {
        let prove = |pivots| {
            let Some(found) = self.eliminated(pivots, usize::MAX) else { return Ok(None) };
            let rows = found.by_column();
            let early = rows.iter().flat_map(|(pivot, row)| &row[..found.free.partition_point(|free| free < pivot)]);
            let is_proved = !is_zero(&found.minor, cx)? && all_zero(early.chain(found.split().1), cx)?;
            Ok(is_proved.then_some(found))
        };
        self.by_guessing(prove, cx)
    }
}

impl Eliminated {
    /// The entries in the rows of the pivots, and those in the other rows.
    fn split(&self) -> (&[Polynomial], &[Polynomial]) {
        self.entries.split_at(self.pivots.len() * self.free.len())
    }

    /// Each pivot column with its row, in ascending order.
    fn by_column(&self) -> Vec<(usize, &[Polynomial])> {
        let row = |index: usize| &self.entries[index * self.free.len()..][..self.free.len()];
        let mut rows: Vec<_> = self.pivots.iter().enumerate().map(|(index, pivot)| (pivot.1, row(index))).collect();
        rows.sort_unstable_by_key(|row| row.0);
        rows
    }
}
