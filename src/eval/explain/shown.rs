//! Values as plain data. A huge value keeps its size and its beginning.

use super::{Explainer, MOST_ITEMS, label};
use crate::eval::error::{Error, Result};
use crate::eval::value::Value;
use crate::exact::Scalar;
use crate::limits::Limit;
use crate::limits::{PICTURE_ARROWS, PICTURE_NODES};
use crate::linear::{Axis, Element, Map, Subspace, Vector};
use crate::outcome::{Chance, ShownMove, ShownState, ShownWorld};
use crate::outcome::{Class, Entry, Excerpt, Pair, Shown, ShownLattice, ShownMap, ShownRow, ShownSpace, ShownVector};
use crate::theory::{Lattice, World};
use petgraph::visit::EdgeRef;
use std::collections::BTreeSet;

/// How many numbers and labels one value may still show.
struct Room(usize);

const MOST_PARTS: usize = 10 * MOST_ITEMS;
/// Each further vector of a huge basis costs a pass over the space.
const MOST_BASIS_VECTORS: usize = 20;
/// Over a larger set, a table leaves out the labels where every entry is 0.
const MOST_LISTED_LABELS: usize = 40;

/// A number takes the room of one more item for each so many bits, since printing it is slow.
const BITS_IN_AN_ITEM: usize = 2_000;

impl Room {
    fn number(&mut self, number: &Scalar) -> String {
        self.0 = self.0.saturating_sub(number.bits() / BITS_IN_AN_ITEM);
        number.to_string()
    }

    fn label(&mut self, element: &Element) -> String {
        let bits = element.as_number().map_or(0, Scalar::bits);
        self.0 = self.0.saturating_sub(bits / BITS_IN_AN_ITEM);
        label(element)
    }

    /// The first of `items` that there is room for.
    fn excerpt<S, T>(
        &mut self,
        count: impl ToString,
        items: impl Iterator<Item = S>,
        mut show: impl FnMut(&mut Self, S) -> Result<T>,
    ) -> Result<Excerpt<T>> {
        let mut shown = Vec::new();
        for item in items.take(MOST_ITEMS) {
            let Some(left) = self.0.checked_sub(1) else { break };
            self.0 = left;
            shown.push(show(self, item)?);
        }
        Ok(Excerpt::new(count, shown))
    }
}

fn name_of(axis: &Axis) -> Option<String> {
    axis.labels().map(|_| axis.name())
}

