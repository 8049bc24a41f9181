//! The operations that need no entries. A notion that is written in them serves for matrices and for arbitrary maps.

use super::{Axis, Map, Result, Subspace, Vector};
use crate::exact::Context;

pub trait LinearMap: Clone {
    type Axis: Clone;
    type Space: LinearSpace<Map = Self>;

    fn identity(axis: &Self::Axis) -> Self;
    /// The multiples of the vector that is 1 everywhere.
    fn constants(axis: &Self::Axis) -> Result<Self::Space>;
    /// Of two axes that stand for one set, the one that says more about it.
    fn either(first: &Self::Axis, second: &Self::Axis) -> Self::Axis;
    fn domain(&self) -> &Self::Axis;
    fn codomain(&self) -> &Self::Axis;
    fn with_domain(&self, axis: &Self::Axis, cx: &Context) -> Result<Self>;
    fn with_codomain(&self, axis: &Self::Axis, cx: &Context) -> Result<Self>;
    fn aligned_with(&self, other: &Self, cx: &Context) -> Result<(Self, Self)>;
    fn after(&self, first: &Self, cx: &Context) -> Result<Self>;
    fn minus(&self, other: &Self, cx: &Context) -> Result<Self>;
    fn above(&self, lower: &Self, cx: &Context) -> Result<Self>;
    fn kernel(&self) -> Self::Space;
    fn image_of(&self, source: &Self::Space, cx: &Context) -> Result<Self::Space>;
    fn preimage_of(&self, target: &Self::Space, cx: &Context) -> Result<Self::Space>;
}

pub trait LinearSpace: Clone {
    type Map: LinearMap<Space = Self>;

    fn axis(&self) -> &<Self::Map as LinearMap>::Axis;
    fn over(&self, axis: &<Self::Map as LinearMap>::Axis, cx: &Context) -> Result<Self>;
    fn meet(&self, other: &Self, cx: &Context) -> Result<Self>;
}

/// Implements each method by the type's own method of that name.
macro_rules! by_own_methods {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> $result {
            Self::$name(self, $($argument),*)
        }
    )*};
}

impl LinearMap for Map {
    type Axis = Axis;
    type Space = Subspace;

    fn identity(axis: &Axis) -> Self {
        Self::identity(axis)
    }

    fn constants(axis: &Axis) -> Result<Subspace> {
        Ok(Subspace::line(&Vector::ones(axis)?))
    }

    fn either(first: &Axis, second: &Axis) -> Axis {
        first.or(second)
    }

    by_own_methods! {
        domain() -> &Axis;
        codomain() -> &Axis;
        with_domain(axis: &Axis, cx: &Context) -> Result<Self>;
        with_codomain(axis: &Axis, cx: &Context) -> Result<Self>;
        aligned_with(other: &Self, cx: &Context) -> Result<(Self, Self)>;
        after(first: &Self, cx: &Context) -> Result<Self>;
        minus(other: &Self, cx: &Context) -> Result<Self>;
        above(lower: &Self, cx: &Context) -> Result<Self>;
        kernel() -> Subspace;
        image_of(source: &Subspace, cx: &Context) -> Result<Subspace>;
        preimage_of(target: &Subspace, cx: &Context) -> Result<Subspace>;
    }
}

impl LinearSpace for Subspace {
    type Map = Map;

    by_own_methods! {
        axis() -> &Axis;
        over(axis: &Axis, cx: &Context) -> Result<Self>;
        meet(other: &Self, cx: &Context) -> Result<Self>;
    }
}
