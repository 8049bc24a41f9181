//! A square matrix with the kernel of a tall sparse one, in one pass over its rows.
//!
//! Over the reals, AᵀA x = 0 gives ‖Ax‖² = 0, so AᵀA has the kernel of A. Scaling rows keeps that kernel.

use super::integers::Words;
use crate::exact::parallel::in_chunks;
use crate::exact::{Matrix, Rational, Result};

/// Each core fills a triangle of 16-byte sums, which should stay near its caches.
const WIDEST: usize = 2_500;

/// `None` if the entries are not small, or the rows are too dense for this to pay.
pub fn gram(matrix: &Matrix) -> Result<Option<Matrix>> {
    let (height, width) = (matrix.height(), matrix.width());
    let per_row = matrix.stored() / height.max(1) + 1;
    // Elimination takes fewer steps, each far cheaper, unless the rows are sparse or very many.
    if width > WIDEST
        || height >= 1 << 25
        || (per_row * 8 > width && per_row > 32)
        || width * width > 16 * matrix.stored()
    {
        return Ok(None);
    }
    let words = Words::of(matrix);
    let triangles = in_chunks(height, height, height * per_row * per_row / 4, |rows| {
        let (mut sums, mut entries) = (vec![0i128; width * width], Vec::new());
        for row in rows.map(|row| matrix.row(row)) {
            entries.clear();
            words
                .read(row, words.denominator(row).ok_or(())?, |column, whole| entries.push((column, whole)))
                .ok_or(())?;
            for (index, &(column, factor)) in entries.iter().enumerate() {
                let sums = &mut sums[column * width..][..width];
                for &(other, value) in &entries[index..] {
                    sums[other] += i128::from(factor) * i128::from(value);
                }
            }
        }
        Ok::<_, ()>(sums)
    });
    let Ok(triangles) = triangles else { return Ok(None) };
    let entry = |row: usize, column: usize| {
        let sum: i128 = triangles.iter().map(|sums| sums[row.min(column) * width + row.max(column)]).sum();
        (column, Rational::from(sum).into())
    };
    let occupied = (0..width).filter(|&row| triangles.iter().any(|sums| sums[row * width + row] != 0));
    Matrix::from_rows(width, occupied.map(|row| (0..width).map(move |column| entry(row, column)))).map(Some)
}
