//! The two core claims, to which every notion of the papers comes down, and their witnesses.

use super::{LinearMap, LinearSpace, Map, Result, Subspace, Vector};
use crate::exact::Context;

/// Both sides are over the same axes, which the constructors see to.
#[derive(Clone)]
pub enum Claim<M = Map, S = Subspace> {
    Included(S, S),
    Equal(M, M),
}

/// A vector of one subspace that another lacks, or an input on which two maps differ.
#[derive(Clone)]
pub struct Outsider {
    pub vector: Vector,
    /// Where the subspace is an image A(S), the vector of S that A sends to `vector`.
    pub source: Option<Vector>,
}

/// Linear conditions that are stated and not decided: the claim of `{r where …}`.
#[derive(Clone)]
pub enum Formula {
    /// The coefficients of an equation whose other side is zero.
    Equation(Vector),
    /// The unknown lies in this subspace.
    Within(Subspace),
    And(Vec<Formula>),
}

impl<M: LinearMap<Space = S>, S: LinearSpace<Map = M>> Claim<M, S> {
    pub fn included(inner: &S, outer: &S, cx: &Context) -> Result<Self> {
        let outer = outer.over(inner.axis(), cx)?;
        Ok(Self::Included(inner.over(outer.axis(), cx)?, outer))
    }

    pub fn equal(left: &M, right: &M, cx: &Context) -> Result<Self> {
        let (left, right) = left.aligned_with(right, cx)?;
        Ok(Self::Equal(left, right))
    }

    /// That the two maps agree on a subspace.
    pub fn equal_on(left: &M, right: &M, space: &S, cx: &Context) -> Result<Self> {
        let agreement = left.minus(right, cx)?.kernel();
        Self::included(&space.over(agreement.axis(), cx)?, &agreement, cx)
    }
}

impl Claim {
    pub fn holds(&self, cx: &Context) -> Result<bool> {
        match self {
            Self::Included(inner, outer) => inner.description(cx)?.is_within(outer.description(cx)?, cx),
            Self::Equal(left, right) => Ok(left.term.minus(&right.term)?.leading_column(cx)?.is_none()),
        }
    }

    /// The first vector of the reduced echelon basis that breaks the claim, in whole numbers.
    pub fn counterexample(&self, cx: &Context) -> Result<Option<Outsider>> {
        match self {
            Self::Equal(left, right) => {
                let Some(column) = left.term.minus(&right.term)?.leading_column(cx)? else { return Ok(None) };
                Ok(Some(Outsider { vector: Vector::unit(left.domain(), column)?, source: None }))
            }
            Self::Included(inner, outer) => match inner.as_image() {
                Some((map, source)) => {
                    let Some(source) = first_sent_outside(source, map, outer, cx)? else { return Ok(None) };
                    let vector = map.apply(&source, cx)?.over(outer.axis(), cx)?;
                    Ok(Some(Outsider { vector, source: Some(source) }))
                }
                None => {
                    let vector = first_sent_outside(inner, &Map::identity(inner.axis()), outer, cx)?;
                    Ok(vector.map(|vector| Outsider { vector, source: None }))
                }
            },
        }
    }
}

/// The first basis vector of `source` that `map` sends outside `outer`.
fn first_sent_outside(source: &Subspace, map: &Map, outer: &Subspace, cx: &Context) -> Result<Option<Vector>> {
    // The basis may be huge, and its first few vectors are nearly always enough.
    let mut count = 4;
    loop {
        let start = source.start_of_basis(count, cx)?;
        if let Some(column) = outer.description(cx)?.first_outside(&map.term.times(&start.term)?, cx)? {
            return start.column(column, cx)?.in_whole_numbers().map(Some);
        }
        if start.domain().size() < count {
            return Ok(None);
        }
        count *= 16;
    }
}

impl Formula {
    /// The vectors of `whole` that satisfy the formula.
    pub fn solutions(&self, whole: Subspace, cx: &Context) -> Result<Subspace> {
        let (mut space, mut equations, mut open) = (whole, Vec::new(), vec![self]);
        while let Some(formula) = open.pop() {
            match formula {
                Self::Equation(coefficients) => equations.push(coefficients.clone()),
                Self::Within(other) => space = space.meet(other, cx)?,
                Self::And(parts) => open.extend(parts.iter().rev()),
            }
        }
        space.meet(&Subspace::span(space.axis(), &equations, cx)?.perp(cx)?, cx)
    }
}
