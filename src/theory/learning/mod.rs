//! Agents that learn their reward, after Stuart Armstrong's "Reward function learning: the value function".
//!
//! A learner is a graph of what the agent can know: one place for each history, or for each state where
//! that is enough. Everything else works on this graph and does not care which it is.

mod consistency;
mod influence;
mod plays;
mod score;
mod size;
mod unfold;
mod value;

pub use consistency::Reversal;
pub use influence::{Evidence, Influence, Rigging};
pub use plays::Character;
pub use score::Rule;
pub use unfold::{Knowledge, Learning};

use crate::exact::{Numbers, Scalar};
use crate::linear::{Bulk, Element, Listing, Sequence, Set};

pub struct Learner {
    /// The names of the reward functions, in the order of all lists of rewards and weights.
    rewards: Listing,
    /// The start states.
    environments: Vec<Element>,
    start: Vec<(usize, Scalar)>,
    places: Vec<Place>,
    horizon: usize,
    bulk: Bulk,
}

struct Place {
    observation: Element,
    /// ρ: the weight of each reward function.
    weights: Numbers,
    /// The posterior of the environments, where the place is a history. Otherwise the first state tells it.
    posterior: Option<Vec<(usize, Scalar)>>,
    /// The actions to choose from, unless the episode ends.
    menu: Option<Set>,
    /// One for each action, in the order of the menu.
    moves: Vec<Move>,
}

struct Move {
    action: Element,
    steps: Vec<Step>,
}

struct Step {
    next: usize,
    chance: Scalar,
    reward: Numbers,
}

/// A history, as its first place and the position of each move and of its step.
#[derive(Clone)]
struct Trail {
    start: usize,
    turns: Vec<(usize, usize)>,
}

/// Trails that share their beginnings.
#[derive(Default)]
struct Trails(Vec<Link>);

enum Link {
    Start(usize),
    Turn { before: usize, turn: (usize, usize) },
}

impl Trails {
    fn add(&mut self, link: Link) -> usize {
        self.0.push(link);
        self.0.len() - 1
    }

    fn get(&self, mut index: usize) -> Trail {
        let mut turns = Vec::new();
        loop {
            match self.0[index] {
                Link::Start(start) => return Trail { start, turns: turns.into_iter().rev().collect() },
                Link::Turn { before, turn } => {
                    turns.push(turn);
                    index = before;
                }
            }
        }
    }
}

impl Learner {
    pub fn rewards(&self) -> &[Element] {
        self.rewards.elements()
    }

    pub fn environments(&self) -> &[Element] {
        &self.environments
    }

    pub fn horizon(&self) -> usize {
        self.horizon
    }

    pub fn bulk(&self) -> Bulk {
        self.bulk
    }

    fn moves(&self, place: usize, time: usize) -> &[Move] {
        if time < self.horizon { &self.places[place].moves } else { &[] }
    }

    /// Each step out of a place, with its turn.
    fn turns(&self, place: usize, time: usize) -> impl Iterator<Item = ((usize, usize), &Step)> {
        let moves = self.moves(place, time).iter().enumerate();
        moves.flat_map(|(index, taken)| taken.steps.iter().enumerate().map(move |(own, step)| ((index, own), step)))
    }

    fn along<'a>(&'a self, trail: &'a Trail) -> impl Iterator<Item = (&'a Element, &'a Step)> {
        trail.turns.iter().scan(trail.start, |place, &(taken, step)| {
            let Move { action, steps } = &self.places[*place].moves[taken];
            *place = steps[step].next;
            Some((action, &steps[step]))
        })
    }

    fn place_at(&self, trail: &Trail, time: usize) -> usize {
        self.along(trail).take(time).last().map_or(trail.start, |(_, step)| step.next)
    }

    /// As (o0, a1, o1, …).
    fn history(&self, trail: &Trail) -> Sequence {
        let seen = |place: usize| self.places[place].observation.clone();
        let later = self.along(trail).flat_map(|(action, step)| [action.clone(), seen(step.next)]);
        [seen(trail.start)].into_iter().chain(later).collect()
    }
}
