//! Utilities, which send the complete histories of a tree to [0, 1].

use super::{Error, Tree};
use crate::exact::{Context, Numbers, Scalar};
use crate::linear::Element;
use crate::theory::{self, Result, quoted};

/// The utility of each complete history, and of each other one whose completions all have the same.
pub struct Utility(Vec<Option<Scalar>>);

impl Utility {
    pub(super) fn on(&self, outcomes: &[usize], tree: &Tree) -> Result<Numbers> {
        let of =
            |&outcome: &usize| self.0[outcome].clone().ok_or_else(|| Error::UtilityBeyondPolicy(tree.quoted(outcome)));
        Ok(outcomes.iter().map(of).collect::<std::result::Result<_, _>>()?)
    }
}

impl Tree {
    /// Keys that a table of utilities may have.
    pub fn must_be_complete(&self, history: &Element, cx: &Context) -> Result<()> {
        let position = self.find(history, cx)?.filter(|&position| self.is_complete(position));
        Ok(position.map(drop).ok_or_else(|| Error::NotComplete(quoted(history)))?)
    }

    pub fn utility<E: From<theory::Error>>(
        &self,
        mut of: impl FnMut(&Element) -> std::result::Result<Scalar, E>,
        cx: &Context,
    ) -> std::result::Result<Utility, E> {
        let mut values = vec![None; self.len()];
        for history in self.complete() {
            values[history] = Some(self.within_range(of(self.history(history))?, history, cx)?);
        }
        for history in (0..self.len()).rev().filter(|&history| !self.is_complete(history)) {
            let mut later = self.children(history).iter().flatten().map(|&child| values[child].as_ref());
            let first = later.next().flatten();
            values[history] = first
                .filter(|first| later.all(|other| other.is_some_and(|other| other.is_written_like(first))))
                .cloned();
        }
        Ok(Utility(values))
    }

    fn within_range(&self, utility: Scalar, history: usize, cx: &Context) -> Result<Scalar> {
        match cx.sign(&utility)?.is_ge() && cx.compare(&utility, &Scalar::ONE)?.is_le() {
            true => Ok(utility),
            false => Err(Error::UtilityOutOfRange { history: self.quoted(history), utility: quoted(&utility) }.into()),
        }
    }
}
