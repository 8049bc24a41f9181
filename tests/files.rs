//! One test for each `.bm` file in `cases/`, `tests/failing/` and `tests/bad/`: its exit code, and a snapshot of what
//! the command prints. `INSTA_UPDATE=always cargo test --test files` rewrites the snapshots, to be read in the diff.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::{Command, ExitCode};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each folder, with the exit code that its files must give.
const FOLDERS: [(&str, i32); 3] = [("cases", 0), ("tests/failing", 1), ("tests/bad", 2)];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for (folder, code) in FOLDERS {
        let group = folder.trim_start_matches("tests/");
        let stems = stems_in(folder);
        assert!(!stems.is_empty(), "{folder} has no .bm file");
        trials.extend(stems.into_iter().map(|stem| {
            Trial::test(format!("{group}::{stem}"), move || {
                let printed = run(&format!("{folder}/{stem}.bm"), code);
                insta::with_settings!({
                    snapshot_path => format!("snapshots/{group}"),
                    prepend_module_to_snapshot => false,
                    omit_expression => true,
                }, { insta::assert_snapshot!(stem, printed) });
                Ok(())
            })
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn stems_in(folder: &str) -> Vec<String> {
    let names = Path::new(ROOT).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut stems: Vec<_> = names.filter_map(|name| name.to_str()?.strip_suffix(".bm").map(String::from)).collect();
    stems.sort();
    stems
}

fn run(path: &str, code: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_verify"));
    let output = command.arg(path).current_dir(ROOT).env_remove("CLICOLOR_FORCE").output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let printed =
        if stderr.is_empty() { stdout } else { format!("{stdout}──── standard error ────\n{stderr}") };
    assert_eq!(output.status.code(), Some(code), "{printed}");
    printed
}
