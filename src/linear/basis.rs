//! The reduced echelon basis of a subspace, from which every visible choice is made.

use super::description::Description;
use super::term::Term;
use super::{Result, Vector};
use crate::exact::{Context, Matrix, Scalar};

/// Neither form writes out more of a huge basis than is asked for.
pub(super) enum Basis {
    /// The kernel of this term.
    Solved(Term),
    Columns {
        pivots: Vec<usize>,
        vectors: Term,
    },
}

type Entries = Vec<(usize, Scalar)>;

impl Basis {
    pub fn of(description: &Description, cx: &Context) -> Result<Self> {
        let generators = match description {
            Description::Kernel(equations) => return Ok(Self::Solved(equations.clone())),
            Description::Span(generators) => generators,
        };
        if generators.is_tall() {
            // The basis is the combination of the generators that is the identity at the pivots.
            let pivots = generators.independent_rows(cx)?;
            let at_pivots = generators.select_rows(pivots.iter().copied())?;
            if let Some(weights) = at_pivots.matrix()?.solve(&Matrix::identity(pivots.len()), cx)? {
                return Ok(Self::Columns { pivots, vectors: generators.times(&weights.into())? });
            }
        }
        let echelon = generators.matrix()?.transpose().echelon(cx)?;
        Ok(Self::Columns { pivots: echelon.pivots, vectors: echelon.rows.transpose().into() })
    }

    pub fn pivots(&self, cx: &Context) -> Result<Vec<usize>> {
        Ok(match self {
            Self::Solved(equations) => equations.null_space(cx)?.pivots().collect(),
            Self::Columns { pivots, .. } => pivots.clone(),
        })
    }

    /// The first `count` vectors, as columns.
    pub fn first(&self, count: usize, cx: &Context) -> Result<Term> {
        match self {
            Self::Solved(equations) if equations.vanishes() && count >= equations.width() => {
                Ok(Term::identity(equations.width()))
            }
            Self::Solved(equations) => Ok(equations.null_space(cx)?.basis(count)?.into()),
            Self::Columns { vectors, .. } if count >= vectors.width() => Ok(vectors.clone()),
            Self::Columns { vectors, .. } => {
                vectors.times(&Matrix::selection(vectors.width(), 0..count).transpose().into())
            }
        }
    }

    /// The entries of `vector` less the member that agrees with it at the pivots.
    pub fn residue(&self, vector: &Vector, cx: &Context) -> Result<Entries> {
        let entries = vector.entries();
        match self {
            Self::Solved(equations) => {
                let equations = equations.null_space(cx)?.equations().rows();
                Ok(equations.filter_map(|row| Some((row.iter().next_back()?.0, row.dot(entries)))).collect())
            }
            Self::Columns { pivots, vectors } => {
                let weights = Matrix::from_rows(1, pivots.iter().map(|&pivot| [(0, -&entries.get(pivot))]))?;
                Ok(vectors.apply(&weights)?.transpose().row(0).cloned().chain(entries.cloned()).collect())
            }
        }
    }

    /// The equation that gives a member's entry at `position`, which is no pivot, from those at the pivots.
    pub fn equation_for(&self, position: usize, cx: &Context) -> Result<Entries> {
        match self {
            Self::Solved(equations) => {
                let mut equations = equations.null_space(cx)?.equations().rows();
                let row = equations.find(|row| row.iter().next_back().is_some_and(|(last, _)| last == position));
                Ok(row.into_iter().flat_map(|row| row.cloned()).collect())
            }
            Self::Columns { pivots, vectors } => {
                let row = vectors.select_rows([position])?;
                let others = row.matrix()?.row(0).iter().map(|(index, weight)| (pivots[index], -weight));
                Ok(others.chain([(position, Scalar::ONE)]).collect())
            }
        }
    }
}
