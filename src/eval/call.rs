//! Calling and indexing: functions, and the tables, vectors and maps that serve as functions.

use super::arbitrary::needs_matrices;
use super::builtins::{Argument, Special, load, special};
use super::code::{Call, Code, Op};
use super::error::{At, Error, Problem, Result, wrong_kind};
use super::machine::{Machine, packed};
use super::truth::{Cause, Truth};
use super::value::{Function, Value};
use crate::exact::Scalar;
use crate::linear::{Axis, Element, Set, Table};
use crate::syntax::Span;

impl Machine<'_> {
    pub fn call(&mut self, call: &Call, span: Span) -> Result<Value> {
        let callee = self.eval(&call.callee)?;
        if let Some(builtin) = callee.as_builtin() {
            let arguments = self.arguments(call)?;
            return builtin.call(self, arguments, span);
        }
        if let Some((Some(name), _)) = call.arguments.iter().find(|(name, _)| name.is_some()) {
            return Err(Problem::NamedArgument.at(name.span));
        }
        let result = match &call.arguments[..] {
            [(_, only)] => {
                let argument = self.eval(only)?;
                self.apply(&callee, &[argument], span)
            }
            several => {
                let arguments = several.iter().map(|(_, code)| self.eval(code)).collect::<Result<Vec<_>>>()?;
                self.apply(&callee, &arguments, span)
            }
        };
        result.map_err(|error| called_from(error, span))
    }

    fn arguments<'a>(&mut self, call: &'a Call) -> Result<Vec<Argument<'a>>> {
        let evaluated = call.arguments.iter().map(|(name, code)| {
            let definition = if let Op::Defined(_, name) = &code.op { Some(&**name) } else { None };
            Ok(Argument { name: name.as_ref(), value: self.eval(code)?, span: code.span, definition })
        });
        evaluated.collect()
    }

    /// The value of a declaration. A `load` that is all of it matches its labels to the declared sets.
    pub fn declared_value(&mut self, code: &Code, declared: &[Axis]) -> Result<Value> {
        match &code.op {
            Op::Call(call) if special(&call.callee) == Some(Special::Load) => {
                let (callee, arguments) = (self.eval(&call.callee)?, self.arguments(call)?);
                let builtin = callee.as_builtin().ok_or_else(|| wrong_kind("a function", &callee))?;
                builtin.call_as(|call| load(call, declared), self, arguments, code.span)
            }
            _ => self.eval(code),
        }
    }

    /// Whether the call has an answer. Errors in its arguments, and all other errors, stay errors.
    pub fn exists(&mut self, call: &Call, span: Span) -> Result<Value> {
        let builtin = self.eval(&call.callee)?.as_builtin().ok_or(Problem::ExistsOfOther)?;
        let arguments = self.arguments(call)?;
        match builtin.call(self, arguments, span) {
            Ok(_) => Ok(true.into()),
            // An error that has a place came from a function that the call ran.
            Err(error) if matches!(error.problem, Problem::NoAnswer(_)) && error.span.is_none() => {
                Ok(Truth::because(false, span, error.evidence.map_or(Cause::Given, Cause::Property)).into())
            }
            Err(error) => Err(error),
        }
    }

    /// Applies a function that a built-in or a declaration was given. No claim is about its result.
    pub fn callback(&mut self, function: &Value, arguments: &[Value], span: Span) -> Result<Value> {
        self.quietly(|machine| machine.apply(function, arguments, span)).at(span)
    }

    fn apply(&mut self, callee: &Value, arguments: &[Value], span: Span) -> Result<Value> {
        match callee {
            Value::Function(function) => match &**function {
                Function::Closure { lambda, captured, .. } => self.call_closure(lambda, captured, arguments),
                Function::Builtin(builtin) => {
                    let plain = |value: &Value| Argument { name: None, value: value.clone(), span, definition: None };
                    let arguments = arguments.iter().map(plain).collect();
                    self.deeper(|machine| builtin.call(machine, arguments, span))?.within_limits()
                }
                Function::Pullback(inner, _) => {
                    let key = self.deeper(|machine| machine.apply(inner, arguments, span))?.into_member();
                    Value::from(Table::new(Set::of([key], self.cx)?, vec![Element::Number(Scalar::ONE)]))
                        .within_limits()
                }
                Function::Plan(plan) => Ok(plan.at(packed(arguments).sequence()?.len() / 2)?.into()),
                Function::Posterior(posterior, _) => {
                    Ok(posterior.given(&packed(arguments).into_member(), self.cx)?.into())
                }
            },
            Value::Table(_) | Value::Vector(_) | Value::Unknown(_) => self.index(callee, packed(arguments)),
            Value::Hypothesis(hypothesis) => {
                Ok(hypothesis.at(&self.choices(&packed(arguments), &hypothesis.tree, None, span)?)?.into())
            }
            Value::Arbitrary(_) => self.call_arbitrary(callee, &packed(arguments)),
            Value::Set(set) if set.is_empty() => self.index(callee, packed(arguments)),
            Value::Sequence(items)
                if items.iter().all(|item| matches!(item, Element::Number(_) | Element::Label(_))) =>
            {
                Err(wrong_kind("a function", callee).hint("an entry of a sequence is written `xs[i]`"))
            }
            Value::Map(_) | Value::Sequence(_) => self.compose(callee, &packed(arguments), span),
            Value::Number(_) => {
                Err(wrong_kind("a function", callee).hint("a product needs its `*`, as in `2 * (x + 1)`"))
            }
            _ => Err(wrong_kind("a function", callee)),
        }
    }

    pub fn index(&mut self, target: &Value, key: Value) -> Result<Value> {
        match target {
            Value::Sequence(items) => {
                let index = key.integer()?;
                let item = usize::try_from(index).ok().and_then(|index| items.get(index));
                Ok(item.ok_or(Problem::OutOfRange { index, len: items.len() })?.into())
            }
            Value::Vector(vector) => Ok(vector.get(&key.into_member(), self.cx)?.into()),
            Value::Map(map) => {
                let is_pair = matches!(&key, Value::Sequence(parts) if parts.len() == 2);
                let row = map.codomain().position(&key.into_member(), self.cx).map_err(Error::from);
                let row =
                    row.map_err(|error| if is_pair { error.hint("an entry is written `A[y][x]`") } else { error });
                Ok(map.row(row?)?.into())
            }
            Value::Unknown(unknown) => unknown.entry(&key.into_member(), self.cx),
            Value::Arbitrary(_) => Err(needs_matrices("an entry")),
            Value::Function(_) => Err(wrong_kind("something to index", target).hint("a call is written `f(x)`")),
            _ => {
                let table = target.as_table().ok_or_else(|| wrong_kind("a sequence, table, vector or map", target))?;
                let key = key.into_member();
                Ok(table.get(&key, self.cx)?.ok_or_else(|| Problem::MissingKey(Value::from(&key).quoted()))?.into())
            }
        }
    }
}

/// Points an error inside a function back to the call.
#[cold]
fn called_from(error: Error, call: Span) -> Error {
    if error.span.is_some_and(|span| span != call) { error.note("in this call".into(), Some(call)) } else { error }
}
