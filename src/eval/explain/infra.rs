//! Sets of a-measures as plain data, and the evidence about them.

use super::{Explainer, MOST_ITEMS, label};
use crate::eval::error::Result;
use crate::linear::Element;
use crate::outcome::{Excerpt, InfraWitness, PolicySet, Separated, ShownPoint, Witness};
use crate::theory::infra::{Acausality, Hypothesis, Leak, Measures, Outlier, Point};

/// Pruning is the cost of showing a set, and a reader takes in only so many.
const MOST_POLICIES: usize = 100;

impl Explainer<'_> {
    fn policy(&self, set: &Measures) -> Result<String> {
        Ok(label(&Element::Table(set.tree.decisions(&set.policy, self.cx)?)))
    }

    fn point(&self, point: &Point, set: &Measures) -> Result<ShownPoint> {
        Ok(ShownPoint { masses: self.labelled(&set.outcomes(), point.masses())?, b: point.constant().to_string() })
    }

    pub(super) fn generators(&self, set: &Measures) -> Result<Excerpt<ShownPoint>> {
        let points = set.minimal_generators(self.cx)?;
        let shown = points.iter().take(MOST_ITEMS).map(|point| self.point(point, set));
        Ok(Excerpt::new(points.len(), shown.collect::<Result<_>>()?))
    }

    pub(super) fn hypothesis(&self, hypothesis: &Hypothesis) -> Result<Excerpt<PolicySet>> {
        let shown = |set| Ok(PolicySet { policy: self.policy(set)?, points: self.generators(set)? });
        Ok(Excerpt::new(
            hypothesis.sets().len(),
            hypothesis.sets().take(MOST_POLICIES).map(shown).collect::<Result<_>>()?,
        ))
    }

    fn separated(&self, Outlier { point, separation }: &Outlier, set: &Measures) -> Result<Separated> {
        Ok(Separated {
            point: self.point(point, set)?,
            utility: self.labelled(&set.outcomes(), &separation.utility)?,
            of_point: separation.of_point.to_string(),
            of_set: separation.of_set.to_string(),
        })
    }

    /// `inside` is the set that has the point, if there is one, with its name.
    pub(super) fn missing_point(
        &self,
        outlier: &Outlier,
        inside: Option<(&Measures, String)>,
        (set, outside): (&Measures, String),
    ) -> Result<InfraWitness> {
        let of_inside = inside.as_ref().map(|(set, _)| set.least(&outlier.separation.utility, self.cx)).transpose()?;
        Ok(InfraWitness::MissingPoint {
            separated: self.separated(outlier, set)?,
            policy: None,
            inside: inside.map(|(_, name)| name),
            of_inside: of_inside.map(|value| value.to_string()),
            outside,
        })
    }

    pub(super) fn unequal_hypotheses(
        &self,
        [left, right]: [&Hypothesis; 2],
        names: &[String; 2],
    ) -> Result<Option<Witness>> {
        for (a, b) in left.sets().zip(right.sets()) {
            for (inside, outside) in [((a, &names[0]), (b, &names[1])), ((b, &names[1]), (a, &names[0]))] {
                let Some(outlier) = inside.0.first_outside(outside.0, self.cx)? else { continue };
                let mut witness =
                    self.missing_point(&outlier, Some((inside.0, inside.1.clone())), (outside.0, outside.1.clone()))?;
                if let InfraWitness::MissingPoint { policy, .. } = &mut witness {
                    *policy = Some(self.policy(a)?);
                }
                return Ok(Some(Witness::Infra(witness)));
            }
        }
        Ok(None)
    }

    pub(super) fn leak(&self, Leak { from, to, outlier }: &Leak) -> Result<Witness> {
        let (policies, separated) = ([self.policy(from)?, self.policy(to)?], self.separated(outlier, to)?);
        Ok(Witness::Infra(InfraWitness::NotPseudocausal { policies, separated }))
    }

    pub(super) fn acausality(&self, Acausality { set, point, others }: &Acausality) -> Result<Witness> {
        let others = others.iter().map(|other| self.policy(other)).collect::<Result<_>>()?;
        Ok(Witness::Infra(InfraWitness::NotCausal {
            policy: self.policy(set)?,
            point: self.point(point, set)?,
            others,
        }))
    }
}
