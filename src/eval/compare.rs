//! Comparisons and chains of them.

use super::arithmetic::Linear;
use super::code::Chain;
use super::coerce::common_axis;
use super::error::{At, Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::truth::{Cause, Link, Truth};
use super::unknown::Conditions;
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Axis, Claim, Element, Map, Sequence, Set, Subspace, Table, Vector};
use crate::syntax::Span;
use crate::syntax::tree::Relation::{self, *};
use crate::theory::Model;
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

/// The sequence of the same shape whose entries are all zero.
fn zeros_like(items: &Sequence) -> Element {
    let zero = |item: &Element| match item {
        Element::Sequence(inner) => zeros_like(inner),
        Element::Table(_) => Element::Table(Table::empty()),
        _ => Element::Number(Scalar::ZERO),
    };
    Element::Sequence(items.iter().map(zero).collect())
}

impl Sides {
    pub fn equal(&self, cx: &Context) -> Result<bool> {
        Ok(match self {
            Self::Numbers(a, b) => cx.equal(a, b)?,
            Self::Truths(a, b) => a == b,
            Self::Elements(a, b) => a.equals(b, cx)?,
            Self::Sets(a, b) => a.equals(b, cx)?,
            Self::Vectors(a, b) => a.minus(b, cx)?.leading(cx)?.is_none(),
            Self::Maps(a, b) => Claim::equal(a, b, cx)?.holds(cx)?,
            Self::Spaces(a, b) => Claim::included(a, b, cx)?.holds(cx)? && self.is_tight(cx)?,
            Self::Affine(a, b) => a.first_outside(b, cx)?.is_none() && b.first_outside(a, cx)?.is_none(),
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
    fn at_most(&self, cx: &Context) -> Result<Option<bool>> {
        Ok(Some(match self {
            Self::Numbers(a, b) => cx.compare(a, b)?.is_le(),
            Self::Sets(a, b) => a.first_outside(b, cx)?.is_none(),
            Self::Spaces(a, b) => Claim::included(a, b, cx)?.holds(cx)?,
            Self::Affine(a, b) => a.first_outside(b, cx)?.is_none(),
            _ => return Ok(None),
        }))
    }

    /// Whether the two are equal, given that the first is at most the second.
    fn is_tight(&self, cx: &Context) -> Result<bool> {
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
        let as_table = |value: &Value| {
            Ok::<_, Error>(if value.is_zero(cx)? { Some(Table::empty()) } else { value.as_table() }.map(Element::Table))
        };
        Ok(match (left, right) {
            (Number(a), Number(b)) => Sides::Numbers(a.clone(), b.clone()),
            (Value::Truth(a), Value::Truth(b)) => Sides::Truths(a.holds, b.holds),
            (Sequence(items), zero) if zero.is_zero(cx)? => Sides::Elements(left.clone().into(), zeros_like(items)),
            (zero, Sequence(items)) if zero.is_zero(cx)? => Sides::Elements(zeros_like(items), right.clone().into()),
            (Number(_) | Label(_) | Sequence(_), Number(_) | Label(_) | Sequence(_)) => {
                Sides::Elements(left.clone().into(), right.clone().into())
            }
            (Value::Set(a), Value::Set(b)) => Sides::Sets(a.clone(), b.clone()),
            (Value::Model(a), Value::Model(b)) => Sides::Models(a.clone(), b.clone()),
            _ if left.is_flat() || right.is_flat() => {
                let other = if left.is_flat() { right } else { left };
                if !other.is_flat() && !other.is_zero(cx)? {
                    return Err(incomparable(left, right));
                }
                let axis = common_axis([left, right]);
                match (left, right) {
                    (Value::Affine(_), _) | (_, Value::Affine(_)) => {
                        Sides::Affine(left.affine(axis.as_ref(), cx)?, right.affine(axis.as_ref(), cx)?)
                    }
                    _ => Sides::Spaces(left.subspace(axis.as_ref(), cx)?, right.subspace(axis.as_ref(), cx)?),
                }
            }
            _ => match (as_table(left)?, as_table(right)?) {
                (Some(a), Some(b)) => Sides::Elements(a, b),
                _ => match self.linear_pair(left, right, span)?.ok_or_else(|| incomparable(left, right))? {
                    Linear::Vectors(a, b) => Sides::Vectors(a, b),
                    Linear::Maps(a, b) => Sides::Maps(a, b),
                },
            },
        })
    }

    pub fn maps(&mut self, left: &Value, right: &Value, span: Span) -> Result<(Map, Map)> {
        match self.linear_pair(left, right, span)? {
            Some(Linear::Maps(left, right)) => Ok((left, right)),
            _ => Err(wrong_kind("a map on each side", if left.has_rows() { right } else { left })),
        }
    }

    /// The two sides of `∈`, if the right one is a subspace or an affine set.
    pub fn linear_membership(
        &mut self,
        member: &Value,
        container: &Value,
        span: Span,
    ) -> Result<Option<(Vector, Affine)>> {
        let is_vector = matches!(member, Value::Vector(_) | Value::Sequence(_));
        if !(container.is_flat() || is_vector && container.is_zero(self.cx)?) {
            return Ok(None);
        }
        if member.is_flat() {
            return Err(wrong_kind("a vector", member).hint("an inclusion is written `⊆`"));
        }
        let vector = self.vector(member, container.ambient(), span)?;
        let container = container.affine(Some(vector.axis()), self.cx)?;
        Ok(Some((vector, container)))
    }

    fn is_member(&mut self, member: &Value, container: &Value, span: Span) -> Result<bool> {
        if let Some((vector, container)) = self.linear_membership(member, container, span)? {
            return Ok(container.contains(&vector, self.cx)?);
        }
        let member = member.clone().into_member();
        if let Value::Set(set) = container {
            return Ok(set.contains(&member, self.cx)?);
        }
        for item in container.elements()? {
            if item.equals(&member, self.cx)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        self.relate(Equal, left, right, Span::default())
    }

    fn relate(&mut self, relation: Relation, left: &Value, right: &Value, span: Span) -> Result<bool> {
        let cx = self.cx;
        match relation {
            Equal | Unequal => Ok(self.sides(left, right, span)?.equal(cx)? == (relation == Equal)),
            AtLeast => self.relate(AtMost, right, left, span),
            Above => self.relate(Below, right, left, span),
            AtMost | Below => {
                let sides = self.sides(left, right, span)?;
                let unordered = if matches!(left, Value::Number(_)) { right } else { left };
                let at_most =
                    sides.at_most(cx)?.ok_or_else(|| wrong_kind("numbers, sets or subspaces to order", unordered))?;
                Ok(at_most && (relation == AtMost || !sides.is_tight(cx)?))
            }
            In | NotIn => Ok(self.is_member(left, right, span)? == (relation == In)),
            ReducesTo => {
                let (before, after) = self.maps(left, right, span)?;
                Ok(before.step_to(&after, cx)?.slips.is_empty())
            }
            Covers => Ok(left.model()?.covering(&*right.model()?, cx)?.holds(cx)?),
        }
    }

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

    /// Every link is judged, whatever the others gave.
    pub fn chain(&mut self, chain: &Chain, span: Span) -> Result<Value> {
        let mut left = (self.eval(&chain.first)?, chain.first.span);
        let on = chain.on.as_ref().map(|on| self.eval(on)).transpose()?;
        let (mut holds, mut links, mut conditions) = (true, Vec::new(), Conditions::default());
        let mut orders = (chain.links.len() > 1).then(Orders::default);
        orders.iter_mut().try_for_each(|orders| orders.meet(&left.0, self.cx))?;
        for (relation, at, operand) in &chain.links {
            let right = (self.eval(operand)?, operand.span);
            let span = if chain.links.len() == 1 { span } else { left.1.to(operand.span) };
            if on.is_none() && (matches!(left.0, Value::Unknown(_)) || matches!(right.0, Value::Unknown(_))) {
                conditions.add(&self.condition_on_unknown(*relation, &left.0, &right.0).at(span)?)?;
            } else {
                let link_holds = self.link(*relation, &left.0, &right.0, on.as_ref(), span).at(span)?;
                holds &= link_holds;
                if self.recording {
                    let link = Link { relation: *relation, at: *at, sides: [left, right.clone()], on: on.clone() };
                    links.push(Truth::because(link_holds, span, Cause::Link(link)));
                }
            }
            orders.iter_mut().try_for_each(|orders| orders.meet(&right.0, self.cx))?;
            left = right;
        }
        Ok(match conditions.into_value().filter(|_| holds) {
            Some(conditions) => conditions,
            None if links.len() == 1 => links.remove(0).into(),
            None => self.truth(holds, span, || Cause::Links(links)),
        })
    }
}

/// Watches a chain for a list without labels that stands between two different orders.
///
/// Such a list would be read one way by its left link and another way by its right one.
#[derive(Default)]
struct Orders {
    /// For the columns and for the rows: the last labels seen, and whether a bare side has come since.
    last: [(Option<Axis>, bool); 2],
}

impl Orders {
    fn meet(&mut self, operand: &Value, cx: &Context) -> Result<()> {
        let bare = Some(Axis::bare(0));
        let axes = match operand {
            Value::Map(map) => [Some(map.domain().clone()), Some(map.codomain().clone())],
            Value::Sequence(items) => {
                let mut inner = items.iter().filter_map(|item| Value::inside(item)?.ambient());
                [inner.find(|axis| axis.labels().is_some()).cloned().or(bare.clone()), bare]
            }
            other => [other.ambient().cloned(), None],
        };
        for ((last, passed_bare), axis) in self.last.iter_mut().zip(axes) {
            match (axis, &last) {
                (Some(axis), _) if axis.labels().is_none() => *passed_bare = true,
                (Some(axis), Some(earlier)) if *passed_bare && !axis.runs_like(earlier, cx)? => {
                    return Err(Problem::TwoOrders(earlier.name(), axis.name()).hint("write the list as a table"));
                }
                (axis, _) => (*last, *passed_bare) = (axis, false),
            }
        }
        Ok(())
    }
}
