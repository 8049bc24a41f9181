//! The built-in functions. Each is one entry in the table of its topic, from which come its calls,
//! its line in `docs/builtins.md` and the "did you mean" hints.

mod arguments;
mod belief;
mod callbacks;
mod collections;
mod decision;
mod infra;
mod learning;
mod linear_algebra;
mod load;

pub(super) use arguments::{Argument, Call};
pub(super) use belief::is_morphism;
pub(super) use load::load;

use super::code::{Code, Op, Quantifier};
use super::error::Result;
use super::value::Value;
use crate::theory::TrajectoryPart;

pub struct Builtin {
    pub name: &'static str,
    parameters: &'static [Parameter],
    pub summary: &'static str,
    /// A claim that holds after the `setting` of its topic.
    pub example: &'static str,
    run: fn(&mut Call) -> Result<Value>,
}

pub struct Topic {
    pub title: &'static str,
    /// The definitions that the examples use.
    pub setting: &'static str,
    pub builtins: &'static [Builtin],
}

pub const TOPICS: &[Topic] = &[
    collections::TOPIC,
    linear_algebra::TOPIC,
    belief::TOPIC,
    decision::TOPIC,
    learning::TOPIC,
    infra::TOPIC,
    load::TOPIC,
];

#[derive(Clone, Copy)]
enum Parameter {
    Required(&'static str),
    Optional(&'static str),
    /// Any number of arguments.
    Rest(&'static str),
    /// Given by name only.
    Named(&'static str),
    NamedOptional(&'static str),
}

impl Parameter {
    fn name(self) -> &'static str {
        let (Self::Required(name)
        | Self::Optional(name)
        | Self::Rest(name)
        | Self::Named(name)
        | Self::NamedOptional(name)) = self;
        name
    }
}

impl Builtin {
    const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        summary: &'static str,
        example: &'static str,
        run: fn(&mut Call) -> Result<Value>,
    ) -> Self {
        Self { name, parameters, summary, example, run }
    }

    /// How a call is written, with what may be left out in square brackets.
    pub fn signature(&self) -> String {
        let written = self.parameters.iter().map(|parameter| match parameter {
            Parameter::Required(name) => (*name).into(),
            Parameter::Optional(name) => format!("[{name}]"),
            Parameter::Rest(name) => format!("{name}, …"),
            Parameter::Named(name) => format!("{name}:"),
            Parameter::NamedOptional(name) => format!("[{name}:]"),
        });
        format!("{}({})", self.name, written.collect::<Vec<_>>().join(", "))
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    TOPICS.iter().flat_map(|topic| topic.builtins)
}

/// The built-ins that the resolver or a batch must know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Special {
    Quantifier(Quantifier),
    Exists,
    MayHaveNoAnswer,
    Load,
    Dimension,
    Visits,
    Part(TrajectoryPart),
    /// It reads the names of its arguments.
    ByName,
}

pub(super) fn special(callee: &Code) -> Option<Special> {
    let (Op::Constant(value) | Op::Defined(value, _)) = &callee.op else { return None };
    Some(match value.as_builtin()?.name {
        "all" => Special::Quantifier(Quantifier::All),
        "any" => Special::Quantifier(Quantifier::Any),
        "load" => Special::Load,
        "dim" | "rank" => Special::Dimension,
        "visits" => Special::Visits,
        "states" => Special::Part(TrajectoryPart::States),
        "actions" => Special::Part(TrajectoryPart::Actions),
        "steps" => Special::Part(TrajectoryPart::Steps),
        "path" | "lattice" => Special::ByName,
        "exists" => Special::Exists,
        "inverse" | "factor" | "lift" | "find_morphism" | "update" | "renormalize" => Special::MayHaveNoAnswer,
        _ => return None,
    })
}

/// What to write for a name that other systems have.
pub(super) fn advice_for(name: &str) -> Option<&'static str> {
    Some(match name {
        "len" | "length" | "count" | "card" => "did you mean `size`?",
        "kernel" | "null" | "nullspace" | "null_space" => "did you mean `ker`?",
        "image" | "columnspace" => "did you mean `im`?",
        "dimension" => "did you mean `dim`?",
        "determinant" => "did you mean `det`?",
        "inv" => "did you mean `inverse`?",
        "identity" | "eye" => "the identity on a set is `id(X)`",
        "range" => "a range is written `1..n`, with both ends included",
        "sqrt" | "exp" | "log" | "pi" => "all numbers here are rational",
        "True" | "TRUE" | "False" | "FALSE" => "the truth values are `true` and `false`",
        "_" => "`_` ignores a part of a pattern, and has no value",
        _ if name.ends_with('ᵀ') => "a transpose is written `transpose(A)`",
        _ => return None,
    })
}
