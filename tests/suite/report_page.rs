//! `--report FILE.html`

use crate::pictures::NASTY;
use crate::support::{Folder, read};

fn page_of(files: &[(&str, &str)], arguments: &[&str]) -> String {
    let (folder, target) = (Folder::with(files), tempfile::TempDir::new().unwrap());
    let path = target.path().join("page.html");
    let printed = folder.run(&[arguments, &["--report", path.to_str().unwrap()]].concat());
    assert_eq!(printed.code, folder.run(arguments).code);
    std::fs::read_to_string(path).unwrap()
}

fn page(text: &str) -> String {
    page_of(&[("a.bm", text)], &["a.bm"])
}

/// What stands beside the line that starts so.
fn beside<'a>(page: &'a str, code: &str) -> Vec<&'a str> {
    let rows = page.split("<div class=\"row\"><div>\n").skip(1);
    let rows = rows.filter(|row| row.split_once('>').unwrap().1.trim_start().starts_with(code));
    rows.map(|row| row.split_once("</div><div>").unwrap().1.split_once("\n</div></div>").unwrap().0).collect()
}

#[test]
fn each_verdict_stands_beside_its_line_in_its_own_file() {
    let files = [
        (
            "a.bm",
            "section \"one\" { let n = 1 include \"b.bm\" }\nsection \"two\" { let n = 2 include \"b.bm\" }\ncheck nothing",
        ),
        ("b.bm", "# shared\ncheck n = 1\n"),
        ("c.bm", "refute 1 = 2"),
    ];
    let page = page_of(&files, &["a.bm", "c.bm"]);
    let [first, second] = beside(&page, "check n = 1")[..] else { panic!("{page}") };
    assert!(first.contains("✓") && second.contains("✗") && second.contains(" open>"), "{page}");
    assert!(beside(&page, "check nothing")[0].contains("error: unknown name `nothing`"));
    assert!(beside(&page, "refute")[0].contains("refuted: 1 = 2"));
    assert!(page.contains("<i># shared</i>") && page.contains("2 passed, 1 failed, 1 not decided, 1 error"));
}

#[test]
fn witnesses_and_proofs_have_the_words_of_the_text_report() {
    let text = "check ker([[1, 1]]) ⊆ ker([[1, 2]])
theorem \"t\" { set U, V  map A : U -> V  map B : V -> U
  check ker(A) ⊆ ker(B ∘ A)
}";
    let (page, printed) = (page(text), Folder::with(&[("a.bm", text)]).run(&["a.bm", "--explain"]));
    let lines: Vec<_> = printed.stdout.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    assert!(lines.len() > 3 && lines.iter().all(|line| page.contains(line)), "{lines:?}");
    let proof = beside(&page, "check ker(A)")[0];
    assert!(proof.contains("<details") && !proof.contains(" open>"));
}

#[test]
fn the_page_has_its_pictures_and_tables_and_needs_nothing_else() {
    let page = page(&(read("cases/appendix_c.bm") + "show world show B'''"));
    assert_eq!([page.matches("<svg").count(), page.matches("<table").count()], [3, 1]);
    assert!(page.contains("<th scope=\"col\">remove</th>"));
    let page = page.replace("xmlns=\"http://www.w3.org/2000/svg\"", "").replace("href=\"#", "");
    for outside in ["<script", "http:", "https:", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn an_arrow_that_fails_for_some_value_of_a_parameter_is_marked() {
    let page = page(
        "param p  set X = {a}  model M = (X, id(X), [[1]])  model N = (X, id(X), [[1]])
        morphism Φ : M -> N = p * id(X)  diagram D { Φ, N -> M : p^2 * id(X), N -> M : (p - p + 1) * id(X) }",
    );
    assert_eq!([page.matches("class=\"edge failed\"").count(), page.matches("class=\"edge\"").count()], [2, 1]);
}

#[test]
fn a_file_that_does_not_parse_or_is_missing_still_gets_a_page() {
    assert!(page("check (1 +\n").contains("class=\"note failed error\""));
    assert!(page_of(&[], &["gone.bm"]).contains("cannot read gone.bm"));
}

#[test]
fn users_text_stays_text() {
    let text = format!(
        "# {NASTY}\nset S = {{\"{NASTY}\"}}\nsection \"{NASTY}\" {{ check \"{NASTY}\": id(S) = 0 }}
        show id(S) show S check \"{NASTY}\" + 1
        show mdp(states: S, actions: S, start: the(S), step: (s, a) => s, horizon: 1)"
    );
    let page = page_of(&[("a&amp;.bm", &text)], &["a&amp;.bm"]);
    assert!(!page.contains("</script") && !page.contains(['\u{1b}', '\u{202e}']), "{page}");
    assert!(page.contains("<h1>a&amp;amp;.bm</h1>") && page.matches("&lt;/script&gt;&amp;").count() > 10);
}
