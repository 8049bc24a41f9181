//! Rows that show the columns of a tall matrix to be independent, found modulo a prime alone.

use super::integers::{Cleared, constants};
use super::radix::Radix;
use super::residues::Residues;
use crate::exact::{Dice, Matrix, Result};

/// The minor on these rows is not zero modulo the prime, which divides none of their denominators.
pub struct Minor {
    pub rows: Vec<usize>,
    pub prime: u32,
}

const MOST_PRIMES: usize = 16;

/// For a matrix with independent columns, a minor on all of them.
pub fn full_minor(matrix: &Matrix) -> Result<Option<Minor>> {
    let Some(cleared) = Cleared::of(matrix)? else { return Ok(None) };
    if let Some(found) = diagonal_minor(&cleared) {
        return Ok(Some(found));
    }
    for prime in Radix::primes(matrix.width() + 1).take(MOST_PRIMES) {
        let mut candidates = matrix.occupied_rows();
        candidates.retain(|&row| keeps_scale(&cleared, row, prime));
        if let Some(rows) = basis_among(candidates, &cleared.matrix, prime)? {
            return Ok(Some(Minor { rows, prime: prime.word as u32 }));
        }
    }
    Ok(None)
}

/// Eliminates a sample of the candidates, drops all that lie in its span, and samples again.
/// Few are left outside the span of a sample that is twice the rank, so this takes few rounds.
fn basis_among(mut candidates: Vec<usize>, whole: &Matrix, prime: Radix) -> Result<Option<Vec<usize>>> {
    let (size, mut rows, mut dice) = (whole.width(), Vec::new(), Dice::new(0));
    while !candidates.is_empty() {
        rows.extend(candidates.iter().step_by(candidates.len() / (2 * size + 1) + 1));
        let sample = Residues::of(&whole.select_rows(rows.iter().copied())?, prime);
        let (pivots, normal) = sample.pivots_and_normal(&mut dice);
        rows = pivots.iter().map(|pivot| rows[pivot.row]).collect();
        if rows.len() == size {
            return Ok(Some(rows));
        }
        candidates.retain(|&row| {
            let products = constants(whole.row(row)).map(|(column, entry)| prime.residue(entry) * normal[column]);
            prime.reduce(products.sum()) != 0.0
        });
    }
    Ok(None)
}

fn keeps_scale(cleared: &Cleared, row: usize, prime: Radix) -> bool {
    prime.residue(&cleared.scale(row).clone().into()) != 0.0
}

/// A minor that needs no elimination, as a belief matrix has: each of its rows holds one entry.
fn diagonal_minor(cleared: &Cleared) -> Option<Minor> {
    let (prime, mut rows) = (Radix::primes(1).next()?, vec![None; cleared.matrix.width()]);
    for (index, row) in cleared.matrix.rows().enumerate().filter(|(_, row)| row.stored() == 1) {
        let (column, entry) = constants(row).next()?;
        if rows[column].is_none() && prime.residue(entry) != 0.0 && keeps_scale(cleared, index, prime) {
            rows[column] = Some(index);
        }
    }
    Some(Minor { rows: rows.into_iter().collect::<Option<_>>()?, prime: prime.word as u32 })
}
