//! The evidence about agents that learn their reward, as plain data.

use super::{Entry, Excerpt, ShownVector};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LearningWitness {
    /// Each pair of values is that of the action taken, and that of the action wanted.
    Reversal {
        history: History,
        earlier_time: usize,
        taken: String,
        wanted: String,
        earlier_values: [String; 2],
        later_values: [String; 2],
    },
    Rigging {
        history: History,
        action: String,
        weights: ShownVector,
        expected: ShownVector,
    },
    /// Why a process is uninfluenceable.
    Environments {
        environments: Excerpt<Environment>,
    },
    /// Why it is not.
    Contradiction {
        lessons: Vec<Lesson>,
    },
    Contenders {
        contenders: Vec<Contender>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct History {
    pub whole: String,
    pub actions: Excerpt<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Environment {
    pub start: String,
    pub weights: ShownVector,
}

/// The posterior of the environments after a history, and the weights that the agent has learnt there.
#[derive(Clone, Debug, Serialize)]
pub struct Lesson {
    pub history: History,
    pub posterior: ShownVector,
    pub weights: ShownVector,
}

/// A return for which a policy is best, and the values of all the policies for it.
#[derive(Clone, Debug, Serialize)]
pub struct Contender {
    pub policy: String,
    pub r#return: ShownVector,
    pub values: Excerpt<Entry>,
}
