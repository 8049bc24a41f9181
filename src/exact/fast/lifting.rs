//! Dixon's lifting: the whole numbers Y and d with A Y = d B, digit by digit in the radix of a prime.
//!
//! A is the pivot columns of a matrix, and B the others. A probe with one mixture of B's columns
//! proposes d. Then Y is whole, so it needs half the digits of a fraction and no reconstruction. The
//! residual d B - A Y is kept exactly, on every row of the matrix, and its reaching zero is the proof.

use super::gemm::Packed;
use super::integers::{constants, most_bits};
use super::radix::Radix;
use super::residues::{Pivot, Residues};
use super::simd::vectorized;
use crate::exact::{Dice, Matrix, Rational};
use malachite_base::num::arithmetic::traits::{DivisibleBy, Lcm, Mod};
use malachite_base::num::basic::traits::One;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};
use std::ops::Range;

/// The prime divides a minor that is not zero, so it misjudged the matrix.
pub struct Unlucky;

pub struct System {
    prime: Radix,
    rank: usize,
    height: usize,
    /// How many digits an entry has. A column is stored as that many planes, with the pivot rows first.
    planes: usize,
    /// The transpose of the inverse of A's pivot rows, modulo the prime.
    inverse: Packed,
    /// A row for each column of -A, holding its planes.
    left: Packed,
    /// The planes of each column of B.
    right: Vec<f32>,
    /// By Hadamard's inequality, no minor has more bits.
    minor_bits: usize,
}

/// A multiple of the denominators, as far as probes can tell, and how long Y's entries then are.
#[derive(Clone)]
pub struct Guess {
    denominator: Natural,
    bits: usize,
}

/// Some columns of Y, proved.
pub struct Lifted {
    pub denominator: Natural,
    prime: Radix,
    rank: usize,
    /// For each place, the digits of the columns one after another.
    places: Vec<Vec<f32>>,
}

impl Lifted {
    fn digits(&self, row: usize, column: usize) -> impl Iterator<Item = f64> {
        self.places.iter().map(move |place| place[column * self.rank + row].into())
    }

    pub fn is_zero(&self, row: usize, column: usize) -> bool {
        self.digits(row, column).all(|digit| digit == 0.0)
    }

    pub fn numerator(&self, row: usize, column: usize) -> Integer {
        self.prime.assemble(&self.digits(row, column).collect::<Vec<_>>())
    }
}

/// A probe misses a prime factor q of d with a chance of about 2/q, so the small ones are put in anyway.
const SMALL_FACTORS: [u32; 12] = [256, 81, 25, 49, 11, 13, 17, 19, 23, 29, 31, 37];
/// A fraction this much shorter than its modulus is no accident.
const MARGIN_BITS: u64 = 32;
const PROBE_WEIGHT_BITS: u32 = 10;
const MOST_PROBES: u64 = 12;

impl System {
    /// `pivots` are sorted by column, and `free` are the other columns.
    pub fn new(whole: &Matrix, prime: Radix, pivots: &[Pivot], free: &[usize]) -> Self {
        let (rank, height, bits) = (pivots.len(), whole.height(), most_bits(whole));
        let planes = prime.digits_for(bits);
        // Where each column goes: below `rank` in A, and from there on in B.
        let mut slots = vec![0; whole.width()];
        for (slot, column) in pivots.iter().map(|pivot| pivot.column).chain(free.iter().copied()).enumerate() {
            slots[column] = slot;
        }
        let mut is_pivot_row = vec![false; height];
        pivots.iter().for_each(|pivot| is_pivot_row[pivot.row] = true);
        let order = pivots.iter().map(|pivot| pivot.row).chain((0..height).filter(|&row| !is_pivot_row[row]));

        let (mut left, mut right) = (Packed::zero(rank, planes * height), vec![0.0; free.len() * planes * height]);
        for (position, row) in order.enumerate() {
            for (column, value) in constants(whole.row(row)) {
                prime.digits(value, |plane, digit| match slots[column].checked_sub(rank) {
                    None => left.set(slots[column], plane * height + position, -digit),
                    Some(free) => right[(free * planes + plane) * height + position] = digit as f32,
                });
            }
        }
        let beside_identity = Residues::new(prime, rank, 2 * rank, |index, row| {
            let in_a = constants(whole.row(pivots[index].row)).filter(|(column, _)| slots[*column] < rank);
            in_a.for_each(|(column, value)| row[slots[column]] = prime.residue(value));
            row[rank + index] = 1.0;
        });
        let minor_bits = rank * (bits + rank.max(1).ilog2() as usize / 2 + 1);
        Self { prime, rank, height, planes, inverse: beside_identity.inverse_transposed(), left, right, minor_bits }
    }

    /// The length of one column's planes.
    fn span(&self) -> usize {
        self.planes * self.height
    }

    /// Finds the next digit of each solution, and leaves in `residuals` what remains, over the prime.
    ///
    /// A plane holds a digit or a carry, one product of digits from the right side, and `rank` more.
    fn step(&self, residuals: &mut [f64]) -> Result<Vec<f64>, Unlucky> {
        let (prime, rank, height, span) = (self.prime, self.rank, self.height, self.span());
        let mut lowest: Vec<f64> = residuals.chunks(span).flat_map(|column| &column[..rank]).copied().collect();
        prime.reduce_all(&mut lowest);
        let mut digits = vec![0.0; lowest.len()];
        self.inverse.add_product(&lowest, &mut digits, rank);
        prime.reduce_all(&mut digits);
        self.left.add_product(&digits, residuals, span);

        let mut carries = vec![0.0; height];
        let divides = vectorized(
            #[inline(always)]
            || {
                let mut divides = true;
                for column in residuals.chunks_mut(span) {
                    carries.fill(0.0);
                    for plane in column.chunks_mut(height) {
                        for (entry, carry) in plane.iter_mut().zip(&mut carries) {
                            (*carry, *entry) = prime.split(*entry + *carry);
                        }
                    }
                    divides &= column[..height].iter().fold(true, |zero, entry| zero & (*entry == 0.0));
                    column.copy_within(height.., 0);
                    column[span - height..].copy_from_slice(&carries);
                }
                divides
            },
        );
        // On the pivot rows it always does. Another row that fails is independent of them after all.
        if divides { Ok(digits) } else { Err(Unlucky) }
    }

