//! Matches the arguments of a call to the parameters of a built-in, and converts them.

use super::{Builtin, Parameter};
use crate::eval::arbitrary::Arbitrary;
use crate::eval::error::{At, Error, Problem, Result, wrong_kind};
use crate::eval::machine::Machine;
use crate::eval::truth::{Cause, Link, Origin, Property, Truth};
use crate::eval::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Axis, Claim, Map, Subspace, Vector};
use crate::syntax::{
    Span,
    tree::{Name, Relation},
};

pub struct Argument<'a> {
    pub name: Option<&'a Name>,
    pub value: Value,
    pub span: Span,
    /// The definition that the argument names, if it is just a name.
    pub definition: Option<&'a str>,
}

impl Argument<'_> {
    /// The argument as the kind that `convert` gives, with any error placed at the argument.
    pub fn read<T>(&self, convert: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        convert(&self.value).at(self.span)
    }
}

/// A call in progress.
pub struct Call<'a, 'c> {
    pub machine: &'a mut Machine<'c>,
    pub cx: &'c Context,
    pub span: Span,
    builtin: &'static Builtin,
    /// Those without a name come first, in the order of the parameters.
    arguments: &'a [Argument<'a>],
}

impl Builtin {
    pub(in crate::eval) fn call(
        &'static self,
        machine: &mut Machine,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Value> {
        self.call_as(self.run, machine, arguments, span)
    }

    /// Calls `run` with the arguments of this built-in.
    pub(in crate::eval) fn call_as(
        &'static self,
        run: impl FnOnce(&mut Call) -> Result<Value>,
        machine: &mut Machine,
        mut arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Value> {
        arguments.sort_by_key(|argument| argument.name.is_some());
        self.check(&arguments).map_err(|error| error.hint(self.usage()))?;
        let call = &mut Call { cx: machine.cx, machine, span, builtin: self, arguments: &arguments };
        let lists_arbitrary = |value: &Value| match value {
            Value::Sequence(items) if self.name == "span" => {
                items.iter().filter_map(Value::inside).any(Value::is_arbitrary)
            }
            _ => false,
        };
        if arguments.iter().any(|argument| argument.value.is_arbitrary() || lists_arbitrary(&argument.value)) {
            return Arbitrary::call(call);
        }
        let result = run(call)?;
        if let (Some(journal), Value::Truth(truth)) = (call.machine.journal, &result)
            && truth.reason.as_ref().is_some_and(
                |reason| matches!(&reason.cause, Cause::Property(property) if !matches!(property, Property::Empty(..))),
            )
        {
            journal.add(truth.clone());
        }
        Ok(result)
    }

    fn usage(&self) -> String {
        format!("it is called as `{}`", self.signature())
    }

    fn check(&self, arguments: &[Argument]) -> Result<()> {
        let (function, given) = (self.name, arguments.iter().take_while(|argument| argument.name.is_none()).count());
        let most = self.parameters.iter().fold(0usize, |most, parameter| match parameter {
            Parameter::Required(_) | Parameter::Optional(_) => most + 1,
            Parameter::Rest(_) => usize::MAX,
            Parameter::Named(_) | Parameter::NamedOptional(_) => most,
        });
        if given > most {
            return Err(Problem::TooManyArguments { function, most, given }.at(arguments[most].span));
        }
        let nameable = || self.parameters.iter().filter(|parameter| !matches!(parameter, Parameter::Rest(_)));
        let names = || arguments.iter().filter_map(|argument| argument.name);
        for (index, name) in names().enumerate() {
            let Some(position) = nameable().position(|parameter| parameter.name() == name.text) else {
                let error = Problem::UnknownArgument { function, name: name.text.clone() }.at(name.span);
                return Err(error.suggest(&name.text, nameable().map(|parameter| parameter.name())));
            };
            if position < given || names().take(index).any(|earlier| earlier.text == name.text) {
                return Err(Problem::RepeatedArgument(name.text.clone()).at(name.span));
            }
        }
        Ok(())
    }
}

impl<'a> Call<'a, '_> {
    pub fn function(&self) -> &'static str {
        self.builtin.name
    }

    pub fn optional(&self, name: &str) -> Option<&'a Argument<'a>> {
        let position = self.builtin.parameters.iter().position(|parameter| parameter.name() == name)?;
        let in_place = self.arguments.get(position).filter(|argument| argument.name.is_none());
        in_place
            .or_else(|| self.arguments.iter().find(|argument| argument.name.is_some_and(|given| given.text == name)))
    }

    pub fn get(&self, name: &'static str) -> Result<&'a Argument<'a>> {
        self.optional(name)
            .ok_or_else(|| Problem::MissingArgument { function: self.function(), name }.hint(self.builtin.usage()))
    }

