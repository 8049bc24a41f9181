//! `verify example [NAME]`

use super::Failure;
use super::outputs::Printer;
use belief_verify::data::{self, Floats};
use belief_verify::report::Channel;

#[derive(clap::Args)]
pub struct Example {
    /// The case to print, as one text that reads no file
    name: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no example `{0}`: did you mean `{1}`?")]
    Misspelled(String, &'static str),
    #[error("there is no example `{0}`: `verify example` lists them")]
    Unknown(String),
    #[error("the bundled file {0} cannot be read")]
    Unbundled(String),
}

struct Case {
    name: &'static str,
    text: &'static str,
    summary: &'static str,
}

macro_rules! cases {
    ($($name:literal $summary:literal,)*) => {
        &[$(Case { name: $name, text: include_str!(concat!("../../cases/", $name, ".bm")), summary: $summary }),*]
    };
}

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_bytes!(concat!("../../cases/", $path)))),*] };
}

/// Each topic, with its cases.
const TOPICS: &[(&str, &[Case])] = &[
    (
        "Belief models (Lang and Forré)",
        cases![
            "conceptual_examples" "Section 2.8: Alice's stories and a code review. Start here",
            "ambiguity" "Sections 2.1 to 2.6: belief models and their ambiguity",
            "completeness" "Theorem 2.11 and Proposition 2.14: complete and faithful models",
            "covering" "Sections 3.1 and 3.2: covering, morphisms and translations",
            "hand_and_button" "Section 3.3: symmetry removes an ambiguity",
            "foundation_model" "Section 3.4: sentence embeddings as the covering model",
            "appendix_a" "The linear algebra that the paper uses",
            "appendix_b" "Balanced models, and feedback by choices",
            "appendix_c" "Sixteen models, their morphisms and their ambiguities",
            "appendix_c_tables" "Exact figures for the sixteen models",
            "category" "Appendix C: the category laws and the matrix elements",
            "appendix_d" "The details of the hand and the button",
            "appendix_e" "Three approaches to oversight",
            "grid_sizes" "The hand and the button at other sizes and horizons",
            "large_grid" "The same world with up to millions of trajectories",
            "long_horizon" "The same world with 10^70 trajectories, by spanning rows",
            "late_surprises" "Ambiguities that change only at a long horizon",
        ],
    ),
    (
        "Theorems about all linear maps",
        cases![
            "theorems" "The general results of the paper",
            "appendix_c_general" "Appendix C for every MDP and all beliefs",
            "diagram_lemmas" "Lemmas of linear and homological algebra",
        ],
    ),
    (
        "Partial observation and reward learning",
        cases![
            "hidden_error" "An agent that may hide a failed installation",
            "hiding_contends" "Whether that ambiguity changes the best policy",
            "cooking_and_washing" "Armstrong's robot, which can pick what it learns",
            "influence" "Learning that can be rigged, influenced, or neither",
            "policy_dependent" "Learning that depends on the policy",
            "chore_grid" "A large world for a reward learner",
        ],
    ),
    (
        "Infra-Bayes",
        cases![
            "ellsberg" "Ellsberg's urn, and the order on a-measures",
            "newcomb" "Newcomb's problem",
            "counterfactual_mugging" "Updates and decisions on one problem",
            "infra_updates" "Diffractor's results on updates, on two small trees",
            "complete_class" "The weak complete class theorem",
            "many_policies" "A hypothesis with 2^n policies",
        ],
    ),
    (
        "To save as files, for `verify sheet.bm --answers answers`",
        cases![
            "exercises/sheet" "Exercises on the paper, with blanks",
            "exercises/answers/right" "A submission that passes",
            "exercises/answers/wrong" "A submission with four common slips",
        ],
    ),
];

/// What the cases include or load.
const PARTS: &[(&str, &[u8])] = files![
    "hand_and_button.bm",
    "parts/dimensions.bm",
    "parts/dust.bm",
    "parts/grid.bm",
    "foundation_model/observations.npy",
    "foundation_model/observations_blind.npy",
    "foundation_model/readout.csv",
    "foundation_model/trajectories.npy",
];

impl Example {
    pub fn run(&self, printer: &mut Printer) -> Result<u8, Failure> {
        let text = match &self.name {
            None => list(),
            Some(name) => self_contained(find(name)?.text)?,
        };
        printer.print(Channel::Data, &text);
        Ok(0)
    }
}

fn all() -> impl Iterator<Item = &'static Case> {
    TOPICS.iter().flat_map(|(_, cases)| *cases)
}

pub fn names() -> Vec<&'static str> {
    all().map(|case| case.name).collect()
}

fn list() -> String {
    let width = all().map(|case| case.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (topic, cases) in TOPICS {
        text += &format!("{topic}\n");
        text.extend(cases.iter().map(|case| format!("  {:width$}  {}\n", case.name, case.summary)));
        text += "\n";
    }
    text + "Print one with `verify example NAME`, and check it with `verify example NAME | verify -`.\n"
}

fn find(typed: &str) -> Result<&'static Case, Error> {
    let name = typed.trim_start_matches("cases/").trim_end_matches(".bm");
    all().find(|case| case.name == name).ok_or_else(|| {
        let name = name.to_lowercase();
        let edits = |case: &&Case| strsim::osa_distance(case.name, &name);
        let is_near = |case: &&Case| edits(case) * 3 <= name.len() || (name.len() > 2 && case.name.contains(&name));
        match all().filter(is_near).min_by_key(edits) {
            Some(nearest) => Error::Misspelled(typed.into(), nearest.name),
            None => Error::Unknown(typed.into()),
        }
    })
}

fn part(path: &str) -> Result<&'static [u8], Error> {
    let found = PARTS.iter().find(|(known, _)| *known == path);
    found.map(|(_, bytes)| *bytes).ok_or_else(|| Error::Unbundled(path.into()))
}

/// Writes out each `include` and `load`. In the bundled cases, each is the last thing on its line.
fn self_contained(source: &str) -> Result<String, Error> {
    let mut text = String::new();
    for line in source.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let indented = |line: &str| format!("{indent}{line}").trim_end().to_owned() + "\n";
        let quoted_after =
            |opening| line.split_once(opening).and_then(|(start, rest)| Some((start, rest.split_once('"')?)));
        if let Some((_, (path, _))) = quoted_after("include \"").filter(|(start, _)| *start == indent) {
            let included = self_contained(&String::from_utf8_lossy(part(path)?))?;
            text.extend(format!("# Start of {path}\n{included}# End of {path}").lines().map(indented));
        } else if let Some((start, (path, _))) = quoted_after("= load(\"") {
            let (start, rows) = (start.trim_start(), rows_of(path)?);
            let written = format!("# The numbers in {path}, exactly as stored.\n{start}= [\n{rows}]");
            text.extend(written.lines().map(indented));
        } else {
            text += &format!("{line}\n");
        }
    }
    Ok(text)
}

/// The bundled data files are in the order of their index sets, so their labels can go.
fn rows_of(path: &str) -> Result<String, Error> {
    let data = data::read(part(path)?, Some(Floats::Exact), None).map_err(|_| Error::Unbundled(path.into()))?;
    let row = |row: usize| {
        let mut entries = vec!["0".to_owned(); data.matrix.width()];
        data.matrix.row(row).iter().for_each(|(column, entry)| entries[column] = entry.to_string());
        format!("  [{}],\n", entries.join(", "))
    };
    Ok((0..data.matrix.height()).map(row).collect())
}