    /// Learns the denominator of one weighted sum of the entries of these columns of A⁻¹B.
    pub fn probe(&self, columns: Range<usize>, seed: u64) -> Result<Guess, Unlucky> {
        let (prime, mut dice) = (self.prime, Dice::new(seed));
        let mut draw = || 1 + dice.below(1 << PROBE_WEIGHT_BITS) as i64;
        let mut residual = vec![0.0; self.span()];
        for column in self.right.chunks(self.span()).take(columns.end).skip(columns.start) {
            // At most 2^23 · 2^10 each, and no dense matrix has 2^18 columns.
            let weight = draw() as f64;
            residual.iter_mut().zip(column).for_each(|(sum, digit)| *sum += weight * f64::from(*digit));
        }
        let weights: Vec<i64> = (0..self.rank).map(|_| draw()).collect();
        let most_steps = (2 * (self.minor_bits + 64) + MARGIN_BITS as usize) / prime.bits() + 2;
        let (mut terms, mut next_try) = (Vec::new(), 4);
        while terms.len() < most_steps {
            let digits = self.step(&mut residual)?;
            terms.push(digits.iter().zip(&weights).map(|(digit, weight)| *digit as i64 * weight).sum::<i64>() as f64);
            if terms.len() == next_try || terms.len() == most_steps {
                next_try += 1 + next_try / 8;
                if let Some(guess) = reconstruct(prime.assemble(&terms), prime.power(terms.len())) {
                    return Ok(guess);
                }
            }
        }
        Err(Unlucky)
    }

    /// Lifts these columns, and probes again for as long as the guess turns out to lack something.
    pub fn solve(&self, columns: Range<usize>, mut guess: Guess) -> Result<Lifted, Unlucky> {
        for seed in 1..=MOST_PROBES {
            if let Some(lifted) = self.lift(columns.clone(), &guess)? {
                return Ok(lifted);
            }
            guess = guess.with(self.probe(columns.clone(), seed)?);
        }
        Err(Unlucky)
    }

    fn lift(&self, columns: Range<usize>, guess: &Guess) -> Result<Option<Lifted>, Unlucky> {
        let mut multiplier = Vec::new();
        self.prime.digits(&Rational::from(guess.denominator.clone()), |place, digit| {
            multiplier.resize(place, 0.0);
            multiplier.push(digit);
        });
        let right = &self.right[columns.start * self.span()..columns.end * self.span()];
        let (mut residuals, mut places) = (vec![0.0; right.len()], Vec::new());
        for place in 0..multiplier.len().max(self.prime.digits_for(guess.bits)) + 2 {
            if let Some(&factor) = multiplier.get(place) {
                vectorized(
                    #[inline(always)]
                    || residuals.iter_mut().zip(right).for_each(|(sum, digit)| *sum += factor * f64::from(*digit)),
                );
            }
            places.push(self.step(&mut residuals)?.into_iter().map(|digit| digit as f32).collect());
            if place + 1 >= multiplier.len() && residuals.iter().all(|entry| *entry == 0.0) {
                return Ok(Some(Lifted {
                    denominator: guess.denominator.clone(),
                    prime: self.prime,
                    rank: self.rank,
                    places,
                }));
            }
        }
        Ok(None)
    }
}

/// The fraction that is `value` modulo `modulus`, if there is a convincingly short one.
fn reconstruct(value: Integer, modulus: Natural) -> Option<Guess> {
    let room = modulus.significant_bits().checked_sub(MARGIN_BITS)?;
    // A whole number, as in a system with an exact inverse, needs no room for a denominator.
    let residue = value.mod_op(Integer::from(&modulus)).unsigned_abs_ref().clone();
    let size = (&modulus - &residue).min(residue.clone());
    if size.significant_bits() <= room {
        return Some(Guess { denominator: Natural::ONE, bits: size.significant_bits() as usize });
    }
    let (numerator, denominator) =
        malachite_q::Rational::reconstruct(residue, modulus)?.into_numerator_and_denominator();
    let bits = numerator.significant_bits();
    (bits + denominator.significant_bits() <= room).then_some(Guess { denominator, bits: bits as usize })
}

impl Guess {
    /// With the small factors that a probe may have missed.
    pub fn padded(self) -> Self {
        // A long denominator has most small primes by chance; a short one is better probed again.
        let is_long = self.denominator.significant_bits() > 64;
        let factors = SMALL_FACTORS.iter().take(if is_long { SMALL_FACTORS.len() } else { 3 });
        let padding: Natural = factors.map(|&factor| Natural::from(factor)).product();
        Self { bits: self.bits + padding.significant_bits() as usize, denominator: self.denominator * padding }
    }

    fn with(self, other: Self) -> Self {
        let slack = if (&self.denominator).divisible_by(&other.denominator) { 64 } else { 0 };
        let denominator = (&self.denominator).lcm(&other.denominator);
        let grown = |guess: &Self| {
            guess.bits + (denominator.significant_bits() - guess.denominator.significant_bits()) as usize + 1
        };
        Self { bits: grown(&self).max(grown(&other)) + slack, denominator }
    }
}
