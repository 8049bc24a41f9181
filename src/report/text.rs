//! The report for a terminal. It is styled, and whoever prints it strips the styles where they are not wanted.

use super::finding::{in_brief, in_full, standing_alone};
use super::value::{Room, block};
use super::words::{counted, inert, padded, shortened};
use crate::outcome::{Claim, ClaimKind, Event, FalseFor, Heading, Summary, Verdict};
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
            Event::Started { .. } => String::new(),
            Event::File(_) if !self.several_files => String::new(),
            Event::File(path) => {
                self.sections.clear();
                self.title(path)
            }
            Event::Diagram(diagram) => {
                let nodes = if diagram.of_models {
                    counted(diagram.nodes, "model", "models")
                } else {
                    counted(diagram.nodes, "set", "sets")
                };
                let title = format!(
                    "diagram {}: {nodes}, {}",
                    diagram.heading.text,
                    counted(diagram.arrows, "arrow", "arrows")
                );
                self.entry(('·', DIM), &title, &diagram.heading, &[])
            }
            Event::Show(show) => self.entry(
                ('=', AnsiColor::Blue.on_default()),
                &title_of(&show.heading),
                &show.heading,
                &show
                    .region
                    .iter()
                    .map(|region| format!("For {region}:"))
                    .chain(block(&show.value))
                    .collect::<Vec<_>>(),
            ),
            Event::Remark(remark) => self.entry(
                ('·', DIM),
                &title_of(&remark.heading),
                &remark.heading,
                &standing_alone(&remark.witness, Room::ROW),
            ),
            Event::Claim(claim) => self.claim(claim),
        };
        (Channel::Results, text)
    }

    fn claim(&mut self, claim: &Claim) -> String {
        let title = match (claim.kind, claim.verdict) {
            (ClaimKind::Refute, Verdict::Passed) => format!("refuted: {}", title_of(&claim.heading)),
            (ClaimKind::Refute, Verdict::Failed) => format!("not refuted: {}", title_of(&claim.heading)),
            (ClaimKind::Check | ClaimKind::Refute, _) => title_of(&claim.heading),
            (ClaimKind::Morphism | ClaimKind::Arrow, _) => format!("morphism {}", title_of(&claim.heading)),
        };
        let (mark, colour, lines) = match claim.verdict {
            Verdict::Passed => ('✓', AnsiColor::Green, claim.witness.as_ref().map(in_brief)),
            Verdict::Failed => ('✗', AnsiColor::Red, claim.witness.as_ref().map(in_full)),
            Verdict::Unknown => {
                ('?', AnsiColor::Yellow, claim.unsettled.as_ref().map(|why| vec![format!("Unknown: {why}.")]))
            }
            Verdict::Error => {
                let why = claim
                    .blocked_by
                    .as_ref()
                    .map(|name| vec![format!("Not decided: it depends on {name}, whose definition failed.")]);
                ('!', AnsiColor::Yellow, why)
            }
        };
        let is_wanted = self.explains || claim.verdict == Verdict::Failed;
        let lines = lines.or_else(|| claim.general.as_ref().map(|general| super::general::lines(general, is_wanted)));
        let lines: Vec<_> = claim.false_for.iter().flat_map(where_false).chain(lines.unwrap_or_default()).collect();
        self.entry((mark, colour.on_default().bold()), &title, &claim.heading, &lines)
    }

    fn gap(&mut self) -> &'static str {
        if std::mem::replace(&mut self.started, true) { "\n" } else { "" }
    }

    fn title(&mut self, title: &str) -> String {
        format!("{}{BOLD}{}{BOLD:#}\n", self.gap(), inert(title))
    }

    fn entry(&mut self, (mark, style): (char, Style), title: &str, heading: &Heading, lines: &[String]) -> String {
        let mut text = match &heading.sections[..] {
            sections if sections == self.sections => String::new(),
            [] => self.gap().into(),
            sections => self.title(&sections.join(" › ")),
        };
        (self.sections, self.started) = (heading.sections.clone(), true);
        let file = Path::new(&heading.place.file)
            .file_name()
            .map_or(heading.place.file.as_str().into(), |name| name.to_string_lossy());
        let caveat = if heading.exact_floats { "  (floats taken as exact)" } else { "" };
        let (title, file) = (padded(&inert(title), TITLE_WIDTH), inert(&file));
        text += &format!("{style}{mark}{style:#} {title}  {DIM}{file}:{}{DIM:#}{caveat}\n", heading.place.line);
        text.extend(lines.iter().map(|line| format!("    {}\n", inert(line))));
        text
    }

    /// The closing line, which a run with no claim and no error does without.
    pub fn summary(&mut self, summary: Summary) -> String {
        let counts = [
            (summary.passed, "passed"),
            (summary.failed, "failed"),
            (summary.unknown, "unknown"),
            (summary.undecided, "not decided"),
        ];
        let mut parts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        if parts.is_empty() {
            return String::new();
        }
        parts.extend((summary.errors > 0).then(|| counted(summary.errors, "error", "errors")));
        self.title(&parts.join(", "))
    }
}

/// The line that stands on a terminal while a statement takes long. It is short, so that it never wraps.
pub fn progress(file: &str, line: usize, seconds: u64) -> String {
    format!("{DIM}working on {}:{line} ({seconds} s){DIM:#}", shortened(&inert(file), 30))
}

fn where_false(FalseFor { region, is_whole, example }: &FalseFor) -> Vec<String> {
    let mut lines = vec![format!("False {}for {region}.", if *is_whole { "" } else { "at least " })];
    lines.extend((example != region).then(|| format!("For {example}:")));
    lines
}

fn title_of(heading: &Heading) -> String {
    heading.label.clone().unwrap_or_else(|| shortened(&heading.text, TITLE_WIDTH - 4))
}
