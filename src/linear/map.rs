//! Linear maps between labelled spaces.

use super::element::hash_of_entries;
use super::term::Term;
use super::{Axis, Bulk, Error, Population, Result, Set, Vector};
use crate::exact::{Context, Matrix, RowStep, Scalar};

/// A linear map R^X → R^Y, with a row for each y and a column for each x.
#[derive(Clone)]
pub struct Map {
    domain: Axis,
    codomain: Axis,
    pub(super) term: Term,
}

impl Map {
    pub(super) fn of_term(domain: Axis, codomain: Axis, term: Term) -> Self {
        debug_assert_eq!((codomain.size(), domain.size()), (term.height(), term.width()));
        Self { domain, codomain, term }
    }

    /// The matrix must have a row for each label of `codomain` and a column for each label of `domain`.
    pub fn new(domain: Axis, codomain: Axis, matrix: Matrix) -> Self {
        Self::of_term(domain, codomain, matrix.into())
    }

    pub fn bare(matrix: Matrix) -> Self {
        Self::new(Axis::bare(matrix.width()), Axis::bare(matrix.height()), matrix)
    }

    pub fn identity(axis: &Axis) -> Self {
        Self::of_term(axis.clone(), axis.clone(), Term::identity(axis.size()))
    }

    pub fn zero(domain: &Axis, codomain: &Axis) -> Self {
        Self::of_term(domain.clone(), codomain.clone(), Term::zero(codomain.size(), domain.size()))
    }

    /// The map with these rows, which are in the order of `codomain`.
    pub fn from_rows(domain: &Axis, codomain: Axis, rows: &[Vector], cx: &Context) -> Result<Self> {
        let mut matrix = Matrix::new(domain.size());
        for row in rows {
            matrix.push_row(row.over(domain, cx)?.entries().cloned())?;
        }
        Ok(Self::new(domain.clone(), codomain, matrix))
    }

    /// The same map, marked as a few rows that span many others. What is built from it keeps the mark.
    pub fn as_sample(&self, population: Population) -> Result<Self> {
        let codomain = Axis::labelled(self.codomain.set().as_sample(Some(population)))?;
        Ok(Self { codomain, term: self.term.multiplied_out(true)?, ..self.clone() })
    }

    /// Refuses a sample, for a question about lengths.
    pub(super) fn must_have_all_rows(&self) -> Result<()> {
        if self.term.is_sample() {
            Err(Error::Sample)
        } else {
            self.codomain.must_be_whole().and(self.domain.must_be_whole())
        }
    }

    pub fn domain(&self) -> &Axis {
        &self.domain
    }

    pub fn codomain(&self) -> &Axis {
        &self.codomain
    }

    pub fn matrix(&self) -> Result<&Matrix> {
        Ok(self.term.matrix()?)
    }

    /// That of the entries that it holds, without multiplying it out.
    pub fn bulk(&self) -> Bulk {
        self.term.bulk()
    }

    /// A hash of its entries in the order of `peer`, if the two can be compared and no parameter matters.
    pub fn hash_beside(&self, peer: &Self) -> Option<u64> {
        let is_peer = self.domain.is_labelled_like(&peer.domain) && self.codomain.is_labelled_like(&peer.codomain);
        is_peer.then(|| hash_of_entries(peer.aligned_with(self, &Context::CONSTANT).ok()?.1.matrix().ok()?))?
    }

    /// The same map with its columns in the order of `axis`.
    pub fn with_domain(&self, axis: &Axis, cx: &Context) -> Result<Self> {
        let reordering = self.domain.reordering_to(axis, cx)?.transpose()?;
        Ok(Self::of_term(axis.or(&self.domain), self.codomain.clone(), self.term.times(&reordering)?))
    }

    /// The same map with its rows in the order of `axis`.
    pub fn with_codomain(&self, axis: &Axis, cx: &Context) -> Result<Self> {
        let reordering = self.codomain.reordering_to(axis, cx)?;
        Ok(Self::of_term(self.domain.clone(), axis.or(&self.codomain), reordering.times(&self.term)?))
    }

    /// The two maps over the same axes, in the order of `self` where that has labels.
    pub fn aligned_with(&self, other: &Self, cx: &Context) -> Result<(Self, Self)> {
        let other = other.with_domain(&self.domain, cx)?.with_codomain(&self.codomain, cx)?;
        Ok((Self { term: self.term.clone(), ..other.clone() }, other))
    }

