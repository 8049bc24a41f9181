//! Evaluates a user's function on all the sequences of a large set at once.
//!
//! A million trajectories are made of a few hundred different steps, and share their beginnings. So an
//! expression is computed once for each different value of what it reads, and remembered for each
//! prefix that decides it. Wherever that fails, for any reason, the machine does the work element by
//! element and reports the error, so this is never seen but in the time.

mod column;
mod evaluate;

use super::code::{Clause, Comprehension};
use super::machine::Machine;
use super::value::Value;
use crate::exact::{Matrix, Scalar};
use crate::linear::{Axis, Listing, PrefixTree, Set};
use crate::syntax::Span;
use column::{Coded, Column};
use evaluate::Batch;

/// A smaller set is done as soon element by element.
const FEWEST: usize = 256;
/// Each open expression holds a few frames of the stack, far fewer than this many can fill.
const FUEL: usize = 10_000;

/// The different values of a function, and which of them each element gives.
pub struct Classes {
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
        self.in_batch(set, item.span, |batch| {
            let mut frame: Vec<Column> = batch.machine.frame().iter().cloned().map(Column::Same).collect();
            batch.bind(pattern, batch.elements(), &mut frame)?;
            let members = batch.eval(item, &mut frame)?;
            Listing::of(batch.coded(members)?.values.iter().cloned().map(Value::into_member), batch.machine.cx).ok()
        })
    }

    pub fn classes_in_batch(&mut self, function: &Value, set: &Set, span: Span) -> Option<Classes> {
        self.in_batch(set, span, |batch| {
            let values = batch.apply(function, vec![batch.elements()])?;
            let Coded { level, codes, values } = batch.coded(values)?;
            Some(Classes { values: values.to_vec(), of_element: batch.tree.spread(&codes, level, batch.tree.depth()) })
        })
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
                weighted_rows(batch.tree, &terms.collect::<Option<Vec<_>>>()?, domain.size())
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

/// A weight, and the column that it goes to for each prefix of one length.
struct Term<'a> {
    level: usize,
    codes: &'a [u32],
    columns: Vec<u32>,
    weight: &'a Scalar,
}

/// Each row is that of the prefix before it with the terms of its own level added, so rows share that work.
fn weighted_rows(tree: &PrefixTree, terms: &[Term], width: usize) -> Option<Matrix> {
    let depth = tree.depth();
    let by_level: Vec<Vec<&Term>> =
        (0..=depth).map(|level| terms.iter().filter(|term| term.level == level).collect()).collect();
    let mut matrix = Matrix::with_room(width, tree.size(), tree.size() * terms.len().min(width));
    // `sums[level + 1]` is the sorted row of the current prefix of that length.
    let mut sums: Vec<Vec<(usize, Scalar)>> = vec![Vec::new(); depth + 2];
    let (mut path, mut changed) = (vec![0; depth + 1], 0);
    for _ in 0..tree.size() {
        for level in changed..=depth {
            let (before, from_here) = sums.split_at_mut(level + 1);
            let row = &mut from_here[0];
            row.clone_from(&before[level]);
            for term in &by_level[level] {
                let column = term.columns[term.codes[path[level] as usize] as usize] as usize;
                let at = row.iter().take_while(|entry| entry.0 < column).count();
                match row.get_mut(at) {
                    Some((known, sum)) if *known == column => *sum += term.weight,
                    _ => row.insert(at, (column, term.weight.clone())),
                }
            }
        }
        matrix.push_row(sums[depth + 1].drain(..)).ok()?;
        changed = tree.advance(&mut path);
    }
    Some(matrix)
}
