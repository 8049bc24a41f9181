//! Numbers, sequences, sets and tables.

use super::Parameter::*;
use super::{Builtin, Call, Topic};
use crate::eval::code::Quantifier;
use crate::eval::error::{At, Error, Problem, Result, wrong_kind};
use crate::eval::truth::{Cause, Property};
use crate::eval::value::Value;
use crate::exact::Scalar;
use crate::limits::LISTING;
use crate::linear::{Bulk, Element, Listing, Sequence, Set, Table, Vector};
use crate::syntax::tree::Operator;
use std::cmp::Ordering;

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Collections",
    setting: "set X = {a, b, c}\nlet score = {a: 1, b: 3, c: 3}",
    builtins: &[
        Builtin::new("size", &[Required("X")], "The number of elements of a set or a sequence, of keys of a table, or of entries of a vector.",
            "size(X × X) = 9", size),
        Builtin::new("sum", &[Required("xs")], "The sum of numbers, tables, vectors, maps or subspaces, or of the entries of one table or vector. An empty sum is 0.",
            "sum(score[x] for x in X) = sum(score) = 7", sum),
        Builtin::new("product", &[Required("xs")], "The product of numbers. An empty product is 1.",
            "product(1..5) = 120", product),
        Builtin::new("min", &[Rest("x")], "The least of several numbers, or of one collection of them.",
            "min(3, 1/2) = 1/2", |call| extreme(call, Ordering::Less)),
        Builtin::new("max", &[Rest("x")], "The greatest of several numbers, or of one collection of them.",
            "max(score[x] for x in X) = 3", |call| extreme(call, Ordering::Greater)),
        Builtin::new("all", &[Required("claims")], "Whether every claim holds. It stops at the first that does not.",
            "all(score[x] > 0 for x in X)", |call| quantify(call, Quantifier::All)),
        Builtin::new("any", &[Required("claims")], "Whether some claim holds. It stops at the first that does.",
            "any(score[x] = 1 for x in X)", |call| quantify(call, Quantifier::Any)),
        Builtin::new("abs", &[Required("x")], "The absolute value.",
            "abs(-3/2) = 1.5", abs),
        Builtin::new("floor", &[Required("x")], "The greatest whole number that is at most x.",
            "floor(-3/2) = -2", |call| Ok(floor(&call.read("x", Value::number)?)?.into())),
        Builtin::new("mod", &[Required("x"), Required("m")], "x − m · floor(x / m), which has the sign of m.",
            "mod(-7, 3) = 2", remainder),
        Builtin::new("empty", &[Required("X")], "Whether a set, a sequence, a table or an affine set is empty.",
            "empty(X ∩ {1, 2})", empty),
        Builtin::new("first", &[Required("xs")], "The first element of a sequence or a set.",
            "first(X) = a", |call| Ok(call.read("xs", Value::elements)?.next().ok_or(Problem::Empty("first"))?.into())),
        Builtin::new("last", &[Required("xs")], "The last element of a sequence or a set.",
            "last(X) = c", last),
        Builtin::new("the", &[Required("X")], "The only element of a set, or the only point of an affine set. Otherwise an error.",
            "the({x for x in X if score[x] = 1}) = a", the),
        Builtin::new("argmax", &[Required("X"), Required("f")], "The set of all elements at which f is greatest.",
            "argmax(X, score) = {b, c}", |call| best(call, Ordering::Greater)),
        Builtin::new("argmin", &[Required("X"), Required("f")], "The set of all elements at which f is least.",
            "argmin(-2..2, x => (x^2 - 1)^2) = {-1, 1}", |call| best(call, Ordering::Less)),
        Builtin::new("take", &[Required("xs"), Required("n")], "The first n elements. It is an error if there are fewer.",
            "take([a, b, c], 2) = [a, b]", |call| split(call, |front, _| front)),
        Builtin::new("drop", &[Required("xs"), Required("n")], "All but the first n elements. It is an error if there are fewer.",
            "drop([a, b, c], 2) = [c]", |call| split(call, |_, back| back)),
        Builtin::new("concat", &[Rest("xs")], "The sequences, one after another.",
            "concat([a], [b, c]) = [a, b, c]", concat),
        Builtin::new("fold", &[Required("xs"), Required("start"), Required("f")], "Replaces the start by f(so far, x), for each x in turn.",
            "fold([1, 2, 3], 0, (n, digit) => 10 * n + digit) = 123", fold),
        Builtin::new("keys", &[Required("t")], "The keys of a table, or the index set of a vector.",
            "keys(score) = X", keys),
        Builtin::new("uniform", &[Required("X")], "The uniform distribution on a set, as a table.",
            "uniform({a, b}) = {a: 1/2, b: 1/2}", uniform),
        Builtin::new("orbit", &[Required("x"), Rest("f")], "The set that the functions reach from x.",
            "orbit(1, n => mod(2 * n, 7)) = {1, 2, 4}", orbit),
        Builtin::new("exists", &[Required("call")], "Whether a call of `inverse`, `factor`, `lift`, `find_morphism`, `update` or `renormalize` has an answer. Any other error stays an error.",
            "not exists(inverse([[1, 2], [2, 4]]))", |_| Err(Problem::ExistsOfOther.into())),
    ],
};

