//! The walks of a given length through a graph, counted and numbered without being listed.

use super::prefixes::Level;
use super::{Bulk, Element, Listing, PrefixTree, Result, Sequence};
use crate::exact::Context;
use crate::limits::LISTING;

/// An edge, by the positions of its label and of the node that it leads to.
#[derive(Clone, Copy)]
pub struct Step {
    pub label: usize,
    pub target: usize,
}

/// The sequences (node, label, node, …) that take `length` steps, or end sooner at a node without any.
///
/// They run in the dictionary order that the starts and each node's steps give.
pub struct Walks {
    nodes: Listing,
    labels: Listing,
    starts: Vec<usize>,
    steps: Vec<Vec<Step>>,
    /// `counts[k][node]` is the number of ways to go on from the node with `k` steps left.
    counts: Vec<Vec<usize>>,
}

impl Walks {
    pub fn new(
        nodes: Listing,
        labels: Listing,
        starts: Vec<usize>,
        steps: Vec<Vec<Step>>,
        length: usize,
    ) -> Result<Self> {
        let mut counts = vec![vec![1usize; steps.len()]];
        for left in 0..length {
            let onward = |steps: &Vec<Step>| {
                steps.iter().fold(0usize, |count, step| count.saturating_add(counts[left][step.target])).max(1)
            };
            LISTING.check((left + 1).saturating_mul(steps.len()))?;
            counts.push(steps.iter().map(onward).collect());
        }
        let walks = Self { nodes, labels, starts, steps, counts };
        LISTING.check(walks.count())?;
        Ok(walks)
    }

    /// The number of ways to go on from `node` at `time`.
    pub fn count_from(&self, node: usize, time: usize) -> usize {
        self.counts[self.length() - time][node]
    }

    pub(super) fn count(&self) -> usize {
        self.starts.iter().fold(0, |count, &start| count.saturating_add(self.count_from(start, 0)))
    }

    pub(super) fn bulk(&self) -> Bulk {
        Bulk::around([self.nodes.bulk(), self.labels.bulk()])
    }

    /// The steps that a walk can take from `node` at `time`.
    fn steps_from(&self, node: usize, time: usize) -> &[Step] {
        if time < self.length() { &self.steps[node] } else { &[] }
    }

    /// `None` if some walk ends early.
    pub(super) fn prefix_tree(&self) -> Option<PrefixTree> {
        let node = |node: usize| self.nodes.elements()[node].clone();
        let all_steps: Vec<Step> = self.steps.concat();
        let firsts: Vec<usize> =
            self.steps.iter().scan(0, |next, steps| Some(std::mem::replace(next, *next + steps.len()))).collect();
        let (mut level, mut ends) =
            Level::new([self.starts.iter().copied()].into_iter(), self.steps.len(), |start| vec![node(start)]);
        let mut levels = Vec::new();
        for _ in 0..self.length() {
            if ends.iter().any(|&end| self.steps[end].is_empty()) {
                return None;
            }
            let open = level
                .codes
                .iter()
                .map(|&code| ends[code as usize])
                .map(|end| firsts[end]..firsts[end] + self.steps[end].len());
            let items =
                |step: usize| vec![self.labels.elements()[all_steps[step].label].clone(), node(all_steps[step].target)];
            let (next, taken) = Level::new(open, all_steps.len(), items);
            ends = taken.into_iter().map(|step| all_steps[step].target).collect();
            levels.push(std::mem::replace(&mut level, next));
        }
        levels.push(level);
        Some(PrefixTree::new(levels))
    }

    pub(super) fn length(&self) -> usize {
        self.counts.len() - 1
    }

    pub(super) fn get(&self, mut position: usize) -> Sequence {
        let mut lands_on = |node: usize, time: usize| match position.checked_sub(self.count_from(node, time)) {
            Some(later) => {
                position = later;
                false
            }
            None => true,
        };
        let mut walk = Vec::with_capacity(2 * self.length().min(64) + 1);
        let mut next = self.starts.iter().copied().find(|&start| lands_on(start, 0));
        while let Some(node) = next {
            let time = walk.len() / 2;
            walk.push(self.nodes.elements()[node].clone());
            let step = self.steps_from(node, time).iter().find(|step| lands_on(step.target, time + 1));
            walk.extend(step.map(|step| self.labels.elements()[step.label].clone()));
            next = step.map(|step| step.target);
        }
        Sequence::new(walk)
    }

    pub(super) fn position(&self, walk: &[Element], cx: &Context) -> Result<Option<usize>> {
        let Some((first, rest)) = walk.split_first().filter(|(_, rest)| rest.len() % 2 == 0) else { return Ok(None) };
        let first = self.nodes.position(first, cx)?;
        let Some(start) = self.starts.iter().position(|&start| Some(start) == first) else { return Ok(None) };
        let mut position: usize = self.starts[..start].iter().map(|&start| self.count_from(start, 0)).sum();
        let mut node = self.starts[start];
        for (time, pair) in rest.chunks_exact(2).enumerate() {
            let wanted = (self.labels.position(&pair[0], cx)?, self.nodes.position(&pair[1], cx)?);
            let steps = self.steps_from(node, time);
            let Some(taken) = steps.iter().position(|step| (Some(step.label), Some(step.target)) == wanted) else {
                return Ok(None);
            };
            position += steps[..taken].iter().map(|step| self.count_from(step.target, time + 1)).sum::<usize>();
            node = steps[taken].target;
        }
        Ok(self.steps_from(node, rest.len() / 2).is_empty().then_some(position))
    }
}
