//! What shows the rank of a matrix to someone who does not eliminate over the rationals.

use super::{Context, Echelon, Matrix, Result, Scalar, fast};

pub struct RankEvidence {
    /// The minor on these rows and columns is not zero modulo the prime.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub prime: u32,
    /// Each other column as a combination of `columns`.
    pub others: Matrix,
}

impl Matrix {
    /// `condensed` has the same kernel, and is quicker to reduce.
    pub fn rank_evidence(&self, condensed: &Matrix, cx: &Context) -> Result<Option<RankEvidence>> {
        let Echelon { pivots, rows: reduced } = condensed.echelon(cx)?;
        let part = |matrix: &Matrix, width, place: &dyn Fn(usize) -> Option<usize>| {
            let kept = |(column, entry)| Some((place(column)?, entry));
            Matrix::from_rows(width, matrix.rows().map(|row| row.cloned().filter_map(kept)))
        };
        let other = |column: usize| pivots.binary_search(&column).err().map(|before| column - before);
        let others = part(&reduced, self.width() - pivots.len(), &other)?;
        let found = fast::full_minor(&part(self, pivots.len(), &|column| pivots.binary_search(&column).ok())?)?;
        Ok(found.map(|(rows, prime)| RankEvidence { rows, columns: pivots, prime, others }))
    }
}

impl RankEvidence {
    /// The kernel's basis that has a 1 for each other column.
    pub fn kernel(&self) -> Result<Matrix> {
        let row = |column: usize| match self.columns.binary_search(&column) {
            Ok(place) => self.others.row(place).iter().map(|(other, weight)| (other, -weight)).collect(),
            Err(before) => vec![(column - before, Scalar::ONE)],
        };
        Matrix::from_rows(self.others.width(), (0..self.columns.len() + self.others.width()).map(row))
    }
}