impl Explainer<'_> {
    pub fn shown(&self, value: &Value) -> Result<Shown> {
        self.show(&mut Room(MOST_PARTS), value)
    }

    pub(super) fn shown_vector(&self, vector: &Vector) -> Result<ShownVector> {
        self.show_vector(&mut Room(MOST_PARTS), vector)
    }

    /// The labels to list in a table of these vectors.
    pub fn listed_labels(&self, axis: &Axis, vectors: &[Vector]) -> Excerpt<String> {
        let positions: BTreeSet<usize> = match axis.size() {
            size @ ..=MOST_LISTED_LABELS => (0..size).collect(),
            _ => vectors.iter().flat_map(|vector| vector.entries().iter().map(|(position, _)| position)).collect(),
        };
        let labels = positions.iter().take(MOST_LISTED_LABELS).map(|&position| label(&axis.label(position)));
        Excerpt::new(positions.len(), labels.collect())
    }

    /// A member of a set or the value of a variable, on one line.
    pub(super) fn printed(&self, value: &Value) -> Result<String> {
        let list = |vectors: Vec<Vector>| {
            vectors.into_iter().map(|vector| label(&Value::from(vector))).collect::<Vec<_>>().join(", ")
        };
        let span = |space: &Subspace| {
            let more = if space.dimension(self.cx)? > MOST_BASIS_VECTORS { ", …" } else { "" };
            Ok::<_, Error>(format!(
                "span({}{more})",
                list(space.start_of_basis(MOST_BASIS_VECTORS, self.cx)?.columns()?)
            ))
        };
        Ok(label(&match value {
            Value::Map(map) => {
                let rows = (0..map.codomain().size().min(MOST_ITEMS)).map(|row| Ok(map.row(row)?));
                format!("[{}]", list(rows.collect::<Result<_>>()?))
            }
            Value::Space(space) => span(space)?,
            Value::Affine(affine) => match affine.point(self.cx)? {
                Some(point) => format!("{} + {}", list(vec![point]), span(affine.directions())?),
                None => "the empty set".into(),
            },
            _ => label(value),
        }))
    }

    fn show(&self, room: &mut Room, value: &Value) -> Result<Shown> {
        let element = |room: &mut Room, item: Element| self.show(room, &item.into());
        Ok(match value {
            Value::Number(number) => Shown::Number(room.number(number)),
            Value::Truth(truth) => Shown::Truth(truth.holds),
            Value::Label(text) => Shown::Label(text.to_string()),
            Value::Sequence(items) => Shown::Sequence(room.excerpt(items.len(), items.iter().cloned(), element)?),
            Value::Set(set) => Shown::Set(room.excerpt(set.size()?, set.beginning(), element)?),
            Value::Table(table) => {
                Shown::Table(room.excerpt(table.values().len(), table.entries(), |room, (key, value)| {
                    Ok(Pair { key: room.label(&key), value: element(room, value.clone())? })
                })?)
            }
            Value::Vector(vector) => Shown::Vector(self.show_vector(room, vector)?),
            Value::Map(map) => Shown::Map(self.show_map(room, map)?),
            Value::Space(space) => Shown::Subspace(self.show_space(room, space)?),
            Value::EmptySpan => Shown::Described("the zero subspace".into()),
            Value::Affine(affine) => Shown::Affine {
                point: affine.point(self.cx)?.map(|point| self.show_vector(room, &point)).transpose()?,
                directions: self.show_space(room, affine.directions())?,
            },
            Value::Lattice(lattice) => Shown::Lattice(show_lattice(lattice)),
            Value::Model(model) => Shown::Described(format!(
                "the model {} (features: {}, trajectories: {}, observations: {}, dimension of valid rewards: {})",
                model.name(),
                model.features().size(),
                model.ontology().codomain().size(),
                model.belief().codomain().size(),
                model.valid().dimension(self.cx)?
            )),
            Value::Diagram(diagram) => {
                let (nodes, arrows) = (diagram.graph.node_count(), diagram.graph.edge_count());
                Shown::Described(format!("a diagram (nodes: {nodes}, arrows: {arrows})"))
            }
            Value::World(world) => Shown::World(show_world(world)),
            Value::Measures(set) => Shown::Measures(self.generators(set)?),
            Value::Hypothesis(hypothesis) => Shown::Hypothesis(self.hypothesis(hypothesis)?),
            Value::Learner(learner) => {
                let rewards = label(&Element::from(learner.rewards().to_vec()));
                Shown::Described(format!("an agent (rewards: {rewards}, horizon: {})", learner.horizon()))
            }
            Value::Function(_) | Value::Unknown(_) | Value::Arbitrary(_) => Shown::Described(value.kind().into()),
        })
    }

    fn show_vector(&self, room: &mut Room, vector: &Vector) -> Result<ShownVector> {
        let (axis, mut entries) = (vector.axis(), Vec::new());
        for (position, value) in vector.entries().iter() {
            entries.extend((!self.cx.is_printed_as_zero(value)?).then_some((position, value)));
        }
        let entries = room.excerpt(entries.len(), entries.into_iter(), |room, (position, value)| {
            Ok(Entry { label: room.label(&axis.label(position)), value: room.number(value) })
        })?;
        Ok(ShownVector { size: axis.size(), labelled: axis.labels().is_some(), entries })
    }

    fn show_map(&self, room: &mut Room, map: &Map) -> Result<ShownMap> {
        let (domain, codomain) = (map.domain(), map.codomain());
        let columns =
            room.excerpt(domain.size(), 0..domain.size(), |room, column| Ok(room.label(&domain.label(column))))?;
        let rows = room.excerpt(codomain.size(), 0..codomain.size(), |room, row| {
            Ok(ShownRow { label: room.label(&codomain.label(row)), vector: self.show_vector(room, &map.row(row)?)? })
        })?;
        Ok(ShownMap { domain: name_of(domain), codomain: name_of(codomain), columns, rows })
    }

    fn show_space(&self, room: &mut Room, space: &Subspace) -> Result<ShownSpace> {
        let (start, dimension) = (space.start_of_basis(MOST_BASIS_VECTORS, self.cx)?, space.dimension(self.cx)?);
        let mut vectors = Vec::new();
        let basis = room.excerpt(dimension, 0..start.domain().size(), |room, column| {
            vectors.push(start.column(column, self.cx)?);
            self.show_vector(room, &vectors[column])
        })?;
        let labels = self.listed_labels(space.axis(), &vectors);
        Ok(ShownSpace { dimension, size: space.axis().size(), over: name_of(space.axis()), basis, labels })
    }
}

fn show_world(world: &World) -> ShownWorld {
    let description = format!("a world (reachable states: {}, horizon: {})", world.reachable_states(), world.horizon());
    ShownWorld { description, states: show_states(world) }
}

fn show_states(world: &World) -> std::result::Result<Vec<ShownState>, Limit> {
    let states = 0..PICTURE_NODES.check(world.reachable_states())?;
    let outcomes = states.clone().flat_map(|state| world.moves_from(state)).map(|(_, outcomes)| outcomes.len());
    PICTURE_ARROWS.check(outcomes.sum())?;
    let show_state = |state: usize| {
        let moves = world.moves_from(state).map(|(action, outcomes)| ShownMove {
            action: label(action),
            outcomes: outcomes.iter().map(|(next, chance)| Chance { of: *next, value: chance.to_string() }).collect(),
        });
        let observations =
            world.views_of(state).map(|(seen, chance)| Chance { of: label(seen), value: chance.to_string() });
        ShownState {
            name: label(world.state(state)),
            start: world.start_chance(state).map(ToString::to_string),
            observations: observations.take(MOST_ITEMS).collect(),
            moves: moves.collect(),
        }
    };
    Ok(states.map(show_state).collect())
}

fn show_lattice(lattice: &Lattice) -> ShownLattice {
    let classes =
        lattice.graph.node_weights().map(|class| Class { models: class.models.clone(), dimension: class.dimension });
    let edges = lattice.graph.edge_references().map(|edge| [edge.source().index(), edge.target().index()]);
    ShownLattice { classes: classes.collect(), edges: edges.collect() }
}
