//! `check`, `refute` and `show`.

use super::Run;
use super::theorems::Source;
use crate::eval::error::{At, Problem, Result};
use crate::eval::truth::{Cause, Property, Truth};
use crate::outcome::{Claim, ClaimKind, Event, Heading, Show, Verdict};
use crate::syntax::Span;
use crate::syntax::tree::{Connective, Expression, Kind, Mode};

/// Refuses a `refute` that any one false part would satisfy.
fn must_be_one_claim(body: &Expression) -> Result<()> {
    let problem = match &body.kind {
        Kind::Group(inner) => return must_be_one_claim(inner),
        Kind::Let(_, parts) => return must_be_one_claim(&parts[1]),
        Kind::Chain { links, .. } if links.len() > 1 => Problem::WeakRefute("a chain"),
        Kind::Logic(Connective::And, _) => Problem::WeakRefute("an `and`"),
        _ => return Ok(()),
    };
    Err(problem.at(body.span).hint("`check` the parts that hold, and `refute` the one that does not"))
}

impl Run<'_> {
    pub(super) fn claim(&mut self, mode: Mode, label: Option<String>, body: &Expression, span: Span) -> Result<()> {
        let heading = self.heading(span, label, self.sources.text(body.span));
        let kind = match mode {
            Mode::Check => ClaimKind::Check,
            Mode::Refute => ClaimKind::Refute,
            Mode::Show => {
                let value = self.evaluate(body)?;
                let value = self.explainer().shown(&value).at(body.span)?;
                self.emit(Event::Show(Show { heading, value, region: None }));
                return Ok(());
            }
        };
        let allowed = if kind == ClaimKind::Refute { must_be_one_claim(body) } else { Ok(()) };
        let claim = allowed.and_then(|()| self.evaluate(body));
        let source =
            Source { text: self.source_of(body.span), span: body.span, is_one_claim: must_be_one_claim(body).is_ok() };
        self.settle(heading, kind, claim, &source);
        Ok(())
    }

    /// Records the verdict on a claim, and the error if it has none.
    pub(super) fn judge(&mut self, heading: Heading, kind: ClaimKind, truth: Result<Truth>, span: Span) {
        let support = truth.as_ref().ok().and_then(|truth| self.support_of(truth));
        if let (Some(remarks), Ok(truth)) = (&self.remarks, &truth) {
            for part in truth.parts_with_grounds() {
                remarks.add(part.reason.as_ref().map_or(span, |reason| reason.span), Property::Grounds(part.clone()));
            }
        }
        let judged = truth.and_then(|truth| {
            let passed = truth.holds != (kind == ClaimKind::Refute);
            // A check of no cases at all passes and says so, and an uninfluenceable process gives its weights.
            let is_telling = truth.reason.as_ref().is_some_and(|reason| {
                matches!(reason.cause, Cause::Exhausted { count: 0, .. } | Cause::Property(Property::Influence(..)))
            });
            let mut witness = if !self.explains || (passed && truth.holds && !is_telling) {
                None
            } else {
                self.explainer().finding(&truth.placed(span))?
            };
            if let (Some(finding), ClaimKind::Morphism | ClaimKind::Arrow) = (&mut witness, kind) {
                finding.claim = format!("The claim {}", heading.text);
            }
            Ok((if passed { Verdict::Passed } else { Verdict::Failed }, witness))
        });
        match judged.at(span) {
            Ok((verdict, witness)) => {
                self.emit(Event::Claim(Claim { witness, support, ..Claim::new(heading, kind, verdict) }))
            }
            Err(error) => {
                let blocked_by = if let Problem::Blocked(name) = &error.problem { Some(name.clone()) } else { None };
                self.emit(Event::Claim(Claim { blocked_by, ..Claim::new(heading, kind, Verdict::Error) }));
                self.report(&error);
            }
        }
    }
}
