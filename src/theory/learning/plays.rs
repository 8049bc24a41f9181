//! The sequences of actions that an agent can end up playing, under any way of breaking ties.

use super::score::{Moment, Scores, Weighing, extra_moments};
use super::{Learner, Move, Rule};
use crate::exact::{Context, Numbers, Scalar};
use crate::limits::{EQUILIBRIA, HISTORY_STEPS, MOMENTS};
use crate::linear::{Element, Listing, Set};
use crate::theory::Result;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::Hash;

#[derive(Clone, Copy, PartialEq)]
pub enum Character {
    /// It does what its first self wants.
    Committed,
    /// Each self does what it wants, as if the later ones would obey it.
    Naive,
    /// Each self does what it wants, knowing what the later ones will do.
    Sophisticated,
}

type Distinct<T> = IndexSet<T, FxBuildHasher>;

impl Learner {
    pub fn plays(&self, rule: Rule, character: Character, cx: &Context) -> Result<Set> {
        // Where the selves agree, knowing the later ones changes nothing.
        if character == Character::Sophisticated && self.reversal(rule, cx)?.is_some() {
            let equilibria = Equilibria::of(self, rule, cx)?;
            let starts = self.start.iter().flat_map(|(place, _)| equilibria.at[&(*place, 0)].clone());
            return sequences(starts.collect(), |outcome| Ok(equilibria.outcomes[outcome].1.clone()), cx);
        }
        let mut scores = Scores::new(self, rule, cx);
        let starts = self.start.iter().map(|(place, _)| scores.outset(*place)).collect();
        let onward = |moment: Moment| {
            let (moves, prospects) = (&self.places[scores.place(moment)].moves, scores.prospects(moment)?);
            let mut onward = Vec::new();
            for index in scores.best_moves(moment)? {
                for next in prospects[index].after(moment) {
                    let next = if character == Character::Committed { next } else { scores.renewed(next) };
                    onward.push((&moves[index].action, next));
                }
            }
            Ok(onward)
        };
        sequences(starts, onward, cx)
    }
}

/// The actions along each path that ends, in a graph with an action on each edge.
fn sequences<'a, N: Copy + Eq + Hash>(
    starts: Distinct<N>,
    mut onward: impl FnMut(N) -> Result<Vec<(&'a Element, N)>>,
    cx: &Context,
) -> Result<Set> {
    let (mut plays, mut open, mut work) = (Listing::default(), vec![(Vec::new(), starts)], 0);
    let mut edges = FxHashMap::default();
    while let Some((played, nodes)) = open.pop() {
        work = HISTORY_STEPS.check(work + played.len() + nodes.len())?;
        let (mut actions, mut reached) = (Listing::default(), Vec::<Distinct<N>>::new());
        for node in nodes {
            if let std::collections::hash_map::Entry::Vacant(unknown) = edges.entry(node) {
                unknown.insert(onward(node)?);
            }
            if edges[&node].is_empty() {
                plays.insert(played.clone().into(), cx)?;
            }
            for &(action, next) in &edges[&node] {
                let position = actions.insert(action.clone(), cx)?;
                reached.resize_with(actions.elements().len(), Distinct::default);
                reached[position].insert(next);
            }
        }
        let longer = actions.elements().iter().map(|action| [&played[..], std::slice::from_ref(action)].concat());
        open.extend(longer.zip(reached).rev());
    }
    Ok(plays.into())
}

/// All that matters about a lottery of futures, to its own self and to the earlier ones. With fixed weights,
/// that is the expected rewards. Otherwise it is the expected final weights, followed by the expected score.
type Outlook = Numbers;

/// An outlook, with the actions that can start it and the positions of the outcomes that can follow them.
type Outcome<'a> = (Outlook, Vec<(&'a Element, usize)>);

/// The outcomes of the pure subgame-perfect equilibria among selves that see the same at the same place.
struct Equilibria<'a> {
    learner: &'a Learner,
    rule: Rule,
    outcomes: Vec<Outcome<'a>>,
    /// The positions in `outcomes` for each place and time.
    at: FxHashMap<(usize, usize), std::ops::Range<usize>>,
    work: usize,
}

