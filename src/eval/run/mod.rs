//! Runs files statement by statement. An error stops only the statements that depend on it.

mod certificate;
mod claims;
mod definitions;
mod diagrams;
mod events;
mod inputs;
pub mod marking;
mod parameters;
mod pictures;
mod theorems;

pub use inputs::{Input, Setting};
pub use pictures::Pictures;

use super::error::{At, Error, Result};
use super::machine::Machine;
use super::resolve::Resolver;
use super::scope::Scopes;
use super::sources::{Files, Host, Sources};
use super::truth::Remarks;
use super::value::Value;
use crate::exact::Context;
use crate::limits::{NESTING, STACK_BYTES};
use crate::linear::Certifier;
use crate::outcome::{Diagnostic, Event, Outcome};
use crate::syntax::tree::{Expression, Statement, StatementKind};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

/// How to run the inputs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub settings: Vec<Setting>,
    /// Whether to find out why results hold, as well as why claims fail.
    pub explain: bool,
    /// Whether to gather a certificate.
    pub certify: bool,
    pub pictures: Pictures,
}

struct Run<'a> {
    cx: &'a Context,
    files: &'a dyn Files,
    observe: &'a mut (dyn FnMut(&Event) + Send),
    outcome: Outcome,
    sources: Sources,
    settings: Vec<inputs::ParsedSetting>,
    scopes: Scopes,
    sections: Vec<String>,
    /// The files that are being read, outermost first.
    open_files: Vec<PathBuf>,
    included: usize,
    theorem: Option<theorems::Theorem>,
    has_parameters: bool,
    /// Both are false while a statement is tried on some values of its parameters.
    is_observed: bool,
    explains: bool,
    /// There if explanations were asked for.
    remarks: Option<Remarks>,
    /// There if a certificate was asked for.
    certifier: Option<Certifier>,
    pictures: Pictures,
    /// There while a sheet is marked.
    marking: Option<marking::Marking>,
}

/// Checks each input in a scope of its own. `observe` sees each event as soon as it happens.
pub fn run(
    inputs: &[Input],
    options: &Options,
    files: &dyn Files,
    observe: &mut (dyn FnMut(&Event) + Send),
) -> Outcome {
    let work = || {
        let (cx, hashed) = (&Context::default(), certificate::Hashed::new(files));
        let mut run = Run::new(cx, if options.certify { &hashed } else { files }, observe);
        (run.remarks, run.certifier) =
            (options.explain.then(Remarks::default), options.certify.then(Certifier::default));
        run.pictures = options.pictures.clone();
        for input in inputs.iter().filter(|_| options.certify) {
            if let Input::Text { name, bytes } = input {
                hashed.note(name, bytes);
            }
        }
        if let Err(error) = run.all(inputs, &options.settings) {
            run.report(&error);
        }
        run.keep_sources();
        Outcome { certificate: run.certificate(&hashed, &options.settings), ..run.outcome }
    };
    on_a_deep_stack(work, |failed| failed)
}

/// Evaluation recurses as deep as the limits allow, which is more than a caller's stack may hold.
fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send, unstarted: impl FnOnce(Outcome) -> T) -> T {
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => unstarted(Outcome::of_error(Diagnostic::plain(format!("cannot start: {error}")))),
    })
}

impl<'a> Run<'a> {
    fn new(cx: &'a Context, files: &'a dyn Files, observe: &'a mut (dyn FnMut(&Event) + Send)) -> Self {
        let (outcome, sources, settings, scopes, sections, open_files) = Default::default();
        Self {
            cx,
            files,
            observe,
            outcome,
            sources,
            settings,
            scopes,
            sections,
            open_files,
            included: 0,
            theorem: None,
            has_parameters: false,
            is_observed: true,
            explains: true,
            remarks: None,
            certifier: None,
            pictures: Pictures::None,
            marking: None,
        }
    }

    /// Breaks after an include that could not be read, since what follows may rest on any name in it.
    fn statements(&mut self, statements: &[Statement]) -> ControlFlow<()> {
        for statement in statements {
            let flow = match &statement.kind {
                StatementKind::Let { pattern, value: None } if self.marking.is_some() => self.fill(pattern, statement),
                _ => self.statement(statement),
            };
            self.make_remarks().and(flow).at(statement.span).unwrap_or_else(|error| {
                self.report(&error);
                if matches!(statement.kind, StatementKind::Include { .. }) { Break(()) } else { Continue(()) }
            })?;
        }
        Continue(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<ControlFlow<()>> {
        *self.scopes.exact_floats.get_mut() = false;
        self.scopes.journal = Default::default();
        self.guard_statement(statement);
        self.announce(statement.span);
        if self.run_if_parametric(statement)? {
            return Ok(Continue(()));
        }
        match &statement.kind {
            StatementKind::Let { .. } | StatementKind::Declaration(_) | StatementKind::Diagram { .. }
                if self.theorem.is_some() =>
            {
                self.define_in_theorem(statement)?
            }
            StatementKind::Section { title, body } if self.theorem.is_some() => self.theorem(title, body)?,
            StatementKind::Let { pattern, value } => self.define_let(pattern, value.as_ref())?,
            StatementKind::Declaration(declaration) => self.declare(declaration, statement.span)?,
            StatementKind::Diagram { name, items } => self.diagram(name, items, statement.span)?,
            StatementKind::Claim { mode, label, body } => self.claim(*mode, label.clone(), body, statement.span)?,
            StatementKind::Section { title, body } => {
                NESTING.check(self.sections.len() + 1)?;
                self.sections.push(title.clone());
                self.scopes.enter();
                let _ = self.statements(body);
                self.scopes.leave();
                self.sections.pop();
            }
            StatementKind::Include { path, span } => {
                let skipped =
                    |error: Error| error.note("the statements after this one, in its scope, are left out".into(), None);
                return self.include(path, *span).at(*span).map_err(skipped);
            }
            StatementKind::Parameter { name, range } => self.parameter(statement, name, range.as_ref())?,
            StatementKind::Theorem { title, body } => self.theorem(title, body)?,
            StatementKind::Assume(claim) => self.assume(claim)?,
        }
        Ok(Continue(()))
    }

    fn machine(&self) -> Machine<'_> {
        let mut machine = Machine::new(self.cx);
        machine.journal = self.certifier.as_ref().map(|_| &self.scopes.journal);
        machine.guard = self.marking.as_ref().map(|marking| marking.guard(&self.scopes));
        machine.host = Some(Host {
            files: self.files,
            sources: &self.sources,
            exact_floats: &self.scopes.exact_floats,
            remarks: self.remarks.as_ref(),
        });
        machine
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        let resolved = Resolver::expression(expression, &mut self.scopes)?;
        self.machine().run(&resolved)
    }
}
