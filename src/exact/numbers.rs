//! Short lists of numbers that serve as keys.

use super::Scalar;
use std::hash::{Hash, Hasher};
use std::{ops::Deref, sync::Arc};

/// Two lists are equal if they are [written alike](Scalar::is_written_like). With parameters, unequal lists
/// may still have the same values, so this serves to share work and never to decide.
#[derive(Clone, Debug)]
pub struct Numbers(Arc<[Scalar]>);

impl Numbers {
    pub fn zeros(len: usize) -> Self {
        std::iter::repeat_n(Scalar::ZERO, len).collect()
    }

    pub fn dot(&self, other: &[Scalar]) -> Scalar {
        let pairs = self.iter().zip(other).filter(|(a, b)| !a.vanishes() && !b.vanishes());
        pairs.fold(Scalar::ZERO, |sum, (a, b)| &sum + &(a * b))
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Scalar, other: &[Scalar]) -> Self {
        self.iter().zip(other).map(|(a, b)| a + &(factor * b)).collect()
    }
}

impl Deref for Numbers {
    type Target = [Scalar];

    fn deref(&self) -> &[Scalar] {
        &self.0
    }
}

impl FromIterator<Scalar> for Numbers {
    fn from_iter<I: IntoIterator<Item = Scalar>>(numbers: I) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| a.is_written_like(b))
    }
}

impl Eq for Numbers {}

impl Hash for Numbers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for number in self.iter() {
            match number.constant() {
                Some(constant) => constant.hash(state),
                None => number.function().numerator.hash(state),
            }
        }
    }
}
