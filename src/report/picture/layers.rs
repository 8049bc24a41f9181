//! Puts a graph in layers. Nodes take the even ones. An edge takes a slot in each layer that it passes, and its label
//! fills one of them, so nothing can overlap.

use super::geometry::{Rect, point};
use super::graph::{Edge, Graph, Kind, Node, Shape};
use super::label::width;
use super::order::{Layers, Links};
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use petgraph::visit::{DfsPostOrder, Walker};

pub const NODE_FONT: f64 = 16.0;
pub const SMALL_FONT: f64 = 13.0;
pub const LINE_HEIGHT: f64 = 20.0;
pub const NOTE_HEIGHT: f64 = 16.0;
/// How far a loop stands out to the right of its node.
pub const LOOP_REACH: f64 = 30.0;
const MARGIN: f64 = 16.0;
const SLOT_GAP: f64 = 18.0;
const COMPONENT_GAP: f64 = 20.0;

/// The room of a node, a label or a passing edge.
#[derive(Clone, Default)]
pub struct Slot {
    pub rect: Rect,
    pub layer: usize,
    /// How far it keeps others away, to the left and to the right of its centre.
    reach: [f64; 2],
    /// A node of its component.
    component: usize,
}

pub struct Placement {
    /// The nodes come first, in their order.
    pub slots: Vec<Slot>,
    /// For each edge, its slots from the top down, with its two nodes. A loop has none.
    pub chains: Vec<Vec<usize>>,
    pub layer_heights: Vec<f64>,
    pub width: f64,
    pub height: f64,
}

/// The position in a chain of the slot that holds the label.
pub fn label_position(chain_length: usize) -> usize {
    chain_length / 2
}

pub fn label_rect(edge: &Edge) -> Rect {
    match edge.label.is_empty() {
        true => Rect::default(),
        false => Rect { width: width(&edge.label, SMALL_FONT) + 4.0, height: LINE_HEIGHT, ..Rect::default() },
    }
}

pub fn text_height(node: &Node) -> f64 {
    node.lines.len() as f64 * LINE_HEIGHT + node.note.as_ref().map_or(0.0, |_| NOTE_HEIGHT)
}

fn node_rect(node: &Node) -> Rect {
    let widths = node.lines.iter().map(|line| width(line, NODE_FONT));
    let widest = widths.chain(node.note.iter().map(|note| width(note, SMALL_FONT))).fold(12.0, f64::max);
    let height = text_height(node);
    let (width, height) = match node.shape {
        Shape::Dot => (8.0, 8.0),
        Shape::Bare => (widest + 8.0, height + 8.0),
        Shape::Box | Shape::DoubleBox => (widest + 18.0, height + 14.0),
    };
    Rect { width, height, ..Rect::default() }
}

/// An order of the nodes that as many edges as possible follow, and all of them if there is no cycle.
fn flow_order(graph: &Graph) -> Vec<usize> {
    let count = graph.nodes.len();
    // One more node leads to all the others.
    let ends = graph.edges.iter().filter(|edge| !edge.is_loop()).map(|edge| edge.ends);
    let ends = ends.chain((0..count).map(|node| [count, node])).map(|[from, to]| (from, to));
    let searched = DiGraph::<(), (), usize>::from_edges(ends);
    // A search in depth would string the states of a grid out in one long line.
    if count == 0 || (graph.kind == Kind::World && is_cyclic_directed(&searched)) {
        return (0..count).collect();
    }
    let mut order: Vec<_> =
        DfsPostOrder::new(&searched, count.into()).iter(&searched).map(|node| node.index()).collect();
    order.pop();
    order.reverse();
    order
}

