//! `{r where …}`: the claim runs on an unknown vector, and its equations are collected, not decided.

use super::arbitrary::{Arbitrary, Goal, needs_matrices};
use super::code::{Code, Slot};
use super::error::{At, Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::limits::{ARBITRARY_CLAIMS, LISTING};
use crate::linear::{Axis, Element, Formula, Map, Subspace, Vector};
use crate::syntax::tree::{Operator, Relation};
use std::sync::Arc;

/// Something that depends on the unknown r of one `{r where …}`.
pub struct Unknown {
    /// The index set of r. Its address tells the unknowns of two subspaces apart.
    owner: Arc<Axis>,
    shape: Shape,
}

enum Shape {
    /// The number c · r.
    Number(Vector),
    /// The vector A(r).
    Vector(Map),
    /// Conditions on r, all of which must hold.
    Claim(Vec<Formula>),
}

/// The conditions met so far in an `and`, an `all` or a chain: on an unknown, or else on arbitrary objects.
#[derive(Default)]
pub struct Conditions {
    equations: Option<(Arc<Axis>, Vec<Formula>)>,
    goals: Option<Vec<Goal>>,
}

fn same_owner(left: &Arc<Axis>, right: &Arc<Axis>) -> Result<()> {
    Arc::ptr_eq(left, right).ok_or_else(|| Problem::NotLinear("the unknown of another subspace").into())
}

impl Conditions {
    /// Takes the value in if it is a condition of either kind, and says whether it was.
    pub fn add(&mut self, value: &Value) -> Result<bool> {
        let is_added = self.add_equations(value)? || self.add_goals(value)?;
        if self.equations.is_some() && self.goals.is_some() {
            Err(needs_matrices("`{r where …}`"))
        } else {
            Ok(is_added)
        }
    }

    fn add_goals(&mut self, value: &Value) -> Result<bool> {
        let Some(Arbitrary::Claim(goals)) = value.as_arbitrary() else { return Ok(false) };
        let all = self.goals.get_or_insert_default();
        all.extend(goals.iter().cloned());
        ARBITRARY_CLAIMS.check(all.len())?;
        Ok(true)
    }

    fn add_equations(&mut self, value: &Value) -> Result<bool> {
        let Value::Unknown(unknown) = value else { return Ok(false) };
        let Shape::Claim(formulas) = &unknown.shape else { return Ok(false) };
        let (owner, all) = self.equations.get_or_insert_with(|| (unknown.owner.clone(), Vec::new()));
        same_owner(owner, &unknown.owner)?;
        all.extend(formulas.iter().cloned());
        LISTING.check(all.len())?;
        Ok(true)
    }

    pub fn into_value(self) -> Option<Value> {
        let equations = self.equations.map(|(owner, formulas)| Unknown { owner, shape: Shape::Claim(formulas) }.into());
        equations.or_else(|| self.goals.map(|goals| Arbitrary::Claim(goals).into()))
    }
}

impl Unknown {
    fn with(&self, shape: Shape) -> Value {
        Self { owner: self.owner.clone(), shape }.into()
    }

    pub fn kind(&self) -> &'static str {
        match self.shape {
            Shape::Number(_) => "a number that depends on the unknown",
            Shape::Vector(_) => "a vector that depends on the unknown",
            Shape::Claim(_) => "an equation in the unknown",
        }
    }

    pub fn index_set(&self) -> &Axis {
        &self.owner
    }

    /// The index set of A(r), if this is such a vector.
    pub fn vector_axis(&self) -> Option<&Axis> {
        if let Shape::Vector(map) = &self.shape { Some(map.codomain()) } else { None }
    }

    fn misused(&self, expected: &'static str) -> Error {
        Problem::Kind { expected, found: self.kind().into() }.into()
    }

    /// A, if this is the vector A(r).
    pub fn as_map(&self) -> Result<&Map> {
        if let Shape::Vector(map) = &self.shape { Ok(map) } else { Err(self.misused("a vector")) }
    }

    /// Whether `value` is the zero of the kind that this is.
    fn is_its_zero(&self, value: &Value, cx: &Context) -> Result<bool> {
        match (&self.shape, value) {
            (Shape::Vector(map), Value::Sequence(_) | Value::Table(_) | Value::Vector(_)) => {
                Machine::without_calls(cx).equal(&Vector::zero(map.codomain()).into(), value)
            }
            _ => value.is_zero(cx),
        }
    }

    pub fn entry(&self, label: &Element, cx: &Context) -> Result<Value> {
        let map = self.as_map()?;
        Ok(self.with(Shape::Number(map.row(map.codomain().position(label, cx)?)?)))
    }

    pub fn image_under(&self, map: &Map, cx: &Context) -> Result<Value> {
        Ok(self.with(Shape::Vector(map.after(self.as_map()?, cx)?)))
    }

    pub fn dot(&self, vector: &Vector, cx: &Context) -> Result<Value> {
        Ok(self.with(Shape::Number(self.as_map()?.transpose()?.apply(vector, cx)?)))
    }

    pub fn scaled(&self, factor: &Scalar) -> Result<Value> {
        Ok(self.with(match &self.shape {
            Shape::Number(coefficients) => Shape::Number(coefficients.scaled(factor)?),
            Shape::Vector(map) => Shape::Vector(map.scaled(factor)?),
            Shape::Claim(_) => return Err(self.misused("a number or a vector")),
        }))
    }

    fn plus(&self, factor: &Scalar, other: &Self, cx: &Context) -> Result<Value> {
        same_owner(&self.owner, &other.owner)?;
        Ok(self.with(match (&self.shape, &other.shape) {
            (Shape::Number(left), Shape::Number(right)) => Shape::Number(left.plus(factor, right, cx)?),
            (Shape::Vector(left), Shape::Vector(right)) => Shape::Vector(left.plus(factor, right, cx)?),
            _ => return Err(Problem::Incomparable { left: self.kind().into(), right: other.kind().into() }.into()),
        }))
    }
}

