//! Trees of histories, with their policies and utilities. A history is known by its position in the tree.

use super::Error;
use crate::exact::{Context, Numbers, Scalar};
use crate::limits::{HISTORY_STEPS, POLICIES};
use crate::linear::{Bulk, Element, Listing, Sequence, Table};
use crate::theory::{self, Result, quoted};

pub struct Tree {
    /// Each comes after its prefixes, so the empty history is first.
    histories: Listing,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    parent: Option<usize>,
    actions: Listing,
    /// For each action, the histories that its observations make.
    children: Vec<Vec<usize>>,
}

/// A full or partial policy: the position of its action at each history where it picks one, by ascending history.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Choices(Vec<(usize, usize)>);

impl Choices {
    fn at(&self, history: usize) -> Option<usize> {
        self.0.binary_search_by_key(&history, |choice| choice.0).ok().map(|index| self.0[index].1)
    }

    pub fn extends(&self, other: &Self) -> bool {
        other.0.iter().all(|&(history, action)| self.at(history) == Some(action))
    }
}

/// The utility of each complete history, and of each other one whose completions all have the same.
pub struct Utility(Vec<Option<Scalar>>);

impl Utility {
    pub(super) fn on(&self, outcomes: &[usize], tree: &Tree) -> Result<Numbers> {
        let of =
            |&outcome: &usize| self.0[outcome].clone().ok_or_else(|| Error::UtilityBeyondPolicy(tree.quoted(outcome)));
        Ok(outcomes.iter().map(of).collect::<std::result::Result<_, _>>()?)
    }
}

fn items_of(history: &Element) -> Result<&Sequence> {
    let items = history.as_sequence().filter(|items| items.len() % 2 == 0);
    Ok(items.ok_or_else(|| Error::NotAHistory(quoted(history)))?)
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
    pub fn new(complete: impl IntoIterator<Item = Element>, cx: &Context) -> Result<Self> {
        let mut tree = Self { histories: Listing::of([Vec::new().into()], cx)?, nodes: vec![Node::default()] };
        let (mut ends, mut steps) = (Vec::new(), 0);
        for history in complete {
            let (items, mut node) = (items_of(&history)?, 0);
            for end in (2..=items.len()).step_by(2) {
                let child = tree.histories.insert(items[..end].to_vec().into(), cx)?;
                if child == tree.nodes.len() {
                    steps = HISTORY_STEPS.check(steps + end / 2)?;
                    tree.nodes.push(Node { parent: Some(node), ..Node::default() });
                    let Node { actions, children, .. } = &mut tree.nodes[node];
                    let action = actions.insert(items[end - 2].clone(), cx)?;
                    children.resize(actions.elements().len(), Vec::new());
                    children[action].push(child);
                }
                node = child;
            }
            ends.push(node);
        }
        if let Some(&inner) = ends.iter().find(|&&end| !tree.is_complete(end)) {
            let longer = tree.complete().find(|&other| tree.prefixes(other).any(|prefix| prefix == inner));
            return Err(
                Error::NotATree { whole: tree.quoted(inner), longer: tree.quoted(longer.unwrap_or(inner)) }.into()
            );
        }
        if ends.is_empty() { Err(Error::NoHistories.into()) } else { Ok(tree) }
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::behind([self.histories.bulk()])
    }

    pub fn history(&self, position: usize) -> &Element {
        &self.histories.elements()[position]
    }

    pub(super) fn quoted(&self, position: usize) -> String {
        quoted(self.history(position))
    }

    pub(super) fn find(&self, history: &Element, cx: &Context) -> Result<Option<usize>> {
        Ok(self.histories.position(history, cx)?)
    }

    pub fn position(&self, history: &Element, cx: &Context) -> Result<usize> {
        Ok(self.find(history, cx)?.ok_or_else(|| Error::UnknownHistory(quoted(history)))?)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn children(&self, history: usize) -> &[Vec<usize>] {
        &self.nodes[history].children
    }

    pub(super) fn is_complete(&self, history: usize) -> bool {
        self.children(history).is_empty()
    }

    pub(super) fn complete(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&history| self.is_complete(history))
    }

    /// From the history itself down to the empty one.
    pub(super) fn prefixes(&self, history: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(history), |&history| self.nodes[history].parent)
    }

    /// What follows `prefix` in a history that starts with it.
    pub(super) fn after(&self, prefix: usize, history: usize) -> Option<Element> {
        self.prefixes(history).find(|&other| other == prefix)?;
        let [prefix, history] = [prefix, history].map(|position| self.history(position).as_sequence());
        Some(history?[prefix?.len()..].to_vec().into())
    }

    pub(super) fn subtree(&self, prefix: usize, cx: &Context) -> Result<Self> {
        Self::new(self.complete().filter_map(|history| self.after(prefix, history)), cx)
    }

    /// All the full policies. The choices at earlier histories run slowest.
    pub fn policies(&self) -> Result<Vec<Choices>> {
        let mut counts = vec![1usize; self.len()];
        for history in (0..self.len()).rev().filter(|&history| !self.is_complete(history)) {
            let of_action =
                |children: &Vec<usize>| children.iter().fold(1usize, |all, &child| all.saturating_mul(counts[child]));
            counts[history] =
                POLICIES.check(self.children(history).iter().map(of_action).fold(0, usize::saturating_add))?;
        }
        let (mut policies, mut open, mut steps) = (Vec::new(), vec![(Vec::new(), vec![0])], 0);
        while let Some((mut picked, mut waiting)) = open.pop() {
            while let Some(history) = waiting.pop() {
                for (action, children) in self.children(history).iter().enumerate().rev() {
                    let mut other = (action > 0).then(|| (picked.clone(), waiting.clone()));
                    let (picked, waiting) =
                        other.as_mut().map_or((&mut picked, &mut waiting), |other| (&mut other.0, &mut other.1));
                    picked.push((history, action));
                    waiting.extend(children.iter().rev());
                    open.extend(other);
                }
            }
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
            let position = self.nodes[history].actions.position(&action, cx).map_err(theory::Error::from)?;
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
            actions[history] = Some(action).filter(|_| self.prefixes(history).all(|prefix| Some(prefix) != until));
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
        Some(&self.nodes[history].actions.elements()[policy.at(history)?])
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
            (self.history(history).clone(), self.nodes[history].actions.elements()[action].clone())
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
