//! Products of sparse matrices.

use super::{Matrix, Result, Scalar};
use crate::limits::{MATRIX_BYTES, NUMBER_BITS};

impl Matrix {
    /// `self · right`, where `self` is as wide as `right` is high.
    pub fn times(&self, right: &Matrix) -> Result<Matrix> {
        let steps = {
            // An estimate serves, and a sample spares a pass over a huge matrix.
            let stride = self.stored() / 4096 + 1;
            stride * self.columns.iter().step_by(stride).map(|&inner| right.row(inner as usize).stored()).sum::<usize>()
        };
        super::fast::product(self, right, steps)?.map_or_else(|| self.times_plainly(right), Ok)
    }

    pub(super) fn times_plainly(&self, right: &Matrix) -> Result<Matrix> {
        let mut product = Matrix::new(right.width());
        let mut sums: Vec<(usize, Scalar)> = Vec::new();
        // Where each column's sum is. A stale slot is told by its pointing at another column.
        let mut slots = vec![0u32; right.width()];
        for row in self.rows() {
            let mut long_bytes = product.long_bytes;
            for (inner, factor) in row.iter() {
                for (column, value) in right.row(inner).iter() {
                    match sums.get_mut(slots[column] as usize) {
                        Some((owner, sum)) if *owner == column => *sum += &(factor * value),
                        _ => {
                            slots[column] = sums.len() as u32;
                            let first = factor * value;
                            long_bytes = MATRIX_BYTES.check(long_bytes + first.own_bytes())?;
                            sums.push((column, first));
                        }
                    }
                }
            }
            NUMBER_BITS.check(sums.iter().map(|(_, sum)| sum.bits()).max().unwrap_or(0))?;
            product.push_sums(&mut sums)?;
        }
        Ok(product)
    }
}
