//! Kernels, kept as solved equations so that a huge one costs only its few constraints.

use super::{Context, Matrix, Result, Scalar};

/// The solutions of `A x = 0`.
///
/// Each equation is solved for its last variable. The variables left free are then the pivots of the
/// kernel's own reduced echelon basis, which can be read off with no second elimination.
#[derive(Clone, Debug)]
pub struct NullSpace {
    /// The variable that each equation is solved for, ascending.
    bound: Vec<usize>,
    equations: Matrix,
}

impl NullSpace {
    pub fn of(matrix: &Matrix, cx: &Context) -> Result<Self> {
        let echelon = matrix.reversed().echelon(cx)?;
        let bound = echelon.pivots.iter().rev().map(|pivot| matrix.width() - 1 - pivot).collect();
        Ok(Self { bound, equations: echelon.rows.reversed() })
    }

    pub fn dimension(&self) -> usize {
        self.equations.width() - self.bound.len()
    }

    /// Independent equations, each ending in a 1.
    pub fn equations(&self) -> &Matrix {
        &self.equations
    }

    /// The position of each basis vector's leading 1.
    pub fn pivots(&self) -> impl Iterator<Item = usize> {
        let mut bound = self.bound.iter().peekable();
        (0..self.equations.width()).filter(move |variable| bound.next_if_eq(&variable).is_none())
    }

    /// The first `count` vectors of the reduced echelon basis, as columns.
    pub fn basis(&self, count: usize) -> Result<Matrix> {
        let free: Vec<usize> = self.pivots().take(count).collect();
        let mut basis = Matrix::new(free.len());
        let mut solved = self.bound.iter().zip(self.equations.rows()).peekable();
        for variable in 0..self.equations.width() {
            match solved.next_if(|(bound, _)| **bound == variable) {
                Some((_, equation)) => basis.push_row(
                    equation.iter().filter_map(|(column, value)| Some((free.binary_search(&column).ok()?, -value))),
                )?,
                None => basis.push_row(free.binary_search(&variable).ok().map(|index| (index, Scalar::ONE)))?,
            }
        }
        Ok(basis)
    }
}