/// The two ends of an edge that is no loop never share a rank.
fn ranks(graph: &Graph) -> Vec<usize> {
    let neighbours = |node: usize| {
        let touching = graph.edges.iter().filter(move |edge| !edge.is_loop() && edge.ends.contains(&node));
        touching.map(move |edge| edge.ends[0] + edge.ends[1] - node)
    };
    let (mut order, mut known) = (flow_order(graph), vec![None; graph.nodes.len()]);
    let tier = |node: usize| graph.nodes[node].tier;
    order.sort_by_key(|&node| tier(node));
    for &node in &order {
        let before = neighbours(node).chain((0..order.len()).filter(|&other| tier(other) < tier(node)));
        known[node] = Some(before.filter_map(|other| Some(known[other]? + 1)).max().unwrap_or(0));
    }
    let mut ranks: Vec<usize> = known.into_iter().flatten().collect();
    // A node moves on where that shortens more edges than it lengthens.
    for &node in order.iter().rev() {
        let (later, earlier): (Vec<_>, Vec<_>) =
            neighbours(node).map(|other| ranks[other]).partition(|&rank| rank > ranks[node]);
        let next_tiers = (0..order.len()).filter(|&other| tier(other) > tier(node)).map(|other| ranks[other]);
        if let Some(nearest) = later.iter().copied().chain(next_tiers).min().filter(|_| later.len() > earlier.len()) {
            ranks[node] = nearest - 1;
        }
    }
    ranks
}

impl Placement {
    pub fn of(graph: &Graph) -> Self {
        let mut placement = Self::unplaced(graph);
        let mut links = Links { neighbours: vec![Default::default(); placement.slots.len()] };
        for &[upper, lower] in placement.chains.iter().flat_map(|chain| chain.array_windows()) {
            links.neighbours[upper][1].push(lower);
            links.neighbours[lower][0].push(upper);
        }
        let mut components: Vec<usize> = Vec::new();
        for slot in &placement.slots[..graph.nodes.len()] {
            components.extend((!components.contains(&slot.component)).then_some(slot.component));
        }
        let mut left = MARGIN;
        for component in components {
            let mut layers = vec![Vec::new(); placement.layer_heights.len()];
            for (index, slot) in placement.slots.iter().enumerate().filter(|(_, slot)| slot.component == component) {
                layers[slot.layer].push(index);
            }
            left = placement.spread(&links.untangled(layers), &links, left) + COMPONENT_GAP;
        }
        placement.width = (left - COMPONENT_GAP).max(MARGIN) + MARGIN;
        placement.stack(graph);
        placement
    }

    fn unplaced(graph: &Graph) -> Self {
        let (ranks, mut components) = (ranks(graph), UnionFind::new(graph.nodes.len()));
        for edge in &graph.edges {
            components.union(edge.ends[0], edge.ends[1]);
        }
        let last = ranks.iter().copied().max().unwrap_or(0);
        let slot_of = |(index, node): (usize, &Node)| {
            let (rect, rank) = (node_rect(node), if graph.rises() { last - ranks[index] } else { ranks[index] });
            let looped = graph.edges.iter().find(|edge| edge.ends == [index; 2]);
            let beside = looped.map_or(0.0, |edge| LOOP_REACH + label_rect(edge).width);
            let reach = [rect.width / 2.0, rect.width / 2.0 + beside];
            Slot { rect, layer: 2 * rank, reach, component: components.find(index) }
        };
        let mut slots: Vec<Slot> = graph.nodes.iter().enumerate().map(slot_of).collect();
        let mut chains = Vec::new();
        for edge in &graph.edges {
            let mut ends = edge.ends;
            ends.sort_by_key(|&node| slots[node].layer);
            let [top, bottom] = ends.map(|node| slots[node].layer);
            let mut chain = vec![ends[0]];
            for layer in top + 1..bottom {
                let is_label = layer - top == label_position(bottom - top + 1);
                let rect = if is_label { label_rect(edge) } else { Rect::default() };
                chain.push(slots.len());
                slots.push(Slot { rect, layer, reach: [rect.width / 2.0; 2], component: slots[ends[0]].component });
            }
            chain.push(ends[1]);
            chains.push(if edge.is_loop() { Vec::new() } else { chain });
        }
        if matches!(graph.kind, Kind::Sets | Kind::Models) {
            even_out(&mut slots, graph.nodes.len());
        }
        let mut layer_heights = vec![0.0; 2 * last + 1];
        slots.iter().for_each(|slot| layer_heights[slot.layer] = slot.rect.height.max(layer_heights[slot.layer]));
        Self { slots, chains, layer_heights, width: 0.0, height: 0.0 }
    }

