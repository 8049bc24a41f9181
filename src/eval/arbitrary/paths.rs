//! `path` in a diagram of arbitrary maps. It has a value where the assumptions prove that all paths agree.

use super::{Arbitrary, Assumptions};
use crate::eval::builtins::Call;
use crate::eval::error::{Problem, Result, wrong_kind};
use crate::linear::LinearMap;
use crate::prove::{Claim, Map, Prover};
use crate::theory::{Diagram, Object};
use petgraph::graph::NodeIndex;
use petgraph::visit::{Bfs, EdgeRef, Reversed, Walker};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// How many composites that may differ are followed from one node.
const MOST_COMPOSITES: usize = 8;

fn node(diagram: &Diagram<Map>, call: &Call, parameter: &'static str) -> Result<NodeIndex> {
    let argument = call.get(parameter)?;
    let has_value = |object: &Object<Map>| match (object, argument.value.as_arbitrary()) {
        (Object::Model(model), Some(Arbitrary::Model(given))) => Arc::ptr_eq(model, given),
        (Object::Set(axis), Some(Arbitrary::Set(given))) => given.must_be(axis).is_ok(),
        _ => false,
    };
    diagram.node(argument.definition, has_value).ok_or_else(|| Problem::NotANode.at(argument.span))
}

pub fn path(call: &Call) -> Result<Map> {
    let argument = call.get("D")?;
    let Some(Arbitrary::Diagram(diagram, assumptions)) = argument.value.as_arbitrary() else {
        return Err(wrong_kind("a diagram of arbitrary maps", &argument.value).at(argument.span));
    };
    composite(diagram, [node(diagram, call, "X")?, node(diagram, call, "Y")?], assumptions, call)
}

/// Paths that differ on the way may agree in the end, so each is followed until it is proved equal to an earlier one.
fn composite(
    diagram: &Diagram<Map>,
    [from, to]: [NodeIndex; 2],
    assumptions: &Assumptions,
    call: &Call,
) -> Result<Map> {
    let (assumptions, mut prover) = (assumptions.lock(), Prover::default());
    let hypotheses: Vec<_> = assumptions.iter().map(|condition| &condition.claim).collect();
    // Square by square, the proofs are far shorter than those about whole paths.
    let commutes =
        diagram.commutation(call.cx).is_ok_and(|claims| claims.iter().all(|claim| prover.proves(&hypotheses, claim)));
    let graph = &diagram.graph;
    let on_the_way: BTreeSet<_> = Bfs::new(Reversed(graph), to).iter(Reversed(graph)).collect();
    let mut known = vec![Vec::<Map>::new(); graph.node_count()];
    let mut open = VecDeque::from([(from, Map::identity(graph[from].object.axis()))]);
    while let Some((node, map)) = open.pop_front() {
        let earlier = &mut known[node.index()];
        let agreements = earlier.iter().map(|other| Claim::equal(other, &map, call.cx));
        let agreements = agreements.collect::<crate::linear::Result<Vec<_>>>()?;
        if agreements.iter().any(|agreement| commutes || prover.proves(&hypotheses, agreement)) {
            continue;
        }
        if earlier.len() == if node == to { 1 } else { MOST_COMPOSITES } {
            let problem = Problem::InTheorem("no proof was found that the paths between these nodes agree");
            return Err(problem.hint("`assume` that the diagram commutes, in a statement before this one"));
        }
        for arrow in graph.edges(node).filter(|arrow| on_the_way.contains(&arrow.target())) {
            open.push_back((arrow.target(), arrow.weight().map.after(&map, call.cx)?));
        }
        earlier.push(map);
    }
    known[to.index()].pop().ok_or_else(|| Problem::NoPath(graph[from].name.clone(), graph[to].name.clone()).into())
}
