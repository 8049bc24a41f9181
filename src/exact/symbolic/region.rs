//! A union of cells in words, with neighbours merged.

use super::{Cell, End, Parameter, Range};

/// An end as it is written, and whether it belongs to the interval.
type Edge = Option<(String, bool)>;
type Interval = [Edge; 2];

fn interval(range: &Range) -> Interval {
    let open = |end: &Option<End>| end.as_ref().map(|end| (end.to_string(), false));
    match range {
        Range::Point(point) => [Some((point.to_string(), true)), Some((point.to_string(), true))],
        Range::Between(low, high) => [open(low), open(high)],
    }
}

/// Whether `second` goes on where `first` stops in one parameter, and is the same in the others.
fn continues(first: &[Interval], second: &[Interval], index: usize) -> bool {
    let touch = matches!((&first[index][1], &second[index][0]), (Some((a, has_a)), Some((b, has_b))) if has_a != has_b && a == b);
    touch && first[..index] == second[..index] && first[index + 1..] == second[index + 1..]
}

fn merge(boxes: &mut Vec<Vec<Interval>>, index: usize) {
    let mut first = 0;
    while first < boxes.len() {
        match boxes.iter().position(|second| continues(&boxes[first], second, index)) {
            Some(second) => {
                boxes[first][index][1] = boxes[second][index][1].clone();
                boxes.remove(second);
                first -= usize::from(second < first);
            }
            None => first += 1,
        }
    }
}

/// What the interval says beyond the parameter's own range.
fn condition(parameter: &Parameter, [low, high]: &Interval) -> Option<String> {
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
pub fn region<'a>(parameters: &[&Parameter], cells: impl Iterator<Item = &'a Cell>) -> String {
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
