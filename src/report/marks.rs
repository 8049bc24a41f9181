//! The marks of a class, as a table with explanations or as JSON. `docs/marking.md` describes both.

use super::json::printed;
use super::text::{BOLD, DIM, TITLE_WIDTH, Text};
use super::words::{counted, inert, padded, shortened};
use crate::outcome::{Attempt, Claim, Diagnostic, Event, Outcome, Verdict};
use anstyle::AnsiColor;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mark {
    Passed,
    Failed,
    Unknown,
    Unanswered,
    Error,
}

/// A claim of the sheet.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Column {
    file: String,
    line: usize,
    column: usize,
    sections: Vec<String>,
    label: Option<String>,
    text: String,
}

/// What became of one submission, already worded, so that it can pass from one process to another.
#[derive(Serialize, Deserialize)]
pub struct Row {
    file: String,
    marks: Vec<(Column, Mark)>,
    unfilled: Vec<String>,
    exit_code: u8,
    explanations: String,
    has_errors: bool,
    /// The JSON document of its run. It stays text, since a witness can nest deeper than serde_json reads.
    results: Box<RawValue>,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    exit_code: u8,
    claims: &'a [Column],
    submissions: Vec<Submission<'a>>,
    errors: &'a [&'a Diagnostic],
}

#[derive(Serialize)]
struct Submission<'a> {
    file: &'a str,
    passed: usize,
    marks: Vec<Mark>,
    unfilled: &'a [String],
    results: &'a RawValue,
}

/// What starts the line of a field of a `Submission` in the printed `Document`.
const NEW_LINE: &str = "\n      ";

pub struct Marks {
    columns: Vec<Column>,
    rows: Vec<Row>,
}

impl Mark {
    fn of(claim: &Claim, attempt: &Attempt) -> Self {
        // With no error anywhere, only a blank can be behind a chain of missing definitions.
        let is_blank = |name: &String| attempt.unfilled.contains(name) || attempt.outcome.errors().next().is_none();
        match claim.verdict {
            Verdict::Passed => Self::Passed,
            Verdict::Failed => Self::Failed,
            Verdict::Unknown => Self::Unknown,
            Verdict::Error if claim.blocked_by.as_ref().is_some_and(is_blank) => Self::Unanswered,
            Verdict::Error => Self::Error,
        }
    }

    fn styled(self) -> String {
        let (sign, style) = match self {
            Self::Passed => ('✓', AnsiColor::Green.on_default()),
            Self::Failed => ('✗', AnsiColor::Red.on_default()),
            Self::Unknown => ('?', AnsiColor::Yellow.on_default()),
            Self::Unanswered => ('-', DIM),
            Self::Error => ('!', AnsiColor::Yellow.on_default()),
        };
        format!("{style}{sign}{style:#}")
    }
}

impl Column {
    fn of(Claim { heading, .. }: &Claim) -> Self {
        let (place, sections) = (heading.place.clone(), heading.sections.clone());
        let (label, text) = (heading.label.clone(), heading.text.clone());
        Self { file: place.file, line: place.line, column: place.column, sections, label, text }
    }

    fn title(&self) -> String {
        let own = self.label.clone().unwrap_or_else(|| shortened(&self.text, TITLE_WIDTH));
        inert(&[&self.sections[..], &[own]].concat().join(" › "))
    }
}

/// Each column with how many like it came before, since a file may be included twice in one scope.
fn numbered<'a>(columns: impl Iterator<Item = &'a Column>) -> Vec<(&'a Column, usize)> {
    let mut seen = FxHashMap::default();
    columns.map(|column| (column, *seen.entry(column).and_modify(|count| *count += 1).or_insert(0))).collect()
}

impl Row {
    pub fn new(file: &Path, attempt: &Attempt, explains: bool) -> serde_json::Result<Self> {
        let (outcome, mut text) = (&attempt.outcome, Text::default().explaining(explains));
        let is_told = |event: &&Event| match event {
            Event::Claim(claim) => match Mark::of(claim, attempt) {
                Mark::Passed => explains,
                mark => mark != Mark::Unanswered,
            },
            Event::Error(_) => true,
            _ => explains,
        };
        let mut explanations: String = outcome.events.iter().filter(is_told).map(|event| text.event(event).1).collect();
        if !attempt.unfilled.is_empty() {
            explanations += &format!("{} not answered: {}\n", Mark::Unanswered.styled(), attempt.unfilled.join(", "));
        }
        Ok(Self {
            file: file.display().to_string(),
            marks: outcome.claims().map(|claim| (Column::of(claim), Mark::of(claim, attempt))).collect(),
            unfilled: attempt.unfilled.clone(),
            exit_code: if outcome.exit_code() == 2 || !attempt.unfilled.is_empty() { 1 } else { outcome.exit_code() },
            explanations,
            has_errors: outcome.errors().next().is_some(),
            results: RawValue::from_string(super::json(outcome)?.trim_end().replace('\n', NEW_LINE))?,
        })
    }

