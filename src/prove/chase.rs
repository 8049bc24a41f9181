//! The search. It starts from the elements that the goal is about, and applies hypotheses until the goal follows or
//! nothing is left to apply. In the second case the elements span a counterexample.

use super::fold::Folder;
use super::form::Form;
use super::proof::{Proof, Step, all_at};
use super::relations::{Relations, Window};
use super::sequent::{Problem, Sequent};
use super::signature::Sort;
use super::solve::System;
use super::{Instance, Stop};
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::DiGraph;
use std::collections::BTreeMap;

pub const ROUNDS: usize = 12;
/// Hypotheses that breed numbers get a turn at least once in so many rounds.
const PATIENCE: usize = 3;

#[derive(Clone)]
pub struct Chase<'a> {
    pub problem: &'a Problem,
    pub relations: Relations,
    /// The longest words that variables range over.
    depth: usize,
    /// `None` in a search for counterexamples, where reasons would only cost.
    steps: Option<Vec<Step>>,
}

pub enum End {
    Proved(Proof),
    /// Every hypothesis holds and the goal does not. That is no instance if the numbers came out as more than a line.
    Closed(Option<Instance>),
}

/// Whether it gives a new number for each number, as `row_constant` does.
fn breeds_numbers(hypothesis: &Sequent) -> bool {
    hypothesis.given.contains(&Sort::Scalars) && hypothesis.sought.contains(&Sort::Scalars)
}

fn has_cycle(problem: &Problem) -> bool {
    let (mut graph, mut nodes) = (DiGraph::<(), ()>::new(), BTreeMap::new());
    for letter in &problem.letters {
        let [from, to] = [letter.from, letter.to].map(|sort| *nodes.entry(sort).or_insert_with(|| graph.add_node(())));
        graph.add_edge(from, to, ());
    }
    is_cyclic_directed(&graph)
}

impl<'a> Chase<'a> {
    pub fn for_proof(problem: &'a Problem, work: usize) -> Result<Self, Stop> {
        Self::new(problem, Some(Vec::new()), work)
    }

    pub fn for_counterexample(problem: &'a Problem, work: usize) -> Result<Self, Stop> {
        Self::new(problem, None, work)
    }

    fn new(problem: &'a Problem, steps: Option<Vec<Step>>, work: usize) -> Result<Self, Stop> {
        let mut relations = Relations::new(problem.first_elements(), steps.is_some(), work);
        problem.goal.premises.iter().try_for_each(|premise| relations.add(premise.clone()))?;
        Ok(Self { problem, relations, depth: 0, steps })
    }

    pub fn window(&mut self) -> Result<Window, Stop> {
        self.relations.window(&self.problem.leaving, self.depth)
    }

    pub fn run(&mut self, mut folder: Option<&mut Folder>) -> Result<End, Stop> {
        let (problem, has_cycle) = (self.problem, has_cycle(self.problem));
        let (breeding, plain): (Vec<_>, Vec<_>) = (0..problem.hypotheses.len())
            .filter(|&index| !problem.hypotheses[index].sought.is_empty())
            .partition(|&index| breeds_numbers(&problem.hypotheses[index]));
        for round in 0..ROUNDS {
            // One level at a time, so that equations merge paths before the paths are counted.
            loop {
                self.saturate()?;
                if let Some(proof) = self.proof()? {
                    return Ok(End::Proved(proof));
                }
                if self.window()?.is_closed {
                    break;
                }
                self.depth += 1;
                if has_cycle {
                    self.saturate()?;
                    break;
                }
            }
            if let Some(folder) = &mut folder {
                folder.fold(self)?;
            }
            let mut has_fired = false;
            for &index in &plain {
                if self.fire(index)? {
                    has_fired = true;
                    if let Some(proof) = self.proof()? {
                        return Ok(End::Proved(proof));
                    }
                }
            }
            // These would double the numbers one after another. So they wait, and none sees what another creates.
            if !has_fired || round % PATIENCE == PATIENCE - 1 {
                let cases = breeding.iter().map(|&index| self.cases(index)).collect::<Result<Vec<_>, _>>()?;
                for (&index, cases) in breeding.iter().zip(cases) {
                    has_fired |= self.apply(index, cases)?;
                    if let Some(proof) = self.proof()? {
                        return Ok(End::Proved(proof));
                    }
                }
            }
            if let Some(proof) = self.proof()? {
                return Ok(End::Proved(proof));
            }
            let window = self.window()?;
            if !has_fired && window.is_closed {
                return Ok(End::Closed(Instance::of(problem, &window, &mut self.relations)?));
            }
        }
        Err(Stop::Rounds)
    }

