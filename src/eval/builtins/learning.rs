//! Agents that learn their reward.

use super::Parameter::*;
use super::{Builtin, Call, Topic};
use crate::eval::coerce::entry;
use crate::eval::error::{Error, Result, wrong_kind};
use crate::eval::truth::{Cause, Property, Truth};
use crate::eval::value::Value;
use crate::exact::Scalar;
use crate::linear::{Element, Sequence};
use crate::theory::Distribution;
use crate::theory::learning::{Character, Influence, Knowledge, Learner, Learning, Rule};
use std::sync::Arc;

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Reward learning",
    setting: "set S = {unsure, cook, wash}\nset A = {ask, force}\nlet step(s, a) = if a = force then cook else if s = unsure then uniform({cook, wash}) else s\nlet world = mdp(states: S, actions: A, start: unsure, step: step, horizon: 1)\nlet reward(before, a, after) = {cook: 1, wash: 0}\nlet learn(s) = if s = unsure then uniform({cook, wash}) else s\nlet agent = learner(world, reward: reward, learn: learn, by: \"state\")",
    builtins: &[
        Builtin::new("learner", &[Required("world"), Named("reward"), Named("learn"), NamedOptional("by")],
            "An agent. `reward(before, a, after)` is a table from reward names to numbers, and `learn(now)` a distribution of those names. They see histories (o0, a1, o1, …), or states with `by: \"state\"`.",
            "optimum(learner(world, reward: reward, learn: h => learn(last(h)))) = 1", learner),
        Builtin::new("value", &[Required("agent"), Required("policy"), NamedOptional("rule"), NamedOptional("after")],
            "The value of a policy, which is a plan or sends a history to a distribution of actions. The rule is `\"correct\"` by default, or `\"future\"`, `\"averse\"`, `\"future_averse\"` or `\"volatile\"`. The judge has seen the history `after`, or else only o0.",
            "value(agent, plan(ask)) = 1/2 = value(agent, plan(force), rule: \"averse\")", value),
        Builtin::new("optimum", &[Required("agent"), NamedOptional("rule"), NamedOptional("after")], "The best value of any policy.",
            "optimum(agent) = 1 and optimum(agent, after: (unsure, ask, wash)) = 0",
            |call| Ok(agent(call)?.optimum(rule(call)?, after(call)?.as_deref(), call.cx)?.into())),
        Builtin::new("plays", &[Required("agent"), NamedOptional("rule"), NamedOptional("as")],
            "The set of action sequences that can occur, under any tie-break, for a `\"committed\"` (default), `\"naive\"` or `\"sophisticated\"` agent.",
            "plays(agent) = {[force]} and plays(agent, rule: \"averse\", as: \"naive\") = {[ask], [force]}", plays),
        Builtin::new("consistent", &[Required("agent"), NamedOptional("rule")], "Whether no self, at any history, may take an action that an earlier self would strictly reject.",
            "consistent(agent, rule: \"future\")", consistent),
        Builtin::new("unriggable", &[Required("agent")], "Whether no action changes the expected weights of the rewards.",
            "not unriggable(agent)", unriggable),
        Builtin::new("uninfluenceable", &[Required("agent")], "Whether what is learnt is always the posterior mean of fixed weights for each environment. The environments are the start states.",
            "not uninfluenceable(agent)", uninfluenceable),
    ],
};

const RULES: [(&str, Rule); 5] = [
    ("correct", Rule::Correct),
    ("future", Rule::Future),
    ("averse", Rule::Averse),
    ("future_averse", Rule::FutureAverse),
    ("volatile", Rule::Volatile),
];

fn rule(call: &Call) -> Result<Rule> {
    call.one_of("rule", &RULES)
}

fn agent(call: &Call) -> Result<Arc<Learner>> {
    call.read("agent", |value| match value {
        Value::Learner(learner) => Ok(learner.clone()),
        _ => Err(wrong_kind("an agent, which `learner` gives", value)),
    })
}

fn after(call: &Call) -> Result<Option<Sequence>> {
    let history = |value: &Value| {
        let items = value.as_sequence()?.filter(|items| items.len() % 2 == 1);
        items.ok_or_else(|| wrong_kind("a history [o0, a1, o1, …], which has an odd length", value))
    };
    call.optional("after").map(|after| after.read(history)).transpose()
}

/// The arguments of `learner` are its rewards and its learning process.
impl Learning for Call<'_, '_> {
    type Error = Error;

    fn reward(&mut self, before: &Element, action: &Element, after: &Element) -> Result<Vec<(Element, Scalar)>> {
        self.ask(self.get("reward")?, &[before, action, after], |value| match &value {
            Value::Table(table) if !table.values().is_empty() => {
                table.entries().map(|(name, amount)| Ok((name, entry(amount)?))).collect()
            }
            Value::Vector(vector) if vector.axis().labels().is_some() => {
                Ok(vector.axis().set().beginning().zip(vector.dense()).collect())
            }
            _ => Err(wrong_kind("a table from reward names to numbers", &value)),
        })
    }

    fn learn(&mut self, now: &Element) -> Result<Distribution> {
        self.ask_distribution(self.get("learn")?, &[now])
    }
}

fn learner(call: &mut Call) -> Result<Value> {
    let (world, cx) = (call.read("world", Value::world)?, call.cx);
    let by = call.one_of("by", &[("history", Knowledge::History), ("state", Knowledge::State)])?;
    // A horizon of 0 never asks for it.
    call.get("reward")?;
    Ok(Learner::new(&world, by, call, cx)?.into())
}

fn value(call: &mut Call) -> Result<Value> {
    let (agent, rule, after, cx) = (agent(call)?, rule(call)?, after(call)?, call.cx);
    call.with_policy(call.get("policy")?, |policy| agent.value(policy, rule, after.as_deref(), cx)).map(Value::from)
}

fn plays(call: &mut Call) -> Result<Value> {
    let characters =
        [("committed", Character::Committed), ("naive", Character::Naive), ("sophisticated", Character::Sophisticated)];
    Ok(agent(call)?.plays(rule(call)?, call.one_of("as", &characters)?, call.cx)?.into())
}

fn consistent(call: &mut Call) -> Result<Value> {
    let reversal = agent(call)?.reversal(rule(call)?, call.cx)?;
    Ok(call.unless(reversal.map(|reversal| Property::Inconsistent(reversal.into()))))
}

fn unriggable(call: &mut Call) -> Result<Value> {
    let agent = agent(call)?;
    Ok(call.unless(agent.rigging(call.cx)?.map(|rigging| Property::Riggable(agent, rigging.into()))))
}

fn uninfluenceable(call: &mut Call) -> Result<Value> {
    let agent = agent(call)?;
    let influence = agent.influence(call.cx)?;
    let holds = matches!(influence, Influence::None(_));
    Ok(Truth::because(holds, call.span, Cause::Property(Property::Influence(agent, influence))).into())
}
