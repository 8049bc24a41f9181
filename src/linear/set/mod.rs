//! Finite ordered sets. Most shapes are never listed: they compute their elements from positions.

mod algebra;
mod positions;

use super::prefixes::Level;
use super::{Bulk, Element, Forest, Listing, Population, PrefixTree, Result, Walks};
use crate::exact::{Context, Scalar};
use crate::limits::LISTING;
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
}
