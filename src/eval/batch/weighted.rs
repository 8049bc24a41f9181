//! The matrix whose rows are weighted counts, such as the discounted visits of each trajectory.

use crate::exact::{CodedRows, Matrix, Rational, Result, Scalar};
use crate::linear::PrefixTree;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A weight, and the column that it goes to for each prefix of one length.
pub struct Term<'a> {
    pub level: usize,
    pub codes: &'a [u32],
    pub columns: Vec<u32>,
    pub weight: &'a Scalar,
}

/// Every sum of some of the weights, with 0 first, and for each weight what adding it to a sum of
/// earlier ones gives. `None` if there are too many.
fn sums_of(terms: &[Term]) -> Option<(Vec<Scalar>, Vec<Vec<u16>>)> {
    let (mut sums, mut codes) = (vec![Rational::ZERO], FxHashMap::from_iter([(Rational::ZERO, 0)]));
    let mut additions = Vec::new();
    for term in terms {
        let mut addition = Vec::new();
        for earlier in 0..sums.len() {
            let sum = &sums[earlier] + term.weight.constant()?;
            addition.push(
                u16::try_from(*codes.entry(sum.clone()).or_insert_with(|| {
                    sums.push(sum);
                    sums.len() - 1
                }))
                .ok()?,
            );
        }
        additions.push(addition);
    }
    Some((sums.into_iter().map(Scalar::from).collect(), additions))
}

/// A prefix's row is that of the prefix before it with the terms of its own level added.
pub fn weighted_rows(tree: &PrefixTree, mut terms: Vec<Term>, width: usize) -> Option<Result<Matrix>> {
    terms.sort_by_key(|term| term.level);
    let ((palette, additions), depth) = (sums_of(&terms)?, tree.depth());
    let at_level = |level| terms.iter().zip(&additions).filter(|(term, _)| term.level == level).collect();
    let by_level: Vec<Vec<_>> = (0..=depth).map(at_level).collect();
    let fill = |elements: Range<usize>, block: &mut CodedRows| {
        // `rows[level + 1]` is the row of the current prefix of that length.
        let mut rows: Vec<Vec<(u32, u16)>> = vec![Vec::new(); depth + 2];
        let (mut path, mut changed) = (Vec::new(), 0);
        tree.path_to(depth, elements.start as u32, &mut path);
        for _ in elements {
            for level in changed..=depth {
                let (before, from_here) = rows.split_at_mut(level + 1);
                let row = &mut from_here[0];
                row.clone_from(&before[level]);
                for (term, addition) in &by_level[level] {
                    add(row, term.columns[term.codes[path[level] as usize] as usize], addition);
                }
            }
            block.push_row(&rows[depth + 1])?;
            changed = tree.advance(&mut path);
        }
        Ok(())
    };
    Some(Matrix::from_coded_rows([tree.size(), width], palette, terms.len().min(width), fill))
}

#[inline]
fn add(row: &mut Vec<(u32, u16)>, column: u32, addition: &[u16]) {
    let at = row.iter().filter(|entry| entry.0 < column).count();
    match row.get(at).filter(|entry| entry.0 == column).map(|entry| addition[usize::from(entry.1)]) {
        Some(0) => drop(row.remove(at)),
        Some(sum) => row[at].1 = sum,
        None if addition[0] == 0 => {}
        None => row.insert(at, (column, addition[0])),
    }
}
