//! Pseudocausality and causality: how the sets of different policies must fit together.

use super::generators::Generators;
use super::point::{Fate, minimal};
use super::{Choices, Hypothesis, Measures, Outlier, Point, Tree};
use crate::exact::{Context, Program, Scalar};
use crate::theory::Result;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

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
    /// Sends the mass that the other policy cannot reach into b.
    fn erasing(&self, other: &Self) -> Vec<Fate> {
        self.outcomes
            .iter()
            .map(|&outcome| other.index_of(outcome).map_or(Fate::Worth(Scalar::ONE), Fate::To))
            .collect()
    }
}

/// The policies that agree off one history. Any policy becomes any other by changes of this kind, one for each
/// history where the two part. So it is enough to carry points within these groups, and not between all pairs.
struct Fork<'a> {
    /// The place for points with no mass after the history.
    shared: Measures,
    sets: Vec<&'a Measures>,
}

impl<'a> Fork<'a> {
    /// The generators of the points with no mass after the history, each with a set that has it.
    fn points(&self, cx: &Context) -> Result<Vec<(Point, &'a Measures)>> {
        let mut sources = IndexMap::<_, _, FxBuildHasher>::default();
        for &set in &self.sets {
            for point in set.moved_to(&self.shared, &set.erasing(&self.shared))?.generators.points(cx)? {
                sources.entry(point).or_insert(set);
            }
        }
        let with_source = |point: Point| (point.clone(), sources[&point]);
        Ok(minimal(sources.keys().cloned(), cx)?.into_iter().map(with_source).collect())
    }

    fn carried(&self, point: &Point, to: &Measures) -> Point {
        point.moved(to.outcomes.len(), &self.shared.erasing(to))
    }
}

impl Hypothesis {
    /// The histories with a choice to make.
    fn decision_points(&self) -> impl Iterator<Item = usize> {
        (0..self.tree.len()).filter(|&history| self.tree.children(history).len() > 1)
    }

    fn forks(&self, history: usize) -> impl Iterator<Item = Fork<'_>> {
        let mut groups = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for set in self.sets().filter(|set| self.tree.action(&set.policy, history).is_some()) {
            groups.entry(self.tree.until(&set.policy, history)).or_default().push(set);
        }
        groups.into_iter().map(|(off, sets)| Fork { shared: Measures::blank(&self.tree, off), sets })
    }

    /// The hypothesis is pseudocausal if there is none.
    pub fn leak(&self, cx: &Context) -> Result<Option<Leak>> {
        for fork in self.decision_points().flat_map(|history| self.forks(history)) {
            let points = fork.points(cx)?;
            for &to in &fork.sets {
                for (point, from) in points.iter().filter(|(_, from)| from.policy != to.policy) {
                    let point = fork.carried(point, to);
                    if let Some(separation) = to.separation(&point, cx)? {
                        let outlier = Outlier { point, separation };
                        return Ok(Some(Leak { from: (*from).clone(), to: to.clone(), outlier }));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn pseudocausal_hull(&self, cx: &Context) -> Result<Self> {
        self.decision_points().try_fold(self.clone(), |hull, history| {
            let mut grown = FxHashMap::default();
            for fork in hull.forks(history) {
                let points = fork.points(cx)?;
                for &to in &fork.sets {
                    let carried = points.iter().map(|(point, _)| fork.carried(point, to));
                    let all = minimal(to.generators.points(cx)?.into_iter().chain(carried), cx)?;
                    grown.insert(&to.policy, Generators::listed(all));
                }
            }
            hull.map(|set| Ok(grown.get(&set.policy).unwrap_or(&set.generators).clone()))
        })
    }

    /// The hypothesis is causal if there is none.
    pub fn acausality(&self, cx: &Context) -> Result<Option<Acausality>> {
        let (flows, mut demands, mut known) = (flows(&self.tree), Vec::new(), FxHashSet::default());
        for (index, set) in self.sets().enumerate() {
            for point in &set.generators.points(cx)? {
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
