//! Runs a sheet with its blanks left open, or filled from a submission.

use super::{Input, Options, Run, on_a_deep_stack};
use crate::eval::error::{Error, Problem, Result};
use crate::eval::guard::Guard;
use crate::eval::scope::Scopes;
use crate::eval::sources::{self, Files};
use crate::eval::truth::Remarks;
use crate::exact::Context;
use crate::outcome::{Attempt, Claim, Event, Verdict};
use crate::syntax::tree::{Expression, Kind, Name, Pattern, Statement, StatementKind};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;
use std::sync::atomic::AtomicUsize;

/// Runs the sheet with no answers, which finds its blanks, its claims and its own faults. Each fault is an error.
pub fn open(sheet: &Input, options: &Options, files: &dyn Files) -> Attempt {
    attempt(options, files, |run| {
        run.all(std::slice::from_ref(sheet), &options.settings)?;
        if run.outcome.errors().next().is_some() {
            return Ok(());
        }
        let (Input::Path(path) | Input::Text { name: path, .. }) = sheet;
        if run.marking.as_ref().is_some_and(|marking| marking.blanks.is_empty()) {
            return Err(Problem::NoBlanks(path.display().to_string()).hint("a blank is written `let x = ?`"));
        }
        if let Some(Claim { heading, .. }) = run.outcome.claims().find(|claim| claim.verdict == Verdict::Failed) {
            let place = format!("{}:{}", heading.place.file, heading.place.line);
            return Err(Problem::FailsForAll { claim: heading.text.clone(), place }.into());
        }
        run.outcome.claims().next().map(drop).ok_or_else(|| Problem::NothingToMark(path.display().to_string()).into())
    })
}

/// Runs the sheet with the answers of a submission, unless that holds anything but answers to the `blanks`.
pub fn fill(sheet: &Input, blanks: &[String], submission: &Path, options: &Options, files: &dyn Files) -> Attempt {
    attempt(options, files, |run| {
        for statement in run.parse(submission, &sources::read(files, submission)?)? {
            if let Err(error) = run.take_answer(&statement, blanks) {
                run.report(&error);
            }
        }
        let is_refused = run.outcome.errors().next().is_some();
        if is_refused { Ok(()) } else { run.all(std::slice::from_ref(sheet), &options.settings) }
    })
}

fn attempt(options: &Options, files: &dyn Files, work: impl FnOnce(&mut Run) -> Result<()> + Send) -> Attempt {
    let work = || {
        let (cx, observe) = (&Context::default(), &mut |_: &Event| ());
        let mut run = Run::new(cx, files, observe);
        (run.marking, run.remarks) = (Some(Marking::default()), options.explain.then(Remarks::default));
        if let Err(error) = work(&mut run) {
            run.report(&error);
        }
        let Marking { blanks, answers, .. } = run.marking.unwrap_or_default();
        let names = blanks.into_iter().map(|blank| blank.text);
        let unfilled = names.filter(|name| answers.get(name).is_none_or(|answer| answer.statement.is_none())).collect();
        Attempt { outcome: run.outcome, unfilled }
    };
    on_a_deep_stack(work, |outcome| Attempt { outcome, unfilled: Vec::new() })
}

#[derive(Default)]
pub(super) struct Marking {
    /// Those that the run has come to.
    blanks: Vec<Name>,
    answers: FxHashMap<String, Answer>,
    submission: Option<usize>,
    steps: AtomicUsize,
}

struct Answer {
    name: Name,
    /// A `let` of this one name. There is none where the submission still has the `?`.
    statement: Option<Statement>,
}

impl Marking {
    pub(super) fn guard<'a>(&'a self, scopes: &'a Scopes) -> Guard<'a> {
        Guard { steps: &self.steps, submission: self.submission, rests_on_answer: &scopes.rests_on_answer }
    }
}

