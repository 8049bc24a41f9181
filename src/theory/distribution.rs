//! Probability distributions, which are checked and never rescaled, and Bayes' rule.

use super::{Error, Result, quoted};
use crate::exact::{Context, Matrix, Scalar};
use crate::linear::{Axis, Bulk, Element, Listing, Map, Vector};

/// The outcomes of positive probability.
#[derive(Clone)]
pub enum Distribution {
    Certain(Element),
    Spread(Vec<(Element, Scalar)>),
}

/// The positive probabilities among `weights`, which must be those of a distribution.
fn support<T>(
    weights: impl IntoIterator<Item = (T, Scalar)>,
    label: impl Fn(T) -> Element,
    cx: &Context,
) -> Result<Vec<(T, Scalar)>> {
    let (mut support, mut sum) = (Vec::new(), Scalar::ZERO);
    for (outcome, probability) in weights {
        let sign = cx.sign(&probability)?;
        if sign.is_lt() {
            return Err(Error::Negative { outcome: quoted(&label(outcome)), probability: quoted(&probability) });
        }
        if sign.is_gt() {
            sum += &probability;
            support.push((outcome, probability));
        }
    }
    if !cx.equal(&sum, &Scalar::ONE)? {
        return Err(Error::WrongSum { sum: quoted(&sum) });
    }
    Ok(support)
}

impl Distribution {
    /// Takes each outcome once.
    pub fn new(weights: impl IntoIterator<Item = (Element, Scalar)>, cx: &Context) -> Result<Self> {
        support(weights, |outcome| outcome, cx).map(Self::Spread)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Element, &Scalar)> {
        const ONE: &Scalar = &Scalar::ONE;
        let (certain, spread) = match self {
            Self::Certain(outcome) => (Some((outcome, ONE)), &[][..]),
            Self::Spread(outcomes) => (None, &outcomes[..]),
        };
        certain.into_iter().chain(spread.iter().map(|(outcome, probability)| (outcome, probability)))
    }
}

/// The belief in each cause, given each observation that can occur.
pub struct Posterior {
    causes: Axis,
    observations: Listing,
    beliefs: Matrix,
}

impl Posterior {
    pub fn new<E: From<Error>>(
        prior: &Vector,
        mut observe: impl FnMut(Element) -> std::result::Result<Distribution, E>,
        cx: &Context,
    ) -> std::result::Result<Self, E> {
        let causes = prior.axis();
        let mut observations = Listing::default();
        let mut joint = Matrix::new(u32::MAX as usize);
        let mut entries = Vec::new();
        let mut possible = support(prior.entries().cloned(), |cause| causes.label(cause), cx)?.into_iter().peekable();
        for cause in 0..causes.size() {
            if let Some((_, chance)) = possible.next_if(|entry| entry.0 == cause) {
                for (observation, likelihood) in observe(causes.label(cause))?.iter() {
                    let column = observations.insert(observation.clone(), cx).map_err(Error::from)?;
                    entries.push((column, &chance * likelihood));
                }
            }
            joint.push_sums(&mut entries).map_err(Error::from)?;
        }
        let beliefs = normalized_rows(&joint.narrowed(observations.elements().len()).transpose(), cx)?;
        Ok(Self { causes: causes.clone(), observations, beliefs })
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::behind([self.observations.bulk(), self.causes.set().bulk()])
    }

    fn row_for(&self, observation: &Element, cx: &Context) -> Result<usize> {
        let row = self.observations.position(observation, cx)?;
        row.ok_or_else(|| Error::ImpossibleObservation { observation: quoted(observation) })
    }

    pub fn given(&self, observation: &Element, cx: &Context) -> Result<Vector> {
        Ok(Vector::new(&self.causes, self.beliefs.row(self.row_for(observation, cx)?).cloned())?)
    }

    /// The map with a row for each of these observations.
    pub fn given_each(&self, observations: &Axis, cx: &Context) -> Result<Map> {
        let rows = (0..observations.size()).map(|position| self.row_for(&observations.label(position), cx));
        let beliefs = self.beliefs.select_rows(rows.collect::<Result<Vec<_>>>()?)?;
        Ok(Map::new(self.causes.clone(), observations.clone(), beliefs))
    }
}

fn normalized_rows(matrix: &Matrix, cx: &Context) -> Result<Matrix> {
    let mut normalized = Matrix::new(matrix.width());
    for row in matrix.rows() {
        let scale = cx.reciprocal(&row.values().iter().sum())?;
        normalized.push_row(row.iter().map(|(column, value)| (column, value * &scale)))?;
    }
    Ok(normalized)
}
