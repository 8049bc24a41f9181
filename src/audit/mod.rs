//! Rechecks a certificate. It searches for nothing, and shares neither code nor numbers with the solver.
//!
//! It works out the truth of each fact for itself. The evidence only lets it find ranks without elimination
//! over the rationals.

mod matrix;
mod proof;
mod rank;
mod space;

use crate::certificate::{self, Certificate, Count, Fact, Support, VERSION};
use matrix::{Budget, Matrix, number};
use space::{Ranks, Space};
use std::rc::Rc;

type BigRational = num_rational::Ratio<num_bigint::BigInt>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not UTF-8 text: save it with the encoding UTF-8")]
    NotUtf8,
    #[error("this is not a certificate: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the certificate has version {0}, and this auditor reads version {VERSION}")]
    Version(u32),
    #[error("the certificate exceeds the auditor's limit on {0}")]
    TooLarge(&'static str),
    #[error("the evidence is wrong{place}: {fault}")]
    Wrong { place: String, fault: &'static str },
}

type Result<T> = std::result::Result<T, Error>;

fn wrong(fault: &'static str) -> Error {
    Error::Wrong { place: String::new(), fault }
}

fn require(condition: bool, fault: &'static str) -> Result<()> {
    condition.ok_or_else(|| wrong(fault))
}

fn item<T>(items: &[T], position: usize) -> Result<&T> {
    items.get(position).ok_or_else(|| wrong("a position is out of range"))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    Passes,
    Fails,
    Uncovered,
}

/// A certificate whose evidence is right, with a finding for each claim.
#[derive(Debug)]
pub struct Audit {
    pub certificate: Certificate,
    pub findings: Vec<Finding>,
}

impl Audit {
    /// 1 if a claim fails, else 3 if one is uncovered or there is none, else 0.
    pub fn exit_code(&self) -> u8 {
        let is_partial = self.findings.is_empty() || self.findings.contains(&Finding::Uncovered);
        if self.findings.contains(&Finding::Fails) {
            1
        } else if is_partial {
            3
        } else {
            0
        }
    }
}

/// Works out each step from the results before it, and says which one is wrong.
fn in_turn<S, T>(kind: &str, steps: &[S], mut work: impl FnMut(&S, &[T]) -> Result<T>) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        results.push(work(step, &results).map_err(|error| match error {
            Error::Wrong { fault, .. } => Error::Wrong { place: format!(" at {kind}[{position}]"), fault },
            other => other,
        })?);
    }
    Ok(results)
}

/// Takes the bytes of a certificate, which may start with a byte-order mark.
pub fn audit(json: &[u8]) -> Result<Audit> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: u32,
    }
    // JSON has no zero bytes, and UTF-16 is full of them.
    let json = std::str::from_utf8(json).ok().filter(|text| !text.contains('\0')).ok_or(Error::NotUtf8)?;
    let json = json.trim_start_matches('\u{feff}');
    let Header { version } = serde_json::from_str(json)?;
    if version != VERSION {
        return Err(Error::Version(version));
    }
    let (certificate, budget) = (serde_json::from_str::<Certificate>(json)?, &Budget::default());
    let ranks = &Ranks::new(&certificate.ranks, budget);
    let matrices = in_turn("matrices", &certificate.matrices, |step, earlier| matrix_of(step, earlier, budget))?;
    let spaces = in_turn("spaces", &certificate.spaces, |step, earlier| Space::of(step, earlier, &matrices, ranks))?;
    let truths =
        in_turn("facts", &certificate.facts, |fact, earlier| truth_of(fact, earlier, &matrices, &spaces, ranks))?;
    let findings = in_turn("claims", &certificate.claims, |claim, _| match claim.support {
        Support::Uncovered(_) => Ok(Finding::Uncovered),
        Support::Fact { fact, holds } => {
            require(*item(&truths, fact)? == holds, "the verdict is not that of its fact")?;
            Ok(if holds != claim.refute { Finding::Passes } else { Finding::Fails })
        }
    })?;
    Ok(Audit { certificate, findings })
}

fn matrix_of(step: &certificate::Matrix, earlier: &[Rc<Matrix>], budget: &Budget) -> Result<Rc<Matrix>> {
    use certificate::Matrix::*;
    let at = |position: &usize| item(earlier, *position);
    match step {
        Explicit { width, rows } => Matrix::explicit(*width, rows, budget),
        Identity(size) => Matrix::identity(*size, budget),
        Zero { height, width } => Matrix::zero(*height, *width, budget),
        Transpose(inner) => at(inner)?.transpose(budget),
        Sum(left, factor, right) => at(left)?.plus(&number(factor, budget)?, at(right)?, budget),
        Product(left, right) => at(left)?.times(at(right)?, budget),
        Above(upper, lower) => at(upper)?.above(at(lower)?, budget),
        Beside(left, right) => at(left)?.beside(at(right)?, budget),
    }
}

fn truth_of(fact: &Fact, earlier: &[bool], matrices: &[Rc<Matrix>], spaces: &[Space], ranks: &Ranks) -> Result<bool> {
    let count = |count: &Count| match count {
        Count::Number(text) => number(text, ranks.budget),
        Count::Dimension { space, rank } => {
            Ok(BigRational::from_integer(item(spaces, *space)?.dimension(*rank, ranks)?.into()))
        }
    };
    match fact {
        Fact::Not(inner) => Ok(!*item(earlier, *inner)?),
        Fact::All(parts) => parts.iter().try_fold(true, |so_far, part| Ok(item(earlier, *part)? & so_far)),
        Fact::Equal(left, right) => item(matrices, *left)?.equals(item(matrices, *right)?, ranks.budget),
        Fact::Included { inner, outer, ranks: given } => {
            item(spaces, *inner)?.is_within(item(spaces, *outer)?, given, ranks)
        }
        Fact::AtMost(left, right) => Ok(count(left)? <= count(right)?),
        Fact::Proof(proof) => proof::check(proof, ranks.budget).map(|()| true),
    }
}
