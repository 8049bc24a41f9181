//! Graphs in the DOT language, for Graphviz to lay out.

use super::graph::{Graph, Kind, Shape, Stroke};
use std::collections::BTreeMap;

/// Graphviz reads escapes such as `\N`, and entities such as `&lt;`, even inside quotes.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

pub fn graph(graph: &Graph) -> String {
    let mut lines = vec![format!("rankdir={}", if graph.rises() { "BT" } else { "TB" })];
    lines.extend((!graph.has_arrowheads()).then(|| "edge [dir=none]".into()));
    let mut ranks = BTreeMap::<usize, Vec<usize>>::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let label: Vec<_> = node.lines.iter().chain(&node.note).map(|line| escaped(line)).collect();
        let shape = match node.shape {
            Shape::Bare => "plaintext",
            Shape::Box => "box, style=rounded",
            Shape::DoubleBox => "box, style=rounded, peripheries=2",
            Shape::Dot => "point",
        };
        lines.push(format!("n{index} [label=\"{}\", shape={shape}]", label.join("\\n")));
        if graph.kind == Kind::Lattice {
            ranks.entry(node.tier).or_default().push(index);
        }
    }
    for edge in &graph.edges {
        let marked = |style| format!(", style={style}, color=\"{0}\", fontcolor=\"{0}\"", edge.stroke.colour());
        let style = match edge.stroke {
            Stroke::Plain => String::new(),
            Stroke::Doubtful => marked("dotted"),
            Stroke::Failed => marked("dashed"),
        };
        let attributes =
            if edge.label.is_empty() { style } else { format!(" [label=\"{}\"{style}]", escaped(&edge.label)) };
        lines.push(format!("n{} -> n{}{attributes}", edge.ends[0], edge.ends[1]));
    }
    // Unseen edges keep the ranks in their order, even where no inclusion joins them.
    let ranks: Vec<_> = ranks.into_values().collect();
    for nodes in ranks.iter().filter(|nodes| nodes.len() > 1) {
        lines.push(format!("{{ rank=same{} }}", nodes.iter().map(|node| format!("; n{node}")).collect::<String>()));
    }
    for [upper, lower] in ranks.array_windows() {
        if !graph.edges.iter().any(|edge| upper.contains(&edge.ends[0]) && lower.contains(&edge.ends[1])) {
            lines.push(format!("n{} -> n{} [style=invis, weight=0]", upper[0], lower[0]));
        }
    }
    format!("digraph {{\n{}}}\n", lines.iter().map(|line| format!("  {line};\n")).collect::<String>())
}
