//! What a report says of one event, on a terminal and on a page alike.

use super::finding::{in_brief, in_full, standing_alone};
use super::text::TITLE_WIDTH;
use super::value::{Room, block};
use super::words::{counted, shortened};
use crate::outcome::{Claim, ClaimKind, Diagram, Event, FalseFor, Heading, Summary, Verdict};

pub const EXACT_FLOATS: &str = "(floats taken as exact)";

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Verdict(Verdict),
    Value,
    Aside,
}

impl Mark {
    pub fn symbol(self) -> char {
        match self {
            Self::Verdict(Verdict::Passed) => '✓',
            Self::Verdict(Verdict::Failed) => '✗',
            Self::Verdict(Verdict::Unknown) => '?',
            Self::Verdict(Verdict::Error) => '!',
            Self::Value => '=',
            Self::Aside => '·',
        }
    }
}

pub struct Item<'a> {
    pub mark: Mark,
    pub title: String,
    pub heading: &'a Heading,
    pub lines: Vec<String>,
}

impl<'a> Item<'a> {
    /// With `explains`, proofs and counterexamples are in full even for claims that pass.
    pub fn of(event: &'a Event, explains: bool) -> Option<Self> {
        Some(match event {
            Event::Started { .. } | Event::File(_) | Event::Picture(_) | Event::Error(_) => return None,
            Event::Diagram(diagram) => {
                Self { mark: Mark::Aside, title: diagram_title(diagram), heading: &diagram.heading, lines: Vec::new() }
            }
            Event::Show(show) => {
                let lines = show.region.iter().map(|region| format!("For {region}:")).chain(block(&show.value));
                Self::titled(Mark::Value, &show.heading, lines.collect())
            }
            Event::Remark(remark) => {
                Self::titled(Mark::Aside, &remark.heading, standing_alone(&remark.witness, Room::ROW))
            }
            Event::Claim(claim) => Self::of_claim(claim, explains),
        })
    }

    fn titled(mark: Mark, heading: &'a Heading, lines: Vec<String>) -> Self {
        Self { mark, title: title_of(heading), heading, lines }
    }

    fn of_claim(claim: &'a Claim, explains: bool) -> Self {
        let title = match (claim.kind, claim.verdict) {
            (ClaimKind::Refute, Verdict::Passed) => format!("refuted: {}", title_of(&claim.heading)),
            (ClaimKind::Refute, Verdict::Failed) => format!("not refuted: {}", title_of(&claim.heading)),
            (ClaimKind::Check | ClaimKind::Refute, _) => title_of(&claim.heading),
            (ClaimKind::Morphism | ClaimKind::Arrow, _) => format!("morphism {}", title_of(&claim.heading)),
        };
        let lines = match claim.verdict {
            Verdict::Passed => claim.witness.as_ref().map(in_brief),
            Verdict::Failed => claim.witness.as_ref().map(in_full),
            Verdict::Unknown => claim.unsettled.as_ref().map(|why| vec![format!("Unknown: {why}.")]),
            Verdict::Error => (claim.blocked_by.as_ref())
                .map(|name| vec![format!("Not decided: it depends on {name}, whose definition failed.")]),
        };
        let is_wanted = explains || claim.verdict == Verdict::Failed;
        let lines = lines.or_else(|| claim.general.as_ref().map(|general| super::general::lines(general, is_wanted)));
        let lines = claim.false_for.iter().flat_map(where_false).chain(lines.unwrap_or_default()).collect();
        Self { mark: Mark::Verdict(claim.verdict), title, heading: &claim.heading, lines }
    }
}

fn diagram_title(Diagram { heading, shape }: &Diagram) -> String {
    let nodes = match shape.of_models {
        true => counted(shape.nodes.len(), "model", "models"),
        false => counted(shape.nodes.len(), "set", "sets"),
    };
    format!("diagram {}: {nodes}, {}", heading.text, counted(shape.arrows.len(), "arrow", "arrows"))
}

/// How many claims had each verdict, if there are any claims.
pub fn tally(summary: Summary) -> Option<String> {
    let counts = [
        (summary.passed, "passed"),
        (summary.failed, "failed"),
        (summary.unknown, "unknown"),
        (summary.undecided, "not decided"),
    ];
    let mut parts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
    if parts.is_empty() {
        return None;
    }
    parts.extend((summary.errors > 0).then(|| counted(summary.errors, "error", "errors")));
    Some(parts.join(", "))
}

fn where_false(FalseFor { region, is_whole, example }: &FalseFor) -> Vec<String> {
    let mut lines = vec![format!("False {}for {region}.", if *is_whole { "" } else { "at least " })];
    lines.extend((example != region).then(|| format!("For {example}:")));
    lines
}

fn title_of(heading: &Heading) -> String {
    title(heading.label.as_deref(), &heading.text)
}

/// A claim's label, or else as much of its source as fits.
pub fn title(label: Option<&str>, text: &str) -> String {
    label.map_or_else(|| shortened(text, TITLE_WIDTH - 4), String::from)
}
