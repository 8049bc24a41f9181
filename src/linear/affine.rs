//! Affine sets: the solutions of linear systems.

use super::{Axis, Claim, Map, Result, Subspace, Vector};
use crate::exact::{Context, Scalar};

/// `point + directions`, or the empty set.
#[derive(Clone)]
pub struct Affine {
    point: Option<Vector>,
    directions: Subspace,
}

impl From<Subspace> for Affine {
    fn from(space: Subspace) -> Self {
        Self { point: Some(Vector::zero(space.axis())), directions: space }
    }
}

impl From<Vector> for Affine {
    fn from(point: Vector) -> Self {
        Self { directions: Subspace::zero(point.axis()), point: Some(point) }
    }
}

impl Affine {
    /// All x in `space` with `map(x) = target`.
    pub fn solutions(map: &Map, target: &Vector, space: &Subspace, cx: &Context) -> Result<Self> {
        let directions = map.kernel().meet(space, cx)?;
        let basis = space.over(directions.axis(), cx)?.basis(cx)?;
        let weights = map.after(&basis, cx)?.solve(&target.to_map(), cx)?;
        let point = weights.map(|weights| basis.apply(&weights.column(0, cx)?, cx)).transpose()?;
        Ok(Self { point, directions })
    }

    /// All x for which `map(x)` is nearest to `target`: the solutions of AᵀA x = Aᵀ b.
    pub fn least_squares(map: &Map, target: &Vector, cx: &Context) -> Result<Self> {
        map.must_have_all_rows()?;
        let transpose = map.transpose()?;
        let nearest = transpose.after(map, cx)?.solve(&transpose.apply(target, cx)?.to_map(), cx)?;
        Ok(Self { point: nearest.map(|point| point.column(0, cx)).transpose()?, directions: map.kernel() })
    }

    pub fn axis(&self) -> &Axis {
        self.directions.axis()
    }

    pub fn directions(&self) -> &Subspace {
        &self.directions
    }

    pub fn is_empty(&self) -> bool {
        self.point.is_none()
    }

    /// A point that is quick to give, though not canonical.
    pub fn some_point(&self) -> Option<&Vector> {
        self.point.as_ref()
    }

    /// The one point that is zero at the pivots of the directions.
    pub fn point(&self, cx: &Context) -> Result<Option<Vector>> {
        self.point.as_ref().map(|point| self.directions.residue(point, cx)).transpose()
    }

    /// All sums of a point of `self` and `factor` times a point of `other`, for a factor of 1 or -1.
    pub fn plus(&self, factor: &Scalar, other: &Self, cx: &Context) -> Result<Self> {
        let directions = self.directions.join(&other.directions, cx)?;
        let point = self.point.as_ref().zip(other.point.as_ref()).map(|(mine, theirs)| mine.plus(factor, theirs, cx));
        Ok(Self { point: point.transpose()?, directions })
    }

    pub fn image_under(&self, map: &Map, cx: &Context) -> Result<Self> {
        let directions = map.image_of(&self.directions, cx)?;
        Ok(Self { point: self.point.as_ref().map(|point| map.apply(point, cx)).transpose()?, directions })
    }

    pub fn meet(&self, other: &Self, cx: &Context) -> Result<Self> {
        let directions = self.directions.meet(&other.directions, cx)?;
        let (Some(mine), Some(theirs)) = (&self.point, &other.point) else {
            return Ok(Self { point: None, directions });
        };
        let (mine, theirs) = (mine.over(directions.axis(), cx)?, theirs.over(directions.axis(), cx)?);
        let equations = other.directions.over(directions.axis(), cx)?.perp(cx)?.basis(cx)?.transpose()?;
        let gap = equations.apply(&theirs.minus(&mine, cx)?, cx)?;
        let shift = Self::solutions(&equations, &gap, &self.directions, cx)?.point;
        Ok(Self { point: shift.map(|shift| mine.plus(&Scalar::ONE, &shift, cx)).transpose()?, directions })
    }

    pub fn contains(&self, vector: &Vector, cx: &Context) -> Result<bool> {
        let vector = vector.over(self.axis(), cx)?;
        match &self.point {
            Some(point) => self.directions.contains(&vector.minus(point, cx)?, cx),
            None => Ok(false),
        }
    }

    /// A point of this set that `other` lacks.
    pub fn first_outside(&self, other: &Self, cx: &Context) -> Result<Option<Vector>> {
        let parallel = Claim::included(&self.directions, &other.directions, cx)?;
        let Some(point) = self.point(cx)? else { return Ok(None) };
        if !other.contains(&point, cx)? {
            return Ok(Some(point));
        }
        if parallel.holds(cx)? {
            return Ok(None);
        }
        parallel.counterexample(cx)?.map(|direction| point.plus(&Scalar::ONE, &direction.vector, cx)).transpose()
    }
}
