//! Values as plain data. Numbers are exact strings such as `-3/4`, and labels are as they print.

use super::{PolicySet, ShownPoint, ShownWorld};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Shown {
    Number(String),
    Truth(bool),
    Label(String),
    Sequence(Excerpt<Shown>),
    Set(Excerpt<Shown>),
    Table(Excerpt<Pair>),
    Vector(ShownVector),
    Map(ShownMap),
    Subspace(ShownSpace),
    /// With no point, the set is empty.
    Affine {
        point: Option<ShownVector>,
        directions: ShownSpace,
    },
    Lattice(ShownLattice),
    /// By its minimal generators.
    Measures(Excerpt<ShownPoint>),
    Hypothesis(Excerpt<PolicySet>),
    /// Only a picture shows more of it than a description does.
    #[serde(rename = "described")]
    World(ShownWorld),
    /// A value that is only described, such as a function.
    Described(String),
}

/// The beginning of a list, and how long the whole is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Excerpt<T> {
    /// A string, since a set can outgrow every machine integer.
    pub count: String,
    pub items: Vec<T>,
}

impl<T> Excerpt<T> {
    pub fn new(count: impl ToString, items: Vec<T>) -> Self {
        Self { count: count.to_string(), items }
    }

    pub fn is_whole(&self) -> bool {
        self.count == self.items.len().to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    pub key: String,
    pub value: Shown,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    /// A position, where there are no labels.
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownVector {
    pub size: usize,
    pub labelled: bool,
    /// Those that are not zero.
    pub entries: Excerpt<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownRow {
    pub label: String,
    pub vector: ShownVector,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownMap {
    /// The names of the index sets, where they have labels.
    pub domain: Option<String>,
    pub codomain: Option<String>,
    pub columns: Excerpt<String>,
    pub rows: Excerpt<ShownRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownSpace {
    pub dimension: usize,
    /// The dimension of the whole space, and the name of its index set.
    pub size: usize,
    pub over: Option<String>,
    pub basis: Excerpt<ShownVector>,
    /// The labels to list in a table of the basis.
    #[serde(skip)]
    pub labels: Excerpt<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Class {
    pub models: Vec<String>,
    pub dimension: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownLattice {
    pub classes: Vec<Class>,
    /// The Hasse edges, as positions in `classes`, from the smaller ambiguity to the larger.
    pub edges: Vec<[usize; 2]>,
}
