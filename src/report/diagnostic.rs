//! Errors, with their source underlined.

use super::finding::standing_alone;
use super::words::{inert, inert_in_place};
use crate::outcome::{Diagnostic, Quote};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Adds a quotation to the last group of a report, which it gives back. `closed` has the groups before it.
fn quoted<'a>(
    group: Group<'a>,
    closed: &mut Vec<Group<'a>>,
    quote: &'a Quote,
    kind: AnnotationKind,
    label: Option<&str>,
) -> Group<'a> {
    let Quote { place, lines, underline } = quote;
    let marked = kind.span(underline.clone()).label(label.map(inert));
    let snippet = Snippet::source(inert_in_place(lines)).line_start(place.line).annotation(marked);
    if lines.get(..underline.start).is_none_or(|before| before.chars().count() + 1 >= place.column) {
        return group.element(snippet.path(inert(&place.file)));
    }
    // The renderer counts columns from the start of the snippet, and only a group's first snippet can go without a place.
    closed.push(group.element(Origin::path(inert(&place.file)).line(place.line).char_column(place.column)));
    Group::with_level(Level::ERROR).element(snippet)
}

pub fn render(diagnostic: &Diagnostic) -> String {
    let (mut closed, mut group) =
        (Vec::new(), Group::with_title(Level::ERROR.primary_title(inert(&diagnostic.message))));
    if let Some(quote) = &diagnostic.quote {
        group = quoted(group, &mut closed, quote, AnnotationKind::Primary, None);
    }
    for note in &diagnostic.notes {
        group = match &note.quote {
            Some(quote) => quoted(group, &mut closed, quote, AnnotationKind::Context, Some(&note.message)),
            None => group.element(Level::NOTE.message(inert(&note.message))),
        };
    }
    let witness = diagnostic.witness.iter().map(|witness| {
        standing_alone(witness, super::value::Room::WITNESS).iter().map(|line| inert(line)).collect::<Vec<_>>()
    });
    let group = group
        .elements(witness.map(|lines| Level::NOTE.message(lines.join("\n"))))
        .elements(diagnostic.hint.iter().map(|hint| Level::HELP.message(inert(hint))));
    closed.push(group);
    Renderer::styled().render(&closed) + "\n"
}
