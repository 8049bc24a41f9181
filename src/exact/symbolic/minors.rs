//! Determinants of dense matrices of polynomials in one parameter, from their values at whole numbers.
//!
//! Elimination would cut the cell at each root of each pivot. A minor needs no cut.

use super::{Function, Polynomial, Variable};
use crate::exact::{Context, Matrix, Rational, Result, Scalar};

/// Smaller matrices are quick to eliminate, and larger ones are too many evaluations.
const SIZES: std::ops::RangeInclusive<usize> = 5..=200;
const MOST_DEGREE: usize = 1_000;

/// The one parameter of a matrix of polynomials, and a bound on the degree of its minors.
fn degree_bound(matrix: &Matrix) -> Option<(Variable, usize)> {
    let size = matrix.height().min(matrix.width());
    if !SIZES.contains(&size) || matrix.stored() < 3 * size || matrix.height().max(matrix.width()) > 10 * size {
        return None;
    }
    let (mut parameter, mut degree) = (None::<Variable>, 0);
    for entry in matrix.palette().iter().filter(|entry| entry.constant().is_none()) {
        let Function { numerator, denominator } = &*entry.function();
        let variable = numerator.last_variable().filter(|_| *denominator == Polynomial::ONE)?;
        if parameter.get_or_insert_with(|| variable.clone()).index != variable.index {
            return None;
        }
        degree = degree.max(numerator.numbers()?.len() - 1);
    }
    Some((parameter?, size * degree)).filter(|(_, bound)| *bound <= MOST_DEGREE)
}

/// Newton's form on the points 0, 1, …, `degree`.
fn interpolated_determinant(square: &Matrix, variable: &Variable, degree: usize) -> Result<Polynomial> {
    let mut values = Vec::new();
    for point in 0..=degree {
        let mut numbers = Matrix::new(square.width());
        for row in square.rows() {
            let entries = row.iter().map(|(column, entry)| Ok((column, entry.at(&|_| point.into())?)));
            numbers.push_row(entries.collect::<Result<Vec<_>>>()?)?;
        }
        values.push(numbers.determinant(&Context::CONSTANT)?.function().numerator.clone());
    }
    for order in 1..=degree {
        let step = Rational::integer(order as i64).reciprocal()?;
        for point in (order..=degree).rev() {
            values[point] = (&values[point] - &values[point - 1]).scaled(&step);
        }
    }
    Ok(values.iter().enumerate().rfold(Polynomial::ZERO, |sum, (point, difference)| {
        let factor = &Polynomial::of(variable) - &Polynomial::Constant(Rational::integer(point as i64));
        &(&sum * &factor) + difference
    }))
}

/// `None` for a matrix of another kind.
pub fn determinant(square: &Matrix) -> Result<Option<Scalar>> {
    let Some((variable, degree)) = degree_bound(square) else { return Ok(None) };
    Ok(Some(Function::from(interpolated_determinant(square, &variable, degree)?).into()))
}

/// Whether two maximal minors prove the rank full: where their common divisor is not zero, one of them is not.
pub fn show_full_rank(matrix: &Matrix, cx: &Context) -> Result<bool> {
    let Some((variable, degree)) = degree_bound(matrix) else { return Ok(false) };
    let tall = if matrix.height() < matrix.width() { matrix.transpose() } else { matrix.clone() };
    let minor = |first| interpolated_determinant(&tall.select_rows(first..first + tall.width())?, &variable, degree);
    let common = match tall.height() - tall.width() {
        0 => minor(0)?,
        last => minor(0)?.gcd(&minor(last)?),
    };
    Ok(!cx.is_zero(&Function::from(common).into())?)
}
