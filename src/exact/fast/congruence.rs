//! The signs of a symmetric matrix's pivots, from an elimination in fixed point that is then proved.
//!
//! If X is triangular and invertible, the leading blocks of X S Xᵀ are congruent to those of S. If its diagonal
//! dominates each row, then by Gershgorin's discs each block has eigenvalues with the signs of that diagonal.

use super::integers::constants;
use crate::exact::{Matrix, Rational, Result, Row, Scalar};
use malachite_base::num::basic::traits::Zero;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};

/// The size of the largest entry, and the fraction bits of a multiplier. The rest of a word is room for growth.
const ENTRY_BITS: i64 = 58;
const FRACTION_BITS: u32 = 48;

/// Whether each pivot of elimination without exchanges is positive. `None` if one is too near to zero to tell.
pub fn dominant_signs(symmetric: &Matrix) -> Result<Option<Vec<bool>>> {
    let Some(shift) = shift_to_fixed_point(symmetric) else { return Ok(None) };
    let Some(rounded) =
        symmetric.rows().map(|row| in_fixed_point(row, shift, symmetric.width())).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let Some(change) = row_operations(&rounded) else { return Ok(None) };
    let (rounded, change) = (matrix_of(&rounded)?, matrix_of(&change)?);
    let nearly_diagonal = change.times(&rounded)?.times(&change.transpose())?;
    // Rounding moved each entry of S by less than 1, and so entry (i, j) by less than lengths[i] · lengths[j].
    let lengths: Vec<Natural> = change.rows().map(length).collect();
    let total: Natural = lengths.iter().sum();
    let sign = |(index, row): (usize, Row)| {
        let diagonal = row.get(index).constant()?.clone();
        let twice = diagonal.fraction().numerator.unsigned_abs_ref() << 1u32;
        (twice > length(row) + &lengths[index] * &total).then(|| diagonal.sign().is_gt())
    };
    Ok(nearly_diagonal.rows().enumerate().map(sign).collect())
}

/// The sum of the sizes of whole numbers.
fn length(row: Row) -> Natural {
    constants(row).fold(Natural::ZERO, |sum, (_, entry)| sum + entry.fraction().numerator.unsigned_abs_ref())
}

fn matrix_of(rows: &[Vec<i128>]) -> Result<Matrix> {
    let entry = |&entry: &i128| Scalar::from(Rational::from(entry));
    Matrix::from_rows(rows.len(), rows.iter().map(|row| row.iter().map(entry).enumerate()))
}

/// `None` if an entry has a parameter.
fn shift_to_fixed_point(matrix: &Matrix) -> Option<i64> {
    let bits = |entry: &Scalar| {
        let fraction = entry.constant()?.fraction();
        Some(fraction.numerator.significant_bits() as i64 - fraction.denominator.significant_bits() as i64)
    };
    let bits: Option<Vec<i64>> = matrix.rows().flat_map(|row| row.iter().map(|(_, entry)| bits(entry))).collect();
    Some(ENTRY_BITS - bits?.into_iter().max()?)
}

fn in_fixed_point(row: Row, shift: i64, width: usize) -> Option<Vec<i128>> {
    let mut rounded = vec![0; width];
    for (column, entry) in constants(row) {
        let fraction = entry.fraction();
        let (above, below) = (&fraction.numerator << shift.max(0), &fraction.denominator << (-shift).max(0));
        rounded[column] = i128::try_from(&(above / Integer::from(below))).ok()?;
    }
    Some(rounded)
}

/// The rows of a lower triangular X, with no zero on its diagonal. They are a guess, so an overflow may wrap.
fn row_operations(symmetric: &[Vec<i128>]) -> Option<Vec<Vec<i128>>> {
    // Each row holds its part of X left of the diagonal, and what is left of S from there on.
    let (mut rows, one) = (symmetric.to_vec(), 1 << FRACTION_BITS);
    for (index, row) in rows.iter_mut().enumerate() {
        row[..index].fill(0);
    }
    for index in 0..rows.len() {
        let (done, later) = rows.split_at_mut(index + 1);
        let source = &mut done[index];
        let pivot = Some(std::mem::replace(&mut source[index], one)).filter(|&pivot| pivot != 0)?;
        for (target, row) in (index + 1..).zip(later) {
            let factor = source[target].wrapping_mul(one).wrapping_div(pivot);
            for part in [0..index + 1, target..source.len()] {
                for (entry, above) in row[part.clone()].iter_mut().zip(&source[part]) {
                    *entry = entry.wrapping_sub(factor.wrapping_mul(*above) >> FRACTION_BITS);
                }
            }
        }
        source.truncate(index + 1);
    }
    Some(rows)
}
