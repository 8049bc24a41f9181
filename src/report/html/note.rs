//! One event as HTML, in the words of the text report.

use crate::outcome::{Diagnostic, Event, Excerpt, Picture, Place, Shown, Verdict};
use crate::report::item::{EXACT_FLOATS, Item, Mark};
use crate::report::picture::{self, grid::Grid};
use crate::report::words::markup;

pub struct Note<'a> {
    pub place: Option<&'a Place>,
    /// What stands beside the line.
    pub html: String,
    /// What stands below the statement, across the page. It may be empty.
    pub figure: String,
    /// There if it needs attention.
    pub link: Option<String>,
}

pub fn class_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::Unknown | Verdict::Error => "doubtful",
    }
}

fn preformatted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    format!("<pre>{}</pre>", lines.map(markup).collect::<Vec<_>>().join("\n"))
}

fn link(index: usize, class: &str, title: &str, place: Option<&Place>) -> String {
    let place = place.map(|place| format!(" <small>{}:{}</small>", markup(&place.file), place.line));
    format!("<a class=\"{class}\" href=\"#r{index}\">{title}</a>{}", place.unwrap_or_default())
}

impl<'a> Note<'a> {
    /// `index` is the position of the event in the outcome.
    pub fn of(event: &'a Event, index: usize) -> Option<Self> {
        if let Event::Error(error) = event {
            return Some(Self::of_error(error, index));
        }
        let Item { mark, title, heading, lines } = Item::of(event, true)?;
        let (class, needs_attention) = match mark {
            Mark::Verdict(verdict) => (class_of(verdict), verdict != Verdict::Passed),
            Mark::Value => ("value", false),
            Mark::Aside => ("aside", false),
        };
        let figure = match event {
            Event::Diagram(diagram) => drawing(&Picture::Diagram(diagram.shape.clone())),
            Event::Show(show) => {
                let region = show.region.iter().map(|region| format!("<p>For {}:</p>", markup(region)));
                figure_of(&show.value).map(|figure| region.chain([figure]).collect()).unwrap_or_default()
            }
            _ => String::new(),
        };
        let caveat = if heading.exact_floats { format!(" <small>{EXACT_FLOATS}</small>") } else { String::new() };
        let title = format!("<b>{}</b> {}{caveat}", mark.symbol(), markup(&title));
        let html = if lines.is_empty() {
            format!("<div id=\"r{index}\" class=\"note {class}\">{title}</div>\n")
        } else {
            let open = if needs_attention || (mark == Mark::Value && figure.is_empty()) { " open" } else { "" };
            let body = preformatted(lines.iter().map(String::as_str));
            format!(
                "<details id=\"r{index}\" class=\"note {class}\"{open}><summary>{title}</summary>{body}</details>\n"
            )
        };
        let place = Some(&heading.place);
        let figure = if figure.is_empty() { figure } else { format!("<figure>{figure}</figure>\n") };
        Some(Self { place, html, figure, link: needs_attention.then(|| link(index, class, &title, place)) })
    }

    fn of_error(error: &'a Diagnostic, index: usize) -> Self {
        let rendered = anstream::adapter::strip_str(&crate::report::diagnostic::render(error)).to_string();
        let (place, title) =
            (error.quote.as_ref().map(|quote| &quote.place), format!("<b>!</b> error: {}", markup(&error.message)));
        // The first line is the message again.
        let rest = rendered.trim_end().split_once('\n').map(|(_, rest)| preformatted(rest.lines())).unwrap_or_default();
        let html = format!("<div id=\"r{index}\" class=\"note failed error\">{title}{rest}</div>\n");
        Self { place, html, figure: String::new(), link: Some(link(index, "failed", &title, place)) }
    }
}

fn figure_of(value: &Shown) -> Option<String> {
    Some(match value {
        Shown::Lattice(lattice) => drawing(&Picture::Lattice(lattice.clone())),
        Shown::World(world) => drawing(&Picture::World(world.clone())),
        Shown::Map(map) => table(&Grid::of_map(map)),
        Shown::Subspace(space) if space.dimension > 0 => table(&Grid::of_space(space)),
        Shown::Vector(vector) if vector.labelled && vector.entries.count != "0" => {
            let labels = vector.entries.items.iter().take(picture::grid::MOST_ROWS).map(|entry| entry.label.clone());
            table(&Grid::of_vector(vector, &Excerpt::new(&vector.entries.count, labels.collect())))
        }
        _ => return None,
    })
}

fn drawing(drawn: &Picture) -> String {
    picture::svg(drawn).unwrap_or_else(|error| format!("<figcaption>{}</figcaption>", markup(&error.to_string())))
}

fn table(grid: &Grid) -> String {
    let mut rows = String::new();
    if let Some(labels) = &grid.column_labels {
        let corner = grid.row_labels.as_ref().map_or("", |_| "<td></td>");
        let labels: String = labels.iter().map(|label| format!("<th scope=\"col\">{}</th>", markup(label))).collect();
        rows += &format!("<tr>{corner}{labels}</tr>\n");
    }
    for (row, cells) in grid.cells.iter().enumerate() {
        let label = grid.row_labels.as_ref().map(|labels| format!("<th scope=\"row\">{}</th>", markup(&labels[row])));
        let cell =
            |cell: &String| format!("<td{}>{}</td>", if cell == "0" { " class=\"faint\"" } else { "" }, markup(cell));
        rows += &format!("<tr>{}</tr>\n", label.into_iter().chain(cells.iter().map(cell)).collect::<String>());
    }
    let caption: Vec<_> = [&grid.caption].into_iter().chain(&grid.cuts).map(|line| markup(line)).collect();
    format!("<table>\n{rows}</table><figcaption>{}</figcaption>", caption.join("<br>"))
}
