//! A union of cells in words, with neighbours merged.

use super::{Cell, End, Parameter, Range, Variable};
use crate::exact::Scalar;

#[derive(Clone)]
struct Edge {
    end: End,
    written: String,
    closed: bool,
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        self.closed == other.closed && self.written == other.written
    }
}

impl Edge {
    fn new(end: &End, closed: bool) -> Self {
        Self { end: end.clone(), written: end.to_string(), closed }
    }

    /// The edge where one parameter is at a point, if it has a value there.
    fn at(&self, index: usize, point: &Scalar) -> Option<Self> {
        let End::Value(value) = &self.end else { return Some(self.clone()) };
        let fixed = |variable: &Variable| match variable.index == index {
            true => point.clone(),
            false => variable.into(),
        };
        Some(Self::new(&End::Value(value.at(&fixed).ok()?), self.closed))
    }
}

type Interval = [Option<Edge>; 2];

fn interval(range: &Range) -> Interval {
    match range {
        Range::Point(point) => [Some(Edge::new(point, true)), Some(Edge::new(point, true))],
        Range::Between(low, high) => [low, high].map(|end| end.as_ref().map(|end| Edge::new(end, false))),
    }
}

/// Whether the later intervals of `wide` are those of `narrow`, at the one point that `narrow` allows at `index`.
fn reaches(wide: &[Interval], narrow: &[Interval], index: usize) -> bool {
    let [low @ Some(Edge { end: End::Value(point), closed: true, .. }), high] = &narrow[index] else { return false };
    let same = |edges: (&Option<Edge>, &Option<Edge>)| match edges {
        (Some(a), Some(b)) => a.at(index, point).is_some_and(|a| Some(a) == b.at(index, point)),
        (a, b) => a == b,
    };
    low == high && wide[index + 1..].iter().flatten().zip(narrow[index + 1..].iter().flatten()).all(same)
}

/// The union, if `second` goes on where `first` stops in one parameter, and is the same in the others.
fn joined(first: &[Interval], second: &[Interval], index: usize) -> Option<Vec<Interval>> {
    let (stop, start) = (first[index][1].as_ref()?, second[index][0].as_ref()?);
    if stop.closed == start.closed || stop.written != start.written || first[..index] != second[..index] {
        return None;
    }
    let mut union = if first[index + 1..] == second[index + 1..] || reaches(first, second, index) {
        first.to_vec()
    } else {
        reaches(second, first, index).then(|| second.to_vec())?
    };
    union[index] = [first[index][0].clone(), second[index][1].clone()];
    Some(union)
}

fn merge(boxes: &mut Vec<Vec<Interval>>, index: usize) {
    let mut first = 0;
    while first < boxes.len() {
        match (0..boxes.len()).find_map(|second| Some((second, joined(&boxes[first], &boxes[second], index)?))) {
            Some((second, union)) => {
                boxes[first] = union;
                boxes.remove(second);
                first -= usize::from(second < first);
            }
            None => first += 1,
        }
    }
}

/// What the interval says beyond the parameter's own range.
fn condition(parameter: &Parameter, interval: &Interval) -> Option<String> {
    let [low, high] = &interval.clone().map(|edge| edge.map(|edge| (edge.written, edge.closed)));
    let name = &parameter.name;
    if let Some((point, true)) = low.as_ref().filter(|_| low == high) {
        return Some(format!("{name} = {point}"));
    }
    let [low, high] = [(low, &parameter.low), (high, &parameter.high)].map(|(edge, declared)| {
        edge.clone().filter(|edge| declared.as_ref().is_none_or(|(end, closed)| *edge != (end.to_string(), *closed)))
    });
    let below = |closed| if closed { '≤' } else { '<' };
    match (low, high) {
        (None, None) => None,
        (Some((low, closed)), None) => Some(format!("{name} {} {low}", if closed { '≥' } else { '>' })),
        (None, Some((high, closed))) => Some(format!("{name} {} {high}", below(closed))),
        (Some((low, from)), Some((high, to))) => Some(format!("{low} {} {name} {} {high}", below(from), below(to))),
    }
}

/// As `p = 0, or p > 1/2 and q < p`. The parameters are in the order of the cells' ranges.
pub fn region<'a>(parameters: &[Parameter], cells: impl Iterator<Item = &'a Cell>) -> String {
    const MOST_PARTS: usize = 20;
    let mut boxes: Vec<Vec<_>> =
        cells.map(|cell| cell.ranges.iter().map(|(_, range)| interval(range)).collect()).collect();
    (0..parameters.len()).rev().for_each(|index| merge(&mut boxes, index));
    let words = |intervals: &Vec<Interval>| {
        let conditions: Vec<_> = parameters
            .iter()
            .zip(intervals)
            .filter_map(|(parameter, interval)| condition(parameter, interval))
            .collect();
        if conditions.is_empty() { "all values in range".into() } else { conditions.join(" and ") }
    };
    let mut parts: Vec<_> = boxes.iter().take(MOST_PARTS).map(words).collect();
    parts.extend((boxes.len() > MOST_PARTS).then(|| format!("{} more", boxes.len() - MOST_PARTS)));
    parts.join(", or ")
}
