//! A few true rows of Γ and of B∘Γ that span all the others, in time polynomial in the horizon.
//!
//! Both are the expected features given a word, for two ways to spell the steps of a world: by the steps
//! themselves, and by what is seen of them.

mod pieces;
mod search;
mod spelling;

use super::{Distribution, Error, Policy, World};
use crate::exact::{Context, Matrix, Scalar};
use crate::linear::{Axis, Element, Listing, Map, Population, Set};
use spelling::{Emission, Spelling};

/// A vector as its entries that do not vanish, by ascending position.
type Sparse = Vec<(usize, Scalar)>;

/// What is seen of a step, and what it counts as.
pub struct Annotation {
    pub seen: Distribution,
    /// By position among the features, in any order.
    pub features: Vec<(usize, Scalar)>,
}

/// A world in which it is known what is seen of each step, and what it counts as.
pub struct Annotated<'a> {
    world: &'a World,
    /// State by state, in the order of its moves and their outcomes.
    steps: Vec<Step>,
    symbols: Listing,
}

struct Step {
    state: usize,
    action: usize,
    next: usize,
    /// By position among the symbols.
    seen: Vec<(usize, Scalar)>,
    features: Vec<(usize, Scalar)>,
}

impl World {
    /// `annotate` is asked once about each step (s, a, s') that can occur.
    pub fn annotated<E: From<Error>>(
        &self,
        mut annotate: impl FnMut([&Element; 3]) -> Result<Annotation, E>,
        cx: &Context,
    ) -> Result<Annotated<'_>, E> {
        let (mut steps, mut symbols) = (Vec::new(), Listing::default());
        for (state, place) in self.places.iter().enumerate() {
            for (action, next) in
                place.moves.iter().flat_map(|taken| taken.outcomes.iter().map(|(next, _)| (taken.action, *next)))
            {
                let Annotation { seen, features } =
                    annotate([self.state(state), &self.actions.elements()[action], self.state(next)])?;
                let seen =
                    seen.iter().map(|(symbol, chance)| Ok((symbols.insert(symbol.clone(), cx)?, chance.clone())));
                steps.push(Step { state, action, next, seen: seen.collect::<super::Result<_>>()?, features });
            }
        }
        Ok(Annotated { world: self, steps, symbols })
    }
}

impl Annotated<'_> {
    /// Λ and E. The policy goes by states, and matters only to E.
    pub fn spanning_rows<E: From<Error>>(
        &self,
        features: &Axis,
        discount: &Scalar,
        policy: &mut Policy<E>,
        cx: &Context,
    ) -> Result<[Map; 2], E> {
        let observation = |word: &[usize]| word.iter().map(|&symbol| self.symbols.elements()[symbol].clone()).collect();
        let episodes = self.population(features, discount);
        let mut sights = episodes;
        let belief = map_of(&self.by_sight(policy, &mut sights, cx)?, features, discount, observation, cx)?;
        let ontology = map_of(&self.by_steps()?, features, discount, |word| self.trajectory(word), cx)?;
        Ok([ontology.as_sample(episodes).map_err(Error::from)?, belief.as_sample(sights).map_err(Error::from)?])
    }

    /// All that the rows of Γ depend on.
    fn population(&self, features: &Axis, discount: &Scalar) -> Population {
        let (world, mut population) = (self.world, Population::default());
        population.note(format_args!("{} steps at {discount}", world.horizon()));
        world.start.iter().for_each(|(state, _)| population.note(world.state(*state)));
        for Step { state, action, next, features: amounts, .. } in &self.steps {
            let (state, action, next) = (world.state(*state), &world.actions.elements()[*action], world.state(*next));
            population.note(format_args!("({state}, {action}, {next}) with {}", amounts.len()));
            for (feature, amount) in amounts {
                population.note(format_args!("{}: {amount}", features.label(*feature)));
            }
        }
        population
    }

    /// With their positions.
    fn steps_from(&self, state: usize) -> impl Iterator<Item = (usize, &Step)> {
        let first = self.steps.partition_point(|step| step.state < state);
        (first..).zip(&self.steps[first..]).take_while(move |(_, step)| step.state == state)
    }

    /// Each step is a symbol of its own, so a word has one way to occur, and its chance does not matter.
    fn by_steps(&self) -> super::Result<Spelling> {
        let start = self.world.start.iter().map(|(state, _)| (*state, Scalar::ONE)).collect();
        let emission = |(symbol, step): (usize, &Step)| Emission {
            symbol,
            next: step.next,
            weight: Scalar::ONE,
            features: step.features.clone(),
        };
        Spelling::new(start, self.world.horizon(), false, |state, _| Ok(self.steps_from(state).map(emission).collect()))
    }

    /// Adds to `population` what the rows of B∘Γ depend on besides.
    fn by_sight<E: From<Error>>(
        &self,
        policy: &mut Policy<E>,
        population: &mut Population,
        cx: &Context,
    ) -> Result<Spelling, E> {
        let world = self.world;
        world.start.iter().for_each(|(_, chance)| population.note(format_args!("starts with {chance}")));
        for (position, step) in self.steps.iter().enumerate() {
            for (symbol, chance) in &step.seen {
                population.note(format_args!("{position} is {}: {chance}", self.symbols.elements()[*symbol]));
            }
        }
        Spelling::new(world.start.clone(), world.horizon(), matches!(policy, Policy::Plan(_)), |state, time| {
            let mut emissions = Vec::new();
            if !world.places[state].moves.is_empty() {
                let chances = world.step_chances(state, policy.choice(time, || world.state(state).clone())?, cx)?;
                chances.iter().for_each(|(_, chance)| population.note(format_args!("{state} at {time}: {chance}")));
                for ((_, chance), (_, step)) in
                    chances.iter().zip(self.steps_from(state)).filter(|((_, chance), _)| !chance.vanishes())
                {
                    emissions.extend(step.seen.iter().map(|(symbol, likelihood)| Emission {
                        symbol: *symbol,
                        next: step.next,
                        weight: chance * likelihood,
                        features: step.features.clone(),
                    }));
                }
            }
            Ok(emissions)
        })
    }

    fn trajectory(&self, word: &[usize]) -> Vec<Element> {
        let (world, steps) = (self.world, word.iter().map(|&step| &self.steps[step]));
        // A word with no steps is an episode that ends where it starts, and all those have one row.
        let idle = world.start.iter().map(|(state, _)| *state).find(|&state| world.places[state].moves.is_empty());
        let first = steps.clone().next().map(|step| step.state).or(idle).map(|state| world.state(state));
        first
            .into_iter()
            .chain(steps.flat_map(|step| [&world.actions.elements()[step.action], world.state(step.next)]))
            .cloned()
            .collect()
    }
}

fn map_of(
    spelling: &Spelling,
    features: &Axis,
    discount: &Scalar,
    label: impl Fn(&[usize]) -> Vec<Element>,
    cx: &Context,
) -> super::Result<Map> {
    let (words, rows): (Vec<_>, Vec<_>) =
        search::spanning_words(spelling, features.size(), discount, cx)?.into_iter().unzip();
    let labels = Set::of(words.iter().map(|word| label(word).into()), cx)?;
    Ok(Map::new(features.clone(), Axis::labelled(labels)?, Matrix::from_rows(features.size(), rows)?))
}
