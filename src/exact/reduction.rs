//! Echelon forms, ranks, solutions and determinants, each by the method that suits the matrix.
//!
//! Every answer here is unique, so the choice of method never shows.

use super::elimination::{Elimination, RowOrder};
use super::fast::{self, Dense};
use super::symbolic;
use super::{Context, Error, Matrix, Result, Scalar};
use crate::limits::MATRIX_ENTRIES;

/// The non-zero rows of a reduced row echelon form.
#[derive(Clone, Debug)]
pub struct Echelon {
    /// The column of each row's leading 1, ascending.
    pub pivots: Vec<usize>,
    pub rows: Matrix,
}

/// What the dense path takes to get going, in nanoseconds.
const DENSE_START: usize = 20_000;

/// With so few rows or columns, numbers have no time to grow. Lifting would be quadratic in their length.
pub(super) const PLAINLY_UP_TO: usize = 6;
const SAMPLED_PER_COLUMN: usize = 4;

impl Matrix {
    /// Plain elimination wins while rows stay sparse and numbers small, which only trying can tell.
    /// So it gets a part of the time that the dense path would take, and all it needs if that declines.
    fn by_best_method<T>(
        &self,
        order: RowOrder,
        plain: impl Fn(Elimination) -> Result<Option<T>>,
        dense: impl FnOnce() -> Result<Option<T>>,
        cx: &Context,
    ) -> Result<T> {
        let within = |budget| Elimination::of(self, order, budget, cx)?.map_or(Ok(None), &plain);
        let stored = self.stored();
        let (height, width) = (self.height().min(stored), self.width().min(stored));
        let budget = match height.min(width) {
            ..=PLAINLY_UP_TO => usize::MAX,
            rank => DENSE_START + (height * width).saturating_mul(1 + rank / 256),
        };
        // Merely reading a dense matrix into sparse rows would use that up.
        let first_try = if 20 * stored < budget { within(budget)? } else { None };
        let found = first_try.map_or_else(dense, |found| Ok(Some(found)))?;
        found.map_or_else(|| within(usize::MAX), |found| Ok(Some(found)))?.ok_or(Error::TooLarge(MATRIX_ENTRIES))
    }

    fn in_one_parameter<T>(&self, method: impl FnOnce(symbolic::Dense) -> Result<Option<T>>) -> Result<Option<T>> {
        symbolic::Dense::of(self).map_or(Ok(None), method)
    }

    pub fn echelon(&self, cx: &Context) -> Result<Echelon> {
        if let Some(echelon) = self.in_one_parameter(|dense| dense.echelon(cx))? {
            return Ok(echelon);
        }
        let dense = || Dense::of(self)?.map_or(Ok(None), |dense| dense.echelon());
        self.by_best_method(RowOrder::ShortestFirst, |plain| plain.echelon(), dense, cx)
    }

    pub fn rank(&self, cx: &Context) -> Result<usize> {
        if let Some(rank) = self.in_one_parameter(|dense| dense.rank(cx))? {
            return Ok(rank);
        }
        if let Some(rank) = self.evident_rank(cx)? {
            return Ok(rank);
        }
        let dense = || Ok(Dense::of(self)?.and_then(|dense| dense.rank()));
        self.by_best_method(RowOrder::ShortestFirst, |plain| Ok(Some(plain.independent_rows().len())), dense, cx)
    }

    /// Rows that all start in different columns are independent, as those of a belief matrix do.
    fn evident_rank(&self, cx: &Context) -> Result<Option<usize>> {
        let mut starts = fixedbitset::FixedBitSet::with_capacity(self.width());
        for row in self.rows() {
            if row.leading(cx)?.is_some_and(|(column, _)| starts.put(column)) {
                return Ok(None);
            }
        }
        Ok(Some(starts.count_ones(..)))
    }

    /// The rows that are not combinations of earlier ones.
    pub fn independent_rows(&self, cx: &Context) -> Result<Vec<usize>> {
        if self.palette().iter().any(|entry| entry.constant().is_none())
            && let Some(rows) = self.transpose().in_one_parameter(|dense| dense.pivots(cx))?
        {
            return Ok(rows);
        }
        let dense = || Ok(Dense::of(&self.transpose())?.and_then(|dense| dense.pivots()));
        self.by_best_method(RowOrder::AsGiven, |plain| Ok(Some(plain.independent_rows())), dense, cx)
    }

    /// A matrix with the same kernel and no more rows than columns.
    pub fn condensed(&self, cx: &Context) -> Result<Matrix> {
        if self.height() / SAMPLED_PER_COLUMN > 16 * self.width() {
            // If a few rows already tell all the columns that occur apart, the others can add nothing.
            let sample = self.select_rows(self.sample_of_rows())?;
            if Dense::of(&sample)?.is_some_and(|dense| dense.shows_independent_columns()) {
                return Ok(Matrix::selection(self.width(), sample.occupied_columns()));
            }
        }
        match fast::gram(self)? {
            Some(gram) => Ok(gram),
            None => self.select_rows(self.independent_rows(cx)?),
        }
    }

    /// Rows from all over a tall matrix, and the first in which each column occurs.
    fn sample_of_rows(&self) -> Vec<usize> {
        let spread = SAMPLED_PER_COLUMN * self.width();
        // A prime stride does not fall into step with a pattern in the rows.
        let mut rows: Vec<usize> = (0..spread).map(|index| index * 1_000_003 % self.height()).collect();
        let mut is_seen = vec![false; self.width()];
        for (stored, &column) in self.columns.iter().enumerate() {
            if !is_seen[column as usize] {
                is_seen[column as usize] = true;
                rows.push(self.starts.partition_point(|&start| start <= stored) - 1);
            }
        }
        rows
    }

    /// The determinant of a square matrix.
    pub fn determinant(&self, cx: &Context) -> Result<Scalar> {
        if let Some(function) = self.in_one_parameter(|dense| dense.determinant())? {
            return Ok(function);
        }
        let fits = self.height().saturating_mul(self.width()) <= MATRIX_ENTRIES.most;
        let dense = || if fits { fast::determinant(self, cx) } else { Ok(None) };
        self.by_best_method(RowOrder::AsGiven, |plain| plain.determinant().map(Some), dense, cx)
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
