//! Subspaces as terms: recorded when they are built, and described when a claim needs them.

use super::basis::Basis;
use super::description::Description;
use super::term::{Term, remembered};
use super::{Axis, Map, Result, Vector};
use crate::exact::{Context, Scalar};
use std::sync::{Arc, OnceLock};

/// A subspace of R^X.
#[derive(Clone)]
pub struct Subspace {
    axis: Axis,
    node: Arc<Node>,
}

struct Node {
    form: Form,
    extent: Extent,
    description: OnceLock<Description>,
    basis: OnceLock<Basis>,
}

pub(super) enum Form {
    Described(Description),
    /// By what the solver found, in place of a term that grew too deep.
    Solved(Description),
    Reordered(Term, Subspace),
    Image(Map, Subspace),
    Preimage(Map, Subspace),
    Meet(Subspace, Subspace),
    Join(Subspace, Subspace),
    Perp(Subspace),
}

#[derive(Clone, Copy)]
struct Extent {
    depth: usize,
    /// A shared one counts each time, as its generators or equations do.
    leaves: usize,
}

const LEAF: Extent = Extent { depth: 0, leaves: 1 };
/// Larger terms are described at once, which keeps every walk over a term short.
const LARGEST: Extent = Extent { depth: 31, leaves: 64 };

impl Subspace {
    fn new(axis: &Axis, extent: Extent, form: Form) -> Self {
        let node = Node { form, extent, description: OnceLock::new(), basis: OnceLock::new() };
        Self { axis: axis.clone(), node: Arc::new(node) }
    }

    fn described(axis: &Axis, description: Description) -> Self {
        Self::new(axis, LEAF, Form::Described(description))
    }

    fn built(axis: &Axis, form: Form, cx: &Context) -> Result<Self> {
        let extent = match &form {
            Form::Described(_) | Form::Solved(_) => LEAF,
            Form::Image(_, inner) | Form::Preimage(_, inner) | Form::Reordered(_, inner) | Form::Perp(inner) => {
                Extent { depth: inner.node.extent.depth + 1, ..inner.node.extent }
            }
            Form::Meet(left, right) | Form::Join(left, right) => {
                let (left, right) = (left.node.extent, right.node.extent);
                Extent { depth: left.depth.max(right.depth) + 1, leaves: left.leaves + right.leaves }
            }
        };
        let space = Self::new(axis, extent, form);
        if extent.depth <= LARGEST.depth && extent.leaves <= LARGEST.leaves {
            return Ok(space);
        }
        // A basis, since a long run of sums would otherwise keep every generator it ever met.
        Ok(Self::new(axis, LEAF, Form::Solved(Description::Span(space.basis(cx)?.term))))
    }

    pub fn whole(axis: &Axis) -> Self {
        Self::described(axis, Description::whole(axis.size()))
    }

    pub fn zero(axis: &Axis) -> Self {
        Self::described(axis, Description::Span(Term::zero(axis.size(), 0)))
    }

    pub fn span(axis: &Axis, vectors: &[Vector], cx: &Context) -> Result<Self> {
        let rows = Map::from_rows(axis, Axis::bare(vectors.len()), vectors, cx)?;
        Ok(Self::described(axis, Description::Span(rows.term.transpose()?)))
    }

    /// The multiples of one vector.
    pub fn line(vector: &Vector) -> Self {
        Self::described(vector.axis(), Description::Span(vector.to_map().term))
    }

    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    /// The same subspace with its coordinates in the order of `axis`.
    pub fn over(&self, axis: &Axis, cx: &Context) -> Result<Self> {
        let reordering = self.axis.reordering_to(axis, cx)?;
        if reordering.is_identity() {
            return Ok(Self { axis: axis.or(&self.axis), node: self.node.clone() });
        }
        Self::built(axis, Form::Reordered(reordering, self.clone()), cx)
    }

    pub fn meet(&self, other: &Self, cx: &Context) -> Result<Self> {
        let other = other.over(&self.axis, cx)?;
        Self::built(&other.axis.clone(), Form::Meet(self.clone(), other), cx)
    }

    pub fn join(&self, other: &Self, cx: &Context) -> Result<Self> {
        let other = other.over(&self.axis, cx)?;
        Self::built(&other.axis.clone(), Form::Join(self.clone(), other), cx)
    }

    pub fn perp(&self, cx: &Context) -> Result<Self> {
        Self::built(&self.axis, Form::Perp(self.clone()), cx)
    }

