//! Expressions with their names resolved: a definition is its value, and a local is a slot in a frame.

use super::value::Value;
use crate::syntax::Span;
use crate::syntax::tree::{Collection, Connective, Name, Operator, Relation, Sort};
use std::sync::Arc;

/// A position in the frame of the enclosing function.
pub type Slot = usize;

pub struct Code {
    pub span: Span,
    pub op: Op,
}

pub enum Op {
    Constant(Value),
    /// A definition of the file, whose name `path` needs.
    Defined(Value, Box<str>),
    Local(Slot),
    Collection(Collection, Vec<Code>),
    Comprehension(Collection, Comprehension),
    /// `all` or `any`, which stops at the element that decides it.
    Quantified(Quantifier, Box<Code>),
    Exists(Box<Call>),
    Where {
        set: Slot,
        unknown: Slot,
        claim: Box<Code>,
    },
    Function(Arc<Lambda>),
    /// Each condition with its branch, and then the branch for when none holds.
    If(Vec<Code>),
    Let(Pattern, Box<[Code; 2]>),
    Negate(Box<Code>),
    Not(Box<Code>),
    Arithmetic(Box<Code>, Vec<(Operator, Span, Code)>),
    Logic(Connective, Vec<Code>),
    Chain(Box<Chain>),
    Call(Box<Call>),
    Index(Box<[Code; 2]>),
    Field(Box<Code>, Name),
    Declare(Box<Declare>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quantifier {
    All,
    Any,
}

pub struct Comprehension {
    pub clauses: Vec<Clause>,
    /// One expression, or the key and the value of a table.
    pub items: Vec<Code>,
}

pub enum Clause {
    For(Pattern, Code),
    If(Code),
}

pub struct Chain {
    pub first: Code,
    pub links: Vec<(Relation, Span, Code)>,
    pub on: Option<Code>,
}

pub struct Call {
    pub callee: Code,
    pub arguments: Vec<(Option<Name>, Code)>,
}

/// The body of a `set`, `vector`, `map`, `space` or `model` statement.
pub struct Declare {
    pub sort: Sort,
    pub name: String,
    /// The arguments of a family, which a model takes into its name.
    pub parameters: Vec<Slot>,
    /// Each index set, and where it is kept for `{r where …}`.
    pub sets: Vec<(Code, Slot)>,
    pub value: Code,
}

pub struct Lambda {
    pub parameters: Pattern,
    pub body: Code,
    pub frame_size: usize,
    /// For each captured value: its slot in the enclosing frame, and in this one.
    pub captures: Vec<(Slot, Slot)>,
}

pub enum Pattern {
    Ignore,
    Bind(Slot, Box<str>),
    Sequence(Vec<Pattern>, Span),
}

impl Pattern {
    pub fn variables(&self) -> Vec<(&str, Slot)> {
        match self {
            Self::Ignore => Vec::new(),
            Self::Bind(slot, name) => vec![(name, *slot)],
            Self::Sequence(parts, _) => parts.iter().flat_map(Self::variables).collect(),
        }
    }
}

impl Code {
    /// The expressions directly inside this one, in the same frame.
    pub fn children(&self) -> Vec<&Code> {
        match &self.op {
            Op::Constant(_) | Op::Defined(..) | Op::Local(_) | Op::Function(_) => Vec::new(),
            Op::Collection(_, items) | Op::Logic(_, items) => items.iter().collect(),
            Op::Comprehension(_, Comprehension { clauses, items }) => {
                clauses.iter().map(|(Clause::For(_, code) | Clause::If(code))| code).chain(items).collect()
            }
            Op::Quantified(_, inner)
            | Op::Negate(inner)
            | Op::Not(inner)
            | Op::Field(inner, _)
            | Op::Where { claim: inner, .. } => vec![inner],
            Op::Exists(call) | Op::Call(call) => {
                call.arguments.iter().map(|(_, code)| code).chain([&call.callee]).collect()
            }
            Op::If(parts) => parts.iter().collect(),
            Op::Let(_, parts) | Op::Index(parts) => parts.iter().collect(),
            Op::Arithmetic(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, _, code)| code)).collect(),
            Op::Chain(chain) => {
                [&chain.first].into_iter().chain(chain.links.iter().map(|(_, _, code)| code)).chain(&chain.on).collect()
            }
            Op::Declare(declare) => declare.sets.iter().map(|(code, _)| code).chain([&declare.value]).collect(),
        }
    }

