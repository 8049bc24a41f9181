//! Outcomes as text, JSON, HTML and pictures. This is the only place that words a witness.

mod account;
mod audit;
mod diagnostic;
mod finding;
mod general;
mod hint;
mod html;
mod infra;
mod item;
mod json;
mod learning;
pub mod marks;
pub mod picture;
mod text;
mod value;
mod witness;
mod words;

pub use audit::audit;
pub use html::{PAGE_START, html};
pub use json::json;
pub use text::{Channel, Text, progress};
