//! The three ways to write a vector, or the rows of a map: as a list, as a table and as a function.

use super::coerce::entry;
use super::error::{Error, Problem, Result, wrong_kind};
use super::machine::Machine;
use super::value::{Function, Value};
use crate::exact::{Context, Matrix, Scalar};
use crate::linear::{self, Axis, Bulk, Map, Table, Vector};
use crate::syntax::Span;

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