    /// Gives the slots of one component their x, from `left` on, and says where they end.
    fn spread(&mut self, layers: &Layers, links: &Links, left: f64) -> f64 {
        const ROUNDS: usize = 150;
        for layer in (0..ROUNDS).flat_map(|_| layers.iter().chain(layers.iter().rev())) {
            self.settle(layer, links);
        }
        let members = || layers.iter().flatten().copied();
        let start =
            members().map(|slot| self.slots[slot].rect.centre.x - self.slots[slot].reach[0]).fold(f64::MAX, f64::min);
        let mut end = left;
        for slot in members() {
            let slot = &mut self.slots[slot];
            slot.rect.centre.x = (slot.rect.centre.x - start + left).round();
            end = end.max(slot.rect.centre.x + slot.reach[1]);
        }
        end
    }

    /// Moves the slots of a layer as near to their neighbours as their order allows, by pooling those that collide.
    fn settle(&mut self, layer: &[usize], links: &Links) {
        struct Pool {
            first: usize,
            pull: f64,
            weight: f64,
        }
        let (mut pools, mut offsets, mut edge) = (Vec::<Pool>::new(), Vec::new(), 0.0);
        for (first, &slot) in layer.iter().enumerate() {
            let offset = edge + self.slots[slot].reach[0];
            edge = offset + self.slots[slot].reach[1] + SLOT_GAP;
            offsets.push(offset);
            let wishes = links.neighbours[slot].iter().flatten().map(|&other| self.slots[other].rect.centre.x - offset);
            let mut pool = Pool { first, pull: wishes.clone().sum(), weight: wishes.count().max(1) as f64 };
            while let Some(last) = pools.pop_if(|last| last.pull / last.weight > pool.pull / pool.weight) {
                pool = Pool { first: last.first, pull: last.pull + pool.pull, weight: last.weight + pool.weight };
            }
            pools.push(pool);
        }
        let mut end = layer.len();
        for pool in pools.iter().rev() {
            for index in pool.first..end {
                self.slots[layer[index]].rect.centre.x = pool.pull / pool.weight + offsets[index];
            }
            end = pool.first;
        }
    }

    /// Gives the slots their y. Layers stand further apart where the edges between them run far sideways.
    fn stack(&mut self, graph: &Graph) {
        let mut gaps = vec![if graph.has_arrowheads() { 20.0 } else { 16.0 }; self.layer_heights.len()];
        for pair in self.chains.iter().flat_map(|chain| chain.array_windows()) {
            let [upper, lower] = pair.map(|slot| &self.slots[slot]);
            let wanted = ((upper.rect.centre.x - lower.rect.centre.x).abs() / 5.0).min(80.0).round();
            gaps[upper.layer] = wanted.max(gaps[upper.layer]);
        }
        let (mut top, mut middles) = (MARGIN, Vec::new());
        for (height, gap) in self.layer_heights.iter().zip(gaps) {
            middles.push(top + height / 2.0);
            self.height = top + height + MARGIN;
            top += height + gap;
        }
        self.slots.iter_mut().for_each(|slot| slot.rect.centre = point(slot.rect.centre.x, middles[slot.layer]));
    }
}

/// Gives the short labels of a component equal room and its nodes twice that, which draws a square as a regular diamond.
fn even_out(slots: &mut [Slot], nodes: usize) {
    const LABEL_REACH: f64 = 30.0;
    let mut branches = vec![false; nodes];
    let mut taken = std::collections::BTreeSet::new();
    slots.iter().for_each(|slot| branches[slot.component] |= !taken.insert((slot.component, slot.layer)));
    for (index, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.rect.width > 0.0) {
        let least =
            if index < nodes && branches[slot.component] { 2.0 * LABEL_REACH + SLOT_GAP / 2.0 } else { LABEL_REACH };
        slot.reach = slot.reach.map(|reach| reach.max(least));
    }
}
