//! The shape of a `.bm` file.

use super::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// The statement's keyword.
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `let f(x) = e` has the pattern `f` and a function as its value. A blank has no value.
    Let {
        pattern: Pattern,
        value: Option<Expression>,
    },
    Declaration(Declaration),
    Diagram {
        name: Name,
        items: Vec<DiagramItem>,
    },
    Parameter {
        name: Name,
        range: Option<[Bound; 2]>,
    },
    Claim {
        mode: Mode,
        label: Option<String>,
        body: Expression,
    },
    Section {
        title: String,
        body: Vec<Statement>,
    },
    Theorem {
        title: String,
        body: Vec<Statement>,
    },
    Assume(Expression),
    Include {
        path: String,
        span: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Check,
    Refute,
    Show,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Set,
    Vector,
    Map,
    Space,
    Model,
    Morphism,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub sort: Sort,
    pub name: Name,
    /// Further names, which only arbitrary objects can share a statement with.
    pub others: Vec<Name>,
    /// The arguments of a family.
    pub parameters: Option<Pattern>,
    /// What stands after the `:`, split at the `->`.
    pub sets: Vec<Expression>,
    pub value: Option<Expression>,
}

#[derive(Clone, Debug)]
pub enum DiagramItem {
    /// A declared morphism, or a node.
    Bare(Name),
    Arrow {
        from: Name,
        to: Name,
        map: Expression,
    },
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub value: Expression,
    pub closed: bool,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Ignore(Span),
    Name(Name),
    Sequence(Vec<Pattern>, Span),
}

impl Pattern {
    pub fn span(&self) -> Span {
        match self {
            Self::Ignore(span) | Self::Sequence(_, span) => *span,
            Self::Name(name) => name.span,
        }
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Ignore(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Sequence(parts, _) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Number(String),
    /// A list of signed numbers, as it is written.
    Numbers(String),
    Label(String),
    Truth(bool),
    Name(String),
    /// An expression in round brackets, which `(X × Y) × Z` needs to remember.
    Group(Box<Expression>),
    Collection(Collection, Vec<Expression>),
    Comprehension(Collection, Vec<Expression>, Vec<Clause>),
    Where(Name, Box<Expression>),
    Function(Pattern, Box<Expression>),
    /// Each condition with its branch, and then the branch for when none holds.
    If(Vec<Expression>),
    Let(Pattern, Box<[Expression; 2]>),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    /// Operators of one level, applied from the left.
    Arithmetic(Box<Expression>, Vec<(Operator, Span, Expression)>),
    Logic(Connective, Vec<Expression>),
    Chain {
        first: Box<Expression>,
        links: Vec<(Relation, Span, Expression)>,
        on: Option<Box<Expression>>,
    },
    Call(Box<Expression>, Vec<Argument>),
    Index(Box<Expression>, Box<Expression>),
    Field(Box<Expression>, Name),
}

/// The items of a table are its keys and values in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collection {
    Sequence,
    Set,
    Table,
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(Pattern, Expression),
    If(Expression),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Range,
    Add,
    Subtract,
    Union,
    Intersect,
    Compose,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Connective {
    And,
    Or,
    Implies,
}

/// The orders serve for numbers and for inclusion alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    AtMost,
    Below,
    AtLeast,
    Above,
    In,
    NotIn,
    ReducesTo,
    Covers,
}
