//! `not`, `and`, `or`, `implies`, `all` and `any`. Each stops at the operand that decides it, and keeps it.

use super::code::{Code, Op, Quantifier};
use super::error::{At, Result};
use super::machine::Machine;
use super::truth::{Cause, Instance, Truth};
use super::unknown::Conditions;
use super::value::Value;
use crate::limits::CERTIFIED_CASES;
use crate::syntax::Span;
use crate::syntax::tree::{Collection, Connective};
use std::ops::ControlFlow;

/// The state of an `all` or an `any`.
#[derive(Default)]
struct Search {
    /// The truth value that ends it.
    decisive: bool,
    recording: bool,
    count: usize,
    first: Option<Instance>,
    /// How many truth values to keep in `each`, for a certificate.
    room: usize,
    each: Vec<Truth>,
    deciding: Option<Instance>,
    conditions: Conditions,
}

impl Search {
    fn new(quantifier: Quantifier, machine: &Machine) -> Self {
        let room = if machine.recording && machine.journal.is_some() { CERTIFIED_CASES.most } else { 0 };
        Self { decisive: quantifier == Quantifier::Any, recording: machine.recording, room, ..Self::default() }
    }

    fn take(
        &mut self,
        claim: Value,
        span: Span,
        bindings: impl FnOnce() -> Vec<(String, Value)>,
    ) -> Result<ControlFlow<()>> {
        if !self.decisive && self.conditions.add(&claim).at(span)? {
            return Ok(ControlFlow::Continue(()));
        }
        let (truth, recording) = (claim.truth().at(span)?, self.recording);
        self.count += 1;
        if self.count <= self.room {
            self.each.push(truth.clone());
        }
        let decides = truth.holds == self.decisive;
        let instance = || match recording {
            true => Instance { bindings: bindings(), truth: truth.placed(span) },
            false => Instance { bindings: Vec::new(), truth },
        };
        if decides {
            self.deciding = Some(instance());
            return Ok(ControlFlow::Break(()));
        }
        if self.count == 1 {
            self.first = Some(instance());
        }
        Ok(ControlFlow::Continue(()))
    }

    fn finish(self, machine: &Machine, span: Span) -> Value {
        let Self { decisive, count, first, each, deciding, conditions, .. } = self;
        match (deciding, conditions.into_value()) {
            (Some(instance), _) => machine.truth(decisive, span, || Cause::Instance(instance)),
            (None, Some(conditions)) => conditions,
            (None, None) => machine.truth(!decisive, span, || Cause::Exhausted { count, first, each }),
        }
    }
}

impl Machine<'_> {
    /// A truth value, with its cause only if a claim may need it.
    pub fn truth(&self, holds: bool, span: Span, cause: impl FnOnce() -> Cause) -> Value {
        if self.recording { Truth::because(holds, span, cause()).into() } else { holds.into() }
    }

    pub fn not(&mut self, operand: &Code, span: Span) -> Result<Value> {
        let truth = self.eval(operand)?.truth().at(operand.span)?;
        Ok(self.truth(!truth.holds, span, || Cause::Operands(vec![truth.placed(operand.span)])))
    }

    pub fn logic(&mut self, connective: Connective, operands: &[Code], span: Span) -> Result<Value> {
        let (mut seen, mut conditions) = (Vec::new(), Conditions::default());
        for (index, operand) in operands.iter().enumerate() {
            let value = self.eval(operand)?;
            let is_premise = connective == Connective::Implies && index == 0;
            if let (true, Value::Arbitrary(_), [_, conclusion]) = (is_premise, &value, operands) {
                return self.implication(&value, operand.span, conclusion);
            }
            if connective != Connective::Or && !is_premise && conditions.add(&value).at(operand.span)? {
                continue;
            }
            let truth = value.truth().at(operand.span)?;
            let (decides, result) = match connective {
                Connective::And => (!truth.holds, false),
                _ => (truth.holds != is_premise, true),
            };
            if decides {
                return Ok(self.truth(result, span, || Cause::Operands(vec![truth.placed(operand.span)])));
            }
            if self.recording {
                seen.push(truth.placed(operand.span));
            }
        }
        let truth = || self.truth(connective == Connective::And, span, || Cause::Operands(seen));
        Ok(conditions.into_value().unwrap_or_else(truth))
    }

    pub fn quantified(&mut self, quantifier: Quantifier, claims: &Code, span: Span) -> Result<Value> {
        let mut search = Search::new(quantifier, self);
        match &claims.op {
            Op::Comprehension(Collection::Sequence | Collection::Set, comprehension) => {
                let _ = self.for_each(&comprehension.clauses, &mut |machine| {
                    let claim = &comprehension.items[0];
                    let value = machine.eval(claim)?;
                    search.take(value, claim.span, || machine.bindings(comprehension.patterns()))
                })?;
            }
            Op::Collection(Collection::Sequence | Collection::Set, items) => {
                for claim in items {
                    if search.take(self.eval(claim)?, claim.span, Vec::new)?.is_break() {
                        break;
                    }
                }
            }
            _ => {
                let values = self.eval(claims)?;
                return self.quantified_over(quantifier, &values, span).at(claims.span);
            }
        }
        Ok(search.finish(self, span))
    }

    /// `all` or `any` of truth values that are already computed.
    pub fn quantified_over(&self, quantifier: Quantifier, claims: &Value, span: Span) -> Result<Value> {
        let mut search = Search::new(quantifier, self);
        for (index, claim) in claims.elements()?.enumerate() {
            if search.take(claim.into(), span, || vec![("index".into(), index.into())])?.is_break() {
                break;
            }
        }
        Ok(search.finish(self, span))
    }
}
