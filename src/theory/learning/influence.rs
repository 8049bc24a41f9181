//! Whether the agent can steer what it learns: unriggable and uninfluenceable learning processes.

use super::{Learner, Link, Trails};
use crate::exact::{Context, Matrix, Numbers, Program, Scalar};
use crate::limits::MOMENTS;
use crate::linear::{Element, Sequence};
use crate::theory::Result;
use rustc_hash::FxHashSet;

/// An action that moves the expected weights.
#[derive(Clone)]
pub struct Rigging {
    pub history: Sequence,
    pub action: Element,
    pub before: Numbers,
    pub expected: Numbers,
}

/// What a history says about the environment, and what the agent has learnt there.
#[derive(Clone)]
pub struct Evidence {
    pub history: Sequence,
    pub posterior: Numbers,
    pub weights: Numbers,
}

#[derive(Clone)]
pub enum Influence {
    /// The weights of the rewards in each environment, of which the agent learns the posterior mean.
    None(Vec<Numbers>),
    /// No such weights fit all of these, though they fit any fewer.
    Contradiction(Vec<Evidence>),
}

/// A place, at the earliest time at which it can follow one start.
struct Visit {
    place: usize,
    time: usize,
    start: usize,
}

impl Learner {
    /// From the shortest history on, each with the trail at its position. `origin` tells starts apart, if they must be.
    fn visits(&self, origin: impl Fn(usize) -> usize) -> Result<(Vec<Visit>, Trails)> {
        let (mut visits, mut trails, mut seen) = (Vec::new(), Trails::default(), FxHashSet::default());
        for (start, &(place, _)) in self.start.iter().enumerate() {
            seen.insert((origin(start), place));
            visits.push(Visit { place, time: 0, start });
            trails.add(Link::Start(place));
        }
        let mut before = 0;
        while let Some(&Visit { place, time, start }) = visits.get(before) {
            for (turn, step) in self.turns(place, time).filter(|(_, step)| seen.insert((origin(start), step.next))) {
                visits.push(Visit { place: step.next, time: time + 1, start });
                trails.add(Link::Turn { before, turn });
            }
            before = MOMENTS.check(before + 1)?;
        }
        Ok((visits, trails))
    }

    /// The process is unriggable if no action moves the expected weights.
    pub fn rigging(&self, cx: &Context) -> Result<Option<Rigging>> {
        let (visits, trails) = self.visits(|_| 0)?;
        for (trail, Visit { place, time, .. }) in visits.into_iter().enumerate() {
            let before = &self.places[place].weights;
            for taken in self.moves(place, time) {
                let expected = taken.steps.iter().fold(Numbers::zeros(before.len()), |sum, step| {
                    sum.plus(&step.chance, &self.places[step.next].weights)
                });
                for (weight, mean) in before.iter().zip(expected.iter()) {
                    if !cx.equal(weight, mean)? {
                        let (history, action) = (self.history(&trails.get(trail)), taken.action.clone());
                        return Ok(Some(Rigging { history, action, before: before.clone(), expected }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The process is uninfluenceable if it only ever learns about the environment.
    pub fn influence(&self, cx: &Context) -> Result<Influence> {
        let ((visits, trails), environments) = (self.visits(|start| start)?, self.environments.len());
        // A row holds the posterior and then the weights. One that combines earlier rows adds no condition.
        let mut facts = Matrix::new(environments + self.rewards().len());
        for Visit { place, start, .. } in &visits {
            let place = &self.places[*place];
            let mut row = place.posterior.clone().unwrap_or_else(|| vec![(*start, Scalar::ONE)]);
            row.extend((environments..).zip(place.weights.iter().cloned()));
            facts.push_sums(&mut row)?;
        }
        let mut needed = facts.independent_rows(cx)?;
        if let Some(weights) = self.weights_fitting(&facts, &needed, cx)? {
            return Ok(Influence::None(weights));
        }
        for index in (0..needed.len()).rev() {
            let others = [&needed[..index], &needed[index + 1..]].concat();
            if self.weights_fitting(&facts, &others, cx)?.is_none() {
                needed = others;
            }
        }
        let evidence = needed.into_iter().map(|row| Evidence {
            history: self.history(&trails.get(row)),
            posterior: (0..environments).map(|environment| facts.row(row).get(environment)).collect(),
            weights: self.places[visits[row].place].weights.clone(),
        });
        Ok(Influence::Contradiction(evidence.collect()))
    }

    /// A distribution of the rewards for each environment, whose posterior means are the weights in these rows.
    fn weights_fitting(&self, facts: &Matrix, rows: &[usize], cx: &Context) -> Result<Option<Vec<Numbers>>> {
        let (environments, rewards) = (self.environments.len(), self.rewards().len());
        let mut program = Program::new(environments * rewards);
        for environment in 0..environments {
            program
                .equal((0..rewards).map(|reward| (environment * rewards + reward, Scalar::ONE)).collect(), Scalar::ONE);
        }
        for row in rows.iter().map(|&row| facts.row(row)) {
            // The weights sum to 1, so the first follows from the others.
            for reward in 1..rewards {
                let posterior = row.cloned().take_while(|(column, _)| *column < environments);
                let terms = posterior.map(|(environment, chance)| (environment * rewards + reward, chance));
                program.equal(terms.collect(), row.get(environments + reward));
            }
        }
        Ok(program.solution(cx)?.map(|point| point.chunks(rewards).map(|row| row.iter().cloned().collect()).collect()))
    }
}
