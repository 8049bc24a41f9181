//! Confirms the rank of a matrix, and with it a basis of the kernel.

use super::BigRational;
use super::matrix::{Budget, Matrix, Row, words};
use super::{Error, Result, item, require, wrong};
use crate::certificate::Rank;
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use std::collections::BTreeMap;
use std::rc::Rc;

const LARGEST_MINOR: usize = 2_000;

/// A basis of the kernel, as columns.
///
/// The minor shows that the rank is at least r. The other columns give width − r independent vectors that the
/// matrix sends to zero, so the rank is no more, and they span the kernel.
pub fn kernel(matrix: &Matrix, rank: &Rank, budget: &Budget) -> Result<Rc<Matrix>> {
    let size = rank.columns.len();
    require(rank.rows.len() == size && rank.others.len() == size, "the minor is not square")?;
    let places: BTreeMap<usize, usize> = rank.columns.iter().copied().zip(0..).collect();
    require(
        places.len() == size && places.keys().all(|&column| column < matrix.width),
        "the columns of the minor are not distinct ones",
    )?;
    require(is_prime(rank.prime.into()), "the modulus is not a prime")?;
    if size > LARGEST_MINOR {
        return Err(Error::TooLarge("a rank"));
    }
    budget.step(8 * u64::from(rank.prime.isqrt()) + 4 * (size as u64).pow(2))?;
    let minor = rank.rows.iter().map(|&row| {
        let row = item(&matrix.rows, row)?;
        budget.step(row.iter().map(|(_, entry)| 300 + 8 * words(entry)).sum())?;
        residues(row, &places, rank.prime.into())
    });
    require(
        is_invertible(minor.collect::<Result<_>>()?, rank.prime.into(), budget)?,
        "the minor is zero modulo its prime",
    )?;

    let (others, mut free) = (Matrix::explicit(matrix.width - size, &rank.others, budget)?, 0..);
    let basis = Matrix::build(matrix.width, others.width, budget, |column| {
        Ok(match places.get(&column) {
            Some(&place) => others.rows[place].iter().map(|(other, weight)| (*other, -weight)).collect(),
            None => Vec::from_iter(free.next().map(|own| (own, BigRational::one()))),
        })
    })?;
    require(matrix.times(&basis, budget)?.is_zero(), "the columns of the minor do not give the others")?;
    Ok(basis)
}

fn is_prime(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// By Fermat's little theorem.
fn inverse(residue: u64, prime: u64) -> u64 {
    (0..32)
        .rev()
        .fold(1, |power, bit| power * power % prime * if (prime - 2) >> bit & 1 == 1 { residue } else { 1 } % prime)
}

/// The entries of a row in the columns of the minor.
fn residues(row: &Row, places: &BTreeMap<usize, usize>, prime: u64) -> Result<Vec<u64>> {
    let residue =
        |whole: &BigInt| ((whole % prime + prime) % prime).to_u64().ok_or_else(|| wrong("a residue is out of range"));
    let mut residues = vec![0; places.len()];
    for (place, entry) in row.iter().filter_map(|(column, entry)| Some((*places.get(column)?, entry))) {
        let denominator = residue(entry.denom())?;
        require(denominator != 0, "the prime divides a denominator")?;
        residues[place] = residue(entry.numer())? * inverse(denominator, prime) % prime;
    }
    Ok(residues)
}

/// By Gaussian elimination. The prime is below 2^32, so a product of residues fits.
fn is_invertible(mut rows: Vec<Vec<u64>>, prime: u64, budget: &Budget) -> Result<bool> {
    for column in 0..rows.len() {
        let Some(found) = rows.iter().position(|row| row[column] != 0) else { return Ok(false) };
        let pivot = rows.swap_remove(found);
        let scale = inverse(pivot[column], prime);
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            budget.step(4 * (row.len() - column) as u64)?;
            let factor = prime - row[column] * scale % prime;
            row.iter_mut().zip(&pivot).skip(column).for_each(|(entry, part)| *entry = (*entry + factor * part) % prime);
        }
    }
    Ok(true)
}
