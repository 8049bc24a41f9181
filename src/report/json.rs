//! The report for programs. `docs/json.md` describes it.

use crate::outcome::{Claim, Diagnostic, Outcome, Remark, Show, Summary};
use serde::Serialize;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    exit_code: u8,
    summary: Summary,
    claims: Vec<&'a Claim>,
    shows: Vec<&'a Show>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<&'a Remark>,
    errors: Vec<&'a Diagnostic>,
}

pub fn json(outcome: &Outcome) -> serde_json::Result<String> {
    let document = Document {
        version: VERSION,
        exit_code: outcome.exit_code(),
        summary: outcome.summary(),
        claims: outcome.claims().collect(),
        shows: outcome.shows().collect(),
        remarks: outcome.remarks().collect(),
        errors: outcome.errors().collect(),
    };
    printed(&document)
}

pub(super) fn printed(document: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string_pretty(document).map(|text| text + "\n")
}
