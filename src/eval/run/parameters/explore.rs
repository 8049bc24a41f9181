//! Runs a statement in one cell after another, until the cells cover all values of its parameters.

use super::Run;
use crate::eval::error::{At, Result};
use crate::eval::recipe::Recipe;
use crate::eval::scope::{Definition, Scopes};
use crate::eval::value::Value;
use crate::exact::{Cell, Context, Explored, Parameter};
use crate::limits::PARAMETER_CASES;
use crate::outcome::{Event, Outcome};
use crate::syntax::tree::Name;
use rustc_hash::FxHashMap;
use std::mem::take;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// No witness is built, since its own branches would cut the cell further.
    Decide,
    /// A parameter keeps its name even at a point, so that one formula can serve for neighbouring cells.
    Show,
    Explain,
}

/// What a statement does throughout a cell.
#[derive(Clone)]
pub struct Case {
    pub cell: Cell,
    /// With this, the events say nothing about the cell.
    pub unsettled: Option<String>,
    pub events: Arc<[Event]>,
    /// Whether the statement ran to its end, and gave a value to all that it defines.
    pub completed: bool,
}

pub struct Exploration<'a> {
    pub recipe: &'a Recipe,
    ingredients: Vec<Arc<Recipe>>,
    /// The declarations, in the order of the cells' ranges.
    declared: Vec<Arc<Recipe>>,
    pub parameters: Vec<Parameter>,
    pub cases: Vec<Case>,
}

impl Exploration<'_> {
    pub fn unsettled(&self) -> Option<&String> {
        self.cases.iter().find_map(|case| case.unsettled.as_ref())
    }
}

impl Run<'_> {
    /// A condition that is hard in one order of the parameters may be linear in another.
    pub(super) fn explore<'r>(&mut self, recipe: &'r Recipe, purpose: Purpose) -> Result<Exploration<'r>> {
        let ingredients = recipe.ingredients();
        let mut declared: Vec<_> = ingredients.iter().filter(|recipe| recipe.parameter.is_some()).cloned().collect();
        let mut in_order = |declared: &[Arc<Recipe>]| {
            let (ingredients, declared) = (ingredients.clone(), declared.to_vec());
            let parameters = Self::told_apart(&declared);
            self.cover(Exploration { recipe, ingredients, declared, parameters, cases: Vec::new() }, purpose)
        };
        let first = in_order(&declared)?;
        for _ in (1..declared.len()).filter(|_| first.unsettled().is_some()) {
            declared.rotate_left(1);
            if let Some(settled) = in_order(&declared).ok().filter(|other| other.unsettled().is_none()) {
                return Ok(settled);
            }
        }
        Ok(first)
    }

    /// Parameters that share a name, as one that shadows another does, are numbered in the order of the file.
    fn told_apart(declared: &[Arc<Recipe>]) -> Vec<Parameter> {
        let all = || declared.iter().filter_map(|recipe| Some((recipe.order, recipe.parameter.as_ref()?)));
        let named = |(order, parameter): (usize, &Parameter)| {
            let namesakes = || all().filter(|(_, other)| other.name == parameter.name);
            let number = namesakes().filter(|(other, _)| *other <= order).count();
            let name = if namesakes().count() > 1 {
                format!("{}#{number}", parameter.name).into()
            } else {
                parameter.name.clone()
            };
            Parameter { name, ..parameter.clone() }
        };
        all().map(named).collect()
    }

    fn cover<'r>(&mut self, mut exploration: Exploration<'r>, purpose: Purpose) -> Result<Exploration<'r>> {
        let mut waiting = Cell::covering(&exploration.parameters)?;
        waiting.reverse();
        while let Some(cell) = waiting.pop() {
            let (case, explored) = self.run_within(&exploration, cell, purpose)?;
            let served: Vec<_> = waiting.extract_if(.., |other| explored.also_serves(other)).collect();
            exploration
                .cases
                .extend(explored.alike.into_iter().chain(served).map(|cell| Case { cell, ..case.clone() }));
            waiting.extend(explored.others);
            PARAMETER_CASES.check(exploration.cases.len() + waiting.len())?;
        }
        Ok(exploration)
    }

    /// The case of some part of the cell, and what became of the whole.
    pub(super) fn run_within(
        &mut self,
        exploration: &Exploration,
        cell: Cell,
        purpose: Purpose,
    ) -> Result<(Case, Explored)> {
        let values = if purpose == Purpose::Show { cell.variables() } else { cell.values()? };
        let cx = Context::within(cell)?;
        let mut run = Run {
            sources: take(&mut self.sources),
            settings: take(&mut self.settings),
            marking: take(&mut self.marking),
            ..Run::new(&cx, self.files, &mut *self.observe)
        };
        (run.is_observed, run.explains) = (false, false);
        let mut made: FxHashMap<(usize, String), Definition> = FxHashMap::default();
        for ingredient in &exploration.ingredients {
            let position = exploration.declared.iter().position(|declared| declared.order == ingredient.order);
            run.follow(ingredient, &made, position.map(|position| values[position].clone().into()));
            for name in ingredient.statement.kind.defined_names() {
                made.extend(
                    run.scopes.get(&name.text).map(|found| ((ingredient.order, name.text.clone()), found.clone())),
                );
            }
        }
        // A claim that an ingredient makes has had its own report, but an error must not be lost.
        run.outcome.events.retain(|event| matches!(event, Event::Error(_)));
        run.explains = purpose == Purpose::Explain;
        let ran = run.follow(exploration.recipe, &made, None);
        let has_value = |name: &&Name| run.scopes.get(&name.text).is_some_and(|found| found.value.is_some());
        let completed = ran && exploration.recipe.statement.kind.defined_names().iter().all(has_value);
        *self.scopes.exact_floats.get_mut() |= *run.scopes.exact_floats.get_mut();
        let Run { sources, settings, marking, outcome: Outcome { events, .. }, .. } = run;
        (self.sources, self.settings, self.marking) = (sources, settings, marking);
        let explored = cx.finish();
        let (cell, unsettled) = (explored.alike.first().cloned().unwrap_or_default(), explored.unsettled.clone());
        Ok((Case { cell, unsettled, events: events.into(), completed }, explored))
    }

    /// Runs the recipe's statement, or gives a parameter its value. It says whether there was no error.
    fn follow(&mut self, recipe: &Recipe, made: &FxHashMap<(usize, String), Definition>, value: Option<Value>) -> bool {
        let current = |(name, used): (&String, &Definition)| {
            let remade = used.recipe.as_ref().and_then(|recipe| made.get(&(recipe.order, name.clone())));
            (name.clone(), remade.map_or_else(|| used.clone(), |remade| remade.in_place_of(used)))
        };
        (self.scopes, self.sections) = (Scopes::inside(recipe.uses.iter().map(current)), recipe.sections.clone());
        let result = match (value, &recipe.statement.kind.defined_names()[..]) {
            (Some(value), [name]) => self.define(name, Ok(value)),
            _ => self.statement(&recipe.statement).map(drop),
        };
        result.at(recipe.statement.span).inspect_err(|error| self.report(error)).is_ok()
    }
}
