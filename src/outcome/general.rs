//! The evidence for a claim about arbitrary objects.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum General {
    Proof(Vec<ProofPart>),
    Counterexample(Counterexample),
}

/// The proof of one inclusion or one equation of maps.
#[derive(Clone, Debug, Serialize)]
pub struct ProofPart {
    /// The source that it belongs to. An equality of subspaces, for one, has two parts.
    pub claim: String,
    pub steps: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Counterexample {
    /// The sets that are not empty.
    pub sizes: Vec<SetSize>,
    /// The vectors, maps and subspaces that are not 0.
    pub values: Vec<Assignment>,
    /// Source that can stand in place of the theorem. It checks the assumptions and refutes the claim.
    pub section: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct SetSize {
    pub name: String,
    pub size: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Assignment {
    pub name: String,
    /// As source.
    pub value: String,
}
