//! `--answers`: a class is marked against a sheet with blanks.

use crate::support::{Folder, Printed, finish, in_repository, read};
use serde_json::{Value, json};

fn class(sheet: &str, submissions: &[&str]) -> Folder {
    let folder = Folder::with(&[("sheet.bm", sheet), ("data.csv", "1,2\n3,4\n"), ("secret.csv", "1,2\n3,4\n")]);
    submissions.iter().enumerate().for_each(|(index, text)| folder.write(&format!("class/{index:02}.bm"), text));
    folder
}

fn mark(folder: &Folder, options: &[&str]) -> Printed {
    folder.run(&[&["sheet.bm", "--answers", "class"], options].concat())
}

fn signs(submission: &Value) -> String {
    let signs = json!({"passed": "✓", "failed": "✗", "unknown": "?", "unanswered": "-", "error": "!"});
    submission["marks"].as_array().unwrap().iter().map(|mark| signs[mark.as_str().unwrap()].as_str().unwrap()).collect()
}

/// Each submission comes with its marks, and with words of its error if it must have one.
#[track_caller]
fn assert_marks(sheet: &str, expected: &[(&str, &str, &str)]) {
    let texts: Vec<_> = expected.iter().map(|(text, ..)| *text).collect();
    let document = mark(&class(sheet, &texts), &["--format", "json"]).json();
    assert_eq!(document["errors"], json!([]));
    for (index, (text, marks, words)) in expected.iter().enumerate() {
        let submission = &document["submissions"][index];
        let errors = submission["results"]["errors"].to_string();
        assert_eq!(signs(submission), *marks, "{text}\n{errors}");
        assert!(if words.is_empty() { errors == "[]" } else { errors.contains(words) }, "{text}\n{errors}");
    }
}

#[test]
fn the_exercises_are_marked_as_the_manual_shows() {
    let [sheet, answers] = ["sheet.bm", "answers"].map(|name| in_repository("cases/exercises").join(name));
    let printed = Folder::with(&[]).run(&[sheet.to_str().unwrap(), "--answers", answers.to_str().unwrap()]);
    printed.says(1, "right.bm  ✓ ✓ ✓ ✓ ✓ ✓  6/6\nwrong.bm  ✗ ✗ ✓ ✓ ✗ ✗  2/6");
    let (table, explanations) = printed.stdout.split_once("\n── wrong.bm ──").unwrap();
    assert!(read("docs/marking.md").contains(&format!("```text\n{table}```")), "{table}");
    for words in ["✗ row reduction", "✗ the inverse", "✗ the ambiguity under choices", "scary", "1/3", "1 of 2"] {
        assert!(explanations.contains(words), "{words}: {explanations}");
    }
    assert!(!explanations.contains("Alice") && printed.stderr.is_empty(), "{printed:#?}");
}

#[test]
fn a_blank_or_a_faulty_answer_costs_only_the_claims_that_need_it() {
    let sheet = "let a = ? let b = ? let twice = 2 * b check a = 1 check twice = 4 check true";
    assert_marks(
        sheet,
        &[
            ("let b = a + 1 let a = 1", "✓✓✓", ""),
            ("let a = 1", "✓-✓", ""),
            ("let a = ? let b = 3", "-✗✓", ""),
            ("", "--✓", ""),
            ("let a = 1/0 let b = 2", "!✓✓", "zero"),
            ("let a = b let b = 2", "!✓✓", "unknown name `b`"),
            ("let a = 1 let b = twice", "✓!✓", "unknown name `twice`"),
            ("let a = 1 let b = 2^(10^9)", "✓!✓", "limit"),
        ],
    );
    mark(&class(sheet, &["let a = 1"]), &[]).says(1, "not answered: b");
}

