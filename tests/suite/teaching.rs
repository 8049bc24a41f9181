//! teaching
