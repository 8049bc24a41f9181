//! An exact verifier for claims about belief models and linear algebra, written in the `.bm` language.
//!
//! # One text
//!
//! [`verify`] gives an [`Outcome`](outcome::Outcome), which holds the verdicts, their witnesses and any errors.
//!
//! ```
//! use belief_verify::outcome::Verdict;
//!
//! let outcome = belief_verify::verify(
//!     "map A = [[0.1, 0.2], [0.3, 0.6]]
//!      check rank(A) = 1
//!      check ker(A) = 0",
//! );
//! let verdicts: Vec<_> = outcome.claims().map(|claim| (claim.heading.place.line, claim.verdict)).collect();
//! assert_eq!(verdicts, [(2, Verdict::Passed), (3, Verdict::Failed)]);
//! ```
//!
//! Only an exit code of 0 says that all is well. A text with a syntax error has no failed claim, as it has no claim.
//!
//! ```
//! let outcome = belief_verify::verify("check 1 == 1");
//! assert_eq!((outcome.summary().failed, outcome.exit_code()), (0, 2));
//! assert_eq!(outcome.errors().next().unwrap().hint.as_deref(), Some("equality is written `=`"));
//! ```
//!
//! # Files and options
//!
//! [`run`] reads only through the [`Files`] that it is given, and prints nothing. [`report`] words what it finds.
//!
//! ```
//! use belief_verify::{Files, Input, Options, Setting, report, run};
//! use std::{io, path::Path};
//!
//! struct InMemory;
//!
//! impl Files for InMemory {
//!     fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
//!         match path.to_str() {
//!             Some("sheet.bm") => Ok(r#"let answer = ?  check det(load("a.csv")) = answer"#.into()),
//!             Some("a.csv") => Ok("2,1\n4,5\n".into()),
//!             _ => Err(io::ErrorKind::NotFound.into()),
//!         }
//!     }
//! }
//!
//! let answer = Setting { name: "answer".into(), expression: "2 * 5 - 1 * 4".into() };
//! let options = Options { settings: vec![answer], ..Options::default() };
//! let outcome = run(&[Input::Path("sheet.bm".into())], &options, &InMemory, &mut |_event| ());
//! assert!(report::json(&outcome)?.contains(r#""exit_code": 0"#));
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! # A certificate
//!
//! [`audit`] rechecks the evidence for a verdict with none of the solver's code.
//!
//! ```
//! use belief_verify::{Input, NoFiles, Options, audit, run};
//!
//! let input = Input::Text { name: "rank.bm".into(), bytes: "check rank([[1, 2], [2, 4]]) = 1".into() };
//! let outcome = run(&[input], &Options { certify: true, ..Options::default() }, &NoFiles, &mut |_| ());
//! let json = serde_json::to_vec(&outcome.certificate)?;
//! assert_eq!(audit::audit(&json)?.exit_code(), 0);
//! # Ok::<(), audit::Error>(())
//! ```
//!
//! [`theory`], [`linear`] and [`exact`] are the mathematics, for use without the language.

pub mod audit;
pub mod certificate;
pub mod data;
mod eval;
pub mod exact;
pub mod limits;
pub mod linear;
pub mod outcome;
mod prove;
pub mod report;
mod syntax;
pub mod theory;

pub use eval::marking;
pub use eval::{Builtin, Files, Input, NoFiles, Options, Pictures, Setting, TOPICS, Topic, run};

/// Checks one text, which can read no files.
pub fn verify(text: &str) -> outcome::Outcome {
    run(&[Input::Text { name: "input.bm".into(), bytes: text.into() }], &Options::default(), &NoFiles, &mut |_| ())
}
