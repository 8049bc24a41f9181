//! The report as one page for a browser. It has no script, and refers to nothing outside itself.

mod listing;
mod note;

use super::item::tally;
use super::words::{counted, markup};
use crate::outcome::{Event, Outcome, Verdict};
use note::Note;
use std::collections::HashSet;

/// How a page begins, by which it is known from other HTML.
pub const PAGE_START: &str = "<!DOCTYPE html>\n<html lang=\"en\" data-generator=\"verify\">";

const STYLE: &str = include_str!("page.css");
const MOST_LINKS: usize = 50;

pub fn html(outcome: &Outcome) -> String {
    let (mut by_source, mut unplaced) = (outcome.sources.iter().map(|_| Vec::new()).collect::<Vec<_>>(), String::new());
    let notes: Vec<_> = outcome.events.iter().enumerate().filter_map(|(index, event)| Note::of(event, index)).collect();
    for note in &notes {
        match note.place.and_then(|place| Some((by_source.get_mut(place.source)?, place.line))) {
            Some((placed, line)) => placed.push((line, note)),
            None => unplaced.extend([note.html.as_str(), &note.figure]),
        }
    }
    let files: Vec<_> = outcome
        .events
        .iter()
        .filter_map(|event| if let Event::File(name) = event { Some(name) } else { None })
        .collect();
    let (mut listings, mut listed) = (String::new(), HashSet::new());
    for (source, notes) in outcome.sources.iter().zip(by_source) {
        // A file that is included again is listed again only for the sake of its results.
        if listed.insert(source) || !notes.is_empty() {
            listings += &listing::listing(source, notes);
        }
    }
    let title = match files[..] {
        [only] => markup(only),
        _ => counted(files.len(), "file", "files"),
    };
    let summary = outcome.summary();
    let tally = tally(summary).or((summary.errors > 0).then(|| counted(summary.errors, "error", "errors")));
    let tone = note::class_of(match outcome.exit_code() {
        0 => Verdict::Passed,
        3 => Verdict::Unknown,
        _ => Verdict::Failed,
    });
    format!(
        r#"{PAGE_START}
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>verify: {title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p class="tally {tone}">{tally}</p>
{links}</header>
<main>
{unplaced}{listings}</main>
<footer>Checked in exact arithmetic by verify {version}.</footer>
</body>
</html>
"#,
        tally = tally.as_deref().unwrap_or("no claims"),
        links = links(&notes),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// A list that leads to each thing that needs attention.
fn links(notes: &[Note]) -> String {
    let links: Vec<_> = notes.iter().filter_map(|note| note.link.as_ref()).collect();
    let more = (links.len() > MOST_LINKS).then(|| format!("… {} in all", links.len()));
    let items: String =
        links.into_iter().take(MOST_LINKS).chain(&more).map(|link| format!("<li>{link}</li>\n")).collect();
    if items.is_empty() { items } else { format!("<nav><ul>\n{items}</ul></nav>\n") }
}
