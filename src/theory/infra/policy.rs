//! The deterministic policies of a tree, full or partial, and their tables.

use super::tree::items_of;
use super::{Error, Tree};
use crate::exact::Context;
use crate::limits::{HISTORY_STEPS, POLICIES};
use crate::linear::{Element, Listing, Table};
use crate::theory::{self, Result, quoted};

/// A full or partial policy: the position of its action at each history where it picks one, by ascending history.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Choices(Vec<(usize, usize)>);

impl Choices {
    fn at(&self, history: usize) -> Option<usize> {
        self.0.binary_search_by_key(&history, |choice| choice.0).ok().map(|index| self.0[index].1)
    }

    pub(super) fn extends(&self, other: &Self) -> bool {
        other.0.iter().all(|&(history, action)| self.at(history) == Some(action))
    }
}

/// What follows the prefix, if the history starts with it.
fn rest_of<'a>(history: &'a [Element], prefix: &[Element], cx: &Context) -> Result<Option<&'a [Element]>> {
    let Some((front, rest)) = history.split_at_checked(prefix.len()) else { return Ok(None) };
    Ok(Element::from(front.to_vec()).equals(&prefix.to_vec().into(), cx)?.then_some(rest))
}

/// The policy that follows `off`, but `after` from the history on.
pub fn glue(off: &Table, history: &Element, after: &Table, cx: &Context) -> Result<Table> {
    let (prefix, mut keys, mut actions) = (items_of(history)?, Listing::default(), Vec::new());
    for end in (0..prefix.len()).step_by(2) {
        if !off.get(&prefix[..end].to_vec().into(), cx)?.map_or(Ok(false), |action| action.equals(&prefix[end], cx))? {
            return Err(Error::OffAvoids(quoted(history)).into());
        }
    }
    for (key, action) in off.entries() {
        if rest_of(items_of(&key)?, prefix, cx)?.is_none() {
            keys.insert(key, cx)?;
            actions.push(action.clone());
        }
    }
    for (key, action) in after.entries() {
        keys.insert([&prefix[..], items_of(&key)?].concat().into(), cx)?;
        actions.push(action.clone());
    }
    Ok(Table::new(keys.into(), actions))
}

impl Tree {
    /// All the full policies. The choices at earlier histories run slowest.
    pub fn policies(&self) -> Result<Vec<Choices>> {
        let mut counts = vec![1usize; self.len()];
        for history in (0..self.len()).rev().filter(|&history| !self.is_complete(history)) {
            let of_action =
                |children: &Vec<usize>| children.iter().fold(1usize, |all, &child| all.saturating_mul(counts[child]));
            counts[history] =
                POLICIES.check(self.children(history).iter().map(of_action).fold(0, usize::saturating_add))?;
        }
        // A draft has its choices so far, and the histories that it reaches and has yet to choose at.
        let play = |(picked, waiting): &mut (Vec<_>, Vec<usize>), history: usize, action: usize| {
            picked.push((history, action));
            waiting.extend(self.children(history)[action].iter().rev());
        };
        let (mut policies, mut drafts, mut steps) = (Vec::new(), vec![(Vec::new(), vec![0])], 0);
        while let Some(mut draft) = drafts.pop() {
            while let Some(history) = draft.1.pop() {
                for action in (1..self.children(history).len()).rev() {
                    let mut other = draft.clone();
                    play(&mut other, history, action);
                    drafts.push(other);
                }
                if !self.is_complete(history) {
                    play(&mut draft, history, 0);
                }
            }
            let (mut picked, _) = draft;
            steps = HISTORY_STEPS.check(steps + picked.len())?;
            picked.sort_unstable();
            policies.push(Choices(picked));
        }
        Ok(policies)
    }

