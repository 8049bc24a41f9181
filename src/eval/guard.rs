//! What keeps a submission from computing for ever and from reading files.

use super::error::{Problem, Result};
use super::sources::Sources;
use crate::limits::MARKING_STEPS;
use crate::syntax::tree::{Expression, Kind};
use crate::syntax::{self, Span};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub struct Guard<'a> {
    /// Those of the current statement, over all the values of its parameters.
    pub steps: &'a AtomicUsize,
    /// The source that holds the answers.
    pub submission: Option<usize>,
    pub rests_on_answer: &'a AtomicBool,
}

impl Guard<'_> {
    pub fn step(&self) -> Result<()> {
        MARKING_STEPS.check(self.steps.fetch_add(1, Relaxed) + 1)?;
        Ok(())
    }

    /// Where an answer is involved, it could have chosen the function or the name. So the sheet must spell out both.
    pub fn may_load(&self, file: &str, call: Span, sources: &Sources) -> Result<()> {
        let is_spelled_out = || {
            let written = syntax::parse_expression(&sources.whole(call.source)[call.start..call.end], call.source);
            Some(call.source) != self.submission && written.is_ok_and(|written| is_load_of(&written, file))
        };
        if !self.rests_on_answer.load(Relaxed) || is_spelled_out() {
            Ok(())
        } else {
            Err(Problem::AnswerLoads.at(call))
        }
    }
}

fn is_load_of(expression: &Expression, file: &str) -> bool {
    match &expression.kind {
        Kind::Group(inner) => is_load_of(inner, file),
        Kind::Call(callee, arguments) => {
            let mut files = arguments.iter().filter(|given| given.name.as_ref().is_none_or(|name| name.text == "file"));
            matches!(&callee.kind, Kind::Name(name) if name == "load")
                && files.all(|given| matches!(&given.value.kind, Kind::Label(label) if label == file))
        }
        _ => false,
    }
}
