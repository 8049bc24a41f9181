//! Matrices as terms: recorded when they are built, multiplied out when they are needed, then remembered.
//!
//! A term knows positions only. [`Map`](super::Map) puts the labels on it.

mod evaluate;

use super::{Bulk, Result};
use crate::exact::{Matrix, NullSpace, Scalar};
use std::sync::{Arc, Mutex, OnceLock, Weak};

#[derive(Clone)]
pub struct Term(Arc<Node>);

struct Node {
    height: usize,
    width: usize,
    depth: usize,
    /// Whether it is built from a few rows that stand for many.
    is_sample: bool,
    form: Form,
    matrix: OnceLock<Arc<Matrix>>,
    condensed: OnceLock<Option<Term>>,
    bulk: OnceLock<Bulk>,
    rank: OnceLock<usize>,
    null_space: OnceLock<NullSpace>,
    /// Terms lately built with this one on the left, so that `B ∘ Γ` written twice is computed once.
    built: Mutex<Vec<Weak<Node>>>,
}

#[derive(Clone)]
pub(super) enum Form {
    Explicit(Arc<Matrix>),
    Identity,
    Zero,
    Transpose(Term),
    /// The first term plus a multiple of the second.
    Sum(Term, Scalar, Term),
    Pair(Join, Term, Term),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Join {
    Product,
    Above,
    Beside,
}

/// Deeper terms are multiplied out at once, which keeps every walk over a term shallow.
const DEEPEST: usize = 32;
const REMEMBERED: usize = 16;

/// Whether so many rows are better replaced by a few with the same kernel.
fn is_tall(height: usize, width: usize) -> bool {
    height > 3 * width
}

/// Reads a cache, filling it outside its lock so that the work may use other caches and threads.
pub(super) fn remembered<T>(cache: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(value) = cache.get() {
        return Ok(value);
    }
    let value = compute()?;
    Ok(cache.get_or_init(|| value))
}

impl From<Matrix> for Term {
    fn from(matrix: Matrix) -> Self {
        Self::new(matrix.height(), matrix.width(), 0, Form::Explicit(Arc::new(matrix)))
    }
}

impl Term {
    fn new(height: usize, width: usize, depth: usize, form: Form) -> Self {
        let (matrix, condensed, bulk, rank, null_space, built) = Default::default();
        let is_sample = match &form {
            Form::Transpose(inner) => inner.is_sample(),
            Form::Sum(left, _, right) | Form::Pair(_, left, right) => left.is_sample() || right.is_sample(),
            _ => false,
        };
        Self(Arc::new(Node { height, width, depth, is_sample, form, matrix, condensed, bulk, rank, null_space, built }))
    }

    /// The term's matrix, with no history but whether it is a sample.
    pub fn multiplied_out(&self, is_sample: bool) -> Result<Self> {
        let mut term = Self::new(self.height(), self.width(), 0, Form::Explicit(self.matrix()?.clone()));
        Arc::get_mut(&mut term.0).into_iter().for_each(|node| node.is_sample = is_sample);
        Ok(term)
    }

    pub fn is_sample(&self) -> bool {
        self.0.is_sample
    }

    /// The term itself, or its matrix if it has grown too deep.
    fn shallow(&self) -> Result<Self> {
        if self.0.depth < DEEPEST {
            return Ok(self.clone());
        }
        self.multiplied_out(self.is_sample())
    }

    pub fn identity(size: usize) -> Self {
        Self::new(size, size, 0, Form::Identity)
    }

    pub fn zero(height: usize, width: usize) -> Self {
        Self::new(height, width, 0, Form::Zero)
    }

    pub(super) fn form(&self) -> &Form {
        &self.0.form
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn height(&self) -> usize {
        self.0.height
    }

    pub fn width(&self) -> usize {
        self.0.width
    }

    pub fn bulk(&self) -> Bulk {
        match &self.0.form {
            Form::Explicit(matrix) => *self.0.bulk.get_or_init(|| Bulk::of_matrix(matrix)),
            _ => Bulk::default(),
        }
    }

    pub fn is_tall(&self) -> bool {
        is_tall(self.height(), self.width())
    }

    pub fn is_identity(&self) -> bool {
        matches!(self.0.form, Form::Identity)
    }

    /// Whether the term is zero on its face.
    pub fn vanishes(&self) -> bool {
        matches!(self.0.form, Form::Zero) || self.height() == 0 || self.width() == 0
    }

    /// Whether the two are equal on their face.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.is_identity() && other.is_identity() && self.width() == other.width())
    }

