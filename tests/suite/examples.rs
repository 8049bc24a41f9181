//! `verify example`

use crate::support::{Folder, finish, in_repository, read};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn listed() -> BTreeSet<String> {
    let list = Folder::with(&[]).run(&["example"]).stdout;
    let entries = list.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    entries.map(|(name, _summary)| name.into()).collect()
}

/// The `.bm` files under a folder of `cases/`, but for the parts that others include.
fn cases_in(prefix: &str) -> Vec<String> {
    let entries = in_repository("cases").join(prefix).read_dir().unwrap().map(Result::unwrap);
    let names = |entry: std::fs::DirEntry| match format!("{prefix}{}", entry.file_name().display()) {
        name if name == "parts" => Vec::new(),
        name if entry.path().is_dir() => cases_in(&format!("{name}/")),
        name => name.strip_suffix(".bm").map(String::from).into_iter().collect(),
    };
    entries.flat_map(names).collect()
}

fn findings(document: &Value) -> Vec<Value> {
    let entries = ["claims", "shows"].into_iter().flat_map(|kind| document[kind].as_array().unwrap());
    entries.map(|entry| json!([entry["sections"], entry["text"], entry["verdict"], entry["value"]])).collect()
}

#[test]
fn the_list_is_that_of_the_cases() {
    assert_eq!(listed(), cases_in("").into_iter().collect());
}

/// One that is printed unchanged is run where the cases are.
#[test]
fn each_example_is_its_case_or_gives_the_same_results_with_no_files() {
    let folder = Folder::with(&[]);
    for name in listed() {
        let (printed, path) = (folder.run(&["example", &name]), format!("cases/{name}.bm"));
        assert!(printed.code == 0 && !printed.stdout.contains("include \"") && !printed.stdout.contains("load("));
        if printed.stdout != read(&path) {
            let piped = finish(&mut folder.command(&["-", "--format", "json"]), &printed.stdout);
            let original = folder.run(&[in_repository(&path).to_str().unwrap(), "--format", "json"]);
            assert_eq!((piped.code, findings(&piped.json())), (0, findings(&original.json())), "{name}");
        }
    }
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let folder = Folder::with(&[]);
    folder.run(&["example", "newcombe"]).says(2, "did you mean `newcomb`?");
    folder.run(&["example", "Appendix-C"]).says(2, "did you mean `appendix_c`?");
    folder.run(&["example", "exercises"]).says(2, "did you mean `exercises/sheet`?");
    folder.run(&["example", "zzz"]).says(2, "`verify example` lists them");
    folder.run(&["example", "cases/newcomb.bm"]).says(0, "Newcomb");
}
