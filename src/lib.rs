//! An exact verifier for claims about belief models and linear algebra, written in the `.bm` language.
//!
//! ```
//! let outcome = belief_verify::verify("check rank([[1, 2], [2, 4]]) = 1");
//! assert_eq!(outcome.summary().passed, 1);
//! ```
//!
//! [`run`] checks files, and [`report`] words what it finds. [`theory`], [`linear`] and [`exact`] are the
//! mathematics, for use without the language.

pub mod audit;
pub mod certificate;
pub mod data;
mod eval;
pub mod exact;
pub mod limits;
pub mod linear;
pub mod outcome;
pub mod prove;
pub mod report;
pub mod syntax;
pub mod theory;

pub use eval::marking;
pub use eval::{Builtin, Files, Input, NoFiles, Options, Pictures, Setting, TOPICS, Topic, run};

/// Checks one text, which can read no files.
pub fn verify(text: &str) -> outcome::Outcome {
    run(&[Input::Text { name: "input.bm".into(), bytes: text.into() }], &Options::default(), &NoFiles, &mut |_| ())
}