    /// The policy that plays what `pick` gives, at each history that it reaches.
    pub fn policy<E: From<theory::Error>>(
        &self,
        mut pick: impl FnMut(usize) -> std::result::Result<Option<Element>, E>,
        cx: &Context,
    ) -> std::result::Result<Choices, E> {
        let (mut picked, mut waiting) = (Vec::new(), vec![0]);
        while let Some(history) = waiting.pop() {
            let action = if self.is_complete(history) { None } else { pick(history)? };
            let Some(action) = action else { continue };
            let unavailable = || Error::Unavailable { action: quoted(&action), history: self.quoted(history) }.into();
            let position = self.actions(history).position(&action, cx).map_err(theory::Error::from)?;
            let position = position.ok_or_else(unavailable)?;
            picked.push((history, position));
            waiting.extend(&self.children(history)[position]);
        }
        picked.sort_unstable();
        Ok(Choices(picked))
    }

    /// Choices on branches that the policy avoids mean nothing, nor do those from `until` on.
    pub fn policy_of_table(&self, table: &Table, until: Option<usize>, cx: &Context) -> Result<Choices> {
        let mut actions = vec![None; self.len()];
        for (key, action) in table.entries() {
            let history = self.position(&key, cx)?;
            if self.is_complete(history) {
                return Err(Error::Unavailable { action: quoted(action), history: quoted(&key) }.into());
            }
            actions[history] = self.prefixes(history).all(|prefix| Some(prefix) != until).then_some(action);
        }
        let policy = self.policy(|history| Result::Ok(actions[history].cloned()), cx)?;
        let outcomes = self.outcomes(&policy);
        for later in (0..self.len()).filter(|&history| actions[history].is_some()) {
            if let Some(earlier) = self.prefixes(later).find(|prefix| outcomes.binary_search(prefix).is_ok()) {
                return Err(Error::Gap { earlier: self.quoted(earlier), later: self.quoted(later) }.into());
            }
        }
        Ok(policy)
    }

    /// The policy, without its choices from the history on.
    pub(super) fn until(&self, policy: &Choices, history: usize) -> Choices {
        let is_kept = |&(at, _): &(usize, usize)| self.prefixes(at).all(|prefix| prefix != history);
        Choices(policy.0.iter().copied().filter(is_kept).collect())
    }

    pub(super) fn action(&self, policy: &Choices, history: usize) -> Option<&Element> {
        Some(&self.actions(history).elements()[policy.at(history)?])
    }

    /// The policy as a table from histories to actions.
    pub fn table(&self, policy: &Choices, cx: &Context) -> Result<Table> {
        self.table_of(policy.0.iter(), cx)
    }

    /// The same, without the histories at which there is only one action.
    pub fn decisions(&self, policy: &Choices, cx: &Context) -> Result<Table> {
        self.table_of(policy.0.iter().filter(|(history, _)| self.children(*history).len() > 1), cx)
    }

    fn table_of<'a>(&self, choices: impl Iterator<Item = &'a (usize, usize)>, cx: &Context) -> Result<Table> {
        let entry = |&(history, action): &(usize, usize)| {
            (self.history(history).clone(), self.actions(history).elements()[action].clone())
        };
        let (keys, actions): (Vec<_>, _) = choices.map(entry).unzip();
        Ok(Table::new(Listing::of(keys, cx)?.into(), actions))
    }

    /// F(ρ): the histories that the policy reaches and picks nothing at, in ascending order.
    pub(super) fn outcomes(&self, policy: &Choices) -> Vec<usize> {
        let reached =
            policy.0.iter().flat_map(|&(history, action)| &self.children(history)[action]).copied().chain([0]);
        let mut outcomes: Vec<_> = reached.filter(|&history| policy.at(history).is_none()).collect();
        outcomes.sort_unstable();
        outcomes
    }

    /// An `off` policy stops at the history and at no other incomplete one.
    pub fn must_be_off(&self, off: &Choices, history: usize) -> Result<()> {
        let outcomes = self.outcomes(off);
        if !outcomes.contains(&history) {
            return Err(Error::OffAvoids(self.quoted(history)).into());
        }
        let open = outcomes.into_iter().find(|&outcome| outcome != history && !self.is_complete(outcome));
        open.map_or(Ok(()), |open| Err(Error::OffIsPartial(self.quoted(open)).into()))
    }
}
