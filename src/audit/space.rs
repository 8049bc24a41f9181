//! Subspaces by generators or by equations. The auditor derives each description from the steps before it.

use super::matrix::{Budget, Matrix};
use super::{Result, item, rank, require, wrong};
use crate::certificate::{self, Rank};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

type Use = (*const Matrix, Option<usize>);

pub struct Ranks<'a> {
    evidence: &'a [Rank],
    pub budget: &'a Budget,
    /// The ranks that are confirmed, by the address of a matrix that is kept alive, and by their evidence.
    known: RefCell<BTreeMap<Use, (Rc<Matrix>, usize)>>,
}

impl<'a> Ranks<'a> {
    pub fn new(evidence: &'a [Rank], budget: &'a Budget) -> Self {
        Self { evidence, budget, known: RefCell::default() }
    }

    fn kernel(&self, matrix: &Matrix, evidence: Option<usize>) -> Result<Rc<Matrix>> {
        let evidence = evidence.ok_or_else(|| wrong("a rank is missing"))?;
        rank::kernel(matrix, item(self.evidence, evidence)?, self.budget)
    }

    /// The evidence for a wide matrix is about its transpose, which has the smaller kernel.
    fn rank(&self, matrix: &Rc<Matrix>, evidence: Option<usize>) -> Result<usize> {
        if let Some((_, rank)) = self.known.borrow().get(&(Rc::as_ptr(matrix), evidence)) {
            return Ok(*rank);
        }
        let tall = if matrix.height() < matrix.width { matrix.transpose(self.budget)? } else { matrix.clone() };
        let rank = tall.width - self.kernel(&tall, evidence)?.width;
        self.known.borrow_mut().insert((Rc::as_ptr(matrix), evidence), (matrix.clone(), rank));
        Ok(rank)
    }
}

#[derive(Clone)]
pub enum Space {
    /// The combinations of the columns.
    Span(Rc<Matrix>),
    /// The vectors that every row sends to zero.
    Kernel(Rc<Matrix>),
}

use Space::{Kernel, Span};

impl Space {
    pub fn of(step: &certificate::Space, earlier: &[Self], matrices: &[Rc<Matrix>], ranks: &Ranks) -> Result<Self> {
        use certificate::Space as Step;
        let (budget, perp) = (ranks.budget, |position| item(earlier, position)?.perp(ranks.budget));
        match *step {
            Step::Span(generators) => Ok(Span(item(matrices, generators)?.clone())),
            Step::Kernel(equations) => Ok(Kernel(item(matrices, equations)?.clone())),
            Step::Perp(space) => perp(space),
            Step::Image { map, space, rank } => item(earlier, space)?.image(item(matrices, map)?, rank, ranks),
            Step::Preimage { map, space, rank } => {
                perp(space)?.image(&*item(matrices, map)?.transpose(budget)?, rank, ranks)?.perp(budget)
            }
            Step::Meet { left, right, rank } => item(earlier, left)?.meet(item(earlier, right)?, rank, ranks),
            Step::Join { left, right, rank } => perp(left)?.meet(&perp(right)?, rank, ranks)?.perp(budget),
        }
    }

    fn perp(&self, budget: &Budget) -> Result<Self> {
        match self {
            Span(generators) => generators.transpose(budget).map(Kernel),
            Kernel(equations) => equations.transpose(budget).map(Span),
        }
    }

    fn image(&self, map: &Matrix, rank: Option<usize>, ranks: &Ranks) -> Result<Self> {
        match self {
            Span(generators) => map.times(generators, ranks.budget).map(Span),
            Kernel(equations) => map.times(&*ranks.kernel(equations, rank)?, ranks.budget).map(Span),
        }
    }

    fn meet(&self, other: &Self, rank: Option<usize>, ranks: &Ranks) -> Result<Self> {
        let budget = ranks.budget;
        match (self, other) {
            (Kernel(mine), Kernel(theirs)) => mine.above(theirs, budget).map(Kernel),
            (Span(generators), Kernel(equations)) | (Kernel(equations), Span(generators)) => {
                Kernel(equations.times(generators, budget)?).image(generators, rank, ranks)
            }
            // Gx + Hy = 0 exactly when Gx is in both.
            (Span(mine), Span(theirs)) => {
                let first_part = mine.beside(&*Matrix::zero(mine.height(), theirs.width, budget)?, budget)?;
                Kernel(mine.beside(theirs, budget)?).image(&first_part, rank, ranks)
            }
        }
    }

    pub fn dimension(&self, rank: usize, ranks: &Ranks) -> Result<usize> {
        match self {
            Span(generators) => ranks.rank(generators, Some(rank)),
            Kernel(equations) => Ok(equations.width - ranks.rank(equations, Some(rank))?),
        }
    }

    pub fn is_within(&self, outer: &Self, given: &[usize], ranks: &Ranks) -> Result<bool> {
        let (budget, mut given) = (ranks.budget, given.iter().copied());
        let mut rank = |matrix: &Rc<Matrix>| ranks.rank(matrix, given.next());
        let is_within = match (self, outer) {
            (Span(generators), Kernel(equations)) => equations.times(generators, budget)?.is_zero(),
            (Span(mine), Span(theirs)) => rank(theirs)? == rank(&theirs.beside(mine, budget)?)?,
            (Kernel(mine), Kernel(theirs)) => rank(mine)? == rank(&mine.above(theirs, budget)?)?,
            // The part of the span that lies in the kernel must have the kernel's dimension.
            (Kernel(equations), Span(generators)) => {
                rank(equations)? + rank(generators)? == equations.width + rank(&equations.times(generators, budget)?)?
            }
        };
        require(given.next().is_none(), "a rank is left over").map(|()| is_within)
    }
}
