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

/// A fixed stream of small numbers. They only steer a search, so a run is the same every time.
struct Scatter(u64);

impl Scatter {
    /// From 1 to 2^bits.
    fn next(&mut self, bits: u32) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> (64 - bits)) as i64 + 1
    }
}
