//! Finite ordered sets. Most shapes are never listed: they compute their elements from positions.

use super::element::mix;
use super::prefixes::Level;
use super::{Bulk, Element, Forest, Listing, Population, PrefixTree, Result, Table, Walks};
use crate::exact::{Context, Scalar};
use crate::limits::LISTING;
use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

/// A finite set with an order, which never matters to equality.
#[derive(Clone)]
pub struct Set(Arc<Named>);

struct Named {
    name: Option<Box<str>>,
    sample_of: Option<Population>,
    body: Arc<Body>,
}

struct Body {
    shape: Shape,
    /// `None` past `usize::MAX`.
    len: Option<usize>,
    bulk: Bulk,
    fingerprint: OnceLock<Option<u64>>,
    forest: OnceLock<Option<Forest>>,
}

pub(super) enum Shape {
    Listed(Listing),
    /// The integers from the first to the last.
    Range(i64, i64),
    /// Sequences with one element from each factor, the last running fastest.
    Product(Vec<Set>),
    /// All tables with these keys, whose values run like the elements of a product.
    Tables {
        keys: Set,
        values: Set,
    },
    /// The pairs `(i, x)` with `x` in part `i`.
    Sum(Vec<Set>),
    Walks(Arc<Walks>),
}

/// A larger set is hashed by its size and its plain members alone, so that hashing never lists it.
const HASHED_ELEMENTS: usize = 256;

impl From<Listing> for Set {
    fn from(listing: Listing) -> Self {
        let (len, bulk) = (listing.elements().len(), listing.bulk());
        Self::new(Shape::Listed(listing), Some(len), bulk)
    }
}

impl From<Arc<Walks>> for Set {
    fn from(walks: Arc<Walks>) -> Self {
        let (len, bulk) = (walks.count(), walks.bulk());
        Self::new(Shape::Walks(walks), Some(len), bulk)
    }
}

impl Set {
    fn new(shape: Shape, len: Option<usize>, bulk: Bulk) -> Self {
        Self(Arc::new(Named {
            name: None,
            sample_of: None,
            body: Arc::new(Body { shape, len, bulk, fingerprint: OnceLock::new(), forest: OnceLock::new() }),
        }))
    }

    pub fn of(elements: impl IntoIterator<Item = Element>, cx: &Context) -> Result<Self> {
        Listing::of(elements, cx).map(Self::from)
    }

    pub fn empty() -> Self {
        Listing::default().into()
    }

    pub fn range(first: i64, last: i64) -> Self {
        let len = usize::try_from((i128::from(last) - i128::from(first) + 1).max(0)).ok();
        Self::new(Shape::Range(first, last), len, Bulk::default())
    }

    /// The positions `0..len - 1`.
    pub fn positions(len: usize) -> Self {
        Self::range(0, len as i64 - 1)
    }

    pub fn product(factors: Vec<Set>) -> Self {
        let len = match factors.iter().any(Set::is_empty) {
            true => Some(0),
            false => factors.iter().try_fold(1usize, |len, factor| len.checked_mul(factor.0.body.len?)),
        };
        let bulk = Bulk::around(factors.iter().map(Set::outline));
        Self::new(Shape::Product(factors), len, bulk)
    }

    pub fn tables(keys: Set, values: Set) -> Result<Self> {
        let exponent = keys.len()? as u32;
        let len = if exponent == 0 { Some(1) } else { values.0.body.len.and_then(|base| base.checked_pow(exponent)) };
        // Each table holds a value for every key.
        let each = Bulk { parts: Bulk::around([values.outline()]).parts.saturating_mul(exponent), ..values.outline() };
        let bulk = Bulk::around([keys.outline(), each]).check()?;
        Ok(Self::new(Shape::Tables { keys, values }, len, bulk))
    }

    pub fn sum(parts: Vec<Set>) -> Self {
        let len = parts.iter().try_fold(0usize, |len, part| len.checked_add(part.0.body.len?));
        let bulk = Bulk::around(parts.iter().map(Set::outline));
        Self::new(Shape::Sum(parts), len, bulk)
    }

