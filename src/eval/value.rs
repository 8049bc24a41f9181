//! The values of the language.

use super::arbitrary::Arbitrary;
use super::batch::Classes;
use super::builtins::Builtin;
use super::code::Lambda;
use super::error::{Problem, Result};
use super::machine::Machine;
use super::truth::Truth;
use super::unknown::Unknown;
use crate::exact::{Context, Scalar};
use crate::linear::{self, Affine, Axis, Bulk, Element, Label, Map, Object, Sequence, Set, Subspace, Table, Vector};
use crate::theory::infra::{Hypothesis, Measures};
use crate::theory::learning::Learner;
use crate::theory::{Diagram, Lattice, Model, Plan, Posterior, World};
use std::sync::{Arc, OnceLock};
use std::{any::Any, fmt};

#[derive(Clone)]
pub enum Value {
    Number(Scalar),
    Truth(Truth),
    Label(Label),
    Sequence(Sequence),
    Set(Set),
    Table(Table),
    Vector(Arc<Vector>),
    Map(Arc<Map>),
    Space(Arc<Subspace>),
    /// The span of no vectors: the zero subspace, of whichever space it meets.
    EmptySpan,
    Affine(Arc<Affine>),
    Model(Arc<Model>),
    Diagram(Arc<Diagram>),
    Lattice(Arc<Lattice>),
    World(Arc<World>),
    Learner(Arc<Learner>),
    Hypothesis(Arc<Hypothesis>),
    Measures(Arc<Measures>),
    Function(Arc<Function>),
    Unknown(Arc<Unknown>),
    Arbitrary(Arc<Arbitrary>),
}

pub enum Function {
    Closure {
        lambda: Arc<Lambda>,
        captured: Vec<Value>,
        bulk: Bulk,
        classes: OnceLock<Arc<Classes>>,
    },
    Builtin(&'static Builtin),
    /// The rows of h*.
    Pullback(Value, Bulk),
    /// The rows of B.
    Posterior(Box<Posterior>, Bulk),
    Plan(Plan),
}

/// Makes `Value::from` wrap each of these types in its variant.
macro_rules! wrapped {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Value {
            fn from(inner: $type) -> Self {
                Self::$variant(inner.into())
            }
        }
    )*};
}

wrapped! {
    Number(Scalar), Number(usize), Truth(Truth), Truth(bool), Sequence(Sequence), Set(Set), Table(Table),
    Vector(Vector), Map(Map), Space(Subspace), Affine(Affine), Model(Model), Diagram(Diagram), Lattice(Lattice),
    World(World), Learner(Learner), Hypothesis(Hypothesis), Measures(Measures),
    Function(Function), Unknown(Unknown)
}

impl From<Element> for Value {
    #[inline]
    fn from(element: Element) -> Self {
        match element {
            Element::Number(number) => Self::Number(number),
            Element::Bool(truth) => truth.into(),
            Element::Label(label) => Self::Label(label),
            Element::Sequence(sequence) => Self::Sequence(sequence),
            Element::Set(set) => Self::Set(set),
            Element::Table(table) => Self::Table(table),
            // This module makes every object, and makes it from a value.
            Element::Object(_) => Self::inside(&element).cloned().unwrap_or(Self::ZERO),
        }
    }
}

impl From<&Element> for Value {
    #[inline]
    fn from(element: &Element) -> Self {
        element.clone().into()
    }
}

impl From<Value> for Element {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number),
            Value::Truth(truth) => Self::Bool(truth.holds),
            Value::Label(label) => Self::Label(label),
            Value::Sequence(sequence) => Self::Sequence(sequence),
            Value::Set(set) => Self::Set(set),
            Value::Table(table) => Self::Table(table),
            other => Self::Object(Arc::new(Box::new(other))),
        }
    }
}

/// Whether the columns and the rows of a value have labels.
fn labelled(value: &Value) -> [bool; 2] {
    match value {
        Value::Map(map) => [map.domain(), map.codomain()].map(|axis| axis.labels().is_some()),
        other => [other.ambient().is_some_and(|axis| axis.labels().is_some()), false],
    }
}

impl Object for Value {
    fn equals(&self, other: &Element, cx: &Context) -> linear::Result<bool> {
        let other = Value::from(other);
        // A list would equal two vectors that differ only in their order, and no set could hold all three.
        let equal = match labelled(self) != labelled(&other)
            && !matches!(other, Self::Number(_) | Self::Label(_) | Self::Truth(_) | Self::Set(_))
            && !other.is_zero(cx).unwrap_or(false)
            && other.as_table().is_none()
        {
            true => Err(Problem::LabelsInSet(self.kind(), other.described()).into()),
            false => Machine::without_calls(cx).equal(self, &other),
        };
        equal.map_err(|error| match error.problem {
            Problem::Linear(error) => error,
            other => linear::Error::Incomparable(other.to_string().into()),
        })
    }

    fn hash_beside(&self, peer: &Element) -> Option<u64> {
        match (self, Self::inside(peer)?) {
            (Self::Vector(vector), Self::Vector(peer)) => vector.hash_beside(peer),
            (Self::Map(map), Self::Map(peer)) => map.hash_beside(peer),
            _ => None,
        }
    }

