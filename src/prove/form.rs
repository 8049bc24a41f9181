//! Formal sums with rational coefficients, and the terms that they are sums of.

use super::signature::{Letter, Sort};
use crate::exact::Rational;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// No coefficient is zero, so equal sums are identical.
#[derive(Clone, PartialEq)]
pub struct Sum<K>(BTreeMap<K, Rational>);

/// Maps in the order in which they act.
pub type Word = Vec<Letter>;

/// A word applied to something numbered: a variable, an element, or in a reason a fact.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term {
    pub base: usize,
    pub word: Word,
}

/// A vector. As an equation, it says that the vector is 0.
pub type Form = Sum<Term>;

impl<K> Default for Sum<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone> Sum<K> {
    pub fn of(key: K) -> Self {
        Self(BTreeMap::from([(key, Rational::ONE)]))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &Rational)> + ExactSizeIterator {
        self.0.iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.keys()
    }

    pub fn coefficient(&self, key: &K) -> Rational {
        self.0.get(key).cloned().unwrap_or(Rational::ZERO)
    }

    pub fn leading(&self) -> Option<(&K, &Rational)> {
        self.0.last_key_value()
    }

    pub fn take_leading(&mut self) -> Option<(K, Rational)> {
        self.0.pop_last()
    }

    /// The cost of one pass over the sum, which grows faster than the length of its numbers.
    pub fn weight(&self) -> usize {
        self.0.values().map(|coefficient| (1 + coefficient.bits() / 128).saturating_pow(2)).sum()
    }

    pub fn add_term(&mut self, key: K, coefficient: &Rational) {
        let total = self.0.remove(&key).map_or_else(|| coefficient.clone(), |old| &old + coefficient);
        if !total.is_zero() {
            self.0.insert(key, total);
        }
    }

    /// Adds `factor · other`.
    pub fn add(&mut self, factor: &Rational, other: &Self) {
        for (key, coefficient) in other.iter() {
            self.add_term(key.clone(), &(factor * coefficient));
        }
    }

    pub fn scaled(&self, factor: &Rational) -> Self {
        let mut scaled = Self::default();
        scaled.add(factor, self);
        scaled
    }
}

/// Applying one map to two terms keeps their order, which is what makes normal forms unique.
impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.word.len(), self.base, &self.word).cmp(&(other.word.len(), other.base, &other.word))
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Term {
    pub fn bare(base: usize) -> Self {
        Self { base, word: Word::new() }
    }

    pub fn then(&self, word: &[Letter]) -> Self {
        Self { base: self.base, word: [&self.word, word].concat() }
    }

    /// The space that the term lies in, if its base exists and its maps compose.
    pub fn sort(&self, bases: &[Sort]) -> Option<Sort> {
        self.word.iter().try_fold(*bases.get(self.base)?, |sort, letter| (letter.from == sort).then_some(letter.to))
    }
}

impl Form {
    pub fn bare(base: usize) -> Self {
        Self::of(Term::bare(base))
    }

    /// Adds `factor · word(other)`.
    pub fn add_image(&mut self, factor: &Rational, word: &[Letter], other: &Self) {
        for (term, coefficient) in other.iter() {
            self.add_term(term.then(word), &(factor * coefficient));
        }
    }

    /// The form with a value in place of each base. Bases past the last value become 0.
    pub fn at(&self, values: &[Self]) -> Self {
        let mut result = Self::default();
        for (term, coefficient) in self.iter() {
            if let Some(value) = values.get(term.base) {
                result.add_image(coefficient, &term.word, value);
            }
        }
        result
    }
}
