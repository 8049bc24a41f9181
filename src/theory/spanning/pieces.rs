//! The beginnings and the ends of words, with what they contribute to a row.

use super::Sparse;
use super::spelling::{Direction, Edge, Layer};
use crate::exact::{Context, Matrix, Rational, Result, Scalar};
use std::collections::{BTreeMap, BTreeSet};

/// A sparse vector that is being added up.
#[derive(Default)]
pub struct Sum(Sparse);

impl Sum {
    pub fn add<'a>(&mut self, factor: &Scalar, entries: impl IntoIterator<Item = (usize, &'a Scalar)>) {
        let (entries, mut next) = (entries.into_iter(), 0);
        if self.0.is_empty() {
            self.0.reserve(entries.size_hint().0);
        }
        for (position, entry) in entries {
            // Terms mostly have the same positions in the same order, which spares the search.
            let found = match self.0.get(next) {
                Some(own) if own.0 == position => Ok(next),
                _ if self.0.last().is_none_or(|last| last.0 < position) => Err(self.0.len()),
                _ => self.0.binary_search_by_key(&position, |own| own.0),
            };
            match found {
                Ok(index) => self.0[index].1.add_product(factor, entry),
                Err(index) => self.0.insert(index, (position, factor * entry)),
            }
            next = found.unwrap_or_else(|index| index) + 1;
        }
    }

    pub fn finish(mut self) -> Sparse {
        self.0.retain(|(_, entry)| !entry.vanishes());
        self.0
    }
}

pub fn entries(vector: &Sparse) -> impl Iterator<Item = (usize, &Scalar)> {
    vector.iter().map(|(position, entry)| (*position, entry))
}

/// Scales constants to coprime whole numbers, which keeps them short and spares their sums a gcd.
pub fn make_coprime(numbers: &mut [&mut Scalar]) {
    let constants = numbers.iter().map(|number| number.constant()).collect::<Option<Vec<_>>>();
    if let Some(factor) = constants.map(Rational::factor_to_coprime).filter(|factor| *factor != Rational::ONE) {
        let factor = factor.into();
        numbers.iter_mut().for_each(|number| **number = &**number * &factor);
    }
}

/// What a part of a word gives at one state of its open end.
#[derive(Clone)]
pub struct Share {
    pub mass: Scalar,
    /// The features, summed by mass.
    pub features: Sparse,
}

/// By state.
#[derive(Clone)]
pub struct Piece(pub BTreeMap<usize, Share>);

impl Piece {
    /// The edges that go on from here, with the share that each starts from and the state that it leads to.
    fn onward<'a>(
        &'a self,
        layer: &'a Layer,
        direction: Direction,
        symbol: usize,
    ) -> impl Iterator<Item = (&'a Share, &'a Edge, usize)> {
        self.0.iter().flat_map(move |(state, share)| {
            let edges = layer.edges_from(*state, direction).and_then(|edges| edges.get(&symbol));
            edges.into_iter().flatten().map(move |edge| (share, &**edge, edge.target(direction)))
        })
    }

    fn symbols(&self, layer: &Layer, direction: Direction) -> BTreeSet<usize> {
        self.0
            .keys()
            .filter_map(|state| layer.edges_from(*state, direction))
            .flat_map(BTreeMap::keys)
            .copied()
            .collect()
    }

    /// The piece one symbol longer. `add` adds a multiple of an edge's features to a sum.
    pub fn extended(
        &self,
        layer: &Layer,
        direction: Direction,
        symbol: usize,
        add: impl Fn(&mut Sum, &Scalar, &Sparse),
    ) -> Self {
        let mut sums = BTreeMap::<usize, (Scalar, Sum)>::new();
        for (share, edge, next) in self.onward(layer, direction, symbol) {
            let (mass, features) = sums.entry(next).or_insert((Scalar::ZERO, Sum::default()));
            mass.add_product(&edge.weight, &share.mass);
            features.add(&edge.weight, entries(&share.features));
            add(features, &share.mass, &edge.features);
        }
        let mut piece = Self(
            sums.into_iter().map(|(state, (mass, sum))| (state, Share { mass, features: sum.finish() })).collect(),
        );
        let numbers = piece
            .0
            .values_mut()
            .flat_map(|share| [&mut share.mass].into_iter().chain(share.features.iter_mut().map(|entry| &mut entry.1)));
        make_coprime(&mut numbers.collect::<Vec<_>>());
        piece
    }

    /// The features of the word that a beginning and an end make, summed by mass. `None` if it cannot occur.
    pub fn joined(&self, end: &Self) -> Option<Sparse> {
        let (short, long) = if self.0.len() <= end.0.len() { (self, end) } else { (end, self) };
        let mut sum = None::<Sum>;
        for (mine, theirs) in short.0.iter().filter_map(|(state, mine)| Some((mine, long.0.get(state)?))) {
            let sum = sum.get_or_insert_default();
            sum.add(&mine.mass, entries(&theirs.features));
            sum.add(&theirs.mass, entries(&mine.features));
        }
        sum.map(Sum::finish)
    }
}

/// Each piece, by its position, with each symbol that can follow it.
pub fn extensions<'a>(
    pieces: impl Iterator<Item = &'a Piece>,
    layer: &Layer,
    direction: Direction,
) -> Vec<(usize, usize)> {
    pieces
        .enumerate()
        .flat_map(|(index, piece)| piece.symbols(layer, direction).into_iter().map(move |symbol| (index, symbol)))
        .collect()
}

/// The first extensions whose masses are independent. Every later one acts on the rest of a word as they do.
pub fn independent(
    pieces: &[&Piece],
    extensions: &[(usize, usize)],
    layer: &Layer,
    direction: Direction,
    cx: &Context,
) -> Result<Vec<usize>> {
    let states = layer.targets(direction).max().map_or(0, |last| last + 1);
    let mut masses = Matrix::new(states);
    for &(index, symbol) in extensions {
        let mut sum = Sum::default();
        pieces[index]
            .onward(layer, direction, symbol)
            .for_each(|(share, edge, next)| sum.add(&edge.weight, [(next, &share.mass)]));
        masses.push_row(sum.finish())?;
    }
    masses.independent_rows(cx)
}
