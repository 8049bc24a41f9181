//! Diagrams of linear maps, between sets or between belief models.

use super::Model;
use super::paths::{Path, Tree, arrows_from, deciding_pairs};
use crate::exact::Context;
use crate::linear::{Claim, LinearMap, Map, Result, Subspace, Vector};
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub enum Object<M: LinearMap = Map> {
    Set(M::Axis),
    Model(Arc<Model<M>>),
}

pub struct Node<M: LinearMap = Map> {
    pub name: String,
    pub object: Object<M>,
}

/// A map over exactly the axes of the nodes that it joins.
pub struct Arrow<M = Map> {
    pub name: String,
    pub map: M,
}

pub struct Diagram<M: LinearMap = Map> {
    pub graph: DiGraph<Node<M>, Arrow<M>>,
}

impl<M: LinearMap> Default for Diagram<M> {
    fn default() -> Self {
        Self { graph: DiGraph::new() }
    }
}

/// Two paths with the same ends, and an input on which they differ.
#[derive(Clone)]
pub struct Disagreement {
    pub paths: [Path; 2],
    pub input: Vector,
}

impl<M: LinearMap> Object<M> {
    pub fn axis(&self) -> &M::Axis {
        match self {
            Self::Set(axis) => axis,
            Self::Model(model) => model.features(),
        }
    }
}

impl<M: LinearMap> Diagram<M> {
    /// Of the nodes whose object is the one sought: that with the name, or else the only one.
    pub fn node(&self, name: Option<&str>, is_sought: impl Fn(&Object<M>) -> bool) -> Option<NodeIndex> {
        let found: Vec<_> = self.graph.node_indices().filter(|&node| is_sought(&self.graph[node].object)).collect();
        let named = found.iter().find(|&&node| Some(self.graph[node].name.as_str()) == name);
        named.or(found.first().filter(|_| found.len() == 1)).copied()
    }

    pub fn composite(&self, path: &Path, cx: &Context) -> Result<M> {
        let identity = M::identity(self.graph[path.start].object.axis());
        path.arrows.iter().try_fold(identity, |so_far, &arrow| self.graph[arrow].map.after(&so_far, cx))
    }

    fn agreement(&self, paths: &[Path; 2], cx: &Context) -> Result<Claim<M, M::Space>> {
        Claim::equal(&self.composite(&paths[0], cx)?, &self.composite(&paths[1], cx)?, cx)
    }

    /// Claims that all hold exactly when the diagram commutes.
    pub fn commutation(&self, cx: &Context) -> Result<Vec<Claim<M, M::Space>>> {
        deciding_pairs(&self.graph).iter().map(|paths| self.agreement(paths, cx)).collect()
    }
}

impl Diagram {
    /// The nodes that a path visits.
    pub fn nodes_on(&self, path: &Path) -> impl Iterator<Item = &Node> {
        let targets = path.arrows.iter().filter_map(|&arrow| Some(self.graph.edge_endpoints(arrow)?.1));
        [path.start].into_iter().chain(targets).map(|node| &self.graph[node])
    }

    fn disagreement(&self, paths: [Path; 2], cx: &Context) -> Result<Option<Disagreement>> {
        let agreement = self.agreement(&paths, cx)?;
        Ok(agreement.counterexample(cx)?.map(|outsider| Disagreement { paths, input: outsider.vector }))
    }

    /// Two paths that differ. There are none exactly when the diagram commutes.
    pub fn first_disagreement(&self, cx: &Context) -> Result<Option<Disagreement>> {
        let mut found = deciding_pairs(&self.graph).into_iter().map(|paths| self.disagreement(paths, cx));
        found.find_map(Result::transpose).transpose()
    }

    /// Whether two paths that start at a model agree on its valid rewards.
    pub fn agree_on_valid_rewards(&self, paths: &[Path; 2], cx: &Context) -> Result<bool> {
        let Object::Model(model) = &self.graph[paths[0].start].object else { return Ok(false) };
        Claim::equal_on(&self.composite(&paths[0], cx)?, &self.composite(&paths[1], cx)?, model.valid(), cx)?.holds(cx)
    }

    pub fn shortest_path(&self, from: NodeIndex, to: NodeIndex) -> Option<Path> {
        let tree = Tree::grow(&self.graph, from, Some(to));
        tree.reaches(to).then(|| tree.path_to(to))
    }

    /// Two paths from `from` to `to` that differ.
    ///
    /// Paths that differ on the way may agree in the end, so each difference is carried onwards
    /// until it adds nothing to those that its node has already seen.
    pub fn disagreement_between(&self, from: NodeIndex, to: NodeIndex, cx: &Context) -> Result<Option<Disagreement>> {
        let mut seen: Vec<Subspace> =
            self.graph.node_weights().map(|node| Subspace::zero(node.object.axis())).collect();
        let mut open: VecDeque<_> = Tree::grow(&self.graph, from, None).pairs().collect();
        while let Some((paths, end)) = open.pop_front() {
            let difference = self.composite(&paths[0], cx)?.minus(&self.composite(&paths[1], cx)?, cx)?.image(cx)?;
            if Claim::included(&difference, &seen[end.index()], cx)?.holds(cx)? {
                continue;
            }
            if end == to {
                return self.disagreement(paths, cx);
            }
            seen[end.index()] = seen[end.index()].join(&difference, cx)?;
            let onwards = arrows_from(&self.graph, end).into_iter();
            open.extend(onwards.map(|(arrow, next)| (paths.clone().map(|path| path.then([arrow])), next)));
        }
        Ok(None)
    }
}
