//! Inclusion and equality of sets, the hash that equal sets share, and sets made from two others.

use super::{Set, Shape};
use crate::exact::Context;
use crate::limits::LISTING;
use crate::linear::element::mix;
use crate::linear::{Element, Listing, Result};
use std::sync::Arc;

/// A larger set is hashed by its size and its plain members alone, so that hashing never lists it.
const HASHED_ELEMENTS: usize = 256;

impl Set {
    /// Whether the two are built alike, so that they have the same elements in the same order.
    pub fn is_built_like(&self, other: &Self) -> bool {
        let alike = |mine: &[Set], theirs: &[Set]| {
            mine.len() == theirs.len() && mine.iter().zip(theirs).all(|(mine, theirs)| mine.is_built_like(theirs))
        };
        Arc::ptr_eq(&self.0.body, &other.0.body)
            || match (self.shape(), other.shape()) {
                (Shape::Range(a, b), Shape::Range(c, d)) => (a, b) == (c, d),
                (Shape::Product(mine), Shape::Product(theirs)) | (Shape::Sum(mine), Shape::Sum(theirs)) => {
                    alike(mine, theirs)
                }
                (Shape::Tables { keys, values }, Shape::Tables { keys: their_keys, values: their_values }) => {
                    keys.is_built_like(their_keys) && values.is_built_like(their_values)
                }
                _ => false,
            }
    }

    /// The first element that `other` lacks.
    pub fn first_outside(&self, other: &Self, cx: &Context) -> Result<Option<Element>> {
        if self.is_built_like(other) {
            return Ok(None);
        }
        // A larger set shows its extra element early, so it need not be small enough to list.
        let enough = LISTING.check(self.count().min(other.count().saturating_add(1)))?;
        for element in self.beginning().take(enough) {
            if !other.contains(&element, cx)? {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    pub fn equals(&self, other: &Self, cx: &Context) -> Result<bool> {
        Ok(self.count() == other.count() && self.first_outside(other, cx)?.is_none())
    }

    pub fn union(&self, other: &Self, cx: &Context) -> Result<Self> {
        let mut united = match self.shape() {
            Shape::Listed(listing) => listing.clone(),
            _ => Listing::of(self.iter()?, cx)?,
        };
        other.iter()?.try_for_each(|element| united.insert(element, cx).map(drop))?;
        Ok(united.into())
    }

    pub fn intersection(&self, other: &Self, cx: &Context) -> Result<Self> {
        self.filter(|element| other.contains(element, cx), cx)
    }

    pub fn difference(&self, other: &Self, cx: &Context) -> Result<Self> {
        self.filter(|element| Ok(!other.contains(element, cx)?), cx)
    }

    fn filter(&self, keep: impl Fn(&Element) -> Result<bool>, cx: &Context) -> Result<Self> {
        let mut kept = Listing::default();
        for element in self.iter()? {
            if keep(&element)? {
                kept.insert(element, cx)?;
            }
        }
        Ok(kept.into())
    }

    pub(in crate::linear) fn fingerprint(&self) -> Option<u64> {
        *self.0.body.fingerprint.get_or_init(|| match self.count() {
            count @ ..=HASHED_ELEMENTS => (0..count)
                .try_fold(0u64, |sum, position| Some(sum.wrapping_add(mix(3, self.get(position).fingerprint()?)))),
            count => Some(mix(self.sum_of_plain_members()?, count as u64)),
        })
    }

    /// A hash of the integers and labels in the set, which is the same for every way to build it.
    fn sum_of_plain_members(&self) -> Option<u64> {
        match self.shape() {
            Shape::Range(first, last) => {
                let (first, last) = (i128::from(*first), i128::from(*last));
                Some(((first + last).wrapping_mul(last - first + 1) >> 1) as u64)
            }
            Shape::Listed(listing) => listing.elements().iter().try_fold(0u64, |sum, element| {
                let own = match (element, element.fingerprint()?) {
                    (Element::Label(_), hash) => hash,
                    _ => element.as_integer().unwrap_or(0) as u64,
                };
                Some(sum.wrapping_add(own))
            }),
            _ => Some(0),
        }
    }
}
