//! Linear programs, by the simplex method on a dictionary.
//!
//! The search is not trusted: an optimum is confirmed by its dual, and infeasibility by a Farkas vector.

use super::{Context, Error, Result, Scalar};
use crate::limits::PROGRAM_ENTRIES;

type Terms = Vec<(usize, Scalar)>;

/// Linear constraints on variables that are not negative.
#[derive(Clone)]
pub struct Program {
    variables: usize,
    /// Each says `terms · x ≤ bound`.
    constraints: Vec<(Terms, Scalar)>,
}

pub struct Optimum {
    pub point: Vec<Scalar>,
    pub value: Scalar,
}

fn negated(terms: &[(usize, Scalar)]) -> Terms {
    terms.iter().map(|(variable, factor)| (*variable, -factor)).collect()
}

fn value_at(terms: &[(usize, Scalar)], point: &[Scalar]) -> Scalar {
    terms.iter().fold(Scalar::ZERO, |sum, (variable, factor)| &sum + &(factor * &point[*variable]))
}

impl Program {
    pub fn new(variables: usize) -> Self {
        Self { variables, constraints: Vec::new() }
    }

    pub fn at_most(&mut self, terms: Terms, bound: Scalar) {
        self.constraints.push((terms, bound));
    }

    pub fn at_least(&mut self, terms: Terms, bound: Scalar) {
        self.at_most(negated(&terms), -&bound);
    }

    pub fn equal(&mut self, terms: Terms, value: Scalar) {
        self.at_least(terms.clone(), value.clone());
        self.at_most(terms, value);
    }

    /// A point that meets the constraints, if there is one.
    pub fn solution(&self, cx: &Context) -> Result<Option<Vec<Scalar>>> {
        Ok(self.maximum(&[], cx)?.map(|optimum| optimum.point))
    }

    /// `None` if no point meets the constraints. The objective must be bounded on those that do.
    pub fn maximum(&self, objective: &[(usize, Scalar)], cx: &Context) -> Result<Option<Optimum>> {
        PROGRAM_ENTRIES.check((self.variables + 2).saturating_mul(self.constraints.len() + 2))?;
        let mut dictionary = Dictionary::new(self, objective);
        if !dictionary.make_feasible(cx)? {
            // No point can have 0 ≤ a negative bound.
            let bound = self.dual_bound(&[], &dictionary.duals(), cx)?;
            return if cx.sign(&bound)?.is_lt() { Ok(None) } else { Err(Error::Unconfirmed) };
        }
        dictionary.climb(cx)?;
        let point = dictionary.point();
        let value = value_at(objective, &point);
        let slacks = self.constraints.iter().map(|(terms, bound)| bound - &value_at(terms, &point));
        must_not_be_negative(point.iter().cloned().chain(slacks), cx)?;
        match cx.equal(&self.dual_bound(objective, &dictionary.duals(), cx)?, &value)? {
            true => Ok(Some(Optimum { point, value })),
            false => Err(Error::Unconfirmed),
        }
    }

    /// The bound on the objective that this combination of the constraints proves.
    fn dual_bound(&self, objective: &[(usize, Scalar)], weights: &[Scalar], cx: &Context) -> Result<Scalar> {
        let (mut excess, mut total) = (vec![Scalar::ZERO; self.variables], Scalar::ZERO);
        objective.iter().for_each(|(variable, factor)| excess[*variable] += &-factor);
        for ((terms, bound), weight) in self.constraints.iter().zip(weights).filter(|(_, weight)| !weight.vanishes()) {
            terms.iter().for_each(|(variable, factor)| excess[*variable] += &(factor * weight));
            total += &(bound * weight);
        }
        must_not_be_negative(weights.iter().cloned().chain(excess), cx).map(|()| total)
    }
}

fn must_not_be_negative(mut numbers: impl Iterator<Item = Scalar>, cx: &Context) -> Result<()> {
    numbers.try_for_each(|number| cx.sign(&number)?.is_ge().ok_or(Error::Unconfirmed))
}

/// The variables are numbered: 0 is an allowance by which each constraint may be missed, then come the
/// program's own, and then a slack for each constraint.
struct Dictionary {
    /// Each basic variable, and then each objective, as a factor for each free variable and a constant.
    /// The last objective is the one being climbed.
    rows: Vec<Vec<Scalar>>,
    basic: Vec<usize>,
    free: Vec<usize>,
    variables: usize,
}

const ALLOWANCE: usize = 0;

