//! Asking the functions and policies that a built-in is given.

use super::{Argument, Call};
use crate::eval::error::{At, Error, Result, wrong_kind};
use crate::eval::value::{Function, Value};
use crate::linear::Element;
use crate::theory::{Distribution, Policy};

impl Call<'_, '_> {
    /// What a function gives at these elements, read as the kind that `convert` gives.
    pub(super) fn ask<T>(
        &mut self,
        function: &Argument,
        at: &[&Element],
        convert: impl FnOnce(Value) -> Result<T>,
    ) -> Result<T> {
        let arguments: Vec<Value> = at.iter().map(|&element| element.into()).collect();
        convert(self.apply(function, &arguments)?).at(function.span).map_err(|error| {
            let arguments: Vec<_> = arguments.iter().map(Value::quoted).collect();
            error.note(format!("in what this gives for {}", arguments.join(" and ")), None)
        })
    }

    pub(super) fn ask_distribution(&mut self, function: &Argument, at: &[&Element]) -> Result<Distribution> {
        let cx = self.cx;
        self.ask(function, at, |value| value.distribution(cx))
    }

    pub(super) fn with_optional_policy<T>(&mut self, work: impl FnOnce(&mut Policy<Error>) -> Result<T>) -> Result<T> {
        match self.optional("policy") {
            Some(given) => self.with_policy(given, work),
            None => work(&mut Policy::Uniform),
        }
    }

    pub(super) fn with_policy<T>(
        &mut self,
        given: &Argument,
        work: impl FnOnce(&mut Policy<Error>) -> Result<T>,
    ) -> Result<T> {
        match (given.value.as_function(), &given.value) {
            (Some(Function::Plan(plan)), _) => work(&mut Policy::Plan(plan.clone())),
            (Some(_), _) | (_, Value::Table(_)) => {
                work(&mut Policy::Rule(&mut |known| self.ask_distribution(given, &[known])))
            }
            (_, other) => Err(wrong_kind("a policy", other).hint("write `plan(a, …)` or a function").at(given.span)),
        }
    }
}
