//! Claims for all values of a parameter, against worked answers and against evaluation at single values.

use crate::support::{after, for_seeds, must_pass, read};
use belief_verify::outcome::{Outcome, Shown, Verdict};
use belief_verify::verify;
use fastrand::Rng;

const SQUARE: &str = "param p in [0, 1]\nparam q in [0, 1]";

fn false_for(outcome: &Outcome) -> Option<&str> {
    outcome.claims().last()?.false_for.as_ref().map(|found| found.region.as_str())
}

#[test]
fn special_values_are_found() {
    after(SQUARE)
        .are_true(&[
            "(rank([[p, 1 - p], [q, 1 - q]]) = 1) = (p = q)",
            "(rank([[2*p, 1], [1, p]]) = 1) = (2*p^2 = 1)",
            "(size({p, 1 - p, p^2, 1/2}) < 4) = (p ∈ {0, 1/2, 1} or p^2 + p = 1 or 2*p^2 = 1)",
            "max(p, q) + min(p, q) = p + q",
            "p*(1 - p) ≤ 1/4",
        ])
        .are_false(&["p*(1 - p) < 1/4", "p^3 + p ≠ 1", "p > 0", "p*q < 1", "det([[p, 1], [1/3, p]]) ≠ 0"])
        .are_errors(&[
            ("p/p = 1", "division by zero"),
            ("0/(2*p^2 - 1) = 0", "division by zero"),
            ("2^p > 0", "whole number"),
            ("floor(p) ≤ 1", "fixed number"),
            ("param r in (1, 1)\ncheck true", "must end above its start"),
            ("param r in (p, 2)\ncheck true", "depends on a parameter"),
            ("theorem \"t\" { check p = p }", "depends on a parameter"),
        ]);
    let outcome = verify(&format!("{SQUARE}\ncheck rank([[2*p, 1], [1, p]]) = 2"));
    assert_eq!(false_for(&outcome), Some("p = 0.707106… (a root of 2*p^2 - 1)"));
    let outcome = verify(&format!("{SQUARE}\ncheck rank([[p, 1 - p], [q, 1 - q]]) = 2"));
    assert_eq!(false_for(&outcome), Some("q = p"));
}

#[test]
fn a_condition_that_is_not_settled_passes_nothing() {
    for mode in ["check", "refute"] {
        let outcome = verify(&format!("param p in (0, 1)\nparam q in (0, 1)\n{mode} p^2 + q^2 ≠ 1"));
        assert_eq!(outcome.exit_code(), 3);
    }
}

