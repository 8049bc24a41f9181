//! From the text of a `.bm` file to a tree with spans. The grammar is `grammar/bm.pest`.

mod error;
mod expression;
mod precedence;
mod statement;
mod text;
pub mod tree;

pub use error::{Error, Problem};
pub use text::{Role, canonical_name, labels, normalize, roles, with_plain_lines};

use pest::Parser;
use pest::iterators::Pair;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/bm.pest"]
    pub struct Grammar;
}

use grammar::{Grammar, Rule};

type Result<T> = std::result::Result<T, Error>;

/// A stretch of one source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// Parses normalized text. `source` is the number that the spans will carry.
pub fn parse_file(text: &str, source: usize) -> Result<Vec<tree::Statement>> {
    let pairs = Grammar::parse(Rule::file, text).map_err(|error| Error::from_parser(&error, text, source))?;
    Builder { source, depth: 0 }.statements(pairs)
}

pub fn parse_expression(text: &str, source: usize) -> Result<tree::Expression> {
    let mut pairs =
        Grammar::parse(Rule::lone_expression, text).map_err(|error| Error::from_parser(&error, text, source))?;
    let mut builder = Builder { source, depth: 0 };
    let expression = builder.next(&mut pairs)?;
    builder.expression(expression)
}

/// Turns the parser's pairs into the tree, refusing one that is too deep to walk.
struct Builder {
    source: usize,
    depth: usize,
}

impl Builder {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        Span { source: self.source, start: pair.as_span().start(), end: pair.as_span().end() }
    }

    /// The next pair, where the grammar promises one.
    fn next<'i>(&self, pairs: &mut impl Iterator<Item = Pair<'i, Rule>>) -> Result<Pair<'i, Rule>> {
        let span = Span { source: self.source, ..Span::default() };
        pairs.next().ok_or_else(|| Problem::Incomplete.at(span))
    }

    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen(span)?;
        let built = build(self);
        self.depth = depth;
        built
    }

    fn deepen(&mut self, span: Span) -> Result<()> {
        self.depth = crate::limits::NESTING.check(self.depth + 1).map_err(|limit| Problem::from(limit).at(span))?;
        Ok(())
    }
}
