//! Evaluates code on columns.
//!
//! Only the forms that take sequences apart or put them together are handled here. Everything else is
//! run by the ordinary machine, once for each distinct combination of the values that it reads.

use super::column::{Coded, Column, Joint};
use crate::eval::builtins::{Argument, Special, special};
use crate::eval::code::{Call, Clause, Code, Op, Pattern};
use crate::eval::error::Result;
use crate::eval::machine::Machine;
use crate::eval::value::{Function, Value};
use crate::exact::Scalar;
use crate::limits::CALL_DEPTH;
use crate::linear::{Bulk, Element, Object, PrefixTree};
use crate::syntax::{Span, tree::Collection};
use crate::theory::TrajectoryPart;
use std::rc::Rc;

/// Longer loops are left to the machine, since each turn of them would become a column.
const LONGEST_TUPLE: usize = 256;

/// The locals of one call.
pub type Frame = [Column];

/// Every method gives `None` where it cannot do better than the machine, or where the machine would fail.
pub struct Batch<'a, 'c> {
    pub machine: &'a mut Machine<'c>,
    pub tree: &'a PrefixTree,
    /// How many more expressions may be opened. This bounds both the depth and the time lost in vain.
    pub fuel: usize,
    pub span: Span,
}

impl Batch<'_, '_> {
    /// Runs `compute` on each distinct combination of the values of `inputs`.
    pub fn combine(
        &mut self,
        inputs: &[Column],
        mut compute: impl FnMut(&mut Machine, Vec<Value>) -> Result<Value>,
    ) -> Option<Column> {
        let mut leaves = Vec::new();
        inputs.iter().try_for_each(|input| input.leaves(&mut leaves))?;
        // With nearly as many combinations as elements, nothing is saved and all must be held at once.
        let Joint { level, codes, witnesses } =
            Joint::of(leaves, self.tree, 64 + self.tree.size() / 4, self.machine.cx)?;
        let (mut path, mut bulk) = (Vec::new(), Bulk::default());
        let values = witnesses.into_iter().map(|prefix| {
            self.tree.path_to(level, prefix, &mut path);
            let inputs = inputs.iter().map(|input| input.at(&path)).collect::<Option<_>>()?;
            let value = compute(self.machine, inputs).ok()?;
            bulk = bulk.with(value.bulk()).check().ok()?;
            Some(value)
        });
        let values: Rc<[Value]> = values.collect::<Option<_>>()?;
        Some(if let [only] = &values[..] {
            Column::Same(only.clone())
        } else {
            Column::Coded(Coded { level, codes, values })
        })
    }

    /// The column with each of its values built, from the inside out, so that equal parts are shared.
    pub fn coded(&mut self, column: Column) -> Option<Coded> {
        match column {
            Column::Same(value) => Some(Coded { level: 0, codes: Rc::new(vec![0]), values: [value].into() }),
            Column::Coded(coded) => Some(coded),
            Column::Weighted(_) => None,
            Column::Tuple(parts) => {
                self.fuel = self.fuel.checked_sub(1)?;
                let parts =
                    parts.iter().map(|part| self.coded(part.clone()).map(Column::Coded)).collect::<Option<Vec<_>>>()?;
                let whole = self
                    .combine(&parts, |_, parts| Ok(Value::Sequence(parts.into_iter().map(Element::from).collect())))?;
                self.coded(whole)
            }
        }
    }

    pub fn eval(&mut self, code: &Code, frame: &mut Frame) -> Option<Column> {
        self.fuel = self.fuel.checked_sub(1)?;
        match &code.op {
            Op::Constant(value) | Op::Defined(value, _) => return Some(Column::Same(value.clone())),
            Op::Local(slot) => return Some(frame[*slot].clone()),
            _ => {}
        }
        let slots = code.free_slots();
        if slots.iter().any(|&slot| matches!(frame[slot], Column::Tuple(_) | Column::Weighted(_)))
            && let Some(column) = self.by_structure(code, frame)
        {
            return Some(column);
        }
        let (inputs, size): (Vec<_>, _) = (slots.iter().map(|&slot| frame[slot].clone()).collect(), frame.len());
        self.combine(&inputs, |machine, values| {
            machine.in_frame(size, |machine| {
                slots.iter().zip(values).for_each(|(&slot, value)| machine.set_local(slot, value));
                machine.eval(code)
            })
        })
    }

