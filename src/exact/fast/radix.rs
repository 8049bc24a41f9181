//! Whole numbers as balanced digits in `f64`, and the primes that serve as their radix.
//!
//! A digit is at most `radix / 2 + 1` in size. For sums of `terms` products of two digits, the radix is
//! chosen so that `terms · radix² ≤ 2^53`. Such a sum is then little over 2^51, and a few of them
//! together are still exact.

use super::simd::vectorized;
use crate::exact::Rational;
use malachite_base::num::arithmetic::traits::{ModInverse, Pow};
use malachite_base::num::basic::traits::Zero;
use malachite_base::num::conversion::traits::Digits;
use malachite_base::num::factorization::traits::IsPrime;
use malachite_nz::{integer::Integer, natural::Natural};

#[derive(Clone, Copy)]
pub struct Radix {
    pub word: i64,
    value: f64,
    reciprocal: f64,
}

/// Adding and then subtracting this rounds a number below 2^51 to the nearest whole one.
const ROUNDER: f64 = (3u64 << 51) as f64;

impl Radix {
    fn new(word: i64) -> Self {
        Self { word, value: word as f64, reciprocal: 1.0 / word as f64 }
    }

    /// The largest power of two for sums of so many products. `Packed` holds no more than 24 bits.
    pub fn binary(terms: usize) -> Self {
        Self::new(1 << ((53 - terms.next_power_of_two().ilog2()) / 2).min(24))
    }

    /// The primes for sums of so many products, from the largest down.
    pub fn primes(terms: usize) -> impl Iterator<Item = Self> {
        let most = Self::binary(terms).word;
        (most / 2..most).rev().filter(|&word| (word as u64).is_prime()).map(Self::new)
    }

    /// The radix is at least two to this power.
    pub fn bits(self) -> usize {
        self.word.ilog2() as usize
    }

    /// The quotient and the digit of a whole number of at most 2^52.
    ///
    /// The quotient is the nearest one but for an error far below 1/radix, and the rest is exact.
    #[inline(always)]
    pub fn split(self, number: f64) -> (f64, f64) {
        let quotient = (number * self.reciprocal + ROUNDER) - ROUNDER;
        (quotient, number - quotient * self.value)
    }

    #[inline(always)]
    pub fn reduce(self, number: f64) -> f64 {
        self.split(number).1
    }

    pub fn reduce_all(self, numbers: &mut [f64]) {
        vectorized(
            #[inline(always)]
            || numbers.iter_mut().for_each(|number| *number = self.reduce(*number)),
        );
    }

    /// The inverse of a digit that is not zero, modulo a prime.
    pub fn invert(self, digit: f64) -> f64 {
        let residue = (digit as i64).rem_euclid(self.word) as u64;
        self.reduce(residue.mod_inverse(self.word as u64).unwrap_or(0) as f64)
    }

    /// The lowest digit of a whole number.
    #[inline]
    pub fn residue(self, whole: &Rational) -> f64 {
        match whole.small() {
            Some((word, _)) if word.unsigned_abs() < 1 << 52 => self.reduce(word as f64),
            Some((word, _)) => self.reduce((word % self.word) as f64),
            None => {
                let number = &whole.fraction().numerator;
                let fold = |rest: u128, limb: &_| {
                    (rest << malachite_nz::platform::Limb::BITS | u128::from(*limb)) % self.word as u128
                };
                let size = number.unsigned_abs_ref().as_limbs_asc().iter().rfold(0, fold) as f64;
                self.reduce(if *number < 0 { -size } else { size })
            }
        }
    }

    /// No whole number of so many bits has more digits.
    pub fn digits_for(self, bits: usize) -> usize {
        (bits + 1).div_ceil(self.bits())
    }

    /// Gives `put` the place and the value of each digit of a whole number, from the lowest.
    #[inline]
    pub fn digits(self, whole: &Rational, mut put: impl FnMut(usize, f64)) {
        let half = self.word / 2;
        if let Some((word, _)) = whole.small().filter(|(word, _)| word.unsigned_abs() <= half as u64) {
            return put(0, word as f64);
        }
        let number = &whole.fraction().numerator;
        let sign = if *number < 0 { -1 } else { 1 };
        // Two digits at a time halve the long divisions.
        let pairs: Vec<u64> = number.unsigned_abs_ref().to_digits_asc(&((self.word * self.word) as u64));
        let (mut carry, mut place) = (0, 0);
        for plain in pairs.into_iter().flat_map(|pair| [pair as i64 % self.word, pair as i64 / self.word]).chain([0]) {
            let digit = plain + carry;
            carry = i64::from(digit > half);
            if digit != carry * self.word {
                put(place, (sign * (digit - carry * self.word)) as f64);
            }
            place += 1;
        }
    }

    /// The sum of `terms[i] · radix^i`, for whole terms below 2^53.
    pub fn assemble(self, terms: impl Iterator<Item = f64>) -> Integer {
        let base = i128::from(self.word * self.word);
        let (mut terms, mut pairs, mut carry) =
            (terms.map(|term| i128::from(term as i64)).fuse().peekable(), Vec::new(), 0);
        while terms.peek().is_some() || !matches!(carry, 0 | -1) {
            let pair = carry + terms.next().unwrap_or(0) + terms.next().unwrap_or(0) * i128::from(self.word);
            carry = match i64::try_from(pair) {
                Ok(pair) => pair.div_euclid(base as i64).into(),
                Err(_) => pair.div_euclid(base),
            };
            pairs.push((pair - carry * base) as u64);
        }
        // A negative number is left as its complement, from which its size is taken digit by digit.
        let (base, negative) = (base as u64, carry < 0);
        let size = pairs.into_iter().map(|pair| if negative { base - 1 - pair } else { pair });
        let size = Natural::from_digits_asc(&base, size).unwrap_or(Natural::ZERO);
        if negative { -Integer::from(size + Natural::from(1u32)) } else { size.into() }
    }

    pub fn power(self, exponent: usize) -> Natural {
        Natural::from(self.word as u64).pow(exponent as u64)
    }
}
