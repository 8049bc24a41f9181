//! The few pairs of paths that must agree for a diagram to commute. This file sees only the graph.

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use std::collections::VecDeque;

/// Arrows that follow one another from `start`. With none, it is the identity.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub start: NodeIndex,
    pub arrows: Vec<EdgeIndex>,
}

impl Path {
    pub(super) fn then(mut self, arrows: impl IntoIterator<Item = EdgeIndex>) -> Self {
        self.arrows.extend(arrows);
        self
    }
}

/// The arrows out of a node with their targets, in the order in which they were written.
pub(super) fn arrows_from<N, E>(graph: &DiGraph<N, E>, node: NodeIndex) -> Vec<(EdgeIndex, NodeIndex)> {
    let mut arrows: Vec<_> = graph.edges(node).map(|edge| (edge.id(), edge.target())).collect();
    arrows.sort_unstable();
    arrows
}

/// Shortest paths from one node.
pub(super) struct Tree {
    root: NodeIndex,
    arrival: Vec<Option<(NodeIndex, EdgeIndex)>>,
    /// The arrows that lead to a node that was already reached.
    shortcuts: Vec<(NodeIndex, EdgeIndex, NodeIndex)>,
}

impl Tree {
    /// Searches outwards from `root`, until `goal` is reached if there is one.
    pub fn grow<N, E>(graph: &DiGraph<N, E>, root: NodeIndex, goal: Option<NodeIndex>) -> Self {
        let mut tree = Self { root, arrival: vec![None; graph.node_count()], shortcuts: Vec::new() };
        let mut queue = VecDeque::from([root]);
        while let Some(node) = queue.pop_front().filter(|_| !goal.is_some_and(|goal| tree.reaches(goal))) {
            for (arrow, target) in arrows_from(graph, node) {
                if tree.reaches(target) {
                    tree.shortcuts.push((node, arrow, target));
                } else {
                    tree.arrival[target.index()] = Some((node, arrow));
                    queue.push_back(target);
                }
            }
        }
        tree
    }

    pub fn reaches(&self, node: NodeIndex) -> bool {
        node == self.root || self.arrival[node.index()].is_some()
    }

    pub fn path_to(&self, mut node: NodeIndex) -> Path {
        let mut arrows = Vec::new();
        while let Some((previous, arrow)) = self.arrival[node.index()] {
            arrows.push(arrow);
            node = previous;
        }
        arrows.reverse();
        Path { start: self.root, arrows }
    }

    /// Pairs of paths with their common end. All paths from the root agree exactly when these do.
    pub fn pairs(&self) -> impl Iterator<Item = ([Path; 2], NodeIndex)> {
        self.shortcuts.iter().map(|&(from, arrow, to)| ([self.path_to(to), self.path_to(from).then([arrow])], to))
    }
}

/// Pairs of paths with the same ends, such that the diagram commutes exactly when each pair agrees.
///
/// Nodes are taken from the sinks backwards, so everything after a node is already known to commute.
/// A grid then needs one pair for each square.
pub(super) fn deciding_pairs<N, E>(graph: &DiGraph<N, E>) -> Vec<[Path; 2]> {
    let components = kosaraju_scc(graph);
    let shortest = |from, to| Tree::grow(graph, from, Some(to)).path_to(to);
    // Nodes are numbered so that arrows between components lead to higher numbers.
    let in_order: Vec<NodeIndex> = components.iter().rev().flatten().copied().collect();
    let mut number = vec![0; in_order.len()];
    for (position, node) in in_order.iter().enumerate() {
        number[node.index()] = position;
    }
    let mut reach = vec![FixedBitSet::with_capacity(in_order.len()); in_order.len()];
    let mut pairs = Vec::new();
    for component in &components {
        let Some(&node) = component.iter().min() else { continue };
        let mut reached = FixedBitSet::with_capacity(in_order.len());
        if component.len() > 1 || graph.contains_edge(node, node) {
            let tree = Tree::grow(graph, node, None);
            pairs.extend(tree.pairs().map(|(pair, _)| pair));
            // A round trip that is the identity from both ends carries the result to the other nodes.
            for &other in component.iter().filter(|&&other| other != node) {
                let round_trip = shortest(other, node).then(tree.path_to(other).arrows);
                pairs.push([Path { start: other, arrows: Vec::new() }, round_trip]);
            }
            reached.extend(in_order.iter().filter(|&&end| tree.reaches(end)).map(|end| number[end.index()]));
        } else {
            let arrows = arrows_from(graph, node);
            let via = |(arrow, next), end| Path { start: node, arrows: vec![arrow] }.then(shortest(next, end).arrows);
            for &(arrow, next) in &arrows {
                // Two first arrows need only agree where their paths first meet.
                let mut meetings = &reached & &reach[next.index()];
                while let Some(first) = meetings.minimum() {
                    let end = in_order[first];
                    let earlier = arrows.iter().find(|(_, other)| reach[other.index()].contains(first));
                    pairs.extend(earlier.map(|&earlier| [via(earlier, end), via((arrow, next), end)]));
                    meetings.difference_with(&reach[end.index()]);
                }
                reached.union_with(&reach[next.index()]);
            }
            reached.insert(number[node.index()]);
        }
        for member in component {
            reach[member.index()] = reached.clone();
        }
    }
    pairs
}
