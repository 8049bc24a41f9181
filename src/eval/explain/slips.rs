//! Common slips. Each hint is a statement that has been checked, and a guess only as to what was meant.

use super::rounding::Decimals;
use super::{Explainer, label};
use crate::eval::error::Result;
use crate::eval::machine::Machine;
use crate::eval::sides::Sides;
use crate::eval::truth::{Link, Origin};
use crate::eval::value::Value;
use crate::exact::Scalar;
use crate::linear::{Element, Map, Subspace, Vector};
use crate::outcome::Hint;
use crate::syntax::Span;
use crate::syntax::tree::Relation::{self, *};

/// Slips are made by hand, so they are looked for only in what a hand could write.
const MOST_ENTRIES: usize = 2_500;
const MOST_FLIPS: usize = 50;

/// Two numbers that should be equal, and where they stand.
type Pair = (Option<String>, [Scalar; 2]);

/// The numbers of two values of one shape, side by side.
fn numbers_of(left: &Element, right: &Element, at: Option<String>, pairs: &mut Vec<Pair>) -> Option<()> {
    match (left, right) {
        _ if pairs.len() > MOST_ENTRIES => None,
        (Element::Number(left), Element::Number(right)) => {
            pairs.push((at, [left.clone(), right.clone()]));
            Some(())
        }
        (Element::Sequence(left), Element::Sequence(right)) if left.len() == right.len() => {
            let before = at.unwrap_or_default();
            let mut items = left.iter().zip(right.iter()).enumerate();
            items.try_for_each(|(index, (left, right))| {
                numbers_of(left, right, Some(format!("{before}[{index}]")), pairs)
            })
        }
        _ => None,
    }
}

