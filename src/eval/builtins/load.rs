//! `load`: a data file as a map or a vector, with its labels matched to the statement's sets.

use super::Parameter::*;
use super::{Builtin, Call, Topic};
use crate::data::{self, Data, Floats, Heading, Shape};
use crate::eval::error::{Error, Problem, Result, wrong_kind};
use crate::eval::value::Value;
use crate::exact::{Context, Decimal};
use crate::linear::{Axis, Element, Label, Listing, Map, Set, brief};
use crate::syntax;
use crate::syntax::tree::{Collection, Expression, Kind, Operator};
use rustc_hash::FxHashMap;
use std::sync::atomic::Ordering::Relaxed;

#[rustfmt::skip]
pub const TOPIC: Topic = Topic {
    title: "Data files",
    setting: "",
    builtins: &[
        Builtin::new("load", &[Required("file"), NamedOptional("floats")], "A map or a vector from a CSV, TSV, Matrix Market or `.npy` file. `floats` is `\"exact\"` or `\"simplest\"`: see [data files](data.md).",
            "rank(load(\"beliefs.csv\")) = 2", |call| load(call, &[])),
    ],
};

fn floats(value: &Value) -> Result<Floats> {
    match value {
        Value::Label(word) if word.text() == "exact" => Ok(Floats::Exact),
        Value::Label(word) if word.text() == "simplest" => Ok(Floats::Simplest),
        _ => Err(wrong_kind("\"exact\" or \"simplest\"", value)),
    }
}

/// `declared` holds the sets of the `vector` or `map` statement whose value this is.
pub fn load(call: &mut Call, declared: &[Axis]) -> Result<Value> {
    let file = call.get("file")?;
    let Value::Label(name) = &file.value else {
        return Err(wrong_kind("a file name in quotes", &file.value).at(file.span));
    };
    let floats = call.optional("floats").map(|argument| argument.read(floats)).transpose()?;
    let host = call.machine.host.ok_or(Problem::Unsupported("load"))?;
    if let Some(guard) = &call.machine.guard {
        guard.may_load(name.text(), call.span, host.sources)?;
    }
    let (path, bytes) = host.sources.open(host.files, file.span, name.text()).map_err(|error| error.at(file.span))?;
    host.exact_floats.fetch_or(floats == Some(Floats::Exact), Relaxed);
    let expected = match declared {
        [domain, codomain] => Some(Shape { height: codomain.size(), width: domain.size() }),
        [axis] => Some(Shape { height: axis.size(), width: 1 }),
        _ => None,
    };
    let value =
        data::read(&bytes, floats, expected).map_err(Failure::Data).and_then(|data| value_of(data, declared, call.cx));
    value.map_err(|failure| match failure {
        Failure::Other(error) => error,
        Failure::Data(data::Error { problem, place }) => {
            let (hint, place) = (problem.hint(), place.map_or_default(|place| format!(", {place}")));
            let error = Problem::Data { place: format!("{}{place}", path.display()), problem }.at(file.span);
            hint.into_iter().fold(error, |error, hint| error.hint(hint))
        }
    })
}

/// The file's own faults get its name in front.
enum Failure {
    Data(data::Error),
    Other(Error),
}

impl From<crate::linear::Error> for Failure {
    fn from(error: crate::linear::Error) -> Self {
        Self::Other(error.into())
    }
}

fn value_of(mut data: Data, declared: &[Axis], cx: &Context) -> std::result::Result<Value, Failure> {
    let mut sides = ["row", "column"];
    if declared.len() == 1 && data.matrix.height() == 1 && data.matrix.width() > 1 {
        data = Data { matrix: data.matrix.transpose(), row_labels: data.column_labels, column_labels: data.row_labels };
        sides.reverse();
    }
    let found = [data.matrix.height(), data.matrix.width()];
    let is_vector = declared.len() == 1 || (declared.is_empty() && found[1] == 1);
    let (rows, columns) = (declared.last(), declared.first().filter(|_| !is_vector));
    let axis = |headings: Option<Vec<Heading>>, wanted: Option<&Axis>, side: usize| match headings {
        Some(headings) => Ok(Axis::labelled(labels(&headings, wanted.map(Axis::set), sides[side], cx)?)?),
        None => Ok::<_, Failure>(Axis::bare(found[side])),
    };
    // The heading over a vector's one column is only its name.
    let (codomain, domain) =
        (axis(data.row_labels, rows, 0)?, axis(data.column_labels.filter(|_| !is_vector), columns, 1)?);
    let expected =
        [rows.map_or(found[0], Axis::size), if is_vector { 1 } else { columns.map_or(found[1], Axis::size) }];
    if found != expected {
        return Err(Failure::Data(data::Problem::WrongShape { found, expected }.into()));
    }
    let map = Map::new(domain, codomain, data.matrix);
    Ok(if is_vector { map.column(0, cx)?.into() } else { map.into() })
}