/// The elements of a set or a sequence, or the entries of a table or a vector.
fn contents(value: &Value) -> Result<Vec<Value>> {
    Ok(match value {
        Value::Table(table) => table.values().iter().map(Value::from).collect(),
        Value::Vector(vector) => vector.dense().map(Value::from).collect(),
        Value::Set(set) => Bulk::gather(set.iter()?.map(Ok::<_, Error>))?.into_iter().map(Value::from).collect(),
        _ => value.elements()?.map(Value::from).collect(),
    })
}

fn size(call: &mut Call) -> Result<Value> {
    call.read("X", |value| match value {
        Value::Set(set) => Ok(set.size()?.into()),
        Value::Table(table) => Ok(table.values().len().into()),
        Value::Vector(vector) => Ok(vector.axis().size().into()),
        Value::Space(_) => Err(wrong_kind("a collection", value).hint("its dimension is `dim(V)`")),
        _ => Ok(value.elements()?.len().into()),
    })
}

fn sum(call: &mut Call) -> Result<Value> {
    if let Value::Unknown(unknown) = &call.get("xs")?.value {
        return unknown.dot(&Vector::ones(unknown.as_map()?.codomain())?, call.cx);
    }
    let terms = call.read("xs", contents)?;
    let terms = match terms.iter().all(Value::adds_in_any_grouping) {
        true => Vec::from_iter(call.machine.combine(Operator::Add, terms, call.span)?),
        false => terms,
    };
    terms.iter().try_fold(Value::ZERO, |sum, term| call.machine.operate(Operator::Add, &sum, term, call.span))
}

fn product(call: &mut Call) -> Result<Value> {
    let factors = call.read("xs", |xs| contents(xs)?.iter().map(|factor| Ok(factor.number()?.into())).collect())?;
    Ok(call.machine.combine(Operator::Multiply, factors, call.span)?.unwrap_or(Scalar::ONE.into()))
}

fn extreme(call: &mut Call, better: Ordering) -> Result<Value> {
    let numbers: Vec<Scalar> = match call.rest() {
        [only] if !matches!(only.value, Value::Number(_)) => {
            only.read(|xs| contents(xs)?.iter().map(Value::number).collect())?
        }
        several => several.iter().map(|argument| argument.read(Value::number)).collect::<Result<_>>()?,
    };
    Ok(call.cx.extreme(numbers, better)?.ok_or(Problem::Empty(call.function()))?.into())
}

fn best(call: &mut Call, better: Ordering) -> Result<Value> {
    let (score, mut top, mut best) = (call.get("f")?, None, Listing::default());
    for element in call.read("X", Value::elements)? {
        let value = call.apply(score, &[(&element).into()])?.number().at(score.span)?;
        let order = top.as_ref().map_or(Ok(better), |top| call.cx.compare(&value, top))?;
        if order == better {
            (top, best) = (Some(value), Listing::default());
        }
        if order != better.reverse() {
            best.insert(Value::from(element).into_member(), call.cx)?;
        }
    }
    top.ok_or(Problem::Empty(call.function()))?;
    Ok(Set::from(best).into())
}

fn quantify(call: &mut Call, quantifier: Quantifier) -> Result<Value> {
    call.read("claims", |claims| call.machine.quantified_over(quantifier, claims, call.span))
}

fn abs(call: &mut Call) -> Result<Value> {
    let number = call.read("x", Value::number)?;
    Ok(if call.cx.sign(&number)?.is_lt() { -&number } else { number }.into())
}

