//! Restates the reason of a truth value in core claims, where it comes down to them.

use super::error::Error;
use super::machine::Machine;
use super::sides::Sides;
use super::truth::{Cause, Link, Origin, Property, Reason, Truth};
use super::value::Value;
use crate::exact::{Context, Scalar};
use crate::limits::CERTIFIED_CASES;
use crate::linear::{Claim, Count, Statement, Subspace, Uncovered, Uncovered::RestsOn};
use crate::syntax::tree::Relation::*;
use crate::theory::row_constancy;
use rustc_hash::FxHashMap;
use std::sync::Arc;

type Result<T> = std::result::Result<T, Uncovered>;

const COMPARISON: Uncovered = RestsOn("something other than inclusions, equations of maps and ranks");

/// The comparison has been made once already, so this is only to be safe.
fn failed_again(_: Error) -> Uncovered {
    COMPARISON
}

struct Restatement<'a> {
    statements: Vec<Statement>,
    cx: &'a Context,
    /// A claim can share its parts exponentially often.
    known: FxHashMap<*const Reason, usize>,
}

/// Statements of which the last has this truth value, if the verifier is right.
pub fn restated(truth: &Truth, cx: &Context) -> Result<Vec<Statement>> {
    let mut restatement = Restatement { statements: Vec::new(), cx, known: FxHashMap::default() };
    restatement.truth(truth).map(|_| restatement.statements)
}

fn count(number: Scalar, origin: &Origin) -> Result<Count> {
    match origin {
        Origin::Other | Origin::Composition(_) => Ok(Count::Number(number)),
        Origin::Dimension(space) => Ok(Count::Dimension(space.clone())),
        Origin::FromDimensions => Err(RestsOn("a value that is worked out from ranks or dimensions")),
    }
}

