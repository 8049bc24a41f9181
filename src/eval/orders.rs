//! Watches a chain for a list without labels that stands between two different orders.
//!
//! Such a list would be read one way by its left link and another way by its right one, and the
//! chain would join two things that differ.

use super::error::{Problem, Result};
use super::value::Value;
use crate::exact::Context;
use crate::linear::{Axis, Element};

/// The orders that one side gives to columns, or to rows, and whether it has a part with none.
#[derive(Default)]
struct Seen {
    labelled: Vec<Axis>,
    bare: bool,
}

pub struct Orders {
    /// For the columns and for the rows: the last labels, and whether a bare side has come since.
    last: [Seen; 2],
    /// Whether the chain is `on` a subspace without labels, which every link reads in its own order.
    on_bare: bool,
}

impl Seen {
    fn add(&mut self, axis: &Axis) {
        match axis.labels() {
            None => self.bare = true,
            Some(set) if self.labelled.iter().filter_map(Axis::labels).any(|known| known.is(set)) => {}
            Some(_) => self.labelled.push(axis.clone()),
        }
    }
}

fn survey(value: &Value, [columns, rows]: [&mut Seen; 2]) {
    let items: &[Element] = match value {
        Value::Sequence(items) => {
            rows.bare = true;
            items
        }
        Value::Table(table) => table.values(),
        Value::Map(map) => {
            columns.add(map.domain());
            return rows.add(map.codomain());
        }
        other => return other.ambient().into_iter().for_each(|axis| columns.add(axis)),
    };
    columns.bare |= matches!(value, Value::Sequence(_)) && items.iter().any(|item| item.as_number().is_some());
    for item in items {
        // What has a fingerprint holds no vector or map, so it need not be searched.
        match (item, item.fingerprint()) {
            (Element::Sequence(_), Some(_)) => (columns.bare, rows.bare) = (true, true),
            (Element::Table(table), Some(_)) => columns.bare |= !table.holds_only_numbers(),
            (_, Some(_)) => {}
            (_, None) => survey(&item.into(), [columns, rows]),
        }
    }
}

impl Orders {
    pub fn new(on: Option<&Value>) -> Self {
        Self {
            last: Default::default(),
            on_bare: on.and_then(Value::ambient).is_some_and(|axis| axis.labels().is_none()),
        }
    }

    pub fn meet(&mut self, operand: &Value, cx: &Context) -> Result<()> {
        let mut seen = [Seen { bare: self.on_bare, ..Seen::default() }, Seen::default()];
        survey(operand, seen.each_mut());
        for (last, seen) in self.last.iter_mut().zip(seen) {
            for (earlier, axis) in last
                .labelled
                .iter()
                .filter(|_| last.bare)
                .flat_map(|earlier| seen.labelled.iter().map(move |axis| (earlier, axis)))
            {
                if axis.size() == earlier.size() && !axis.runs_like(earlier, cx)? {
                    return Err(Problem::TwoOrders(earlier.name(), axis.name()).hint("write the list as a table"));
                }
            }
            if seen.bare {
                last.labelled.extend(seen.labelled);
                last.bare = true;
            } else {
                *last = seen;
            }
        }
        Ok(())
    }
}
