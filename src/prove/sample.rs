//! The last search for a counterexample: random sparse matrices, redrawn one at a time where a requirement fails.

use super::signature::Sort;
use super::subspace::Shape;
use super::{Axis, Claim, Instance, Letter, Map, Subspace};
use crate::exact::{Context, Dice, Rational};
use crate::linear::{self, LinearMap, LinearSpace};
use std::collections::BTreeMap;

const TRIES: usize = 60;
const REDRAWS: usize = 20;
const LARGEST: usize = 3;
pub const WORK: usize = 40_000;

struct Sampler {
    dice: Dice,
    instance: Instance,
    cx: Context,
    work_left: usize,
}

/// An instance that meets the hypotheses and breaks the goal.
pub fn counterexample(hypotheses: &[&Claim], goal: &Claim) -> Option<Instance> {
    let (dice, instance, cx) = (Dice::new(0), Instance::default(), Context::default());
    let mut sampler = Sampler { dice, instance, cx, work_left: WORK };
    let claims = [(goal, false)].into_iter().chain(hypotheses.iter().map(|&claim| (claim, true)));
    let required: Vec<_> = claims.map(|(claim, truth)| (claim, truth, letters_of(claim))).collect();
    let mut letters: Vec<_> = required.iter().flat_map(|(.., letters)| letters).copied().collect();
    letters.sort();
    letters.dedup();
    for attempt in 0..TRIES {
        sampler.draw_all(&letters, 1 + attempt * LARGEST / TRIES)?;
        for _ in 0..REDRAWS {
            let mut failing = required.iter().filter(|(claim, truth, _)| sampler.holds(claim) != Some(*truth));
            let Some((.., letters)) = failing.next() else { return Some(sampler.instance) };
            let Some(&letter) = letters.get(sampler.dice.below(letters.len())) else { break };
            sampler.draw(letter)?;
        }
    }
    None
}

fn letters_of(claim: &Claim) -> Vec<Letter> {
    match claim {
        Claim::Equal(left, right) => left.letters().chain(right.letters()).collect(),
        Claim::Included(inner, outer) => [inner.letters(), outer.letters()].concat(),
    }
}

/// Each method gives `None` once the work is spent.
impl Sampler {
    fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.work_left.checked_sub(work);
        self.work_left = left.unwrap_or(0);
        left.map(drop)
    }

    fn draw_all(&mut self, letters: &[Letter], largest: usize) -> Option<()> {
        self.instance.dimensions = BTreeMap::new();
        for sort in letters.iter().flat_map(|letter| [letter.from, letter.to]) {
            // A subspace gets enough equations to be 0, and a set is seldom empty.
            let size = match sort {
                Sort::Quotient(_) => largest,
                _ => self.dice.below(largest + 1).max(self.dice.below(largest + 1)),
            };
            self.instance.dimensions.entry(sort).or_insert(size);
        }
        letters.iter().try_for_each(|&letter| self.draw(letter))
    }

    fn draw(&mut self, letter: Letter) -> Option<()> {
        self.spend(1)?;
        let [width, height] = [letter.from, letter.to].map(|sort| self.instance.dimension(sort));
        // Hypotheses hold far more often of 0 and the identity than of other matrices.
        let style = self.dice.below(6);
        let mut entry = |row, column| match style {
            _ if letter.is_ones() => 1,
            0 => 0,
            1 => i64::from(row == column),
            _ => [0, 0, 0, 0, 1, 1, 1, -1][self.dice.below(8)],
        };
        let column = |column| (0..height).map(|row| Rational::integer(entry(row, column))).collect();
        self.instance.columns.insert(letter, (0..width).map(column).collect());
        Some(())
    }

    fn holds(&mut self, claim: &Claim) -> Option<bool> {
        let claim = match claim {
            Claim::Equal(left, right) => linear::Claim::equal(&self.map(left)?, &self.map(right)?, &self.cx),
            Claim::Included(inner, outer) => {
                linear::Claim::included(&self.space(inner)?, &self.space(outer)?, &self.cx)
            }
        };
        claim.ok()?.holds(&self.cx).ok()
    }

    fn axis(&self, axis: &Axis) -> linear::Axis {
        linear::Axis::bare(self.instance.size(axis))
    }

    fn map(&mut self, map: &Map) -> Option<linear::Map> {
        let (domain, mut stacked) = (self.axis(map.domain()), None::<linear::Map>);
        for (block, &sort) in map.blocks.iter().zip(&map.codomain().sorts) {
            self.spend(1 + block.weight() + block.keys().map(Vec::len).sum::<usize>())?;
            let mut sum = linear::Map::zero(&domain, &linear::Axis::bare(self.instance.dimension(sort)));
            for (word, coefficient) in block.iter() {
                let then = |first, &letter| self.instance.matrix(letter)?.after(&first, &self.cx);
                let product = word.iter().try_fold(linear::Map::identity(&domain), then).ok()?;
                sum = sum.plus(&coefficient.clone().into(), &product, &self.cx).ok()?;
            }
            stacked = Some(stacked.map_or(Ok(sum.clone()), |upper| upper.above(&sum, &self.cx)).ok()?);
        }
        stacked
    }

    fn space(&mut self, space: &Subspace) -> Option<linear::Subspace> {
        self.spend(1)?;
        match &*space.shape {
            Shape::Zero => Ok(linear::Subspace::zero(&self.axis(space.axis()))),
            Shape::Whole => Ok(linear::Subspace::whole(&self.axis(space.axis()))),
            Shape::Image(map, source) => self.map(map)?.image_of(&self.space(source)?, &self.cx),
            Shape::Preimage(map, target) => self.map(map)?.preimage_of(&self.space(target)?, &self.cx),
            Shape::Meet(left, right) => self.space(left)?.meet(&self.space(right)?, &self.cx),
            Shape::Join(left, right) => self.space(left)?.join(&self.space(right)?, &self.cx),
        }
        .ok()
    }
}