    fn bulk(&self) -> Bulk {
        let of_axes = |axes: &[&Axis]| Bulk::behind(axes.iter().filter_map(|axis| axis.labels()).map(Set::bulk));
        match self {
            Self::Sequence(sequence) => sequence.bulk(),
            Self::Set(set) => set.bulk(),
            Self::Table(table) => table.bulk(),
            Self::Truth(truth) => truth.bulk(),
            Self::Vector(vector) => Bulk { depth: of_axes(&[vector.axis()]).depth, ..vector.bulk() },
            Self::Map(map) => Bulk { parts: map.bulk().parts, ..of_axes(&[map.domain(), map.codomain()]) },
            Self::Space(space) => of_axes(&[space.axis()]),
            Self::Affine(affine) => of_axes(&[affine.axis()]),
            Self::Model(model) => of_axes(&[model.features(), model.ontology().codomain(), model.belief().codomain()]),
            Self::World(world) => world.bulk(),
            Self::Learner(learner) => learner.bulk(),
            Self::Hypothesis(hypothesis) => hypothesis.tree.bulk(),
            Self::Measures(measures) => measures.tree.bulk(),
            Self::Unknown(unknown) => of_axes(&[unknown.index_set()]),
            Self::Function(function) => match &**function {
                Function::Closure { bulk, .. } | Function::Pullback(_, bulk) | Function::Posterior(_, bulk) => *bulk,
                Function::Plan(plan) => plan.0.bulk(),
                Function::Builtin(_) => Bulk::default(),
            },
            Self::Number(number) => Bulk::of_numbers([number]),
            Self::Label(_) | Self::EmptySpan | Self::Diagram(_) | Self::Lattice(_) | Self::Arbitrary(_) => {
                Bulk::default()
            }
        }
    }
}

impl Value {
    pub const ZERO: Self = Self::Number(Scalar::ZERO);

    /// The value that an object stands for.
    pub fn inside(element: &Element) -> Option<&Self> {
        let Element::Object(object) = element else { return None };
        (&***object as &dyn Any).downcast_ref()
    }

    /// The value as a member of a set or a key of a table, where a vector without labels is its list.
    pub fn into_member(self) -> Element {
        match self {
            Self::Vector(vector) if vector.axis().labels().is_none() => Element::Sequence(list_of(&vector)),
            other => other.into(),
        }
    }

    /// Whether this is the number 0, which is the zero of every kind.
    pub fn is_zero(&self, cx: &Context) -> Result<bool> {
        Ok(matches!(self, Self::Number(number) if cx.is_zero(number)?))
    }

    /// Whether this is a subspace or an affine set.
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Space(_) | Self::EmptySpan | Self::Affine(_))
    }

    /// The value as a table, which `{}` is too.
    pub fn as_table(&self) -> Option<Table> {
        match self {
            Self::Table(table) => Some(table.clone()),
            Self::Set(set) if set.is_empty() => Some(Table::empty()),
            _ => None,
        }
    }

    pub fn as_function(&self) -> Option<&Function> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    pub fn as_builtin(&self) -> Option<&'static Builtin> {
        if let Function::Builtin(builtin) = self.as_function()? { Some(builtin) } else { None }
    }

    /// Refuses a value that would be too deep or too large to compare, print or free.
    #[inline]
    pub fn within_limits(self) -> Result<Self> {
        if !matches!(self, Self::Number(_) | Self::Label(_)) {
            self.bulk().check()?;
        }
        Ok(self)
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "a truth value",
            Self::Label(_) => "a label",
            Self::Sequence(_) => "a sequence",
            Self::Set(_) => "a set",
            Self::Table(_) => "a table",
            Self::Vector(_) => "a vector",
            Self::Map(_) => "a map",
            Self::Space(_) | Self::EmptySpan => "a subspace",
            Self::Affine(_) => "an affine set",
            Self::Model(_) => "a model",
            Self::Diagram(_) => "a diagram",
            Self::Lattice(_) => "a lattice",
            Self::World(_) => "a world",
            Self::Learner(_) => "an agent",
            Self::Hypothesis(_) => "a hypothesis",
            Self::Measures(_) => "a set of a-measures",
            Self::Function(_) => "a function",
            Self::Unknown(unknown) => unknown.kind(),
            Self::Arbitrary(arbitrary) => arbitrary.kind(),
        }
    }

    /// The value as an error message quotes it.
    pub fn quoted(&self) -> String {
        linear::brief(self, 120)
    }

    /// The kind of the value, with the value itself where that is short.
    pub fn described(&self) -> String {
        match self {
            Self::Number(_) | Self::Label(_) | Self::Sequence(_) | Self::Table(_) | Self::Model(_) => {
                self.kind().replacen("a ", "the ", 1) + " " + &linear::brief(self, 60)
            }
            Self::Set(set) => format!("the set {}", linear::brief(set, 60)),
            Self::Truth(truth) => format!("`{}`", truth.holds),
            _ => self.kind().into(),
        }
    }
}

/// Every entry of a vector, as a sequence.
pub fn list_of(vector: &Vector) -> Sequence {
    vector.dense().map(Element::Number).collect()
}

/// Prints what needs no computation. `explain` shows the rest.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(_) | Self::Truth(_) | Self::Label(_) | Self::Sequence(_) | Self::Set(_) | Self::Table(_) => {
                Element::from(self.clone()).fmt(out)
            }
            Self::Vector(vector) if vector.axis().labels().is_none() => Element::Sequence(list_of(vector)).fmt(out),
            Self::Vector(vector) => {
                out.write_str("{")?;
                for (index, (position, entry)) in vector.entries().iter().enumerate() {
                    write!(out, "{}{}: {entry}", if index == 0 { "" } else { ", " }, vector.axis().label(position))?;
                }
                out.write_str("}")
            }
            Self::Model(model) => out.write_str(model.name()),
            _ => out.write_str(self.kind()),
        }
    }
}
