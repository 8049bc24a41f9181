//! The tests of the language, the command, the documents and the mathematics, in one binary so that it links once.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod appendix_c;
mod batch;
mod belief_laws;
mod builtins;
mod certificates;
mod command;
mod data;
mod diagrams;
mod docs;
mod examples;
mod infra;
mod language;
mod learning;
mod learning_oracle;
mod limits;
mod linear_laws;
mod marking;
mod mutation;
mod norms;
mod oracle;
mod parameters;
mod pictures;
mod report_page;
mod saved_files;
mod simplex;
mod spanning;
mod support;
mod teaching;
mod theorems;
mod watch;
mod worlds;
mod zero_and_lists;
