//! Whether an ambiguity matters: which policies are best for some return that it leaves open.

use crate::exact::{Context, Program, Scalar};
use crate::linear::{Affine, Axis, Map, Result, Vector};

/// Policies, by their distributions of trajectories, against a set of returns.
pub struct Contest {
    /// From a return to the value of each policy.
    evaluation: Map,
    returns: Affine,
    /// For each policy that is best for some return: its position, and the values of all policies there.
    pub contenders: Vec<(usize, Vector)>,
}

impl Contest {
    pub fn new(
        trajectories: &Axis,
        policies: Axis,
        distributions: &[Vector],
        returns: Affine,
        cx: &Context,
    ) -> Result<Self> {
        let evaluation = Map::from_rows(trajectories, policies, distributions, cx)?;
        let (values, mut contenders) = (returns.image_under(&evaluation, cx)?, Vec::new());
        if let Some(point) = values.point(cx)? {
            let directions = values.directions().basis(cx)?.columns()?;
            for policy in 0..distributions.len() {
                contenders.extend(best_case(policy, &point, &directions, cx)?.map(|values| (policy, values)));
            }
        }
        Ok(Self { evaluation, returns, contenders })
    }

    /// A return that gives the policies these values.
    pub fn return_for(&self, values: &Vector, cx: &Context) -> Result<Option<Vector>> {
        let Some(point) = self.returns.point(cx)? else { return Ok(None) };
        let gap = values.minus(&self.evaluation.apply(&point, cx)?, cx)?;
        let shift = Affine::solutions(&self.evaluation, &gap, self.returns.directions(), cx)?;
        shift.some_point().map(|shift| point.plus(&Scalar::ONE, shift, cx)).transpose()
    }
}

/// Values at which no policy beats this one. It leads by 1 where it can, or else by as much as it can.
fn best_case(policy: usize, point: &Vector, directions: &[Vector], cx: &Context) -> Result<Option<Vector>> {
    // A direction has a weight forwards and a weight backwards. The last variable is the lead.
    let (lead, mut program) = (2 * directions.len(), Program::new(2 * directions.len() + 1));
    for rival in (0..point.axis().size()).filter(|&rival| rival != policy) {
        let behind = |values: &Vector| &values.entries().get(rival) - &values.entries().get(policy);
        let weights = directions.iter().map(behind).flat_map(|gap| [gap.clone(), -&gap]);
        program.at_most(weights.chain([Scalar::ONE]).enumerate().collect(), -&behind(point));
    }
    program.at_most(vec![(lead, Scalar::ONE)], Scalar::ONE);
    let Some(optimum) = program.maximum(&[(lead, Scalar::ONE)], cx)? else { return Ok(None) };
    let mut moves = directions.iter().zip(optimum.point.as_chunks().0);
    moves
        .try_fold(point.clone(), |sum, (direction, [forwards, back])| sum.plus(&(forwards - back), direction, cx))
        .map(Some)
}
