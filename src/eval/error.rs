//! What can go wrong in a statement that parses.

use super::truth::Property;
use super::value::Value;
use crate::limits::Limit;
use crate::syntax::{self, Span};
use crate::{exact, linear, theory};
use unicode_normalization::UnicodeNormalization;

pub type Result<T> = std::result::Result<T, Error>;

/// Boxed, so that results stay small on the paths that do not fail.
pub type Error = Box<Failure>;

pub struct Failure {
    pub problem: Problem,
    /// The innermost expression at fault.
    pub span: Option<Span>,
    pub hint: Option<String>,
    /// How evaluation got there, from the inside out.
    pub notes: Vec<(String, Option<Span>)>,
    /// A false property whose witness explains the error.
    pub evidence: Option<Property>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Syntax(syntax::Problem),
    #[error(transparent)]
    Linear(linear::Error),
    #[error(transparent)]
    Theory(theory::Error),
    #[error(transparent)]
    Number(exact::DecimalError),

    // Files and statements
    #[error("cannot read {path}: {reason}")]
    Unreadable { path: String, reason: String },
    #[error("{path} is not UTF-8 text: line {line} is in another encoding")]
    NotUtf8 { path: String, line: usize },
    #[error("{place}: {problem}")]
    Data { place: String, problem: crate::data::Problem },
    #[error("{0} includes itself")]
    IncludesItself(String),
    #[error("{0} has no claim and no `show`, so there is nothing to check")]
    NothingToCheck(String),
    #[error("`{0}` is not supported, so this statement is left out")]
    Unsupported(&'static str),
    #[error("the blank `{0}` is not filled")]
    Blank(String),
    #[error("`--set {0}=…` names no top-level `let`")]
    UnusedSetting(String),
    #[error("`{0}` is set twice on the command line")]
    RepeatedSetting(String),
    #[error("this statement is written `{0}`")]
    Form(&'static str),
    #[error("`refute` cannot take {0}: a slip in any one part would satisfy it")]
    WeakRefute(&'static str),

    // Marking
    #[error("{0} has no blank to fill")]
    NoBlanks(String),
    #[error("two blanks are called `{0}`, so an answer cannot tell them apart")]
    RepeatedBlank(String),
    #[error("{0} has no claim to mark")]
    NothingToMark(String),
    #[error("{place}: the claim `{claim}` fails whatever the answers are")]
    FailsForAll { claim: String, place: String },
    #[error("a submission holds only `let`s that fill blanks")]
    NotAnAnswer,
    #[error("`{0}` is not a blank of the sheet")]
    NotABlank(String),
    #[error("an answer cannot read a file, or choose the file that `load` reads")]
    AnswerLoads,

    // Names
    #[error("unknown name `{0}`")]
    UnknownName(String),
    #[error("`{0}` is already defined")]
    Redefined(String),
    #[error("this depends on `{0}`, whose definition failed")]
    Blocked(String),
    #[error("{0}")]
    Parameter(&'static str),
    #[error("`{0}` depends on a parameter, which a range or a theorem cannot use")]
    Varying(String),
    #[error("the sign of {0} was not settled")]
    Unsettled(String),
    #[error("this list mixes the new label `{label}` with `{name}`, which is already something else")]
    MixedLabels { label: String, name: String },
    #[error("a model has no field `{0}`")]
    UnknownField(String),

    // Kinds
    #[error("expected {expected}, found {found}")]
    Kind { expected: &'static str, found: String },
    #[error("`{operator}` does not apply to {left} and {right}")]
    Operands { operator: &'static str, left: String, right: String },
    #[error("cannot compare {left} with {right}")]
    Incomparable { left: String, right: String },
    #[error("a list without labels is compared with two different orders, those of {0} and {1}")]
    TwoOrders(String, String),
    #[error("in a set, {0} and {1} cannot be told apart, since only one of them has labels")]
    LabelsInSet(&'static str, String),
    #[error("expected a sequence of {expected}, found {found}")]
    Pattern { expected: usize, found: String },

    // Collections
    #[error("the index {index} is outside this sequence of {len}, which is indexed from 0")]
    OutOfRange { index: i64, len: usize },
    #[error("the table has no key {0}")]
    MissingKey(String),
    #[error("the key {0} is repeated")]
    RepeatedKey(String),
    #[error("the row for {0} is left out")]
    MissingRow(String),
    #[error("`{0}` needs at least one element")]
    Empty(&'static str),
    #[error("`the` needs exactly one {0}, and there are {1}")]
    NotUnique(&'static str, String),
    #[error("cannot {verb} {count} from a sequence of {len}")]
    TooShort { verb: &'static str, count: usize, len: usize },
    #[error("the index set of {0} is not known here")]
    NoIndexSet(String),

    // Calls
    #[error("`{function}` was given {given} arguments without a name, and takes at most {most}")]
    TooManyArguments { function: &'static str, most: usize, given: usize },
    #[error("`{function}` needs its argument `{name}`")]
    MissingArgument { function: &'static str, name: &'static str },
    #[error("`{function}` has no argument `{name}`")]
    UnknownArgument { function: &'static str, name: String },
    #[error("the argument `{0}` is given twice")]
    RepeatedArgument(String),
    #[error("`{name}` is one of {words}, not {found}")]
    UnknownWord { name: &'static str, words: String, found: String },
    #[error("only built-in functions take named arguments")]
    NamedArgument,
    #[error("`exists` takes a call of `inverse`, `factor`, `lift`, `find_morphism`, `update` or `renormalize`")]
    ExistsOfOther,
    /// The one error that `exists` turns into `false`.
    #[error("{0}")]
    NoAnswer(&'static str),

    // Subspaces by equations
    #[error("`{{r where …}}` needs a `space V : X = …` statement around it, to give its index set")]
    WhereWithoutSpace,
    #[error("this is not a linear equation: it has {0}")]
    NotLinear(&'static str),

    // Theorems
    #[error("{0} cannot be used with arbitrary objects")]
    NeedsMatrices(String),
    #[error("{0}")]
    InTheorem(&'static str),

    // Diagrams
    #[error("a diagram joins sets or models, and this one has both")]
    MixedDiagram,
    #[error("two different models are called `{0}` in this diagram")]
    AmbiguousNode(String),
    #[error("this is not the name of exactly one node of the diagram")]
    NotANode,
    #[error("there is no path from {0} to {1}")]
    NoPath(String, String),
    #[error("the paths from {0} to {1} differ")]
    PathsDiffer(String, String),
}

impl Problem {
    pub fn at(self, span: Span) -> Error {
        Error::from(self).at(span)
    }

    pub fn hint(self, hint: impl Into<String>) -> Error {
        Error::from(self).hint(hint)
    }

    pub fn because(self, property: Property) -> Error {
        let mut error = Error::from(self);
        error.evidence = Some(property);
        error
    }
}

pub fn wrong_kind(expected: &'static str, found: &Value) -> Error {
    Problem::Kind { expected, found: found.described() }.into()
}

/// Enough to follow a call back, and no more when a thousand are open.
const MOST_NOTES: usize = 4;

impl Failure {
    /// Places the error, unless a smaller expression has already taken the blame.
    pub fn at(mut self: Box<Self>, span: Span) -> Error {
        self.span.get_or_insert(span);
        self
    }

    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Error {
        self.hint.get_or_insert(hint.into());
        self
    }

    /// Suggests the candidate that is spelled most like `typed`, if one is close.
    pub fn suggest<'a>(self: Box<Self>, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Error {
        // NFKC joins letters that look alike, such as µ and μ.
        let folded = |name: &str| name.nfkc().collect::<String>().to_lowercase();
        let lowered = folded(typed);
        let distance = |candidate: &str| {
            (strsim::osa_distance(&folded(candidate), &lowered), strsim::osa_distance(candidate, typed))
        };
        let others = candidates.into_iter().filter(|&candidate| candidate != typed);
        match others.map(|candidate| (distance(candidate), candidate)).min() {
            Some(((edits, _), nearest)) if edits * 3 <= typed.chars().count() => {
                self.hint(format!("did you mean `{nearest}`?"))
            }
            _ => self,
        }
    }

    pub fn note(mut self: Box<Self>, message: String, span: Option<Span>) -> Error {
        if self.notes.len() < MOST_NOTES && !self.notes.iter().any(|(said, at)| (said, at) == (&message, &span)) {
            self.notes.push((message, span));
        }
        self
    }
}

/// Places the error of a result.
pub trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for std::result::Result<T, E> {
    #[inline]
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|error| error.into().at(span))
    }
}

impl From<Problem> for Error {
    #[cold]
    fn from(problem: Problem) -> Self {
        Box::new(Failure { problem, span: None, hint: None, notes: Vec::new(), evidence: None })
    }
}

impl From<syntax::Error> for Error {
    fn from(error: syntax::Error) -> Self {
        let mut failure = Problem::Syntax(error.problem).at(error.span);
        failure.hint = error.hint;
        failure
    }
}

impl From<linear::Error> for Error {
    fn from(error: linear::Error) -> Self {
        Problem::Linear(error).into()
    }
}

impl From<theory::Error> for Error {
    fn from(error: theory::Error) -> Self {
        match error {
            theory::Error::Linear(error) => error.into(),
            other => Problem::Theory(other).into(),
        }
    }
}

impl From<exact::Error> for Error {
    fn from(error: exact::Error) -> Self {
        linear::Error::from(error).into()
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        linear::Error::from(limit).into()
    }
}
