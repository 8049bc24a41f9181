//! The built-ins that need no entries, on arbitrary objects.

use super::paths::path;
use super::{Arbitrary, needs_matrices};
use crate::eval::builtins::Call;
use crate::eval::error::{At, Result, wrong_kind};
use crate::eval::value::Value;
use crate::linear::{LinearMap, LinearSpace};
use crate::prove::{Claim, Map, Subspace};
use crate::theory::row_constancy;

impl Arbitrary {
    /// A call with at least one arbitrary argument.
    pub fn call(call: &mut Call) -> Result<Value> {
        let cx = call.cx;
        let set = || call.read("X", Value::arbitrary_set);
        let map = || call.read("A", |value| value.arbitrary_map(None, cx));
        let model = |name| call.read(name, Value::arbitrary_model);
        let claims = |claims: &[Claim]| Self::claims(claims.to_vec(), call.span);
        let result = match call.function() {
            "id" => Self::Map(Map::identity(&set()?)),
            "whole" => Self::Space(Subspace::whole(&set()?)),
            "ones" => Self::Vector(set()?.ones()?),
            "domain" => Self::Set(map()?.domain().clone()),
            "codomain" if !map()?.codomain().is_single() => return Err(needs_matrices("the codomain of a `stack`")),
            "codomain" => Self::Set(map()?.codomain().clone()),
            "stack" => Self::Map(map()?.above(&call.read("B", |value| value.arbitrary_map(None, cx))?, cx)?),
            "path" => Self::Map(path(call)?),
            "ker" => Self::Space(map()?.kernel()),
            "im" => Self::Space(map()?.image(cx)?),
            "preimage" => {
                let map = map()?;
                let target = call.read("W", |value| value.arbitrary_space(Some(map.codomain()), cx))?;
                Self::Space(map.preimage_of(&target, cx)?)
            }
            "span" => Self::Space(span(call)?),
            "ambiguity" => Self::Space(model("M")?.ambiguity().clone()),
            "choice_ambiguity" => Self::Space(model("M")?.choice_ambiguity(cx)?),
            "complete" if call.optional("gain").is_some() => return Err(needs_matrices("a gain")),
            "complete" => claims(&[model("M")?.completeness(cx)?]),
            "faithful" => claims(&[model("M")?.faithfulness(cx)?]),
            "balanced" => claims(&model("M")?.balance(cx)?),
            "row_constant" => claims(&row_constancy(&map()?, cx)?),
            "is_morphism" => {
                let (from, to) = (model("M")?, model("N")?);
                let map = call.read("Φ", |value| value.arbitrary_map(Some([from.features(), to.features()]), cx))?;
                claims(&from.morphism(&map, &to, cx)?)
            }
            "commutes" => claims(&call.read("D", |value| match value.as_arbitrary() {
                Some(Self::Diagram(diagram, _)) => Ok(diagram.commutation(cx)?),
                _ => Err(wrong_kind("a diagram", value)),
            })?),
            other => return Err(needs_matrices(format!("`{other}`"))),
        };
        Ok(result.into())
    }
}

fn span(call: &Call) -> Result<Subspace> {
    let mut span: Option<Subspace> = None;
    for argument in call.rest() {
        let items = argument.value.as_sequence()?.filter(|_| call.rest().len() == 1);
        for value in items.map_or(vec![argument.value.clone()], |items| items.iter().map(Value::from).collect()) {
            if !value.is_zero(call.cx)? {
                let vector = value.arbitrary_vector(span.as_ref().map(Subspace::axis), call.cx).at(argument.span)?;
                let line = vector.image(call.cx)?;
                span = Some(span.map_or(Ok(line.clone()), |span| span.join(&line))?);
            }
        }
    }
    span.ok_or_else(|| wrong_kind("an arbitrary vector", &Value::EmptySpan))
}
