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
    If(Box<[Code; 3]>),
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
