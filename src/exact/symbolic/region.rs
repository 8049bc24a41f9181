//! A union of cells in words, with neighbours merged.

use super::roots::Real;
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
        self.closed == other.closed && self.is_at(other)
    }
}

impl Edge {
    fn new(end: &End, closed: bool) -> Self {
        Self { end: end.clone(), written: end.to_string(), closed }
    }

    /// Two roots may be written alike, with their few digits.
    fn is_at(&self, other: &Self) -> bool {
        match (&self.end, &other.end) {
            (End::Root(a), End::Root(b)) => Real::Root(a.clone()).compare(&Real::Root(b.clone())).is_eq(),
            _ => self.written == other.written,
        }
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
    if stop.closed == start.closed || !stop.is_at(start) || first[..index] != second[..index] {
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

/// A box, less some values of one parameter.
struct Part {
    intervals: Vec<Interval>,
    gaps: Vec<(usize, String)>,
}

impl Part {
    /// Takes in a box that goes on, in one parameter, just after the one value at which this stops.
    fn bridge(&mut self, next: &[Interval]) -> Option<()> {
        let mut differing = (0..next.len()).filter(|&index| self.intervals[index] != next[index]);
        let (index, None) = (differing.next()?, differing.next()) else { return None };
        let (stop, start) = (self.intervals[index][1].as_ref()?, next[index][0].as_ref()?);
        if stop != start || self.gaps.iter().any(|gap| gap.0 != index) {
            return None;
        }
        self.gaps.push((index, stop.written.clone()));
        self.intervals[index][1] = next[index][1].clone();
        Some(())
    }

    fn words(&self, parameters: &[Parameter]) -> String {
        let within =
            parameters.iter().zip(&self.intervals).filter_map(|(parameter, within)| condition(parameter, within));
        let gaps = self.gaps.iter().map(|(index, value)| format!("{} ≠ {value}", parameters[*index].name));
        let conditions: Vec<_> = within.chain(gaps).collect();
        if conditions.is_empty() { "all values in range".into() } else { conditions.join(" and ") }
    }
}

/// What the interval says beyond the parameter's own range.
fn condition(parameter: &Parameter, interval: &Interval) -> Option<String> {
    let [low, high] = &interval.clone().map(|edge| edge.map(|edge| (edge.written, edge.closed)));
    let name = &parameter.name;
    if let Some((point, true)) = low.as_ref().filter(|_| interval[0] == interval[1]) {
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
    // Merging in one parameter can make neighbours in another.
    let mut count = usize::MAX;
    while boxes.len() < std::mem::replace(&mut count, boxes.len()) {
        (0..parameters.len()).rev().for_each(|index| merge(&mut boxes, index));
    }
    // The first parameter's ends are numbers, and no end at all comes before any.
    let start = |intervals: &[Interval]| intervals.first()?[0].as_ref()?.end.real();
    boxes.sort_by(|a, b| match (start(a), start(b)) {
        (Some(a), Some(b)) => a.compare(&b),
        (a, b) => a.is_some().cmp(&b.is_some()),
    });
    let mut parts: Vec<Part> = Vec::new();
    for intervals in boxes {
        if parts
            .last_mut()
            .filter(|last| last.gaps.len() < MOST_PARTS)
            .and_then(|last| last.bridge(&intervals))
            .is_none()
        {
            parts.push(Part { intervals, gaps: Vec::new() });
        }
    }
    let mut words: Vec<_> = parts.iter().take(MOST_PARTS).map(|part| part.words(parameters)).collect();
    words.extend((parts.len() > MOST_PARTS).then(|| format!("{} more", parts.len() - MOST_PARTS)));
    words.join(", or ")
}
