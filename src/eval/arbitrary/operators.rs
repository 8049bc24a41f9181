//! Sums, multiples, composites and images of arbitrary objects.

use super::{Arbitrary, Pair, constant, needs_matrices};
use crate::eval::arithmetic::misapplied;
use crate::eval::error::Result;
use crate::eval::machine::Machine;
use crate::eval::value::Value;
use crate::exact::{Context, Rational};
use crate::linear::{LinearMap, LinearSpace};
use crate::prove::Map;
use crate::syntax::tree::Operator::{self, *};

fn scaled(value: &Value, factor: &Rational) -> Result<Option<Arbitrary>> {
    Ok(match value.as_arbitrary() {
        Some(Arbitrary::Vector(vector)) => Some(Arbitrary::Vector(vector.scaled(factor)?)),
        Some(Arbitrary::Map(map)) => Some(Arbitrary::Map(map.scaled(factor)?)),
        _ => None,
    })
}

fn applied(map: &Map, argument: &Value, cx: &Context) -> Result<Arbitrary> {
    let domain = Some(map.domain());
    Ok(match (argument.as_arbitrary(), argument) {
        (Some(Arbitrary::Map(first)), _) => Arbitrary::Map(map.after(first, cx)?),
        (Some(Arbitrary::Space(_)), _) | (_, Value::EmptySpan) => {
            Arbitrary::Space(map.image_of(&argument.arbitrary_space(domain, cx)?, cx)?)
        }
        _ => Arbitrary::Vector(map.after(&argument.arbitrary_vector(domain, cx)?, cx)?),
    })
}

impl Machine<'_> {
    /// An operation in which at least one operand is arbitrary.
    pub fn operate_on_arbitrary(&self, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
        let (cx, sign) = (self.cx, Rational::integer(if operator == Subtract { -1 } else { 1 }));
        let is_map = |value: &Value| matches!(value.as_arbitrary(), Some(Arbitrary::Map(_)));
        let result = match (operator, left, right) {
            (Compose, zero, map) | (Compose, map, zero) if is_map(map) && zero.is_zero(cx)? => return Ok(Value::ZERO),
            (Compose, ..) => Some(applied(&left.arbitrary_map(None, cx)?, right, cx)?),
            (Multiply, Value::Number(factor), other) | (Multiply, other, Value::Number(factor)) => {
                scaled(other, constant(factor)?)?
            }
            (Divide, other, Value::Number(divisor)) => scaled(other, constant(&cx.reciprocal(divisor)?)?)?,
            (Power, base, exponent) if is_map(base) => match exponent.integer()? {
                ..0 => return Err(needs_matrices("an inverse")),
                _ => Some(Arbitrary::Map(base.arbitrary_map(None, cx)?.power(exponent.count()?, cx)?)),
            },
            (Add | Subtract | Intersect, ..) => match (operator, Pair::of(left, right, cx)?) {
                (Add | Subtract, Some(Pair::Vectors(a, b))) => Some(Arbitrary::Vector(a.plus(&sign, &b)?)),
                (Add | Subtract, Some(Pair::Maps(a, b))) => Some(Arbitrary::Map(a.plus(&sign, &b)?)),
                (Add, Some(Pair::Spaces(a, b))) => Some(Arbitrary::Space(a.join(&b)?)),
                (Intersect, Some(Pair::Spaces(a, b))) => Some(Arbitrary::Space(a.meet(&b, cx)?)),
                _ => None,
            },
            _ => None,
        };
        result.map(Value::from).ok_or_else(|| misapplied(operator, left, right))
    }

    pub fn call_arbitrary(&self, callee: &Value, argument: &Value) -> Result<Value> {
        match callee.as_arbitrary() {
            Some(Arbitrary::Vector(_)) => Err(needs_matrices("an entry")),
            _ => Ok(applied(&callee.arbitrary_map(None, self.cx)?, argument, self.cx)?.into()),
        }
    }
}
