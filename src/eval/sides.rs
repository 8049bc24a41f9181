//! Reads two values as one kind, and says whether they are equal or in order.

use super::arithmetic::Linear;
use super::error::{Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::value::Value;
use super::written::common_axis;
use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Axis, Claim, Element, Map, Set, Subspace, Table, Vector};
use crate::syntax::Span;
use crate::theory::Model;
use crate::theory::infra::{Hypothesis, Measures};
use std::sync::Arc;

/// The two sides of `=` or of an order, read as one kind. Deciding and explaining both start here.
pub enum Sides {
    Numbers(Scalar, Scalar),
    Truths(bool, bool),
    Elements(Element, Element),
    Sets(Set, Set),
    Vectors(Vector, Vector),
    Maps(Map, Map),
    Spaces(Subspace, Subspace),
    Affine(Affine, Affine),
    Models(Arc<Model>, Arc<Model>),
    /// In one order, as are the two hypotheses.
    Measures(Measures, Measures),
    Hypotheses(Arc<Hypothesis>, Hypothesis),
}

fn incomparable(left: &Value, right: &Value) -> Error {
    let error = Error::from(Problem::Incomparable { left: left.described(), right: right.described() });
    for (one, other) in [(left, right), (right, left)] {
        let hint = match (one, other) {
            (Value::Space(_), Value::Set(_)) => "the zero subspace is written `0`, and others with `span`",
            (Value::Space(_), Value::Vector(_) | Value::Sequence(_)) => "write `span(v)`, or `v ∈ V`",
            (Value::Space(_), Value::Number(_)) => "its dimension is `dim(V)`",
            (Value::Space(_), Value::Map(_)) => "a map gives the subspaces `ker(A)` and `im(A)`",
            (Value::Affine(_), _) => "write `v ∈ S`, `the(S)` for its only point, or `empty(S)`",
            (Value::Function(_), _) => "compare functions at each argument, with `all`",
            _ => continue,
        };
        return error.hint(hint);
    }
    error
}

/// Equality as `=` has it, at every depth: 0 is the zero of every kind, and a list may stand for a vector.
pub fn agree(left: &Element, right: &Element, cx: &Context) -> Result<bool> {
    let all = |pairs: &mut dyn Iterator<Item = (&Element, &Element)>| {
        pairs.map(|(left, right)| agree(left, right, cx)).find(|same| !matches!(same, Ok(true))).unwrap_or(Ok(true))
    };
    let is_zero = |element: &Element| element.as_number().map_or(Ok(false), |number| cx.is_zero(number));
    match (left, right) {
        (Element::Object(_), _) | (_, Element::Object(_)) => {
            Machine::without_calls(cx).equal(&left.into(), &right.into())
        }
        _ if left.fingerprint().is_some() && left.fingerprint() == right.fingerprint() && left.equals(right, cx)? => {
            Ok(true)
        }
        (Element::Sequence(a), Element::Sequence(b)) => Ok(a.len() == b.len() && all(&mut a.iter().zip(b.iter()))?),
        (Element::Table(a), Element::Table(b)) => Ok(first_disagreement(a, b, cx)?.is_none()),
        (zero, other) | (other, zero) if is_zero(zero)? => match other {
            Element::Sequence(items) => all(&mut items.iter().map(|item| (item, zero))),
            Element::Table(table) => all(&mut table.values().iter().map(|item| (item, zero))),
            Element::Set(set) => Ok(set.is_empty()),
            _ => Ok(is_zero(other)?),
        },
        _ => Ok(left.equals(right, cx)?),
    }
}

pub fn first_disagreement(left: &Table, right: &Table, cx: &Context) -> Result<Option<Element>> {
    left.first_difference_by(right, |left, right| agree(left, right, cx), cx)
}

fn generate_the_same(a: &Measures, b: &Measures, cx: &Context) -> Result<bool> {
    Ok(a.first_outside(b, cx)?.is_none() && b.first_outside(a, cx)?.is_none())
}

impl Sides {
    pub fn equal(&self, cx: &Context) -> Result<bool> {
        Ok(match self {
            Self::Numbers(a, b) => cx.equal(a, b)?,
            Self::Truths(a, b) => a == b,
            Self::Elements(a, b) => agree(a, b, cx)?,
            Self::Sets(a, b) => a.equals(b, cx)?,
            Self::Vectors(a, b) => a.minus(b, cx)?.leading(cx)?.is_none(),
            Self::Maps(a, b) => Claim::equal(a, b, cx)?.holds(cx)?,
            Self::Spaces(a, b) => Claim::included(a, b, cx)?.holds(cx)? && self.is_tight(cx)?,
            Self::Affine(a, b) => a.first_outside(b, cx)?.is_none() && b.first_outside(a, cx)?.is_none(),
            Self::Measures(a, b) => generate_the_same(a, b, cx)?,
            Self::Hypotheses(a, b) => a
                .sets()
                .zip(b.sets())
                .try_fold(true, |so_far, (a, b)| Result::Ok(so_far && generate_the_same(a, b, cx)?))?,
            Self::Models(a, b) => Self::first_unequal_field(a, b, cx)?.is_none(),
        })
    }

