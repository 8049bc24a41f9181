//! One row of a sparse matrix.

use super::{Context, Result, Scalar};

/// The stored entries of a row, by ascending column.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) columns: &'a [u32],
    /// One for each column, unless there are `codes` to say which is where.
    pub(super) values: &'a [Scalar],
    pub(super) codes: &'a [u16],
}

impl<'a> Row<'a> {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (usize, &'a Scalar)> + ExactSizeIterator + Clone {
        self.columns.iter().enumerate().map(move |(index, &column)| (column as usize, self.value(index)))
    }

    #[inline]
    fn value(self, index: usize) -> &'a Scalar {
        &self.values[self.codes.get(index).map_or(index, |&code| code.into())]
    }

    pub fn stored(self) -> usize {
        self.columns.len()
    }

    pub fn cloned(self) -> impl DoubleEndedIterator<Item = (usize, Scalar)> {
        self.iter().map(|(column, value)| (column, value.clone()))
    }

    /// Numbers among which is every stored entry.
    pub(super) fn palette(self) -> &'a [Scalar] {
        self.values
    }

    pub fn get(self, column: usize) -> Scalar {
        match self.columns.binary_search(&(column as u32)) {
            Ok(index) => self.value(index).clone(),
            Err(_) => Scalar::ZERO,
        }
    }

    /// The first entry that is not zero.
    pub fn leading(self, cx: &Context) -> Result<Option<(usize, &'a Scalar)>> {
        for (column, value) in self.iter() {
            if !cx.is_zero(value)? {
                return Ok(Some((column, value)));
            }
        }
        Ok(None)
    }

    pub fn dot(self, other: Row) -> Scalar {
        let (short, long) = if self.columns.len() <= other.columns.len() { (self, other) } else { (other, self) };
        short.iter().fold(Scalar::ZERO, |sum, (column, value)| &sum + &(value * &long.get(column)))
    }

    /// The entries of `self + factor · other`, by ascending column.
    pub(super) fn plus(self, factor: &'a Scalar, other: Row<'a>) -> impl Iterator<Item = (usize, Scalar)> {
        let (mut left, mut right) = (self.iter().peekable(), other.iter().peekable());
        std::iter::from_fn(move || {
            let column = left.peek().into_iter().chain(right.peek()).map(|entry| entry.0).min()?;
            let here = |entry: &(usize, &Scalar)| entry.0 == column;
            let value = match (left.next_if(here), right.next_if(here)) {
                (Some((_, a)), Some((_, b))) => a + &(factor * b),
                (Some((_, a)), None) => a.clone(),
                (None, b) => factor * b?.1,
            };
            Some((column, value))
        })
    }
}
