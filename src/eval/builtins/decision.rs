//! Decision processes and their trajectories.

use super::Parameter::*;
use super::arguments::Argument;
use super::{Builtin, Call, Topic};
use crate::eval::error::{At, Error, Result, wrong_kind};
use crate::eval::value::{Function, Value};
use crate::exact::Scalar;
use crate::limits::NUMBER_BITS;
use crate::linear::{Element, Sequence, Set, Sums, Table};
use crate::theory::{Distribution, Dynamics, Posterior, TrajectoryPart, World};
use std::sync::Arc;

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Decision processes",
    setting: "set S = {off, on}\nset A = {wait, flip}\nlet step(s, a) = if a = wait then s else uniform(S)\nlet world = mdp(states: S, actions: A, start: off, step: step, horizon: 1)\nlet ξ = (off, flip, on, wait, on)",
    builtins: &[
        Builtin::new("mdp", &[Named("states"), Named("actions"), Named("start"), Named("step"), Named("horizon"), NamedOptional("observe"), NamedOptional("stop")],
            "A world. `actions` is a set, or a function from the latest observation to a set. `start`, `step(s, a)` and `observe(s)` are distributions, and a state is its own observation by default. The episode ends early where `stop(s)` is true, and `step` is not called there.",
            "size(trajectories(mdp(states: S, actions: A, start: off, step: step, horizon: 2, stop: s => s = on))) = 7", mdp),
        Builtin::new("trajectories", &[Required("world")], "The set of sequences (s0, a0, s1, …) of positive probability, in the dictionary order that the states and actions give.",
            "trajectories(world) = {(off, wait, off), (off, flip, off), (off, flip, on)}", |call| Ok(call.read("world", world)?.trajectories()?.into())),
        Builtin::new("states", &[Required("ξ")], "The states of a trajectory.",
            "states(ξ) = [off, on, on]", |call| part(call, TrajectoryPart::States)),
        Builtin::new("actions", &[Required("ξ")], "The actions of a trajectory.",
            "actions(ξ) = [flip, wait]", |call| part(call, TrajectoryPart::Actions)),
        Builtin::new("steps", &[Required("ξ")], "The steps (s, a, s') of a trajectory.",
            "steps(ξ) = [(off, flip, on), (on, wait, on)]", |call| part(call, TrajectoryPart::Steps)),
        Builtin::new("visits", &[Required("xs"), NamedOptional("discount")], "The table of discounted counts: the sum of γ^t at xs[t]. The discount γ is 1 by default.",
            "visits(states(ξ), discount: 1/2) = {off: 1, on: 3/4}", visits),
        Builtin::new("distribution", &[Required("world"), Optional("policy")], "The probability of each trajectory, as a vector. The policy sends a state to a distribution of actions, and is uniform by default.",
            "distribution(world, s => flip) = [0, 1/2, 1/2]", distribution),
        Builtin::new("posterior", &[Required("prior"), Required("observe")], "The rows of B by Bayes' rule, for a `map` statement. `observe` sends each label of the prior to a distribution. An observation of probability 0 is an error.",
            "posterior(distribution(world), last)(off) = [2/3, 1/3, 0]", posterior),
    ],
};

fn world(value: &Value) -> Result<Arc<World>> {
    if let Value::World(world) = value {
        Ok(world.clone())
    } else {
        Err(wrong_kind("a world, which `mdp` gives", value))
    }
}

fn part(call: &Call, part: TrajectoryPart) -> Result<Value> {
    let trajectory = call.read("ξ", |value| {
        let items = value.as_sequence()?.filter(|items| items.len() % 2 == 1);
        items.ok_or_else(|| wrong_kind("a trajectory (s0, a0, s1, …), which has an odd length", value))
    })?;
    Ok(Sequence::new(part.of(&trajectory, |step| step.to_vec().into())).into())
}

