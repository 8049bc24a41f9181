//! Human belief models, after Lang and Forré, "Modeling Human Beliefs about AI Behavior for Scalable Oversight".

use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Answer, Bound, Claim, Element, LinearMap, LinearSpace, Map, Obstacle, Result, Vector};

/// A belief model (Ω, Λ, E, V): Definition 2.2.
pub struct Model<M: LinearMap = Map> {
    name: String,
    ontology: M,
    belief: M,
    valid: M::Space,
    /// ker E ∩ V: the valid rewards that give no feedback.
    silent: M::Space,
    ambiguity: M::Space,
}

/// That all rows have one non-zero sum, Definition B.1: the map sends the constants onto the constants.
pub fn row_constancy<M: LinearMap>(map: &M, cx: &Context) -> Result<[Claim<M, M::Space>; 2]> {
    let (image, constants) = (map.image_of(&M::constants(map.domain())?, cx)?, M::constants(map.codomain())?);
    Ok([Claim::included(&image, &constants, cx)?, Claim::included(&constants, &image, cx)?])
}

/// What needs no entries, and so serves for arbitrary models too.
impl<M: LinearMap> Model<M> {
    pub fn new(
        name: String,
        features: &M::Axis,
        ontology: &M,
        belief: &M,
        valid: &M::Space,
        cx: &Context,
    ) -> Result<Self> {
        let (ontology, belief) = (ontology.with_domain(features, cx)?, belief.with_domain(features, cx)?);
        let valid = valid.over(features, cx)?;
        let silent = belief.kernel().meet(&valid, cx)?;
        let ambiguity = ontology.image_of(&silent, cx)?;
        Ok(Self { name, ontology, belief, valid, silent, ambiguity })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn features(&self) -> &M::Axis {
        self.ontology.domain()
    }

    /// Λ, from rewards to the returns of trajectories.
    pub fn ontology(&self) -> &M {
        &self.ontology
    }

    /// E, from rewards to the feedback on observations.
    pub fn belief(&self) -> &M {
        &self.belief
    }

    pub fn valid(&self) -> &M::Space {
        &self.valid
    }

    /// The return functions that feedback cannot tell from zero: Λ(ker E ∩ V), Proposition 2.7.
    pub fn ambiguity(&self) -> &M::Space {
        &self.ambiguity
    }

    /// The returns that choices cannot tell from zero: Λ({v ∈ V : Ev is constant}), Definition B.5.
    pub fn choice_ambiguity(&self, cx: &Context) -> Result<M::Space> {
        let indifferent = self.belief.preimage_of(&M::constants(self.belief.codomain())?, cx)?;
        self.ontology.image_of(&indifferent.meet(&self.valid, cx)?, cx)
    }

    /// ker E ∩ V ⊆ ker Λ, Definition 2.10.
    pub fn completeness(&self, cx: &Context) -> Result<Claim<M, M::Space>> {
        Claim::included(&self.silent, &self.ontology.kernel(), cx)
    }

    /// ker Λ ∩ V ⊆ ker E, Definition 2.13.
    pub fn faithfulness(&self, cx: &Context) -> Result<Claim<M, M::Space>> {
        Claim::included(&self.ontology.kernel().meet(&self.valid, cx)?, &self.belief.kernel(), cx)
    }

    /// Λ and E are row-constant, and V holds the constants: Definition B.2.
    pub fn balance(&self, cx: &Context) -> Result<Vec<Claim<M, M::Space>>> {
        let constants_are_valid = Claim::included(&M::constants(self.features())?, &self.valid, cx)?;
        let rows = [row_constancy(&self.ontology, cx)?, row_constancy(&self.belief, cx)?];
        Ok(rows.into_iter().flatten().chain([constants_are_valid]).collect())
    }

    /// The trajectories and the observations, with the labels of `other` where `self` has none.
    pub fn shared_axes(&self, other: &Self) -> [M::Axis; 2] {
        [(&self.ontology, &other.ontology), (&self.belief, &other.belief)]
            .map(|(mine, theirs)| M::either(mine.codomain(), theirs.codomain()))
    }

    /// The maps v ↦ (Λv, Ev) of `self` and of `other`, into one space.
    fn side_by_side(&self, other: &Self, cx: &Context) -> Result<(M, M)> {
        let [returns, feedback] = self.shared_axes(other);
        let both = |model: &Self| {
            model.ontology.with_codomain(&returns, cx)?.above(&model.belief.with_codomain(&feedback, cx)?, cx)
        };
        Ok((both(self)?, both(other)?))
    }

    /// `self` has every pair of a return and feedback that `covered` has: Definition 3.1.
    pub fn covering(&self, covered: &Self, cx: &Context) -> Result<Claim<M, M::Space>> {
        let (theirs, mine) = covered.side_by_side(self, cx)?;
        Claim::included(&theirs.image_of(&covered.valid, cx)?, &mine.image_of(&self.valid, cx)?, cx)
    }

    /// The three conditions for `map` to be a morphism from `self` to `target`: Definition 3.3.
    pub fn morphism(&self, map: &M, target: &Self, cx: &Context) -> Result<[Claim<M, M::Space>; 3]> {
        let map = map.with_domain(self.features(), cx)?.with_codomain(target.features(), cx)?;
        Ok([
            Claim::included(&map.image_of(&self.valid, cx)?, &target.valid, cx)?,
            Claim::equal_on(&self.ontology, &target.ontology.after(&map, cx)?, &self.valid, cx)?,
            Claim::equal_on(&self.belief, &target.belief.after(&map, cx)?, &self.valid, cx)?,
        ])
    }
}

impl Model {
    /// The feedback-compatible returns Λ({v ∈ V : Ev = feedback}), Definition 2.6.
    pub fn compatible(&self, feedback: &Vector, cx: &Context) -> Result<Affine> {
        Affine::solutions(&self.belief, feedback, &self.valid, cx)?.image_under(&self.ontology, cx)
    }