    pub(super) fn form(&self) -> &Form {
        &self.node.form
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.node).addr()
    }

    /// The vectors that this subspace was written as the span of, unless there are none or more than `most`.
    pub fn given_vectors(&self, most: usize) -> Result<Option<Vec<Vector>>> {
        let (reordering, form) = match &self.node.form {
            Form::Reordered(reordering, inner) => (reordering.clone(), &inner.node.form),
            form => (Term::identity(self.axis.size()), form),
        };
        match form {
            Form::Described(Description::Span(generators)) if (1..=most).contains(&generators.width()) => {
                Map::of_term(Axis::bare(generators.width()), self.axis.clone(), reordering.times(generators)?)
                    .columns()
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    /// For the kernel or the image of a square matrix, that of its transpose.
    pub fn for_transpose(&self) -> Result<Option<Self>> {
        let is_square = |term: &Term| term.height() == term.width();
        let description = match &self.node.form {
            Form::Described(Description::Kernel(term)) if is_square(term) => Description::Kernel(term.transpose()?),
            Form::Image(map, source) if is_square(&map.term) && source.is_plainly_whole() => {
                Description::Span(map.term.transpose()?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Self::described(&self.axis, description)))
    }

    fn is_plainly_whole(&self) -> bool {
        matches!(&self.node.form, Form::Described(description) if description.is_plainly_whole())
    }

    /// The member that differs from a vector outside at one position only, if there is one.
    pub fn member_differing_at(&self, vector: &Vector, position: usize, cx: &Context) -> Result<Option<Vector>> {
        let unit = Vector::unit(&self.axis, position)?;
        let (excess, step) = (self.residue(vector, cx)?, self.residue(&unit, cx)?);
        let Some(lead) = step.leading(cx)? else { return Ok(None) };
        let member = vector.plus(&-&cx.divide(&excess.entries().get(lead), &step.entries().get(lead))?, &unit, cx)?;
        Ok(self.contains(&member, cx)?.then_some(member))
    }

    /// A and S, if this subspace was built as A(S).
    pub(super) fn as_image(&self) -> Option<(&Map, &Self)> {
        match &self.node.form {
            Form::Image(map, source) => Some((map, source)),
            _ => None,
        }
    }

    pub(super) fn description(&self, cx: &Context) -> Result<&Description> {
        remembered(&self.node.description, || match &self.node.form {
            Form::Described(description) | Form::Solved(description) => Ok(description.clone()),
            Form::Reordered(reordering, inner) => Ok(match inner.description(cx)? {
                Description::Span(generators) => Description::Span(reordering.times(generators)?),
                Description::Kernel(equations) => Description::Kernel(equations.times(&reordering.transpose()?)?),
            }),
            Form::Image(map, source) => source.description(cx)?.image(&map.term, cx),
            Form::Preimage(map, target) => {
                Ok(Description::Kernel(target.description(cx)?.equations_before(&map.term, cx)?))
            }
            Form::Meet(left, right) => left.description(cx)?.meet(right.description(cx)?, cx),
            Form::Join(left, right) => left.description(cx)?.join(right.description(cx)?, cx),
            Form::Perp(inner) => inner.description(cx)?.perp(),
        })
    }

    pub fn dimension(&self, cx: &Context) -> Result<usize> {
        self.description(cx)?.dimension(cx)
    }

    pub fn contains(&self, vector: &Vector, cx: &Context) -> Result<bool> {
        let column = vector.over(&self.axis, cx)?.to_map().term;
        Ok(self.description(cx)?.first_outside(&column, cx)?.is_none())
    }

    fn echelon_basis(&self, cx: &Context) -> Result<&Basis> {
        remembered(&self.node.basis, || Basis::of(self.description(cx)?, cx))
    }

    /// The map whose columns are the reduced echelon basis.
    pub fn basis(&self, cx: &Context) -> Result<Map> {
        self.start_of_basis(usize::MAX, cx)
    }

    /// The map whose columns are the first `count` vectors of the reduced echelon basis.
    pub fn start_of_basis(&self, count: usize, cx: &Context) -> Result<Map> {
        let term = self.echelon_basis(cx)?.first(count, cx)?;
        Ok(Map::of_term(Axis::bare(term.width()), self.axis.clone(), term))
    }

    /// Where each basis vector has its leading 1. A member is fixed by its entries there.
    pub fn pivots(&self, cx: &Context) -> Result<Vec<usize>> {
        self.echelon_basis(cx)?.pivots(cx)
    }

    /// What is left of `vector` after subtracting the member that agrees with it at the pivots.
    pub fn residue(&self, vector: &Vector, cx: &Context) -> Result<Vector> {
        let vector = vector.over(&self.axis, cx)?;
        Vector::from_sums(vector.axis(), self.echelon_basis(cx)?.residue(&vector, cx)?)
    }

    /// The coefficients of an equation that all members satisfy and `vector` does not, if it is no member.
    pub fn separating_equation(&self, vector: &Vector, cx: &Context) -> Result<Option<Vector>> {
        let residue = self.residue(vector, cx)?;
        let Some(position) = residue.leading(cx)? else { return Ok(None) };
        let equation = self.echelon_basis(cx)?.equation_for(position, cx)?;
        let equation = Vector::from_sums(residue.axis(), equation)?.in_whole_numbers()?;
        let starts_negative = equation
            .entries()
            .leading(cx)?
            .map(|(_, first)| cx.sign(first))
            .transpose()?
            .is_some_and(|sign| sign.is_lt());
        Ok(Some(if starts_negative { equation.scaled(&Scalar::from(-1i64))? } else { equation }))
    }
}

impl Map {
    pub fn kernel(&self) -> Subspace {
        Subspace::described(self.domain(), Description::Kernel(self.term.clone()))
    }

    pub fn image(&self, cx: &Context) -> Result<Subspace> {
        self.image_of(&Subspace::whole(self.domain()), cx)
    }

    pub fn image_of(&self, source: &Subspace, cx: &Context) -> Result<Subspace> {
        let source = source.over(self.domain(), cx)?;
        Subspace::built(self.codomain(), Form::Image(self.clone(), source), cx)
    }

    pub fn preimage_of(&self, target: &Subspace, cx: &Context) -> Result<Subspace> {
        let target = target.over(self.codomain(), cx)?;
        Subspace::built(self.domain(), Form::Preimage(self.clone(), target), cx)
    }
}
