//! The ways to say how an agent acts.

use super::{Distribution, Error, Result};
use crate::linear::{Element, Sequence};

/// Actions to play in turn, from time 0.
#[derive(Clone)]
pub struct Plan(pub Sequence);

impl Plan {
    pub fn at(&self, time: usize) -> Result<Element> {
        self.0.get(time).cloned().ok_or(Error::PlanRunsOut { actions: self.0.len() })
    }
}

pub enum Policy<'a, E> {
    /// Each available action is equally likely.
    Uniform,
    Plan(Plan),
    /// From what the agent goes by, a state or a history, to a distribution of actions.
    Rule(&'a mut dyn FnMut(&Element) -> std::result::Result<Distribution, E>),
}

impl<E: From<Error>> Policy<'_, E> {
    /// `None` stands for the uniform choice.
    pub(super) fn choice(
        &mut self,
        time: usize,
        known: impl FnOnce() -> Element,
    ) -> std::result::Result<Option<Distribution>, E> {
        Ok(match self {
            Self::Uniform => None,
            Self::Plan(plan) => Some(Distribution::Certain(plan.at(time)?)),
            Self::Rule(rule) => Some(rule(&known())?),
        })
    }
}
