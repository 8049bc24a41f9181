//! Finds words whose rows span those of all words.
//!
//! At each time there are a few beginnings, and a few ends, whose masses span those of all the others. A word's
//! mass and features are bilinear in its two parts, so the words "beginning, one symbol, end" span all words.
//!
//! Only what the rows found so far do not span matters. So features are carried modulo that span, where they
//! soon become short.

use super::Sparse;
use super::pieces::{Piece, Share, Sum, entries, extensions, independent};
use super::spelling::Direction::{self, Backwards, Forwards};
use super::spelling::{PADDING, Spelling};
use crate::exact::{Context, Echelon, Matrix, Rational, Result, Scalar};
use crate::limits::{MATRIX_BYTES, MATRIX_ENTRIES, NUMBER_BITS};

/// A piece of the basis at one time. It is one symbol longer than the piece at `shorter` of the neighbouring time.
struct Kept {
    piece: Piece,
    symbol: usize,
    shorter: usize,
}

/// The span of the rows that have been found, with the mass at position 0.
struct Span {
    rows: Matrix,
    /// Of the rows, or of some earlier ones if those have much shorter numbers in it.
    echelon: Echelon,
}

impl Span {
    fn add_residue(&self, sum: &mut Sum, factor: &Scalar, vector: &Sparse) {
        for (position, entry) in entries(vector) {
            match self.echelon.pivots.binary_search(&position) {
                Ok(row) if self.echelon.rows.row(row).stored() == 1 => {}
                Ok(row) => sum.add(&-&(factor * entry), self.echelon.rows.row(row).iter().skip(1)),
                Err(_) => sum.add(factor, [(position, entry)]),
            }
        }
    }

    fn residue(&self, piece: &Piece) -> Piece {
        let reduced = |Share { mass, features }: &Share| {
            let mut sum = Sum::default();
            self.add_residue(&mut sum, &Scalar::ONE, features);
            Share { mass: mass.clone(), features: sum.finish() }
        };
        Piece(piece.0.iter().map(|(state, share)| (*state, reduced(share))).collect())
    }

    /// Takes in the candidates that are independent of the rows and of each other, and gives their positions.
    fn grow(&mut self, candidates: Matrix, cx: &Context) -> Result<Vec<usize>> {
        if candidates.height() == 0 {
            return Ok(Vec::new());
        }
        let (known, all) = (self.rows.height(), self.rows.above(&candidates)?);
        let independent = all.independent_rows(cx)?;
        if independent.len() > known {
            self.rows = all.select_rows(independent.iter().copied())?;
            let longest = |matrix: &Matrix| matrix.palette().iter().map(Scalar::bits).max().unwrap_or(0);
            let echelon = self.rows.echelon(cx)?;
            if longest(&echelon.rows) <= 64 + 2 * longest(&self.rows) {
                self.echelon = echelon;
            }
        }
        Ok(independent.into_iter().filter_map(|row| row.checked_sub(known)).collect())
    }
}

struct Search<'a> {
    spelling: &'a Spelling,
    /// γ^t for each time, all times `scale` to make them whole.
    discounts: Vec<Scalar>,
    scale: Scalar,
    cx: &'a Context,
}

/// Affinely independent rows, each with its word, whose affine hull holds the row of every word.
pub fn spanning_words(
    spelling: &Spelling,
    features: usize,
    discount: &Scalar,
    cx: &Context,
) -> Result<Vec<(Vec<usize>, Sparse)>> {
    let length = spelling.layers.len();
    if length == 0 {
        return Ok(vec![(Vec::new(), Vec::new())]);
    }
    NUMBER_BITS.check((discount.bits() - 1).saturating_mul(length))?;
    MATRIX_BYTES.check(((discount.bits() - 1) * length / 8).saturating_mul(length))?;
    let scale = Scalar::from(
        discount.constant().map_or(Ok(Rational::ONE), |ratio| ratio.denominator().power(length as u64 - 1))?,
    );
    let discounts = std::iter::successors(Some(scale.clone()), |power| Some(power * discount)).take(length).collect();
    Search { spelling, discounts, scale, cx }.words(features + 1)
}