    pub fn first_unequal_field(a: &Model, b: &Model, cx: &Context) -> Result<Option<(&'static str, Self)>> {
        for (field, sides) in [
            ("features", Self::Sets(a.features().set(), b.features().set())),
            ("ontology", Self::Maps(a.ontology().clone(), b.ontology().clone())),
            ("belief", Self::Maps(a.belief().clone(), b.belief().clone())),
            ("valid", Self::Spaces(a.valid().clone(), b.valid().clone())),
        ] {
            if !sides.equal(cx)? {
                return Ok(Some((field, sides)));
            }
        }
        Ok(None)
    }

    /// Whether the first is at most the second, if they are of a kind that has an order.
    pub fn at_most(&self, cx: &Context) -> Result<Option<bool>> {
        Ok(Some(match self {
            Self::Numbers(a, b) => cx.compare(a, b)?.is_le(),
            Self::Sets(a, b) => a.first_outside(b, cx)?.is_none(),
            Self::Spaces(a, b) => Claim::included(a, b, cx)?.holds(cx)?,
            Self::Affine(a, b) => a.first_outside(b, cx)?.is_none(),
            Self::Measures(a, b) => a.first_outside(b, cx)?.is_none(),
            _ => return Ok(None),
        }))
    }

    /// Whether the two are equal, given that the first is at most the second.
    pub fn is_tight(&self, cx: &Context) -> Result<bool> {
        match self {
            Self::Spaces(a, b) => Ok(a.dimension(cx)? == b.dimension(cx)?),
            _ => self.equal(cx),
        }
    }
}

impl Machine<'_> {
    pub fn sides(&mut self, left: &Value, right: &Value, span: Span) -> Result<Sides> {
        use Value::{Label, Number, Sequence};
        let cx = self.cx;
        let is_table = |value: &Value| Ok::<_, Error>(value.as_table().is_some() || value.is_zero(cx)?);
        Ok(match (left, right) {
            (Number(a), Number(b)) => Sides::Numbers(a.clone(), b.clone()),
            (Value::Truth(a), Value::Truth(b)) => Sides::Truths(a.holds, b.holds),
            (Number(_) | Label(_) | Sequence(_), Number(_) | Label(_) | Sequence(_)) => {
                Sides::Elements(left.clone().into(), right.clone().into())
            }
            (Value::Set(a), Value::Set(b)) => Sides::Sets(a.clone(), b.clone()),
            (Value::Model(a), Value::Model(b)) => Sides::Models(a.clone(), b.clone()),
            (Value::Hypothesis(a), Value::Hypothesis(b)) => Sides::Hypotheses(a.clone(), b.over(a, cx)?),
            (Value::Measures(like), _) | (_, Value::Measures(like)) => {
                Sides::Measures(left.measures(like, cx)?, right.measures(like, cx)?)
            }
            _ if left.is_flat() || right.is_flat() => {
                let other = if left.is_flat() { right } else { left };
                if !other.is_flat() && !other.is_zero(cx)? {
                    return Err(incomparable(left, right));
                }
                let axis = common_axis([left, right]).or(Some(Axis::bare(0)));
                match (left, right) {
                    (Value::Affine(_), _) | (_, Value::Affine(_)) => {
                        Sides::Affine(left.affine(axis.as_ref(), cx)?, right.affine(axis.as_ref(), cx)?)
                    }
                    _ => Sides::Spaces(left.subspace(axis.as_ref(), cx)?, right.subspace(axis.as_ref(), cx)?),
                }
            }
            _ if is_table(left)? && is_table(right)? => Sides::Elements(left.clone().into(), right.clone().into()),
            _ => match self.linear_pair(left, right, span)?.ok_or_else(|| incomparable(left, right))? {
                Linear::Vectors(a, b) => Sides::Vectors(a, b),
                Linear::Maps(a, b) => Sides::Maps(a, b),
            },
        })
    }

    pub fn maps(&mut self, left: &Value, right: &Value, span: Span) -> Result<(Map, Map)> {
        match self.linear_pair(left, right, span)? {
            Some(Linear::Maps(left, right)) => Ok((left, right)),
            _ => Err(wrong_kind("a map on each side", if left.has_rows() { right } else { left })),
        }
    }
}
