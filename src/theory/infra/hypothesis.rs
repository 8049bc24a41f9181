//! Belief functions: a set of a-measures for each policy.

use super::generators::Generators;
use super::{Choices, Error, Measures, Tree, Utility};
use crate::exact::{Context, Numbers, Scalar};
use crate::limits::MASSES;
use crate::theory::{self, Result, quoted};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

#[derive(Clone)]
pub struct Hypothesis {
    pub tree: Arc<Tree>,
    /// For each full policy.
    sets: IndexMap<Choices, Measures, FxBuildHasher>,
}

/// What an update is on: a history, the policy that is followed off it, and the utility g there.
pub struct Observed {
    pub history: usize,
    /// It has passed [`Tree::must_be_off`].
    pub off: Choices,
    pub utility: Utility,
}

impl Hypothesis {
    /// `points` is given the blank set of each policy.
    pub fn new<E: From<theory::Error>>(
        tree: Arc<Tree>,
        mut points: impl FnMut(&Measures) -> std::result::Result<Measures, E>,
    ) -> std::result::Result<Self, E> {
        let sets = tree.policies()?.into_iter().map(|policy| points(&Measures::blank(&tree, policy)));
        Self::of_sets(&tree, sets)
    }

    fn of_sets<E: From<theory::Error>>(
        tree: &Arc<Tree>,
        sets: impl Iterator<Item = std::result::Result<Measures, E>>,
    ) -> std::result::Result<Self, E> {
        let mut masses = 0;
        let sets = sets.map(|set| {
            let set = set?;
            masses =
                MASSES.check(masses + set.masses_in(set.generators.stored_points())).map_err(theory::Error::from)?;
            Ok((set.policy.clone(), set))
        });
        Ok(Self { tree: tree.clone(), sets: sets.collect::<std::result::Result<_, E>>()? })
    }

    pub(super) fn map(&self, generators: impl Fn(&Measures) -> Result<Generators>) -> Result<Self> {
        Self::of_sets(&self.tree, self.sets().map(|set| set.generated_by(generators(set)?)))
    }

    pub fn sets(&self) -> impl ExactSizeIterator<Item = &Measures> + Clone {
        self.sets.values()
    }

    /// Θ(ρ). For a partial policy, that is all that its extensions project to.
    pub fn at(&self, policy: &Choices) -> Result<Measures> {
        if let Some(set) = self.sets.get(policy) {
            return Ok(set.clone());
        }
        let projections = self.sets().filter(|set| set.policy.extends(policy)).map(|set| set.projected(policy.clone()));
        let generators = projections.collect::<Result<Vec<_>>>()?.into_iter().map(|set| set.generators);
        Measures::blank(&self.tree, policy.clone()).generated_by(Generators::union(generators))
    }

    /// The same hypothesis, in the order of another with the same histories.
    pub fn over(&self, other: &Self, cx: &Context) -> Result<Self> {
        for (mine, theirs) in [(&self.tree, &other.tree), (&other.tree, &self.tree)] {
            for history in mine.complete() {
                let twin = theirs.find(mine.history(history), cx)?.filter(|&twin| theirs.is_complete(twin));
                twin.ok_or_else(|| Error::DifferentHistories(mine.quoted(history)))?;
            }
        }
        let own = |set: &Measures| self.tree.policy_of_table(&other.tree.table(&set.policy, cx)?, None, cx);
        Self::of_sets(&other.tree, other.sets().map(|set| self.at(&own(set)?)?.over(set, cx)))
    }

    pub fn maximin(&self, utility: &Utility, cx: &Context) -> Result<Vec<&Choices>> {
        let values = self.sets().map(|set| set.expectation(utility, cx)).collect::<Result<Vec<_>>>()?;
        let (best, mut policies) = (cx.greatest(values.iter().cloned())?.unwrap_or(Scalar::ZERO), Vec::new());
        for (set, value) in self.sets().zip(&values) {
            policies.extend(cx.equal(value, &best)?.then_some(&set.policy));
        }
        Ok(policies)
    }

    /// The least value that any policy gives the utility 0, and the greatest that any gives 1.
    pub fn range(&self, cx: &Context) -> Result<[Scalar; 2]> {
        let values = |level: Scalar| {
            let of = |set: &Measures| set.least(&set.outcomes.iter().map(|_| level.clone()).collect::<Numbers>(), cx);
            self.sets().map(of).collect::<Result<Vec<_>>>()
        };
        Ok([cx.least(values(Scalar::ZERO)?)?, cx.greatest(values(Scalar::ONE)?)?]
            .map(|end| end.unwrap_or(Scalar::ZERO)))
    }

    /// Shifts and scales the range to [0, 1], unless it is a single number.
    pub fn renormalized(&self, cx: &Context) -> Result<Option<Self>> {
        let [low, high] = self.range(cx)?;
        if cx.equal(&low, &high)? {
            return Ok(None);
        }
        let scale = cx.reciprocal(&(&high - &low))?;
        self.map(|set| Ok(set.generators.rescaled(&low, &scale, cx)?)).map(Some)
    }

    /// The Minkowski sum at each policy, in the order of `first`, which is one of the terms.
    pub fn mixture(first: &Self, terms: &[(Scalar, Arc<Self>)], cx: &Context) -> Result<Self> {
        let aligned = |(weight, term): &(Scalar, Arc<Self>)| match cx.sign(weight)?.is_lt() {
            true => Err(Error::NegativeWeight(quoted(weight)).into()),
            false => Ok((weight.clone(), term.over(first, cx)?)),
        };
        let terms = terms.iter().map(aligned).collect::<Result<Vec<_>>>()?;
        first.map(|set| {
            let sets = terms.iter().map(|(weight, term)| (weight, &term.sets[&set.policy].generators));
            Ok(Generators::mixture(sets, cx)?)
        })
    }

    pub fn raw_update(&self, Observed { history, off, utility }: &Observed, cx: &Context) -> Result<Self> {
        let subtree = Arc::new(self.tree.subtree(*history, cx)?);
        let continuations = self.sets().filter(|set| set.policy.extends(off));
        Self::of_sets(&subtree, continuations.map(|set| set.raw_update_into(&subtree, *history, utility, cx)))
    }

    /// P^g(h): how much the utility after the history can matter.
    pub fn chance(&self, observed: &Observed, cx: &Context) -> Result<Scalar> {
        self.raw_update(observed, cx)?.range(cx).map(|[low, high]| &high - &low)
    }
}
