//! Ranks and reduced echelon forms of dense matrices, proposed modulo a prime and proved by lifting.
//!
//! The pivots that a prime finds give a minor that is not zero, so the rank is at least their number.
//! Lifting writes every other column in terms of them, so it is no more. And if each column needs only
//! pivots before it, they are the pivots of the echelon form.

use super::integers::{Cleared, in_lowest_terms, most_bits};
use super::lifting::{Lifted, System, Unlucky};
use super::radix::Radix;
use super::residues::{Pivot, Residues};
use crate::exact::parallel::in_chunks;
use crate::exact::{Echelon, Matrix, Result, Scalar};
use crate::limits::MATRIX_ENTRIES;
use std::borrow::Cow;
use std::ops::Range;

/// A matrix of whole numbers without zero rows or columns, that has the echelon form of a given one.
pub struct Dense<'a> {
    whole: Cow<'a, Matrix>,
    /// The given matrix's width, and which of its columns are kept.
    width: usize,
    columns: Vec<usize>,
}

/// Only a matrix that was built against these primes outlasts so many. Plain elimination then takes over.
const MOST_PRIMES: usize = 8;
/// Lifting this many columns together keeps the products busy, and their digits in memory.
const BATCH: usize = 24;

impl<'a> Dense<'a> {
    /// `None` if an entry is not constant, or the matrix is too large to write out.
    pub fn of(matrix: &'a Matrix) -> Result<Option<Self>> {
        let (rows, columns) = (matrix.occupied_rows(), matrix.occupied_columns());
        if rows.len().saturating_mul(columns.len()) > MATRIX_ENTRIES.most || columns.len() >= 1 << 18 {
            return Ok(None);
        }
        let Some(Cleared { matrix: mut whole, .. }) = Cleared::of(matrix)? else { return Ok(None) };
        if rows.len() < matrix.height() || columns.len() < matrix.width() {
            let renumbered = |row| {
                whole.row(row).cloned().map(|(column, value)| (columns.partition_point(|&kept| kept < column), value))
            };
            whole = Cow::Owned(Matrix::from_rows(columns.len(), rows.into_iter().map(renumbered))?);
        }
        Ok(Some(Self { whole, width: matrix.width(), columns }))
    }

    /// Whether one prime proves that the columns are independent. If not, they may still be.
    pub fn shows_independent_columns(&self) -> bool {
        let width = self.whole.width();
        Radix::primes(width + 1).next().is_some_and(|prime| Residues::of(&self.whole, prime).pivots().len() == width)
    }

    pub fn rank(&self) -> Option<usize> {
        let (height, width) = (self.whole.height(), self.whole.width());
        with_each_prime(&self.whole, |prime, mut pivots| {
            if pivots.len() == height.min(width) {
                return Ok(pivots.len());
            }
            // The smaller kernel is the cheaper proof.
            let mut whole = Cow::Borrowed(&*self.whole);
            if height < width {
                whole = Cow::Owned(whole.transpose());
                pivots.iter_mut().for_each(|pivot| (pivot.row, pivot.column) = (pivot.column, pivot.row));
                pivots.sort_unstable_by_key(|pivot| pivot.column);
            }
            lift_free_columns(&whole, prime, &pivots, |_, _| Ok(())).map(|_| pivots.len())
        })
    }

    /// The columns that are not combinations of earlier ones.
    pub fn pivots(&self) -> Option<Vec<usize>> {
        with_each_prime(&self.whole, |prime, pivots| {
            let are_the_first = pivots.last().is_none_or(|last| last.column + 1 == pivots.len());
            if !(are_the_first && pivots.len() == self.whole.height()) {
                lift_free_columns(&self.whole, prime, &pivots, |lifted, free| {
                    needs_only_earlier(lifted, &pivots, free)
                })?;
            }
            Ok(pivots.iter().map(|pivot| self.columns[pivot.column]).collect())
        })
    }

    pub fn echelon(&self) -> Result<Option<Echelon>> {
        let found = with_each_prime(&self.whole, |prime, pivots| {
            let batches = lift_free_columns(&self.whole, prime, &pivots, |lifted, free| {
                needs_only_earlier(lifted, &pivots, free)?;
                let column = |(index, free): (usize, &usize)| {
                    let numerators = (0..pivots.len()).map(|row| lifted.numerator(row, index)).collect();
                    (*free, in_lowest_terms(numerators, &lifted.denominator).into_iter())
                };
                Ok(free.iter().enumerate().map(column).collect::<Vec<_>>())
            })?;
            Ok((pivots, batches))
        });
        let Some((pivots, mut batches)) = found else { return Ok(None) };
        let (mut rows, mut entries) = (Matrix::new(self.width), Vec::new());
        for pivot in &pivots {
            entries.push((self.columns[pivot.column], Scalar::ONE));
            let free = batches
                .iter_mut()
                .flatten()
                .filter_map(|(column, values)| Some((self.columns[*column], values.next()?.into())));
            entries.extend(free.filter(|(_, value): &(usize, Scalar)| !value.vanishes()));
            rows.push_row(entries.drain(..))?;
        }
        Ok(Some(Echelon { pivots: pivots.iter().map(|pivot| self.columns[pivot.column]).collect(), rows }))
    }
}

/// Gives `prove` one prime after another, with its pivots sorted by column, until it accepts them.
fn with_each_prime<T>(
    whole: &Matrix,
    prove: impl Fn(Radix, Vec<Pivot>) -> std::result::Result<T, Unlucky>,
) -> Option<T> {
    // A residual sums one product more than the rank.
    Radix::primes(whole.height().min(whole.width()) + 1).take(MOST_PRIMES).find_map(|prime| {
        let mut pivots = Residues::of(whole, prime).pivots();
        pivots.sort_unstable_by_key(|pivot| pivot.column);
        prove(prime, pivots).ok()
    })
}

/// Proves that each other column is a combination of the pivot columns, and gives `read` each batch.
fn lift_free_columns<T: Send>(
    whole: &Matrix,
    prime: Radix,
    pivots: &[Pivot],
    read: impl Fn(&Lifted, &[usize]) -> std::result::Result<T, Unlucky> + Sync,
) -> std::result::Result<Vec<T>, Unlucky> {
    let is_free = |column: &usize| pivots.binary_search_by_key(column, |pivot| pivot.column).is_err();
    let free: Vec<usize> = (0..whole.width()).filter(is_free).collect();
    if free.is_empty() {
        return Ok(Vec::new());
    }
    let digits = prime.digits_for(most_bits(whole)).saturating_mul(whole.height() * whole.width());
    if pivots.is_empty() || digits > 8 * MATRIX_ENTRIES.most {
        return Err(Unlucky);
    }
    let system = System::new(whole, prime, pivots, &free);
    let guess = system.probe(0..free.len(), 0)?.padded();
    let batch = |columns: Range<usize>| read(&system.solve(columns.clone(), guess.clone())?, &free[columns]);
    in_chunks(free.len(), BATCH, digits.saturating_mul(pivots.len()) / 8, batch)
}

fn needs_only_earlier(lifted: &Lifted, pivots: &[Pivot], free: &[usize]) -> std::result::Result<(), Unlucky> {
    let needs_later = |(index, column): (usize, &usize)| {
        (pivots.partition_point(|pivot| pivot.column < *column)..pivots.len()).any(|row| !lifted.is_zero(row, index))
    };
    if free.iter().enumerate().any(needs_later) { Err(Unlucky) } else { Ok(()) }
}
