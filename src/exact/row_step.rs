//! One step of row reduction: which operation leads from one matrix to another, or comes nearest.

use super::{Context, Matrix, Result, Row, Scalar};

#[derive(Clone, Debug)]
pub enum RowOperation {
    Swap(usize, usize),
    /// Rows with their non-zero factors. With none, the matrix is left as it is.
    Scale(Vec<(usize, Scalar)>),
    /// Each target row gains its multiple of the source row.
    Add {
        source: usize,
        targets: Vec<(usize, Scalar)>,
    },
}

/// An entry that is not what an operation gives.
#[derive(Clone, Debug)]
pub struct Slip {
    pub row: usize,
    pub column: usize,
    pub expected: Scalar,
    pub found: Scalar,
}

/// The operation that explains the most entries of a step, and the entries that it does not.
#[derive(Clone, Debug)]
pub struct RowStep {
    pub operation: RowOperation,
    pub slips: Vec<Slip>,
}

/// A right factor shows in any one column. More columns are tried only to place the blame well.
const COLUMNS_TRIED: usize = 4;

struct Step<'a> {
    before: &'a Matrix,
    after: &'a Matrix,
    cx: &'a Context,
}

impl Step<'_> {
    /// Where row `row` of the new matrix is not `base + factor · other`.
    fn slips(&self, row: usize, base: Row, factor: &Scalar, other: Row) -> Result<Vec<Slip>> {
        let expected = Matrix::from_rows(self.before.width(), [base.plus(factor, other)])?;
        let (expected, found) = (expected.row(0), self.after.row(row));
        let mut slips = Vec::new();
        for (column, error) in found.plus(&Scalar::from(-1i64), expected) {
            if !self.cx.is_zero(&error)? {
                slips.push(Slip { row, column, expected: expected.get(column), found: found.get(column) });
            }
        }
        Ok(slips)
    }

    /// Where row `row` of the new matrix is not row `old` of the old one.
    fn slips_in_copy(&self, row: usize, old: usize) -> Result<Vec<Slip>> {
        self.slips(row, self.before.row(old), &Scalar::ZERO, self.before.row(old))
    }

    /// The multiple of row `source` that comes nearest to the change in row `target`.
    fn nearest_multiple(&self, target: usize, source: usize) -> Result<(Scalar, Vec<Slip>)> {
        let (old, new, other) = (self.before.row(target), self.after.row(target), self.before.row(source));
        let mut best = (Scalar::ZERO, self.slips_in_copy(target, target)?);
        let mut tried = 0;
        for (column, value) in other.iter() {
            if tried == COLUMNS_TRIED || best.1.is_empty() {
                break;
            }
            if self.cx.is_zero(value)? {
                continue;
            }
            tried += 1;
            let factor = self.cx.divide(&(&new.get(column) - &old.get(column)), value)?;
            let erases_the_row = source == target && self.cx.is_zero(&new.get(column))?;
            let slips = self.slips(target, old, &factor, other)?;
            // A new zero under the source's first entry is what the step was for.
            if tried == 1 && source != target && !self.cx.is_zero(&factor)? && self.cx.is_zero(&new.get(column))? {
                return Ok((factor, slips));
            }
            if !erases_the_row && slips.len() < best.1.len() {
                best = (factor, slips);
            }
        }
        Ok(best)
    }

    /// Gives each changed row a multiple of `source`, or of itself where there is no source.
    fn nearest_sum(&self, changed: &[usize], source: Option<usize>) -> Result<RowStep> {
        let (mut factors, mut slips) = (Vec::new(), Vec::new());
        for &row in changed {
            if source == Some(row) {
                slips.extend(self.slips_in_copy(row, row)?);
                continue;
            }
            let (factor, missed) = self.nearest_multiple(row, source.unwrap_or(row))?;
            slips.extend(missed);
            if !self.cx.is_zero(&factor)? {
                factors.push((row, factor));
            }
        }
        let operation = match source {
            Some(source) => RowOperation::Add { source, targets: factors },
            None => RowOperation::Scale(factors.iter().map(|(row, gain)| (*row, gain + &Scalar::ONE)).collect()),
        };
        Ok(RowStep { operation, slips })
    }

    fn swap(&self, upper: usize, lower: usize) -> Result<RowStep> {
        let mut slips = self.slips_in_copy(upper, lower)?;
        slips.extend(self.slips_in_copy(lower, upper)?);
        Ok(RowStep { operation: RowOperation::Swap(upper, lower), slips })
    }
}

/// Whether the step adds to a row that ends up with a zero.
fn clears_an_entry(step: &RowStep, after: &Matrix) -> bool {
    let has_zero = |(row, _): &(usize, Scalar)| after.row(*row).stored() < after.width();
    matches!(&step.operation, RowOperation::Add { targets, .. } if targets.iter().any(has_zero))
}

impl RowStep {
    /// Compares two matrices of one shape. The step is right exactly when there are no slips.
    pub fn between(before: &Matrix, after: &Matrix, cx: &Context) -> Result<Self> {
        let step = Step { before, after, cx };
        let mut changed = Vec::new();
        for row in 0..before.height() {
            if !step.slips_in_copy(row, row)?.is_empty() {
                changed.push(row);
            }
        }
        let swap = match changed[..] {
            [upper, lower] => Some(step.swap(upper, lower)),
            _ => None,
        };
        let sums = (0..before.height()).map(|source| step.nearest_sum(&changed, Some(source)));
        let mut best = step.nearest_sum(&changed, None)?;
        for candidate in swap.into_iter().chain(sums) {
            if best.slips.is_empty() {
                break;
            }
            let candidate = candidate?;
            // A scaling makes no new zero, so a step that is as near to another operation meant that one.
            let is_fallback = matches!(best.operation, RowOperation::Scale(_)) && clears_an_entry(&candidate, after);
            if candidate.slips.len() < best.slips.len() + usize::from(is_fallback) {
                best = candidate;
            }
        }
        Ok(best)
    }
}
