//! Sparse matrices, stored row by row, and the operations that only move or add entries.

use super::{Context, Error, Result, Scalar, in_blocks};
use crate::limits::{MATRIX_ENTRIES, NUMBER_BITS};
use std::ops::Range;

/// A matrix that stores no entry that [vanishes](Scalar::vanishes).
///
/// Columns are `u32`: index sets are limited to far fewer elements.
#[derive(Clone, Debug)]
pub struct Matrix {
    width: usize,
    /// Row `i` is at `starts[i]..starts[i + 1]` of `columns` and `values`.
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<Scalar>,
}

/// One row's stored entries, by ascending column.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) columns: &'a [u32],
    pub(super) values: &'a [Scalar],
}

/// One entry with its place.
pub struct Triplet {
    pub row: u32,
    pub column: u32,
    pub value: Scalar,
}

impl<'a> Row<'a> {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (usize, &'a Scalar)> + ExactSizeIterator + Clone {
        self.columns.iter().map(|&column| column as usize).zip(self.values)
    }

    pub fn cloned(self) -> impl DoubleEndedIterator<Item = (usize, Scalar)> {
        self.iter().map(|(column, value)| (column, value.clone()))
    }

    pub fn values(self) -> &'a [Scalar] {
        self.values
    }

    pub fn get(self, column: usize) -> Scalar {
        match self.columns.binary_search(&(column as u32)) {
            Ok(index) => self.values[index].clone(),
            Err(_) => Scalar::ZERO,
        }
    }

    /// The first entry that is not zero.
    pub fn leading(self, cx: &Context) -> Result<Option<(usize, &'a Scalar)>> {
        for (column, value) in self.iter() {
            if !cx.is_zero(value)? {
                return Ok(Some((column, value)));
            }
        }
        Ok(None)
    }

    pub fn dot(self, other: Row) -> Scalar {
        let (short, long) = if self.columns.len() <= other.columns.len() { (self, other) } else { (other, self) };
        short.iter().fold(Scalar::ZERO, |sum, (column, value)| &sum + &(value * &long.get(column)))
    }

    /// The entries of `self + factor · other`, by ascending column.
    pub(super) fn plus(self, factor: &'a Scalar, other: Row<'a>) -> impl Iterator<Item = (usize, Scalar)> {
        let (mut left, mut right) = (self.iter().peekable(), other.iter().peekable());
        std::iter::from_fn(move || {
            let column = left.peek().into_iter().chain(right.peek()).map(|entry| entry.0).min()?;
            let here = |entry: &(usize, &Scalar)| entry.0 == column;
            let value = match (left.next_if(here), right.next_if(here)) {
                (Some((_, a)), Some((_, b))) => a + &(factor * b),
                (Some((_, a)), None) => a.clone(),
                (None, b) => factor * b?.1,
            };
            Some((column, value))
        })
    }
}

/// For a counting sort: where each bucket starts.
fn bucket_starts(buckets: usize, keys: impl Iterator<Item = u32>) -> Vec<usize> {
    let mut starts = vec![0; buckets + 1];
    keys.for_each(|key| starts[key as usize + 1] += 1);
    for bucket in 0..buckets {
        starts[bucket + 1] += starts[bucket];
    }
    starts
}

impl Matrix {
    /// A matrix with no rows yet.
    pub fn new(width: usize) -> Self {
        Self::zero(0, width)
    }

    /// A matrix with no rows yet, that can take so many rows and entries without moving.
    pub fn with_room(width: usize, rows: usize, entries: usize) -> Self {
        let (mut matrix, entries) = (Self::new(width), entries.min(MATRIX_ENTRIES.most));
        matrix.starts.reserve_exact(rows);
        matrix.columns.reserve_exact(entries);
        matrix.values.reserve_exact(entries);
        matrix
    }

    pub fn zero(height: usize, width: usize) -> Self {
        Self { width, starts: vec![0; height + 1], columns: Vec::new(), values: Vec::new() }
    }

