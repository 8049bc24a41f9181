//! From fractions to whole numbers, and back to lowest terms.

use crate::exact::fraction::{Fraction, over, times};
use crate::exact::{Matrix, Rational, Result, Row, Scalar};
use malachite_base::num::arithmetic::traits::{DivExact, DivisibleBy, Gcd, Lcm};
use malachite_base::num::basic::traits::One;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};

use std::borrow::Cow;

/// A matrix of whole numbers, each row of which is that of another matrix times its scale.
pub struct Cleared<'a> {
    pub matrix: Cow<'a, Matrix>,
    /// Empty if there were no fractions.
    pub scales: Vec<Natural>,
}

/// The stored entries of a row. One that is not constant is left out, so callers first see that none is.
#[inline]
pub fn constants(row: Row<'_>) -> impl Iterator<Item = (usize, &Rational)> {
    row.iter().filter_map(|(column, value)| Some((column, value.constant()?)))
}

/// The least common denominator of small numbers, if it is small too.
#[inline]
pub fn small_denominator(values: &[Scalar]) -> Option<u32> {
    values.iter().try_fold(1, |common: u32, value| match value.constant()?.small()?.1 {
        own if own == common || common.is_multiple_of(own) => Some(common),
        own => (common / common.gcd(own)).checked_mul(own),
    })
}

/// A small number times a multiple of its denominator.
#[inline]
fn small_multiple(value: &Scalar, common: u32) -> i128 {
    match value.constant().and_then(Rational::small) {
        Some((numerator, own)) if own == common => numerator.into(),
        Some((numerator, own)) => i128::from(numerator) * i128::from(common / own),
        None => 0,
    }
}

/// A small number times a multiple of its denominator, if that is below 2^50.
/// Then 2^26 products of two such numbers have a sum that fits 128 bits.
#[inline]
pub fn word(value: &Scalar, common: u32) -> Option<i64> {
    i64::try_from(small_multiple(value, common)).ok().filter(|whole| whole.unsigned_abs() < 1 << 50)
}

/// Reads the rows of one matrix as [`word`]s.
pub struct Words {
    /// For a matrix with a palette: its common denominator, and each of its numbers times that.
    palette: Option<(u32, Vec<i64>)>,
}

impl Words {
    pub fn of(matrix: &Matrix) -> Self {
        let cleared =
            |common| Some((common, matrix.palette().iter().map(|value| word(value, common)).collect::<Option<_>>()?));
        Self {
            palette: (!matrix.codes.is_empty())
                .then(|| small_denominator(matrix.palette()).and_then(cleared))
                .flatten(),
        }
    }

    /// A common denominator of the row.
    #[inline]
    pub fn denominator(&self, row: Row) -> Option<u32> {
        self.palette.as_ref().map_or_else(|| small_denominator(row.palette()), |(common, _)| Some(*common))
    }

    /// Gives `take` each entry times `common`, which is the denominator of the row or of the whole matrix.
    #[inline(always)]
    pub fn read(&self, row: Row, common: u32, mut take: impl FnMut(usize, i64)) -> Option<()> {
        match &self.palette {
            Some((_, words)) => row
                .columns
                .iter()
                .zip(row.codes)
                .for_each(|(&column, &code)| take(column as usize, words[usize::from(code)])),
            None => {
                for (column, value) in row.iter() {
                    take(column, word(value, common)?);
                }
            }
        }
        Some(())
    }
}

fn common_denominator(row: Row) -> Natural {
    constants(row).fold(Natural::ONE, |common, (_, value)| {
        let own = &value.fraction().denominator;
        if common == *own || (&common).divisible_by(own) { common } else { common.lcm(own) }
    })
}

impl<'a> Cleared<'a> {
    /// `None` if an entry is not constant.
    pub fn of(matrix: &'a Matrix) -> Result<Option<Self>> {
        let all_whole =
            matrix.palette().iter().try_fold(true, |so_far, value| Some(so_far & value.constant()?.is_integer()));
        match all_whole {
            None => return Ok(None),
            Some(true) => return Ok(Some(Self { matrix: Cow::Borrowed(matrix), scales: Vec::new() })),
            Some(false) => {}
        }
        let steps = 20 * matrix.stored();
        let scales = crate::exact::in_blocks(matrix.height(), steps, |rows| {
            let scale =
                |row: Row| small_denominator(row.palette()).map_or_else(|| common_denominator(row), Natural::from);
            Result::Ok(rows.map(|row| scale(matrix.row(row))).collect::<Vec<_>>())
        });
        let scales = scales?.concat();
        let whole =
            Matrix::from_row_blocks(matrix.width(), matrix.height(), steps, |rows, block| {
                rows.into_iter().try_for_each(|index| {
                    let (row, scale) = (matrix.row(index), &scales[index]);
                    if let Some(common) = small_denominator(row.palette()) {
                        return block.push_row(row.iter().map(|(column, value)| {
                            (column, Rational::of_words(small_multiple(value, common), 1).into())
                        }));
                    }
                    block.push_row(constants(row).map(|(column, value)| {
                        let value = value.fraction();
                        (column, Rational::from(times(&value.numerator, &scale.div_exact(&value.denominator))).into())
                    }))
                })
            })?;
        Ok(Some(Self { matrix: Cow::Owned(whole), scales }))
    }

    pub fn scale(&self, row: usize) -> &Natural {
        const ONE: &Natural = &Natural::ONE;
        self.scales.get(row).unwrap_or(ONE)
    }
}

/// The length of the longest entry.
pub fn most_bits(matrix: &Matrix) -> usize {
    matrix.palette().iter().map(Scalar::bits).max().unwrap_or(0)
}

/// The fractions with these numerators and one denominator.
///
/// Whatever a numerator shares with the denominator, their product shares too. So one long gcd, with
/// that product, leaves only short ones.
pub fn in_lowest_terms(numerators: Vec<Integer>, denominator: &Natural) -> Vec<Rational> {
    let mut shared = denominator.clone();
    if denominator.significant_bits() > 512 && numerators.len() > 2 {
        let sizes = numerators.iter().filter(|numerator| **numerator != 0).map(Integer::unsigned_abs_ref);
        shared = sizes.fold(Natural::ONE, |product, size| product * size % denominator).gcd(denominator);
    }
    let reduced = numerators.into_iter().map(|numerator| {
        if numerator == 0 {
            return Rational::ZERO;
        }
        let common = (numerator.unsigned_abs_ref() % &shared).gcd(&shared);
        Fraction { numerator: over(&numerator, &common), denominator: denominator.div_exact(common) }.into()
    });
    reduced.collect()
}
