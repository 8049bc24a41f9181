//! The walks of a given length through a graph, counted and numbered without being listed.

use super::prefixes::Level;
use super::{Bulk, Element, Forest, Listing, PrefixTree, Result, Sequence};
use crate::exact::Context;
use crate::limits::{LISTING, Limit};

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
    /// For each node, the position of the first walk that starts there.
    first_walk: Vec<Option<usize>>,
    count: usize,
}

impl Walks {
    pub fn new(
        nodes: Listing,
        labels: Listing,
        starts: Vec<usize>,
        steps: Vec<Vec<Step>>,
        length: usize,
    ) -> std::result::Result<Self, Limit> {
        let mut counts = vec![vec![1usize; steps.len()]];
        for left in 0..length {
            let onward = |steps: &Vec<Step>| {
                steps.iter().fold(0usize, |count, step| count.saturating_add(counts[left][step.target])).max(1)
            };
            LISTING.check((left + 1).saturating_mul(steps.len()))?;
            counts.push(steps.iter().map(onward).collect());
        }
        let (mut first_walk, mut count) = (vec![None; steps.len()], 0usize);
        for &start in &starts {
            first_walk[start] = Some(count);
            count = LISTING.check(count.saturating_add(counts[length][start]))?;
        }
        Ok(Self { nodes, labels, starts, steps, counts, first_walk, count })
    }

    /// The number of ways to go on from `node` at `time`.
    pub fn count_from(&self, node: usize, time: usize) -> usize {
        self.counts[self.length() - time][node]
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn bulk(&self) -> Bulk {
        Bulk::around([self.nodes.bulk(), self.labels.bulk()])
    }

    /// The steps that a walk can take from `node` at `time`.
    fn steps_from(&self, node: usize, time: usize) -> &[Step] {
        if time < self.length() { &self.steps[node] } else { &[] }
    }

    pub(super) fn forest(&self) -> Forest {
        let ends_early = self.steps.iter().any(Vec::is_empty);
        let lengths = if ends_early { 0 } else { self.length() }..=self.length();
        let trees: Vec<PrefixTree> = lengths.filter_map(|length| self.tree_of_length(length)).collect();
        if trees.len() == 1 {
            return Forest { trees, places: Vec::new() };
        }
        // Each tree keeps the order of the set, so it is enough to know how long each walk is.
        let (mut places, mut taken) = (Vec::with_capacity(self.count()), vec![0; trees.len()]);
        let mut open: Vec<(usize, usize)> = self.starts.iter().rev().map(|&start| (start, 0)).collect();
        while let Some((node, time)) = open.pop() {
            let steps = self.steps_from(node, time);
            open.extend(steps.iter().rev().map(|step| (step.target, time + 1)));
            if steps.is_empty() {
                let tree = trees.partition_point(|tree| tree.depth() <= time);
                places.push((tree as u32, taken[tree]));
                taken[tree] += 1;
            }
        }
        Forest { trees, places }
    }

    /// The walks that take exactly so many steps, if there are any.
    fn tree_of_length(&self, length: usize) -> Option<PrefixTree> {
        // `fits[k][node]` says that a walk can end exactly `k` steps after the node.
        let mut fits =
            vec![(0..self.steps.len()).map(|node| self.steps_from(node, length).is_empty()).collect::<Vec<_>>()];
        for left in 0..length {
            fits.push(self.steps.iter().map(|steps| steps.iter().any(|step| fits[left][step.target])).collect());
        }
        let node = |node: usize| self.nodes.elements()[node].clone();
        let all_steps: Vec<Step> = self.steps.concat();
        let numbers: Vec<_> = self
            .steps
            .iter()
            .scan(0, |next, steps| Some(std::mem::replace(next, *next + steps.len())..*next))
            .collect();
        let starts = self.starts.iter().copied().filter(|&start| fits[length][start]);
        let (mut level, mut ends) = Level::new([starts].into_iter(), self.steps.len(), |start| vec![node(start)]);
        let mut levels = Vec::new();
        for fits in fits[..length].iter().rev() {
            let onwards =
                |code: &u32| numbers[ends[*code as usize]].clone().filter(|&step| fits[all_steps[step].target]);
            let items =
                |step: usize| vec![self.labels.elements()[all_steps[step].label].clone(), node(all_steps[step].target)];
            let (next, taken) = Level::new(level.codes.iter().map(onwards), all_steps.len(), items);
            ends = taken.into_iter().map(|step| all_steps[step].target).collect();
            levels.push(std::mem::replace(&mut level, next));
        }
        levels.push(level);
        Some(PrefixTree::new(levels)).filter(|tree| tree.size() > 0)
    }

    pub(super) fn length(&self) -> usize {
        self.counts.len() - 1
    }

    pub(super) fn get(&self, position: usize) -> Sequence {
        let start = self.starts[self.starts.partition_point(|&start| self.first_walk[start] <= Some(position)) - 1];
        let mut position = position - self.first_walk[start].unwrap_or(0);
        let mut lands_on = |node: usize, time: usize| match position.checked_sub(self.count_from(node, time)) {
            Some(later) => {
                position = later;
                false
            }
            None => true,
        };
        let mut walk = Vec::with_capacity(2 * self.length().min(64) + 1);
        let mut next = Some(start);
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
        let Some(mut node) = self.nodes.position(first, cx)? else { return Ok(None) };
        let Some(&Some(mut position)) = self.first_walk.get(node) else { return Ok(None) };
        for (time, [label, target]) in rest.as_chunks().0.iter().enumerate() {
            let wanted = (self.labels.position(label, cx)?, self.nodes.position(target, cx)?);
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
