//! Random small learners, against the definitions applied to every deterministic policy.

use crate::support::{for_seeds, must_pass};
use fastrand::Rng;
use malachite_q::Rational;
use std::collections::{BTreeMap, BTreeSet};

/// (o0, a1, o1, …), with two observations and two actions.
type History = Vec<usize>;
const STATES: usize = 3;
const RULES: [&str; 5] = ["correct", "future", "averse", "future_averse", "volatile"];

struct Model {
    world: String,
    /// The chance of each complete history, if the policy plays its actions.
    complete: BTreeMap<History, Rational>,
    /// The histories at which the agent may have to act.
    open: Vec<History>,
    /// For each history: the weight of the first reward function, and both rewards of its last step.
    facts: BTreeMap<History, [Rational; 3]>,
}

fn distribution(rng: &mut Rng, size: usize) -> BTreeMap<usize, Rational> {
    let (first, second) = (rng.usize(..size), rng.usize(..size));
    match first == second || rng.bool() {
        true => [(first, 1.into())].into(),
        false => [(first, Rational::from_signeds(1, 3)), (second, Rational::from_signeds(2, 3))].into(),
    }
}

fn table<K: std::fmt::Debug>(entries: impl IntoIterator<Item = (K, impl ToString)>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|(key, value)| format!("{key:?}: {}", value.to_string())).collect();
    format!("{{{}}}", entries.join(", "))
}

