//! Gathers the certificate of a run: what it read, and the support of each claim.

use super::{Files, Run, Setting};
use crate::certificate::{self, Certificate, Fact, Proof, Source, Support, VERSION};
use crate::eval::certify::restated;
use crate::eval::truth::{Cause, Truth};
use crate::linear::Uncovered;
use crate::outcome::{Claim, ClaimKind, Verdict};
use crate::syntax::Span;
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Files whose contents are hashed as they are read.
pub struct Hashed<'a> {
    files: &'a dyn Files,
    sources: Mutex<Vec<Source>>,
}

impl<'a> Hashed<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, sources: Mutex::default() }
    }

    pub fn note(&self, path: &Path, bytes: &[u8]) {
        let sha256 = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let source = Source { path: path.display().to_string(), sha256 };
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        if !sources.contains(&source) {
            sources.push(source);
        }
    }
}

impl Files for Hashed<'_> {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.files.read(path).inspect(|bytes| self.note(path, bytes))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}

fn support(fact: Result<usize, Uncovered>, holds: bool) -> Support {
    fact.map_or_else(|why| Support::Uncovered(why.to_string()), |fact| Support::Fact { fact, holds })
}

impl Run<'_> {
    /// `None` unless a certificate was asked for.
    pub(super) fn support_of(&mut self, truth: &Truth) -> Option<Support> {
        let (certifier, cx) = (self.certifier.as_mut()?, self.cx);
        let whole = self.scopes.journal.summary().map_or(truth.clone(), |solved| {
            Truth::because(truth.holds, Span::default(), Cause::Operands(vec![truth.clone(), solved]))
        });
        Some(support(restated(&whole, cx).and_then(|statements| certifier.statements(&statements, cx)), truth.holds))
    }

    /// The parts of the claim that are about matrices are in the journal.
    pub(super) fn support_by_proofs(&mut self, proofs: Vec<Option<Box<Proof>>>) -> Option<Support> {
        let (certifier, cx, solved) = (self.certifier.as_mut()?, self.cx, self.scopes.journal.summary());
        let all = || {
            let proofs =
                proofs.into_iter().collect::<Option<Vec<_>>>().ok_or(Uncovered::RestsOn("a set being empty"))?;
            let solved = solved.map(|solved| certifier.statements(&restated(&solved, cx)?, cx)).transpose()?;
            let facts: Vec<_> =
                proofs.into_iter().map(|proof| certifier.fact(Fact::Proof(proof))).chain(solved).collect();
            if facts.is_empty() {
                Err(Uncovered::RestsOn("no proof and no matrix"))
            } else {
                Ok(certifier.fact(Fact::All(facts)))
            }
        };
        Some(support(all(), true))
    }

    /// A general claim is false if the claims of an instance pass: its assumptions, and its refutation.
    pub(super) fn support_by_instance<'c>(&mut self, claims: impl Iterator<Item = &'c Claim>) -> Option<Support> {
        let (certifier, mut parts) = (self.certifier.as_mut()?, Vec::new());
        for claim in claims {
            let Some(Support::Fact { fact, .. }) = claim.support else { return claim.support.clone() };
            parts.push(certifier.as_found(fact, claim.kind != ClaimKind::Refute));
        }
        let all = certifier.fact(Fact::All(parts));
        Some(Support::Fact { fact: certifier.as_found(all, false), holds: false })
    }

    pub(super) fn certificate(&mut self, hashed: &Hashed, settings: &[Setting]) -> Option<Certificate> {
        let entry = |Claim { heading, kind, verdict, support, .. }: &Claim| certificate::Claim {
            file: heading.place.file.clone(),
            line: heading.place.line,
            label: heading.label.clone(),
            text: heading.text.clone(),
            refute: *kind == ClaimKind::Refute,
            support: support.clone().unwrap_or_else(|| match verdict {
                Verdict::Unknown | Verdict::Error => Support::Uncovered("it was not decided".into()),
                Verdict::Passed | Verdict::Failed => Support::Uncovered(Uncovered::RestsOn("a parameter").to_string()),
            }),
        };
        let steps = self.certifier.take()?.certificate;
        Some(Certificate {
            version: VERSION,
            sources: hashed.sources.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            settings: settings.iter().map(|setting| format!("{}={}", setting.name, setting.expression)).collect(),
            claims: self.outcome.claims().map(entry).collect(),
            ..steps
        })
    }
}
