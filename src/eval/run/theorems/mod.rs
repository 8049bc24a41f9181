//! `theorem` and `assume`, and the verdicts on claims about arbitrary objects.

mod declarations;
mod diagrams;
mod transcript;

use super::Run;
use crate::certificate::Support;
use crate::eval::arbitrary::{Arbitrary, Assumptions, Condition, Goal};
use crate::eval::error::{At, Problem, Result};
use crate::eval::value::Value;
use crate::limits::{ARBITRARY_CLAIMS, NESTING};
use crate::outcome::{Claim, ClaimKind, Event, General, Heading, ProofPart, Verdict};
use crate::prove::{Decision, Hypothesis, LARGEST_FOLD, Proved, Prover, Signature, Stop};
use crate::syntax::Span;
use crate::syntax::tree::{Expression, Statement, StatementKind};
use rustc_hash::FxHashMap;
use transcript::Line;

/// The theorem that is being read.
#[derive(Default)]
pub struct Theorem {
    signature: Signature,
    assumptions: Assumptions,
    /// An assumption that could not be read. Without it, a counterexample would prove nothing.
    missing: Option<String>,
    /// The statements in scope, to be run again on a counterexample.
    transcript: Vec<Line>,
    /// How many scopes the theorem has open.
    depth: usize,
    /// The models that each morphism joins, by the order of its definition.
    ends: FxHashMap<usize, diagrams::Ends>,
}

/// A claim as a counterexample must restate it.
pub struct Source {
    pub text: String,
    pub span: Span,
    /// Whether `refute` takes it.
    pub is_one_claim: bool,
}

