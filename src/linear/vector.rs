//! Vectors over labelled sets.

use super::element::hash_of_entries;
use super::{Axis, Bulk, Element, Map, Result};
use crate::exact::{Context, Matrix, Rational, Row, Scalar};
use std::sync::Arc;

/// An element of R^X.
#[derive(Clone)]
pub struct Vector {
    axis: Axis,
    /// One row, so that a vector costs only its non-zero entries.
    row: Arc<Matrix>,
    bulk: Bulk,
}

impl Vector {
    /// Takes the entries by ascending position.
    pub fn new(axis: &Axis, entries: impl IntoIterator<Item = (usize, Scalar)>) -> Result<Self> {
        Ok(Self::of_row(axis, Matrix::from_rows(axis.size(), [entries])?))
    }

    /// Takes the entries in any order, and adds those that share a position.
    pub fn from_sums(axis: &Axis, mut entries: Vec<(usize, Scalar)>) -> Result<Self> {
        let mut row = Matrix::new(axis.size());
        row.push_sums(&mut entries)?;
        Ok(Self::of_row(axis, row))
    }

    fn of_row(axis: &Axis, row: Matrix) -> Self {
        Self { axis: axis.clone(), bulk: Bulk::of_numbers(row.palette()), row: Arc::new(row) }
    }

    pub fn zero(axis: &Axis) -> Self {
        Self::of_row(axis, Matrix::zero(1, axis.size()))
    }

    pub fn unit(axis: &Axis, position: usize) -> Result<Self> {
        Self::new(axis, [(position, Scalar::ONE)])
    }

    pub fn ones(axis: &Axis) -> Result<Self> {
        Self::new(axis, (0..axis.size()).map(|position| (position, Scalar::ONE)))
    }

    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    /// That of its entries.
    pub fn bulk(&self) -> Bulk {
        self.bulk
    }

    pub fn entries(&self) -> Row<'_> {
        self.row.row(0)
    }

    /// The stored entries, in order.
    pub fn values(&self) -> &[Scalar] {
        self.row.palette()
    }

    /// Every entry in order, zeros included.
    pub fn dense(&self) -> impl Iterator<Item = Scalar> {
        let mut stored = self.entries().cloned().peekable();
        (0..self.axis.size())
            .map(move |position| stored.next_if(|entry| entry.0 == position).map_or(Scalar::ZERO, |entry| entry.1))
    }

    pub fn get(&self, label: &Element, cx: &Context) -> Result<Scalar> {
        Ok(self.entries().get(self.axis.position(label, cx)?))
    }

    pub(super) fn to_column(&self) -> Matrix {
        self.row.transpose()
    }

    /// The map that sends 1 to this vector.
    pub fn to_map(&self) -> Map {
        Map::new(Axis::bare(1), self.axis.clone(), self.to_column())
    }

    /// The same vector in the order of `axis`.
    pub fn over(&self, axis: &Axis, cx: &Context) -> Result<Self> {
        let reordering = self.axis.reordering_to(axis, cx)?;
        if reordering.is_identity() {
            return Ok(Self { axis: axis.or(&self.axis), ..self.clone() });
        }
        Ok(Self::of_row(axis, reordering.apply(&self.to_column())?.transpose()))
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Scalar, other: &Self, cx: &Context) -> Result<Self> {
        let other = other.over(&self.axis, cx)?;
        Ok(Self::of_row(&other.axis, self.row.plus(factor, &other.row)?))
    }

    pub fn minus(&self, other: &Self, cx: &Context) -> Result<Self> {
        self.plus(&Scalar::from(-1i64), other, cx)
    }

    pub fn scaled(&self, factor: &Scalar) -> Result<Self> {
        Ok(Self::of_row(&self.axis, self.row.scaled(factor)?))
    }

    pub fn dot(&self, other: &Self, cx: &Context) -> Result<Scalar> {
        Ok(self.entries().dot(other.over(&self.axis, cx)?.entries()))
    }

    /// The position of the first entry that is not zero.
    pub fn leading(&self, cx: &Context) -> Result<Option<usize>> {
        Ok(self.entries().leading(cx)?.map(|(position, _)| position))
    }

    /// The multiple with coprime whole entries, for a witness that is easy to check by hand.
    pub(super) fn in_whole_numbers(&self) -> Result<Self> {
        self.scaled(&Rational::factor_to_coprime(self.values().iter().filter_map(Scalar::constant)).into())
    }

    /// A hash of its entries in the order of `peer`, if the two can be compared and no parameter matters.
    pub fn hash_beside(&self, peer: &Self) -> Option<u64> {
        let is_peer = self.axis.is_labelled_like(&peer.axis);
        is_peer.then(|| hash_of_entries(&self.over(&peer.axis, &Context::CONSTANT).ok()?.row))?
    }
}
