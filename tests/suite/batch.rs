//! Evaluation over a large set at once, against the same work on a listed copy, which is done element by element.

use crate::oracle::{Dense, list, q};
use crate::support::{Folder, complaints, finish, for_seeds, in_repository, read};
use belief_verify::outcome::Outcome;
use belief_verify::{report, verify};
use fastrand::Rng;

const SETTING: &str = r#"
    set K = 0..3
    let table = {0: 3, 1: 3, 2: 1, 3: 0}
    let turn = [[0, 1], [1, 0]]
    let minus(a, b) = a - b
    let noisy(s, a) = {mod(s + a, 4): 1/3, mod(s + a + 1, 4): 2/3}
    let walk(stop) = mdp(states: {2, 0, 3, 1}, actions: s => if s = 0 then {2} else {1, 0}, start: uniform(K),
                         step: noisy, horizon: 4, stop: stop)"#;

/// Each has at least 256 elements, which are sequences of at least three members of K.
const SETS: [&str; 5] = [
    "K^5",
    "{3, 1, 2, 0} × {2} × K × {1, 1, 0} × K × {0, 3} × {2, 1}",
    "trajectories(walk(s => false))",
    "trajectories(mdp(states: K, actions: {1, 0}, start: 1, step: noisy, horizon: 4))",
    "trajectories(mdp(states: K, actions: K, start: 1, step: noisy, horizon: 4, stop: s => s = 0))",
];

/// Bodies of a function of `p` that has a value at every element.
const VALUES: &[&str] = &[
    "7",
    "p",
    "(p[2], p[0])",
    "(first(p), last(p))",
    "table(p[2])",
    "minus(p[0], p[2])",
    "minus([p[0], p[2]])",
    "max(p[0], p[2]) - size(p)",
    "sum(x for x in p)",
    "fold(take(p, 3), 0, (sum, x) => 2 * sum + x)",
    // Operands that would fail where they are skipped
    "if p[2] = 0 then 0 else 1 / p[2]",
    "if size(p) > 100 then p[100] else p[1]",
    "p[2] = 0 or 1 / p[2] = 1",
    "any([p[2] = 0, p[0] / max(p[2], 1) = 1])",
    "p[0] < p[2] <= 2",
    // Patterns, closures and shadowing
    "let (a, (_, c)) = (p[0], (p[1], p[2])); a - c",
    "let (a, b) = turn @ [p[0], p[2]]; a",
    "let p = p[2]; let p = p + 1; p",
    "(p => p[0])([p[2]])",
    "(x => y => x - y)(p[0])(p[2])",
    "[f(1) for f in [y => x * y for x in [p[0], p[2]]]]",
    "let states = xs => xs[1]; states(p)",
    "[(x, p) for x in [p[0]] for p in [p[2], 1]]",
    "[x for x in take(p, 3) if x > 1]",
    "[p[0] for x in K if x > 1 for _ in [1, 2]]",
    "[x for x in p if false]",
    // Equal values that are listed differently
    "{p[0], p[2]}",
    "let s = {p[0], p[2]}; ([x for x in s], p[1])",
    "let t = visits([p[0], p[2]]); (first([k for k in keys(t)]), p[1])",
    "{p[0]} × {p[1]} × {p[2]}",
    "turn @ [p[0], p[2]]",
    "if p[0] = 0 then turn @ [1, p[2]] else [p[2], 1]",
    "span([p[0], p[2]])",
    // The parts of a trajectory
    "[s > 1 for s in states(p)]",
    "actions(p)",
    "[a for (s, a, _) in steps(p)]",
    "last(steps(p))",
];

