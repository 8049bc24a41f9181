//! Puts results, remarks and errors into the outcome, and tells the observer.

use super::Run;
use crate::eval::error::{Error, Problem, Result};
use crate::eval::explain::Explainer;
use crate::eval::truth::Remarks;
use crate::outcome::{Claim, Diagnostic, Event, Heading, Note, Remark, Show};
use crate::syntax::Span;

impl Run<'_> {
    pub(super) fn make_remarks(&mut self) -> Result<()> {
        for (span, evidence) in self.remarks.as_mut().map(Remarks::take).unwrap_or_default() {
            if let Some(witness) = self.explainer().property(&evidence)? {
                self.emit(Event::Remark(Remark {
                    heading: self.heading(span, None, self.sources.text(span)),
                    witness,
                }));
            }
        }
        Ok(())
    }

    pub(super) fn heading(&self, span: Span, label: Option<String>, text: String) -> Heading {
        Heading { place: self.sources.place(span), sections: self.sections.clone(), label, text, exact_floats: false }
    }

    pub(super) fn explainer(&self) -> Explainer<'_> {
        Explainer::new(self.cx, &self.sources)
    }

    /// Tells the observer what is about to be worked on.
    pub(super) fn announce(&mut self, span: Span) {
        if self.is_observed {
            (self.observe)(&Event::Started { file: self.sources.name(span), line: self.sources.line(span) });
        }
    }

    pub(super) fn emit(&mut self, mut event: Event) {
        if let Event::Claim(Claim { heading, .. }) | Event::Show(Show { heading, .. }) = &mut event {
            heading.exact_floats = *self.scopes.exact_floats.get_mut();
        }
        if self.is_observed {
            (self.observe)(&event);
        }
        self.outcome.events.push(event);
    }

    pub(super) fn report(&mut self, error: &Error) {
        // The failed definition has had its own error.
        if matches!(error.problem, Problem::Blocked(_)) {
            return;
        }
        let quote = |span: &Option<Span>| span.map(|span| self.sources.quote(span));
        self.emit(Event::Error(Diagnostic {
            message: error.problem.to_string(),
            quote: quote(&error.span),
            hint: error.hint.clone(),
            notes: error
                .notes
                .iter()
                .map(|(message, span)| Note { message: message.clone(), quote: quote(span) })
                .collect(),
            witness: error
                .evidence
                .as_ref()
                .filter(|_| self.explains)
                .and_then(|property| self.explainer().property(property).ok()?)
                .map(Box::new),
        }));
    }
}
