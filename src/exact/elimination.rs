//! Gauss-Jordan elimination on sparse rows, and what follows from the reduced echelon form.

use super::{Context, Matrix, Result, Row, Scalar};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The non-zero rows of a reduced row echelon form.
#[derive(Clone, Debug)]
pub struct Echelon {
    /// The column of each row's leading 1, ascending.
    pub pivots: Vec<usize>,
    pub rows: Matrix,
}

/// Independent rows, taken in one at a time.
struct Elimination<'a> {
    cx: &'a Context,
    /// Each starts with a 1, in a column where no other starts.
    rows: Matrix,
    row_starting_at: FxHashMap<usize, usize>,
    /// For each row that was taken in: its index, its pivot column, and what it was divided by.
    steps: Vec<(usize, usize, Scalar)>,
}

impl<'a> Elimination<'a> {
    fn of(matrix: &Matrix, cx: &'a Context) -> Result<Self> {
        let mut this =
            Self { cx, rows: Matrix::new(matrix.width()), row_starting_at: FxHashMap::default(), steps: Vec::new() };
        let (mut reduced_at, mut dependent) = (0, 0);
        for (index, row) in matrix.rows().enumerate() {
            let rank = this.steps.len();
            if rank == matrix.width() {
                break;
            }
            if !this.take(index, row)? {
                dependent += 1;
            }
            // Dependent rows clear faster against reduced rows, so reduce once they are the majority.
            if dependent > rank && rank > reduced_at {
                this.reduce()?;
                (reduced_at, dependent) = (rank, 0);
            }
        }
        Ok(this)
    }

    /// Keeps what is left of `row` after clearing its front, unless nothing is.
    fn take(&mut self, index: usize, row: Row) -> Result<bool> {
        let mut rest: BTreeMap<usize, Scalar> = row.cloned().collect();
        while let Some((column, leading)) = rest.pop_first() {
            if let Some(&pivot_row) = self.row_starting_at.get(&column) {
                subtract_tail(&mut rest, &leading, self.rows.row(pivot_row));
            } else if !self.cx.is_zero(&leading)? {
                let inverse = self.cx.reciprocal(&leading)?;
                self.row_starting_at.insert(column, self.rows.height());
                let tail = rest.into_iter().map(|(column, value)| (column, &value * &inverse));
                self.rows.push_row([(column, Scalar::ONE)].into_iter().chain(tail))?;
                self.steps.push((index, column, leading));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn pivots(&self) -> Vec<usize> {
        let mut pivots: Vec<usize> = self.steps.iter().map(|step| step.1).collect();
        pivots.sort_unstable();
        pivots
    }

    /// Clears each pivot column in all other rows, which then run from the last pivot to the first.
    fn reduce(&mut self) -> Result<()> {
        let mut reduced = Matrix::new(self.rows.width());
        let mut reduced_starting_at = FxHashMap::default();
        for pivot in self.pivots().into_iter().rev() {
            let mut row = BTreeMap::new();
            for (column, value) in self.rows.row(self.row_starting_at[&pivot]).iter() {
                match reduced_starting_at.get(&column) {
                    Some(&lower) => subtract_tail(&mut row, value, reduced.row(lower)),
                    None => *row.entry(column).or_insert(Scalar::ZERO) += value,
                }
            }
            reduced_starting_at.insert(pivot, reduced.height());
            reduced.push_row(row)?;
        }
        (self.rows, self.row_starting_at) = (reduced, reduced_starting_at);
        Ok(())
    }
}

/// Subtracts `factor` times the entries of `pivot_row` that follow its leading 1.
fn subtract_tail(row: &mut BTreeMap<usize, Scalar>, factor: &Scalar, pivot_row: Row) {
    if factor.vanishes() {
        return;
    }
    let factor = -factor;
    for (column, value) in pivot_row.iter().skip(1) {
        *row.entry(column).or_insert(Scalar::ZERO) += &(&factor * value);
    }
}

/// Whether the permutation takes an odd number of swaps.
fn is_odd(mut permutation: Vec<usize>) -> bool {
    let mut odd = false;
    for position in 0..permutation.len() {
        while permutation[position] != position {
            let target = permutation[position];
            permutation.swap(position, target);
            odd = !odd;
        }
    }
    odd
}

impl Matrix {
    pub fn echelon(&self, cx: &Context) -> Result<Echelon> {
        let mut elimination = Elimination::of(self, cx)?;
        elimination.reduce()?;
        let rows = elimination.rows.select_rows((0..elimination.rows.height()).rev())?;
        Ok(Echelon { pivots: elimination.pivots(), rows })
    }

    pub fn rank(&self, cx: &Context) -> Result<usize> {
        Ok(self.independent_rows(cx)?.len())
    }

    /// The rows that are not combinations of earlier ones.
    pub fn independent_rows(&self, cx: &Context) -> Result<Vec<usize>> {
        Ok(Elimination::of(self, cx)?.steps.iter().map(|step| step.0).collect())
    }

    /// The determinant of a square matrix.
    pub fn determinant(&self, cx: &Context) -> Result<Scalar> {
        let steps = Elimination::of(self, cx)?.steps;
        if steps.len() < self.height() {
            return Ok(Scalar::ZERO);
        }
        let product = steps.iter().fold(Scalar::ONE, |product, step| &product * &step.2);
        Ok(if is_odd(steps.iter().map(|step| step.1).collect()) { -&product } else { product })
    }

    /// The X with `self · X = right` whose free variables are zero, if there is one.
    pub fn solve(&self, right: &Matrix, cx: &Context) -> Result<Option<Matrix>> {
        let width = self.width();
        let Echelon { pivots, rows } = self.beside(right)?.echelon(cx)?;
        if pivots.last().is_some_and(|&pivot| pivot >= width) {
            return Ok(None);
        }
        let values = rows.select_columns(width..rows.width())?;
        let mut bound = pivots.into_iter().zip(values.rows()).peekable();
        let solution = (0..width).map(|variable| {
            bound.next_if(|(pivot, _)| *pivot == variable).into_iter().flat_map(|(_, row)| row.cloned())
        });
        Matrix::from_rows(right.width(), solution).map(Some)
    }
}