    /// Applies the hypotheses that create no element, until they say nothing new.
    pub fn saturate(&mut self) -> Result<(), Stop> {
        loop {
            let mut has_fired = false;
            for (index, hypothesis) in self.problem.hypotheses.iter().enumerate() {
                has_fired |= hypothesis.sought.is_empty() && self.fire(index)?;
            }
            if !has_fired {
                return Ok(());
            }
        }
    }

    /// The conclusions of a sequent, as equations for what it seeks.
    fn conclusions(&mut self, sequent: &Sequent) -> Result<System, Stop> {
        let first = self.problem.constants.len() + sequent.given.len();
        let window = if sequent.sought.is_empty() { Window::default() } else { self.window()? };
        System::new(&sequent.conclusions, first, &sequent.sought, &window, &mut self.relations)
    }

    fn fire(&mut self, index: usize) -> Result<bool, Stop> {
        self.cases(index).and_then(|cases| self.apply(index, cases))
    }

    /// A basis of the values in the window that meet the premises of a hypothesis.
    fn cases(&mut self, index: usize) -> Result<Vec<Vec<Form>>, Stop> {
        let Sequent { given, premises, .. } = &self.problem.hypotheses[index];
        if given.is_empty() {
            return Ok(vec![Vec::new()]);
        }
        let (first, window) = (self.problem.constants.len(), self.window()?);
        Ok(System::new(premises, first, given, &window, &mut self.relations)?.basis())
    }

    /// Applies a hypothesis in the cases where its conclusions do not hold yet, and says whether there were any.
    fn apply(&mut self, index: usize, cases: Vec<Vec<Form>>) -> Result<bool, Stop> {
        let (problem, hypothesis) = (self.problem, &self.problem.hypotheses[index]);
        let (mut has_fired, mut conclusions) = (false, None);
        for given in cases {
            let mut values = problem.values(&given);
            let system = conclusions.take().map_or_else(|| self.conclusions(hypothesis), Ok)?;
            if system.solve(all_at(&hypothesis.conclusions, &values), &mut self.relations)?.is_some() {
                conclusions = Some(system);
                continue;
            }
            let reasons = self.reasons(&hypothesis.premises, &values)?;
            if let Some(steps) = &mut self.steps {
                steps.push(Step { hypothesis: index, given, reasons });
            }
            let elements = &mut self.relations.elements;
            values.extend((elements.len()..elements.len() + hypothesis.sought.len()).map(Form::bare));
            elements.extend(&hypothesis.sought);
            all_at(&hypothesis.conclusions, &values).into_iter().try_for_each(|fact| self.relations.add(fact))?;
            has_fired = true;
        }
        Ok(has_fired)
    }

    fn reasons(&mut self, equations: &[Form], values: &[Form]) -> Result<Vec<Form>, Stop> {
        let wanted = if self.steps.is_some() { equations } else { &[] };
        wanted.iter().map(|equation| Ok(self.relations.reduce(equation.at(values), true)?.reason)).collect()
    }

    /// A proof, if the goal follows by now.
    pub fn proof(&mut self) -> Result<Option<Proof>, Stop> {
        let goal = &self.problem.goal;
        let mut values: Vec<_> = (0..self.problem.constants.len() + goal.given.len()).map(Form::bare).collect();
        let rest = all_at(&goal.conclusions, &values);
        let Some(witnesses) = self.conclusions(goal)?.solve(rest, &mut self.relations)? else { return Ok(None) };
        values.extend(witnesses.iter().cloned());
        let reasons = self.reasons(&goal.conclusions, &values)?;
        Ok(Some(Proof { steps: self.steps.clone().unwrap_or_default(), witnesses, reasons }))
    }
}
