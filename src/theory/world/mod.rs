//! Finite decision processes, which may be partly observed and may stop early.

mod trajectories;

pub use trajectories::TrajectoryPart;

use super::{Distribution, Error, Result, quoted};
use crate::exact::{Context, Scalar};
use crate::limits::TRANSITIONS;
use crate::linear::{self, Bulk, Element, Listing, Set, Walks};
use std::sync::{Arc, OnceLock};

/// The user's rules of a world. They are asked once for each state that can be reached.
pub trait Dynamics {
    type Error: From<Error> + From<linear::Error>;

    fn stops(&mut self, state: &Element) -> std::result::Result<bool, Self::Error>;
    fn observe(&mut self, state: &Element) -> std::result::Result<Distribution, Self::Error>;
    fn actions(&mut self, observation: &Element) -> std::result::Result<Set, Self::Error>;
    fn step(&mut self, state: &Element, action: &Element) -> std::result::Result<Distribution, Self::Error>;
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

pub(super) struct Place {
    /// The actions that some observation allows, unless the episode ends.
    pub available: Option<Set>,
    /// One for each available action, in their order.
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
            // Each action has an outcome, so counting that one first can refuse a round before its steps are asked for.
            let first = world.places.len();
            for state in &met {
                let place = world.look_at(state, time, dynamics, cx)?;
                count(place.views.len() + place.available.as_ref().map_or(Ok(0), Set::len)?)?;
                world.places.push(place);
            }
            for (place, state) in (first..).zip(&met) {
                let Some(available) = world.places[place].available.clone() else { continue };
                for action in available.iter()? {
                    let outcomes = world.reach(&dynamics.step(state, &action)?, all_states, cx)?;
                    count(outcomes.len() - 1)?;
                    world.places[place].moves.push(Move { action: world.actions.insert(action, cx)?, outcomes });
                }
            }
        }
        Ok(world)
    }

    /// The place of a state that is first met at this time, still without its moves.
    fn look_at<D: Dynamics>(
        &mut self,
        state: &Element,
        time: usize,
        dynamics: &mut D,
        cx: &Context,
    ) -> std::result::Result<Place, D::Error> {
        let (observations, mut views) = (dynamics.observe(state)?, Vec::new());
        let goes_on = time < self.horizon && !dynamics.stops(state)?;
        for (observation, chance) in observations.iter() {
            let menu = goes_on.then(|| dynamics.actions(observation)).transpose()?;
            let observation = self.observations.insert(observation.clone(), cx)?;
            views.push(View { observation, chance: chance.clone(), menu });
        }
        Ok(Place { available: available(&views, state, cx)?, moves: Vec::new(), views })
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

    /// The actions that a view allows at a time, unless the episode ends there.
    pub(super) fn menu<'a>(&self, view: &'a View, time: usize) -> Option<&'a Set> {
        view.menu.as_ref().filter(|_| time < self.horizon)
    }

    pub(super) fn outcomes(&self, state: usize, action: &Element, cx: &Context) -> Result<&[(usize, Scalar)]> {
        let place = &self.places[state];
        Ok(&place.moves[place.move_for(action, cx)?.ok_or_else(|| self.unavailable(action, state))?].outcomes)
    }

    fn unavailable(&self, action: &Element, state: usize) -> Error {
        Error::Unavailable { action: quoted(action), state: quoted(self.state(state)) }
    }
}

/// The actions that some observation of a state allows.
fn available(views: &[View], state: &Element, cx: &Context) -> Result<Option<Set>> {
    let menus = || views.iter().filter_map(|view| view.menu.as_ref());
    if menus().any(Set::is_empty) {
        return Err(Error::NoAction { state: quoted(state) });
    }
    let Some(first) = menus().next() else { return Ok(None) };
    if menus().all(|menu| menu.is(first)) {
        return Ok(Some(first.clone()));
    }
    let mut available = Listing::default();
    for menu in menus() {
        for action in menu.iter()? {
            available.insert(action, cx)?;
        }
    }
    Ok(Some(available.into()))
}

impl Place {
    /// The position in `moves` of an action.
    fn move_for(&self, action: &Element, cx: &Context) -> Result<Option<usize>> {
        Ok(self.available.as_ref().map_or(Ok(None), |available| available.position(action, cx))?)
    }
}
