//! Operators of one level in a row, such as `a + b - c`, in time that grows with the length of the row.

use super::code::Code;
use super::error::{At, Result};
use super::machine::Machine;
use super::value::Value;
use crate::linear::Set;
use crate::syntax::Span;
use crate::syntax::tree::Operator::{self, *};

/// A shorter row is worked out from the left, so that an error points at the operands that caused it.
const LONG: usize = 16;

/// Operands that grow as they are joined, and may be joined in any grouping.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    /// `X × Y × Z` is triples, so these must be joined at once.
    Factors,
    United,
    Tables,
    Vectors,
    Unknowns,
}

impl Run {
    #[inline]
    fn of(operator: Operator, operand: &Value, is_long: bool) -> Option<Self> {
        match (operator, operand) {
            (Multiply, Value::Set(_)) => Some(Self::Factors),
            _ if !is_long => None,
            (Union, Value::Set(_)) => Some(Self::United),
            _ if !operand.adds_in_any_grouping() => None,
            (Add | Subtract, Value::Table(_)) => Some(Self::Tables),
            (Add | Subtract, Value::Vector(_)) => Some(Self::Vectors),
            (Add | Subtract, Value::Unknown(_)) => Some(Self::Unknowns),
            _ => None,
        }
    }
}

impl Value {
    /// A term without labels takes its order from the sum so far, so it must be added strictly from the left.
    pub fn adds_in_any_grouping(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Table(table) => table.holds_only_numbers(),
            Self::Unknown(unknown) => unknown.vector_axis().is_none_or(|axis| axis.labels().is_some()),
            _ => self.ambient().is_some_and(|axis| axis.labels().is_some()),
        }
    }
}

impl Machine<'_> {
    pub fn arithmetic(&mut self, first: &Code, rest: &[(Operator, Span, Code)]) -> Result<Value> {
        let (mut result, mut span, is_long) = (self.eval(first)?, first.span, rest.len() >= LONG);
        // The operands that are still to be joined to the result.
        let mut waiting: Option<(Run, Vec<Value>)> = None;
        for (operator, _, operand) in rest {
            let right = self.eval(operand)?;
            let run = Run::of(*operator, &right, is_long);
            if let Some((run, operands)) = waiting.take_if(|(open, _)| Some(*open) != run) {
                result = self.join(run, operands, span).at(span)?;
            }
            span = first.span.to(operand.span);
            if let (Some(run), None) = (run, &waiting)
                && Run::of(*operator, &result, is_long) == Some(run)
            {
                waiting = Some((run, vec![result.clone()]));
            }
            match &mut waiting {
                Some((_, operands)) if *operator == Subtract => operands.push(self.negate(&right, span).at(span)?),
                Some((_, operands)) => operands.push(right),
                None => result = self.operate(*operator, &result, &right, span).at(span)?,
            }
        }
        waiting.map_or(Ok(result), |(run, operands)| self.join(run, operands, span).at(span))
    }

    fn join(&mut self, run: Run, operands: Vec<Value>, span: Span) -> Result<Value> {
        let operator = match run {
            Run::Factors => return Ok(Set::product(operands.iter().map(Value::set).collect::<Result<_>>()?).into()),
            Run::United => Union,
            Run::Tables | Run::Vectors | Run::Unknowns => Add,
        };
        Ok(self.combine(operator, operands, span)?.unwrap_or(Value::ZERO))
    }

    /// Combines neighbours in rounds, so that a growing result is not copied once for each term.
    pub fn combine(&mut self, operator: Operator, mut terms: Vec<Value>, span: Span) -> Result<Option<Value>> {
        while terms.len() > 1 {
            let combined = terms.chunks(2).map(|pair| match pair {
                [left, right] => self.operate(operator, left, right, span),
                _ => Ok(pair[0].clone()),
            });
            terms = combined.collect::<Result<_>>()?;
        }
        Ok(terms.pop())
    }
}
