//! Runs resolved code.

use super::arbitrary::Arbitrary;
use super::code::{Code, Lambda, Op, Pattern, Slot};
use super::error::{At, Error, Problem, Result, wrong_kind};
use super::guard::Guard;
use super::journal::Journal;
use super::resolve::Resolved;
use super::sources::Host;
use super::truth::Origin;
use super::value::{Function, Value};
use crate::exact::Context;
use crate::limits::{CALL_DEPTH, OPEN_EXPRESSIONS};
use crate::linear::{Bulk, Element, Object};
use crate::syntax::tree::Name;
use std::sync::Arc;

pub struct Machine<'c> {
    pub cx: &'c Context,
    pub host: Option<Host<'c>>,
    /// There while a sheet is marked.
    pub guard: Option<Guard<'c>>,
    /// The frames of the open calls.
    stack: Vec<Value>,
    /// Where the innermost frame starts.
    base: usize,
    pub calls: usize,
    depth: usize,
    /// Whether comparisons keep their reasons. They do in a claim, and not in the loops that build data.
    pub recording: bool,
    /// Whether a batch is running this machine. A second one inside it would be repeated in vain.
    pub is_batching: bool,
    /// There if a certificate was asked for.
    pub journal: Option<&'c Journal>,
    /// For a certificate: what the latest `dim` or `rank` counted, since a comparison began on a side.
    pub origin: Origin,
}

impl<'c> Machine<'c> {
    pub fn new(cx: &'c Context) -> Self {
        Self {
            cx,
            host: None,
            guard: None,
            stack: Vec::new(),
            base: 0,
            calls: 0,
            depth: 0,
            recording: true,
            is_batching: false,
            journal: None,
            origin: Origin::Other,
        }
    }

    /// For comparisons that start outside any machine, whose open calls it cannot count.
    pub fn without_calls(cx: &'c Context) -> Self {
        Self { calls: CALL_DEPTH.most, ..Self::new(cx) }
    }

    pub fn run(&mut self, resolved: &Resolved) -> Result<Value> {
        let code = &resolved.code;
        self.in_frame(resolved.frame_size, |machine| machine.eval(code)?.within_limits().at(code.span))
    }

    #[inline]
    pub fn in_frame<T>(&mut self, size: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let base = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.resize(self.base + size, Value::ZERO);
        let result = work(self);
        self.stack.truncate(self.base);
        self.base = base;
        result
    }