impl<'a> Equilibria<'a> {
    fn of(learner: &'a Learner, rule: Rule, cx: &Context) -> Result<Self> {
        let mut moments: Distinct<(usize, usize)> = learner.start.iter().map(|(place, _)| (*place, 0)).collect();
        let mut index = 0;
        while let Some(&(place, time)) = moments.get_index(index) {
            moments.extend(learner.turns(place, time).map(|(_, step)| (step.next, time + 1)));
            index = MOMENTS.check(index + 1)?;
        }
        let mut held = moments.len();
        let mut this = Self { learner, rule, outcomes: Vec::new(), at: FxHashMap::default(), work: 0 };
        for (place, time) in moments.into_iter().rev() {
            let (start, outcomes) = (this.outcomes.len(), this.outcomes_at(place, time, cx)?);
            let extra: usize = outcomes.iter().flat_map(|(outlook, _)| outlook.iter()).map(extra_moments).sum();
            held = MOMENTS.check(held + extra)?;
            this.outcomes.extend(outcomes);
            this.at.insert((place, time), start..this.outcomes.len());
        }
        Ok(this)
    }

    /// An outcome of a move stands if it is as good as the worst outcome of each move.
    fn outcomes_at(&mut self, place: usize, time: usize, cx: &Context) -> Result<Vec<Outcome<'a>>> {
        let (moves, weights) = (self.learner.moves(place, time), &self.learner.places[place].weights);
        let is_fixed = matches!(self.learner.weighing(self.rule, place), Weighing::Fixed(_));
        if moves.is_empty() {
            let by_final_weights = || weights.iter().cloned().chain([Scalar::ZERO]).collect();
            return Ok(vec![(if is_fixed { Numbers::zeros(weights.len()) } else { by_final_weights() }, Vec::new())]);
        }
        let worth = |outlook: &Outlook| if is_fixed { weights.dot(outlook) } else { outlook[weights.len()].clone() };
        let lotteries = moves.iter().map(|taken| self.lotteries(taken, time, is_fixed)).collect::<Result<Vec<_>>>()?;
        let mut assured = Vec::new();
        for of_move in &lotteries {
            assured.extend(cx.least(of_move.keys().map(worth))?);
        }
        let (assured, mut standing) = (cx.greatest(assured)?.unwrap_or(Scalar::ZERO), IndexMap::<_, Vec<_>>::new());
        for (taken, of_move) in moves.iter().zip(lotteries) {
            for (outlook, later) in of_move {
                if cx.compare(&worth(&outlook), &assured)?.is_ge() {
                    standing.entry(outlook).or_default().extend(later.into_iter().map(|next| (&taken.action, next)));
                }
            }
        }
        Ok(standing.into_iter().collect())
    }

    /// The outlooks from picking an outcome after each step of a move, each with the outcomes that can go into it.
    fn lotteries(&mut self, taken: &Move, time: usize, is_fixed: bool) -> Result<IndexMap<Outlook, Distinct<usize>>> {
        let count = self.learner.rewards().len();
        let mut sums = IndexMap::from([(Numbers::zeros(count + usize::from(!is_fixed)), Distinct::default())]);
        for step in &taken.steps {
            let later = self.at[&(step.next, time + 1)].clone();
            self.work = EQUILIBRIA.check(self.work + sums.len() * later.len() - 1)?;
            for (sum, used) in std::mem::take(&mut sums) {
                for outcome in later.clone() {
                    let ahead = &self.outcomes[outcome].0;
                    let outlook = match is_fixed {
                        true => ahead.plus(&Scalar::ONE, &step.reward),
                        false => {
                            ahead[..count].iter().cloned().chain([&ahead[count] + &step.reward.dot(ahead)]).collect()
                        }
                    };
                    sums.entry(sum.plus(&step.chance, &outlook))
                        .or_default()
                        .extend(used.iter().copied().chain([outcome]));
                }
            }
        }
        Ok(sums)
    }
}
