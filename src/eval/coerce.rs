//! Reads a value as the kind that its place wants.

use super::arbitrary::Arbitrary;
use super::error::{Problem, Result, wrong_kind};
use super::truth::Truth;
use super::value::{Value, list_of};
use crate::exact::{Context, Scalar};
use crate::linear::{Affine, Axis, Element, Sequence, Set, Subspace};
use crate::syntax::Span;
use crate::theory::{Distribution, Model, World};
use std::sync::Arc;

/// The elements of a set or a sequence, in order.
pub struct Elements {
    source: Source,
    positions: std::ops::Range<usize>,
}

enum Source {
    Sequence(Sequence),
    Set(Set),
}

impl Iterator for Elements {
    type Item = Element;

    #[inline]
    fn next(&mut self) -> Option<Element> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Element> {
        self.positions.nth(skipped).map(|position| match &self.source {
            Source::Sequence(items) => items[position].clone(),
            Source::Set(set) => set.get(position),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl ExactSizeIterator for Elements {}

impl Value {
    pub fn number(&self) -> Result<Scalar> {
        if let Self::Number(number) = self { Ok(number.clone()) } else { Err(wrong_kind("a number", self)) }
    }

    pub fn integer(&self) -> Result<i64> {
        let constant = if let Self::Number(number) = self { number.constant() } else { None };
        constant.and_then(|number| number.to_i64()).ok_or_else(|| match constant {
            Some(number) if number.is_integer() => wrong_kind("a whole number of at most 18 digits", self),
            _ => wrong_kind("a whole number", self),
        })
    }

    pub fn count(&self) -> Result<usize> {
        usize::try_from(self.integer()?).map_err(|_| wrong_kind("a whole number that is not negative", self))
    }

    pub fn truth(self) -> Result<Truth> {
        match self {
            Self::Truth(truth) => Ok(truth),
            Self::Unknown(_) => {
                Err(wrong_kind("a claim", &self).hint("in `{r where …}`, equations are joined only by `and` or `all`"))
            }
            Self::Arbitrary(ref arbitrary) if matches!(**arbitrary, Arbitrary::Claim(_)) => {
                Err(wrong_kind("a truth value", &self).hint("such claims are joined only by `and`, `all` or `implies`"))
            }
            _ => Err(wrong_kind("a claim", &self)),
        }
    }

    pub fn set(&self) -> Result<Set> {
        match self {
            Self::Set(set) => Ok(set.clone()),
            Self::Table(table) if table.keys().is_empty() => Ok(Set::empty()),
            Self::Sequence(_) => Err(wrong_kind("a set", self).hint("the set of a sequence is `{x for x in xs}`")),
            Self::Number(_) => Err(wrong_kind("a set", self).hint("a set of n positions is `1..n`")),
            _ => Err(wrong_kind("a set", self)),
        }
    }

    pub fn axis(&self) -> Result<Axis> {
        Ok(Axis::labelled(self.set()?)?)
    }

    pub fn model(&self) -> Result<Arc<Model>> {
        if let Self::Model(model) = self { Ok(model.clone()) } else { Err(wrong_kind("a model", self)) }
    }

    pub fn world(&self) -> Result<Arc<World>> {
        if let Self::World(world) = self {
            Ok(world.clone())
        } else {
            Err(wrong_kind("a world, which `mdp` gives", self))
        }
    }

    /// The value as a sequence, which a vector or a map without labels is too.
    #[inline]
    pub fn as_sequence(&self) -> Result<Option<Sequence>> {
        Ok(match self {
            Self::Sequence(items) => Some(items.clone()),
            Self::Vector(vector) if vector.axis().labels().is_none() => Some(list_of(vector)),
            Self::Map(map) if map.codomain().labels().is_none() => {
                let rows = (0..map.codomain().size()).map(|row| Ok(Value::from(map.row(row)?).into()));
                Some(rows.collect::<Result<_>>()?)
            }
            _ => None,
        })
    }

    pub fn sequence(&self) -> Result<Sequence> {
        self.as_sequence()?.ok_or_else(|| wrong_kind("a sequence", self))
    }

    /// The parts that a pattern of so many takes.
    #[inline]
    pub fn parts(&self, count: usize, pattern: Span) -> Result<Sequence> {
        let mismatch = || Problem::Pattern { expected: count, found: self.described() }.at(pattern);
        self.as_sequence()?.filter(|items| items.len() == count).ok_or_else(mismatch)
    }

    pub fn elements(&self) -> Result<Elements> {
        let (len, source) = match (self, self.as_sequence()?) {
            (_, Some(items)) => (items.len(), Source::Sequence(items)),
            (Self::Set(set), _) => (set.len()?, Source::Set(set.clone())),
            (Self::Table(table), _) if table.keys().is_empty() => (0, Source::Set(Set::empty())),
            (Self::Table(_), _) => return Err(wrong_kind("a set or a sequence", self).hint("its keys are `keys(t)`")),
            _ => return Err(wrong_kind("a set or a sequence", self)),
        };
        Ok(Elements { source, positions: 0..len })
    }

    /// A subspace, or 0 where the index set is known.
    pub fn subspace(&self, axis: Option<&Axis>, cx: &Context) -> Result<Subspace> {
        match (self, axis) {
            (Self::Space(space), _) => Ok((**space).clone()),
            (_, Some(axis)) if matches!(self, Self::EmptySpan) || self.is_zero(cx)? => Ok(Subspace::zero(axis)),
            (Self::EmptySpan, None) => {
                Err(Problem::NoIndexSet("the span of no vectors".into()).hint("give it one, as in `space V : X = …`"))
            }
            (Self::Set(_), _) => Err(wrong_kind("a subspace", self).hint("`whole(X)` is all of R^X, and `0` is {0}")),
            (Self::Vector(_) | Self::Sequence(_), _) => {
                Err(wrong_kind("a subspace", self).hint("did you mean its `span`?"))
            }
            _ => Err(wrong_kind("a subspace", self)),
        }
    }

    /// An affine set, which a subspace is too.
    pub fn affine(&self, axis: Option<&Axis>, cx: &Context) -> Result<Affine> {
        match self {
            Self::Affine(affine) => Ok((**affine).clone()),
            _ => Ok(self.subspace(axis, cx)?.into()),
        }
    }

    /// The index set of a vector, a subspace or an affine set.
    pub fn ambient(&self) -> Option<&Axis> {
        match self {
            Self::Vector(vector) => Some(vector.axis()),
            Self::Space(space) => Some(space.axis()),
            Self::Affine(affine) => Some(affine.axis()),
            _ => None,
        }
    }

    /// Whether a list or a table is written as rows, and not as the entries of a vector.
    pub fn has_rows(&self) -> bool {
        match self {
            Self::Map(_) => true,
            Self::Sequence(items) => items.iter().any(|item| item.as_number().is_none()),
            Self::Table(table) => !table.holds_only_numbers(),
            _ => false,
        }
    }

    /// A table or a vector of probabilities, or else the one certain outcome.
    pub fn distribution(self, cx: &Context) -> Result<Distribution> {
        let weights: Vec<(Element, Scalar)> = match (&self, self.as_table()) {
            (Self::Vector(vector), _) if vector.axis().labels().is_some() => {
                vector.entries().cloned().map(|(position, chance)| (vector.axis().label(position), chance)).collect()
            }
            (_, Some(table)) => {
                table.entries().map(|(key, chance)| Ok((key, entry(chance)?))).collect::<Result<_>>()?
            }
            (Self::Function(_), _) => return Err(wrong_kind("a distribution", &self)),
            _ => return Ok(Distribution::Certain(self.into_member())),
        };
        Ok(Distribution::new(weights, cx)?)
    }
}

pub fn entry(element: &Element) -> Result<Scalar> {
    element.as_number().cloned().ok_or_else(|| wrong_kind("a number as each entry", &element.into()))
}
