//! Dynamic consistency: no self does what an earlier self would strictly reject.

use super::score::{Moment, Scores};
use super::{Learner, Link, Rule, Trail, Trails};
use crate::exact::{Context, Scalar};
use crate::limits::MOMENTS;
use crate::linear::{Element, Sequence};
use crate::theory::Result;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A history at which the agent may turn against an earlier self.
#[derive(Clone)]
pub struct Reversal {
    pub history: Sequence,
    /// The time of the earlier self.
    pub earlier: usize,
    pub taken: Element,
    pub wanted: Element,
    /// The values of the action taken and of the one wanted: to the earlier self, and to the later.
    pub values: [[Scalar; 2]; 2],
}

/// One moment as its own self sees it, and as an earlier self does. With it go a trail and that self's time.
type Pairs = IndexMap<[Moment; 2], (usize, usize), FxBuildHasher>;

impl Learner {
    /// A reversal at a shortest history, against the earliest self.
    pub fn reversal(&self, rule: Rule, cx: &Context) -> Result<Option<Reversal>> {
        // These scores do not depend on which self judges.
        if matches!(rule, Rule::Correct | Rule::Volatile) {
            return Ok(None);
        }
        let (mut scores, mut trails, mut pairs) = (Scores::new(self, rule, cx), Trails::default(), Pairs::default());
        for (place, _) in &self.start {
            pairs.insert([scores.outset(*place); 2], (trails.add(Link::Start(*place)), 0));
        }
        while !pairs.is_empty() {
            let mut later = Pairs::default();
            for (&[own, earlier], &(before, judge)) in &pairs {
                if own != earlier {
                    let approved = scores.best_moves(earlier)?;
                    if let Some(taken) = scores.best_moves(own)?.into_iter().find(|taken| !approved.contains(taken)) {
                        return scores.reversal_at(&trails.get(before), judge, [taken, approved[0]]).map(Some);
                    }
                }
                let (mine, theirs) = (scores.prospects(own)?, scores.prospects(earlier)?);
                for (taken, (mine, theirs)) in mine.iter().zip(theirs.iter()).enumerate() {
                    for (step, (own, earlier)) in mine.after(own).zip(theirs.after(earlier)).enumerate() {
                        let link = Link::Turn { before, turn: (taken, step) };
                        later.entry([scores.renewed(own), earlier]).or_insert_with(|| (trails.add(link), judge));
                    }
                }
                MOMENTS.check(trails.0.len())?;
            }
            // Each new self is an earlier one to those after it.
            let selves: Vec<_> = later.iter().map(|([own, _], (trail, _))| (*own, *trail)).collect();
            for (own, trail) in selves {
                later.entry([own; 2]).or_insert((trail, own.time));
            }
            pairs = later;
        }
        Ok(None)
    }
}

impl Scores<'_> {
    fn reversal_at(&mut self, trail: &Trail, earlier: usize, moves: [usize; 2]) -> Result<Reversal> {
        let (learner, time) = (self.learner, trail.turns.len());
        let mut values_to = |judge| {
            let (so_far, moment) = self.seen_from(judge, trail);
            self.values(moment).map(|values| moves.map(|index| &so_far + &values[index]))
        };
        let values = [values_to(earlier)?, values_to(time)?];
        let [taken, wanted] =
            moves.map(|index| learner.places[learner.place_at(trail, time)].moves[index].action.clone());
        Ok(Reversal { history: learner.history(trail), earlier, taken, wanted, values })
    }
}
