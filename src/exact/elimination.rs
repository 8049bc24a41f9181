//! Plain Gauss-Jordan elimination on sparse rows: the path for tiny and for very sparse matrices, and
//! the oracle for the fast ones.

use super::{Context, Echelon, Matrix, Result, Row, Scalar};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowOrder {
    AsGiven,
    /// Short rows fill in less, and only a rank or an echelon form is the same in every order.
    ShortestFirst,
}

/// Independent rows, taken in one at a time.
pub(super) struct Elimination<'a> {
    cx: &'a Context,
    /// Each starts with a 1, in a column where no other starts.
    rows: Matrix,
    row_starting_at: FxHashMap<usize, usize>,
    /// For each row that was taken in: its index, its pivot column, and what it was divided by.
    steps: Vec<(usize, usize, Scalar)>,
    /// Roughly how many nanoseconds of work may still be done.
    budget: usize,
}

impl<'a> Elimination<'a> {
    /// `None` if it takes more than about `budget` nanoseconds.
    pub fn of(matrix: &Matrix, order: RowOrder, budget: usize, cx: &'a Context) -> Result<Option<Self>> {
        let (rows, row_starting_at, steps) = (Matrix::new(matrix.width()), FxHashMap::default(), Vec::new());
        let mut this = Self { cx, rows, row_starting_at, steps, budget };
        let (mut reduced_at, mut dependent) = (0, 0);
        let mut indices: Vec<usize> = (0..matrix.height()).collect();
        if order == RowOrder::ShortestFirst {
            indices.sort_by_key(|&index| matrix.row(index).stored());
        }
        for (index, row) in indices.into_iter().map(|index| (index, matrix.row(index))) {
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
            if this.budget == 0 {
                return Ok(None);
            }
        }
        Ok(Some(this))
    }

    /// Keeps what is left of `row` after clearing its front, unless nothing is.
    fn take(&mut self, index: usize, row: Row) -> Result<bool> {
        let mut rest: BTreeMap<usize, Scalar> = row.cloned().collect();
        while let Some((column, leading)) = rest.pop_first() {
            if let Some(&pivot_row) = self.row_starting_at.get(&column) {
                subtract_tail(&mut rest, &leading, self.rows.row(pivot_row), &mut self.budget);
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
            if self.budget == 0 {
                return Ok(());
            }
            let mut row = BTreeMap::new();
            for (column, value) in self.rows.row(self.row_starting_at[&pivot]).iter() {
                match reduced_starting_at.get(&column) {
                    Some(&lower) => subtract_tail(&mut row, value, reduced.row(lower), &mut self.budget),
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
fn subtract_tail(row: &mut BTreeMap<usize, Scalar>, factor: &Scalar, pivot_row: Row, budget: &mut usize) {
    if factor.vanishes() {
        return;
    }
    // A step on fractions that have outgrown machine words costs several gcds.
    let step = if factor.bits() < 16 { 40 } else { 40 * factor.bits() };
    *budget = budget.saturating_sub(step * pivot_row.stored());
    let factor = -factor;
    for (column, value) in pivot_row.iter().skip(1) {
        *row.entry(column).or_insert(Scalar::ZERO) += &(&factor * value);
    }
}

/// Whether the permutation takes an odd number of swaps.
pub(super) fn is_odd(mut permutation: Vec<usize>) -> bool {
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

impl Elimination<'_> {
    /// `None` if the budget runs out.
    pub fn echelon(mut self) -> Result<Option<Echelon>> {
        self.reduce()?;
        let rows = self.rows.select_rows((0..self.rows.height()).rev())?;
        Ok((self.budget > 0).then(|| Echelon { pivots: self.pivots(), rows }))
    }

    pub fn independent_rows(&self) -> Vec<usize> {
        self.steps.iter().map(|step| step.0).collect()
    }

    /// The determinant, if the matrix was square.
    pub fn determinant(&self) -> Result<Scalar> {
        if self.steps.len() < self.rows.width() {
            return Ok(Scalar::ZERO);
        }
        let product = Scalar::product(self.steps.iter().map(|step| &step.2))?;
        Ok(if is_odd(self.steps.iter().map(|step| step.1).collect()) { -&product } else { product })
    }
}
