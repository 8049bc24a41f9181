//! Pseudocausality and causality: how the sets of different policies must fit together.

use super::point::{Fate, minimal};
use super::{Choices, Hypothesis, Measures, Outlier, Point, Tree};
use crate::exact::{Context, Program, Scalar};
use crate::theory::Result;
use rustc_hash::FxHashSet;

/// A point of one policy's set that lies on the outcomes of another policy, and is not in that one's set.
#[derive(Clone)]
pub struct Leak {
    pub from: Measures,
    pub to: Measures,
    /// Over the outcomes of `to`.
    pub outlier: Outlier,
}

/// A point of one policy's set that is the run of no environment which also fits the other policies.
#[derive(Clone)]
pub struct Acausality {
    pub set: Measures,
    pub point: Point,
    pub others: Vec<Measures>,
}

/// That an environment must give a utility at least what the set of a policy gives it.
struct Demand<'a> {
    set: &'a Measures,
    utility: Vec<(usize, Scalar)>,
    value: Scalar,
}

impl Measures {
    /// With the mass that the other policy cannot reach traded for b. These generate all the points that it can reach.
    fn erased(&self, other: &Self) -> Vec<Point> {
        let fate = |&outcome: &usize| other.index_of(outcome).map_or(Fate::Worth(Scalar::ONE), Fate::To);
        self.moved_to(other, &self.outcomes.iter().map(fate).collect::<Vec<_>>()).collect()
    }
}

impl Hypothesis {
    /// The hypothesis is pseudocausal if there is none.
    pub fn leak(&self, cx: &Context) -> Result<Option<Leak>> {
        for to in self.sets() {
            let mut seen = FxHashSet::default();
            for from in self.sets().filter(|from| from.policy != to.policy) {
                for point in from.erased(to).into_iter().filter(|point| seen.insert(point.clone())) {
                    if let Some(separation) = to.separation(&point, cx)? {
                        return Ok(Some(Leak {
                            from: from.clone(),
                            to: to.clone(),
                            outlier: Outlier { point, separation },
                        }));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn pseudocausal_hull(&self, cx: &Context) -> Result<Self> {
        self.map(|to| Ok(minimal(self.sets().flat_map(|from| from.erased(to)), cx)?))
    }

    /// The hypothesis is causal if there is none.
    pub fn acausality(&self, cx: &Context) -> Result<Option<Acausality>> {
        let (flows, mut demands, mut known) = (flows(&self.tree), Vec::new(), FxHashSet::default());
        for (index, set) in self.sets().enumerate() {
            for point in &set.generators {
                if known.contains(&(index, point.clone())) {
                    continue;
                }
                let mut program = flows.clone();
                for (&outcome, mass) in set.outcomes.iter().zip(point.masses()) {
                    program.equal(vec![(outcome, Scalar::ONE)], mass.clone());
                }
                match self.runs(&program, point.constant(), &mut demands, cx)? {
                    Some(runs) => known.extend(runs.into_iter().enumerate()),
                    None => {
                        let others = culprits(&program, point.constant(), demands, cx)?;
                        return Ok(Some(Acausality { set: set.clone(), point: point.clone(), others }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The runs, under all the policies, of an environment that meets the program and stays within each set.
    /// Each attempt that leaves a set adds the demand that shows it, of which there are finitely many.
    fn runs<'a>(
        &'a self,
        program: &Program,
        b: &Scalar,
        demands: &mut Vec<Demand<'a>>,
        cx: &Context,
    ) -> Result<Option<Vec<Point>>> {
        'attempts: while let Some(masses) = meeting(program, b, demands.iter(), cx)? {
            let mut runs = Vec::new();
            for set in self.sets() {
                let run = Point::new(set.outcomes.iter().map(|&outcome| masses[outcome].clone()), b.clone());
                if let Some(separation) = set.separation(&run, cx)? {
                    let utility = set.outcomes.iter().copied().zip(separation.utility.iter().cloned()).collect();
                    demands.push(Demand { set, utility, value: separation.of_set });
                    continue 'attempts;
                }
                runs.push(run);
            }
            return Ok(Some(runs));
        }
        Ok(None)
    }
}

/// An environment has a mass for each history, which each action passes on in full.
fn flows(tree: &Tree) -> Program {
    let mut program = Program::new(tree.len());
    for history in 0..tree.len() {
        for children in tree.children(history) {
            let passed_on = children.iter().map(|&child| (child, Scalar::ONE));
            program.equal(passed_on.chain([(history, -&Scalar::ONE)]).collect(), Scalar::ZERO);
        }
    }
    program
}

/// A solution that meets the demands. Few of them bind, so each joins the program only once it is missed.
fn meeting<'a>(
    program: &Program,
    b: &Scalar,
    demands: impl DoubleEndedIterator<Item = &'a Demand<'a>> + Clone,
    cx: &Context,
) -> Result<Option<Vec<Scalar>>> {
    let mut program = program.clone();
    while let Some(masses) = program.solution(cx)? {
        let mut missed = Vec::new();
        for demand in demands.clone().rev() {
            let value =
                demand.utility.iter().fold(b.clone(), |sum, (outcome, utility)| &sum + &(utility * &masses[*outcome]));
            missed.extend(cx.compare(&value, &demand.value)?.is_lt().then_some(demand));
        }
        if missed.is_empty() {
            return Ok(Some(masses));
        }
        missed.iter().take(masses.len()).for_each(|demand| program.at_least(demand.utility.clone(), &demand.value - b));
    }
    Ok(None)
}

/// The sets of some policies whose demands cannot all be met.
fn culprits(program: &Program, b: &Scalar, mut demands: Vec<Demand>, cx: &Context) -> Result<Vec<Measures>> {
    let mut needed = Vec::new();
    while let Some(set) = demands.iter().map(|demand| demand.set).find(|set| !needed.contains(&&set.policy)) {
        let is_other = |demand: &Demand| demand.set.policy != set.policy;
        match meeting(program, b, demands.iter().filter(|demand| is_other(demand)), cx)? {
            Some(_) => needed.push(&set.policy),
            None => demands.retain(is_other),
        }
    }
    let set_of =
        |policy: &Choices| demands.iter().find(|demand| demand.set.policy == *policy).map(|demand| demand.set.clone());
    Ok(needed.into_iter().filter_map(set_of).collect())
}