    /// The locals that this expression reads and does not bind itself.
    pub fn free_slots(&self) -> Vec<Slot> {
        let (mut read, mut bound, mut open) = (Vec::new(), Vec::new(), vec![self]);
        let slots = |pattern: &Pattern| pattern.variables().into_iter().map(|(_, slot)| slot).collect::<Vec<_>>();
        while let Some(code) = open.pop() {
            match &code.op {
                Op::Local(slot) => read.push(*slot),
                Op::Function(lambda) => read.extend(lambda.captures.iter().map(|(outer, _)| outer)),
                Op::Let(pattern, _) => bound.extend(slots(pattern)),
                Op::Comprehension(_, comprehension) => bound.extend(comprehension.patterns().flat_map(slots)),
                Op::Where { set, unknown, .. } => {
                    read.push(*set);
                    bound.push(*unknown);
                }
                Op::Declare(declare) => {
                    read.extend(&declare.parameters);
                    bound.extend(declare.sets.iter().map(|(_, slot)| slot));
                }
                _ => {}
            }
            open.extend(code.children());
        }
        // Each binding has a slot of its own, so one that is bound here is never also read from outside.
        read.retain(|slot| !bound.contains(slot));
        read.sort_unstable();
        read.dedup();
        read
    }

    /// f, if this is `f(x)` for a defined f and the variable x that is the whole pattern.
    pub fn as_function_of(&self, pattern: &Pattern) -> Option<&Value> {
        let (Op::Call(call), Pattern::Bind(variable, _)) = (&self.op, pattern) else { return None };
        match (&call.callee.op, &call.arguments[..]) {
            (Op::Defined(function, _), [(None, Code { op: Op::Local(slot), .. })]) if slot == variable => {
                Some(function)
            }
            _ => None,
        }
    }

    /// Whether this has no call and no loop, so that evaluating it needlessly costs little and reads no file.
    fn is_simple(&self) -> bool {
        let is_own_simple = !matches!(
            self.op,
            Op::Call(_) | Op::Exists(_) | Op::Comprehension(..) | Op::Quantified(..) | Op::Where { .. }
        );
        is_own_simple && self.children().into_iter().all(Self::is_simple)
    }

    /// For an operation that binds nothing, and whose operands may all be evaluated first: the same with
    /// its operands in the slots from 0, and the operands.
    pub fn on_locals(&self) -> Option<(Code, Vec<&Code>)> {
        let mut slots = 0..;
        let mut local = || Code { span: self.span, op: Op::Local(slots.next().unwrap_or_default()) };
        let op = match &self.op {
            Op::If(_) | Op::Logic(..) if !self.children()[1..].iter().all(|guarded| guarded.is_simple()) => {
                return None;
            }
            Op::Negate(_) => Op::Negate(local().into()),
            Op::Not(_) => Op::Not(local().into()),
            Op::If(parts) => Op::If(parts.iter().map(|_| local()).collect()),
            Op::Collection(collection, items) => Op::Collection(*collection, items.iter().map(|_| local()).collect()),
            Op::Logic(connective, operands) => Op::Logic(*connective, operands.iter().map(|_| local()).collect()),
            Op::Arithmetic(_, rest) => {
                Op::Arithmetic(local().into(), rest.iter().map(|(operator, at, _)| (*operator, *at, local())).collect())
            }
            Op::Chain(chain) if chain.on.is_none() => {
                let first = local();
                Op::Chain(
                    Chain {
                        first,
                        links: chain.links.iter().map(|(relation, at, _)| (*relation, *at, local())).collect(),
                        on: None,
                    }
                    .into(),
                )
            }
            _ => return None,
        };
        Some((Code { span: self.span, op }, self.children()))
    }
}
