//! A-measures, and the sets that lists of them generate.
//!
//! One a-measure is above another if it gives every utility at least as much, so mass may be traded for b.
//! A list generates all that lie above some mixture of it.

use crate::exact::{Context, Error, Numbers, Program, Result, Scalar};
use crate::limits::NUMBER_BITS;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// (m; b), with a mass for each outcome of some policy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Point(Numbers);

/// A utility to which a point gives less than a whole set does, by as much as any utility can.
#[derive(Clone)]
pub struct Separation {
    pub utility: Numbers,
    pub of_point: Scalar,
    pub of_set: Scalar,
}

impl Point {
    pub fn new(masses: impl IntoIterator<Item = Scalar>, constant: Scalar) -> Self {
        Self(masses.into_iter().chain([constant]).collect())
    }

    pub fn masses(&self) -> &[Scalar] {
        &self.0[..self.0.len() - 1]
    }

    /// b
    pub fn constant(&self) -> &Scalar {
        &self.0[self.0.len() - 1]
    }

    pub(super) fn value(&self, utility: &Numbers) -> Scalar {
        &utility.dot(self.masses()) + self.constant()
    }

    pub(super) fn plus(&self, other: &Self) -> Result<Self> {
        Self::within_limit(self.0.plus(&Scalar::ONE, &other.0))
    }

    pub(super) fn times(&self, factor: &Scalar) -> Result<Self> {
        Self::within_limit(self.0.iter().map(|number| number * factor).collect())
    }

    fn within_limit(numbers: Numbers) -> Result<Self> {
        NUMBER_BITS.check(numbers.iter().map(Scalar::bits).max().unwrap_or(0))?;
        Ok(Self(numbers))
    }

    /// The position of the first that gives the utility least. There must be a point.
    pub(super) fn worst(points: &[Self], utility: &Numbers, cx: &Context) -> Result<usize> {
        let (mut worst, mut least) = (0, points[0].value(utility));
        for (index, point) in points.iter().enumerate().skip(1) {
            let value = point.value(utility);
            if cx.compare(&value, &least)?.is_lt() {
                (worst, least) = (index, value);
            }
        }
        Ok(worst)
    }

    /// Moves each mass to a new position, or else into b at some rate.
    pub(super) fn moved(&self, outcomes: usize, fates: &[Fate]) -> Self {
        let mut numbers = vec![Scalar::ZERO; outcomes + 1];
        for (mass, fate) in self.masses().iter().zip(fates) {
            match fate {
                Fate::To(position) => numbers[*position] += mass,
                Fate::Worth(rate) => numbers[outcomes] += &(mass * rate),
            }
        }
        numbers[outcomes] += self.constant();
        Self(numbers.into_iter().collect())
    }

    /// A quick test that needs no sign of a parameter, and so may miss a case.
    fn is_plainly_above(&self, other: &Self) -> bool {
        let mut spare = self.constant() - other.constant();
        for (mine, theirs) in self.masses().iter().zip(other.masses()) {
            match mine.constant().zip(theirs.constant()) {
                Some((mine, theirs)) if mine < theirs => spare += &(mine - theirs).into(),
                None if !mine.is_written_like(theirs) => return false,
                _ => {}
            }
        }
        spare.constant().is_some_and(|spare| spare.sign().is_ge())
    }

    /// `None` if the generators, of which there must be one at least, generate this point.
    pub(super) fn separation(&self, generators: &[Self], cx: &Context) -> Result<Option<Separation>> {
        if generators.iter().any(|generator| self.is_plainly_above(generator)) {
            return Ok(None);
        }
        let worst = |utility: &Numbers| Ok(generators[Self::worst(generators, utility, cx)?].clone());
        self.separation_by(generators[0].clone(), worst, cx)
    }

    /// The same, from any one generator and a way to find the worst for a utility.
    ///
    /// The linear program takes in a generator only once it is the worst for the utility found so far.
    pub(super) fn separation_by(
        &self,
        mut worst: Self,
        worst_for: impl Fn(&Numbers) -> Result<Self>,
        cx: &Context,
    ) -> Result<Option<Separation>> {
        // The variables are the utility of each outcome, and a number that no generator's value is below.
        let outcomes = self.masses().len();
        let excess =
            |point: &Self| point.masses().iter().map(|mass| -mass).chain([Scalar::ONE]).enumerate().collect::<Vec<_>>();
        let mut program = Program::new(outcomes + 1);
        (0..outcomes).for_each(|outcome| program.at_most(vec![(outcome, Scalar::ONE)], Scalar::ONE));
        loop {
            program.at_most(excess(&worst), worst.constant().clone());
            let optimum = program.maximum(&excess(self), cx)?.ok_or(Error::Unconfirmed)?;
            if cx.compare(&optimum.value, self.constant())?.is_le() {
                return Ok(None);
            }
            let utility = optimum.point[..outcomes].iter().cloned().collect();
            worst = worst_for(&utility)?;
            if cx.compare(&worst.value(&utility), &optimum.point[outcomes])?.is_ge() {
                return Ok(Some(Separation {
                    of_point: self.value(&utility),
                    of_set: optimum.point[outcomes].clone(),
                    utility,
                }));
            }
        }
    }
}

/// What becomes of the mass on one outcome.
pub(super) enum Fate {
    To(usize),
    Worth(Scalar),
}

/// The points that the others do not generate. They are the same for all lists that generate one set.
pub(super) fn minimal(points: impl IntoIterator<Item = Point>, cx: &Context) -> Result<Vec<Point>> {
    let mut kept = Vec::from_iter(points.into_iter().collect::<IndexSet<_, FxBuildHasher>>());
    for index in (0..kept.len()).rev() {
        let point = kept.swap_remove(index);
        if kept.is_empty() || point.separation(&kept, cx)?.is_some() {
            kept.push(point);
        }
    }
    Ok(sorted(kept))
}

/// With the most mass on the earliest outcomes first.
pub(super) fn sorted(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| b.0.iter().map(Scalar::constant).cmp(a.0.iter().map(Scalar::constant)));
    points
}
