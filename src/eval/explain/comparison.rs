//! Why one comparison is true or false.

use super::{Explainer, MOST_ITEMS, label};
use crate::eval::error::Result;
use crate::eval::machine::Machine;
use crate::eval::sides::{Sides, agree, first_disagreement};
use crate::eval::truth::{Link, Property};
use crate::eval::value::Value;
use crate::exact::{self, Scalar};
use crate::linear::{Affine, Axis, Claim, Element, Map, Subspace, Table, Vector};
use crate::outcome::{Gap, RowChange, RowOperation, Side, Witness};
use crate::syntax::Span;
use crate::syntax::tree::Relation::*;
use crate::theory::infra::Outlier;

type Names = [String; 2];

fn swapped([first, second]: Names) -> Names {
    [second, first]
}

/// On paper, rows and columns without labels are counted from 1.
fn on_paper(axis: &Axis, position: usize) -> String {
    label(&if axis.labels().is_some() { axis.label(position) } else { (position + 1).into() })
}

pub(super) fn operation(operation: exact::RowOperation, rows: &Axis) -> RowOperation {
    let row = |position| on_paper(rows, position);
    let changes = |factors: Vec<(usize, Scalar)>| {
        factors
            .into_iter()
            .map(|(position, factor)| RowChange { row: row(position), factor: factor.to_string() })
            .collect()
    };
    match operation {
        exact::RowOperation::Swap(upper, lower) => RowOperation::Swap { rows: [row(upper), row(lower)] },
        exact::RowOperation::Scale(factors) => RowOperation::Scale { rows: changes(factors) },
        exact::RowOperation::Add { source, targets } => {
            RowOperation::Add { source: row(source), rows: changes(targets) }
        }
    }
}

