//! Pictures as LaTeX: a document of one tight page, whose middle can be pasted into a paper.

use super::Error;
use super::geometry::{Point, Rect};
use super::graph::{Edge, Graph, Kind, Node, Shape, Stroke};
use super::grid::Grid;
use super::routes::{Form, Layout, Route};
use super::tex_label::{Face, math};

/// At this scale, 10-point type has the room that the layout gave to its own.
const POINTS_PER_PIXEL: f64 = 0.66;
/// TeX has no length above 16,383 points.
const LARGEST_PAGE: f64 = 12_000.0;
/// With many more, TeX runs out of memory.
const MOST_CURVES: usize = 4_000;

fn document(packages: &str, figure: &str) -> String {
    format!(
        r"\documentclass{{article}}
\usepackage{{{packages}}}
\newsavebox\figurebox
\begin{{document}}
\begin{{lrbox}}{{\figurebox}}%
% The figure starts here.
{figure}%
% The figure ends here.
\end{{lrbox}}
\hoffset=\dimexpr12pt-1in\relax \voffset=\hoffset
\pdfpagewidth=\dimexpr\wd\figurebox+24pt\relax
\pdfpageheight=\dimexpr\ht\figurebox+\dp\figurebox+24pt\relax
\shipout\box\figurebox
\end{{document}}
"
    )
}

/// The rows or the columns of a tikz-cd matrix. Positions that nearly agree share one.
struct Lines(Vec<f64>);

impl Lines {
    fn through(positions: impl Iterator<Item = f64>) -> Self {
        let mut positions: Vec<_> = positions.collect();
        positions.sort_by(f64::total_cmp);
        positions.dedup_by(|next, kept| *next - *kept < 4.0);
        Self(positions)
    }

    /// From 1, as tikz-cd counts.
    fn number_of(&self, position: f64) -> usize {
        self.0.partition_point(|&line| line <= position)
    }

    fn gap_before(&self, index: usize) -> String {
        format!("[{:.0}pt]", (self.0[index] - self.0[index - 1]) * POINTS_PER_PIXEL)
    }
}

fn cell(node: &Node, face: Face) -> String {
    let note = node.note.iter().map(|note| format!(r"\scriptstyle {}", math(note, Face::Words)));
    let lines: Vec<_> = node.lines.iter().map(|line| math(line, face)).chain(note).collect();
    let content = match &lines[..] {
        [only] => only.clone(),
        _ => format!(r"\begin{{array}}{{@{{}}c@{{}}}}{}\end{{array}}", lines.join(r" \\ ")),
    };
    match node.shape {
        Shape::Bare => format!("{{{content}}}"),
        Shape::Box => format!("|[draw, rounded corners, shape=rectangle]| {{{content}}}"),
        Shape::DoubleBox => format!("|[draw, double, rounded corners, shape=rectangle]| {{{content}}}"),
        Shape::Dot => r"|[inner sep=0pt]| \bullet".into(),
    }
}

/// An edge that is not straight keeps its curves, as offsets from the centre of its source.
fn curved(route: &Route, source: &Rect) -> String {
    let at = |point: Point| {
        let [across, up] =
            [point.x - source.centre.x, source.centre.y - point.y].map(|pixels| pixels * POINTS_PER_PIXEL);
        format!(r"([shift={{({across:.1}pt,{up:.1}pt)}}]\tikztostart.center)")
    };
    let (mut steps, mut last) = (Vec::new(), None);
    for curve in &route.curves {
        let [start, first, second, end] = curve.0.map(at);
        match last {
            None => steps.push(start),
            // The one break in a route is where its label stands.
            Some(last) if last != curve.0[0] => steps.push(format!(r"-- {start} \tikztonodes")),
            Some(_) => {}
        }
        steps.push(if curve.is_line() {
            format!("-- {end}")
        } else {
            format!(".. controls {first} and {second} .. {end}")
        });
        last = Some(curve.0[3]);
    }
    format!("to path={{{}}}", steps.join(" "))
}

fn arrow(graph: &Graph, edge: &Edge, route: &Route, source: &Rect, face: Face) -> Vec<String> {
    let mut options = Vec::new();
    if !edge.label.is_empty() {
        options.push(format!(
            "\"{{{}}}\"{}",
            math(&edge.label, face),
            if edge.is_loop() { "" } else { " description" }
        ));
    }
    if edge.is_loop() {
        options.push("loop, start anchor=east, end anchor=east, out=30, in=-30, distance=24pt".into());
    } else if route.form != Form::Straight {
        options.push(curved(route, source));
    }
    options.extend((!graph.has_arrowheads()).then(|| "no head".into()));
    options.extend(match edge.stroke {
        Stroke::Plain => None,
        Stroke::Doubtful => Some("dotted, orange!70!black".into()),
        Stroke::Failed => Some("dashed, red!80!black".into()),
    });
    options
}

