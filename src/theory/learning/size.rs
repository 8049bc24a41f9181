//! How large a learner will be. It is counted from the world alone, so that too large a one is refused before it is built.

use crate::exact::Context;
use crate::limits::{HISTORY_STEPS, LEARNER_NUMBERS};
use crate::linear::Set;
use crate::theory::{Error, Result, World};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub places: usize,
    pub steps: usize,
}

impl Size {
    pub fn by_state(world: &World) -> Self {
        let moves = world.places.iter().flat_map(|place| &place.moves);
        Self { places: world.places.len(), steps: moves.map(|taken| taken.outcomes.len()).sum() }
    }

    pub fn by_history(world: &World, cx: &Context) -> Result<Self> {
        let mut census = Census { world, size: Self::default(), length: 0, beliefs: 0, open: IndexMap::default() };
        census.add(world.start.iter().map(|(state, _)| *state).collect(), 0, 1)?;
        let mut time = 0;
        while !census.open.is_empty() {
            time += 1;
            for ((_, states), (menu, histories)) in std::mem::take(&mut census.open) {
                for action in menu.iter()? {
                    let mut reached = Vec::new();
                    for &state in &states {
                        reached.extend(world.outcomes(state, &action, cx)?.iter().map(|(next, _)| *next));
                    }
                    census.add(reached, time, histories)?;
                }
            }
        }
        Ok(census.size)
    }
}

/// Histories with the same last observation and the same possible states go on alike, so they are counted together.
struct Census<'a> {
    world: &'a World,
    size: Size,
    /// The steps in all the histories.
    length: usize,
    /// The possible states of all the histories. A learner holds a belief in each.
    beliefs: usize,
    /// By observation and states: the actions to take next, and how many histories wait for them.
    open: IndexMap<(usize, Vec<usize>), (&'a Set, usize), FxBuildHasher>,
}

impl Census<'_> {
    /// Counts what so many histories become on reaching one of these states.
    fn add(&mut self, mut states: Vec<usize>, time: usize, histories: usize) -> Result<()> {
        states.sort_unstable();
        states.dedup();
        let mut parts = IndexMap::<_, _, FxBuildHasher>::default();
        for state in states {
            for view in &self.world.places[state].views {
                let menu = self.world.menu(view, time);
                parts.entry((view.observation, menu.is_some())).or_insert((menu, Vec::new())).1.push(state);
            }
        }
        for ((observation, _), (menu, states)) in parts {
            self.length = HISTORY_STEPS.check(self.length + histories * time).map_err(Error::TooManyHistories)?;
            self.beliefs = LEARNER_NUMBERS.check(self.beliefs + histories * states.len())?;
            self.size.places += histories;
            self.size.steps += if time > 0 { histories } else { 0 };
            if let Some(menu) = menu {
                self.open.entry((observation, states)).or_insert((menu, 0)).1 += histories;
            }
        }
        Ok(())
    }
}
