//! Reading values as the policies, utilities and points of a belief function.

use super::coerce::entry;
use super::error::{At, Error, Result, wrong_kind};
use super::machine::Machine;
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::limits::MASSES;
use crate::linear::{Element, Listing, Table};
use crate::syntax::Span;
use crate::theory::infra::{Choices, Hypothesis, Measures, Point, Tree, Utility};
use std::sync::Arc;

impl Value {
    pub fn hypothesis(&self) -> Result<Arc<Hypothesis>> {
        if let Self::Hypothesis(hypothesis) = self {
            Ok(hypothesis.clone())
        } else {
            Err(wrong_kind("a hypothesis", self))
        }
    }

    pub fn policy_table(&self) -> Result<Table> {
        self.as_table().ok_or_else(|| wrong_kind("a policy, as a table from histories to actions", self))
    }

    /// The entries of a table or of a vector with labels. 0 has none.
    pub fn labelled_numbers(&self) -> Option<Result<Vec<(Element, Scalar)>>> {
        match self {
            Self::Vector(vector) => Some(Ok(vector.axis().labels()?.beginning().zip(vector.dense()).collect())),
            Self::Number(number) if number.vanishes() => Some(Ok(Vec::new())),
            _ => Some(self.as_table()?.entries().map(|(key, number)| Ok((key, entry(number)?))).collect()),
        }
    }

    /// An a-measure over the outcomes of a set.
    pub fn point(&self, like: &Measures, cx: &Context) -> Result<Point> {
        let (masses, constant) = match self {
            Self::Sequence(parts) if parts.len() == 2 => {
                (Self::from(&parts[0]).labelled_numbers(), parts[1].as_number().cloned())
            }
            // Or `(table, 0)` could pass for a list of two points.
            Self::Number(_) => (None, None),
            _ => (self.labelled_numbers(), Some(Scalar::ZERO)),
        };
        let not_a_point = || wrong_kind("a point: a table of masses, or (table, b)", self).hint(LISTS);
        let (masses, constant) = masses.zip(constant).ok_or_else(not_a_point)?;
        Ok(like.point(masses?, constant, cx)?)
    }

    /// A set of a-measures, or a list of its generators, over the outcomes of another.
    pub fn measures(&self, like: &Measures, cx: &Context) -> Result<Measures> {
        match self {
            Self::Measures(measures) => Ok(measures.over(like, cx)?),
            Self::Sequence(_) | Self::Set(_) => {
                let points = self.elements()?;
                MASSES.check(like.masses_in(points.len()))?;
                Ok(like.with(points.map(|point| Self::from(point).point(like, cx)).collect::<Result<_>>()?)?)
            }
            _ => Err(wrong_kind("a list of points", self).hint(LISTS)),
        }
    }
}

const LISTS: &str = "a list of one point is written `[table]` or `[(table, b)]`";

impl Machine<'_> {
    /// A policy as a table or a function. Its choices from `until` on are left out.
    pub fn choices(&mut self, policy: &Value, tree: &Tree, until: Option<usize>, span: Span) -> Result<Choices> {
        let cx = self.cx;
        if policy.as_function().is_none() {
            return Ok(tree.policy_of_table(&policy.policy_table()?, until, cx)?);
        }
        let pick = |history: usize| {
            let action = (Some(history) != until).then(|| self.callback(policy, &[tree.history(history).into()], span));
            Ok::<_, Error>(action.transpose()?.map(Value::into_member))
        };
        tree.policy(pick, cx)
    }

    pub fn utility(&mut self, utility: &Value, tree: &Tree, span: Span) -> Result<Utility> {
        let cx = self.cx;
        if utility.as_function().is_some() {
            return tree.utility(|history| self.callback(utility, &[history.into()], span)?.number().at(span), cx);
        }
        let given =
            utility.labelled_numbers().ok_or_else(|| wrong_kind("a utility, as a function or a table", utility))??;
        given.iter().try_for_each(|(history, _)| tree.must_be_complete(history, cx))?;
        let (keys, values): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        let keys = Listing::of(keys, cx)?;
        tree.utility(|history| Ok(keys.position(history, cx)?.map_or(Scalar::ZERO, |key| values[key].clone())), cx)
    }
}