fn floor(number: &Scalar) -> Result<Scalar> {
    Ok(number.constant().ok_or_else(|| wrong_kind("a fixed number", &number.clone().into()))?.floor().into())
}

fn remainder(call: &mut Call) -> Result<Value> {
    let (number, modulus) = (call.read("x", Value::number)?, call.read("m", Value::number)?);
    Ok((&number - &(&modulus * &floor(&call.cx.divide(&number, &modulus)?)?)).into())
}

fn empty(call: &mut Call) -> Result<Value> {
    let argument = call.get("X")?;
    let is_empty = argument.read(|value| match value {
        Value::Set(set) => Ok(set.is_empty()),
        Value::Table(table) => Ok(table.keys().is_empty()),
        Value::Affine(affine) => Ok(affine.is_empty()),
        Value::Space(_) => {
            Err(wrong_kind("a collection or an affine set", value).hint("a subspace holds 0: write `V = 0`"))
        }
        _ => Ok(value.elements()?.len() == 0),
    })?;
    Ok(call
        .machine
        .truth(is_empty, call.span, || Cause::Property(Property::Empty(argument.value.clone(), argument.span))))
}

fn last(call: &mut Call) -> Result<Value> {
    let mut elements = call.read("xs", Value::elements)?;
    Ok(elements.nth(elements.len().saturating_sub(1)).ok_or(Problem::Empty("last"))?.into())
}

fn the(call: &mut Call) -> Result<Value> {
    let value = &call.get("X")?.value;
    if value.is_flat() {
        let affine = value.affine(None, call.cx)?;
        let point = affine.point(call.cx)?.ok_or(Problem::NotUnique("point", "none".into()))?;
        return match affine.directions().dimension(call.cx)? {
            0 => Ok(point.into()),
            dimension => Err(Problem::NotUnique("point", format!("infinitely many, in dimension {dimension}")).into()),
        };
    }
    let mut elements = call.read("X", Value::elements)?;
    match (elements.len(), elements.next()) {
        (1, Some(only)) => Ok(only.into()),
        (0, _) => Err(Problem::NotUnique("element", "none".into()).into()),
        (count, _) => Err(Problem::NotUnique("element", format!("{count}: {}", value.quoted())).into()),
    }
}

fn split(call: &mut Call, keep: for<'a> fn(&'a [Element], &'a [Element]) -> &'a [Element]) -> Result<Value> {
    let (items, count) = (call.read("xs", Value::sequence)?, call.read("n", Value::count)?);
    let (front, back) =
        items.split_at_checked(count).ok_or(Problem::TooShort { verb: call.function(), count, len: items.len() })?;
    Ok(Sequence::new(keep(front, back).to_vec()).into())
}

fn concat(call: &mut Call) -> Result<Value> {
    let parts = call.rest().iter().map(|part| part.read(Value::sequence)).collect::<Result<Vec<_>>>()?;
    LISTING.check(parts.iter().map(|part| part.len()).sum())?;
    Ok(Value::Sequence(parts.iter().flat_map(|part| part.iter().cloned()).collect()))
}

fn fold(call: &mut Call) -> Result<Value> {
    let (start, step) = (call.get("start")?.value.clone(), call.get("f")?);
    call.read("xs", Value::elements)?.try_fold(start, |so_far, element| call.apply(step, &[so_far, element.into()]))
}

fn keys(call: &mut Call) -> Result<Value> {
    call.read("t", |value| match (value, value.as_table()) {
        (Value::Vector(vector), _) => Ok(vector.axis().set().into()),
        (_, table) => Ok(table.ok_or_else(|| wrong_kind("a table", value))?.keys().clone().into()),
    })
}

fn uniform(call: &mut Call) -> Result<Value> {
    let set = call.read("X", Value::set)?;
    let len = Some(set.len()?).filter(|&len| len > 0).ok_or(Problem::Empty("uniform"))?;
    Ok(Table::new(set, vec![Element::Number(call.cx.reciprocal(&len.into())?); len]).into())
}

fn orbit(call: &mut Call) -> Result<Value> {
    let mut reached = Listing::of([call.get("x")?.value.clone().into_member()], call.cx)?;
    let mut next = 0;
    while let Some(element) = reached.elements().get(next).map(Value::from) {
        for function in call.rest() {
            reached.insert(call.apply(function, std::slice::from_ref(&element))?.into_member(), call.cx)?;
        }
        next += 1;
    }
    Ok(Set::from(reached).into())
}
