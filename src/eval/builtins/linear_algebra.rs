//! Vectors, maps and subspaces.

use super::Parameter::*;
use super::{Builtin, Call, Topic};
use crate::eval::arithmetic::inverse;
use crate::eval::error::{At, Problem, Result, wrong_kind};
use crate::eval::truth::Property;
use crate::eval::value::{Function, Value};
use crate::eval::written::common_axis;
use crate::exact::Scalar;
use crate::linear::{Affine, Axis, Bulk, Element, Map, Object, Sequence, Set, Subspace, Vector};

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Linear algebra",
    setting: "set X = {a, b, c}\nset Y = {p, q}\nmap A : X -> Y = [[1, 2, 3], [2, 4, 6]]",
    builtins: &[
        Builtin::new("id", &[Required("X")], "The identity on R^X.",
            "A ∘ id(X) = A", |call| Ok(Map::identity(&call.read("X", Value::axis)?).into())),
        Builtin::new("whole", &[Required("X")], "R^X, as a subspace.",
            "A(whole(X)) = im(A)", |call| Ok(Subspace::whole(&call.read("X", Value::axis)?).into())),
        Builtin::new("ones", &[Required("X")], "The vector that is 1 everywhere.",
            "A(ones(X)) = {p: 6, q: 12}", |call| Ok(Vector::ones(&call.read("X", Value::axis)?)?.into())),
        Builtin::new("unit", &[Required("X"), Required("x")], "The vector that is 1 at x and 0 elsewhere.",
            "unit(X, b) = [0, 1, 0]", unit),
        Builtin::new("domain", &[Required("A")], "The labels of the columns, or their positions from 0.",
            "domain(A) = X", |call| Ok(call.map("A")?.domain().set().into())),
        Builtin::new("codomain", &[Required("A")], "The labels of the rows, or their positions from 0.",
            "codomain(A) = Y", |call| Ok(call.map("A")?.codomain().set().into())),
        Builtin::new("transpose", &[Required("A")], "The transpose.",
            "transpose(A)[c] = {p: 3, q: 6}", |call| Ok(call.map("A")?.transpose()?.into())),
        Builtin::new("inverse", &[Required("A")], "The inverse. Where there is none, an error with a witness.",
            "inverse([[2, 1], [1, 1]]) = [[1, -1], [-1, 2]]", |call| Ok(inverse(&call.map("A")?, call.cx)?.into())),
        Builtin::new("det", &[Required("A")], "The determinant, of a map with one set on both sides or with no labels.",
            "det([[1, 2], [3, 4]]) = -2", determinant),
        Builtin::new("rank", &[Required("A"), NamedOptional("above")], "The rank or, for measured data, the exact number of singular values above a threshold.",
            "rank(A) = rank([[1, 0], [0, 1e-9]], above: 1e-6) = 1", rank),
        Builtin::new("rref", &[Required("A")], "The reduced row echelon form. It keeps its zero rows, and its rows have no labels.",
            "rref(A) = [[1, 2, 3], [0, 0, 0]]", |call| Ok(call.reduced_map("A")?.rref(call.cx)?.into())),
        Builtin::new("dot", &[Required("v"), Required("w")], "The scalar product.",
            "dot(A[p], {c: 2}) = 6", dot),
        Builtin::new("ker", &[Required("A")], "The kernel.",
            "[2, -1, 0] ∈ ker(A)", |call| Ok(call.reduced_map("A")?.kernel().into())),
        Builtin::new("im", &[Required("A")], "The image.",
            "im(A) = span([1, 2])", |call| Ok(call.reduced_map("A")?.image(call.cx)?.into())),
        Builtin::new("preimage", &[Required("A"), Required("W")], "The vectors that A sends into the subspace W.",
            "preimage(A, span([1, 0])) = ker(A)", preimage),
        Builtin::new("span", &[Rest("v")], "The span of the vectors, or of one collection of vectors. The span of none is the zero subspace.",
            "span([1, 0], [1, 1]) = whole(Y)", span),
        Builtin::new("perp", &[Required("V")], "The orthogonal complement.",
            "perp(ker(A)) = im(transpose(A))", |call| Ok(call.read("V", |v| v.subspace(None, call.cx))?.perp(call.cx)?.into())),
        Builtin::new("dim", &[Required("V")], "The dimension of a subspace, or of an affine set that is not empty.",
            "dim(ker(A)) = 2", dimension),
        Builtin::new("basis", &[Required("V")], "The reduced echelon basis, as a sequence of vectors.",
            "basis(ker(A)) = [[1, 0, -1/3], [0, 1, -2/3]]", basis),
        Builtin::new("rows", &[Required("A"), Required("Y")], "The rows for a subset.",
            "rows(A, {q}) = [[2, 4, 6]]", |call| Ok(call.map("A")?.rows(&call.read("Y", Value::set)?, call.cx)?.into())),
        Builtin::new("stack", &[Required("A"), Required("B")], "A above B, with the rows labelled (0, y) and (1, y).",
            "stack(A, id(X))[1, b] = {b: 1}", stack),
        Builtin::new("solve", &[Required("A"), Required("b")], "All solutions of A(x) = b, as an affine set.",
            "solve(A, [1, 2]) = [1, 0, 0] + ker(A)", |call| system(call).and_then(|(map, target)| solutions(call, &map, &target))),
        Builtin::new("least_squares", &[Required("A"), Required("b")], "All x for which A(x) is nearest to b, as an affine set.",
            "the(least_squares([[1], [1]], [1, 2])) = [3/2]", least_squares),
        Builtin::new("factor", &[Required("B"), Named("through"), NamedOptional("on")], "Some C with C ∘ through = B, on the subspace if one is given (Proposition A.3). Where there is none, an error with a witness.",
            "factor(3 * A, through: A) ∘ A = 3 * A", factor),
        Builtin::new("lift", &[Required("A"), Named("through")], "Some C with through ∘ C = A (Proposition A.4). Where there is none, an error with a witness.",
            "A ∘ lift([[2], [4]], through: A) = [[2], [4]]", lift),
        Builtin::new("pullback", &[Required("h")], "The rows of h*, for a `map` statement: the row for y is 1 at h(y).",
            "pullback({p: a, q: c})(q) = {c: 1}", pullback),
    ],
};

