//! Why a claim is true or false, as plain data.

use super::{Excerpt, InfraWitness, LearningWitness, Shown, ShownVector};
use serde::Serialize;

/// A claim or a part of one, with its truth and the reason.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub claim: String,
    pub line: usize,
    pub holds: bool,
    pub because: Option<Box<Witness>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Hint>,
}

/// A common slip that accounts for a false comparison. `at` is an index as it would be written, such as `[y][x]`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Hint {
    Transposed,
    /// The other side is the kernel or the image of the transpose.
    OfTranspose {
        space: String,
    },
    OtherOrder {
        composition: String,
    },
    Negated,
    Sign {
        at: Option<String>,
    },
    SignOfMember {
        at: String,
    },
    Reversed,
    /// The matrices of a `~>` step are row-equivalent.
    SeveralSteps,
    Rounded {
        at: Option<String>,
        decimal: String,
        exact: String,
    },
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Witness {
    /// Each link of a chain.
    Links {
        links: Vec<Finding>,
    },
    /// The operands that decide a `not`, `and`, `or` or `implies`.
    Operands {
        operands: Vec<Finding>,
    },
    /// The element that decides an `all` or an `any`.
    Instance {
        bindings: Vec<Binding>,
        finding: Finding,
    },
    /// No element decides it. The first stands as an example.
    Exhausted {
        count: usize,
        example: Option<Box<Witness>>,
    },

    Values {
        sides: Vec<Side>,
    },
    Same {
        value: Shown,
    },
    Lengths {
        names: [String; 2],
        lengths: [usize; 2],
    },
    Dimensions {
        names: [String; 2],
        dimensions: [usize; 2],
    },
    /// An element, or a key, that one side has and the other lacks.
    MissingElement {
        element: String,
        inside: Option<String>,
        outside: String,
    },
    /// A vector that one side has and the other lacks. `source` is what the side's map sends to it.
    MissingVector {
        vector: ShownVector,
        source: Option<ShownVector>,
        inside: Option<String>,
        outside: String,
        equation: Option<Equation>,
    },
    /// One of the vectors of a `span`, counted from 1, that the other side lacks.
    StrayVector {
        number: usize,
        vector: ShownVector,
        outside: String,
        equation: Option<Equation>,
    },
    /// All the vectors of a `span` lie in the other side, and do not reach this one.
    MissingDirection {
        vector: ShownVector,
        inside: String,
        dimensions: [usize; 2],
    },
    /// The map that shows a property of models to hold.
    Criterion {
        criterion: Criterion,
        map: Shown,
    },
    Elimination {
        start: String,
        steps: Vec<EliminationStep>,
    },
    UnequalVectors {
        names: [String; 2],
        gap: Gap,
    },
    UnequalMaps {
        names: [String; 2],
        input: ShownVector,
        gap: Gap,
    },
    /// The nearest operation, and the first entry that it does not explain. Rows count from 1.
    RowStep {
        operation: RowOperation,
        slip: Option<Gap>,
    },

    Incomplete {
        dimension: usize,
        reward: ShownVector,
        observations: usize,
        r#return: ShownVector,
        remedy: Excerpt<String>,
    },
    /// A reward whose return is too long for its feedback. The lengths are those of the return and the
    /// feedback, and `factor` is their ratio rounded down, unless the feedback is zero.
    Amplified {
        reward: ShownVector,
        feedback: ShownVector,
        r#return: ShownVector,
        squared_lengths: [String; 2],
        factor: Option<String>,
    },
    Unfaithful {
        reward: ShownVector,
        trajectories: usize,
        feedback: ShownVector,
    },
    NotCovered {
        covering: String,
        covered: String,
        reward: ShownVector,
        r#return: ShownVector,
        feedback: ShownVector,
        equation: Option<Equation>,
    },
    /// The first condition of a morphism fails.
    InvalidImage {
        models: [String; 2],
        reward: ShownVector,
        image: ShownVector,
        equation: Option<Equation>,
    },
    /// The second or the third condition of a morphism fails.
    NotPreserved {
        part: Part,
        models: [String; 2],
        reward: ShownVector,
        image: ShownVector,
        gap: Gap,
    },
    /// The row `label` of the first model is not translated into that of the second.
    NotTranslated {
        part: Part,
        models: [String; 2],
        label: String,
        gap: Gap,
    },
    /// One row that sums to zero, or two whose sums differ.
    RowSums {
        part: Option<Part>,
        rows: Vec<RowSum>,
    },
    ConstantsInvalid {
        equation: Option<Equation>,
    },
    PathsDiffer {
        paths: [Vec<String>; 2],
        arrows: [Vec<String>; 2],
        input: ShownVector,
        gap: Gap,
        agree_on_valid_rewards: bool,
    },
    /// A vector that a map sends to zero, and what a second map, if any, sends it to.
    InKernel {
        map: String,
        vector: ShownVector,
        other: Option<Side>,
    },
    #[serde(untagged)]
    Learning(LearningWitness),
    #[serde(untagged)]
    Infra(InfraWitness),
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    Completeness,
    Faithfulness,
    Covering,
}

#[derive(Clone, Debug, Serialize)]
pub struct EliminationStep {
    pub operation: RowOperation,
    /// As source.
    pub result: String,
}

/// Which of a model's two maps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Ontology,
    Belief,
}

#[derive(Clone, Debug, Serialize)]
pub struct Binding {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Side {
    pub name: String,
    pub value: Shown,
}

/// The first entry at which two things differ, and at how many they do.
#[derive(Clone, Debug, Serialize)]
pub struct Gap {
    pub at: String,
    pub values: [String; 2],
    pub count: usize,
}

/// An equation `Σ coefficient · vector[label] = required` that a set satisfies, and the witness's sum.
#[derive(Clone, Debug, Serialize)]
pub struct Equation {
    pub terms: Excerpt<Term>,
    pub required: String,
    pub found: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Term {
    pub coefficient: String,
    /// Where the equation is about a return and its feedback: which of the two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    pub label: String,
    /// The witness's entry there.
    pub entry: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct RowSum {
    pub row: String,
    pub sum: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RowOperation {
    Swap { rows: [String; 2] },
    Scale { rows: Vec<RowChange> },
    Add { source: String, rows: Vec<RowChange> },
}

#[derive(Clone, Debug, Serialize)]
pub struct RowChange {
    pub row: String,
    pub factor: String,
}
