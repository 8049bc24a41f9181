//! `let` and the declarations.

use super::Run;
use crate::eval::error::{Error, Problem, Result};
use crate::eval::resolve::Resolver;
use crate::eval::value::Value;
use crate::syntax::Span;
use crate::syntax::tree::{Declaration, Expression, Name, Pattern, Sort};

impl Declaration {
    /// The value, if the statement has the form that its sort takes.
    pub(super) fn checked_value(&self) -> Result<&Expression> {
        let (form, sets, takes_parameters): (_, &[usize], _) = match self.sort {
            Sort::Set => ("set X = e", &[0], false),
            Sort::Vector => ("vector v : X = e", &[0, 1], true),
            Sort::Map => ("map A : X -> Y = e", &[0, 2], true),
            Sort::Space => ("space V : X = e", &[0, 1], true),
            Sort::Model => ("model M = (Ω, Λ, E, V)", &[0], true),
            Sort::Morphism => ("morphism Φ : M -> N = e", &[2], false),
        };
        let error = || Problem::Form(form).at(self.name.span);
        match &self.value {
            Some(_) if self.parameters.is_some() && !takes_parameters => {
                Err(error().hint("a family of these is a `let`"))
            }
            Some(value) if self.others.is_empty() && sets.contains(&self.sets.len()) => Ok(value),
            _ => Err(error()),
        }
    }
}

impl Run<'_> {
    /// Defines the name even if its value failed, so that later statements know why it is missing.
    pub(super) fn define(&mut self, name: &Name, value: Result<Value>) -> Result<()> {
        self.scopes.define(name, value.as_ref().ok().cloned(), None)?;
        value.map(drop)
    }

    pub(super) fn declare(&mut self, declaration: &Declaration, span: Span) -> Result<()> {
        for name in &declaration.others {
            self.scopes.define(name, None, None)?;
        }
        if declaration.sort == Sort::Morphism {
            return self.morphism(declaration, span);
        }
        let resolved =
            declaration.checked_value().and_then(|value| Resolver::declaration(declaration, value, &mut self.scopes));
        self.define(&declaration.name, resolved.and_then(|resolved| self.machine().run(&resolved)))
    }

    pub(super) fn define_let(&mut self, pattern: &Pattern, value: Option<&Expression>) -> Result<()> {
        let names = pattern.names();
        let settings: Vec<_> = names.iter().map(|name| self.setting_for(name)).collect();
        let is_replaced = !names.is_empty() && settings.iter().all(Option::is_some);
        let written = if is_replaced { Ok(Vec::new()) } else { self.parts(pattern, value) };
        let (mut parts, mut errors) = match written {
            Ok(parts) => (parts.into_iter(), Vec::new()),
            Err(error) => (Vec::new().into_iter(), vec![error]),
        };
        for (name, setting) in names.into_iter().zip(settings) {
            let part = parts.next();
            let value = setting.map_or(Ok(part), |value| value.map(Some)).unwrap_or_else(|error| {
                errors.push(error);
                None
            });
            errors.extend(self.scopes.define(name, value, None).err());
        }
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    /// The value that the command line gives to a top-level name.
    pub(super) fn setting_for(&mut self, name: &Name) -> Option<Result<Value>> {
        let setting = self.settings.iter_mut().find(|setting| setting.name == name.text && self.sections.is_empty())?;
        setting.used = true;
        let resolved = Resolver::expression(&setting.expression, &mut self.scopes);
        Some(resolved.and_then(|resolved| self.machine().run(&resolved)))
    }

    /// The values of the pattern's names, in their order.
    fn parts(&mut self, pattern: &Pattern, value: Option<&Expression>) -> Result<Vec<Value>> {
        let value = self.evaluate(value.ok_or_else(|| self.unfilled(pattern))?)?;
        let pattern = Resolver::top_pattern(pattern, &mut self.scopes)?;
        self.machine().in_frame(pattern.frame_size, |machine| {
            machine.bind(&pattern.code, value)?;
            Ok(machine.bindings([&pattern.code]).into_iter().map(|(_, part)| part).collect())
        })
    }

    fn unfilled(&self, pattern: &Pattern) -> Error {
        let names = pattern.names();
        let is_open = |name: &&&Name| !self.settings.iter().any(|setting| setting.used && setting.name == name.text);
        let name = names.iter().find(is_open).or(names.first()).map_or("_", |name| &name.text);
        let error = Problem::Blank(name.into()).at(pattern.span());
        match self.sections.is_empty() {
            true => error.hint(format!("give it a value with `--set {name}=…`")),
            false => error.hint("`--set` fills only the blanks outside sections, and `--answers` fills any"),
        }
    }
}
