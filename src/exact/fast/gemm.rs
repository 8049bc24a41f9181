//! The dense product that every other kernel is built on.
//!
//! It is exact if each partial sum is a whole number below 2^53, which callers see to. Then neither
//! the order of the sums nor fused multiplication can change a bit.

use crate::exact::parallel::is_worth_sharing;
use fearless_simd::{Level, dispatch, prelude::*};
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
        let run = |(left, sums)| dispatch!(Level::new(), simd => Product { left, right: self, sums, stride }.add(simd));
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

impl Product<'_> {
    /// A tile takes 12 of 16 registers, or 24 of 32.
    #[inline(always)]
    fn add<S: Simd>(self, simd: S) {
        match S::f32s::LEN == 16 || cfg!(target_arch = "aarch64") {
            true => self.in_tiles::<S, 2>(simd),
            false => self.in_tiles::<S, 1>(simd),
        }
    }

    /// A tile is as wide as `LOADS` vectors of `f32`.
    #[inline(always)]
    pub fn in_tiles<S: Simd, const LOADS: usize>(self, simd: S) {
        let (Self { left, right, sums, stride }, lanes) = (self, LOADS * S::f32s::LEN);
        for column in (0..right.width).step_by(lanes) {
            let panel = &right.panels[column / PANEL * right.depth..][..right.depth];
            for (left, sums) in left.chunks(TILE_ROWS * right.depth).zip(sums.chunks_mut(TILE_ROWS * stride)) {
                let tile = Tile {
                    panel,
                    lane: column % PANEL,
                    left,
                    sums: &mut sums[column..],
                    stride,
                    width: lanes.min(right.width - column),
                };
                match left.len() / right.depth {
                    1 => tile.add::<S, 1, LOADS>(simd),
                    2 => tile.add::<S, 2, LOADS>(simd),
                    3 => tile.add::<S, 3, LOADS>(simd),
                    4 => tile.add::<S, 4, LOADS>(simd),
                    5 => tile.add::<S, 5, LOADS>(simd),
                    _ => tile.add::<S, TILE_ROWS, LOADS>(simd),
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
    /// The vectors are written out, since the compiler finds them for some instruction sets and not for others.
    #[inline(always)]
    fn add<S: Simd, const ROWS: usize, const LOADS: usize>(self, simd: S) {
        let (depth, loaded) = (self.panel.len(), S::f32s::LEN);
        let left: [&[f64]; ROWS] = std::array::from_fn(|row| &self.left[row * depth..][..depth]);
        let zeros = [[S::f64s::splat(simd, 0.0); 2]; LOADS];
        let mut tile = [zeros; ROWS];
        for (inner, entries) in self.panel.iter().enumerate() {
            let mut right = zeros;
            for (pair, entries) in right.iter_mut().zip(entries[self.lane..][..LOADS * loaded].chunks_exact(loaded)) {
                *pair = S::f32s::from_slice(simd, entries).widen().into();
            }
            for (sums, left) in tile.iter_mut().zip(left) {
                let factor = S::f64s::splat(simd, left[inner]);
                for (sum, entries) in sums.as_flattened_mut().iter_mut().zip(right.as_flattened()) {
                    *sum = entries.mul_add(factor, *sum);
                }
            }
        }
        // A copy, since a loop of unknown length over the tile would keep it out of the registers.
        let mut finished = [0.0; PANEL];
        for (row, parts) in tile.iter().enumerate() {
            for (part, slots) in parts.as_flattened().iter().zip(finished.chunks_exact_mut(S::f64s::LEN)) {
                part.store_slice(slots);
            }
            for (sum, part) in self.sums[row * self.stride..][..self.width].iter_mut().zip(&finished) {
                *sum += part;
            }
        }
    }
}
