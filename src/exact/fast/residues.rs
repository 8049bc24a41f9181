//! Dense matrices modulo a prime, and their elimination by matrix products.
//!
//! Entries are digits of the prime, and a product sums no more terms than the rank, or in a normal than the width.

use super::gemm::Packed;
use super::integers::constants;
use super::radix::Radix;
use super::simd::vectorized;
use crate::exact::parallel::is_worth_sharing;
use crate::exact::{Dice, Matrix, Row};
use rayon::prelude::*;

pub struct Residues {
    prime: Radix,
    width: usize,
    entries: Vec<f64>,
}

/// A row that is independent of those before it, modulo the prime.
#[derive(Clone, Copy)]
pub struct Pivot {
    pub row: usize,
    pub column: usize,
    /// Its leading entry, once the earlier rows were cleared from it.
    pub leading: f64,
}

impl Residues {
    /// `fill` writes one row, which starts as zeros.
    pub fn new(prime: Radix, height: usize, width: usize, fill: impl Fn(usize, &mut [f64]) + Sync) -> Self {
        let mut entries = vec![0.0; height * width];
        if is_worth_sharing(entries.len()) {
            entries.par_chunks_mut(width).enumerate().for_each(|(index, row)| fill(index, row));
        } else {
            entries.chunks_mut(width.max(1)).enumerate().for_each(|(index, row)| fill(index, row));
        }
        Self { prime, width, entries }
    }

    pub fn of(whole: &Matrix, prime: Radix) -> Self {
        let write = |source: Row, row: &mut [f64]| {
            constants(source).for_each(|(column, value)| row[column] = prime.residue(value))
        };
        Self::new(prime, whole.height(), whole.width(), |index, row| write(whole.row(index), row))
    }

    /// The pivots, in the order of their rows.
    pub fn pivots(mut self) -> Vec<Pivot> {
        self.block().eliminate(Finish::Pivots)
    }

    /// The pivots, and an arbitrary vector of the kernel. A row outside the span is seldom orthogonal to it.
    pub(super) fn pivots_and_normal(mut self, dice: &mut Dice) -> (Vec<Pivot>, Vec<f64>) {
        let (prime, pivots) = (self.prime, self.block().eliminate(Finish::Reduced));
        let mut normal: Vec<f64> = (0..self.width).map(|_| prime.reduce(dice.below(1 << 31) as f64)).collect();
        // Each row is 0 at the other pivots, so its own is free to satisfy it.
        for (pivot, row) in pivots.iter().zip(self.entries.chunks(self.width.max(1))) {
            normal[pivot.column] = 0.0;
            normal[pivot.column] = prime.reduce(-row.iter().zip(&normal).map(|(a, b)| a * b).sum::<f64>());
        }
        (pivots, normal)
    }

    /// For `[A | I]` with A invertible: the transpose of A⁻¹, packed.
    pub fn inverse_transposed(mut self) -> Packed {
        let (size, pivots) = (self.width / 2, self.block().eliminate(Finish::Reduced));
        let mut inverse = Packed::zero(size, size);
        for (pivot, row) in pivots.iter().zip(self.entries.chunks(self.width.max(1))) {
            for (column, entry) in row[size..].iter().enumerate() {
                inverse.set(column, pivot.column, *entry);
            }
        }
        inverse
    }

    fn block(&mut self) -> Block<'_> {
        Block { prime: self.prime, width: self.width, rows: &mut self.entries, first_row: 0, live: 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    /// The independent rows end up first, each with a 1 at its pivot and 0 at the others.
    Reduced,
    /// Only the pivots are wanted.
    Pivots,
}

/// Some consecutive rows, all zero before the column `live`.
struct Block<'a> {
    prime: Radix,
    width: usize,
    rows: &'a mut [f64],
    first_row: usize,
    live: usize,
}

impl Block<'_> {
    /// Reduces the upper half, clears it from the lower half, and then does the same the other way round.
    fn eliminate(self, finish: Finish) -> Vec<Pivot> {
        let Self { prime, width, rows, first_row, live } = self;
        if live == width || rows.is_empty() {
            return Vec::new();
        }
        if rows.len() == width {
            let Some(column) = (live..width).find(|&column| rows[column] != 0.0) else { return Vec::new() };
            let (leading, inverse) = (rows[column], prime.invert(rows[column]));
            vectorized(
                #[inline(always)]
                || rows[column..].iter_mut().for_each(|entry| *entry = prime.reduce(*entry * inverse)),
            );
            return vec![Pivot { row: first_row, column, leading }];
        }
        let half = rows.len() / width / 2;
        let (upper, lower) = rows.split_at_mut(half * width);
        let mut pivots = Block { prime, width, rows: upper, first_row, live }.eliminate(Finish::Reduced);
        let upper = &mut upper[..pivots.len() * width];
        let lower_live = clear(prime, width, lower, upper, &pivots, live);
        let later =
            Block { prime, width, rows: lower, first_row: first_row + half, live: lower_live }.eliminate(finish);
        if finish == Finish::Reduced {
            clear(prime, width, upper, lower, &later, lower_live);
            if pivots.len() < half {
                rows.copy_within(half * width..(half + later.len()) * width, pivots.len() * width);
            }
        }
        pivots.extend(later);
        pivots
    }
}

/// Clears the pivot columns of `reduced`, which is zero before `live`, from `rows`.
/// Gives the first column from `live` on that is no pivot.
fn clear(prime: Radix, width: usize, rows: &mut [f64], reduced: &[f64], pivots: &[Pivot], live: usize) -> usize {
    let rest = live + leading_pivots(pivots, live);
    if pivots.is_empty() || rows.is_empty() {
        return rest;
    }
    if rest == width {
        rows.chunks_mut(width).for_each(|row| row[live..].fill(0.0));
        return rest;
    }
    let packed = Packed::of_rows(&reduced[rest..], width, pivots.len(), width - rest);
    let clear_rows = |rows: &mut [f64]| {
        let factors: Vec<f64> =
            rows.chunks(width).flat_map(|row| pivots.iter().map(|pivot| -row[pivot.column])).collect();
        packed.add_product(&factors, &mut rows[rest..], width);
        for row in rows.chunks_mut(width) {
            row[live..rest].fill(0.0);
            prime.reduce_all(&mut row[rest..]);
        }
    };
    // Few enough rows that they are still in the cache when they are reduced.
    const ROWS: usize = 24;
    if rows.len() > ROWS * width && is_worth_sharing(rows.len() * pivots.len() / 32) {
        rows.par_chunks_mut(ROWS * width).for_each(clear_rows);
    } else {
        rows.chunks_mut(ROWS * width).for_each(clear_rows);
    }
    rest
}

/// How many columns in a row, from `live` on, are pivots. The products can leave those out.
fn leading_pivots(pivots: &[Pivot], live: usize) -> usize {
    let mut columns: Vec<usize> = pivots.iter().map(|pivot| pivot.column).collect();
    columns.sort_unstable();
    columns.into_iter().zip(live..).take_while(|(column, expected)| column == expected).count()
}
