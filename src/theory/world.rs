//! Finite decision processes, which may be partly observed and may stop early.

use super::{Distribution, Error, Policy, Result, quoted};
use crate::exact::{Context, Scalar};
use crate::limits::{MATRIX_BYTES, TRANSITIONS};
use crate::linear::{self, Axis, Bulk, Element, Listing, Set, Step, Vector, Walks};
use std::sync::{Arc, OnceLock};

/// The user's rules of a world. They are asked once for each state that can be reached.
pub trait Dynamics {
    type Error: From<Error> + From<linear::Error>;

    fn stops(&mut self, state: &Element) -> std::result::Result<bool, Self::Error>;
    fn observe(&mut self, state: &Element) -> std::result::Result<Distribution, Self::Error>;
    fn actions(&mut self, observation: &Element) -> std::result::Result<Set, Self::Error>;
    fn step(&mut self, state: &Element, action: &Element) -> std::result::Result<Distribution, Self::Error>;
}

/// The ways to read a trajectory (s0, a0, s1, …).
#[derive(Clone, Copy, PartialEq)]
pub enum TrajectoryPart {
    States,
    Actions,
    Steps,
}

impl TrajectoryPart {
    /// `step` makes one item of a state, an action and the next state.
    pub fn of<T: Clone>(self, trajectory: &[T], step: impl Fn(&[T]) -> T) -> Vec<T> {
        match self {
            Self::States => trajectory.iter().step_by(2).cloned().collect(),
            Self::Actions => trajectory.iter().skip(1).step_by(2).cloned().collect(),
            Self::Steps => trajectory.windows(3).step_by(2).map(step).collect(),
        }
    }
}

/// Where one action leads: states by their position among those reached, in the order of the state set.
pub(super) struct Move {
    pub action: usize,
    pub outcomes: Vec<(usize, Scalar)>,
}

/// An observation that a state can give.
pub(super) struct View {
    pub observation: usize,
    pub chance: Scalar,
    /// The actions that it allows, unless the episode ends.
    menu: Option<Set>,
}

#[derive(Default)]
pub(super) struct Place {
    /// Empty where the episode ends.
    pub moves: Vec<Move>,
    pub views: Vec<View>,
}

/// The part of a decision process that its start can reach within the horizon.
pub struct World {
    states: Listing,
    pub(super) actions: Listing,
    pub(super) observations: Listing,
    pub(super) start: Vec<(usize, Scalar)>,
    pub(super) places: Vec<Place>,
    horizon: usize,
    trajectories: OnceLock<(Arc<Walks>, Set)>,
}

impl World {
    pub fn explore<D: Dynamics>(
        all_states: &Set,
        start: &Distribution,
        horizon: usize,
        dynamics: &mut D,
        cx: &Context,
    ) -> std::result::Result<Self, D::Error> {
        let (states, actions, observations, places, trajectories) = Default::default();
        let mut world = Self { states, actions, observations, start: Vec::new(), places, horizon, trajectories };
        world.start = world.reach(start, all_states, cx)?;
        let mut transitions = 0;
        let mut count = |more: usize| {
            transitions += more;
            TRANSITIONS.check(transitions).map_err(linear::Error::from)
        };
        // States are numbered as they are met, so each round takes those first met at one time.
        for time in 0..=horizon {
            let met = world.states.elements()[world.places.len()..].to_vec();
            if met.is_empty() {
                break;
            }
            for state in met {
                let (observations, mut place) = (dynamics.observe(&state)?, Place::default());
                let goes_on = time < horizon && !dynamics.stops(&state)?;
                for (observation, chance) in observations.iter() {
                    let menu = goes_on.then(|| dynamics.actions(observation)).transpose()?;
                    let observation = world.observations.insert(observation.clone(), cx)?;
                    place.views.push(View { observation, chance: chance.clone(), menu });
                }
                count(place.views.len())?;
                for action in place.available(&state, cx)?.elements() {
                    let outcomes = world.reach(&dynamics.step(&state, action)?, all_states, cx)?;
                    count(outcomes.len())?;
                    place.moves.push(Move { action: world.actions.insert(action.clone(), cx)?, outcomes });
                }
                world.places.push(place);
            }
        }
        Ok(world)
    }

