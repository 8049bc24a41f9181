//! The trajectories of a world, and their probabilities under a policy.

use super::{Place, World};
use crate::exact::{Context, Scalar};
use crate::limits::MATRIX_BYTES;
use crate::linear::{self, Axis, Element, Set, Step, Vector, Walks};
use crate::theory::{Distribution, Error, Policy, Result};
use std::sync::Arc;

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

impl World {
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
    pub(in crate::theory) fn step_chances(
        &self,
        state: usize,
        choice: Option<Distribution>,
        cx: &Context,
    ) -> Result<Vec<(usize, Scalar)>> {
        let place = &self.places[state];
        let mut weights = vec![Scalar::ZERO; place.moves.len()];
        for (seen, menu) in place.views.iter().filter_map(|view| Some((&view.chance, view.menu.as_ref()?))) {
            let share = cx.divide(seen, &menu.size()?)?;
            let picks: Vec<(Element, Scalar)> = match &choice {
                Some(choice) => choice.iter().map(|(action, chance)| (action.clone(), seen * chance)).collect(),
                None => menu.iter()?.map(|action| (action, share.clone())).collect(),
            };
            for (action, chance) in picks {
                match place.move_for(&action, cx)? {
                    Some(index) if menu.contains(&action, cx)? => weights[index] += &chance,
                    _ => return Err(self.unavailable(&action, state)),
                }
            }
        }
        let moves = place.moves.iter().zip(&weights);
        let steps =
            moves.flat_map(|(taken, weight)| taken.outcomes.iter().map(move |(next, chance)| (*next, weight * chance)));
        Ok(steps.collect())
    }
}

impl Place {
    fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves
            .iter()
            .flat_map(|taken| taken.outcomes.iter().map(|(next, _)| Step { label: taken.action, target: *next }))
    }
}
