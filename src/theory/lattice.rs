//! Models ordered by their ambiguity.

use super::Model;
use crate::exact::Context;
use crate::linear::{Claim, Result, Subspace};
use petgraph::algo::tred::dag_transitive_reduction_closure;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeRef, IntoEdgeReferences};

/// The models that share one ambiguity.
pub struct Class {
    pub models: Vec<String>,
    pub dimension: usize,
}

/// The Hasse diagram: an edge leads from an ambiguity to each least one that strictly holds it.
///
/// Comparable classes stand together, by rising dimension.
pub struct Lattice {
    pub graph: DiGraph<Class, ()>,
}

impl Lattice {
    pub fn of<'a>(models: impl IntoIterator<Item = (&'a str, &'a Model)>, cx: &Context) -> Result<Self> {
        let mut classes = classes(models, cx)?;
        // An inclusion raises the dimension, so this order is topological, as the reduction needs.
        classes.sort_by_key(|found| found.class.dimension);
        let mut inclusions = petgraph::adj::List::<(), u32>::new();
        let mut groups = UnionFind::new(classes.len());
        for _ in &classes {
            inclusions.add_node();
        }
        for (lower, inner) in classes.iter().enumerate() {
            for (upper, outer) in classes.iter().enumerate() {
                if inner.class.dimension < outer.class.dimension
                    && Claim::included(inner.ambiguity, outer.ambiguity, cx)?.holds(cx)?
                {
                    inclusions.add_edge(lower as u32, upper as u32, ());
                    groups.union(lower, upper);
                }
            }
        }
        let (hasse, _) = dag_transitive_reduction_closure(&inclusions);

        let mut first_of_group = vec![usize::MAX; classes.len()];
        for (index, found) in classes.iter().enumerate() {
            first_of_group[groups.find(index)] = first_of_group[groups.find(index)].min(found.first);
        }
        let mut shown: Vec<_> = classes.into_iter().enumerate().collect();
        shown.sort_by_key(|(index, _)| first_of_group[groups.find(*index)]);
        let mut graph = DiGraph::new();
        let mut nodes = vec![Default::default(); shown.len()];
        for (index, found) in shown {
            nodes[index] = graph.add_node(found.class);
        }
        let ends = hasse.edge_references().map(|edge| (nodes[edge.source() as usize], nodes[edge.target() as usize]));
        let mut edges: Vec<_> = ends.collect();
        edges.sort_unstable();
        for (lower, upper) in edges {
            graph.add_edge(lower, upper, ());
        }
        Ok(Self { graph })
    }
}

struct Found<'a> {
    class: Class,
    ambiguity: &'a Subspace,
    /// Where its first model came.
    first: usize,
}

fn classes<'a>(models: impl IntoIterator<Item = (&'a str, &'a Model)>, cx: &Context) -> Result<Vec<Found<'a>>> {
    let mut classes: Vec<Found> = Vec::new();
    'models: for (first, (name, model)) in models.into_iter().enumerate() {
        let (ambiguity, dimension) = (model.ambiguity(), model.ambiguity().dimension(cx)?);
        for found in &mut classes {
            let inclusion = Claim::included(ambiguity, found.ambiguity, cx)?;
            if found.class.dimension == dimension && inclusion.holds(cx)? {
                found.class.models.push(name.into());
                continue 'models;
            }
        }
        classes.push(Found { class: Class { models: vec![name.into()], dimension }, ambiguity, first });
    }
    Ok(classes)
}