impl Machine<'_> {
    pub fn solve_where(&mut self, set: Slot, unknown: Slot, claim: &Code) -> Result<Value> {
        let owner = Arc::new(self.local(set).axis()?);
        self.set_local(unknown, Unknown { owner: owner.clone(), shape: Shape::Vector(Map::identity(&owner)) }.into());
        let value = self.quietly(|machine| machine.eval(claim))?;
        let mut conditions = Conditions { equations: Some((owner.clone(), Vec::new())), goals: None };
        if !conditions.add(&value).at(claim.span)? {
            match &value {
                Value::Truth(truth) if truth.holds => {}
                Value::Truth(_) => {
                    return Err(Problem::NotLinear("a part that is false for every vector").at(claim.span));
                }
                _ => return Err(wrong_kind("linear equations", &value).at(claim.span)),
            }
        }
        let formulas = conditions.equations.map(|(_, formulas)| formulas).unwrap_or_default();
        Ok(Formula::And(formulas).solutions(Subspace::whole(&owner), self.cx)?.into())
    }

    /// An operation in which at least one operand depends on the unknown.
    pub fn operate_on_unknown(&self, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
        use {Operator::*, Value::Number, Value::Unknown};
        let (cx, sign) = (self.cx, Scalar::from(if operator == Subtract { -1i64 } else { 1 }));
        match (operator, left, right) {
            (Add | Subtract, Unknown(left), Unknown(right)) => left.plus(&sign, right, cx),
            (Add | Subtract, Unknown(left), zero) if left.is_its_zero(zero, cx)? => left.scaled(&Scalar::ONE),
            (Add | Subtract, zero, Unknown(right)) if right.is_its_zero(zero, cx)? => right.scaled(&sign),
            (Add | Subtract, ..) => Err(Problem::NotLinear("a constant term").hint("every subspace holds 0")),
            (Multiply, Unknown(unknown), Number(factor)) | (Multiply, Number(factor), Unknown(unknown)) => {
                unknown.scaled(factor)
            }
            (Divide, Unknown(unknown), Number(divisor)) => unknown.scaled(&cx.reciprocal(divisor)?),
            (Multiply, Unknown(_), Unknown(_)) | (Power, ..) => Err(Problem::NotLinear("a product of unknowns").into()),
            (Divide, ..) => Err(Problem::NotLinear("a division by an unknown").into()),
            _ => Err(super::arithmetic::misapplied(operator, left, right)),
        }
    }

    /// A comparison in which at least one side depends on the unknown.
    pub fn condition_on_unknown(&self, relation: Relation, left: &Value, right: &Value) -> Result<Value> {
        match (relation, left, right) {
            (Relation::In, Value::Unknown(unknown), space) if !matches!(space, Value::Set(_)) => {
                let map = unknown.as_map()?;
                let within = map.preimage_of(&space.subspace(Some(map.codomain()), self.cx)?, self.cx)?;
                Ok(unknown.with(Shape::Claim(vec![Formula::Within(within)])))
            }
            (Relation::Equal, ..) => {
                let difference = self.operate_on_unknown(Operator::Subtract, left, right)?;
                let Value::Unknown(difference) = &difference else { return Err(wrong_kind("an unknown", &difference)) };
                let formula = match &difference.shape {
                    Shape::Number(coefficients) => Formula::Equation(coefficients.clone()),
                    _ => Formula::Within(difference.as_map()?.kernel()),
                };
                Ok(difference.with(Shape::Claim(vec![formula])))
            }
            _ => Err(Problem::NotLinear("a relation other than `=`, or `∈` a subspace").into()),
        }
    }
}
