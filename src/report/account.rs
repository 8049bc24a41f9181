//! How the words for one witness are laid out, in full or as one sentence.

use super::value::Room;
use super::words::{capitalized, entry, is_formula, number, padded, telling_apart};
use crate::outcome::{Equation, Gap, Part, Term};
use unicode_width::UnicodeWidthStr;

/// A witness in words: a clause that follows "is false:", captioned values, and closing sentences.
#[derive(Default)]
pub struct Account {
    pub clause: String,
    rows: Vec<(String, String)>,
    /// Rows that let a reader check the witness, which a short account leaves out.
    checks: Vec<(String, String)>,
    closing: Vec<String>,
}

impl Account {
    pub fn new(clause: impl Into<String>) -> Self {
        Self { clause: clause.into(), ..Self::default() }
    }

    pub fn row(mut self, caption: impl Into<String>, value: impl Into<String>) -> Self {
        self.rows.push((caption.into(), value.into()));
        self
    }

    pub fn check(mut self, caption: impl Into<String>, value: String) -> Self {
        self.checks.push((caption.into(), value));
        self
    }

    pub fn closing(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.closing.extend(lines);
        self
    }

    /// Two values that differ, each after its caption.
    pub fn gap(self, gap: &Gap, captions: [String; 2], room: Room) -> Self {
        let [left, right] = gap.values.each_ref().map(|value| number(value));
        let apart = telling_apart([&gap.values[0], &gap.values[1]], [&left, &right]);
        let [first, second] = captions;
        self.row(first, format!("{left} at {}", room.label(&gap.at))).row(second, right + " there").closing(apart)
    }

    pub fn equation(self, subject: String, equation: &Option<Equation>, room: Room) -> Self {
        let Some(Equation { terms, required, found }) = equation else { return self };
        let sum = |value: &dyn Fn(&Term) -> String| {
            let sum = room.list(terms, " ", |term| {
                if is_formula(&term.coefficient) {
                    return format!("+ ({})·{}", entry(&term.coefficient), value(term));
                }
                let (sign, size) =
                    term.coefficient.strip_prefix('-').map_or(("+", &*term.coefficient), |size| ("-", size));
                if size == "1" {
                    format!("{sign} {}", value(term))
                } else {
                    format!("{sign} {}·{}", entry(size), value(term))
                }
            });
            sum.strip_prefix("+ ").map_or_else(|| sum.replacen("- ", "-", 1), str::to_owned)
        };
        let general = sum(&|term| format!("{}[{}]", term.part.map_or("x", output_of), room.label(&term.label)));
        let factor =
            |value: &str| if value.contains(['-', '+', '/']) { format!("({})", entry(value)) } else { entry(value) };
        let here = match &terms.items[..] {
            [only] if only.coefficient == "1" => number(found),
            _ => format!("{} = {}", sum(&|term| factor(&term.entry)), number(found)),
        };
        self.check(subject, format!("{general} = {}", number(required))).check("but here that is", here)
    }

    /// The captioned values in two columns, then the closing sentences.
    pub fn lines(&self) -> Vec<String> {
        let rows = || self.rows.iter().chain(&self.checks);
        let width = rows().map(|(caption, _)| caption.width()).max().unwrap_or(0);
        let rows = rows().map(|(caption, value)| format!("{}    {value}", padded(&capitalized(caption), width)));
        rows.chain(self.closing.iter().cloned()).collect()
    }

    /// The captioned values as one sentence.
    pub fn line(&self) -> Option<String> {
        let checks = self.checks.iter().filter(|_| self.rows.len() < 2 && self.closing.is_empty());
        let mut rows: Vec<_> =
            self.rows.iter().chain(checks).map(|(caption, value)| format!("{caption} {value}")).collect();
        // A lone row that only names a vector is no sentence yet.
        if let [(caption, _)] = &self.rows[..]
            && caption != "The row"
        {
            let ending = if rows.len() == 1 { " shows it" } else { " shows it." };
            rows[0].push_str(ending);
        }
        (!rows.is_empty()).then(|| capitalized(&rows.join(" ")) + ".")
    }
}

pub fn output_of(part: Part) -> &'static str {
    match part {
        Part::Ontology => "return",
        Part::Belief => "feedback",
    }
}
