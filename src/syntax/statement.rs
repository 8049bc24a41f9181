//! Builds statements and patterns.

use super::text::unquote;
use super::tree::{Bound, Declaration, DiagramItem, Expression, Kind, Mode, Name, Pattern, Sort};
use super::tree::{Statement, StatementKind};
use super::{Builder, Problem, Result, Rule, canonical_name};
use pest::iterators::{Pair, Pairs};

/// The parts of a pair that carry more than their presence.
pub(super) fn contents(pair: Pair<Rule>) -> impl Iterator<Item = Pair<Rule>> {
    use Rule::*;
    pair.into_inner().filter(|part| {
        let punctuation = matches!(
            part.as_rule(),
            equals | arrow | comma | colon | semicolon | open_round | close_round | open_square | close_square
        );
        let word = matches!(part.as_rule(), let_word | if_word | then_word | else_word | for_word | in_word);
        !punctuation && !word && !matches!(part.as_rule(), open_brace | close_brace)
    })
}

impl Builder {
    pub(super) fn statements(&mut self, pairs: Pairs<Rule>) -> Result<Vec<Statement>> {
        let statements = pairs.filter(|pair| pair.as_rule() == Rule::statement).flat_map(Pair::into_inner);
        statements.map(|pair| self.statement(pair)).collect()
    }

    fn statement(&mut self, pair: Pair<Rule>) -> Result<Statement> {
        let keyword = self.next(&mut pair.clone().into_inner())?;
        let span = self.span(&keyword);
        let mut parts = contents(pair.clone()).filter(|part| *part != keyword).peekable();
        let kind = match pair.as_rule() {
            Rule::definition => {
                let (binder, value) = (self.next(&mut parts)?, self.next(&mut parts)?);
                if value.as_rule() == Rule::blank {
                    StatementKind::Let { pattern: self.binder(binder)?.0, value: None }
                } else {
                    let (pattern, value) = self.definition(binder, value)?;
                    StatementKind::Let { pattern, value: Some(value) }
                }
            }
            Rule::declaration => StatementKind::Declaration(self.declaration(keyword.as_str(), parts)?),
            Rule::diagram => {
                let name = self.name(&self.next(&mut parts)?);
                StatementKind::Diagram {
                    name,
                    items: parts.map(|item| self.diagram_item(item)).collect::<Result<_>>()?,
                }
            }
            Rule::parameter => {
                let name = self.name(&self.next(&mut parts)?);
                StatementKind::Parameter { name, range: parts.next().map(|range| self.interval(range)).transpose()? }
            }
            Rule::claim => {
                let mode = match keyword.as_str() {
                    "check" => Mode::Check,
                    "refute" => Mode::Refute,
                    _ => Mode::Show,
                };
                let label = parts.next_if(|part| part.as_rule() == Rule::string).map(|part| unquote(part.as_str()));
                StatementKind::Claim { mode, label, body: self.next_expression(&mut parts)? }
            }
            Rule::scope => {
                let title = unquote(self.next(&mut parts)?.as_str());
                let body = self.nested(span, |builder| builder.statements(pair.into_inner()))?;
                match keyword.as_str() {
                    "section" => StatementKind::Section { title, body },
                    _ => StatementKind::Theorem { title, body },
                }
            }
            Rule::assumption => StatementKind::Assume(self.next_expression(&mut parts)?),
            _ => {
                let path = self.next(&mut parts)?;
                StatementKind::Include { path: unquote(path.as_str()), span: self.span(&path) }
            }
        };
        Ok(Statement { span, kind })
    }

