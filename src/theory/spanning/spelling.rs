//! A world as a source of words, all of one length. An episode that has stopped spells padding.

use super::Sparse;
use super::pieces::{Sum, make_coprime};
use crate::exact::Scalar;
use crate::limits::MOMENTS;
use crate::theory::Error;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// One way to go on from a state.
pub struct Emission {
    pub symbol: usize,
    pub next: usize,
    pub weight: Scalar,
    pub features: Vec<(usize, Scalar)>,
}

pub const PADDING: usize = usize::MAX;

#[derive(Clone, Copy)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// All the ways from one state to another that spell one symbol.
pub struct Edge {
    /// The state that it leaves, and the state that it reaches.
    ends: [usize; 2],
    pub weight: Scalar,
    /// Summed by weight, and moved up by one to leave position 0 for the mass.
    pub features: Sparse,
}

impl Edge {
    pub fn target(&self, direction: Direction) -> usize {
        self.ends[1 - direction as usize]
    }
}

type BySymbol = BTreeMap<usize, Vec<Rc<Edge>>>;

/// The steps at one time.
#[derive(Default)]
pub struct Layer {
    /// For each state that they leave, and again for each state that they reach.
    edges: [FxHashMap<usize, BySymbol>; 2],
}

pub struct Spelling {
    pub start: Sparse,
    pub layers: Vec<Rc<Layer>>,
}

impl Spelling {
    /// `emissions` is asked about each state that is reached, and if they are timed about each time too.
    pub fn new<E: From<Error>>(
        start: Sparse,
        length: usize,
        is_timed: bool,
        mut emissions: impl FnMut(usize, usize) -> Result<Vec<Emission>, E>,
    ) -> Result<Self, E> {
        let (mut now, mut known): (BTreeSet<usize>, _) =
            (start.iter().map(|(state, _)| *state).collect(), FxHashMap::default());
        let (mut layers, mut shared, mut moments) = (Vec::new(), FxHashMap::<_, Rc<Layer>>::default(), 0);
        MOMENTS.check(length).map_err(Error::from)?;
        for time in 0..length {
            moments = MOMENTS.check(moments + now.len()).map_err(Error::from)?;
            if is_timed {
                known.clear();
                shared.clear();
            }
            for &state in &now {
                if let std::collections::hash_map::Entry::Vacant(unknown) = known.entry(state) {
                    unknown.insert(emissions(state, time)?);
                }
            }
            let layer = shared
                .entry(now)
                .or_insert_with_key(|now| Layer::of(now.iter().map(|state| (*state, &known[state][..]))).into());
            now = layer.targets(Direction::Forwards).collect();
            layers.push(layer.clone());
        }
        Ok(Self { start, layers })
    }
}

impl Layer {
    pub fn edges_from(&self, state: usize, direction: Direction) -> Option<&BySymbol> {
        self.edges[direction as usize].get(&state)
    }

    /// The states that its edges lead to, in no order.
    pub fn targets(&self, direction: Direction) -> impl Iterator<Item = usize> {
        self.edges[1 - direction as usize].keys().copied()
    }

    fn of<'a>(states: impl Iterator<Item = (usize, &'a [Emission])>) -> Self {
        let mut sums = BTreeMap::<usize, BTreeMap<[usize; 2], Sum>>::new();
        for (state, emissions) in states {
            let stop = [Emission { symbol: PADDING, next: state, weight: Scalar::ONE, features: Vec::new() }];
            for Emission { symbol, next, weight, features } in if emissions.is_empty() { &stop } else { emissions } {
                let counted = features.iter().map(|(feature, amount)| (feature + 1, amount));
                sums.entry(*symbol)
                    .or_default()
                    .entry([state, *next])
                    .or_default()
                    .add(weight, counted.chain([(0, &Scalar::ONE)]));
            }
        }
        let mut layer = Self::default();
        for (symbol, sums) in sums {
            // A factor that all ways to spell a symbol share cancels in each row.
            let (ends, mut sums): (Vec<_>, Vec<_>) = sums.into_iter().map(|(ends, sum)| (ends, sum.finish())).unzip();
            make_coprime(&mut sums.iter_mut().flatten().map(|entry| &mut entry.1).collect::<Vec<_>>());
            for (ends, mut features) in
                ends.into_iter().zip(sums).filter(|(_, sum)| sum.first().is_some_and(|entry| entry.0 == 0))
            {
                let edge = Rc::new(Edge { ends, weight: features.remove(0).1, features });
                for (edges, end) in layer.edges.iter_mut().zip(ends) {
                    edges.entry(end).or_default().entry(symbol).or_default().push(edge.clone());
                }
            }
        }
        layer
    }
}
