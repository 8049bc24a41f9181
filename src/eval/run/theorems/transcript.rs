//! A counterexample as source: the theorem with a value for each arbitrary object. That very text is run on matrices
//! before it is reported, so it shares nothing with the search that found it.

use super::{Run, Source, Theorem};
use crate::certificate::Support;
use crate::eval::error::Result;
use crate::exact::Context;
use crate::linear::Vector;
use crate::outcome::{Assignment, ClaimKind, Counterexample, Event, Outcome, SetSize, Verdict};
use crate::prove::{Axis, Instance, Letter};
use std::mem::{replace, take};
use std::path::Path;

pub enum Line {
    Section,
    Text(String),
    /// A declaration up to where its `=` would be.
    Arbitrary {
        name: String,
        head: String,
        object: Object,
    },
}

pub enum Object {
    Set(Axis),
    Vector(Letter),
    Map(Letter),
    Space(Letter),
    /// A subspace where the name `span` has another meaning.
    Solutions(Letter),
}

fn list(vector: &Vector) -> String {
    format!("[{}]", vector.dense().map(|entry| entry.to_string()).collect::<Vec<_>>().join(", "))
}

fn lists(vectors: &[Vector]) -> String {
    vectors.iter().map(list).collect::<Vec<_>>().join(", ")
}

fn solutions(equations: &[Vector]) -> String {
    let equation = |coefficients: &Vector| {
        let terms = coefficients.dense().zip(1..).map(|(coefficient, at)| format!("{coefficient} * r[{at}]"));
        Some(terms.collect::<Vec<_>>().join(" + ")).filter(|sum| !sum.is_empty()).map(|sum| sum + " = 0")
    };
    let equations = equations.iter().filter_map(equation).collect::<Vec<_>>().join(" and ");
    format!("{{r where {}}}", if equations.is_empty() { "true" } else { &equations })
}

impl Object {
    /// `None` for the empty set, and for the zero of each other kind.
    fn value(&self, instance: &Instance, cx: &Context) -> Result<Option<String>> {
        let (vectors, [open, close]) = match *self {
            Self::Set(ref set) => {
                return Ok(Some(instance.size(set)).filter(|&size| size > 0).map(|size| format!("1..{size}")));
            }
            Self::Vector(letter) => (instance.matrix(letter)?.columns()?, ["", ""]),
            Self::Map(letter) => (instance.matrix(letter)?.transpose()?.columns()?, ["[", "]"]),
            Self::Space(letter) | Self::Solutions(letter) if !instance.mentions(letter) => return Ok(None),
            Self::Solutions(letter) => return Ok(Some(solutions(&instance.matrix(letter)?.transpose()?.columns()?))),
            Self::Space(letter) => (instance.matrix(letter)?.kernel().basis(cx)?.columns()?, ["span(", ")"]),
        };
        let is_zero = vectors.iter().all(|vector| vector.values().iter().all(|entry| entry.vanishes()));
        Ok((!is_zero).then(|| format!("{open}{}{close}", lists(&vectors))))
    }
}

impl Theorem {
    fn instantiated(&self, instance: &Instance, claim: &Source, cx: &Context) -> Result<Counterexample> {
        let (mut example, mut depth) = (Counterexample::default(), 0);
        let mut write = |depth: usize, text: &str| {
            example.section.extend(text.lines().map(|line| format!("{}{line}\n", "  ".repeat(depth))));
        };
        for line in &self.transcript {
            match line {
                Line::Section => {
                    write(depth, if depth == 0 { "section \"A counterexample\" {" } else { "section \"within it\" {" });
                    depth += 1;
                }
                Line::Text(text) => write(depth, text),
                Line::Arbitrary { name, head, object } => {
                    let (name, value) = (name.clone(), object.value(instance, cx)?);
                    let nothing = if matches!(object, Object::Set(_)) { "{}" } else { "0" };
                    write(depth, &format!("{head} = {}", value.as_deref().unwrap_or(nothing)));
                    match (object, value) {
                        (_, None) => {}
                        (Object::Set(set), _) => example.sizes.push(SetSize { name, size: instance.size(set) }),
                        (_, Some(value)) => example.values.push(Assignment { name, value }),
                    }
                }
            }
        }
        let Source { text, is_one_claim, .. } = claim;
        write(depth, &if *is_one_claim { format!("refute {text}") } else { format!("check not ({text})") });
        (0..depth).rev().for_each(|depth| write(depth, "}"));
        Ok(example)
    }

    /// Whether the heading is that of a morphism that the theorem assumes.
    fn assumes_morphism(&self, heading: &str) -> bool {
        let is_named = |name: &str| heading.split(' ').next() == Some(name);
        self.transcript.iter().any(|line| matches!(line, Line::Arbitrary { name, .. } if is_named(name)))
    }
}

impl Run<'_> {
    /// The instance as source, if that meets the assumptions and breaks the claim.
    pub(super) fn confirmed(
        &mut self,
        theorem: &Theorem,
        instance: &Instance,
        claim: &Source,
    ) -> Option<(Counterexample, Option<Support>)> {
        let example = theorem.instantiated(instance, claim, self.cx).ok()?;
        let outcome = self.run_in_place_of(theorem, &example.section, claim).ok()?;
        // The morphisms that the theorem only claims have had verdicts of their own.
        let required = outcome.claims().filter(|claim| match claim.kind {
            ClaimKind::Check | ClaimKind::Refute => true,
            ClaimKind::Morphism => theorem.assumes_morphism(&claim.heading.text),
            ClaimKind::Arrow => false,
        });
        let is_confirmed = outcome.errors().next().is_none()
            && outcome.claims().last().is_some_and(|last| matches!(last.kind, ClaimKind::Check | ClaimKind::Refute))
            && required.clone().all(|claim| claim.verdict == Verdict::Passed);
        is_confirmed.then(|| (example, self.support_by_instance(required)))
    }

    /// Runs the text as if it stood where the theorem does, and reports nothing.
    fn run_in_place_of(&mut self, theorem: &Theorem, text: &str, claim: &Source) -> Result<Outcome> {
        let statements = self.parse(Path::new(&self.sources.name(claim.span)), text.as_bytes())?;
        // The closure has no size, so nothing leaks.
        let observe = replace(&mut self.observe, Box::leak(Box::new(|_: &Event| ())));
        let (outcome, exact_floats) = (take(&mut self.outcome), *self.scopes.exact_floats.get_mut());
        let (inner, journal) = (self.scopes.set_aside(theorem.depth), take(&mut self.scopes.journal));
        let _ = self.statements(&statements);
        self.scopes.restore(inner);
        self.scopes.journal = journal;
        (self.observe, *self.scopes.exact_floats.get_mut()) = (observe, exact_floats);
        Ok(replace(&mut self.outcome, outcome))
    }
}
