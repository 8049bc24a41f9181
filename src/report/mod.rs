//! Outcomes as text and as JSON. This is the only place that words a witness.

mod audit;
mod diagnostic;
mod finding;
mod general;
mod hint;
mod html;
mod infra;
mod json;
mod learning;
pub mod marks;
mod text;
mod value;
mod witness;
mod words;

pub use audit::audit;
pub use html::html;
pub use json::json;
pub use text::{Channel, Text, progress};
