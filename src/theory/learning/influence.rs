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
    /// No such weights fit. `Learner::contradiction` says why.
    Contradiction,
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
        let facts = self.facts(&self.visits(|start| start)?.0)?;
        let weights = self.weights_fitting(&facts, &facts.independent_rows(cx)?, cx)?;
        Ok(weights.map_or(Influence::Contradiction, Influence::None))
    }

    /// For a process that can be influenced: no weights fit all of these, though they fit any fewer.
    pub fn contradiction(&self, cx: &Context) -> Result<Vec<Evidence>> {
        let (visits, trails) = self.visits(|start| start)?;
        let facts = self.facts(&visits)?;
        let needed = self.needed_rows(&facts, &facts.independent_rows(cx)?, cx)?;
        let evidence = needed.into_iter().map(|row| Evidence {
            history: self.history(&trails.get(row)),
            posterior: (0..self.environments.len()).map(|environment| facts.row(row).get(environment)).collect(),
            weights: self.places[visits[row].place].weights.clone(),
        });
        Ok(evidence.collect())
    }

    /// A row holds the posterior and then the weights. One that combines earlier rows adds no condition.
    fn facts(&self, visits: &[Visit]) -> Result<Matrix> {
        let mut facts = Matrix::new(self.environments.len() + self.rewards().len());
        for Visit { place, start, .. } in visits {
            let place = &self.places[*place];
            let mut row = place.posterior.clone().unwrap_or_else(|| vec![(*start, Scalar::ONE)]);
            row.extend((self.environments.len()..).zip(place.weights.iter().cloned()));
            facts.push_sums(&mut row)?;
        }
        Ok(facts)
    }

    /// Of rows that no weights fit, some of which none can be left out. Each is the one at which the earlier
    /// rows and those already kept first stop fitting, and is found by halves.
    fn needed_rows(&self, facts: &Matrix, mut rows: &[usize], cx: &Context) -> Result<Vec<usize>> {
        let mut kept = Vec::new();
        while self.weights_fitting(facts, &kept, cx)?.is_some() {
            let (mut fitting, mut failing) = (0, rows.len());
            while fitting + 1 < failing {
                let middle = fitting.midpoint(failing);
                match self.weights_fitting(facts, &[&rows[..middle], &kept].concat(), cx)? {
                    Some(_) => fitting = middle,
                    None => failing = middle,
                }
            }
            let Some((last, earlier)) = rows[..failing].split_last() else { break };
            kept.insert(0, *last);
            rows = earlier;
        }
        Ok(kept)
    }

    /// A distribution of the rewards for each environment, whose posterior means are the weights in these rows,
    /// which are independent.
    fn weights_fitting(&self, facts: &Matrix, rows: &[usize], cx: &Context) -> Result<Option<Vec<Numbers>>> {
        let (environments, rewards) = (self.environments.len(), self.rewards().len());
        // Weights that fit are combinations of the posterior's columns, and so add nothing to the rank.
        if rows.len() > environments {
            return Ok(None);
        }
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
