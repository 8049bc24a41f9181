//! Builds a learner from a world. The user's functions are asked here, once for each place and step.

use super::size::Size;
use super::{Learner, Move, Place, Step};
use crate::exact::{Context, Numbers, Scalar};
use crate::limits::LEARNER_NUMBERS;
use crate::linear::{self, Bulk, Element, Listing, Sequence, Set};
use crate::theory::{Distribution, Error, World, quoted};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;

/// What rewards and learning go by.
#[derive(Clone, Copy, PartialEq)]
pub enum Knowledge {
    History,
    State,
}

/// The user's reward functions and learning process.
pub trait Learning {
    type Error: From<Error> + From<linear::Error>;

    /// The reward of one step under each reward function, by name.
    fn reward(
        &mut self,
        before: &Element,
        action: &Element,
        after: &Element,
    ) -> Result<Vec<(Element, Scalar)>, Self::Error>;
    fn learn(&mut self, now: &Element) -> Result<Distribution, Self::Error>;
}

/// The chance of each pair of an environment and a state.
type Belief = IndexMap<(usize, usize), Scalar, FxBuildHasher>;

struct Unfolding<'a, L> {
    world: &'a World,
    learning: &'a mut L,
    cx: &'a Context,
    size: Size,
    rewards: Option<Listing>,
    places: Vec<Place>,
    /// What was learnt at each place, until the names of the rewards are known.
    learnt: Vec<Distribution>,
    numbers: usize,
}

impl Learner {
    pub fn new<L: Learning>(world: &World, by: Knowledge, learning: &mut L, cx: &Context) -> Result<Self, L::Error> {
        let size = match by {
            Knowledge::History => Size::by_history(world, cx)?,
            Knowledge::State => Size::by_state(world),
        };
        let mut unfolding =
            Unfolding { world, learning, cx, size, rewards: None, places: Vec::new(), learnt: Vec::new(), numbers: 0 };
        let start = match by {
            Knowledge::History => unfolding.histories()?,
            Knowledge::State => unfolding.states()?,
        };
        debug_assert_eq!(unfolding.places.len(), size.places);
        debug_assert_eq!(
            unfolding.places.iter().flat_map(|place| &place.moves).flat_map(|taken| &taken.steps).count(),
            size.steps
        );
        let learnt = std::mem::take(&mut unfolding.learnt);
        // Where no step can be taken, only the learning process names rewards.
        let rewards = unfolding.rewards(learnt.iter().flat_map(Distribution::iter).map(|(name, _)| name))?.clone();
        let mut places = unfolding.places;
        for (place, learnt) in places.iter_mut().zip(&learnt) {
            let mut weights = vec![Scalar::ZERO; rewards.elements().len()];
            for (name, weight) in learnt.iter() {
                let unknown = || Error::UnknownReward { name: quoted(name), names: names_of(rewards.elements()) };
                weights[rewards.position(name, cx)?.ok_or_else(unknown)?] = weight.clone();
            }
            place.weights = weights.into_iter().collect();
        }
        let environments = world.start.iter().map(|(state, _)| world.state(*state).clone()).collect();
        let bulk = Bulk::behind([world.bulk(), rewards.bulk()]);
        Ok(Self { rewards, environments, start, places, horizon: world.horizon(), bulk })
    }
}

fn names_of<'a>(names: impl IntoIterator<Item = &'a Element>) -> String {
    quoted(&format!("{{{}}}", names.into_iter().map(quoted).collect::<Vec<_>>().join(", ")))
}