fn let_of(name: &Name, value: Option<Expression>, like: &Statement) -> Statement {
    Statement { span: like.span, kind: StatementKind::Let { pattern: Pattern::Name(name.clone()), value } }
}

/// `let pattern = value; name`
fn part_of(value: &Expression, pattern: &Pattern, name: &Name) -> Expression {
    let part = Expression { span: name.span, kind: Kind::Name(name.text.clone()) };
    Expression { span: value.span, kind: Kind::Let(pattern.clone(), [value.clone(), part].into()) }
}

impl Run<'_> {
    fn take_answer(&mut self, statement: &Statement, blanks: &[String]) -> Result<()> {
        let (pattern, value) = match &statement.kind {
            StatementKind::Let { pattern, value } if !pattern.names().is_empty() => (pattern, value),
            _ => return Err(Problem::NotAnAnswer.at(statement.span)),
        };
        let marking = self.marking.get_or_insert_default();
        marking.submission = Some(statement.span.source);
        for name in pattern.names() {
            if !blanks.contains(&name.text) {
                let error = Problem::NotABlank(name.text.clone()).at(name.span);
                let error = error.suggest(&name.text, blanks.iter().map(String::as_str));
                return Err(error.hint("a name of your own goes inside an answer: `let x = let y = 2; y * y`"));
            }
            let statement = value.as_ref().map(|value| let_of(name, Some(part_of(value, pattern, name)), statement));
            if let Some(earlier) = marking.answers.insert(name.text.clone(), Answer { name: name.clone(), statement }) {
                let error = Problem::Redefined(name.text.clone()).at(name.span);
                return Err(error.note("it is first defined here".into(), Some(earlier.name.span)));
            }
        }
        Ok(())
    }

    /// Runs each answer as a statement that stands where its blank does.
    pub(super) fn fill(&mut self, pattern: &Pattern, blank: &Statement) -> Result<ControlFlow<()>> {
        let mut errors = Vec::<Error>::new();
        for name in pattern.names() {
            let is_set = self.sections.is_empty() && self.settings.iter().any(|setting| setting.name == name.text);
            let filled = match if is_set { Ok(Some(let_of(name, None, blank))) } else { self.answer_to(name) } {
                Ok(Some(statement)) => self.statement(&statement).map(drop),
                Ok(None) => self.scopes.define(name, None, None),
                Err(error) => self.define(name, Err(error)),
            };
            // The names of one faulty pattern share its error.
            errors.extend(filled.err().filter(|error| errors.iter().all(|earlier| earlier.span != error.span)));
        }
        errors.into_iter().for_each(|error| self.report(&error.at(blank.span)));
        Ok(Continue(()))
    }

    fn answer_to(&mut self, blank: &Name) -> Result<Option<Statement>> {
        if self.theorem.is_some() {
            return Err(Problem::InTheorem("a blank must stand before the `theorem`, not inside it").at(blank.span));
        }
        let place = |name: &Name| (self.sources.name(name.span), name.span.start);
        let marking = self.marking.get_or_insert_default();
        match marking.blanks.iter().find(|earlier| earlier.text == blank.text) {
            None => marking.blanks.push(blank.clone()),
            // A file that is included twice asks one question in two settings.
            Some(earlier) if place(earlier) == place(blank) => {}
            Some(earlier) => {
                let error = Problem::RepeatedBlank(blank.text.clone()).at(blank.span);
                return Err(error.note("the first is here".into(), Some(earlier.span)));
            }
        }
        Ok(marking.answers.get(&blank.text).and_then(|answer| answer.statement.clone()))
    }

    pub(super) fn guard_statement(&mut self, statement: &Statement) {
        let Some(marking) = &mut self.marking else { return };
        self.scopes.looks_past_failures = true;
        *self.scopes.rests_on_answer.get_mut() = marking.submission == Some(statement.span.source);
        // The reruns of a statement for its parameters share one count.
        if self.is_observed {
            *marking.steps.get_mut() = 0;
        }
    }
}
