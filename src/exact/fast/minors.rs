//! Determinants and leading minors, from their residues modulo enough primes to pass Hadamard's bound.

use super::integers::{Cleared, constants};
use super::radix::Radix;
use super::residues::{Pivot, Residues};
use crate::exact::elimination::is_odd;
use crate::exact::fraction::Fraction;
use crate::exact::{Context, Dice, Error, Matrix, Rational, Result, Scalar, in_blocks};
use malachite_base::num::arithmetic::traits::{AddMulAssign, Lcm};
use malachite_base::num::basic::traits::{One, Zero};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};

/// No minor of this matrix of whole numbers, which has no zero row, has more bits.
fn hadamard_bits(whole: &Matrix) -> usize {
    // Lengths are rounded up only as a product, or each row would cost half a bit too many.
    let squares =
        whole.rows().map(|row| constants(row).fold(Rational::ZERO, |sum, (_, value)| &sum + &(value * value)));
    let product: Natural = squares.map(|square| square.fraction().numerator.unsigned_abs_ref().clone()).product();
    product.significant_bits().div_ceil(2) as usize
}

/// The whole numbers of at most `bits` bits whose residues `residues` gives. It may refuse a few primes,
/// sums at most `size` products, and takes about so many `steps`.
pub(super) fn from_residues(
    size: usize,
    bits: usize,
    steps: usize,
    residues: impl Fn(Radix) -> Option<Vec<f64>> + Sync,
) -> Option<Vec<Integer>> {
    let (mut primes, mut found) = (Radix::primes(size + 1).peekable(), Vec::new());
    let needed = (bits + 3).div_ceil(primes.peek()?.bits());
    // One prime first, so that a matrix that every prime refuses costs little.
    for round in 0..16 {
        let wanted = if found.is_empty() { 1 } else { needed - found.len() };
        if wanted == 0 || (found.is_empty() && round >= 8) {
            break;
        }
        let batch: Vec<Radix> = primes.by_ref().take(wanted).collect();
        let blocks = in_blocks(batch.len(), batch.len() * steps, |range| {
            Ok::<_, Error>(batch[range].iter().filter_map(|&prime| Some((prime, residues(prime)?))).collect::<Vec<_>>())
        });
        found.extend(blocks.ok()?.into_iter().flatten());
    }
    if found.len() < needed {
        return None;
    }
    let mut numbers = vec![Integer::ZERO; found.first()?.1.len()];
    let mut modulus = Integer::ONE;
    // Garner's method: each prime adds a digit. The digits are balanced, so the sum is the smallest in size.
    for index in 0..found.len() {
        let (earlier, later) = found.split_at_mut(index + 1);
        let (prime, digits) = &earlier[index];
        for (other, rests) in later {
            let inverse = other.invert(other.reduce(prime.word as f64));
            rests.iter_mut().zip(digits).for_each(|(rest, digit)| *rest = other.reduce((*rest - digit) * inverse));
        }
        for (number, digit) in numbers.iter_mut().zip(digits) {
            number.add_mul_assign(&modulus, Integer::from(*digit as i64));
        }
        modulus *= Integer::from(prime.word);
    }
    Some(numbers)
}

/// The determinant of a square matrix.
///
/// The denominators of a solution divide it and make up nearly all of it, so few primes give the rest.
pub fn determinant(matrix: &Matrix, cx: &Context) -> Result<Option<Scalar>> {
    let Some(cleared) = Cleared::of(matrix)? else { return Ok(None) };
    let (whole, size, mut dice) = (&*cleared.matrix, matrix.height(), Dice::new(0));
    if whole.rank(cx)? < size {
        return Ok(Some(Scalar::ZERO));
    }
    let right = Matrix::from_rows(1, (0..size).map(|_| [(0, Scalar::from(1 + dice.below(64)))]))?;
    let Some(solution) = whole.solve(&right, cx)? else { return Ok(None) };
    let denominators = solution.palette().iter().filter_map(Scalar::constant).take(8);
    let divisor = denominators.fold(Natural::ONE, |common, value| common.lcm(&value.fraction().denominator));
    let bits = hadamard_bits(whole) + 1 - divisor.significant_bits() as usize;
    let divisor = Rational::from(divisor);
    let quotient = from_residues(size, bits, 4 * size * size, |prime| {
        let known = Some(prime.residue(&divisor)).filter(|&residue| residue != 0.0)?;
        let pivots = Residues::of(whole, prime).pivots();
        if pivots.len() < size {
            return Some(vec![0.0]);
        }
        let product = pivots.iter().fold(prime.invert(known), |product, pivot| prime.reduce(product * pivot.leading));
        Some(vec![if is_odd(pivots.iter().map(|pivot| pivot.column).collect()) { -product } else { product }])
    });
    Ok(quotient.and_then(|mut quotient| quotient.pop()).map(|quotient| {
        let scale: Natural = cleared.scales.iter().product();
        Rational::from(Fraction::reduced(&(quotient * &divisor.fraction().numerator), &scale)).into()
    }))
}

/// For an invertible matrix, whether each pivot of elimination without exchanges is positive.
/// `None` if one of them is zero.
pub fn pivot_signs(matrix: &Matrix) -> Result<Option<Vec<bool>>> {
    // The scales are positive, so they change no sign.
    let Some(Cleared { matrix: whole, .. }) = Cleared::of(matrix)? else { return Ok(None) };
    let size = whole.height();
    let minors = from_residues(size, hadamard_bits(&whole), 4 * size * size, |prime| {
        let pivots = Residues::of(&whole, prime).pivots();
        let minor = |product: &mut f64, pivot: &Pivot| {
            *product = prime.reduce(*product * pivot.leading);
            Some(*product)
        };
        (pivots.len() == size && pivots.iter().all(|pivot| pivot.row == pivot.column))
            .then(|| pivots.iter().scan(1.0, minor).collect())
    });
    Ok(minors.map(|minors| {
        let is_positive = |size: usize| size == 0 || minors[size - 1] > 0;
        (0..size).map(|index| is_positive(index) == is_positive(index + 1)).collect()
    }))
}
