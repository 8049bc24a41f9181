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
use crate::exact::Matrix;
use crate::linear::{Axis, Element, Listing, Set};
use crate::syntax::Span;
use column::{Coded, Column};
use evaluate::Batch;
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

impl<'c> Machine<'c> {
    fn in_batch<T>(&mut self, set: &Set, span: Span, work: impl FnOnce(&mut Batch<'_, 'c>) -> Option<T>) -> Option<T> {
        if self.is_batching || set.len().ok()? < FEWEST {
            return None;
        }
        let tree = set.prefix_tree()?;
        self.is_batching = true;
        let result = self.quietly(|machine| work(&mut Batch { machine, tree, fuel: FUEL, span }));
        self.is_batching = false;
        result
    }

    /// The members of `{e for p in X}`, where X is `set`.
    pub fn members_in_batch(&mut self, comprehension: &Comprehension, set: &Set) -> Option<Listing> {
        let ([Clause::For(pattern, _)], [item]) = (&comprehension.clauses[..], &comprehension.items[..]) else {
            return None;
        };
        let members = |values: &[Value], cx| Listing::of(values.iter().cloned().map(Value::into_member), cx).ok();
        if let Some(function) = item.as_function_of(pattern) {
            return members(&self.classes_in_batch(function, set, item.span)?.values, self.cx);
        }
        self.in_batch(set, item.span, |batch| {
            let mut frame: Vec<Column> = batch.machine.frame().iter().cloned().map(Column::Same).collect();
            batch.bind(pattern, batch.elements(), &mut frame)?;
            let column = batch.eval(item, &mut frame)?;
            members(&batch.coded(column)?.values, batch.machine.cx)
        })
    }

    /// A function remembers these for one set, since a set of observations is soon followed by its posterior.
    pub fn classes_in_batch(&mut self, function: &Value, set: &Set, span: Span) -> Option<Arc<Classes>> {
        let memory =
            if let Some(Function::Closure { classes, .. }) = function.as_function() { Some(classes) } else { None };
        if let Some(known) = memory.and_then(OnceLock::get).filter(|known| known.set.is_built_like(set)) {
            return Some(known.clone());
        }
        let classes = Arc::new(self.in_batch(set, span, |batch| {
            let values = batch.apply(function, vec![batch.elements()])?;
            let Coded { level, codes, values } = batch.coded(values)?;
            Some(Classes {
                set: set.clone(),
                values: values.to_vec(),
                of_element: batch.tree.spread(&codes, level, batch.tree.depth()),
            })
        })?);
        // A value that held the function would keep both alive for ever, and one that came from floats must
        // be read again, so that each statement that rests on them is marked.
        let memory = memory.filter(|_| !self.host.is_some_and(|host| host.exact_floats.load(Relaxed)));
        if let Some(memory) =
            memory.filter(|_| classes.values.iter().all(|value| Element::from(value.clone()).fingerprint().is_some()))
        {
            memory.get_or_init(|| classes.clone());
        }
        Some(classes)
    }

    /// The matrix whose row for each element of `set` is what `function` gives there.
    pub fn rows_in_batch(&mut self, function: &Value, set: &Set, domain: &Axis, span: Span) -> Option<Matrix> {
        self.in_batch(set, span, |batch| match batch.apply(function, vec![batch.elements()])? {
            Column::Weighted(keys) => {
                let cx = batch.machine.cx;
                domain.labels()?;
                let terms = keys.iter().map(|(key, weight)| {
                    let columns =
                        key.values.iter().map(|key| Some(domain.position(&key.clone().into(), cx).ok()? as u32));
                    Some(Term { level: key.level, codes: &key.codes, columns: columns.collect::<Option<_>>()?, weight })
                });
                weighted_rows(batch.tree, terms.collect::<Option<_>>()?, domain.size())
            }
            rows => {
                let Coded { level, codes, values } = batch.coded(rows)?;
                let distinct = batch
                    .machine
                    .map_of_rows(domain, &Axis::bare(values.len()), span, |_, row| Ok(values[row].clone()))
                    .ok()?;
                let rows = batch.tree.spread(&codes, level, batch.tree.depth());
                distinct.matrix().ok()?.select_rows(rows.into_iter().map(|row| row as usize)).ok()
            }
        })
    }
}