    /// The map that reads the given positions of a vector, in the given order.
    pub fn selection(width: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        let columns: Vec<u32> = positions.into_iter().map(|position| position as u32).collect();
        Self { width, starts: (0..=columns.len()).collect(), values: vec![Scalar::ONE; columns.len()], columns }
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

    /// Builds a matrix whose rows take about `steps` small steps, on all cores if that pays.
    /// `fill` appends the rows of one range to a block.
    pub fn from_row_blocks<E: From<Error> + Send>(
        width: usize,
        height: usize,
        steps: usize,
        fill: impl Fn(Range<usize>, &mut Matrix) -> std::result::Result<(), E> + Sync,
    ) -> std::result::Result<Self, E> {
        let mut blocks = in_blocks(height, steps, |rows| {
            let mut block = Self::new(width);
            fill(rows, &mut block).map(|()| block)
        })?;
        let stored = MATRIX_ENTRIES.check(blocks.iter().map(|block| block.values.len()).sum()).map_err(Error::from)?;
        let mut whole = blocks.remove(0);
        whole.columns.reserve_exact(stored - whole.columns.len());
        whole.values.reserve_exact(stored - whole.values.len());
        for mut block in blocks {
            whole.starts.extend(block.starts[1..].iter().map(|start| start + whole.values.len()));
            whole.columns.append(&mut block.columns);
            whole.values.append(&mut block.values);
        }
        Ok(whole)
    }

    /// Builds a matrix from entries in any order, or gives the place of one that comes twice.
    pub fn from_triplets(
        height: usize,
        width: usize,
        blocks: Vec<Vec<Triplet>>,
    ) -> Result<std::result::Result<Self, (usize, usize)>> {
        MATRIX_ENTRIES.check(blocks.iter().map(Vec::len).sum())?;
        let starts = bucket_starts(height, blocks.iter().flatten().map(|entry| entry.row));
        let entries =
            blocks.into_iter().flatten().map(|entry| (entry.row as usize, entry.column as usize, entry.value));
        let unsorted = Self::scattered(height, width, starts, entries, |value| value);
        if unsorted.rows().all(|row| row.columns.is_sorted_by(|a, b| a < b))
            && !unsorted.values.iter().any(Scalar::vanishes)
        {
            return Ok(Ok(unsorted));
        }
        let (mut matrix, mut entries) = (Self::new(width), Vec::new());
        for (index, row) in unsorted.rows().enumerate() {
            entries.extend(row.cloned());
            entries.sort_unstable_by_key(|entry| entry.0);
            if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Ok(Err((index, pair[0].0)));
            }
            matrix.push_row(entries.drain(..))?;
        }
        Ok(Ok(matrix))
    }

    /// Appends a row whose entries come by ascending column.
    pub fn push_row(&mut self, entries: impl IntoIterator<Item = (usize, Scalar)>) -> Result<()> {
        let start = self.columns.len();
        for (column, value) in entries {
            debug_assert!(column < self.width && self.columns[start..].last().is_none_or(|&last| last < column as u32));
            if !value.vanishes() {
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

    /// Every stored entry, row by row.
    pub fn values(&self) -> &[Scalar] {
        &self.values
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        let range = self.starts[index]..self.starts[index + 1];
        Row { columns: &self.columns[range.clone()], values: &self.values[range] }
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

    pub fn transpose(&self) -> Self {
        let entries =
            (0..self.height()).flat_map(|row| self.row(row).iter().map(move |(column, value)| (column, row, value)));
        Self::scattered(
            self.width,
            self.height(),
            bucket_starts(self.width, self.columns.iter().copied()),
            entries,
            Scalar::clone,
        )
    }

    /// Builds a matrix from `(row, column, source)` by ascending column, where `value` gives no zero.
    pub fn from_columns<T>(
        height: usize,
        width: usize,
        entries: impl Iterator<Item = (usize, usize, T)> + Clone,
        value: impl Fn(T) -> Scalar,
    ) -> Result<Self> {
        let starts = bucket_starts(height, entries.clone().map(|(row, ..)| row as u32));
        MATRIX_ENTRIES.check(starts[height])?;
        Ok(Self::scattered(height, width, starts, entries, value))
    }

    /// A counting sort by row.
    fn scattered<T>(
        height: usize,
        width: usize,
        starts: Vec<usize>,
        entries: impl Iterator<Item = (usize, usize, T)>,
        value: impl Fn(T) -> Scalar,
    ) -> Self {
        let (mut next, mut columns, mut values) =
            (starts.clone(), vec![0; starts[height]], vec![Scalar::ZERO; starts[height]]);
        entries.for_each(|(row, column, source)| {
            (columns[next[row]], values[next[row]]) = (column as u32, value(source));
            next[row] += 1;
        });
        Self { width, starts, columns, values }
    }

    /// Divides each row by its sum.
    pub fn with_unit_row_sums(mut self, cx: &Context) -> Result<Self> {
        for ends in self.starts.windows(2) {
            let row = &mut self.values[ends[0]..ends[1]];
            let scale = cx.reciprocal(&Scalar::total(row))?;
            for run in row.chunk_by_mut(Scalar::is_written_like) {
                run.fill(&run[0] * &scale);
            }
        }
        Ok(self)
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
            values: self.values.iter().rev().cloned().collect(),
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
