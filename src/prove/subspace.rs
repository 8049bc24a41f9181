//! Subspaces that are built from arbitrary maps.

use super::{Axis, Letter, Map};
use crate::exact::Context;
use crate::limits::ARBITRARY_PARTS;
use crate::linear::{LinearMap, LinearSpace, Result};
use std::sync::Arc;

#[derive(Clone)]
pub struct Subspace {
    axis: Axis,
    pub(super) shape: Arc<Shape>,
    /// A bound on the size of what the subspace translates to.
    size: usize,
}

pub(super) enum Shape {
    Zero,
    Whole,
    Image(Map, Subspace),
    Preimage(Map, Subspace),
    Meet(Subspace, Subspace),
    Join(Subspace, Subspace),
}

impl Subspace {
    fn new(axis: &Axis, shape: Shape) -> Self {
        let size = match &shape {
            Shape::Zero | Shape::Whole => 1,
            Shape::Image(map, inner) | Shape::Preimage(map, inner) => {
                let words = map.size() - map.letters().count();
                map.size() + words.max(1) * inner.size + 1
            }
            Shape::Meet(left, right) | Shape::Join(left, right) => left.size + right.size,
        };
        Self { axis: axis.clone(), shape: Arc::new(shape), size }
    }

    fn bounded(axis: &Axis, shape: Shape) -> Result<Self> {
        let space = Self::new(axis, shape);
        ARBITRARY_PARTS.check(space.size)?;
        Ok(space)
    }

    pub fn zero(axis: &Axis) -> Self {
        Self::new(axis, Shape::Zero)
    }

    pub fn whole(axis: &Axis) -> Self {
        Self::new(axis, Shape::Whole)
    }

    pub(super) fn kernel_of(map: &Map) -> Self {
        Self::new(map.domain(), Shape::Preimage(map.clone(), Self::zero(map.codomain())))
    }

    pub(super) fn image_of(map: &Map, source: &Self) -> Result<Self> {
        source.axis.must_be(map.domain())?;
        Self::bounded(map.codomain(), Shape::Image(map.clone(), source.clone()))
    }

    pub(super) fn preimage_of(map: &Map, target: &Self) -> Result<Self> {
        target.axis.must_be(map.codomain())?;
        Self::bounded(map.domain(), Shape::Preimage(map.clone(), target.clone()))
    }

    pub fn join(&self, other: &Self) -> Result<Self> {
        other.axis.must_be(&self.axis)?;
        Self::bounded(&self.axis, Shape::Join(self.clone(), other.clone()))
    }

    /// v, if this is the span of one vector v.
    pub(super) fn as_line(&self) -> Option<&Map> {
        match &*self.shape {
            Shape::Image(map, source) if map.is_vector() && matches!(*source.shape, Shape::Whole) => Some(map),
            _ => None,
        }
    }

    pub(super) fn letters(&self) -> Vec<Letter> {
        match &*self.shape {
            Shape::Zero | Shape::Whole => Vec::new(),
            Shape::Image(map, inner) | Shape::Preimage(map, inner) => map.letters().chain(inner.letters()).collect(),
            Shape::Meet(left, right) | Shape::Join(left, right) => [left.letters(), right.letters()].concat(),
        }
    }
}

impl LinearSpace for Subspace {
    type Map = Map;

    fn axis(&self) -> &Axis {
        &self.axis
    }

    fn over(&self, axis: &Axis, _: &Context) -> Result<Self> {
        self.axis.must_be(axis).map(|()| self.clone())
    }

    fn meet(&self, other: &Self, _: &Context) -> Result<Self> {
        other.axis.must_be(&self.axis)?;
        Self::bounded(&self.axis, Shape::Meet(self.clone(), other.clone()))
    }
}
