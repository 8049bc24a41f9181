//! Words a proof as an element chase, in the names of the theorem. Steps that the goal does not need are left out.

use super::form::{Form, Term};
use super::proof::{Checked, Step};
use super::sequent::Problem;
use super::signature::Sort;
use super::{Hypothesis, Signature};
use crate::exact::Rational;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A step, with the elements and the facts that it adds.
struct Placed<'a> {
    step: &'a Step,
    elements: Range<usize>,
    facts: Range<usize>,
}

struct Narrator<'a> {
    checked: &'a Checked<'a>,
    signature: &'a Signature,
    cited: BTreeSet<usize>,
    names: BTreeMap<usize, String>,
}

fn bases(forms: &[Form]) -> impl Iterator<Item = usize> {
    forms.iter().flat_map(Form::keys).map(|term| term.base)
}

/// The steps that the goal rests on, and the facts that are cited.
fn needed<'a>(checked: &Checked<'a>, problem: &Problem) -> (Vec<Placed<'a>>, BTreeSet<usize>) {
    let (proof, mut kept) = (checked.proof, Vec::new());
    let mut cited: BTreeSet<_> = bases(&proof.reasons).collect();
    let mut used: BTreeSet<_> = bases(&proof.witnesses).collect();
    let (mut elements_end, mut facts_end) = (checked.elements.len(), checked.facts.len());
    for step in proof.steps.iter().rev() {
        let hypothesis = &problem.hypotheses[step.hypothesis];
        let elements = elements_end - hypothesis.sought.len()..elements_end;
        let facts = facts_end - hypothesis.conclusions.len()..facts_end;
        (elements_end, facts_end) = (elements.start, facts.start);
        if cited.range(facts.clone()).chain(used.range(elements.clone())).next().is_some() {
            cited.extend(bases(&step.reasons));
            used.extend(bases(&step.given));
            kept.push(Placed { step, elements, facts });
        }
    }
    kept.reverse();
    (kept, cited)
}

pub fn sentences(
    checked: &Checked,
    problem: &Problem,
    signature: &Signature,
    hypotheses: &[Hypothesis],
) -> Vec<String> {
    let (steps, cited) = needed(checked, problem);
    let names = problem.constants.iter().map(|letter| signature.name(letter.number).into()).enumerate().collect();
    let mut narrator = Narrator { checked, signature, cited, names };
    let mut lines = Vec::new();
    let first = problem.constants.len()..problem.first_elements().len();
    if !first.is_empty() {
        lines.push(format!("Take {}.", narrator.introduce(first, 0..problem.goal.premises.len())));
    }
    for Placed { step, elements, facts } in steps {
        let given: Vec<_> = step.given.iter().map(|form| narrator.form(form)).collect();
        let at = if given.is_empty() { String::new() } else { format!(" at {}", given.join(", ")) };
        let start = format!("By {}{at}{}", hypotheses[step.hypothesis].name, narrator.citation(&step.reasons));
        lines.push(match elements.len() {
            0 => format!("{start}: {}.", narrator.facts(facts)),
            1 => format!("{start}, there is {}.", narrator.introduce(elements, facts)),
            _ => format!("{start}, there are {}.", narrator.introduce(elements, facts)),
        });
    }
    lines.push(narrator.ending());
    lines
}

impl Narrator<'_> {
    fn fresh_name(&self, sort: Sort) -> String {
        let letters = if sort == Sort::Scalars { ["a", "b", "c"] } else { ["x", "y", "z"] };
        let numbered = (1..).map(|number| format!("{}{number}", letters[0]));
        let is_free = |name: &String| !self.signature.has(name) && !self.names.values().any(|taken| taken == name);
        letters.map(String::from).into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn introduce(&mut self, elements: Range<usize>, facts: Range<usize>) -> String {
        let mut parts = Vec::new();
        for element in elements {
            let sort = self.checked.elements[element];
            let name = self.fresh_name(sort);
            parts.push(match sort {
                Sort::Scalars => format!("a number {name}"),
                Sort::Set(set) | Sort::Quotient(set) => format!("{name} in R^{}", self.signature.name(set)),
            });
            self.names.insert(element, name);
        }
        let (elements, facts) = (parts.join(" and "), self.facts(facts));
        if facts.is_empty() { elements } else { format!("{elements} with {facts}") }
    }

    fn number(&self, fact: usize) -> usize {
        self.cited.range(..=fact).count()
    }

    fn facts(&self, facts: Range<usize>) -> String {
        let worded = |&fact: &usize| format!("({}) {}", self.number(fact), self.equation(&self.checked.facts[fact]));
        self.cited.range(facts).map(worded).collect::<Vec<_>>().join(", ")
    }

    fn citation(&self, reasons: &[Form]) -> String {
        let facts: BTreeSet<_> = bases(reasons).collect();
        let numbers: Vec<_> = facts.into_iter().map(|fact| self.number(fact).to_string()).collect();
        if numbers.is_empty() { String::new() } else { format!(" [{}]", numbers.join(", ")) }
    }

    fn ending(&self) -> String {
        let proof = self.checked.proof;
        let claims: Vec<_> = (self.checked.conclusions.iter().zip(proof.reasons.chunks(1)))
            .filter(|(conclusion, _)| !conclusion.is_zero())
            .map(|(conclusion, reason)| self.equation(conclusion) + &self.citation(reason))
            .collect();
        let witnesses: Vec<_> = proof.witnesses.iter().map(|witness| self.form(witness)).collect();
        let claims = if claims.is_empty() { "the claim holds as it stands".into() } else { claims.join(" and ") };
        match &witnesses[..] {
            [] => format!("So {claims}."),
            [only] => format!("So with the witness {only}, {claims}."),
            several => format!("So with the witnesses {}, {claims}.", several.join(" and ")),
        }
    }

    fn term(&self, term: &Term) -> String {
        let base = self.names.get(&term.base).cloned().unwrap_or_default();
        term.word.iter().fold(base, |inner, letter| {
            let name = self.signature.name(letter.number);
            match (letter.from, letter.to) {
                // `equation` says this one as a membership.
                (_, Sort::Quotient(_)) => inner,
                _ if letter.is_ones() => format!("{inner} * ones({name})"),
                (Sort::Scalars, _) => format!("{inner} * {name}"),
                _ => format!("{name}({inner})"),
            }
        })
    }

    fn form(&self, form: &Form) -> String {
        let mut text = String::new();
        let (negative, positive): (Vec<_>, Vec<_>) = form.iter().partition(|(_, factor)| factor.sign().is_lt());
        for (term, coefficient) in positive.into_iter().chain(negative) {
            let is_negative = coefficient.sign().is_lt();
            text += match (text.is_empty(), is_negative) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            let size = if is_negative { -coefficient } else { coefficient.clone() };
            if size != Rational::ONE {
                text += &format!("{size} * ");
            }
            text += &self.term(term);
        }
        if text.is_empty() { "0".into() } else { text }
    }

    fn equation(&self, form: &Form) -> String {
        if let Some(Sort::Quotient(space)) = form.leading().and_then(|(term, _)| term.sort(&self.checked.elements)) {
            return format!("{} ∈ {}", self.form(form), self.signature.name(space));
        }
        let (mut left, mut right) = (Form::default(), Form::default());
        for (term, coefficient) in form.iter() {
            match coefficient.sign().is_lt() {
                true => right.add_term(term.clone(), &-coefficient),
                false => left.add_term(term.clone(), coefficient),
            }
        }
        let [left, right] = if left.is_zero() { [right, left] } else { [left, right] };
        format!("{} = {}", self.form(&left), self.form(&right))
    }
}
