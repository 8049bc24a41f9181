//! Bounds on the rows and entries of terms, which say whether an auditor can afford to multiply them out.

use super::Result;
use super::term::{Form, Join, Term};
use crate::limits::CERTIFIED_ENTRIES;
use rustc_hash::FxHashMap;

/// A term can share its parts exponentially often, so each is measured once. It is known by address, and kept alive.
#[derive(Default)]
pub(super) struct Footprints(FxHashMap<usize, (Term, usize)>);

/// So small a matrix is counted as full.
const SMALL: usize = 10_000;

impl Footprints {
    /// The factors of a product are multiplied out for it, but not the product itself.
    pub fn of(&mut self, term: &Term) -> Result<usize> {
        if let Some((_, known)) = self.0.get(&term.address()) {
            return Ok(*known);
        }
        let sides = CERTIFIED_ENTRIES.check(term.height().max(term.width()))?;
        let full = term.height() * term.width();
        let entries = match term.form() {
            _ if full <= SMALL => full,
            Form::Pair(Join::Product, left, right) => {
                self.of(left)?;
                self.of(right)?;
                let (left, right) = (left.matrix()?, right.matrix()?);
                let reached = left.rows().map(|row| row.iter().map(|(inner, _)| right.row(inner).stored()).sum());
                reached.map(|count: usize| count.min(term.width())).sum()
            }
            Form::Transpose(inner) => self.of(inner)?,
            Form::Sum(left, _, right) | Form::Pair(_, left, right) => self.of(left)? + self.of(right)?,
            Form::Explicit(matrix) => matrix.stored(),
            Form::Identity | Form::Zero => 0,
        };
        let size = CERTIFIED_ENTRIES.check(entries.min(full).max(sides))?;
        self.0.insert(term.address(), (term.clone(), size));
        Ok(size)
    }
}
