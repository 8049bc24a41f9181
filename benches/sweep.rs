//! Times each topic of the language at two sizes, through the library and through the command, and then the
//! other uses of the command. `cargo bench` prints the tables of docs/performance.md.
//!
//! A file in `benches/sweep/` starts with a comment that gives its two values of `n`.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use belief_verify::{Input, NoFiles, Options, Setting, run};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The best of three runs, or one if it is slow.
fn timed(mut work: impl FnMut()) -> String {
    let mut best = Duration::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        work();
        best = best.min(start.elapsed());
        if best.as_secs() >= 2 {
            break;
        }
    }
    format!("{}.{} ms", best.as_millis(), best.as_micros() % 1000 / 100)
}

fn command(arguments: &[&str]) -> String {
    timed(|| {
        let output = Command::new(env!("CARGO_BIN_EXE_verify")).args(arguments).current_dir(ROOT).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{arguments:?}: {output:?}");
    })
}

fn topic(path: &Path) {
    let text = std::fs::read_to_string(path).unwrap();
    for size in text.lines().next().unwrap().split(' ').skip(1) {
        let inputs = [Input::Text { name: path.into(), bytes: text.clone().into() }];
        let options =
            Options { settings: vec![Setting { name: "n".into(), expression: size.into() }], ..Options::default() };
        let library = timed(|| assert_eq!(run(&inputs, &options, &NoFiles, &mut |_| ()).exit_code(), 0, "{path:?}"));
        let whole = command(&[path.to_str().unwrap(), "--set", &format!("n={size}")]);
        println!("| {} | {size} | {library} | {whole} |", path.file_stem().unwrap().display());
    }
}

fn main() {
    println!("| Topic | n | Library | Command |\n|---|--:|--:|--:|");
    let mut paths: Vec<_> =
        Path::new(ROOT).join("benches/sweep").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().for_each(|path| topic(path));

    println!("\n| Use | `hand_and_button.bm` | `appendix_c.bm` | `appendix_d.bm` |\n|---|--:|--:|--:|");
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, case: &str| folder.path().join(format!("{case}.{name}")).display().to_string();
    for usage in [
        "FILE",
        "FILE --format json",
        "FILE --explain",
        "FILE --report html",
        "FILE --certificate cert",
        "audit cert",
        "draw FILE Γ",
    ] {
        let times = ["hand_and_button", "appendix_c", "appendix_d"].map(|case| {
            let argument = |word| match word {
                "FILE" => format!("cases/{case}.bm"),
                "html" | "cert" => written(word, case),
                _ => word.into(),
            };
            let arguments: Vec<String> = usage.split(' ').map(argument).collect();
            command(&Vec::from_iter(arguments.iter().map(String::as_str)))
        });
        println!("| `{usage}` | {} |", times.join(" | "));
    }
    for usage in [
        "draw cases/appendix_c.bm C4",
        "cases/exercises/sheet.bm --answers cases/exercises/answers",
        "example appendix_c",
    ] {
        println!("\n`{usage}`: {}", command(&Vec::from_iter(usage.split(' '))));
    }
}
