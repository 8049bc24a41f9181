//! Decides one comparison.

use super::error::{Result, wrong_kind};
use super::machine::Machine;
use super::sides::agree;
use super::value::Value;
use crate::linear::{Affine, Element, Vector};
use crate::syntax::Span;
use crate::syntax::tree::Relation::{self, *};

impl Machine<'_> {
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
            let is_same = if is_object { agree(&item, &member, self.cx)? } else { item.equals(&member, self.cx)? };
            if is_same {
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
}
