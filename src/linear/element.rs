//! The things that sets hold: numbers, labels, truth values, sequences, sets and tables.

use super::{Result, Set, Table};
use crate::exact::{Context, Matrix, Rational, Scalar};
use crate::limits::{Limit, NESTING, PARTS};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::{any::Any, fmt, ops::Deref, sync::Arc};
use triomphe::ThinArc;

/// A shared, immutable value. Cloning one copies a pointer.
#[derive(Clone)]
pub enum Element {
    Number(Scalar),
    Bool(bool),
    Label(Label),
    Sequence(Sequence),
    Set(Set),
    Table(Table),
    Object(Arc<Box<dyn Object>>),
}

/// Anything else that a user puts in a sequence or a set, such as a model. Only its owner can compare it.
pub trait Object: Any + Send + Sync + fmt::Display {
    fn equals(&self, other: &Element, cx: &Context) -> Result<bool>;
    /// A hash that is shared by equal objects among those that have one beside `peer`.
    fn hash_beside(&self, peer: &Element) -> Option<u64>;
    fn bulk(&self) -> Bulk;
}

/// How deep a value nests and how many parts a walk over it visits, shared parts counted each time.
///
/// A part stands for about 16 bytes, so that the limit on parts also bounds the memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bulk {
    pub depth: u32,
    pub parts: u32,
}

/// The parts that a container takes besides its contents, and that an object does.
const CONTAINER_PARTS: u32 = 3;
const OBJECT_PARTS: u32 = 32;
const BITS_IN_A_PART: usize = 128;

impl Bulk {
    /// The bulk of a container of `contents`.
    pub(super) fn around(contents: impl IntoIterator<Item = Bulk>) -> Self {
        contents.into_iter().fold(Self::default(), Self::with)
    }

    /// The bulk of this container with one more item in it.
    #[inline]
    pub fn with(self, item: Self) -> Self {
        let own = if item.depth == 0 { 1 } else { 1 + CONTAINER_PARTS };
        Self { depth: self.depth.max(item.depth + 1), parts: self.parts.saturating_add(item.parts).saturating_add(own) }
    }

    /// The elements in a list, which is refused as soon as it is too large.
    pub fn gather<E: From<Limit>>(
        elements: impl IntoIterator<Item = std::result::Result<Element, E>>,
    ) -> std::result::Result<Vec<Element>, E> {
        let mut bulk = Self::default();
        let counted = |element: std::result::Result<Element, E>| {
            let element = element?;
            bulk = bulk.with(element.bulk()).check()?;
            Ok(element)
        };
        elements.into_iter().map(counted).collect()
    }

    #[inline]
    pub fn of_numbers<'a>(numbers: impl IntoIterator<Item = &'a Scalar>) -> Self {
        let (count, bits) = numbers.into_iter().fold((0, 0), |(count, bits), number| (count + 1, bits + number.bits()));
        Self::of_entries(count - count.min(1) + bits / BITS_IN_A_PART)
    }

    fn of_entries(count: usize) -> Self {
        Self { depth: 0, parts: u32::try_from(count).unwrap_or(u32::MAX) }
    }

    pub(super) fn of_matrix(matrix: &Matrix) -> Self {
        Self::of_entries(matrix.stored() + matrix.palette().iter().map(Scalar::bits).sum::<usize>() / BITS_IN_A_PART)
    }

    /// Refuses a value that would be too deep or too large to hold, compare, print or free.
    #[inline]
    pub fn check(self) -> std::result::Result<Self, Limit> {
        NESTING.check(self.depth as usize).and(PARTS.check(self.parts as usize)).map(|_| self)
    }

    /// The bulk of something that keeps `contents` alive, and never walks them.
    pub fn behind(contents: impl IntoIterator<Item = Bulk>) -> Self {
        Self { parts: 0, ..Self::around(contents) }
    }
}

/// Folds `next` into a hash whose order matters.
#[inline]
pub(super) fn mix(hash: u64, next: u64) -> u64 {
    let wide = u128::from(hash ^ 0x243f_6a88_85a3_08d3) * u128::from(next ^ 0x1319_8a2e_0370_7344);
    (wide >> 64) as u64 ^ wide as u64
}

/// Neighbouring integers get neighbouring buckets, so that a large set of them misses the cache less often.
fn hash_of(number: &Rational) -> u64 {
    const RUN: u64 = 16;
    match number.to_i64().map(i64::cast_unsigned) {
        // The table takes the bucket from the low bits, and tells neighbours apart by the top seven.
        Some(whole) => mix(5, whole / RUN) ^ ((whole % RUN) * (1 + (1 << 57))),
        None => FxBuildHasher.hash_one(number),
    }
}

pub(super) fn hash_of_entries(matrix: &Matrix) -> Option<u64> {
    matrix.rows().try_fold(0, |hash, row| {
        row.iter().try_fold(mix(hash, 6), |hash, (column, entry)| {
            Some(mix(mix(hash, column as u64), hash_of(entry.constant()?)))
        })
    })
}

