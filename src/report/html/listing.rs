//! One source as HTML, with each note beside its line.

use super::note::Note;
use crate::outcome::SourceText;
use crate::report::words::markup;
use crate::syntax::{Role, roles};
use std::collections::BTreeMap;

/// The last line of the statement that starts on `first`, going by its indentation. Lines count from 1.
fn end_of_statement(lines: &[&str], first: usize) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (depth, mut last) = (indent(lines[first - 1]), first);
    for (line, number) in lines[first..].iter().zip(first + 1..).filter(|(line, _)| !line.trim().is_empty()) {
        if indent(line) <= depth {
            let closes = indent(line) == depth && line.trim_start().starts_with([')', ']', '}']);
            return if closes { number } else { last };
        }
        last = number;
    }
    last
}

/// A line of source, with its comment set off.
fn line(text: &str, number: usize) -> String {
    let comment = roles(text).find_map(|(offset, _, role)| (role == Role::Comment).then_some(offset));
    let (code, comment) = text.split_at(comment.unwrap_or(text.len()));
    let [code, comment] = [code, comment].map(|part| part.split('\t').map(markup).collect::<Vec<_>>().join("\t"));
    let comment = if comment.is_empty() { comment } else { format!("<i>{comment}</i>") };
    format!("<code data-line=\"{number}\">{code}{comment}</code>\n")
}

/// Each note comes with the number of its line.
pub fn listing(source: &SourceText, notes: Vec<(usize, &Note)>) -> String {
    let lines: Vec<_> = source.text.strip_suffix('\n').unwrap_or(&source.text).split('\n').collect();
    let (mut beside, mut below) = (BTreeMap::<usize, String>::new(), BTreeMap::<usize, String>::new());
    for (number, note) in notes {
        // An error at the very end of a text stands after its last line.
        let number = number.clamp(1, lines.len());
        *beside.entry(number).or_default() += &note.html;
        if !note.figure.is_empty() {
            *below.entry(end_of_statement(&lines, number)).or_default() += &note.figure;
        }
    }
    let (mut rows, mut first) = (String::new(), 1);
    while first <= lines.len() {
        let notes = beside.get(&first);
        let ends = [
            notes.map(|_| end_of_statement(&lines, first)),
            beside.range(first + 1..).next().map(|(next, _)| next - 1),
            below.range(first..).next().map(|(&last, _)| last),
        ];
        let last = ends.into_iter().flatten().min().unwrap_or(lines.len());
        let code: String = (first..=last).map(|number| line(lines[number - 1], number)).collect();
        rows += &match notes {
            Some(notes) => format!("<div class=\"row\"><div>\n{code}</div><div>\n{notes}</div></div>\n"),
            None => code,
        };
        rows.extend(below.get(&last).map(String::as_str));
        first = last + 1;
    }
    format!("<section>\n<h2>{}</h2>\n{rows}</section>\n", markup(&source.name))
}