    /// The arguments that the last parameter takes.
    pub fn rest(&self) -> &'a [Argument<'a>] {
        self.arguments.get(self.builtin.parameters.len() - 1..).unwrap_or_default()
    }

    pub fn read<T>(&self, name: &'static str, convert: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.get(name)?.read(convert)
    }

    /// The meaning of an optional word. The first is the default.
    pub fn one_of<T: Copy>(&self, name: &'static str, words: &[(&str, T)]) -> Result<T> {
        let Some(argument) = self.optional(name) else { return Ok(words[0].1) };
        let given = if let Value::Label(label) = &argument.value { label.text() } else { "" };
        words.iter().find(|(word, _)| *word == given).map(|(_, meaning)| *meaning).ok_or_else(|| {
            let quoted: Vec<_> = words.iter().map(|(word, _)| format!("\"{word}\"")).collect();
            let problem = Problem::UnknownWord { name, words: quoted.join(", "), found: argument.value.described() };
            problem.at(argument.span).suggest(given, words.iter().map(|(word, _)| *word))
        })
    }

    /// True, unless there is evidence against it.
    pub fn unless(&self, evidence: Option<Property>) -> Value {
        evidence.map_or(true.into(), |evidence| Truth::because(false, self.span, Cause::Property(evidence)).into())
    }

    /// Keeps the evidence behind a result that is no truth value, if explanations are wanted.
    pub fn remark(&self, evidence: Property) {
        if let Some(remarks) = self.machine.host.as_ref().and_then(|host| host.remarks) {
            remarks.add(self.span, evidence);
        }
    }

    /// A count that the solver has made: the dimension of `space`, or else one that no certificate covers.
    pub fn counted(&mut self, count: usize, space: Option<Subspace>) -> Value {
        if let Some(journal) = self.machine.journal {
            self.machine.origin = space.map_or(Origin::FromDimensions, Origin::Dimension);
            let (sides, origins) =
                ([(); 2].map(|()| (count.into(), self.span)), [self.machine.origin.clone(), Origin::Other]);
            let link = Link { relation: Relation::Equal, at: self.span, sides, on: None, origins };
            journal.add(Truth::because(true, self.span, Cause::Link(link)));
        }
        count.into()
    }

    /// A map that a call reduces. For a small one, an explanation shows the elimination.
    pub fn reduced_map(&mut self, name: &'static str) -> Result<Map> {
        const MOST_ROWS: usize = 6;
        const MOST_COLUMNS: usize = 8;
        let map = self.map(name)?;
        if self.machine.host.is_some_and(|host| host.remarks.is_some())
            && map.codomain().size() <= MOST_ROWS
            && map.domain().size() <= MOST_COLUMNS
            && map.matrix()?.palette().iter().all(|entry| entry.constant().is_some() && entry.bits() <= 32)
        {
            self.remark(Property::Elimination(map.clone()));
        }
        Ok(map)
    }

    /// An optional threshold or factor.
    pub fn magnitude(&self, name: &'static str) -> Result<Option<Scalar>> {
        let checked = |value: &Value| match value.number()? {
            number if self.cx.sign(&number)?.is_lt() => Err(wrong_kind("a number that is not negative", value)),
            number => Ok(number),
        };
        self.optional(name).map(|argument| argument.read(checked)).transpose()
    }

    pub fn map(&mut self, name: &'static str) -> Result<Map> {
        self.map_over(name, None, None)
    }

    pub fn map_over(&mut self, name: &'static str, domain: Option<&Axis>, codomain: Option<&Axis>) -> Result<Map> {
        let argument = self.get(name)?;
        argument.read(|value| self.machine.map(value, domain, codomain, argument.span))
    }

    pub fn vector(&mut self, name: &'static str, axis: Option<&Axis>) -> Result<Vector> {
        let argument = self.get(name)?;
        argument.read(|value| self.machine.vector(value, axis, argument.span))
    }

    /// Applies a function that was given as an argument.
    pub fn apply(&mut self, function: &Argument, arguments: &[Value]) -> Result<Value> {
        self.machine.callback(&function.value, arguments, function.span)
    }

    /// Whether all the claims that make up a property hold.
    pub fn decide(&self, claims: &[Claim], property: Property) -> Result<Value> {
        decide(claims, property, self.span, self.cx).map(Value::from)
    }
}

pub fn decide(claims: &[Claim], property: Property, span: Span, cx: &Context) -> Result<Truth> {
    let holds = claims.iter().try_fold(true, |so_far, claim| Ok::<_, Error>(so_far && claim.holds(cx)?))?;
    Ok(Truth::because(holds, span, Cause::Property(property)))
}
