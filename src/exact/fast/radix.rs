//! Whole numbers as balanced digits in `f64`, and the primes that serve as their radix.
//!
//! A digit is at most `radix / 2 + 1` in size. For sums of `terms` products of two digits, the radix is
//! chosen so that `terms · radix² ≤ 2^53`. Such a sum is then little over 2^51, and a few of them
//! together are still exact.

use super::simd::vectorized;
use crate::exact::Rational;
use malachite_base::num::arithmetic::traits::{DivAssignMod, ModInverse, Pow};
use malachite_base::num::conversion::traits::{Digits, WrappingFrom};
use malachite_base::num::factorization::traits::IsPrime;
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::{integer::Integer, natural::Natural};

#[derive(Clone, Copy)]
pub struct Radix {
    pub word: i64,
    value: f64,
    reciprocal: f64,
}

/// Adding and then subtracting this rounds a number below 2^51 to the nearest whole one.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// From this length on, halving a number beats going through it digit by digit.
const LONG_BITS: u64 = 16_000;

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
        Self::primes_below(Self::binary(terms).word)
    }

    /// Those above half of it, from the largest down.
    pub fn primes_below(most: i64) -> impl Iterator<Item = Self> {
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
                let word = self.word as u64;
                let limb_base = (u64::MAX % word + 1) % word;
                let size = number
                    .unsigned_abs_ref()
                    .as_limbs_asc()
                    .iter()
                    .rfold(0, |rest, limb| (rest * limb_base + limb % word) % word) as f64;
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
        if let Some((mut rest, _)) = whole.small() {
            let mut place = 0;
            while rest.unsigned_abs() > half as u64 {
                let (quotient, plain) = (rest / self.word, rest % self.word);
                let carry = i64::from(plain > half) - i64::from(plain < -half);
                put(place, (plain - carry * self.word) as f64);
                (rest, place) = (quotient + carry, place + 1);
            }
            return put(place, rest as f64);
        }
        let number = &whole.fraction().numerator;
        let (sign, mut rest) = (if *number < 0 { -1 } else { 1 }, number.unsigned_abs_ref().clone());
        // Two digits at a time halve the long divisions.
        let base = (self.word * self.word) as u64;
        let long: Vec<u64> = if rest.significant_bits() > LONG_BITS {
            std::mem::take(&mut rest).to_digits_asc(&base)
        } else {
            Vec::new()
        };
        let short = std::iter::from_fn(|| {
            (rest != 0u32).then(|| u64::wrapping_from(&rest.div_assign_mod(Natural::from(base))))
        });
        let plain = long.into_iter().chain(short).flat_map(|pair| [pair as i64 % self.word, pair as i64 / self.word]);
        let mut carry = 0;
        for (place, plain) in plain.chain([0]).enumerate() {
            let digit = plain + carry;
            carry = i64::from(digit > half);
            if digit != carry * self.word {
                put(place, (sign * (digit - carry * self.word)) as f64);
            }
        }
    }

    /// The sum of `terms[i] · radix^i`, for whole terms below 2^53.
    pub fn assemble(self, terms: &[f64]) -> Integer {
        if terms.len() * self.bits() > LONG_BITS as usize {
            let (low, high) = terms.split_at(terms.len() / 2);
            return self.assemble(high) * Integer::from(self.power(low.len())) + self.assemble(low);
        }
        // Horner's rule in two's complement, two terms at a time. `top` is the highest limb, with the sign.
        let (base, mut limbs) = (i128::from(self.word * self.word), Vec::with_capacity(terms.len() * 3 / 8 + 3));
        let mut top = 0i128;
        for pair in terms.chunks(2).rev() {
            let mut carry = pair.iter().rfold(0, |sum, term| sum * i128::from(self.word) + i128::from(*term as i64));
            for limb in &mut limbs {
                carry += i128::from(*limb) * base;
                (*limb, carry) = (carry as u64, carry >> 64);
            }
            top = top * base + carry;
            if i64::try_from(top).is_err() {
                limbs.push(top as u64);
                top >>= 64;
            }
        }
        limbs.push(top as u64);
        Integer::from_owned_twos_complement_limbs_asc(limbs)
    }

    pub fn power(self, exponent: usize) -> Natural {
        Natural::from(self.word as u64).pow(exponent as u64)
    }
}