    /// Numbers the states of a distribution, and puts them in the order of `all_states`.
    fn reach(&mut self, distribution: &Distribution, all_states: &Set, cx: &Context) -> Result<Vec<(usize, Scalar)>> {
        let mut ranked = Vec::with_capacity(distribution.iter().count());
        for (state, chance) in distribution.iter() {
            let rank = all_states.position(state, cx)?;
            let rank = rank.ok_or_else(|| Error::NotAState { state: quoted(state), states: quoted(all_states) })?;
            ranked.push((rank, (self.states.insert(state.clone(), cx)?, chance.clone())));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(ranked.into_iter().map(|(_, outcome)| outcome).collect())
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::behind([self.states.bulk(), self.actions.bulk(), self.observations.bulk()])
    }

    pub fn horizon(&self) -> usize {
        self.horizon
    }

    pub fn reachable_states(&self) -> usize {
        self.places.len()
    }

    /// States are numbered in the order in which the start reaches them.
    pub fn state(&self, position: usize) -> &Element {
        &self.states.elements()[position]
    }

    pub fn start_chance(&self, state: usize) -> Option<&Scalar> {
        self.start.iter().find(|(start, _)| *start == state).map(|(_, chance)| chance)
    }

    /// Each action of a state, with the states that it leads to and their chances.
    pub fn moves_from(&self, state: usize) -> impl Iterator<Item = (&Element, &[(usize, Scalar)])> {
        self.places[state].moves.iter().map(|taken| (&self.actions.elements()[taken.action], &taken.outcomes[..]))
    }

    /// Each observation of a state, with its chance.
    pub fn views_of(&self, state: usize) -> impl Iterator<Item = (&Element, &Scalar)> {
        self.places[state].views.iter().map(|view| (&self.observations.elements()[view.observation], &view.chance))
    }

    /// The actions that an observation of a state allows.
    pub(super) fn menu(&self, state: usize, observation: usize) -> Set {
        let view = self.places[state].views.iter().find(|view| view.observation == observation);
        view.and_then(|view| view.menu.clone()).unwrap_or_else(Set::empty)
    }

    pub(super) fn outcomes(&self, state: usize, action: &Element, cx: &Context) -> Result<&[(usize, Scalar)]> {
        let position = self.actions.position(action, cx)?;
        let taken = self.places[state].moves.iter().find(|taken| Some(taken.action) == position);
        let unavailable = || Error::Unavailable { action: quoted(action), state: quoted(self.state(state)) };
        Ok(&taken.ok_or_else(unavailable)?.outcomes)
    }

    fn walks(&self) -> Result<&(Arc<Walks>, Set)> {
        if let Some(known) = self.trajectories.get() {
            return Ok(known);
        }
        let starts = self.start.iter().map(|(state, _)| *state).collect();
        let steps = self.places.iter().map(|place| place.steps().collect()).collect();
        let walks = Walks::new(self.states.clone(), self.actions.clone(), starts, steps, self.horizon);
        let walks = Arc::new(walks.map_err(Error::TooManyTrajectories)?);
        Ok(self.trajectories.get_or_init(|| (walks.clone(), walks.into())))
    }

    /// The sequences (s0, a0, s1, …) of positive probability, in dictionary order.
    pub fn trajectories(&self) -> Result<Set> {
        Ok(self.walks()?.1.clone())
    }

    /// The probability of each trajectory. The policy goes by states, and is asked only about those that it reaches.
    pub fn distribution<E: From<Error> + From<linear::Error>>(
        &self,
        policy: &mut Policy<E>,
        cx: &Context,
    ) -> std::result::Result<Vector, E> {
        let (walks, trajectories) = self.walks()?;
        // For each state, the chances of its steps, and the time that they were made for.
        let mut chances: Vec<Option<(usize, Vec<_>)>> = vec![None; self.places.len()];
        let is_timed = matches!(policy, Policy::Plan(_));
        let mut open: Vec<_> = self.start.iter().rev().map(|(state, chance)| (*state, 0, chance.clone())).collect();
        // Neighbouring trajectories mostly multiply the same two chances, so the last product is kept.
        let (mut last, mut position) = ([Scalar::ONE, Scalar::ONE, Scalar::ONE], 0);
        let mut bytes = 0;
        let mut next_entry = || -> std::result::Result<Option<(usize, Scalar)>, E> {
            while let Some((state, time, chance)) = open.pop() {
                if chance.vanishes() {
                    position += walks.count_from(state, time);
                    continue;
                }
                if time == self.horizon || self.places[state].moves.is_empty() {
                    position += 1;
                    return Ok(Some((position - 1, chance)));
                }
                if chances[state].as_ref().is_none_or(|(made_for, _)| is_timed && *made_for != time) {
                    let choice = policy.choice(time, || self.state(state).clone())?;
                    chances[state] = Some((time, self.step_chances(state, choice, cx)?));
                }
                for (next, step) in chances[state].iter().flat_map(|(_, steps)| steps).rev() {
                    if !(last[0].is_written_like(&chance) && last[1].is_written_like(step)) {
                        last = [chance.clone(), step.clone(), &chance * step];
                        bytes = MATRIX_BYTES.check(bytes + last[2].bits() / 8).map_err(linear::Error::from)?;
                    }
                    open.push((*next, time + 1, last[2].clone()));
                }
            }
            Ok(None)
        };
        let mut failure = Ok(());
        let entries = std::iter::from_fn(|| next_entry().map_err(|error| failure = Err(error)).ok()?);
        let distribution = Vector::new(&Axis::labelled(trajectories.clone())?, entries)?;
        failure.map(|()| distribution)
    }

    /// For each step out of a state, where it leads and its probability under the policy's choice.
    pub(super) fn step_chances(
        &self,
        state: usize,
        choice: Option<Distribution>,
        cx: &Context,
    ) -> Result<Vec<(usize, Scalar)>> {
        let place = &self.places[state];
        let mut weights = vec![Scalar::ZERO; self.actions.elements().len()];
        for (seen, menu) in place.menus() {
            let share = cx.divide(seen, &menu.size()?)?;
            let picks: Vec<(Element, Scalar)> = match &choice {
                Some(choice) => choice.iter().map(|(action, chance)| (action.clone(), seen * chance)).collect(),
                None => menu.iter()?.map(|action| (action, share.clone())).collect(),
            };
            for (action, chance) in picks {
                match self.actions.position(&action, cx)? {
                    Some(index) if menu.contains(&action, cx)? => weights[index] += &chance,
                    _ => {
                        let state = quoted(self.state(state));
                        return Err(Error::Unavailable { action: quoted(&action), state });
                    }
                }
            }
        }
        let steps = place.moves.iter().flat_map(|taken| taken.outcomes.iter().map(|outcome| (taken.action, outcome)));
        Ok(steps.map(|(action, (next, chance))| (*next, &weights[action] * chance)).collect())
    }
}

impl Place {
    /// The chance of each observation, with the actions that it allows.
    fn menus(&self) -> impl Iterator<Item = (&Scalar, &Set)> {
        self.views.iter().filter_map(|view| Some((&view.chance, view.menu.as_ref()?)))
    }

    /// The actions that some observation of the state allows.
    fn available(&self, state: &Element, cx: &Context) -> Result<Listing> {
        let mut available = Listing::default();
        for (_, menu) in self.menus() {
            if menu.is_empty() {
                return Err(Error::NoAction { state: quoted(state) });
            }
            for action in menu.iter()? {
                available.insert(action, cx)?;
            }
        }
        Ok(available)
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves
            .iter()
            .flat_map(|taken| taken.outcomes.iter().map(|(next, _)| Step { label: taken.action, target: *next }))
    }
}