impl Call<'_, '_> {
    /// What a function gives at these elements, read as the kind that `convert` gives.
    fn ask<T>(&mut self, function: &Argument, at: &[&Element], convert: impl FnOnce(Value) -> Result<T>) -> Result<T> {
        let arguments: Vec<Value> = at.iter().map(|&element| element.into()).collect();
        convert(self.apply(function, &arguments)?).at(function.span).map_err(|error| {
            let arguments: Vec<_> = arguments.iter().map(Value::quoted).collect();
            error.note(format!("in what this gives for {}", arguments.join(" and ")), None)
        })
    }

    fn ask_distribution(&mut self, function: &Argument, at: &[&Element]) -> Result<Distribution> {
        let cx = self.cx;
        self.ask(function, at, |value| value.distribution(cx))
    }
}

/// The arguments of `mdp` are the rules of its world.
impl Dynamics for Call<'_, '_> {
    type Error = Error;

    fn stops(&mut self, state: &Element) -> Result<bool> {
        self.optional("stop").map_or(Ok(false), |stop| self.ask(stop, &[state], |value| Ok(value.truth()?.holds)))
    }

    fn observe(&mut self, state: &Element) -> Result<Distribution> {
        let itself = || Ok(Distribution::Certain(state.clone()));
        self.optional("observe").map_or_else(itself, |observe| self.ask_distribution(observe, &[state]))
    }

    fn actions(&mut self, observation: &Element) -> Result<Set> {
        let actions = self.get("actions")?;
        match actions.value {
            Value::Function(_) | Value::Table(_) => self.ask(actions, &[observation], |value| value.set()),
            _ => actions.read(Value::set),
        }
    }

    fn step(&mut self, state: &Element, action: &Element) -> Result<Distribution> {
        self.ask_distribution(self.get("step")?, &[state, action])
    }
}

fn mdp(call: &mut Call) -> Result<Value> {
    let (cx, states, horizon) = (call.cx, call.read("states", Value::set)?, call.read("horizon", Value::count)?);
    let start = call.read("start", |value| value.clone().distribution(cx))?;
    // A horizon of 0 never asks for these.
    call.get("actions").and(call.get("step"))?;
    Ok(World::explore(&states, &start, horizon, call, cx)?.into())
}

fn visits(call: &mut Call) -> Result<Value> {
    let discount = call.optional("discount").map_or(Ok(Scalar::ONE), |discount| discount.read(Value::number))?;
    let (items, mut counts, mut weight) = (call.read("xs", Value::sequence)?, Sums::default(), Scalar::ONE);
    NUMBER_BITS.check((discount.bits() - 1).saturating_mul(items.len()))?;
    for item in items.iter() {
        let next = &weight * &discount;
        counts.add(item.clone(), std::mem::replace(&mut weight, next), call.cx)?;
    }
    Ok(Table::from(counts).into())
}

fn distribution(call: &mut Call) -> Result<Value> {
    let (world, policy, cx) = (call.read("world", world)?, call.optional("policy"), call.cx);
    Ok(world.distribution(|state| policy.map(|policy| call.ask_distribution(policy, &[state])).transpose(), cx)?.into())
}

fn posterior(call: &mut Call) -> Result<Value> {
    let keys =
        call.read("prior", |prior| prior.as_table().map(|table| Value::from(table.keys().clone()).axis()).transpose())?;
    let (prior, observe, cx) = (call.vector("prior", keys.as_ref())?, call.get("observe")?, call.cx);
    let classes = prior.axis().labels().and_then(|causes| match prior.values().len() == prior.axis().size() {
        true => call.machine.classes_in_batch(&observe.value, causes, observe.span),
        // A cause of probability 0 is never asked about.
        false => observe.value.known_classes(causes),
    });
    let likelihood = |cause: usize| {
        let known = classes.as_ref().map(|classes| classes.values[classes.of_element[cause] as usize].clone());
        known
            .and_then(|value| value.distribution(cx).ok())
            .map_or_else(|| call.ask_distribution(observe, &[&prior.axis().label(cause)]), Ok)
    };
    let posterior = Posterior::new(&prior, classes.as_ref().map(|classes| &classes.of_element[..]), likelihood, cx)
        .at(call.get("prior")?.span)?;
    let bulk = posterior.bulk();
    Ok(Function::Posterior(posterior.into(), bulk).into())
}
