//! Tables from elements to elements. In a table of numbers, a missing entry counts as 0.

use super::element::mix;
use super::{Bulk, Element, Listing, Result, Set};
use crate::exact::{Context, Scalar};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Table(Arc<Body>);

struct Body {
    keys: Set,
    values: Vec<Element>,
    bulk: Bulk,
    holds_only_numbers: bool,
    fingerprint: OnceLock<Option<u64>>,
}

impl Table {
    /// Takes one value for each key, in the keys' order.
    pub fn new(keys: Set, values: Vec<Element>) -> Self {
        let bulk = Bulk::around(values.iter().map(Element::bulk).chain([keys.bulk()]));
        let holds_only_numbers = values.iter().all(|value| value.as_number().is_some());
        Self(Arc::new(Body { keys, values, bulk, holds_only_numbers, fingerprint: OnceLock::new() }))
    }

    pub fn empty() -> Self {
        Self::new(Set::empty(), Vec::new())
    }

    /// The element as a table, which `{}` is too.
    pub(super) fn of_element(element: &Element) -> Option<Self> {
        match element {
            Element::Table(table) => Some(table.clone()),
            Element::Set(set) if set.is_empty() => Some(Self::empty()),
            _ => None,
        }
    }

    pub fn keys(&self) -> &Set {
        &self.0.keys
    }

    pub fn values(&self) -> &[Element] {
        &self.0.values
    }

    pub fn entries(&self) -> impl Iterator<Item = (Element, &Element)> {
        self.values().iter().enumerate().map(|(position, value)| (self.keys().get(position), value))
    }

    pub fn get(&self, key: &Element, cx: &Context) -> Result<Option<&Element>> {
        Ok(self.keys().position(key, cx)?.map(|position| &self.0.values[position]))
    }

    pub fn bulk(&self) -> Bulk {
        self.0.bulk
    }

    pub fn holds_only_numbers(&self) -> bool {
        self.0.holds_only_numbers
    }

    /// The first key at which the two tables differ.
    pub(super) fn first_difference(&self, other: &Self, cx: &Context) -> Result<Option<Element>> {
        self.first_difference_by(other, |mine, theirs| mine.equals(theirs, cx), cx)
    }

    pub fn first_difference_by<E: From<super::Error>>(
        &self,
        other: &Self,
        same: impl Fn(&Element, &Element) -> std::result::Result<bool, E>,
        cx: &Context,
    ) -> std::result::Result<Option<Element>, E> {
        let missing_is_zero = self.holds_only_numbers() && other.holds_only_numbers();
        let counts_as_missing =
            |value: &Element| Ok::<_, super::Error>(missing_is_zero && value.equals(&0.into(), cx)?);
        for (key, value) in self.entries() {
            let same = match other.get(&key, cx)? {
                Some(theirs) => same(value, theirs)?,
                None => counts_as_missing(value)?,
            };
            if !same {
                return Ok(Some(key));
            }
        }
        for (key, value) in other.entries() {
            if !self.keys().contains(&key, cx)? && !counts_as_missing(value)? {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// The values of the equal table that has exactly these keys, if there is one.
    pub(super) fn values_over(&self, keys: &Set, cx: &Context) -> Result<Option<Vec<Element>>> {
        let values = keys.iter()?.map(|key| Ok(self.get(&key, cx)?.cloned().unwrap_or(0.into())));
        let values = values.collect::<Result<Vec<_>>>()?;
        let candidate = Self::new(keys.clone(), values.clone());
        Ok(self.first_difference(&candidate, cx)?.is_none().then_some(values))
    }

    /// Zeros are left out, as equality leaves them out. So a table of zeros hashes like `{}`.
    pub(super) fn fingerprint(&self) -> Option<u64> {
        *self.0.fingerprint.get_or_init(|| {
            let mut entries = self.entries().filter(|(_, value)| !value.as_number().is_some_and(Scalar::vanishes));
            entries.try_fold(0u64, |sum, (key, value)| {
                Some(sum.wrapping_add(mix(mix(5, key.fingerprint()?), value.fingerprint()?)))
            })
        })
    }
}

/// A table of numbers that is being added up.
#[derive(Default)]
pub struct Sums {
    keys: Listing,
    sums: Vec<Scalar>,
    bulk: Bulk,
}

impl Sums {
    pub fn add(&mut self, key: Element, amount: Scalar, cx: &Context) -> Result<()> {
        let position = self.keys.insert(key, cx)?;
        match self.sums.get_mut(position) {
            Some(sum) => *sum += &amount,
            None => {
                self.bulk = self.bulk.with(Bulk::of_numbers([&amount])).check()?;
                self.sums.push(amount);
            }
        }
        Ok(())
    }
}

impl From<Sums> for Table {
    fn from(sums: Sums) -> Self {
        Self::new(sums.keys.into(), sums.sums.into_iter().map(Element::Number).collect())
    }
}
