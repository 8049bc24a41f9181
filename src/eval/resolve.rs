//! Resolves the names of one statement, once, before it runs.

use super::builtins::{self, Special};
use super::code::{Call, Chain, Clause, Code, Comprehension, Declare, Lambda, Op, Pattern, Slot};
use super::error::{At, Error, Problem, Result};
use super::scope::Scopes;
use super::value::{Function, Value};
use crate::exact::Decimal;
use crate::linear::{Element, Label};
use crate::syntax::Span;
use crate::syntax::tree::{self, Collection, Declaration, Expression, Kind, Name, Sort};
use std::sync::Arc;

/// The local that holds the index set of a `space` statement. No name can be written like this.
const INDEX_SET: &str = "(index set)";

/// The locals of one function.
#[derive(Default)]
struct Frame {
    visible: Vec<(String, Slot)>,
    captured: Vec<(String, Slot)>,
    captures: Vec<(Slot, Slot)>,
    size: usize,
}

pub struct Resolver<'a> {
    scopes: &'a mut Scopes,
    /// The frames of the enclosing functions, outermost first.
    outer: Vec<Frame>,
    frame: Frame,
    /// In a `set` statement, a new name in a list becomes a label.
    makes_labels: bool,
    /// The first name with no value that was looked past.
    blocked: Option<String>,
}

/// Code or a pattern that stands by itself, in a frame of this size.
pub struct Resolved<T = Code> {
    pub code: T,
    pub frame_size: usize,
}

fn number(digits: &str) -> Result<Element> {
    Ok(Element::Number(Decimal::parse(digits, '.').map_err(Problem::Number)?.value().into()))
}

pub fn numbers(list: &str) -> Result<Element> {
    let items = list.trim_matches(['[', ']']).split(',').map(|digits| number(digits.trim_ascii()));
    Ok(items.collect::<Result<Vec<_>>>()?.into())
}

impl Frame {
    fn find(&self, name: &str) -> Option<Slot> {
        self.visible.iter().rev().chain(&self.captured).find(|(known, _)| known == name).map(|(_, slot)| *slot)
    }

    fn allocate(&mut self) -> Slot {
        self.size += 1;
        self.size - 1
    }

    fn declare(&mut self, name: &str) -> Slot {
        let slot = self.allocate();
        self.visible.push((name.into(), slot));
        slot
    }
}

impl<'a> Resolver<'a> {
    pub fn expression(expression: &Expression, scopes: &'a mut Scopes) -> Result<Resolved> {
        Self::run(scopes, |resolver| resolver.code(expression))
    }

    /// A declaration that has a value. With parameters, it is a function that declares.
    pub fn declaration(declaration: &Declaration, value: &Expression, scopes: &'a mut Scopes) -> Result<Resolved> {
        Self::run(scopes, |resolver| match &declaration.parameters {
            Some(parameters) => {
                let op = resolver.function(parameters, |resolver| resolver.declare(declaration, value))?;
                Ok(Code { span: value.span, op })
            }
            None => resolver.declare(declaration, value),
        })
    }

    pub fn top_pattern(pattern: &tree::Pattern, scopes: &'a mut Scopes) -> Result<Resolved<Pattern>> {
        Self::run(scopes, |resolver| resolver.pattern(pattern))
    }

    fn run<T>(scopes: &'a mut Scopes, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<Resolved<T>> {
        let mut resolver =
            Self { scopes, outer: Vec::new(), frame: Frame::default(), makes_labels: false, blocked: None };
        match (build(&mut resolver), resolver.blocked) {
            (Err(error), _) if matches!(error.problem, Problem::UnknownName(_)) => Err(error),
            (_, Some(name)) => Err(Problem::Blocked(name).into()),
            (code, None) => Ok(Resolved { code: code?, frame_size: resolver.frame.size }),
        }
    }

    fn declare(&mut self, declaration: &Declaration, value: &Expression) -> Result<Code> {
        let (sort, name) = (declaration.sort, declaration.name.text.clone());
        let parameters = self.frame.visible.iter().map(|(_, slot)| *slot).collect();
        self.makes_labels = sort == Sort::Set;
        let mut sets = Vec::new();
        for set in &declaration.sets {
            let code = self.code(set)?;
            sets.push((code, if sort == Sort::Space { self.frame.declare(INDEX_SET) } else { self.frame.allocate() }));
        }
        let declare = Declare { sort, name, parameters, sets, value: self.code(value)? };
        Ok(Code { span: value.span, op: Op::Declare(declare.into()) })
    }

    /// The slot of a local, after capturing it in each function between its own and this one.
    fn local(&mut self, name: &str) -> Option<Slot> {
        let mut frames: Vec<&mut Frame> = self.outer.iter_mut().chain([&mut self.frame]).collect();
        let owner = frames.iter().rposition(|frame| frame.find(name).is_some())?;
        let mut slot = frames[owner].find(name)?;
        for frame in &mut frames[owner + 1..] {
            let inner = frame.allocate();
            frame.captures.push((slot, inner));
            frame.captured.push((name.into(), inner));
            slot = inner;
        }
        Some(slot)
    }