#[test]
fn a_world_loses_trajectories_where_a_chance_is_zero() {
    must_pass(
        "param p in [0, 1]
         let c = (2*p^2 - 1)^2
         set S = {a, b}
         let world = mdp(states: S, actions: {\"go\"}, start: a, step: (s, _) => {a: c, b: 1 - c}, horizon: 2)
         check size(trajectories(world)) = (if c = 0 or c = 1 then 1 else 4)",
    );
}

#[test]
fn a_definition_keeps_the_meanings_that_it_was_written_with() {
    must_pass(
        "param p in (0, 1)\nlet k = 2\nlet x = k*p\nsection \"s\" {\nlet k = 3\nparam p in (5, inf)\ncheck x < 2 < k < p\n}",
    );
}

#[test]
fn appendix_c_needs_only_a_positive_discount() {
    let with = |range| read("cases/appendix_c.bm").replace("let γ = 1/2", &format!("param γ in {range}"));
    must_pass(&with("(0, 1]"));
    let outcome = verify(&with("[0, 1]"));
    let failed = outcome.claims().filter(|claim| claim.verdict == Verdict::Failed);
    let regions: Vec<_> = failed.map(|claim| claim.false_for.as_ref().unwrap().region.as_str()).collect();
    assert_eq!((outcome.exit_code(), regions), (1, vec!["γ = 0"]));
}

fn term(rng: &mut Rng, names: &[&str], depth: usize) -> String {
    match (depth, rng.usize(..6)) {
        (0, 0..=3) => rng.choice(names).unwrap().to_string(),
        (0, _) => format!("({}/2)", rng.i32(-1..=2)),
        (_, kind) => {
            let [a, b] = [(); 2].map(|()| term(rng, names, depth - 1));
            if kind == 5 { format!("max({a}, {b})") } else { format!("({a} {} {b})", ["+", "-", "-", "*", "*"][kind]) }
        }
    }
}

/// The region as a claim. An irrational end becomes its digits, which no point of the grid comes near.
fn as_claim(region: &str) -> String {
    let mut parts = region.split("… (a root of ");
    let first = parts.next().unwrap();
    let rest: String = parts.map(|part| part.split_once(')').unwrap().1).collect();
    format!("{first}{rest}").replace(", or", " or").replace("all values in range", "true")
}

#[test]
fn regions_agree_with_evaluation_on_a_grid() {
    let mut compared = 0;
    for_seeds(400, 1, |rng, extra| {
        let names = &["p", "q"][..=extra];
        let kind = rng.usize(..5);
        let [a, b, c, d] = [2, 2, 1, 1].map(|depth| term(rng, names, depth));
        let claim = match kind {
            0 => format!("{a} < {b}"),
            1 => format!("{a} * {c} ≠ {b}"),
            2 => format!("rank([[{a}, {c}], [{d}, {b}]]) = 2"),
            3 => format!("size({{{a}, {b}, {c}}}) = 3"),
            _ => format!("[{a}, {c}] ∉ span([{b}, {d}])"),
        };
        let outcome = verify(&format!("param p in [-1, 1]\nparam q in [-1, 1]\ncheck {claim}"));
        let found = outcome.claims().next().unwrap();
        assert_ne!(found.verdict, Verdict::Error, "{claim}");
        let is_whole = found.verdict != Verdict::Unknown && found.false_for.as_ref().is_none_or(|found| found.is_whole);
        assert!(is_whole || extra > 0, "one parameter is always decided: {claim}");
        let region = as_claim(false_for(&outcome).unwrap_or("false"));
        if is_whole && !region.ends_with("more") {
            compared += 1;
            must_pass(&format!(
                "let grid = [k/6 for k in -6..6]\ncheck all(({claim}) ≠ ({region}) for p in grid for q in grid)"
            ));
        }
    });
    assert!(compared > 300, "{compared}");
}

#[test]
fn large_determinants_and_ranks_agree_with_planted_ones() {
    for_seeds(6, 2, |rng, extra| {
        let size = 5 + extra;
        let mut triangular = |keeps: fn(usize, usize) -> bool| {
            let mut entry = |row, column| match (row == column, keeps(row, column)) {
                (true, _) => "1".into(),
                (false, true) => format!("({})*p + ({})", rng.i32(-2..=2), rng.i32(-2..=2)),
                (false, false) => "0".to_string(),
            };
            let rows: Vec<_> = (0..size)
                .map(|row| (0..size).map(|column| entry(row, column)).collect::<Vec<_>>().join(", "))
                .collect();
            format!("[[{}]]", rows.join("], ["))
        };
        let (lower, upper) = (triangular(|row, column| column < row), triangular(|row, column| column > row));
        must_pass(&format!(
            "param p in [0, 1]
             let d = (2*p^2 - 1) * (3*p - 1)
             let D = [[if i ≠ j then 0 else if i = 2 then d else 1 for j in 1..{size}] for i in 1..{size}]
             let A = {lower} ∘ D ∘ {upper}
             check det(A) = d
             check rank(A) = rank(stack(A, p*A)) = (if d = 0 then {size} - 1 else {size})"
        ));
    });
}

/// A product of two random factors of polynomials, so that its rank may be low everywhere or at some values.
fn polynomial_matrix(rng: &mut Rng, size: usize) -> String {
    let [height, inner, width] = [(); 3].map(|()| rng.usize(2..=2 + size));
    let entries = ["0", "0", "1", "-2", "p", "1 - p", "2*p^2 - 1", "p^2 - 1/3", "p^3 - p + 1/4", "1/(p + 2)"];
    let mut factor = |height, width| {
        let mut row = |_| (0..width).map(|_| *rng.choice(&entries).unwrap()).collect::<Vec<_>>().join(", ");
        format!("[[{}]]", (0..height).map(&mut row).collect::<Vec<_>>().join("], ["))
    };
    format!("{} ∘ {}", factor(height, inner), factor(inner, width))
}

#[test]
fn echelon_forms_by_minors_agree_with_plain_elimination_at_every_value() {
    // A column in a second parameter keeps a matrix from the fast path. Being the last, it changes no other.
    for_seeds(40, 2, |rng, size| {
        must_pass(&format!(
            "param p in [-1, 1]
             param q in (1, 2)
             let A = {}
             let n = size(domain(A))
             let plain = rref([concat(row, [q]) for row in A])
             let R = [take(row, n) for row in plain]
             check rref(A) = R
             check rank(A) = rank(transpose(A)) = size([1 for row in R if row ≠ 0])
             check all(A(v) = 0 for v in basis(ker(A))) and size(basis(ker(A))) = n - rank(A)
             let G = transpose(A) ∘ A
             check det(G) * q^n = det(q * G)",
            polynomial_matrix(rng, size)
        ));
    });
}

#[test]
fn the_roots_of_one_polynomial_may_have_different_verdicts() {
    let region = |claim| false_for(&verify(&format!("param x\ncheck {claim}"))).unwrap().to_owned();
    assert_eq!(region("x^2 ≠ 2 or x > 0"), "x = -1.414213… (a root of x^2 - 2)");
    let reducible = region("x^6 - 5*x^3 + 6 ≠ 0 or x^3 = 2");
    assert!(reducible.starts_with("x = 1.442249…") && !reducible.contains(", or"), "{reducible}");
    assert_eq!(region("x = 1 or x = 2"), "x ≠ 1 and x ≠ 2");
    // These two roots agree in far more digits than are printed.
    assert_eq!(region("x < 0 or (x^2 ≥ 2 and x^2 ≠ 2 + 1e-20)").matches(", or").count(), 1);
}

#[test]
fn long_polynomials_cancel() {
    must_pass(
        "param x in (0, 1)
         let (a, b, c) = ((x/3 + 1)^13 + x, (2*x + 5)^14 + 1, (x + 7)^12 + x^3)
         check (a * b) / (c * b) = a / c and (a * b) / b = a and a / b + c / b = (a + c) / b",
    );
    let shown = must_pass("param x in (0, 1)\nshow (x^40 - 1) / (x^20 - 1) - x^20");
    assert_eq!(shown.shows().map(|show| &show.value).collect::<Vec<_>>(), [&Shown::Number("1".into())]);
}

#[test]
fn one_formula_serves_where_it_holds() {
    assert_eq!(must_pass("param x\nshow inverse([[x, 1], [-1, x]])").shows().count(), 1);
}

#[test]
fn a_range_is_searched_by_halves() {
    must_pass("param x in [-1, 2]\ncheck (x ∈ 0..10^15) = (x = 0 or x = 1 or x = 2)");
}

#[test]
fn hidden_error_is_decided_in_every_order_of_its_parameters() {
    let source = read("cases/hidden_error.bm");
    let (parameters, rest): (Vec<_>, Vec<_>) = source.lines().partition(|line| line.starts_with("param "));
    assert_eq!(parameters.len(), 5);
    for mut order in 0..120 {
        let (mut left, mut lines) = (parameters.clone(), Vec::new());
        for count in (1..=5).rev() {
            lines.push(left.remove(order % count));
            order /= count;
        }
        must_pass(&[lines, rest.clone()].concat().join("\n"));
    }
}

#[test]
fn parameters_with_one_name_are_told_apart() {
    let outcome = verify("param p\nlet outer = p\nsection \"s\" {\nparam p\ncheck outer ≠ p\n}");
    assert_eq!(false_for(&outcome), Some("p#2 = p#1"));
}

#[test]
fn a_parameter_that_is_fixed_at_a_point_is_a_number_there() {
    must_pass("param p in [0, 1]\nlet n = if p = 1 then 2^p else 0\ncheck n = (if p = 1 then 2 else 0)\nshow n");
}

#[test]
fn a_region_is_merged_however_its_cells_were_cut() {
    let claim = "size({q - p, 2*p - 1, 0}) = 2*p - 1 or p^2 > 9/16";
    let outcome = verify(&format!("param p in [-1, 1]\nparam q in [-1, 1]\ncheck {claim}"));
    assert_eq!(false_for(&outcome), Some("-3/4 ≤ p ≤ 3/4"));
}

#[test]
fn an_error_says_where_there_are_others() {
    let notes = |claim: &str| {
        let outcome = verify(&format!("param p in [0, 1]\ncheck {claim}"));
        Vec::from_iter(outcome.errors().flat_map(|error| &error.notes).map(|note| note.message.clone()))
    };
    assert_eq!(notes("1/p > 0"), ["this happens for p = 0"]);
    assert_eq!(notes("1/p > 2^p"), ["this happens for p = 0", "there is also an error for 0 < p < 1"]);
}
