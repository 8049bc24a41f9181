//! Row reduction as it is done on paper, with every step kept.

use super::{Context, Matrix, Result, RowOperation, Scalar};

impl Matrix {
    fn after_operation(&self, operation: &RowOperation) -> Result<Self> {
        let factor_of = |factors: &[(usize, Scalar)], row| {
            factors.iter().find(|(own, _)| *own == row).map(|(_, factor)| factor.clone())
        };
        let changed = |row: usize| -> Vec<(usize, Scalar)> {
            match operation {
                RowOperation::Swap(upper, lower) if row == *upper || row == *lower => {
                    self.row(upper + lower - row).cloned().collect()
                }
                RowOperation::Swap(..) => self.row(row).cloned().collect(),
                RowOperation::Scale(factors) => {
                    let factor = factor_of(factors, row).unwrap_or(Scalar::ONE);
                    self.row(row).iter().map(|(column, entry)| (column, entry * &factor)).collect()
                }
                RowOperation::Add { source, targets } => {
                    self.row(row).plus(&factor_of(targets, row).unwrap_or(Scalar::ZERO), self.row(*source)).collect()
                }
            }
        };
        Self::from_rows(self.width(), (0..self.height()).map(changed))
    }

    /// Each operation with its result, down to the reduced echelon form. The entries must be constants.
    pub fn reduction_by_hand(&self, cx: &Context) -> Result<Vec<(RowOperation, Self)>> {
        let (mut steps, mut now, mut top) = (Vec::new(), self.clone(), 0);
        let mut apply = |now: &mut Self, operation: RowOperation| {
            *now = now.after_operation(&operation)?;
            steps.push((operation, now.clone()));
            Result::Ok(())
        };
        for column in 0..self.width() {
            let entries: Vec<_> = now.rows().map(|row| row.get(column)).collect();
            let candidates = || (top..self.height()).filter(|&row| !entries[row].vanishes());
            // A pivot of 1 makes no new fractions.
            let Some(pivot) =
                candidates().find(|&row| entries[row].is_written_like(&Scalar::ONE)).or(candidates().next())
            else {
                continue;
            };
            if pivot != top {
                apply(&mut now, RowOperation::Swap(top, pivot))?;
            }
            if !entries[pivot].is_written_like(&Scalar::ONE) {
                apply(&mut now, RowOperation::Scale(vec![(top, cx.reciprocal(&entries[pivot])?)]))?;
            }
            let others = (0..self.height()).filter(|&row| row != top).map(|row| (row, -&now.row(row).get(column)));
            let targets: Vec<_> = others.filter(|(_, factor)| !factor.vanishes()).collect();
            if !targets.is_empty() {
                apply(&mut now, RowOperation::Add { source: top, targets })?;
            }
            top += 1;
        }
        Ok(steps)
    }
}