impl Search<'_> {
    fn extended(&self, piece: &Piece, time: usize, direction: Direction, symbol: usize) -> Piece {
        let add = |sum: &mut Sum, mass: &Scalar, features: &Sparse| {
            sum.add(&(mass * &self.discounts[time]), entries(features))
        };
        piece.extended(&self.spelling.layers[time], direction, symbol, add)
    }

    fn start(&self) -> Piece {
        let share = |mass: &Scalar| Share { mass: mass.clone(), features: vec![(0, mass.clone())] };
        Piece(self.spelling.start.iter().map(|(state, mass)| (*state, share(mass))).collect())
    }

    /// For each time, the basis of the ends that follow its symbol.
    fn ends(&self) -> Result<Vec<Vec<Kept>>> {
        let (layers, mut stored) = (&self.spelling.layers, 0);
        let last_states = layers.last().into_iter().flat_map(|layer| layer.targets(Forwards));
        let nothing =
            Piece(last_states.map(|state| (state, Share { mass: Scalar::ONE, features: Vec::new() })).collect());
        let mut ends = vec![vec![Kept { piece: nothing, symbol: PADDING, shorter: 0 }]];
        for time in (1..layers.len()).rev() {
            let pieces: Vec<_> = ends[ends.len() - 1].iter().map(|kept| &kept.piece).collect();
            let longer = extensions(pieces.iter().copied(), &layers[time], Backwards);
            let kept = independent(&pieces, &longer, &layers[time], Backwards, self.cx)?.into_iter().map(|index| {
                let (shorter, symbol) = longer[index];
                Kept { piece: self.extended(pieces[shorter], time, Backwards, symbol), symbol, shorter }
            });
            let kept: Vec<_> = kept.collect();
            let shares = kept.iter().flat_map(|kept| kept.piece.0.values());
            let size =
                shares.map(|share| (4 + share.features.len()) * (1 + share.mass.bits().max(self.scale.bits()) / 128));
            stored = MATRIX_ENTRIES.check(stored + size.sum::<usize>())?;
            ends.push(kept);
        }
        ends.reverse();
        Ok(ends)
    }

    fn words(&self, width: usize) -> Result<Vec<(Vec<usize>, Sparse)>> {
        let (ends, mut found) = (self.ends()?, Vec::new());
        let mut span =
            Span { rows: Matrix::new(width), echelon: Echelon { pivots: Vec::new(), rows: Matrix::new(width) } };
        let mut beginnings = vec![vec![Kept { piece: self.start(), symbol: PADDING, shorter: 0 }]];
        for (time, layer) in self.spelling.layers.iter().enumerate() {
            // Only their symbols are needed from now on.
            let pieces: Vec<_> = beginnings[time]
                .iter_mut()
                .map(|kept| span.residue(&Piece(std::mem::take(&mut kept.piece.0))))
                .collect();
            let tails: Vec<_> = ends[time].iter().map(|kept| span.residue(&kept.piece)).collect();
            let longer = extensions(pieces.iter(), layer, Forwards);
            let add = |sum: &mut Sum, mass: &Scalar, features: &Sparse| {
                span.add_residue(sum, &(mass * &self.discounts[time]), features)
            };
            let heads: Vec<_> = longer
                .iter()
                .map(|&(shorter, symbol)| pieces[shorter].extended(layer, Forwards, symbol, add))
                .collect();

            let (mut candidates, mut parts) = (Matrix::new(width), Vec::new());
            for (head, piece) in heads.iter().enumerate() {
                for (tail, row) in tails.iter().enumerate().filter_map(|(tail, end)| Some((tail, piece.joined(end)?))) {
                    if !row.is_empty() {
                        candidates.push_row(row)?;
                        parts.push((longer[head], tail));
                    }
                }
            }
            for ((shorter, symbol), tail) in span.grow(candidates, self.cx)?.into_iter().map(|index| parts[index]) {
                let mut front = symbols(beginnings[1..].iter().rev(), shorter);
                front.reverse();
                front.push(symbol);
                let row = self.row(&front, &ends[time][tail].piece)?;
                let word = front.into_iter().chain(symbols(ends[time..].iter(), tail));
                found.push((word.filter(|&symbol| symbol != PADDING).collect(), row));
            }

            let kept = independent(&pieces.iter().collect::<Vec<_>>(), &longer, layer, Forwards, self.cx)?;
            let kept = kept.into_iter().map(|index| Kept {
                piece: heads[index].clone(),
                symbol: longer[index].1,
                shorter: longer[index].0,
            });
            beginnings.push(kept.collect());
        }
        Ok(found)
    }

    /// The expected features given a word.
    fn row(&self, front: &[usize], end: &Piece) -> Result<Sparse> {
        let head = front
            .iter()
            .enumerate()
            .fold(self.start(), |piece, (time, &symbol)| self.extended(&piece, time, Forwards, symbol));
        let sums = head.joined(end).unwrap_or_default();
        let mass =
            sums.first().filter(|(position, _)| *position == 0).map_or(Scalar::ZERO, |(_, mass)| mass * &self.scale);
        let factor = self.cx.reciprocal(&mass)?;
        Ok(sums[1..].iter().map(|(position, sum)| (position - 1, sum * &factor)).collect())
    }
}

/// The symbols of one piece of the first basis, from its open end.
fn symbols<'a>(bases: impl Iterator<Item = &'a Vec<Kept>>, position: usize) -> Vec<usize> {
    let symbol = |position: &mut usize, basis: &Vec<Kept>| {
        let kept = &basis[*position];
        *position = kept.shorter;
        Some(kept.symbol)
    };
    bases.scan(position, symbol).collect()
}