fn unit(call: &mut Call) -> Result<Value> {
    let axis = call.read("X", Value::axis)?;
    let position = call.read("x", |label| Ok(axis.position(&label.clone().into_member(), call.cx)?))?;
    Ok(Vector::unit(&axis, position)?.into())
}

fn rank(call: &mut Call) -> Result<Value> {
    let threshold = call.magnitude("above")?;
    let map = if threshold.is_some() { call.map("A")? } else { call.reduced_map("A")? };
    let rank = map.rank_above(threshold.as_ref().unwrap_or(&Scalar::ZERO), call.cx)?;
    Ok(call.counted(rank, threshold.is_none().then(|| map.image(call.cx)).transpose()?))
}

fn determinant(call: &mut Call) -> Result<Value> {
    call.machine.journal.iter().for_each(|journal| journal.add(true.into()));
    let square = call.reduced_map("A")?.as_square(call.cx).at(call.span);
    let square =
        square.map_err(|error| error.hint("`det` needs a square map with one set on both sides, or no labels"))?;
    Ok(square.determinant(call.cx)?.into())
}

fn dot(call: &mut Call) -> Result<Value> {
    let (left, right) = (&call.get("v")?.value, &call.get("w")?.value);
    for (value, other) in [(left, "w"), (right, "v")] {
        if let Value::Unknown(unknown) = value {
            return unknown.dot(&call.vector(other, Some(unknown.as_map()?.codomain()))?, call.cx);
        }
    }
    let axis = match (left.as_table(), right.as_table()) {
        (Some(left), Some(right)) => Some(Value::from(left.keys().union(right.keys(), call.cx)?).axis()?),
        _ => common_axis([left, right]),
    };
    Ok(call.vector("v", axis.as_ref())?.dot(&call.vector("w", axis.as_ref())?, call.cx)?.into())
}

fn preimage(call: &mut Call) -> Result<Value> {
    let map = call.map("A")?;
    let target = call.read("W", |value| value.subspace(Some(map.codomain()), call.cx))?;
    Ok(map.preimage_of(&target, call.cx)?.into())
}

