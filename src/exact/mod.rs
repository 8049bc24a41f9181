//! Exact numbers and matrices. Nothing here knows a label: rows and columns are positions.

mod assembly;
mod by_hand;
mod coded;
mod context;
mod decimal;
mod dice;
mod elimination;
mod evidence;
mod fast;
mod fraction;
mod inertia;
mod matrix;
mod null_space;
mod numbers;
mod parallel;
mod product;
mod rational;
mod reduction;
mod rounded;
mod row;
mod row_step;
mod scalar;
mod simplex;
mod symbolic;

pub use assembly::Triplet;
pub use coded::CodedRows;
pub use context::{Context, Explored};
pub use decimal::{Decimal, DecimalError};
pub(crate) use dice::Dice;
pub use evidence::RankEvidence;
pub use inertia::Inertia;
pub use matrix::Matrix;
pub use null_space::NullSpace;
pub use numbers::Numbers;
pub use parallel::in_blocks;
pub use rational::Rational;
pub use reduction::Echelon;
pub use rounded::Binary;
pub use row::Row;
pub use row_step::{RowOperation, RowStep, Slip};
pub use scalar::Scalar;
pub use simplex::{Optimum, Program};
pub use symbolic::{Cell, End, Parameter, Range, region};

use crate::limits::Limit;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("division by zero")]
    DivisionByZero,
    #[error("the sign of a number that depends on the parameters was not settled")]
    Unsettled,
    #[error("the answer to a linear program failed its own check, which is a fault in verify")]
    Unconfirmed,
    #[error(transparent)]
    TooLarge(#[from] Limit),
}

pub type Result<T> = std::result::Result<T, Error>;
