//! The lines of a graph. An edge is straight or arched where that touches nothing, or else winds through its slots.

use super::geometry::{Curve, Point, Rect, point};
use super::graph::{Edge, Graph, Shape};
use super::layers::{LOOP_REACH, Placement, label_position, label_rect};

pub const ARROWHEAD: f64 = 8.0;
const CLEARANCE: f64 = 2.0;

/// From the plainest to the one that always fits.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Straight,
    Arched,
    Winding,
}

pub struct Route {
    /// From the source to the target, with a break for the label.
    pub curves: Vec<Curve>,
    /// It has no size if there is no label.
    pub label: Rect,
    pub form: Form,
}

pub struct Layout {
    pub nodes: Vec<Rect>,
    pub routes: Vec<Route>,
    pub width: f64,
    pub height: f64,
}

impl Route {
    fn touches(&self, rect: &Rect) -> bool {
        let room = rect.grown(CLEARANCE);
        rect.width > 0.0
            && ((self.label.width > 0.0 && self.label.overlaps(&room))
                || self.curves.iter().any(|curve| curve.cuts(&room)))
    }

    /// Routes are made from the top down, and this turns one to run the way of its edge.
    fn along(mut self, edge: &Edge, chain: &[usize]) -> Self {
        if chain.first() != Some(&edge.ends[0]) {
            self.curves = self.curves.into_iter().rev().map(Curve::reversed).collect();
        }
        self
    }
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        let placement = Placement::of(graph);
        let nodes = placement.slots[..graph.nodes.len()].iter().map(|slot| slot.rect).collect();
        let is_parallel = |edge: &Edge| {
            let [from, to] = edge.ends;
            graph.edges.iter().filter(|other| other.ends == [from, to] || other.ends == [to, from]).count() > 1
        };
        let route = |index: usize, form: Form| {
            let (edge, chain) = (&graph.edges[index], &placement.chains[index]);
            let route = match form {
                _ if edge.is_loop() => return looped(edge, &placement.slots[edge.ends[0]].rect),
                Form::Straight if !is_parallel(edge) => Some(straight(&placement, chain)),
                Form::Straight | Form::Arched => arched(&placement, chain),
                Form::Winding => None,
            };
            route.unwrap_or_else(|| winding(graph, &placement, chain)).along(edge, chain)
        };
        let mut edges: Vec<_> = (0..graph.edges.len()).collect();
        let routes = edges.iter().map(|&index| route(index, Form::Straight)).collect();
        let mut layout = Self { nodes, routes, width: placement.width, height: placement.height };
        // Long edges give way first. Winding ones touch nothing of each other, so this ends with nothing in the way.
        edges.sort_by_key(|&index| std::cmp::Reverse(placement.chains[index].len()));
        while let Some(&index) = edges
            .iter()
            .find(|&&index| layout.routes[index].form != Form::Winding && layout.is_in_the_way(graph, index))
        {
            let next = if layout.routes[index].form == Form::Straight { Form::Arched } else { Form::Winding };
            layout.routes[index] = route(index, next);
        }
        layout
    }

    fn is_in_the_way(&self, graph: &Graph, index: usize) -> bool {
        let route = &self.routes[index];
        let mut nodes = self.nodes.iter().enumerate().filter(|(node, _)| !graph.edges[index].ends.contains(node));
        let mut others = self.routes.iter().enumerate().filter(|(other, _)| *other != index);
        let mut loops =
            graph.edges.iter().filter(|edge| edge.is_loop()).map(|edge| loop_room(&self.nodes[edge.ends[0]]));
        // A route meets its own ends and its own label, but must not enter them.
        let inside = |rect: &Rect| rect.grown(-CLEARANCE - 0.25);
        nodes.any(|(_, node)| route.touches(node))
            || graph.edges[index].ends.iter().any(|&end| route.touches(&inside(&self.nodes[end])))
            || (route.label.width > 0.0 && route.curves.iter().any(|curve| curve.cuts(&route.label.grown(-0.25))))
            || loops.any(|room| route.touches(&room))
            || others.any(|(_, other)| route.touches(&other.label) || other.touches(&route.label))
    }
}

fn loop_room(node: &Rect) -> Rect {
    Rect { centre: node.centre.moved((node.width + LOOP_REACH) / 2.0, 0.0), width: LOOP_REACH, height: 20.0 }
}

fn looped(edge: &Edge, node: &Rect) -> Route {
    let (side, label) = (node.centre.moved(node.width / 2.0, 0.0), label_rect(edge));
    let curve = Curve([side.moved(0.0, -6.0), side.moved(34.0, -22.0), side.moved(34.0, 22.0), side.moved(0.0, 6.0)]);
    let centre = side.moved(LOOP_REACH + label.width / 2.0, 0.0);
    Route { curves: vec![curve], label: Rect { centre, ..label }, form: Form::Winding }
}

/// The upper node, the label and the lower node.
fn stops(placement: &Placement, chain: &[usize]) -> [Rect; 3] {
    [0, label_position(chain.len()), chain.len() - 1].map(|at| placement.slots[chain[at]].rect)
}

fn straight(placement: &Placement, chain: &[usize]) -> Route {
    let [top, label, bottom] = stops(placement, chain);
    let (mut from, mut to) = (top.exit_towards(bottom.centre), bottom.exit_towards(top.centre));
    // A line into the side of a wide box would seem to aim past it.
    if label.width == 0.0 && top.width.max(bottom.width) > 3.0 * top.height {
        let lean = |rect: Rect, other: Rect| {
            ((other.centre.x - rect.centre.x) / 4.0).clamp(-rect.width / 3.0, rect.width / 3.0)
        };
        from = top.centre.moved(lean(top, bottom), top.height / 2.0);
        to = bottom.centre.moved(lean(bottom, top), -bottom.height / 2.0);
    }
    let label = Rect { centre: from.towards(to, (label.centre.y - from.y) / (to.y - from.y)), ..label };
    let curves = match label.width > 0.0 {
        true => vec![Curve::line(from, label.exit_towards(from)), Curve::line(label.exit_towards(to), to)],
        false => vec![Curve::line(from, to)],
    };
    Route { curves, label, form: Form::Straight }
}

