//! Evaluates a user's function on all the sequences of a large set at once.
//!
//! A million trajectories are made of a few hundred different steps, and share their beginnings. So an
//! expression is computed once for each different value of what it reads, and remembered for each
//! prefix that decides it. Wherever that fails, for any reason, the machine does the work element by
//! element and reports the error, so this is never seen but in the time.

mod column;
mod evaluate;
mod weighted;

use super::code::{Clause, Comprehension};
use super::machine::Machine;
use super::value::{Function, Value};
use crate::exact::{self, Matrix};
use crate::linear::{Axis, Forest, Listing, Place, Set};
use crate::syntax::Span;
use column::{Coded, Column};
use evaluate::Batch;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use weighted::{Term, weighted_rows};

/// A smaller set is done as soon element by element.
const FEWEST: usize = 256;
/// Each open expression holds a few frames of the stack, far fewer than this many can fill.
const FUEL: usize = 10_000;

/// The different values of a function, and which of them each element gives.
pub struct Classes {
    set: Set,
    pub values: Vec<Value>,
    pub of_element: Vec<u32>,
}

impl Value {
    fn memory(&self) -> Option<&OnceLock<Arc<Classes>>> {
        if let Function::Closure { classes, .. } = self.as_function()? { Some(classes) } else { None }
    }

    /// This function's values over `set`, if it remembers them.
    pub fn known_classes(&self, set: &Set) -> Option<Arc<Classes>> {
        self.memory()?.get().filter(|known| known.set.is_built_like(set)).cloned()
    }
}

impl<'c> Machine<'c> {
    /// Does `work` on each tree of the set. Also gives the place of each element, if there are several.
    fn in_batch<'s, T>(
        &mut self,
        set: &'s Set,
        span: Span,
        mut work: impl FnMut(&mut Batch<'_, 'c>) -> Option<T>,
    ) -> Option<(Vec<T>, &'s [Place])> {
        if self.is_batching || set.len().ok()? < FEWEST {
            return None;
        }
        let Forest { trees, places } = set.forest()?;
        self.is_batching = true;
        let on_tree = |tree| self.quietly(|machine| work(&mut Batch { machine, tree, fuel: FUEL, span }));
        let results: Option<Vec<T>> = trees.iter().map(on_tree).collect();
        self.is_batching = false;
        Some((results?, places))
    }

    fn classes_of(&mut self, set: &Set, span: Span, column: impl Fn(&mut Batch) -> Option<Column>) -> Option<Classes> {
        let (mut trees, places) =
            self.in_batch(set, span, |batch| column(batch).and_then(|column| batch.at_elements(column)))?;
        if places.is_empty() {
            return trees.pop().map(|(values, of_element)| Classes {
                set: set.clone(),
                values: values.to_vec(),
                of_element,
            });
        }
        // The values are numbered anew, in the order in which the set gives them.
        let (mut values, mut numbers): (_, Vec<_>) =
            (Vec::new(), trees.iter().map(|(values, _)| vec![None; values.len()]).collect());
        let class = |&(tree, place): &(u32, u32)| {
            let (own_values, codes) = &trees[tree as usize];
            let code = codes[place as usize] as usize;
            *numbers[tree as usize][code].get_or_insert_with(|| {
                values.push(own_values[code].clone());
                values.len() as u32 - 1
            })
        };
        let of_element = places.iter().map(class).collect();
        Some(Classes { set: set.clone(), values, of_element })
    }

    /// The members of `{e for p in X}`, where X is `set`.
    pub fn members_in_batch(&mut self, comprehension: &Comprehension, set: &Set) -> Option<Listing> {
        let ([Clause::For(pattern, _)], [item]) = (&comprehension.clauses[..], &comprehension.items[..]) else {
            return None;
        };
        let classes = match item.as_function_of(pattern) {
            Some(function) => self.classes_in_batch(function, set, item.span)?,
            None => Arc::new(self.classes_of(set, item.span, |batch| {
                let mut frame: Vec<Column> = batch.machine.frame().iter().cloned().map(Column::Same).collect();
                batch.bind(pattern, batch.elements(), &mut frame)?;
                batch.eval(item, &mut frame)
            })?),
        };
        // What has no fingerprint may not even be comparable with itself, which only the machine would find.
        classes
            .have_fingerprints()
            .then(|| Listing::of(classes.values.iter().cloned().map(Value::into_member), self.cx).ok())?
    }

    /// A function remembers these for one set, since a set of observations is soon followed by its posterior.
    pub fn classes_in_batch(&mut self, function: &Value, set: &Set, span: Span) -> Option<Arc<Classes>> {
        if let Some(known) = function.known_classes(set) {
            return Some(known);
        }
        let classes = Arc::new(self.classes_of(set, span, |batch| batch.apply(function, vec![batch.elements()]))?);
        // A value that held the function would keep both alive for ever, and one that came from floats must
        // be read again, so that each statement that rests on them is marked.
        let rests_on_floats = self.host.is_some_and(|host| host.exact_floats.load(Relaxed));
        if let Some(memory) = function.memory().filter(|_| classes.have_fingerprints() && !rests_on_floats) {
            memory.get_or_init(|| classes.clone());
        }
        Some(classes)
    }

    /// The matrix whose row for each element of `set` is what `function` gives there.
    /// Its only error is that the matrix is too large, which the machine would be slow to find.
    pub fn rows_in_batch(
        &mut self,
        function: &Value,
        set: &Set,
        domain: &Axis,
        span: Span,
    ) -> Option<exact::Result<Matrix>> {
        let (matrices, places) = self.in_batch(set, span, |batch| {
            let rows = batch.apply(function, vec![batch.elements()])?;
            batch.matrix(rows, domain)
        })?;
        Some(matrices.into_iter().collect::<exact::Result<Vec<_>>>().and_then(|mut matrices| match places {
            [] => Ok(matrices.swap_remove(0)),
            _ => Matrix::from_rows(
                domain.size(),
                places.iter().map(|&(tree, place)| matrices[tree as usize].row(place as usize).cloned()),
            ),
        }))
    }
}

impl Classes {
    fn have_fingerprints(&self) -> bool {
        self.values.iter().all(|value| value.clone().into_member().fingerprint().is_some())
    }
}

impl Batch<'_, '_> {
    /// The different values of a column, and which of them each element has.
    fn at_elements(&mut self, column: Column) -> Option<(Rc<[Value]>, Vec<u32>)> {
        let Coded { level, codes, values } = self.coded(column)?;
        Some((values, self.tree.spread(&codes, level, self.tree.depth())))
    }

    fn matrix(&mut self, rows: Column, domain: &Axis) -> Option<exact::Result<Matrix>> {
        if let (Column::Weighted(keys), Some(_)) = (&rows, domain.labels()) {
            let terms = keys.iter().map(|(key, weight)| {
                let columns = key
                    .values
                    .iter()
                    .map(|key| Some(domain.position(&key.clone().into(), self.machine.cx).ok()? as u32));
                Some(Term { level: key.level, codes: &key.codes, columns: columns.collect::<Option<_>>()?, weight })
            });
            return weighted_rows(self.tree, terms.collect::<Option<_>>()?, domain.size());
        }
        let (values, codes) = self.at_elements(rows)?;
        let distinct = self
            .machine
            .map_of_rows(domain, &Axis::bare(values.len()), self.span, |_, row| Ok(values[row].clone()))
            .ok()?;
        Some(distinct.matrix().ok()?.select_rows(codes.into_iter().map(|row| row as usize)))
    }
}
