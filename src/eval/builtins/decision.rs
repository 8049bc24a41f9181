//! Decision processes and their trajectories.

use super::Parameter::*;
use super::arguments::Argument;
use super::{Builtin, Call, Topic};
use crate::eval::error::{At, Error, Result, wrong_kind};
use crate::eval::truth::Property;
use crate::eval::value::{Function, Value};
use crate::exact::Scalar;
use crate::limits::NUMBER_BITS;
use crate::linear::{Affine, Axis, Element, Sequence, Set, Sums, Table};
use crate::theory::{Annotation, Contest, Distribution, Dynamics, Plan, Posterior, TrajectoryPart, World};

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Decision processes",
    setting: "set S = {off, on}\nset A = {wait, flip}\nlet step(s, a) = if a = wait then s else uniform(S)\nlet world = mdp(states: S, actions: A, start: off, step: step, horizon: 1)\nlet ξ = (off, flip, on, wait, on)",
    builtins: &[
        Builtin::new("mdp", &[Named("states"), Named("actions"), Named("start"), Named("step"), Named("horizon"), NamedOptional("observe"), NamedOptional("stop")],
            "A world. `actions` is a set, or a function from the latest observation to a set. `start`, `step(s, a)` and `observe(s)` are distributions, and a state is its own observation by default. The episode ends early where `stop(s)` is true, and `step` is not called there.",
            "size(trajectories(mdp(states: S, actions: A, start: off, step: step, horizon: 2, stop: s => s = on))) = 7", mdp),
        Builtin::new("trajectories", &[Required("world")], "The set of sequences (s0, a0, s1, …) of positive probability, in the dictionary order that the states and actions give.",
            "trajectories(world) = {(off, wait, off), (off, flip, off), (off, flip, on)}", |call| Ok(call.read("world", Value::world)?.trajectories()?.into())),
        Builtin::new("states", &[Required("ξ")], "The states of a trajectory.",
            "states(ξ) = [off, on, on]", |call| part(call, TrajectoryPart::States)),
        Builtin::new("actions", &[Required("ξ")], "The actions of a trajectory.",
            "actions(ξ) = [flip, wait]", |call| part(call, TrajectoryPart::Actions)),
        Builtin::new("steps", &[Required("ξ")], "The steps (s, a, s') of a trajectory.",
            "steps(ξ) = [(off, flip, on), (on, wait, on)]", |call| part(call, TrajectoryPart::Steps)),
        Builtin::new("visits", &[Required("xs"), NamedOptional("discount")], "The table of discounted counts: the sum of γ^t at xs[t]. The discount γ is 1 by default.",
            "visits(states(ξ), discount: 1/2) = {off: 1, on: 3/4}", visits),
        Builtin::new("distribution", &[Required("world"), Optional("policy")], "The probability of each trajectory, as a vector. The policy is a plan, or sends a state to a distribution of actions. It is uniform by default.",
            "distribution(world, s => flip) = [0, 1/2, 1/2]", distribution),
        Builtin::new("spanning_rows", &[Required("world"), Named("see"), Named("features"), Named("feature"), NamedOptional("discount"), NamedOptional("policy")],
            "The pair (Λ, E) at any horizon: affinely independent true rows of Γ and of B ∘ Γ that span all the others. `see(s, a, s')` is a distribution of symbols, and `feature(s, a, s')` an element of `features` or a table over it. See [long horizons](long-horizons.md).",
            "spanning_rows(world, see: (_, _, s) => s, features: A, feature: (_, a, _) => a)[1] = [[2/3, 1/3], [0, 1]]", spanning_rows),
        Builtin::new("plan", &[Rest("a")], "The policy that plays these actions in turn from time 0. It also takes one sequence of them. Running out is an error.",
            "distribution(world, plan(wait)) = [1, 0, 0]", plan),
        Builtin::new("contenders", &[Required("world"), Required("policies"), Required("returns")], "The names, in a table from names to policies, whose policy is best or tied for best for some return in the affine set. `--explain` shows such a return for each.",
            "contenders(world, {\"stay\": plan(wait), \"go\": plan(flip)}, [0, 1, 1] + span([0, 1, -1])) = {\"go\"}", contenders),
        Builtin::new("posterior", &[Required("prior"), Required("observe")], "The rows of B by Bayes' rule, for a `map` statement. `observe` sends each label of the prior to a distribution. An observation of probability 0 is an error.",
            "posterior(distribution(world), last)(off) = [2/3, 1/3, 0]", posterior),
    ],
};

