//! Works out small constants such as `9/10` and `{a: 0, b: 1}` once, and not in each call of their function.

use super::code::{Code, Op};
use super::machine::Machine;
use super::value::Value;
use crate::exact::Context;
use crate::syntax::tree::{Collection, Operator};

impl Code {
    fn is_small_constant(&self) -> bool {
        match &self.op {
            Op::Constant(value) | Op::Defined(value, _) => match value {
                Value::Number(number) => number.constant().is_some() && number.bits() <= 64,
                other => matches!(other, Value::Label(_)),
            },
            _ => false,
        }
    }

    /// Code that would fail stays, to fail only if it is run.
    pub fn folded(self) -> Self {
        let is_cheap = match &self.op {
            Op::Negate(_) | Op::Collection(Collection::Table, _) => true,
            Op::Arithmetic(_, rest) => rest.iter().all(|(operator, ..)| *operator != Operator::Power),
            _ => false,
        };
        if !is_cheap || !self.children().into_iter().all(Self::is_small_constant) {
            return self;
        }
        match Machine::new(&Context::default()).eval(&self) {
            Ok(value) => Self { op: Op::Constant(value), span: self.span },
            Err(_) => self,
        }
    }
}
