//! What is known about the elements, as rules that rewrite every form to a unique normal form.

use super::form::{Form, Term};
use super::signature::Sort;
use super::{Letter, Stop};
use crate::exact::Rational;
use std::collections::BTreeMap;

pub const WINDOW: usize = 2_000;

/// A form, and how it differs from the form that it started as: by `reason`, a combination of facts.
#[derive(Clone, Default)]
pub struct Reasoned {
    pub form: Form,
    pub reason: Form,
}

#[derive(Clone)]
pub struct Relations {
    pub elements: Vec<Sort>,
    /// Each says that its key plus the smaller terms of its form is 0, and equals its reason.
    rules: BTreeMap<Term, Reasoned>,
    facts: usize,
    keeps_reasons: bool,
    pub work_left: usize,
}

/// The terms up to some length that no rule rewrites. They are linearly independent.
#[derive(Default)]
pub struct Window {
    pub terms: BTreeMap<Sort, Vec<Term>>,
    /// Whether there are no longer ones, so that these are bases.
    pub is_closed: bool,
}

impl Window {
    pub fn of(&self, sort: Sort) -> &[Term] {
        self.terms.get(&sort).map_or(&[], Vec::as_slice)
    }
}

impl Relations {
    pub fn new(elements: Vec<Sort>, keeps_reasons: bool, work_left: usize) -> Self {
        Self { elements, rules: BTreeMap::new(), facts: 0, keeps_reasons, work_left }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Stop::Work)?;
        Ok(())
    }

    /// The rule for a start of the term, and the length of that start.
    fn rule_for(&self, term: &Term) -> Option<(&Reasoned, usize)> {
        let mut start = Term::bare(term.base);
        loop {
            if let Some(rule) = self.rules.get(&start) {
                return Some((rule, start.word.len()));
            }
            start.word.push(*term.word.get(start.word.len())?);
        }
    }

    /// The normal form, and what was subtracted to reach it.
    pub fn reduce(&mut self, mut form: Form, with_reason: bool) -> Result<Reasoned, Stop> {
        let mut normal = Reasoned::default();
        while let Some((term, coefficient)) = form.take_leading() {
            let mut work = (1 + coefficient.bits() / 128).saturating_pow(2) + term.word.len() / 8;
            if let Some((rule, length)) = self.rule_for(&term) {
                form.add_image(&-&coefficient, &term.word[length..], &rule.form);
                work += rule.form.weight();
                if with_reason {
                    normal.reason.add_image(&coefficient, &term.word[length..], &rule.reason);
                    work += rule.reason.weight();
                }
            } else {
                normal.form.add_term(term, &coefficient);
            }
            self.spend(work)?;
        }
        Ok(normal)
    }

    pub fn normal(&mut self, form: Form) -> Result<Form, Stop> {
        Ok(self.reduce(form, false)?.form)
    }

    /// Takes the equation as the next fact.
    pub fn add(&mut self, form: Form) -> Result<(), Stop> {
        let reason = if self.keeps_reasons { Form::bare(self.facts) } else { Form::default() };
        self.facts += 1;
        let mut open = vec![Reasoned { form, reason }];
        while let Some(Reasoned { form, mut reason }) = open.pop() {
            let mut normal = self.reduce(form, self.keeps_reasons)?;
            let Some((leading, coefficient)) = normal.form.take_leading() else { continue };
            reason.add(&Rational::integer(-1), &normal.reason);
            let factor = coefficient.reciprocal().map_err(|_| Stop::Recheck)?;
            self.spend(self.rules.len() / 16)?;
            // Rules overlap only where one key starts another, so redoing those keeps normal forms unique.
            let starts = |key: &&Term| key.base == leading.base && key.word.starts_with(&leading.word);
            for key in self.rules.keys().filter(starts).cloned().collect::<Vec<_>>() {
                if let Some(mut rule) = self.rules.remove(&key) {
                    rule.form.add_term(key, &Rational::ONE);
                    open.push(rule);
                }
            }
            self.rules.insert(leading, Reasoned { form: normal.form.scaled(&factor), reason: reason.scaled(&factor) });
        }
        Ok(())
    }

    pub fn window(&mut self, leaving: &BTreeMap<Sort, Vec<Letter>>, depth: usize) -> Result<Window, Stop> {
        let mut level: Vec<_> =
            self.elements.iter().enumerate().map(|(base, &sort)| (Term::bare(base), sort)).collect();
        let (mut terms, mut count) = (BTreeMap::<Sort, Vec<Term>>::new(), 0);
        for length in 0.. {
            self.spend(level.len())?;
            level.retain(|(term, _)| !self.rules.contains_key(term));
            if length > depth || level.is_empty() {
                break;
            }
            count += level.len();
            if count > WINDOW {
                return Err(Stop::Window);
            }
            for (term, sort) in std::mem::take(&mut level) {
                let onwards = leaving.get(&sort).into_iter().flatten();
                level.extend(onwards.map(|&letter| (term.then(&[letter]), letter.to)));
                terms.entry(sort).or_default().push(term);
            }
        }
        Ok(Window { terms, is_closed: level.is_empty() })
    }
}
