//! Fast paths for matrices of constants or of polynomials. Each proposes, proves what it proposed in exact
//! arithmetic, and gives `None` where it does not apply or cannot prove it. Plain elimination is then
//! used, and is also the oracle of the tests.
//!
//! The kernels compute with `f64`, and only on whole numbers below 2^53, where it is exact. `radix.rs`
//! states the bound, and each kernel says how it keeps to it.
#![allow(clippy::float_arithmetic, reason = "whole numbers below 2^53 only")]

mod congruence;
mod echelon;
mod full_minor;
mod gemm;
mod gram;
mod integers;
mod lifting;
mod minors;
mod polynomial;
mod product;
mod radix;
mod residues;
mod simd;
#[cfg(test)]
mod tests;

pub(super) use congruence::dominant_signs;
pub(super) use echelon::Dense;
pub(super) use full_minor::{Minor, full_minor};
pub(super) use gram::gram;
pub(super) use minors::{determinant, pivot_signs};
pub(super) use polynomial::{Coefficients, PolynomialMatrix, shows_no_rational_root};
pub(super) use product::product;
