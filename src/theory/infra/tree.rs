//! Trees of histories. A history is known by its position in the tree.

use super::Error;
use crate::exact::Context;
use crate::limits::HISTORY_STEPS;
use crate::linear::{Bulk, Element, Listing, Sequence};
use crate::theory::{Result, quoted};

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

pub(super) fn items_of(history: &Element) -> Result<&Sequence> {
    let items = history.as_sequence().filter(|items| items.len() % 2 == 0);
    Ok(items.ok_or_else(|| Error::NotAHistory(quoted(history)))?)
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

    pub(super) fn actions(&self, history: usize) -> &Listing {
        &self.nodes[history].actions
    }

    /// For each action, the histories that its observations make.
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
}
