//! Pictures as SVG. Each has a white ground, so it reads on any page, and classes by which a page can recolour it.

use super::geometry::{Curve, Point, Rect, point};
use super::graph::{Edge, Graph, Kind, Node, Shape, Stroke};
use super::grid::Grid;
use super::label::{Level, pieces, width};
use super::layers::{LINE_HEIGHT, NODE_FONT, NOTE_HEIGHT, SMALL_FONT, text_height};
use super::routes::{ARROWHEAD, Layout, Route};
use crate::report::words::markup;

const FONTS: &str = "'STIX Two Text', Cambria, 'Times New Roman', 'Nimbus Roman', serif";
const FAINT: &str = "#59636e";

fn document(width: f64, height: f64, title: &str, body: &str) -> String {
    let (width, height, ink) = (width.ceil(), height.ceil(), Stroke::Plain.colour());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"{FONTS}\" font-size=\"{NODE_FONT}\" text-anchor=\"middle\" color=\"{ink}\">\n\
         <title>{}</title>\n<rect class=\"ground\" width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"#fff\"/>\n{body}</svg>\n",
        markup(title)
    )
}

fn pair(Point { x, y }: Point) -> String {
    format!("{x:.1} {y:.1}")
}

/// Text whose middle is at the height of `at`.
fn text(at: Point, size: f64, attributes: &str, content: &str) -> String {
    let (x, y) = (at.x, at.y + size / 3.0);
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" fill=\"currentColor\"{attributes}>{content}</text>")
}

fn small_print(at: Point, attributes: &str, words: &str) -> String {
    text(at, SMALL_FONT, &format!(" class=\"faint\" color=\"{FAINT}\"{attributes}"), &markup(words))
}

/// With scripts and primes as a paper sets them.
fn typeset(label: &str, size: f64) -> String {
    let (mut content, mut height) = (String::new(), 0.0);
    for (level, piece) in pieces(label) {
        let piece = markup(&if label.contains('"') { piece.into() } else { piece.replace('\'', "′") });
        let (wanted, scale) = match level {
            Level::Base => (0.0, 1.0),
            Level::Sub => (size / 4.0, 0.78),
            Level::Super => (-size / 3.0, 0.78),
        };
        content += &match level == Level::Base && content.is_empty() {
            true => piece,
            false => format!("<tspan dy=\"{:.1}\" font-size=\"{:.1}\">{piece}</tspan>", wanted - height, size * scale),
        };
        height = wanted;
    }
    content
}

fn frame(rect: Rect, radius: f64) -> String {
    let Rect { centre, width, height } = rect;
    let (x, y) = (centre.x - width / 2.0, centre.y - height / 2.0);
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" fill=\"none\" stroke=\"currentColor\"/>"
    )
}

fn node(graph: &Graph, node: &Node, rect: Rect) -> String {
    let mut body = match node.shape {
        Shape::Bare => String::new(),
        Shape::Box => frame(rect, 7.0),
        Shape::DoubleBox => frame(rect, 7.0) + &frame(rect.grown(-3.0), 4.0),
        Shape::Dot => {
            format!("<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"4\" fill=\"currentColor\"/>", rect.centre.x, rect.centre.y)
        }
    };
    let height = text_height(node);
    let (mut top, slant) =
        (rect.centre.moved(0.0, -height / 2.0), if graph.kind == Kind::World { "" } else { " font-style=\"italic\"" });
    for line in &node.lines {
        body += &text(top.moved(0.0, LINE_HEIGHT / 2.0), NODE_FONT, slant, &typeset(line, NODE_FONT));
        top.y += LINE_HEIGHT;
    }
    body.extend(node.note.iter().map(|note| small_print(top.moved(0.0, NOTE_HEIGHT / 2.0), "", note)));
    format!("<g class=\"node\"><title>{}</title>{body}</g>\n", markup(&node.lines.join(" ")))
}

fn path(curves: &[Curve]) -> String {
    let (mut steps, mut at) = (Vec::new(), None);
    for curve in curves {
        let [start, first, second, end] = curve.0.map(pair);
        steps.extend((at != Some(curve.0[0])).then(|| format!("M{start}")));
        steps.push(if curve.is_line() { format!("L{end}") } else { format!("C{first} {second} {end}") });
        at = Some(curve.0[3]);
    }
    steps.concat()
}

fn arrowhead(last: &Curve) -> String {
    let (tip, from) = (last.0[3], last.0[if last.is_line() { 0 } else { 2 }]);
    let base = tip.towards(from, ARROWHEAD / tip.distance(from).max(0.01));
    let (across, down) = ((base.y - tip.y) * 0.42, (tip.x - base.x) * 0.42);
    let corners = [tip, base.moved(across, down), tip.towards(base, 0.75), base.moved(-across, -down)];
    format!("<path d=\"M{}Z\" fill=\"currentColor\"/>", corners.map(pair).join("L"))
}

