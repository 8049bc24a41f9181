//! Reading a value as the kind that its place wants: the ways to write a vector, a map or a distribution.

use super::arbitrary::Arbitrary;
use super::error::{Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::truth::Truth;
use super::value::{Function, Value, list_of};
use crate::exact::{Context, Matrix, Scalar};
use crate::linear::{self, Affine, Axis, Bulk, Element, Map, Sequence, Set, Subspace, Table, Vector};
use crate::syntax::Span;
use crate::theory::{Distribution, Model, World};
use std::sync::Arc;

/// The elements of a set or a sequence, in order.
pub struct Elements {
    source: Source,
    positions: std::ops::Range<usize>,
}

enum Source {
    Sequence(Sequence),
    Set(Set),
}

impl Iterator for Elements {
    type Item = Element;

    #[inline]
    fn next(&mut self) -> Option<Element> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Element> {
        self.positions.nth(skipped).map(|position| match &self.source {
            Source::Sequence(items) => items[position].clone(),
            Source::Set(set) => set.get(position),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl ExactSizeIterator for Elements {}

impl Value {
    pub fn number(&self) -> Result<Scalar> {
        if let Self::Number(number) = self { Ok(number.clone()) } else { Err(wrong_kind("a number", self)) }
    }

    pub fn integer(&self) -> Result<i64> {
        let constant = if let Self::Number(number) = self { number.constant() } else { None };
        constant.and_then(|number| number.to_i64()).ok_or_else(|| match constant {
            Some(number) if number.is_integer() => wrong_kind("a whole number of at most 18 digits", self),
            _ => wrong_kind("a whole number", self),
        })
    }

    pub fn count(&self) -> Result<usize> {
        usize::try_from(self.integer()?).map_err(|_| wrong_kind("a whole number that is not negative", self))
    }

    pub fn truth(self) -> Result<Truth> {
        match self {
            Self::Truth(truth) => Ok(truth),
            Self::Unknown(_) => {
                Err(wrong_kind("a claim", &self).hint("in `{r where …}`, equations are joined only by `and` or `all`"))
            }
            Self::Arbitrary(ref arbitrary) if matches!(**arbitrary, Arbitrary::Claim(_)) => {
                Err(wrong_kind("a truth value", &self).hint("such claims are joined only by `and`, `all` or `implies`"))
            }
            _ => Err(wrong_kind("a claim", &self)),
        }
    }

    pub fn set(&self) -> Result<Set> {
        match self {
            Self::Set(set) => Ok(set.clone()),
            Self::Table(table) if table.keys().is_empty() => Ok(Set::empty()),
            Self::Sequence(_) => Err(wrong_kind("a set", self).hint("the set of a sequence is `{x for x in xs}`")),
            Self::Number(_) => Err(wrong_kind("a set", self).hint("a set of n positions is `1..n`")),
            _ => Err(wrong_kind("a set", self)),
        }
    }

    pub fn axis(&self) -> Result<Axis> {
        Ok(Axis::labelled(self.set()?)?)
    }

    pub fn model(&self) -> Result<Arc<Model>> {
        if let Self::Model(model) = self { Ok(model.clone()) } else { Err(wrong_kind("a model", self)) }
    }

    pub fn world(&self) -> Result<Arc<World>> {
        if let Self::World(world) = self {
            Ok(world.clone())
        } else {
            Err(wrong_kind("a world, which `mdp` gives", self))
        }
    }

    /// The value as a sequence, which a vector or a map without labels is too.
    #[inline]
    pub fn as_sequence(&self) -> Result<Option<Sequence>> {
        Ok(match self {
            Self::Sequence(items) => Some(items.clone()),
            Self::Vector(vector) if vector.axis().labels().is_none() => Some(list_of(vector)),
            Self::Map(map) if map.codomain().labels().is_none() => {
                let rows = (0..map.codomain().size()).map(|row| Ok(Value::from(map.row(row)?).into()));
                Some(rows.collect::<Result<_>>()?)
            }
            _ => None,
        })
    }

    pub fn sequence(&self) -> Result<Sequence> {
        self.as_sequence()?.ok_or_else(|| wrong_kind("a sequence", self))
    }

    /// The parts that a pattern of so many takes.
    #[inline]
    pub fn parts(&self, count: usize, pattern: Span) -> Result<Sequence> {
        let mismatch = || Problem::Pattern { expected: count, found: self.described() }.at(pattern);
        self.as_sequence()?.filter(|items| items.len() == count).ok_or_else(mismatch)
    }

    pub fn elements(&self) -> Result<Elements> {
        let (len, source) = match (self, self.as_sequence()?) {
            (_, Some(items)) => (items.len(), Source::Sequence(items)),
            (Self::Set(set), _) => (set.len()?, Source::Set(set.clone())),
            (Self::Table(table), _) if table.keys().is_empty() => (0, Source::Set(Set::empty())),
            (Self::Table(_), _) => return Err(wrong_kind("a set or a sequence", self).hint("its keys are `keys(t)`")),
            _ => return Err(wrong_kind("a set or a sequence", self)),
        };
        Ok(Elements { source, positions: 0..len })
    }

    /// A subspace, or 0 where the index set is known.
    pub fn subspace(&self, axis: Option<&Axis>, cx: &Context) -> Result<Subspace> {
        match (self, axis) {
            (Self::Space(space), _) => Ok((**space).clone()),
            (_, Some(axis)) if matches!(self, Self::EmptySpan) || self.is_zero(cx)? => Ok(Subspace::zero(axis)),
            (Self::EmptySpan, None) => {
                Err(Problem::NoIndexSet("the span of no vectors".into()).hint("give it one, as in `space V : X = …`"))
            }
            (Self::Set(_), _) => Err(wrong_kind("a subspace", self).hint("`whole(X)` is all of R^X, and `0` is {0}")),
            (Self::Vector(_) | Self::Sequence(_), _) => {
                Err(wrong_kind("a subspace", self).hint("did you mean its `span`?"))
            }
            _ => Err(wrong_kind("a subspace", self)),
        }
    }

    /// An affine set, which a subspace is too.
    pub fn affine(&self, axis: Option<&Axis>, cx: &Context) -> Result<Affine> {
        match self {
            Self::Affine(affine) => Ok((**affine).clone()),
            _ => Ok(self.subspace(axis, cx)?.into()),
        }
    }

    /// The index set of a vector, a subspace or an affine set.
    pub fn ambient(&self) -> Option<&Axis> {
        match self {
            Self::Vector(vector) => Some(vector.axis()),
            Self::Space(space) => Some(space.axis()),
            Self::Affine(affine) => Some(affine.axis()),
            _ => None,
        }
    }

    /// Whether a list or a table is written as rows, and not as the entries of a vector.
    pub fn has_rows(&self) -> bool {
        let any_row = |items: &[Element]| items.iter().any(|item| item.as_number().is_none());
        match self {
            Self::Map(_) => true,
            Self::Sequence(items) => any_row(items),
            Self::Table(table) => any_row(table.values()),
            _ => false,
        }
    }

    /// A table or a vector of probabilities, or else the one certain outcome.
    pub fn distribution(self, cx: &Context) -> Result<Distribution> {
        let weights: Vec<(Element, Scalar)> = match (&self, self.as_table()) {
            (Self::Vector(vector), _) if vector.axis().labels().is_some() => {
                vector.entries().cloned().map(|(position, chance)| (vector.axis().label(position), chance)).collect()
            }
            (_, Some(table)) => {
                table.entries().map(|(key, chance)| Ok((key, entry(chance)?))).collect::<Result<_>>()?
            }
            (Self::Function(_), _) => return Err(wrong_kind("a distribution", &self)),
            _ => return Ok(Distribution::Certain(self.into_member())),
        };
        Ok(Distribution::new(weights, cx)?)
    }
}

pub fn entry(element: &Element) -> Result<Scalar> {
    element.as_number().cloned().ok_or_else(|| wrong_kind("a number as each entry", &element.into()))
}

fn no_index_set(value: &Value) -> Error {
    Problem::NoIndexSet(value.described()).hint("give it one, as in `vector v : X = …` or `map A : X -> Y = …`")
}

/// The first index set that one of the values has, with labels if any has them.
pub fn common_axis<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Axis> {
    let own = |value: &Value| match value {
        Value::Sequence(items) => Some(Axis::bare(items.len())),
        other => other.ambient().cloned(),
    };
    values.into_iter().filter_map(own).reduce(|first, later| first.or(&later))
}

impl Machine<'_> {
    /// The entries of a vector over `axis` that is written in any of the three ways.
    fn entries(&mut self, value: &Value, axis: &Axis, span: Span, out: &mut Vec<(usize, Scalar)>) -> Result<()> {
        match (value, value.as_table()) {
            (Value::Vector(vector), _) => out.extend(vector.over(axis, self.cx)?.entries().cloned()),
            (Value::Sequence(items), _) => {
                Axis::bare(items.len()).must_fit(axis, self.cx)?;
                for (position, item) in items.iter().enumerate() {
                    out.push((position, entry(item)?));
                }
            }
            (_, Some(table)) if axis.labels().is_some() || table.keys().is_empty() => {
                for (key, item) in table.entries() {
                    out.push((axis.position(&key, self.cx)?, entry(item)?));
                }
            }
            (Value::Table(_), _) => return Err(no_index_set(value)),
            (Value::Function(_), _) => {
                let mut bulk = Bulk::default();
                for position in 0..axis.size() {
                    let item = entry(&self.callback(value, &[axis.label(position).into()], span)?.into())?;
                    bulk = bulk.with(Bulk::of_numbers([&item])).check()?;
                    out.push((position, item));
                }
            }
            _ if value.is_zero(self.cx)? => {}
            _ => return Err(wrong_kind("a vector", value)),
        }
        Ok(())
    }

    /// A vector keeps its own order. Anything else is read over `axis`.
    pub fn vector(&mut self, value: &Value, axis: Option<&Axis>, span: Span) -> Result<Vector> {
        let axis = match (value, axis) {
            (Value::Vector(vector), _) => return Ok((**vector).clone()),
            (_, Some(axis)) => axis.clone(),
            (Value::Sequence(items), None) => Axis::bare(items.len()),
            (Value::Table(_) | Value::Function(_), None) => return Err(no_index_set(value)),
            _ => return Err(wrong_kind("a vector", value)),
        };
        let mut entries = Vec::new();
        self.entries(value, &axis, span, &mut entries)?;
        Ok(Vector::from_sums(&axis, entries)?)
    }

    /// A map keeps its own order. Rows in any of the three ways are read over the axes that are known.
    pub fn map(&mut self, value: &Value, domain: Option<&Axis>, codomain: Option<&Axis>, span: Span) -> Result<Map> {
        let (codomain, rows) = match (value, value.as_table(), domain, codomain) {
            (Value::Map(map), ..) => return Ok((**map).clone()),
            (Value::Function(function), _, Some(domain), Some(codomain)) => {
                return match &**function {
                    Function::Posterior(posterior, _) => Ok(posterior.given_each(codomain, self.cx)?),
                    _ => match codomain.labels().and_then(|set| self.rows_in_batch(value, set, domain, span)) {
                        Some(matrix) => Ok(Map::new(domain.clone(), codomain.clone(), matrix?)),
                        None => self.map_of_rows(domain, codomain, span, |machine, row| {
                            machine.callback(value, &[codomain.label(row).into()], span)
                        }),
                    },
                };
            }
            (_, _, Some(domain), Some(codomain)) if value.is_zero(self.cx)? => return Ok(Map::zero(domain, codomain)),
            (Value::Sequence(rows), _, _, None) if !rows.is_empty() && !value.has_rows() => {
                return Err(wrong_kind("a map", value).hint("a matrix is a list of rows, as in `[[1, 2]]`"));
            }
            (Value::Sequence(rows), ..) => {
                let own = Axis::bare(rows.len());
                own.must_fit(codomain.unwrap_or(&own), self.cx).map_err(|error| Error::from(error).hint(ROWS))?;
                (codomain.cloned().unwrap_or(own), rows.iter().map(Value::from).collect())
            }
            (_, Some(table), ..) => rows_of_table(&table, codomain, self.cx)?,
            (Value::Function(_), ..) => return Err(no_index_set(value)),
            _ => return Err(wrong_kind("a map", value)),
        };
        let domain = match domain.filter(|domain| domain.labels().is_some()).cloned().or_else(|| common_axis(&rows)) {
            Some(own) => own,
            None if rows.is_empty() || domain.is_some() => domain.cloned().unwrap_or(Axis::bare(0)),
            None if value.has_rows() => return Err(no_index_set(value)),
            None => return Err(wrong_kind("a map", value)),
        };
        self.map_of_rows(&domain, &codomain, span, |_, row| Ok(rows[row].clone()))
    }

    pub fn map_of_rows(
        &mut self,
        domain: &Axis,
        codomain: &Axis,
        span: Span,
        mut row_at: impl FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Map> {
        let (mut matrix, mut entries) = (Matrix::new(domain.size()), Vec::new());
        for position in 0..codomain.size() {
            let row = row_at(self, position)?;
            self.entries(&row, domain, span, &mut entries).map_err(|error| {
                error.note(format!("in the row for {}", Value::from(codomain.label(position)).quoted()), None)
            })?;
            // The numbers that were made for this row are then the matrix's own, and count towards its limit.
            drop(row);
            matrix.push_sums(&mut entries)?;
        }
        Ok(Map::new(domain.clone(), codomain.clone(), matrix))
    }
}

const ROWS: &str = "a map X -> Y has a row for each element of Y, and a column for each element of X";

/// The rows of a table, in the order of `codomain`.
fn rows_of_table(table: &Table, codomain: Option<&Axis>, cx: &Context) -> Result<(Axis, Vec<Value>)> {
    let Some(codomain) = codomain.filter(|codomain| codomain.labels().is_some()) else {
        return Ok((Axis::labelled(table.keys().clone())?, table.values().iter().map(Value::from).collect()));
    };
    let mut rows = vec![None; codomain.size()];
    for (key, row) in table.entries() {
        rows[codomain.position(&key, cx).map_err(|error| Error::from(error).hint(ROWS))?] = Some(row.into());
    }
    let missing = |position| Problem::MissingRow(linear::brief(&codomain.label(position), 120)).into();
    let rows = rows.into_iter().enumerate().map(|(position, row)| row.ok_or_else(|| missing(position)));
    Ok((codomain.clone(), rows.collect::<Result<_>>()?))
}
