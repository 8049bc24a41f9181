//! Values as text, within a given room.

use super::infra::point;
use super::words::{counted, entry, is_formula, number, padded, shortened};
use crate::outcome::{Excerpt, PolicySet, Shown, ShownLattice, ShownMap, ShownPoint, ShownSpace, ShownVector};
use unicode_width::UnicodeWidthStr;

/// How much of a value is printed.
#[derive(Clone, Copy)]
pub struct Room {
    /// A list stops after the item that passes this many characters.
    characters: usize,
    whole_numbers: bool,
}

impl Room {
    pub const GLANCE: Self = Self { characters: 40, whole_numbers: false };
    pub const WITNESS: Self = Self { characters: 160, whole_numbers: false };
    pub const ROW: Self = Self { characters: 400, whole_numbers: true };
    const SHOW: Self = Self { characters: 4_000, whole_numbers: true };

    fn number(self, digits: &str) -> String {
        if self.whole_numbers { digits.into() } else { number(digits) }
    }

    fn entry(self, digits: &str) -> String {
        if self.whole_numbers { digits.into() } else { entry(digits) }
    }

    pub fn label(self, label: &str) -> String {
        shortened(label, self.characters.max(80))
    }

    /// The first items, and how many there are in all if some are left out.
    pub fn list<T>(self, excerpt: &Excerpt<T>, separator: &str, mut item: impl FnMut(&T) -> String) -> String {
        let (mut items, mut used) = (Vec::new(), 0);
        for next in excerpt.items.iter().map(&mut item) {
            used += next.width() + separator.len();
            // A count would be no shorter than a last item.
            if used > self.characters
                && !items.is_empty()
                && !(self.whole_numbers && is_formula(&next) && used - next.width() < self.characters / 4)
                && (used > 4 * self.characters || items.len() + 1 < excerpt.items.len())
            {
                break;
            }
            items.push(next);
        }
        if items.len() < excerpt.items.len() || !excerpt.is_whole() {
            items.push(format!("… {} in all", number(&excerpt.count)));
        }
        items.join(separator)
    }

    pub fn vector(self, vector: &ShownVector) -> String {
        match dense(vector).filter(|_| !vector.labelled && vector.size * 3 <= self.characters) {
            Some(entries) => {
                format!("[{}]", self.list(&Excerpt::new(vector.size, entries), ", ", |entry| self.entry(entry)))
            }
            None if vector.entries.count == "0" => "0".into(),
            None => {
                let entries = self.list(&vector.entries, ", ", |entry| {
                    format!("{}: {}", self.label(&entry.label), self.entry(&entry.value))
                });
                format!("{{{entries}}}")
            }
        }
    }

    fn span(self, space: &ShownSpace) -> String {
        match space.dimension {
            0 => "0".into(),
            _ => format!("span({})", self.list(&space.basis, ", ", |vector| self.vector(vector))),
        }
    }

    /// The value on one line.
    pub fn inline(self, value: &Shown) -> String {
        match value {
            Shown::Number(digits) => self.number(digits),
            Shown::Truth(truth) => truth.to_string(),
            Shown::Label(text) => self.label(text),
            Shown::Described(text) => text.clone(),
            Shown::World(world) => world.description.clone(),
            Shown::Sequence(items) => format!("[{}]", self.list(items, ", ", |item| self.inline(item))),
            Shown::Set(items) => format!("{{{}}}", self.list(items, ", ", |item| self.member(item))),
            Shown::Table(pairs) => {
                format!(
                    "{{{}}}",
                    self.list(pairs, ", ", |pair| format!("{}: {}", self.label(&pair.key), self.inline(&pair.value)))
                )
            }
            Shown::Vector(vector) => self.vector(vector),
            Shown::Map(map) if map.codomain.is_none() => {
                format!("[{}]", self.list(&map.rows, ", ", |row| self.vector(&row.vector)))
            }
            Shown::Map(map) => {
                format!(
                    "{{{}}}",
                    self.list(&map.rows, ", ", |row| format!(
                        "{}: {}",
                        self.label(&row.label),
                        self.vector(&row.vector)
                    ))
                )
            }
            Shown::Subspace(space) => self.span(space),
            Shown::Affine { point: None, .. } => "the empty set".into(),
            Shown::Affine { point: Some(point), directions } => {
                format!("{} + {}", self.vector(point), self.span(directions))
            }
            Shown::Lattice(lattice) => lattice_heading(lattice),
            Shown::Measures(points) => format!("[{}]", self.list(points, ", ", |each| point(each, self))),
            Shown::Hypothesis(sets) => format!("a hypothesis (policies: {})", sets.count),
        }
    }

    /// A sequence in a set is a tuple, as it is in a label.
    fn member(self, value: &Shown) -> String {
        match value {
            Shown::Sequence(items) if items.items.len() > 1 => {
                format!("({})", self.list(items, ", ", |item| self.member(item)))
            }
            _ => self.inline(value),
        }
    }
}

/// Every entry of a short vector without labels, zeros included.
fn dense(vector: &ShownVector) -> Option<Vec<String>> {
    let positions = (0..vector.size).map(|position| position.to_string());
    (vector.size <= 1_000 && vector.entries.is_whole()).then(|| entries_at(vector, positions))
}

/// The entries at all of a vector's labels, which come in its order.
pub fn entries_at(vector: &ShownVector, labels: impl Iterator<Item = String>) -> Vec<String> {
    let mut stored = vector.entries.items.iter().peekable();
    labels
        .map(|label| stored.next_if(|entry| entry.label == label).map_or("0".into(), |entry| entry.value.clone()))
        .collect()
}

