//! Solving for maps: inverses, and Propositions A.3 and A.4.

use super::term::Term;
use super::{Claim, Map, Result, Subspace};
use crate::exact::{Context, Matrix};

/// Why a map that was asked for does not exist: the inclusion that would give it, and is false.
#[derive(Clone)]
pub struct Obstacle(pub Claim);

pub type Answer = std::result::Result<Map, Obstacle>;

impl Map {
    /// The X with `self ∘ X = right` that is zero at the free variables, if there is one.
    pub(super) fn solve(&self, right: &Map, cx: &Context) -> Result<Option<Map>> {
        let right = right.with_codomain(self.codomain(), cx)?;
        let (left_term, right_term) = self.term.condensed_with(&right.term, cx)?;
        let solution = left_term.matrix()?.solve(right_term.matrix()?, cx)?;
        let Some(solution) = solution else { return Ok(None) };
        let term = Term::from(solution).multiplied_out(self.term.is_sample() || right.term.is_sample())?;
        Ok(Some(Map::of_term(right.domain().clone(), self.domain().clone(), term)))
    }

    /// Some C with `through ∘ C = self`. Proposition A.4: there is one exactly when im self ⊆ im through.
    pub fn lift(&self, through: &Map, cx: &Context) -> Result<Answer> {
        Ok(match through.solve(self, cx)? {
            Some(lift) => Ok(lift),
            None => Err(Obstacle(Claim::included(&self.image(cx)?, &through.image(cx)?, cx)?)),
        })
    }

    /// Some C with `C ∘ through = self` on `space`.
    /// Proposition A.3: there is one exactly when ker through ∩ space ⊆ ker self.
    pub fn factor(&self, through: &Map, space: &Subspace, cx: &Context) -> Result<Answer> {
        let through = through.with_domain(self.domain(), cx)?;
        let basis = space.over(through.domain(), cx)?.basis(cx)?;
        let rows_of = |map: &Map| map.after(&basis, cx)?.transpose();
        Ok(match rows_of(&through)?.solve(&rows_of(self)?, cx)? {
            Some(factor) => Ok(factor.transpose()?),
            None => Err(Obstacle(Claim::included(&through.kernel().meet(space, cx)?, &self.kernel(), cx)?)),
        })
    }

    /// The two-sided inverse. Its obstacle is a vector in the kernel, or else one outside the image.
    pub fn inverse(&self, cx: &Context) -> Result<Answer> {
        if self.domain().size() == self.codomain().size()
            && let Some(inverse) = self.solve(&Map::identity(self.codomain()), cx)?
        {
            return Ok(Ok(inverse));
        }
        let injective = Claim::included(&self.kernel(), &Subspace::zero(self.domain()), cx)?;
        if !injective.holds(cx)? {
            return Ok(Err(Obstacle(injective)));
        }
        Ok(Err(Obstacle(Claim::included(&Subspace::whole(self.codomain()), &self.image(cx)?, cx)?)))
    }
}

impl Subspace {
    /// The map that gives a member's coordinates in the reduced echelon basis.
    pub fn coordinates(&self, cx: &Context) -> Result<Map> {
        let reading = Matrix::selection(self.axis().size(), self.pivots(cx)?);
        Map::bare(reading).with_domain(self.axis(), cx)
    }
}