    fn declaration<'i>(
        &mut self,
        keyword: &str,
        mut parts: impl Iterator<Item = Pair<'i, Rule>>,
    ) -> Result<Declaration> {
        let sort = match keyword {
            "set" => Sort::Set,
            "vector" => Sort::Vector,
            "map" => Sort::Map,
            "space" => Sort::Space,
            "model" => Sort::Model,
            _ => Sort::Morphism,
        };
        let name = self.name(&self.next(&mut parts)?);
        let mut declaration =
            Declaration { sort, name, others: Vec::new(), parameters: None, sets: Vec::new(), value: None };
        for part in parts {
            match part.as_rule() {
                Rule::name => declaration.others.push(self.name(&part)),
                Rule::parameters => declaration.parameters = Some(self.parameters(part)?),
                Rule::signature => {
                    declaration.sets = contents(part).map(|sets| self.expression(sets)).collect::<Result<_>>()?;
                }
                _ => declaration.value = Some(self.expression(part)?),
            }
        }
        Ok(declaration)
    }

    fn diagram_item(&mut self, item: Pair<Rule>) -> Result<DiagramItem> {
        let mut parts = contents(item);
        let from = self.name(&self.next(&mut parts)?);
        Ok(match parts.next() {
            Some(to) => DiagramItem::Arrow { from, to: self.name(&to), map: self.next_expression(&mut parts)? },
            None => DiagramItem::Bare(from),
        })
    }

    fn interval(&mut self, interval: Pair<Rule>) -> Result<[Bound; 2]> {
        let closed = [interval.as_str().starts_with('['), interval.as_str().ends_with(']')];
        let mut ends = contents(interval);
        let mut bound = |closed| Ok(Bound { value: self.next_expression(&mut ends)?, closed });
        Ok([bound(closed[0])?, bound(closed[1])?])
    }

    /// What a `let` defines, and the parameters if it is a function.
    fn binder(&mut self, binder: Pair<Rule>) -> Result<(Pattern, Option<Pattern>)> {
        let mut parts = contents(binder);
        let first = self.next(&mut parts)?;
        Ok((self.pattern(first)?, parts.next().map(|parameters| self.parameters(parameters)).transpose()?))
    }

    pub(super) fn definition(&mut self, binder: Pair<Rule>, value: Pair<Rule>) -> Result<(Pattern, Expression)> {
        let ((pattern, parameters), value) = (self.binder(binder)?, self.expression(value)?);
        Ok(match parameters {
            Some(parameters) => {
                (pattern, Expression { span: value.span, kind: Kind::Function(parameters, value.into()) })
            }
            None => (pattern, value),
        })
    }

    pub(super) fn name(&self, pair: &Pair<Rule>) -> Name {
        Name { text: canonical_name(pair.as_str()), span: self.span(pair) }
    }

    /// `f(a,)` has one parameter, as a call with a trailing comma has one argument.
    fn parameters(&mut self, pair: Pair<Rule>) -> Result<Pattern> {
        let span = self.span(&pair);
        let mut parts = self.patterns(pair)?;
        Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts, span) })
    }

    fn patterns(&mut self, pair: Pair<Rule>) -> Result<Vec<Pattern>> {
        self.nested(self.span(&pair), |builder| contents(pair).map(|part| builder.pattern(part)).collect())
    }

    pub(super) fn pattern(&mut self, pair: Pair<Rule>) -> Result<Pattern> {
        let span = self.span(&pair);
        let first = pair.clone().into_inner().next();
        let has_comma = pair.clone().into_inner().any(|part| part.as_rule() == Rule::comma);
        match (pair.as_rule(), first) {
            (_, None) => Ok(Pattern::of_name(self.name(&pair))),
            (Rule::pattern, Some(first)) if first.as_rule() != Rule::open_square => self.pattern(first),
            (Rule::parameters, _) if !has_comma => self.parameters(pair),
            _ => Ok(Pattern::Sequence(self.patterns(pair)?, span)),
        }
    }
}

impl Pattern {
    fn of_name(name: Name) -> Self {
        if name.text == "_" { Self::Ignore(name.span) } else { Self::Name(name) }
    }

    /// What stands before a `=>` is first read as an expression.
    pub(super) fn of_expression(Expression { span, kind }: Expression) -> Result<Self> {
        match kind {
            Kind::Name(text) => Ok(Self::of_name(Name { text, span })),
            Kind::Group(inner) => Self::of_expression(*inner),
            Kind::Collection(super::tree::Collection::Sequence, parts) => {
                Ok(Self::Sequence(parts.into_iter().map(Self::of_expression).collect::<Result<_>>()?, span))
            }
            _ => Err(Problem::NotAPattern.at(span)),
        }
    }
}
