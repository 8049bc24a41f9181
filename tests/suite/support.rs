//! Ways to run a program: through the library, in tables of snippets, and as the command.

use belief_verify::outcome::Outcome;
use belief_verify::{report, verify};
use fastrand::Rng;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap().replace("\r\n", "\n")
}

pub fn json(outcome: &Outcome) -> serde_json::Value {
    serde_json::from_str(&report::json(outcome).unwrap()).unwrap()
}

/// The errors and the claims that did not pass, for a failure message.
pub fn complaints(outcome: &Outcome) -> String {
    let errors = outcome.errors().map(|error| format!("{} ({})", error.message, error.hint.as_deref().unwrap_or("")));
    let failed = outcome.claims().filter(|claim| claim.verdict == belief_verify::outcome::Verdict::Failed);
    errors.chain(failed.map(|claim| format!("failed: {}", claim.heading.text))).collect::<Vec<_>>().join("; ")
}

#[track_caller]
pub fn must_pass(program: &str) -> Outcome {
    let outcome = verify(program);
    assert_eq!(outcome.exit_code(), 0, "{program}\n{}", complaints(&outcome));
    outcome
}

/// Runs the test once for each seed. The sizes grow with the seed, from 0 up to `largest`.
pub fn for_seeds(count: usize, largest: usize, mut test: impl FnMut(&mut Rng, usize)) {
    for seed in 0..count {
        // Captured, so the last line of a failure's output is its seed.
        println!("seed {seed}");
        test(&mut Rng::with_seed(seed as u64), seed * (largest + 1) / count);
    }
}

/// Snippets that each run alone after a shared setting. One with no `check` in it is a claim.
/// All the wrong ones are reported together, when the table is dropped.
pub struct Snippets {
    setting: &'static str,
    wrong: Vec<String>,
}

pub fn after(setting: &'static str) -> Snippets {
    must_pass(&format!("{setting}\ncheck true"));
    Snippets { setting, wrong: Vec::new() }
}

impl Snippets {
    fn expect(&mut self, snippet: &str, code: u8, words: &str) {
        let keyword = if snippet.contains("check ") { "" } else { "check " };
        let outcome = verify(&format!("{}\n{keyword}{snippet}", self.setting));
        let (found, said) = (outcome.exit_code(), complaints(&outcome));
        if found != code || !said.contains(words) {
            self.wrong.push(format!("{snippet}\n    wanted exit {code} {words}\n    found exit {found} {said}"));
        }
    }

    pub fn are_true(&mut self, snippets: &[&str]) -> &mut Self {
        snippets.iter().for_each(|snippet| self.expect(snippet, 0, ""));
        self
    }

    pub fn are_false(&mut self, snippets: &[&str]) -> &mut Self {
        snippets.iter().for_each(|snippet| self.expect(snippet, 1, ""));
        self
    }

    /// Each comes with words that its message or hint must have.
    pub fn are_errors(&mut self, snippets: &[(&str, &str)]) -> &mut Self {
        snippets.iter().for_each(|(snippet, words)| self.expect(snippet, 2, words));
        self
    }
}

impl Drop for Snippets {
    fn drop(&mut self) {
        assert!(self.wrong.is_empty() || std::thread::panicking(), "\n{}", self.wrong.join("\n"));
    }
}

#[derive(Debug)]
pub struct Printed {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Printed {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Asserts the exit code, and words on standard error for code 2 or else on standard output.
    #[track_caller]
    pub fn says(&self, code: i32, words: &str) {
        let text = if code == 2 { &self.stderr } else { &self.stdout };
        assert!(self.code == code && text.contains(words), "wanted exit {code} and `{words}`: {self:#?}");
    }
}

/// A temporary folder to run the command in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_verify"), arguments)
    }

    /// Runs a script in which `verify` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Printed {
        let script = format!("verify() {{ \"$VERIFY\" \"$@\"; }}\n{script}");
        finish(self.program("sh", &["-c", &script]).env("VERIFY", env!("CARGO_BIN_EXE_verify")), "")
    }

    fn program(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Printed {
        finish(&mut self.command(arguments), "")
    }
}

pub fn finish(command: &mut Command, input: &str) -> Printed {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Printed { code: output.status.code().unwrap(), stdout, stderr }
}

pub fn run_text(text: &str) -> Printed {
    Folder::with(&[("example.bm", text)]).run(&["example.bm"])
}
