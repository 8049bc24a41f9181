//! Files as editors save them, and the files that the command saves.

use crate::support::{Folder, run_text};

/// Each reads as the text itself.
fn as_saved(text: &str) -> [String; 10] {
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\n\u{feff}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\u{2028}"),
        text.replace(" = ", "\t=\t"),
        text.replace(' ', "\u{a0}"),
        text.replacen("au lait", "au\u{202f}lait", 1),
        text.replace('é', "e\u{301}").replace('∉', "∈\u{338}"),
        text.replacen('é', "e\u{301}", 1),
    ]
}

const DRINKS: &str = "set X = {café, thé, \"au lait\"} # drinks\ncheck \"café\" ∈ X and \"au lait\" ∈ X\n";

#[test]
fn a_file_and_an_include_read_as_the_clean_one() {
    let clean = format!("{DRINKS}check thé ∉ X\ncheck cafe ∈ X\n");
    let folder = Folder::with(&[("a.bm", &clean), ("main.bm", "include \"a.bm\"")]);
    let printed = || ["a.bm", "main.bm"].map(|file| folder.run(&[file])).map(|run| (run.code, run.stdout, run.stderr));
    let expected = printed();
    assert!(expected.iter().all(|(_, results, _)| results.contains("1 passed, 1 failed, 1 not decided, 1 error")));
    for text in as_saved(&clean) {
        folder.write("a.bm", &text);
        assert_eq!(printed(), expected, "{text:?}");
    }
}

#[test]
fn a_submission_and_a_setting_read_as_the_clean_ones() {
    let folder = Folder::with(&[("sheet.bm", &format!("{DRINKS}let réponse = ?\ncheck réponse = X - {{thé}}"))]);
    for text in as_saved("réponse = {café, # black\n \"au lait\"}\n") {
        folder.run(&["sheet.bm", "--set", &text]).says(0, "2 passed");
    }
    for (index, text) in as_saved("# mine\nlet réponse = {café, \"au lait\"}\n").iter().enumerate() {
        folder.write(&format!("class/{index}.bm"), text);
    }
    folder.run(&["sheet.bm", "--answers", "class"]).says(0, "10 of 10");
    folder.run(&["sheet.bm", "--set", "réponse==X"]).says(2, "NAME=EXPR");
}

#[test]
fn a_label_with_a_no_break_space_matches_in_a_data_file() {
    for (in_source, in_data) in [("\u{a0}", " "), (" ", "\u{a0}"), ("\u{a0}", "\u{a0}")] {
        let source = format!("vector v : {{\"a{in_source}b\", \"c\"}} = load(\"v.csv\") check v = [1, 2]");
        let folder = Folder::with(&[("a.bm", &source), ("v.csv", &format!(",weight\nc,2\na{in_data}b,1\n"))]);
        folder.run(&["a.bm"]).says(0, "1 passed");
    }
}

#[test]
fn a_certificate_is_audited_as_an_editor_saves_it() {
    let folder = Folder::with(&[("a.bm", "check rank([[1, 2], [2, 4]]) = 1")]);
    folder.run(&["a.bm", "--certificate", "c.json"]).says(0, "1 passed");
    let pretty = format!("{:#}", serde_json::from_str::<serde_json::Value>(&folder.read("c.json")).unwrap());
    folder.write("c.json", format!("\u{feff}{}", pretty.replace('\n', "\r\n")));
    folder.run(&["audit", "c.json"]).says(0, "1 confirmed");
    assert_eq!(belief_verify::audit::audit(folder.read("c.json").as_bytes()).unwrap().exit_code(), 0);
}

#[test]
fn utf16_is_known_with_and_without_its_mark() {
    let folder = Folder::with(&[("load.bm", "show load(\"a.csv\")")]);
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            for (name, text) in [("a.bm", "check true"), ("a.csv", "1,2"), ("a.json", "{\"version\": 1}")] {
                folder.write(name, Vec::from_iter(format!("{mark}{text}").encode_utf16().flat_map(order)));
            }
            folder.run(&["a.bm"]).says(2, "it looks like UTF-16");
            folder.run(&["load.bm"]).says(2, "with the encoding UTF-8");
            folder.run(&["audit", "a.json"]).says(2, "with the encoding UTF-8");
        }
    }
}

