//! Values that depend on the arbitrary objects of a theorem.
//!
//! They are a kind of their own, with no size and no entry, so every operation that is not listed in this folder
//! refuses them. A claim about them is not a truth value either: it is collected, and decided by its statement.

mod builtins;
mod claims;
mod declare;
mod operators;
mod paths;

pub use claims::{Assumptions, Condition, Goal};

use super::error::{Error, Problem, Result, wrong_kind};
use super::value::Value;
use crate::exact::{Context, Rational, Scalar};
use crate::linear::{LinearMap, LinearSpace};
use crate::prove::{Axis, Map, Subspace};
use crate::syntax::tree::Name;
use crate::theory::{Diagram, Model};
use std::sync::Arc;

pub enum Arbitrary {
    Set(Axis),
    /// As the map that sends 1 to it.
    Vector(Map),
    Map(Map),
    Space(Subspace),
    Model(Arc<Model<Map>>),
    /// With the assumptions of its theorem, which `path` needs.
    Diagram(Diagram<Map>, Assumptions),
    /// All of these.
    Claim(Vec<Goal>),
}

impl From<Arbitrary> for Value {
    fn from(arbitrary: Arbitrary) -> Self {
        Self::Arbitrary(arbitrary.into())
    }
}

/// The error for something that only matrices can answer.
pub fn needs_matrices(what: impl Into<String>) -> Error {
    Problem::NeedsMatrices(what.into()).hint("a theorem knows no entries, sizes or negations")
}

fn constant(number: &Scalar) -> Result<&Rational> {
    number.constant().ok_or_else(|| needs_matrices("a coefficient that depends on a parameter"))
}

impl Arbitrary {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Set(_) => "an arbitrary set",
            Self::Vector(_) => "an arbitrary vector",
            Self::Map(_) => "an arbitrary map",
            Self::Space(_) => "an arbitrary subspace",
            Self::Model(_) => "an arbitrary model",
            Self::Diagram(..) => "a diagram of arbitrary maps",
            Self::Claim(_) => "a claim about arbitrary objects",
        }
    }

    /// `None` for a field that no model has.
    pub fn field(model: &Model<Map>, field: &Name) -> Option<Self> {
        Some(match field.text.as_str() {
            "features" => Self::Set(model.features().clone()),
            "ontology" => Self::Map(model.ontology().clone()),
            "belief" => Self::Map(model.belief().clone()),
            "valid" => Self::Space(model.valid().clone()),
            _ => return None,
        })
    }
}

/// Where the sets are known, 0 is the zero of each kind.
impl Value {
    pub fn as_arbitrary(&self) -> Option<&Arbitrary> {
        if let Self::Arbitrary(arbitrary) = self { Some(arbitrary) } else { None }
    }

    pub fn is_arbitrary(&self) -> bool {
        matches!(self, Self::Arbitrary(_))
    }

    pub fn arbitrary_set(&self) -> Result<Axis> {
        match self.as_arbitrary() {
            Some(Arbitrary::Set(axis)) => Ok(axis.clone()),
            _ => Err(wrong_kind("an arbitrary set", self).hint("`set X` in a theorem declares one")),
        }
    }

    pub fn arbitrary_model(&self) -> Result<Arc<Model<Map>>> {
        match self.as_arbitrary() {
            Some(Arbitrary::Model(model)) => Ok(model.clone()),
            _ => Err(wrong_kind("an arbitrary model", self)),
        }
    }

    pub fn arbitrary_map(&self, ends: Option<[&Axis; 2]>, cx: &Context) -> Result<Map> {
        match (self.as_arbitrary(), ends) {
            (Some(Arbitrary::Map(map)), None) => Ok(map.clone()),
            (Some(Arbitrary::Map(map)), Some([from, to])) => Ok(map.with_domain(from, cx)?.with_codomain(to, cx)?),
            (_, Some([from, to])) if self.is_zero(cx)? => Ok(Map::zero(from, to)),
            _ => Err(wrong_kind("an arbitrary map", self)),
        }
    }

    fn arbitrary_vector(&self, axis: Option<&Axis>, cx: &Context) -> Result<Map> {
        match (self.as_arbitrary(), axis) {
            (Some(Arbitrary::Vector(vector)), _) => Ok(vector.with_codomain(axis.unwrap_or(vector.codomain()), cx)?),
            (_, Some(axis)) if self.is_zero(cx)? => Ok(Map::zero_vector(axis)),
            _ => Err(wrong_kind("an arbitrary vector", self)),
        }
    }

    fn arbitrary_space(&self, axis: Option<&Axis>, cx: &Context) -> Result<Subspace> {
        match (self.as_arbitrary(), axis) {
            (Some(Arbitrary::Space(space)), _) => Ok(space.over(axis.unwrap_or(space.axis()), cx)?),
            (_, Some(axis)) if matches!(self, Self::EmptySpan) || self.is_zero(cx)? => Ok(Subspace::zero(axis)),
            _ => Err(wrong_kind("an arbitrary subspace", self)),
        }
    }
}

/// Two values of one kind over the same sets, of which at least one is arbitrary.
enum Pair {
    Vectors(Map, Map),
    Maps(Map, Map),
    Spaces(Subspace, Subspace),
}

impl Pair {
    fn of(left: &Value, right: &Value, cx: &Context) -> Result<Option<Self>> {
        Ok(Some(match left.as_arbitrary().or(right.as_arbitrary()) {
            Some(Arbitrary::Vector(vector)) => {
                let axis = Some(vector.codomain());
                Self::Vectors(left.arbitrary_vector(axis, cx)?, right.arbitrary_vector(axis, cx)?)
            }
            Some(Arbitrary::Map(map)) => {
                let ends = Some([map.domain(), map.codomain()]);
                Self::Maps(left.arbitrary_map(ends, cx)?, right.arbitrary_map(ends, cx)?)
            }
            Some(Arbitrary::Space(space)) => {
                let axis = Some(space.axis());
                Self::Spaces(left.arbitrary_space(axis, cx)?, right.arbitrary_space(axis, cx)?)
            }
            _ => return Ok(None),
        }))
    }
}
