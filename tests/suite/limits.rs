//! What is past a limit is refused with its name and its place, and what is only long is not.

use crate::support::{Folder, after, must_pass, read, run_text};
use belief_verify::limits::{self, Limit};
use belief_verify::verify;

#[track_caller]
fn is_refused(limit: Limit, programs: &[&str]) {
    for program in programs {
        let outcome = verify(program);
        let error = outcome.errors().next().unwrap_or_else(|| panic!("no error in {program}"));
        assert!(error.message.contains(&limit.to_string()), "{program}\n{}", error.message);
        assert!(error.quote.is_some() && outcome.exit_code() == 2, "{program}");
    }
}

fn row(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn long_numbers_are_refused() {
    is_refused(
        limits::NUMBER_BITS,
        &[
            "show fold(1..100, 2, (x, _) => x * x)",
            "show fold(1..100, {0: 2}, (t, _) => t[0] * t)",
            "show det(2^4000000 * id(1..100))",
            "param p\ncheck p^1000000000 ≥ 0",
            "param p\ncheck (p + 1)^100000 ≥ 0",
        ],
    );
}

#[test]
fn large_values_are_refused() {
    is_refused(
        limits::PARTS,
        &[
            "show fold(1..100, 1, (x, _) => (x, x))",
            "show fold(1..100, {0, 1}, (X, _) => X × X)",
            "show first(({0}^(1..10^7))^(1..10^7))",
            "let row = [i for i in 1..100000]\nshow [row for i in 1..2000]",
            "map A = [[2^1000000]]\nshow [A for i in 1..100000]",
            "let long = 2^1000000\nvector v : 1..100000 = i => long",
        ],
    );
    is_refused(limits::DEGREE, &["param p\ncheck p^3000 * p^3000 + p > 1/2", "param p\ncheck p^3000 * p^3000 + p ≠ 1"]);
    is_refused(limits::MASSES, &["show hypothesis({0} × (1..1000), _ => [{} for i in 1..100000])"]);
    is_refused(limits::PARAMETER_CASES, &["param p\ncheck all(p ≠ i or true for i in 1..20000)"]);
    let long_horizon = "let world = mdp(states: {0}, actions: {0}, start: 0, step: (s, a) => 0, horizon: 100000)
        show spanning_rows(world, see: _ => 0, features: {0}, feature: _ => {0: 1}, discount: 9/10)";
    is_refused(limits::MATRIX_BYTES, &[long_horizon]);
    is_refused(limits::LISTING, &["show id(1..10^12)", "show (1..10^12) ∪ {0}", "show uniform(1..10^9)"]);
    is_refused(limits::MATRIX_ENTRIES, &["show rank(id(1..100000), above: 1/2)"]);
}

#[test]
fn deep_values_are_refused() {
    let brackets = format!("show {}1{}", "(".repeat(5_000), ")".repeat(5_000));
    let folds = ["show fold(1..5000, 1, (x, _) => [x])", "show fold(1..5000, x => x, (f, _) => x => f(x))"];
    is_refused(limits::NESTING, &[&brackets, folds[0], folds[1]]);
}

#[test]
fn a_huge_exponent_in_a_data_file_is_refused_at_its_cell() {
    let files = [("a.bm", "check load(\"a.csv\") = [1, 1/10^10000]"), ("b.bm", "show load(\"b.csv\")")];
    let folder = Folder::with(&[files[0], files[1], ("a.csv", "1\n1e-10000\n"), ("b.csv", "1,2\n3,1e2900000\n")]);
    folder.run(&["a.bm"]).says(0, "1 passed");
    let refused = folder.run(&["b.bm"]);
    refused.says(2, &limits::DATA_EXPONENT.to_string());
    refused.says(2, "b.csv, row 2, column 2");
}

/// Each definition is within every limit on values, and takes over 16 MB.
fn many_large_definitions() -> String {
    format!("check true\n{}\ncheck true", row(1_000, " ", |i| format!("let v{i} = ones(1..1000000)")))
}

#[test]
fn a_run_that_outgrows_its_memory_ends_with_an_error() {
    let folder = Folder::with(&[("a.bm", &many_large_definitions())]);
    let text = folder.run(&["a.bm", "--memory", "1"]);
    text.says(2, "a.bm:2: this passes the limit of 1 GB of memory");
    text.says(2, "--memory 2");
    assert!(text.stdout.contains("a.bm:1") && !text.stdout.contains("a.bm:3"), "{}", text.stdout);
    let json = folder.run(&["a.bm", "--memory", "1", "--format", "json"]).json();
    assert!(json["exit_code"] == 2 && json["errors"][0]["message"].as_str().unwrap().contains("1 GB"), "{json}");
}

#[test]
fn a_submission_that_outgrows_its_memory_costs_only_its_row() {
    let greedy = "let x = size([span(ones(1..1000000)) for i in 1..1000])";
    let folder = Folder::with(&[("s.bm", "let x = ?\ncheck x = 1"), ("in/a.bm", greedy), ("in/b.bm", "let x = 1")]);
    let marks = folder.run(&["s.bm", "--answers", "in", "--memory", "1"]);
    marks.says(1, "this passes the limit of 1 GB of memory");
    assert!(marks.stdout.lines().any(|line| line.contains("b.bm") && line.contains("1/1")), "{}", marks.stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_ends_with_an_error_before_the_system_refuses_it_memory() {
    let folder = Folder::with(&[("a.bm", &many_large_definitions())]);
    folder.shell("ulimit -v 1200000; verify a.bm").says(2, "a.bm:2: this passes the limit that the system sets");
}

#[test]
fn a_root_very_near_to_a_short_decimal_is_printed() {
    // The roots are within 2^-100 of ±1/2, on the side of 0.
    for (claim, root) in [("p^100 + p > 1/2", "0.499999…"), ("p^100 - p > 1/2", "-0.499999…")] {
        let printed = run_text(&format!("param p in [-1, 1]\ncheck {claim}"));
        printed.says(1, root);
    }
}

#[test]
fn show_prints_few_of_many_long_numbers() {
    let shown = belief_verify::report::json(&verify("let long = 10^100000\nshow [long for i in 1..1000]")).unwrap();
    assert!((100_000..10_000_000).contains(&shown.len()), "{}", shown.len());
}

/// With any part read twice, this would not end.
#[test]
fn a_syntax_error_deep_in_forms_that_reach_to_the_right_is_found_at_once() {
    let forms = ["", "x => ", "(x, y) => ", "x => y => ", "if a then b else ", "let x = 1; ", "x => let y = 1; -"];
    let openings =
        ["a = (", "a + [", "a and {", "f(", "v[", "f(k: ", "{a: ", "[a, ", "[a for x in ", "a * if ", "a - let y = "];
    for (form, opening) in forms.into_iter().flat_map(|form| openings.map(|opening| (form, opening))) {
        let text = format!("show {}$", format!("{form}{opening}").repeat(80));
        let outcome = verify(&text);
        let error = outcome.errors().next().unwrap();
        assert!(error.message.ends_with("found `$`"), "{form}{opening}: {}", error.message);
        assert_eq!(error.quote.as_ref().unwrap().place.column, text.len());
    }
}

#[test]
fn a_long_row_of_operators_is_not_nesting() {
    const N: usize = 5_000;
    let alternating = |term: fn(usize) -> String| {
        row(N, " ", |i| format!("{} {}", if i % 2 == 0 { "+" } else { "-" }, term(i)))[1..].to_string()
    };
    let signs = format!("set X = 0..{}\nvector signs : X = i => (-1)^i\n", N - 1);
    for claim in [
        format!("check {} = {}", row(N, " + ", |i| i.to_string()), N * (N - 1) / 2),
        format!("check {}", row(N, " < ", |i| i.to_string())),
        format!("check {}", row(N, " and ", |i| format!("{i} ≥ 0"))),
        format!("let f(x) = {} else 0\ncheck f(4321) = -4321", row(N, " else ", |i| format!("if x = {i} then -{i}"))),
        format!("check {} or true", row(N, " or ", |i| format!("{i} < 0"))),
        format!("check [x for x in {}] = [x for x in X]", row(N, " ∪ ", |i| format!("{{{i}, 0}}"))),
        format!("check {} - {{0}} ∪ {{-1}} = (X - {{0}}) ∪ {{-1}}", row(N, " ∪ ", |i| format!("{{{i}}}"))),
        format!("check {} = {{0}}^{N}", row(N, " × ", |_| "{0}".into())),
        format!("check {} = signs", alternating(|i| format!("{{{i}: 1}}"))),
        format!("check {} - signs = 0", alternating(|i| format!("unit(X, {i})"))),
        format!("space V : X = {{r where {} = 0}}\ncheck perp(V) = span(signs)", alternating(|i| format!("r[{i}]"))),
    ] {
        must_pass(&format!("{signs}{claim}"));
    }
}

#[test]
fn large_sets_are_the_same_member_however_they_are_built() {
    after("let listed(X) = {x for x in X}").are_true(&[
        "size({i..i + 300 for i in -500..499}) = 1000",
        "all(listed(i..i + 300) ∈ {j..j + 300 for j in -200..200} for i in [-200, -151, -150, 0, 7])",
        "[-10^18..-10^18 + 301] ∈ {[listed(-10^18..-10^18 + 301)]}",
        "[listed({0, 1}^9)] ∈ {[{0, 1}^9]}",
        "size({[-(2^63 - 1) - 1..2^63 - 1], [0..2^63 - 1]}) = 2",
    ]);
    must_pass("param p\ncheck p = 301 implies [(1..300) ∪ {p}] ∈ {[1..301]}");
}

#[test]
fn a_large_set_of_vectors_or_maps_finds_its_members_however_they_are_written() {
    after(
        "set X = {a, b}  set Y = {b, a}
         let many = {k * unit(X, a) + mod(k, 7) * unit(X, b) for k in 0..2999}
         let few = {k * ones(X) for k in 0..19}
         let shears = orbit(id(X), A => if A[a][b] = 999 then A else [[1, 1], [0, 1]] ∘ A + 0 * id(X))",
    )
    .are_true(&[
        "size(many) = size(many ∪ {v + 0 for v in many}) = 3000",
        "8 * unit(Y, a) + unit(Y, b) ∈ many and {b: 1, a: 8} ∈ many and 0 ∈ many",
        "size(few ∪ {k * ones(Y) for k in 10..29} ∪ {{a: k, b: k} for k in 0..39} ∪ {k * ones(X) for k in 0..49}) = 50",
        "size({0} ∪ {ones(Y)} ∪ {k * ones({a, b}) for k in 0..2999}) = 3000",
        "size({k * unit(Z, z) for k in 1..20 for Z in [X, Y] for z in Z}) = 40",
        "size({id(Z) ∘ A ∘ id(Z) for A in shears for Z in [X, Y]}) = 1000",
        "size(shears) = 1000 and id(Y) ∈ shears and id(X) + 5 * ([[0, 1], [0, 0]] + 0 * id(X)) ∈ shears",
    ])
    .are_false(&[
        "8 * unit(X, a) ∈ many",
        "{a: 1, b: 8} ∈ many",
        "2 * id(X) ∈ shears",
        "transpose(last(shears)) ∈ shears",
    ])
    .are_errors(&[("ones(1..2) ∈ many", "index sets"), ("[1, 1] ∈ many", "only one of them has labels")])
    .are_errors(&[("3 ∈ many", "cannot compare"), ("a ∈ many", "cannot compare")]);
    must_pass("param p\nset X = {a}\ncheck (p * ones(X) ∈ {k * ones(X) for k in 1..20}) = (p ∈ 1..20)");
    must_pass("param p\nset X = {a}\ncheck (3 * ones(X) ∈ {k * ones(X) for k in (10..20) ∪ {p}}) = (p = 3)");
}

#[test]
fn a_subspace_that_is_built_from_itself_stays_small() {
    after("let line = span([1, 1])  let (plane, turn) = (ker([[1, -1, 0]]), [[0, 1], [1, 0]])").are_true(&[
        "fold(1..100, line, (V, _) => V + V) = line",
        "fold(1..100, line, (V, _) => V + turn(V)) = line",
        "fold(1..100, plane, (V, _) => V ∩ V) = plane",
        "dim(fold(1..100, line, (V, _) => V + [[1, 0], [0, 2]](V))) = 2",
    ]);
}

#[test]
fn the_page_of_limits_has_each_constant() {
    let (page, source) = (read("docs/limits.md"), read("src/limits.rs"));
    let amounts: Vec<_> = source.split("limit(").filter_map(|rest| rest.split_once(", \"")).collect();
    assert!(amounts.len() > 20);
    for (amount, _) in amounts {
        assert!(page.contains(&format!("| {} ", amount.replace('_', ","))), "{amount}");
    }
}