impl<L: Learning> Unfolding<'_, L> {
    fn hold(&mut self, numbers: usize) -> Result<(), Error> {
        self.numbers = LEARNER_NUMBERS.check(self.numbers.saturating_add(numbers))?;
        Ok(())
    }

    /// The first names that are offered stand. Each has a weight at every place, and an amount at every step.
    fn rewards<'n>(&mut self, offered: impl Iterator<Item = &'n Element>) -> Result<&Listing, Error> {
        let names = match self.rewards.take() {
            Some(names) => names,
            None => {
                let names = Listing::of(offered.cloned(), self.cx)?;
                self.hold(names.elements().len().saturating_mul(self.size.places + self.size.steps))?;
                names
            }
        };
        Ok(self.rewards.insert(names))
    }

    fn add(
        &mut self,
        known: &Element,
        observation: usize,
        menu: Option<&Set>,
        posterior: Option<Vec<(usize, Scalar)>>,
    ) -> Result<usize, L::Error> {
        let learnt = self.learning.learn(known)?;
        self.hold(learnt.iter().count() + posterior.as_ref().map_or(0, Vec::len))?;
        self.learnt.push(learnt);
        let observation = self.world.observations.elements()[observation].clone();
        self.places.push(Place {
            observation,
            weights: Numbers::zeros(0),
            posterior,
            menu: menu.cloned(),
            moves: Vec::new(),
        });
        Ok(self.places.len() - 1)
    }

    fn reward(&mut self, before: &Element, action: &Element, after: &Element) -> Result<Numbers, L::Error> {
        let (given, cx) = (self.learning.reward(before, action, after)?, self.cx);
        let names = self.rewards(given.iter().map(|(name, _)| name))?;
        let mut amounts = vec![None; names.elements().len().max(given.len())];
        for (name, amount) in &given {
            if let Some(position) = names.position(name, cx)? {
                amounts[position] = Some(amount.clone());
            }
        }
        let differ = || Error::RewardNames {
            first: names_of(names.elements()),
            later: names_of(given.iter().map(|(name, _)| name)),
            after: quoted(after),
        };
        Ok(amounts.into_iter().collect::<Option<_>>().ok_or_else(differ)?)
    }

    fn states(&mut self) -> Result<Vec<(usize, Scalar)>, L::Error> {
        let (world, mut is_taken) = (self.world, vec![false; self.world.observations.elements().len()]);
        for (state, place) in world.places.iter().enumerate() {
            match &place.views[..] {
                [view] if !std::mem::replace(&mut is_taken[view.observation], true) => {
                    self.add(world.state(state), view.observation, place.available.as_ref(), None)?;
                }
                _ => return Err(Error::PartlyObserved { state: quoted(world.state(state)) }.into()),
            }
        }
        for (state, place) in world.places.iter().enumerate() {
            for taken in &place.moves {
                let (action, mut steps) = (world.actions.elements()[taken.action].clone(), Vec::new());
                for (next, chance) in &taken.outcomes {
                    let reward = self.reward(world.state(state), &action, world.state(*next))?;
                    steps.push(Step { next: *next, chance: chance.clone(), reward });
                }
                self.places[state].moves.push(Move { action, steps });
            }
        }
        Ok(world.start.clone())
    }

    fn histories(&mut self) -> Result<Vec<(usize, Scalar)>, L::Error> {
        let (world, mut open) = (self.world, VecDeque::new());
        let first = world.start.iter().enumerate().map(|(own, (state, chance))| ((own, *state), chance.clone()));
        let start =
            self.observe(&[], first, &mut open)?.into_iter().map(|(place, chance, _)| (place, chance)).collect();
        while let Some(Open { place, history, menu, belief }) = open.pop_front() {
            for action in menu.iter()? {
                let mut reached = Vec::new();
                for (&(environment, state), chance) in &belief {
                    let outcomes = world.outcomes(state, &action, self.cx)?;
                    reached.extend(outcomes.iter().map(|(next, step)| ((environment, *next), chance * step)));
                }
                let (before, mut steps) = (Element::Sequence(history.clone()), Vec::new());
                let played = [&history[..], std::slice::from_ref(&action)].concat();
                for (next, chance, after) in self.observe(&played, reached.into_iter(), &mut open)? {
                    steps.push(Step { next, chance, reward: self.reward(&before, &action, &after)? });
                }
                self.places[place].moves.push(Move { action, steps });
            }
        }
        Ok(start)
    }

    /// Splits a belief by what the agent sees next, which includes whether the episode goes on.
    fn observe(
        &mut self,
        played: &[Element],
        reached: impl Iterator<Item = ((usize, usize), Scalar)>,
        open: &mut VecDeque<Open>,
    ) -> Result<Vec<(usize, Scalar, Element)>, L::Error> {
        let (world, mut parts) = (self.world, IndexMap::<_, _, FxBuildHasher>::default());
        for ((environment, state), chance) in reached {
            for view in &world.places[state].views {
                let menu = world.menu(view, played.len() / 2);
                let (_, part) = parts.entry((view.observation, menu.is_some())).or_insert((menu, Belief::default()));
                *part.entry((environment, state)).or_insert(Scalar::ZERO) += &(&chance * &view.chance);
            }
        }
        let mut outcomes = Vec::new();
        for ((observation, _), (menu, mut belief)) in parts {
            let chance = belief.values().fold(Scalar::ZERO, |sum, part| &sum + part);
            let scale = self.cx.reciprocal(&chance).map_err(Error::from)?;
            belief.values_mut().for_each(|part| *part = &*part * &scale);
            let history: Sequence =
                played.iter().chain([&world.observations.elements()[observation]]).cloned().collect();
            let posterior = belief.iter().map(|((environment, _), part)| (*environment, part.clone())).collect();
            let known = Element::Sequence(history.clone());
            let place = self.add(&known, observation, menu, Some(posterior))?;
            open.extend(menu.map(|menu| Open { place, history, menu: menu.clone(), belief }));
            outcomes.push((place, chance, known));
        }
        Ok(outcomes)
    }
}

/// A history whose moves are still to be made.
struct Open {
    place: usize,
    history: Sequence,
    menu: Set,
    belief: Belief,
}
