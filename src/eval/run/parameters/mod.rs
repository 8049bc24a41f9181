//! `param`, and the statements that depend on one.

mod explore;
mod verdicts;

use super::Run;
use crate::eval::error::{At, Problem, Result};
use crate::eval::recipe::Recipe;
use crate::eval::resolve::Resolver;
use crate::eval::scope::Definition;
use crate::eval::value::Value;
use crate::exact::{Parameter, Rational};
use crate::syntax::tree::{Bound, DiagramItem, Name, Sort, Statement, StatementKind};
use std::collections::BTreeMap;
use std::sync::Arc;

impl StatementKind {
    fn defined_names(&self) -> Vec<&Name> {
        match self {
            Self::Let { pattern, .. } => pattern.names(),
            Self::Declaration(declaration) => [&declaration.name].into_iter().chain(&declaration.others).collect(),
            Self::Diagram { name, .. } | Self::Parameter { name, .. } => vec![name],
            _ => Vec::new(),
        }
    }
}

fn fixed(value: &Value) -> Result<Rational> {
    value.number()?.constant().cloned().ok_or_else(|| Problem::Parameter("this must be a fixed number").into())
}

impl Run<'_> {
    pub(super) fn parameter(&mut self, statement: &Statement, name: &Name, range: Option<&[Bound; 2]>) -> Result<()> {
        let (parameter, setting) = (self.range(name, range), self.setting_for(name));
        match (parameter, setting) {
            (Err(error), _) => self.define(name, Err(error)),
            (Ok(parameter), Some(setting)) => {
                let in_range = |value: Value| match parameter.admits(&fixed(&value)?) {
                    true => Ok(value),
                    false => Err(Problem::Parameter("`--set` gives this parameter a value outside its range").into()),
                };
                self.define(name, setting.and_then(in_range).at(name.span))
            }
            (Ok(parameter), None) => {
                self.has_parameters = true;
                let recipe = Recipe { parameter: Some(parameter), ..self.recipe(statement, BTreeMap::new()) };
                self.scopes.define_by(name, Some(Arc::new(recipe)))
            }
        }
    }

    fn range(&mut self, name: &Name, range: Option<&[Bound; 2]>) -> Result<Parameter> {
        if self.theorem.is_some() {
            return Err(Problem::Parameter("`param` cannot stand inside a `theorem`").into());
        }
        let mut parameter = Parameter { name: name.text.as_str().into(), low: None, high: None };
        let Some([low, high]) = range else { return Ok(parameter) };
        (parameter.low, parameter.high) = (self.end(low, "-inf")?, self.end(high, "inf")?);
        match (&parameter.low, &parameter.high) {
            (Some((from, _)), Some((to, _))) if from >= to => {
                Err(Problem::Parameter("the range of a parameter must end above its start")
                    .at(low.value.span.to(high.value.span)))
            }
            _ => Ok(parameter),
        }
    }

    fn end(&mut self, bound: &Bound, infinite: &str) -> Result<Option<(Rational, bool)>> {
        if self.sources.text(bound.value.span).replace(' ', "") == infinite && self.scopes.get("inf").is_none() {
            return Ok(None);
        }
        Ok(Some((fixed(&self.evaluate(&bound.value)?).at(bound.value.span)?, bound.closed)))
    }

    fn recipe(&self, statement: &Statement, uses: BTreeMap<String, Definition>) -> Recipe {
        let (order, statement, sections) = (self.scopes.count(), statement.clone(), self.sections.clone());
        Recipe { order, statement, sections, uses, parameter: None }
    }

    /// Runs the statement for all values of its parameters, and says whether it has any.
    pub(super) fn run_if_parametric(&mut self, statement: &Statement) -> Result<bool> {
        if !self.has_parameters || self.theorem.is_some() {
            return Ok(false);
        }
        self.scopes.start_survey();
        let resolved = self.resolve_only(&statement.kind);
        let uses = self.scopes.finish_survey();
        // Resolving a `set` makes its labels, after which a fault among them would not show again.
        if let (Err(error), StatementKind::Declaration(declaration)) = (resolved, &statement.kind)
            && declaration.sort == Sort::Set
        {
            return self.define(&declaration.name, Err(error)).map(|()| true);
        }
        if uses.values().all(|used| used.recipe.is_none()) {
            return Ok(false);
        }
        let recipe = Arc::new(self.recipe(statement, uses));
        let is_defined = self.for_all_values(&recipe);
        let usable = matches!(is_defined, Ok(true)).then_some(recipe);
        let defined: Vec<_> = statement
            .kind
            .defined_names()
            .into_iter()
            .map(|name| self.scopes.define_by(name, usable.clone()))
            .collect();
        is_defined.and(defined.into_iter().collect::<Result<()>>()).map(|()| true)
    }

    /// Looks up every name that running the statement would.
    fn resolve_only(&mut self, statement: &StatementKind) -> Result<()> {
        let mut expressions = Vec::new();
        match statement {
            StatementKind::Let { pattern, value } => {
                let (names, is_outermost) = (pattern.names(), self.sections.is_empty());
                let settings = self
                    .settings
                    .iter()
                    .filter(|setting| is_outermost && names.iter().any(|name| name.text == setting.name));
                expressions.extend(settings.map(|setting| &setting.expression));
                let is_replaced = !names.is_empty() && expressions.len() == names.len();
                expressions.extend(value.iter().filter(|_| !is_replaced));
            }
            StatementKind::Declaration(declaration) if declaration.sort == Sort::Morphism => {
                expressions.extend(declaration.sets.iter().chain(&declaration.value));
            }
            StatementKind::Declaration(declaration) => {
                Resolver::declaration(declaration, declaration.checked_value()?, &mut self.scopes)?;
            }
            StatementKind::Diagram { items, .. } => {
                for item in items {
                    let names = match item {
                        DiagramItem::Bare(name) => vec![name],
                        DiagramItem::Arrow { from, to, map } => {
                            expressions.push(map);
                            vec![from, to]
                        }
                    };
                    for name in names {
                        self.scopes.get(&name.text);
                    }
                }
            }
            StatementKind::Claim { body, .. } => expressions.push(body),
            _ => {}
        }
        let resolved: Vec<_> = expressions
            .into_iter()
            .map(|expression| Resolver::expression(expression, &mut self.scopes).map(drop))
            .collect();
        resolved.into_iter().collect()
    }
}