impl Element {
    /// A hash that equal elements share. An element without one must be compared with every candidate.
    #[inline]
    pub fn fingerprint(&self) -> Option<u64> {
        match self {
            Self::Number(number) => number.constant().map(hash_of),
            Self::Bool(truth) => Some(mix(1, u64::from(*truth))),
            Self::Label(label) => Some(label.0.0),
            Self::Sequence(sequence) => sequence.0.header.header.fingerprint,
            Self::Set(set) => set.fingerprint(),
            Self::Table(table) => table.fingerprint(),
            Self::Object(_) => None,
        }
    }

    #[inline]
    pub fn bulk(&self) -> Bulk {
        match self {
            Self::Number(number) => Bulk::of_numbers([number]),
            Self::Bool(_) | Self::Label(_) => Bulk::default(),
            Self::Sequence(sequence) => sequence.bulk(),
            Self::Set(set) => set.bulk(),
            Self::Table(table) => table.bulk(),
            Self::Object(object) => {
                let Bulk { depth, parts } = object.bulk();
                Bulk { depth, parts: parts.saturating_add(OBJECT_PARTS) }
            }
        }
    }

    /// Equality as elements, under which values of different kinds are simply unequal.
    pub fn equals(&self, other: &Self, cx: &Context) -> Result<bool> {
        Ok(match (self, other) {
            (Self::Number(a), Self::Number(b)) => cx.equal(a, b)?,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Label(a), Self::Label(b)) => a == b,
            (Self::Sequence(a), Self::Sequence(b)) => a.equals(b, cx)?,
            (Self::Set(a), Self::Set(b)) => a.equals(b, cx)?,
            (Self::Table(a), Self::Table(b)) => a.first_difference(b, cx)?.is_none(),
            // `{}` is both the empty set and the empty table.
            (Self::Set(set), Self::Table(table)) | (Self::Table(table), Self::Set(set)) => {
                set.is_empty() && table.first_difference(&Table::empty(), cx)?.is_none()
            }
            (Self::Object(object), other) | (other, Self::Object(object)) => object.equals(other, cx)?,
            _ => false,
        })
    }

    pub fn as_sequence(&self) -> Option<&Sequence> {
        match self {
            Self::Sequence(sequence) => Some(sequence),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<&Scalar> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The element as a position or a count.
    pub fn as_integer(&self) -> Option<i64> {
        self.as_number()?.constant()?.to_i64()
    }
}

impl From<usize> for Element {
    fn from(position: usize) -> Self {
        Self::Number(position.into())
    }
}

impl<const N: usize> From<[Element; N]> for Element {
    fn from(items: [Element; N]) -> Self {
        Self::Sequence(Sequence::new(items))
    }
}

impl From<Vec<Element>> for Element {
    fn from(items: Vec<Element>) -> Self {
        Self::Sequence(Sequence::new(items))
    }
}

/// A piece of text used as an element, with its hash.
#[derive(Clone, PartialEq, Eq)]
pub struct Label(Arc<(u64, Box<str>)>);

impl Label {
    pub fn new(text: &str) -> Self {
        Self(Arc::new((FxBuildHasher.hash_one(text), text.into())))
    }

    pub fn text(&self) -> &str {
        &self.0.1
    }
}

/// A tuple or list of elements, in one allocation with its hash.
#[derive(Clone)]
pub struct Sequence(ThinArc<Summary, Element>);

struct Summary {
    fingerprint: Option<u64>,
    bulk: Bulk,
}

impl Sequence {
    pub fn new<I>(items: I) -> Self
    where
        I: AsRef<[Element]> + IntoIterator<Item = Element, IntoIter: ExactSizeIterator>,
    {
        let all = items.as_ref();
        let summary = Summary {
            fingerprint: all.iter().try_fold(2, |hash, item| Some(mix(hash, item.fingerprint()?))),
            bulk: Bulk::around(all.iter().map(Element::bulk)),
        };
        Self(ThinArc::from_header_and_iter(summary, items.into_iter()))
    }

    pub fn bulk(&self) -> Bulk {
        self.0.header.header.bulk
    }

    fn equals(&self, other: &Self, cx: &Context) -> Result<bool> {
        if let (Some(mine), Some(theirs)) = (self.0.header.header.fingerprint, other.0.header.header.fingerprint)
            && (mine != theirs || self.0.heap_ptr() == other.0.heap_ptr())
        {
            return Ok(mine == theirs);
        }
        if self.len() != other.len() {
            return Ok(false);
        }
        for (mine, theirs) in self.iter().zip(other.iter()) {
            if !mine.equals(theirs, cx)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Deref for Sequence {
    type Target = [Element];

    #[inline]
    fn deref(&self) -> &[Element] {
        &self.0.slice
    }
}

impl FromIterator<Element> for Sequence {
    fn from_iter<I: IntoIterator<Item = Element>>(items: I) -> Self {
        Self::new(Vec::from_iter(items))
    }
}