    /// That of a submission whose run gave no results.
    pub fn of_error(file: &Path, message: String) -> serde_json::Result<Self> {
        let outcome = Outcome::of_error(Diagnostic::plain(message));
        Self::new(file, &Attempt { outcome, unfilled: Vec::new() }, false)
    }

    fn name(&self) -> String {
        inert(&Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy())
    }

    fn columns(&self) -> Vec<(&Column, usize)> {
        numbered(self.marks.iter().map(|(column, _)| column))
    }

    /// A claim that the run never came to is not decided.
    fn marks_in(&self, columns: &[Column]) -> Vec<Mark> {
        let own: FxHashMap<_, _> = self.columns().into_iter().zip(self.marks.iter().map(|(_, mark)| *mark)).collect();
        let missing = if self.has_errors { Mark::Error } else { Mark::Unanswered };
        numbered(columns.iter()).iter().map(|column| own.get(column).copied().unwrap_or(missing)).collect()
    }
}

fn passed(marks: &[Mark]) -> usize {
    marks.iter().filter(|&&mark| mark == Mark::Passed).count()
}

impl Marks {
    /// `sheet` is the run with no answers.
    pub fn new(sheet: &Outcome, rows: Vec<Row>) -> Self {
        let of_sheet: Vec<_> = sheet.claims().map(Column::of).collect();
        let mut columns = numbered(of_sheet.iter());
        // The arrows of a diagram become claims only once its blanks are filled.
        for row in &rows {
            let mut next = 0;
            for column in row.columns() {
                match columns[next..].iter().position(|known| *known == column) {
                    Some(skipped) => next += skipped + 1,
                    None if columns.contains(&column) => {}
                    None => {
                        columns.insert(next, column);
                        next += 1;
                    }
                }
            }
        }
        let columns = columns.into_iter().map(|(column, _)| column.clone()).collect();
        Self { columns, rows }
    }

    /// 1 if a submission has a wrong or missing answer or an error, else 3 if a claim is unknown, else 0.
    pub fn exit_code(&self) -> u8 {
        [1, 3].into_iter().find(|&code| self.rows.iter().any(|row| row.exit_code == code)).unwrap_or(0)
    }

    pub fn text(&self) -> String {
        let (count, digits) = (self.columns.len(), self.columns.len().to_string().len());
        let width = self.rows.iter().map(|row| row.name().width()).max().unwrap_or(0);
        let mut text = String::new();
        for (column, number) in self.columns.iter().zip(1..) {
            text += &format!("{number:>digits$}  {}\n", column.title());
        }
        let numbers: String = (1..=count).map(|number| format!(" {number:>digits$}")).collect();
        text += &format!("\n{BOLD}{} {numbers}  passed{BOLD:#}\n", padded("", width));
        for row in &self.rows {
            let marks = row.marks_in(&self.columns);
            let cells: String = marks.iter().map(|mark| " ".repeat(digits) + &mark.styled()).collect();
            text += &format!("{} {cells}  {}/{count}\n", padded(&row.name(), width), passed(&marks));
        }
        for row in self.rows.iter().filter(|row| !row.explanations.is_empty()) {
            text += &format!("\n{BOLD}── {} ──{BOLD:#}\n{}\n", row.name(), row.explanations.trim_end());
        }
        let complete = self.rows.iter().filter(|row| row.exit_code == 0).count();
        let submissions = counted(self.rows.len(), "submission", "submissions");
        text + &format!("\n{BOLD}{complete} of {submissions} passed in full{BOLD:#}\n")
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let submissions = self.rows.iter().map(|row| {
            let marks = row.marks_in(&self.columns);
            Submission {
                file: &row.file,
                passed: passed(&marks),
                marks,
                unfilled: &row.unfilled,
                results: &row.results,
            }
        });
        let (exit_code, submissions) = (self.exit_code(), submissions.collect());
        printed(&Document { version: VERSION, exit_code, claims: &self.columns, submissions, errors: &[] })
    }
}

/// The document for a class that could not be marked.
pub fn json_of_errors(errors: &[&Diagnostic]) -> serde_json::Result<String> {
    printed(&Document { version: VERSION, exit_code: 2, claims: &[], submissions: Vec::new(), errors })
}