impl Model {
    fn random(rng: &mut Rng) -> Self {
        let (horizon, stop, start) = (rng.usize(2..=3), rng.usize(1..=STATES), distribution(rng, STATES));
        let observe: Vec<_> = (0..STATES).map(|_| distribution(rng, 2)).collect();
        let step: Vec<_> = (0..2 * STATES).map(|_| distribution(rng, STATES)).collect();
        let listed = |all: &[BTreeMap<usize, Rational>]| all.iter().map(table).collect::<Vec<_>>().join(", ");
        let world = format!(
            "mdp(states: 0..2, actions: 0..1, start: {}, step: (s, a) => [{}][2*s + a], observe: s => [{}][s], stop: s => s = {stop}, horizon: {horizon})",
            table(&start),
            listed(&step),
            listed(&observe)
        );
        let (mut complete, mut open, mut facts) = (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
        let mut waiting: Vec<_> = start.into_iter().map(|(state, chance)| (Vec::new(), state, chance)).collect();
        while let Some((played, state, chance)) = waiting.pop() {
            for (observation, seen) in &observe[state] {
                let (history, chance) = ([played.clone(), vec![*observation]].concat(), &chance * seen);
                let weight = Rational::from_signeds(rng.i32(0..=2), 2);
                facts.insert(history.clone(), [weight, rng.i32(-1..=1).into(), rng.i32(0..=1).into()]);
                if state == stop || history.len() / 2 == horizon {
                    *complete.entry(history).or_default() += chance;
                    continue;
                }
                for action in 0..2 {
                    let onward = step[2 * state + action].iter();
                    waiting.extend(
                        onward.map(|(next, step)| ([history.clone(), vec![action]].concat(), *next, &chance * step)),
                    );
                }
                open.insert(history);
            }
        }
        Self { world, complete, open: open.into_iter().collect(), facts }
    }

    fn score(&self, rule: &str, judge: &[usize], whole: &[usize]) -> Rational {
        let first = if rule.starts_with("future") { judge.len() + 2 } else { 3 };
        let of_step = |end: usize| {
            let weighing = if rule.ends_with("averse") {
                judge
            } else if rule == "volatile" {
                &whole[..end]
            } else {
                whole
            };
            let (weight, [_, one, two]) = (&self.facts[weighing][0], &self.facts[&whole[..end]]);
            weight * one + (Rational::from(1) - weight) * two
        };
        (first..=whole.len()).step_by(2).map(of_step).sum()
    }

    /// A policy has one bit for each open history.
    fn action(&self, policy: usize, history: &[usize]) -> usize {
        policy >> self.open.iter().position(|open| open == history).unwrap() & 1
    }

    /// The complete histories that the policy can reach from one.
    fn outcomes(&self, policy: usize, from: &[usize]) -> impl Iterator<Item = (&History, &Rational)> {
        self.complete.iter().filter(move |(whole, _)| {
            whole.starts_with(from)
                && (from.len().max(1)..whole.len()).step_by(2).all(|at| whole[at] == self.action(policy, &whole[..at]))
        })
    }

    /// The expected score, times the chance of `from`.
    fn worth(&self, rule: &str, judge: &[usize], policy: usize, from: &[usize]) -> Rational {
        self.outcomes(policy, from).map(|(whole, chance)| chance * self.score(rule, judge, whole)).sum()
    }

    fn policies(&self) -> std::ops::Range<usize> {
        0..1 << self.open.len()
    }

    fn best(&self, rule: &str, judge: &[usize], from: &[usize]) -> Rational {
        // Only the choices from here on matter.
        let later: usize =
            (0..self.open.len()).filter(|&bit| self.open[bit].starts_with(from)).map(|bit| 1 << bit).sum();
        self.policies()
            .filter(|policy| policy & !later == 0)
            .map(|policy| self.worth(rule, judge, policy, from))
            .max()
            .unwrap()
    }

    fn best_actions(&self, rule: &str, judge: &[usize], at: &[usize]) -> BTreeSet<usize> {
        let (bit, best) = (self.open.iter().position(|open| open == at).unwrap(), self.best(rule, judge, at));
        let later: usize = (0..self.open.len()).filter(|&bit| self.open[bit].starts_with(at)).map(|bit| 1 << bit).sum();
        let policies = self.policies().filter(|policy| policy & !later == 0);
        policies.filter(|&policy| self.worth(rule, judge, policy, at) == best).map(|policy| policy >> bit & 1).collect()
    }

    fn plays(&self, allows: impl Fn(usize) -> bool) -> String {
        let outcomes = self.policies().filter(|&policy| allows(policy)).flat_map(|policy| self.outcomes(policy, &[]));
        let plays: BTreeSet<Vec<_>> = outcomes.map(|(whole, _)| whole.iter().skip(1).step_by(2).collect()).collect();
        format!("{plays:?}")
    }

    fn claims(&self, rule: &str, policy: usize) -> String {
        let own: Vec<_> = self.open.iter().map(|at| self.best_actions(rule, at, at)).collect();
        let first: Vec<_> = self.open.iter().map(|at| self.best_actions(rule, &at[..1], at)).collect();
        let within = |sets: &[BTreeSet<usize>], policy: usize| {
            (0..sets.len()).all(|bit| sets[bit].contains(&(policy >> bit & 1)))
        };
        let is_equilibrium = |policy: usize| {
            self.open
                .iter()
                .enumerate()
                .rev()
                .all(|(bit, at)| self.worth(rule, at, policy, at) >= self.worth(rule, at, policy ^ 1 << bit, at))
        };
        let consistent = self.open.iter().zip(&own).all(|(at, own)| {
            (1..at.len()).step_by(2).all(|end| own.is_subset(&self.best_actions(rule, &at[..end], at)))
        });
        let optimum: Rational = (0..2).map(|seen| self.best(rule, &[seen], &[seen])).sum();
        let after = self.open.last().unwrap();
        let chance: Rational = self.outcomes(policy, after).map(|(_, chance)| chance).sum();
        let choices = table(self.open.iter().map(|at| (at, self.action(policy, at))));
        format!(
            "check optimum(agent, rule: {rule:?}) = {optimum}
             check optimum(agent, rule: {rule:?}, after: {after:?}) = {}
             check value(agent, {choices}, rule: {rule:?}) = {}
             check value(agent, {choices}, rule: {rule:?}, after: {after:?}) = {}
             check consistent(agent, rule: {rule:?}) = {consistent}
             check plays(agent, rule: {rule:?}) = {}
             check plays(agent, rule: {rule:?}, as: \"naive\") = {}
             check plays(agent, rule: {rule:?}, as: \"sophisticated\") = {}\n",
            self.best(rule, after, after) / &chance,
            (0..2).map(|seen| self.worth(rule, &[seen], policy, &[seen])).sum::<Rational>(),
            self.worth(rule, after, policy, after) / &chance,
            self.plays(|policy| within(&first, policy)),
            self.plays(|policy| within(&own, policy)),
            self.plays(is_equilibrium),
        )
    }
}

#[test]
fn random_learners_agree_with_brute_force_over_all_policies() {
    let (mut compared, mut inconsistent) = (0, 0);
    for_seeds(250, 0, |rng, _| {
        let model = Model::random(rng);
        if !(2..=8).contains(&model.open.len()) {
            return;
        }
        let facts = table(model.facts.iter().map(|(history, [w, one, two])| (history, format!("[{w}, {one}, {two}]"))));
        let claims = RULES.map(|rule| model.claims(rule, rng.usize(model.policies()))).concat();
        (compared, inconsistent) = (compared + 1, inconsistent + claims.matches("= false").count());
        must_pass(&format!(
            "let facts = {facts}
             let agent = learner({}, reward: (_, _, h) => {{1: facts[h][1], 2: facts[h][2]}}, learn: h => {{1: facts[h][0], 2: 1 - facts[h][0]}})
             {claims}",
            model.world
        ));
    });
    assert!(compared > 100 && inconsistent > 100, "{compared}, {inconsistent}");
}

#[test]
fn a_bayesian_learner_is_uninfluenceable_until_one_weight_is_moved() {
    for_seeds(40, 0, |rng, _| {
        let mut chances =
            |count| format!("[{}]", (0..count).map(|_| format!("{}/5", rng.u8(1..5))).collect::<Vec<_>>().join(", "));
        must_pass(&format!(
            "let (bias, η) = ({}, {})
             let shows(e, a) = {{0: bias[2*e + a], 1: 1 - bias[2*e + a]}}
             let world = mdp(states: (0..2) × (0..1), actions: 0..1, start: uniform((0..2) × {{0}}), observe: last,
               step: ((e, _), a) => {{(e, o): shows(e, a)[o] for o in 0..1}}, horizon: 2)
             let likelihood(e, h) = product(shows(e, a)[o] for (_, a, o) in steps(h))
             let weight(h) = sum(η[e] * likelihood(e, h) for e in 0..2) / sum(likelihood(e, h) for e in 0..2)
             let agent(shift) = learner(world, reward: _ => {{1: 0, 2: 0}},
               learn: h => let w = weight(h) + (if h = [0, 1, 1, 0, 1] then shift else 0); {{1: w, 2: 1 - w}})
             check uninfluenceable(agent(0)) and unriggable(agent(0))
             check not uninfluenceable(agent(1/1000)) and not unriggable(agent(1/1000))",
            chances(6),
            chances(3)
        ));
    });
}