    fn name(&mut self, name: &str) -> Result<Op> {
        if let Some(slot) = self.local(name) {
            return Ok(Op::Local(slot));
        }
        if let Some(definition) = self.scopes.get(name) {
            match (&definition.recipe, self.scopes.is_surveyed()) {
                // The code of a survey is never run.
                (Some(_), true) => return Ok(Op::Constant(Value::Label(Label::new(name)))),
                (Some(_), false) => return Err(Problem::Varying(name.into()).into()),
                (None, _) => {}
            }
            if definition.value.is_none() && self.scopes.looks_past_failures {
                self.blocked.get_or_insert_with(|| name.into());
                return Ok(Op::Constant(Value::ZERO));
            }
            let value = definition.value.clone().ok_or_else(|| Problem::Blocked(name.into()))?;
            return Ok(Op::Defined(value, name.into()));
        }
        match builtins::all().find(|builtin| builtin.name == name) {
            Some(builtin) => Ok(Op::Constant(Function::Builtin(builtin).into())),
            None => Err(self.unknown(name)),
        }
    }

    fn unknown(&mut self, name: &str) -> Error {
        let error = Error::from(Problem::UnknownName(name.into()));
        if let Some(advice) = builtins::advice_for(name) {
            return error.hint(advice);
        }
        let locals = self.outer.iter().chain([&self.frame]).flat_map(|frame| &frame.visible);
        let known: Vec<_> = locals.map(|(name, _)| name.as_str()).chain(self.scopes.spellings()).collect();
        if let Some(plain) = name.strip_suffix('\'').filter(|plain| known.contains(plain)) {
            return error
                .hint(format!("a prime is part of a name: define it or, for a transpose, write `transpose({plain})`"));
        }
        error.suggest(name, known.into_iter().chain(builtins::all().map(|builtin| builtin.name)))
    }

    /// Whether the operations are `^T`, with no T defined.
    fn is_transpose_by_habit(&mut self, operations: &[(tree::Operator, Span, Expression)]) -> bool {
        matches!(operations, [(tree::Operator::Power, _, Expression { kind: Kind::Name(name), .. })]
            if name == "T" && self.name(name).is_err_and(|error| matches!(error.problem, Problem::UnknownName(_))))
    }

    /// Turns the new names of a `{…}` list into labels.
    fn make_labels(&mut self, items: &[Expression]) -> Result<()> {
        let (mut new, mut other) = (Vec::<Name>::new(), None);
        for item in items {
            let Kind::Name(text) = &item.kind else { continue };
            let name = Name { text: text.clone(), span: item.span };
            match (self.local(text), self.scopes.get(text).map(|definition| (&definition.value, definition.span))) {
                (None, None) => new.push(name),
                (None, Some((Some(Value::Label(label)), _))) if label.text() == text => {}
                (None, Some((None, _))) if self.scopes.get(text).is_some_and(|found| found.recipe.is_none()) => {}
                (local, definition) => {
                    let defined_at = definition.filter(|_| local.is_none()).map(|(_, span)| span);
                    other.get_or_insert((name, defined_at));
                }
            }
        }
        for name in &new {
            if self.scopes.get(&name.text).is_none() {
                self.scopes.define(name, Some(Value::Label(Label::new(&name.text))), None)?;
                // A survey records it, although no later lookup may.
                self.scopes.get(&name.text);
            }
        }
        let (Some(label), Some((name, defined_at))) = (new.first(), other) else { return Ok(()) };
        let advice = format!("to make it a label too, write \"{}\"", name.text);
        let error = Problem::MixedLabels { label: label.text.clone(), name: name.text }.at(name.span).hint(advice);
        Err(if defined_at.is_some() { error.note("it is defined here".into(), defined_at) } else { error })
    }

    fn pattern(&mut self, pattern: &tree::Pattern) -> Result<Pattern> {
        let mut seen = rustc_hash::FxHashSet::default();
        match pattern.names().into_iter().find(|name| !seen.insert(&name.text)) {
            Some(repeated) => Err(Problem::Redefined(repeated.text.clone()).at(repeated.span)),
            None => Ok(self.bind(pattern)),
        }
    }

    fn bind(&mut self, pattern: &tree::Pattern) -> Pattern {
        match pattern {
            tree::Pattern::Ignore(_) => Pattern::Ignore,
            tree::Pattern::Name(name) => Pattern::Bind(self.frame.declare(&name.text), name.text.as_str().into()),
            tree::Pattern::Sequence(parts, span) => {
                Pattern::Sequence(parts.iter().map(|part| self.bind(part)).collect(), *span)
            }
        }
    }

    fn function(&mut self, parameters: &tree::Pattern, body: impl FnOnce(&mut Self) -> Result<Code>) -> Result<Op> {
        self.outer.push(std::mem::take(&mut self.frame));
        let (parameters, body) = (self.pattern(parameters)?, body(self)?);
        let frame = std::mem::replace(&mut self.frame, self.outer.pop().unwrap_or_default());
        Ok(Op::Function(Arc::new(Lambda { parameters, body, frame_size: frame.size, captures: frame.captures })))
    }

