//! Solves equations for variables that range over the span of a window.

use super::Stop;
use super::form::{Form, Sum, Term};
use super::relations::{Relations, Window};
use super::signature::Sort;
use crate::exact::Rational;
use std::collections::BTreeMap;

/// Several forms as one vector, each term with the position of its form.
type Stacked = Sum<(Term, usize)>;

/// Values of the variables, and the normal forms that they give the equations.
#[derive(Default)]
struct Trial {
    values: Stacked,
    result: Stacked,
}

pub struct System {
    variables: usize,
    /// By the leading term of the result, whose coefficient is 1.
    pivots: BTreeMap<(Term, usize), Trial>,
    kernel: Vec<Stacked>,
}

fn stacked(forms: impl IntoIterator<Item = Form>, relations: &mut Relations) -> Result<Stacked, Stop> {
    let mut stacked = Stacked::default();
    for (position, form) in forms.into_iter().enumerate() {
        for (term, coefficient) in relations.normal(form)?.iter() {
            stacked.add_term((term.clone(), position), coefficient);
        }
    }
    Ok(stacked)
}

impl System {
    /// The part of the equations that is in the variables from `first` on, which lie in `sorts`.
    pub fn new(
        equations: &[Form],
        first: usize,
        sorts: &[Sort],
        window: &Window,
        relations: &mut Relations,
    ) -> Result<Self, Stop> {
        let mut system = Self { variables: sorts.len(), pivots: BTreeMap::new(), kernel: Vec::new() };
        let mut columns: Vec<_> =
            (0..sorts.len()).flat_map(|v| window.of(sorts[v]).iter().map(move |t| (t, v))).collect();
        // Short terms first, so that solutions are simple.
        columns.sort();
        let size = equations.iter().map(Form::weight).sum::<usize>() + first + sorts.len();
        for (term, variable) in columns {
            relations.spend(size / 4)?;
            let mut values = vec![Form::default(); first + variable];
            values.push(Form::of(term.clone()));
            let result = stacked(equations.iter().map(|equation| equation.at(&values)), relations)?;
            let trial = system.eliminate(Trial { values: Sum::of((term.clone(), variable)), result }, relations)?;
            match trial.result.leading() {
                None => system.kernel.push(trial.values),
                Some((key, coefficient)) => {
                    let factor = coefficient.reciprocal().map_err(|_| Stop::Recheck)?;
                    let pivot = Trial { values: trial.values.scaled(&factor), result: trial.result.scaled(&factor) };
                    system.pivots.insert(key.clone(), pivot);
                }
            }
        }
        Ok(system)
    }

    fn eliminate(&self, mut trial: Trial, relations: &mut Relations) -> Result<Trial, Stop> {
        while let Some((key, coefficient)) = trial.result.leading()
            && let Some(pivot) = self.pivots.get(key)
        {
            let factor: Rational = -coefficient;
            relations.spend(pivot.values.weight() + pivot.result.weight() + factor.bits() / 128)?;
            trial.values.add(&factor, &pivot.values);
            trial.result.add(&factor, &pivot.result);
        }
        Ok(trial)
    }

    fn unstacked(&self, values: &Stacked) -> Vec<Form> {
        let mut forms = vec![Form::default(); self.variables];
        values.iter().for_each(|((term, variable), coefficient)| forms[*variable].add_term(term.clone(), coefficient));
        forms
    }

    /// A basis of the solutions, where the equations have no other part.
    pub fn basis(&self) -> Vec<Vec<Form>> {
        self.kernel.iter().map(|values| self.unstacked(values)).collect()
    }

    /// Values that cancel the other part of each equation.
    pub fn solve(&self, rest: Vec<Form>, relations: &mut Relations) -> Result<Option<Vec<Form>>, Stop> {
        let trial = self.eliminate(Trial { result: stacked(rest, relations)?, ..Trial::default() }, relations)?;
        Ok(trial.result.is_zero().then(|| self.unstacked(&trial.values)))
    }
}
