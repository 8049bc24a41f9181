//! Errors, with their source underlined.

use super::finding::standing_alone;
use super::words::{inert, inert_in_place};
use crate::outcome::{Diagnostic, Quote};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

fn snippet<'a>(quote: &'a Quote, kind: AnnotationKind, label: Option<&str>) -> Snippet<'a, Annotation<'a>> {
    let underline = kind.span(quote.underline.clone()).label(label.map(inert));
    Snippet::source(inert_in_place(&quote.lines))
        .line_start(quote.place.line)
        .path(inert(&quote.place.file))
        .annotation(underline)
}

pub fn render(diagnostic: &Diagnostic) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(inert(&diagnostic.message)))
        .elements(diagnostic.quote.iter().map(|quote| snippet(quote, AnnotationKind::Primary, None)));
    for note in &diagnostic.notes {
        group = match &note.quote {
            Some(quote) => group.element(snippet(quote, AnnotationKind::Context, Some(&note.message))),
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