    fn all(&mut self, expressions: &[Expression]) -> Result<Vec<Code>> {
        expressions.iter().map(|expression| self.code(expression)).collect()
    }

    fn operations<T: Copy>(&mut self, rest: &[(T, Span, Expression)]) -> Result<Vec<(T, Span, Code)>> {
        rest.iter().map(|(operator, at, operand)| Ok((*operator, *at, self.code(operand)?))).collect()
    }

    fn code(&mut self, expression: &Expression) -> Result<Code> {
        // What an expression binds is visible only inside it.
        let visible = self.frame.visible.len();
        let op = self.op(&expression.kind).at(expression.span)?;
        self.frame.visible.truncate(visible);
        let code = Code { span: expression.span, op };
        Ok(if self.outer.is_empty() { code } else { code.folded() })
    }

    fn op(&mut self, kind: &Kind) -> Result<Op> {
        Ok(match kind {
            Kind::Number(digits) => Op::Constant(number(digits)?.into()),
            Kind::Numbers(list) => Op::Constant(numbers(list)?.into()),
            Kind::Label(text) => Op::Constant(Value::Label(Label::new(text))),
            Kind::Truth(truth) => Op::Constant((*truth).into()),
            Kind::Name(name) => self.name(name)?,
            Kind::Group(inner) => self.code(inner)?.op,
            Kind::Collection(collection, items) => {
                if self.makes_labels && *collection == Collection::Set {
                    self.make_labels(items)?;
                }
                Op::Collection(*collection, self.all(items)?)
            }
            Kind::Comprehension(collection, items, clauses) => {
                let clauses = clauses.iter().map(|clause| self.clause(clause)).collect::<Result<_>>()?;
                Op::Comprehension(*collection, Comprehension { clauses, items: self.all(items)? })
            }
            Kind::Where(unknown, claim) => {
                let set = self.local(INDEX_SET).ok_or(Problem::WhereWithoutSpace)?;
                Op::Where { set, unknown: self.frame.declare(&unknown.text), claim: self.code(claim)?.into() }
            }
            Kind::Function(parameters, body) => self.function(parameters, |resolver| resolver.code(body))?,
            Kind::If(parts) => Op::If(self.all(parts)?),
            Kind::Let(pattern, parts) => {
                let value = self.code(&parts[0])?;
                Op::Let(self.pattern(pattern)?, [value, self.code(&parts[1])?].into())
            }
            Kind::Negate(inner) => Op::Negate(self.code(inner)?.into()),
            Kind::Not(inner) => Op::Not(self.code(inner)?.into()),
            Kind::Arithmetic(_, rest) if self.is_transpose_by_habit(rest) => {
                return Err(
                    Problem::UnknownName("T".into()).hint("define it or, for a transpose, write `transpose(A)`")
                );
            }
            Kind::Arithmetic(first, rest) => Op::Arithmetic(self.code(first)?.into(), self.operations(rest)?),
            Kind::Logic(connective, operands) => Op::Logic(*connective, self.all(operands)?),
            Kind::Chain { first, links, on } => {
                let (first, links) = (self.code(first)?, self.operations(links)?);
                Op::Chain(Chain { first, links, on: on.as_ref().map(|on| self.code(on)).transpose()? }.into())
            }
            Kind::Call(callee, arguments) => self.call(callee, arguments)?,
            Kind::Index(target, key) => Op::Index([self.code(target)?, self.code(key)?].into()),
            Kind::Field(target, field) => Op::Field(self.code(target)?.into(), field.clone()),
        })
    }

    fn clause(&mut self, clause: &tree::Clause) -> Result<Clause> {
        Ok(match clause {
            tree::Clause::If(condition) => Clause::If(self.code(condition)?),
            tree::Clause::For(pattern, source) => {
                let source = self.code(source)?;
                Clause::For(self.pattern(pattern)?, source)
            }
        })
    }

    fn call(&mut self, callee: &Expression, arguments: &[tree::Argument]) -> Result<Op> {
        let callee = self.code(callee)?;
        let resolved = arguments.iter().map(|argument| Ok((argument.name.clone(), self.code(&argument.value)?)));
        let mut arguments: Vec<(Option<Name>, Code)> = resolved.collect::<Result<_>>()?;
        let special = builtins::special(&callee).filter(|_| matches!(arguments[..], [(None, _)]));
        match (special, arguments.pop()) {
            (Some(Special::Quantifier(quantifier)), Some((_, claims))) => Ok(Op::Quantified(quantifier, claims.into())),
            (Some(Special::Exists), Some((_, Code { op, span }))) => match op {
                Op::Call(call) if builtins::special(&call.callee) == Some(Special::MayHaveNoAnswer) => {
                    Ok(Op::Exists(call))
                }
                _ => Err(Problem::ExistsOfOther.at(span)),
            },
            (_, last) => {
                arguments.extend(last);
                Ok(Op::Call(Call { callee, arguments }.into()))
            }
        }
    }
}
