//! Probability distributions, which are checked and never rescaled, and Bayes' rule.

use super::{Error, Result, quoted};
use crate::exact::{Context, Matrix, Scalar};
use crate::limits::MATRIX_ENTRIES;
use crate::linear::{Axis, Bulk, Element, Listing, Map, Vector};
use std::ops::Range;

/// The outcomes of positive probability.
#[derive(Clone)]
pub enum Distribution {
    Certain(Element),
    Spread(Vec<(Element, Scalar)>),
}

/// Checks that these are the probabilities of a distribution. `outcome` names the one at a position.
fn check(probabilities: &[Scalar], outcome: impl Fn(usize) -> Element, cx: &Context) -> Result<()> {
    for (position, probability) in probabilities.iter().enumerate() {
        if cx.sign(probability)?.is_lt() {
            return Err(Error::Negative { outcome: quoted(&outcome(position)), probability: quoted(probability) });
        }
    }
    let sum = Scalar::total(probabilities);
    cx.equal(&sum, &Scalar::ONE)?.ok_or_else(|| Error::WrongSum { sum: quoted(&sum) })
}

impl Distribution {
    /// Takes each outcome once.
    pub fn new(weights: impl IntoIterator<Item = (Element, Scalar)>, cx: &Context) -> Result<Self> {
        let (outcomes, probabilities): (Vec<_>, Vec<_>) = weights.into_iter().unzip();
        check(&probabilities, |position| outcomes[position].clone(), cx)?;
        let mut support = Vec::new();
        for (outcome, probability) in outcomes.into_iter().zip(probabilities) {
            if !cx.is_zero(&probability)? {
                support.push((outcome, probability));
            }
        }
        Ok(Self::Spread(support))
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
    observations: Listing,
    /// With a row for each observation.
    beliefs: Map,
}

impl Posterior {
    /// `observe` is asked about the possible causes, by position. Where `classes` numbers the causes that
    /// are observed alike, it is asked about one of each class.
    pub fn new<E: From<Error>>(
        prior: &Vector,
        classes: Option<&[u32]>,
        mut observe: impl FnMut(usize) -> std::result::Result<Distribution, E>,
        cx: &Context,
    ) -> std::result::Result<Self, E> {
        let (causes, chances) = (prior.axis(), prior.entries());
        let cause_at = |stored: usize| causes.label(chances.iter().nth(stored).map_or(0, |entry| entry.0));
        check(prior.values(), cause_at, cx)?;
        // The likelihoods of all classes, one after another, and where those of each class are.
        let (mut observations, mut likelihoods) = (Listing::default(), Vec::new());
        let mut spans: Vec<Range<u32>> = Vec::new();
        let class_of = |cause: usize| classes.map_or(cause, |classes| classes[cause] as usize);
        for (cause, chance) in chances.iter() {
            let class = class_of(cause);
            spans.resize(spans.len().max(class + 1), 0..0);
            if spans[class].is_empty() && !cx.is_zero(chance).map_err(Error::from)? {
                let start = likelihoods.len() as u32;
                for (observation, likelihood) in observe(cause)?.iter() {
                    likelihoods
                        .push((observations.insert(observation.clone(), cx).map_err(Error::from)?, likelihood.clone()));
                }
                spans[class] = start..MATRIX_ENTRIES.check(likelihoods.len()).map_err(Error::from)? as u32;
            }
        }
        let joint = (0u32..).zip(chances.iter()).flat_map(|(stored, (cause, _))| {
            let likelihoods = &likelihoods;
            spans[class_of(cause)].clone().map(move |index| (likelihoods[index as usize].0, cause, (stored, index)))
        });
        let product = |(stored, index): (u32, u32)| &prior.values()[stored as usize] * &likelihoods[index as usize].1;
        let joint = Matrix::from_columns(observations.elements().len(), causes.size(), joint, product);
        let beliefs = joint.and_then(|joint| joint.with_unit_row_sums(cx)).map_err(Error::from)?;
        Ok(Self { beliefs: Map::new(causes.clone(), Axis::bare(beliefs.height()), beliefs), observations })
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::behind([self.observations.bulk(), self.beliefs.domain().set().bulk()])
    }

    fn row_for(&self, observation: &Element, cx: &Context) -> Result<usize> {
        let row = self.observations.position(observation, cx)?;
        row.ok_or_else(|| Error::ImpossibleObservation { observation: quoted(observation) })
    }

    pub fn given(&self, observation: &Element, cx: &Context) -> Result<Vector> {
        Ok(self.beliefs.row(self.row_for(observation, cx)?)?)
    }

    /// The map with a row for each of these observations.
    pub fn given_each(&self, observations: &Axis, cx: &Context) -> Result<Map> {
        let rows = (0..observations.size()).map(|position| self.row_for(&observations.label(position), cx));
        Ok(self.beliefs.rows_at(rows.collect::<Result<Vec<_>>>()?, observations.clone())?)
    }
}