#[test]
fn answers_fill_patterns_functions_and_blanks_in_sections() {
    let sheet = "let (a, b) = ? check a = 1 check b = 2
        section \"s\" { set X = {up, down} let f(x) = ? check f(up) = down }";
    assert_marks(
        sheet,
        &[
            ("let (a, b) = (1, 2) let f(x) = the(X - {x})", "✓✓✓", ""),
            ("let a = 1 let b = a + 1 let f = {up: down}", "✓✓✓", ""),
            ("let (b, _, f) = (2, 0, x => x)", "-✓✗", ""),
            ("let (a, b) = (1, 2, 3)", "!!-", "a sequence of 2"),
        ],
    );
}

#[test]
fn an_answer_must_be_right_for_every_value_of_a_parameter() {
    assert_marks(
        "param γ in [0, 1] let total = ? let n = ? check total = sum(γ^t for t in 0..2) check n * γ ≤ 1",
        &[
            ("let total = 1 + γ + γ^2 let n = 1", "✓✓", ""),
            ("let total = 7/4 let n = 2", "✗✗", ""),
            ("let total = (1 - γ^3) / (1 - γ) let n = γ", "!✓", "γ = 1"),
            ("let n = 1", "-✓", ""),
        ],
    );
}

#[test]
fn an_answer_serves_in_a_theorem() {
    let sheet = "let f = ? theorem \"t\" { set X map A, B : X -> X check ker(A) ⊆ ker(f(A, B)) }";
    assert_marks(sheet, &[("let f(A, B) = B ∘ A", "✓", ""), ("let f(A, B) = A ∘ B", "✗", ""), ("", "-", "")]);
}

#[test]
fn the_arrows_of_a_diagram_get_columns_in_their_place() {
    let sheet = "set X = {x} model M = (X, id(X), id(X)) let A = ? check true diagram D { M -> M : A } check A = [[1]]";
    assert_marks(sheet, &[("", "✓--", ""), ("let A = [[1]]", "✓✓✓", ""), ("let A = [[2]]", "✓✗✗", "")]);
}

#[test]
fn a_submission_changes_nothing_but_blanks() {
    assert_marks(
        "let target = 1 let answer = ? check answer = target",
        &[
            ("let answer = 2 let target = 2", "!", "`target` is not a blank"),
            ("let anwser = 1", "!", "did you mean `answer`?"),
            ("let answer = 1 let answer = 2", "!", "already defined"),
            ("let answer = 1 check true", "!", "only `let`s"),
            ("include \"../sheet.bm\"", "!", "only `let`s"),
            ("set answer = {a}", "!", "only `let`s"),
            ("let _ = 1", "!", "only `let`s"),
            ("let answer = (", "!", "expected"),
            ("let answer = let target = 2; target", "✗", ""),
            ("let answer = 1", "✓", ""),
        ],
    );
}

#[test]
fn an_answer_reads_no_file() {
    let sheet = "param p let get = load let tools = [load] let data(name) = load(name) let own = data(\"data.csv\")
        let f = ? let g = f
        check g(\"secret.csv\") = load(\"data.csv\")";
    let refused = [
        "let f = let A = load(\"../secret.csv\"); _ => A",
        "let f = let A = data(\"secret.csv\"); _ => A",
        "let f(_) = load(\"../secret.csv\")",
        "let f(_) = get(\"../secret.csv\")",
        "let f(_) = data(\"data.csv\")",
        "let f(_) = p * 0 * own + data(\"secret.csv\")",
        "let f = if p = p then data else data",
        "let f = load",
        "let f = tools[0]",
        "let f = data",
    ];
    let refused = refused.map(|text| (text, "!", "cannot read a file"));
    assert_marks(sheet, &[&refused[..], &[("let f(_) = own", "✓", "")]].concat());
    assert_marks(
        "let name = ? check rank(load(name)) = 2",
        &[("let name = \"secret.csv\"", "!", "cannot read a file")],
    );
}

#[test]
fn a_file_that_is_no_text_gets_its_own_error() {
    let folder = class("let a = ? check a = 1", &["", "let a = 1"]);
    folder.write("class/00.bm", b"let a = 1 # caf\xe9");
    mark(&folder, &[]).says(1, "00.bm  !  0/1\n01.bm  ✓  1/1");
    mark(&folder, &[]).says(1, "not UTF-8");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("01.bm", folder.path("class/link.bm")).unwrap();
        mark(&folder, &[]).says(1, "link.bm  !  0/1");
    }
}