impl Explainer<'_> {
    pub(super) fn link(&self, link: &Link, holds: bool) -> Result<Option<Witness>> {
        let [(left, left_span), (right, right_span)] = &link.sides;
        let names = [self.name(*left_span, "the left side"), self.name(*right_span, "the right side")];
        let (machine, span) = (&mut Machine::new(self.cx), link.at);
        match (link.relation, &link.on) {
            (_, Some(space)) => {
                let (left, right) = machine.maps(left, right, span)?;
                let claim = Claim::equal_on(&left, &right, &space.subspace(Some(left.domain()), self.cx)?, self.cx)?;
                if holds { Ok(None) } else { self.unequal_maps(&claim, [&left, &right], names) }
            }
            (Equal | Unequal, _) if holds == (link.relation == Equal) => self.same(left, right),
            (Equal | Unequal, _) => self.difference(&machine.sides(left, right, span)?, names),
            (AtMost | Below, _) => self.order([left, right], names, holds),
            (AtLeast | Above, _) => self.order([right, left], swapped(names), holds),
            (In | NotIn, _) => {
                let [member_name, outside] = names;
                match machine.linear_membership(left, right, span)? {
                    _ if holds == (link.relation == In) && matches!(right, Value::Measures(_)) => Ok(None),
                    _ if holds == (link.relation == In) => self.values([(member_name, left)]),
                    Some((vector, set)) => self.missing_vector(&vector, None, &set, None, outside),
                    None => self.missing_member(left, right, outside),
                }
            }
            (ReducesTo, _) => {
                machine.maps(left, right, span).and_then(|(before, after)| self.row_step(&before, &after))
            }
            (Covers, _) if holds => Ok(None),
            (Covers, _) => self.property(&Property::Covers([left.model()?, right.model()?])),
        }
    }

    fn missing_member(&self, member: &Value, container: &Value, outside: String) -> Result<Option<Witness>> {
        let Value::Measures(set) = container else {
            return Ok(Some(Witness::MissingElement { element: self.printed(member)?, inside: None, outside }));
        };
        let point = member.point(set, self.cx)?;
        let outlier = set.separation(&point, self.cx)?.map(|separation| Outlier { point, separation });
        outlier.map(|outlier| self.missing_point(&outlier, None, (set, outside)).map(Witness::Infra)).transpose()
    }

    pub(super) fn values<const N: usize>(&self, sides: [(String, &Value); N]) -> Result<Option<Witness>> {
        let sides = sides.into_iter().map(|(name, value)| Ok(Side { name, value: self.shown(value)? }));
        Ok(Some(Witness::Values { sides: sides.collect::<Result<_>>()? }))
    }

    /// Shows two equal values by the one that says more.
    fn same(&self, left: &Value, right: &Value) -> Result<Option<Witness>> {
        let value = if left.is_zero(self.cx)? { right } else { left };
        Ok(Some(Witness::Same { value: self.shown(value)? }))
    }

    fn order(&self, [lower, upper]: [&Value; 2], names: Names, holds: bool) -> Result<Option<Witness>> {
        let sides = Machine::new(self.cx).sides(lower, upper, Span::default())?;
        match (&sides, holds) {
            (Sides::Numbers(..), _) => self.difference(&sides, names),
            (Sides::Spaces(a, b), true) => {
                Ok(Some(Witness::Dimensions { names, dimensions: [a.dimension(self.cx)?, b.dimension(self.cx)?] }))
            }
            (_, true) => Ok(None),
            (_, false) => {
                self.first_outside(&sides, names)?.map_or_else(|| self.same(lower, upper), |found| Ok(Some(found)))
            }
        }
    }

    /// Something that the first side holds and the second does not.
    fn first_outside(&self, sides: &Sides, [inside, outside]: Names) -> Result<Option<Witness>> {
        match sides {
            Sides::Sets(a, b) => {
                let element = a.first_outside(b, self.cx)?.map(|element| self.printed(&element.into())).transpose()?;
                Ok(element.map(|element| Witness::MissingElement { element, inside: Some(inside), outside }))
            }
            Sides::Spaces(a, b) => {
                if let Some(stray) = self.stray(a, b, &outside)? {
                    return Ok(Some(stray));
                }
                let claim = Claim::included(a, b, self.cx)?;
                if claim.holds(self.cx)? { Ok(None) } else { self.not_included(&claim, [inside, outside]) }
            }
            Sides::Measures(a, b) => {
                let witness =
                    |outlier| self.missing_point(&outlier, Some((a, inside)), (b, outside)).map(Witness::Infra);
                a.first_outside(b, self.cx)?.map(witness).transpose()
            }
            Sides::Affine(a, b) => match a.first_outside(b, self.cx)? {
                Some(point) => self.missing_vector(&point, None, b, Some(inside), outside),
                None => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// The first of the vectors that `span` was written with that is not in `space`, with its position.
    pub(super) fn stray_vector(&self, span: &Subspace, space: &Subspace) -> Result<Option<(usize, Vector)>> {
        for (position, vector) in span.given_vectors(MOST_ITEMS)?.into_iter().flatten().enumerate() {
            if !space.contains(&vector, self.cx)? {
                return Ok(Some((position, vector.over(&vector.axis().or(space.axis()), self.cx)?)));
            }
        }
        Ok(None)
    }

    fn stray(&self, span: &Subspace, space: &Subspace, name: &str) -> Result<Option<Witness>> {
        let Some((position, vector)) = self.stray_vector(span, space)? else { return Ok(None) };
        let equation = self.equation(&vector, &space.clone().into())?;
        Ok(Some(Witness::StrayVector {
            number: position + 1,
            vector: self.shown_vector(&vector)?,
            outside: name.into(),
            equation,
        }))
    }

    /// For unequal subspaces, of which just one is a `span` of given vectors.
    fn wrong_span(&self, spaces: [&Subspace; 2], names: &Names) -> Result<Option<Witness>> {
        let (span, space, name) = match [spaces[0].given_vectors(MOST_ITEMS)?, spaces[1].given_vectors(MOST_ITEMS)?] {
            [Some(_), None] => (spaces[0], spaces[1], &names[1]),
            [None, Some(_)] => (spaces[1], spaces[0], &names[0]),
            _ => return Ok(None),
        };
        if let Some(stray) = self.stray(span, space, name)? {
            return Ok(Some(stray));
        }
        let Some(missing) = Claim::included(space, span, self.cx)?.counterexample(self.cx)? else { return Ok(None) };
        let dimensions = [span.dimension(self.cx)?, space.dimension(self.cx)?];
        Ok(Some(Witness::MissingDirection {
            vector: self.shown_vector(&missing.vector)?,
            inside: name.clone(),
            dimensions,
        }))
    }

    pub(super) fn not_included(&self, claim: &Claim, [inside, outside]: Names) -> Result<Option<Witness>> {
        let (Claim::Included(_, outer), Some(found)) = (claim, claim.counterexample(self.cx)?) else { return Ok(None) };
        self.missing_vector(&found.vector, found.source.as_ref(), &outer.clone().into(), Some(inside), outside)
    }

    fn missing_vector(
        &self,
        vector: &Vector,
        source: Option<&Vector>,
        set: &Affine,
        inside: Option<String>,
        outside: String,
    ) -> Result<Option<Witness>> {
        Ok(Some(Witness::MissingVector {
            vector: self.shown_vector(&vector.over(&vector.axis().or(set.axis()), self.cx)?)?,
            source: source.map(|source| self.shown_vector(source)).transpose()?,
            inside,
            outside,
            equation: self.equation(vector, set)?,
        }))
    }

    fn difference(&self, sides: &Sides, names: Names) -> Result<Option<Witness>> {
        let both = |names: Names, left: Value, right: Value| {
            let [left_name, right_name] = names;
            self.values([(left_name, &left), (right_name, &right)])
        };
        let either_way = |reversed: Sides| match self.first_outside(sides, names.clone())? {
            Some(found) => Ok(Some(found)),
            None => self.first_outside(&reversed, swapped(names.clone())),
        };
        match sides {
            Sides::Numbers(a, b) => both(names, a.clone().into(), b.clone().into()),
            Sides::Truths(a, b) => both(names, (*a).into(), (*b).into()),
            Sides::Elements(a, b) => match self.inner_difference(a, b, &names)? {
                Some(found) => Ok(Some(found)),
                None => both(names, a.into(), b.into()),
            },
            Sides::Sets(a, b) => either_way(Sides::Sets(b.clone(), a.clone())),
            Sides::Spaces(a, b) => match self.wrong_span([a, b], &names)? {
                None => either_way(Sides::Spaces(b.clone(), a.clone())),
                found => Ok(found),
            },
            Sides::Affine(a, b) => either_way(Sides::Affine(b.clone(), a.clone())),
            Sides::Measures(a, b) => either_way(Sides::Measures(b.clone(), a.clone())),
            Sides::Hypotheses(a, b) => self.unequal_hypotheses([a, b], &names),
            Sides::Vectors(a, b) => Ok(self.gap(a, b)?.map(|gap| Witness::UnequalVectors { names, gap })),
            Sides::Maps(a, b) => self.unequal_maps(&Claim::equal(a, b, self.cx)?, [a, b], names),
            Sides::Models(a, b) => match Sides::first_unequal_field(a, b, self.cx)? {
                Some((field, sides)) => {
                    self.difference(&sides, [a, b].map(|model| format!("{}.{field}", model.name())))
                }
                None => Ok(None),
            },
        }
    }

    /// Follows two sequences or tables down to the first parts that differ.
    fn inner_difference(&self, left: &Element, right: &Element, names: &Names) -> Result<Option<Witness>> {
        let (key, left, right) = match (left, right) {
            (Element::Sequence(a), Element::Sequence(b)) if a.len() != b.len() => {
                return Ok(Some(Witness::Lengths { names: names.clone(), lengths: [a.len(), b.len()] }));
            }
            (Element::Sequence(a), Element::Sequence(b)) => {
                let agrees = |position: usize| agree(&a[position], &b[position], self.cx);
                let Some(position) = (0..a.len()).find(|&position| !matches!(agrees(position), Ok(true))) else {
                    return Ok(None);
                };
                (position.into(), a[position].clone(), b[position].clone())
            }
            (Element::Table(a), Element::Table(b)) => {
                let Some(key) = first_disagreement(a, b, self.cx)? else { return Ok(None) };
                let of_numbers = a.holds_only_numbers() && b.holds_only_numbers();
                let at = |table: &Table| {
                    table.get(&key, self.cx).map(|entry| entry.cloned().or(of_numbers.then(|| 0.into())))
                };
                match (at(a)?, at(b)?) {
                    (Some(left), Some(right)) => (key, left, right),
                    (left, _) => {
                        let keys = names.clone().map(|name| format!("the keys of {name}"));
                        let [inside, outside] = if left.is_some() { keys } else { swapped(keys) };
                        return Ok(Some(Witness::MissingElement {
                            element: label(&key),
                            inside: Some(inside),
                            outside,
                        }));
                    }
                }
            }
            _ => return Ok(None),
        };
        let names = names.clone().map(|name| {
            // An index cannot follow a literal or a sum, so those are called by their place.
            let is_plain = name.starts_with(char::is_alphabetic) && !name.contains(' ');
            let takes_index = is_plain || (name.contains(" at [") && name.ends_with(']'));
            format!("{name}{}[{}]", if takes_index { "" } else { " at " }, label(&key))
        });
        let sides = Machine::new(self.cx).sides(&(&left).into(), &(&right).into(), Span::default());
        match sides {
            Ok(sides) if !sides.equal(self.cx)? => self.difference(&sides, names),
            _ => self.values([(names[0].clone(), &left.into()), (names[1].clone(), &right.into())]),
        }
    }

    fn unequal_maps(&self, claim: &Claim, [left, right]: [&Map; 2], names: Names) -> Result<Option<Witness>> {
        let Some(found) = claim.counterexample(self.cx)? else { return Ok(None) };
        let (left, right) = left.aligned_with(right, self.cx)?;
        let gap = self.gap(&left.apply(&found.vector, self.cx)?, &right.apply(&found.vector, self.cx)?)?;
        let input = self.shown_vector(&found.vector)?;
        Ok(gap.map(|gap| Witness::UnequalMaps { names, input, gap }))
    }

    fn row_step(&self, before: &Map, after: &Map) -> Result<Option<Witness>> {
        let (before, after) = before.aligned_with(after, self.cx)?;
        let step = before.step_to(&after, self.cx)?;
        let slip = step.slips.first().map(|slip| Gap {
            at: format!(
                "row {}, column {}",
                on_paper(before.codomain(), slip.row),
                on_paper(before.domain(), slip.column)
            ),
            values: [slip.expected.to_string(), slip.found.to_string()],
            count: step.slips.len(),
        });
        Ok(Some(Witness::RowStep { operation: operation(step.operation, before.codomain()), slip }))
    }
}
