//! Products in machine words or in digits, with no gcd until an entry is finished.

use super::gemm::Packed;
use super::integers::{Cleared, Words, constants, most_bits, small_denominator};
use super::radix::Radix;
use crate::exact::fraction::Fraction;
use crate::exact::{Matrix, Rational, Result};
use crate::limits::{MATRIX_ENTRIES, NUMBER_BITS};

/// Below this many multiplications, setting up costs more than it saves.
const FEWEST_STEPS: usize = 64;
/// The dense kernel does this many multiplications in the time that the sparse loop does one.
const DENSE_ADVANTAGE: usize = 32;

/// `steps` is about the number of multiplications of stored entries.
pub fn product(left: &Matrix, right: &Matrix, steps: usize) -> Result<Option<Matrix>> {
    if steps < FEWEST_STEPS {
        return Ok(None);
    }
    let (height, depth, width) = (left.height(), left.width(), right.width());
    let written_out = height * depth + depth * width + height * width;
    let is_dense =
        (height * depth).saturating_mul(width) <= DENSE_ADVANTAGE * steps && written_out <= 3 * MATRIX_ENTRIES.most;
    // Writing both factors out pays for small entries only if each is then used many times.
    if !(is_dense && steps > 8 * written_out)
        && let Some(product) = in_words(left, right, steps)?
    {
        return Ok(Some(product));
    }
    if is_dense { in_digits(left, right) } else { Ok(None) }
}

/// Row by row, with 128-bit sums over one denominator.
fn in_words(left: &Matrix, right: &Matrix, steps: usize) -> Result<Option<Matrix>> {
    // A few rows of a huge right factor are not worth a pass over all of it.
    let Some(right_common) = (steps >= right.palette().len() / 4).then(|| small_denominator(right.palette())).flatten()
    else {
        return Ok(None);
    };
    let (left_words, right_words, width) = (Words::of(left), Words::of(right), right.width());
    // Where the rows of the product fill up, looking at every sum is cheaper than noting which were touched.
    let fills_up = 2 * steps >= left.height() * width;
    let product =
        Matrix::from_row_blocks(width, left.height(), steps, |rows, block| {
            let (mut sums, mut factors, mut touched) = (vec![0i128; width], Vec::new(), Vec::new());
            for row in rows.map(|row| left.row(row)) {
                let common = left_words.denominator(row).ok_or(None)?;
                left_words
                    .read(row, common, |inner, factor| factors.push((right.row(inner), i128::from(factor))))
                    .ok_or(None)?;
                for (other, factor) in factors.drain(..) {
                    right_words
                        .read(other, right_common, |column, value| sums[column] += factor * i128::from(value))
                        .ok_or(None)?;
                    if !fills_up {
                        touched.extend(other.columns.iter().map(|&column| column as usize));
                    }
                }
                if fills_up {
                    touched.extend((0..width).filter(|&column| sums[column] != 0));
                } else {
                    touched.sort_unstable();
                    touched.dedup();
                }
                let denominator = u64::from(common) * u64::from(right_common);
                block.push_row(touched.drain(..).map(|column| {
                    (column, Rational::of_words(std::mem::take(&mut sums[column]), denominator).into())
                }))?;
            }
            Ok(())
        });
    product.map(Some).or_else(|error: Option<crate::exact::Error>| error.map_or(Ok(None), Err))
}

/// Densely, with every digit of the left factor times every digit of the right one.
fn in_digits(left: &Matrix, right: &Matrix) -> Result<Option<Matrix>> {
    let (height, depth, width) = (left.height(), left.width(), right.width());
    let (Some(left), Some(right)) = (Cleared::of(left)?, Cleared::by_columns(right)?) else { return Ok(None) };
    let bits = [most_bits(&left.matrix), most_bits(&right.matrix)];
    NUMBER_BITS.check(bits[0] + bits[1])?;
    // A sum has `depth` terms for each digit of the shorter number, and no radix has fewer than 8 bits.
    let radix = Radix::binary(depth * (bits[0].min(bits[1]) / 8 + 2));
    let [left_planes, right_planes] = bits.map(|bits| radix.digits_for(bits));
    let (planes, batch) = (left_planes + right_planes - 1, (48 / left_planes).max(6));
    // Every entry takes as many digits as the longest: in the whole right factor, and in each core's batch of rows.
    let in_a_batch = batch.min(height) * (left_planes * depth + planes * width);
    if radix.bits() < 8
        || right_planes.saturating_mul(depth * width) > 8 * MATRIX_ENTRIES.most
        || in_a_batch > 2 * MATRIX_ENTRIES.most
    {
        return Ok(None);
    }
    let mut packed = Packed::zero(depth, right_planes * width);
    for (row, entries) in right.matrix.rows().enumerate() {
        for (column, value) in constants(entries) {
            radix.digits(value, |plane, digit| packed.set(row, plane * width + column, digit));
        }
    }
    let is_whole = left.scales.is_empty() && right.scales.is_empty();
    let steps = (height * width * planes).saturating_mul(4 + depth * left_planes.min(right_planes) / 32);
    Matrix::from_row_blocks(width, height, steps, |rows, block| {
        let mut terms = Vec::with_capacity(planes);
        for start in rows.clone().step_by(batch) {
            let count = batch.min(rows.end - start);
            let (mut digits, mut sums) = (vec![0.0; left_planes * count * depth], vec![0.0; count * planes * width]);
            for index in 0..count {
                for (inner, value) in constants(left.matrix.row(start + index)) {
                    radix.digits(value, |plane, digit| digits[(plane * count + index) * depth + inner] = digit);
                }
            }
            for (plane, digits) in digits.chunks(count * depth).enumerate() {
                packed.add_product(digits, &mut sums[plane * width..], planes * width);
            }
            for (row, sums) in (start..).zip(sums.chunks(planes * width)) {
                let mut entry = |column: usize| -> Rational {
                    if planes == 1 && is_whole {
                        return Rational::integer(sums[column] as i64);
                    }
                    terms.clear();
                    terms.extend(sums[column..].iter().step_by(width));
                    let numerator = radix.assemble(&terms);
                    if is_whole {
                        return numerator.into();
                    }
                    Fraction::reduced(&numerator, &(left.scale(row) * right.scale(column))).into()
                };
                block.push_row((0..width).map(|column| (column, entry(column).into())))?;
            }
        }
        Ok(())
    })
    .map(Some)
}
