//! Seeded damage to the cases, to data files and to certificates. Whatever comes of it is an answer, never a panic.

use crate::support::{for_seeds, in_repository, json, read};
use belief_verify::audit::audit;
use belief_verify::data::{self, Floats};
use belief_verify::{Input, NoFiles, Options, marking, report, run};
use fastrand::Rng;

/// Those that are quick, and read no other file.
const CASES: [&str; 10] = [
    "ambiguity",
    "appendix_a",
    "appendix_b",
    "category",
    "completeness",
    "covering",
    "diagram_lemmas",
    "ellsberg",
    "influence",
    "newcomb",
];

/// A number is small or past every limit, since a horizon in between is only slow.
const WORDS: [&str; 24] = [
    "0",
    "1",
    "2",
    "-1",
    "(1/2)",
    "(10^30)",
    "{}",
    "[]",
    "\"",
    "(",
    ")",
    ",",
    "-",
    "∘",
    "×",
    "..",
    "=",
    "⊆",
    "true",
    "ker",
    "transpose",
    "span",
    "_",
    "\n",
];

/// Words, and the single characters between them.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len());
        let (token, later) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        rest = later;
    }
    tokens
}

/// Most edits swap a token for one of its own kind, so that the result gets past the parser.
fn mutated(text: &str, rng: &mut Rng) -> String {
    let mut tokens = tokens(text);
    let kind = |token: &str| token.chars().next().map(|first| (first.is_ascii_digit(), first.is_alphabetic()));
    let words: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].starts_with(char::is_alphanumeric)).collect();
    for _ in 0..rng.usize(1..4) {
        let (word, any) = (words[rng.usize(..words.len())], rng.usize(..tokens.len()));
        match rng.usize(..10) {
            0 => tokens[any] = "",
            1 => tokens[any] = WORDS[rng.usize(..WORDS.len())],
            2 | 3 => tokens[word] = WORDS[rng.usize(..8)],
            _ if tokens[word].starts_with(|first: char| first.is_ascii_digit()) => {
                tokens[word] = WORDS[rng.usize(..3)];
            }
            _ => {
                let mut others = std::iter::repeat_with(|| tokens[words[rng.usize(..words.len())]]).take(50);
                tokens[word] = others.find(|other| kind(other) == kind(tokens[word])).unwrap_or("");
            }
        }
    }
    tokens.concat()
}

fn case(name: &str) -> String {
    let text = read(&format!("cases/{name}.bm"));
    text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn input(text: &str) -> Input {
    Input::Text { name: "case.bm".into(), bytes: text.into() }
}

#[test]
fn a_damaged_case_gets_verdicts_or_placed_errors() {
    let (cases, mut with_verdicts, mut with_errors) = (CASES.map(case), 0, 0);
    for_seeds(400, 0, |rng, _| {
        // A sheet has its steps counted, so no edit can make it loop for long.
        let sheet = mutated(&cases[rng.usize(..cases.len())], rng) + "\nlet unanswered = ?";
        let options = Options { explain: true, ..Options::default() };
        let outcome = marking::open(&input(&sheet), &options, &NoFiles).outcome;
        let mut text = report::Text::new(1).explaining(true);
        outcome.events.iter().for_each(|event| drop(text.event(event)));
        assert!(json(&outcome).is_object());
        for error in outcome.errors() {
            assert!(error.quote.is_some() || error.message.contains("case.bm"), "{}\n{sheet}", error.message);
        }
        with_verdicts += usize::from(outcome.claims().next().is_some());
        with_errors += usize::from(outcome.errors().next().is_some());
    });
    assert!(with_verdicts > 100 && with_errors > 100, "{with_verdicts} with verdicts, {with_errors} with errors");
}

#[test]
fn a_damaged_certificate_is_refused_or_audited() {
    let options = Options { certify: true, ..Options::default() };
    let certificates = ["appendix_a", "covering", "diagram_lemmas"].map(|name| {
        let outcome = run(&[input(&case(name))], &options, &NoFiles, &mut |_| ());
        serde_json::to_string(&outcome.certificate.unwrap()).unwrap()
    });
    let mut caught = 0;
    for_seeds(300, 0, |rng, _| match audit(mutated(&certificates[rng.usize(..3)], rng).as_bytes()) {
        Ok(audit) => assert_eq!(audit.findings.len(), audit.certificate.claims.len()),
        Err(error) => caught += usize::from(error.to_string().contains("the evidence is wrong")),
    });
    assert!(caught > 10, "{caught}");
}

#[test]
fn a_damaged_data_file_is_refused_or_has_a_label_for_each_row() {
    let file = |name| std::fs::read(in_repository("cases/foundation_model").join(name)).unwrap();
    let market = b"%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n1 1 0.5\n3 2 -1e2\n".to_vec();
    let (files, mut read, mut refused) = ([file("readout.csv"), file("observations.npy"), market], 0, 0);
    for_seeds(3_000, 0, |rng, _| {
        let mut bytes = files[rng.usize(..files.len())].clone();
        let (at, other) = (rng.usize(..bytes.len().min(200)), bytes[rng.usize(..bytes.len().min(200))]);
        match rng.usize(..4) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, other),
            2 => bytes[at] = other,
            _ => bytes[at] = rng.u8(..),
        }
        match data::read(&bytes, Some(Floats::Exact), None) {
            Ok(data) => {
                assert!(data.row_labels.is_none_or(|labels| labels.len() == data.matrix.height()));
                read += 1;
            }
            Err(_) => refused += 1,
        }
    });
    assert!(read > 100 && refused > 100, "{read} read, {refused} refused");
}