fn edge(graph: &Graph, edge: &Edge, route: &Route) -> String {
    let (class, dashes) = match edge.stroke {
        Stroke::Plain => ("edge", ""),
        Stroke::Doubtful => ("edge doubtful", " stroke-dasharray=\"1.5 3\""),
        Stroke::Failed => ("edge failed", " stroke-dasharray=\"5 3\""),
    };
    let mut body = format!("<path d=\"{}\" fill=\"none\" stroke=\"currentColor\"{dashes}/>", path(&route.curves));
    body.extend(route.curves.last().filter(|_| graph.has_arrowheads()).map(arrowhead));
    if !edge.label.is_empty() {
        let label = text(route.label.centre, SMALL_FONT, "", &typeset(&edge.label, SMALL_FONT));
        body = format!("<title>{}</title>{body}{label}", markup(&edge.label));
    }
    format!("<g class=\"{class}\" color=\"{}\">{body}</g>\n", edge.stroke.colour())
}

pub fn graph(graph: &Graph) -> String {
    let layout = Layout::of(graph);
    let edges = graph.edges.iter().zip(&layout.routes).map(|(each, route)| edge(graph, each, route));
    let nodes = graph.nodes.iter().zip(&layout.nodes).map(|(each, &rect)| node(graph, each, rect));
    document(layout.width, layout.height, &graph.title, &edges.chain(nodes).collect::<String>())
}

pub fn grid(grid: &Grid) -> String {
    const MARGIN: f64 = 16.0;
    const ROW: f64 = 24.0;
    const PADDING: f64 = 16.0;
    /// A wider label of a column is turned on its side.
    const WIDEST_UPRIGHT: f64 = 72.0;
    let widest = |labels: &Option<Vec<String>>| {
        labels.iter().flatten().map(|label| width(label, SMALL_FONT)).fold(0.0, f64::max)
    };
    let is_turned = widest(&grid.column_labels) > WIDEST_UPRIGHT;
    let header =
        if is_turned { widest(&grid.column_labels) + 8.0 } else { grid.column_labels.as_ref().map_or(0.0, |_| ROW) };
    let (left, top) =
        (MARGIN + grid.row_labels.as_ref().map_or(0.0, |_| widest(&grid.row_labels) + 10.0), MARGIN + header);
    let middle = |row: usize| top + (row as f64 + 0.5) * ROW;
    let (mut body, mut right) = (String::new(), left + 4.0);
    for (row, label) in grid.row_labels.iter().flatten().enumerate() {
        body += &(small_print(point(left - 10.0, middle(row)), " text-anchor=\"end\"", label) + "\n");
    }
    for column in 0..grid.width() {
        let label = grid.column_labels.as_ref().map(|labels| &labels[column]);
        let least = label.filter(|_| !is_turned).map_or(0.0, |label| width(label, SMALL_FONT));
        let room = grid.cells.iter().map(|row| width(&row[column], NODE_FONT)).fold(least, f64::max) + PADDING;
        let x = right + room / 2.0;
        let turn = format!(" text-anchor=\"start\" transform=\"rotate(-90 {})\"", pair(point(x, top - 6.0)));
        body.extend(label.map(|label| match is_turned {
            true => small_print(point(x, top - 6.0), &turn, label),
            false => small_print(point(x, top - ROW / 2.0), "", label),
        }));
        for (row, cells) in grid.cells.iter().enumerate() {
            let shade = if cells[column] == "0" { " opacity=\"0.55\"" } else { "" };
            body += &text(point(x, middle(row)), NODE_FONT, shade, &markup(&cells[column].replace('-', "−")));
        }
        body += "\n";
        right += room;
    }
    let (right, mut bottom) = (right + 4.0, top + grid.cells.len() as f64 * ROW);
    if grid.width() > 0 {
        let brackets =
            format!("M{:.1} {top:.1}h-5V{bottom:.1}h5M{:.1} {top:.1}h5V{bottom:.1}h-5", left + 5.0, right - 5.0);
        body += &format!("<path d=\"{brackets}\" fill=\"none\" stroke=\"currentColor\"/>\n");
        bottom += 8.0;
    }
    let mut full = right;
    for line in [&grid.caption].into_iter().chain(&grid.cuts) {
        body += &(small_print(point(MARGIN, bottom + LINE_HEIGHT / 2.0), " text-anchor=\"start\"", line) + "\n");
        (bottom, full) = (bottom + LINE_HEIGHT, full.max(MARGIN + width(line, SMALL_FONT)));
    }
    document(full + MARGIN, bottom + MARGIN / 2.0, &grid.caption, &body)
}
