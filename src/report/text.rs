//! The report for a terminal. It is styled, and whoever prints it strips the styles where they are not wanted.

use super::item::{EXACT_FLOATS, Item, Mark, tally};
use super::words::{inert, padded, shortened};
use crate::outcome::{Event, Summary, Verdict};
use anstyle::{AnsiColor, Style};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Results,
    /// Results that are for a program, and have no styles to strip.
    Data,
    Errors,
}

/// Words the events of a run, one after another.
#[derive(Default)]
pub struct Text {
    /// Whether each file gets a heading.
    several_files: bool,
    sections: Vec<String>,
    started: bool,
    /// Whether proofs and counterexamples are printed in full even for claims that pass.
    explains: bool,
}

pub(super) const TITLE_WIDTH: usize = 62;
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

impl Text {
    pub fn new(files: usize) -> Self {
        Self { several_files: files > 1, ..Self::default() }
    }

    pub fn explaining(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub fn event(&mut self, event: &Event) -> (Channel, String) {
        let text = match event {
            Event::Error(diagnostic) => return (Channel::Errors, super::diagnostic::render(diagnostic)),
            Event::File(path) if self.several_files => {
                self.sections.clear();
                self.title(path)
            }
            _ => Item::of(event, self.explains).map(|item| self.item(&item)).unwrap_or_default(),
        };
        (Channel::Results, text)
    }

    fn gap(&mut self) -> &'static str {
        if std::mem::replace(&mut self.started, true) { "\n" } else { "" }
    }

    fn title(&mut self, title: &str) -> String {
        format!("{}{BOLD}{}{BOLD:#}\n", self.gap(), inert(title))
    }

    fn item(&mut self, Item { mark, title, heading, lines }: &Item) -> String {
        let style = match mark {
            Mark::Verdict(Verdict::Passed) => AnsiColor::Green.on_default().bold(),
            Mark::Verdict(Verdict::Failed) => AnsiColor::Red.on_default().bold(),
            Mark::Verdict(Verdict::Unknown | Verdict::Error) => AnsiColor::Yellow.on_default().bold(),
            Mark::Value => AnsiColor::Blue.on_default(),
            Mark::Aside => DIM,
        };
        let mark = mark.symbol();
        let mut text = match &heading.sections[..] {
            sections if sections == self.sections => String::new(),
            [] => self.gap().into(),
            sections => self.title(&sections.join(" › ")),
        };
        (self.sections, self.started) = (heading.sections.clone(), true);
        let file = Path::new(&heading.place.file)
            .file_name()
            .map_or(heading.place.file.as_str().into(), |name| name.to_string_lossy());
        let caveat = if heading.exact_floats { format!("  {EXACT_FLOATS}") } else { String::new() };
        let (title, file) = (padded(&inert(title), TITLE_WIDTH), inert(&file));
        text += &format!("{style}{mark}{style:#} {title}  {DIM}{file}:{}{DIM:#}{caveat}\n", heading.place.line);
        text.extend(lines.iter().map(|line| format!("    {}\n", inert(line))));
        text
    }

    /// The closing line, which a run with no claim and no error does without.
    pub fn summary(&mut self, summary: Summary) -> String {
        tally(summary).map(|tally| self.title(&tally)).unwrap_or_default()
    }
}

/// The line that stands on a terminal while a statement takes long. It is short, so that it never wraps.
pub fn progress(file: &str, line: usize, seconds: u64) -> String {
    format!("{DIM}working on {}:{line} ({seconds} s){DIM:#}", shortened(&inert(file), 30))
}
