//! What pictures are drawn from.

use super::{Excerpt, ShownLattice, ShownMap, ShownSpace, ShownVector, Verdict};
use crate::limits::Limit;
use serde::Serialize;

#[derive(Clone, Debug)]
pub enum Picture {
    Diagram(ShownDiagram),
    Lattice(ShownLattice),
    World(ShownWorld),
    Map(ShownMap),
    /// With the labels to list.
    Vector(ShownVector, Excerpt<String>),
    Subspace(ShownSpace),
}

#[derive(Clone, Debug)]
pub struct ShownDiagram {
    pub of_models: bool,
    pub nodes: Vec<String>,
    /// The dimension of each model's ambiguity, where these are known.
    pub ambiguities: Option<Vec<usize>>,
    pub arrows: Vec<ShownArrow>,
}

#[derive(Clone, Debug)]
pub struct ShownArrow {
    /// Positions among the nodes.
    pub ends: [usize; 2],
    pub name: String,
    /// On the claim that it is a morphism. There is none between sets, or where a theorem assumes it.
    pub verdict: Option<Verdict>,
    pub(crate) anchor: Option<Anchor>,
}

/// The point of a source at which a morphism is claimed. It ties an arrow to its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Anchor {
    pub(crate) source: usize,
    pub(crate) offset: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct ShownWorld {
    pub description: String,
    /// Those that can be reached, nearest to the start first, unless they are too many to draw.
    #[serde(skip)]
    pub states: Result<Vec<ShownState>, Limit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownState {
    pub name: String,
    /// The chance to start here, unless it is 0.
    pub start: Option<String>,
    pub observations: Vec<Chance<String>>,
    /// None where the episode ends.
    pub moves: Vec<ShownMove>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownMove {
    pub action: String,
    /// By their positions among the states.
    pub outcomes: Vec<Chance<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chance<T> {
    pub of: T,
    pub value: String,
}
