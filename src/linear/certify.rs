//! Writes terms, subspaces and core claims as the steps of a certificate.
//!
//! The auditor derives a description of each subspace by fixed rules. The same rules are followed here, with none
//! of the solver's shortcuts, to learn which ranks it will need.

use super::description::Description::{self, Kernel, Span};
use super::footprint::Footprints;
use super::subspace::Form as SpaceForm;
use super::term::{Form, Join, Term};
use super::{Claim, Error, Subspace};
use crate::certificate::{self, Certificate, Fact, Rank, Rows, Space};
use crate::exact::{self, Context, Matrix, Scalar};
use crate::limits::{CERTIFIED_BITS, CERTIFIED_ENTRIES, CERTIFIED_RANK, CERTIFIED_TOTAL, Limit};
use rustc_hash::FxHashMap;

/// Why there is no evidence for a claim.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Uncovered {
    #[error("it rests on {0}")]
    RestsOn(&'static str),
    #[error("{0}")]
    Failed(#[from] Error),
}

impl From<exact::Error> for Uncovered {
    fn from(error: exact::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<Limit> for Uncovered {
    fn from(limit: Limit) -> Self {
        Self::Failed(limit.into())
    }
}

type Result<T> = std::result::Result<T, Uncovered>;

/// A part of a claim. It names earlier parts by position.
pub enum Statement {
    Not(usize),
    All(Vec<usize>),
    Core(Claim),
    AtMost([Count; 2]),
}

#[derive(Clone)]
pub enum Count {
    Number(Scalar),
    Dimension(Subspace),
}

/// It knows what it has written by address, and so keeps all of that alive.
#[derive(Default)]
pub struct Certifier {
    pub certificate: Certificate,
    terms: FxHashMap<usize, (Term, usize)>,
    spaces: FxHashMap<usize, (Subspace, usize, Description)>,
    /// The evidence for a term or for its transpose, and the kernel that follows from it.
    ranks: FxHashMap<(usize, Side), (Term, usize, Term)>,
    footprints: Footprints,
    /// About how many rows and entries the auditor will make.
    size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Columns,
    Rows,
}

fn pushed<T>(steps: &mut Vec<T>, step: T) -> usize {
    steps.push(step);
    steps.len() - 1
}

fn written(number: &Scalar) -> Result<certificate::Number> {
    Ok(CERTIFIED_BITS.check(number.bits()).map(|_| number.to_string())?)
}

fn rows_of(matrix: &Matrix) -> Result<Rows> {
    CERTIFIED_ENTRIES.check(matrix.height() + matrix.stored())?;
    matrix.rows().map(|row| row.iter().map(|(column, entry)| Ok((column, written(entry)?))).collect()).collect()
}

impl Certifier {
    pub fn fact(&mut self, fact: Fact) -> usize {
        pushed(&mut self.certificate.facts, fact)
    }

    /// The fact for the last of the statements. If there is none, nothing is left of the attempt.
    pub fn statements(&mut self, statements: &[Statement], cx: &Context) -> Result<usize> {
        let Certificate { facts, spaces, ranks, matrices, .. } = &self.certificate;
        let before = (facts.len(), spaces.len(), ranks.len(), matrices.len(), self.size);
        self.facts_of(statements, cx).inspect_err(|_| {
            let (facts, spaces, ranks, matrices, size) = before;
            self.certificate.facts.truncate(facts);
            self.certificate.spaces.truncate(spaces);
            self.certificate.ranks.truncate(ranks);
            self.certificate.matrices.truncate(matrices);
            self.spaces.retain(|_, known| known.1 < spaces);
            self.ranks.retain(|_, known| known.1 < ranks);
            self.terms.retain(|_, known| known.1 < matrices);
            (self.size, self.footprints) = (size, Footprints::default());
        })
    }

    /// Counts a matrix that the auditor will make.
    fn afford(&mut self, term: &Term) -> Result<()> {
        self.size = CERTIFIED_TOTAL.check(self.size + self.footprints.of(term)?)?;
        Ok(())
    }

    fn facts_of(&mut self, statements: &[Statement], cx: &Context) -> Result<usize> {
        let first = self.certificate.facts.len();
        for statement in statements {
            let fact = match statement {
                Statement::Not(inner) => Fact::Not(first + inner),
                Statement::All(parts) => Fact::All(parts.iter().map(|part| first + part).collect()),
                Statement::Core(claim) => self.claim(claim, cx)?,
                Statement::AtMost([lower, upper]) => Fact::AtMost(self.count(lower, cx)?, self.count(upper, cx)?),
            };
            self.fact(fact);
        }
        Ok(first + statements.len() - 1)
    }

    /// A fact that is true if this one has the given truth value.
    pub fn as_found(&mut self, fact: usize, holds: bool) -> usize {
        if holds { fact } else { self.fact(Fact::Not(fact)) }
    }

    fn claim(&mut self, claim: &Claim, cx: &Context) -> Result<Fact> {
        let (inner, outer) = match claim {
            Claim::Included(inner, outer) => (self.space(inner, cx)?, self.space(outer, cx)?),
            Claim::Equal(left, right) => return Ok(Fact::Equal(self.term(&left.term)?, self.term(&right.term)?)),
        };
        let ranked = match (inner.1, outer.1) {
            (Span(generators), Kernel(equations)) => {
                self.afford(&equations.times(&generators)?).map(|()| Vec::new())?
            }
            (Span(mine), Span(theirs)) => vec![theirs.clone(), theirs.beside(&mine)?],
            (Kernel(mine), Kernel(theirs)) => vec![mine.clone(), mine.above(&theirs)?],
            (Kernel(equations), Span(generators)) => {
                vec![equations.clone(), generators.clone(), equations.times(&generators)?]
            }
        };
        let ranks = ranked.iter().map(|term| self.rank(term, cx)).collect::<Result<_>>()?;
        Ok(Fact::Included { inner: inner.0, outer: outer.0, ranks })
    }

    fn count(&mut self, count: &Count, cx: &Context) -> Result<certificate::Count> {
        let (space, Span(term) | Kernel(term)) = match count {
            Count::Number(number) => return Ok(certificate::Count::Number(written(number)?)),
            Count::Dimension(space) => self.space(space, cx)?,
        };
        Ok(certificate::Count::Dimension { space, rank: self.rank(&term, cx)? })
    }

    fn term(&mut self, term: &Term) -> Result<usize> {
        use certificate::Matrix as Step;
        if let Some((_, known)) = self.terms.get(&term.address()) {
            return Ok(*known);
        }
        self.afford(term)?;
        let step = match term.form() {
            Form::Explicit(matrix) => Step::Explicit { width: matrix.width(), rows: rows_of(matrix)? },
            Form::Identity => Step::Identity(term.width()),
            Form::Zero => Step::Zero { height: term.height(), width: term.width() },
            Form::Transpose(inner) => Step::Transpose(self.term(inner)?),
            Form::Sum(left, factor, right) => Step::Sum(self.term(left)?, written(factor)?, self.term(right)?),
            Form::Pair(Join::Product, left, right) => Step::Product(self.term(left)?, self.term(right)?),
            Form::Pair(Join::Above, upper, lower) => Step::Above(self.term(upper)?, self.term(lower)?),
            Form::Pair(Join::Beside, left, right) => Step::Beside(self.term(left)?, self.term(right)?),
        };
        let position = pushed(&mut self.certificate.matrices, step);
        self.terms.insert(term.address(), (term.clone(), position));
        Ok(position)
    }

    fn space(&mut self, space: &Subspace, cx: &Context) -> Result<(usize, Description)> {
        if let Some((_, known, description)) = self.spaces.get(&space.address()) {
            return Ok((*known, description.clone()));
        }
        let (step, description) = match space.form() {
            SpaceForm::Described(Span(generators)) => (Space::Span(self.term(generators)?), Span(generators.clone())),
            SpaceForm::Described(Kernel(equations)) => {
                (Space::Kernel(self.term(equations)?), Kernel(equations.clone()))
            }
            SpaceForm::Solved(_) => return Err(Uncovered::RestsOn("a subspace that is built in too many steps")),
            SpaceForm::Perp(inner) => {
                self.space(inner, cx).and_then(|(inner, own)| Ok((Space::Perp(inner), own.perp()?)))?
            }
            SpaceForm::Image(map, source) if map.term.is_identity() => return self.space(source, cx),
            SpaceForm::Image(map, source) => self.image(&map.term, source, cx)?,
            SpaceForm::Preimage(map, target) => self.preimage(&map.term, target, cx)?,
            SpaceForm::Reordered(reordering, inner) => match self.space(inner, cx)?.1 {
                Span(_) => self.image(reordering, inner, cx)?,
                Kernel(_) => self.preimage(&reordering.transpose()?, inner, cx)?,
            },
            SpaceForm::Meet(left, right) => {
                let ((left, mine), (right, theirs)) = (self.space(left, cx)?, self.space(right, cx)?);
                let (rank, meet) = self.meet(mine, theirs, cx)?;
                (Space::Meet { left, right, rank }, meet)
            }
            SpaceForm::Join(left, right) => {
                let ((left, mine), (right, theirs)) = (self.space(left, cx)?, self.space(right, cx)?);
                let (rank, meet) = self.meet(mine.perp()?, theirs.perp()?, cx)?;
                (Space::Join { left, right, rank }, meet.perp()?)
            }
        };
        let (Span(term) | Kernel(term)) = &description;
        self.afford(term)?;
        let position = pushed(&mut self.certificate.spaces, step);
        self.spaces.insert(space.address(), (space.clone(), position, description.clone()));
        Ok((position, description))
    }

    fn image(&mut self, map: &Term, source: &Subspace, cx: &Context) -> Result<(Space, Description)> {
        let (space, description) = self.space(source, cx)?;
        let (rank, image) = self.sent(map, description, cx)?;
        Ok((Space::Image { map: self.term(map)?, space, rank }, image))
    }

    fn preimage(&mut self, map: &Term, target: &Subspace, cx: &Context) -> Result<(Space, Description)> {
        let (space, description) = self.space(target, cx)?;
        let (rank, preimage) = match description {
            Kernel(equations) => (None, Kernel(equations.times(map)?)),
            span => {
                self.sent(&map.transpose()?, span.perp()?, cx).and_then(|(rank, image)| Ok((rank, image.perp()?)))?
            }
        };
        Ok((Space::Preimage { map: self.term(map)?, space, rank }, preimage))
    }

    fn sent(&mut self, map: &Term, source: Description, cx: &Context) -> Result<(Option<usize>, Description)> {
        let (rank, generators) = match source {
            Span(generators) => (None, generators),
            Kernel(equations) => {
                self.evidence(&equations, Side::Columns, cx).map(|(rank, basis)| (Some(rank), basis))?
            }
        };
        Ok((rank, Span(map.times(&generators)?)))
    }

    fn meet(&mut self, left: Description, right: Description, cx: &Context) -> Result<(Option<usize>, Description)> {
        match (left, right) {
            (Kernel(mine), Kernel(theirs)) => Ok((None, Kernel(mine.above(&theirs)?))),
            (Span(generators), Kernel(equations)) | (Kernel(equations), Span(generators)) => {
                self.sent(&generators, Kernel(equations.times(&generators)?), cx)
            }
            (Span(mine), Span(theirs)) => {
                self.sent(&mine.beside(&Term::zero(mine.height(), theirs.width()))?, Kernel(mine.beside(&theirs)?), cx)
            }
        }
    }

    fn rank(&mut self, term: &Term, cx: &Context) -> Result<usize> {
        Ok(self.evidence(term, if term.height() < term.width() { Side::Rows } else { Side::Columns }, cx)?.0)
    }

    fn evidence(&mut self, term: &Term, side: Side, cx: &Context) -> Result<(usize, Term)> {
        if let Some((_, known, basis)) = self.ranks.get(&(term.address(), side)) {
            return Ok((*known, basis.clone()));
        }
        self.afford(term)?;
        if CERTIFIED_RANK.check(term.height().min(term.width())).is_err() {
            CERTIFIED_RANK.check(term.rank(cx)?)?;
        }
        let oriented = if side == Side::Rows { term.transpose()? } else { term.clone() };
        let found = oriented
            .matrix()?
            .rank_evidence(oriented.condensed(cx)?.matrix()?, cx)?
            .ok_or(Uncovered::RestsOn("a minor that no prime confirms"))?;
        let basis = if oriented.vanishes() { Term::identity(oriented.width()) } else { found.kernel()?.into() };
        let rank =
            Rank { others: rows_of(&found.others)?, rows: found.rows, columns: found.columns, prime: found.prime };
        let position = pushed(&mut self.certificate.ranks, rank);
        self.ranks.insert((term.address(), side), (term.clone(), position, basis.clone()));
        Ok((position, basis))
    }
}
