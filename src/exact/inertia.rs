//! The signs of a symmetric matrix: in how many directions xᵀSx is positive, and one in which it is negative.

use super::reduction::PLAINLY_UP_TO;
use super::{Context, Matrix, Result, Scalar, fast};
use crate::limits::MATRIX_ENTRIES;

/// By Sylvester's law, these are also the numbers of positive and of negative eigenvalues.
#[derive(Default)]
pub struct Inertia {
    pub positive: usize,
    /// The first negative pivot of the elimination, if there is one.
    first_negative: Option<Descent>,
}

/// A direction that is negative once it is made orthogonal, under S, to the earlier pivots.
struct Descent {
    earlier: Vec<usize>,
    direction: Vec<(usize, Scalar)>,
}

impl Inertia {
    pub fn of(symmetric: &Matrix, cx: &Context) -> Result<Self> {
        let size = symmetric.height();
        MATRIX_ENTRIES.check(size.saturating_mul(size))?;
        let by_minors = if size > PLAINLY_UP_TO { Self::by_minors(symmetric, cx)? } else { None };
        by_minors.map_or_else(|| Self::by_elimination(symmetric, cx), Ok)
    }

    /// Elimination skips the dependent rows. If it needs no other help, its pivots are ratios of leading minors.
    pub(super) fn by_minors(symmetric: &Matrix, cx: &Context) -> Result<Option<Self>> {
        if let Some(signs) = fast::dominant_signs(symmetric)? {
            return Ok(Some(Self::of_pivots(&signs, &Vec::from_iter(0..signs.len()))));
        }
        let kept = symmetric.independent_rows(cx)?;
        let block = symmetric.select_rows(kept.iter().copied())?.transpose().select_rows(kept.iter().copied())?;
        Ok(fast::pivot_signs(&block)?.map(|signs| Self::of_pivots(&signs, &kept)))
    }

    /// `signs` says of each pivot whether it is positive, and `kept` in which row it is.
    fn of_pivots(signs: &[bool], kept: &[usize]) -> Self {
        Self {
            positive: signs.iter().filter(|&&positive| positive).count(),
            first_negative: signs
                .iter()
                .position(|&positive| !positive)
                .map(|first| Descent { earlier: kept[..first].to_vec(), direction: vec![(kept[first], Scalar::ONE)] }),
        }
    }

    /// Eliminates rows and columns alike, in order.
    pub(super) fn by_elimination(symmetric: &Matrix, cx: &Context) -> Result<Self> {
        let size = symmetric.height();
        // The upper triangle: `rest[i][j - i]` is the entry at (i, j).
        let mut rest: Vec<Vec<Scalar>> =
            (0..size).map(|row| (row..size).map(|column| symmetric.row(row).get(column)).collect()).collect();
        let (mut inertia, mut earlier) = (Self::default(), Vec::new());
        for index in 0..size {
            let mut pivot_row = std::mem::take(&mut rest[index]);
            let mut direction = vec![(index, Scalar::ONE)];
            if cx.is_zero(&pivot_row[0])? {
                let Some((partner, weight)) = mix_in_a_partner(&mut pivot_row, index, &rest, cx)? else { continue };
                direction.push((partner, weight));
            }
            if cx.sign(&pivot_row[0])?.is_gt() {
                inertia.positive += 1;
                earlier.push(index);
            } else if inertia.first_negative.is_none() {
                inertia.first_negative = Some(Descent { earlier: earlier.clone(), direction });
            }
            let inverse = cx.reciprocal(&pivot_row[0])?;
            for (offset, row) in (1..).zip(&mut rest[index + 1..]) {
                let factor = -&(&pivot_row[offset] * &inverse);
                for (entry, above) in row.iter_mut().zip(&pivot_row[offset..]).filter(|_| !factor.vanishes()) {
                    *entry += &(&factor * above);
                }
            }
        }
        Ok(inertia)
    }

    pub fn is_never_negative(&self) -> bool {
        self.first_negative.is_none()
    }

    /// The entries of an x with xᵀSx < 0, where S is the matrix that was eliminated.
    pub fn negative_direction(&self, symmetric: &Matrix, cx: &Context) -> Result<Option<Vec<(usize, Scalar)>>> {
        let Some(Descent { earlier, direction }) = &self.first_negative else { return Ok(None) };
        let rows = symmetric.select_rows(earlier.iter().copied())?;
        let block = rows.transpose().select_rows(earlier.iter().copied())?;
        let pull = rows.times(&Matrix::from_rows(symmetric.width(), [direction.clone()])?.transpose())?;
        Ok(block.solve(&pull, cx)?.map(|weights| {
            let correction = earlier.iter().zip(weights.rows()).map(|(&index, weight)| (index, -&weight.get(0)));
            correction.chain(direction.iter().cloned()).collect()
        }))
    }
}

/// Makes a zero pivot negative, by adding a multiple of the first later direction that it meets.
/// Gives that direction and the multiple, unless the whole row is zero.
fn mix_in_a_partner(
    row: &mut [Scalar],
    index: usize,
    rest: &[Vec<Scalar>],
    cx: &Context,
) -> Result<Option<(usize, Scalar)>> {
    for offset in 1..row.len() {
        if cx.is_zero(&row[offset])? {
            continue;
        }
        let partner = index + offset;
        let partner_entry = |other: usize| &rest[partner.min(other)][partner.abs_diff(other)];
        // With s between the two and d on the partner's diagonal, t = -s / (1 + d²) makes 2ts + t²d negative.
        let (between, diagonal) = (row[offset].clone(), partner_entry(partner));
        let weight = -&cx.divide(&between, &(&Scalar::ONE + &(diagonal * diagonal)))?;
        for (other, entry) in (index..).zip(row.iter_mut()).skip(1) {
            *entry += &(&weight * partner_entry(other));
        }
        row[0] = &weight * &(&between + &row[offset]);
        return Ok(Some((partner, weight)));
    }
    Ok(None)
}
