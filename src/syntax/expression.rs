//! Builds the operands of expressions: atoms, brackets, calls and the forms that reach to the right.

use super::statement::contents;
use super::text::unquote;
use super::tree::{Argument, Clause, Collection, Expression, Kind, Name, Pattern};
use super::{Builder, Problem, Result, Rule, canonical_name};
use pest::iterators::{Pair, Pairs};

/// What stands between two brackets.
#[derive(Default)]
struct Items {
    expressions: Vec<Expression>,
    clauses: Vec<Clause>,
    /// The positions of the expressions that a colon follows.
    keys: Vec<usize>,
    has_comma: bool,
    has_where: bool,
}

impl Items {
    fn collect(self, collection: Collection) -> Kind {
        match self.clauses.is_empty() {
            true => Kind::Collection(collection, self.expressions),
            false => Kind::Comprehension(collection, self.expressions, self.clauses),
        }
    }
}

impl Expression {
    fn into_name(self, problem: Problem) -> Result<Name> {
        match self.kind {
            Kind::Name(text) => Ok(Name { text, span: self.span }),
            _ => Err(problem.at(self.span)),
        }
    }
}

impl Builder {
    pub(super) fn next_expression<'i>(
        &mut self,
        pairs: &mut impl Iterator<Item = Pair<'i, Rule>>,
    ) -> Result<Expression> {
        let pair = self.next(pairs)?;
        self.expression(pair)
    }

    /// A primary with all the calls, indices and fields after it.
    pub(super) fn operand(&mut self, pairs: &mut Pairs<Rule>) -> Result<Expression> {
        let primary = self.next(pairs)?;
        let mut operand = self.primary(primary)?;
        while let Some(pair) = pairs.peek() {
            if !matches!(pair.as_rule(), Rule::maps_to | Rule::call | Rule::index | Rule::field) {
                break;
            }
            pairs.next();
            let (start, mut end) = (operand.span, self.span(&pair));
            self.deepen(end)?;
            let kind = match pair.as_rule() {
                Rule::maps_to => {
                    let body = self.next_expression(pairs)?;
                    end = body.span;
                    Kind::Function(Pattern::of_expression(operand)?, body.into())
                }
                Rule::call => Kind::Call(operand.into(), self.arguments(pair)?),
                Rule::index => {
                    let mut keys = self.items(pair)?.expressions;
                    let key = match keys.len() {
                        1 => keys.remove(0),
                        _ => Expression { span: end, kind: Kind::Collection(Collection::Sequence, keys) },
                    };
                    Kind::Index(operand.into(), key.into())
                }
                _ => Kind::Field(operand.into(), self.name(&self.next(&mut pair.into_inner())?)),
            };
            operand = Expression { span: start.to(end), kind };
        }
        Ok(operand)
    }

    fn primary(&mut self, pair: Pair<Rule>) -> Result<Expression> {
        let mut span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => Kind::Number(pair.as_str().into()),
            Rule::numbers => Kind::Numbers(pair.as_str().into()),
            Rule::name => Kind::Name(canonical_name(pair.as_str())),
            Rule::string => Kind::Label(unquote(pair.as_str())),
            Rule::truth => Kind::Truth(pair.as_str() == "true"),
            Rule::square => self.items(pair)?.collect(Collection::Sequence),
            Rule::round => {
                let mut items = self.items(pair)?;
                match items.expressions.len() {
                    1 if !items.has_comma && items.clauses.is_empty() => {
                        Kind::Group(items.expressions.remove(0).into())
                    }
                    _ => items.collect(Collection::Sequence),
                }
            }
            Rule::braces => {
                let mut items = self.items(pair)?;
                if items.has_where {
                    let unknown = items.expressions.remove(0).into_name(Problem::UnknownMustBeAName)?;
                    Kind::Where(unknown, items.expressions.remove(0).into())
                } else {
                    let collection = if items.keys.is_empty() { Collection::Set } else { Collection::Table };
                    items.collect(collection)
                }
            }
            Rule::conditional => {
                let parts = contents(pair).map(|part| self.expression(part)).collect::<Result<Vec<_>>>()?;
                span = parts.last().map_or(span, |last| span.to(last.span));
                Kind::If(parts)
            }
            _ => {
                let mut parts = contents(pair);
                let (binder, value) = (self.next(&mut parts)?, self.next(&mut parts)?);
                let ((pattern, value), body) = (self.definition(binder, value)?, self.next_expression(&mut parts)?);
                span = span.to(body.span);
                Kind::Let(pattern, [value, body].into())
            }
        };
        Ok(Expression { span, kind })
    }

    fn items(&mut self, brackets: Pair<Rule>) -> Result<Items> {
        let (mut items, depth) = (Items::default(), self.depth);
        for part in brackets.into_inner() {
            match part.as_rule() {
                Rule::expression => items.expressions.push(self.expression(part)?),
                Rule::colon => items.keys.push(items.expressions.len() - 1),
                Rule::comma => items.has_comma = true,
                Rule::where_word => items.has_where = true,
                Rule::if_clause | Rule::for_clause => {
                    self.deepen(self.span(&part))?;
                    items.clauses.push(self.clause(part)?);
                }
                _ => {}
            }
        }
        self.depth = depth;
        Ok(items)
    }

    fn clause(&mut self, clause: Pair<Rule>) -> Result<Clause> {
        let mut parts = contents(clause);
        let first = self.next(&mut parts)?;
        Ok(match parts.next() {
            Some(source) => Clause::For(self.pattern(first)?, self.expression(source)?),
            None => Clause::If(self.expression(first)?),
        })
    }

    fn arguments(&mut self, call: Pair<Rule>) -> Result<Vec<Argument>> {
        let span = self.span(&call);
        let items = self.items(call)?;
        if !items.clauses.is_empty() {
            if !items.keys.is_empty() {
                return Err(Problem::NamedComprehension.at(span));
            }
            return Ok(vec![Argument {
                name: None,
                value: Expression { span, kind: items.collect(Collection::Sequence) },
            }]);
        }
        let (mut arguments, mut name) = (Vec::new(), None);
        for (position, value) in items.expressions.into_iter().enumerate() {
            match items.keys.binary_search(&position) {
                Ok(_) => name = Some(value.into_name(Problem::ArgumentMustBeAName)?),
                Err(_) => arguments.push(Argument { name: name.take(), value }),
            }
        }
        Ok(arguments)
    }
}