/// Bodies that give a vector over K.
const ROWS: &[&str] = &[
    "0",
    "visits(p)",
    "visits([])",
    "visits(states(p), discount: 1/2)",
    "visits(p, discount: 0)",
    "visits(p, discount: -1)",
    "visits(p, discount: p[2])",
    "visits([3, p[2], 3, p[0]], discount: 2)",
    "visits([mod(s + t, 4) for (s, _, t) in steps(p)])",
    "visits(states(p)) - 2 * visits(actions(p))",
    "pullback(x => x[2])(p)",
    "pullback(table)(p[2])",
    "[p[0], 0, p[2], 1/3]",
    "unit(K, p[2])",
    "k => k * p[2]",
    "{p[2]: p[0]}",
];

/// Bodies that are wrong for some elements, or in some uses.
const FAULTS: &[&str] = &[
    "1 / (3 - p[2])",
    "p[20]",
    "p[-1]",
    "p(0)",
    "if p[0] then 1 else 2",
    "let (a, b) = p; a",
    "let (_, _) = p; 1",
    "let unused = 1 / (3 - p[2]); 0",
    "minus(p)",
    "minus(a: p[0], b: 1)",
    "[x for x in p if 1]",
    "[p[0] for x in 3]",
    "states([p[0], p[1]])",
    "{p[0]: 1, p[2]: 2}",
    "{p[2]: 1/2}",
    "[p[0], p[2]]",
    "visits([p[0], 9], discount: 0)",
    "visits([p[2] + 1])",
    "visits(p, discount: \"half\")",
    "pullback(x => x[2] + 1)(p)",
];

/// Large values are printed in part, so these also compare the whole with what the copy gives.
const MEMBERS: &str = "let found = [y for y in {F(p) for p in X}]
    show size(found) show first(found) show found[floor(size(found) / 2)] show last(found)
    check found = [y for y in {F(p) for p in Copy}]";
const MAP: &str = "map M : K -> X = F
    map Plain : K -> Copy = F
    show M check M = Plain and [p for p in codomain(M)] = [p for p in Copy]";

/// Runs the statements with X as the set itself and as a listed copy. Both must print the same.
#[track_caller]
fn agreed(set: &str, body: &str, statements: &str) -> Outcome {
    let [batched, listed] = ["Whole", "Copy"].map(|which| {
        verify(&format!(
            "{SETTING}
             set Whole = {set}
             set Copy = {{p for p in [p for p in Whole]}}
             set X = {which}
             let F(p) = {body}
             {statements}"
        ))
    });
    assert_eq!(report::json(&batched).unwrap(), report::json(&listed).unwrap(), "{set}\n{body}\n{statements}");
    batched
}

#[track_caller]
fn agree_and_pass(bodies: &[&str], statements: &str) {
    for (set, body) in SETS.iter().flat_map(|set| bodies.iter().map(move |body| (set, body))) {
        let outcome = agreed(set, body, &format!("check size(X) >= 256\n{statements}"));
        assert_eq!(outcome.exit_code(), 0, "{set}\n{body}\n{}", complaints(&outcome));
    }
}

/// Priors over the set and its copy, which are zero wherever `weight` is.
fn posterior(weight: &str, observations: &str) -> String {
    format!(
        "let weight(p) = {weight}
         let total = sum(weight(p) for p in Copy)
         vector prior : X = p => weight(p) / total
         vector plain : Copy = p => weight(p) / total
         let belief = posterior(prior, F)
         set O = {observations}
         map B : X -> O = belief
         map Listed : Copy -> O = posterior(plain, F)
         show B
         check B = Listed"
    )
}

#[test]
fn members_of_a_set() {
    agree_and_pass(VALUES, MEMBERS);
}

#[test]
fn members_that_read_patterns_and_outer_locals() {
    let statements = "let sums(n) = [x for x in {n * a - c + F(e) for (a, _, c, _, e) in X}]
                      show [sums(n) for n in [0, 2]]
                      show [[x for x in {(n, p[2]) for p in X}] for n in [1, 2] for p in [n]]
                      show {1 for _ in X}";
    assert_eq!(agreed("K^5", "table[p]", statements).exit_code(), 0);
}

