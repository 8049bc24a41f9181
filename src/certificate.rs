//! What an auditor is given, as plain data. `docs/certificates.md` specifies it.
//!
//! Matrices, subspaces and facts are each a list of steps, which name earlier ones by position.

use serde::{Deserialize, Serialize};

/// Rises when the meaning of a certificate changes.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub version: u32,
    pub sources: Vec<Source>,
    /// Each `--set`, as `NAME=EXPR`.
    pub settings: Vec<String>,
    pub claims: Vec<Claim>,
    pub facts: Vec<Fact>,
    pub spaces: Vec<Space>,
    pub ranks: Vec<Rank>,
    pub matrices: Vec<Matrix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub sha256: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub file: String,
    pub line: usize,
    pub label: Option<String>,
    pub text: String,
    /// Whether it is a `refute`, and so passes if it is false.
    pub refute: bool,
    pub support: Support,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    /// The claim has the truth value of this fact, which the verifier found to be `holds`.
    Fact {
        fact: usize,
        holds: bool,
    },
    Uncovered(String),
}

/// A whole number or a fraction, such as `-3/4`.
pub type Number = String;
/// For each row, its entries that are not zero, by ascending column.
pub type Rows = Vec<Vec<(usize, Number)>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matrix {
    Explicit {
        width: usize,
        rows: Rows,
    },
    Identity(usize),
    Zero {
        height: usize,
        width: usize,
    },
    Transpose(usize),
    /// The first plus a multiple of the second.
    Sum(usize, Number, usize),
    Product(usize, usize),
    Above(usize, usize),
    Beside(usize, usize),
}

/// The rank of a matrix is the number of `columns`: their minor on `rows` is not zero modulo the prime, and
/// they give each other column, in ascending order, with the weights in a column of `others`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rank {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub prime: u32,
    pub others: Rows,
}

/// A step whose description needs a kernel names the rank that gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    Span(usize),
    Kernel(usize),
    Perp(usize),
    Image { map: usize, space: usize, rank: Option<usize> },
    Preimage { map: usize, space: usize, rank: Option<usize> },
    Meet { left: usize, right: usize, rank: Option<usize> },
    Join { left: usize, right: usize, rank: Option<usize> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Not(usize),
    All(Vec<usize>),
    /// Of two matrices.
    Equal(usize, usize),
    Included {
        inner: usize,
        outer: usize,
        ranks: Vec<usize>,
    },
    AtMost(Count, Count),
    /// It is true, or else the certificate is wrong.
    Proof(Box<Proof>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    Number(Number),
    Dimension { space: usize, rank: usize },
}

/// A sum of terms: a factor, maps in the order in which they act, and the position of what they act on.
pub type Form = Vec<(Number, Vec<usize>, usize)>;

/// For all `given` at which the premises are 0, there are `sought` at which the conclusions are.
/// Variables are numbered through the constants, then `given`, then `sought`, each listed by its space.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sequent {
    pub given: Vec<usize>,
    pub premises: Vec<Form>,
    pub sought: Vec<usize>,
    pub conclusions: Vec<Form>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    /// The domain and the codomain of each arbitrary map, as numbers that name spaces.
    pub maps: Vec<(usize, usize)>,
    pub constants: Vec<usize>,
    pub hypotheses: Vec<Sequent>,
    pub goal: Sequent,
    pub steps: Vec<Step>,
    pub witnesses: Vec<Form>,
    pub reasons: Vec<Form>,
}

/// One use of a hypothesis, with a reason for each of its premises.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub hypothesis: usize,
    pub given: Vec<Form>,
    pub reasons: Vec<Form>,
}
