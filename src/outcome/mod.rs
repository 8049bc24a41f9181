//! What a run found, as plain data. `report` words it, and `docs/json.md` describes it as JSON.

mod general;
mod infra;
mod learning;
mod picture;
mod shown;
mod witness;

pub use general::{Assignment, Counterexample, General, ProofPart, SetSize};
pub use infra::{InfraWitness, PolicySet, Separated, ShownPoint};
pub use learning::{Contender, Environment, History, LearningWitness, Lesson};
pub(crate) use picture::Anchor;
pub use picture::{Chance, Picture, ShownArrow, ShownDiagram, ShownMove, ShownState, ShownWorld};
pub use shown::{Class, Entry, Excerpt, Pair, Shown, ShownLattice, ShownMap, ShownRow, ShownSpace, ShownVector};
pub use witness::{
    Binding, Criterion, EliminationStep, Equation, Finding, Gap, Hint, Part, RowChange, RowOperation, RowSum, Side,
    Term, Witness,
};

use crate::certificate::{Certificate, Support};
use serde::Serialize;
use std::ops::Range;

/// Everything that a run found, in the order of the statements.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub events: Vec<Event>,
    /// There if it was asked for.
    pub certificate: Option<Certificate>,
    /// The texts that were read, if a report was asked for. A file is here once for each time that it was included.
    pub sources: Vec<SourceText>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceText {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Work on a statement begins. An observer sees this, and the outcome does not keep it.
    Started {
        file: String,
        line: usize,
    },
    /// A file that was named for checking starts here.
    File(String),
    Diagram(Diagram),
    Claim(Claim),
    Show(Show),
    Remark(Remark),
    /// What the run was asked to draw.
    Picture(Box<Picture>),
    Error(Diagnostic),
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The position of its text among the sources of the outcome.
    #[serde(skip)]
    pub source: usize,
}

/// Where a statement stands and what it is called.
#[derive(Clone, Debug, Serialize)]
pub struct Heading {
    #[serde(flatten)]
    pub place: Place,
    /// The titles of the sections around it, outermost first.
    pub sections: Vec<String>,
    pub label: Option<String>,
    /// The source of its claim or expression, on one line.
    pub text: String,
    /// Whether it uses data that was loaded with `floats: "exact"`.
    pub exact_floats: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagram {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(skip)]
    pub shape: ShownDiagram,
}

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    #[serde(flatten)]
    pub heading: Heading,
    pub kind: ClaimKind,
    pub verdict: Verdict,
    /// Why the claim is true or false. A passing `check` needs none.
    pub witness: Option<Finding>,
    /// The name whose failed definition kept the claim from being decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
    /// For an unknown claim: the bound that was hit, or the condition that was not settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsettled: Option<String>,
    /// For a claim about arbitrary objects: its proof or its counterexample.
    #[serde(flatten)]
    pub general: Option<General>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub false_for: Option<FalseFor>,
    #[serde(skip)]
    pub(crate) support: Option<Support>,
    /// For a morphism or an arrow: what the arrows of diagrams know it by.
    #[serde(skip)]
    pub(crate) anchor: Option<Anchor>,
}

/// The values of its parameters for which a claim is false, in words.
#[derive(Clone, Debug, Serialize)]
pub struct FalseFor {
    pub region: String,
    /// Whether the claim is known to be true for all other values.
    pub is_whole: bool,
    /// The values that the witness is for.
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClaimKind {
    Check,
    Refute,
    Morphism,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed,
    /// The search ended with neither a proof nor a counterexample.
    Unknown,
    /// An error kept the claim from being decided.
    Error,
}

#[derive(Clone, Debug, Serialize)]
pub struct Show {
    #[serde(flatten)]
    pub heading: Heading,
    pub value: Shown,
    /// The values of the parameters that this is for, if others give another value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
}

/// The evidence behind a result that is no truth value. It is there only if explanations were asked for.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    #[serde(flatten)]
    pub heading: Heading,
    pub witness: Witness,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    pub message: String,
    #[serde(flatten)]
    pub quote: Option<Quote>,
    pub hint: Option<String>,
    pub notes: Vec<Note>,
    pub witness: Option<Box<Witness>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Note {
    pub message: String,
    #[serde(flatten)]
    pub quote: Option<Quote>,
}

/// Lines of a source, starting at `place.line`, with the bytes to underline. Long ones are cut far from those.
#[derive(Clone, Debug, Serialize)]
pub struct Quote {
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip)]
    pub lines: String,
    #[serde(skip)]
    pub underline: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub unknown: usize,
    pub undecided: usize,
    pub errors: usize,
}

impl Claim {
    /// A verdict with no evidence yet.
    pub(crate) fn new(heading: Heading, kind: ClaimKind, verdict: Verdict) -> Self {
        Self {
            heading,
            kind,
            verdict,
            witness: None,
            blocked_by: None,
            unsettled: None,
            general: None,
            false_for: None,
            support: None,
            anchor: None,
        }
    }
}

impl Diagnostic {
    /// An error that has no place in a source.
    pub fn plain(message: String) -> Self {
        Self { message, quote: None, hint: None, notes: Vec::new(), witness: None }
    }
}

impl Outcome {
    /// That of a run which could not start.
    pub fn of_error(error: Diagnostic) -> Self {
        Self { events: vec![Event::Error(error)], ..Self::default() }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.events.iter().filter_map(|event| if let Event::Claim(claim) = event { Some(claim) } else { None })
    }

    pub fn shows(&self) -> impl Iterator<Item = &Show> {
        self.events.iter().filter_map(|event| if let Event::Show(show) = event { Some(show) } else { None })
    }

    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        self.events.iter().filter_map(|event| if let Event::Remark(remark) = event { Some(remark) } else { None })
    }

    pub fn picture(&self) -> Option<&Picture> {
        self.events.iter().find_map(|event| if let Event::Picture(picture) = event { Some(&**picture) } else { None })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.events.iter().filter_map(|event| if let Event::Error(error) = event { Some(error) } else { None })
    }

    pub fn summary(&self) -> Summary {
        let count = |verdict| self.claims().filter(|claim| claim.verdict == verdict).count();
        Summary {
            passed: count(Verdict::Passed),
            failed: count(Verdict::Failed),
            unknown: count(Verdict::Unknown),
            undecided: count(Verdict::Error),
            errors: self.errors().count(),
        }
    }

    /// 2 after any error, else 1 if a claim did not pass, else 3 if one is unknown, else 0.
    pub fn exit_code(&self) -> u8 {
        match self.summary() {
            Summary { errors: 0, undecided: 0, failed: 0, unknown: 0, .. } => 0,
            Summary { errors: 0, undecided: 0, failed: 0, .. } => 3,
            Summary { errors: 0, undecided: 0, .. } => 1,
            _ => 2,
        }
    }
}

/// One run of a sheet of exercises.
#[derive(Debug, Default)]
pub struct Attempt {
    pub outcome: Outcome,
    /// The blanks that got no answer, in the order of the sheet.
    pub unfilled: Vec<String>,
}
