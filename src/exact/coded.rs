//! Building a huge matrix from few different numbers, each of which is stored once.

use super::parallel::is_worth_sharing;
use super::{Matrix, Result, Scalar};
use crate::limits::MATRIX_ENTRIES;
use rayon::prelude::*;
use std::ops::Range;

/// The room for a block of rows, whose entries are given by their positions in a palette.
pub struct CodedRows<'a> {
    columns: &'a mut [u32],
    codes: &'a mut [u16],
    /// Where each row ends, counted from the start of the block.
    ends: std::slice::IterMut<'a, usize>,
    stored: usize,
}

impl CodedRows<'_> {
    /// Appends a row of columns and codes, by ascending column. No code may stand for zero.
    #[inline]
    pub fn push_row(&mut self, entries: &[(u32, u16)]) -> Result<()> {
        let row = self.stored..MATRIX_ENTRIES.check(self.stored + entries.len())?;
        for ((column, code), entry) in
            self.columns[row.clone()].iter_mut().zip(&mut self.codes[row.clone()]).zip(entries)
        {
            (*column, *code) = *entry;
        }
        self.stored = row.end;
        self.ends.next().into_iter().for_each(|end| *end = row.end);
        Ok(())
    }
}

impl Matrix {
    /// `fill` appends the rows of one range, each with at most `longest_row` entries.
    pub fn from_coded_rows(
        [height, width]: [usize; 2],
        palette: Vec<Scalar>,
        longest_row: usize,
        fill: impl Fn(Range<usize>, &mut CodedRows) -> Result<()> + Sync,
    ) -> Result<Self> {
        // Each core writes where its rows would be if all were of full length, so that one short move joins them.
        let most = height.saturating_mul(longest_row.max(1));
        let is_shared = most <= MATRIX_ENTRIES.most && is_worth_sharing(most);
        let block_height = if is_shared { height.div_ceil(rayon::current_num_threads()) } else { height.max(1) };
        let room = block_height.saturating_mul(longest_row.max(1));
        let most = most.min(MATRIX_ENTRIES.most);
        let (mut starts, mut columns, mut codes) = (vec![0; height + 1], vec![0; most], vec![0; most]);
        let parts = starts[1..].chunks_mut(block_height).zip(columns.chunks_mut(room).zip(codes.chunks_mut(room)));
        let mut blocks: Vec<_> = parts
            .map(|(ends, (columns, codes))| CodedRows { columns, codes, ends: ends.iter_mut(), stored: 0 })
            .collect();
        let fill_block = |(index, block): (usize, &mut CodedRows)| {
            fill(index * block_height..index * block_height + block.ends.len(), block).map(|()| block.stored)
        };
        let sizes: Vec<usize> = match is_shared {
            true => blocks.par_iter_mut().enumerate().map(fill_block).collect::<Result<_>>()?,
            false => blocks.iter_mut().enumerate().map(fill_block).collect::<Result<_>>()?,
        };
        let mut stored = 0;
        for (index, (ends, size)) in starts[1..].chunks_mut(block_height).zip(sizes).enumerate() {
            if index > 0 {
                columns.copy_within(index * room..index * room + size, stored);
                codes.copy_within(index * room..index * room + size, stored);
                ends.iter_mut().for_each(|end| *end += stored);
            }
            stored += size;
        }
        columns.truncate(stored);
        codes.truncate(stored);
        let values = if stored == 0 { Vec::new() } else { palette };
        Ok(Self { starts, columns, values, codes, ..Self::new(width) })
    }
}
