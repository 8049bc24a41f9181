//! A subspace by generators or by equations, whichever it was born with.
//!
//! `ker B` may have a million dimensions and few equations, and `im Γ` a million equations and few
//! generators. Each operation here works from the small side.

use super::Result;
use super::term::Term;
use crate::exact::{Context, Scalar};

#[derive(Clone)]
pub(super) enum Description {
    /// The combinations of the columns, which need not be independent.
    Span(Term),
    /// The vectors that every row sends to zero.
    Kernel(Term),
}

use Description::{Kernel, Span};

impl Description {
    pub fn whole(size: usize) -> Self {
        Kernel(Term::zero(0, size))
    }

    pub fn is_plainly_whole(&self) -> bool {
        match self {
            Span(generators) => generators.is_identity(),
            Kernel(equations) => equations.vanishes(),
        }
    }

    fn is_plainly_zero(&self) -> bool {
        match self {
            Span(generators) => generators.vanishes(),
            Kernel(equations) => equations.is_identity(),
        }
    }

    pub fn dimension(&self, cx: &Context) -> Result<usize> {
        match self {
            Span(generators) => generators.rank(cx),
            Kernel(equations) => Ok(equations.width() - equations.rank(cx)?),
        }
    }

    pub fn generators(&self, cx: &Context) -> Result<Term> {
        Ok(match self {
            Span(generators) => generators.clone(),
            Kernel(equations) if equations.vanishes() => Term::identity(equations.width()),
            Kernel(equations) if equations.is_identity() => Term::zero(equations.width(), 0),
            Kernel(equations) => equations.null_space(cx)?.basis(usize::MAX)?.into(),
        })
    }

    pub fn perp(&self) -> Result<Self> {
        Ok(match self {
            Span(generators) => Kernel(generators.transpose()?),
            Kernel(equations) => Span(equations.transpose()?),
        })
    }

    /// Equations for the vectors that `map` sends into this subspace.
    pub fn equations_before(&self, map: &Term, cx: &Context) -> Result<Term> {
        match self {
            _ if self.is_plainly_whole() => Ok(Term::zero(0, map.width())),
            _ if self.is_plainly_zero() => Ok(map.clone()),
            Kernel(equations) => equations.times(map),
            Span(generators) => {
                let (map, generators) = map.condensed_with(generators, cx)?;
                Span(generators).perp()?.generators(cx)?.transpose()?.times(&map)
            }
        }
    }

    pub fn image(&self, map: &Term, cx: &Context) -> Result<Self> {
        if map.is_identity() {
            return Ok(self.clone());
        }
        // The pairs (x, Bx) are as many as the x, but their equations Bx - y = 0 are as few as the y.
        if let (Some(lower), Kernel(equations)) = (map.as_graph(), self) {
            let graph = lower.beside(&Term::identity(lower.height()).scaled(&Scalar::from(-1i64))?)?;
            return Ok(Kernel(graph.above(&equations.beside(&Term::zero(equations.height(), lower.height()))?)?));
        }
        Ok(Span(map.times(&self.generators(cx)?)?))
    }

    pub fn meet(&self, other: &Self, cx: &Context) -> Result<Self> {
        match (self, other) {
            _ if other.is_plainly_whole() || self.is_plainly_zero() => Ok(self.clone()),
            _ if self.is_plainly_whole() || other.is_plainly_zero() => Ok(other.clone()),
            (Kernel(mine), Kernel(theirs)) => Ok(Kernel(mine.above(theirs)?)),
            (Span(generators), Kernel(equations)) | (Kernel(equations), Span(generators)) => {
                Ok(Span(generators.times(&Kernel(equations.times(generators)?).generators(cx)?)?))
            }
            (Span(mine), Span(theirs)) => {
                // Gx + Hy = 0 exactly when Gx is in both.
                let (short, other) = mine.condensed_with(theirs, cx)?;
                let pairs = Kernel(short.beside(&other)?).generators(cx)?;
                Ok(Span(mine.times(&pairs.select_rows(0..mine.width())?)?))
            }
        }
    }

    pub fn join(&self, other: &Self, cx: &Context) -> Result<Self> {
        match (self, other) {
            (Span(mine), Span(theirs)) => Ok(Span(mine.beside(theirs)?)),
            _ => self.perp()?.meet(&other.perp()?, cx)?.perp(),
        }
    }

    /// The first column of `vectors` that lies outside this subspace.
    pub fn first_outside(&self, vectors: &Term, cx: &Context) -> Result<Option<usize>> {
        let (Span(generators), false) = (self, self.is_plainly_whole() || self.is_plainly_zero()) else {
            return self.equations_before(vectors, cx)?.leading_column(cx);
        };
        let (vectors, generators) = vectors.condensed_with(generators, cx)?;
        let independent = generators.beside(&vectors)?.matrix()?.transpose().independent_rows(cx)?;
        Ok(independent.into_iter().find_map(|column| column.checked_sub(generators.width())))
    }

    /// Ranks decide it where both are described alike, since a rank needs no fractions.
    pub fn is_within(&self, other: &Self, cx: &Context) -> Result<bool> {
        match (self, other) {
            _ if self.is_plainly_zero() || other.is_plainly_whole() => Ok(true),
            (Span(mine), Span(theirs)) | (Kernel(mine), Kernel(theirs)) if mine.is(theirs) => Ok(true),
            (Kernel(_), _) if other.is_plainly_zero() => Ok(self.dimension(cx)? == 0),
            (Kernel(mine), Kernel(theirs)) => Ok(mine.above(theirs)?.rank(cx)? == mine.rank(cx)?),
            (Kernel(_), Span(_)) => {
                Ok(self.dimension(cx)? <= other.dimension(cx)? && Span(self.generators(cx)?).is_within(other, cx)?)
            }
            (Span(mine), Span(theirs)) if !other.is_plainly_zero() => {
                let (mine, theirs) = mine.condensed_with(theirs, cx)?;
                Ok(theirs.beside(&mine)?.rank(cx)? == theirs.rank(cx)?)
            }
            (Span(mine), _) => Ok(other.first_outside(mine, cx)?.is_none()),
        }
    }
}
