//! Why claims hold, for those who ask: the maps that the paper's criteria promise, and eliminations.

use super::Explainer;
use crate::eval::error::Result;
use crate::eval::truth::{Cause, Link, Property, Truth};
use crate::eval::value::Value;
use crate::exact::Matrix;
use crate::linear::{Answer, Axis, Map};
use crate::outcome::{Criterion, EliminationStep, Finding, Witness};
use crate::syntax::tree::Relation::{Covers, ReducesTo};
use crate::theory::Model;

/// A larger map would tell a reader nothing, and may take long to find.
const MOST_ENTRIES: usize = 1_000_000;

fn as_link(truth: &Truth) -> Option<&Link> {
    if let Cause::Link(link) = &truth.reason.as_ref()?.cause { Some(link) } else { None }
}

fn is_right_step(truth: &Truth) -> bool {
    truth.holds && as_link(truth).is_some_and(|link| link.relation == ReducesTo)
}

fn is_modest(model: &Model) -> bool {
    let sizes = [model.features(), model.ontology().codomain(), model.belief().codomain()].map(Axis::size);
    (0..3).all(|index| sizes[index].saturating_mul(sizes[(index + 1) % 3]) <= MOST_ENTRIES)
}

fn written(matrix: &Matrix) -> String {
    let row = |row: crate::exact::Row| {
        (0..matrix.width()).map(|column| row.get(column).to_string()).collect::<Vec<_>>().join(", ")
    };
    format!("[[{}]]", matrix.rows().map(row).collect::<Vec<_>>().join("], ["))
}

impl Truth {
    /// The first true parts that have grounds to show. A claim can share its parts, so the search is cut short.
    pub fn parts_with_grounds(&self) -> Vec<&Self> {
        let (mut found, mut open) = (Vec::new(), vec![self]);
        for _ in 0..1_000 {
            let Some(truth) = open.pop() else { break };
            match truth.reason.as_ref().map(|reason| &reason.cause) {
                Some(Cause::Links(links)) if links.iter().any(is_right_step) => found.push(truth),
                Some(Cause::Links(parts) | Cause::Operands(parts)) => open.extend(parts.iter().rev()),
                Some(Cause::Instance(instance)) => open.push(&instance.truth),
                Some(Cause::Link(Link { relation: Covers | ReducesTo, .. }))
                | Some(Cause::Property(Property::Complete(_) | Property::Faithful(_))) => {
                    found.extend(truth.holds.then_some(truth))
                }
                _ => {}
            }
        }
        found
    }
}

impl Explainer<'_> {
    pub(super) fn grounds(&self, truth: &Truth) -> Result<Option<Witness>> {
        let (cx, Some(reason)) = (self.cx, &truth.reason) else { return Ok(None) };
        match &reason.cause {
            Cause::Links(links) => {
                let steps = links
                    .iter()
                    .filter(|link| is_right_step(link))
                    .filter_map(|link| self.right_step(link).transpose());
                Ok(Some(Witness::Links { links: steps.collect::<Result<_>>()? }))
            }
            Cause::Link(link) if link.relation == ReducesTo => self.link(link, true),
            Cause::Link(Link { sides: [(Value::Model(covering), _), (Value::Model(covered), _)], .. })
                if is_modest(covering) && is_modest(covered) =>
            {
                self.criterion(Criterion::Covering, covered.find_morphism(covering, cx)?)
            }
            Cause::Property(Property::Complete(model)) if is_modest(model) => {
                self.criterion(Criterion::Completeness, model.ontology().factor(model.belief(), model.valid(), cx)?)
            }
            Cause::Property(Property::Faithful(model)) if is_modest(model) => {
                self.criterion(Criterion::Faithfulness, model.belief().factor(model.ontology(), model.valid(), cx)?)
            }
            _ => Ok(None),
        }
    }

    fn right_step(&self, truth: &Truth) -> Result<Option<Finding>> {
        let Some((reason, link)) = truth.reason.as_ref().zip(as_link(truth)) else { return Ok(None) };
        let (claim, line) = (self.sources.text(reason.span), self.sources.line(link.at));
        Ok(Some(Finding { claim, line, holds: true, because: self.link(link, true)?.map(Box::new), hint: None }))
    }

    fn criterion(&self, criterion: Criterion, answer: Answer) -> Result<Option<Witness>> {
        answer.ok().map(|map| Ok(Witness::Criterion { criterion, map: self.shown(&map.into())? })).transpose()
    }

    pub(super) fn elimination(&self, map: &Map) -> Result<Option<Witness>> {
        let (matrix, rows) = (map.matrix()?, Axis::bare(map.codomain().size()));
        let step = |(operation, result)| EliminationStep {
            operation: super::comparison::operation(operation, &rows),
            result: written(&result),
        };
        let steps: Vec<_> = matrix.reduction_by_hand(self.cx)?.into_iter().map(step).collect();
        Ok((!steps.is_empty()).then(|| Witness::Elimination { start: written(matrix), steps }))
    }
}
