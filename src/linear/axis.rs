//! The index set of a vector, or of one side of a map.

use super::term::Term;
use super::{Element, Error, Mismatch, Population, Result, Set, brief};
use crate::exact::{Context, Matrix};
use crate::limits::LISTING;

/// A set that is small enough to list, or a bare number of positions, which fits any set of that size.
#[derive(Clone)]
pub struct Axis {
    labels: Option<Set>,
    len: usize,
}

/// How much of a set or an element an error message prints.
const IN_MESSAGES: usize = 80;

impl Axis {
    pub fn labelled(set: Set) -> Result<Self> {
        Ok(Self { len: set.len()?, labels: Some(set) })
    }

    pub fn bare(len: usize) -> Self {
        Self { labels: None, len }
    }

    pub fn labels(&self) -> Option<&Set> {
        self.labels.as_ref()
    }

    pub fn size(&self) -> usize {
        self.len
    }

    /// The labels, or the positions where there are none.
    pub fn set(&self) -> Set {
        self.labels.clone().unwrap_or_else(|| Set::positions(self.len))
    }

    pub fn label(&self, position: usize) -> Element {
        self.labels.as_ref().map_or_else(|| position.into(), |set| set.get(position))
    }

    pub fn position(&self, label: &Element, cx: &Context) -> Result<usize> {
        let position = match &self.labels {
            Some(set) => set.position(label, cx)?,
            None => label.as_integer().and_then(|index| usize::try_from(index).ok()).filter(|&index| index < self.len),
        };
        position.ok_or_else(|| Error::NotIn { element: brief(label, IN_MESSAGES), set: self.name() })
    }

    /// Refuses the labels of a few rows that stand for many.
    pub fn must_be_whole(&self) -> Result<()> {
        self.population().is_none().ok_or(Error::Sample)
    }

    fn population(&self) -> Option<Population> {
        self.labels.as_ref()?.population()
    }

    /// What messages call the index set.
    pub fn name(&self) -> String {
        brief(&self.set(), IN_MESSAGES)
    }

    /// This axis, or the other if only that one has labels.
    pub fn or(&self, other: &Self) -> Self {
        if self.labels.is_none() && self.len == other.len { other.clone() } else { self.clone() }
    }

    /// The axis of two maps stacked, with the labels `(0, y)` and `(1, y)`.
    pub(super) fn followed_by(&self, other: &Self) -> Result<Self> {
        match (&self.labels, &other.labels) {
            (None, None) => Ok(Self::bare(LISTING.check(self.len + other.len)?)),
            _ => {
                let population = Population::stacked([self.population(), other.population()]);
                Self::labelled(Set::sum(vec![self.set(), other.set()]).as_sample(population))
            }
        }
    }

    /// Gives the error of a mismatch, if `self` cannot stand where `wanted` does.
    pub fn must_fit(&self, wanted: &Self, cx: &Context) -> Result<()> {
        self.reordering_to(wanted, cx).map(drop)
    }

    /// Whether both have labels or neither has, and they stand for the same rows if they are a sample.
    pub(super) fn is_labelled_like(&self, other: &Self) -> bool {
        self.labels.is_some() == other.labels.is_some() && self.population() == other.population()
    }

    /// Whether the two fit, with every label in the same position.
    pub fn runs_like(&self, other: &Self, cx: &Context) -> Result<bool> {
        match self.reordering_to(other, cx) {
            Ok(term) => Ok(term.is_identity()),
            Err(Error::Mismatch(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// The map that rewrites a vector over `self` in the order of `target`.
    pub(super) fn reordering_to(&self, target: &Self, cx: &Context) -> Result<Term> {
        let (Some(mine), Some(theirs)) = (&self.labels, &target.labels) else {
            if self.len != target.len {
                return Err(Box::new(Mismatch::Sizes { left: target.sized(), right: self.sized() }).into());
            }
            return Ok(Term::identity(self.len));
        };
        if self.population().zip(target.population()).is_some_and(|(mine, theirs)| mine != theirs) {
            return Err(Box::new(Mismatch::Samples).into());
        }
        if mine.is_built_like(theirs) {
            return Ok(Term::identity(self.len));
        }
        let mut positions = Vec::with_capacity(target.len);
        for element in theirs.iter()? {
            match mine.position(&element, cx)? {
                Some(position) => positions.push(position),
                None => return Err(target.mismatch(self, &element, [target, self])),
            }
        }
        if self.len > target.len
            && let Some(element) = mine.first_outside(theirs, cx)?
        {
            return Err(target.mismatch(self, &element, [self, target]));
        }
        Ok(if positions.is_sorted() { Term::identity(self.len) } else { Matrix::selection(self.len, positions).into() })
    }

    fn sized(&self) -> String {
        match &self.labels {
            Some(_) => format!("{} in {}", self.len, self.name()),
            None => format!("{} without labels", self.len),
        }
    }

    fn mismatch(&self, other: &Self, element: &Element, [inside, outside]: [&Self; 2]) -> Error {
        let (mut inside_name, mut outside_name) = (inside.name(), outside.name());
        // Sets of two scopes can share a name, and long ones can start alike.
        if inside_name == outside_name {
            (inside_name, outside_name) = ("one".into(), "the other".into());
        }
        let element = brief(element, 4 * IN_MESSAGES);
        let (left, right) = (self.name(), other.name());
        Box::new(Mismatch::Elements { left, right, element, inside: inside_name, outside: outside_name }).into()
    }
}