    /// The same elements in the same order, under the name that messages will use.
    pub fn named(&self, name: &str) -> Self {
        Self(Arc::new(Named { name: Some(name.into()), sample_of: self.0.sample_of, body: self.0.body.clone() }))
    }

    /// The same set, marked as the labels of a few rows that span many others.
    pub(super) fn as_sample(&self, sample_of: Option<Population>) -> Self {
        Self(Arc::new(Named { name: None, sample_of, body: self.0.body.clone() }))
    }

    pub(super) fn population(&self) -> Option<Population> {
        self.0.sample_of
    }

    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Whether both come from one definition.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn shape(&self) -> &Shape {
        &self.0.body.shape
    }

    pub fn bulk(&self) -> Bulk {
        self.0.body.bulk
    }

    /// The bulk that the set adds to a set built from it, whose operations do not walk a listed part.
    fn outline(&self) -> Bulk {
        Bulk { parts: if matches!(self.shape(), Shape::Listed(_)) { 0 } else { self.bulk().parts }, ..self.bulk() }
    }

    /// The number of elements, if there are few enough to list.
    pub fn len(&self) -> Result<usize> {
        Ok(LISTING.check(self.0.body.len.unwrap_or(usize::MAX))?)
    }

    /// The number of elements, or `usize::MAX` for that many or more.
    pub(super) fn count(&self) -> usize {
        self.0.body.len.unwrap_or(usize::MAX)
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// The number of elements, however many.
    pub fn size(&self) -> Result<Scalar> {
        Ok(match (self.0.body.len, self.shape()) {
            (None, Shape::Range(first, last)) => &(&Scalar::from(*last) - &Scalar::from(*first)) + &Scalar::ONE,
            (None, Shape::Tables { keys, values }) => values.size()?.power(keys.count() as u64)?,
            (None, Shape::Sum(parts)) => Scalar::total(&parts.iter().map(Set::size).collect::<Result<Vec<_>>>()?),
            (None, Shape::Product(factors)) => {
                let mut size = Scalar::ONE;
                for run in factors.chunk_by(Set::is) {
                    size = &size * &run[0].size()?.power(run.len() as u64)?;
                }
                size
            }
            _ => self.count().into(),
        })
    }

    /// The element at `position`, which must be less than the size.
    pub fn get(&self, mut position: usize) -> Element {
        match self.shape() {
            Shape::Listed(listing) => listing.elements()[position].clone(),
            Shape::Range(first, _) => Element::Number(first.wrapping_add(position as i64).into()),
            Shape::Product(factors) => digits(position, factors.iter()).into(),
            Shape::Tables { keys, values } => {
                Element::Table(Table::new(keys.clone(), digits(position, std::iter::repeat_n(values, keys.count()))))
            }
            Shape::Sum(parts) => {
                let mut part = 0;
                while position >= parts[part].count() {
                    position -= parts[part].count();
                    part += 1;
                }
                [part.into(), parts[part].get(position)].into()
            }
            Shape::Walks(walks) => Element::Sequence(walks.get(position)),
        }
    }

    pub fn iter(&self) -> Result<impl DoubleEndedIterator<Item = Element> + ExactSizeIterator + use<>> {
        let set = self.clone();
        Ok((0..self.len()?).map(move |position| set.get(position)))
    }

    /// The elements in order, for a caller that stops early and so needs no limit.
    pub fn beginning(&self) -> impl Iterator<Item = Element> {
        (0..self.count()).map(|position| self.get(position))
    }

    /// The elements by their prefixes, if they are sequences that are built choice by choice.
    pub fn forest(&self) -> Option<&Forest> {
        // Long sequences share too little of their length for the tree to be small.
        const LONGEST: usize = 64;
        let build = || match self.shape() {
            _ if self.is_empty() || self.len().is_err() => None,
            Shape::Walks(walks) if walks.length() < LONGEST => Some(walks.forest()),
            Shape::Product(factors) if factors.len() < LONGEST => {
                let level = |prefixes: &mut usize, factor: &Set| {
                    let open =
                        std::iter::repeat_n(0..factor.count(), std::mem::replace(prefixes, *prefixes * factor.count()));
                    Some(Level::new(open, factor.count(), |position| vec![factor.get(position)]).0)
                };
                Some(Forest {
                    trees: vec![PrefixTree::new(factors.iter().scan(1, level).collect())],
                    places: Vec::new(),
                })
            }
            _ => None,
        };
        self.0.body.forest.get_or_init(build).as_ref()
    }

    pub fn contains(&self, element: &Element, cx: &Context) -> Result<bool> {
        Ok(self.position(element, cx)?.is_some())
    }

    /// Where the element is. In a set too large to list, a position saturates at `usize::MAX`.
    pub fn position(&self, element: &Element, cx: &Context) -> Result<Option<usize>> {
        let parts = element.as_sequence().map(|sequence| &sequence[..]);
        match (self.shape(), parts) {
            (Shape::Listed(listing), _) => listing.position(element, cx),
            (Shape::Product(factors), Some(parts)) if parts.len() == factors.len() => {
                position_of_digits(factors.iter().zip(parts), cx)
            }
            (Shape::Range(first, last), _) if element.fingerprint().is_none() => match element {
                Element::Number(number) => bisect(*first, *last, number, cx),
                _ => self.scan(element, cx),
            },
            _ if element.fingerprint().is_none() => self.scan(element, cx),
            (Shape::Range(first, last), _) => {
                let inside = element.as_integer().filter(|integer| (first..=last).contains(&integer));
                Ok(inside.map(|integer| usize::try_from(integer.abs_diff(*first)).unwrap_or(usize::MAX)))
            }
            (Shape::Tables { keys, values }, _) => match Table::of_element(element) {
                Some(table) => match table.values_over(keys, cx)? {
                    Some(entries) => position_of_digits(entries.iter().map(|entry| (values, entry)), cx),
                    None => Ok(None),
                },
                None => Ok(None),
            },
            (Shape::Sum(sets), Some([tag, inner])) => {
                let tag = tag.as_integer().and_then(|tag| usize::try_from(tag).ok()).filter(|&tag| tag < sets.len());
                let Some(tag) = tag else { return Ok(None) };
                let before = sets[..tag].iter().fold(0usize, |before, set| before.saturating_add(set.count()));
                Ok(sets[tag].position(inner, cx)?.map(|position| before.saturating_add(position)))
            }
            (Shape::Walks(walks), Some(parts)) => walks.position(parts, cx),
            _ => Ok(None),
        }
    }

    fn scan(&self, element: &Element, cx: &Context) -> Result<Option<usize>> {
        for (position, candidate) in self.iter()?.enumerate() {
            if candidate.equals(element, cx)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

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

    pub(super) fn fingerprint(&self) -> Option<u64> {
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

/// Where a number that depends on a parameter is in a range.
fn bisect(first: i64, last: i64, number: &Scalar, cx: &Context) -> Result<Option<usize>> {
    let (mut low, mut high) = (i128::from(first), i128::from(last));
    while low <= high {
        let middle = (low + high).div_euclid(2);
        match cx.compare(number, &(middle as i64).into())? {
            Ordering::Less => high = middle - 1,
            Ordering::Greater => low = middle + 1,
            Ordering::Equal => return Ok(Some(usize::try_from(middle - i128::from(first)).unwrap_or(usize::MAX))),
        }
    }
    Ok(None)
}

/// One element of each set, for a position whose last digit runs fastest.
fn digits<'a>(mut position: usize, sets: impl DoubleEndedIterator<Item = &'a Set>) -> Vec<Element> {
    let mut elements: Vec<Element> = sets
        .rev()
        .map(|set| {
            let digit = position % set.count();
            position /= set.count();
            set.get(digit)
        })
        .collect();
    elements.reverse();
    elements
}

fn position_of_digits<'a>(digits: impl Iterator<Item = (&'a Set, &'a Element)>, cx: &Context) -> Result<Option<usize>> {
    let mut position = 0usize;
    for (set, element) in digits {
        let Some(digit) = set.position(element, cx)? else { return Ok(None) };
        position = position.saturating_mul(set.count()).saturating_add(digit);
    }
    Ok(Some(position))
}
