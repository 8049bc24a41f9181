//! Blame and hints for false claims, and the grounds of true ones.

use crate::support::{Folder, for_seeds, must_pass, run_text};

const SETTING: &str = "set X = {a, b}
set Y = {p, q, r}
map A : X -> X = [[1, 2], [3, 4]]
map B : X -> X = [[0, 1], [1, 1]]
map C : Y -> X = [[1, 2, 3], [2, 4, 6]]
let S = [[1, 2], [3, 6]]
model M = (X, id(X), A)
model N = (X, id(X), A, span([1, 0]))\n";

fn failure(claim: &str) -> String {
    let printed = run_text(&format!("{SETTING}check {claim}"));
    assert_ne!(printed.code, 0, "{claim}");
    printed.stdout + &printed.stderr
}

#[test]
fn each_common_slip_has_its_hint() {
    for (claim, words) in [
        ("A = [[1, 3], [2, 4]]", "Hint: one side is the transpose"),
        ("[[1, 3], [2, 4]] = [[1, 2], [3, 4]]", "Hint: one side is the transpose"),
        ("C = [[1, 2], [2, 4], [3, 6]]", "help: one side is the transpose"),
        ("ker(S) = span([-3, 1])", "if the matrix of ker(S) were transposed"),
        ("span([1, 2]) = im(S)", "if the matrix of im(S) were transposed"),
        ("A ∘ B = [[3, 4], [4, 6]]", "with A ∘ B composed in the other order"),
        ("det(A) = 2", "the sides differ only in sign"),
        ("inverse(A) = [[2, -1], [-3/2, 1/2]]", "the sides differ only in sign"),
        ("inverse(A) = [[-2, 1], [3/2, 1/2]]", "only the sign of the entry [b][b]"),
        ("A([1, -1]) = [1, -1]", "only the sign of the entry [a]"),
        ("ker(S) = span([2, 1])", "would belong with the other sign at [1]"),
        ("[[1, 2], [3, 4]] ~> [[1, 2], [0, 2]] ~> [[1, 2], [0, 1]]", "only the sign is wrong"),
        ("whole(X) ⊆ im(C)", "true the other way round"),
        ("Y ⊊ {p}", "true the other way round"),
        ("N covers M", "true the other way round"),
        ("2/3 = 0.67", "0.67 looks like 2/3 rounded"),
        ("[1, -0.666] = [1, -2/3]", "-0.666 at [1] looks like -2/3"),
        ("ker([[3, 1]]) = span([-0.33, 1])", "-0.33 at [0] looks like -1/3"),
        ("[1, 0.143] ∈ span([7, 1])", "0.143 at [1] looks like 1/7"),
        ("[[3, 1]] ~> [[1, 0.33]]", "0.33 looks like 1/3"),
        ("0.30 = 10/33", "0.30 looks like 10/33"),
        ("1/8 = 0.13", "0.13 looks like 1/8"),
        ("[[2, 4, 6], [3, 5, 7]] ~> [[1, 2, 3], [0, -1, -2]]", "row-equivalent, but by more than one"),
        ("[[1, 2, 3], [4, 5, 6]] ~> [[1, 2, 3], [0, 3, 6]]", "only the sign is wrong"),
    ] {
        let printed = failure(claim);
        assert!(printed.contains(words), "{claim}\n{printed}");
    }
}

#[test]
fn a_hint_that_is_not_true_is_not_given() {
    for claim in [
        "A = [[1, 3], [2, 5]]",
        "A ∘ B = [[3, 4], [4, 7]]",
        "A ∘ B = B ∘ A",
        "A = [[-1, -2], [3, 4]]",
        "im(C) ⊆ span([1, 0])",
        "im(C) ⊊ im(C)",
        "1 > 2",
        "2/3 = 0.68",
        "2/3 = -0.67",
        "6/11 = 1/2",
        "1/4 = 0.251",
        "1/4 = 1/4 + 1/1000",
        "[[1, 2], [3, 4]] ~> [[1, 2], [0, 7]]",
        "[[1, 2, 3], [4, 5, 6]] ~> [[1, 2, 3], [0, 13, 18]]",
        "[1/3, 1] = [0.33, 2]",
        "ker(S) = span([1, 1])",
    ] {
        let printed = failure(claim);
        assert!(!printed.contains("Hint"), "{claim}\n{printed}");
    }
}

#[test]
fn a_wrong_span_names_the_stray_vector_or_the_missing_direction() {
    for (claim, words) in [
        ("ker(C) = span([2, -1, 0], [1, 1, 1])", ["vector 2 of the span is not in ker(C)", "{p: 1, q: 1, r: 1}"]),
        ("span([2, 4], [0, 5]) ⊆ im(C)", ["vector 2 of the span is not in im(C)", "{b: 5}"]),
        ("span([2, -1, 0], [4, -2, 0]) = ker(C)", ["span only 1 of its 2 dimensions", "{p: 3, r: -1}"]),
    ] {
        let printed = failure(claim);
        assert!(words.iter().all(|words| printed.contains(words)), "{claim}\n{printed}");
    }
}

fn explained(text: &str) -> String {
    let folder = Folder::with(&[("a.bm", text)]);
    let plain = folder.run(&["a.bm"]);
    assert!(!plain.stdout.contains('·'), "{plain:?}");
    folder.run(&["a.bm", "--explain"]).stdout
}

#[test]
fn a_right_step_names_its_operation() {
    let printed = explained("check [[0, 2], [1, 3]] ~> [[1, 3], [0, 2]] ~> [[1, 3], [0, 1]] ~> [[1, 0], [0, 1]]");
    for words in ["swap rows 1 and 2", "multiply row 2 by 1/2", "add -3 × row 2 to row 1"] {
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn true_properties_of_models_show_their_maps() {
    // Z is the inverse of A, Y is A, and Φ keeps the one valid direction.
    for (claim, words) in [
        (
            "complete(M)",
            "Z ∘ E = Λ on the valid rewards.\n    a map X → X, 2 × 2\n         a     b\n    a   -2     1\n    b  3/2  -1/2",
        ),
        (
            "faithful(M) and true",
            "Y ∘ Λ = E on the valid rewards.\n    a map X → X, 2 × 2\n       a  b\n    a  1  2\n    b  3  4",
        ),
        ("M covers N", "covering one.\n    a map X → X, 2 × 2\n       a  b\n    a  1  0\n    b  0  0"),
    ] {
        let printed = explained(&format!("{SETTING}check {claim}"));
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn a_printed_elimination_is_a_chain_that_ends_in_the_echelon_form() {
    let mut chains = 0;
    for_seeds(40, 4, |rng, extra| {
        let rows: Vec<Vec<i8>> = (0..2 + extra)
            .map(|_| (0..2 + (extra * 3) % 7).map(|_| rng.i8(-3..=3) * rng.i8(0..=1)).collect())
            .collect();
        let printed = explained(&format!("let A = {rows:?}\nshow [rank(A), dim(ker(A))]"));
        let Some((_, chain)) = printed.split_once("    check ") else {
            return drop(must_pass(&format!("check rref({rows:?}) = {rows:?}")));
        };
        must_pass(&format!("check {rows:?} = {chain} = rref({rows:?})"));
        chains += 1;
    });
    assert!(chains > 30, "{chains}");
}