/// The elements that the headings name, in the file's order.
fn labels(
    headings: &[Heading],
    wanted: Option<Set>,
    side: &'static str,
    cx: &Context,
) -> std::result::Result<Set, Failure> {
    let (mut elements, mut by_print) = (Listing::default(), None);
    let set_name = || wanted.as_ref().map_or_default(|set| brief(set, 80));
    for (index, heading) in headings.iter().enumerate() {
        let text = syntax::normalize(&heading.text);
        let fault = |problem: data::Problem| Failure::Data(problem.at(heading.place));
        let (as_written, as_text) = (literal(&text), Element::Label(Label::new(&text)));
        let element = match (&wanted, as_written) {
            (None, as_written) => as_written.unwrap_or(as_text),
            (Some(set), Some(as_written)) if set.contains(&as_written, cx)? => as_written,
            (Some(set), _) if set.contains(&as_text, cx)? => as_text,
            (Some(set), _) => {
                let printed = set.iter()?.map(|element| (brief(&element, 10_000), element));
                let found = by_print.get_or_insert_with(|| FxHashMap::from_iter(printed)).get(&text).cloned();
                found.ok_or_else(|| {
                    fault(data::Problem::UnknownLabel { side, label: brief(&text, 200), set: set_name() })
                })?
            }
        };
        if elements.insert(element, cx)? < index {
            return Err(fault(data::Problem::RepeatedLabel { side, label: brief(&text, 200) }));
        }
    }
    let elements = Set::from(elements);
    match wanted.as_ref().map(|set| set.first_outside(&elements, cx)).transpose()?.flatten() {
        Some(missing) => Err(Failure::Data(
            data::Problem::MissingLabel { side, label: brief(&missing, 200), set: set_name() }.into(),
        )),
        None => Ok(elements),
    }
}

/// The number, truth value or tuple that a heading spells, if it spells one.
fn literal(text: &str) -> Option<Element> {
    if text.starts_with(char::is_alphabetic) {
        // As Python and R write them, too.
        return [false, true]
            .into_iter()
            .find(|truth| text.eq_ignore_ascii_case(&truth.to_string()))
            .map(Element::Bool);
    }
    // Python prints the labels in a tuple in single quotes.
    let text = if text.contains("('") || text.contains(", '") { text.replace('\'', "\"") } else { text.into() };
    element_of(&syntax::parse_expression(&text, 0).ok().filter(|parsed| parsed.span.end == text.len())?)
}

fn element_of(expression: &Expression) -> Option<Element> {
    let number = |expression| element_of(expression)?.as_number()?.constant().cloned();
    Some(match &expression.kind {
        Kind::Name(text) if matches!(text.as_str(), "True" | "False") => Element::Bool(text == "True"),
        Kind::Name(text) | Kind::Label(text) => Element::Label(Label::new(text)),
        Kind::Numbers(list) => crate::eval::resolve::numbers(list).ok()?,
        Kind::Truth(truth) => Element::Bool(*truth),
        // `007` is a name, not a number.
        Kind::Number(digits)
            if digits.starts_with('0') && digits[1..].starts_with(|next: char| next.is_ascii_digit()) =>
        {
            return None;
        }
        Kind::Number(digits) => Element::Number(Decimal::parse(digits, '.').ok()?.value().into()),
        Kind::Negate(inner) => Element::Number((-&number(inner)?).into()),
        Kind::Arithmetic(numerator, rest) => match &rest[..] {
            [(Operator::Divide, _, denominator)] => {
                Element::Number((&number(numerator)? * &number(denominator)?.reciprocal().ok()?).into())
            }
            _ => return None,
        },
        Kind::Collection(Collection::Sequence, items) => {
            items.iter().map(element_of).collect::<Option<Vec<_>>>()?.into()
        }
        _ => return None,
    })
}