    fn all<'a>(&mut self, codes: impl IntoIterator<Item = &'a Code>, frame: &mut Frame) -> Option<Vec<Column>> {
        codes.into_iter().map(|code| self.eval(code, frame)).collect()
    }

    fn by_structure(&mut self, code: &Code, frame: &mut Frame) -> Option<Column> {
        match &code.op {
            Op::Collection(Collection::Sequence, items) => Column::tuple(self.all(items, frame)?),
            Op::Comprehension(Collection::Sequence, comprehension) => {
                let mut items = Vec::new();
                self.unroll(&comprehension.clauses, &comprehension.items[0], frame, &mut items)?;
                Column::tuple(items)
            }
            Op::Let(pattern, parts) => {
                let value = self.eval(&parts[0], frame)?;
                self.bind(pattern, value, frame)?;
                self.eval(&parts[1], frame)
            }
            Op::Index(parts) => match &self.all(&parts[..], frame)?[..] {
                [Column::Tuple(items), Column::Same(index)] => items.get(index.count().ok()?).cloned(),
                both => self.combine(both, |machine, both| machine.index(&both[0], both[1].clone())),
            },
            Op::Call(call) => self.call(call, frame),
            _ => self.on_operands(code, frame),
        }
    }

    /// An operation whose operands may each take few values, though together they read much.
    /// If one fails that the machine would have skipped, the machine takes over.
    fn on_operands(&mut self, code: &Code, frame: &mut Frame) -> Option<Column> {
        let (operation, operands) = code.on_locals()?;
        let operands = self.all(operands, frame)?;
        self.combine(&operands, |machine, values| {
            machine.in_frame(values.len(), |machine| {
                values.into_iter().enumerate().for_each(|(slot, value)| machine.set_local(slot, value));
                machine.eval(&operation)
            })
        })
    }

    fn unroll(&mut self, clauses: &[Clause], item: &Code, frame: &mut Frame, items: &mut Vec<Column>) -> Option<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push(self.eval(item, frame)?);
            return (items.len() <= LONGEST_TUPLE).then_some(());
        };
        let (Clause::If(source) | Clause::For(_, source)) = clause;
        let (pattern, turns) = match (clause, self.eval(source, frame)?) {
            (Clause::If(_), Column::Same(Value::Truth(truth))) => {
                return if truth.holds { self.unroll(rest, item, frame, items) } else { Some(()) };
            }
            (Clause::For(pattern, _), Column::Tuple(parts)) => (pattern, parts),
            (Clause::For(pattern, _), Column::Same(value)) => {
                let elements = value.elements().ok().filter(|elements| elements.len() <= LONGEST_TUPLE)?;
                (pattern, elements.map(|element| Column::Same(element.into())).collect())
            }
            _ => return None,
        };
        turns.iter().try_for_each(|turn| {
            self.bind(pattern, turn.clone(), frame)?;
            self.unroll(rest, item, frame, items)
        })
    }

    pub fn bind(&mut self, pattern: &Pattern, column: Column, frame: &mut Frame) -> Option<()> {
        match (pattern, column) {
            (Pattern::Ignore, _) => {}
            (Pattern::Bind(slot, _), column) => frame[*slot] = column,
            (Pattern::Sequence(patterns, _), Column::Tuple(parts)) if parts.len() == patterns.len() => {
                return patterns
                    .iter()
                    .zip(parts.iter())
                    .try_for_each(|(pattern, part)| self.bind(pattern, part.clone(), frame));
            }
            (Pattern::Sequence(patterns, span), column) => {
                for (index, pattern) in patterns.iter().enumerate() {
                    let part = |_: &mut Machine, whole: Vec<Value>| {
                        Ok((&whole[0].parts(patterns.len(), *span)?[index]).into())
                    };
                    let part = self.combine(std::slice::from_ref(&column), part)?;
                    self.bind(pattern, part, frame)?;
                }
                return (!patterns.is_empty()).then_some(());
            }
        }
        Some(())
    }

    fn call(&mut self, call: &Call, frame: &mut Frame) -> Option<Column> {
        let Column::Same(callee) = self.eval(&call.callee, frame)? else { return None };
        let arguments = self.all(call.arguments.iter().map(|(_, code)| code), frame)?;
        let names: Vec<_> =
            call.arguments.iter().map(|(name, _)| name.as_ref().map(|name| name.text.as_str())).collect();
        match (special(&call.callee), &names[..], &arguments[..]) {
            (Some(Special::Visits), [None], [Column::Tuple(keys)]) => self.visits(keys, Scalar::ONE),
            (Some(Special::Visits), [None, Some("discount")], [Column::Tuple(keys), Column::Same(discount)]) => {
                self.visits(keys, discount.number().ok()?)
            }
            (Some(Special::Part(part)), [None], [Column::Tuple(items)]) if items.len() % 2 == 1 => {
                Column::tuple(TrajectoryPart::of(part, items, |step| Column::Tuple(step.into())))
            }
            (Some(Special::ByName), ..) => None,
            _ if names.iter().all(Option::is_none) => self.apply(&callee, arguments),
            _ => {
                let (builtin, span) = (callee.as_builtin()?, self.span);
                self.combine(&arguments, |machine, values| {
                    let named = call.arguments.iter().zip(values);
                    let named =
                        named.map(|((name, _), value)| Argument { name: name.as_ref(), value, span, definition: None });
                    builtin.call(machine, named.collect(), span)
                })
            }
        }
    }

    fn visits(&mut self, keys: &[Column], discount: Scalar) -> Option<Column> {
        let weights = std::iter::successors(Some(Scalar::ONE), |weight| Some(weight * &discount))
            .take_while(|weight| weight.bits() < 10_000);
        let weighted = keys.iter().zip(weights).map(|(key, weight)| Some((self.coded(key.clone())?, weight)));
        weighted.collect::<Option<Rc<[_]>>>().filter(|weighted| weighted.len() == keys.len()).map(Column::Weighted)
    }

    pub fn apply(&mut self, callee: &Value, arguments: Vec<Column>) -> Option<Column> {
        self.fuel = self.fuel.checked_sub(1)?;
        match callee.as_function() {
            Some(Function::Closure { lambda, captured, .. }) => {
                let mut frame = vec![Column::Same(Value::ZERO); lambda.frame_size];
                for ((_, slot), value) in lambda.captures.iter().zip(captured) {
                    frame[*slot] = Column::Same(value.clone());
                }
                let packed = if let [only] = &arguments[..] { only.clone() } else { Column::tuple(arguments)? };
                self.bind(&lambda.parameters, packed, &mut frame)?;
                self.machine.calls = CALL_DEPTH.check(self.machine.calls + 1).ok()?;
                let result = self.eval(&lambda.body, &mut frame);
                self.machine.calls -= 1;
                result
            }
            Some(Function::Pullback(inner, _)) => {
                let key = self.apply(inner, arguments)?;
                let mut key = self.coded(key)?;
                key.values = key.values.iter().map(|value| Value::from(value.clone().into_member())).collect();
                Some(Column::Weighted([(key, Scalar::ONE)].into()))
            }
            _ => {
                let span = self.span;
                self.combine(&arguments, |machine, values| machine.callback(callee, &values, span))
            }
        }
    }

    /// The elements themselves.
    pub fn elements(&self) -> Column {
        let mut parts = Vec::new();
        for (level, choices) in self.tree.levels() {
            let codes = Rc::new(choices.codes.clone());
            let column = |values: &Vec<Element>| {
                Column::Coded(Coded { level, codes: codes.clone(), values: values.iter().map(Value::from).collect() })
            };
            parts.extend(choices.parts.iter().map(column));
        }
        Column::Tuple(parts.into())
    }
}