impl Restatement<'_> {
    fn add(&mut self, statement: Statement) -> usize {
        self.statements.push(statement);
        self.statements.len() - 1
    }

    /// A statement that is true if this one has the given truth value.
    fn as_found(&mut self, statement: usize, holds: bool) -> usize {
        if holds { statement } else { self.add(Statement::Not(statement)) }
    }

    fn truth(&mut self, truth: &Truth) -> Result<usize> {
        let reason = truth.reason.as_ref().ok_or(COMPARISON)?;
        if let Some(known) = self.known.get(&Arc::as_ptr(reason)) {
            return Ok(*known);
        }
        let statement = match &reason.cause {
            Cause::Link(Link { sides: [(Value::Truth(left), _), (Value::Truth(right), _)], .. }) => {
                self.decided_by([left, right], truth.holds)?
            }
            Cause::Link(link) => self.link(link)?,
            Cause::Links(parts) | Cause::Operands(parts) => self.decided_by(parts, truth.holds)?,
            Cause::Instance(instance) => self.decided_by([&instance.truth], truth.holds)?,
            Cause::Exhausted { count: 0, .. } | Cause::Given => return Err(COMPARISON),
            Cause::Exhausted { count, each, .. } if each.len() == *count => self.decided_by(each, truth.holds)?,
            Cause::Exhausted { .. } => return Err(CERTIFIED_CASES.into()),
            Cause::Property(property) => self.property(property)?,
        };
        self.known.insert(Arc::as_ptr(reason), statement);
        Ok(statement)
    }

    /// The whole has its truth value because each of these parts has its own.
    fn decided_by<'t>(&mut self, parts: impl IntoIterator<Item = &'t Truth>, holds: bool) -> Result<usize> {
        let as_found = |part: &Truth| self.truth(part).map(|statement| self.as_found(statement, part.holds));
        let parts = parts.into_iter().map(as_found).collect::<Result<_>>()?;
        let all = self.add(Statement::All(parts));
        Ok(self.as_found(all, holds))
    }

    fn all(&mut self, claims: impl IntoIterator<Item = Claim>) -> usize {
        let parts: Vec<_> = claims.into_iter().map(|claim| self.add(Statement::Core(claim))).collect();
        if let [only] = parts[..] { only } else { self.add(Statement::All(parts)) }
    }

    fn property(&mut self, property: &Property) -> Result<usize> {
        let cx = self.cx;
        Ok(match property {
            Property::Complete(model) => self.all([model.completeness(cx)?]),
            Property::Faithful(model) => self.all([model.faithfulness(cx)?]),
            Property::Balanced(model) => self.all(model.balance(cx)?),
            Property::RowConstant(map) => self.all(row_constancy(map, cx)?),
            Property::Morphism(map, [source, target]) => self.all(source.morphism(map, target, cx)?),
            Property::Translation(map, [source, target]) => self.all(source.translation(map, target, cx)?),
            Property::Commutes(diagram, _) => self.all(diagram.commutation(cx)?),
            _ => return Err(RestsOn("a property that does not come down to inclusions and equations")),
        })
    }

    fn link(&mut self, link: &Link) -> Result<usize> {
        let ([(left, _), (right, _)], cx, machine) = (&link.sides, self.cx, &mut Machine::new(self.cx));
        let statement = match (link.relation, &link.on) {
            (_, Some(space)) => {
                let (left, right) = machine.maps(left, right, link.at).map_err(failed_again)?;
                self.all([Claim::equal_on(
                    &left,
                    &right,
                    &space.subspace(Some(left.domain()), cx).map_err(failed_again)?,
                    cx,
                )?])
            }
            (Covers, _) => {
                let [covering, covered] = [left, right].map(|model| model.model().map_err(failed_again));
                self.all([covering?.covering(&*covered?, cx)?])
            }
            (In | NotIn, _) if !matches!(right, Value::Affine(_)) => {
                let (vector, set) =
                    machine.linear_membership(left, right, link.at).map_err(failed_again)?.ok_or(COMPARISON)?;
                self.all([Claim::included(&Subspace::line(&vector), set.directions(), cx)?])
            }
            (In | NotIn | ReducesTo, _) => return Err(COMPARISON),
            _ => self.comparison(link, machine.sides(left, right, link.at).map_err(failed_again)?)?,
        };
        Ok(self.as_found(statement, !matches!(link.relation, Unequal | NotIn)))
    }

    /// For `≠`, the statement that the sides are equal.
    fn comparison(&mut self, Link { relation, origins, .. }: &Link, sides: Sides) -> Result<usize> {
        fn ordered<T>(is_reversed: bool, [left, right]: [T; 2]) -> [T; 2] {
            if is_reversed { [right, left] } else { [left, right] }
        }
        let (cx, is_reversed) = (self.cx, matches!(relation, AtLeast | Above));
        let (at_most, [lower, upper]) = match sides {
            Sides::Maps(left, right) => return Ok(self.all([Claim::equal(&left, &right, cx)?])),
            Sides::Vectors(left, right) => return Ok(self.all([Claim::equal(&left.to_map(), &right.to_map(), cx)?])),
            Sides::Spaces(left, right) => {
                let spaces = ordered(is_reversed, [left, right]);
                (self.all([Claim::included(&spaces[0], &spaces[1], cx)?]), spaces.map(Count::Dimension))
            }
            Sides::Numbers(left, right) if origins.iter().any(|origin| !matches!(origin, Origin::Other)) => {
                let counts = ordered(is_reversed, [count(left, &origins[0])?, count(right, &origins[1])?]);
                (self.add(Statement::AtMost(counts.clone())), counts)
            }
            _ => return Err(COMPARISON),
        };
        if matches!(relation, AtMost | AtLeast) {
            return Ok(at_most);
        }
        // A subspace is all of one that it lies in exactly if its dimension is no less.
        let is_tight = self.add(Statement::AtMost([upper, lower]));
        let rest = self.as_found(is_tight, matches!(relation, Equal | Unequal));
        Ok(self.add(Statement::All(vec![at_most, rest])))
    }
}
