//! Outcomes as text and as JSON. This is the only place that words a witness.

mod audit;
mod diagnostic;
mod finding;
mod general;
mod infra;
mod json;
mod learning;
mod text;
mod value;
mod witness;
mod words;

pub use audit::audit;
pub use json::json;
pub use text::{Channel, Text, progress};
