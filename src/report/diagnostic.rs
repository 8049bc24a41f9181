//! Errors, with their source underlined.

use super::finding::standing_alone;
use super::words::{inert, inert_in_place};
use crate::outcome::{Diagnostic, Quote};
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

fn quotation<'a>(quote: &'a Quote, kind: AnnotationKind, label: Option<&str>) -> Vec<Element<'a>> {
    let Quote { place, lines, underline } = quote;
    let marked = kind.span(underline.clone()).label(label.map(inert));
    let snippet = Snippet::source(inert_in_place(lines)).line_start(place.line).annotation(marked);
    // The renderer counts the column from the start of the snippet.
    if lines.get(..underline.start).is_some_and(|before| before.chars().count() + 1 < place.column) {
        vec![Origin::path(inert(&place.file)).line(place.line).char_column(place.column).into(), snippet.into()]
    } else {
        vec![snippet.path(inert(&place.file)).into()]
    }
}

pub fn render(diagnostic: &Diagnostic) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(inert(&diagnostic.message)))
        .elements(diagnostic.quote.iter().flat_map(|quote| quotation(quote, AnnotationKind::Primary, None)));
    for note in &diagnostic.notes {
        group = match &note.quote {
            Some(quote) => group.elements(quotation(quote, AnnotationKind::Context, Some(&note.message))),
            None => group.element(Level::NOTE.message(inert(&note.message))),
        };
    }
    let witness = diagnostic.witness.iter().map(|witness| {
        standing_alone(witness, super::value::Room::WITNESS).iter().map(|line| inert(line)).collect::<Vec<_>>()
    });
    let group = group
        .elements(witness.map(|lines| Level::NOTE.message(lines.join("\n"))))
        .elements(diagnostic.hint.iter().map(|hint| Level::HELP.message(inert(hint))));
    Renderer::styled().render(&[group]) + "\n"
}
