//! The command as a user or a script meets it.

use crate::support::{Folder, finish, json, read, run_text};
use belief_verify::verify;
use serde_json::json;
use std::io::Write;

#[test]
fn the_exit_code_is_the_first_that_applies() {
    for (text, code) in [
        ("check true", 0),
        ("refute false", 0),
        ("show 1", 0),
        ("check true check false", 1),
        ("refute true", 1),
        ("check false check nothing", 2),
        ("check true let x = 1/0", 2),
        ("check (", 2),
        ("let x = 1", 2),
        ("", 2),
    ] {
        assert_eq!(run_text(text).code, code, "{text}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::with(&[("a.bm", "check true")]);
    folder.run(&[]).says(2, "Usage");
    folder.run(&["a.bm", "--format", "xml"]).says(2, "json");
    folder.run(&["a.bm", "--sett", "x=1"]).says(2, "--set");
    folder.run(&["a.bm", "--set", "x"]).says(2, "NAME=EXPR");
    folder.run(&["missing.bm"]).says(2, "cannot read missing.bm");
    folder.run(&["drwa", "a.bm", "D"]).says(2, "did you mean `draw`?");
    for memory in ["0", "0.5", "4GB"] {
        folder.run(&["a.bm", "--memory", memory]).says(2, "a whole number of gigabytes");
    }
    folder.run(&["--help"]).says(0, "Exit codes");
    folder.run(&["help"]).says(0, "Exit codes");
    folder.run(&["help", "draw"]).says(0, "verify draw c.bm");
    folder.run(&["--version"]).says(0, env!("CARGO_PKG_VERSION"));
}

#[test]
fn json_gives_each_claim_its_place_verdict_and_witness() {
    let text = "check \"sum\": 1 + 1 = 2\n\nsection \"s\" { check 1/3 = 0.5 }\nrefute 1 = 2\nshow \"x\": -6/8";
    let printed = Folder::with(&[("a.bm", text)]).run(&["a.bm", "--format", "json"]);
    let document = printed.json();
    assert_eq!((printed.code, printed.stderr.as_str()), (1, ""));
    assert_eq!([&document["version"], &document["exit_code"]], [1, 1]);
    let claims = document["claims"].as_array().unwrap().iter();
    let claims: Vec<_> = claims.map(|c| json!([c["file"], c["line"], c["label"], c["kind"], c["verdict"]])).collect();
    let expected = json!([
        ["a.bm", 1, "sum", "check", "passed"],
        ["a.bm", 3, null, "check", "failed"],
        ["a.bm", 4, null, "refute", "passed"],
    ]);
    assert_eq!(json!(claims), expected);
    let sides = &document["claims"][1]["witness"]["because"]["sides"];
    assert_eq!([&sides[0]["value"]["value"], &sides[1]["value"]["value"]], ["1/3", "1/2"]);
    assert_eq!(document["shows"][0]["value"], json!({"kind": "number", "value": "-3/4"}));
    insta::assert_snapshot!(printed.stdout);
}

#[test]
fn json_holds_the_errors_too() {
    let folder = Folder::with(&[("a.bm", "let x = 1/0\ncheck x = 1\ncheck true"), ("b.bm", "check (")]);
    for file in ["a.bm", "b.bm", "missing.bm"] {
        let printed = folder.run(&[file, "--format", "json"]);
        assert_eq!((printed.code, printed.stderr.as_str()), (2, ""));
        assert_eq!(printed.json()["errors"].as_array().unwrap().len(), 1, "{printed:?}");
    }
    let claims = &folder.run(&["a.bm", "--format", "json"]).json()["claims"];
    assert_eq!([&claims[0]["verdict"], &claims[0]["blocked_by"], &claims[1]["verdict"]], ["error", "x", "passed"]);
}

#[test]
fn set_replaces_a_top_level_let() {
    let text = "let γ = 1/0\nlet n = 1\ncheck γ * n = 9/10\nsection \"inner\" { let γ = 5 let k = 1 check γ = 5 }";
    let folder = Folder::with(&[("a.bm", text)]);
    folder.run(&["a.bm", "--set", "γ=0.9"]).says(0, "2 passed");
    folder.run(&["a.bm", "--set", "γ=0.3", "--set", "n=if 1 = 1 then 3 else 0"]).says(0, "2 passed");
    folder.run(&["a.bm", "--set", "γ=1"]).says(1, "1 failed");
    folder.run(&["a.bm", "--set", "γ=0.9", "--set", "typo=1"]).says(2, "typo");
    folder.run(&["a.bm", "--set", "γ=0.9", "--set", "k=1"]).says(2, "no top-level `let`");
    folder.run(&["a.bm", "--set", "γ=0.9", "--set", "γ=1"]).says(2, "set twice");
    folder.run(&["a.bm", "--set", "γ=1 +"]).says(2, "expected");
    folder.run(&["a.bm", "--set", "γ=0.9 check true"]).says(2, "expected");
}

#[test]
fn a_blank_must_be_filled() {
    let folder = Folder::with(&[("a.bm", "set X = {a, b}\nlet answer = ?\ncheck answer = X - {a}")]);
    folder.run(&["a.bm"]).says(2, "the blank `answer` is not filled");
    folder.run(&["a.bm", "--set", "answer={b}"]).says(0, "1 passed");
    folder.run(&["a.bm", "--set", "answer={a}"]).says(1, "1 failed");
}

#[test]
fn a_folder_stands_for_its_bm_files_each_in_its_own_scope() {
    let good = "let x = 1 check x = 1";
    let files = [("d/b.bm", good), ("d/a.bm", good), ("d/.c.bm", "("), ("d/notes.txt", "("), ("d/deep/c.bm", "(")];
    let folder = Folder::with(&files);
    let document = folder.run(&["d", "--format", "json"]).json();
    let names = document["claims"].as_array().unwrap().iter().map(|claim| claim["file"].as_str().unwrap());
    assert_eq!(names.map(|name| name.replace('\\', "/")).collect::<Vec<_>>(), ["d/a.bm", "d/b.bm"]);
    assert_eq!(document["exit_code"], 0);
    folder.write("other/notes.txt", "");
    folder.run(&["other"]).says(2, "has no .bm file");
}

#[test]
fn a_bad_file_does_not_stop_the_next() {
    let printed = Folder::with(&[("a.bm", "check ("), ("b.bm", "check \"reached\": true")]).run(&["a.bm", "b.bm"]);
    printed.says(2, "a.bm");
    assert!(printed.stdout.contains("✓ reached"), "{printed:?}");
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with(&[("x.bm", "let x = 2")]);
    finish(&mut folder.command(&["-"]), "include \"x.bm\" check x = 2").says(0, "1 passed");
    finish(&mut folder.command(&["-"]), "\ncheck false").says(1, "<stdin>:2");
}

#[test]
fn includes_are_relative_to_the_file_that_names_them() {
    let folder = Folder::with(&[
        ("main.bm", "section \"a\" { include \"lib/one.bm\" check x = 3 }\nsection \"b\" { include \"lib/one.bm\" }"),
        ("lib/one.bm", "include \"two.bm\"\nlet x = y + 1"),
        ("lib/two.bm", "let y = 2\ncheck y = 2"),
        ("two.bm", "check false"),
        ("loop.bm", "include \"lib/back.bm\" check true"),
        ("lib/back.bm", "include \"../loop.bm\""),
        ("twice.bm", "include \"lib/two.bm\" let y = 3"),
        ("lost.bm", "include \"nowhere.bm\" check true"),
    ]);
    folder.run(&["main.bm"]).says(0, "3 passed");
    folder.run(&["main.bm"]).says(0, "two.bm:2");
    folder.run(&["loop.bm"]).says(2, "includes itself");
    folder.run(&["twice.bm"]).says(2, "`y` is already defined");
    folder.run(&["lost.bm"]).says(2, "cannot read nowhere.bm");
}

#[test]
fn there_is_no_colour_in_a_pipe_or_under_no_color() {
    let folder = Folder::with(&[("a.bm", "check true check false check nothing")]);
    let coloured = |variables: &[(&str, &str)]| {
        let printed = finish(folder.command(&["a.bm"]).envs(variables.iter().copied()), "");
        [printed.stdout, printed.stderr].map(|text| text.contains('\x1b'))
    };
    assert_eq!(coloured(&[]), [false; 2]);
    // Forcing colour stands in for a terminal.
    assert_eq!(coloured(&[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
}

#[test]
fn a_closed_pipe_leaves_the_verdict_as_it_is() {
    let folder = Folder::with(&[]);
    for format in ["text", "json"] {
        for (claim, code) in [("check true\n", 0), ("check false\n", 1)] {
            let mut child = folder.command(&["-", "--format", format]).spawn().unwrap();
            // The command waits for its input, so the pipe is closed before it prints.
            drop(child.stdout.take());
            child.stdin.take().unwrap().write_all(claim.repeat(100).as_bytes()).unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.code(), &output.stderr[..]), (Some(code), &[][..]));
        }
    }
}

/// Puts the characters in a claim's label, a witness, a shown value and the source line of an error.
fn assert_never_printed(controls: &str) {
    let label = format!("a{controls}b");
    let text = "check \"@\": \"@\" ∈ {1}\nshow {\"@\": 1}\ncheck {1: 1}[\"@\"] = 1".replace('@', &label);
    let folder = Folder::with(&[("a.bm", &text)]);
    // With colour off, escape sequences are stripped on the way out, which would hide a leak.
    let printed = finish(folder.command(&["a.bm"]).env("CLICOLOR_FORCE", "1"), "");
    printed.says(2, "no key");
    assert!(!printed.stdout.contains(controls) && !printed.stderr.contains(controls), "{printed:#?}");
    assert_eq!(folder.run(&["a.bm", "--format", "json"]).json()["claims"][0]["label"], label);
}

#[test]
fn ascii_control_characters_never_reach_the_terminal() {
    ["\x1b[2J", "\x07", "\x08", "\x7f"].into_iter().for_each(assert_never_printed);
}

/// Some terminals read U+009B as `ESC [`.
#[test]
fn latin_1_control_characters_never_reach_the_terminal() {
    assert_never_printed("\u{9b}");
}

#[test]
fn the_homework_is_blamed_for_its_second_step_alone() {
    let claims = &json(&verify(&read("tests/failing/homework.bm")))["claims"];
    let links = claims[0]["witness"]["because"]["links"].as_array().unwrap();
    let links: Vec<_> = links.iter().map(|link| json!([link["line"], link["holds"]])).collect();
    assert_eq!(json!(links), json!([[7, true], [8, false], [9, true], [10, true]]));
    assert_eq!(claims[1]["verdict"], "passed");
}

#[test]
fn a_report_changes_nothing_that_is_printed() {
    let folder = Folder::with(&[]);
    for case in ["hiding_contends", "conceptual_examples"] {
        folder.write("a.bm", read(&format!("cases/{case}.bm")));
        for format in ["text", "json"] {
            let run = |options: &[&str]| folder.run(&[&["a.bm", "--format", format], options].concat()).stdout;
            assert_eq!(run(&["--report", "a.html"]), run(&[]));
            assert_eq!(run(&["--report", "a.html", "--explain"]), run(&["--explain"]));
        }
    }
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_help_run_outside_the_checkout() {
    for subcommand in [&[][..], &["draw"], &["audit"], &["example"]] {
        let folder = Folder::with(&[]);
        let help = folder.run(&[subcommand, &["--help"]].concat()).stdout;
        let examples = help.split_once("Examples:\n").unwrap().1.split("\n\n").next().unwrap();
        let script: Vec<_> = examples.lines().filter(|line| !line.contains("--watch")).collect();
        let printed = folder.shell(&format!("set -e\n{}", script.join("\n")));
        assert_eq!((printed.code, printed.stderr.as_str()), (0, ""), "{examples}");
    }
}

#[test]
fn completions_offer_the_options_and_the_public_subcommands() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let printed = folder.run(&["completions", shell]);
        ["certificate", "draw", "audit", "example"].into_iter().for_each(|word| printed.says(0, word));
        assert!(!printed.stdout.contains("mark-one"), "{shell}");
    }
    folder.run(&["completions", "bash"]).says(0, "newcomb");
    folder.run(&["completions", "csh"]).says(2, "bash");
    folder.run(&["completions", "--help"]).says(0, "Examples");
}