impl Explainer<'_> {
    /// For a comparison that is false. What cannot be tried gives no hint.
    pub(super) fn slip(&self, link: &Link) -> Option<Hint> {
        let [(left, _), (right, _)] = &link.sides;
        let is_small = |value: &Value| match value {
            Value::Map(map) => map.domain().size().saturating_mul(map.codomain().size()) <= MOST_ENTRIES,
            _ => value.ambient().is_none_or(|axis| axis.size() <= MOST_ENTRIES),
        };
        let decimals = &Decimals::written_in(&self.sources.text(link.sides[0].1.to(link.sides[1].1)));
        match link.relation {
            _ if link.on.is_some() || !is_small(left) || !is_small(right) => None,
            Equal => self.slip_in_equation(link, decimals),
            In => {
                let (vector, set) = Machine::new(self.cx).linear_membership(left, right, link.at).ok()??;
                self.slip_in_member(&vector, set.directions(), decimals)
                    .ok()?
                    .filter(|_| matches!(right, Value::Space(_)))
            }
            AtMost | Below | AtLeast | Above | Covers if !matches!(left, Value::Number(_)) => {
                self.is_true(link.relation, right, left).then_some(Hint::Reversed)
            }
            ReducesTo => {
                let (before, after) = Machine::new(self.cx).maps(left, right, link.at).ok()?;
                let slips = before.step_to(&after, self.cx).ok()?.slips;
                let is_one_slip = slips.len() == 1;
                let pairs = slips.into_iter().map(|slip| (None, [slip.expected, slip.found])).collect();
                match self.slip_in_entries(pairs, decimals).ok()? {
                    Some(Hint::Negated) => Some(Hint::Sign { at: None }),
                    Some(hint) => Some(hint),
                    // With independent columns, nearly any mistake would leave the matrices row-equivalent.
                    None => (!is_one_slip
                        && before.rank(self.cx).ok()? < before.domain().size()
                        && self.is_true(Equal, &before.kernel().into(), &after.kernel().into()))
                    .then_some(Hint::SeveralSteps),
                }
            }
            _ => None,
        }
    }

    fn is_true(&self, relation: Relation, left: &Value, right: &Value) -> bool {
        Machine::new(self.cx).relate(relation, left, right, Span::default()).unwrap_or(false)
    }

    fn slip_in_equation(&self, link: &Link, decimals: &Decimals) -> Option<Hint> {
        let ([(left, _), (right, _)], machine) = (&link.sides, &mut Machine::new(self.cx));
        for (side, other) in [(0, right), (1, left)] {
            // Two compositions that differ only in their order were written so on purpose.
            let (Origin::Composition(factors), Origin::Other) = (&link.origins[side], &link.origins[1 - side]) else {
                continue;
            };
            let product = factors[1..]
                .iter()
                .try_fold(factors[0].clone(), |product, factor| machine.compose(factor, &product, link.at));
            if product.is_ok_and(|product| self.is_true(Equal, &product, other)) {
                return Some(Hint::OtherOrder { composition: self.name(link.sides[side].1, "the composition") });
            }
        }
        if machine.are_transposes(left, right) {
            return Some(Hint::Transposed);
        }
        let pairs = match machine.sides(left, right, link.at).ok()? {
            Sides::Spaces(left, right) => return self.slip_in_spaces([&left, &right], link, decimals).ok()?,
            Sides::Numbers(left, right) => vec![(None, [left, right])],
            Sides::Vectors(left, right) => self.entries_of(&left, &right).ok()?,
            Sides::Maps(left, right) => self.entries_of_maps(&left, &right).ok()?,
            Sides::Elements(left, right) => {
                let mut pairs = Vec::new();
                numbers_of(&left, &right, None, &mut pairs).map(|()| pairs)?
            }
            _ => return None,
        };
        self.slip_in_entries(pairs, decimals).ok()?
    }

    fn entries_of(&self, left: &Vector, right: &Vector) -> Result<Vec<Pair>> {
        let right = right.over(left.axis(), self.cx)?;
        let at = |position| Some(format!("[{}]", label(&right.axis().label(position))));
        Ok(left
            .dense()
            .zip(right.dense())
            .enumerate()
            .map(|(position, (left, right))| (at(position), [left, right]))
            .collect())
    }

    fn entries_of_maps(&self, left: &Map, right: &Map) -> Result<Vec<Pair>> {
        let ((left, right), mut pairs) = (left.aligned_with(right, self.cx)?, Vec::new());
        for row in 0..left.codomain().size() {
            let place = |column: String| format!("[{}]{column}", label(&left.codomain().label(row)));
            pairs.extend(
                self.entries_of(&left.row(row)?, &right.row(row)?)?.into_iter().map(|(at, pair)| (at.map(place), pair)),
            );
        }
        Ok(pairs)
    }

    /// A slip that accounts for all the entries that differ.
    fn slip_in_entries(&self, pairs: Vec<Pair>, decimals: &Decimals) -> Result<Option<Hint>> {
        let (mut differing, mut negated) = (Vec::new(), Vec::new());
        for pair in &pairs {
            let (is_same, is_negated) =
                (self.cx.equal(&pair.1[0], &pair.1[1])?, self.cx.equal(&pair.1[0], &-&pair.1[1])?);
            differing.extend((!is_same).then_some((pair, is_negated)));
            negated.push(is_negated);
        }
        Ok(match differing[..] {
            [] => None,
            _ if negated.iter().all(|is_negated| *is_negated) => Some(Hint::Negated),
            [((at, _), true)] => Some(Hint::Sign { at: at.clone() }),
            _ => differing
                .iter()
                .map(|((at, numbers), _)| decimals.rounding(numbers, at))
                .collect::<Option<Vec<_>>>()
                .and_then(|hints| hints.into_iter().next()),
        })
    }

    fn slip_in_spaces(&self, spaces: [&Subspace; 2], link: &Link, decimals: &Decimals) -> Result<Option<Hint>> {
        for (side, other) in [(0, spaces[1]), (1, spaces[0])] {
            let space = spaces[side];
            if space.for_transpose()?.is_some_and(|twin| self.is_true(Equal, &twin.into(), &other.clone().into())) {
                return Ok(Some(Hint::OfTranspose { space: self.name(link.sides[side].1, "the subspace") }));
            }
            if let Some((_, vector)) = self.stray_vector(other, space)? {
                return self.slip_in_member(&vector, space, decimals);
            }
        }
        Ok(None)
    }

    /// For a vector that the subspace lacks.
    fn slip_in_member(&self, vector: &Vector, space: &Subspace, decimals: &Decimals) -> Result<Option<Hint>> {
        let (vector, mut signs) = (vector.over(space.axis(), self.cx)?, Vec::new());
        for (position, entry) in vector.entries().iter().take(MOST_FLIPS) {
            let flipped =
                vector.plus(&(entry * &Scalar::from(-2i64)), &Vector::unit(vector.axis(), position)?, self.cx)?;
            signs.extend(space.contains(&flipped, self.cx)?.then_some(position));
        }
        if let Some(&position) = signs.last() {
            return Ok(Some(Hint::SignOfMember { at: format!("[{}]", label(&vector.axis().label(position))) }));
        }
        // What was meant agrees with it at the pivots, or else everywhere but at one fraction.
        let mut members = vec![vector.minus(&space.residue(&vector, self.cx)?, self.cx)?];
        for (position, _) in vector
            .entries()
            .iter()
            .take(MOST_FLIPS)
            .filter(|(_, entry)| entry.constant().is_some_and(|entry| !entry.is_integer()))
        {
            members.extend(space.member_differing_at(&vector, position, self.cx)?);
        }
        for member in members {
            if let Some(hint @ Hint::Rounded { .. }) =
                self.slip_in_entries(self.entries_of(&vector, &member)?, decimals)?
            {
                return Ok(Some(hint));
            }
        }
        Ok(None)
    }
}
