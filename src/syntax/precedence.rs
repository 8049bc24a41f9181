//! Gives a flat run of operands and operators its shape.
//!
//! Operators of one level become one node, so a long sum or chain is not deep.

use super::tree::{Connective, Expression, Kind, Operator, Relation};
use super::{Builder, Problem, Result, Rule, Span};
use pest::iterators::{Pair, Pairs};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Implies,
    Or,
    And,
    On,
    Relation,
    Range,
    Sum,
    Intersection,
    Product,
    Power,
    Operand,
}

#[derive(Clone, Copy)]
enum Infix {
    Logic(Connective),
    On,
    Relation(Relation),
    Arithmetic(Operator),
}

impl Infix {
    fn of(pair: &Pair<Rule>) -> Self {
        match pair.as_str() {
            "implies" => Self::Logic(Connective::Implies),
            "or" => Self::Logic(Connective::Or),
            "and" => Self::Logic(Connective::And),
            "on" => Self::On,
            ".." => Self::Arithmetic(Operator::Range),
            "+" => Self::Arithmetic(Operator::Add),
            "-" | "−" => Self::Arithmetic(Operator::Subtract),
            "|" | "∪" => Self::Arithmetic(Operator::Union),
            "&" | "∩" => Self::Arithmetic(Operator::Intersect),
            "@" | "∘" => Self::Arithmetic(Operator::Compose),
            "*" | "×" => Self::Arithmetic(Operator::Multiply),
            "/" => Self::Arithmetic(Operator::Divide),
            "^" => Self::Arithmetic(Operator::Power),
            "=" => Self::Relation(Relation::Equal),
            "!=" | "≠" => Self::Relation(Relation::Unequal),
            "<=" | "≤" | "⊆" => Self::Relation(Relation::AtMost),
            "<" | "⊊" => Self::Relation(Relation::Below),
            ">=" | "≥" | "⊇" => Self::Relation(Relation::AtLeast),
            ">" | "⊋" => Self::Relation(Relation::Above),
            "in" | "∈" => Self::Relation(Relation::In),
            "~>" | "↝" => Self::Relation(Relation::ReducesTo),
            "covers" => Self::Relation(Relation::Covers),
            _ => Self::Relation(Relation::NotIn),
        }
    }

    /// The operator's level, and the loosest level that its right operand may have.
    fn levels(self) -> (Level, Level) {
        match self {
            Self::Logic(Connective::Implies) => (Level::Implies, Level::Implies),
            Self::Logic(Connective::Or) => (Level::Or, Level::And),
            Self::Logic(Connective::And) => (Level::And, Level::On),
            Self::On => (Level::On, Level::Range),
            Self::Relation(_) => (Level::Relation, Level::Range),
            Self::Arithmetic(Operator::Range) => (Level::Range, Level::Sum),
            Self::Arithmetic(Operator::Add | Operator::Subtract | Operator::Union) => (Level::Sum, Level::Intersection),
            Self::Arithmetic(Operator::Intersect) => (Level::Intersection, Level::Product),
            Self::Arithmetic(Operator::Power) => (Level::Power, Level::Power),
            Self::Arithmetic(_) => (Level::Product, Level::Power),
        }
    }
}

impl Builder {
    pub(super) fn expression(&mut self, pair: Pair<Rule>) -> Result<Expression> {
        let span = self.span(&pair);
        self.climb(&mut pair.into_inner(), Level::Implies, Span { end: span.start, ..span })
    }

    /// Reads an expression whose operators are at least as tight as `loosest`.
    fn climb(&mut self, pairs: &mut Pairs<Rule>, loosest: Level, after: Span) -> Result<Expression> {
        self.nested(after, |builder| {
            let (mut left, mut left_level) = (builder.prefixed(pairs, loosest)?, Level::Operand);
            while let Some(pair) = pairs.peek() {
                let (infix, at) = (Infix::of(&pair), builder.span(&pair));
                let (level, right_level) = infix.levels();
                if level < loosest {
                    break;
                }
                pairs.next();
                if left_level == Level::On && level >= Level::On {
                    return Err(Problem::AfterOn.at(at));
                }
                let right = builder.climb(pairs, right_level, at)?;
                left = join(left, left_level == level, infix, at, right)?;
                left_level = level;
            }
            Ok(left)
        })
    }

    fn prefixed(&mut self, pairs: &mut Pairs<Rule>, loosest: Level) -> Result<Expression> {
        let Some(prefix) = pairs.peek().filter(|pair| pair.as_rule() == Rule::prefix) else {
            return self.operand(pairs);
        };
        pairs.next();
        let (at, is_not) = (self.span(&prefix), prefix.as_str() == "not");
        if is_not && loosest > Level::On {
            return Err(Problem::LooseNot.at(at));
        }
        let inner = Box::new(self.climb(pairs, if is_not { Level::On } else { Level::Power }, at)?);
        Ok(Expression { span: at.to(inner.span), kind: if is_not { Kind::Not(inner) } else { Kind::Negate(inner) } })
    }
}

/// Joins two operands. `continues` says that `left` ends in an operator of the same level.
fn join(mut left: Expression, continues: bool, infix: Infix, at: Span, right: Expression) -> Result<Expression> {
    let span = left.span.to(right.span);
    match (&mut left.kind, infix) {
        (Kind::Chain { on, .. }, Infix::On) => *on = Some(right.into()),
        (Kind::Chain { links, .. }, Infix::Relation(relation)) if continues => links.push((relation, at, right)),
        (Kind::Arithmetic(_, rest), Infix::Arithmetic(operator)) if continues => rest.push((operator, at, right)),
        (Kind::Logic(_, operands), Infix::Logic(_)) if continues => operands.push(right),
        _ => {
            let kind = match infix {
                Infix::On => return Err(Problem::OnWithoutEquation.at(at)),
                Infix::Relation(relation) => {
                    Kind::Chain { first: left.into(), links: vec![(relation, at, right)], on: None }
                }
                Infix::Arithmetic(operator) => Kind::Arithmetic(left.into(), vec![(operator, at, right)]),
                Infix::Logic(connective) => Kind::Logic(connective, vec![left, right]),
            };
            return Ok(Expression { span, kind });
        }
    }
    Ok(Expression { span, kind: left.kind })
}
