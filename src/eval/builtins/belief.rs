//! Belief models and diagrams.

use super::Parameter::*;
use super::arguments::{Argument, decide};
use super::{Builtin, Call, Topic};
use crate::eval::error::{Problem, Result, wrong_kind};
use crate::eval::truth::{Cause, Property, Truth};
use crate::eval::value::Value;
use crate::exact::Context;
use crate::linear::{Map, Set};
use crate::syntax::Span;
use crate::theory::{Diagram, Lattice, Model, Object, row_constancy};
use petgraph::graph::NodeIndex;
use std::sync::Arc;

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Belief models and diagrams",
    setting: "set Ω = {good, bad}\nmap E : Ω -> {\"o\"} = [[1/2, 1/2]]\nmodel M = (Ω, id(Ω), E, span([1, 1]))\nmodel N = (Ω, id(Ω), E)\ndiagram D { M -> N : id(Ω) }",
    builtins: &[
        Builtin::new("ambiguity", &[Required("M")], "Λ(ker E ∩ V): the returns that feedback cannot tell from zero (Proposition 2.7).",
            "ambiguity(N) = span([1, -1])", |call| Ok(model(call, "M")?.ambiguity().clone().into())),
        Builtin::new("choice_ambiguity", &[Required("M")], "Λ({v ∈ V : Ev is constant}), whether or not M is balanced (Definition B.5).",
            "choice_ambiguity(M) = span(ones(Ω))", |call| Ok(model(call, "M")?.choice_ambiguity(call.cx)?.into())),
        Builtin::new("complete", &[Required("M"), NamedOptional("gain")], "Whether the ambiguity is 0 (Definition 2.10). With a gain c, whether ‖Λv‖ ≤ c‖Ev‖ on V: an error in the feedback grows at most c-fold in the return.",
            "complete(M, gain: 1.42) and not complete(M, gain: 1.41) and not complete(N)", complete),
        Builtin::new("faithful", &[Required("M")], "Whether a valid reward with no return gives no feedback (Definition 2.13).",
            "faithful(N)", |call| model(call, "M").and_then(|m| call.decide(&[m.faithfulness(call.cx)?], Property::Faithful(m)))),
        Builtin::new("balanced", &[Required("M")], "Whether Λ and E are row-constant and the constant rewards are valid (Definition B.2).",
            "balanced(M)", |call| model(call, "M").and_then(|m| call.decide(&m.balance(call.cx)?, Property::Balanced(m)))),
        Builtin::new("row_constant", &[Required("A")], "Whether all rows have one sum, which is not 0 (Definition B.1).",
            "row_constant(E)", |call| call.map("A").and_then(|a| call.decide(&row_constancy(&a, call.cx)?, Property::RowConstant(a)))),
        Builtin::new("compatible", &[Required("M"), Required("feedback")], "The returns that are compatible with the feedback, as an affine set (Definition 2.6).",
            "compatible(N, [3]) = [3, 3] + ambiguity(N)", compatible),
        Builtin::new("remedy", &[Required("M")], "A smallest set of trajectories whose true returns, once known, leave no ambiguity.",
            "remedy(N) = {good}", |call| Ok(Set::of(model(call, "M")?.remedy(call.cx)?, call.cx)?.into())),
        Builtin::new("is_morphism", &[Required("Φ"), Required("M"), Required("N")], "Whether Φ is a morphism from M to N (Definition 3.3).",
            "is_morphism(id(Ω), M, N)", |call| arrow(call, ["Φ", "M", "N"]).and_then(|(map, ends)| Ok(is_morphism(&map, ends, call.span, call.cx)?.into()))),
        Builtin::new("find_morphism", &[Required("M"), Required("N")], "Some morphism from M to N. Where there is none, an error with the witness that N does not cover M.",
            "is_morphism(find_morphism(M, N), M, N)", find_morphism),
        Builtin::new("is_translation", &[Required("Ψ"), Required("N"), Required("M")], "Whether Ψ is a belief-compatible ontology translation from N to M (Definition 3.4).",
            "is_translation(id(Ω), N, M)", is_translation),
        Builtin::new("commutes", &[Required("D")], "Whether all paths with the same ends are the same map, on all of its domain. The empty path counts, so a cycle must be the identity.",
            "commutes(D)", commutes),
        Builtin::new("path", &[Required("D"), Required("X"), Required("Y")], "The composite from node X to node Y. It is an error if there is no path, or the paths differ.",
            "path(D, M, N) = id(Ω)", path),
        Builtin::new("lattice", &[Rest("M")], "The classes of models with equal ambiguity, with their dimensions and Hasse edges. It takes models, one sequence of them, or a diagram.",
            "show lattice(D)", lattice),
    ],
};