impl Dictionary {
    fn new(Program { variables, constraints }: &Program, objective: &[(usize, Scalar)]) -> Self {
        let row = |allowance: Scalar, terms: &[(usize, Scalar)], constant: Scalar| {
            let mut row = vec![Scalar::ZERO; variables + 2];
            terms.iter().for_each(|(variable, factor)| row[variable + 1] += factor);
            (row[ALLOWANCE], row[variables + 1]) = (allowance, constant);
            row
        };
        let slacks = constraints.iter().map(|(terms, bound)| row(Scalar::ONE, &negated(terms), bound.clone()));
        let objectives = [row(Scalar::ZERO, objective, Scalar::ZERO), row(-&Scalar::ONE, &[], Scalar::ZERO)];
        let (basic, free) = ((variables + 1..).take(constraints.len()).collect(), (0..=*variables).collect());
        Self { rows: slacks.chain(objectives).collect(), basic, free, variables: *variables }
    }

    fn constant(&self, row: usize) -> &Scalar {
        &self.rows[row][self.free.len()]
    }

    /// Brings the allowance down to 0 and drops it, if that can be done.
    fn make_feasible(&mut self, cx: &Context) -> Result<bool> {
        let mut worst = None;
        for row in 0..self.basic.len() {
            if cx.compare(self.constant(row), worst.map_or(&Scalar::ZERO, |worst| self.constant(worst)))?.is_lt() {
                worst = Some(row);
            }
        }
        if let Some(row) = worst {
            self.pivot(row, ALLOWANCE, cx)?;
            self.climb(cx)?;
        }
        // Having the lowest number, the allowance leaves the basis as soon as it reaches 0.
        let Some(column) = self.free.iter().position(|&variable| variable == ALLOWANCE) else { return Ok(false) };
        self.rows.pop();
        self.free.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        Ok(true)
    }

    /// A cycle would consist of steps that gain nothing. After one, Bland's rule chooses, which never cycles.
    fn climb(&mut self, cx: &Context) -> Result<()> {
        let mut is_stalled = false;
        while let Some(column) = self.entering(is_stalled, cx)? {
            let mut leaving: Option<(usize, Scalar)> = None;
            for row in 0..self.basic.len() {
                if cx.sign(&self.rows[row][column])?.is_lt() {
                    let room = cx.divide(self.constant(row), &-&self.rows[row][column])?;
                    let is_tighter = |(other, least): &(usize, Scalar)| {
                        Result::Ok(cx.compare(&room, least)?.then(self.basic[row].cmp(&self.basic[*other])).is_lt())
                    };
                    if leaving.as_ref().map_or(Ok(true), is_tighter)? {
                        leaving = Some((row, room));
                    }
                }
            }
            let (row, room) = leaving.ok_or(Error::Unconfirmed)?;
            is_stalled = cx.is_zero(&room)?;
            self.pivot(row, column, cx)?;
        }
        Ok(())
    }

    /// A free variable that raises the objective: the steepest, or else the one with the lowest number.
    fn entering(&self, is_stalled: bool, cx: &Context) -> Result<Option<usize>> {
        let gains = &self.rows[self.rows.len() - 1];
        let mut columns: Vec<usize> = (0..self.free.len()).filter(|&column| !gains[column].vanishes()).collect();
        columns.sort_by_key(|&column| {
            (std::cmp::Reverse(gains[column].constant().filter(|_| !is_stalled)), self.free[column])
        });
        for column in columns {
            if cx.sign(&gains[column])?.is_gt() {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    fn pivot(&mut self, row: usize, column: usize, cx: &Context) -> Result<()> {
        let mut solved = std::mem::take(&mut self.rows[row]);
        let scale = -&cx.reciprocal(&std::mem::replace(&mut solved[column], -&Scalar::ONE))?;
        let stored: Vec<usize> = (0..solved.len()).filter(|&column| !solved[column].vanishes()).collect();
        stored.iter().for_each(|&column| solved[column] = &solved[column] * &scale);
        for other in self.rows.iter_mut().filter(|other| other.get(column).is_some_and(|factor| !factor.vanishes())) {
            let factor = std::mem::replace(&mut other[column], Scalar::ZERO);
            stored.iter().for_each(|&column| other[column] += &(&factor * &solved[column]));
        }
        self.rows[row] = solved;
        std::mem::swap(&mut self.basic[row], &mut self.free[column]);
        Ok(())
    }

    fn point(&self) -> Vec<Scalar> {
        let mut point = vec![Scalar::ZERO; self.variables];
        for (row, variable) in self.basic.iter().enumerate().filter(|(_, own)| (1..=self.variables).contains(*own)) {
            point[variable - 1] = self.constant(row).clone();
        }
        point
    }

    /// What a unit of slack in each constraint costs the objective.
    fn duals(&self) -> Vec<Scalar> {
        let mut duals = vec![Scalar::ZERO; self.basic.len()];
        for (variable, gain) in self.free.iter().zip(&self.rows[self.rows.len() - 1]) {
            if let Some(constraint) = variable.checked_sub(self.variables + 1) {
                duals[constraint] = -gain;
            }
        }
        duals
    }
}
