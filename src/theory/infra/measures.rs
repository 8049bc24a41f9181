//! Sets of a-measures over the outcomes of one policy.

use super::generators::Generators;
use super::point::Fate;
use super::{Choices, Error, Point, Separation, Tree, Utility};
use crate::exact::{Context, Numbers, Scalar};
use crate::linear::Element;
use crate::theory::{Result, quoted};
use std::sync::Arc;

#[derive(Clone)]
pub struct Measures {
    pub tree: Arc<Tree>,
    pub policy: Choices,
    pub(super) outcomes: Vec<usize>,
    /// At least one, except while the set is being written.
    pub(super) generators: Generators,
}

/// A point that a set lacks.
#[derive(Clone)]
pub struct Outlier {
    pub point: Point,
    pub separation: Separation,
}

impl Measures {
    /// The place for the points of a policy, which [`Self::with`] fills.
    pub(super) fn blank(tree: &Arc<Tree>, policy: Choices) -> Self {
        Self { tree: tree.clone(), outcomes: tree.outcomes(&policy), policy, generators: Generators::default() }
    }

    /// The set that these generate, over the same outcomes.
    pub fn with(&self, points: Vec<Point>) -> Result<Self> {
        self.generated_by(Generators::listed(points))
    }

    pub(super) fn generated_by(&self, generators: Generators) -> Result<Self> {
        match generators.is_empty() {
            true => Err(Error::NoPoints.into()),
            false => Ok(Self {
                tree: self.tree.clone(),
                policy: self.policy.clone(),
                outcomes: self.outcomes.clone(),
                generators,
            }),
        }
    }

    /// How many numbers so many of its points hold, each counting its b.
    pub fn masses_in(&self, points: usize) -> usize {
        points.saturating_mul(self.outcomes.len() + 1)
    }

    pub fn outcomes(&self) -> Vec<Element> {
        self.outcomes.iter().map(|&outcome| self.tree.history(outcome).clone()).collect()
    }

    pub(super) fn index_of(&self, history: usize) -> Option<usize> {
        self.outcomes.binary_search(&history).ok()
    }

    /// An a-measure over these outcomes. A history of the tree that is none of them may have the mass 0.
    pub fn point(&self, given: Vec<(Element, Scalar)>, constant: Scalar, cx: &Context) -> Result<Point> {
        let mut masses = vec![Scalar::ZERO; self.outcomes.len()];
        for (history, mass) in given {
            if cx.sign(&mass)?.is_lt() {
                return Err(Error::NegativeMass { history: quoted(&history), mass: quoted(&mass) }.into());
            }
            match self.index_of(self.tree.position(&history, cx)?) {
                Some(index) => masses[index] = mass,
                None if cx.is_zero(&mass)? => {}
                None => return Err(Error::Unreachable(quoted(&history)).into()),
            }
        }
        match cx.sign(&constant)?.is_lt() {
            true => Err(Error::NegativeConstant(quoted(&constant)).into()),
            false => Ok(Point::new(masses, constant)),
        }
    }

    pub fn minimal_generators(&self, cx: &Context) -> Result<Vec<Point>> {
        Ok(self.generators.minimal(cx)?)
    }

    /// The worst-case value.
    pub fn expectation(&self, utility: &Utility, cx: &Context) -> Result<Scalar> {
        self.least(&utility.on(&self.outcomes, &self.tree)?, cx)
    }

    pub fn least(&self, utility: &Numbers, cx: &Context) -> Result<Scalar> {
        Ok(self.generators.least(utility, cx)?.ok_or(Error::NoPoints)?)
    }

    pub fn separation(&self, point: &Point, cx: &Context) -> Result<Option<Separation>> {
        Ok(self.generators.separation(point, cx)?)
    }

    /// A generator that `other`, which is over the same outcomes in the same order, lacks.
    pub fn first_outside(&self, other: &Self, cx: &Context) -> Result<Option<Outlier>> {
        if self.generators.is_plainly_within(&other.generators, cx)? {
            return Ok(None);
        }
        for point in self.generators.points(cx)? {
            if let Some(separation) = other.separation(&point, cx)? {
                return Ok(Some(Outlier { point, separation }));
            }
        }
        Ok(None)
    }

    pub(super) fn moved_to(&self, target: &Self, fates: &[Fate]) -> Result<Self> {
        target.generated_by(self.generators.moved(target.outcomes.len(), fates))
    }

    /// The same set, in the order of another with the same outcomes.
    pub fn over(&self, other: &Self, cx: &Context) -> Result<Self> {
        let place = |from: &Self, to: &Self, outcome: usize| {
            let index = to.tree.find(from.tree.history(outcome), cx)?.and_then(|history| to.index_of(history));
            Result::Ok(index.ok_or_else(|| Error::DifferentHistories(from.tree.quoted(outcome)))?)
        };
        other.outcomes.iter().try_for_each(|&outcome| place(other, self, outcome).map(drop))?;
        let fates = self.outcomes.iter().map(|&outcome| place(self, other, outcome).map(Fate::To));
        self.moved_to(other, &fates.collect::<Result<Vec<_>>>()?)
    }

    /// Sums the mass onto the outcomes of a policy that this one extends.
    pub fn projected(&self, policy: Choices) -> Result<Self> {
        let target = Self::blank(&self.tree, policy);
        let fate =
            |&outcome: &usize| self.tree.prefixes(outcome).find_map(|prefix| target.index_of(prefix)).map(Fate::To);
        let fates = self.outcomes.iter().map(fate).collect::<Option<Vec<_>>>();
        let fates = fates.filter(|_| self.policy.extends(&target.policy)).ok_or(Error::NotAnExtension)?;
        self.moved_to(&target, &fates)
    }

    /// Keeps the mass after the history, with that prefix cut off, and moves the utility of the rest into b.
    pub fn raw_update(&self, history: usize, utility: &Utility, cx: &Context) -> Result<Self> {
        self.raw_update_into(&Arc::new(self.tree.subtree(history, cx)?), history, utility, cx)
    }

    pub(super) fn raw_update_into(
        &self,
        subtree: &Arc<Tree>,
        history: usize,
        utility: &Utility,
        cx: &Context,
    ) -> Result<Self> {
        let (mut actions, mut kept) = (vec![None; subtree.len()], Vec::new());
        for &outcome in &self.outcomes {
            let position = self.tree.after(history, outcome).map(|rest| subtree.position(&rest, cx)).transpose()?;
            for (own, before) in
                position.into_iter().flat_map(|end| subtree.prefixes(end)).zip(self.tree.prefixes(outcome))
            {
                actions[own] = self.tree.action(&self.policy, before);
            }
            kept.push(position);
        }
        if kept.iter().all(Option::is_none) {
            return Err(Error::OffAvoids(self.tree.quoted(history)).into());
        }
        let target = Self::blank(subtree, subtree.policy(|own| Result::Ok(actions[own].cloned()), cx)?);
        let fate = |(&outcome, kept): (&usize, Option<usize>)| match kept.and_then(|own| target.index_of(own)) {
            Some(index) => Ok(Fate::To(index)),
            None => utility.on(&[outcome], &self.tree).map(|rate| Fate::Worth(rate[0].clone())),
        };
        let fates = self.outcomes.iter().zip(kept).map(fate).collect::<Result<Vec<_>>>()?;
        self.moved_to(&target, &fates)
    }
}
