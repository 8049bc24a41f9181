//! Sparse rational matrices, by the schoolbook methods.

use super::BigRational;
use super::{Error, Result, require, wrong};
use crate::certificate::Rows;
use num_traits::{One, Zero};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Rows, entries and their machine words, over all the matrices and forms that are made.
const MOST_STORED: u64 = 30_000_000;
/// Each takes about a nanosecond.
const MOST_STEPS: u64 = 30_000_000_000;

/// Keeps a small certificate from asking for any amount of memory or time.
#[derive(Default)]
pub struct Budget {
    stored: Cell<u64>,
    steps: Cell<u64>,
}

fn spend(used: &Cell<u64>, amount: u64, most: u64, what: &'static str) -> Result<()> {
    used.set(used.get().saturating_add(amount));
    (used.get() <= most).ok_or(Error::TooLarge(what))
}

pub fn words(number: &BigRational) -> u64 {
    1 + (number.numer().bits() + number.denom().bits()) / 64
}

impl Budget {
    pub fn store(&self, amount: u64) -> Result<()> {
        spend(&self.stored, amount, MOST_STORED, "memory")
    }

    pub fn step(&self, amount: u64) -> Result<()> {
        spend(&self.steps, amount, MOST_STEPS, "arithmetic")
    }

    /// Adds a product to the number at a key, and keeps no zeros.
    pub fn add<K: Ord>(&self, sums: &mut BTreeMap<K, BigRational>, key: K, [a, b]: [&BigRational; 2]) -> Result<()> {
        let old = sums.remove(&key).unwrap_or_default();
        self.step(cost(words(&old) + words(a) + words(b)))?;
        let product = if a.is_one() { b.clone() } else { a * b };
        let sum = if old.is_zero() { product } else { old + product };
        sums.extend((!sum.is_zero()).then_some((key, sum)));
        Ok(())
    }
}

/// Lowest terms take a step on the whole number for each of its bits.
fn cost(words: u64) -> u64 {
    words.saturating_pow(2).saturating_mul(64)
}

pub fn number(text: &str, budget: &Budget) -> Result<BigRational> {
    budget.step(cost(1 + text.len() as u64 / 19))?;
    let is_plain = text.trim_prefix('-').bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
    text.parse().ok().filter(|_| is_plain).ok_or_else(|| wrong("a number is not a fraction"))
}

/// Its entries that are not zero, by ascending column.
pub type Row = Vec<(usize, BigRational)>;

pub struct Matrix {
    pub width: usize,
    pub rows: Vec<Row>,
}

const SHAPES: &str = "the shapes do not fit";

impl Matrix {
    pub fn build(
        height: usize,
        width: usize,
        budget: &Budget,
        mut row: impl FnMut(usize) -> Result<Row>,
    ) -> Result<Rc<Self>> {
        budget.store((height as u64).saturating_add(width as u64))?;
        let stored = |index| {
            row(index).and_then(|row| budget.store(row.iter().map(|entry| 1 + words(&entry.1)).sum()).map(|()| row))
        };
        Ok(Rc::new(Self { width, rows: (0..height).map(stored).collect::<Result<_>>()? }))
    }

    pub fn explicit(width: usize, rows: &Rows, budget: &Budget) -> Result<Rc<Self>> {
        Self::build(rows.len(), width, budget, |index| {
            let row: Row =
                rows[index].iter().map(|(column, text)| Ok((*column, number(text, budget)?))).collect::<Result<_>>()?;
            require(row.is_sorted_by(|a, b| a.0 < b.0), "the columns of a row are out of order")?;
            require(
                row.iter().all(|(column, entry)| *column < width && !entry.is_zero()),
                "an entry is zero or out of range",
            )?;
            Ok(row)
        })
    }

    pub fn identity(size: usize, budget: &Budget) -> Result<Rc<Self>> {
        Self::build(size, size, budget, |index| Ok(vec![(index, BigRational::one())]))
    }

    pub fn zero(height: usize, width: usize, budget: &Budget) -> Result<Rc<Self>> {
        Self::build(height, width, budget, |_| Ok(Vec::new()))
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn is_zero(&self) -> bool {
        self.rows.iter().all(Vec::is_empty)
    }

    pub fn equals(&self, other: &Self, budget: &Budget) -> Result<bool> {
        Ok(self.plus(&-BigRational::one(), other, budget)?.is_zero())
    }

    pub fn transpose(&self, budget: &Budget) -> Result<Rc<Self>> {
        budget.store(self.width as u64)?;
        let mut columns = vec![Vec::new(); self.width];
        for (index, row) in self.rows.iter().enumerate() {
            row.iter().for_each(|(column, entry)| columns[*column].push((index, entry.clone())));
        }
        Self::build(self.width, self.height(), budget, |index| Ok(std::mem::take(&mut columns[index])))
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &BigRational, other: &Self, budget: &Budget) -> Result<Rc<Self>> {
        require((self.height(), self.width) == (other.height(), other.width), SHAPES)?;
        Self::build(self.height(), self.width, budget, |index| {
            budget.step(100 * self.rows[index].len() as u64)?;
            let mut sums: BTreeMap<_, _> = self.rows[index].iter().cloned().collect();
            other.rows[index].iter().try_for_each(|(column, entry)| budget.add(&mut sums, *column, [factor, entry]))?;
            Ok(sums.into_iter().collect())
        })
    }

    pub fn times(&self, right: &Self, budget: &Budget) -> Result<Rc<Self>> {
        require(self.width == right.height(), SHAPES)?;
        Self::build(self.height(), right.width, budget, |index| {
            let mut sums = BTreeMap::new();
            budget.step(4 * self.rows[index].len() as u64)?;
            for (inner, factor) in &self.rows[index] {
                right.rows[*inner]
                    .iter()
                    .try_for_each(|(column, entry)| budget.add(&mut sums, *column, [factor, entry]))?;
            }
            Ok(sums.into_iter().collect())
        })
    }

    pub fn above(&self, lower: &Self, budget: &Budget) -> Result<Rc<Self>> {
        require(self.width == lower.width, SHAPES)?;
        let mut rows = self.rows.iter().chain(&lower.rows).cloned();
        Self::build(self.height() + lower.height(), self.width, budget, |_| Ok(rows.next().unwrap_or_default()))
    }

    pub fn beside(&self, right: &Self, budget: &Budget) -> Result<Rc<Self>> {
        require(self.height() == right.height(), SHAPES)?;
        Self::build(self.height(), self.width + right.width, budget, |index| {
            let shifted = right.rows[index].iter().map(|(column, entry)| (self.width + column, entry.clone()));
            Ok(self.rows[index].iter().cloned().chain(shifted).collect())
        })
    }
}
