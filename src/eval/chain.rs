//! Runs a chain of comparisons, and records each link for its witness and its certificate.

use super::builtins::{Special, special};
use super::code::{Chain, Code, Op};
use super::error::{At, Error, Problem, Result};
use super::machine::Machine;
use super::orders::Orders;
use super::truth::{Cause, Link, Origin, Truth};
use super::unknown::Conditions;
use super::value::Value;
use crate::linear::Claim;
use crate::syntax::Span;
use crate::syntax::tree::Operator;
use crate::syntax::tree::Relation::{self, Equal};

impl Machine<'_> {
    fn link(
        &mut self,
        relation: Relation,
        left: &Value,
        right: &Value,
        on: Option<&Value>,
        span: Span,
    ) -> Result<bool> {
        let Some(space) = on else { return self.relate(relation, left, right, span) };
        if relation != Equal {
            return Err(Problem::Syntax(crate::syntax::Problem::OnWithoutEquation).into());
        }
        let (left, right) = self.maps(left, right, span)?;
        Ok(Claim::equal_on(&left, &right, &space.subspace(Some(left.domain()), self.cx)?, self.cx)?.holds(self.cx)?)
    }

    #[cold]
    fn hint_at_transpose(&mut self, mut error: Error, relation: Relation, left: &Value, right: &Value) -> Error {
        if relation == Equal && self.are_transposes(left, right) {
            error.hint = Some("one side is the transpose of the other".into());
        }
        error
    }

    #[inline]
    fn side(&mut self, code: &Code) -> Result<(Value, Origin)> {
        if let (true, Op::Arithmetic(first, rest)) = (self.recording, &code.op)
            && rest.iter().all(|(operator, ..)| *operator == Operator::Compose)
        {
            let known = |code: &Code| match &code.op {
                Op::Constant(value) | Op::Defined(value, _) => Some(value.clone()),
                Op::Local(slot) => Some(self.local(*slot).clone()),
                _ => None,
            };
            if let Some(factors) = [&**first].into_iter().chain(rest.iter().map(|(.., code)| code)).map(known).collect()
            {
                return Ok((self.eval(code)?, Origin::Composition(factors)));
            }
        }
        if self.journal.is_none() {
            return Ok((self.eval(code)?, Origin::Other));
        }
        let before = std::mem::replace(&mut self.origin, Origin::Other);
        let value = self.eval(code)?;
        let is_count = matches!(&code.op, Op::Call(call) if special(&call.callee) == Some(Special::Dimension));
        let origin = match &self.origin {
            Origin::Dimension(_) if !is_count => Origin::FromDimensions,
            origin => origin.clone(),
        };
        if matches!(origin, Origin::Other) {
            self.origin = before;
        }
        Ok((value, origin))
    }

    /// Every link is judged, whatever the others gave.
    pub fn chain(&mut self, chain: &Chain, span: Span) -> Result<Value> {
        let (first, mut left_origin) = self.side(&chain.first)?;
        let mut left = (first, chain.first.span);
        let on = chain.on.as_ref().map(|on| self.eval(on)).transpose()?;
        let (mut holds, mut links, mut conditions) = (true, Vec::new(), Conditions::default());
        let mut orders = (chain.links.len() > 1).then(|| Orders::new(on.as_ref()));
        orders.iter_mut().try_for_each(|orders| orders.meet(&left.0, self.cx))?;
        for (relation, at, operand) in &chain.links {
            let (right, origin) = self.side(operand)?;
            let right = (right, operand.span);
            let span = if chain.links.len() == 1 { span } else { left.1.to(operand.span) };
            if left.0.is_arbitrary() || right.0.is_arbitrary() {
                conditions.add(&self.arbitrary_link(*relation, [&left.0, &right.0], on.as_ref(), span).at(span)?)?;
            } else if on.is_none() && (matches!(left.0, Value::Unknown(_)) || matches!(right.0, Value::Unknown(_))) {
                conditions.add(&self.condition_on_unknown(*relation, &left.0, &right.0).at(span)?)?;
            } else {
                let link_holds = self.link(*relation, &left.0, &right.0, on.as_ref(), span);
                let link_holds =
                    link_holds.map_err(|error| self.hint_at_transpose(error.at(span), *relation, &left.0, &right.0))?;
                holds &= link_holds;
                let asks_solver = |side: &Value| side.is_flat() || matches!(side, Value::Map(_) | Value::Model(_));
                let journal = self.journal.filter(|_| asks_solver(&left.0) || asks_solver(&right.0));
                if self.recording || journal.is_some() {
                    let link = Link {
                        relation: *relation,
                        at: *at,
                        sides: [left, right.clone()],
                        on: on.clone(),
                        origins: [left_origin, origin.clone()],
                    };
                    let truth = Truth::because(link_holds, span, Cause::Link(link));
                    journal.iter().for_each(|journal| journal.add(truth.clone()));
                    links.extend(self.recording.then_some(truth));
                }
            }
            orders.iter_mut().try_for_each(|orders| orders.meet(&right.0, self.cx))?;
            (left, left_origin) = (right, origin);
        }
        Ok(match conditions.into_value().filter(|_| holds) {
            Some(conditions) => conditions,
            None if links.len() == 1 => links.remove(0).into(),
            None => self.truth(holds, span, || Cause::Links(links)),
        })
    }
}