    fn parts(&self, wanted: Join) -> Option<(&Self, &Self)> {
        match &self.0.form {
            Form::Pair(join, left, right) if *join == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// c and A, if this is c · A.
    fn as_multiple(&self) -> Option<(&Scalar, &Self)> {
        match &self.0.form {
            Form::Sum(zero, factor, inner) if zero.vanishes() => Some((factor, inner)),
            _ => None,
        }
    }

    /// B, if this is the identity above B.
    pub fn as_graph(&self) -> Option<&Self> {
        self.parts(Join::Above).and_then(|(upper, lower)| upper.is_identity().then_some(lower))
    }

    fn pair(&self, join: Join, right: &Self, height: usize, width: usize) -> Result<Self> {
        let (left, right) = (self.shallow()?, right.shallow()?);
        let mut built = self.0.built.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut alive = built.iter().filter_map(Weak::upgrade).map(Self);
        if let Some(twin) = alive.find(|term| term.parts(join).is_some_and(|(_, theirs)| theirs.is(&right))) {
            return Ok(twin);
        }
        let term = Self::new(height, width, left.0.depth.max(right.0.depth) + 1, Form::Pair(join, left, right));
        built.retain(|node| node.strong_count() > 0);
        if built.len() < REMEMBERED {
            built.push(Arc::downgrade(&term.0));
        }
        Ok(term)
    }

    pub fn times(&self, right: &Self) -> Result<Self> {
        debug_assert_eq!(self.width(), right.height());
        if self.vanishes() || right.vanishes() {
            return Ok(Self::zero(self.height(), right.width()));
        }
        if self.is_identity() || right.is_identity() {
            return Ok(if self.is_identity() { right.clone() } else { self.clone() });
        }
        if let Some((factor, inner)) = self.as_multiple().filter(|(_, inner)| inner.is_identity()) {
            return inner.times(right)?.scaled(factor);
        }
        if let (Some((a, b)), Some((c, d))) = (self.parts(Join::Beside), right.parts(Join::Above))
            && a.width() == c.height()
        {
            return a.times(c)?.plus(&Scalar::ONE, &b.times(d)?);
        }
        // Absorb a tall factor before multiplying it out: (B Γ) K is small where Γ K is huge.
        if let Some((tall, rest)) = right.parts(Join::Product)
            && tall.is_tall()
            && self.height() <= tall.height()
        {
            return self.times(tall)?.times(rest);
        }
        self.pair(Join::Product, right, self.height(), right.width())
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Scalar, other: &Self) -> Result<Self> {
        if other.vanishes() {
            return Ok(self.clone());
        }
        let (total, core) = other.as_multiple().map_or((factor.clone(), other), |(own, inner)| (factor * own, inner));
        if self.is(core) && (&total + &Scalar::ONE).vanishes() {
            return Ok(Self::zero(self.height(), self.width()));
        }
        let (left, right) = (self.shallow()?, other.shallow()?);
        let depth = left.0.depth.max(right.0.depth) + 1;
        Ok(Self::new(self.height(), self.width(), depth, Form::Sum(left, factor.clone(), right)))
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&Scalar::from(-1i64), other)
    }

    pub fn scaled(&self, factor: &Scalar) -> Result<Self> {
        Self::zero(self.height(), self.width()).plus(factor, self)
    }

    pub fn above(&self, lower: &Self) -> Result<Self> {
        match (self.height(), lower.height()) {
            (0, _) => Ok(lower.clone()),
            (_, 0) => Ok(self.clone()),
            (upper_height, lower_height) => self.pair(Join::Above, lower, upper_height + lower_height, self.width()),
        }
    }

    pub fn beside(&self, right: &Self) -> Result<Self> {
        self.pair(Join::Beside, right, self.height(), self.width() + right.width())
    }

    pub fn transpose(&self) -> Result<Self> {
        Ok(match &self.0.form {
            Form::Identity => self.clone(),
            Form::Zero => Self::zero(self.width(), self.height()),
            Form::Transpose(inner) => inner.clone(),
            _ => {
                let inner = self.shallow()?;
                Self::new(self.width(), self.height(), inner.0.depth + 1, Form::Transpose(inner))
            }
        })
    }

    pub fn select_rows(&self, positions: impl IntoIterator<Item = usize>) -> Result<Self> {
        Self::from(Matrix::selection(self.height(), positions)).times(self)
    }
}
