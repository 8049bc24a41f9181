//! Claims about lengths, for measured data. Each is a question about the signs of a symmetric matrix.

use super::{Map, Result, Subspace, Vector};
use crate::exact::{Context, Inertia, Rational, Scalar};

/// That ‖output(v)‖ ≤ gain · ‖input(v)‖ on a subspace, decided.
pub struct Bound {
    basis: Map,
    /// gain²‖input(v)‖² - ‖output(v)‖², as a symmetric matrix in the coordinates of the basis.
    slack: Map,
    inertia: Inertia,
}

/// A witness is rounded to at most this many digits before its exact form is used instead.
const MOST_DIGITS: u64 = 64;

impl Map {
    /// AᵀA
    fn gram(&self, cx: &Context) -> Result<Self> {
        self.transpose()?.after(self, cx)
    }

    /// The number of singular values above a threshold that is not negative.
    pub fn rank_above(&self, threshold: &Scalar, cx: &Context) -> Result<usize> {
        if cx.is_zero(threshold)? {
            return self.rank(cx);
        }
        self.must_have_all_rows()?;
        let gram =
            if self.domain().size() <= self.codomain().size() { self.gram(cx)? } else { self.transpose()?.gram(cx)? };
        let shifted = gram.plus(&-&(threshold * threshold), &Self::identity(gram.domain()), cx)?;
        Ok(Inertia::of(shifted.matrix()?, cx)?.positive)
    }
}

impl Bound {
    pub fn new(output: &Map, gain: &Scalar, input: &Map, space: &Subspace, cx: &Context) -> Result<Self> {
        output.must_have_all_rows().and(input.must_have_all_rows())?;
        let basis = space.basis(cx)?;
        let gram = |map: &Map| map.after(&basis, cx)?.gram(cx);
        let slack = gram(input)?.scaled(&(gain * gain))?.minus(&gram(output)?, cx)?;
        Ok(Self { inertia: Inertia::of(slack.matrix()?, cx)?, basis, slack })
    }

    pub fn holds(&self) -> bool {
        self.inertia.is_never_negative()
    }

    /// A vector that breaks the bound, rounded to as few digits as still break it.
    pub fn counterexample(&self, cx: &Context) -> Result<Option<Vector>> {
        let Some(entries) = self.inertia.negative_direction(self.slack.matrix()?, cx)? else { return Ok(None) };
        let mut weights = Vector::from_sums(self.basis.domain(), entries)?;
        for digits in 0..MOST_DIGITS {
            if let Some(short) = rounded(&weights, digits)?
                && cx.sign(&short.dot(&self.slack.apply(&short, cx)?, cx)?)?.is_lt()
            {
                weights = short;
                break;
            }
        }
        self.basis.apply(&weights, cx)?.in_whole_numbers().map(Some)
    }
}

/// The vector scaled so that its largest entry has the size 10^digits, and rounded to whole numbers.
fn rounded(vector: &Vector, digits: u64) -> Result<Option<Vector>> {
    let constants = vector.entries().iter().map(|(position, entry)| Some((position, entry.constant()?)));
    let Some(entries) = constants.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let Some(largest) = entries.iter().map(|(_, entry)| entry.abs()).max() else { return Ok(None) };
    let scale = &Rational::integer(10).power(digits)? * &largest.reciprocal()?;
    let nearest = entries.iter().map(|(position, entry)| (*position, (*entry * &scale).nearest().into()));
    Vector::new(vector.axis(), nearest).map(Some)
}
