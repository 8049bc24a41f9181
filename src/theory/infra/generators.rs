//! The generators of a set, which for a mixture are too many to list.
//!
//! A mixture has a generator for each choice of one point from each part. Values, updates and membership need only
//! the parts, so the choices are listed just for the questions that are about every generator.

use super::point::{Fate, minimal, sorted};
use super::{Point, Separation};
use crate::exact::{Context, Numbers, Program, Result, Scalar};
use crate::limits::GENERATORS;
use std::borrow::Cow;

/// Two parts with no more sums than this are added at once, in case that makes them shorter.
const FEW_SUMS: usize = 64;

/// All the sums of one point from each part. There is a part, and no part is empty.
#[derive(Clone)]
struct Sum(Vec<Vec<Point>>);

/// A union of sums, of which a full policy has one and a partial policy may have several.
#[derive(Clone, Default)]
pub(super) struct Generators(Vec<Sum>);

impl Generators {
    pub fn listed(points: Vec<Point>) -> Self {
        Self((!points.is_empty()).then(|| Sum(vec![points])).into_iter().collect())
    }

    pub fn union(all: impl IntoIterator<Item = Self>) -> Self {
        Self(all.into_iter().flat_map(|each| each.0).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Over all its parts.
    pub fn stored_points(&self) -> usize {
        self.0.iter().flat_map(|sum| &sum.0).map(Vec::len).sum()
    }

    pub fn moved(&self, outcomes: usize, fates: &[Fate]) -> Self {
        let moved = |part: &Vec<Point>| part.iter().map(|point| point.moved(outcomes, fates)).collect();
        Self(self.0.iter().map(|sum| Sum(sum.0.iter().map(moved).collect())).collect())
    }

    /// Takes from each b an amount that none is below, and then scales.
    pub fn rescaled(&self, amount: &Scalar, scale: &Scalar, cx: &Context) -> Result<Self> {
        self.0.iter().map(|sum| sum.rescaled(amount, scale, cx)).collect::<Result<_>>().map(Self)
    }

    /// The Minkowski sum of sets, of which there must be one at least, with weights that are not negative.
    pub fn mixture<'a>(terms: impl Iterator<Item = (&'a Scalar, &'a Self)>, cx: &Context) -> Result<Self> {
        Ok(Self(vec![Sum::mixture(terms, cx)?]))
    }

    /// A list that generates the set. One that was written out is left as it is.
    pub fn points(&self, cx: &Context) -> Result<Vec<Point>> {
        let of = |sum: &Sum| if let [only] = &sum.0[..] { Ok(only.clone()) } else { sum.corners(cx) };
        Ok(self.0.iter().map(of).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn minimal(&self, cx: &Context) -> Result<Vec<Point>> {
        match &self.0[..] {
            [only] if only.0.len() > 1 => only.corners(cx).map(sorted),
            _ => minimal(self.points(cx)?, cx),
        }
    }

    /// A test of inclusion that goes part by part, and so may miss a case.
    pub fn is_plainly_within(&self, other: &Self, cx: &Context) -> Result<bool> {
        if !matches!((&self.0[..], &other.0[..]), ([mine], [_]) if mine.0.len() > 1) {
            return Ok(false);
        }
        // Pruned, and with all the spare b in the first part.
        let tidied =
            |set: &Self| Sum::mixture([(&Scalar::ONE, set)].into_iter(), cx)?.rescaled(&Scalar::ZERO, &Scalar::ONE, cx);
        let (mine, theirs) = (tidied(self)?.0, tidied(other)?.0);
        if mine.len() != theirs.len() {
            return Ok(false);
        }
        for (part, other) in mine.iter().zip(&theirs) {
            for point in part {
                if point.separation(other, cx)?.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The worst-case value, unless there are no generators.
    pub fn least(&self, utility: &Numbers, cx: &Context) -> Result<Option<Scalar>> {
        let of_part = |part: &Vec<Point>| cx.least(part.iter().map(|point| point.value(utility)));
        let of_sum = |sum: &Sum| {
            let values = sum.0.iter().map(of_part).collect::<Result<Vec<_>>>()?;
            Ok(Scalar::total(&Vec::from_iter(values.into_iter().flatten())))
        };
        cx.least(self.0.iter().map(of_sum).collect::<Result<Vec<_>>>()?)
    }

    /// `None` if these, of which there must be one at least, generate the point.
    pub fn separation(&self, point: &Point, cx: &Context) -> Result<Option<Separation>> {
        if let [Sum(parts)] = &self.0[..]
            && let [only] = &parts[..]
        {
            return point.separation(only, cx);
        }
        let worst = |utility: &Numbers| {
            let candidates = self.0.iter().map(|sum| sum.worst(utility, cx)).collect::<Result<Vec<_>>>()?;
            Ok(candidates[Point::worst(&candidates, utility, cx)?].clone())
        };
        point.separation_by(worst(&Numbers::zeros(point.masses().len()))?, worst, cx)
    }
}

/// The sum of two parts, if it is quick to find and takes no more room than they do.
fn merged(left: &[Point], right: &[Point], cx: &Context) -> Result<Option<Vec<Point>>> {
    let is_shift = left.len() == 1 || right.len() == 1;
    if !is_shift && left.len() * right.len() > FEW_SUMS {
        return Ok(None);
    }
    let sums = left.iter().flat_map(|point| right.iter().map(|other| point.plus(other))).collect::<Result<Vec<_>>>()?;
    let sums = if is_shift { sums } else { minimal(sums, cx)? };
    Ok((sums.len() <= left.len() + right.len()).then_some(sums))
}

/// A minimal generator of the sum of some parts.
struct Corner {
    /// The position of its point in each part.
    choices: Vec<usize>,
    /// One for which it is worse than every other choice.
    utility: Numbers,
}

impl Sum {
    fn mixture<'a>(terms: impl Iterator<Item = (&'a Scalar, &'a Generators)>, cx: &Context) -> Result<Self> {
        let (mut sum, mut stored) = (Self(Vec::new()), 0);
        for (weight, term) in terms {
            let parts = match &term.0[..] {
                [only] => Cow::Borrowed(&only.0),
                _ => Cow::Owned(vec![term.points(cx)?]),
            };
            for part in parts.iter() {
                let scaled = part.iter().map(|point| point.times(weight)).collect::<Result<Vec<_>>>()?;
                let mut part = minimal(scaled, cx)?;
                if let Some(merged) = sum.0.last().map(|last| merged(last, &part, cx)).transpose()?.flatten() {
                    stored -= sum.0.pop().map_or(0, |last| last.len());
                    part = merged;
                }
                stored = GENERATORS.check(stored + part.len())?;
                sum.0.push(part);
            }
        }
        Ok(sum)
    }

    /// The point that takes these positions in the parts.
    fn at(parts: &[Vec<Point>], choices: &[usize]) -> Result<Point> {
        let mut later = parts.iter().zip(choices).skip(1);
        later.try_fold(parts[0][choices[0]].clone(), |total, (part, &choice)| total.plus(&part[choice]))
    }

    fn worst(&self, utility: &Numbers, cx: &Context) -> Result<Point> {
        let choices = self.0.iter().map(|part| Point::worst(part, utility, cx)).collect::<Result<Vec<_>>>()?;
        Self::at(&self.0, &choices)
    }

    /// The later parts give up all the b that they can, so that no b becomes negative.
    fn rescaled(&self, amount: &Scalar, scale: &Scalar, cx: &Context) -> Result<Self> {
        let mut amounts = vec![amount.clone()];
        for part in &self.0[1..] {
            let spare = cx.least(part.iter().map(|point| point.constant().clone()))?.unwrap_or(Scalar::ZERO);
            amounts[0] += &-&spare;
            amounts.push(spare);
        }
        let rescaled = |(part, amount): (&Vec<Point>, &Scalar)| {
            let lowered = |point: &Point| Point::new(point.masses().iter().cloned(), point.constant() - amount);
            part.iter().map(|point| lowered(point).times(scale)).collect()
        };
        self.0.iter().zip(&amounts).map(rescaled).collect::<Result<_>>().map(Self)
    }

    /// The minimal generators. Each extends one of the earlier parts' sum, so they are pruned part by part.
    fn corners(&self, cx: &Context) -> Result<Vec<Point>> {
        // Minimal points are distinct, even where parameters write one point in two ways.
        let parts = self.0.iter().map(|part| minimal(part.iter().cloned(), cx)).collect::<Result<Vec<_>>>()?;
        let mut corners = vec![Corner { choices: Vec::new(), utility: Numbers::zeros(parts[0][0].masses().len()) }];
        let (mut tried, mut later_points) = (0, parts.iter().map(Vec::len).sum::<usize>());
        for part in &parts {
            tried += corners.len() * part.len();
            later_points -= part.len();
            for corner in std::mem::take(&mut corners) {
                // Corners never get fewer, so each is sure to be tried with all the later points.
                GENERATORS.check(tried + corners.len() * later_points)?;
                let known = only_worst(part, &corner.utility, cx)?;
                for choice in 0..part.len() {
                    let choices = [&corner.choices[..], &[choice]].concat();
                    let utility = match known == Some(choice) {
                        true => Some(corner.utility.clone()),
                        false => singling_out(&choices, &parts, cx)?,
                    };
                    corners.extend(utility.map(|utility| Corner { choices, utility }));
                }
            }
        }
        corners.iter().map(|corner| Self::at(&parts, &corner.choices)).collect()
    }
}

/// The position of the worst point, unless it ties.
fn only_worst(part: &[Point], utility: &Numbers, cx: &Context) -> Result<Option<usize>> {
    let worst = Point::worst(part, utility, cx)?;
    let least = part[worst].value(utility);
    for point in &part[worst + 1..] {
        if cx.equal(&point.value(utility), &least)? {
            return Ok(None);
        }
    }
    Ok(Some(worst))
}

/// A utility for which each chosen point is the only worst of its part. There is one just if their sum is minimal.
fn singling_out(choices: &[usize], parts: &[Vec<Point>], cx: &Context) -> Result<Option<Numbers>> {
    // The variables are the utility of each outcome, and the margin.
    let margin = parts[0][0].masses().len();
    let mut program = Program::new(margin + 1);
    (0..=margin).for_each(|variable| program.at_most(vec![(variable, Scalar::ONE)], Scalar::ONE));
    for (part, &choice) in parts.iter().zip(choices) {
        for other in part[..choice].iter().chain(&part[choice + 1..]) {
            let excess = part[choice].masses().iter().zip(other.masses()).map(|(mine, theirs)| mine - theirs);
            let terms = excess.chain([Scalar::ONE]).enumerate().collect();
            program.at_most(terms, other.constant() - part[choice].constant());
        }
    }
    let Some(optimum) = program.maximum(&[(margin, Scalar::ONE)], cx)? else { return Ok(None) };
    Ok(cx.sign(&optimum.value)?.is_gt().then(|| optimum.point[..margin].iter().cloned().collect()))
}