#[test]
fn rows_of_a_map() {
    agree_and_pass(ROWS, MAP);
    agree_and_pass(&["table[p[2]]", "mod(sum(p), 4)"], &MAP.replace("= F", "= pullback(F)"));
}

#[test]
fn posteriors() {
    let certain = "{F(p) for p in Copy if weight(p) > 0}";
    let noisy = "{o for p in Copy if weight(p) > 0 for o in keys(F(p)) if F(p)[o] > 0}";
    for weight in ["1 + last(p)", "p[2] * last(p)"] {
        agree_and_pass(&["p[2]", "actions(p)", "(last(p), p[0] = 1)"], &posterior(weight, certain));
        agree_and_pass(&["noisy(p[0], p[2])", "uniform({p[2], p[0]})", "{p[2]: 1, 9: 0}"], &posterior(weight, noisy));
    }
}

#[test]
fn an_impossible_cause_is_not_observed() {
    agree_and_pass(&["6 / p[2]"], &posterior("p[2]", "{F(p) for p in Copy if weight(p) > 0}"));
    agree_and_pass(&["if p[2] = 0 then {0: 1/2} else 1"], &posterior("p[2]", "{1}"));
    let outcome = agreed("K^5", "p[2]", &posterior("p[2]", "K"));
    assert!(complaints(&outcome).contains("probability 0"), "{}", complaints(&outcome));
}

#[test]
fn errors() {
    let statements = format!("check \"the file runs\": true\n{MEMBERS}\n{MAP}\n{}", posterior("1", "{}"));
    for (set, body) in SETS.iter().flat_map(|set| FAULTS.iter().map(move |body| (set, body))) {
        let outcome = agreed(set, body, &statements);
        assert!(outcome.exit_code() == 2 && outcome.claims().next().is_some(), "{set}\n{body}");
    }
}

#[test]
fn products_of_other_shapes() {
    for set in ["K^4 × {}", "(K × K) × (K × K) × K", "{{0, 1}, {2}} × K^2 × K^2", "(1..300) × {0} × {0}"] {
        let statements = "show [x for x in {F(p) for p in X}]  show size({p for p in X})";
        assert_eq!(agreed(set, "(p[2], p[0])", statements).exit_code(), 0, "{set}");
    }
}

/// A number from K that depends on `p` and on the variables `x0` to `x{bound - 1}`.
fn expression(rng: &mut Rng, depth: usize, bound: usize) -> String {
    if depth == 0 {
        return match rng.usize(..bound + 4).checked_sub(4) {
            Some(variable) => format!("x{variable}"),
            None if rng.u8(..4) == 0 => rng.u8(..4).to_string(),
            None => format!("p[{}]", rng.u8(..3)),
        };
    }
    let [a, b, inner] = [bound, bound, bound + 1].map(|bound| expression(rng, depth - 1, bound));
    match rng.u8(..8) {
        0 => format!("mod({a} - {b}, 4)"),
        1 => format!("(if {a} < {b} then {b} else table({a}))"),
        2 => format!("(if {a} = 0 then {b} else floor({b} / {a}))"),
        3 => format!("(let x{bound} = {a}; {inner})"),
        4 => format!("((_, x{bound}) => {inner})({a}, {b})"),
        5 => format!("max({inner} for x{bound} in [{a}, {b}])"),
        6 => format!("[{inner} for x{bound} in states(p)][1]"),
        _ => format!("first([x for x in {{{a}, {b}}}])"),
    }
}

#[test]
fn random_functions() {
    for_seeds(60, 3, |rng, depth| {
        let body = format!("visits([{}], discount: 1/2)", list((0..2).map(|_| expression(rng, depth, 0))));
        let outcome = agreed(SETS[rng.usize(..SETS.len())], &body, &format!("{MEMBERS}\n{MAP}"));
        assert_eq!(outcome.exit_code(), 0, "{body}\n{}", complaints(&outcome));
    });
}