    #[inline]
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let recording = std::mem::replace(&mut self.recording, false);
        let result = work(self);
        self.recording = recording;
        result
    }

    /// Does work that takes a step down the stack.
    #[inline]
    pub fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(guard) = &self.guard {
            guard.step()?;
        }
        self.depth = OPEN_EXPRESSIONS.check(self.depth + 1)?;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub fn frame(&self) -> &[Value] {
        &self.stack[self.base..]
    }

    #[inline]
    pub fn local(&self, slot: Slot) -> &Value {
        &self.stack[self.base + slot]
    }

    #[inline]
    pub fn set_local(&mut self, slot: Slot, value: Value) {
        self.stack[self.base + slot] = value;
    }

    #[inline]
    pub fn eval(&mut self, code: &Code) -> Result<Value> {
        match &code.op {
            Op::Constant(value) | Op::Defined(value, _) => Ok(value.clone()),
            Op::Local(slot) => Ok(self.local(*slot).clone()),
            _ => self.deeper(|machine| machine.compute(code)).at(code.span),
        }
    }

    fn compute(&mut self, code: &Code) -> Result<Value> {
        match &code.op {
            Op::Constant(_) | Op::Defined(..) | Op::Local(_) => self.eval(code),
            Op::Collection(collection, items) => self.collection(*collection, items),
            Op::Comprehension(collection, comprehension) => self.comprehension(*collection, comprehension),
            Op::Quantified(quantifier, claims) => self.quantified(*quantifier, claims, code.span),
            Op::Exists(call) => self.exists(call, code.span),
            Op::Where { set, unknown, claim } => self.solve_where(*set, *unknown, claim),
            Op::Function(lambda) => Ok(self.closure(lambda)),
            Op::If(parts) => {
                let mut ladder = &parts[..];
                while let [condition, branch, rest @ ..] = ladder {
                    if self.condition(condition)? {
                        return self.eval(branch);
                    }
                    ladder = rest;
                }
                self.eval(&ladder[0])
            }
            Op::Let(pattern, parts) => {
                let value = self.eval(&parts[0])?.within_limits()?;
                self.bind(pattern, value)?;
                self.eval(&parts[1])
            }
            Op::Negate(operand) => {
                let operand = self.eval(operand)?;
                self.negate(&operand, code.span)
            }
            Op::Not(operand) => self.not(operand, code.span),
            Op::Arithmetic(first, rest) => self.arithmetic(first, rest),
            Op::Logic(connective, operands) => self.logic(*connective, operands, code.span),
            Op::Chain(chain) => self.chain(chain, code.span),
            Op::Call(call) => self.call(call, code.span),
            Op::Index(parts) => {
                let (target, key) = (self.eval(&parts[0])?, self.eval(&parts[1])?);
                self.index(&target, key)
            }
            Op::Field(target, field) => field_of(&self.eval(target)?, field),
            Op::Declare(declare) => self.declare(declare),
        }
    }

    pub fn condition(&mut self, code: &Code) -> Result<bool> {
        Ok(self.quietly(|machine| machine.eval(code))?.truth().at(code.span)?.holds)
    }

    fn closure(&self, lambda: &Arc<Lambda>) -> Value {
        let captured: Vec<Value> = lambda.captures.iter().map(|(outer, _)| self.local(*outer).clone()).collect();
        let bulk = Bulk::behind(captured.iter().map(Value::bulk));
        Function::Closure { lambda: lambda.clone(), captured, bulk, classes: Default::default() }.into()
    }

    /// Runs a user's function. Several arguments are one sequence, which is built only if it must be.
    pub fn call_closure(&mut self, lambda: &Lambda, captured: &[Value], arguments: &[Value]) -> Result<Value> {
        self.calls = CALL_DEPTH.check(self.calls + 1)?;
        let result = self.in_frame(lambda.frame_size, |machine| {
            for ((_, slot), value) in lambda.captures.iter().zip(captured) {
                machine.set_local(*slot, value.clone());
            }
            match &lambda.parameters {
                Pattern::Sequence(parts, _) if parts.len() == arguments.len() && parts.len() != 1 => {
                    parts.iter().zip(arguments).try_for_each(|(part, value)| machine.bind(part, value.clone()))?;
                }
                pattern => machine.bind(pattern, packed(arguments))?,
            }
            machine.eval(&lambda.body).map_err(|error| machine.with_bindings(error, [&lambda.parameters]))
        });
        self.calls -= 1;
        result?.within_limits()
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Value) -> Result<()> {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Bind(slot, _) => self.set_local(*slot, value),
            Pattern::Sequence(parts, span) => {
                let items = value.parts(parts.len(), *span)?;
                for (part, item) in parts.iter().zip(items.iter()) {
                    if !matches!(part, Pattern::Ignore) {
                        self.bind(part, item.into())?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The current values of the variables of some patterns.
    pub fn bindings<'p>(&self, patterns: impl IntoIterator<Item = &'p Pattern>) -> Vec<(String, Value)> {
        let variables = patterns.into_iter().flat_map(Pattern::variables);
        variables.map(|(name, slot)| (name.into(), self.local(slot).clone())).collect()
    }

    /// Notes on an error the values that these variables had.
    #[cold]
    pub fn with_bindings<'p>(&self, error: Error, patterns: impl IntoIterator<Item = &'p Pattern>) -> Error {
        let bindings = self.bindings(patterns);
        let shown: Vec<_> = bindings.iter().map(|(name, value)| format!("{name} = {}", value.quoted())).collect();
        if shown.is_empty() { error } else { error.note(format!("where {}", shown.join(", ")), None) }
    }
}

/// The one value that a list of arguments stands for.
pub fn packed(arguments: &[Value]) -> Value {
    match arguments {
        [only] => only.clone(),
        _ => Value::Sequence(arguments.iter().cloned().map(Element::from).collect()),
    }
}

fn field_of(target: &Value, field: &Name) -> Result<Value> {
    const FIELDS: [&str; 4] = ["features", "ontology", "belief", "valid"];
    let unknown = || {
        let error = Problem::UnknownField(field.text.clone()).at(field.span).suggest(&field.text, FIELDS);
        error.hint(format!("its fields are {}", FIELDS.join(", ")))
    };
    if let Some(Arbitrary::Model(model)) = target.as_arbitrary() {
        return Arbitrary::field(model, field).map(Value::from).ok_or_else(unknown);
    }
    match (target, field.text.as_str()) {
        (Value::Model(model), "features") => Ok(model.features().set().into()),
        (Value::Model(model), "ontology") => Ok(model.ontology().clone().into()),
        (Value::Model(model), "belief") => Ok(model.belief().clone().into()),
        (Value::Model(model), "valid") => Ok(model.valid().clone().into()),
        (Value::Model(_), _) => Err(unknown()),
        (_, "T") => Err(wrong_kind("a model before `.`", target).hint("a transpose is written `transpose(A)`")),
        _ => Err(wrong_kind("a model before `.`", target)),
    }
}