fn span(call: &mut Call) -> Result<Value> {
    let is_collection = |value: &Value| match value {
        Value::Sequence(items) => items.is_empty() || value.has_rows(),
        Value::Map(map) => map.codomain().labels().is_none(),
        _ => matches!(value, Value::Set(_)),
    };
    let values: Vec<Value> = match call.rest() {
        [only] if is_collection(&only.value) => only.read(Value::elements)?.map(Value::from).collect(),
        several => several.iter().map(|argument| argument.value.clone()).collect(),
    };
    let axis = common_axis(&values);
    let mut vectors = Vec::new();
    for value in &values {
        if !value.is_zero(call.cx)? {
            vectors.push(call.machine.vector(value, axis.as_ref(), call.span)?);
        }
    }
    axis.map_or(Ok(Value::EmptySpan), |axis| Ok(Subspace::span(&axis, &vectors, call.cx)?.into()))
}

fn dimension(call: &mut Call) -> Result<Value> {
    let space = call.read("V", |value| match value {
        Value::Affine(affine) if affine.is_empty() => {
            Err(wrong_kind("an affine set that is not empty", &Set::empty().into()))
        }
        _ => Ok(value.affine(Some(&Axis::bare(0)), call.cx)?.directions().clone()),
    })?;
    let is_affine = matches!(call.get("V")?.value, Value::Affine(_));
    Ok(call.counted(space.dimension(call.cx)?, (!is_affine).then_some(space)))
}

fn basis(call: &mut Call) -> Result<Value> {
    let vectors = call.read("V", |value| value.subspace(Some(&Axis::bare(0)), call.cx))?.basis(call.cx)?.columns()?;
    Ok(Sequence::from_iter(vectors.into_iter().map(|vector| Element::from(Value::from(vector)))).into())
}

fn stack(call: &mut Call) -> Result<Value> {
    let upper = call.map("A")?;
    Ok(upper.above(&call.map_over("B", Some(upper.domain()), None)?, call.cx)?.into())
}

fn system(call: &mut Call) -> Result<(Map, Vector)> {
    let map = call.map("A")?;
    let target = call.get("b")?;
    if target.value.has_rows() {
        return Err(wrong_kind("a vector", &target.value)
            .at(target.span)
            .hint("for several right sides, write `lift(B, through: A)`"));
    }
    let target = call.vector("b", Some(map.codomain()))?.over(map.codomain(), call.cx).at(target.span)?;
    Ok((map, target))
}

fn solutions(call: &Call, map: &Map, target: &Vector) -> Result<Value> {
    Ok(Affine::solutions(map, target, &Subspace::whole(map.domain()), call.cx)?.into())
}

fn least_squares(call: &mut Call) -> Result<Value> {
    let (map, target) = system(call)?;
    Ok(Affine::least_squares(&map, &target, call.cx)?.into())
}

fn factor(call: &mut Call) -> Result<Value> {
    let map = call.map("B")?;
    let through = call.map_over("through", Some(map.domain()), None)?.with_domain(map.domain(), call.cx)?;
    let on =
        call.optional("on").map(|on| on.read(|value| value.subspace(Some(through.domain()), call.cx))).transpose()?;
    let spans = [call.get("B")?.span, call.get("through")?.span];
    let factor = map.factor(&through, &on.unwrap_or_else(|| Subspace::whole(through.domain())), call.cx)?;
    let no_factor = Problem::NoAnswer("the first map does not factor through the second");
    Ok(factor.map_err(|obstacle| no_factor.because(Property::Factors(map, spans, obstacle)))?.into())
}

fn lift(call: &mut Call) -> Result<Value> {
    let through = call.map("through")?;
    let spans = [call.get("A")?.span, call.get("through")?.span];
    let lift = call.map_over("A", None, Some(through.codomain()))?.lift(&through, call.cx)?;
    let no_lift = Problem::NoAnswer("the first map does not lift through the second");
    Ok(lift.map_err(|obstacle| no_lift.because(Property::Lifts(spans, obstacle)))?.into())
}

fn pullback(call: &mut Call) -> Result<Value> {
    let function = &call.get("h")?.value;
    Ok(Function::Pullback(function.clone(), Bulk::behind([function.bulk()])).into())
}
