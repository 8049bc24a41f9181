//! The documents say what the program does.

use crate::support::{Folder, in_repository, read};
use belief_verify::{Builtin, TOPICS};

const BUILTINS: &str = "docs/builtins.md";

const INTRODUCTION: &str = "\
# Built-in functions

<!-- Generated from the tables in src/eval/builtins/ by `UPDATE_DOCS=1 cargo test --test suite docs`. -->

In a call, `name:` is an argument given by name, square brackets mark one that may be left out, and `…` stands for any
number of arguments. Each example passes after the definitions at the top of its section.
";

/// The file that the example of `load` reads.
const BELIEFS: (&str, &str) = ("beliefs.csv", ",works,unsafe\ntests pass,1,0.25\ntests fail,0,1/3\n");

fn statement(builtin: &Builtin) -> String {
    let keyword = if builtin.example.starts_with("show ") { "" } else { "check " };
    format!("{keyword}{}", builtin.example)
}

fn builtins_page() -> String {
    let mut page = INTRODUCTION.to_string();
    for topic in TOPICS {
        page += &format!("\n## {}\n\n", topic.title);
        if !topic.setting.is_empty() {
            page += &format!("```bm\n{}\n```\n\n", topic.setting.trim_end());
        }
        let (file, text) = BELIEFS;
        if topic.builtins.iter().any(|builtin| builtin.example.contains(file)) {
            page += &format!("With this in `{file}`:\n\n```csv\n{text}```\n\n");
        }
        page += "| Call | Meaning | Example |\n|---|---|---|\n";
        for builtin in topic.builtins {
            let cells =
                [format!("`{}`", builtin.signature()), builtin.summary.into(), format!("`{}`", builtin.example)];
            page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }
    page
}

#[test]
fn the_page_of_builtins_is_current() {
    let page = builtins_page();
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        std::fs::write(in_repository(BUILTINS), &page).unwrap();
    }
    assert!(read(BUILTINS) == page, "{BUILTINS} is stale: run `UPDATE_DOCS=1 cargo test --test suite docs`");
}

#[test]
fn every_builtin_has_an_example_that_calls_it_and_passes() {
    let folder = Folder::with(&[BELIEFS]);
    for topic in TOPICS {
        for builtin in topic.builtins {
            assert!(builtin.example.contains(&format!("{}(", builtin.name)), "{}", builtin.name);
            folder.write("example.bm", format!("{}\n{}", topic.setting, statement(builtin)));
            folder.run(&["example.bm"]).says(0, "");
        }
    }
}

struct Block {
    line: usize,
    tag: String,
    text: String,
}

fn fenced_blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines().zip(1..));
    while let Some((opening, line)) = lines.next() {
        let Some((indent, tag)) = opening.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) else {
            continue;
        };
        let body = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
        let text = body.map(|text| format!("{}\n", text.strip_prefix(indent).unwrap_or(text))).collect();
        blocks.push(Block { line, tag: tag.trim().into(), text });
    }
    blocks
}

/// Runs each `$ verify …` of a transcript, and gives the first that fails or does not print what follows it.
/// `> FILE` keeps the output for later commands, and a last `…` stands for the rest of it.
fn run_commands(transcript: &str, folder: &Folder) -> Option<String> {
    format!("\n{transcript}").split("\n$ ").skip(1).find_map(|entry| {
        let (command, expected) = entry.split_once('\n').unwrap_or((entry, ""));
        let (call, file) = command.split_once(" > ").map_or((command, None), |(call, file)| (call, Some(file)));
        let words: Vec<_> =
            call.strip_prefix("verify ").unwrap().split(' ').map(|word| word.trim_matches('\'')).collect();
        let mut printed = folder.run(&words);
        file.into_iter().for_each(|file| folder.write(file, std::mem::take(&mut printed.stdout)));
        let text = printed.stdout + &printed.stderr;
        if printed.code != 0 {
            return Some(format!("`{command}` exits {} and prints\n{text}", printed.code));
        }
        let agrees = expected
            .trim_end()
            .strip_suffix('…')
            .map_or(text.trim_end() == expected.trim_end(), |start| text.starts_with(start));
        (!agrees).then(|| format!("`{command}` prints\n{text}"))
    })
}

/// Runs the examples of a page, and gives how many there are and what is wrong with them.
fn run_examples(name: &str, page: &str) -> (usize, Vec<String>) {
    let (blocks, folder) = (fenced_blocks(page), Folder::with(&[]));
    let (mut count, mut wrong) = (0, Vec::new());
    for (index, block) in blocks.iter().enumerate() {
        let code = match block.tag.split_whitespace().collect::<Vec<_>>()[..] {
            ["bm"] => 0,
            ["bm", "fails"] => 1,
            ["bm", "error"] => 2,
            ["bm", ..] => panic!("{name}:{}: unknown tag `{}`", block.line, block.tag),
            ["console"] => {
                count += 1;
                wrong.extend(run_commands(&block.text, &folder).map(|fault| format!("{name}:{}: {fault}", block.line)));
                continue;
            }
            ["csv", file] => {
                folder.write(file, &block.text);
                continue;
            }
            _ => continue,
        };
        count += 1;
        folder.write("example.bm", &block.text);
        let printed = folder.run(&["example.bm"]);
        let text = printed.stdout + &printed.stderr;
        let output = blocks.get(index + 1).filter(|next| next.tag == "output");
        if printed.code != code || output.is_some_and(|output| output.text.trim_end() != text.trim_end()) {
            wrong
                .push(format!("{name}:{}: this `{}` exits {} and prints\n{text}", block.line, block.tag, printed.code));
        }
    }
    (count, wrong)
}

#[test]
fn every_example_does_what_its_page_says() {
    let names = in_repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let pages = names.map(|name| format!("docs/{}", name.display())).chain(["README.md".into()]);
    let pages = pages.filter(|page| page.ends_with(".md") && page != BUILTINS);
    let (counts, wrong): (Vec<_>, Vec<_>) = pages.map(|page| run_examples(&page, &read(&page))).unzip();
    assert!(counts.iter().sum::<usize>() > 0, "no page has an example");
    assert!(wrong.concat().is_empty(), "\n{}", wrong.concat().join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let page = "```bm\ncheck false\n```\n```bm fails\ncheck false\n```\n```bm\ncheck true\n```\n```output\nno\n```\n";
    let (count, wrong) = run_examples("page", page);
    assert_eq!((count, wrong.len()), (3, 2));
    assert_eq!(run_examples("page", "```console\n$ verify --version\nno\n```\n").1.len(), 1);
    assert!(wrong[0].starts_with("page:1:") && wrong[1].starts_with("page:7:"), "{wrong:?}");
}
