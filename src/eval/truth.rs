//! Truth values that remember what decided them. `explain` turns that into a witness, if one is wanted.

use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Bound, Bulk, Claim, Map, Object, Obstacle, Subspace};
use crate::syntax::{Span, tree::Relation};
use crate::theory::infra::{Acausality, Leak};
use crate::theory::learning::{Influence, Learner, Reversal, Rigging};
use crate::theory::{Contest, Diagram, Disagreement, Model};
use std::sync::{Arc, Mutex, PoisonError};

/// Equality ignores the reason.
#[derive(Clone)]
pub struct Truth {
    pub holds: bool,
    pub reason: Option<Arc<Reason>>,
}

pub struct Reason {
    /// The source of the claim.
    pub span: Span,
    pub cause: Cause,
    bulk: Bulk,
}

pub enum Cause {
    /// The value was simply there, as `true` or in a table.
    Given,
    Link(Link),
    Links(Vec<Truth>),
    Operands(Vec<Truth>),
    Instance(Instance),
    Exhausted {
        count: usize,
        first: Option<Instance>,
        /// Kept only for a certificate.
        each: Vec<Truth>,
    },
    Property(Property),
}

/// One comparison.
pub struct Link {
    pub relation: Relation,
    /// Where the operator stands.
    pub at: Span,
    pub sides: [(Value, Span); 2],
    pub on: Option<Value>,
    pub origins: [Origin; 2],
}

/// Where the side of a comparison comes from. Dimensions are followed only for a certificate.
#[derive(Clone)]
pub enum Origin {
    /// A call of `dim` or `rank`.
    Dimension(Subspace),
    FromDimensions,
    /// `A ∘ B ∘ …`, of names and literals.
    Composition(Vec<Value>),
    Other,
}

/// One element of an `all` or an `any`: the values of the loop variables, and the claim about them.
pub struct Instance {
    pub bindings: Vec<(String, Value)>,
    pub truth: Truth,
}

/// What a built-in decided.
#[derive(Clone)]
pub enum Property {
    Complete(Arc<Model>),
    Gain(Arc<Model>, Scalar, Arc<Bound>),
    Faithful(Arc<Model>),
    Balanced(Arc<Model>),
    RowConstant(Map),
    Morphism(Map, [Arc<Model>; 2]),
    Translation(Map, [Arc<Model>; 2]),
    /// The first covers the second.
    Covers([Arc<Model>; 2]),
    Commutes(Arc<Diagram>, Option<Disagreement>),
    Empty(Value, Span),
    Invertible(Map, Obstacle),
    /// The map to be factored, and where it and the map to factor through are written.
    Factors(Map, [Span; 2], Obstacle),
    Lifts([Span; 2], Obstacle),
    Inconsistent(Arc<Reversal>),
    Riggable(Arc<Learner>, Arc<Rigging>),
    Influence(Arc<Learner>, Influence),
    Contest(Arc<Contest>),
    /// Why a part of a claim is true.
    Grounds(Truth),
    /// Of a small matrix of constants.
    Elimination(Map),
    Leak(Arc<Leak>),
    Acausal(Arc<Acausality>),
    /// That of a hypothesis which is not normalised.
    Range([Scalar; 2]),
}

/// The evidence behind results of the current statement that are no truth values.
#[derive(Default)]
pub struct Remarks(Mutex<Vec<(Span, Property)>>);

impl Remarks {
    /// A loop may make any number of them.
    const MOST: usize = 10;

    pub fn add(&self, span: Span, evidence: Property) {
        let mut remarks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_repeated = |(_, earlier): &(Span, Property)| match (earlier, &evidence) {
            (Property::Elimination(a), Property::Elimination(b)) => {
                let cx = &Context::default();
                Claim::equal(a, b, cx).and_then(|same| same.holds(cx)).unwrap_or(false)
            }
            _ => false,
        };
        if remarks.len() < Self::MOST && !remarks.iter().any(is_repeated) {
            remarks.push((span, evidence));
        }
    }

    pub fn take(&mut self) -> Vec<(Span, Property)> {
        std::mem::take(self.0.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        Self { holds, reason: None }
    }
}

impl Truth {
    pub fn because(holds: bool, span: Span, cause: Cause) -> Self {
        let bulk = match &cause {
            Cause::Link(link) => Bulk::behind(link.sides.iter().map(|(value, _)| value.bulk())),
            Cause::Links(parts) | Cause::Operands(parts) => Bulk::behind(parts.iter().map(Self::bulk)),
            Cause::Exhausted { each, .. } if !each.is_empty() => Bulk::behind(each.iter().map(Self::bulk)),
            Cause::Instance(instance) | Cause::Exhausted { first: Some(instance), .. } => {
                Bulk::behind(instance.bindings.iter().map(|(_, value)| value.bulk()).chain([instance.truth.bulk()]))
            }
            _ => Bulk::default(),
        };
        Self { holds, reason: Some(Arc::new(Reason { span, cause, bulk })) }
    }

    /// The same truth value, which at least says where it stands.
    pub fn placed(self, span: Span) -> Self {
        if self.reason.is_some() { self } else { Self::because(self.holds, span, Cause::Given) }
    }

    pub fn bulk(&self) -> Bulk {
        self.reason.as_ref().map(|reason| reason.bulk).unwrap_or_default()
    }
}
