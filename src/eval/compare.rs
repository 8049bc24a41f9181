//! Comparisons and chains of them.

use super::arithmetic::Linear;
use super::builtins::{Special, special};
use super::code::{Chain, Code, Op};
use super::coerce::common_axis;
use super::error::{At, Error, Failure, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::orders::Orders;
use super::truth::{Cause, Link, Origin, Truth};
use super::unknown::Conditions;
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Axis, Claim, Element, Map, Set, Subspace, Table, Vector};
use crate::syntax::Span;
use crate::syntax::tree::Operator;
use crate::syntax::tree::Relation::{self, *};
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
    fn at_most(&self, cx: &Context) -> Result<Option<bool>> {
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
        if let Value::Measures(set) = container {
            return Ok(set.separation(&member.point(set, self.cx)?, self.cx)?.is_none());
        }
        let member = member.clone().into_member();
        if let Value::Set(set) = container {
            return Ok(set.contains(&member, self.cx)?);
        }
        for item in container.elements()? {
            let is_object = matches!(item, Element::Object(_)) || member.fingerprint().is_none();
            if if is_object { agree(&item, &member, self.cx)? } else { item.equals(&member, self.cx)? } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether both are matrices, and one is the transpose of the other.
    pub fn are_transposes(&mut self, left: &Value, right: &Value) -> bool {
        let mut is_transpose_of = |one: &Value, other: &Value| {
            let transpose = self.map(one, None, None, Span::default()).and_then(|map| Ok(map.transpose()?));
            transpose.and_then(|transpose| self.equal(&transpose.into(), other)).unwrap_or(false)
        };
        left.has_rows() && right.has_rows() && (is_transpose_of(left, right) || is_transpose_of(right, left))
    }

    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        self.relate(Equal, left, right, Span::default())
    }

    pub fn relate(&mut self, relation: Relation, left: &Value, right: &Value, span: Span) -> Result<bool> {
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
                let link_holds =
                    self.link(*relation, &left.0, &right.0, on.as_ref(), span).at(span).map_err(|error| {
                        let is_transposed = *relation == Equal && self.are_transposes(&left.0, &right.0);
                        if is_transposed {
                            Box::new(Failure { hint: Some("one side is the transpose of the other".into()), ..*error })
                        } else {
                            error
                        }
                    })?;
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
