//! Infra-Bayesian belief functions.

use super::Parameter::{self, *};
use super::{Builtin, Call, Topic};
use crate::eval::error::{At, Problem, Result, wrong_kind};
use crate::eval::truth::Property;
use crate::eval::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Element, Set};
use crate::theory::infra::{Choices, Hypothesis, Measures, Observed, Tree, Utility, glue};
use std::sync::Arc;

const UPDATE: &[Parameter] = &[Required("Θ"), Required("h"), Named("off"), Named("utility")];

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Infra-Bayes",
    setting: "set Word = {look, x, y, a, b, done}\nlet (xa, xb, at_y) = ((look, x, a, done), (look, x, b, done), (look, y))\nset H = {xa, xb, at_y}\nlet seen = (look, x)\nlet Θ = hypothesis(H, π => [{concat(seen, [π[seen], done]): p, at_y: 1 - p} for p in [1/4, 1/2]])\nlet U = {xa: 1, at_y: 1/2}\nlet π = {[]: look, seen: a}",
    builtins: &[
        Builtin::new("policies", &[Required("H")], "The deterministic policies of a set of complete histories (a1, o1, …), or of a hypothesis. Each is a table from the histories that it reaches to actions.",
            "policies(H) = {π, {[]: look, seen: b}}", policies),
        Builtin::new("hypothesis", &[Required("H"), Required("points")], "A belief function Θ, by a list of generators for each policy. A point is a table of masses, or `(table, b)`. `Θ(π)` is the set of a-measures at a full or partial policy.",
            "({}, 1) ∈ hypothesis(H, _ => [{at_y: 1}])(π)", hypothesis),
        Builtin::new("expect", &[Required("Θ"), Required("π"), Required("U")], "The worst-case value. A utility is a function or a table from H to [0, 1], where a missing entry is 0.",
            "expect(Θ, π, U) = 5/8", expect),
        Builtin::new("maximin", &[Required("Θ"), Required("U")], "The set of policies with the best worst-case value.",
            "maximin(Θ, U) = {π}", maximin),
        Builtin::new("chance", UPDATE, "P^g(h), for the utility g. `off` is any policy that can lead to h, and its choices from h on are ignored.",
            "chance(Θ, seen, off: π, utility: U) = 3/8", chance),
        Builtin::new("update", UPDATE, "The update on h, whose histories have that prefix cut off. One of chance 0 is an error.",
            "update(Θ, seen, off: π, utility: 0)({[]: a}) = [{(a, done): 1}]", update),
        Builtin::new("raw_update", UPDATE, "The update before renormalising. It also takes one set of a-measures, which needs no `off`.",
            "raw_update(Θ(π), seen, utility: 0) = [{(a, done): 1/4}]", raw_update),
        Builtin::new("glue", &[Required("off"), Required("h"), Required("π")], "The policy that follows `off`, but plays π after h.",
            "glue(π, seen, {[]: b}) = {[]: look, seen: b}",
            |call| Ok(glue(&call.read("off", Value::policy_table)?, &history(call)?, &call.read("π", Value::policy_table)?, call.cx)?.into())),
        Builtin::new("project", &[Required("points"), Required("π")], "A set of a-measures, projected to a partial policy that its own extends.",
            "project(Θ(π), {[]: look}) = Θ({[]: look})", project),
        Builtin::new("mix", &[Required("terms")], "The mixture of a list of pairs (weight, Θ). The weights are not negative, and the result is not renormalised.",
            "mix([(1/3, Θ), (2/3, Θ)]) = Θ", mix),
        Builtin::new("renormalize", &[Required("Θ")], "Θ, shifted and scaled to be normalised. It is an error if all utilities have one value.",
            "renormalize(mix([(3, Θ)])) = Θ",
            |call| renormalized(&*theta(call)?, "there is no renormalisation, since every utility has the same value", call.cx)),
        Builtin::new("pseudocausal_hull", &[Required("Θ")], "The least pseudocausal hypothesis that holds Θ at each policy. It is not renormalised.",
            "pseudocausal_hull(Θ) = Θ", |call| Ok(theta(call)?.pseudocausal_hull(call.cx)?.into())),
        Builtin::new("normalized", &[Required("Θ")], "Whether the least value of the utility 0 is 0, and the greatest value of the utility 1 is 1.",
            "normalized(Θ)", normalized),
        Builtin::new("pseudocausal", &[Required("Θ")], "Whether each point of Θ(π) that lies on the outcomes of π′ is in Θ(π′).",
            "pseudocausal(Θ)", |call| Ok(call.unless(theta(call)?.leak(call.cx)?.map(|leak| Property::Leak(leak.into()))))),
        Builtin::new("causal", &[Required("Θ")], "Whether each point is the run of an environment whose run under every policy π is in Θ(π).",
            "causal(Θ)", |call| Ok(call.unless(theta(call)?.acausality(call.cx)?.map(|found| Property::Acausal(found.into()))))),
    ],
};

fn theta(call: &Call) -> Result<Arc<Hypothesis>> {
    call.read("Θ", Value::hypothesis)
}

fn tree(call: &Call) -> Result<Arc<Tree>> {
    call.read("H", |value| match value {
        Value::Hypothesis(hypothesis) => Ok(hypothesis.tree.clone()),
        _ => Ok(Tree::new(value.set()?.iter()?, call.cx)?.into()),
    })
}

