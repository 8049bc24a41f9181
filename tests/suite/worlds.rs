//! `trajectories` and `distribution` against a walk of the whole tree, and the limit on a world.

use crate::oracle::{list, q};
use crate::support::{after, for_seeds, must_pass};
use belief_verify::limits::TRANSITIONS;
use fastrand::Rng;
use malachite_q::Rational as Q;

fn chances(rng: &mut Rng, len: usize) -> Vec<Q> {
    let mut weights: Vec<_> = (0..len).map(|_| rng.i64(-1..3).max(0)).collect();
    weights[rng.usize(..len)] += 1;
    weights.iter().map(|&weight| q(weight) / q(weights.iter().sum())).collect()
}

fn table<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    format!("{{{}}}", list(values.into_iter().enumerate().map(|(key, value)| format!("{key}: {}", value.to_string()))))
}

struct World {
    /// The states in the order of their set.
    states: Vec<usize>,
    /// By state and action. Each state has the actions from 0 up to a number of its own.
    step: Vec<Vec<Vec<Q>>>,
    policy: Vec<Vec<Q>>,
    stop: Vec<bool>,
    horizon: usize,
}

impl World {
    /// Each trajectory that starts with `past`, with its probability under the uniform policy and under `policy`.
    fn walk(&self, past: Vec<usize>, chance: [Q; 2]) -> Vec<(Vec<usize>, [Q; 2])> {
        let state = past[past.len() - 1];
        if chance[0] == 0 {
            return Vec::new();
        } else if past.len() / 2 == self.horizon || self.stop[state] {
            return vec![(past, chance)];
        }
        let mut found = Vec::new();
        for (action, step) in self.step[state].iter().enumerate() {
            for &next in &self.states {
                let uniform = &chance[0] * &step[next] / Q::from(self.step[state].len());
                let chosen = &chance[1] * &step[next] * &self.policy[state][action];
                found.extend(self.walk([&past[..], &[action, next]].concat(), [uniform, chosen]));
            }
        }
        found
    }
}

#[test]
fn trajectories_and_their_probabilities() {
    for_seeds(160, 3, |rng, horizon| {
        let size = rng.usize(1..=4);
        let mut states: Vec<_> = (0..size).collect();
        rng.shuffle(&mut states);
        let menus: Vec<_> = (0..size).map(|_| rng.usize(1..=3)).collect();
        let world = World {
            states,
            step: menus.iter().map(|&menu| (0..menu).map(|_| chances(rng, size)).collect()).collect(),
            policy: menus.iter().map(|&menu| chances(rng, menu)).collect(),
            stop: (0..size).map(|_| rng.u8(..4) == 0).collect(),
            horizon,
        };
        let start = chances(rng, size);
        let walks = world.states.iter().flat_map(|&s| world.walk(vec![s], [start[s].clone(), start[s].clone()]));
        let walks: Vec<_> = walks.collect();
        must_pass(&format!(
            "let step = {step}
             let world = mdp(states: {{{states}}}, actions: {actions}, start: {start}, step: (s, a) => step[s][a],
                             horizon: {horizon}, stop: {stop})
             let expected = [{trajectories}]
             check [ξ for ξ in trajectories(world)] = expected
             check size(trajectories(world)) = size(expected) and all(ξ ∈ trajectories(world) for ξ in expected)
             check distribution(world) = [{uniform}]
             check distribution(world, {policy}) = [{chosen}]
             check [distribution(world)[ξ] for ξ in take(expected, 1)] = take([{uniform}], 1)",
            step = table(world.step.iter().map(|actions| table(actions.iter().map(table)))),
            states = list(&world.states),
            actions = table(menus.iter().map(|menu| format!("0..{}", menu - 1))),
            start = table(&start),
            stop = table(&world.stop),
            policy = table(world.policy.iter().map(table)),
            trajectories = list(walks.iter().map(|(walk, _)| format!("[{}]", list(walk)))),
            uniform = list(walks.iter().map(|(_, chance)| &chance[0])),
            chosen = list(walks.iter().map(|(_, chance)| &chance[1])),
        ));
    });
}

#[test]
fn too_many_outcomes_are_refused_before_their_steps_are_taken() {
    // A step is an error, so a refusal shows that none was taken. Each state has one observation besides.
    let refusal = TRANSITIONS.to_string();
    after("let world(k) = mdp(states: 1..1000, actions: 1..k, start: uniform(1..1000), step: _ => 1/0, horizon: 1)")
        .are_errors(&[("world(19999) = 0", "division by zero"), ("world(20000) = 0", &refusal)]);
    // The first action has the two outcomes that pass the limit, or else the second is asked for.
    after(
        "let step(_, a) = if a = 1 then uniform(1..2) else 1/0
        let world(k) = mdp(states: 1..2, actions: 1..k, start: 1, step: step, horizon: 1)",
    )
    .are_errors(&[("world(19999998) = 0", "division by zero"), ("world(19999999) = 0", &refusal)]);
}
