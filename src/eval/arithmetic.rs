//! The operators on numbers, sets, tables, vectors, maps and subspaces.

use super::coerce::entry;
use super::error::{Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::truth::Property;
use super::value::{Value, list_of};
use super::written::common_axis;
use crate::exact::{Context, Scalar};
use crate::limits::{LISTING, NUMBER_BITS};
use crate::linear::{Affine, Axis, Bulk, Element, Map, Set, Sums, Table, Vector};
use crate::syntax::Span;
use crate::syntax::tree::Operator::{self, *};

/// Two values read as vectors, or as maps.
pub enum Linear {
    Vectors(Vector, Vector),
    Maps(Map, Map),
}

pub fn misapplied(operator: Operator, left: &Value, right: &Value) -> Error {
    let symbol = match operator {
        Range => "..",
        Add => "+",
        Subtract => "-",
        Union => "∪",
        Intersect => "∩",
        Compose => "∘",
        Multiply => "*",
        Divide => "/",
        Power => "^",
    };
    let error = Error::from(Problem::Operands { operator: symbol, left: left.described(), right: right.described() });
    let is_vector = |value: &Value| matches!(value, Value::Vector(_) | Value::Sequence(_) | Value::Table(_));
    let hint = match (operator, left, right) {
        (Multiply, ..) if left.has_rows() => "maps are composed and applied with `∘` or `@`",
        (Multiply | Compose, ..) if is_vector(left) && is_vector(right) => "the scalar product is `dot(v, w)`",
        (Add, Value::Set(_), Value::Set(_)) => "a union is written `∪` or `|`",
        (Add, Value::Sequence(_), Value::Sequence(_)) => "sequences are joined by `concat(xs, ys)`",
        (Union, Value::Space(_), Value::Space(_)) => "the least subspace that holds both is their sum, `U + V`",
        (Union | Intersect, Value::Truth(_), _) => "claims are joined by `and` and `or`",
        (Compose, Value::Function(_), _) | (Compose, _, Value::Function(_)) => {
            "a function becomes a map in a `map` statement, and functions compose as `x => f(g(x))`"
        }
        _ => return error,
    };
    error.hint(hint)
}

fn bounded(number: Scalar) -> Result<Value> {
    NUMBER_BITS.check(number.bits())?;
    Ok(number.into())
}

impl Machine<'_> {
    pub fn operate(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Result<Value> {
        use Value::{EmptySpan, Number, Space, Unknown};
        let cx = self.cx;
        match (operator, left, right) {
            (Add, Number(a), Number(b)) => bounded(a + b),
            (Subtract, Number(a), Number(b)) => bounded(a - b),
            (Multiply, Number(a), Number(b)) => bounded(a * b),
            (Divide, Number(a), Number(b)) => bounded(cx.divide(a, b)?),
            (_, Value::Arbitrary(_), _) | (_, _, Value::Arbitrary(_)) => {
                self.operate_on_arbitrary(operator, left, right)
            }
            (Compose, zero, Value::Map(_)) | (Compose, Value::Map(_), zero) if zero.is_zero(cx)? => Ok(Value::ZERO),
            (Compose, ..) if left.has_rows() => self.compose(left, right, span),
            (_, Unknown(_), _) | (_, _, Unknown(_)) => self.operate_on_unknown(operator, left, right),
            (Range, ..) => Ok(Set::range(left.integer()?, right.integer()?).into()),
            (Power, ..) => self.power(left, right, span),
            (Multiply, Number(factor), other) | (Multiply, other, Number(factor)) => {
                self.scale(other, factor, span)?.ok_or_else(|| misapplied(operator, left, right))
            }
            (Divide, other, Number(divisor)) => {
                self.scale(other, &cx.reciprocal(divisor)?, span)?.ok_or_else(|| misapplied(operator, left, right))
            }
            (Subtract, Value::Set(a), Value::Set(b)) => Ok(a.difference(b, cx)?.into()),
            (Union, Value::Set(a), Value::Set(b)) => Ok(a.union(b, cx)?.into()),
            (Intersect, Value::Set(a), Value::Set(b)) => Ok(a.intersection(b, cx)?.into()),
            (Add | Intersect, Space(_) | EmptySpan, Space(_) | EmptySpan | Number(_))
            | (Add | Intersect, Number(_), Space(_) | EmptySpan) => {
                let axis = common_axis([left, right]);
                let known = axis.clone().unwrap_or(Axis::bare(0));
                let (a, b) = (left.subspace(Some(&known), cx)?, right.subspace(Some(&known), cx)?);
                let space = if operator == Add { a.join(&b, cx)? } else { a.meet(&b, cx)? };
                Ok(if axis.is_some() { space.into() } else { EmptySpan })
            }
            (Intersect, Space(_) | Value::Affine(_), _) | (Intersect, _, Value::Affine(_)) => {
                let axis = common_axis([left, right]);
                Ok(left.affine(axis.as_ref(), cx)?.meet(&right.affine(axis.as_ref(), cx)?, cx)?.into())
            }
            (Add | Subtract, ..) => self.sum(operator, left, right, span),
            _ => Err(misapplied(operator, left, right)),
        }
    }

    fn sum(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Result<Value> {
        let (cx, sign) = (self.cx, Scalar::from(if operator == Add { 1i64 } else { -1 }));
        if left.is_flat() && operator == Subtract && right.is_flat() {
            return Err(misapplied(operator, left, right));
        }
        if left.is_flat() || right.is_flat() {
            let axis = left.ambient().or(right.ambient()).cloned().or_else(|| common_axis([left, right]));
            let axis = axis.as_ref();
            let mut affine = |value: &Value| match value.is_flat() {
                true => value.affine(axis, cx),
                false => Ok(Affine::from(self.vector(value, axis, span)?)),
            };
            return Ok(affine(left)?.plus(&sign, &affine(right)?, cx)?.into());
        }
        if let (Some(a), Some(b)) = (table_of_numbers(left, cx)?, table_of_numbers(right, cx)?) {
            let mut sums = Sums::default();
            for (table, factor) in [(a, &Scalar::ONE), (b, &sign)] {
                for (key, value) in table.entries() {
                    sums.add(key, &entry(value)? * factor, cx)?;
                }
            }
            return Ok(Table::from(sums).into());
        }
        match self.linear_pair(left, right, span)?.ok_or_else(|| misapplied(operator, left, right))? {
            Linear::Vectors(a, b) => Ok(like(a.plus(&sign, &b, cx)?, [left, right])),
            Linear::Maps(a, b) => Ok(a.plus(&sign, &b, cx)?.into()),
        }
    }

    /// Reads both values as vectors or both as maps, each over the axes that the other knows.
    pub fn linear_pair(&mut self, left: &Value, right: &Value, span: Span) -> Result<Option<Linear>> {
        if !is_numeric(left, self.cx)? || !is_numeric(right, self.cx)? {
            return Ok(None);
        }
        if !left.has_rows() && !right.has_rows() {
            let axis = left.ambient().or(right.ambient()).cloned().or_else(|| common_axis([left, right]));
            let Some(axis) = axis else { return Ok(None) };
            return Ok(Some(Linear::Vectors(
                self.vector(left, Some(&axis), span)?,
                self.vector(right, Some(&axis), span)?,
            )));
        }
        if matches!(left, Value::Vector(_)) || matches!(right, Value::Vector(_)) {
            return Ok(None);
        }
        let is_map = |value: &Value| matches!(value, Value::Map(_));
        let right_leads = !is_map(left) && (is_map(right) || !left.has_rows());
        let leader = self.map(if right_leads { right } else { left }, None, None, span)?;
        let other =
            self.map(if right_leads { left } else { right }, Some(leader.domain()), Some(leader.codomain()), span)?;
        Ok(Some(if right_leads { Linear::Maps(other, leader) } else { Linear::Maps(leader, other) }))
    }

    fn scale(&mut self, value: &Value, factor: &Scalar, span: Span) -> Result<Option<Value>> {
        Ok(Some(match (value, value.as_table()) {
            _ if value.has_rows() => self.map(value, None, None, span)?.scaled(factor)?.into(),
            (Value::Vector(_) | Value::Sequence(_), _) => {
                like(self.vector(value, None, span)?.scaled(factor)?, [value])
            }
            (_, Some(table)) => {
                let scaled = table.values().iter().map(|value| Ok(bounded(&entry(value)? * factor)?.into()));
                Table::new(table.keys().clone(), Bulk::gather::<Error>(scaled)?).into()
            }
            (Value::Unknown(unknown), _) => unknown.scaled(factor)?,
            (Value::Arbitrary(_), _) => self.operate_on_arbitrary(Multiply, &factor.clone().into(), value)?,
            _ => return Ok(None),
        }))
    }

    pub fn negate(&mut self, value: &Value, span: Span) -> Result<Value> {
        if let Value::Number(number) = value {
            return Ok((-number).into());
        }
        self.scale(value, &Scalar::from(-1i64), span)?.ok_or_else(|| wrong_kind("something to negate", value))
    }

    /// Applies a map to a vector, a subspace or an affine set, or composes it with a map.
    pub fn compose(&mut self, left: &Value, right: &Value, span: Span) -> Result<Value> {
        let cx = self.cx;
        let inner = if let Value::Map(first) = right { Some(first.codomain()) } else { right.ambient() };
        let map = self.map(left, inner, None, span)?;
        Ok(match right {
            Value::Space(_) | Value::EmptySpan => map.image_of(&right.subspace(Some(map.domain()), cx)?, cx)?.into(),
            Value::Affine(affine) => affine.image_under(&map, cx)?.into(),
            Value::Unknown(unknown) => unknown.image_under(&map, cx)?,
            Value::Function(_) => return Err(misapplied(Compose, left, right)),
            _ if right.has_rows() => {
                let first = self.map(right, None, Some(map.domain()), span)?;
                map.after(&first, cx).map_err(|error| Error::from(error).hint(COMPOSITION))?.into()
            }
            _ => map.apply(&self.vector(right, Some(map.domain()), span)?, cx)?.into(),
        })
    }

    fn power(&mut self, base: &Value, exponent: &Value, span: Span) -> Result<Value> {
        let cx = self.cx;
        Ok(match (base, exponent) {
            (Value::Set(values), Value::Set(keys)) => Set::tables(keys.clone(), values.clone())?.into(),
            (Value::Set(set), _) => Set::product(vec![set.clone(); LISTING.check(exponent.count()?)?]).into(),
            (Value::Number(number), _) => {
                let exponent = exponent.integer()?;
                let base = if exponent < 0 { cx.reciprocal(number)? } else { number.clone() };
                bounded(base.power(exponent.unsigned_abs())?)?
            }
            _ if base.has_rows() => {
                let (map, exponent) = (self.map(base, None, None, span)?, exponent.integer()?);
                let power = match exponent {
                    -1 => inverse(&map, cx)?,
                    ..0 => inverse(&map.as_square(cx)?, cx)?.power(exponent.unsigned_abs(), cx)?,
                    _ => map.power(exponent.unsigned_abs(), cx)?,
                };
                power.into()
            }
            _ => return Err(misapplied(Power, base, exponent)),
        })
    }
}

const COMPOSITION: &str = "in `B ∘ A`, A acts first, so its rows must be indexed like the columns of B";

pub fn inverse(map: &Map, cx: &Context) -> Result<Map> {
    let no_inverse = Problem::NoAnswer("this map has no inverse");
    map.inverse(cx)?.map_err(|obstacle| no_inverse.because(Property::Invertible(map.clone(), obstacle)))
}

fn is_numeric(value: &Value, cx: &Context) -> Result<bool> {
    Ok(match value {
        Value::Sequence(items) => !items.iter().any(|item| matches!(item, Element::Label(_) | Element::Bool(_))),
        Value::Vector(_) | Value::Map(_) => true,
        _ => value.as_table().is_some() || value.is_zero(cx)?,
    })
}

fn table_of_numbers(value: &Value, cx: &Context) -> Result<Option<Table>> {
    Ok(if value.is_zero(cx)? { Some(Table::empty()) } else { value.as_table().filter(Table::holds_only_numbers) })
}

/// Arithmetic on plain lists gives a plain list, which can be a member of a set like any other.
fn like<const N: usize>(result: Vector, operands: [&Value; N]) -> Value {
    match operands.iter().any(|operand| matches!(operand, Value::Vector(_))) {
        true => result.into(),
        false => list_of(&result).into(),
    }
}