fn history(call: &Call) -> Result<Element> {
    call.read("h", Value::sequence).map(Element::Sequence)
}

impl Call<'_, '_> {
    fn choices(&mut self, name: &'static str, tree: &Tree, until: Option<usize>) -> Result<Choices> {
        let argument = self.get(name)?;
        argument.read(|value| self.machine.choices(value, tree, until, argument.span))
    }

    fn utility(&mut self, name: &'static str, tree: &Tree) -> Result<Utility> {
        let argument = self.get(name)?;
        argument.read(|value| self.machine.utility(value, tree, argument.span))
    }

    fn observed(&mut self, tree: &Tree) -> Result<Observed> {
        let history = tree.position(&history(self)?, self.cx).at(self.get("h")?.span)?;
        Ok(Observed { history, off: self.off(tree, history)?, utility: self.utility("utility", tree)? })
    }

    fn off(&mut self, tree: &Tree, history: usize) -> Result<Choices> {
        let off = self.choices("off", tree, Some(history))?;
        tree.must_be_off(&off, history).at(self.get("off")?.span)?;
        Ok(off)
    }
}

fn set_of<'a>(policies: impl IntoIterator<Item = &'a Choices>, tree: &Tree, cx: &Context) -> Result<Value> {
    let tables = policies.into_iter().map(|policy| Ok(Element::Table(tree.table(policy, cx)?)));
    Ok(Set::of(tables.collect::<Result<Vec<_>>>()?, cx)?.into())
}

fn policies(call: &mut Call) -> Result<Value> {
    let tree = tree(call)?;
    set_of(&tree.policies()?, &tree, call.cx)
}

fn hypothesis(call: &mut Call) -> Result<Value> {
    let (tree, points, cx) = (tree(call)?, call.get("points")?, call.cx);
    let at = |blank: &Measures| {
        let policy = Element::Table(blank.tree.table(&blank.policy, cx)?);
        call.ask(points, &[&policy], |value| value.measures(blank, cx))
    };
    Hypothesis::new(tree, at).map(Value::from)
}

fn expect(call: &mut Call) -> Result<Value> {
    let theta = theta(call)?;
    let (policy, utility) = (call.choices("π", &theta.tree, None)?, call.utility("U", &theta.tree)?);
    Ok(theta.at(&policy)?.expectation(&utility, call.cx)?.into())
}

fn maximin(call: &mut Call) -> Result<Value> {
    let theta = theta(call)?;
    set_of(theta.maximin(&call.utility("U", &theta.tree)?, call.cx)?, &theta.tree, call.cx)
}

fn chance(call: &mut Call) -> Result<Value> {
    let theta = theta(call)?;
    Ok(theta.chance(&call.observed(&theta.tree)?, call.cx)?.into())
}

fn renormalized(theta: &Hypothesis, otherwise: &'static str, cx: &Context) -> Result<Value> {
    Ok(theta.renormalized(cx)?.ok_or(Problem::NoAnswer(otherwise))?.into())
}

fn update(call: &mut Call) -> Result<Value> {
    let theta = theta(call)?;
    let raw = theta.raw_update(&call.observed(&theta.tree)?, call.cx)?;
    renormalized(&raw, "there is no update, since the history has chance 0", call.cx)
}

fn raw_update(call: &mut Call) -> Result<Value> {
    let Value::Measures(set) = &call.get("Θ")?.value else {
        let theta = theta(call)?;
        return Ok(theta.raw_update(&call.observed(&theta.tree)?, call.cx)?.into());
    };
    let history = set.tree.position(&history(call)?, call.cx).at(call.get("h")?.span)?;
    if let Some(off) = call.optional("off") {
        set.projected(call.off(&set.tree, history)?).at(off.span)?;
    }
    Ok(set.raw_update(history, &call.utility("utility", &set.tree)?, call.cx)?.into())
}

fn project(call: &mut Call) -> Result<Value> {
    let set = call.read("points", |value| match value {
        Value::Measures(set) => Ok(set.clone()),
        _ => Err(wrong_kind("a set of a-measures, as `Θ(π)` gives", value)),
    })?;
    Ok(set.projected(call.choices("π", &set.tree, None)?)?.into())
}

fn mix(call: &mut Call) -> Result<Value> {
    let term = |term: Element| match &term.as_sequence().map(|parts| &parts[..]) {
        Some([weight, theta]) => Ok((Value::from(weight).number()?, Value::from(theta).hypothesis()?)),
        _ => Err(wrong_kind("a pair (weight, Θ)", &term.into())),
    };
    let terms: Vec<(Scalar, _)> = call.read("terms", |terms| terms.elements()?.map(term).collect())?;
    Ok(Hypothesis::mixture(&terms.first().ok_or(Problem::Empty("mix"))?.1, &terms, call.cx)?.into())
}

fn normalized(call: &mut Call) -> Result<Value> {
    let range = theta(call)?.range(call.cx)?;
    let holds = call.cx.is_zero(&range[0])? && call.cx.equal(&range[1], &Scalar::ONE)?;
    Ok(call.unless((!holds).then_some(Property::Range(range))))
}
