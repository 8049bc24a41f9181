//! Sparse matrices, stored row by row, and the operations that only move or add entries.

use super::{Context, Result, Row, Scalar};
use crate::limits::{MATRIX_BYTES, MATRIX_ENTRIES, NUMBER_BITS};
use std::ops::Range;

/// A matrix that stores no entry that [vanishes](Scalar::vanishes).
///
/// Columns are `u32`: index sets are limited to far fewer elements.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub(super) width: usize,
    /// Row `i` is at `starts[i]..starts[i + 1]` of `columns`.
    pub(super) starts: Vec<usize>,
    pub(super) columns: Vec<u32>,
    /// One for each of `columns`, unless there are `codes`.
    pub(super) values: Vec<Scalar>,
    /// A huge matrix with few different entries keeps those in `values`, and here which each one is.
    pub(super) codes: Vec<u16>,
    /// The memory of the long numbers that were made for its rows, and not shared with another value.
    pub(super) long_bytes: usize,
}

impl Matrix {
    /// A matrix with no rows yet.
    pub fn new(width: usize) -> Self {
        Self::zero(0, width)
    }

    pub fn zero(height: usize, width: usize) -> Self {
        Self {
            width,
            starts: vec![0; height + 1],
            columns: Vec::new(),
            values: Vec::new(),
            codes: Vec::new(),
            long_bytes: 0,
        }
    }

    /// The map that reads the given positions of a vector, in the given order.
    pub fn selection(width: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        let columns: Vec<u32> = positions.into_iter().map(|position| position as u32).collect();
        Self {
            starts: (0..=columns.len()).collect(),
            values: vec![Scalar::ONE; columns.len()],
            columns,
            ..Self::new(width)
        }
    }

    pub fn identity(size: usize) -> Self {
        Self::selection(size, 0..size)
    }

    /// Builds a matrix from rows whose entries come by ascending column.
    pub fn from_rows<R>(width: usize, rows: impl IntoIterator<Item = R>) -> Result<Self>
    where
        R: IntoIterator<Item = (usize, Scalar)>,
    {
        let mut matrix = Self::new(width);
        for row in rows {
            matrix.push_row(row)?;
        }
        Ok(matrix)
    }

    /// Appends a row whose entries come by ascending column.
    pub fn push_row(&mut self, entries: impl IntoIterator<Item = (usize, Scalar)>) -> Result<()> {
        debug_assert!(self.codes.is_empty());
        let start = self.columns.len();
        for (column, value) in entries {
            debug_assert!(column < self.width && self.columns[start..].last().is_none_or(|&last| last < column as u32));
            if !value.vanishes() {
                self.long_bytes = MATRIX_BYTES.check(self.long_bytes + value.own_bytes())?;
                self.columns.push(column as u32);
                self.values.push(value);
            }
        }
        self.starts.push(self.columns.len());
        MATRIX_ENTRIES.check(self.columns.len())?;
        Ok(())
    }

    /// Appends a row from entries in any order, adding those that share a column. Empties `entries`.
    pub fn push_sums(&mut self, entries: &mut Vec<(usize, Scalar)>) -> Result<()> {
        entries.sort_unstable_by_key(|entry| entry.0);
        entries.dedup_by(|later, kept| {
            let repeated = later.0 == kept.0;
            if repeated {
                kept.1 += &later.1;
            }
            repeated
        });
        self.push_row(entries.drain(..))
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn stored(&self) -> usize {
        self.columns.len()
    }

    /// Numbers among which is every stored entry.
    pub fn palette(&self) -> &[Scalar] {
        &self.values
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        let range = self.starts[index]..self.starts[index + 1];
        match self.codes.is_empty() {
            true => Row { columns: &self.columns[range.clone()], values: &self.values[range], codes: &[] },
            false => Row { columns: &self.columns[range.clone()], values: &self.values, codes: &self.codes[range] },
        }
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator {
        (0..self.height()).map(|index| self.row(index))
    }

    pub(super) fn occupied_rows(&self) -> Vec<usize> {
        (0..self.height()).filter(|&row| self.starts[row] < self.starts[row + 1]).collect()
    }

    pub(super) fn occupied_columns(&self) -> Vec<usize> {
        let mut is_occupied = vec![false; self.width];
        self.columns.iter().for_each(|&column| is_occupied[column as usize] = true);
        (0..self.width).filter(|&column| is_occupied[column]).collect()
    }

    /// `self + factor · other`, for matrices of one shape.
    pub fn plus(&self, factor: &Scalar, other: &Self) -> Result<Self> {
        Self::from_rows(self.width, self.rows().zip(other.rows()).map(|(left, right)| left.plus(factor, right)))
    }

    pub fn scaled(&self, factor: &Scalar) -> Result<Self> {
        NUMBER_BITS.check(factor.bits() + self.values.iter().map(Scalar::bits).max().unwrap_or(0))?;
        Self::from_rows(self.width, self.rows().map(|row| row.iter().map(|(column, value)| (column, value * factor))))
    }

    pub fn above(&self, lower: &Self) -> Result<Self> {
        Self::from_rows(self.width, self.rows().chain(lower.rows()).map(Row::cloned))
    }

    pub fn beside(&self, right: &Self) -> Result<Self> {
        let shifted = |(column, value)| (column + self.width, value);
        let rows = self.rows().zip(right.rows()).map(|(left, right)| left.cloned().chain(right.cloned().map(shifted)));
        Self::from_rows(self.width + right.width, rows)
    }

    pub fn select_rows(&self, indices: impl IntoIterator<Item = usize>) -> Result<Self> {
        Self::from_rows(self.width, indices.into_iter().map(|index| self.row(index).cloned()))
    }

    pub fn select_columns(&self, range: Range<usize>) -> Result<Self> {
        let kept = |(column, value)| range.contains(&column).then(|| (column - range.start, value));
        Self::from_rows(range.len(), self.rows().map(|row| row.cloned().filter_map(kept)))
    }

    /// The matrix turned by half a circle: both the rows and the columns run backwards.
    pub(super) fn reversed(&self) -> Self {
        Self {
            width: self.width,
            starts: self.starts.iter().rev().map(|start| self.columns.len() - start).collect(),
            columns: self.columns.iter().rev().map(|column| self.width as u32 - 1 - column).collect(),
            values: self.rows().rev().flat_map(|row| row.cloned().rev()).map(|(_, value)| value).collect(),
            codes: Vec::new(),
            long_bytes: 0,
        }
    }

    /// The first column that is not all zero.
    pub fn leading_column(&self, cx: &Context) -> Result<Option<usize>> {
        let mut first = None;
        for row in self.rows() {
            if let Some((column, _)) = row.leading(cx)? {
                first = Some(column.min(first.unwrap_or(column)));
            }
        }
        Ok(first)
    }
}
