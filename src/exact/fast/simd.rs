//! Runs a plain loop with the widest vector instructions that this processor has.

use fearless_simd::{Level, dispatch};

/// The closure must be `#[inline(always)]`, or it is compiled for the baseline alone.
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _ => work())
}
