//! `--watch`. Each step waits for the run that it causes, so a run too many shows as the wrong output in the next.

use crate::support::Folder;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

struct Watching {
    child: Child,
    runs: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(arguments);
        let child = command.arg("--watch").stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, runs) = mpsc::channel();
        std::thread::spawn(move || {
            let mut run = String::new();
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                run += &format!("{line}\n");
                if line.starts_with("Watching") {
                    let _ = sender.send(std::mem::take(&mut run));
                }
            }
        });
        Self { child, runs }
    }

    #[track_caller]
    fn next_says(&self, words: &str) {
        let run = self.runs.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(run.contains(words), "wanted `{words}`:\n{run}");
    }

    #[track_caller]
    fn is_quiet(&self) {
        assert_eq!(self.runs.recv_timeout(Duration::from_millis(1500)).ok(), None);
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn save_by_renaming(folder: &Folder, name: &str, text: &str) {
    folder.write("saving.tmp", text);
    std::fs::rename(folder.path("saving.tmp"), folder.path(name)).unwrap();
}

#[test]
fn each_save_of_a_file_an_include_or_data_causes_one_run() {
    let main = "include \"lib/n.bm\" show n * sum(load(\"v.csv\"))";
    let folder = Folder::with(&[("a.bm", "check ("), ("v.csv", "100\n11\n")]);
    let watching = Watching::start(&folder, &["a.bm"]);
    watching.next_says("error");
    folder.write("a.bm", main);
    watching.next_says("cannot read lib/n.bm");
    folder.write("lib/n.bm", "let n = 2");
    watching.next_says("222");
    for n in [3, 4] {
        save_by_renaming(&folder, "lib/n.bm", &format!("let n = {n}"));
        watching.next_says(&(111 * n).to_string());
    }
    folder.write("v.csv", "200\n22\n");
    watching.next_says("888");
    std::fs::remove_file(folder.path("a.bm")).unwrap();
    watching.next_says("cannot read a.bm");
    save_by_renaming(&folder, "a.bm", "check true");
    watching.next_says("1 passed");
    folder.write("v.csv", "no longer read");
    watching.is_quiet();
}

#[test]
fn a_folder_gains_a_file_and_outputs_are_no_change() {
    let folder = Folder::with(&[("a.bm", "check 1 = 1")]);
    let watching = Watching::start(&folder, &[".", "--report", "page.html", "--certificate", "c.json"]);
    watching.next_says("1 passed");
    folder.write("b.bm", "check 2 = 2");
    watching.next_says("2 passed");
    assert!(folder.path("page.html").exists() && folder.path("c.json").exists());
    watching.is_quiet();
}

#[test]
fn a_slip_in_the_file_does_not_expose_its_data_to_an_output() {
    let folder = Folder::with(&[("a.bm", "check sum(load(\"v.csv\")) = 3"), ("v.csv", "1\n2\n")]);
    let watching = Watching::start(&folder, &["a.bm", "--report", "v.csv"]);
    watching.next_says("not overwritten");
    save_by_renaming(&folder, "a.bm", "check sum(load(\"v.csv\")) == 3");
    watching.next_says("not overwritten");
    assert_eq!(folder.read("v.csv"), "1\n2\n");
}

#[test]
fn a_class_is_marked_again() {
    let sheet = "let a = ? check a = sum(load(\"v.csv\"))";
    let folder = Folder::with(&[("sheet.bm", sheet), ("v.csv", "1\n2\n"), ("class/notes.txt", "")]);
    let watching = Watching::start(&folder, &["sheet.bm", "--answers", "class"]);
    watching.next_says("no .bm file");
    folder.write("class/a.bm", "let a = 4");
    watching.next_says("0 of 1");
    folder.write("v.csv", "2\n2\n");
    watching.next_says("1 of 1");
    folder.write("class/b.bm", "let a = 5");
    watching.next_says("1 of 2");
    save_by_renaming(&folder, "class/b.bm", "let a = 4");
    watching.next_says("2 of 2");
}

#[test]
fn standard_input_cannot_be_watched() {
    Folder::with(&[]).run(&["-", "--watch"]).says(2, "standard input");
}
