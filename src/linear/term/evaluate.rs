//! The matrix, the rank and the kernel of a term, with no tall product multiplied out that need not be.

use super::{Form, Join, Term, is_tall, remembered};
use crate::exact::{Context, Matrix, NullSpace};
use crate::linear::Result;
use std::sync::Arc;

impl Term {
    pub fn matrix(&self) -> Result<&Arc<Matrix>> {
        remembered(&self.0.matrix, || {
            Ok(Arc::new(match &self.0.form {
                Form::Explicit(matrix) => return Ok(matrix.clone()),
                Form::Identity => Matrix::identity(self.width()),
                Form::Zero => Matrix::zero(self.height(), self.width()),
                Form::Transpose(inner) => inner.matrix()?.transpose(),
                Form::Sum(left, factor, right) => left.matrix()?.plus(factor, right.matrix()?)?,
                Form::Pair(Join::Product, left, right) => left.matrix()?.times(right.matrix()?)?,
                Form::Pair(Join::Above, upper, lower) => upper.matrix()?.above(lower.matrix()?)?,
                Form::Pair(Join::Beside, left, right) => left.matrix()?.beside(right.matrix()?)?,
            }))
        })
    }

    /// `self · columns`, from the right, so that no product inside the term is multiplied out.
    pub fn apply(&self, columns: &Matrix) -> Result<Matrix> {
        match &self.0.form {
            Form::Identity => Ok(columns.clone()),
            Form::Pair(Join::Product, left, right) if left.is_tall() && self.0.matrix.get().is_none() => {
                left.apply(&right.apply(columns)?)
            }
            _ => Ok(self.matrix()?.times(columns)?),
        }
    }

    /// A term with the same kernel that is not tall, unless it is a stack of parts that are not.
    pub fn condensed(&self, cx: &Context) -> Result<Self> {
        // `None` stands for the term itself, which must not hold a pointer to itself.
        let smaller = remembered(&self.0.condensed, || {
            let of_parts = match &self.0.form {
                Form::Zero => return Ok(Some(Self::zero(0, self.width()))),
                Form::Pair(Join::Product, left, right) if left.is_tall() => Some(left.condensed(cx)?.times(right)?),
                Form::Pair(Join::Above, upper, lower) => Some(upper.condensed(cx)?.above(&lower.condensed(cx)?)?),
                _ => None,
            };
            let term = of_parts.as_ref().unwrap_or(self);
            if term.is_tall() {
                return Ok(Some(term.matrix()?.condensed(cx)?.into()));
            }
            Ok(of_parts.filter(|smaller| !smaller.is(self)))
        })?;
        Ok(smaller.as_ref().unwrap_or(self).clone())
    }

    /// The rows that are not combinations of earlier ones.
    pub fn independent_rows(&self, cx: &Context) -> Result<Vec<usize>> {
        let Some((tall, rest)) = self.parts(Join::Product).filter(|(left, _)| left.is_tall()) else {
            return Ok(self.matrix()?.independent_rows(cx)?);
        };
        let candidates = tall.independent_rows(cx)?;
        let kept = tall.select_rows(candidates.iter().copied())?.times(rest)?.matrix()?.independent_rows(cx)?;
        Ok(kept.into_iter().map(|index| candidates[index]).collect())
    }

    /// The term as a product whose left factor holds all of its height.
    fn split_tall_factor(&self) -> Result<(Self, Self)> {
        match self.parts(Join::Product) {
            Some((left, right)) if left.is_tall() => {
                let (tall, rest) = left.split_tall_factor()?;
                Ok((tall, rest.times(right)?))
            }
            _ => Ok((self.clone(), Self::identity(self.width()))),
        }
    }

    /// Shorter terms A′ and B′ for which A′x = B′y exactly when `self` x = `other` y.
    pub fn condensed_with(&self, other: &Self, cx: &Context) -> Result<(Self, Self)> {
        let ((mine, my_rest), (theirs, their_rest)) = (self.split_tall_factor()?, other.split_tall_factor()?);
        let (mine, theirs) = if mine.is(&theirs) {
            (mine.condensed(cx)?, theirs.condensed(cx)?)
        } else if is_tall(self.height(), mine.width() + theirs.width()) {
            let both = mine.beside(&theirs)?.condensed(cx)?;
            let both = both.matrix()?;
            (both.select_columns(0..mine.width())?.into(), both.select_columns(mine.width()..both.width())?.into())
        } else {
            return Ok((self.clone(), other.clone()));
        };
        Ok((mine.times(&my_rest)?, theirs.times(&their_rest)?))
    }

    pub fn rank(&self, cx: &Context) -> Result<usize> {
        let rank = remembered(&self.0.rank, || match (&self.0.form, self.0.null_space.get()) {
            (Form::Identity, _) => Ok(self.width()),
            (Form::Transpose(inner), _) => inner.rank(cx),
            (_, Some(null_space)) => Ok(self.width() - null_space.dimension()),
            _ if self.as_graph().is_some() => Ok(self.width()),
            _ => Ok(self.condensed(cx)?.matrix()?.rank(cx)?),
        });
        rank.copied()
    }

    pub fn null_space(&self, cx: &Context) -> Result<&NullSpace> {
        remembered(&self.0.null_space, || Ok(NullSpace::of(self.condensed(cx)?.matrix()?, cx)?))
    }

    /// The first column that is not zero.
    pub fn leading_column(&self, cx: &Context) -> Result<Option<usize>> {
        match &self.0.form {
            _ if self.vanishes() => Ok(None),
            Form::Identity => Ok(Some(0)),
            Form::Pair(Join::Product, left, _) if left.is_tall() && self.0.matrix.get().is_none() => {
                Ok(self.condensed(cx)?.matrix()?.leading_column(cx)?)
            }
            _ => Ok(self.matrix()?.leading_column(cx)?),
        }
    }
}