impl Run<'_> {
    /// A theorem, or a section inside one. Its assumptions end with it.
    pub(super) fn theorem(&mut self, title: &str, body: &[Statement]) -> Result<()> {
        NESTING.check(self.sections.len() + 1)?;
        let theorem = self.theorem.get_or_insert_default();
        let (assumptions, lines, missing) =
            (theorem.assumptions.lock().len(), theorem.transcript.len(), theorem.missing.clone());
        theorem.transcript.push(Line::Section);
        theorem.depth += 1;
        self.sections.push(title.into());
        self.scopes.enter();
        let _ = self.statements(body);
        self.scopes.leave();
        self.sections.pop();
        self.theorem = self.theorem.take().filter(|theorem| theorem.depth > 1).map(|mut theorem| {
            theorem.assumptions.lock().truncate(assumptions);
            theorem.transcript.truncate(lines);
            Theorem { missing, depth: theorem.depth - 1, ..theorem }
        });
        Ok(())
    }

    fn open_theorem(&mut self) -> Result<&mut Theorem> {
        self.theorem.as_mut().ok_or_else(|| Problem::InTheorem("`assume` stands only inside a `theorem`").into())
    }

    pub(super) fn assume(&mut self, claim: &Expression) -> Result<()> {
        self.open_theorem()?;
        let conditions = self.evaluate(claim).and_then(|value| Condition::all_of(&value)).at(claim.span);
        let line = Line::Text(format!("check {}", self.source_of(claim.span)));
        self.take_as_given(conditions, claim.span)?;
        self.open_theorem()?.transcript.push(line);
        Ok(())
    }

    fn take_as_given(&mut self, conditions: Result<Vec<Condition>>, span: Span) -> Result<()> {
        let line = self.sources.line(span);
        let theorem = self.open_theorem()?;
        let added = conditions.and_then(|conditions| {
            ARBITRARY_CLAIMS.check(theorem.assumptions.lock().len() + conditions.len())?;
            theorem.assumptions.lock().extend(conditions);
            Ok(())
        });
        added.inspect_err(|_| theorem.missing = Some(format!("the assumption on line {line}")))
    }

    /// A `let`, a declaration or a diagram inside a theorem.
    pub(super) fn define_in_theorem(&mut self, statement: &Statement) -> Result<()> {
        let start = statement.span;
        let text = match &statement.kind {
            StatementKind::Let { pattern, value } => {
                self.define_let(pattern, value.as_ref())?;
                self.source_of(start.to(value.as_ref().map_or(start, |value| value.span)))
            }
            StatementKind::Declaration(declaration) => {
                let Some(value) = &declaration.value else { return self.declare_arbitrary(declaration) };
                if self.joins_arbitrary_models(declaration) {
                    self.arbitrary_morphism(declaration, start)?;
                } else {
                    self.declare(declaration, start)?;
                }
                self.source_of(start.to(value.span))
            }
            StatementKind::Diagram { name, items } => self.diagram_in_theorem(name, items, start)?,
            _ => return Ok(()),
        };
        self.open_theorem()?.transcript.push(Line::Text(text));
        Ok(())
    }

    pub(super) fn source_of(&self, span: Span) -> String {
        self.sources.whole(span.source)[span.start..span.end].into()
    }

    /// Records the verdict on a claim, which may be about arbitrary objects.
    pub(super) fn settle(&mut self, heading: Heading, kind: ClaimKind, claim: Result<Value>, source: &Source) {
        let Some(Arbitrary::Claim(goals)) = claim.as_ref().ok().and_then(Value::as_arbitrary) else {
            return self.judge(heading, kind, claim.and_then(Value::truth), source.span);
        };
        let blocked = match &self.theorem {
            Some(theorem) => theorem.missing.clone(),
            None => Some("a theorem".into()),
        };
        if let Some(missing) = blocked {
            return self.judge(heading, kind, Err(Problem::Blocked(missing).into()), source.span);
        }
        // The recheck of a counterexample runs outside the theorem.
        let Some(theorem) = self.theorem.take() else { return };
        let decided = self.decide_all(&theorem, goals, source);
        self.theorem = Some(theorem);
        let verdict = match &decided {
            Ok((general, _)) if matches!(general, General::Proof(_)) != (kind == ClaimKind::Refute) => Verdict::Passed,
            Ok(_) => Verdict::Failed,
            Err(_) => Verdict::Unknown,
        };
        let claim = Claim::new(heading, kind, verdict);
        self.emit(Event::Claim(match decided {
            Ok((general, support)) => Claim { general: Some(general), support, ..claim },
            Err(why) => Claim { unsettled: Some(why), ..claim },
        }));
    }

    /// A proof of every goal, or a counterexample to one, or else why there is neither.
    fn decide_all(
        &mut self,
        theorem: &Theorem,
        goals: &[Goal],
        source: &Source,
    ) -> std::result::Result<(General, Option<Support>), String> {
        let (mut parts, mut unsettled) = (Vec::<ProofPart>::new(), None);
        let mut proofs = Vec::new();
        let (assumptions, mut prover) = (theorem.assumptions.lock().clone(), Prover::default());
        for Goal { premises, conclusion } in goals {
            if prover.is_spent() {
                return Err(Stop::Parts.to_string());
            }
            let hypotheses: Vec<_> = (assumptions.iter().chain(premises))
                .map(|Condition { claim, span }| Hypothesis { claim, name: format!("`{}`", self.sources.text(*span)) })
                .collect();
            let confirm = |instance: &_| self.confirmed(theorem, instance, source);
            match prover.decide(&theorem.signature, &hypotheses, &conclusion.claim, confirm) {
                Decision::Proved(Proved { sentences, steps }) => {
                    parts.push(ProofPart { claim: self.sources.text(conclusion.span), steps: sentences });
                    proofs.push(steps);
                }
                Decision::Refuted((example, support)) => return Ok((General::Counterexample(example), support)),
                Decision::Unknown(stop) => unsettled = unsettled.or(Some(stop)),
            }
        }
        match unsettled {
            Some(stop) => Err(format!("{stop}, and no counterexample was found in dimensions up to {LARGEST_FOLD}")),
            None => Ok((General::Proof(parts), self.support_by_proofs(proofs))),
        }
    }
}
