//! Building large matrices: from blocks of rows, and from entries out of order.

use super::parallel::{in_chunks, is_worth_sharing};
use super::{Context, Error, Matrix, Result, Scalar, in_blocks};
use crate::limits::{MATRIX_BYTES, MATRIX_ENTRIES};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const BLOCKS_IN_THE_LIMIT: usize = 16;

/// One entry with its place.
pub struct Triplet {
    pub row: u32,
    pub column: u32,
    pub value: Scalar,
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

/// The rest of a counting sort: the columns and the contents of `(row, column, content)`, row by row.
fn by_row<T: Clone>(
    starts: &[usize],
    blank: T,
    entries: impl Iterator<Item = (usize, usize, T)>,
) -> (Vec<u32>, Vec<T>) {
    let stored = starts[starts.len() - 1];
    let (mut next, mut columns, mut contents) = (starts.to_vec(), vec![0; stored], vec![blank; stored]);
    entries.for_each(|(row, column, content)| {
        (columns[next[row]], contents[next[row]]) = (column as u32, content);
        next[row] += 1;
    });
    (columns, contents)
}

impl Matrix {
    /// Builds a matrix whose rows take about `steps` small steps, on all cores if that pays.
    /// `fill` appends the rows of one range to a block.
    pub fn from_row_blocks<E: From<Error> + Send>(
        width: usize,
        height: usize,
        steps: usize,
        fill: impl Fn(Range<usize>, &mut Matrix) -> std::result::Result<(), E> + Sync,
    ) -> std::result::Result<Self, E> {
        let (stored, long_bytes) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let totals = || -> Result<_> {
            Ok((MATRIX_ENTRIES.check(stored.load(Relaxed))?, MATRIX_BYTES.check(long_bytes.load(Relaxed))?))
        };
        let block = |rows| {
            // No block starts once the finished ones are too large.
            totals()?;
            let mut block = Self::new(width);
            let filled = fill(rows, &mut block);
            stored.fetch_add(block.stored(), Relaxed);
            long_bytes.fetch_add(block.long_bytes, Relaxed);
            filled.map(|()| block)
        };
        let mut blocks = match height.saturating_mul(width).min(steps) / MATRIX_ENTRIES.most {
            0 => in_blocks(height, steps, block)?,
            // Small blocks, so that those in the making hold little more than the limit together.
            times => in_chunks(height, height / times.saturating_mul(BLOCKS_IN_THE_LIMIT), steps, block)?,
        };
        let (stored, long_bytes) = totals()?;
        let mut whole = Self { long_bytes, ..blocks.remove(0) };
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
        let (columns, values) = by_row(&starts, Scalar::ZERO, entries);
        let unsorted = Self { starts, columns, values, ..Self::new(width) };
        if unsorted.rows().all(|row| row.columns.is_sorted_by(|a, b| a < b))
            && !unsorted.values.iter().any(Scalar::vanishes)
        {
            return Ok(Ok(unsorted));
        }
        let (mut matrix, mut entries) = (Self::new(width), Vec::new());
        for (index, row) in unsorted.rows().enumerate() {
            entries.extend(row.cloned());
            entries.sort_unstable_by_key(|entry| entry.0);
            if let Some([(column, _), _]) = entries.array_windows().find(|[entry, next]| entry.0 == next.0) {
                return Ok(Err((index, *column)));
            }
            matrix.push_row(entries.drain(..))?;
        }
        Ok(Ok(matrix))
    }

    pub fn transpose(&self) -> Self {
        let starts = bucket_starts(self.width, self.columns.iter().copied());
        let turned = |row| self.row(row).cloned().map(move |(column, value)| (column, row, value));
        let (columns, values) = by_row(&starts, Scalar::ZERO, (0..self.height()).flat_map(turned));
        Self { starts, columns, values, ..Self::new(self.height()) }
    }

    /// Builds a matrix from `(row, column, source)` by ascending column, where `value` gives no zero.
    pub fn from_columns<T: Copy + Default + Sync>(
        height: usize,
        width: usize,
        entries: impl Iterator<Item = (usize, usize, T)> + Clone,
        value: impl Fn(T) -> Scalar + Sync,
    ) -> Result<Self> {
        let starts = bucket_starts(height, entries.clone().map(|(row, ..)| row as u32));
        let stored = MATRIX_ENTRIES.check(starts[height])?;
        // The sources are sorted, and not the numbers, which can then be made in order and on all cores.
        let (columns, sources) = by_row(&starts, T::default(), entries);
        let values = match is_worth_sharing(stored) {
            true => sources.par_iter().map(|source| value(*source)).collect(),
            false => sources.into_iter().map(value).collect(),
        };
        Ok(Self { starts, columns, values, ..Self::new(width) })
    }

    /// Divides each row by its sum, in a matrix that has no palette.
    pub fn with_unit_row_sums(mut self, cx: &Context) -> Result<Self> {
        debug_assert!(self.codes.is_empty());
        for &[start, end] in self.starts.array_windows() {
            let row = &mut self.values[start..end];
            let scale = cx.reciprocal(&Scalar::total(row))?;
            for run in row.chunk_by_mut(Scalar::is_written_like) {
                run.fill(&run[0] * &scale);
            }
        }
        Ok(self)
    }
}