fn arched(placement: &Placement, chain: &[usize]) -> Option<Route> {
    let [top, label, bottom] = stops(placement, chain);
    let arc = Curve::arc(top.centre, label.centre, bottom.centre);
    let curves = match label.width > 0.0 {
        true => vec![arc.between(&top, &label)?, arc.between(&label, &bottom)?],
        false => vec![arc.between(&top, &bottom)?],
    };
    let is_on_page = curves.iter().flat_map(|curve| curve.0).all(|control| (0.0..placement.width).contains(&control.x));
    is_on_page.then_some(Route { curves, label, form: Form::Arched })
}

/// Where the link to the slot `next` meets a node. The links of one side stand in the order of where they lead.
fn port(graph: &Graph, placement: &Placement, node: usize, next: usize) -> Point {
    let (rect, towards) = (placement.slots[node].rect, &placement.slots[next]);
    let links = placement.chains.iter().flat_map(|chain| match chain[..] {
        [first, second, ..] if first == node => Some(second),
        [.., second, last] if last == node => Some(second),
        _ => None,
    });
    let beside: Vec<_> = links.map(|slot| &placement.slots[slot]).filter(|slot| slot.layer == towards.layer).collect();
    let before = beside.iter().filter(|slot| slot.rect.centre.x < towards.rect.centre.x).count() as f64;
    let spacing =
        if graph.nodes[node].shape == Shape::Dot { 0.0 } else { ((rect.width - 8.0) / beside.len() as f64).min(16.0) };
    let down = (rect.height / 2.0).copysign(towards.rect.centre.y - rect.centre.y);
    rect.centre.moved(spacing * (before - (beside.len() as f64 - 1.0) / 2.0), down)
}

/// It runs upright through each layer, and swerves only between them, where nothing stands.
fn winding(graph: &Graph, placement: &Placement, chain: &[usize]) -> Route {
    let last = chain.len() - 1;
    let (start, end) =
        (port(graph, placement, chain[0], chain[1]), port(graph, placement, chain[last], chain[last - 1]));
    let rim = |slot: usize, x: f64, side: f64| {
        let slot = &placement.slots[slot];
        point(x, slot.rect.centre.y + side * placement.layer_heights[slot.layer] / 2.0)
    };
    let stub = if graph.has_arrowheads() { ARROWHEAD / 2.0 } else { 1.0 };
    let mut at = rim(chain[0], start.x, 1.0).moved(0.0, stub);
    let mut curves = vec![Curve::line(start, at)];
    for &slot in &chain[1..last] {
        let rect = placement.slots[slot].rect;
        let (above, below) = (rim(slot, rect.centre.x, -1.0), rim(slot, rect.centre.x, 1.0));
        curves.push(Curve::swerve(at, above));
        let [over, under] = [-0.5, 0.5].map(|side| rect.centre.moved(0.0, side * rect.height));
        curves.extend(
            [(above, over), (under, below)]
                .iter()
                .filter(|(from, to)| from != to)
                .map(|&(from, to)| Curve::line(from, to)),
        );
        at = below;
    }
    let arrival = rim(chain[last], end.x, -1.0).moved(0.0, -stub);
    curves.extend([Curve::swerve(at, arrival), Curve::line(arrival, end)]);
    Route { curves, label: placement.slots[chain[label_position(chain.len())]].rect, form: Form::Winding }
}

#[cfg(test)]
mod tests {
    use super::super::graph::{Kind, Node, Stroke};
    use super::*;

    #[test]
    fn nothing_overlaps_in_random_graphs_with_loops_cycles_and_parallel_edges() {
        for seed in 0..300 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let node = |rng: &mut fastrand::Rng| Node {
                shape: [Shape::Bare, Shape::Box][rng.usize(..2)],
                lines: vec!["N".repeat(rng.usize(1..12)); rng.usize(1..3)],
                note: None,
                tier: rng.usize(..8) / 6,
            };
            let (count, kind) = (rng.usize(1..12), [Kind::Sets, Kind::Models, Kind::World][rng.usize(..3)]);
            let mut graph = Graph::new(kind, String::new(), (0..count).map(|_| node(rng)).collect());
            for _ in 0..rng.usize(..2 * count) {
                graph.join([rng.usize(..count), rng.usize(..count)], "f".repeat(rng.usize(..20)), Stroke::Plain);
            }
            let layout = Layout::of(&graph);
            let labels = layout.routes.iter().map(|route| route.label).filter(|label| label.width > 0.0);
            let boxes: Vec<_> = layout.nodes.iter().copied().chain(labels).map(|rect| rect.grown(-0.5)).collect();
            for (index, rect) in boxes.iter().enumerate() {
                let Point { x, y } = rect.centre;
                assert!(x >= rect.width / 2.0 && x + rect.width / 2.0 <= layout.width, "seed {seed}");
                assert!(y >= rect.height / 2.0 && y + rect.height / 2.0 <= layout.height, "seed {seed}");
                assert!(!boxes[..index].iter().any(|other| other.overlaps(rect)), "seed {seed}");
                assert!(
                    !layout.routes.iter().flat_map(|route| &route.curves).any(|curve| curve.cuts(rect)),
                    "seed {seed}"
                );
            }
        }
    }
}
