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

    pub(super) fn plus(&self, factor: &Scalar, other: &Self) -> Result<Self> {
        let sum = self.0.plus(factor, &other.0);
        NUMBER_BITS.check(sum.iter().map(Scalar::bits).max().unwrap_or(0))?;
        Ok(Self(sum))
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
    ///
    /// The linear program takes in a generator only once it is the worst for the utility found so far.
    pub(super) fn separation(&self, generators: &[Self], cx: &Context) -> Result<Option<Separation>> {
        if generators.iter().any(|generator| self.is_plainly_above(generator)) {
            return Ok(None);
        }
        // The variables are the utility of each outcome, and a number that no generator's value is below.
        let outcomes = self.masses().len();
        let excess =
            |point: &Self| point.masses().iter().map(|mass| -mass).chain([Scalar::ONE]).enumerate().collect::<Vec<_>>();
        let (mut program, mut worst) = (Program::new(outcomes + 1), &generators[0]);
        (0..outcomes).for_each(|outcome| program.at_most(vec![(outcome, Scalar::ONE)], Scalar::ONE));
        loop {
            program.at_most(excess(worst), worst.constant().clone());
            let optimum = program.maximum(&excess(self), cx)?.ok_or(Error::Unconfirmed)?;
            if cx.compare(&optimum.value, self.constant())?.is_le() {
                return Ok(None);
            }
            let (utility, mut least) = (optimum.point[..outcomes].iter().cloned().collect(), None::<Scalar>);
            for generator in generators {
                let value = generator.value(&utility);
                if cx.compare(&value, least.as_ref().unwrap_or(&optimum.point[outcomes]))?.is_lt() {
                    (worst, least) = (generator, Some(value));
                }
            }
            if least.is_none() {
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

/// The points that the others do not generate. They are the same for all lists that generate one set, and
/// they come with the most mass on the earliest outcomes first.
pub(super) fn minimal(points: impl IntoIterator<Item = Point>, cx: &Context) -> Result<Vec<Point>> {
    let mut kept = Vec::from_iter(points.into_iter().collect::<IndexSet<_, FxBuildHasher>>());
    for index in (0..kept.len()).rev() {
        let point = kept.swap_remove(index);
        if kept.is_empty() || point.separation(&kept, cx)?.is_some() {
            kept.push(point);
        }
    }
    kept.sort_by(|a, b| b.0.iter().map(Scalar::constant).cmp(a.0.iter().map(Scalar::constant)));
    Ok(kept)
}