const MOST_ROWS: usize = 40;
const WIDEST_GRID: usize = 110;

/// The value as `show` prints it: a first line, and perhaps more below.
pub fn block(value: &Shown) -> Vec<String> {
    match value {
        Shown::Map(map) => map_block(map),
        Shown::Subspace(space) => space_block("a subspace", None, space),
        Shown::Affine { point: Some(point), directions } => space_block("an affine set", Some(point), directions),
        Shown::Lattice(lattice) => lattice_block(lattice),
        Shown::Measures(points) => {
            [vec!["the a-measures that these generate".into()], points_block(points, "")].concat()
        }
        Shown::Hypothesis(sets) => {
            let of_policy = |set: &PolicySet| {
                [vec![format!("at {}", Room::ROW.label(&set.policy))], points_block(&set.points, "    ")].concat()
            };
            let more = (!sets.is_whole()).then(|| format!("… {} policies in all", sets.count));
            [Room::SHOW.inline(value)].into_iter().chain(sets.items.iter().flat_map(of_policy)).chain(more).collect()
        }
        _ => vec![Room::SHOW.inline(value)],
    }
}

fn lines<T>(excerpt: &Excerpt<T>, noun: &str, line: impl FnMut(&T) -> String) -> Vec<String> {
    let mut lines: Vec<String> = excerpt.items.iter().take(MOST_ROWS).map(line).collect();
    if excerpt.count != lines.len().to_string() {
        lines.push(format!("… {} {noun} in all", excerpt.count));
    }
    lines
}

fn points_block(points: &Excerpt<ShownPoint>, indent: &str) -> Vec<String> {
    lines(points, "points", |each| point(each, Room::ROW)).iter().map(|line| format!("{indent}{line}")).collect()
}

pub fn space_heading(kind: &str, space: &ShownSpace) -> String {
    let whole = space
        .over
        .as_ref()
        .map_or(format!("R^{}", space.size), |set| format!("the space over {set} (dimension {})", space.size));
    format!("{kind} of dimension {} in {whole}", space.dimension)
}

fn space_block(kind: &str, point: Option<&ShownVector>, space: &ShownSpace) -> Vec<String> {
    let mut block = vec![space_heading(kind, space)];
    block.extend(point.map(|point| format!("through {}", Room::ROW.vector(point))));
    let lead = if point.is_some() { "along " } else { "" };
    block.extend(lines(&space.basis, "vectors", |vector| format!("{lead}{}", Room::ROW.vector(vector))));
    block
}

pub fn map_heading(map: &ShownMap) -> String {
    let shape = format!("{} × {}", map.rows.count, map.columns.count);
    match (&map.domain, &map.codomain) {
        (Some(domain), Some(codomain)) => format!("a map {domain} → {codomain}, {shape}"),
        _ => format!("a matrix, {shape}"),
    }
}

fn map_block(map: &ShownMap) -> Vec<String> {
    let by_rows = || {
        lines(&map.rows, "rows", |row| match map.codomain {
            Some(_) => format!("{}: {}", Room::ROW.label(&row.label), Room::ROW.vector(&row.vector)),
            None => Room::ROW.vector(&row.vector),
        })
    };
    [vec![map_heading(map)], grid(map).unwrap_or_else(by_rows)].concat()
}

/// The map as a table with aligned columns, if all of it fits.
fn grid(map: &ShownMap) -> Option<Vec<String>> {
    let rows = &map.rows.items;
    if !(map.rows.is_whole()
        && map.columns.is_whole()
        && rows.len() <= MOST_ROWS
        && rows.iter().all(|row| row.vector.entries.is_whole()))
    {
        return None;
    }
    let header = map.domain.iter().map(|_| (String::new(), map.columns.items.clone()));
    let body = rows.iter().map(|row| (row.label.clone(), entries_at(&row.vector, map.columns.items.iter().cloned())));
    let table: Vec<(String, Vec<String>)> = header.chain(body).collect();
    let label_width = table.iter().map(|(label, _)| label.width()).max()?;
    let widths: Vec<usize> = (0..map.columns.items.len())
        .filter_map(|column| table.iter().map(|(_, cells)| cells[column].width()).max())
        .collect();
    let line = |(label, cells): &(String, Vec<String>)| {
        let cells =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{}{cell}", " ".repeat(width - cell.width())));
        map.codomain.iter().map(|_| padded(label, label_width)).chain(cells).collect::<Vec<_>>().join("  ")
    };
    Some(table.iter().map(line).collect())
        .filter(|lines: &Vec<String>| lines.iter().all(|line| line.width() <= WIDEST_GRID))
}

pub fn lattice_heading(lattice: &ShownLattice) -> String {
    let (classes, edges) =
        (counted(lattice.classes.len(), "class", "classes"), counted(lattice.edges.len(), "Hasse edge", "Hasse edges"));
    format!("{classes} of ambiguity, {edges}")
}

fn lattice_block(lattice: &ShownLattice) -> Vec<String> {
    let width = lattice.classes.iter().map(|class| class.dimension.to_string().len()).max().unwrap_or(0);
    let classes = lattice
        .classes
        .iter()
        .map(|class| format!("dimension {:>width$}   {}", class.dimension, class.models.join(" = ")));
    let name =
        |class: usize| lattice.classes.get(class).and_then(|class| class.models.first()).map_or("", String::as_str);
    let edges = lattice.edges.iter().map(|&[lower, upper]| format!("{} ⊊ {}", name(lower), name(upper)));
    [lattice_heading(lattice)].into_iter().chain(classes).chain(edges).collect()
}