/// The expected values were computed independently, in rational arithmetic.
#[test]
fn the_large_grid_at_longer_horizons() {
    for (horizon, trajectories, observations) in [(5, 12_500, 792), (6, 62_500, 2_704)] {
        let program = format!(
            "let (n, T) = (3, {horizon})
             include \"dimensions.bm\"
             include \"grid.bm\"
             check size(Ξ) = {trajectories} and size(O) = {observations}
             check dimensions(M1) = dimensions(M2) = [6, 6, 9, 0, 0]
             check dimensions(M3) = [36, 18, 63, 18, 18]
             check dimensions(M4) = [180, 60, 345, 120, 121]
             check dimensions(M1_plus) = [24, 23, 37, 1, 2]
             check all(faithful(M) for M in five)"
        );
        let [dimensions, grid] = ["dimensions", "grid"].map(|part| read(&format!("cases/parts/{part}.bm")));
        let folder = Folder::with(&[("example.bm", &program), ("dimensions.bm", &dimensions), ("grid.bm", &grid)]);
        folder.run(&["example.bm"]).says(0, "6 passed");
    }
}

#[test]
fn the_number_of_threads_never_shows() {
    let mut rng = Rng::with_seed(0);
    let mut random = |height, width| Dense::build(height, width, |_, _| q(rng.i64(-9..=9)) / q(rng.i64(1..=2)));
    let program = format!(
        "let A = {} @ {}
         let S = {}
         let digest(v) = mod(floor(10^40 * sum(v[i] * (i + 1) for i in 0..129)), 10^50)
         check rank(A) = 70 and all(A @ v = 0 for v in basis(ker(A)))
         show digest(sum(basis(ker(A))))
         show det(S)
         check S @ inverse(S) = S^0
         check \"with a witness\": ker(A) = 0",
        random(110, 70).written(),
        random(70, 130).written(),
        random(60, 60).written(),
    );
    let (folder, grid) = (Folder::with(&[("example.bm", &program)]), in_repository("cases/large_grid.bm"));
    for (file, code, words) in [("example.bm", 1, "2 passed, 1 failed"), (grid.to_str().unwrap(), 0, "[18, 120, ")] {
        let [one, three] =
            ["1", "3"].map(|threads| finish(folder.command(&[file]).env("RAYON_NUM_THREADS", threads), ""));
        one.says(code, words);
        assert_eq!((one.code, one.stdout, one.stderr), (three.code, three.stdout, three.stderr));
    }
}

#[test]
fn work_that_a_guard_or_a_zero_prior_skips_is_never_done() {
    // Each of these would take 10^18 steps, if it were run where p[0] is not 0.
    let slow = "let n = 1 + 10^6 * min(p[0], 1); size({0 for a in 1..n for b in 1..n for c in 1..n})";
    for body in [format!("if p[0] = 0 then ({slow}) else 1"), format!("if p[0] > 0 or ({slow}) = 1 then 1 else 0")] {
        assert_eq!(agreed("K^5", &body, "check {F(p) for p in X} = {1}").exit_code(), 0);
    }
    let statements = "vector u : X = p => if p[0] = 0 then 1/256 else 0  check posterior(u, F)(1) = u";
    assert_eq!(agreed("K^5", slow, statements).exit_code(), 0);
}

#[test]
fn limits_and_incomparable_members_are_errors_in_a_batch_too() {
    let doubled = format!("let d(x) = (x, x); size({}p{})", "d(".repeat(40), ")".repeat(40));
    let calls: String = (1..1100).map(|n| format!("let f{n}(x) = f{}(x)\n", n - 1)).collect();
    let chain = format!("let f0(x) = x[0]\n{calls} show {{f1099(p) for p in X}}");
    let members = "show size({F(p) for p in X})";
    for (body, statements, words) in
        [(&*doubled, members, "parts"), ("minus", members, "compare"), ("0", &chain, "calls")]
    {
        let outcome = agreed("K^5", body, statements);
        assert!(outcome.errors().any(|error| error.message.contains(words)), "{words}");
    }
}
