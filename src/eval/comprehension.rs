//! Sequences, sets and tables, written out or by comprehension.

use super::code::{Clause, Code, Comprehension, Op, Pattern};
use super::error::{At, Problem, Result};
use super::machine::Machine;
use super::value::Value;
use crate::limits::LISTING;
use crate::linear::{Bulk, Element, Listing, Sequence, Set, Table};
use crate::syntax::tree::Collection;
use std::ops::ControlFlow;

/// A collection that is being filled.
#[derive(Default)]
struct Filling {
    members: Listing,
    values: Vec<Element>,
    bulk: Bulk,
}

impl Filling {
    fn finish(self, collection: Collection) -> Value {
        match collection {
            Collection::Sequence => Sequence::new(self.values).into(),
            Collection::Set => Set::from(self.members).into(),
            Collection::Table => Table::new(self.members.into(), self.values).into(),
        }
    }
}

impl Comprehension {
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.clauses.iter().filter_map(|clause| if let Clause::For(pattern, _) = clause { Some(pattern) } else { None })
    }
}

impl Machine<'_> {
    pub fn collection(&mut self, collection: Collection, items: &[Code]) -> Result<Value> {
        let mut filling = Filling::default();
        self.quietly(|machine| machine.fill(&mut filling, collection, items))?;
        Ok(filling.finish(collection))
    }

    pub fn comprehension(&mut self, collection: Collection, comprehension: &Comprehension) -> Result<Value> {
        if let (Collection::Set, [Clause::For(_, source)]) = (collection, &comprehension.clauses[..])
            && matches!(source.op, Op::Defined(..) | Op::Local(_))
            && let Value::Set(set) = self.eval(source)?
            && let Some(members) = self.members_in_batch(comprehension, &set)
        {
            return Ok(Set::from(members).into());
        }
        let mut filling = Filling::default();
        let mut add = |machine: &mut Self| {
            machine.fill(&mut filling, collection, &comprehension.items).map(ControlFlow::Continue)
        };
        let _ = self.quietly(|machine| machine.for_each(&comprehension.clauses, &mut add))?;
        Ok(filling.finish(collection))
    }

    fn fill(&mut self, filling: &mut Filling, collection: Collection, items: &[Code]) -> Result<()> {
        for (index, item) in items.iter().enumerate() {
            let value = self.eval(item)?;
            match collection {
                Collection::Set => drop(filling.members.insert(value.into_member(), self.cx).at(item.span)?),
                Collection::Table if index % 2 == 0 => {
                    let position = filling.members.insert(value.clone().into_member(), self.cx).at(item.span)?;
                    if position < filling.values.len() {
                        return Err(Problem::RepeatedKey(value.quoted()).at(item.span));
                    }
                }
                _ => {
                    let element = Element::from(value);
                    filling.bulk = filling.bulk.with(element.bulk()).check()?;
                    filling.values.push(element);
                }
            }
        }
        LISTING.check(filling.values.len())?;
        Ok(())
    }

    /// Runs `body` once for each way through the clauses, with the loop variables bound.
    pub fn for_each(
        &mut self,
        clauses: &[Clause],
        body: &mut impl FnMut(&mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        match clauses {
            [] => body(self),
            [Clause::If(condition), rest @ ..] => match self.condition(condition)? {
                true => self.deeper(|machine| machine.for_each(rest, body)),
                false => Ok(ControlFlow::Continue(())),
            },
            [Clause::For(pattern, source), rest @ ..] => {
                let elements = self.quietly(|machine| machine.eval(source))?.elements().at(source.span)?;
                for element in elements {
                    self.bind(pattern, element.into())?;
                    let flow = self.deeper(|machine| machine.for_each(rest, body));
                    if flow.map_err(|error| self.with_bindings(error, [pattern]))?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            }
        }
    }
}
