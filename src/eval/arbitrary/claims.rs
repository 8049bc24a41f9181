//! Comparisons of arbitrary objects, and implications between them.

use super::{Arbitrary, Pair, needs_matrices};
use crate::eval::code::Code;
use crate::eval::error::{At, Problem, Result};
use crate::eval::machine::Machine;
use crate::eval::value::Value;
use crate::exact::Context;
use crate::limits::ARBITRARY_CLAIMS;
use crate::linear::{LinearMap, LinearSpace};
use crate::prove::Claim;
use crate::syntax::Span;
use crate::syntax::tree::Relation::{self, *};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A core claim, and the source that it is a part of.
#[derive(Clone)]
pub struct Condition {
    pub claim: Claim,
    pub span: Span,
}

/// The assumptions in force. Copies share them, and so see those that are made later.
#[derive(Clone, Default)]
pub struct Assumptions(Arc<Mutex<Vec<Condition>>>);

impl Assumptions {
    pub fn lock(&self) -> MutexGuard<'_, Vec<Condition>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// That the premises imply the conclusion.
#[derive(Clone)]
pub struct Goal {
    pub premises: Vec<Condition>,
    pub conclusion: Condition,
}

impl Arbitrary {
    pub fn claims(claims: impl IntoIterator<Item = Claim>, span: Span) -> Self {
        let goal = |claim| Goal { premises: Vec::new(), conclusion: Condition { claim, span } };
        Self::Claim(claims.into_iter().map(goal).collect())
    }
}

/// What is left to prove of a claim, which is nothing if it is plainly true.
fn goals_of(claim: &Value) -> Result<Vec<Goal>> {
    match claim.as_arbitrary() {
        Some(Arbitrary::Claim(goals)) => Ok(goals.clone()),
        _ if claim.clone().truth()?.holds => Ok(Vec::new()),
        _ => Err(Problem::InTheorem("this is false whatever the arbitrary objects are").into()),
    }
}

impl Condition {
    /// The parts of a claim that is to be assumed.
    pub fn all_of(claim: &Value) -> Result<Vec<Self>> {
        let plain = |goal: Goal| match goal.premises.is_empty() {
            true => Ok(goal.conclusion),
            false => Err(needs_matrices("an `implies` inside a hypothesis")),
        };
        goals_of(claim)?.into_iter().map(plain).collect()
    }
}

fn related(relation: Relation, left: &Value, right: &Value, cx: &Context) -> Result<Vec<Claim>> {
    let incomparable = || Problem::Incomparable { left: left.described(), right: right.described() }.into();
    Ok(match relation {
        Equal | AtMost | AtLeast => match (relation, Pair::of(left, right, cx)?) {
            (Equal, Some(Pair::Vectors(a, b) | Pair::Maps(a, b))) => vec![Claim::equal(&a, &b, cx)?],
            (Equal, Some(Pair::Spaces(a, b))) => vec![Claim::included(&a, &b, cx)?, Claim::included(&b, &a, cx)?],
            (AtMost, Some(Pair::Spaces(a, b))) | (AtLeast, Some(Pair::Spaces(b, a))) => {
                vec![Claim::included(&a, &b, cx)?]
            }
            _ => return Err(incomparable()),
        },
        In => {
            let space = right.arbitrary_space(None, cx).ok();
            let vector = left.arbitrary_vector(space.as_ref().map(LinearSpace::axis), cx)?;
            vec![Claim::included(&vector.image(cx)?, &right.arbitrary_space(Some(vector.codomain()), cx)?, cx)?]
        }
        Covers => vec![left.arbitrary_model()?.covering(&*right.arbitrary_model()?, cx)?],
        Unequal | NotIn => return Err(needs_matrices("a negation")),
        Below | Above => return Err(needs_matrices("a strict inclusion")),
        ReducesTo => return Err(needs_matrices("a row operation")),
    })
}

impl Machine<'_> {
    /// A comparison in which at least one side is arbitrary.
    pub fn arbitrary_link(
        &self,
        relation: Relation,
        sides: [&Value; 2],
        on: Option<&Value>,
        span: Span,
    ) -> Result<Value> {
        let ([left, right], cx) = (sides, self.cx);
        let claims = match on {
            None => related(relation, left, right, cx)?,
            Some(space) => match (relation, Pair::of(left, right, cx)?) {
                (Equal, Some(Pair::Maps(a, b))) => {
                    vec![Claim::equal_on(&a, &b, &space.arbitrary_space(Some(a.domain()), cx)?, cx)?]
                }
                _ => return Err(Problem::Syntax(crate::syntax::Problem::OnWithoutEquation).into()),
            },
        };
        Ok(Arbitrary::claims(claims, span).into())
    }

    /// `premise implies conclusion`, for a premise about arbitrary objects.
    pub fn implication(&mut self, premise: &Value, span: Span, conclusion: &Code) -> Result<Value> {
        let premises = Condition::all_of(premise).at(span)?;
        let mut goals = goals_of(&self.eval(conclusion)?).at(conclusion.span)?;
        ARBITRARY_CLAIMS.check(goals.iter().map(|goal| premises.len() + goal.premises.len() + 1).sum())?;
        goals.iter_mut().for_each(|goal| drop(goal.premises.splice(..0, premises.iter().cloned())));
        Ok(Arbitrary::Claim(goals).into())
    }
}
