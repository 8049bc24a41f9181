//! Why a property of models, maps or diagrams is false.

use super::{Explainer, MOST_ITEMS, label};
use crate::eval::error::Result;
use crate::eval::truth::Property;
use crate::exact::Scalar;
use crate::linear::{Bound, Claim, Map, Obstacle, Vector};
use crate::outcome::{Excerpt, InfraWitness, Part, RowSum, Shown, Side, Witness};
use crate::theory::{Diagram, Disagreement, Model};

/// Ends the explanation, without a witness, where one that must exist does not.
macro_rules! found {
    ($option:expr) => {
        match $option {
            Some(found) => found,
            None => return Ok(None),
        }
    };
}

fn map_of(model: &Model, part: Part) -> &Map {
    match part {
        Part::Ontology => model.ontology(),
        Part::Belief => model.belief(),
    }
}

fn names_of(models: [&Model; 2]) -> [String; 2] {
    models.map(|model| model.name().into())
}

const PARTS: [Part; 2] = [Part::Ontology, Part::Belief];

impl Explainer<'_> {
    pub fn property(&self, property: &Property) -> Result<Option<Witness>> {
        match property {
            Property::Complete(model) => self.incomplete(model),
            Property::Gain(model, gain, bound) => self.amplified(model, gain, bound),
            Property::Faithful(model) => self.unfaithful(model),
            Property::Balanced(model) => self.unbalanced(model),
            Property::RowConstant(map) => self.row_sums(map, None),
            Property::Morphism(map, [source, target]) => self.not_a_morphism(map, source, target),
            Property::Translation(map, [source, target]) => self.not_a_translation(map, source, target),
            Property::Covers([covering, covered]) => self.not_covering(covering, covered),
            Property::Commutes(diagram, disagreement) => self.paths_differ(diagram, found!(disagreement)),
            Property::Empty(..) => Ok(None),
            Property::Inconsistent(reversal) => Ok(Some(self.reversal(reversal))),
            Property::Riggable(agent, rigging) => self.rigging(agent, rigging).map(Some),
            Property::Influence(agent, influence) => self.influence(agent, influence).map(Some),
            Property::Leak(leak) => self.leak(leak).map(Some),
            Property::Acausal(found) => self.acausality(found).map(Some),
            Property::Range([low, high]) => {
                Ok(Some(Witness::Infra(InfraWitness::NotNormalized { low: low.to_string(), high: high.to_string() })))
            }
            Property::Grounds(truth) => self.grounds(truth),
            Property::Elimination(map) => self.elimination(map),
            Property::Contest(contest) => self.contest(contest).map(Some),
            Property::Invertible(map, Obstacle(claim)) if map.rank(self.cx)? == map.domain().size() => {
                self.not_included(claim, ["the codomain".into(), "the image".into()])
            }
            Property::Invertible(_, Obstacle(claim)) => {
                let vector = self.shown_vector(&found!(self.counterexample(claim)?))?;
                Ok(Some(Witness::InKernel { map: "the map".into(), vector, other: None }))
            }
            Property::Factors(map, [first, second], Obstacle(claim)) => {
                let vector = found!(self.counterexample(claim)?);
                let value = Shown::Vector(self.shown_vector(&map.apply(&vector, self.cx)?)?);
                let other = Some(Side { name: self.name(*first, "the first map"), value });
                Ok(Some(Witness::InKernel {
                    map: self.name(*second, "the second map"),
                    vector: self.shown_vector(&vector)?,
                    other,
                }))
            }
            Property::Lifts([first, second], Obstacle(claim)) => {
                let maps = [self.name(*first, "the first map"), self.name(*second, "the second map")];
                self.not_included(claim, maps.map(|map| format!("the image of {map}")))
            }
        }
    }

    fn counterexample(&self, claim: &Claim) -> Result<Option<Vector>> {
        Ok(if claim.holds(self.cx)? { None } else { claim.counterexample(self.cx)?.map(|found| found.vector) })
    }

    fn incomplete(&self, model: &Model) -> Result<Option<Witness>> {
        let (reward, remedy) = (found!(self.counterexample(&model.completeness(self.cx)?)?), model.remedy(self.cx)?);
        Ok(Some(Witness::Incomplete {
            dimension: remedy.len(),
            reward: self.shown_vector(&reward)?,
            observations: model.belief().codomain().size(),
            r#return: self.shown_vector(&model.ontology().apply(&reward, self.cx)?)?,
            remedy: Excerpt::new(remedy.len(), remedy.take(MOST_ITEMS).map(|element| label(&element)).collect()),
        }))
    }

    fn amplified(&self, model: &Model, gain: &Scalar, bound: &Bound) -> Result<Option<Witness>> {
        let reward = found!(bound.counterexample(self.cx)?);
        let (r#return, feedback) = (model.ontology().apply(&reward, self.cx)?, model.belief().apply(&reward, self.cx)?);
        let squares = [r#return.dot(&r#return, self.cx)?, feedback.dot(&feedback, self.cx)?];
        let ratio = self.cx.divide(&squares[0], &squares[1]).ok();
        Ok(Some(Witness::Amplified {
            reward: self.shown_vector(&reward)?,
            feedback: self.shown_vector(&feedback)?,
            r#return: self.shown_vector(&r#return)?,
            squared_lengths: squares.map(|square| square.to_string()),
            factor: ratio.and_then(|ratio| Some(ratio.constant()?.root_in_digits_above(gain.constant()?))),
        }))
    }

    fn unfaithful(&self, model: &Model) -> Result<Option<Witness>> {
        let reward = found!(self.counterexample(&model.faithfulness(self.cx)?)?);
        Ok(Some(Witness::Unfaithful {
            reward: self.shown_vector(&reward)?,
            trajectories: model.ontology().codomain().size(),
            feedback: self.shown_vector(&model.belief().apply(&reward, self.cx)?)?,
        }))
    }

    fn unbalanced(&self, model: &Model) -> Result<Option<Witness>> {
        for part in PARTS {
            if let Some(witness) = self.row_sums(map_of(model, part), Some(part))? {
                return Ok(Some(witness));
            }
        }
        let equation = self.equation(&Vector::ones(model.features())?, &model.valid().clone().into())?;
        Ok(Some(Witness::ConstantsInvalid { equation }))
    }

    /// Two rows whose sums differ, or else one whose sum is zero.
    fn row_sums(&self, map: &Map, part: Option<Part>) -> Result<Option<Witness>> {
        let sums = map.apply(&Vector::ones(map.domain())?, self.cx)?;
        let first = found!(sums.dense().next());
        let positions = match sums.minus(&Vector::ones(sums.axis())?.scaled(&first)?, self.cx)?.leading(self.cx)? {
            Some(other) => vec![0, other],
            None if self.cx.is_zero(&first)? => vec![0],
            None => return Ok(None),
        };
        let row = |row| RowSum { row: label(&sums.axis().label(row)), sum: sums.entries().get(row).to_string() };
        Ok(Some(Witness::RowSums { part, rows: positions.into_iter().map(row).collect() }))
    }

    fn not_covering(&self, covering: &Model, covered: &Model) -> Result<Option<Witness>> {
        let claim = covering.covering(covered, self.cx)?;
        let Claim::Included(_, reachable) = &claim else { return Ok(None) };
        let found = found!(claim.counterexample(self.cx)?);
        let (reward, axes) = (found!(found.source), covered.shared_axes(covering));
        let shown = |part: usize| {
            self.shown_vector(&map_of(covered, PARTS[part]).apply(&reward, self.cx)?.over(&axes[part], self.cx)?)
        };

        // The equation is about the return above the feedback, so each of its terms belongs to one of the two.
        let mut equation = self.equation(&found.vector, &reachable.clone().into())?;
        let coefficients = found!(reachable.separating_equation(&found.vector, self.cx)?);
        for (term, (position, _)) in
            equation.iter_mut().flat_map(|equation| &mut equation.terms.items).zip(self.nonzero(&coefficients)?)
        {
            let (part, position) = position.checked_sub(axes[0].size()).map_or((0, position), |rest| (1, rest));
            (term.part, term.label) = (Some(PARTS[part]), label(&axes[part].label(position)));
        }
        let [covering, covered] = names_of([covering, covered]);
        Ok(Some(Witness::NotCovered {
            covering,
            covered,
            reward: self.shown_vector(&reward)?,
            r#return: shown(0)?,
            feedback: shown(1)?,
            equation,
        }))
    }

    fn not_a_morphism(&self, map: &Map, source: &Model, target: &Model) -> Result<Option<Witness>> {
        let ([keeps_valid, preserves @ ..], models) =
            (source.morphism(map, target, self.cx)?, names_of([source, target]));
        if !keeps_valid.holds(self.cx)? {
            let found = found!(keeps_valid.counterexample(self.cx)?);
            let (reward, image) = (self.shown_vector(&found!(found.source))?, self.shown_vector(&found.vector)?);
            let equation = self.equation(&found.vector, &target.valid().clone().into())?;
            return Ok(Some(Witness::InvalidImage { models, reward, image, equation }));
        }
        for (part, claim) in PARTS.into_iter().zip(&preserves) {
            let Some(reward) = self.counterexample(claim)? else { continue };
            let image = map.apply(&reward, self.cx)?;
            let (before, after) =
                (map_of(source, part).apply(&reward, self.cx)?, map_of(target, part).apply(&image, self.cx)?);
            let (reward, image, gap) =
                (self.shown_vector(&reward)?, self.shown_vector(&image)?, found!(self.gap(&before, &after)?));
            return Ok(Some(Witness::NotPreserved { part, models, reward, image, gap }));
        }
        Ok(None)
    }

    fn not_a_translation(&self, map: &Map, source: &Model, target: &Model) -> Result<Option<Witness>> {
        for (part, claim) in PARTS.into_iter().zip(source.translation(map, target, self.cx)?) {
            let (Some(unit), Claim::Equal(wanted, translated)) = (self.counterexample(&claim)?, &claim) else {
                continue;
            };
            let gap = found!(self.gap(&translated.apply(&unit, self.cx)?, &wanted.apply(&unit, self.cx)?)?);
            let label = label(&unit.axis().label(found!(unit.leading(self.cx)?)));
            return Ok(Some(Witness::NotTranslated { part, models: names_of([source, target]), label, gap }));
        }
        Ok(None)
    }

    fn paths_differ(&self, diagram: &Diagram, Disagreement { paths, input }: &Disagreement) -> Result<Option<Witness>> {
        let output = |side: usize| diagram.composite(&paths[side], self.cx)?.apply(input, self.cx);
        Ok(Some(Witness::PathsDiffer {
            paths: paths.each_ref().map(|path| diagram.nodes_on(path).map(|node| node.name.clone()).collect()),
            arrows: paths
                .each_ref()
                .map(|path| path.arrows.iter().map(|&arrow| diagram.graph[arrow].name.clone()).collect()),
            input: self.shown_vector(input)?,
            gap: found!(self.gap(&output(0)?, &output(1)?)?),
            agree_on_valid_rewards: diagram.agree_on_valid_rewards(paths, self.cx)?,
        }))
    }
}
