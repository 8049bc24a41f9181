//! From a tree to values, and from claims to verdicts with their evidence.
//!
//! Each statement is resolved to `code` against the definitions before it, and then run by the
//! `machine`. Files are read only through [`Files`].

mod arbitrary;
mod arithmetic;
mod batch;
mod builtins;
mod call;
mod certify;
mod chain;
mod code;
mod coerce;
mod compare;
mod comprehension;
mod declare;
mod error;
mod explain;
mod folding;
mod guard;
mod infra;
mod journal;
mod logic;
mod machine;
mod orders;
mod recipe;
mod resolve;
mod run;
mod scope;
mod series;
mod sides;
mod sources;
mod truth;
mod unknown;
mod value;
mod written;

pub use builtins::{Builtin, TOPICS, Topic};
pub use run::marking;
pub use run::{Input, Options, Pictures, Setting, run};
pub use sources::{Files, NoFiles};
