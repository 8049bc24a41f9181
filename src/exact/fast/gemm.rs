//! The dense product that every other kernel is built on.
//!
//! It is exact if each partial sum is a whole number below 2^53, which callers see to. Then neither
//! the order of the sums nor fused multiplication can change a bit.

use super::simd::{Kernel, dispatch};
use crate::exact::parallel::is_worth_sharing;
use rayon::prelude::*;

const PANEL: usize = 32;
const TILE_ROWS: usize = 6;
/// This many rows of the left factor stay in the second-level cache while the panels pass.
const BLOCK_ROWS: usize = 8 * TILE_ROWS;

/// A right factor, laid out once for many products.
///
/// Its entries are at most 2^24, which `f32` holds exactly. That halves the traffic of a product with
/// few rows, which is bound by memory.
pub struct Packed {
    depth: usize,
    width: usize,
    /// Panels of `PANEL` columns, each with all its rows together.
    panels: Vec<[f32; PANEL]>,
}

impl Packed {
    pub fn zero(depth: usize, width: usize) -> Self {
        Self { depth, width, panels: vec![[0.0; PANEL]; depth * width.div_ceil(PANEL)] }
    }

    /// Packs the first `width` entries of rows that start `stride` apart.
    pub fn of_rows(rows: &[f64], stride: usize, depth: usize, width: usize) -> Self {
        let mut packed = Self::zero(depth, width);
        for row in 0..depth {
            for (panel, entries) in rows[row * stride..][..width].chunks(PANEL).enumerate() {
                for (slot, entry) in packed.panels[panel * depth + row].iter_mut().zip(entries) {
                    *slot = *entry as f32;
                }
            }
        }
        packed
    }

    #[inline]
    pub fn set(&mut self, row: usize, column: usize, entry: f64) {
        self.panels[column / PANEL * self.depth + row][column % PANEL] = entry as f32;
    }

    /// Adds `left · self` to `sums`, whose rows start `stride` apart. The rows of `left` follow one another.
    pub fn add_product(&self, left: &[f64], sums: &mut [f64], stride: usize) {
        if self.depth == 0 || self.width == 0 {
            return;
        }
        let run = |(left, sums)| dispatch(Product { left, right: self, sums, stride });
        // One of the usual small steps is worth some tens of multiplications here.
        if left.len() > TILE_ROWS * self.depth && is_worth_sharing(left.len() * self.width / 32) {
            let rows = (left.len() / self.depth).div_ceil(rayon::current_num_threads()).min(BLOCK_ROWS);
            left.par_chunks(rows * self.depth).zip(sums.par_chunks_mut(rows * stride)).for_each(run);
        } else {
            left.chunks(BLOCK_ROWS * self.depth).zip(sums.chunks_mut(BLOCK_ROWS * stride)).for_each(run);
        }
    }
}

pub(super) struct Product<'a> {
    pub left: &'a [f64],
    pub right: &'a Packed,
    pub sums: &'a mut [f64],
    pub stride: usize,
}

impl Kernel for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, const FUSED: bool>(self) {
        let Self { left, right, sums, stride } = self;
        for column in (0..right.width).step_by(LANES) {
            let panel = &right.panels[column / PANEL * right.depth..][..right.depth];
            for (left, sums) in left.chunks(TILE_ROWS * right.depth).zip(sums.chunks_mut(TILE_ROWS * stride)) {
                let tile = Tile {
                    panel,
                    lane: column % PANEL,
                    left,
                    sums: &mut sums[column..],
                    stride,
                    width: LANES.min(right.width - column),
                };
                match left.len() / right.depth {
                    1 => tile.add::<1, LANES, FUSED>(),
                    2 => tile.add::<2, LANES, FUSED>(),
                    3 => tile.add::<3, LANES, FUSED>(),
                    4 => tile.add::<4, LANES, FUSED>(),
                    5 => tile.add::<5, LANES, FUSED>(),
                    _ => tile.add::<TILE_ROWS, LANES, FUSED>(),
                }
            }
        }
    }
}

struct Tile<'a> {
    panel: &'a [[f32; PANEL]],
    /// The tile's first column within the panel.
    lane: usize,
    left: &'a [f64],
    sums: &'a mut [f64],
    stride: usize,
    width: usize,
}

impl Tile<'_> {
    #[inline(always)]
    fn add<const ROWS: usize, const LANES: usize, const FUSED: bool>(self) {
        let depth = self.panel.len();
        let left: [&[f64]; ROWS] = std::array::from_fn(|row| &self.left[row * depth..][..depth]);
        let mut tile = [[0.0; LANES]; ROWS];
        for (inner, entries) in self.panel.iter().enumerate() {
            let entries = &entries[self.lane..][..LANES];
            for (sums, left) in tile.iter_mut().zip(left) {
                let factor = left[inner];
                for (sum, &entry) in sums.iter_mut().zip(entries) {
                    *sum = if FUSED { factor.mul_add(entry.into(), *sum) } else { factor * f64::from(entry) + *sum };
                }
            }
        }
        // A copy, since a loop of unknown length over the tile would keep it out of the registers.
        for (row, finished) in tile.into_iter().enumerate() {
            for (sum, part) in self.sums[row * self.stride..][..self.width].iter_mut().zip(finished) {
                *sum += part;
            }
        }
    }
}
