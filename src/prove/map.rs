//! Maps that are built from arbitrary ones, multiplied out into sums of words.

use super::form::{Form, Sum, Word};
use super::signature::Sort;
use super::{Axis, Letter, Subspace};
use crate::exact::{Context, Rational};
use crate::limits::{ARBITRARY_PARTS, NUMBER_BITS};
use crate::linear::{LinearMap, Result};
use std::sync::Arc;

#[derive(Clone)]
pub struct Map {
    domain: Axis,
    codomain: Axis,
    /// One sum for each set of the codomain.
    pub(super) blocks: Arc<[Sum<Word>]>,
}

fn size_of(block: &Sum<Word>) -> usize {
    block.keys().map(|word| 1 + word.len()).sum()
}

impl Map {
    fn of_block(domain: &Axis, codomain: &Axis, block: Sum<Word>) -> Self {
        Self { domain: domain.clone(), codomain: codomain.clone(), blocks: vec![block; codomain.sorts.len()].into() }
    }

    fn bounded(domain: &Axis, codomain: &Axis, blocks: Vec<Sum<Word>>) -> Result<Self> {
        NUMBER_BITS.check(blocks.iter().flat_map(Sum::iter).map(|(_, coefficient)| coefficient.bits()).sum())?;
        let map = Self { domain: domain.clone(), codomain: codomain.clone(), blocks: blocks.into() };
        ARBITRARY_PARTS.check(map.size())?;
        Ok(map)
    }

    pub(super) fn of_letter(letter: Letter, domain: &Axis, codomain: &Axis) -> Self {
        Self::of_block(domain, codomain, Sum::of(vec![letter]))
    }

    /// The vector with one letter in each set.
    pub(super) fn of_vectors(letters: impl Iterator<Item = Letter>, axis: &Axis) -> Self {
        let blocks = letters.map(|letter| Sum::of(vec![letter])).collect();
        Self { domain: Axis::scalars(), codomain: axis.clone(), blocks }
    }

    pub fn zero(domain: &Axis, codomain: &Axis) -> Self {
        Self::of_block(domain, codomain, Sum::default())
    }

    pub fn zero_vector(axis: &Axis) -> Self {
        Self::zero(&Axis::scalars(), axis)
    }

    pub fn is_vector(&self) -> bool {
        self.domain.sorts == [Sort::Scalars]
    }

    pub(super) fn size(&self) -> usize {
        self.blocks.iter().map(size_of).sum()
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = Letter> {
        self.blocks.iter().flat_map(Sum::keys).flatten().copied()
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Rational, other: &Self) -> Result<Self> {
        other.domain.must_be(&self.domain)?;
        other.codomain.must_be(&self.codomain)?;
        let mut blocks = self.blocks.to_vec();
        blocks.iter_mut().zip(other.blocks.iter()).for_each(|(mine, theirs)| mine.add(factor, theirs));
        Self::bounded(&self.domain, &self.codomain, blocks)
    }

    pub fn scaled(&self, factor: &Rational) -> Result<Self> {
        Self::zero(&self.domain, &self.codomain).plus(factor, self)
    }

    pub fn power(&self, exponent: usize, cx: &Context) -> Result<Self> {
        self.codomain.must_be(&self.domain)?;
        (0..ARBITRARY_PARTS.check(exponent)?).try_fold(Self::identity(&self.domain), |power, _| self.after(&power, cx))
    }

    pub fn image(&self, cx: &Context) -> Result<Subspace> {
        self.image_of(&Subspace::whole(&self.domain), cx)
    }

    /// The value at a vector of the domain, which is always a single set.
    pub(super) fn apply(&self, input: &[Form]) -> Vec<Form> {
        let apply = |block: &Sum<Word>| {
            let mut output = Form::default();
            for (word, coefficient) in block.iter() {
                input.iter().for_each(|input| output.add_image(coefficient, word, input));
            }
            output
        };
        self.blocks.iter().map(apply).collect()
    }
}

impl LinearMap for Map {
    type Axis = Axis;
    type Space = Subspace;

    fn identity(axis: &Axis) -> Self {
        debug_assert_eq!(axis.sorts.len(), 1, "only `above` puts sets side by side, and only in a codomain");
        Self::of_block(axis, axis, Sum::of(Word::new()))
    }

    fn constants(axis: &Axis) -> Result<Subspace> {
        Subspace::image_of(&axis.ones()?, &Subspace::whole(&Axis::scalars()))
    }

    fn either(first: &Axis, _: &Axis) -> Axis {
        first.clone()
    }

    fn domain(&self) -> &Axis {
        &self.domain
    }

    fn codomain(&self) -> &Axis {
        &self.codomain
    }

    fn with_domain(&self, axis: &Axis, _: &Context) -> Result<Self> {
        self.domain.must_be(axis).map(|()| self.clone())
    }

    fn with_codomain(&self, axis: &Axis, _: &Context) -> Result<Self> {
        self.codomain.must_be(axis).map(|()| self.clone())
    }

    fn aligned_with(&self, other: &Self, cx: &Context) -> Result<(Self, Self)> {
        Ok((self.clone(), other.with_domain(&self.domain, cx)?.with_codomain(&self.codomain, cx)?))
    }

    fn after(&self, first: &Self, _: &Context) -> Result<Self> {
        first.codomain.must_be(&self.domain)?;
        let mut blocks = vec![Sum::default(); self.blocks.len()];
        for (product, outer) in blocks.iter_mut().zip(self.blocks.iter()) {
            for (late, factor) in outer.iter() {
                for (early, coefficient) in first.blocks.iter().flat_map(Sum::iter) {
                    product.add_term([&early[..], late].concat(), &(factor * coefficient));
                }
                ARBITRARY_PARTS.check(product.iter().len())?;
            }
        }
        Self::bounded(&first.domain, &self.codomain, blocks)
    }

    fn minus(&self, other: &Self, _: &Context) -> Result<Self> {
        self.plus(&Rational::integer(-1), other)
    }

    fn above(&self, lower: &Self, _: &Context) -> Result<Self> {
        lower.domain.must_be(&self.domain)?;
        ARBITRARY_PARTS.check(self.blocks.len() + lower.blocks.len())?;
        let blocks = [&self.blocks[..], &lower.blocks].concat();
        Self::bounded(&self.domain, &self.codomain.followed_by(&lower.codomain), blocks)
    }

    fn kernel(&self) -> Subspace {
        Subspace::kernel_of(self)
    }

    fn image_of(&self, source: &Subspace, _: &Context) -> Result<Subspace> {
        Subspace::image_of(self, source)
    }

    fn preimage_of(&self, target: &Subspace, _: &Context) -> Result<Subspace> {
        Subspace::preimage_of(self, target)
    }
}
