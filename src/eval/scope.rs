//! The definitions of a file and of its open sections.

use super::error::{Problem, Result};
use super::journal::Journal;
use super::recipe::Recipe;
use super::truth::Truth;
use super::value::Value;
use crate::syntax::{Span, tree::Name};
use crate::theory::Model;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// The models that a morphism joins, with their names.
pub type Ends = [(String, Arc<Model>); 2];

#[derive(Clone)]
pub struct Definition {
    /// `None` if the statement failed, so that nothing falls back on an outer meaning of the name.
    pub value: Option<Value>,
    pub span: Span,
    /// How many definitions came before it.
    pub order: usize,
    pub ends: Option<Ends>,
    /// In place of a value, if that depends on a parameter.
    pub recipe: Option<Arc<Recipe>>,
    exact_floats: bool,
    rests_on_answer: bool,
    /// The summary of its statement's journal.
    solved: Option<Truth>,
}

impl Definition {
    /// This value, with the place of the definition that it was made from.
    pub fn in_place_of(&self, original: &Self) -> Self {
        Self { order: original.order, ..self.clone() }
    }
}

pub struct Scopes {
    /// The innermost comes last.
    open: Vec<FxHashMap<String, Definition>>,
    defined: usize,
    /// How many names have been offered as the right spelling of an unknown one.
    offered: usize,
    /// During a survey, the definitions that have been looked up.
    survey: Option<Mutex<BTreeMap<String, Definition>>>,
    /// Whether the current statement rests on `floats: "exact"`, itself or through a name that it uses.
    pub exact_floats: AtomicBool,
    /// Whether the current statement is an answer from a submission, or uses one through any chain of names.
    pub rests_on_answer: AtomicBool,
    /// Whether a name with no value hides no unknown name after it. A sheet's open blanks must not hide its typos.
    pub looks_past_failures: bool,
    /// That of the current statement. It stays empty unless a certificate was asked for.
    pub journal: Journal,
}

impl Default for Scopes {
    fn default() -> Self {
        Self {
            open: vec![FxHashMap::default()],
            defined: 0,
            offered: 0,
            survey: None,
            exact_floats: AtomicBool::new(false),
            rests_on_answer: AtomicBool::new(false),
            looks_past_failures: false,
            journal: Journal::default(),
        }
    }
}

impl Scopes {
    /// An empty scope, with these definitions around it.
    pub fn inside(definitions: impl Iterator<Item = (String, Definition)>) -> Self {
        Self { open: vec![definitions.collect(), FxHashMap::default()], ..Self::default() }
    }

    /// How many definitions there have been.
    pub fn count(&self) -> usize {
        self.defined
    }

    pub fn start_survey(&mut self) {
        self.survey = Some(Mutex::default());
    }

    pub fn is_surveyed(&self) -> bool {
        self.survey.is_some()
    }

    pub fn finish_survey(&mut self) -> BTreeMap<String, Definition> {
        self.survey.take().unwrap_or_default().into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(&mut self) {
        self.open.push(FxHashMap::default());
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// Closes so many of the innermost scopes, until they are restored.
    pub fn set_aside(&mut self, count: usize) -> Vec<FxHashMap<String, Definition>> {
        self.open.split_off(self.open.len().saturating_sub(count))
    }

    pub fn restore(&mut self, scopes: Vec<FxHashMap<String, Definition>>) {
        self.open.extend(scopes);
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        let definition = self.open.iter().rev().find_map(|scope| scope.get(name))?;
        self.exact_floats.fetch_or(definition.exact_floats, Relaxed);
        definition.solved.iter().for_each(|solved| self.journal.add(solved.clone()));
        self.rests_on_answer.fetch_or(definition.rests_on_answer, Relaxed);
        if let Some(survey) = &self.survey {
            survey.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), definition.clone());
        }
        Some(definition)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.open.iter().flat_map(|scope| scope.keys().map(String::as_str))
    }

    /// The names to compare with a misspelt one. They run out, so that many errors among many names stay quick.
    pub fn spellings(&mut self) -> impl Iterator<Item = &str> {
        const MOST: usize = 1_000_000;
        let is_spent = self.offered > MOST;
        self.offered += self.open.iter().map(FxHashMap::len).sum::<usize>();
        self.names().take(if is_spent { 0 } else { usize::MAX })
    }

    /// Defining a name twice is an error, after which neither meaning stands.
    pub fn define(&mut self, name: &Name, value: Option<Value>, ends: Option<Ends>) -> Result<()> {
        let Some(scope) = self.open.last_mut() else { return Ok(()) };
        if let Some(earlier) = scope.get_mut(&name.text) {
            earlier.recipe = None;
            let as_label = matches!(earlier.value.take(), Some(Value::Label(label)) if label.text() == name.text);
            let note = if as_label { "it is a label from here" } else { "it is first defined here" };
            return Err(Problem::Redefined(name.text.clone()).at(name.span).note(note.into(), Some(earlier.span)));
        }
        let (exact_floats, rests_on_answer) = (self.exact_floats.load(Relaxed), self.rests_on_answer.load(Relaxed));
        scope.insert(
            name.text.clone(),
            Definition {
                value,
                span: name.span,
                order: self.defined,
                ends,
                recipe: None,
                exact_floats,
                rests_on_answer,
                solved: self.journal.summary(),
            },
        );
        self.defined += 1;
        Ok(())
    }

    pub fn define_by(&mut self, name: &Name, recipe: Option<Arc<Recipe>>) -> Result<()> {
        self.define(name, None, None)?;
        if let Some(definition) = self.open.last_mut().and_then(|scope| scope.get_mut(&name.text)) {
            definition.recipe = recipe;
        }
        Ok(())
    }
}