    /// A smallest set of trajectories whose true returns leave no ambiguity.
    pub fn remedy(&self, cx: &Context) -> Result<impl ExactSizeIterator<Item = Element>> {
        Ok(self.ambiguity.pivots(cx)?.into_iter().map(|position| self.ambiguity.axis().label(position)))
    }

    /// ‖Λv‖ ≤ gain · ‖Ev‖ on V: an error in the feedback grows at most so much in the return.
    pub fn completeness_with_gain(&self, gain: &Scalar, cx: &Context) -> Result<Bound> {
        Bound::new(&self.ontology, gain, &self.belief, &self.valid, cx)
    }

    /// Ψ∘λ̂ = λ and Ψ∘ε̂ = ε, for a translation Ψ from `self` to `target`: Definition 3.4.
    pub fn translation(&self, map: &Map, target: &Self, cx: &Context) -> Result<[Claim; 2]> {
        let translates =
            |mine: &Map, theirs: &Map| Claim::equal(&theirs.transpose()?, &map.after(&mine.transpose()?, cx)?, cx);
        Ok([translates(&self.ontology, &target.ontology)?, translates(&self.belief, &target.belief)?])
    }

    /// Some morphism to `target`, as in the proof of Theorem 3.5. Its obstacle is the covering.
    pub fn find_morphism(&self, target: &Self, cx: &Context) -> Result<Answer> {
        let (mine, theirs) = self.side_by_side(target, cx)?;
        let (my_basis, their_basis) = (self.valid.basis(cx)?, target.valid.basis(cx)?);
        Ok(match mine.after(&my_basis, cx)?.lift(&theirs.after(&their_basis, cx)?, cx)? {
            Ok(lift) => Ok(their_basis.after(&lift, cx)?.after(&self.valid.coordinates(cx)?, cx)?),
            Err(_) => Err(Obstacle(target.covering(self, cx)?)),
        })
    }
}