#[test]
fn an_endless_answer_runs_out_of_steps() {
    let endless = "any(false for i in 1..10^6 for j in 1..10^6)";
    assert_marks(
        "let f = ? let b = ? check f(1) check b",
        &[
            (&format!("let f(_) = true let b = {endless}"), "✓!", "steps of evaluation"),
            (&format!("let f(_) = {endless} let b = true"), "!✓", "steps of evaluation"),
        ],
    );
}

#[test]
fn endless_work_in_built_ins_runs_out_of_time() {
    let folder = class("let a = ? check a", &["let a = any(sum(1..10^7) = i for i in 1..10^6)"]);
    mark(&folder, &["--seconds", "1"]).says(1, "passes the limit of 1 s");
}

#[test]
fn a_broken_sheet_is_one_error() {
    for (sheet, words) in [
        ("let a = ? check (", "expected"),
        ("let a = ? let b = 1/0 check a = b", "zero"),
        ("let a = ? check a = rnak([[1]])", "did you mean `rank`?"),
        ("param p let a = ? check a = p + rnak([[1]])", "did you mean `rank`?"),
        ("let a = ? check a = 1 check 1 = 2", "whatever the answers"),
        ("let a = 1 check a = 1", "no blank"),
        ("let a = ? show 1", "no claim"),
        ("let a = ? section \"s\" { let a = ? check a = 1 }", "two blanks"),
        ("theorem \"t\" { let a = ? check a = 1 }", "before the `theorem`"),
    ] {
        let folder = class(sheet, &["let a = 1", "let a = 2"]);
        let printed = mark(&folder, &[]);
        printed.says(2, words);
        assert_eq!((printed.stderr.matches("error:").count(), printed.stdout.as_str()), (1, ""), "{printed:#?}");
        let document = mark(&folder, &["--format", "json"]).json();
        assert_eq!((document["errors"].as_array().unwrap().len(), &document["exit_code"]), (1, &json!(2)));
    }
}

#[test]
fn marking_works_with_the_other_options() {
    let sheet = "let n = ? let a = ? check \"double\": a = 2 * n";
    let folder = class(sheet, &["let a = 2 * n"]);
    mark(&folder, &["--set", "n=3"]).says(0, "1 of 1 submission passed");
    mark(&folder, &["--set", "n=3", "--explain"]).says(0, "✓ double");
    mark(&folder, &["--set", "n=3", "--set", "m=1"]).says(2, "no top-level `let`");
    mark(&folder, &["--report", "a.html"]).says(2, "cannot be used with");
    finish(&mut folder.command(&["-", "--answers", "class", "--set", "n=3"]), sheet).says(0, "1/1");
    folder.run(&["class/00.bm", "sheet.bm", "--answers", "class"]).says(2, "one sheet");
    folder.run(&["sheet.bm", "--answers", "nowhere"]).says(2, "cannot read nowhere");
    folder.run(&["sheet.bm", "--answers", "."]).says(2, "but the sheet");
    folder.write("mine.bm", "let n = 1 let a = 2");
    folder.run(&["sheet.bm", "--answers", "."]).says(0, "1 of 1");
    folder.run(&["sheet.bm", "--answers", ".", "--set", "n=3"]).says(1, "`n` is not a blank");
}

#[test]
fn a_deep_witness_costs_only_its_own_claim() {
    let sheet = format!("let x = ? let y = ? check x = 1 check y = 2 check {}y = 3", "not ".repeat(990));
    let answers = format!("let x = {}\"a\"{} let y = 2", "[".repeat(990), "]".repeat(990));
    let folder = Folder::with(&[("sheet.bm", &sheet), ("class/a.bm", &answers)]);
    folder.run(&["sheet.bm", "--answers", "class"]).says(1, "a.bm  ✗ ✓ ✗  1/3");
    folder.run(&["sheet.bm", "--answers", "class", "--format", "json"]).says(1, "\"passed\": 1,");
}