fn part(call: &Call, part: TrajectoryPart) -> Result<Value> {
    let trajectory = call.read("ξ", |value| {
        let items = value.as_sequence()?.filter(|items| items.len() % 2 == 1);
        items.ok_or_else(|| wrong_kind("a trajectory (s0, a0, s1, …), which has an odd length", value))
    })?;
    Ok(Sequence::new(part.of(&trajectory, |step| step.to_vec().into())).into())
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
    let discount = discount(call)?;
    let (items, mut counts, mut weight) = (call.read("xs", Value::sequence)?, Sums::default(), Scalar::ONE);
    NUMBER_BITS.check((discount.bits() - 1).saturating_mul(items.len()))?;
    for item in items.iter() {
        let next = &weight * &discount;
        counts.add(item.clone(), std::mem::replace(&mut weight, next), call.cx)?;
    }
    Ok(Table::from(counts).into())
}

fn distribution(call: &mut Call) -> Result<Value> {
    let (world, cx) = (call.read("world", Value::world)?, call.cx);
    call.with_optional_policy(|policy| world.distribution(policy, cx)).map(Value::from)
}

fn spanning_rows(call: &mut Call) -> Result<Value> {
    let (world, features, cx) = (call.read("world", Value::world)?, call.read("features", Value::axis)?, call.cx);
    let (see, feature, discount) = (call.get("see")?, call.get("feature")?, discount(call)?);
    let counted = |value: Value| {
        let is_table = matches!(value, Value::Vector(_)) || value.as_table().is_some();
        let amounts = value
            .labelled_numbers()
            .filter(|_| is_table)
            .unwrap_or_else(|| Ok(vec![(value.into_member(), Scalar::ONE)]))?;
        amounts.into_iter().map(|(feature, amount)| Ok((features.position(&feature, cx)?, amount))).collect()
    };
    let annotated = world.annotated(
        |step| {
            Ok::<_, Error>(Annotation {
                seen: call.ask_distribution(see, &step)?,
                features: call.ask(feature, &step, counted)?,
            })
        },
        cx,
    )?;
    let maps = call.with_optional_policy(|policy| annotated.spanning_rows(&features, &discount, policy, cx))?;
    Ok(Sequence::new(maps.map(|map| Value::from(map).into())).into())
}

fn discount(call: &Call) -> Result<Scalar> {
    call.optional("discount").map_or(Ok(Scalar::ONE), |discount| discount.read(Value::number))
}

fn plan(call: &mut Call) -> Result<Value> {
    let listed = if let [only] = call.rest() { only.value.as_sequence()? } else { None };
    let actions = || call.rest().iter().map(|action| action.value.clone().into_member()).collect();
    Ok(Function::Plan(Plan(listed.unwrap_or_else(actions))).into())
}

fn contenders(call: &mut Call) -> Result<Value> {
    let (world, given, cx) = (call.read("world", Value::world)?, call.get("policies")?, call.cx);
    call.read("returns", |returns| Ok(returns.ambient().map_or(Ok(()), Axis::must_be_whole)?))?;
    let policies =
        given.read(|value| value.as_table().ok_or_else(|| wrong_kind("a table from names to policies", value)))?;
    let (trajectories, mut distributions) = (Axis::labelled(world.trajectories()?)?, Vec::new());
    for (name, policy) in policies.entries() {
        let distribution =
            call.with_policy(&Argument { value: policy.into(), ..*given }, |policy| world.distribution(policy, cx));
        distributions.push(
            distribution.map_err(|error| error.note(format!("in the policy {}", Value::from(name).quoted()), None))?,
        );
    }
    let returns = match call.get("returns")? {
        returns if returns.value.is_flat() => returns.read(|value| value.affine(Some(&trajectories), cx))?,
        _ => Affine::from(call.vector("returns", Some(&trajectories))?),
    };
    let contest = Contest::new(&trajectories, Axis::labelled(policies.keys().clone())?, &distributions, returns, cx)?;
    let names = Set::of(contest.contenders.iter().map(|(policy, _)| policies.keys().get(*policy)), cx)?;
    call.remark(Property::Contest(contest.into()));
    Ok(names.into())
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
