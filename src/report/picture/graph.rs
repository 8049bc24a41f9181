//! Diagrams, lattices and worlds as nodes and edges, with no positions yet.

use super::label::label;
use crate::limits::{Limit, PICTURE_ARROWS, PICTURE_NODES};
use crate::outcome::{Chance, ShownDiagram, ShownLattice, ShownState, ShownWorld, Verdict};
use crate::report::item::Mark;
use crate::report::value::lattice_heading;
use crate::report::words::{counted, number};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Sets,
    Models,
    Lattice,
    World,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Bare,
    Box,
    /// A state where the episode ends.
    DoubleBox,
    /// Where chance picks the outcome of an action.
    Dot,
}

pub struct Node {
    pub shape: Shape,
    pub lines: Vec<String>,
    /// In small print, below the lines.
    pub note: Option<String>,
    /// It is ranked after all nodes of a lower tier. Within a tier, the edges decide.
    pub tier: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    Plain,
    Doubtful,
    Failed,
}

impl Stroke {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Plain => "#1f2328",
            Self::Doubtful => "#8a5a00",
            Self::Failed => "#c4182b",
        }
    }
}

pub struct Edge {
    pub ends: [usize; 2],
    /// May be empty.
    pub label: String,
    pub stroke: Stroke,
}

impl Edge {
    pub fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }
}

/// A node has at most one loop.
pub struct Graph {
    pub kind: Kind,
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

const NAMES_IN_A_LINE: usize = 4;
const MOST_NAMES: usize = 24;

fn check_size(nodes: usize, arrows: usize) -> Result<(), Limit> {
    PICTURE_NODES.check(nodes).and(PICTURE_ARROWS.check(arrows)).map(drop)
}

fn node(shape: Shape, name: &str) -> Node {
    Node { shape, lines: vec![label(name)], note: None, tier: 0 }
}

impl Graph {
    pub fn new(kind: Kind, title: String, nodes: Vec<Node>) -> Self {
        Self { kind, title, nodes, edges: Vec::new() }
    }

    /// Morphisms and inclusions point up, towards larger ambiguities.
    pub fn rises(&self) -> bool {
        matches!(self.kind, Kind::Models | Kind::Lattice)
    }

    pub fn has_arrowheads(&self) -> bool {
        self.kind != Kind::Lattice
    }

    /// The loops of a node share one line, which has all their labels and the worst of their strokes.
    pub fn join(&mut self, ends: [usize; 2], label: String, stroke: Stroke) {
        match self.edges.iter_mut().find(|edge| edge.is_loop() && edge.ends == ends) {
            Some(known) => {
                (known.label, known.stroke) = (format!("{}, {label}", known.label), known.stroke.max(stroke))
            }
            None => self.edges.push(Edge { ends, label, stroke }),
        }
    }

    pub fn of_diagram(diagram: &ShownDiagram) -> Result<Self, Limit> {
        check_size(diagram.nodes.len(), diagram.arrows.len())?;
        let title = format!("a diagram with {}", counted(diagram.arrows.len(), "arrow", "arrows"));
        let nodes = diagram.nodes.iter().map(|name| node(Shape::Bare, name)).collect();
        let mut graph = Self::new(if diagram.of_models { Kind::Models } else { Kind::Sets }, title, nodes);
        graph.nodes.iter_mut().zip(diagram.ambiguities.iter().flatten()).for_each(|(node, &size)| node.tier = size);
        for arrow in &diagram.arrows {
            let marked = |verdict| format!("{} {}", Mark::Verdict(verdict).symbol(), label(&arrow.name));
            match arrow.verdict {
                None | Some(Verdict::Passed) => graph.join(arrow.ends, label(&arrow.name), Stroke::Plain),
                Some(Verdict::Failed) => graph.join(arrow.ends, marked(Verdict::Failed), Stroke::Failed),
                Some(verdict) => graph.join(arrow.ends, marked(verdict), Stroke::Doubtful),
            }
        }
        Ok(graph)
    }

    pub fn of_lattice(lattice: &ShownLattice) -> Result<Self, Limit> {
        check_size(lattice.classes.len(), lattice.edges.len())?;
        let nodes = lattice.classes.iter().map(|class| {
            let mut names: Vec<_> = class.models.iter().take(MOST_NAMES).map(|name| label(name)).collect();
            names.extend((class.models.len() > MOST_NAMES).then(|| format!("… {} in all", class.models.len())));
            let line = |(index, names): (usize, &[String])| {
                format!("{}{}", if index > 0 { "= " } else { "" }, names.join(" = "))
            };
            Node {
                shape: Shape::Box,
                lines: names.chunks(NAMES_IN_A_LINE).enumerate().map(line).collect(),
                note: Some(format!("dimension {}", class.dimension)),
                tier: class.dimension,
            }
        });
        let mut graph = Self::new(Kind::Lattice, lattice_heading(lattice), nodes.collect());
        lattice.edges.iter().for_each(|&ends| graph.join(ends, String::new(), Stroke::Plain));
        Ok(graph)
    }

    /// Actions with the same outcomes share an arrow. One with several outcomes branches at a dot.
    pub fn of_world(world: &ShownWorld) -> Result<Self, Limit> {
        let states = world.states.as_ref().map_err(|limit| *limit)?;
        let mut graph = Self::new(Kind::World, world.description.clone(), vec![node(Shape::Bare, "start")]);
        // A dot comes right after its state, since a world with cycles is ranked in the order of its nodes.
        let mut positions = Vec::new();
        for state in states {
            positions.push(graph.nodes.len());
            let shape = if state.moves.is_empty() { Shape::DoubleBox } else { Shape::Box };
            graph.nodes.push(Node { note: seen_as(state), ..node(shape, &state.name) });
            let dots = choices(state).into_iter().filter(|(_, outcomes)| outcomes.len() != 1);
            graph.nodes.extend(dots.map(|_| Node { shape: Shape::Dot, lines: Vec::new(), note: None, tier: 0 }));
        }
        for (state, &position) in states.iter().zip(&positions) {
            if let Some(chance) = &state.start {
                graph.join([0, position], if chance == "1" { String::new() } else { number(chance) }, Stroke::Plain);
            }
            let mut dot = position;
            for (actions, outcomes) in choices(state) {
                let actions = label(&actions.join(", "));
                if let [certain] = outcomes {
                    graph.join([position, positions[certain.of]], actions, Stroke::Plain);
                    continue;
                }
                dot += 1;
                graph.join([position, dot], actions, Stroke::Plain);
                for outcome in outcomes {
                    graph.join([dot, positions[outcome.of]], number(&outcome.value), Stroke::Plain);
                }
            }
        }
        Ok(graph)
    }
}

/// The actions of a state, grouped by their outcomes.
fn choices(state: &ShownState) -> Vec<(Vec<&str>, &[Chance<usize>])> {
    let mut choices: Vec<(Vec<&str>, &[Chance<usize>])> = Vec::new();
    for taken in &state.moves {
        match choices.iter_mut().find(|(_, outcomes)| *outcomes == taken.outcomes) {
            Some((actions, _)) => actions.push(&taken.action),
            None => choices.push((vec![&taken.action], &taken.outcomes)),
        }
    }
    choices
}

fn seen_as(state: &ShownState) -> Option<String> {
    let seen = match &state.observations[..] {
        [only] if only.of == state.name => return None,
        [only] => only.of.clone(),
        all => all.iter().map(|seen| format!("{}: {}", seen.of, number(&seen.value))).collect::<Vec<_>>().join(", "),
    };
    Some(format!("seen as {}", label(&seen)))
}