pub fn graph(graph: &Graph) -> Result<String, Error> {
    let layout = Layout::of(graph);
    let curves: usize = layout.routes.iter().map(|route| route.curves.len()).sum();
    if layout.width.max(layout.height) * POINTS_PER_PIXEL > LARGEST_PAGE || curves > MOST_CURVES {
        return Err(Error::TooLargeForTex);
    }
    let face = if graph.kind == Kind::World { Face::Words } else { Face::Name };
    let rows = Lines::through(layout.nodes.iter().map(|node| node.centre.y));
    let columns = Lines::through(layout.nodes.iter().map(|node| node.centre.x));
    let places: Vec<_> =
        layout.nodes.iter().map(|node| (rows.number_of(node.centre.y), columns.number_of(node.centre.x))).collect();
    let mut figure = "\\begin{tikzcd}[row sep={0pt,between origins}, column sep={0pt,between origins}]\n".to_owned();
    for row in 0..rows.0.len() {
        if row > 0 {
            figure += &format!(" \\\\{}\n", rows.gap_before(row));
        }
        for column in 0..columns.0.len() {
            // Only the first row can set the gaps between columns.
            figure += &match (row, column) {
                (_, 0) => "  ".into(),
                (0, _) => format!(" &{} ", columns.gap_before(column)),
                _ => " & ".into(),
            };
            let node = places.iter().position(|&place| place == (row + 1, column + 1));
            figure.extend(node.map(|node| cell(&graph.nodes[node], face)));
        }
    }
    figure += if graph.nodes.is_empty() { "  {}\n" } else { "\n" };
    for (edge, route) in graph.edges.iter().zip(&layout.routes) {
        let [from, to] = edge.ends.map(|node| format!("{}-{}", places[node].0, places[node].1));
        let options = arrow(graph, edge, route, &layout.nodes[edge.ends[0]], face);
        figure += &format!(
            "  \\arrow[from={from}, to={to}{}]\n",
            options.iter().map(|option| format!(", {option}")).collect::<String>()
        );
    }
    Ok(document("amsmath,amssymb,tikz-cd", &(figure + r"\end{tikzcd}")))
}

fn entry(number: &str) -> String {
    let is_whole = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_digit());
    let (sign, size) = number.strip_prefix('-').map_or(("", number), |size| ("-", size));
    match size.split_once('/') {
        Some((above, below)) if is_whole(above) && is_whole(below) => format!(r"{sign}\tfrac{{{above}}}{{{below}}}"),
        _ => math(number, Face::Name),
    }
}

pub fn grid(grid: &Grid) -> String {
    /// A longer label of a column is turned on its side.
    const LONGEST_UPRIGHT: usize = 10;
    let is_turned = grid.column_labels.iter().flatten().any(|label| label.chars().count() > LONGEST_UPRIGHT);
    let heading = |label: &String| match is_turned {
        true => format!(r"\rotatebox{{90}}{{${}$}}", math(label, Face::Words)),
        false => math(label, Face::Words),
    };
    let line = |label: Option<String>, cells: Vec<String>| {
        format!("  {} \\\\\n", label.into_iter().chain(cells).collect::<Vec<_>>().join(" & "))
    };
    let mut body = String::new();
    if let Some(labels) = &grid.column_labels {
        body += &line(grid.row_labels.as_ref().map(|_| String::new()), labels.iter().map(heading).collect());
        body += "  \\hline\n";
    }
    for (row, cells) in grid.cells.iter().enumerate() {
        let label = grid.row_labels.as_ref().map(|labels| format!("{{{}}}", math(&labels[row], Face::Words)));
        body += &line(label, cells.iter().map(|cell| entry(cell)).collect());
    }
    let columns = format!("{}{}", grid.row_labels.as_ref().map_or("", |_| "r|"), "c".repeat(grid.width()));
    let array = format!("\\begin{{array}}{{{columns}}}\n{body}\\end{{array}}");
    let matrix = match (&grid.row_labels, &grid.column_labels) {
        _ if grid.width() == 0 => None,
        (None, None) => Some(format!(r"$\left[{array}\right]$")),
        _ => Some(format!("${array}$")),
    };
    let notes = [&grid.caption]
        .into_iter()
        .chain(&grid.cuts)
        .map(|note| format!(r"\footnotesize${}$", math(note, Face::Words)));
    let rows: Vec<_> = matrix.into_iter().chain(notes).collect();
    let figure = format!(
        "{{\\renewcommand\\arraystretch{{1.25}}\\begin{{tabular}}{{@{{}}l@{{}}}}\n{}\n\\end{{tabular}}}}",
        rows.join(" \\\\\n")
    );
    document("amsmath,amssymb,graphicx", &figure)
}
