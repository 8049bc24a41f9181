//! From fractions to whole numbers, and back to lowest terms.

use crate::exact::fraction::{Fraction, over, times};
use crate::exact::{Matrix, Rational, Result, Row, Scalar, in_blocks};
use malachite_base::num::arithmetic::traits::{DivExact, DivisibleBy, Gcd, LcmAssign};
use malachite_base::num::basic::traits::One;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};
use std::borrow::Cow;

/// A matrix of whole numbers, each row or each column of which is that of another matrix times its scale.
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

/// A small number times a multiple of its denominator, if that is below 2^50.
/// Then 2^26 products of two such numbers have a sum that fits 128 bits.
#[inline]
fn word(value: &Scalar, common: u32) -> Option<i64> {
    let (numerator, own) = value.constant()?.small()?;
    let whole = if own == common { numerator } else { numerator.checked_mul((common / own).into())? };
    (whole.unsigned_abs() < 1 << 50).then_some(whole)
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

/// Makes `scale` a multiple of the number's denominator.
#[inline]
fn widen(scale: &mut Natural, number: &Rational) {
    let divides = match (number.small(), u64::try_from(&*scale)) {
        (Some((_, own)), Ok(word)) => word.is_multiple_of(own.into()),
        _ => (&*scale).divisible_by(&number.fraction().denominator),
    };
    if !divides {
        scale.lcm_assign(&number.fraction().denominator);
    }
}

/// A number times a multiple of its denominator.
#[inline]
fn multiple(number: &Rational, scale: &Natural) -> Rational {
    if let (Some((numerator, own)), Ok(word)) = (number.small(), u64::try_from(scale)) {
        return (i128::from(numerator) * i128::from(word / u64::from(own))).into();
    }
    let Fraction { numerator, denominator } = &*number.fraction();
    times(numerator, &scale.div_exact(denominator)).into()
}

impl<'a> Cleared<'a> {
    /// With a scale for each row. `None` if an entry is not constant.
    pub fn of(matrix: &'a Matrix) -> Result<Option<Self>> {
        let scale = |row| {
            let mut scale = Natural::ONE;
            constants(matrix.row(row)).for_each(|(_, entry)| widen(&mut scale, entry));
            scale
        };
        let scales = |steps| in_blocks(matrix.height(), steps, |rows| Result::Ok(Vec::from_iter(rows.map(scale))));
        Self::scaled(matrix, |steps| Ok(scales(steps)?.concat()), |row, _| row)
    }

    /// With a scale for each column.
    pub fn by_columns(matrix: &'a Matrix) -> Result<Option<Self>> {
        let scales = |_| {
            let mut scales = vec![Natural::ONE; matrix.width()];
            matrix.rows().flat_map(constants).for_each(|(column, entry)| widen(&mut scales[column], entry));
            Ok(scales)
        };
        Self::scaled(matrix, scales, |_, column| column)
    }

    /// `line` says which scale belongs to a row and a column.
    fn scaled(
        matrix: &'a Matrix,
        scales: impl FnOnce(usize) -> Result<Vec<Natural>>,
        line: impl Fn(usize, usize) -> usize + Sync,
    ) -> Result<Option<Self>> {
        let all_whole =
            matrix.palette().iter().try_fold(true, |so_far, value| Some(so_far & value.constant()?.is_integer()));
        match all_whole {
            None => return Ok(None),
            Some(true) => return Ok(Some(Self { matrix: Cow::Borrowed(matrix), scales: Vec::new() })),
            Some(false) => {}
        }
        let steps = 20 * matrix.stored();
        let scales = scales(steps)?;
        let whole = Matrix::from_row_blocks(matrix.width(), matrix.height(), steps, |mut rows, block| {
            rows.try_for_each(|row| {
                let cleared = |(column, entry)| (column, multiple(entry, &scales[line(row, column)]).into());
                block.push_row(constants(matrix.row(row)).map(cleared))
            })
        })?;
        Ok(Some(Self { matrix: Cow::Owned(whole), scales }))
    }

    pub fn scale(&self, line: usize) -> &Natural {
        const ONE: &Natural = &Natural::ONE;
        self.scales.get(line).unwrap_or(ONE)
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
