//! What the solver has told a statement, itself or through the definitions that it uses.
//!
//! An answer can steer a claim without being a part of it: through an `if`, a filter, or a rank with a name.
//! So a certificate confirms them all.

use super::truth::{Cause, Truth};
use crate::limits::CERTIFIED_CASES;
use crate::syntax::Span;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Journal(Mutex<Vec<Truth>>);

impl Journal {
    fn answers(&self) -> MutexGuard<'_, Vec<Truth>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An answer with no reason is one that no certificate can confirm.
    pub fn add(&self, answer: Truth) {
        let mut answers = self.answers();
        if answers.len() < CERTIFIED_CASES.most {
            answers.push(answer);
        } else {
            answers[0] = true.into();
        }
    }

    /// That all the answers are as they were given, if there are any.
    pub fn summary(&self) -> Option<Truth> {
        let answers = self.answers();
        (!answers.is_empty()).then(|| Truth::because(true, Span::default(), Cause::Operands(answers.clone())))
    }
}
