//! Dense linear algebra by the textbook, which shares no code with the product.

use fastrand::Rng;
use malachite_q::Rational as Q;

pub fn q(n: i64) -> Q {
    Q::from(n)
}

pub fn dot(left: &[Q], right: &[Q]) -> Q {
    assert_eq!(left.len(), right.len());
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// Mostly zeros and small whole numbers, with some fractions and some numbers whose products outgrow a word.
pub fn number(rng: &mut Rng) -> Q {
    match rng.u8(..40) {
        0..16 => q(0),
        16..35 => q(rng.i64(-2..=2)),
        35..39 => q(rng.i64(-5..=5)) / q(rng.i64(1..=6)),
        _ => q(rng.i64(..)),
    }
}

pub fn numbers(rng: &mut Rng, len: usize) -> Vec<Q> {
    (0..len).map(|_| number(rng)).collect()
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A matrix, or the subspace that its rows span.
#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    pub width: usize,
    pub rows: Vec<Vec<Q>>,
}

impl Dense {
    pub fn build(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> Q) -> Self {
        Self { width, rows: (0..height).map(|i| (0..width).map(|j| entry(i, j)).collect()).collect() }
    }

    pub fn identity(size: usize) -> Self {
        Self::build(size, size, |i, j| Q::from(i == j))
    }

    /// One in three is a product through a smaller space, since low ranks are rare by chance.
    pub fn random(rng: &mut Rng, height: usize, width: usize) -> Self {
        let (inner, is_product) = (rng.usize(..=height.min(width)), rng.u8(..3) == 0);
        let mut plain = |height, width| Self::build(height, width, |_, _| number(rng));
        if is_product { plain(height, inner).times(&plain(inner, width)) } else { plain(height, width) }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn transpose(&self) -> Self {
        Self::build(self.width, self.height(), |i, j| self.rows[j][i].clone())
    }

    pub fn times(&self, right: &Self) -> Self {
        let columns = right.transpose();
        Self::build(self.height(), right.width, |i, j| dot(&self.rows[i], &columns.rows[j]))
    }

    pub fn apply(&self, vector: &[Q]) -> Vec<Q> {
        self.rows.iter().map(|row| dot(row, vector)).collect()
    }

    pub fn above(&self, lower: &Self) -> Self {
        assert_eq!(self.width, lower.width);
        Self { width: self.width, rows: [&self.rows[..], &lower.rows[..]].concat() }
    }

    /// Gauss-Jordan, without the zero rows: the one reduced echelon basis of the row space.
    pub fn reduced(&self) -> Self {
        let (mut rows, mut rank) = (self.rows.clone(), 0);
        for column in 0..self.width {
            let Some(found) = (rank..rows.len()).find(|&row| rows[row][column] != 0) else { continue };
            rows.swap(rank, found);
            let pivot: Vec<Q> = rows[rank].iter().map(|entry| entry / &rows[rank][column]).collect();
            for row in &mut rows {
                *row = row.iter().zip(&pivot).map(|(entry, p)| entry - &row[column] * p).collect();
            }
            rows[rank] = pivot;
            rank += 1;
        }
        rows.truncate(rank);
        Self { width: self.width, rows }
    }

    pub fn rank(&self) -> usize {
        self.reduced().height()
    }

    /// The kernel of the matrix, which is also the complement of its row space.
    pub fn kernel(&self) -> Self {
        let reduced = self.reduced();
        let pivots: Vec<_> = reduced.rows.iter().map(|row| row.iter().position(|x| *x != 0).unwrap()).collect();
        let free: Vec<_> = (0..self.width).filter(|column| !pivots.contains(column)).collect();
        Self::build(free.len(), self.width, |i, j| match pivots.iter().position(|&pivot| pivot == j) {
            Some(row) => -&reduced.rows[row][free[i]],
            None => Q::from(j == free[i]),
        })
    }

    pub fn meet(&self, other: &Self) -> Self {
        self.kernel().above(&other.kernel()).kernel()
    }

    pub fn image_of(&self, space: &Self) -> Self {
        space.times(&self.transpose())
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.above(other).rank() == self.rank()
    }

    pub fn contains(&self, vector: &[Q]) -> bool {
        self.includes(&Self { width: self.width, rows: vec![vector.to_vec()] })
    }

    pub fn random_member(&self, rng: &mut Rng) -> Vec<Q> {
        self.transpose().apply(&numbers(rng, self.height()))
    }

    /// By expansion along the first row.
    pub fn determinant(&self) -> Q {
        let Some(top) = self.rows.first() else { return q(1) };
        let size = self.width - 1;
        let minor = |skip| Self::build(size, size, |i, j| self.rows[i + 1][j + usize::from(j >= skip)].clone());
        top.iter().enumerate().map(|(j, x)| x * minor(j).determinant() * q(if j % 2 == 0 { 1 } else { -1 })).sum()
    }

    /// The list of rows, as a `.bm` file writes it.
    pub fn written(&self) -> String {
        format!("[{}]", list(self.rows.iter().map(|row| format!("[{}]", list(row)))))
    }

    /// The statement that defines this map between two ranges.
    pub fn declared(&self, name: &str) -> String {
        format!("map {name} : 1..{} -> 1..{} = {}\n", self.width, self.height(), self.written())
    }

    /// The statement that defines the span of the rows.
    pub fn declared_span(&self, name: &str) -> String {
        format!("space {name} : 1..{} = span({})\n", self.width, self.written())
    }
}
