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
        let (mut places, mut other_places) = (vec![None; self.width()], vec![None; self.width()]);
        for column in 0..self.width() {
            match pivots.binary_search(&column) {
                Ok(place) => places[column] = Some(place),
                Err(before) => other_places[column] = Some(column - before),
            }
        }
        let others = reduced.renumbered(self.width() - pivots.len(), &other_places)?;
        let found = match others.width() {
            0 => fast::full_minor(self)?,
            _ => fast::full_minor(&self.renumbered(pivots.len(), &places)?)?,
        };
        Ok(found.map(|fast::Minor { rows, prime }| RankEvidence { rows, columns: pivots, prime, others }))
    }

    /// The columns that have a new place.
    fn renumbered(&self, width: usize, places: &[Option<usize>]) -> Result<Self> {
        let kept = |(column, entry): (usize, &Scalar)| Some((places[column]?, entry.clone()));
        Self::from_rows(width, self.rows().map(|row| row.iter().filter_map(kept)))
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
