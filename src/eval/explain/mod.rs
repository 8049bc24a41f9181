//! Turns the reason that a truth value carries into a witness, and values into plain data.
//!
//! Nothing here decides a claim. Witnesses come from reduced echelon bases in set order, so they depend
//! on no algorithm.

mod comparison;
mod grounds;
mod infra;
mod learning;
mod property;
mod rounding;
mod shown;
mod slips;

use super::error::Result;
use super::sources::Sources;
use super::truth::{Cause, Instance, Property, Truth};
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Vector, brief};
use crate::outcome::{Binding, Equation, Excerpt, Finding, Gap, Term, Witness};
use crate::syntax::Span;

pub struct Explainer<'a> {
    cx: &'a Context,
    sources: &'a Sources,
    /// How many more findings may get a reason. A claim can share its parts exponentially often.
    reasons_left: usize,
}

/// How much of a list, and of one label, an outcome keeps.
const MOST_ITEMS: usize = 1_000;
const LONGEST_LABEL: usize = 2_000;
/// A side whose source is longer is called by its position.
const LONGEST_NAME: usize = 32;

fn label(element: &impl std::fmt::Display) -> String {
    brief(element, LONGEST_LABEL)
}

impl<'a> Explainer<'a> {
    pub fn new(cx: &'a Context, sources: &'a Sources) -> Self {
        Self { cx, sources, reasons_left: 200 }
    }

    pub fn finding(&mut self, truth: &Truth) -> Result<Option<Finding>> {
        let Some(reason) = &truth.reason else { return Ok(None) };
        let (claim, mut line) = (self.sources.text(reason.span), self.sources.line(reason.span));
        if let Cause::Link(link) = &reason.cause {
            line = self.sources.line(link.at);
        }
        self.reasons_left = self.reasons_left.saturating_sub(1);
        let because = if self.reasons_left == 0 { None } else { self.witness(&reason.cause, truth.holds)? };
        let hint = match &reason.cause {
            Cause::Link(link) if because.is_some() && !truth.holds => self.slip(link),
            _ => None,
        };
        Ok(Some(Finding { claim, line, holds: truth.holds, because: because.map(Box::new), hint }))
    }

    fn witness(&mut self, cause: &Cause, holds: bool) -> Result<Option<Witness>> {
        Ok(match cause {
            Cause::Given => None,
            Cause::Link(link) => self.link(link, holds)?,
            Cause::Links(links) => Some(Witness::Links { links: self.links(links)? }),
            Cause::Operands(operands) => {
                let findings = operands.iter().filter_map(|operand| self.finding(operand).transpose());
                Some(Witness::Operands { operands: findings.collect::<Result<_>>()? })
            }
            Cause::Instance(instance) => self.instance(instance)?,
            Cause::Exhausted { count, first, .. } => {
                let example = first.as_ref().map(|first| self.instance(first)).transpose()?.flatten();
                Some(Witness::Exhausted { count: *count, example: example.map(Box::new) })
            }
            Cause::Property(Property::Empty(value, span)) if !holds => {
                self.values([(self.name(*span, "it"), value)])?
            }
            Cause::Property(property @ Property::Influence(..)) => self.property(property)?,
            Cause::Property(_) if holds => None,
            Cause::Property(property) => self.property(property)?,
        })
    }

    /// The links that hold need no reason.
    fn links(&mut self, links: &[Truth]) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for link in links {
            let reasons_left = std::mem::replace(&mut self.reasons_left, if link.holds { 0 } else { 2 });
            findings.extend(self.finding(link)?);
            self.reasons_left = reasons_left;
        }
        Ok(findings)
    }

    fn instance(&mut self, instance: &Instance) -> Result<Option<Witness>> {
        let binding = |(name, value): &(String, Value)| Ok(Binding { name: name.clone(), value: self.printed(value)? });
        let bindings = instance.bindings.iter().map(binding).collect::<Result<_>>()?;
        Ok(self.finding(&instance.truth)?.map(|finding| Witness::Instance { bindings, finding }))
    }

    /// What to call the expression at `span`.
    fn name(&self, span: Span, otherwise: &str) -> String {
        Some(self.sources.text(span))
            .filter(|text| text.chars().count() <= LONGEST_NAME)
            .unwrap_or_else(|| otherwise.into())
    }

    /// Where two vectors first differ.
    fn gap(&self, left: &Vector, right: &Vector) -> Result<Option<Gap>> {
        let right = right.over(left.axis(), self.cx)?;
        let differences = self.nonzero(&left.minus(&right, self.cx)?)?;
        Ok(differences.first().map(|&(position, _)| Gap {
            at: label(&right.axis().label(position)),
            values: [left, &right].map(|side| side.entries().get(position).to_string()),
            count: differences.len(),
        }))
    }

    fn nonzero(&self, vector: &Vector) -> Result<Vec<(usize, Scalar)>> {
        let mut entries = Vec::new();
        for (position, value) in vector.entries().cloned() {
            if !self.cx.is_zero(&value)? {
                entries.push((position, value));
            }
        }
        Ok(entries)
    }

    /// An equation that every point of `set` satisfies, and `vector` does not.
    fn equation(&self, vector: &Vector, set: &Affine) -> Result<Option<Equation>> {
        let Some(point) = set.point(self.cx)? else { return Ok(None) };
        let offset = vector.minus(&point, self.cx)?;
        let Some(coefficients) = set.directions().separating_equation(&offset, self.cx)? else { return Ok(None) };
        let (vector, terms) = (vector.over(coefficients.axis(), self.cx)?, self.nonzero(&coefficients)?);
        let term = |(position, coefficient): &(usize, Scalar)| Term {
            coefficient: coefficient.to_string(),
            part: None,
            label: label(&vector.axis().label(*position)),
            entry: vector.entries().get(*position).to_string(),
        };
        Ok(Some(Equation {
            terms: Excerpt::new(terms.len(), terms.iter().take(MOST_ITEMS).map(term).collect()),
            required: coefficients.dot(&point, self.cx)?.to_string(),
            found: coefficients.dot(&vector, self.cx)?.to_string(),
        }))
    }
}