/// Other systems may take the two spellings of an accent for one name.
#[cfg(target_os = "linux")]
#[test]
fn a_path_is_tried_as_it_was_typed_and_then_as_it_reads() {
    for [plain, odd] in [["café", "cafe\u{301}"], ["a b", "a\u{a0}b"]] {
        let folder = Folder::with(&[]);
        for (name, number) in [(plain, 1), (odd, 2)] {
            folder.write(&format!("{name}.bm"), format!("let n = {number}"));
            folder.write(&format!("{name}.csv"), format!("{number}"));
        }
        let run = |text: &str, settings: &[&str]| {
            let text = text.replace("PLAIN", plain).replace("ODD", odd);
            folder.write("main.bm", format!("\u{feff}# \"{odd}\r\nlet quote = \"\\\"#{odd}\"\r\n{text}"));
            folder.run(&[&["main.bm"], settings].concat())
        };
        run(r#"include "ODD.bm" check n = 2 section "" { include "PLAIN.bm" check n = 1 }"#, &[]).says(0, "2 passed");
        run(r#"check load("PLAIN.csv") = [1] check load("ODD.csv") = [2]"#, &[]).says(0, "2 passed");
        run(r#"let data(name) = load(name) check data("ODD.csv") = [2]"#, &[]).says(0, "1 passed");
        run("let name = ? check load(name) = [2]", &["--set", &format!("name=\"{odd}.csv\"")]).says(0, "1 passed");
        run(r#"show [load(name) for name in ["PLAIN.csv", "ODD.csv"]]"#, &[]).says(2, "typed in several ways");
        for extension in ["bm", "csv"] {
            std::fs::remove_file(folder.path(&format!("{odd}.{extension}"))).unwrap();
        }
        run(r#"include "ODD.bm" check n = 1 and load("ODD.csv") = [1]"#, &[]).says(0, "1 passed");
    }
}

#[cfg(unix)]
#[test]
fn a_file_past_the_limit_is_refused_wherever_it_is_named() {
    let folder = Folder::with(&[("sheet.bm", "let x = ? check x"), ("class/big.bm", "")]);
    // The file is one hole, and takes no room.
    std::fs::File::create(folder.path("class/big.bm")).unwrap().set_len(2_500_000_001).unwrap();
    let refusal = "cannot read class/big.bm: this passes the limit of 2500000000 bytes in a file";
    folder.run(&["class/big.bm"]).says(2, refusal);
    folder.run(&["audit", "class/big.bm"]).says(2, refusal);
    folder.run(&["sheet.bm", "--answers", "class"]).says(1, refusal);
    for (text, place) in [("include \"class/big.bm\"", "a.bm:1:9"), ("show load(\"class/big.bm\")", "a.bm:1:11")] {
        folder.write("a.bm", text);
        [refusal, place].into_iter().for_each(|words| folder.run(&["a.bm"]).says(2, words));
    }
    folder.write("a.bm", "check sum(load(\"/dev/stdin\")) = 50000 * 50001 / 2");
    folder.shell("seq 50000 | verify a.bm").says(0, "1 passed");
}

#[test]
fn columns_count_characters_along_a_long_line() {
    // Each claim has 12 characters in 14 bytes.
    let text = format!("# γ\n{}check x {}", "check 1 ≤ 1 ".repeat(500), "check 1 ≤ 1 ".repeat(500));
    let outcome = belief_verify::verify(&text);
    let columns = outcome.claims().take(501).map(|claim| claim.heading.place.column);
    assert!(columns.eq((0..=500).map(|claim| 1 + 12 * claim)));
    let quote = outcome.errors().next().unwrap().quote.as_ref().unwrap();
    assert!(&quote.lines[quote.underline.clone()] == "x" && quote.lines.len() < 2_100);
    run_text(&text).says(2, "example.bm:2:6007\n  |\n  |\n2 | ...");
}

#[test]
fn a_misspelled_keyword_is_named_wherever_its_line_starts() {
    run_text("  chek true").says(2, "did you mean `check`?");
    run_text("theorem \"t\" {\n  asume true\n}").says(2, "did you mean `assume`?");
    run_text("theorem \"(\" { # [\n  assume (true\n  assume true\n}").says(2, "the `(` on line 2 is still open");
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_habit_from_elsewhere_is_told_what_to_write() {
    let folder = Folder::with(&[("sheet.bm", "map A = [[1, 2], [3, 4]] let x = ? check x = x")]);
    for (expression, advice) in [
        ("“a”", "straight quotes"),
        ("\"a”", "straight quotes"),
        ("«a»", "straight quotes"),
        ("‘a’", "straight double quotes"),
        ("1 == 1", "equality is written `=`"),
        ("1 <> 2", "`!=`"),
        ("1 =< 2", "`<=`"),
        ("1 // one", "a comment starts with `#`"),
        ("A.T", "`transpose(A)`"),
        ("A^T", "`transpose(A)`"),
        ("A' @ A", "`transpose(A)`"),
        ("(Gamma => Gamma')(A)", "`transpose(Gamma)`"),
        ("(μ => µ)(1)", "did you mean `μ`?"),
        ("(φ => ϕ)(1)", "did you mean `φ`?"),
        ("True", "`true`"),
        ("[1 2; 3 4]", "separated by `,`"),
        ("1\u{200b}", "invisible"),
    ] {
        run_text(&format!("map A = [[1, 2], [3, 4]] show {expression}")).says(2, advice);
        folder.run(&["sheet.bm", "--set", &format!("x={expression}")]).says(2, advice);
        folder.write("class/a.bm", format!("let x = {expression}"));
        folder.run(&["sheet.bm", "--answers", "class"]).says(1, advice);
    }
    run_text("{\\rtf1\\ansi check true}").says(2, "plain text");
}

#[test]
fn a_file_that_is_not_utf8_is_refused_with_its_line() {
    let folder = Folder::with(&[("main.bm", "include \"class/a.bm\""), ("sheet.bm", "let x = ? check x")]);
    for (bytes, line) in [(&b"let x = true\n# caf\xe9\n"[..], 2), (b"\r\r\n\r\xe9", 4), (&utf16("let x = true"), 1)] {
        folder.write("class/a.bm", bytes);
        for words in [&format!("not UTF-8 text: line {line}"), "save the file with the encoding UTF-8"] {
            folder.run(&["class/a.bm"]).says(2, words);
            folder.run(&["main.bm"]).says(2, words);
            folder.run(&["sheet.bm", "--answers", "class"]).says(1, words);
        }
    }
}

const OUTPUTS: [&str; 2] = ["--report", "--certificate"];

const INPUTS: [(&str, &str); 4] = [
    ("main.txt", "include \"part.txt\" check sum(load(\"v.csv\")) = n"),
    ("part.txt", "let n = 3"),
    ("v.csv", "1\n2\n"),
    ("other.BM", "check true"),
];

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with(&INPUTS);
    for option in OUTPUTS {
        for (name, text) in INPUTS {
            folder.run(&["main.txt", option, &format!("./{name}")]).says(2, "not overwritten");
            // This run ends before it reads anything.
            assert_eq!(folder.run(&["main.txt", "--set", "n=(", option, name]).code, 2);
            assert_eq!(folder.read(name), text);
        }
        folder.run(&["other.BM", option, "v.csv"]).says(2, "may be an input");
        for other in ["{\"name\": \"mine\"}", "<!DOCTYPE html>\n<html lang=\"en\">\n<head>"] {
            folder.write("other", other);
            folder.run(&["main.txt", option, "other"]).says(2, "holds something else");
        }
        folder.run(&["main.txt", option, "-"]).says(2, "/dev/stdout");
        folder.run(&["missing", option, "./missing"]).says(2, "not overwritten");
        assert!(!folder.path("missing").exists());
    }
}

#[test]
fn a_run_with_errors_replaces_an_earlier_report() {
    let folder = Folder::with(&[("a.bm", "check true"), ("b.bm", "check misspelled")]);
    folder.run(&["a.bm", "--report", "page"]).says(0, "1 passed");
    folder.run(&["b.bm", "--report", "page"]).says(2, "unknown name");
    assert!(folder.read("page").contains("misspelled"));
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::with(&[("a.bm", "check true")]);
    for watch in [&[][..], &["--watch"]] {
        folder.run(&[&["a.bm", "--report", "out", "--certificate", "./out"], watch].concat()).says(2, "both name");
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn the_document_and_the_summary_count_a_failed_write() {
    let folder = Folder::with(&[("a.bm", "check true")]);
    for option in OUTPUTS {
        for path in ["missing/out", "a.bm", ".", "new/"] {
            let printed = folder.run(&["a.bm", "--format", "json", option, path]);
            let document = printed.json();
            assert_eq!((printed.code, printed.stderr.as_str()), (2, ""), "{path}");
            assert_eq!([&document["exit_code"], &document["summary"]["errors"]], [2, 1]);
            assert!(document["errors"][0]["message"].as_str().unwrap().contains(path));
            assert!(folder.run(&["a.bm", option, path]).stdout.contains("1 passed, 1 error"));
        }
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_behind_a_link_or_a_redirection() {
    let folder = Folder::with(&INPUTS);
    std::os::unix::fs::symlink("v.csv", folder.path("link")).unwrap();
    for option in OUTPUTS {
        folder.run(&["main.txt", option, "link"]).says(2, "not overwritten");
        folder.shell(&format!("verify - {option} main.txt < main.txt")).says(2, "not overwritten");
    }
    INPUTS.into_iter().for_each(|(name, text)| assert_eq!(folder.read(name), text));
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_what_was_there() {
    let folder = Folder::with(&[("a.bm", &"check rank([[1, 2], [2, 4]]) = 1\n".repeat(50))]);
    std::os::unix::fs::symlink("new", folder.path("link")).unwrap();
    for (option, earlier) in OUTPUTS.into_iter().zip([belief_verify::report::PAGE_START, r#"{"version":1}"#]) {
        std::fs::write(folder.path("old"), earlier).unwrap();
        for name in ["old", "new", "link"] {
            // A cap on the size of files stands in for a full disk.
            folder.shell(&format!("trap '' XFSZ; ulimit -f 1; verify a.bm {option} {name}")).says(2, "cannot write");
        }
        assert_eq!((folder.read("old").as_str(), folder.path("").read_dir().unwrap().count()), (earlier, 3));
    }
    folder.run(&["a.bm", "--report", "link"]).says(0, "50 passed");
    assert!(folder.path("link").is_symlink() && folder.read("new").contains("</html>"));
    folder.run(&["a.bm", "--report", "/dev/stdout"]).says(0, "</html>");
}

#[cfg(unix)]
#[test]
fn no_output_replaces_the_printed_results() {
    for option in OUTPUTS {
        let folder = Folder::with(&[("a.bm", "check true"), ("log", "earlier\n")]);
        folder.shell(&format!("verify a.bm {option} /dev/stdout >> log")).says(2, "where the results are printed");
        assert!(folder.read("log").starts_with("earlier\n✓"));
    }
}

#[cfg(unix)]
#[test]
fn a_report_on_a_pipe_has_its_claims() {
    let folder = Folder::with(&[]);
    folder.shell("echo 'check 1 = 2' | verify /dev/stdin --report page").says(1, "1 failed");
    assert!(folder.read("page").contains("1 failed"));
}