    /// `self ∘ first`
    pub fn after(&self, first: &Self, cx: &Context) -> Result<Self> {
        let term = self.term.times(&first.with_codomain(&self.domain, cx)?.term)?;
        Ok(Self::of_term(first.domain.clone(), self.codomain.clone(), term))
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Scalar, other: &Self, cx: &Context) -> Result<Self> {
        let (this, other) = self.aligned_with(other, cx)?;
        Ok(Self { term: this.term.plus(factor, &other.term)?, ..this })
    }

    pub fn minus(&self, other: &Self, cx: &Context) -> Result<Self> {
        self.plus(&Scalar::from(-1i64), other, cx)
    }

    pub fn scaled(&self, factor: &Scalar) -> Result<Self> {
        Ok(Self { term: self.term.scaled(factor)?, ..self.clone() })
    }

    pub fn transpose(&self) -> Result<Self> {
        Ok(Self::of_term(self.codomain.clone(), self.domain.clone(), self.term.transpose()?))
    }

    /// This map above another, with the rows labelled `(0, y)` and `(1, y)`.
    pub fn above(&self, lower: &Self, cx: &Context) -> Result<Self> {
        let lower = lower.with_domain(&self.domain, cx)?;
        Ok(Self::of_term(lower.domain, self.codomain.followed_by(&lower.codomain)?, self.term.above(&lower.term)?))
    }

    /// The rows for a subset of the codomain, in the subset's order.
    pub fn rows(&self, subset: &Set, cx: &Context) -> Result<Self> {
        let positions = subset.iter()?.map(|label| self.codomain.position(&label, cx)).collect::<Result<Vec<_>>>()?;
        let codomain = match self.codomain.labels() {
            Some(_) => Axis::labelled(subset.clone())?,
            None => Axis::bare(positions.len()),
        };
        self.rows_at(positions, codomain)
    }

    /// The rows at these positions, under the labels of `codomain`.
    pub fn rows_at(&self, positions: Vec<usize>, codomain: Axis) -> Result<Self> {
        let takes_all = positions.iter().copied().eq(0..self.codomain.size());
        let term = if takes_all { self.term.clone() } else { self.term.select_rows(positions)? };
        Ok(Self::of_term(self.domain.clone(), codomain, term))
    }

    pub fn row(&self, position: usize) -> Result<Vector> {
        if self.term.is_identity() {
            return Vector::unit(&self.domain, position);
        }
        Vector::new(&self.domain, self.matrix()?.row(position).cloned())
    }

    pub fn column(&self, position: usize, cx: &Context) -> Result<Vector> {
        self.apply(&Vector::unit(&self.domain, position)?, cx)
    }

    pub fn columns(&self) -> Result<Vec<Vector>> {
        self.matrix()?.transpose().rows().map(|row| Vector::new(&self.codomain, row.cloned())).collect()
    }

    pub fn apply(&self, vector: &Vector, cx: &Context) -> Result<Vector> {
        let image = self.term.apply(&vector.over(&self.domain, cx)?.to_column())?;
        Vector::new(&self.codomain, image.transpose().row(0).cloned())
    }

    /// The map with its rows in the order of its columns, which must have the same labels.
    pub fn as_square(&self, cx: &Context) -> Result<Self> {
        let square = self.with_codomain(&self.domain, cx)?;
        Ok(Self { domain: square.codomain.clone(), ..square })
    }

    pub fn power(&self, mut exponent: u64, cx: &Context) -> Result<Self> {
        let mut square = self.as_square(cx)?;
        let mut power = Self::identity(&square.domain);
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = power.after(&square, cx)?;
            }
            exponent /= 2;
            if exponent > 0 {
                square = square.after(&square, cx)?;
            }
        }
        power.with_codomain(&self.codomain, cx)
    }

    pub fn rank(&self, cx: &Context) -> Result<usize> {
        self.term.rank(cx)
    }

    pub fn determinant(&self, cx: &Context) -> Result<Scalar> {
        Ok(self.as_square(cx)?.matrix()?.determinant(cx)?)
    }

    /// The reduced row echelon form, zero rows included. Its rows are no longer those that the labels named.
    pub fn rref(&self, cx: &Context) -> Result<Self> {
        let rows = self.term.condensed(cx)?.matrix()?.echelon(cx)?.rows;
        let zeros = Matrix::zero(self.codomain.size() - rows.height(), rows.width());
        Ok(Self::new(self.domain.clone(), Axis::bare(self.codomain.size()), rows.above(&zeros)?))
    }

    /// The row operation that leads to `next`, or comes nearest.
    pub fn step_to(&self, next: &Self, cx: &Context) -> Result<RowStep> {
        let (this, next) = self.aligned_with(next, cx)?;
        Ok(RowStep::between(this.matrix()?, next.matrix()?, cx)?)
    }
}
