//! The sizes past which a run is refused. `docs/limits.md` lists them for users.

/// A bound on one resource, with the words that name it in an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this passes the limit of {most} {what}")]
pub struct Limit {
    pub most: usize,
    pub what: &'static str,
}

impl Limit {
    /// Gives `amount` back if it is within the limit.
    pub fn check(self, amount: usize) -> Result<usize, Limit> {
        if amount <= self.most { Ok(amount) } else { Err(self) }
    }
}

const fn limit(most: usize, what: &'static str) -> Limit {
    Limit { most, what }
}

pub const NESTING: Limit = limit(1_000, "levels of nesting");
pub const CALL_DEPTH: Limit = limit(1_000, "calls inside one another");
pub const INCLUDES: Limit = limit(1_000, "included files");
pub const FILE_BYTES: Limit = limit(2_500_000_000, "bytes in a file");
pub const NUMBER_BITS: Limit = limit(10_000_000, "bits in a number");
pub const LISTING: Limit = limit(20_000_000, "elements in a sequence, an index set or a set that must be listed");
pub const PARTS: Limit = limit(100_000_000, "parts in one value");
pub const MATRIX_ENTRIES: Limit = limit(50_000_000, "non-zero entries in a matrix");
pub const MATRIX_BYTES: Limit = limit(2_000_000_000, "bytes of long numbers in a matrix");
pub const DATA_EXPONENT: Limit = limit(10_000, "on the exponent of a number in a data file");
pub const TRANSITIONS: Limit = limit(20_000_000, "outcomes of all the actions and observations in a world");
pub const PARAMETER_CASES: Limit =
    limit(5_000, "cases into which one statement splits its parameters, where each closed end is a case");
pub const DEGREE: Limit = limit(5_000, "on the degree of a polynomial whose roots must be found");
pub const HISTORY_STEPS: Limit = limit(10_000_000, "steps in all the histories or plays that must be listed");
pub const MOMENTS: Limit =
    limit(5_000_000, "combinations of a time, a state and the rewards so far, where a long number counts as several");
pub const LEARNER_NUMBERS: Limit = limit(50_000_000, "rewards, weights and beliefs that a learner must hold");
pub const EQUILIBRIA: Limit = limit(1_000_000, "ways to combine the ties of a sophisticated agent");
pub const POLICIES: Limit = limit(100_000, "policies of a tree of histories");
pub const MASSES: Limit = limit(20_000_000, "masses in all the points of a hypothesis");
pub const GENERATORS: Limit = limit(30_000, "points to try in listing the generators of a mixture");
pub const PROGRAM_ENTRIES: Limit = limit(10_000_000, "entries in a linear program");
pub const CERTIFIED_ENTRIES: Limit = limit(1_000_000, "rows and entries in a matrix of a certificate");
pub const CERTIFIED_RANK: Limit = limit(2_000, "on a rank in a certificate");
pub const CERTIFIED_CASES: Limit = limit(10_000, "cases of an `all` or an `any` in a certificate");
pub const CERTIFIED_TOTAL: Limit = limit(3_000_000, "rows and entries in all the matrices of a certificate");
pub const CERTIFIED_BITS: Limit = limit(20_000, "bits in a number of a certificate");
pub const PICTURE_NODES: Limit = limit(80, "nodes in a picture");
pub const PICTURE_ARROWS: Limit = limit(240, "arrows in a picture");
pub const ARBITRARY_PARTS: Limit = limit(2_000, "parts in a map or a subspace that is built from arbitrary ones");
pub const ARBITRARY_CLAIMS: Limit = limit(10_000, "parts in a claim about arbitrary objects, or in its assumptions");
pub const MEMORY: Limit = limit(3, "GB of memory");
pub const MARKING_STEPS: Limit = limit(10_000_000, "steps of evaluation in one statement of a marked sheet");

/// The stack of the thread that runs a file. It is reserved, not used, until a file nests deeply.
pub const STACK_BYTES: usize = 256 << 20;
/// Expressions being evaluated at once, over all open calls. `STACK_BYTES` holds this many.
pub const OPEN_EXPRESSIONS: Limit = limit(20_000, "levels of nesting over all open calls");