fn model(call: &Call, name: &'static str) -> Result<Arc<Model>> {
    call.read(name, Value::model)
}

fn complete(call: &mut Call) -> Result<Value> {
    let model = model(call, "M")?;
    let Some(gain) = call.magnitude("gain")? else {
        return call.decide(&[model.completeness(call.cx)?], Property::Complete(model));
    };
    let bound = Arc::new(model.completeness_with_gain(&gain, call.cx)?);
    Ok(Truth::because(bound.holds(), call.span, Cause::Property(Property::Gain(model, gain, bound))).into())
}

fn compatible(call: &mut Call) -> Result<Value> {
    let model = model(call, "M")?;
    Ok(model.compatible(&call.vector("feedback", Some(model.belief().codomain()))?, call.cx)?.into())
}

/// A map between the features of two models.
fn arrow(call: &mut Call, [map, from, to]: [&'static str; 3]) -> Result<(Map, [Arc<Model>; 2])> {
    let (argument, from, to) = (call.get(map)?, model(call, from)?, model(call, to)?);
    let map = argument.read(|value| call.machine.map_between(value, from.features(), to.features(), argument.span))?;
    Ok((map, [from, to]))
}

pub fn is_morphism(map: &Map, models: [Arc<Model>; 2], span: Span, cx: &Context) -> Result<Truth> {
    decide(&models[0].morphism(map, &models[1], cx)?, Property::Morphism(map.clone(), models), span, cx)
}

fn is_translation(call: &mut Call) -> Result<Value> {
    let (map, models) = arrow(call, ["Ψ", "N", "M"])?;
    call.decide(&models[0].translation(&map, &models[1], call.cx)?, Property::Translation(map, models))
}

fn find_morphism(call: &mut Call) -> Result<Value> {
    let (source, target) = (model(call, "M")?, model(call, "N")?);
    let no_morphism = Problem::NoAnswer("there is no morphism, since the second model does not cover the first");
    Ok(source
        .find_morphism(&target, call.cx)?
        .map_err(|_| no_morphism.because(Property::Covers([target, source])))?
        .into())
}

fn diagram(value: &Value) -> Result<Arc<Diagram>> {
    if let Value::Diagram(diagram) = value { Ok(diagram.clone()) } else { Err(wrong_kind("a diagram", value)) }
}

fn commutes(call: &mut Call) -> Result<Value> {
    let diagram = call.read("D", diagram)?;
    let disagreement = diagram.first_disagreement(call.cx)?;
    Ok(Truth::because(disagreement.is_none(), call.span, Cause::Property(Property::Commutes(diagram, disagreement)))
        .into())
}

fn node(diagram: &Diagram, argument: &Argument) -> Result<NodeIndex> {
    let has_value = |object: &Object| match (object, &argument.value) {
        (Object::Model(model), Value::Model(given)) => Arc::ptr_eq(model, given),
        (Object::Set(axis), Value::Set(given)) => axis.labels().is_some_and(|set| set.is(given)),
        _ => false,
    };
    diagram.node(argument.definition, has_value).ok_or_else(|| Problem::NotANode.at(argument.span))
}

fn path(call: &mut Call) -> Result<Value> {
    let diagram = call.read("D", diagram)?;
    let (from, to) = (node(&diagram, call.get("X")?)?, node(&diagram, call.get("Y")?)?);
    let name = |node: NodeIndex| diagram.graph[node].name.clone();
    let path = diagram.shortest_path(from, to).ok_or_else(|| Problem::NoPath(name(from), name(to)))?;
    match diagram.disagreement_between(from, to, call.cx)? {
        Some(paths) => {
            Err(Problem::PathsDiffer(name(from), name(to)).because(Property::Commutes(diagram, Some(paths))))
        }
        None => Ok(diagram.composite(&path, call.cx)?.into()),
    }
}

fn lattice(call: &mut Call) -> Result<Value> {
    let mut models: Vec<(String, Arc<Model>)> = Vec::new();
    for argument in call.rest() {
        let mut add = |name: Option<&str>, value: &Value| {
            value.model().map(|model| models.push((name.unwrap_or(model.name()).into(), model)))
        };
        argument.read(|value| match value {
            Value::Diagram(diagram) => diagram.graph.node_weights().try_for_each(|node| match &node.object {
                Object::Model(model) => add(Some(&node.name), &Value::Model(model.clone())),
                Object::Set(axis) => add(None, &axis.set().into()),
            }),
            Value::Sequence(_) | Value::Set(_) => value.elements()?.try_for_each(|item| add(None, &item.into())),
            _ => add(argument.definition, value),
        })?;
    }
    Ok(Lattice::of(models.iter().map(|(name, model)| (name.as_str(), &**model)), call.cx)?.into())
}
